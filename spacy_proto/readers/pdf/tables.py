"""A region to prose and table rows, by its rules where it has any, and else by alignment."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from .lines import merge_runs
from .model import Band, Draft, Page, Rule, Run, bands_of, left_of, overlap, right_of, stacks_of
from .prose import is_full, prose_drafts, reads_on
from .row_text import Row, row_drafts
from .rules import between
from .spans import find_spans

_NARROWEST = 14  # ems; the longest of a few short lines does not show where the margin is
_TALLEST_NAME = 6  # lines; more between two rules are the names of several rows


def region_drafts(runs: list[Run], page: Page) -> list[Draft]:
    edge = max(right_of(runs), left_of(runs) + _NARROWEST * runs[0].size)
    parts = _region_parts(runs, page, edge)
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


def _region_parts(runs: list[Run], page: Page, edge: float) -> Iterator[Row | list[Run]]:
    rules = [
        rule
        for rule in page.horizontals
        if any(rule.start < run.left + 2 and run.right - 2 < rule.end for run in runs)
    ]
    ordered = sorted(runs, key=lambda run: run.middle)
    rules = [rule for rule in rules if not _parts_values_only(rule, rules, ordered)]
    spans = find_spans(rules, ordered)
    names = {run for span in spans for run in span.name}
    for slab, frame in _slabs([run for run in ordered if run not in names], rules):
        parts = _parts(slab, frame, edge)
        span = next((each for each in spans if each.top < slab[0].middle < each.bottom), None)
        yield from _headed(span.name, parts, edge) if span else parts


def _headed(name: list[Run], parts: Iterable[Row | list[Run]], edge: float) -> Iterator[Row]:
    for part in parts:
        if isinstance(part, Row):
            yield part._replace(cells=[name, *part.cells])
        elif part:
            yield Row([name, part], edge, ruled=True)


def _slabs(runs: list[Run], rules: list[Rule]) -> Iterator[tuple[list[Run], Rule | None]]:
    """The runs between each two rules, with one of the rules if they hug them like a row's."""
    levels = [rule.at for rule in rules]
    for _, members in groupby(runs, key=lambda run: bisect(levels, run.middle)):
        slab = list(members)
        first, last = slab[0], slab[-1]
        above = between(rules, first.top - 2.5 * first.size, first.middle)
        below = between(rules, last.middle, last.bottom + 2.5 * last.size)
        longest = max(above + below, key=lambda rule: rule.end - rule.start, default=None)
        yield slab, longest if above and below else None


def _parts_values_only(rule: Rule, rules: list[Rule], runs: list[Run]) -> bool:
    """Whether the rule is within a row: one name stands beside the values on both its sides."""
    near = between(rules, rule.at - 150, rule.at + 150)
    longer = [
        other.at for other in near if other.start < rule.start - 25 and other.end > rule.end - 5
    ]
    place = bisect(longer, rule.at)
    if not 0 < place < len(longer):
        return False
    top, bottom = (
        bisect(runs, y, key=lambda run: run.middle) for y in longer[place - 1 : place + 1]
    )
    stacks = stacks_of(runs[top:bottom])
    if len(stacks) != 2:
        return False
    name, values = stacks
    one_name = name[-1].baseline - name[0].baseline < 1.5 * name[0].size * len(name)
    return one_name and right_of(name) < rule.start and len(bands_of(values)) == len(values)


def _parts(slab: list[Run], frame: Rule | None, edge: float) -> Iterator[Row | list[Run]]:
    if frame and _is_framed_row(slab):
        yield from _split_rows(slab, frame.end - slab[0].size, ruled=True)
        return
    bands = _staggered_bands(slab)
    done = index = 0
    while index < len(bands):
        if len(bands[index]) < 2 or any(run.artwork for run in bands[index]):
            index += 1
            continue
        start, end = _table_around(bands, index, done)
        if end - start == 1 and _opens_paragraph(bands[start], bands[end : end + 1], edge):
            bands[start] = [merge_runs(bands[start])]
            continue
        yield [run for band in bands[done:start] for run in band]
        yield from _split_rows([run for band in bands[start:end] for run in band], edge, False)
        done = index = end
    yield [run for band in bands[done:] for run in band]


def _is_framed_row(slab: list[Run]) -> bool:
    """Between one table's last rule and the next one's first there may be a heading too."""
    stacks = stacks_of(slab)
    if len(stacks) < 2 or any(run.artwork for run in slab):
        return False
    names = stacks[0]
    values_end = max(stack[-1].bottom for stack in stacks[1:])
    return not any(
        below.top > values_end and below.top - above.bottom > 1.2 * above.size
        for above, below in pairwise(names)
    )


