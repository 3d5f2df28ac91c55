"""Prepares a page's pixels for OCR: sets the page straight, and lifts its rules off."""

import numpy as np
from numpy.typing import NDArray

from .model import SCAN_DPI
from .rules import Rect, Ruling, crossing

Grey = NDArray[np.uint8]
Mask = NDArray[np.bool_]

GLANCE_DPI = 75  # enough to tell print from a photograph
POINT = SCAN_DPI / 72  # in pixels, as are the lengths below
_STROKE = 11  # wider than a letter's stem or a rule
_CLEARANCE = 6  # the paper between a rule and the text in its cell may be no further off
_CONTRAST = 60
_FAINT = 25  # rules are often grey
_SHADE = 12
_FEWEST_STROKE_PIXELS = 400  # a short word has more, and dust has fewer
_STEEPEST = 0.09  # five degrees
_SHORTEST_RULE = 120  # longer than any thin stroke of a letter
_SHORTEST_WALL = 36  # the height of a row of small print


def has_strokes(grey: Grey) -> bool:
    """Whether there are thin, sharp marks as in print. Bare paper and many photos have none."""
    columns = grey[::4].T
    count = np.count_nonzero(_thin_marks(columns, _CONTRAST) | _thin_marks(~columns, _CONTRAST))
    return bool(4 * count >= _FEWEST_STROKE_PIXELS)


def letters_in_lines(pixels: memoryview) -> float:
    """Roughly how many letters a picture of `GLANCE_DPI` has in lines of print, level or upright.

    A photograph has no bare paper between its strokes, and a logo has only short lines.
    """
    grey = np.asarray(pixels)
    paper = np.median(grey[::4, ::4])
    if paper < 150 or np.mean(grey < paper - _FAINT) > 0.35:
        return 0
    ink = grey < paper - _CONTRAST
    totals = []
    for mask in (ink, ink.T):
        # In strips, since the lines of a scan may slope.
        strips = np.array_split(mask[:, 1:] & ~mask[:, :-1], 4, axis=1)
        totals.append(sum(_strokes_in_lines(np.count_nonzero(each, axis=1)) for each in strips))
    return max(totals) / 1.3


def _strokes_in_lines(strokes: NDArray[np.intp]) -> int:
    """From the strokes in each row of pixels, those in bands as high as a line of print."""
    bands = np.flatnonzero(np.diff(strokes > 6, prepend=False, append=False)).reshape(-1, 2)
    peaks = (int(strokes[top:bottom].max()) for top, bottom in bands if 2 < bottom - top < 16)
    return sum(peak for peak in peaks if peak > 14)


def is_paper(grey: Grey) -> bool:
    return bool(np.percentile(grey[::8, ::8], 2) > 190)


def _thin_marks(grey: Grey, contrast: int, reach: int = _STROKE) -> Mask:
    """The pixels that are darker than those a little above and those a little below."""
    paper = np.minimum(grey[: -2 * reach], grey[2 * reach :])
    mask = np.zeros_like(grey, bool)
    mask[reach:-reach] = grey[reach:-reach] < np.maximum(paper, contrast) - contrast
    return mask


def _rule_pixels(grey: Grey) -> Mask:
    return _thin_marks(grey, _FAINT) | _thin_marks(grey, _FAINT, _CLEARANCE)


def straightened(grey: Grey) -> Grey:
    """A copy, turned by the small angle at which ink gathers best into rows or into columns."""
    ink = _thin_marks(grey, _CONTRAST)[::2, ::2] | _thin_marks(grey.T, _CONTRAST).T[::2, ::2]
    ys, xs = np.nonzero(ink)
    step = len(xs) // 60_000 + 1
    ys, xs = ys[::step], xs[::step]

    def sharpness(slope: float) -> int:
        profiles = (ys - slope * xs, xs + slope * ys)
        counts = (np.bincount(np.rint(each + sum(grey.shape)).astype(int)) for each in profiles)
        return sum(int(np.square(each).sum()) for each in counts)

    rough = max(sorted(np.linspace(-_STEEPEST, _STEEPEST, 61), key=abs), key=sharpness)
    slope = max(rough + np.array(sorted(np.linspace(-0.002, 0.002, 17), key=abs)), key=sharpness)
    # Two shears are as good as a turn at such angles, and blur nothing.
    return np.ascontiguousarray(_sheared(_sheared(grey, slope).T, -slope).T)


def _sheared(grey: Grey, slope: float) -> Grey:
    height, width = grey.shape
    shifts = np.rint((np.arange(width) - width / 2) * slope).astype(int)
    margin = int(np.abs(shifts).max())
    sheared = np.full((height + 2 * margin, width), np.median(grey[::16, ::16]), np.uint8)
    strips = np.unique(shifts, return_index=True, return_counts=True)
    for shift, left, count in zip(*strips, strict=True):
        top = margin - shift
        sheared[top : top + height, left : left + count] = grey[:, left : left + count]
    return sheared


