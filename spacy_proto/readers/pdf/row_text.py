"""Turns a table row's cells into one block that says what its values are of."""

from itertools import groupby, pairwise
from typing import NamedTuple

from spacy_proto.model.document import join_lines

from ..common.builder import Piece
from .model import Draft, Font, Page, TextRun, left_of, right_of
from .prose import has_leader, prose_drafts
from .rules import crossing

_LONGEST_PROSE = 300  # characters; a row with more prose than this is a page layout


class TableRow(NamedTuple):
    cells: list[list[TextRun]]
    edge: float  # as far to the right as the last cell's lines could have gone
    ruled: bool


def row_drafts(row: TableRow, page: Page) -> list[Draft]:
    """One "row" block, or the cells' own blocks if they are only neighbours in a page's layout."""
    inner = (_wrapping_edge(cell, following, page) for cell, following in pairwise(row.cells))
    edges = map(max, [*inner, row.edge], map(right_of, row.cells))
    cells = [prose_drafts(cell, edge, page) for cell, edge in zip(row.cells, edges, strict=True)]
    name, value = cells[0], cells[-1]
    if len(cells) == 2 and _is_clause_number(name, value, row.ruled):
        value[0].pieces[0] = Piece(f"{name[0].text} {value[0].pieces[0].text}", page.number)
        return value
    sizes = [cell[0].font.size for cell in cells]
    only_neighbours = max(sizes) > (2 if row.ruled else 1.45) * min(sizes)
    if only_neighbours or all(cell[0].kind == "bullet" for cell in cells):
        return [draft for cell in cells for draft in cell]
    rest: list[Draft] = []
    if len(cells) == 2:
        in_margin = not row.ruled and name[0].font.bold and not value[0].font.bold
        if (in_margin and _prose_length(value) > 100) or _prose_length(name) > _LONGEST_PROSE:
            return name + value
        if _prose_length(value) > _LONGEST_PROSE:
            cells, rest = [name, value[:1]], value[1:]
    first = row.cells[0][0]
    font = Font(round(first.size, 1), first.bold)
    items = [[_item_pieces(draft) for draft in cell] for cell in cells]
    left = left_of(row.cells[-1])
    return [Draft("row", [], font, cells=items, first_left=first.left, left=left), *rest]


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


def _prose_length(cell: list[Draft]) -> int:
    return sum(len(draft.text) for draft in cell if draft.text.endswith("."))


def _item_pieces(draft: Draft) -> list[Piece]:
    """An item's lines, with its number put back: in a cell, "1." is as likely a value."""
    first, *rest = draft.pieces
    if any(map(str.isdigit, draft.marker)):
        first = first._replace(text=f"{draft.marker} {first.text}")
    return [first, *rest]


def row_pieces(cells: list[list[list[Piece]]]) -> list[Piece]:
    """Write a row as one line a page: "Name: item, item" for two cells, "a | b | c" for more."""
    pieces: list[Piece] = []
    for index, cell in enumerate(cells):
        has_commas = any(", " in piece.text for item in cell for piece in item)
        is_name = index == 0 and len(cells) == 2
        for item in cell:
            *start, last = item
            if item is not cell[-1]:
                mark = "" if is_name or last.text[-1] in ".,;:!?" else ";" if has_commas else ","
            elif is_name:
                mark = "" if last.text.endswith(":") else ":"
            else:
                mark = "" if cell is cells[-1] else " |"
            pieces += [*start, last._replace(text=last.text + mark)]
    return [
        Piece(join_lines(piece.text for piece in group), page)
        for page, group in groupby(pieces, key=lambda piece: piece.page)
    ]
