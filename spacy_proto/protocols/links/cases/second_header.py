"""Puts a second header, which the text says follows the first, before the fields of the cases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from spacy_proto.layouts.common.titles import heading_title
from spacy_proto.model.protocol import ProtocolField, Structure, equal_to

from ...figures.structures import Structures
from ...names import give_ids
from ..specification import Figure
from . import patterns, shapes
from .codes import BY_NAME
from .drafts import Codes, Draft, Link
from .families import adopt
from .surroundings import Surroundings, sections
from .titles import NamedValues, name_words

_UNSAID = "Its section does not say that this header is there, nor that it is not."


def add_second_headers(drafts: Sequence[Draft], structures: Structures) -> None:
    for general, second in pairwise(drafts):
        if general.cases and general.cases[0].follows and _is_second(second, general):
            for draft, codes in _undrawn_types(general, second):
                adopt(general, [Link(draft, general, {general.cases[0].key: codes}, follows=True)])
                if draft.link:
                    structures.add(draft.figure.structure)
            for link in general.cases:
                _insert(second, link.case)


def _is_second(draft: Draft, general: Draft) -> bool:
    if draft.link or not (patterns.HEADER.search(draft.title) and shapes.size(draft.fields)):
        return False
    found = (patterns.FOLLOWS_HEADER.search(block.text) for block in draft.around.before)
    return any(each and name_words(each[1]) <= name_words(general.title) for each in found)


def _names(around: Surroundings, second: Draft) -> bool:
    return any(second.title.lower() in block.text.lower() for block in around.opening)


def _undrawn_types(general: Draft, second: Draft) -> Iterator[tuple[Draft, Codes]]:
    """A case for each listed type whose section names the second header, but has no figure."""
    key = general.fields[general.cases[0].key]
    listed, specification = NamedValues(key.values.items()), general.figure.specification
    for around in sections(specification):
        title = heading_title(around.headings[0].text)
        if _names(around, second) and (values := listed.named([title])):
            at = general.place(around.headings[0])
            body = ProtocolField(id="body", name="Body", type="unknown", at=at)
            structure = Structure(id="", name=title, fields=[body], at=at)
            figure = Figure(specification, replace(general.figure.layout, name=title), structure)
            yield Draft(figure, around), Codes(equal_to(*values), key.at, BY_NAME)


def _insert(second: Draft, case: Draft) -> None:
    """A section that lists a message's parts, and not the second header, leaves it out."""
    is_named = _names(case.around, second)
    if not is_named and any(patterns.HEADER_FOLLOWED.search(x.text) for x in case.around.opening):
        return
    held, structure = second.figure.structure, case.figure.structure
    field = ProtocolField(id="", name=held.name, type="octets", structure=held.id, at=held.at)
    field.link_at, field.assumed = structure.at, [] if is_named else [_UNSAID]
    give_ids([field], taken=[each.id for each in structure.fields])
    structure.fields.insert(0, field)
    case.fields = [each for each in structure.fields if not each.lower_layer]
