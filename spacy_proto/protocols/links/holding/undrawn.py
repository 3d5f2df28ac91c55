"""Adds the cases of an item that have no figure, but a sentence that gives their format."""

from copy import deepcopy
from dataclasses import replace
from itertools import islice

from spacy_proto.model.protocol import Place, ProtocolField, Structure, equal_to

from . import patterns
from .catalogue import Catalogue
from .edits import case_for, hold
from .parts import Part
from .words import words_of

_MOST_CASES = 1000


def add_undrawn_cases(item: Part, catalogue: Catalogue) -> None:
    key, *others = item.structure.fields
    body = next((x for x in reversed(others) if x.is_variable and not x.pads_to_bits), None)
    if body and item.length and key is not item.length and key.type == "unsigned" and key.bits:
        _add_typed(item, key, body, catalogue)
        _add_alike(item, key, catalogue)


def _add_typed(item: Part, key: ProtocolField, body: ProtocolField, catalogue: Catalogue) -> None:
    """Read "The Lamp-Id AVP (AVP Code 7) is of type Unsigned32"."""
    found = (x for prose in catalogue.documents for x in prose.search(patterns.OF_TYPE, "type"))
    for said, paragraph in islice(found, _MOST_CASES):
        name, noun, code, kind = said.groups()
        if words_of(noun) != (item.noun,) or int(code) >> (key.bits or 0):
            continue
        field = replace(body, name=name, description=None, at=paragraph.at, assumed=[])
        if number := patterns.NUMBER_TYPE.fullmatch(kind):
            field.type = "unsigned" if kind[0] in "Uu" else "signed"
            field.bits, field.category = int(number[2]), None
        elif patterns.TEXT_TYPE.fullmatch(kind):
            field.type = "text"
        elif kind.lower() == "grouped":
            hold(field, item, paragraph.at, repeats=True)
        key.values.setdefault(int(code), name)
        _add(item, key, int(code), {body.id: [field]}, paragraph.at, catalogue)


def _add_alike(item: Part, key: ProtocolField, catalogue: Catalogue) -> None:
    """Read "It has the same format as Lamp" in the section that has a listed type's name."""

    def bare(name: str) -> tuple[str, ...]:
        return tuple(word for word in words_of(name) if word != item.noun)

    codes = {bare(name): value for value, name in key.values.items() if bare(name)}
    blocks = item.prose.specification.blocks if codes and item.cases else ()
    headings = (x for x in blocks if x.kind == "heading")
    sections = {
        x.section: codes.get(bare(patterns.HEADING_NUMBER.sub("", x.text))) for x in headings
    }
    for said, paragraph in item.prose.search(patterns.SAME_FORMAT, " ") if sections else ():
        code, like = sections.get(paragraph.section), case_for(item, key, codes.get(bare(said[1])))
        if code is not None and like:
            _add(item, key, code, deepcopy(like.structure.replaces), paragraph.at, catalogue)


def _add(
    item: Part,
    key: ProtocolField,
    code: int,
    replaces: dict[str, list[ProtocolField]],
    at: Place,
    catalogue: Catalogue,
) -> None:
    if not case_for(item, key, code):
        case = Structure(id="", name=key.values[code], case_of=item.structure.id, at=at, link_at=at)
        case.when, case.replaces = {key.id: equal_to(code)}, replaces
        catalogue.add(case, item)
