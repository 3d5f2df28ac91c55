"""Finds each bit table's caption and clause, and makes a layout of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from spacy_proto.model.document import Block, Line
from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.results import DocWarning

from ..common.placed import FieldSource, Found, Passage, PlacedLayout
from . import patterns
from .descriptions import ClauseDescriber, FieldClauses, stated_bits
from .fields import TableField, find_fields
from .measure import UnreadableGridError, measure


class _Caption(NamedTuple):
    name: str | None = None
    figure: str | None = None


def find_bit_tables(blocks: Sequence[Block]) -> Found:
    """A layout or a warning for each grid block, in order."""
    layouts, warnings = [], []
    captions_above = _has_captions_above(blocks)
    field_clauses = FieldClauses(blocks)
    for clause in _clauses_with_grids(blocks):
        describer = ClauseDescriber(clause)
        length_range = _length_range(clause)
        for index, block in enumerate(clause):
            if block.kind != "grid":
                continue
            caption = _find_caption(clause, index, captions_above)
            try:
                drawn = _read_fields(block, length_range)
            except UnreadableGridError as error:
                warnings.append(_warning(block, caption, str(error)))
                continue
            passages = [
                field_clauses.describe(field.name, field.cell.start) or passage
                for field, passage in zip(drawn, describer.describe(drawn, index), strict=True)
            ]
            layouts.append(_placed_layout(block, caption, drawn, passages))
    return layouts, warnings


def _clauses_with_grids(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """The blocks of each clause that has a grid. A heading without a number starts one too."""
    for section, run in groupby(blocks, lambda block: block.section):
        clauses: list[list[Block]] = [[]]
        for block in run:
            if section is None and block.kind == "heading":
                clauses.append([])
            clauses[-1].append(block)
        yield from (clause for clause in clauses if any(b.kind == "grid" for b in clause))


def _read_fields(block: Block, length_range: tuple[int, int] | None) -> list[TableField]:
    bands, width = measure(block.cells)
    fields = find_fields(bands, width, length_range)
    if not any(field.name for field in fields):
        raise UnreadableGridError("it names no fields")
    return fields


def _length_range(clause: Sequence[Block]) -> tuple[int, int] | None:
    stated = (patterns.LENGTH_RANGE.search(b.text) for b in clause if b.kind == "paragraph")
    return next(((int(match[1]), int(match[2])) for match in stated if match), None)


def _read_caption(block: Block) -> _Caption | None:
    if block.kind != "caption":
        return None
    if match := patterns.CAPTION.match(block.text):
        figure = match["number"].replace("–", "-") if match["figure"] else None
        return _Caption(match["name"] or None, figure)
    return _Caption(block.text)


def _has_captions_above(blocks: Sequence[Block]) -> bool:
    """Whether this document puts a figure's caption above it. 3GPP puts it below."""

    def count(step: int) -> int:
        beside = (i + step for i, block in enumerate(blocks) if block.kind == "grid")
        captions = (_read_caption(blocks[i]) for i in beside if 0 <= i < len(blocks))
        return sum(bool(caption and caption.figure) for caption in captions)

    return count(-1) > count(1)


def _find_caption(clause: Sequence[Block], index: int, captions_above: bool) -> _Caption:
    above = _read_caption(clause[index - 1]) if index else None
    if above and (captions_above or not above.figure):
        return above
    # Notes, and the rest of a figure drawn in two tables, come before the caption.
    for block in clause[index + 1 :]:
        if below := _read_caption(block):
            if below.figure and not captions_above:
                return below
            break
    return _Caption()


def _placed_layout(
    block: Block, caption: _Caption, drawn: Sequence[TableField], passages: Sequence[Passage | None]
) -> PlacedLayout:
    fields, evidence = [], []
    for field, passage in zip(drawn, passages, strict=True):
        cell = Line(field.cell.text, field.cell.start, block.lines[0].page)
        shown = FieldSource(cell, field.label, passage, field.after_gap, field.octets)
        bits = field.bits or stated_bits(passage)
        placed = Field(field.name, field.offset, bits, description=shown.description)
        fields.append(replace(placed, optional=bool(field.octets and field.octets.optional)))
        evidence.append(shown)
    layout = Layout(
        name=caption.name,
        figure=caption.figure,
        section=block.section,
        page=block.lines[0].page,
        first_line=block.lines[0].number,
        last_line=block.lines[-1].number,
        fields=tuple(fields),
    )
    return PlacedLayout(layout, tuple(evidence))


def _warning(block: Block, caption: _Caption, cause: str) -> DocWarning:
    figure = f"Figure {caption.figure}" if caption.figure else "A bit table"
    place = f"{figure} in clause {block.section}" if block.section else figure
    line = block.lines[0]
    return DocWarning("unreadable-figure", f"{place} was not read: {cause}", line.page, line.number)
