"""Cuts a region into prose and table rows, by its rules if it has any, and else by alignment."""

from bisect import bisect
from collections.abc import Iterator
from itertools import groupby, pairwise

from ..common.grouping import grouped
from .blank_rows import with_blank_rows
from .columns import stacks_of
from .cut_text import Part, mend_rows
from .lines import merge_runs
from .model import Band, Draft, Page, TextRun, bands_of, has_artwork, left_of, right_of, runs_in
from .prose import is_full, prose_drafts, reads_on
from .row_text import TableRow, row_drafts
from .rules import Ruling, between
from .tall_cells import TallCell, find_tall_cells, is_within_row, runs_between
from .wraps import drawn_paragraphs

_NARROWEST = 14  # ems; the longest of a few short lines does not show where the margin is
_WIDEST_STEP = 4  # ems, from line to line within a row
_TALLEST_NAME = 6  # lines; more between two rules are the names of several rows


def region_drafts(runs: list[TextRun], page: Page) -> list[Draft]:
    edge = max(right_of(runs), left_of(runs) + _NARROWEST * runs[0].size)
    parts = list(_region_parts(runs, page, edge))
    outside: list[list[TextRun]] = []
    if any(isinstance(part, TableRow) for part in parts):
        parts, outside = mend_rows(parts, drawn_paragraphs(runs, page))
    if outside:
        lifted = set(runs_in(outside))
        rest = [run for run in runs if run not in lifted]
        parts, _ = mend_rows(list(_region_parts(rest, page, edge)), drawn_paragraphs(rest, page))
    drafts: list[Draft] = []
    prose: list[TextRun] = []
    for part in parts:
        if isinstance(part, TableRow):
            drafts += prose_drafts(prose, edge, page) + row_drafts(part, page)
            prose = []
        else:
            prose += part
    drafts += prose_drafts(prose, edge, page)
    drafts = with_blank_rows(drafts, page)
    for lines in outside:
        place = _place_for(lines[0], drafts)
        drafts[place:place] = prose_drafts(lines, right_of(lines), page)
    drafts[0].opens_region = True
    return drafts


def _place_for(line: TextRun, drafts: list[Draft]) -> int:
    """Where a paragraph comes among blocks: by its height, but not between two rows."""
    place = next((i for i, each in enumerate(drafts) if each.box.top > line.top - 1), len(drafts))
    while 0 < place < len(drafts) and drafts[place - 1].kind == drafts[place].kind == "row":
        place += 1
    return place


def _region_parts(runs: list[TextRun], page: Page, edge: float) -> Iterator[Part]:
    rules = [
        rule
        for rule in page.horizontals
        if any(rule.start < run.left + 2 and run.right - 2 < rule.end for run in runs)
    ]
    ordered = sorted(runs, key=lambda run: run.middle)
    rules = [rule for rule in rules if not is_within_row(rule, rules, ordered)]
    tall_cells = find_tall_cells(rules, ordered)
    names = {run for cell in tall_cells for run in cell.name}
    named: TallCell | None = None
    for strip, frame in _strips([run for run in ordered if run not in names], rules):
        # A cell that heads several rows is repeated in each.
        head = next((cell for cell in tall_cells if cell.top < strip[0].middle < cell.bottom), None)
        for part in _strip_parts(strip, frame, edge):
            if head and part:
                row = part if isinstance(part, TableRow) else TableRow([part], edge, ruled=True)
                merged = frozenset([0] if head is named else [])
                yield row._replace(cells=[head.name, *row.cells], from_above=merged)
                named = head
            else:
                yield part


def _strips(
    runs: list[TextRun], rules: list[Ruling]
) -> Iterator[tuple[list[TextRun], Ruling | None]]:
    """The runs between each two rules, with one of the rules if they hug them like a row's."""
    levels = [rule.at for rule in rules]
    strips = []
    for _, members in groupby(runs, key=lambda run: bisect(levels, run.middle)):
        strip = list(members)
        first, last = strip[0], strip[-1]
        above = between(rules, first.top - 2.5 * first.size, first.middle)
        below = between(rules, last.middle, last.bottom + 2.5 * last.size)
        longest = max(above + below, key=lambda rule: rule.end - rule.start, default=None)
        strips.append((strip, longest if above and below else None))
    for is_framed, group in groupby(strips, key=lambda each: bool(each[1])):
        *head, (body, frame) = group
        # Rules round a header and under the last row do not part the rows between.
        only_head = is_framed and len(head) < 2 and _has_many_names(body)
        yield from [*head, (body, None if only_head else frame)]


