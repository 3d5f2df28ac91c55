"""Reads the values that prose gives as a list of tuples, such as <type, length, value>."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.layouts.field_roles import is_length
from spacy_proto.model.protocol import Measure, ProtocolField, Structure, equal_to
from spacy_proto.text.sizes import bits_in

from ...names import give_ids
from . import patterns
from .catalogue import Catalogue
from .edits import case_for, hold
from .parts import Part
from .text import Paragraph
from .words import shared_end, words_of

_IN_PROSE = "No figure draws it: the text lists its parts and gives their sizes."
_MOST_PARAGRAPHS = 12
_WIDTHS = (8, 16, 24, 32)


def add_tuples(part: Part, catalogue: Catalogue) -> None:
    """Add a case for each entry such as "Lamps (Type 2):" whose value is made of tuples."""
    *head, body = part.structure.fields
    if not body.is_variable or not any(x.measures and x.measures.last == body.id for x in head):
        return
    paragraphs = part.prose.section(part.layout.section)
    for index in range(1, len(paragraphs)):
        entry, at = patterns.TYPED_ENTRY.fullmatch(paragraphs[index - 1].text), paragraphs[index].at
        said = entry and patterns.EACH_IS_TUPLE.search(paragraphs[index].text)
        if not entry or not said:
            continue
        words, code = words_of(entry[2]), int(entry[3])
        keys = [x for x in head if words and shared_end(words_of(x.name), words) == len(words)]
        fields = _fields(said[2].split(", "), paragraphs[index + 1 : index + _MOST_PARAGRAPHS])
        if not fields or len(keys) != 1 or code >> (keys[0].bits or 0):
            continue
        if not case_for(part, keys[0], code):
            item = Structure(id="", name=said[1], fields=fields, at=at, assumed=[_IN_PROSE])
            items = replace(body, name=f"{said[1]}s", at=at)
            hold(items, catalogue.add(item, part), at, repeats=True)
            case = Structure(id="", name=entry[1], case_of=part.structure.id, at=at, link_at=at)
            case.when, case.replaces = {keys[0].id: equal_to(code)}, {body.id: [items]}
            catalogue.add(case, part)


def _fields(names: Sequence[str], paragraphs: Sequence[Paragraph]) -> list[ProtocolField]:
    """Its parts, if each has a paragraph, and the last one's size follows from a length."""
    fields = []
    for name in names:
        own = next(
            (x for x in paragraphs if x.text.lower().startswith(f"the {name.lower()} ")), None
        )
        if not own:
            return []
        size = patterns.SIZE.search(own.text)
        bits = bits_in(size[1]) if size else None
        fields.append(ProtocolField(id="", name=name, bits=bits, description=own.text, at=own.at))
    give_ids(fields)
    *head, value = fields
    length = next((each for each in head if is_length(each.name)), None)
    if not length or any(each.bits not in _WIDTHS for each in head):
        return []
    counted = patterns.COUNT_OF.search(length.description or "")
    if counted and not patterns.OCTETS.match(counted[1]):
        length.category, value.repeats, value.count = "count", True, length.id
        return fields if value.bits in _WIDTHS else []
    text = length.description or ""
    is_whole = patterns.INCLUDING.search(text) and not patterns.EXCLUDING.search(text)
    first = fields[0] if is_whole else value
    length.category, length.measures = (
        "length",
        Measure(first=first.id, last=value.id, at=length.at),
    )
    value.bits, value.type = None, "octets"
    return fields
