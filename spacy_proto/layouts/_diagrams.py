"""ASCII packet diagrams to layouts.

sheet -> boxes -> bands of cells -> regions -> drawn fields -> descriptions -> widths
"""

from collections.abc import Sequence

from .._blocks import Block
from .._results import DocWarning, Field, Layout
from ._boxes import Box, find_boxes
from ._descriptions import Describer
from ._drawn import DrawnField
from ._figures import has_bit_ruler, read_box
from ._placed import PlacedLayout
from ._sheet import SheetLine, lay_out
from ._titles import find_title, section_titles
from ._widths import Described, settle_widths


def find_diagrams(blocks: Sequence[Block]) -> tuple[list[PlacedLayout], list[DocWarning]]:
    """The layouts in a document's order, and a warning for each ruled figure that gave none."""
    sheet = lay_out(blocks)
    diagrams, warnings = [], []
    for box in find_boxes(sheet):
        drawn = read_box(sheet, box)
        if _only_numbers_octets(drawn):
            continue
        if drawn:
            diagrams.append((box, drawn))
        elif has_bit_ruler(box):
            line = sheet[box.first].source
            message = "A figure has a bit ruler, but its fields could not be read."
            warnings.append(DocWarning("unreadable-figure", message, line.page, line.number))

    describer = Describer(sheet, [box for box, _ in diagrams])
    headings = section_titles(sheet)
    layouts = []
    for box, drawn in diagrams:
        descriptions = describer.describe(box, drawn)
        described = settle_widths(list(zip(drawn, descriptions, strict=True)))
        name, figure = find_title(sheet, box)
        first = sheet[box.first]
        layout = Layout(
            name=name or headings[box.first],
            figure=figure,
            section=first.section,
            page=first.source.page,
            first_line=first.source.number,
            last_line=sheet[box.bottom].source.number,
            fields=_count_offsets(described),
        )
        cells = tuple(_cell(sheet, box, field) for field, _ in described)
        layouts.append(PlacedLayout(layout, cells))
    return layouts, warnings


def _only_numbers_octets(drawn: Sequence[DrawnField]) -> bool:
    """A box of octets marked 1, 2, 3 and so on shows their order, and is no message."""
    numbered = [(str(number), 8) for number in range(1, len(drawn) + 1)]
    return len(drawn) >= 4 and [(field.label.name, field.bits) for field in drawn] == numbered


def _count_offsets(described: Sequence[Described]) -> tuple[Field, ...]:
    fields = []
    offset: int | None = 0
    for field, description in described:
        offset = None if field.after_gap else offset
        fields.append(Field(field.label.name, offset, field.bits, description=description))
        if offset is not None:
            offset = None if field.bits is None or field.label.optional else offset + field.bits
    return tuple(fields)


def _cell(sheet: Sequence[SheetLine], box: Box, field: DrawnField) -> tuple[int, int]:
    piece = field.piece
    line = sheet[box.top + piece.line]
    return line.position(piece.column), line.position(piece.column + len(piece.text))
