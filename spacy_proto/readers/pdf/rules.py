"""A page's drawings, boiled down to the lines that a reader would see between cells."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from .model import Rule, Run

_THIN = 3.0
_WHITE = (1.0, 1.0, 1.0)
_SHADES_REMEMBERED = 60  # bounds the work on a page that is one large illustration


class Box(NamedTuple):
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

    def holds(self, other: "Box") -> bool:
        return (
            self.left - 1 <= other.left
            and self.top - 1 <= other.top
            and other.right <= self.right + 1
            and other.bottom <= self.bottom + 1
        )


class Shape(NamedTuple):
    box: Box
    fill: tuple[float, ...] | None
    stroked: bool
    square: bool = True


def find_rules(shapes: Iterable[Shape]) -> tuple[list[Rule], list[Rule], list[tuple[float, float]]]:
    """The horizontal rules, the vertical rules, and the middles of dots."""
    horizontals, verticals, dots = [], [], []
    outlined: list[Box] = []
    shades: list[Shape] = []
    for shape in shapes:
        box = shape.box
        width, height = box.width, box.height
        if 1.5 < width < 6.5 and abs(width - height) < 0.5:
            dots.append(((box.left + box.right) / 2, (box.top + box.bottom) / 2))
        elif height < _THIN and width > height:
            horizontals.append(Rule((box.top + box.bottom) / 2, box.left, box.right))
        elif width < _THIN:
            verticals.append(Rule((box.left + box.right) / 2, box.top, box.bottom))
        elif shape.square and shape.stroked:
            outlined.append(box)
        elif shape.square and shape.fill:
            _add_shade(shades, shape)
    for left, top, right, bottom in outlined + [shade.box for shade in shades]:
        horizontals += [Rule(top, left, right), Rule(bottom, left, right)]
        verticals += [Rule(left, top, bottom), Rule(right, top, bottom)]
    return _joined(horizontals, 5, 20), _joined(verticals, 1, 7), dots


def _add_shade(shades: list[Shape], shape: Shape) -> None:
    """Word shades a cell, and then each line in it again: such edges cannot be seen."""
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


def _joined(pieces: list[Rule], widest_gap: float, shortest: float) -> list[Rule]:
    """Tables are drawn cell by cell, so one rule comes in many pieces."""
    levels: list[list[Rule]] = []
    for piece in sorted(pieces):
        if not levels or piece.at - levels[-1][0].at > 1:
            levels.append([])
        levels[-1].append(piece)
    rules: list[Rule] = []
    for level in levels:
        at = level[0].at
        for _, start, end in sorted(level, key=lambda piece: piece.start):
            if rules and rules[-1].at == at and start - rules[-1].end <= widest_gap:
                if end > rules[-1].end:
                    rules[-1] = Rule(at, rules[-1].start, end)
            else:
                rules.append(Rule(at, start, end))
    return [rule for rule in rules if rule.end - rule.start >= shortest]


def between(rules: list[Rule], low: float, high: float) -> list[Rule]:
    """Those of the sorted rules that lie from `low` to `high`."""
    first = bisect_left(rules, low, key=lambda rule: rule.at)
    return rules[first : bisect_right(rules, high, key=lambda rule: rule.at)]


def crossing(rules: list[Rule], low: float, high: float, through: float) -> list[Rule]:
    """Those of the sorted rules that a line from `low` to `high`, at `through`, would cross."""
    return [rule for rule in between(rules, low, high) if rule.start <= through <= rule.end]


def without_underlines(horizontals: list[Rule], runs: list[Run]) -> list[Rule]:
    underlines = {
        rule
        for run in runs
        for rule in between(horizontals, run.top, run.baseline + 0.35 * run.size)
        if rule.start > run.left - 1.5 and rule.end < run.right + 0.5 * run.size
    }
    return [rule for rule in horizontals if rule not in underlines]
