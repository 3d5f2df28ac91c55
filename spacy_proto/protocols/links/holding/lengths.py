"""Gives each item, and the message itself, a rule for its length."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from spacy_proto.layouts.field_roles import Role, is_length, is_length_of_whole, is_padding, role_of
from spacy_proto.model.protocol import PAYLOAD, Measure, Place, ProtocolField
from spacy_proto.text.sizes import bits_in

from ...figures.forms import make_variable
from . import patterns
from .edits import fixed_bits, is_open, last_of
from .parts import Part
from .words import ITEM_NOUNS, VAGUE_NOUNS, measured_words, shared_end, words_of

_FROM_CASES = "Its rule is worked out from the cases that have a fixed length."
_FROM_WORDS = "What it measures is taken from a few words of its description."
_BY_HABIT = "The text does not say what it measures: it is taken to count the octets after it."
_BY_NAME = "It is taken to measure the field that its name refers to."
_UNITS = (8, 32, 64, 16)


class _Rule(NamedTuple):
    """A length counts in `unit_bits` from the field at `start` to the end."""

    start: int
    unit_bits: int


def settle_length(part: Part, is_message: bool = False) -> None:
    """Make the structure's length reach its end. A message's must be borne out by the text."""
    fields, length = part.structure.fields, part.length
    if not length or part.is_complete:
        return
    has_body = part.cases or part.noun in ITEM_NOUNS or any(map(is_open, fields))
    if not (has_body or is_message or length.measures):
        return
    index = next(n for n, each in enumerate(fields) if each is length)
    if is_message and not length.description:
        _describe(length, part)
    if is_message and _measures_something_else(length, part):
        length.measures, length.assumed = None, []
        return
    if _measures_a_part(length, fields):
        return
    votes = Counter(_votes(part, index))
    best, support = next(iter(votes.most_common(1)), (None, 0))
    stated = length.measures and _as_rule(length.measures, fields)
    if best and (not stated or (support > 1 and stated not in votes)):
        _set_rule(length, fields, best, part.cases[0].structure.at, _FROM_CASES)
    elif not length.measures or (length.assumed and not votes):
        if not length.measures and (rule := _described(length, index, part)):
            _set_rule(length, fields, rule, length.at, _FROM_WORDS)
        elif not is_message and (told := _told(part, index)):
            _set_rule(length, fields, _Rule(told[0], _unit(length)), told[1], _FROM_WORDS)
        elif not (is_message or length.measures) and (
            any(map(is_open, fields)) or is_length_of_whole(length.name)
        ):
            _set_rule(length, fields, _Rule(index + 1, _unit(length)), length.at, _BY_HABIT)
    text = length.description or ""
    if length.measures and length.measures.unit_bits == 8 and not patterns.IN_OCTETS.search(text):
        length.measures = replace(length.measures, unit_bits=8 if votes else _unit(length))
    _reach_end(length, fields, is_message)


def measure_named_lists(part: Part) -> None:
    """Make "Body Length" measure the list "Packet Body", if nothing else does."""
    for fields in part.lists:
        for index, length in enumerate(fields):
            own = measured_words(length.name) if is_length(length.name) else ()
            if (
                not own
                or length.measures
                or length.repeats
                or length.type != "unsigned"
                or patterns.OF_OTHER.search(length.name)
            ):
                continue
            if not length.bits or length.drawn_again or is_length_of_whole(length.name):
                continue
            for field in fields[index + 1 :]:
                name = words_of(field.name)
                is_next = (
                    field is fields[index + 1] and field.is_variable and name[: len(own)] == own
                )
                if is_next or (field.structure and shared_end(own, name) == len(own)):
                    field.when = field.when or length.when
                    unit = _unit(length)
                    length.measures = Measure(first=field.id, last=field.id, unit_bits=unit)
                    length.assumed = [_BY_NAME]
                    break


def _describe(length: ProtocolField, part: Part) -> None:
    """Find the entry of a length whose header is explained some sections after its figure."""
    openings = (f"{length.name}:", f"{length.name} (")
    entries = [each for each in part.prose.paragraphs if each.text.startswith(openings)]
    if len(entries) == 1:
        length.description, length.at = entries[0].text, entries[0].at


def _measures_something_else(length: ProtocolField, part: Part) -> bool:
    """Whether a length that was taken for the body's is named after what no figure shows."""
    own, fields = measured_words(length.name), part.structure.fields
    if not (own and part.cases and length.measures and length.measures.first == fields[-1].id):
        return False
    known = {word for name in (*part.names, words_of(fields[-1].name)) for word in name}
    return not is_length_of_whole(length.name) and not set(own) & (known | VAGUE_NOUNS | ITEM_NOUNS)


