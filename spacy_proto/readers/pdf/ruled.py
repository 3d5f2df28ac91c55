"""Reads the tables whose cells have borders, merged cells included."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from ..common.grouping import grouped
from .columns import stacks_of
from .lines import one_line
from .model import Draft, DraftCell, Page, TextRun, bands_of, runs_in
from .prose import is_full, prose_drafts, reads_on
from .row_text import LONGEST_PROSE, cell_of, prose_length, row_of
from .rules import Rect, Ruling, between
from .seams import unseen_rules

_TOUCH = 3.0  # points; nearer rules meet, or are the two strokes of one double border
_MOST_WALLS = 1500  # more, or more places, are an illustration
_MOST_PLACES = 6000


@dataclass(slots=True)
class _Cell:
    rows: range
    columns: range
    runs: list[TextRun]


def gather_tables(runs: list[TextRun], page: Page) -> list[TextRun]:
    """Replace the runs of each ruled table by one tall run, which holds its rows."""
    if not runs or len(page.verticals) > _MOST_WALLS:
        return runs
    top, bottom = min(run.top for run in runs), max(run.bottom for run in runs)
    walls, floors = unseen_rules(runs, page)
    walls = [wall for wall in page.verticals + walls if wall.start < bottom and wall.end > top]
    lattices = _lattices(walls, sorted(page.horizontals + floors), page)
    for lattice in sorted(lattices, key=lambda each: each.box.width):
        inside = [run for run in runs if lattice.holds(run)]
        if len(inside) > 2 and (drafts := lattice.read(inside)):
            left, _, right, low = lattice.box
            first = min(inside, key=lambda run: run.baseline)
            table = replace(first, left=left, right=right, marker="", drafts=tuple(drafts))
            table = replace(table, artwork=(first.text,), artwork_height=low - first.baseline)
            runs = [run for run in runs if not lattice.holds(run)] + [table]
    return runs


def _lattices(walls: list[Ruling], floors: list[Ruling], page: Page) -> Iterator["_Lattice"]:
    """Each set of rules that touch each other, if it has several rows and columns."""
    meets: dict[tuple[bool, Ruling], list[tuple[bool, Ruling]]] = defaultdict(list)
    for wall in walls:
        for floor in between(floors, wall.start - _TOUCH, wall.end + _TOUCH):
            if floor.start - _TOUCH <= wall.at <= floor.end + _TOUCH:
                meets[True, wall].append((False, floor))
                meets[False, floor].append((True, wall))
    while meets:
        waiting, found = [next(iter(meets))], set()
        while waiting:
            found.add(rule := waiting.pop())
            waiting += meets.pop(rule, ())
        upright = sorted(rule for is_wall, rule in found if is_wall)
        level = sorted(rule for is_wall, rule in found if not is_wall)
        xs, ys = _borders(upright, level), _borders(level, upright)
        if min(len(xs), len(ys)) > 2 and len(xs) * len(ys) < _MOST_PLACES:
            yield _Lattice(_sides(upright, xs, ys), _sides(level, ys, xs), xs, ys, page)


def _borders(rules: list[Ruling], across: list[Ruling]) -> list[float]:
    """Where the rules lie, and where those across them end: a table's sides may be open."""
    ends = min(rule.start for rule in across), max(rule.end for rule in across)
    places = sorted([*ends, *(rule.at for rule in rules)])
    return [each[0] for each in grouped(places, lambda near, x: x - near[0] < 2 * _TOUCH)]


