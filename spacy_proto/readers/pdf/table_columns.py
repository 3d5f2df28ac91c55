"""Puts the cells of a table's rows into columns, by where they stand."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, pairwise

from .model import DraftCell

_ALIGNED = 3.0  # points

PlacedRow = list[tuple[range, DraftCell]]  # each cell with the columns that it covers


def place_cells(rows: list[list[DraftCell]]) -> list[PlacedRow]:
    """Give every cell its columns, and every place without a cell an empty one."""
    rows = _with_centred_values_widened(rows)
    lefts, rights = _strips(cell for row in rows for cell in row)
    spans = [
        [range(bisect_right(rights, cell.left), bisect_left(lefts, cell.right)) for cell in row]
        for row in rows
    ]
    columns = _columns_of_strips(spans, lefts, rights)
    placed: list[PlacedRow] = []
    for row, covered in zip(rows, spans, strict=True):
        placed.append([])
        end = 0
        for cell, span in zip(row, covered, strict=True):
            start = max(columns[span.start], end)
            placed[-1] += _empty_cells(end, start)
            end = max(columns[span.stop - 1], start) + 1
            placed[-1].append((range(start, end), cell))
    width = max(row[-1][0].stop for row in placed)
    # Where most values run on under all the models, the short ones are of all models too.
    (shared, count), *_ = Counter(row[-1][0] for row in placed).most_common()
    for cells in placed if count > len(rows) / 4 and shared.stop == width else ():
        if cells[-1][0].start == shared.start:
            cells[-1] = shared, cells[-1][1]
    return [row + _empty_cells(row[-1][0].stop, width) for row in placed]


def share_aligned(cells: list[DraftCell], others: list[DraftCell], shift: float = 0.0) -> float:
    """The share of `cells` that have their left, middle or right where one of `others` has."""

    def is_aligned(cell: DraftCell, other: DraftCell) -> bool:
        left, right = cell.left - other.left - shift, cell.right - other.right - shift
        if cell.boxed and other.boxed:
            return max(abs(left), abs(right)) < _ALIGNED
        inside = cell.boxed != other.boxed and left * right < 0
        return inside or min(abs(left), abs(right), abs(left + right) / 2) < _ALIGNED

    others = list({(round(each.left), round(each.right)): each for each in others}.values())
    return sum(any(is_aligned(cell, other) for other in others) for cell in cells) / len(cells)


def _empty_cells(start: int, stop: int) -> PlacedRow:
    return [(range(column, column + 1), DraftCell([], 0, 0)) for column in range(start, stop)]


def _with_centred_values_widened(rows: list[list[DraftCell]]) -> list[list[DraftCell]]:
    """Widen a row's only value if it is centred under all the models, and not under one."""
    values = max(rows, key=len)[1:]
    if len(values) < 2:
        return rows
    centre = (values[0].middle + values[-1].middle) / 2

    def is_shared(cell: DraftCell) -> bool:
        under = sum(cell.left < value.right and value.left < cell.right for value in values)
        return not cell.boxed and under != 1 and abs(cell.middle - centre) < 3 * _ALIGNED

    return [
        [row[0], replace(row[1], left=values[0].left, right=values[-1].right)]
        if len(row) == 2 and row[0].right < values[0].left and is_shared(row[1])
        else row
        for row in rows
    ]


def _strips(cells: Iterable[DraftCell]) -> tuple[list[float], list[float]]:
    """The lefts and rights of the upright strips that cells fill. A cell over two is merged."""
    lefts: list[float] = []
    rights: list[float] = []
    for cell in sorted(cells, key=lambda cell: cell.right - cell.left):
        first, stop = bisect_right(rights, cell.left), bisect_left(lefts, cell.right)
        if first == stop:
            lefts.insert(first, cell.left)
            rights.insert(first, cell.right)
        elif stop == first + 1:
            lefts[first] = min(lefts[first], cell.left)
            rights[first] = max(rights[first], cell.right)
    return lefts, rights


def _columns_of_strips(
    spans: list[list[range]], lefts: list[float], rights: list[float]
) -> list[int]:
    """Each strip's column. Neighbours that no row parts are one: a tick and its header, say."""
    # Two cells of a row need a border in one of the gaps between them. Gap i follows strip i.
    needs = {
        range(before.stop - 1, after.start) for row in spans for before, after in pairwise(row)
    }
    if spans[0][0].start:  # the header has no cell over the names
        needs.add(range(spans[0][0].start))

    def borders(order: Iterable[int]) -> set[int]:
        kept = set(range(len(lefts) - 1))
        for gap in order:
            if all(len(kept.intersection(need)) > 1 for need in needs if gap in need):
                kept.remove(gap)
        return kept

    gaps = range(len(lefts) - 1)
    narrowest_first = sorted(gaps, key=lambda gap: lefts[gap + 1] - rights[gap])
    kept = min(borders(narrowest_first), borders(gaps), key=len)
    return list(accumulate((gap in kept for gap in gaps), initial=0))