def _measures_a_part(length: ProtocolField, fields: list[ProtocolField]) -> bool:
    """Whether it is the length of one field among others, as "Key Length" is."""
    if patterns.OFFSET_OF_DATA.fullmatch(length.name) and any(map(is_open, fields[:-1])):
        return True
    if is_length_of_whole(length.name):
        return False
    ids = [each.id for each in fields if not (each.drawn_again or is_padding(each.name))]
    if length.measures:
        return length.measures.last not in (PAYLOAD, *ids[-1:])
    if len(fields) > 1 and fields[-1].id == length.id and len(ids) < 3:
        return True
    own = measured_words(length.name)
    return any(own and words_of(each.name)[-1:] == own[-1:] for each in fields[:-1])


def _as_rule(measure: Measure, fields: list[ProtocolField]) -> _Rule:
    ids = [each.id for each in fields]
    start = ids.index(measure.first) if measure.first in ids else len(ids)
    return _Rule(start, measure.unit_bits)


def _votes(part: Part, index: int) -> Iterator[_Rule]:
    """The rule that each case of a fixed size bears out with its constant length."""
    fields = part.structure.fields
    offset = fixed_bits(fields[:index])
    head = next((n for n, each in enumerate(fields) if fixed_bits([each]) is None), len(fields))
    for case in part.cases if offset is not None else ():
        drawn = case.layout.fields
        own = next((x for x in drawn if (x.offset, x.bits) == (offset, fields[index].bits)), None)
        if not own or not own.constant or any(not x.bits or x.repeats or x.optional for x in drawn):
            continue
        is_same = own.name == fields[index].name or role_of(own.name) is Role.LITERAL
        if not (is_same or is_length_of_whole(own.name)):
            continue
        bits = sum(each.bits or 0 for each in drawn)
        rules = (_Rule(start, unit) for unit in _UNITS for start in (0, index + 1, head))
        for rule in rules:
            before = fixed_bits(fields[: rule.start]) or 0
            if before + own.constant.value * rule.unit_bits == bits:
                yield rule
                break


def _described(length: ProtocolField, index: int, part: Part) -> _Rule | None:
    fields, text = part.structure.fields, length.description or ""
    own = measured_words(length.name)
    names_itself = own and any(own[-1] == name[-1] for name in part.names)
    is_whole = patterns.OF_WHOLE.search(text) or (names_itself and patterns.OF_OWN.search(text))
    is_rest = patterns.OF_REST.search(text) or own[-1:] in (("body",), ("data",), ("value",))
    if patterns.EXCLUDING.search(text) or (is_rest and not patterns.INCLUDING.search(text)):
        body = next((n for n, x in enumerate(fields) if n > index and is_open(x)), len(fields))
        is_of_body = "header" in text.lower() or (own and not names_itself)
        return _Rule(body if is_of_body else index + 1, _unit(length))
    return _Rule(0, _unit(length)) if is_whole or patterns.INCLUDING.search(text) else None


def _told(part: Part, index: int) -> tuple[int, Place] | None:
    """Where the length starts to count, by a sentence near the figure that names the item."""
    section = part.layout.section or ""
    chapter = section.rpartition(".")[0]
    for found, paragraph in (
        part.prose.search(patterns.LENGTH_COUNTS, "length") if part.cases else ()
    ):
        is_near = f"{paragraph.section}.".startswith(f"{chapter or section}.")
        if is_near and part.noun in ITEM_NOUNS and part.noun in words_of(found[0]):
            return index + 1 if found["not"] else 0, paragraph.at
    return None


def _unit(length: ProtocolField) -> int:
    found = patterns.IN_UNITS.search(length.description or "")
    return (found and bits_in(found[1] or found[2])) or 8


def _set_rule(
    length: ProtocolField, fields: list[ProtocolField], rule: _Rule, at: Place | None, note: str
) -> None:
    measured = [x.id for x in fields[rule.start :] if not (rule.start and is_padding(x.name))]
    first = measured[0] if measured else PAYLOAD
    last = measured[-1] if measured and any(map(is_open, fields)) else PAYLOAD
    length.measures = Measure(first=first, last=last, unit_bits=rule.unit_bits, at=at)
    length.constant, length.values, length.assumed = None, {}, [note]


def _reach_end(length: ProtocolField, fields: list[ProtocolField], is_message: bool) -> None:
    """A length of fixed fields only would be no use: its value or its body was drawn by example."""
    measure, last = length.measures, last_of(fields)
    ids = [each.id for each in fields]
    if not (measure and last and measure.last in ids and is_length_of_whole(length.name)):
        return
    stop = ids.index(measure.last) + 1
    if fixed_bits(fields[:stop]) is None:
        return
    is_value = "".join(words_of(last.name)[-1:]) in VAGUE_NOUNS - {"identifier"}
    if measure.first == last.id and is_value and not is_message:
        make_variable(last)
    elif last.id == measure.last or is_open(last):
        length.measures = replace(measure, last=last.id if is_open(last) else PAYLOAD)