@dataclass(slots=True)
class _Lattice:
    """Rules that touch each other. `xs` and `ys` part its columns and its rows."""

    walls: set[tuple[int, int]]  # the column and row of each place with a rule on its left
    floors: set[tuple[int, int]]  # the row and column of each place with a rule above it
    xs: list[float]
    ys: list[float]
    page: Page

    @property
    def box(self) -> Rect:
        return Rect(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])

    def holds(self, run: TextRun) -> bool:
        xs, ys = self.xs, self.ys
        return ys[0] < run.middle < ys[-1] and xs[0] < (run.left + run.right) / 2 < xs[-1]

    def read(self, runs: list[TextRun]) -> list[Draft]:
        """The rows, or nothing if the rules are a drawing's or leave rows or columns unparted."""
        places = defaultdict(list)
        for run in runs:
            row, column = bisect(self.ys, run.middle), bisect(self.xs, (run.left + run.right) / 2)
            places[row - 1, column - 1].append(run)
        rows: list[list[_Cell]] = [[] for _ in self.ys[1:]]
        drawn = list(self._cells(places))
        # Boxes that merely overlap leave scraps, which no rule parts from their neighbours.
        if sum(map(self._is_scrap, drawn)) > 0.08 * len(drawn):
            return []
        cells = [part for cell in drawn for part in self._unmerged(cell)]
        for cell in sorted(cells, key=lambda cell: cell.columns.start):
            for row in cell.rows:
                rows[row].append(cell)
        if any(run.drafts for run in runs) or not self._is_table(cells, rows):
            return []
        drafts = [draft for row in range(len(rows)) for draft in self._row(row, rows[row])]
        drafts[0].opens_table = True
        return drafts

    def _cells(self, places: dict[tuple[int, int], list[TextRun]]) -> Iterator[_Cell]:
        """Grow each cell to the right, and then down, until a rule stops it."""
        free = {(r, c) for r in range(len(self.ys) - 1) for c in range(len(self.xs) - 1)}
        for row, column in sorted(free):
            if (row, column) not in free:
                continue
            right, low = column + 1, row + 1
            while (row, right) in free and (right, row) not in self.walls:
                right += 1
            columns = range(column, right)
            while all((low, c) in free and (low, c) not in self.floors for c in columns):
                low += 1
            own = [(r, c) for r in range(row, low) for c in columns]
            free.difference_update(own)
            yield _Cell(range(row, low), columns, runs_in(places.get(each, []) for each in own))

    def _is_scrap(self, cell: _Cell) -> bool:
        row, column = cell.rows.start, cell.columns.start
        return any(column and (column, each) not in self.walls for each in cell.rows) or any(
            row and (row, each) not in self.floors for each in cell.columns
        )

    def _unmerged(self, cell: _Cell) -> Iterable[_Cell]:
        """Part a cell along borders that are not drawn here, if its text keeps to them."""
        if len(cell.runs) < 2:
            return [cell]
        if len(cell.columns) > 1 and len(stacks_of(cell.runs)) > 1:
            extents = [(run.left, run.right) for run in cell.runs]
            parts = _parted(cell.runs, extents, cell.columns, self.xs)
            if sum(bool(runs) for _, runs in parts) > 1:
                cells = (_Cell(cell.rows, columns, runs) for columns, runs in parts)
                return [part for each in cells for part in self._unmerged(each)]
        if len(cell.rows) > 1:
            extents = [(run.top + 1, run.baseline) for run in cell.runs]
            parts = _parted(cell.runs, extents, cell.rows, self.ys)
            filled = [runs for _, runs in parts if runs]
            if len(filled) > max(1, 0.6 * len(cell.rows)) and not any(
                reads_on(above[-1].text, below[0].text)
                or below[0].baseline - above[-1].baseline < 1.3 * below[0].size
                for above, below in pairwise(filled)
            ):
                return [_Cell(rows, cell.columns, runs) for rows, runs in parts]
        return [cell]

    def _is_table(self, cells: list[_Cell], rows: list[list[_Cell]]) -> bool:
        filled = [cell for cell in cells if cell.runs]
        counts = [sum(bool(cell.runs) for cell in row) for row in rows]
        parted = {cell.rows for row in rows if len(row) > 1 for cell in row if cell.runs}
        if max(counts) < 2 or len(parted) < 2 or len(filled) < 0.15 * len(cells):
            return False
        if any(map(self._is_panel, filled)):
            return False
        bands = [band for cell in filled for band in bands_of(cell.runs)]
        unparted = sum(len(band) > 1 for band in bands)
        if unparted > 0.2 * len(bands) or sum(map(self._overflows, filled)) > 0.1 * len(filled):
            return False
        return not any(self._holds_rows(row, len(bands)) for row in rows)

    def _is_panel(self, cell: _Cell) -> bool:
        """Whether a cell is a part of the page's design, with a title or columns of its own."""
        sizes = [run.size for run in cell.runs]
        if len(sizes) < 3:
            return False
        beside = len(sizes) - len(bands_of(cell.runs))
        is_tall = self._box_of(cell).height > 0.3 * self.page.height
        return max(sizes) > 1.4 * median(sizes) or (is_tall and beside > 0.2 * len(sizes))

    def _overflows(self, cell: _Cell) -> bool:
        left, _, right, bottom = self._box_of(cell)
        return any(
            run.left < left - run.size or run.right > right + run.size or run.bottom > bottom + 9
            for run in cell.runs
        )

    def _holds_rows(self, row: list[_Cell], lines_in_table: int) -> bool:
        """Whether most of the table lies in this row, as where only the head is ruled off."""
        cells = [cell for cell in row if cell.runs and len(cell.rows) == 1]
        if len(cells) < 2 or sum(len(cell.runs) for cell in cells) < 0.45 * lines_in_table:
            return False
        names, edge = runs_in(bands_of(cells[0].runs)), self._box_of(cells[0]).right
        levels = {round(run.baseline) for cell in cells[1:] for run in cell.runs}
        starts = [
            name
            for above, name in pairwise(names)
            if name.baseline - above.baseline > 1.45 * name.size
            or not (reads_on(above.text, name.text) or is_full(above, name, edge))
        ]
        return sum(round(name.baseline) in levels for name in starts) > len(starts) / 2

    def _box_of(self, cell: _Cell) -> Rect:
        xs, ys, columns, rows = self.xs, self.ys, cell.columns, cell.rows
        return Rect(xs[columns.start], ys[rows.start], xs[columns.stop], ys[rows.stop])

    def _row(self, index: int, row: list[_Cell]) -> list[Draft]:
        cells: list[DraftCell] = []
        texts: list[list[Draft]] = []
        for cell in row:
            left, _, right, _ = self._box_of(cell)
            lines = runs_in(map(one_line, bands_of(cell.runs)))
            drafts = prose_drafts(lines, right - 2, self.page) if lines else []
            from_above = cell.rows.start < index
            cells.append(new := cell_of(drafts, self.page))
            new.left, new.right, new.boxed, new.from_above = left + 1, right - 1, True, from_above
            texts += [drafts] if drafts and not from_above else []
        if not texts:
            return []
        is_frame = len(row) == 1 and prose_length(texts[0]) > LONGEST_PROSE
        are_lists = len(texts) == len(row) and all(
            len(text) > 1 and text[0].kind == "bullet" for text in texts
        )
        if is_frame or are_lists:
            return [draft for text in texts for draft in text]
        box = self.box._replace(top=self.ys[index], bottom=self.ys[index + 1])
        return [row_of(cells, texts, box)]


def _sides(rules: list[Ruling], borders: list[float], across: list[float]) -> set[tuple[int, int]]:
    """The index of the border that each rule lies on, with that of each place that it passes."""
    middles = [(start + end) / 2 for start, end in pairwise(across)]
    return {
        (bisect(borders, rule.at) - 1, place)
        for rule in rules
        for place in range(bisect(middles, rule.start), bisect(middles, rule.end))
    }


def _parted(
    runs: list[TextRun], extents: list[tuple[float, float]], places: range, borders: list[float]
) -> list[tuple[range, list[TextRun]]]:
    """Cut a range of rows or columns at each border that no run crosses."""
    cuts = [i for i in places[1:] if not any(a + 1 < borders[i] < b - 1 for a, b in extents)]
    ranges = [range(*pair) for pair in pairwise([places.start, *cuts, places.stop])]
    parts: list[list[TextRun]] = [[] for _ in ranges]
    for run, (start, end) in zip(runs, extents, strict=True):
        parts[bisect(cuts, (start + end) / 2, key=borders.__getitem__)].append(run)
    return [(each, runs_in(bands_of(part))) for each, part in zip(ranges, parts, strict=True)]