def lift_rules(grey: Grey) -> tuple[Grey, list[Ruling], list[Ruling]]:
    """The picture without its rules, and the horizontal and the vertical ones in points.

    Tesseract passes over text that touches a rule, and reads bits of rule as letters.
    """
    horizontals = _level_lines(_rule_pixels(grey), _SHORTEST_RULE)
    shade_edges = _level_lines(_shade_edges(grey), 3 * _SHORTEST_RULE)
    across = _in_points(horizontals + shade_edges)
    grey = _erased(grey, horizontals)

    def meets_rule(x: float, y: float) -> bool:
        return any(crossing(across, y - 3, y + 3, x + side) for side in (-3, 3))

    uprights = _level_lines(_rule_pixels(grey.T), _SHORTEST_WALL)
    walls = [
        wall
        for wall in _in_points(uprights)
        if (wall.end - wall.start) * POINT > 1.5 * _SHORTEST_RULE
        or (meets_rule(wall.at, wall.start) and meets_rule(wall.at, wall.end))
    ]
    places = ((line, line.top / POINT, line.left / POINT) for line in uprights)
    verticals = [line for line, x, y in places if crossing(walls, x - 0.5, x + 3, y)]
    return _erased(grey.T, verticals).T, across, walls


def _shade_edges(grey: Grey) -> Mask:
    """Where the paper turns darker or lighter, as it does between the rows of a striped table."""
    above, below = grey[:-4], grey[4:]
    return np.pad(np.maximum(above, below) - np.minimum(above, below) > _SHADE, ((2, 2), (0, 0)))


def _erased(grey: Grey, lines: list[Rect]) -> Grey:
    """A copy without those lines. A stroke that crosses one is dark on both sides, and stays."""
    clean = grey.copy(order="K")
    for left, y, right, _ in (map(int, line) for line in lines):
        span = slice(max(left - _STROKE, 0), right + _STROKE)
        rows = [y - _STROKE, y - _CLEARANCE, y + _CLEARANCE, y + _STROKE]
        clean[y - 2 : y + 2, span] = grey[np.clip(rows, 0, len(grey) - 1), span].max(axis=0)
    return clean


def _level_lines(mask: Mask, shortest: int) -> list[Rect]:
    """The boxes of level lines, which may waver by a pixel and be crossed by others."""
    steady = mask.copy(order="C")
    steady[1:] |= mask[:-1]
    ys, xs = np.nonzero(np.diff(steady, prepend=False, append=False))
    ys, starts, ends = ys[::2], xs[::2], xs[1::2]
    long = ends - starts >= 30
    lines: list[Rect] = []
    for y, start, end in zip(*(each[long].tolist() for each in (ys, starts, ends)), strict=True):
        last = lines[-1] if lines else None
        if last and last.top == y and start - last.right < 2 * _STROKE and last.width >= shortest:
            lines[-1] = last._replace(right=end)
        else:
            lines.append(Rect(start, y, end, y + 1))
    return [line for line in lines if line.width >= shortest]


def _in_points(lines: list[Rect]) -> list[Ruling]:
    """Merge lines of pixels into rules: one is several pixels thick, and scanned in steps."""
    rules: list[Ruling] = []
    recent = 0
    for line in sorted(lines, key=lambda line: line.top):
        at, start, end = line.top / POINT, line.left / POINT, line.right / POINT
        while recent < len(rules) and rules[recent].at < at - 3:
            recent += 1
        for other in [r for r in rules[recent:] if r.start < end + 5 and start < r.end + 5]:
            del rules[rules.index(other, recent)]
            start, end = min(start, other.start), max(end, other.end)
        rules.append(Ruling(at, start, end))
    return rules


def ink_in(grey: Grey, box: Rect) -> Mask:
    """The pixels of a word's box that differ from its paper, which may be the darker."""
    left, top, right, bottom = map(int, box)
    patch = grey[max(top - 2, 0) : bottom + 2, max(left - 2, 0) : right + 2]
    darkest, lightest = int(patch.min(initial=255)), int(patch.max(initial=0))
    dark = patch < min((darkest + lightest) / 2, lightest - _FAINT)
    return ~dark if dark.size and dark[0].mean() > 0.5 else dark


def stroke_width(ink: Mask) -> float:
    outline = np.count_nonzero(np.diff(ink, axis=0)) + np.count_nonzero(np.diff(ink, axis=1))
    return 2 * int(np.count_nonzero(ink)) / max(int(outline), 1)
