"""ASCII packet diagrams to layouts."""

from collections.abc import Sequence

from .._blocks import Block
from .._results import DocWarning, Field, Layout
from ._boxes import Box, find_boxes
from ._drawn import DrawnField
from ._figures import read_box
from ._placed import PlacedLayout
from ._sheet import SheetLine, lay_out
from ._titles import find_title


def find_diagrams(blocks: Sequence[Block]) -> tuple[list[PlacedLayout], list[DocWarning]]:
    sheet = lay_out(blocks)
    layouts = []
    for box in find_boxes(sheet):
        if fields := read_box(box):
            layouts.append(_place(sheet, box, fields))
    return layouts, []


def _place(sheet: Sequence[SheetLine], box: Box, drawn: Sequence[DrawnField]) -> PlacedLayout:
    fields, cells = [], []
    offset: int | None = 0
    for field in drawn:
        offset = None if field.after_gap else offset
        fields.append(Field(field.label.name, offset, field.bits))
        if offset is not None:
            offset = None if field.bits is None or field.label.optional else offset + field.bits
        piece, line = field.piece, sheet[box.top + field.piece.line]
        cells.append((line.position(piece.column), line.position(piece.column + len(piece.text))))
    name, figure = find_title(sheet, box)
    first = sheet[box.first]
    layout = Layout(
        name=name,
        figure=figure,
        section=first.section,
        page=first.source.page,
        first_line=first.source.number,
        last_line=sheet[box.bottom].source.number,
        fields=tuple(fields),
    )
    return PlacedLayout(layout, tuple(cells))
