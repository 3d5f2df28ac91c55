"""Reads the XML of a table: where its cells lie, and which borders part them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from . import patterns
from .formatting import UNKNOWN_FILL, read_fill
from .model import Item, Row, Table, TableCell, WordParagraph
from .package import Element, attribute, by_name, child, children, integer, is_on
from .styles import Styles, read_borders

_DEFAULT_WIDTH = 720  # twentieths of a point
_ROUNDING_ERRORS = range(-2, 3)
_FIRST_ROW_BIT = 0x20


class _BottomBorder(NamedTuple):
    left: int
    right: int
    drawn: bool | None  # None if the cell does not say


class TableReader:
    """`read_cell` gives a cell's content, given the colour behind it, if the table sets one."""

    def __init__(
        self, styles: Styles, read_cell: Callable[[Element, str], tuple[Item, ...]]
    ) -> None:
        self._styles = styles
        self._read_cell = read_cell

    def read(self, table: Element) -> Table:
        """Find where cells lie and which borders part them. Grid columns are not visible ones."""
        columns = children(child(table, "tblGrid"), "gridCol")
        widths = [integer(column, "w") or 0 for column in columns]
        edges = list(accumulate((max(w, 1) for w in widths), initial=0)) if any(widths) else [0]
        style = self._styles.get(attribute(child(table, "tblPr", "tblStyle")))
        borders = style.borders | read_borders(child(table, "tblPr", "tblBorders"))
        rows: list[Row] = []
        above: list[_BottomBorder] = []
        fill = read_fill(child(table, "tblPr", "shd")) or UNKNOWN_FILL * style.shades_cells
        repeated = 0
        for row in children(table, "tr"):
            if child(row, "trPr", "del") is None:
                if repeated == len(rows) and is_on(child(row, "trPr", "tblHeader")):
                    repeated += 1
                drawn = borders | read_borders(child(row, "tblPrEx", "tblBorders"))
                ruled = drawn.get("insideH" if rows else "top", False)
                walled = drawn.get("insideV", False)
                row_fill = read_fill(child(row, "tblPrEx", "shd")) or fill
                cells, above = self._read_row(row, edges, above, ruled, walled, row_fill)
                rows.append(cells)
        is_marked = style.marks_first_row and _shows_first_row(child(table, "tblPr", "tblLook"))
        return Table(_without_left_padding(rows), repeated, is_marked)

    def _read_row(
        self,
        row: Element,
        edges: list[int],
        above: list[_BottomBorder],
        ruled: bool,
        walled: bool,
        fill: str,
    ) -> tuple[Row, list[_BottomBorder]]:
        """Read a row. The table draws a line above it if `ruled`, and between cells if `walled`."""
        cells: list[TableCell] = []
        bottoms: list[_BottomBorder] = []
        column = max(integer(child(row, "trPr", "gridBefore")) or 0, 0)
        before: bool | None = False
        seen = 0  # how many cells there are, less any padding
        is_closed = False  # whether the last of them draws its right border
        for cell in children(row, "tc"):
            properties = by_name(child(cell, "tcPr"))
            if "cellDel" in properties:
                continue
            left = _column_edge(edges, column)
            column += max(integer(properties.get("gridSpan")) or 1, 1)
            right = _column_edge(edges, column)
            borders = read_borders(properties.get("tcBorders"))
            bottoms.append(_BottomBorder(left, right, borders.get("bottom")))
            open_left = _is_borderless(borders.get("left", borders.get("start")), before, walled)
            before = borders.get("right", borders.get("end"))
            if cells and _is_merged_on(properties.get("hMerge")):
                cells[-1] = replace(cells[-1], right=right)
            elif above and _is_merged_on(properties.get("vMerge")):
                cells.append(TableCell((), left, right, True, open_left, from_above=True))
            else:
                middle = (left + right) // 2
                bottom = next((b.drawn for b in above if b.left <= middle < b.right), False)
                open_top = _is_borderless(borders.get("top"), bottom, ruled)
                own_fill = read_fill(properties.get("shd"))
                content = self._read_cell(cell, own_fill or fill)
                cells.append(TableCell(content, left, right, open_top, open_left, fill=own_fill))
            # LibreOffice pads a short row with cells that have no text and no borders.
            if ruled or any(borders.values()) or not (is_closed and _is_blank(cells[-1])):
                seen, is_closed = len(cells), bool(before)
        return tuple(cells[:seen]), bottoms


def _shows_first_row(look: Element | None) -> bool:
    """Whether a table takes its style's format for the first row. Older files have a bit mask."""
    if switch := attribute(look, "firstRow"):
        return switch in ("1", "true", "on")
    mask = attribute(look) or ""
    return bool(patterns.SYMBOL_CODE.fullmatch(mask) and int(mask, 16) & _FIRST_ROW_BIT)


def _without_left_padding(rows: list[Row]) -> tuple[Row, ...]:
    """Drop the cells with which LibreOffice pads other rows where one stands further left."""
    right = max((row[-1].right for row in rows if row), default=0)
    shortfalls = {right - row[-1].right for row in rows if row and row[0].left == 0 and row[0].text}

    def is_padded(row: Row) -> bool:
        if len(row) < 2 or row[0].left or not (row[1].open_left and _is_blank(row[0])):
            return False
        return any(row[0].right + error in shortfalls for error in _ROUNDING_ERRORS)

    return tuple(row[1:] if is_padded(row) else row for row in rows)


def _is_blank(cell: TableCell) -> bool:
    """Whether a cell has only empty paragraphs. One that continues the cell above has none."""
    return bool(cell.content) and all(
        isinstance(item, WordParagraph) and not (item.text or item.has_picture or item.notices)
        for item in cell.content
    )


def _is_borderless(own: bool | None, neighbours: bool | None, tables: bool) -> bool:
    """Whether neither neighbour draws a border. One that does not say leaves it to the table."""
    return not (own or neighbours or (tables and None in (own, neighbours)))


def _column_edge(edges: list[int], column: int) -> int:
    last = len(edges) - 1
    return edges[min(column, last)] + max(column - last, 0) * _DEFAULT_WIDTH


def _is_merged_on(merge: Element | None) -> bool:
    return merge is not None and attribute(merge) != "restart"
