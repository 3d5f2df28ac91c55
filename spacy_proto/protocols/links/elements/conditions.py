"""Says by which flags each field of an element is present, where one flag alone does not."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spacy_proto.layouts.field_roles import has_own_name
from spacy_proto.model.document import Block
from spacy_proto.model.protocol import Place, ProtocolField, Tests, equal_to
from spacy_proto.text.sentences import sentence_ranges

from ...names import UniqueNames, snake_case
from . import patterns
from .clauses import Clauses, key_of
from .fields import add_after, in_octets, index_of, is_number, placed, remove
from .tables import plain_name, texts_of

_LONGEST_TEXT = 1200
_MOST_TESTS = 4  # in a sentence
_MOST_FIELDS = 200
_NOT_UNDERSTOOD = "Its condition"


def name_bits(fields: list[ProtocolField], start: int, clause: str, clauses: Clauses) -> None:
    """Name the bits that a table lists as "5/1". The fields begin at the element's bit `start`."""
    names: dict[int, str] = {}
    for table in clauses.tables_in[clause]:
        for cells in map(texts_of, table.rows):
            if len(cells) > 1 and (found := patterns.OCTET_AND_BIT.fullmatch(cells[0])):
                name = plain_name(patterns.REMARK.sub("", cells[1])).strip(" ,")
                names[8 * int(found[1]) - int(found[2]) - start] = name
    announces_fields = any(field.optional for field in fields)
    for first, end, field in list(placed(fields)):
        if end - first < 8 or not is_number(field) or names.keys().isdisjoint(range(first, end)):
            continue
        if not announces_fields:
            ids = UniqueNames()
            spelt = (snake_case(names.get(bit, "Spare"), "flag") for bit in range(first, end))
            field.flags, field.values = [ids.take(each.upper()) for each in spelt], {}
            continue
        # Only a field of its own can be tested.
        for bit in reversed(range(first, end)):
            name = names.get(bit, "Spare")
            flag = ProtocolField(id=snake_case(name, "flag"), name=name, bits=1, at=field.at)
            add_after(fields, field, flag).category = "boolean" if bit in names else "reserved"
        remove(fields, field)


class _Flags:
    """An element's flags, by name and by place."""

    def __init__(self, fields: Sequence[ProtocolField], start: int) -> None:
        flags = [each for each in fields if each.bits == 1 and is_number(each)]
        self.by_name = {key_of(each.name): each for each in flags if has_own_name(each.name)}
        self._by_bit = {start + first: each for first, _, each in placed(fields) if each in flags}
        self._first_octet = min(self._by_bit, default=0) // 8 + 1

    def at(self, bit: str, octet: str | None = None) -> ProtocolField | None:
        return self._by_bit.get(8 * int(octet or self._first_octet) - int(bit))

    def named_in(self, subject: str, own: ProtocolField | None) -> list[ProtocolField]:
        if patterns.THIS_FLAG.search(subject):
            return [own] if own else []
        words = (word for word in patterns.FLAG_WORD.findall(subject) if not word.islower())
        readings = (
            [self.at(bit, octet) for octet, bit in patterns.OCTET_AND_BIT.findall(subject)],
            [self.by_name.get(key_of(word)) for word in words],
            [self.at(bit) for bit in patterns.NUMBERED_BIT.findall(subject)],
        )
        return next(filter(None, ([each for each in found if each] for found in readings)), [])


def add_conditions(fields: list[ProtocolField], start: int, clause: str, clauses: Clauses) -> None:
    flags = _Flags(fields, start)
    if not flags.by_name or len(fields) > _MOST_FIELDS:
        return
    stated: dict[str, list[Tests]] = defaultdict(list)
    places: dict[str, Place] = {}
    for block, alternatives, consequence in _statements(clauses.prose[clause], flags):
        is_said = patterns.IS_PRESENT.search(consequence)
        for field in _mentioned(consequence, fields):
            earlier = {each.id for each in fields[: index_of(field, fields)]}
            if (is_said or field.optional) and all(x.keys() <= earlier for x in alternatives):
                stated[field.id] += (x for x in alternatives if x not in stated[field.id])
                places.setdefault(field.id, clauses.place(block))
    for field in fields:
        found = stated[field.id]
        if found and (not field.when or min(map(len, found)) > len(field.when[0])):
            # "If A and B" outweighs a mere "if A".
            fullest = [x for x in found if not any(x.keys() < y.keys() for y in found)]
            _set(field, fullest, places[field.id])
        elif not field.when and (flag := _namesake(field, fields, flags)):
            _set(field, [{flag.id: equal_to(1)}], flag.at)
            field.assumed.append(f"It is taken to go with the flag {flag.name}, by its name.")
    _share(fields)


