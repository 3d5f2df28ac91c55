"""Cuts a page into regions in reading order. The hard part is to tell two columns from a table."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from .model import Band, Page, TextRun, bands_of, left_of, right_of, runs_in
from .rules import between, crossing

_DEEPEST = 6
_NARROWEST_GUTTER = 6.0


@dataclass(slots=True)
class _Gutter:
    """A strip of white just left of `x`, and the consecutive bands that leave it free."""

    x: float
    bands: list[Band]
    in_table: bool = False

    def sides(self) -> tuple[list[TextRun], list[TextRun]]:
        runs = runs_in(self.bands)
        return [r for r in runs if r.left < self.x], [r for r in runs if r.left >= self.x]


def regions_of(runs: list[TextRun], page: Page, depth: int = 0) -> list[list[TextRun]]:
    """Split runs at the longest gutter between two columns, and each part likewise."""
    if not runs:
        return []
    bands = bands_of(runs)
    found = [
        gutter
        for x in (_column_starts(runs) if depth < _DEEPEST else ())
        for gutter in _gutters_at(bands, x, page)
        if _is_columns(gutter, page)
    ]
    if not found:
        return [runs]
    best = max(found, key=lambda each: (sum(map(len, each.bands)), min(map(len, each.sides()))))
    if best.bands[-1] is not bands[-1] and _ends_in_heading(best):
        best.bands.pop()
    first = bands.index(best.bands[0])
    above = runs_in(bands[:first])
    below = runs_in(bands[first + len(best.bands) :])
    parts = (above, *best.sides(), below)
    return [region for part in parts for region in regions_of(part, page, depth + 1)]


def stacks_of(runs: Iterable[TextRun]) -> list[list[TextRun]]:
    """Group runs into the columns that strips of white part, each in reading order."""
    stacks: list[list[TextRun]] = []
    reach = float("-inf")
    for run in sorted(runs, key=lambda run: run.left):
        if run.left > reach:
            stacks.append([])
        stacks[-1].append(run)
        reach = max(reach, run.right)
    return [runs_in(bands_of(stack)) for stack in stacks]


def _ends_in_heading(gutter: _Gutter) -> bool:
    """Whether the last band is a short heading, which leaves the gutter free but heads the rest."""
    (*_, above), (*_, last) = gutter.bands[-2:]
    return last.left < gutter.x and (last.size > 1.1 * above.size or last.bold > above.bold)


def _column_starts(runs: list[TextRun]) -> list[float]:
    margin = left_of(runs)
    starts = Counter(int(run.left) for run in runs if run.left > margin + 60)
    return sorted(x - 1.0 for x, count in starts.most_common(20) if count + starts[x + 1] > 1)


def _gutters_at(bands: list[Band], x: float, page: Page) -> Iterator[_Gutter]:
    # A box round a note in the right column is no rule of a table: it does not reach the left one.
    reach = median([run.right for band in bands for run in band if run.right < x] or [x])
    gutters = [_Gutter(x, [])]
    for band in bands:
        current = gutters[-1]
        if any(run.left < x < run.right + _NARROWEST_GUTTER for run in band):
            gutters.append(_Gutter(x, []))
        elif current.bands and _ruled_across(current.bands[-1], band, reach, x, page):
            gutters.append(_Gutter(x, [band]))
        else:
            current.bands.append(band)
    for upper, lower in pairwise(gutters):
        if upper.bands and lower.bands and all(upper.sides()) and all(lower.sides()):
            upper.in_table = lower.in_table = True
    return (gutter for gutter in gutters if len(gutter.bands) > 2)


def _ruled_across(upper: Band, lower: Band, start: float, end: float, page: Page) -> bool:
    rules = between(page.horizontals, upper[0].middle, lower[0].middle)
    return any(rule.start < start and rule.end > end for rule in rules)


def _is_columns(gutter: _Gutter, page: Page) -> bool:
    """Whether a gutter parts two columns of text, and not those of a table."""
    left, right = gutter.sides()
    if min(len(left), len(right)) < 2:
        return False
    if left[0].top >= right[-1].bottom or right[0].top >= left[-1].bottom:
        return False
    top, bottom = gutter.bands[0][0].top, gutter.bands[-1][0].bottom
    if (gutter.in_table and bottom - top < 0.3 * page.height) or _in_cell(gutter, left, page):
        return False
    drawn = sorted(left + right, key=lambda run: run.order)
    switches = sum((a.left < gutter.x) != (b.left < gutter.x) for a, b in pairwise(drawn))
    left_width, right_width = gutter.x - left_of(left), right_of(right) - gutter.x
    if _is_prose(left) and _is_prose(right) and 0.6 < left_width / max(right_width, 1) < 1.9:
        return switches <= 3 or _are_independent(left, right)
    paired = _count_level(left, right)
    halves_page = 0.42 < gutter.x / page.width < 0.62
    unpaired = len(left) > 3 and paired < 0.4 * len(left)
    if halves_page and unpaired and (_is_prose(left) or _is_prose(right)):
        return True
    # Programs draw a table row by row, and columns one after the other.
    if switches > max(1, min(len(left), len(right)) / 4):
        return False
    is_wide = left_width > 0.25 * page.width
    return _is_prose(left) or (is_wide and len(left) > 3 and paired < 0.7 * len(left))


def _in_cell(gutter: _Gutter, left: list[TextRun], page: Page) -> bool:
    """Whether a line down the gutter meets one across it, as a table's borders do."""
    return any(
        rule.start < left[0].right and rule.end > wall.at + 25
        for wall in crossing(page.verticals, right_of(left), gutter.x + 1, left[0].middle)
        for rule in between(page.horizontals, wall.start - 2, wall.end + 2)
    )


def _is_prose(runs: list[TextRun]) -> bool:
    """Whether most of the lines are prose or list items."""
    wordy = sum(bool(run.marker) or run.text.count(" ") >= 4 for run in runs)
    return wordy >= max(2, 0.5 * len(runs))


def _are_independent(left: list[TextRun], right: list[TextRun]) -> bool:
    """Whether the sides are separate texts. In a table, sentences start level with each other."""
    if all(sum(bool(run.marker) for run in side) > len(side) / 3 for side in (left, right)):
        return True
    starts = [run for run in left if not run.text[0].islower()]
    beside = [run for run in right if not run.text[0].islower()]
    return len(left) > 3 and (len(starts) < 2 or _count_level(starts, beside) < 0.7 * len(starts))


def _count_level(runs: list[TextRun], others: list[TextRun]) -> int:
    return sum(any(abs(run.baseline - other.baseline) < 2 for other in others) for run in runs)
