"""What is done to a page's pixels before OCR: it is set straight, and its rules are lifted off."""

import numpy as np
from numpy.typing import NDArray

from .model import SCAN_DPI, Picture, Rule
from .rules import Box, crossing

Grey = NDArray[np.uint8]
Mask = NDArray[np.bool_]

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


def grey_of(picture: Picture) -> Grey:
    return np.frombuffer(picture.pixels, np.uint8).reshape(picture.height, picture.width)


def has_strokes(grey: Grey) -> bool:
    """Print is thin and sharp, whether dark or light. Bare paper and many photographs are not."""
    columns = grey[::4].T
    count = np.count_nonzero(_thin(columns, _CONTRAST) | _thin(~columns, _CONTRAST))
    return bool(4 * count >= _FEWEST_STROKE_PIXELS)


def is_paper(grey: Grey) -> bool:
    return bool(np.percentile(grey[::8, ::8], 2) > 190)


def _thin(grey: Grey, contrast: int, reach: int = _STROKE) -> Mask:
    """The pixels that are darker than those a little above and those a little below."""
    paper = np.minimum(grey[: -2 * reach], grey[2 * reach :])
    mask = np.zeros_like(grey, bool)
    mask[reach:-reach] = grey[reach:-reach] < np.maximum(paper, contrast) - contrast
    return mask


def _ruled(grey: Grey) -> Mask:
    return _thin(grey, _FAINT) | _thin(grey, _FAINT, _CLEARANCE)


def straightened(grey: Grey) -> Grey:
    """A copy, turned by the small angle at which ink gathers best into rows or into columns."""
    ys, xs = np.nonzero(_thin(grey, _CONTRAST)[::2, ::2] | _thin(grey.T, _CONTRAST).T[::2, ::2])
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
    for shift, left, count in zip(
        *np.unique(shifts, return_index=True, return_counts=True), strict=True
    ):
        top = margin - shift
        sheared[top : top + height, left : left + count] = grey[:, left : left + count]
    return sheared


def lift_rules(grey: Grey) -> tuple[Grey, list[Rule], list[Rule]]:
    """The picture without its rules, and the horizontal and the vertical ones in points.

    Tesseract passes over text that touches a rule, and reads bits of rule as letters.
    """
    horizontals = _lines(_ruled(grey), _SHORTEST_RULE)
    shade_edges = _lines(_steps(grey), 3 * _SHORTEST_RULE)
    across = _in_points(horizontals + shade_edges)
    grey = _erased(grey, horizontals)

    def meets_rule(x: float, y: float) -> bool:
        return any(crossing(across, y - 3, y + 3, x + side) for side in (-3, 3))

    uprights = _lines(_ruled(grey.T), _SHORTEST_WALL)
    walls = [
        wall
        for wall in _in_points(uprights)
        if (wall.end - wall.start) * POINT > 1.5 * _SHORTEST_RULE
        or (meets_rule(wall.at, wall.start) and meets_rule(wall.at, wall.end))
    ]
    verticals = [
        line
        for line in uprights
        if crossing(walls, line.top / POINT - 0.5, line.top / POINT + 3, line.left / POINT)
    ]
    return _erased(grey.T, verticals).T, across, walls


def _steps(grey: Grey) -> Mask:
    """Where the paper turns darker or lighter, as it does between the rows of a striped table."""
    above, below = grey[:-4], grey[4:]
    return np.pad(np.maximum(above, below) - np.minimum(above, below) > _SHADE, ((2, 2), (0, 0)))


def _erased(grey: Grey, lines: list[Box]) -> Grey:
    """A stroke that crosses a line is dark on both its sides, and so stays whole."""
    clean = grey.copy(order="K")
    for left, y, right, _ in (map(int, line) for line in lines):
        span = slice(max(left - _STROKE, 0), right + _STROKE)
        rows = [y - _STROKE, y - _CLEARANCE, y + _CLEARANCE, y + _STROKE]
        clean[y - 2 : y + 2, span] = grey[np.clip(rows, 0, len(grey) - 1), span].max(axis=0)
    return clean


def _lines(mask: Mask, shortest: int) -> list[Box]:
    """The boxes of level lines, which may waver by a pixel and be crossed by others."""
    steady = mask.copy(order="C")
    steady[1:] |= mask[:-1]
    ys, xs = np.nonzero(np.diff(steady, prepend=False, append=False))
    ys, starts, ends = ys[::2], xs[::2], xs[1::2]
    long = ends - starts >= 30
    stretches: list[list[int]] = []
    for y, start, end in zip(*(each[long].tolist() for each in (ys, starts, ends)), strict=True):
        last = stretches[-1] if stretches else [-1, 0, 0]
        if last[0] == y and start - last[2] < 2 * _STROKE and last[2] - last[1] >= shortest:
            last[2] = end
        else:
            stretches.append([y, start, end])
    return [Box(start, y, end, y + 1) for y, start, end in stretches if end - start >= shortest]


def _in_points(lines: list[Box]) -> list[Rule]:
    """A rule is several pixels thick, and a scanned one comes in steps."""
    rules: list[Rule] = []
    recent = 0
    for line in sorted(lines, key=lambda line: line.top):
        at, start, end = line.top / POINT, line.left / POINT, line.right / POINT
        while recent < len(rules) and rules[recent].at < at - 3:
            recent += 1
        for other in [r for r in rules[recent:] if r.start < end + 5 and start < r.end + 5]:
            del rules[rules.index(other, recent)]
            start, end = min(start, other.start), max(end, other.end)
        rules.append(Rule(at, start, end))
    return rules


def ink_in(grey: Grey, box: Box) -> Mask:
    """The pixels of a word's box that differ from its paper, which may be the darker."""
    left, top, right, bottom = map(int, box)
    patch = grey[max(top - 2, 0) : bottom + 2, max(left - 2, 0) : right + 2]
    darkest, lightest = int(patch.min(initial=255)), int(patch.max(initial=0))
    dark = patch < min((darkest + lightest) / 2, lightest - _FAINT)
    return ~dark if dark.size and dark[0].mean() > 0.5 else dark


def stroke_width(ink: Mask) -> float:
    outline = np.count_nonzero(np.diff(ink, axis=0)) + np.count_nonzero(np.diff(ink, axis=1))
    return 2 * int(np.count_nonzero(ink)) / max(int(outline), 1)
