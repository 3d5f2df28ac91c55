"""Measures a table that draws bits: where its cells lie, and which borders part them."""

from collections.abc import Sequence

from spacy_proto.model.tables import TableCell

from ..common.builder import grid_line
from ..common.grids import BorderedCell, count_drawn_rows, drawn_rows, draws_bits
from ..common.markup import MarkupBlock
from ..common.tables import spanning_cell, spread_cells
from ..common.tree import Node
from . import style_patterns as patterns
from .cells import cell_text
from .styles import length_of

_TWIPS_IN_PIXEL = 15
_USUAL_COLUMN = 48  # pixels
_ROUNDING_ERRORS = range(-4, 5)  # pixels
_SIDES = ("top", "bottom", "left", "right")

_Row = list[tuple[TableCell, Node | None]]  # a cell from above has no element


def read_grid(table: Node, rows: Sequence[Node]) -> tuple[MarkupBlock, set[Node]] | None:
    """The drawing and the rows that it is made of, or None if the table draws no bits."""
    cells = [row.elements("td", "th") for row in rows]
    texts = [[cell_text(cell) for cell in row] for row in cells]
    if not draws_bits(texts):
        return None
    end = count_drawn_rows(texts)
    # Word ends a table with a row of no height, to hold its columns' widths.
    drawn = [index for index in range(end) if rows[index].get("height") != "0"]
    grid = spread_cells(map(spanning_cell, cells[index], texts[index]) for index in drawn)
    placed: list[_Row] = []
    for index, row in zip(drawn, grid, strict=True):
        nodes = iter(cells[index])
        placed.append([(cell, None if cell.from_above else next(nodes)) for cell in row])
    boxes = zip(drawn_rows(_bordered(table, placed)), drawn, strict=True)
    shown = [(row, rows[index].line) for row, index in boxes if grid_line(row).text]
    lines = [grid_line(row)._replace(number=number) for row, number in shown]
    return MarkupBlock("grid", lines, grid=[row for row, _ in shown]), set(rows[:end])


def _bordered(table: Node, rows: list[_Row]) -> list[list[BorderedCell]]:
    edges = _column_edges(rows, 2 * table.number("cellpadding"))
    nodes = [node for row in rows for _, node in row if node]
    # A table that says nothing of borders gets them from a style sheet elsewhere.
    is_stated = any(_border(node, side) for node in nodes for side in _SIDES)
    is_ruled = table.number("border") > 0 or not is_stated

    def has_border(node: Node | None, side: str) -> bool:
        stated = _border(node, side) if node else "none"
        return not patterns.NO_BORDER.search(stated) if stated else is_ruled

    found = []
    above: dict[int, Node | None] = {}  # by column
    for row in rows:
        bordered, before = [], None
        for cell, own in row:
            node = own or above.get(cell.column)
            over = above.get(cell.column + (cell.columns - 1) // 2)
            marks = (part.get("note-marks") for part in own.walk()) if own else ()
            bordered.append(
                BorderedCell(
                    cell.text if own else "",
                    edges[cell.column],
                    edges[cell.column + cell.columns],
                    open_top=not (own and (has_border(own, "top") or has_border(over, "bottom"))),
                    open_left=not (has_border(node, "left") or has_border(before, "right")),
                    note_marks=tuple(" ".join(marks).split()),
                )
            )
            above |= dict.fromkeys(range(cell.column, cell.column + cell.columns), node)
            before = node
        # LibreOffice pads a short row with cells that have no text and no borders.
        end = len(row)
        while end and (own := row[end - 1][1]) and not row[end - 1][0].text:
            if any(has_border(own, side) for side in _SIDES):
                break
            end -= 1
        found.append(bordered[:end] if end and has_border(row[end - 1][1], "right") else bordered)
    return _without_left_padding(found)


def _without_left_padding(rows: list[list[BorderedCell]]) -> list[list[BorderedCell]]:
    """Drop the cells with which LibreOffice pads other rows where one stands further left."""
    right = max((row[-1].right for row in rows if row), default=0)
    shortfalls = {(right - row[-1].right) // _TWIPS_IN_PIXEL for row in rows if row and row[0].text}
    shortfalls.discard(0)

    def is_padded(row: list[BorderedCell]) -> bool:
        is_blank = len(row) > 1 and not row[0].text and row[1].open_left
        width = row[0].right // _TWIPS_IN_PIXEL if is_blank else 0
        return is_blank and any(width + error in shortfalls for error in _ROUNDING_ERRORS)

    return [row[1:] if is_padded(row) else row for row in rows]


def _border(cell: Node, side: str) -> str:
    return cell.get(f"css:border-{side}") or cell.get("css:border")


def _column_edges(rows: list[_Row], padding: int) -> dict[int, int]:
    """Where the columns at which cells meet begin. Many are slivers, so widths matter."""
    edges = {0: 0}
    for cell, node in (each for row in rows for each in row):
        stated = node and (length_of(node.get("width")) or length_of(node.get("css:width")))
        width = stated + padding if stated else cell.columns * _USUAL_COLUMN
        left = edges.setdefault(cell.column, max(edges.values()) if cell.column not in edges else 0)
        edges.setdefault(cell.column + cell.columns, left + round(width * _TWIPS_IN_PIXEL))
    return edges
