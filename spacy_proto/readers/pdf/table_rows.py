"""Gathers a document's rows into tables, over page breaks too, and finds their headers."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from spacy_proto.model.tables import TableCell

from ..common.headers import guess_header_rows, table_rows
from ..common.table_patterns import VALUE
from ..common.tables import texts_by_column
from . import patterns
from .model import Draft, DraftCell
from .prose import reads_on
from .row_text import cell_text, row_pieces
from .table_columns import place_cells, share_aligned

_MOST_HEADER_ROWS = 4
_ROWS_COMPARED = 12
_LONGEST_HEADER = 100  # characters
_LONGEST_REPEATED = 200  # a cell that is merged down stands in each of its rows
_WIDEST_GAP = 2.6  # ems, between two rows of a table


def finish_tables(drafts: list[Draft]) -> list[Draft]:
    """Give each row its `row` and its text, and drop the headers that a new page repeats."""
    tables: list[list[Draft]] = []
    dropped: set[int] = set()
    for rows, follows in _stretches(drafts):
        rest = _continuation(tables[-1], rows) if follows else None
        if rest is None:
            tables.append(rows)
        else:
            dropped.update(map(id, rows[: len(rows) - len(rest)]))
            tables[-1] += rest
    for number, table in enumerate(tables):
        grid = _grid(table)
        headers = _marked_header_rows(table) or guess_header_rows(texts_by_column(grid))
        headers = headers and _with_second_headers(table, headers)
        for draft, row in zip(table, table_rows(number, grid, headers), strict=True):
            draft.row, draft.pieces = row, row_pieces(draft, row.cells)
    for draft in drafts:
        draft.pieces = draft.pieces or row_pieces(draft)
    return [draft for draft in drafts if id(draft) not in dropped]


def _grid(table: list[Draft]) -> list[list[TableCell]]:
    grid: list[list[TableCell]] = []
    rows = place_cells([draft.cells for draft in table])
    # A column in which no text starts is only a margin between borders.
    used = sorted({columns.start for row in rows for columns, cell in row if cell.items})
    for row in rows:
        is_pair = sum(bool(cell.items) for _, cell in row) == 2
        grid.append([])
        for columns, cell in row:
            start, stop = bisect_left(used, columns.start), bisect_left(used, columns.stop)
            text = cell_text(cell, is_name=is_pair and not start)
            if cell.from_above and len(text) > _LONGEST_REPEATED:
                text = ""
            if start < stop:
                grid[-1].append(TableCell(text, start, stop - start, cell.from_above))
    return grid


def _stretches(drafts: list[Draft]) -> Iterator[tuple[list[Draft], bool]]:
    """Rows that stand close under each other, and whether only a break precedes them."""
    rows: list[Draft] = []
    follows = False
    for index, draft in enumerate(drafts):
        if rows and not (draft.kind == "row" and _is_next(rows, drafts[index : index + 2])):
            yield rows, follows
            rows, follows = [], True
        if draft.kind == "row":
            rows.append(draft)
        elif not (draft.aside or patterns.CONTINUED.search(draft.text[-40:])):
            follows = False
    if rows:
        yield rows, follows


def _is_next(rows: list[Draft], following: list[Draft]) -> bool:
    above, row = rows[-1], following[0]
    gap = (row.box.top - above.box.bottom) / row.font.size
    if row.opens_table or row.page != above.page or not -1 < gap < _WIDEST_GAP:
        return False
    if above.cells[0].boxed and row.cells[0].boxed and gap > 0.5:
        return False
    # A second header, set like the first, heads a table of its own.
    is_like_first = _look(row) == _look(rows[0]) != _look(above) and row.cells[-1].bold
    return not (len(rows) > 1 and is_like_first and _marked_header_rows(following))


def _continuation(table: list[Draft], rows: list[Draft]) -> list[Draft] | None:
    """The rows that go on with a table, moved into line with it; None if they are another's."""
    last = table[-1]
    at_break = rows[0].page != last.page or rows[0].box.top < last.box.top
    is_close = rows[0].box.top - last.box.bottom < 2 * _WIDEST_GAP * last.font.size
    if not at_break and (not is_close or (last.cells[0].boxed and rows[0].cells[0].boxed)):
        return None
    pairs = zip(table[:_MOST_HEADER_ROWS], rows, strict=False)
    repeated = len(list(takewhile(lambda pair: pair[0].text == pair[1].text, pairs)))
    texts = [list(map(cell_text, row.cells)) for row in rows[:_ROWS_COMPARED]]
    if (repeated and not at_break) or len(rows) == repeated:
        return None
    is_striped = not rows[0].cells[-1].bold and _look(rows[0]) in map(
        _look, table[max(len(table) - 4, 1) :]
    )
    is_marked = _marked_header_rows(rows) and not is_striped
    if not repeated and (is_marked or _has_usual_header(texts)):
        return None
    known = [cell for row in table[:2] + table[-_ROWS_COMPARED:] for cell in row.cells]
    cells = [cell for row in rows[:_ROWS_COMPARED] for cell in row.cells]
    # Facing pages have other margins.
    moved = min(cell.left for cell in cells) - min(cell.left for cell in known)
    shares = {shift: share_aligned(cells, known, shift) for shift in (0, round(moved))}
    shift = max(shares, key=shares.__getitem__)
    if shares[shift] < (0.5 if repeated else 0.8):
        return None
    for cell in (cell for row in rows for cell in row.cells):
        cell.left, cell.right = cell.left - shift, cell.right - shift
    rest = rows[repeated:]
    return rest[1:] if at_break and _absorb_cut_cells(last, rest) else rest


