"""Finds the small drawings on a page that stand by themselves, and so may be marks."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any, NamedTuple

from .painted import Rotation
from .rules import Rect

# In points.
_SMALLEST, _LARGEST = 4.5, 26.0
SMALLEST_BOX = 6.5  # a smaller square is a bullet
_THIN = 1.6
_MOST_PARTS = 800  # a page with more is an illustration


class Icon(NamedTuple):
    box: Rect
    frame: Rect | None = None  # the outline of a square in it


def is_mark_sized(box: Rect) -> bool:
    short, long = sorted((box.width, box.height))
    return short > _SMALLEST and long < min(_LARGEST, 1.9 * short)


def lone_drawings(paths: list[dict[str, Any]], rotation: Rotation) -> list[Icon]:
    """Small groups of paths that stand clear of others, as the letters of a logo do not."""
    parts = list(islice(_parts(paths, rotation), _MOST_PARTS))
    if len(parts) == _MOST_PARTS:
        return []
    groups: list[Icon] = []
    for box, frame in sorted(parts, key=lambda part: part.box.top):
        for index in reversed(range(max(len(groups) - 40, 0), len(groups))):
            other = groups[index].box
            reach = 2 if frame or groups[index].frame else max(box.height, other.height, 6)
            across = other.left - reach < box.right and box.left < other.right + reach
            if across and other.top < box.bottom - 0.5 and box.top < other.bottom - 0.5:
                frame = groups[index].frame or frame
                box = Rect(*map(min, box[:2], other[:2]), *map(max, box[2:], other[2:]))
                del groups[index]
        groups.append(Icon(box, frame))
    return [group for group in groups if is_mark_sized(group.box)]


def _parts(paths: list[dict[str, Any]], rotation: Rotation) -> Iterator[Icon]:
    """The small paths, but for the shades of cells. A square may be drawn side by side."""
    dashes: dict[tuple[int, int], list[Rect]] = defaultdict(list)
    uprights = set()
    for path in paths:
        left, top, right, bottom = path["rect"]
        if not 2 * _THIN < max(right - left, bottom - top) < _LARGEST:
            continue
        box, items = rotation.box(path["rect"]), path["items"]
        if box.height < _THIN:
            dashes[round(box.left), round(box.right)].append(box)
        elif box.width < _THIN:
            uprights.add((round(box.left / 2), round((box.top + box.bottom) / 4)))
        elif len(items) > 1 or items[0][0] not in ("re", "qu"):
            yield Icon(box)
        elif "s" in path["type"]:
            yield Icon(box, box if _is_square(box) else None)
    for stack in dashes.values():
        for upper, lower in pairwise(sorted(set(stack), key=lambda dash: dash.top)):
            box = upper._replace(bottom=lower.bottom)
            x, y = round(box.left / 2), round((box.top + box.bottom) / 4)
            near = ((x + right, y + down) for right in (-1, 0, 1) for down in (-1, 0, 1))
            if _is_square(box) and not uprights.isdisjoint(near):
                yield Icon(box, box)


def _is_square(box: Rect) -> bool:
    return box.width > SMALLEST_BOX and abs(box.width - box.height) < 0.18 * box.width
