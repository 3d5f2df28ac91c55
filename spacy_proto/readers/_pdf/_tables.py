"""A region to prose and table rows, by its rules where it has any, and else by alignment."""

from bisect import bisect
from collections.abc import Iterator
from itertools import groupby, pairwise

from ._model import Band, Draft, Page, Rule, Run, bands_of, left_of, right_of, stacks_of
from ._prose import is_full, prose_drafts, reads_on
from ._rows import Row, row_drafts
from ._rules import between


def region_drafts(runs: list[Run], page: Page) -> list[Draft]:
    edge = right_of(runs)
    parts = [part for slab, frame in _slabs(runs, page) for part in _parts(slab, frame, edge)]
    drafts: list[Draft] = []
    prose: list[Run] = []
    for part in parts:
        if isinstance(part, Row):
            drafts += prose_drafts(prose, edge, page) + row_drafts(part, page)
            prose = []
        else:
            prose += part
    drafts += prose_drafts(prose, edge, page)
    drafts[0].opens_region = True
    return drafts


def _slabs(runs: list[Run], page: Page) -> Iterator[tuple[list[Run], Rule | None]]:
    """The runs between each two rules, with one of the rules if they hug them like a row's."""
    rules = [
        rule
        for rule in page.horizontals
        if any(rule.start < run.left + 2 and run.right - 2 < rule.end for run in runs)
    ]
    levels = [rule.at for rule in rules]
    ordered = sorted(runs, key=lambda run: run.middle)
    for _, members in groupby(ordered, key=lambda run: bisect(levels, run.middle)):
        slab = list(members)
        first, last = slab[0], slab[-1]
        above = between(rules, first.top - 2.5 * first.size, first.middle)
        below = between(rules, last.middle, last.bottom + 2.5 * last.size)
        longest = max(above + below, key=lambda rule: rule.end - rule.start, default=None)
        yield slab, longest if above and below else None


def _parts(slab: list[Run], frame: Rule | None, edge: float) -> Iterator[Row | list[Run]]:
    if frame and len(stacks_of(slab)) > 1 and not any(run.artwork for run in slab):
        yield from _split_rows(slab, max(frame.end - 3, right_of(slab)), ruled=True)
        return
    bands = bands_of(slab)
    done = index = 0
    while index < len(bands):
        if len(bands[index]) < 2 or any(run.artwork for run in bands[index]):
            index += 1
            continue
        start, end = _table_around(bands, index, done)
        yield [run for band in bands[done:start] for run in band]
        yield from _split_rows([run for band in bands[start:end] for run in band], edge, False)
        done = index = end
    yield [run for band in bands[done:] for run in band]


def _table_around(bands: list[Band], seed: int, earliest: int) -> tuple[int, int]:
    """The bands about one with several cells that leave the same gap after the first cell."""
    gap_left, gap_right = bands[seed][0].right, bands[seed][1].left
    start, end = seed, seed + 1
    for above, band in pairwise(bands[seed:]):
        names = [run for run in band if run.left < gap_left]
        values = band[len(names) :]
        left = max([gap_left, *(run.right for run in names)])
        right = min([gap_right, *(run.left for run in values)])
        step = (band[0].baseline - above[0].baseline) / band[0].size
        if left + 3 > right or step > (3.5 if values else 1.6) or any(r.artwork for r in band):
            break
        gap_left, gap_right, end = left, right, end + 1
    # A name may stand at the middle of its value's lines.
    while start > earliest:
        above, band = bands[start - 1], bands[start]
        close = band[0].baseline - above[0].baseline < 1.5 * band[0].size
        if not close or abs(above[0].left - gap_right) > 2 or above[0].artwork:
            break
        start -= 1
    return start, end


def _split_rows(runs: list[Run], edge: float, ruled: bool) -> Iterator[Row | list[Run]]:
    stacks = stacks_of(runs)
    if len(stacks) < 2:
        yield runs
        return
    others = [run for band in bands_of(r for stack in stacks[1:] for r in stack) for run in band]
    names = _names(stacks[0], others, ruled)
    # Rules that part rows at all, part all of them; but some tables only rule off their head.
    if ruled and (len(names) < 3 or not all(_level(name[0], others) for name in names)):
        names = [stacks[0]]
    cuts = [_cut(above, below, others) for above, below in pairwise(names)]
    values: list[list[Run]] = [[] for _ in names]
    for run in others:
        values[bisect(cuts, run.middle)].append(run)
    for name, value in zip(names, values, strict=True):
        yield Row([name, *stacks_of(value)], edge, ruled) if value else name


def _level(run: Run, others: list[Run]) -> list[Run]:
    return [other for other in others if abs(other.baseline - run.baseline) < 0.45 * run.size]


def _names(lines: list[Run], others: list[Run], ruled: bool) -> list[list[Run]]:
    """The first column's lines, grouped by row."""
    edge = left_of(others) - lines[0].size
    names = [[lines[0]]]
    for above, line in pairwise(lines):
        beside = _level(line, others)
        full = is_full(above, line, edge)
        if line.baseline - above.baseline > 1.7 * line.size or above.bold != line.bold:
            wrapped = not beside and reads_on(above.text, line.text)
        elif not beside:
            wrapped = True
        elif ruled:
            wrapped = full or reads_on(above.text, line.text)
        else:
            wrapped = full and any(
                reads_on(upper.text, lower.text)
                for upper, lower in [
                    (above, line),
                    *zip(_level(above, others), beside, strict=False),
                ]
            )
        if wrapped:
            names[-1].append(line)
        else:
            names.append([line])
    return names


def _cut(above: list[Run], below: list[Run], values: list[Run]) -> float:
    """The height at which one name's values end: just over the next name, or at a wider gap."""
    low, high = above[0].middle - 0.6 * above[0].size, below[0].middle + 0.7 * below[0].size
    middles = [run.middle for run in values if low < run.middle < high]
    if len(middles) < 2 or middles[-1] < below[0].middle - 1.2 * below[0].size:
        return below[0].top
    gaps = list(pairwise(middles))
    upper, lower = gaps[-1]
    widest = max(reversed(gaps), key=lambda gap: round(gap[1] - gap[0]))
    if _level(below[0], values):
        starts_level = [gap for gap in gaps if gap[1] - gap[0] > 2 and gap[1] > below[0].top]
        if not starts_level or starts_level[0][1] - starts_level[0][0] > widest[1] - widest[0] - 1:
            return below[0].top
        if widest[1] - widest[0] > 1.7 * below[0].size and len(gaps) > 3:
            return below[0].top
    upper, lower = widest
    return (upper + lower) / 2
