"""Measures the cells of a grid against its header of bit numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from spacy_proto.model.document import Cell

from . import patterns
from .bands import TableBand, TableRegion, join_rows

_HEADER_DEPTH = 3  # rows
_WIDTHS = (8, 16, 32)


class UnreadableGridError(ValueError):
    """The message says what the grid lacks."""


@dataclass(frozen=True, slots=True)
class _BitEdges:
    edges: list[float]
    row: Sequence[Cell]  # in which the edges were measured


def measure(cells: Sequence[Cell]) -> tuple[list[TableBand], int]:
    """A table's bands, placed on the bit columns that its header sets, and its width in bits."""
    rows = [list(row) for _, row in groupby(cells, lambda cell: cell.row)]
    ruler, depth = _find_header(rows)
    header = [cell for row in rows[:depth] for cell in row]
    # A long table repeats its header.
    measured = [_measure_row(row, ruler) for row in rows[depth:] if not _read_ruler(row)]
    has_counts = any(patterns.COUNT_HEADING.match(cell.text) for cell in header)
    bands = join_rows([row for row in measured if row.regions], labels_are_counts=has_counts)
    return bands, len(ruler.edges) - 1


def _find_header(rows: Sequence[Sequence[Cell]]) -> tuple[_BitEdges, int]:
    """The bit edges, and how many rows the header has."""
    for index, row in enumerate(rows[:_HEADER_DEPTH]):
        if ruler := _read_ruler(row):
            return ruler, index + 1
    # Where the numbers are mistyped, the banner above them still spans the eight bits.
    banner = [cell for row in rows[:1] for cell in row if cell.text]
    if [cell.text for cell in banner] == ["Bits"]:
        return _BitEdges(_divide(banner[0].left, banner[0].right, 8), rows[0]), 2
    return _assume_ruler(rows), 0


def _read_ruler(row: Sequence[Cell]) -> _BitEdges | None:
    """Read a row of bit numbers, which have a cell each or are spread across one."""
    edges: list[float] = []
    numbers: list[int] = []
    right = 0
    for cell in row:
        words = patterns.BIT_WORD.sub(" ", cell.text).split()
        if words and all(word.isdecimal() and len(word) < 3 for word in words):
            edges += _divide(cell.left, cell.right, len(words))[:-1]
            numbers += map(int, words)
            right = cell.right
    steps = {after - before for before, after in pairwise(numbers)}
    if len(numbers) in _WIDTHS and steps in ({1}, {-1}) and min(numbers) <= 1:
        return _BitEdges([*edges, right], row)
    return None


def _assume_ruler(rows: Sequence[Sequence[Cell]]) -> _BitEdges:
    """The bit edges of a table without a header, from the widest row labelled as an octet."""
    rulers = []
    for row in rows:
        filled = [cell for cell in row if cell.text]
        drawn = [cell for cell in filled if not patterns.OCTET_LABEL.match(cell.text)]
        if drawn and len(drawn) < len(filled):
            rulers.append(_BitEdges(_divide(drawn[0].left, drawn[-1].right, 8), row))
    if not rulers:
        raise UnreadableGridError("it has neither bit numbers nor octet numbers")
    return max(rulers, key=lambda ruler: ruler.edges[-1] - ruler.edges[0])


def _divide(left: int, right: int, parts: int) -> list[float]:
    return [left + (right - left) * part / parts for part in range(parts + 1)]


def _measure_row(row: Sequence[Cell], ruler: _BitEdges) -> TableBand:
    shift = _shift(row, ruler)
    edges = [edge + shift for edge in ruler.edges]
    sliver = (edges[-1] - edges[0]) / (len(edges) - 1) / 2
    inside, margin = [], []
    for cell in row:
        if not edges[0] <= (cell.left + cell.right) / 2 <= edges[-1]:
            margin.append(cell)
        elif cell.text or cell.right - cell.left > sliver:
            inside.append(cell)
    texts = [cell.text for cell in margin if cell.text]
    # A further column may name the parts of a frame.
    label = " ".join([text for text in texts if not patterns.MARGIN_REMARK.match(text)] or texts)
    shares_label = not label and any(cell.open_top for cell in margin)
    return TableBand(_snap(inside, edges), [label] if label else [], shares_label)


def _shift(row: Sequence[Cell], ruler: _BitEdges) -> int:
    """How far editing has left a whole row to one side of the header."""
    borders = [row[0].left, *(cell.right for cell in row)]

    def misfit(shift: int) -> float:
        ends = (ruler.edges[0] + shift, ruler.edges[-1] + shift)
        return sum(min(abs(border - end) for border in borders) for end in ends)

    return min((0, row[0].left - ruler.row[0].left), key=misfit)


def _snap(cells: Sequence[Cell], edges: Sequence[float]) -> list[TableRegion]:
    """Move each border to the nearest bit edge that leaves every cell at least one bit."""
    width = len(edges) - 1
    if len(cells) > width:
        raise UnreadableGridError("a row has more cells than bits")

    def nearest(position: int, lowest: int, highest: int) -> int:
        return min(range(lowest, highest + 1), key=lambda bit: abs(edges[bit] - position))

    boxes: list[TableRegion] = []
    for index, cell in enumerate(cells):
        start = boxes[-1].end if boxes else nearest(cell.left, 0, width - len(cells))
        remaining = len(cells) - index - 1
        boxes.append(TableRegion(start, nearest(cell.right, start + 1, width - remaining), [cell]))
    return boxes
