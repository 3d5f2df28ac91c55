"""Bit tables: ruled cells under a header of bit numbers, with octet numbers beside them."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import combinations, pairwise, zip_longest

from spacy_proto.model.document import Cell, join_lines

from ..common.builder import DocumentBuilder, Piece
from .figures import is_caption
from .hyphens import join_broken
from .model import Band, Draft, GridCell, Page, Run, Style, bands_of
from .rules import between, crossing

_SEPARATOR = " | "
_RULERS = [
    [str(bit) for bit in order]
    for width in (8, 16, 32)
    for first in (0, 1)
    for order in (range(first, first + width), reversed(range(first, first + width)))
]
_NUMBERS = re.compile(r"(?:[Bb]it ?)?\d{1,2}(?: +(?:[Bb]it ?)?\d{1,2})*")
_BANNER = re.compile(r"bits?|((number|no\.) )?(of)? ?(octets?|bytes?)?", re.IGNORECASE)
_OCTET = re.compile(r"(octet|byte)s? ?(\d|\(?[a-z]\b)", re.IGNORECASE)
_FIRST_OCTET = re.compile(r"octets? 1", re.IGNORECASE)
_NOTE = re.compile(r"NOTE\b[ \w]{0,4}:")
_OPEN_LABEL = re.compile(r"(\bto|[-+–(])$")
_SLACK = 2.5  # points by which borders that meet may miss each other

Walls = tuple[float, float]


def grid_at(
    bands: list[Band], index: int, page: Page, before: Draft | None, words: set[str]
) -> tuple[Draft, int] | None:
    """The bit table that starts with that band, and how many bands it has.

    `before` is the last block. If the table is the rest of that one, from the page before, it has
    an empty row in the place of the header. `words` are the document's own.
    """
    if any(run.artwork for run in bands[index]):
        return None
    start = index
    while start < min(index + 2, len(bands) - 1) and _is_banner(bands[start]):
        start += 1
    header: list[GridCell] = []
    if numbers := _bit_numbers(bands[start]):
        if not (walls := _walls_under(numbers, bands[start + 1 : start + 4], page)):
            return None
        header = _header(numbers, walls, [run for band in bands[index : start + 1] for run in band])
        top, start = numbers[0].baseline, start + 1
    elif index == 0 and before and before.grid and _is_walled(bands[index][0], before, page):
        walls, top, start = (before.first_left, before.left), 0.0, index
    elif before and before.unread == "bit table":
        return None
    elif walls := _walls_beside_octet(bands[index : index + 3], page):
        header = [GridCell(" ".join(_RULERS[3]), *walls)]
        top, start = bands[index][0].top - 1.5 * bands[index][0].size, index
    else:
        return None
    end = start
    while end < len(bands) and not _ends_table(bands[end], bands[max(end - 1, 0)], walls, page):
        end += 1
    if end == start:
        return None
    below = bands[end][0].middle if end < len(bands) else page.height
    levels = _levels(top, below, walls, page)
    runs = [run for band in bands[start:end] for run in band]
    if len(levels) < 2 or not (levels[0] < runs[0].middle < levels[-1]):
        return None
    while bands[end - 1][0].middle > levels[-1]:
        end -= 1
    runs = [run for band in bands[start:end] for run in band]
    rows = [header, *_rows(runs, levels, walls, page, words)]
    pieces = [Piece(_SEPARATOR.join(cell.text for cell in row), page.number) for row in rows]
    style = Style(runs[0].size)
    return Draft("grid", pieces, style, first_left=walls[0], left=walls[1], grid=rows), end - index


def heads_octets(bands: list[Band]) -> bool:
    """Whether these are bit numbers and the first rows of what is meant as a bit table."""
    return bool(_bit_numbers(bands[0])) and any(_OCTET.match(band[-1].text) for band in bands[1:])


def add_grid(builder: DocumentBuilder, draft: Draft) -> None:
    cells = []
    line_start = builder.position
    for index, (row, piece) in enumerate(zip(draft.grid, draft.pieces, strict=True)):
        position = line_start
        for text, left, right, open_top in row:
            cells.append(Cell(text, position, index, round(20 * left), round(20 * right), open_top))
            position += len(text) + len(_SEPARATOR)
        line_start += len(piece.text) + 1
    builder.add("grid", draft.pieces, draft.section, cells)


def _centre(run: Run) -> float:
    return (run.left + run.right) / 2


def _is_banner(band: Band) -> bool:
    return all(_BANNER.fullmatch(run.text) and not run.artwork for run in band)


def _bit_numbers(band: Band) -> list[Run]:
    runs = [run for run in band if _NUMBERS.fullmatch(run.text)]
    if len(band) > len(runs) + 2 or any(run.artwork for run in band):
        return []
    numbers = [number for run in runs for number in re.findall(r"\d+", run.text)]
    return runs if numbers in _RULERS else []


def _walls_under(numbers: list[Run], following: list[Band], page: Page) -> Walls | None:
    """A table of values has the same header, but no borders close to the bits on both sides."""
    left, right = numbers[0].left, numbers[-1].right
    reach = (right - left) / 6
    for run, *_ in following:
        before = crossing(page.verticals, left - reach, left + 1, run.middle)
        after = crossing(page.verticals, right - 1, right + reach, run.middle)
        if before and after:
            return before[-1].at, after[0].at
    return None


def _walls_beside_octet(bands: list[Band], page: Page) -> Walls | None:
    """With no header, an octet's number beside the first box shows what the table is."""
    label = next((band[-1] for band in bands if _OCTET.match(band[-1].text)), None)
    first = bands[0][0]
    if label:
        walls = crossing(page.verticals, 0, label.left, first.middle)
    elif _FIRST_OCTET.fullmatch(" ".join(run.text for run in bands[0][:-1])):
        label = first
        walls = crossing(page.verticals, label.right, page.width, first.middle)
    else:
        return None
    if (
        len(walls) < 2
        or not first.top - 3 * first.size < walls[0].start < label.middle < walls[0].end
    ):
        return None
    return (walls[0].at, walls[-1].at) if walls[-1].at - walls[0].at > 100 else None


