"""Undoes what printers, editors and browsers do to plain text."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from spacy_proto.model.document import Block, Line

from . import patterns


def as_published(text: str) -> str:
    """Lay an RFC out with spaces and form feeds alone. All else keeps its line and column."""
    if banner := patterns.WEB_BANNER.match(text):
        text = patterns.VISIBLE.sub(" ", banner[0]) + text[banner.end() :]
    if any(shown in text for shown in patterns.SHOWN_FORM_FEEDS):
        text = patterns.SHOWN_FORM_FEED.sub(lambda shown: "\f".rjust(len(shown[0])), text)
    text = patterns.RULE_UNDER_FOOTER.sub(lambda rule: rule[1] + " " * len(rule[2]), text)
    return text.replace("\xa0", " ").expandtabs()


def in_source(blocks: Iterable[Block], published: str, source: str) -> tuple[Block, ...]:
    """Make blocks that were found in `as_published(source)` point into `source`."""
    if published == source:
        return tuple(blocks)
    originals = source.split("\n")
    starts, published_starts = _line_starts(source), _line_starts(published)

    def place(line: Line) -> Line:
        index = (line.number or 1) - 1
        original, column = originals[index], line.start - published_starts[index]
        left, right = _index_at(original, column), _index_at(original, column + len(line.text))
        return Line(original[left:right], starts[index] + left, line.page, line.number)

    return tuple(replace(block, lines=tuple(map(place, block.lines))) for block in blocks)


def _line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def _index_at(line: str, column: int) -> int:
    if "\t" not in line:
        return column
    return bisect_left(range(len(line)), column, key=lambda end: len(line[:end].expandtabs()))
