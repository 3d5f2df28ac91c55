"""Gives each cell of a table the header of its column."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.model.tables import Row, TableCell

# A header stands in every cell under it, so its length multiplies.
_LONGEST_HEADER = 200


def table_rows(table: int, grid: Sequence[Sequence[TableCell]], header_rows: int) -> list[Row]:
    """A `Row` for each row of `grid`, of which the first `header_rows` name the columns.

    Stacked headers are joined, as in "Model A / Wired". A row of one cell across several columns
    is a title, and heads no column.
    """
    names: dict[int, list[str]] = {}
    for cells in grid[:header_rows]:
        if len(cells) == 1 and cells[0].columns > 1:
            continue
        for cell in cells:
            if cell.text and not cell.from_above:
                for column in range(cell.column, cell.column + cell.columns):
                    names.setdefault(column, []).append(cell.text)
    headers = {column: " / ".join(parts)[:_LONGEST_HEADER] for column, parts in names.items()}
    return [
        Row(table, tuple(cells), is_header=True)
        if index < header_rows
        else Row(table, tuple(replace(cell, header=headers.get(cell.column)) for cell in cells))
        for index, cells in enumerate(grid)
    ]
