"""Reads bit tables: ruled cells under a header of bit numbers, with octet numbers beside them."""

from bisect import bisect
from collections.abc import Iterator
from itertools import combinations, pairwise, zip_longest
from typing import NamedTuple

from spacy_proto.model.document import join_lines

from ..common.builder import DrawnCell, grid_line
from ..common.grouping import grouped
from ..common.numbers import BIT_RULERS
from ..common.patterns import DIGITS
from . import patterns
from .figures import is_caption
from .hyphens import join_broken
from .model import Band, Draft, Font, Page, TextRun, bands_of, has_artwork, runs_in
from .rules import between, crossing

_SLACK = 2.5  # points by which borders that meet may miss each other


class _Walls(NamedTuple):
    """Where a bit table's outer upright borders stand."""

    left: float
    right: float


def grid_at(
    bands: list[Band], index: int, page: Page, before: Draft | None, words: set[str]
) -> tuple[Draft, int] | None:
    """The bit table that starts with that band, and how many bands it has.

    `before` is the last block. If the table is the rest of that one, from the page before, it has
    an empty row in the place of the header. `words` are the document's own.
    """
    if has_artwork(bands[index]):
        return None
    start = index
    while start < min(index + 2, len(bands) - 1) and _is_unit_heading(bands[start]):
        start += 1
    header: list[DrawnCell] = []
    if numbers := _bit_numbers(bands[start]):
        if not (walls := _walls_under(numbers, bands[start + 1 : start + 4], page)):
            return None
        header = _header(numbers, walls, runs_in(bands[index : start + 1]))
        top, start = numbers[0].baseline, start + 1
    elif index == 0 and before and before.grid and _has_same_walls(bands[0][0], before, page):
        walls, top, start = _Walls(before.first_left, before.left), 0.0, index
    elif before and before.unread == "bit table":
        return None
    elif walls := _walls_beside_octet(bands[index : index + 3], page):
        header = [_cell(" ".join("87654321"), *walls)]
        top, start = bands[index][0].top - 1.5 * bands[index][0].size, index
    else:
        return None
    end = start
    while end < len(bands) and not _ends_table(bands[end], bands[max(end - 1, 0)], walls, page):
        end += 1
    if end == start:
        return None
    below = bands[end][0].middle if end < len(bands) else page.height
    levels = _row_heights(top, below, walls, page)
    if len(levels) < 2 or not (levels[0] < bands[start][0].middle < levels[-1]):
        return None
    while bands[end - 1][0].middle > levels[-1]:
        end -= 1
    runs = runs_in(bands[start:end])
    rows = [header, *_rows(runs, levels, walls, page, words)]
    pieces, font = [grid_line(row, page.number) for row in rows], Font(runs[0].size)
    draft = Draft("grid", pieces, font, first_left=walls.left, left=walls.right, grid=rows)
    return draft, end - index


def heads_octets(bands: list[Band]) -> bool:
    """Whether these are bit numbers and the first rows of what is meant as a bit table."""
    numbered = any(patterns.OCTET_LABEL.match(band[-1].text) for band in bands[1:])
    return numbered and bool(_bit_numbers(bands[0]))


def _cell(text: str, left: float, right: float, open_top: bool = False) -> DrawnCell:
    return DrawnCell(text, round(20 * left), round(20 * right), open_top)


def _centre(run: TextRun) -> float:
    return (run.left + run.right) / 2


def _is_unit_heading(band: Band) -> bool:
    return all(patterns.UNIT_HEADING.fullmatch(run.text) and not run.artwork for run in band)


def _bit_numbers(band: Band) -> list[TextRun]:
    runs = [run for run in band if patterns.BIT_NUMBERS.fullmatch(run.text)]
    if len(band) > len(runs) + 2 or has_artwork(band):
        return []
    numbers = [number for run in runs for number in DIGITS.findall(run.text)]
    return runs if numbers in BIT_RULERS else []


def _walls_under(numbers: list[TextRun], following: list[Band], page: Page) -> _Walls | None:
    """The borders close to the bits on both sides, which a table of values lacks."""
    left, right = numbers[0].left, numbers[-1].right
    reach = (right - left) / 6
    for run, *_ in following:
        before = crossing(page.verticals, left - reach, left + 1, run.middle)
        after = crossing(page.verticals, right - 1, right + reach, run.middle)
        if before and after:
            return _Walls(before[-1].at, after[0].at)
    return None


def _walls_beside_octet(bands: list[Band], page: Page) -> _Walls | None:
    """The walls of a table with no header, which an octet's number beside its first box shows."""
    label = next((band[-1] for band in bands if patterns.OCTET_LABEL.match(band[-1].text)), None)
    first = bands[0][0]
    if label:
        rules = crossing(page.verticals, 0, label.left, first.middle)
    elif patterns.FIRST_OCTET_LABEL.fullmatch(" ".join(run.text for run in bands[0][:-1])):
        label = first
        rules = crossing(page.verticals, label.right, page.width, first.middle)
    else:
        return None
    if not (rules and first.top - 3 * first.size < rules[0].start < label.middle < rules[0].end):
        return None
    return _Walls(rules[0].at, rules[-1].at) if rules[-1].at - rules[0].at > 100 else None


def _has_same_walls(run: TextRun, grid: Draft, page: Page) -> bool:
    walls = (grid.first_left, grid.left)
    return all(crossing(page.verticals, x - _SLACK, x + _SLACK, run.middle) for x in walls)


