"""Tells ticks, crosses and check boxes by their looks, in a picture some 30 pixels wide."""

from collections import Counter
from itertools import compress, count, groupby

from .painted import Bitmap

_Pixels = set[tuple[int, int]]
PIXELS_A_MARK = 32
RING = "○"  # an empty radio button, if others stand near it, and else a mere circle
DOTTED_RING = "◉"
_CONTRAST = 30
_IN_A_BOX = {"✓": "☑", "✗": "☒", "●": "☑", "": "☐"}
_IN_A_RING = {"✓": "✓", "✗": "✗", "●": DOTTED_RING, "": RING}


def mark_in(bitmap: Bitmap) -> str | None:
    """One of "✓✗☑☒☐", `RING` or `DOTTED_RING`, if the picture clearly shows it."""
    ink = _ink(bitmap, 0.35)
    if (mark := _mark(ink)) or 2 * len(ink) < sum(map(len, bitmap)):
        return mark
    return _mark(_ink(bitmap, 0.75))  # a dark mark on a lighter badge


def box_with(inside: Bitmap) -> str | None:
    """The check box that has this inside its frame."""
    shape = _shape(_ink(inside, 0.35))
    darkest = min(b"".join(inside), default=0)
    # A square of colour is a key to a chart.
    if shape is None or (shape == "" and darkest < 200) or (shape == "●" and darkest > 110):
        return None
    return _IN_A_BOX[shape]


def _ink(bitmap: Bitmap, share: float) -> _Pixels:
    """The pixels that differ from the picture's rim by that share of the greatest difference."""
    rim = b"".join([*bitmap[:1], *bitmap[-1:], *(row[:1] + row[-1:] for row in bitmap)])
    if not rim:
        return set()
    ((ground, _),) = Counter(rim).most_common(1)
    greys = set(b"".join(bitmap))
    greatest = max(max(greys) - ground, ground - min(greys))
    least = max(_CONTRAST, share * greatest)
    is_ink = bytes(abs(grey - ground) > least for grey in range(256))
    # A line from edge to edge is the border of a cell.
    rows = ((y, row) for y, row in enumerate(bitmap) if max(row) > ground - _CONTRAST)
    return {(x, y) for y, row in rows for x in compress(count(), row.translate(is_ink))}


def _mark(ink: _Pixels) -> str | None:
    if not ink:
        return None
    ink, width, height = _cropped(ink)
    if not 0.55 < width / height < 1.9:
        return None
    body = _enclosed(ink)
    if len(body) < 0.7 * width * height:
        return shape if (shape := _shape(ink)) in ("✓", "✗") else None
    if not 0.85 < width / height < 1.18:
        return None
    holes = body - ink
    if len(holes) < 0.4 * len(body) and (shape := _shape(holes)) in ("✓", "✗"):
        return shape  # light on a solid badge
    is_square = len(body) > 0.88 * width * height
    offsets = {
        (x, y): (abs((x + 0.5) / width - 0.5), abs((y + 0.5) / height - 0.5)) for x, y in ink
    }
    if is_square:
        inside = {pixel for pixel, (dx, dy) in offsets.items() if max(dx, dy) < 0.34}
    else:
        inside = {pixel for pixel, (dx, dy) in offsets.items() if dx * dx + dy * dy < 0.115}
    if len(holes) < 0.15 * len(body) or (shape := _shape(inside)) is None:
        return None
    if shape == "" and sum(x / width + y / height for x, y in ink) > 1.08 * len(ink):
        return None  # it has a shadow, and so is a bullet
    return (_IN_A_BOX if is_square else _IN_A_RING)[shape]


def _shape(ink: _Pixels) -> str | None:
    """Gives "✓", "✗", "●" for a solid dot or square, "" for nothing, and None for anything else."""
    if len(ink) < 4:
        return ""
    ink, width, height = _cropped(ink)
    if min(width, height) < 6 or not 0.55 < width / height < 1.9:
        return None
    rows = [[(x, y) in ink for x in range(width)] for y in range(height)]
    columns = [list(column) for column in zip(*rows, strict=True)]
    if _has_waist(rows) and _has_waist(columns):
        return "✗" if len(_enclosed(ink)) < 1.2 * len(ink) else None
    if _is_tick(columns):
        return "✓"
    is_solid = len(ink) > 0.72 * width * height and all(_strokes(row) == 1 for row in rows)
    return "●" if is_solid and 0.8 < width / height < 1.25 else None


def _cropped(ink: _Pixels) -> tuple[_Pixels, int, int]:
    xs, ys = zip(*ink, strict=True)
    left, top = min(xs), min(ys)
    return {(x - left, y - top) for x, y in ink}, max(xs) - left + 1, max(ys) - top + 1


def _enclosed(ink: _Pixels) -> _Pixels:
    """The ink, and the pixels that have ink on all four sides."""

    def spanned(pixels: list[tuple[int, int]]) -> _Pixels:
        last, first = dict(pixels), dict(reversed(pixels))
        return {(a, b) for a in first for b in range(first[a], last[a] + 1)}

    across = spanned(sorted((y, x) for x, y in ink))
    return spanned(sorted(ink)) & {(x, y) for y, x in across}


def _strokes(line: list[bool]) -> int:
    return sum(dark for dark, _ in groupby(line))


def _has_waist(lines: list[list[bool]]) -> bool:
    """Whether two strokes meet near the middle, and part again."""
    counts = [_strokes(line) for line in lines]
    pairs = [index for index, each in enumerate(counts) if each == 2]
    if len(pairs) < 0.25 * len(lines) or 0 in counts or sum(each > 2 for each in counts) > 2:
        return False
    if any(sum(line) > 0.85 * len(line) for line in lines[len(lines) // 2 - 1 :][:2]):
        return False  # a star
    return any(
        counts[index] == 1 and sum(lines[index]) < 0.7 * len(lines[index])
        for index in range(pairs[0], pairs[-1])
        if 0.3 < index / len(lines) < 0.7
    )


def _is_tick(columns: list[list[bool]]) -> bool:
    """Whether one stroke goes a short way down, and then a long way up."""
    if not all(map(any, columns)) or sum(_strokes(each) > 1 for each in columns) > 2:
        return False
    height = len(columns[0])
    tops = [column.index(True) / height for column in columns]
    bottoms = [1 - column[::-1].index(True) / height for column in columns]
    lowest = [index for index, bottom in enumerate(bottoms) if bottom == 1]
    corner = lowest[len(lowest) // 2]
    halfway = (corner + len(columns)) // 2
    return (
        0.12 < corner / len(columns) < 0.55
        and min(tops[: corner + 1]) > 0.18
        and bottoms[0] < 0.92
        and max(tops[corner:halfway]) > max(0.45, min(tops[:corner]) + 0.06)
        and 0.15 < (tops[halfway] + bottoms[halfway]) / 2 < 0.65
        and bottoms[halfway] - tops[halfway] < 0.55
        and bottoms[-1] < 0.4
    )
