"""Reads the XML of a document's body into paragraphs and tables."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from .model import Item, Row, Table, TableCell, WordParagraph
from .numbering import Numbering
from .package import Element, attribute, by_name, child, children, integer, name_of
from .paragraph_text import ParagraphText
from .styles import Styles, heading_level, read_borders

_REMOVALS = frozenset({"del", "moveFrom"})
_DEFAULT_WIDTH = 720  # twentieths of a point
_ROUNDING_ERRORS = range(-2, 3)


class _BottomBorder(NamedTuple):
    left: int
    right: int
    drawn: bool | None  # None if the cell does not say


class BodyReader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles = styles
        self._numbering = numbering

    def read(self, elements: Iterable[Element]) -> tuple[Item, ...]:
        """Read elements. A paragraph whose mark was deleted joins the next, and takes its style."""
        items: list[Item] = []
        unended: list[WordParagraph] = []
        for element in children(elements, "p", "tbl"):
            if name_of(element) == "tbl":
                items += [*_as_one_paragraph(unended), self._read_table(element)]
                unended = []
                continue
            settings = child(element, "pPr")
            is_ended = _REMOVALS.isdisjoint(by_name(child(settings, "rPr")))
            paragraph, text_boxes = self._read_paragraph(element, by_name(settings), is_ended)
            if is_ended or paragraph.text or paragraph.has_picture:
                unended.append(paragraph)
            if is_ended:
                items += _as_one_paragraph(unended)
                unended = []
            for box in text_boxes:
                items += self.read(box)
        return (*items, *_as_one_paragraph(unended))

    def _read_paragraph(
        self, element: Element, properties: dict[str, Element], is_ended: bool
    ) -> tuple[WordParagraph, list[Element]]:
        style_id = attribute(properties.get("pStyle"))
        style = self._styles.get(style_id)
        found = ParagraphText(element, style.fixed_pitch or style.is_code)
        label = None
        list_id = attribute(child(properties.get("numPr"), "numId")) or style.list_id
        if list_id and is_ended:  # a deleted paragraph must not take a number
            depth = integer(child(properties.get("numPr"), "ilvl"))
            depth = style.list_level if depth is None else depth
            label = self._numbering.next_label(list_id, depth, style_id)
        paragraph = WordParagraph(
            text=found.text,
            style=style.name,
            level=heading_level(properties.get("outlineLvl"), style.level),
            label=label,
            is_code=found.pitches == {True} or (style.is_code and found.pitches != {False}),
            has_picture=found.has_picture,
            note_marks=tuple(found.note_marks),
        )
        return paragraph, found.text_boxes

    def _read_table(self, table: Element) -> Table:
        """Find where cells lie and which borders part them. Grid columns are not visible ones."""
        columns = children(child(table, "tblGrid"), "gridCol")
        widths = [integer(column, "w") or 0 for column in columns]
        edges = list(accumulate(widths, initial=0)) if any(widths) else [0]
        style = self._styles.get(attribute(child(table, "tblPr", "tblStyle")))
        borders = style.borders | read_borders(child(table, "tblPr", "tblBorders"))
        rows: list[Row] = []
        above: list[_BottomBorder] = []
        for row in children(table, "tr"):
            if child(row, "trPr", "del") is None:
                drawn = borders | read_borders(child(row, "tblPrEx", "tblBorders"))
                ruled = drawn.get("insideH" if rows else "top", False)
                cells, above = self._read_row(row, edges, above, ruled, drawn.get("insideV", False))
                rows.append(cells)
        return Table(_without_left_padding(rows))

    def _read_row(
        self, row: Element, edges: list[int], above: list[_BottomBorder], ruled: bool, walled: bool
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
            elif _is_merged_on(properties.get("vMerge")):
                cells.append(TableCell((), left, right, open_top=True, open_left=open_left))
            else:
                middle = (left + right) // 2
                bottom = next((b.drawn for b in above if b.left <= middle < b.right), False)
                open_top = _is_borderless(borders.get("top"), bottom, ruled)
                cells.append(TableCell(self.read(cell), left, right, open_top, open_left))
            # LibreOffice pads a short row with cells that have no text and no borders.
            if ruled or any(borders.values()) or not (is_closed and _is_blank(cells[-1])):
                seen, is_closed = len(cells), bool(before)
        return tuple(cells[:seen]), bottoms


def _as_one_paragraph(parts: list[WordParagraph]) -> list[WordParagraph]:
    if len(parts) < 2:
        return parts
    text, has_picture = "".join(p.text for p in parts), any(p.has_picture for p in parts)
    marks = tuple(mark for part in parts for mark in part.note_marks)
    return [replace(parts[-1], text=text, has_picture=has_picture, note_marks=marks)]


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
        isinstance(item, WordParagraph) and not item.text and not item.has_picture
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
