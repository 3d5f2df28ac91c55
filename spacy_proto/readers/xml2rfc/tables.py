"""Draws a table with bars, as the text form does, but with each row on one line."""

from ..common.builder import Piece
from ..common.table_elements import spread_cells, table_rows
from ..common.tree import Node
from .inline import text_of

_WIDEST_PADDING = 40


def draw_table(table: Node) -> list[Piece]:
    rows = [row for row in table_rows(table) if row.elements("td", "th")]
    grid = list(spread_cells(rows, text_of, repeat=False))
    widths: dict[int, int] = {}
    for cells in grid:
        for column, text in enumerate(cells):
            widths[column] = max(widths.get(column, 1), min(len(text), _WIDEST_PADDING))
    lines: list[Piece] = []
    for row, cells in zip(rows, grid, strict=True):
        stroke = "-" if row.child("td") else "="
        rule = "+".join(stroke * (widths[column] + 2) for column in range(len(cells)))
        text = " | ".join(cell.ljust(widths[column]) for column, cell in enumerate(cells))
        if not lines:
            lines.append(Piece(f"+{rule}+"))
        # Rules have no line number, so that a leap from row to row is not taken for a gap.
        lines += [Piece(f"| {text} |", None, row.line), Piece(f"+{rule}+")]
    return lines
