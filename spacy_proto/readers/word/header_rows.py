"""Finds the rows that name a table's columns: those that repeat, or are bold or shaded."""

from collections.abc import Sequence

from spacy_proto.model.tables import TableCell as PlacedCell
from spacy_proto.text.marks import MARKS

from ..common.headers import guess_header_rows
from . import patterns
from .formatting import WHITE
from .model import Row, Table

_MOST_ROWS = 5  # of a header, with what stands above it
_ROWS_COMPARED = 3


def find_header(table: Table, grid: Sequence[Sequence[PlacedCell]]) -> range:
    """The header's rows. `grid` has the table's cells in their columns."""
    rows, last = table.rows, min(len(grid) - 1, _MOST_ROWS)
    titles = next((index for index in range(min(last, 2)) if len(grid[index]) != 1), min(last, 2))
    if titles >= last:
        return range(0)
    # Shaded lines of facts about the whole table may stand above its header.
    first = next(
        (i for i in range(titles, last) if _is_bold(rows[i]) or not _fills(rows[i])), titles
    )
    if not _is_bold(rows[first]) or len(grid[first]) < len(grid[titles]) + 2:
        first = titles
    names = [cell.text for cell in grid[first]]
    if all(name.isdigit() for name in names if name):  # these number the bits of values
        return range(0)
    # Some authors have Word repeat every row, which marks none.
    repeated = table.repeated_rows if table.repeated_rows < len(rows) else 0
    end = first + 1
    while end < last and _goes_on(grid[end - 1], grid[end]):
        is_repeated = end < repeated and _is_bold(rows[end]) == _is_bold(rows[first])
        if not (is_repeated or _is_set_off(rows[end], rows[end + 1 :])):
            break
        end += 1
    is_styled = table.marks_first_row and not first and len(names) > 2
    if (first < repeated and len(names) > 1) or (
        _may_be_names(names) and (is_styled or _is_set_off(rows[first], rows[end:]))
    ):
        return range(first if first > titles else 0, end)
    return range(guess_header_rows([[cell.text for cell in cells] for cells in grid]))


def _goes_on(upper: Sequence[PlacedCell], lower: Sequence[PlacedCell]) -> bool:
    """Whether a row of a header groups the columns of the next, or reaches down into it."""
    is_stacked = any(cell.columns > 1 for cell in upper) or any(cell.from_above for cell in lower)
    return is_stacked and len(lower) > 1


def _may_be_names(texts: list[str]) -> bool:
    is_answer = len(texts) == 2 and patterns.ANSWER.fullmatch(texts[1])
    return any(texts[1:]) and not is_answer and MARKS.isdisjoint(texts)


def _is_set_off(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row is bold or shaded as those below it are not. Bands across them do not count."""
    below = below[:_ROWS_COMPARED]
    body = [other for other in below if sum(bool(cell.text) for cell in other) > 1] or below
    if _is_bold(row) and not _is_bold(body[0]):
        return True
    return bool(fills := _fills(row)) and all(_fills(other) != fills for other in body)


def _is_bold(row: Row) -> bool:
    paragraphs = [p for cell in row for p in cell.paragraphs if p.text.strip()]
    return bool(paragraphs) and all(paragraph.is_bold for paragraph in paragraphs)


def _fills(row: Row) -> set[str]:
    """The colours of a row's filled cells, if all of them are shaded."""
    fills = {cell.fill for cell in row if cell.text}
    return fills if fills.isdisjoint(("", WHITE)) else set()
