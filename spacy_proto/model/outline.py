"""A document's headings and tables, gathered from its blocks."""

from collections.abc import Sequence
from dataclasses import dataclass

from .document import Block
from .tables import Row, TableCell


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading and its place. `level` is its rank, from 1. `start` is its offset in the text."""

    text: str
    level: int | None
    section: str | None
    page: int | None
    line: int | None
    start: int


@dataclass(frozen=True, slots=True)
class Table:
    """A table, and the place of its first row. `start` is that row's offset in the text.

    `headers` has each column's header, or None. `rows` are those below the headers.
    """

    caption: str | None
    headers: tuple[str | None, ...]
    rows: tuple[tuple[TableCell, ...], ...]
    section: str | None
    page: int | None
    line: int | None
    start: int


def headings_of(blocks: Sequence[Block]) -> tuple[Heading, ...]:
    return tuple(
        Heading(block.text, block.level, block.section, block.page, block.line, block.start)
        for block in blocks
        if block.kind == "heading"
    )


def rows_by_table(blocks: Sequence[Block]) -> list[dict[int, Row]]:
    """Each table's rows, by the indexes of their blocks."""
    tables: dict[int, dict[int, Row]] = {}
    for index, block in enumerate(blocks):
        if block.row:
            tables.setdefault(block.row.table, {})[index] = block.row
    return list(tables.values())


def tables_of(blocks: Sequence[Block]) -> tuple[Table, ...]:
    tables = rows_by_table(blocks)
    found = []
    for indexed, caption in zip(tables, _captions(blocks, tables), strict=True):
        first, rows = blocks[min(indexed)], list(indexed.values())
        body = tuple(row.cells for row in rows if not row.is_header)
        place = first.section, first.page, first.line, first.start
        found.append(Table(caption or _title(rows[0]), _headers(rows), body, *place))
    return tuple(found)


def _title(row: Row) -> str | None:
    is_title = row.is_header and len(row.cells) == 1 and row.cells[0].columns > 1
    return row.cells[0].text if is_title else None


def _headers(rows: Sequence[Row]) -> tuple[str | None, ...]:
    names: dict[int, str] = {}
    for row in rows:
        for cell in () if _title(row) else row.cells:
            if name := cell.text if row.is_header else cell.header:
                names[cell.column] = name
    width = max((cell.column + cell.columns for row in rows for cell in row.cells), default=0)
    return tuple(map(names.get, range(width)))


def _captions(blocks: Sequence[Block], tables: Sequence[dict[int, Row]]) -> list[str | None]:
    """One between two tables goes with that on the side where the document has more of them."""
    free = {
        index: block.text
        for index, block in enumerate(blocks)
        if block.kind == "caption" and not block.text.lower().startswith("fig")
    }
    sides = [min(rows) - 1 for rows in tables], [max(rows) + 1 for rows in tables]
    usual, other = sorted(sides, key=lambda side: -sum(index in free for index in side))
    found = [free.pop(index, None) for index in usual]
    return [text or free.pop(index, None) for text, index in zip(found, other, strict=True)]