def _is_walled(run: Run, grid: Draft, page: Page) -> bool:
    walls = (grid.first_left, grid.left)
    return all(crossing(page.verticals, x - _SLACK, x + _SLACK, run.middle) for x in walls)


def _header(numbers: list[Run], walls: Walls, runs: list[Run]) -> list[GridCell]:
    if any(" " in run.text for run in numbers):
        cells = [GridCell(" ".join(run.text for run in numbers), *walls)]
    else:
        middles = [(_centre(first) + _centre(second)) / 2 for first, second in pairwise(numbers)]
        edges = pairwise([walls[0], *middles, walls[1]])
        cells = [GridCell(run.text, *pair) for run, pair in zip(numbers, edges, strict=True)]
    before = join_lines(run.text for run in runs if run.right < walls[0])
    after = join_lines(run.text for run in runs if run.left > walls[1])
    return _with_margins(cells, before, after, walls, False)


def _with_margins(
    cells: list[GridCell], before: str, after: str, walls: Walls, open_top: bool
) -> list[GridCell]:
    left, right = walls
    first = [GridCell(before, 0, left, open_top)] if before else []
    return first + cells + ([GridCell(after, right, 2 * right, open_top)] if after else [])


def _ends_table(band: Band, above: Band, walls: Walls, page: Page) -> bool:
    first = band[0]
    if any(run.artwork for run in band) or is_caption(band) or _NOTE.match(first.text):
        return True
    if any(run.left + _SLACK < x < run.right - _SLACK for run in band for x in walls):
        return True
    if crossing(page.verticals, walls[0] - _SLACK, walls[0] + _SLACK, first.middle):
        return False
    # Rows that are left out have dots, and may have no borders.
    far = first.baseline - above[0].baseline > 3 * first.size
    return far or _is_banner(band) or bool(_bit_numbers(band))


def _levels(top: float, bottom: float, walls: Walls, page: Page) -> list[float]:
    """The heights at which rows end. A row that a page's end cuts has only its sides to show it."""
    left, right = walls
    rules = between(page.horizontals, top, bottom)
    heights = [rule.at for rule in rules if rule.start < right - 5 and rule.end > left + 5]
    for wall in between(page.verticals, left - _SLACK, left + _SLACK):
        heights += [y for y in (wall.start, wall.end) if top < y < bottom]
    levels: list[float] = []
    for height in sorted(heights):
        if not levels or height - levels[-1] > 2 * _SLACK:
            levels.append(height)
    return levels


def _rows(
    runs: list[Run], levels: list[float], walls: Walls, page: Page, words: set[str]
) -> Iterator[list[GridCell]]:
    slabs: list[list[Run]] = [[] for _ in levels[1:]]
    for run in runs:
        slabs[min(max(bisect(levels, run.middle) - 1, 0), len(slabs) - 1)].append(run)
    for (top, bottom), slab in zip(pairwise(levels), slabs, strict=True):
        if not slab and bottom == levels[-1]:
            break  # the padding inside a frame round the whole figure
        shift = _shift((top + bottom) / 2, walls, page)
        left, right = walls[0] + shift, walls[1] + shift
        inner = crossing(page.verticals, left + 5, right - 5, (top + bottom) / 2)
        cells = [
            GridCell(
                join_broken([run.full_text for run in slab if start <= _centre(run) < end], words),
                start - shift,
                end - shift,
                not crossing(page.horizontals, top - _SLACK, top + 2 * _SLACK, (start + end) / 2),
            )
            for start, end in pairwise([left, *(wall.at for wall in inner), right])
            if end - start > _SLACK
        ]
        before = _labels([run for run in slab if _centre(run) < left])
        after = _labels([run for run in slab if _centre(run) >= right])
        # A tall box has the numbers of its first and last octets beside it.
        for labels in zip_longest(before or [""], after, fillvalue=""):
            yield _with_margins(cells, *labels, walls, False)
            cells = [cell._replace(text="", open_top=True) for cell in cells]


def _shift(y: float, walls: Walls, page: Page) -> float:
    """Editing leaves whole rows to one side of the header. This is by how much."""
    left, right = walls
    borders = [wall.at for wall in crossing(page.verticals, 0, page.width, y)]
    shifts = (
        first - left
        for first, second in combinations(borders, 2)
        if abs(second - first - (right - left)) < _SLACK
    )
    return min(shifts, key=abs, default=0.0)


def _labels(runs: list[Run]) -> list[str]:
    """What a margin says, with wrapped lines put together."""
    labels: list[str] = []
    for band in bands_of(runs):
        text = " ".join(run.full_text for run in band)
        if labels and (
            _OPEN_LABEL.search(labels[-1])
            or text.startswith("to ")
            or (labels[-1].lower().startswith("octet") and not _OCTET.match(text))
        ):
            labels[-1] += " " + text
        else:
            labels.append(text)
    return labels
