"""Drops the numbers that drafts, patents and legal papers have beside their lines."""

from collections import Counter, defaultdict
from itertools import pairwise

from ..common.grouping import grouped
from . import patterns
from .model import Page, TextRun, bands_of, left_of, right_of

_FEWEST = 3


def drop_line_numbers(pages: list[Page]) -> None:
    """Drop columns of rising numbers in a margin, if sentences flow on past them.

    That tells them from a table's or a list's numbers. What one page shows holds for the others.
    """
    columns = [(page, column) for page in pages for column in _margin_columns(page)]
    numbered = [column for page, column in columns if _counts_lines(column, page)]
    places = {(round(left_of(each)), round(right_of(each)), each[0].size) for each in numbered}
    for page, column in columns:
        left, right = left_of(column), right_of(column)
        if any(a < right and left < b and size == column[0].size for a, b, size in places):
            dropped = set(column)
            page.runs = [run for run in page.runs if run not in dropped]


def _margin_columns(page: Page) -> list[list[TextRun]]:
    """The numbers to the left of all other text of a page's body, and those to its right."""
    numbers = [run for run in page.runs if len(run.text) < 8 and run.text.strip().isdecimal()]
    if not numbers:
        return []
    by_place = sorted(numbers, key=lambda run: run.left)
    stacks = grouped(by_place, lambda stack, run: run.left < stack[0].right + 2 * run.size)
    columns = []
    for stack in map(_in_commonest_size, stacks[:1] + stacks[1:][-1:]):
        stack.sort(key=lambda run: run.baseline)
        top, bottom, members = stack[0].top, stack[-1].bottom, set(stack)
        others = [run for run in page.runs if top < run.baseline < bottom and run not in members]
        if others and (right_of(stack) < left_of(others) or left_of(stack) > right_of(others)):
            columns.append(stack)
    return columns


def _in_commonest_size(runs: list[TextRun]) -> list[TextRun]:
    by_size = defaultdict(list)
    for run in runs:
        by_size[run.size].append(run)
    return max(by_size.values(), key=len)


def _counts_lines(column: list[TextRun], page: Page) -> bool:
    steps = Counter(int(second.text) - int(first.text) for first, second in pairwise(column))
    if len(column) < _FEWEST or max(steps[1], steps[5], steps[10]) < 0.8 * steps.total():
        return False
    members = set(column)
    bands = bands_of(run for run in page.runs if run not in members)
    longest = max(right_of(band) - band[0].left for band in bands)
    heights = {round(run.baseline + shift) for run in column for shift in (-2, -1, 0, 1, 2)}
    flowing = 0
    for above, below in pairwise(bands):
        is_full = right_of(above) - above[0].left > max(0.75 * longest, 20 * above[0].size)
        unbroken = all(b.left - a.right < 1.5 * a.size for a, b in pairwise(above))
        if is_full and unbroken and round(below[0].baseline) in heights:
            is_open = not patterns.SENTENCE_END.search(above[-1].text.rstrip())
            flowing += is_open and bool(patterns.LOWER_CASE_WORD.match(below[0].text.lstrip()))
    return flowing >= max(2, 0.15 * len(column))
