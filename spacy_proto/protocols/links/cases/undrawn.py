"""Adds the one-octet items of a type-length-value family that only a table or a sentence gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from spacy_proto.layouts.common.titles import heading_title
from spacy_proto.model.protocol import ProtocolField, Structure

from ...figures.structures import Structures
from ..specification import Figure
from . import patterns
from .code_lists import CodeList, Listing
from .codes import section_codes
from .drafts import Codes, Draft, Link
from .families import adopt
from .surroundings import Surroundings, sections

_MOST_BLOCKS = 8  # of a section on so small a thing


def add_single_octets(general: Draft, lists: Sequence[CodeList], structures: Structures) -> None:
    key = general.fields[0]
    if general.link or general.cases[0].key or key.bits != 8 or general.length_near(0) != 1:
        return
    for name, codes in (*_listed(general, lists), *_described(general)):
        fields = [ProtocolField(id=key.id, name=key.name, bits=8)]
        structure = Structure(id="", name=name, fields=fields, at=codes.at)
        layout = replace(general.figure.layout, name=name)
        case = Draft(Figure(general.figure.specification, layout, structure), Surroundings())
        adopt(general, [Link(case, general, {0: codes})])
        if case.link:
            structures.add(structure)


def _listed(general: Draft, lists: Sequence[CodeList]) -> Iterator[tuple[str, Codes]]:
    """The rows whose length is "-", or is 1 where a length counts the type too."""
    for each in Listing(general, 0, lists).lists:
        rows = [entry for entry in each.entries if entry.high < 256]
        if not patterns.LENGTH_COLUMN.search(each.label):
            continue
        # A length of the value alone would be 0 for some type, and 1 for a flag.
        sizes = {entry.cells[0] for entry in rows}
        is_total = "0" not in sizes and all(
            "1" not in entry.cells[:1]
            for link in general.cases
            for entry in rows
            if len(link.case.fields) > 1 and entry.low == link.codes[0].ranges[0][0]
        )
        for entry in rows:
            if entry.cells[0] == "-" or (
                entry.cells[0] == "1" and is_total and _counts_type(general)
            ):
                yield entry.names[0].rstrip("."), Codes([(entry.low, entry.high)], entry.at)


def _counts_type(general: Draft) -> bool:
    measure = general.fields[1].measures
    return bool(measure and measure.first == general.fields[0].id and measure.unit_bits == 8)


def _described(general: Draft) -> Iterator[tuple[str, Codes]]:
    """The sections beside those of its cases which give a type, and say that it stands alone."""
    drawn = {id(link.case.home) for link in general.cases}
    for _, links in groupby(general.cases, lambda link: link.case.figure.specification):
        first = next(links).case
        for around in sections(first.figure.specification):
            draft = Draft(first.figure, around)
            if id(draft.home) in drawn or draft.chapter not in general.chapters:
                continue
            blocks = around.opening[:_MOST_BLOCKS]
            is_single = any(patterns.ONE_OCTET_LONG.search(block.text) for block in blocks)
            if is_single and (codes := section_codes(draft, general.fields[0], general)):
                yield heading_title(around.headings[0].text), codes
