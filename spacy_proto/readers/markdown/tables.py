"""The rows of Markdown tables, with what converters did to them undone."""

from collections.abc import Iterator
from itertools import pairwise

from spacy_proto.model.document import BlockKind, join_lines

from ..common.builder import Piece
from ..common.markup import MarkupBlock, MarkupRow
from ..common.paragraphs import is_unfinished
from ..common.tables import join_cells
from . import patterns

_FEWEST_ENTRIES = 5


def read_rows(rows: list[MarkupRow]) -> Iterator[MarkupBlock]:
    pieces = [
        Piece(join_cells([join_lines(lines) for lines in cells]), None, number)
        for number, cells in _unwrapped(rows).items()
    ]
    kind: BlockKind = "matter" if _is_contents([piece.text for piece in pieces]) else "row"
    return (MarkupBlock(kind, [piece]) for piece in pieces)


def _unwrapped(rows: list[MarkupRow]) -> dict[int, list[list[str]]]:
    """Join rows that a converter made of one row's printed lines, whose first cell is empty.

    Gives the lines of each cell, by the row's line number.
    """
    found = {}
    above: list[list[str]] = []
    for cells, number in rows:
        filled = [column for column, cell in enumerate(cells) if cell]
        if all(patterns.CELL_RULE.fullmatch(cells[column]) for column in filled):
            continue
        first = filled[0]
        fits_under = first > 0 and filled[-1] < len(above)
        if fits_under and (cells[first][0].islower() or is_unfinished(above[first][-1])):
            for column in filled:
                above[column].append(cells[column])
        else:
            above = found[number] = [[cell] for cell in cells]
    return found


def _is_contents(entries: list[str]) -> bool:
    """Whether rows are contents: clause numbers open them, and rising page numbers close them."""
    pages = [int(page[1]) for entry in entries if (page := patterns.PAGE_NUMBER.search(entry))]
    return (
        len(pages) >= max(_FEWEST_ENTRIES, 0.7 * len(entries))
        and pages[0] < pages[-1]
        and sum(before > after for before, after in pairwise(pages)) <= len(pages) / 8
        and sum(patterns.CLAUSE_NUMBER.match(entry) is not None for entry in entries)
        >= len(entries) / 2
    )