def _set(field: ProtocolField, when: list[Tests], at: Place | None) -> None:
    field.when, field.optional, field.link_at = when, True, at
    field.assumed = [note for note in field.assumed if not note.startswith(_NOT_UNDERSTOOD)]


def _statements(prose: Sequence[Block], flags: _Flags) -> Iterator[tuple[Block, list[Tests], str]]:
    """Each condition on flags, with the rest of its sentence, unless that says what is absent."""
    lead: Tests = {}  # of the entry that a list of further conditions hangs from
    for block in prose:
        text = block.text[:_LONGEST_TEXT]
        entry = patterns.FLAG_ENTRY.match(text)
        own = entry and (flags.by_name.get(key_of(entry[2])) or flags.at(entry[1]))
        lead = {} if entry or block.kind != "bullet" else lead
        for first, end in sentence_ranges(text):
            sentence = patterns.OTHERWISE.split(text[first:end])[0]
            alternatives, rest = _tests_in(sentence, flags, own or None)
            if len(alternatives) == 1 and patterns.LEADS_IN.search(sentence):
                lead = alternatives[0]
            elif alternatives and not patterns.IS_ABSENT.search(rest):
                yield block, [lead | each for each in alternatives], rest


def _tests_in(sentence: str, flags: _Flags, own: ProtocolField | None) -> tuple[list[Tests], str]:
    alternatives: list[Tests] = []
    rest, done = "", 0
    for state in list(patterns.IS_SET.finditer(sentence))[:_MOST_TESTS]:
        opening = [*patterns.IF.finditer(sentence, done, state.start())][-1:]
        start = opening[0].start() if opening else done
        subject = sentence[start : state.start()]
        if not (opening or (alternatives and subject.startswith((" and ", " or ")))):
            continue
        if not (named := flags.named_in(subject, own)):
            return [], sentence
        value = equal_to(int(state["value"] or 1) ^ bool(state["not"]))
        is_any = patterns.ANY_OF.search(subject.removeprefix(" or "))
        tests = [{x.id: value} for x in named] if is_any else [{x.id: value for x in named}]
        if subject.startswith(" or ") or not alternatives:
            alternatives += tests
        else:
            alternatives = [old | new for old in alternatives for new in tests][:_MOST_FIELDS]
        rest, done = rest + sentence[done:start], state.end()
    return alternatives, rest + sentence[done:]


def _mentioned(text: str, fields: Sequence[ProtocolField]) -> Iterator[ProtocolField]:
    """The fields of whole octets that a text names. "Length of Key" and "in the Key" do not."""
    whole = (each for each in fields if not (each.bits or 0) % 8 and has_own_name(each.name))
    for field in sorted(whole, key=lambda each: -len(each.name)):
        text, count = re.subn(
            rf"(?i)(?<!in the )(?<![\w-]){re.escape(field.name)}(?![\w-])", "|", text
        )
        if count:
            yield field


def _namesake(
    field: ProtocolField, fields: Sequence[ProtocolField], flags: _Flags
) -> ProtocolField | None:
    """The earlier flag that has the field's name, or "V4" for an IPv4 address."""
    version = patterns.IP_ADDRESS.search(field.name)
    flag = flags.by_name.get(f"v{version[1]}" if version else key_of(field.name))
    if not flag or (field.bits or 0) % 8 or index_of(flag, fields) > index_of(field, fields):
        return None
    is_taken = version and any(flag.id in tests for each in fields for tests in each.when)
    return None if is_taken else flag


def _share(fields: Sequence[ProtocolField]) -> None:
    """Give a field's condition to its length, and to an optional octet of bits before it."""
    for run, (following, *_) in pairwise(in_octets(fields)):
        last = run[-1]
        is_its_length = last.measures and last.measures.first == last.measures.last == following.id
        is_loose = len(run) > 1 and all(each.optional and not each.when for each in run)
        tested = {name for tests in following.when for name in tests}
        if is_its_length and last.when and not following.when:
            _set(following, last.when, last.link_at)
        elif (is_its_length or is_loose) and not last.when and tested.isdisjoint(x.id for x in run):
            for each in run if following.when else ():
                _set(each, following.when, following.link_at)
