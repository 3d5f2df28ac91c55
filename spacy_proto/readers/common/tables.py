"""Places the cells of a table that may span columns and rows, as in HTML and xml2rfc."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy_proto.model.tables import TableCell

from .tree import Node

# A spanning cell costs something in every place that it covers.
_MOST_SPANNED_COLUMNS = 100
_MOST_CELLS_FROM_ABOVE = 24
_LONGEST_REPEATED_TEXT = 200


class SpanningCell(NamedTuple):
    """A cell as its source gives it: once, with the columns and rows that it covers."""

    text: str
    columns: int = 1
    rows: int = 1


def spanning_cell(cell: Node, text: str) -> SpanningCell:
    """A <td> or <th>. A `rowspan` of 0 means all the rest."""
    return SpanningCell(text, cell.number("colspan", 1), cell.number("rowspan", 1) or 1_000_000)


def spread_cells(rows: Iterable[Iterable[SpanningCell]]) -> list[list[TableCell]]:
    """Each row's cells in their columns, with those that reach down from a row above."""
    grid = []
    reaching: dict[int, tuple[TableCell, int]] = {}  # by column: the cell, and its last row
    for index, row in enumerate(rows):
        reaching = {column: each for column, each in reaching.items() if each[1] >= index}
        cells = {column: cell for column, (cell, _) in reaching.items()}
        column = 0
        for text, columns, height in row:
            while column in cells:
                column += cells[column].columns
            width = max(1, min(columns, _MOST_SPANNED_COLUMNS - column))
            cells[column] = cell = TableCell(text, column, width)
            if height > 1 and len(reaching) < _MOST_CELLS_FROM_ABOVE:
                repeated = text if len(text) <= _LONGEST_REPEATED_TEXT else ""
                reaching[column] = replace(cell, text=repeated, from_above=True), index + height - 1
        grid.append([cells[column] for column in sorted(cells)])
    return grid


def texts_by_column(grid: Iterable[Sequence[TableCell]]) -> list[list[str]]:
    """The text in each column of each row. A wide cell's stands in the first that it covers."""
    return [
        [text for cell in cells for text in (cell.text, *[""] * (cell.columns - 1))]
        for cells in grid
    ]
