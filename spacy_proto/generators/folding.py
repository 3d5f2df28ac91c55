"""Breaks a line of generated Python that is too long, at its operators or within its brackets."""

import re
from collections.abc import Iterator

from .comments import WIDTH

INDENT = "    "
_STRING = re.compile(r'"(?:\\.|[^"\\])*"')
_STATEMENT = re.compile(r"(if |(?:\w+=)?lambda [\w, ]+: |\w+ ?= ?)?(.*?)([,:]?)")
# From the loosest to the tightest.
_OPERATORS = (" (?=or )", " (?=and )", " (?=[-+] )", " (?=// )")


def folded(indent: str, text: str) -> list[str]:
    """`text` is a statement, or an argument with its comma."""
    parts = _STATEMENT.fullmatch(text)
    if len(indent + text) <= WIDTH or not parts:
        return [indent + text]
    head, body, tail = parts.groups("")
    if operands := _operands(body):
        if head:
            return [f"{indent}{head}(", *_inside(indent + INDENT, body), f"{indent}){tail}"]
        operands[-1] += tail
        return [line for operand in operands for line in _in_brackets(indent, operand)]
    return _in_brackets(indent, text)


def _in_brackets(indent: str, text: str) -> list[str]:
    outline = _outline(text)
    start, stop = outline.rfind("("), outline.rfind(")")
    if len(indent + text) <= WIDTH or not 0 <= start < stop - 1:
        return [indent + text]
    inner = _inside(indent + INDENT, text[start + 1 : stop])
    return [indent + text[: start + 1], *inner, indent + text[stop:]]


def _inside(indent: str, text: str) -> list[str]:
    arguments = list(_split(text, ", "))
    if len(indent + text) <= WIDTH or len(arguments) == 1:
        return folded(indent, text)
    return [line for argument in arguments for line in folded(indent, f"{argument},")]


def _operands(text: str) -> list[str]:
    splits = (list(_split(text, operator)) for operator in _OPERATORS)
    return next((operands for operands in splits if len(operands) > 1), [])


def _split(text: str, separator: str) -> Iterator[str]:
    start = 0
    for found in re.finditer(separator, _outline(text)):
        yield text[start : found.start()]
        start = found.end()
    yield text[start:]


def _outline(text: str) -> str:
    """The text with its strings, and all that stands within brackets, blanked out."""
    characters, depth = [], 0
    for character in _STRING.sub(lambda string: "_" * len(string[0]), text):
        depth -= character in ")]}"
        characters.append("_" if depth else character)
        depth += character in "([{"
    return "".join(characters)
