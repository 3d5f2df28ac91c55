"""A page to regions in reading order. The hard part is to tell two columns from a table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from .model import Band, Page, Run, bands_of, left_of, right_of
from .rules import between, crossing

_DEEPEST = 6
_NARROWEST_GUTTER = 6.0


@dataclass(slots=True)
class _Stretch:
    """Consecutive bands with nothing drawn across the line just left of `x`."""

    x: float
    bands: list[Band]
    in_table: bool = False

    def sides(self) -> tuple[list[Run], list[Run]]:
        runs = [run for band in self.bands for run in band]
        return [r for r in runs if r.left < self.x], [r for r in runs if r.left >= self.x]


def regions_of(runs: list[Run], page: Page, depth: int = 0) -> list[list[Run]]:
    """Each region is read from top to bottom."""
    if not runs:
        return []
    bands = bands_of(runs)
    found = [
        stretch
        for x in (_column_starts(runs) if depth < _DEEPEST else ())
        for stretch in _stretches(bands, x, page)
        if _is_columns(stretch, page)
    ]
    if not found:
        return [runs]
    best = max(found, key=lambda each: (sum(map(len, each.bands)), min(map(len, each.sides()))))
    if best.bands[-1] is not bands[-1] and _ends_in_heading(best):
        best.bands.pop()
    first = bands.index(best.bands[0])
    above = [run for band in bands[:first] for run in band]
    below = [run for band in bands[first + len(best.bands) :] for run in band]
    parts = (above, *best.sides(), below)
    return [region for part in parts for region in regions_of(part, page, depth + 1)]


def _ends_in_heading(stretch: _Stretch) -> bool:
    """A short heading under the columns leaves the gutter free, but belongs to what follows."""
    (*_, above), (*_, last) = stretch.bands[-2:]
    return last.left < stretch.x and (last.size > 1.1 * above.size or last.bold > above.bold)


def _column_starts(runs: list[Run]) -> list[float]:
    margin = left_of(runs)
    starts = Counter(int(run.left) for run in runs if run.left > margin + 60)
    return sorted(x - 1.0 for x, count in starts.most_common(20) if count + starts[x + 1] > 1)


def _stretches(bands: list[Band], x: float, page: Page) -> Iterator[_Stretch]:
    # A box round a note in the right column is no rule of a table: it does not reach the left one.
    reach = median([run.right for band in bands for run in band if run.right < x] or [x])
    stretches = [_Stretch(x, [])]
    for band in bands:
        current = stretches[-1]
        if any(run.left < x < run.right + _NARROWEST_GUTTER for run in band):
            stretches.append(_Stretch(x, []))
        elif current.bands and _ruled_across(current.bands[-1], band, reach, x, page):
            stretches.append(_Stretch(x, [band]))
        else:
            current.bands.append(band)
    for upper, lower in pairwise(stretches):
        if upper.bands and lower.bands and all(upper.sides()) and all(lower.sides()):
            upper.in_table = lower.in_table = True
    return (stretch for stretch in stretches if len(stretch.bands) > 2)


def _ruled_across(upper: Band, lower: Band, start: float, end: float, page: Page) -> bool:
    rules = between(page.horizontals, upper[0].middle, lower[0].middle)
    return any(rule.start < start and rule.end > end for rule in rules)


def _is_columns(stretch: _Stretch, page: Page) -> bool:
    left, right = stretch.sides()
    if min(len(left), len(right)) < 2 or not _side_by_side(left, right):
        return False
    top, bottom = stretch.bands[0][0].top, stretch.bands[-1][0].bottom
    if (stretch.in_table and bottom - top < 0.3 * page.height) or _in_cell(stretch, left, page):
        return False
    drawn = sorted(left + right, key=lambda run: run.order)
    switches = sum((a.left < stretch.x) != (b.left < stretch.x) for a, b in pairwise(drawn))
    left_width, right_width = stretch.x - left_of(left), right_of(right) - stretch.x
    if _flows(left) and _flows(right) and 0.6 < left_width / max(right_width, 1) < 1.9:
        return switches <= 3 or _unbroken(left, right)
    paired = sum(any(abs(run.baseline - other.baseline) < 2 for other in right) for run in left)
    halves_page = 0.42 < stretch.x / page.width < 0.62
    if (
        halves_page
        and len(left) > 3
        and paired < 0.4 * len(left)
        and (_flows(left) or _flows(right))
    ):
        return True
    # Programs draw a table row by row, and columns one after the other.
    if switches > max(1, min(len(left), len(right)) / 4):
        return False
    if _flows(left):
        return True
    return left_width > 0.25 * page.width and len(left) > 3 and paired < 0.7 * len(left)


def _side_by_side(left: list[Run], right: list[Run]) -> bool:
    return left[0].top < right[-1].bottom and right[0].top < left[-1].bottom


def _in_cell(stretch: _Stretch, left: list[Run], page: Page) -> bool:
    """Whether a line down the gutter meets one across it, as a table's borders do."""
    return any(
        rule.start < left[0].right and rule.end > wall.at + 25
        for wall in crossing(page.verticals, right_of(left), stretch.x + 1, left[0].middle)
        for rule in between(page.horizontals, wall.start - 2, wall.end + 2)
    )


def _flows(runs: list[Run]) -> bool:
    """Whether most of the lines are prose or list items."""
    flowing = sum(bool(run.marker) or run.text.count(" ") >= 4 for run in runs)
    return flowing >= max(2, 0.5 * len(runs))


def _unbroken(left: list[Run], right: list[Run]) -> bool:
    """Whether the sides go their own ways. In a table, sentences start level with each other."""
    if all(sum(bool(run.marker) for run in side) > len(side) / 3 for side in (left, right)):
        return True
    starts = [run for run in left if not run.text[0].islower()]
    level = sum(
        any(
            abs(run.baseline - other.baseline) < 2 and not other.text[0].islower()
            for other in right
        )
        for run in starts
    )
    return len(left) > 3 and (len(starts) < 2 or level < 0.7 * len(starts))
