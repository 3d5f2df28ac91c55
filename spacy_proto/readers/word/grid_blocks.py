"""Writes a table that draws bits as a "grid" block, for Word files and the PDFs made of them."""

from typing import NamedTuple

from spacy_proto.model.document import Cell

from ..common.builder import DocumentBuilder, Piece

# The bit numbers that may head such a table: 0 to 7, 8 down to 1, 0 to 31 and so on.
BIT_RULERS = [
    [str(bit) for bit in order]
    for width in (8, 16, 32)
    for first in (0, 1)
    for order in (range(first, first + width), reversed(range(first, first + width)))
]
_SEPARATOR = " | "


class DrawnCell(NamedTuple):
    """A `Cell` that has no place in the document's text yet."""

    text: str
    left: int  # in twentieths of a point
    right: int
    open_top: bool = False


def grid_line(row: list[DrawnCell], page: int | None = None) -> Piece:
    return Piece(_SEPARATOR.join(cell.text for cell in row), page)


def add_grid(
    builder: DocumentBuilder, rows: list[list[DrawnCell]], lines: list[Piece], section: str | None
) -> None:
    """Add a grid block. `lines` holds the `grid_line` of each row."""
    cells, position = [], builder.position
    for index, (row, line) in enumerate(zip(rows, lines, strict=True)):
        start, position = position, position + len(line.text) + 1
        for text, left, right, open_top in row:
            cells.append(Cell(text, start, index, left, right, open_top))
            start += len(text) + len(_SEPARATOR)
    builder.add("grid", lines, section, cells)
