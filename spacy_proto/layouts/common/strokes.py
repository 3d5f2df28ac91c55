"""The marks that one line of box art is made of: horizontal rules and vertical walls."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from . import patterns

BAR = "|"
NO_MARK = ""
VERTICAL_DOTS = (".", ":", "~", "o", '"')


@dataclass(frozen=True, slots=True)
class HorizontalRule:
    """A horizontal border from column `left` to column `right`, both included."""

    left: int
    text: str

    @property
    def right(self) -> int:
        return self.left + len(self.text) - 1

    @property
    def breaks(self) -> list[int]:
        """The columns of marks such as the `//` in `+--//--+`, which say "not to scale"."""
        columns = [self.left + mark.start() for mark in patterns.BREAK_IN_RULE.finditer(self.text)]
        is_ornament = len(columns) > len(self.text) / 4
        return [] if is_ornament else columns


class Wall(NamedTuple):
    """A vertical border. The text beside it stops at `start` and goes on at `end`."""

    column: int
    mark: str
    start: int
    end: int

    @property
    def is_solid(self) -> bool:
        """False for marks such as `~`, `:` and `/`, which say that a field is cut short."""
        return self.mark in ("|", "!", "+", "*")


def find_rules(text: str) -> list[HorizontalRule]:
    """The horizontal borders on a line, without arrows and the dashes of prose."""
    has_strokes = "-" in text or "+" in text or "=" in text or "..." in text
    return list(_rules_on(text)) if has_strokes else []


@lru_cache(maxsize=256)
def _rules_on(text: str) -> tuple[HorizontalRule, ...]:
    if dotted := patterns.DOTTED_RULE.match(text):
        # A border that is dotted throughout closes an optional part, and has no breaks.
        return (HorizontalRule(dotted.start(1), dotted[1].replace(".", "-").replace(" ", "-")),)
    if not patterns.HINT_OF_RULE.search(text):
        return ()
    rules = []
    for found in patterns.HORIZONTAL_RULE.finditer(text):
        run = found.group()
        if len(run) < 3 or not ("-" in run or "=" in run or "~+" in run or "+.+." in run):
            continue
        before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
        if before == "<" or after == ">":
            continue
        has_corners = "+" in run or "-*-*-" in run or "--- ---" in run
        if has_corners or before == after == BAR or run == text.strip():
            opening, closing = BAR * (before == BAR), BAR * (after == BAR)
            rules.append(HorizontalRule(found.start() - len(opening), opening + run + closing))
    return tuple(rules)


def left_side(text: str, left: int) -> Wall | None:
    """The mark on a box's left edge, which may be drawn a column off."""
    for column in (left, left - 1, left + 1):
        if column >= 0 and (found := patterns.LEFT_WALL.match(text, column)):
            if column != left and found.group() == "." and text[column - 1 : column].strip():
                continue
            start = column - (text[column - 1 : column] == found.group() and column > 0)
            return Wall(column, found.group()[0], start, found.end())
    return None


def right_side(text: str, right: int) -> Wall | None:
    """The mark on a box's right edge, which may be drawn a few columns off."""
    walls = [
        Wall(found.end() - 1, found.group()[-1], found.start(), found.end())
        for found in patterns.RIGHT_WALL.finditer(text, max(right - 3, 0), right + 5)
        if found.group() != "." or not text[found.start() - 1 : found.start()].strip()
    ]
    return min(walls, key=lambda wall: abs(wall.column - right), default=None)


def find_walls(text: str, left: int, right: int, corners: Collection[int] = ()) -> list[Wall]:
    """The walls on a line of a box, in order, without whatever stands in its margins.

    `corners` are the columns where the borders above and below start and end.
    """
    first = left_side(text, left)
    start = first.end if first else left
    last = right_side(text, right)
    if last and last.start < start:
        last = None
    stop = last.start if last else len(text)
    sides = {wall.mark for wall in (first, last) if wall}
    bars = "|!" if "!" in sides or (sides == {"~"} and " ! " in text) else BAR
    inner = {
        found.end() - 1: Wall(found.end() - 1, found.group()[0], found.start(), found.end())
        for found in patterns.FREESTANDING_WALL.finditer(text, start)
        if found.end() <= stop and _separates_cells(text, found, start, stop)
    }
    for found in patterns.UPRIGHT_MARK.finditer(text, start, stop):
        column, mark = found.start(), found.group()
        if mark in bars or (column in corners and mark in ":~" and text[column - 1] == " "):
            inner[column] = Wall(column, mark, column, column + 1)
    return [wall for wall in (first, *map(inner.get, sorted(inner)), last) if wall]


def _separates_cells(text: str, mark: re.Match[str], start: int, stop: int) -> bool:
    """Whether a mark is a wall. One that is alone in its box is a vertical ellipsis."""
    beside = text[start : mark.start()] + text[mark.end() : stop]
    return mark.group() == "+" or mark.end() == len(text) or bool(beside.strip(" :~"))
