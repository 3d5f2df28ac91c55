"""The rows of Markdown tables, with what converters did to them undone."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spacy_proto.model.document import BlockKind, join_lines

from ..common.builder import Piece
from ..common.paragraphs import leads_on
from ..common.sections import Found
from ..common.table_elements import join_cells

_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r":?--+:?")
_CLAUSE = re.compile(r"(?:Chapter )?\d+\.\d")
_PAGE = re.compile(r"[^\W\d][\s.|:)]*+(\d{1,4})$")
_FEWEST_ENTRIES = 5


class Row(NamedTuple):
    cells: list[str]
    number: int


def split_cells(line: str) -> list[str]:
    """The markup of each cell in a line of the source."""
    cells = _BAR.split(line.strip("> \t").removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in cells]


def read_rows(rows: list[Row]) -> Iterator[Found]:
    pieces = [
        Piece(join_cells([join_lines(lines) for lines in cells]), None, number)
        for cells, number in _unwrapped(rows)
    ]
    kind: BlockKind = "matter" if _is_contents([piece.text for piece in pieces]) else "row"
    return (Found(kind, [piece]) for piece in pieces)


def _unwrapped(rows: list[Row]) -> list[tuple[list[list[str]], int]]:
    """A converter makes a row of each printed line; such a row has an empty first cell."""
    found: list[tuple[list[list[str]], int]] = []
    for cells, number in rows:
        filled = [column for column, cell in enumerate(cells) if cell]
        if all(_RULE.fullmatch(cells[column]) for column in filled):
            continue
        above, first = found[-1][0] if found else [], filled[0]
        if (
            first > 0
            and filled[-1] < len(above)
            and (cells[first][0].islower() or leads_on(above[first][-1]))
        ):
            for column in filled:
                above[column].append(cells[column])
        else:
            found.append(([[cell] for cell in cells], number))
    return found


def _is_contents(entries: list[str]) -> bool:
    """Clause numbers open the rows, and page numbers that do not fall close them."""
    pages = [int(page[1]) for entry in entries if (page := _PAGE.search(entry))]
    return (
        len(pages) >= max(_FEWEST_ENTRIES, 0.7 * len(entries))
        and pages[0] < pages[-1]
        and sum(before > after for before, after in pairwise(pages)) <= len(pages) / 8
        and sum(_CLAUSE.match(entry) is not None for entry in entries) >= len(entries) / 2
    )
