"""A heading cell that spans several rows of a table. Each of those rows is given its words."""

from bisect import bisect
from typing import NamedTuple

from .model import Rule, Run, stacks_of
from .rules import between

_TALLEST = 400  # points
_NARROWEST = 25
_MOST_WORDS = 8


class Span(NamedTuple):
    top: float
    bottom: float
    name: list[Run]


def find_spans(rules: list[Rule], runs: list[Run]) -> list[Span]:
    """Such a cell shows by the rules between its rows, which stop short of it.

    Both lists are sorted from the top, and so is the result.
    """
    spans: list[Span] = []
    tried = float("-inf")
    for rule in rules:
        if rule.at < tried:
            continue
        longer = [
            other
            for other in between(rules, rule.at - _TALLEST, rule.at + _TALLEST)
            if other.start < rule.start - _NARROWEST and other.end > rule.end - 5
        ]
        place = bisect(longer, rule.at, key=lambda other: other.at)
        if not 0 < place < len(longer) or longer[place - 1].at < tried:
            continue
        top, bottom = longer[place - 1 : place + 1]
        tried = bottom.at
        first, last = (bisect(runs, y, key=lambda run: run.middle) for y in (top.at, bottom.at))
        stacks = stacks_of(runs[first:last])
        if len(stacks) > 2 and _is_name(stacks[0], top.start, rule.start, stacks[1]):
            spans.append(Span(top.at, bottom.at, stacks[0]))
    return spans


def _is_name(lines: list[Run], left: float, right: float, beside: list[Run]) -> bool:
    """A few words on close lines, alone in the room that the short rules leave."""
    return (
        all(left - 2 < run.left and run.right < right + 2 and not run.marker for run in lines)
        and all(run.left > right - 2 for run in beside)
        and lines[-1].baseline - lines[0].baseline <= 1.5 * lines[0].size * (len(lines) - 1)
        and sum(len(run.text.split()) for run in lines) <= _MOST_WORDS
    )
