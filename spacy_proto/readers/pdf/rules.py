"""Reduces a page's drawings to rules: the lines that a reader would see between cells."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ..common.grouping import grouped

_THIN = 3.0
_WHITE = (1.0, 1.0, 1.0)
_SHADES_REMEMBERED = 60  # bounds the work on a page that is one large illustration
_MOST_SHADES = 500
_NARROWEST_CELL = 10


class Ruling(NamedTuple):
    """A rule: a drawn line, or a shaded box's edge. It lies at `at`, from `start` to `end`."""

    at: float
    start: float
    end: float


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, other: "Rect") -> bool:
        across = self.left - 1 <= other.left and other.right <= self.right + 1
        return across and self.top - 1 <= other.top and other.bottom <= self.bottom + 1


class DrawnShape(NamedTuple):
    box: Rect
    fill: tuple[float, ...] | None
    stroked: bool
    square: bool = True  # has no curves


class Drawing(NamedTuple):
    horizontals: list[Ruling]
    verticals: list[Ruling]
    dots: list[tuple[float, float]]  # their middles
    shades: list[DrawnShape]
    seams: list[Ruling]


def find_rules(shapes: Iterable[DrawnShape]) -> Drawing:
    horizontals, verticals, dots = [], [], []
    outlined: list[Rect] = []
    shades: list[DrawnShape] = []
    for shape in shapes:
        box = shape.box
        width, height = box.right - box.left, box.bottom - box.top
        if 1.5 < width < 6.5 and abs(width - height) < 0.5:
            dots.append(((box.left + box.right) / 2, (box.top + box.bottom) / 2))
        elif height < _THIN and width > height:
            horizontals.append(Ruling((box.top + box.bottom) / 2, box.left, box.right))
        elif width < _THIN:
            verticals.append(Ruling((box.left + box.right) / 2, box.top, box.bottom))
        elif shape.square and shape.stroked:
            outlined.append(box)
        elif shape.square and shape.fill:
            _add_shade(shades, shape)
    for left, top, right, bottom in outlined + [shade.box for shade in shades]:
        horizontals += [Ruling(top, left, right), Ruling(bottom, left, right)]
        verticals += [Ruling(left, top, bottom), Ruling(right, top, bottom)]
    floors, walls = _joined(horizontals, 5, 20), _joined(verticals, 1, 7)
    return Drawing(floors, walls, dots, shades[:_MOST_SHADES], _seams(horizontals, floors, walls))


def _seams(pieces: list[Ruling], floors: list[Ruling], walls: list[Ruling]) -> list[Ruling]:
    """The unseen borders in a framed table, which show where its rules are pieced together."""
    pieces = sorted(piece for piece in pieces if piece.end - piece.start > _NARROWEST_CELL)
    seams = set()
    for wall in walls:
        met = [
            f for f in between(floors, wall.start - 2, wall.end + 2) if abs(f.start - wall.at) < 3
        ]
        joints = [
            {round(piece.start) for piece in between(pieces, floor.at, floor.at + 1)}
            for floor in met
        ]
        if len(met) > 1 and wall.end > met[-1].at + _NARROWEST_CELL:  # cut off by the page's end
            met, joints = [*met, met[-1]._replace(at=wall.end)], [*joints, joints[-1]]
        for (top, upper), (bottom, lower) in pairwise(zip(met, joints, strict=True)):
            seams |= {
                Ruling(x, top.at, bottom.at)
                for x in upper & lower
                if top.start + _NARROWEST_CELL < x < top.end
                and not any(
                    w.start < wall.end and w.end > wall.start for w in between(walls, x - 3, x + 3)
                )
            }
    return sorted(seams)


def _add_shade(shades: list[DrawnShape], shape: DrawnShape) -> None:
    """Keep a shaded box if its edges show. Word shades a cell, and then each line in it again."""
    box = shape.box
    beneath = (each for each in reversed(shades[-_SHADES_REMEMBERED:]) if each.box.holds(box))
    if shape.fill == next((each.fill for each in beneath), _WHITE):
        return
    if shades and shades[-1].fill == shape.fill:
        last = shades[-1].box
        steps = (last.left - box.left, last.right - box.right, last.bottom - box.top)
        if all(abs(step) < 0.3 for step in steps):
            shades[-1] = shape._replace(box=box._replace(top=last.top))
            return
    shades.append(shape)


def _joined(pieces: list[Ruling], widest_gap: float, shortest: float) -> list[Ruling]:
    """Join the pieces of each rule, since tables are drawn cell by cell."""
    rules: list[Ruling] = []
    for level in grouped(sorted(pieces), lambda level, piece: piece.at - level[0].at <= 1):
        at = level[0].at
        for _, start, end in sorted(level, key=lambda piece: piece.start):
            if rules and rules[-1].at == at and start - rules[-1].end <= widest_gap:
                if end > rules[-1].end:
                    rules[-1] = Ruling(at, rules[-1].start, end)
            else:
                rules.append(Ruling(at, start, end))
    return [rule for rule in rules if rule.end - rule.start >= shortest]


def between(rules: list[Ruling], low: float, high: float) -> list[Ruling]:
    """Those of the sorted rules that lie from `low` to `high`."""
    # Tuples compare much faster than a key function is called.
    return rules[bisect_left(rules, (low,)) : bisect_right(rules, (high, inf))]


def crossing(rules: list[Ruling], low: float, high: float, through: float) -> list[Ruling]:
    """Those of the sorted rules that a line from `low` to `high`, at `through`, would cross."""
    near = between(rules, low, high)
    return near and [rule for rule in near if rule.start <= through <= rule.end]