def _header(numbers: list[TextRun], walls: _Walls, runs: list[TextRun]) -> list[DrawnCell]:
    if any(" " in run.text for run in numbers):
        cells = [_cell(" ".join(run.text for run in numbers), *walls)]
    else:
        middles = [(_centre(first) + _centre(second)) / 2 for first, second in pairwise(numbers)]
        edges = pairwise([walls.left, *middles, walls.right])
        cells = [_cell(run.text, *pair) for run, pair in zip(numbers, edges, strict=True)]
    before = join_lines(run.text for run in runs if run.right < walls.left)
    after = join_lines(run.text for run in runs if run.left > walls.right)
    return _with_margins(cells, before, after, walls)


def _with_margins(row: list[DrawnCell], before: str, after: str, walls: _Walls) -> list[DrawnCell]:
    first = [_cell(before, 0, walls.left)] if before else []
    return first + row + ([_cell(after, walls.right, 2 * walls.right)] if after else [])


def _ends_table(band: Band, above: Band, walls: _Walls, page: Page) -> bool:
    first = band[0]
    if has_artwork(band) or is_caption(band) or patterns.NOTE.match(first.text):
        return True
    if any(run.left + _SLACK < x < run.right - _SLACK for run in band for x in walls):
        return True
    if crossing(page.verticals, walls.left - _SLACK, walls.left + _SLACK, first.middle):
        return False
    # Rows that are left out have dots, and may have no borders.
    far = first.baseline - above[0].baseline > 3 * first.size
    return far or _is_unit_heading(band) or bool(_bit_numbers(band))


def _row_heights(top: float, bottom: float, walls: _Walls, page: Page) -> list[float]:
    """The heights at which rows end. A row that a page's end cuts has only its sides to show it."""
    left, right = walls
    rules = between(page.horizontals, top, bottom)
    heights = [rule.at for rule in rules if rule.start < right - 5 and rule.end > left + 5]
    for wall in between(page.verticals, left - _SLACK, left + _SLACK):
        heights += [y for y in (wall.start, wall.end) if top < y < bottom]
    levels = grouped(sorted(heights), lambda level, height: height - level[0] <= 2 * _SLACK)
    return [level[0] for level in levels]


def _rows(
    runs: list[TextRun], levels: list[float], walls: _Walls, page: Page, words: set[str]
) -> Iterator[list[DrawnCell]]:
    strips: list[list[TextRun]] = [[] for _ in levels[1:]]
    for run in runs:
        strips[min(max(bisect(levels, run.middle) - 1, 0), len(strips) - 1)].append(run)
    for (top, bottom), strip in zip(pairwise(levels), strips, strict=True):
        if not strip and bottom == levels[-1]:
            break  # the padding inside a frame round the whole figure
        shift = _row_shift((top + bottom) / 2, walls, page)
        left, right = walls.left + shift, walls.right + shift
        inner = crossing(page.verticals, left + 5, right - 5, (top + bottom) / 2)
        cells = []
        boxes = pairwise([left, *(wall.at for wall in inner), right])
        for start, end in (part for box in boxes for part in _parts(*box, strip, right - left)):
            if end - start > _SLACK:
                text = join_broken(
                    [r for r in strip if start <= _centre(r) < end], end - start, words
                )
                lid = crossing(page.horizontals, top - _SLACK, top + 2 * _SLACK, (start + end) / 2)
                cells.append(_cell(text, start - shift, end - shift, open_top=not lid))
        before = _margin_labels([run for run in strip if _centre(run) < left])
        after = _margin_labels([run for run in strip if _centre(run) >= right])
        # A tall box has the numbers of its first and last octets beside it.
        for labels in zip_longest(before or [""], after, fillvalue=""):
            yield _with_margins(cells, *labels, walls)
            cells = [cell._replace(text="", open_top=True) for cell in cells]


def _parts(left: float, right: float, runs: list[TextRun], row: float) -> list[tuple[float, float]]:
    """A box, or its bits if each has a label of its own with no border to part them."""
    inside = [run for run in runs if left <= _centre(run) < right]
    is_constant = all(run.text in ("0", "1") for run in inside)
    if len(inside) < 2 or is_constant or len(bands_of(inside)) > 1:
        return [(left, right)]
    pitch = (right - left) / len(inside)
    bits = [(left + index * pitch, left + (index + 1) * pitch) for index in range(len(inside))]
    pairs = zip(sorted(map(_centre, inside)), bits, strict=True)
    centred = all(abs(x - (start + end) / 2) < 0.15 * pitch for x, (start, end) in pairs)
    return bits if centred and abs(row / pitch - 8) < 0.5 else [(left, right)]


def _row_shift(y: float, walls: _Walls, page: Page) -> float:
    """How far the row at height `y` stands to one side of the header, as editing may leave it."""
    borders = [wall.at for wall in crossing(page.verticals, 0, page.width, y)]
    width = walls.right - walls.left
    lefts = (left for left, right in combinations(borders, 2) if abs(right - left - width) < _SLACK)
    return min((left - walls.left for left in lefts), key=abs, default=0.0)


def _margin_labels(runs: list[TextRun]) -> list[str]:
    """The labels beside a row, with wrapped lines put together: "octets 5 to" and "n" are one."""

    def wraps(label: list[str], line: str) -> bool:
        lacks_octet = label[0].lower().startswith("octet") and not patterns.OCTET_LABEL.match(line)
        unfinished = bool(patterns.UNFINISHED_LABEL.search(label[-1]))
        return unfinished or lacks_octet or line.startswith("to ")

    lines = (" ".join(run.full_text for run in band) for band in bands_of(runs))
    return [" ".join(label) for label in grouped(lines, wraps)]
