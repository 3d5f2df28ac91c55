"""Finds the cells that stand beside several rows, in a table that has rules only across."""

from bisect import bisect
from typing import NamedTuple

from .columns import stacks_of
from .model import TextRun, bands_of, right_of
from .rules import Ruling, between

_TALLEST_CELL = 400  # points
_NARROWEST_TALL_CELL = 25
_MOST_WORDS_IN_NAME = 8


class TallCell(NamedTuple):
    top: float
    bottom: float
    name: list[TextRun]


def find_tall_cells(rules: list[Ruling], runs: list[TextRun]) -> list[TallCell]:
    """The cells beside several rows, whose rules stop short. All lists are sorted from the top."""
    cells: list[TallCell] = []
    tried = float("-inf")
    for rule in rules:
        around = _longer_rules_around(rule, rules, _TALLEST_CELL) if rule.at >= tried else []
        if not around or around[0].at < tried:
            continue
        top, bottom = around
        tried = bottom.at
        stacks = stacks_of(runs_between(runs, top.at, bottom.at))
        if len(stacks) > 2 and _is_name(stacks[0], top.start, rule.start, stacks[1]):
            cells.append(TallCell(top.at, bottom.at, stacks[0]))
    return cells


def is_within_row(rule: Ruling, rules: list[Ruling], runs: list[TextRun]) -> bool:
    """Whether a rule only parts values: one name stands beside those on both its sides."""
    around = _longer_rules_around(rule, rules, 150)
    stacks = stacks_of(runs_between(runs, around[0].at, around[1].at)) if around else []
    if len(stacks) != 2:
        return False
    name, values = stacks
    one_name = name[-1].baseline - name[0].baseline < 1.5 * name[0].size * len(name)
    return one_name and right_of(name) < rule.start and len(bands_of(values)) == len(values)


def runs_between(runs: list[TextRun], top: float, bottom: float) -> list[TextRun]:
    first, last = (bisect(runs, y, key=lambda run: run.middle) for y in (top, bottom))
    return runs[first:last]


def _longer_rules_around(rule: Ruling, rules: list[Ruling], reach: float) -> list[Ruling]:
    """The nearest rule above and the nearest below that start further left, if there are both."""
    near = between(rules, rule.at - reach, rule.at + reach)
    longer = [
        r for r in near if r.start < rule.start - _NARROWEST_TALL_CELL and r.end > rule.end - 5
    ]
    place = bisect(longer, rule.at, key=lambda other: other.at)
    return longer[place - 1 : place + 1] if 0 < place < len(longer) else []


def _is_name(lines: list[TextRun], left: float, right: float, beside: list[TextRun]) -> bool:
    """Whether these are a few words on close lines, alone in the room that short rules leave."""
    return (
        all(left - 2 < run.left and run.right < right + 2 and not run.marker for run in lines)
        and all(run.left > right - 2 for run in beside)
        and lines[-1].baseline - lines[0].baseline <= 1.5 * lines[0].size * (len(lines) - 1)
        and sum(len(run.text.split()) for run in lines) <= _MOST_WORDS_IN_NAME
    )