def _staggered_bands(runs: list[Run]) -> list[Band]:
    """Bands, with a name that stands between two lines of its value put beside the first."""
    bands: list[Band] = []
    for band in bands_of(runs):
        last = bands[-1] if bands else []
        if (
            len(last) == len(band) == 1
            and band[0].baseline - last[0].baseline < 1.05 * min(band[0].size, last[0].size)
            and not overlap(last[0], band[0])
        ):
            bands[-1] = sorted(last + band, key=lambda run: run.left)
        else:
            bands.append(band)
    return bands


def _opens_paragraph(band: Band, following: list[Band], edge: float) -> bool:
    """A term and its definition, which wraps to below the term."""
    if len(band) > 2 or not following:
        return False
    text, below = band[-1], following[0][0]
    close = below.baseline - text.baseline < 1.6 * text.size and not below.marker
    return close and text.left - band[0].right < 3 * text.size and is_full(text, below, edge)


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
        alike = (above[0].size, above[0].bold) == (band[-1].size, band[-1].bold)
        centred = seed - start < end - seed - 1
        if (
            not (close and alike and centred)
            or abs(above[0].left - gap_right) > 2
            or above[0].artwork
        ):
            break
        start -= 1
    return start, end


def _split_rows(runs: list[Run], edge: float, ruled: bool) -> Iterator[Row | list[Run]]:
    stacks = stacks_of(runs)
    if len(stacks) < 2:
        yield runs
        return
    others = sorted((run for stack in stacks[1:] for run in stack), key=lambda run: run.baseline)
    names = _names(stacks[0], others, ruled and len(stacks[0]) <= _TALLEST_NAME)
    # Rules that part rows at all, part all of them; but some tables only rule off their head.
    level = sum(bool(_level(name[0], others)) for name in names)
    if ruled and level < max(3, 0.8 * len(names)):
        names = [stacks[0]]
    cuts = [_cut(above, below, others) for above, below in pairwise(names)]
    values: list[list[Run]] = [[] for _ in names]
    for run in others:
        values[bisect(cuts, run.middle)].append(run)
    for name, value in zip(names, values, strict=True):
        if not value:
            yield name
            continue
        cells = [name, *stacks_of(value)]
        room = 0 if ruled else left_of(cells[-1]) + _NARROWEST * name[0].size
        yield Row(cells, max(edge, room), ruled)


def _level(run: Run, others: list[Run]) -> list[Run]:
    """Those of `others`, which are sorted by baseline, that stand beside the run."""
    low, high = (
        bisect(others, run.baseline + side * run.size, key=lambda other: other.baseline)
        for side in (-0.45, 0.45)
    )
    return others[low:high]


def _names(lines: list[Run], others: list[Run], ruled: bool) -> list[list[Run]]:
    """The first column's lines, grouped by row."""
    edge = left_of(others) - lines[0].size
    names = [[lines[0]]]
    for above, line in pairwise(lines):
        beside = _level(line, others)
        full, runs_on = is_full(above, line, edge), reads_on(above.text, line.text)
        if line.baseline - above.baseline > 1.7 * line.size or above.bold != line.bold:
            wrapped = runs_on and not beside
        elif not beside:
            wrapped = True
        elif ruled:
            wrapped = full or runs_on
        else:
            value_runs_on = any(
                upper.text.count(" ") > 1
                and overlap(upper, lower)
                and reads_on(upper.text, lower.text)
                for upper in _level(above, others)
                for lower in beside
            )
            wrapped = (runs_on and value_runs_on) or (
                full and (runs_on or value_runs_on) and any(map(str.isalpha, line.text))
            )
        if wrapped:
            names[-1].append(line)
        else:
            names.append([line])
    return names


def _cut(above: list[Run], below: list[Run], values: list[Run]) -> float:
    """The height at which one name's values end, and those of the name below start."""
    name = below[0]
    # A name at the top of its row has a value beside it, and none close over that.
    first, last = (
        bisect(values, y, key=lambda run: run.middle)
        for y in (above[0].top, name.bottom + name.size / 2)
    )
    middles = [run.middle for run in values[first:last]]
    gaps = [(lower - upper, (upper + lower) / 2) for upper, lower in pairwise(middles)]
    gaps = [gap for gap in gaps if gap[0] > 2]
    if not gaps or middles[-1] < name.top - name.size:
        return name.top
    width, height = max(reversed(gaps), key=lambda gap: round(gap[0]))
    parts_paragraphs = width > 1.7 * name.size and len(gaps) > 3
    if _level(name, values) and (gaps[-1][0] > width - 1 or parts_paragraphs):
        return name.top
    return height