def _has_usual_header(texts: list[list[str]]) -> bool:
    return len(texts[0]) > 2 and bool(guess_header_rows(texts))


def _absorb_cut_cells(last: Draft, rest: list[Draft]) -> bool:
    """Mend the cells that a page break has cut, and say whether they were a whole row."""
    first = rest[0]
    only_name = first.items == first.cells[0].items
    if not only_name and (len(first.cells) != len(last.cells) or not first.cells[0].boxed):
        return False
    pairs = [pair for pair in zip(last.cells, first.cells, strict=False) if pair[1].items]
    wraps = [bool(old.items) and reads_on(cell_text(old), cell_text(new)) for old, new in pairs]
    name = last.cells[0]
    if first.cells[0].items:
        is_cut = (all(wraps) and len(pairs) < len(last.cells)) or (
            len(pairs) == 1 and not name.items
        )
    else:
        filled = sum(bool(cell.items) for cell in last.cells[1:])
        is_rest = (len(pairs) < filled or len(last.cells) == 2) and not name.from_above
        is_cut = is_rest or (any(wraps) and len(pairs) < 3)
        merged = list(takewhile(lambda row: row.cells[0].from_above, rest[1:]))
        if name.items and (merged or (name.from_above and not is_cut)):
            for row in [first, *merged]:
                row.cells[0] = replace(name, from_above=True)
            return False
    if not is_cut:
        return False
    for (old, new), wrapped in zip(pairs, wraps, strict=True):
        if wrapped:
            old.items = [*old.items[:-1], old.items[-1] + new.items[0], *new.items[1:]]
        else:
            old.items = old.items + new.items
    return True


def _look(row: Draft) -> tuple[bool, tuple[float, ...] | None]:
    """Whether a row is all bold, and the shade behind its last cell."""
    filled = [cell for cell in row.cells if cell.items] or [DraftCell([], 0, 0)]
    return all(cell.bold for cell in filled), filled[-1].shade


def _marked_header_rows(rows: list[Draft]) -> int:
    """How many rows are set off from the rest, in bold or by a shade, and read as names."""
    rows = rows[:_ROWS_COMPARED]
    first = int(len(rows) > 2 and len(rows[0].cells) == 1)  # after a title
    if len(rows) < first + 2 or len(rows[first].cells) < 2:
        return 0
    (bold, shade), count = _look(rows[first]), _with_second_headers(rows, first + 1)
    body = [_look(row) for row in rows[count:] if sum(bool(cell.items) for cell in row.cells) > 1]
    body = body or list(map(_look, rows[count:]))
    is_bolder = bold and sum(each for each, _ in body) < len(body) / 2
    is_shaded = shade and sum(each == shade for _, each in body) <= len(body) / 5
    names = [cell_text(cell) for cell in rows[first].cells if cell.items]
    if max(map(len, names)) > _LONGEST_HEADER:
        return 0
    if len(rows[first].cells) == 2 and (VALUE.fullmatch(names[-1]) or (len(body) < 2 and not bold)):
        return 0
    return count if is_bolder or is_shaded else 0


def _with_second_headers(rows: list[Draft], count: int) -> int:
    while count < min(len(rows) - 1, _MOST_HEADER_ROWS) and _is_second_header(
        *rows[count - 1 : count + 1]
    ):
        count += 1
    return count


def _is_second_header(above: Draft, row: Draft) -> bool:
    """Whether a row names the columns under a header that spans several."""
    is_set_off = any(_look(row)) and _look(row) == _look(above)
    is_finer = any(
        sum(upper.left < cell.middle < upper.right for cell in row.cells) > 1
        for upper in above.cells
    )
    beside_corner = row.cells[0].from_above or not row.cells[0].items
    return (is_finer and (is_set_off or beside_corner)) or (is_set_off and beside_corner)
