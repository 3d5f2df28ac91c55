"""Gives a table's rows their visible columns, the text of merged cells, and their headers."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spacy_proto.model import tables
from spacy_proto.text.marks import MARKS

from ..common.headers import table_rows
from . import patterns
from .header_rows import find_header
from .kinds import kind_of
from .model import Row, Table, TableCell, WordParagraph, paragraphs_in

_LONGEST_REPEATED_TEXT = 300  # a merged cell's text stands in every row that it spans
_MOST_CHOICES = 4
_SLIVER = 120  # twentieths of a point by which a cell may overhang a column


def read_rows(table: Table, number: int) -> list[tables.Row]:
    """A row with its cells and headers for each of the table's rows."""
    starts = _column_starts(table.rows)
    grid: list[list[tables.TableCell]] = []
    for row in table.rows:
        above = {cell.column: cell.text for cell in grid[-1]} if grid else {}
        grid.append(list(_place_cells(row, starts, above)))
    header = find_header(table, grid)
    above_header = table_rows(number, grid[: header.start], 0)
    return above_header + table_rows(number, grid[header.start :], len(header))


def is_frame(table: Table) -> bool:
    """Whether a table only frames running text, or sets it in columns."""
    if len(table.rows) != 1:
        return False
    cells = [cell for cell in table.rows[0] if _has_text(cell)]
    if len(table.rows[0]) == 1:
        return not any(
            patterns.CELL_STYLE.fullmatch(first.style)
            or patterns.ASN1_FIELD_NAMES.fullmatch(first.plain)
            for cell in cells
            for first in [p for p in cell.paragraphs if p.plain][:1]
        )
    return bool(cells) and all(map(_is_passage, cells))


def holds_clauses(row: Row) -> bool:
    """Whether a row is part of the page's layout: a cell has a heading, and text under it."""
    has_heading = any(p.level and p.text.strip() for cell in row for p in cell.paragraphs[:-1])
    return has_heading and all(map(_is_passage, filter(_has_text, row)))


def inner_tables(row: Row) -> list[Table]:
    """The tables in a row's cells, but for those whose text is their cell's."""
    inner = (item for cell in row for item in cell.content if isinstance(item, Table))
    return [table for table in inner if not _is_only_a_value(table, row)]


def _is_only_a_value(inner: Table, row: Row) -> bool:
    """Whether a nested table only arranges a cell's answer, such as boxes and their labels."""
    if len(row) < 2 or len(inner.rows) > _MOST_CHOICES:
        return False
    return len(inner.rows) == 1 or any(cells and cells[0].text[:1] in MARKS for cells in inner.rows)


def _has_text(cell: TableCell) -> bool:
    return any(p.text.strip() for item in cell.content for p in paragraphs_in(item))


def _is_passage(cell: TableCell) -> bool:
    """Whether a cell holds a table, or paragraphs that are no mere name or value."""
    filled = [paragraph for paragraph in cell.paragraphs if paragraph.text.strip()]
    if len(cell.paragraphs) < len(cell.content) or len(filled) > 2:
        return True
    return len(filled) == 2 and (filled[1].plain.endswith(".") or kind_of(filled[1]) == "bullet")


def _column_starts(rows: Sequence[Row]) -> list[int]:
    """Where the columns start that a reader sees.

    Rows that are a little out of line make slivers in Word's grid. A new column starts only
    where some cell of the last one has ended.
    """
    starts: list[int] = []
    end = 0
    for left, right in sorted({(cell.left, cell.right) for row in rows for cell in row}):
        if not starts or left >= end:
            starts.append(left)
            end = right
        end = min(end, right)
    return starts


def _place_cells(row: Row, starts: list[int], above: dict[int, str]) -> Iterator[tables.TableCell]:
    if not row:
        return
    columns = [bisect_right(starts, cell.left) - 1 for cell in row]
    last = row[-1]
    end = bisect_left(starts, last.right - min(_SLIVER, (last.right - last.left) // 4))
    for cell, (column, following) in zip(row, pairwise([*columns, end]), strict=True):
        text = _shortened(above.get(column, "")) if cell.from_above else _cell_text(cell, row)
        yield tables.TableCell(text, column, max(following - column, 1), cell.from_above)


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_REPEATED_TEXT:
        return text
    return text[: _LONGEST_REPEATED_TEXT - 2].rsplit(" ", 1)[0] + " …"


def _cell_text(cell: TableCell, row: Row) -> str:
    """A cell's text on one line, on which the items of a list must not run together."""
    if len(cell.content) == 1 and isinstance(only := cell.content[0], WordParagraph):
        return only.plain
    shown = [
        paragraph
        for item in cell.content
        if isinstance(item, WordParagraph) or _is_only_a_value(item, row)
        for paragraph in paragraphs_in(item)
        if paragraph.text.strip()
    ]
    texts = [paragraph.plain for paragraph in shown]
    for index, pair in enumerate(pairwise(shown)):
        is_item = any(paragraph.label or paragraph.kind == "bullet" for paragraph in pair)
        if is_item and texts[index][-1] not in ".,:;!?":
            texts[index] += ";"
    return " ".join(texts)