def _has_many_names(strip: list[TextRun]) -> bool:
    names = stacks_of(strip)[0]
    starts = [pair for pair in pairwise(names) if not reads_on(pair[0].text, pair[1].text)]
    return len(starts) > 1 or any(b.baseline - a.baseline > 1.6 * b.size for a, b in starts)


def _strip_parts(strip: list[TextRun], frame: Ruling | None, edge: float) -> Iterator[Part]:
    if frame and _is_framed_row(strip):
        yield from _split_rows(strip, frame.end - strip[0].size, ruled=True)
        return
    bands = _staggered_bands(strip)
    done = index = 0
    while index < len(bands):
        if len(bands[index]) < 2 or has_artwork(bands[index]):
            index += 1
            continue
        start, end = _table_around(bands, index, done)
        if end - start == 1 and _opens_paragraph(bands[start], bands[end : end + 1], edge):
            bands[start] = [merge_runs(bands[start])]
            continue
        yield runs_in(bands[done:start])
        yield from _split_rows(runs_in(bands[start:end]), edge, False)
        done = index = end
    yield runs_in(bands[done:])


def _is_framed_row(strip: list[TextRun]) -> bool:
    """Whether a strip is a row, and not a heading between one table's end and another's start."""
    stacks = stacks_of(strip)
    if len(stacks) < 2 or has_artwork(strip):
        return False
    steps = pairwise(sorted(run.baseline for run in strip))
    if any(lower - upper > _WIDEST_STEP * strip[0].size for upper, lower in steps):
        return False
    names = stacks[0]
    values_end = max(stack[-1].bottom for stack in stacks[1:])
    return not any(
        below.top > values_end and below.top - above.bottom > 1.2 * above.size
        for above, below in pairwise(names)
    )


def _staggered_bands(runs: list[TextRun]) -> list[Band]:
    """Bands, with a name that stands between two lines of its value put beside the first."""

    def is_staggered(above: list[Band], band: Band) -> bool:
        upper, lower = above[0][0], band[0]
        close = lower.baseline - upper.baseline < 1.05 * min(lower.size, upper.size)
        return len(above) == len(above[0]) == len(band) == 1 and close and not upper.overlaps(lower)

    pairs = grouped(bands_of(runs), is_staggered)
    return [sorted(runs_in(pair), key=lambda run: run.left) for pair in pairs]


def _opens_paragraph(band: Band, following: list[Band], edge: float) -> bool:
    """Whether a band is a term and its definition, which wraps to below the term."""
    if len(band) > 2 or not following:
        return False
    text, below = band[-1], following[0][0]
    close = below.baseline - text.baseline < 1.6 * text.size and not below.marker
    return close and text.left - band[0].right < 3 * text.size and is_full(text, below, edge)


def _table_around(bands: list[Band], seed: int, earliest: int) -> tuple[int, int]:
    """The range of bands, about the one at `seed`, that leave the same gap after the first cell."""
    gap_left, gap_right = bands[seed][0].right, bands[seed][1].left
    start, end = seed, seed + 1
    for above, band in pairwise(bands[seed:]):
        names = [run for run in band if run.left < gap_left]
        values = band[len(names) :]
        left = max([gap_left, *(run.right for run in names)])
        right = min([gap_right, *(run.left for run in values)])
        step = (band[0].baseline - above[0].baseline) / band[0].size
        if left + 3 > right or step > (3.5 if values else 1.6) or has_artwork(band):
            break
        gap_left, gap_right, end = left, right, end + 1
    # A name may stand at the middle of its value's lines.
    while start > earliest:
        above, band = bands[start - 1], bands[start]
        close = band[0].baseline - above[0].baseline < 1.5 * band[0].size
        alike = (above[0].size, above[0].bold) == (band[-1].size, band[-1].bold)
        centred = seed - start < end - seed - 1
        aligned = abs(above[0].left - gap_right) <= 2
        if above[0].artwork or not (close and alike and centred and aligned):
            break
        start -= 1
    return start, end


