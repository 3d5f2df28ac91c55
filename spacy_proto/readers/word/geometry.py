"""Where the cells of a table lie and which borders part them. Grid columns are not visible ones."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from .elements import Element, attribute, by_name, child, children, integer
from .model import Item, Paragraph, Row, Table, TableCell
from .styles import read_borders

_DEFAULT_WIDTH = 720  # twentieths of a point
_ROUNDING_ERRORS = range(-2, 3)

ReadContent = Callable[[Element], tuple[Item, ...]]
# A cell's left and right edges, and whether it draws the border below it (None if it is silent).
_Bottom = tuple[int, int, bool | None]


def read_table(table: Element, style_borders: dict[str, bool], read: ReadContent) -> Table:
    widths = [integer(column, "w") or 0 for column in children(child(table, "tblGrid"), "gridCol")]
    edges = list(accumulate(widths, initial=0)) if any(widths) else [0]
    borders = style_borders | read_borders(child(table, "tblPr", "tblBorders"))
    rows: list[Row] = []
    above: list[_Bottom] = []
    for row in children(table, "tr"):
        if child(row, "trPr", "del") is None:
            row_borders = borders | read_borders(child(row, "tblPrEx", "tblBorders"))
            ruled = row_borders.get("insideH" if rows else "top", False)
            cells, above = _read_row(row, edges, above, ruled, row_borders.get("insideV"), read)
            rows.append(cells)
    return Table(_without_left_padding(rows))


def _without_left_padding(rows: list[Row]) -> tuple[Row, ...]:
    """Where one row stands further left, LibreOffice pads the others by as much as it is short."""
    right = max((row[-1].right for row in rows if row), default=0)
    shortfalls = {right - row[-1].right for row in rows if row and row[0].left == 0 and row[0].text}

    def is_padded(row: Row) -> bool:
        if len(row) < 2 or row[0].left or not (row[1].open_left and _is_blank(row[0])):
            return False
        return any(row[0].right + error in shortfalls for error in _ROUNDING_ERRORS)

    return tuple(row[1:] if is_padded(row) else row for row in rows)


def _read_row(
    row: Element,
    edges: list[int],
    above: list[_Bottom],
    ruled: bool,
    has_uprights: bool | None,
    read: ReadContent,
) -> tuple[Row, list[_Bottom]]:
    cells: list[TableCell] = []
    bottoms: list[_Bottom] = []
    column = max(integer(child(row, "trPr", "gridBefore")) or 0, 0)
    before: bool | None = False
    seen = 0  # how many cells there are, less any padding
    is_closed = False  # whether the last of them draws its right border
    for cell in children(row, "tc"):
        properties = by_name(child(cell, "tcPr"))
        if "cellDel" in properties:
            continue
        left = _edge(edges, column)
        column += max(integer(properties.get("gridSpan")) or 1, 1)
        right = _edge(edges, column)
        borders = read_borders(properties.get("tcBorders"))
        bottoms.append((left, right, borders.get("bottom")))
        open_left = _is_open(borders.get("left", borders.get("start")), before, has_uprights)
        before = borders.get("right", borders.get("end"))
        if cells and _continues(properties.get("hMerge")):
            cells[-1] = replace(cells[-1], right=right)
        elif _continues(properties.get("vMerge")):
            cells.append(TableCell((), left, right, open_top=True, open_left=open_left))
        else:
            middle = (left + right) // 2
            bottom = next((drawn for start, end, drawn in above if start <= middle < end), False)
            open_top = _is_open(borders.get("top"), bottom, ruled)
            cells.append(TableCell(read(cell), left, right, open_top, open_left))
        # LibreOffice pads a short row with cells that have no text and no borders.
        if ruled or any(borders.values()) or not (is_closed and _is_blank(cells[-1])):
            seen, is_closed = len(cells), bool(before)
    return tuple(cells[:seen]), bottoms


def _is_blank(cell: TableCell) -> bool:
    """A cell that continues the one above has no content, not even an empty paragraph."""
    return bool(cell.content) and all(
        isinstance(item, Paragraph) and not item.text and not item.has_picture
        for item in cell.content
    )


def _is_open(own: bool | None, neighbours: bool | None, tables: bool | None) -> bool:
    """Either neighbour may draw a border; one that is silent leaves it to the table."""
    return not (own or neighbours or (tables and None in (own, neighbours)))


def _edge(edges: list[int], column: int) -> int:
    last = len(edges) - 1
    return edges[min(column, last)] + max(column - last, 0) * _DEFAULT_WIDTH


def _continues(merge: Element | None) -> bool:
    return merge is not None and attribute(merge) != "restart"
