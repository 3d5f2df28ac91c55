"""Reads the rows of a <table> that hold data, and finds its headers."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from spacy_proto.model.tables import TableCell

from ..common.headers import guess_header_rows, may_be_header
from ..common.headings import is_caption_text
from ..common.markup import MarkupBlock, MarkupRow, ReadingNotes, row_blocks
from ..common.tables import spanning_cell, spread_cells, texts_by_column
from ..common.tree import Node, Text
from . import style_patterns as patterns
from .cells import cell_text, count_links, is_data
from .tags import HEADINGS

_WRAPPERS = ("thead", "tbody", "tfoot", "div", "form", "span", "section")
_HEADER_DEPTH = 3  # rows
_LONGEST_BAND = 300


def table_parts(table: Node, in_head: bool = False) -> list[Node | Text]:
    """A table's rows and whatever stands between them. Rows of its <thead> get a "head"."""
    parts: list[Node | Text] = []
    for child in table.children:
        if isinstance(child, Node) and child.tag in _WRAPPERS and any(child.walk("tr")):
            parts += table_parts(child, in_head or child.tag == "thead")
        else:
            if isinstance(child, Node):
                child.attributes["head"] = "true" * in_head
            parts.append(child)
    return parts


def read_rows(rows: Sequence[Node], notes: ReadingNotes) -> dict[Node, MarkupBlock]:
    """A block for each row of data. Others only frame the page or its running text."""
    is_headed = any(_is_header(row) and len(row.elements()) > 1 for row in rows[:_HEADER_DEPTH])
    data = {row for row in rows if _is_data_row(row, is_headed=is_headed)}
    grid = spread_cells(
        [spanning_cell(c, cell_text(c) if row in data else "") for c in row.elements("td", "th")]
        for row in rows
    )
    kept = {
        row: cells
        for row, cells in zip(rows, grid, strict=True)
        if row in data and row.elements() and _count_filled(cells)
    }
    if not _is_table(kept):
        return {}
    notes.unread_marks += [c.line for row in kept for c in row.elements() if c.get("unread-mark")]
    blocks: list[MarkupBlock] = []
    for part in _split_at_headers(list(kept)):
        header_rows = _count_header_rows(part, [kept[row] for row in part])
        blocks += row_blocks([MarkupRow(kept[row], row.line) for row in part], header_rows, notes)
    return dict(zip(kept, blocks, strict=True))


def _count_filled(cells: list[TableCell]) -> int:
    return sum(bool(cell.text) for cell in cells)


def _is_table(rows: dict[Node, list[TableCell]]) -> bool:
    """Whether rows are more than a frame. Names whose answers are all blank are."""
    if any(_count_filled(cells) > 1 or row.child("th") for row, cells in rows.items()):
        return True
    named = [row for row, cells in rows.items() if len(cells) > 1 and cells[0].text]
    return len(named) > 1 or any(c.get("unread-mark") for row in named for c in row.elements())


def _is_data_row(row: Node, *, is_headed: bool) -> bool:
    """Whether a <tr> holds data, and nothing beside its cells, which a row would lose."""
    cells = row.elements("td", "th")
    has_text = any(isinstance(child, Text) and child.text.strip() for child in row.children)
    if has_text or len(cells) != len(row.elements()) or any(row.walk("table")):
        return False
    filled = [cell for cell in cells if cell.text]
    if len(filled) != 1:
        return is_headed or is_data(cells)
    [cell], text = filled, filled[0].text
    if is_headed and len(cells) > 1 and not any(cell.walk(*HEADINGS)):
        return True
    is_passage = len(text) > _LONGEST_BAND or (len(cells) == 1 and any(cell.walk("br", "li")))
    is_other = is_caption_text(text) or count_links(cell) > 1 or any(cell.walk(*HEADINGS))
    return is_data(cells) and not (is_passage or is_other)


def _is_header(row: Node) -> bool:
    """Whether a row is marked as a header. The corner above the rows' names may be a <td>."""
    first, *rest = row.elements("td", "th") or [row]
    has_corner = bool(rest) and not first.text
    are_headers = all(cell.tag == "th" and cell.get("scope") != "row" for cell in rest)
    return bool(row.get("head")) or (are_headers and (first.tag == "th" or has_corner))


def _names_columns(row: Node) -> bool:
    return _is_header(row) and sum(bool(cell.text) for cell in row.elements()) > 1


def _split_at_headers(rows: list[Node]) -> list[list[Node]]:
    """One <table> may hold several, each under its own header."""
    starts = [
        index
        for index in range(2, len(rows) - 1)
        if _names_columns(rows[index])
        and not _names_columns(rows[index - 1])
        and not _is_header(rows[index + 1])
    ]
    return [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]


def _count_header_rows(rows: list[Node], grid: list[list[TableCell]]) -> int:
    marked = len(list(takewhile(_is_header, rows)))
    # A band across the table, such as "Security", opens its first group of rows.
    while marked and len(grid[marked - 1]) == 1 and max(map(len, grid[marked - 1 :][:2])) > 1:
        marked -= 1
    if 0 < marked < len(rows) or (marked and rows[0].get("head")):
        return marked
    texts = texts_by_column(grid[:100])
    first = int(len(grid[0]) == 1)  # under a title
    is_set_off = len(rows) > first + 1 and _look(rows[first]) - _look(rows[first + 1])
    if is_set_off and may_be_header(texts[first]):
        # Stripes shade every other row.
        is_striped = len(rows) > first + 2 and _look(rows[first]) <= _look(rows[first + 2])
        if not is_striped:
            return first + 1 + any(cell.from_above for cell in grid[first + 1])
    return guess_header_rows(texts)


def _look(row: Node) -> set[str]:
    """Whether all of a row's text is "bold", and its cells' shade if they share one."""

    def is_bold(node: Node) -> bool:
        weight = node.get("css:font-weight")
        return node.tag in ("b", "strong", "th") or weight in ("bold", "600", "700", "800", "900")

    def shade(node: Node) -> str:
        return node.get("bgcolor") or node.get("css:background") or node.get("css:background-color")

    plain = (part for part in row.parts(is_bold) if isinstance(part, Text))
    look = set() if any(text.text.strip() for text in plain) else {"bold"}
    shades = {shade(cell) or shade(row) for cell in row.elements() if cell.text}
    if len(shades) == 1 and not patterns.NO_SHADE.fullmatch(min(shades)):
        look |= shades
    return look
