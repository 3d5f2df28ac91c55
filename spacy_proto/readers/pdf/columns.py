"""Cuts a page into regions in reading order. The hard part is to tell two columns from a table."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, mode

from .lines import is_bullet
from .model import Band, Page, TextRun, bands_of, left_of, right_of, runs_in
from .rules import between, crossing
from .wraps import continued_lines, drawn_paragraphs

_DEEPEST = 6
_NARROWEST_GUTTER = 6.0
_NARROWEST_TEXT = 9  # ems

_Wraps = dict[TextRun, TextRun]  # for each line that goes on with a sentence, the line above


@dataclass(slots=True)
class _Gutter:
    """A strip of white just left of `x`, and the consecutive bands that leave it free."""

    x: float
    bands: list[Band]
    in_table: bool = False

    def sides(self) -> tuple[list[TextRun], list[TextRun]]:
        runs = runs_in(self.bands)
        return [r for r in runs if r.left < self.x], [r for r in runs if r.left >= self.x]


def regions_of(runs: list[TextRun], page: Page) -> list[list[TextRun]]:
    """Split runs at the longest gutter between two columns, and each part likewise."""
    return _regions(runs, page, continued_lines(runs, page), 0)


def _regions(runs: list[TextRun], page: Page, wraps: _Wraps, depth: int) -> list[list[TextRun]]:
    if not runs:
        return []
    bands = bands_of(runs)
    found = [
        gutter
        for x in (_column_starts(runs) if depth < _DEEPEST else ())
        for gutter in _gutters_at(bands, x, page)
        if _is_columns(gutter, page, wraps)
    ]
    if not found:
        return [runs]
    best = max(found, key=lambda each: (sum(map(len, each.bands)), min(map(len, each.sides()))))
    if best.bands[-1] is not bands[-1] and _ends_in_heading(best):
        best.bands.pop()
    first = bands.index(best.bands[0])
    above = runs_in(bands[:first])
    below = runs_in(bands[first + len(best.bands) :])
    parts = _with_paragraphs_whole([above, *best.sides(), below], page, wraps)
    if max(map(len, parts)) == len(runs):
        return [runs]
    return [region for part in parts for region in _regions(part, page, wraps, depth + 1)]


def _with_paragraphs_whole(
    parts: list[list[TextRun]], page: Page, wraps: _Wraps
) -> list[list[TextRun]]:
    """Move each paragraph that a gutter's end cuts to the part that has most of its lines."""
    places = {run: index for index, part in enumerate(parts) for run in part}
    runs = runs_in(parts)
    for run in runs:
        places[run] = places.get(wraps.get(run, run), places[run])
    for lines in drawn_paragraphs(runs, page):
        places.update(dict.fromkeys(lines, mode(places[line] for line in lines)))
    return [[run for run in runs if places[run] == index] for index in range(len(parts))]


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
    starts.update(int(run.left) for run in runs if run.marker and run.left > margin + 60)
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


def _is_columns(gutter: _Gutter, page: Page, wraps: _Wraps) -> bool:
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
    drawn_apart = switches <= max(1, min(len(left), len(right)) / 4)
    if drawn_apart and all(any(is_bullet(run.marker) for run in side) for side in (left, right)):
        return True
    if _is_running_text(left, wraps):
        if (drawn_apart and _is_running_text(right, wraps)) or not _are_rows(left, right, wraps):
            return True
    elif drawn_apart and _is_running_text(right, wraps) and not _are_rows(left, right, wraps):
        return True
    if _is_prose(left) and _is_prose(right) and 0.6 < left_width / max(right_width, 1) < 1.9:
        return switches <= 3 or _are_independent(left, right)
    paired = _count_level(left, right)
    halves_page = 0.42 < gutter.x / page.width < 0.62
    unpaired = len(left) > 3 and paired < 0.4 * len(left)
    if halves_page and unpaired and (_is_prose(left) or _is_prose(right)):
        return True
    # Programs draw a table row by row, and columns one after the other.
    if not drawn_apart:
        return False
    is_wide = left_width > 0.25 * page.width
    return _is_prose(left) or (is_wide and len(left) > 3 and paired < 0.7 * len(left))


def _in_cell(gutter: _Gutter, left: list[TextRun], page: Page) -> bool:
    """Whether a line down the gutter meets one across it, as a table's borders do."""
    return any(
        rule.start < left[0].right and rule.end > wall.at + 25
        for wall in crossing(
            page.verticals, right_of(left), gutter.x + 1, left[len(left) // 2].middle
        )
        for rule in between(page.horizontals, wall.start - 2, wall.end + 2)
    )


def _is_running_text(runs: list[TextRun], wraps: _Wraps) -> bool:
    """Whether sentences run on through many of the lines, and those are wider than a name."""
    widths = [wraps[run].width / run.size for run in runs if run in wraps]
    return len(widths) >= max(2, 0.25 * len(runs)) and median(widths) > _NARROWEST_TEXT


def _are_rows(left: list[TextRun], right: list[TextRun], wraps: _Wraps) -> bool:
    """Whether the paragraphs of one side mostly start, or are centred, where the other's are."""
    first, second = (_paragraph_heights(side, wraps) for side in (left, right))

    def share_level(heights: list[tuple[float, float]], others: list[tuple[float, float]]) -> float:
        tops, middles = (sorted(each) for each in zip(*others, strict=True))
        level = [_is_among(top, tops) or _is_among(middle, middles) for top, middle in heights]
        return sum(level) / len(level)

    # Headings that stand side by side are those of two columns: a table has only one header.
    headings = [[run for run in side[1:] if run.bold] for side in (left, right)]
    if _count_level(*headings) > 1 and all(len(each) < len(left) / 3 for each in headings):
        return False
    return max(share_level(first, second), share_level(second, first)) >= 0.75


def _paragraph_heights(runs: list[TextRun], wraps: _Wraps) -> list[tuple[float, float]]:
    """The baseline of each paragraph's first line, and the height midway to that of its last."""
    starts: dict[TextRun, TextRun] = {}
    ends: dict[TextRun, float] = {}
    for run in runs:
        starts[run] = starts.get(wraps.get(run, run), run)
        ends[starts[run]] = run.baseline
    return [(first.baseline, (first.baseline + end) / 2) for first, end in ends.items()]


def _is_among(height: float, heights: list[float]) -> bool:
    return bisect(heights, height - 2) < bisect(heights, height + 2)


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