def _split_rows(runs: list[TextRun], edge: float, ruled: bool) -> Iterator[Part]:
    stacks = stacks_of(runs)
    if len(stacks) < 2:
        yield runs
        return
    others = sorted(runs_in(stacks[1:]), key=lambda run: run.baseline)
    if not ruled and (header := _header_without_corner(stacks[0], others)):
        yield TableRow(stacks_of(header), edge, ruled)
        others = others[len(header) :]
    names = _row_names(stacks[0], others, ruled and len(stacks[0]) <= _TALLEST_NAME)
    # Rules that part rows at all, part all of them; but some tables only rule off their head.
    level = sum(bool(_level_with(name[0], others)) for name in names)
    if ruled and level < max(3, 0.8 * len(names)):
        names = [stacks[0]]
    cuts = [_row_boundary(above, below, others) for above, below in pairwise(names)]
    values: list[list[TextRun]] = [[] for _ in names]
    for run in others:
        values[bisect(cuts, run.middle)].append(run)
    for name, value in zip(names, values, strict=True):
        if not value:
            yield name
            continue
        cells = [name, *stacks_of(value)]
        room = 0 if ruled else left_of(cells[-1]) + _NARROWEST * name[0].size
        yield TableRow(cells, max(edge, room), ruled)


def _header_without_corner(names: list[TextRun], values: list[TextRun]) -> list[TextRun]:
    """The values above the first name, unless that stands at the middle of their lines."""
    name = names[0]
    above = [run for run in values if run.baseline < name.top - 0.2 * name.size]
    if len(stacks_of(above)) < 2 or len(above) == len(values):
        return []
    end = names[1].top if len(names) > 1 else float("inf")
    below = [run for run in values if name.bottom + name.size / 2 < run.baseline < end]
    return above if not below or above[0].bold > below[0].bold else []


def _level_with(run: TextRun, others: list[TextRun]) -> list[TextRun]:
    """Those of `others`, which are sorted by baseline, that stand beside the run."""
    low, high = (
        bisect(others, run.baseline + side * run.size, key=lambda other: other.baseline)
        for side in (-0.45, 0.45)
    )
    return others[low:high]


def _row_names(lines: list[TextRun], others: list[TextRun], ruled: bool) -> list[list[TextRun]]:
    """The first column's lines, grouped by row."""
    edge = left_of(others) - lines[0].size

    answered = [bool(_level_with(line, others)) for line in lines]
    pitches = [
        lines[index + 1].baseline - lines[index].baseline
        for index in range(len(lines) - 1)
        if answered[index] and answered[index + 1]
    ]
    starts = {round(line.baseline) for line in lines}
    is_regular = all(round(run.baseline) in starts for run in others)

    def wraps(name: list[TextRun], line: TextRun) -> bool:
        above, beside = name[-1], _level_with(line, others)
        full, runs_on = is_full(above, line, edge), reads_on(above.text, line.text)
        if line.baseline - above.baseline > 1.7 * line.size or above.bold != line.bold:
            return runs_on and not beside
        if not (beside or ruled or full or runs_on) and is_regular:
            # A name with a blank answer stands a whole row's height below the last.
            return line.baseline - above.baseline < min(pitches, default=1.3 * line.size) - 0.5
        if not beside or ruled:
            return not beside or full or runs_on
        value_runs_on = any(
            upper.text.count(" ") > 1 and upper.overlaps(lower) and reads_on(upper.text, lower.text)
            for upper in _level_with(above, others)
            for lower in beside
        )
        worded = any(map(str.isalpha, line.text))
        return (runs_on and value_runs_on) or (full and worded and (runs_on or value_runs_on))

    return grouped(lines, wraps)


def _row_boundary(above: list[TextRun], below: list[TextRun], values: list[TextRun]) -> float:
    """The height at which one name's values end, and those of the name below start."""
    name = below[0]
    # A name at the top of its row has a value beside it, and none close over that.
    near = runs_between(values, above[0].top, name.bottom + name.size / 2)
    middles = [run.middle for run in near]
    steps = ((lower - upper, (upper + lower) / 2) for upper, lower in pairwise(middles))
    gaps = [(width, height) for width, height in steps if width > 2]
    if not gaps or middles[-1] < name.top - name.size:
        return name.top
    width, height = max(reversed(gaps), key=lambda gap: round(gap[0]))
    last_width, _ = gaps[-1]
    parts_paragraphs = width > 1.7 * name.size and len(gaps) > 3
    if _level_with(name, values) and (last_width > width - 1 or parts_paragraphs):
        return name.top
    return height
