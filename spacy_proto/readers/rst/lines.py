"""Finds by indentation where reStructuredText's elements end, and what they enclose."""

import re
from collections.abc import Callable
from typing import NamedTuple


class RstLine(NamedTuple):
    """A line of the file, less the indentation of what encloses it."""

    text: str
    number: int


def is_indented(text: str) -> bool:
    return not text or text[0] == " "


def end_of(lines: list[RstLine], start: int, goes_on: Callable[[str], bool]) -> int:
    """The index of the first line after `start` that does not go on."""
    return next((i for i in range(start + 1, len(lines)) if not goes_on(lines[i].text)), len(lines))


def dedented(lines: list[RstLine], at_most: int | None = None) -> list[RstLine]:
    indents = [len(text) - len(text.lstrip(" ")) for text, _ in lines if text]
    margin = min(indents if at_most is None else [*indents, at_most], default=0)
    return [RstLine(text[margin:], number) for text, number in lines]


def body_of(marker: re.Match[str], lines: list[RstLine], limit: int | None = None) -> list[RstLine]:
    """What a marker opens: the rest of its line, and the lines that are indented under it."""
    return [RstLine(marker.string[marker.end() :], lines[0].number), *dedented(lines[1:], limit)]
