"""Turns the lines of a row's cells into one block, and writes its text."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from spacy_proto.model.document import join_lines
from spacy_proto.model.tables import TableCell, row_text

from ..common.builder import Piece
from . import patterns
from .model import Draft, DraftCell, Page, TextRun, box_of, left_of, right_of, runs_in
from .prose import has_leader, prose_drafts
from .rules import Rect, crossing

LONGEST_PROSE = 300  # characters; a row with more prose than this is a page layout
_SHORTEST_PROSE = 100


class TableRow(NamedTuple):
    cells: list[list[TextRun]]
    edge: float  # as far to the right as the last cell's lines could have gone
    ruled: bool
    from_above: frozenset[int] = frozenset()  # the indices of the cells that are merged down


def row_drafts(row: TableRow, page: Page) -> list[Draft]:
    """One "row" block, or the cells' own blocks if they are only neighbours in a page's layout."""
    inner = (_wrapping_edge(cell, following, page) for cell, following in pairwise(row.cells))
    edges = map(max, [*inner, row.edge], map(right_of, row.cells))
    cells = [prose_drafts(cell, edge, page) for cell, edge in zip(row.cells, edges, strict=True)]
    name, value = cells[0], cells[-1]
    if len(cells) == 2 and _is_clause_number(name, value, row.ruled):
        value[0].pieces[0] = Piece(f"{name[0].text} {value[0].pieces[0].text}", page.number)
        return value
    if _are_neighbours(cells, row.ruled):
        return [draft for cell in cells for draft in cell]
    rest: list[Draft] = []
    if len(cells) == 2:
        in_margin = not row.ruled and name[0].font.bold and not value[0].font.bold
        if (in_margin and prose_length(value) > _SHORTEST_PROSE) or prose_length(
            name
        ) > LONGEST_PROSE:
            return name + value
        if prose_length(value) > LONGEST_PROSE:
            cells, rest = [name, value[:1]], value[1:]
    placed = [
        replace(cell_of(cell, page), from_above=index in row.from_above)
        for index, cell in enumerate(cells)
    ]
    own = [index for index in range(len(cells)) if index not in row.from_above]
    box = box_of(runs_in(row.cells[index] for index in own))
    _widen_to_borders(placed, box, page)
    return [row_of(placed, [cells[index] for index in own], box), *rest]


def _are_neighbours(cells: list[list[Draft]], ruled: bool) -> bool:
    """Whether texts only stand side by side, as lists, headings or titled panels do."""
    firsts = [cell[0] for cell in cells]
    sizes = [first.font.size for first in firsts]
    if max(sizes) > (2 if ruled else 1.45) * min(sizes):
        return True
    if all(first.kind == "bullet" for first in firsts):
        return True
    if all(first.font.bold and patterns.SECTION_NUMBER.match(first.text) for first in firsts):
        return all("." in first.text.split()[0] for first in firsts)
    if ruled:
        return False
    are_titled = all(cell[0].font.bold > cell[-1].font.bold for cell in cells)
    is_headed = firsts[-1].font > firsts[0].font or prose_length(cells[-1]) > _SHORTEST_PROSE
    beside_prose = prose_length(cells[0]) > _SHORTEST_PROSE and is_headed
    return (
        are_titled
        or beside_prose
        or (len(cells) > 2 and prose_length(cells[-1]) > 2 * LONGEST_PROSE)
    )


def row_of(cells: list[DraftCell], texts: list[list[Draft]], box: Rect) -> Draft:
    """A row of cells. `texts` has the paragraphs of those that are filled and start in it."""
    first, left = texts[0][0], min(draft.box.left for draft in texts[-1])
    return Draft("row", [], first.font, cells=cells, box=box, first_left=first.box.left, left=left)


def cell_of(drafts: list[Draft], page: Page) -> DraftCell:
    if not drafts:
        return DraftCell([], 0, 0)
    left, right = min(d.box.left for d in drafts), max(d.box.right for d in drafts)
    x, y = left + 1, drafts[0].box.top + drafts[0].font.size / 2
    behind = (
        fill
        for (start, top, end, bottom), fill, *_ in reversed(page.shades)
        if top < y < bottom and start < x < end
    )
    items = [_item_pieces(draft) for draft in drafts]
    bold = all(draft.font.bold for draft in drafts)
    return DraftCell(items, left, max(right, left + 1), bold, next(behind, None))


def _widen_to_borders(cells: list[DraftCell], box: Rect, page: Page) -> None:
    """Let cells reach to their borders, if each has its own."""
    through = box.top + 4
    walls = [wall.at for wall in crossing(page.verticals, 0, page.width, through)]
    places = [bisect(walls, cell.middle) for cell in cells]
    if len(set(places)) == len(cells) and min(places) > 0 and max(places) < len(walls):
        for cell, place in zip(cells, places, strict=True):
            cell.left = min(cell.left, walls[place - 1] + 1)
            cell.right = max(cell.right, walls[place] - 1)


def _wrapping_edge(cell: list[TextRun], following: list[TextRun], page: Page) -> float:
    """Where a cell's lines wrap: at its border if it has one, or else before the next cell."""
    edge = left_of(following) - following[0].size
    if len(cell) < 2:
        return edge
    after = crossing(page.verticals, right_of(cell), edge, cell[0].middle)
    before = crossing(page.verticals, 0, left_of(cell), cell[0].middle)
    return after[0].at if after and before else edge


def _is_clause_number(name: list[Draft], value: list[Draft], ruled: bool) -> bool:
    """Whether two cells are a number and a title, parted by a tab in a heading or the contents."""
    if len(name) > 1 or not name[0].text.isdecimal() or len(name[0].text) > 2:
        return False
    alike = len(value) == 1 and name[0].font == value[0].font
    return has_leader(value[0].text) or (alike and not ruled)


def prose_length(cell: list[Draft]) -> int:
    return sum(len(draft.text) for draft in cell if draft.text.endswith("."))


def _item_pieces(draft: Draft) -> list[Piece]:
    """An item's lines, with its number put back: in a cell, "1." is as likely a value."""
    first, *rest = draft.pieces
    if any(map(str.isdigit, draft.marker)):
        first = first._replace(text=f"{draft.marker} {first.text}")
    return [first, *rest]


def cell_text(cell: DraftCell, *, is_name: bool = False) -> str:
    """A cell's items on one line, parted by commas. The lines of a name need none."""
    items = [text for item in cell.items if (text := join_lines(piece.text for piece in item))]
    mark = "" if is_name else ";" if any(", " in item for item in items) else ","
    closed = [
        item if item[-1] in ".,;:!?" or patterns.OPEN_END.search(item[-9:]) else item + mark
        for item in items[:-1]
    ]
    return " ".join(closed + items[-1:])


def row_pieces(draft: Draft, cells: Sequence[TableCell] = ()) -> list[Piece]:
    """A row's text, with a line for each page that its last cell reaches."""
    text = row_text(cells or [TableCell(cell_text(cell), 0) for cell in draft.cells])
    pieces, page = [], draft.page
    for piece in draft.all_pieces:
        if (piece.page or 0) > page and (start := text.rfind(f" {piece.text}")) > 0:
            pieces.append(Piece(text[:start], page))
            text, page = text[start + 1 :], piece.page or 0
    return [*pieces, Piece(text, page)]
