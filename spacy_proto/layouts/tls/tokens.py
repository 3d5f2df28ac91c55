"""Cutting a definition out of the sheet, as tokens and comments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..common.sheet import SheetLine
from . import patterns

_MOST_LINES = 400
# Braces. The limit also bounds how often a line is read again after unclosed definitions.
_DEEPEST = 8


class Token(NamedTuple):
    """A word or a mark. `row` is the index of its line in the sheet."""

    text: str
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class Excerpt:
    """One definition's tokens. A comment is one token, at its opening mark, for all its lines."""

    lines: range
    tokens: Sequence[Token]
    comments: Sequence[Token]
    is_closed: bool


def cut_out(sheet: Sequence[SheetLine], first: int) -> Excerpt:
    """The tokens from a line on, until the braces close and the definition has its name."""
    tokens: list[Token] = []
    comments: list[tuple[Token, list[str]]] = []
    depth, in_comment, stop = 0, False, first
    for row in range(first, min(first + _MOST_LINES, len(sheet))):
        line = sheet[row]
        if row > first and line.kind == "heading":
            break
        position, stop = 0, row + 1
        while True:
            if in_comment:
                words, mark, _ = line.text[position:].partition("*/")
                comments[-1][1].append(words.strip(" *"))
                position, in_comment = position + len(words) + len(mark), not mark
            if not (found := patterns.TOKEN.search(line.text, position)):
                break
            token, position = Token(found[0], row, found.start()), found.end()
            if token.text == "//":
                comments.append((token, [line.text[position:]]))
                break
            if token.text == "/*":
                comments.append((token, []))
                in_comment = True
            elif token.text not in ("[[", "]]"):
                tokens.append(token)
                depth += (token.text == "{") - (token.text == "}")
        if depth > _DEEPEST or (in_comment and _opens_comment_anew(sheet, row + 1)):
            break
        if depth <= 0 and not in_comment and not _continues_definition(sheet, row + 1, tokens):
            break
    joined = [mark._replace(text=" ".join(" ".join(words).split())) for mark, words in comments]
    return Excerpt(range(first, stop), tokens, joined, is_closed=depth == 0 and not in_comment)


def _opens_comment_anew(sheet: Sequence[SheetLine], row: int) -> bool:
    """Whether a line opens a comment, so that the one before was never closed."""
    return row < len(sheet) and "/*" in sheet[row].text.partition("*/")[0]


def _continues_definition(sheet: Sequence[SheetLine], row: int, tokens: Sequence[Token]) -> bool:
    """Whether a line has the definition's opening brace, or the name after its closing one."""
    if row >= len(sheet) or not tokens:
        return False
    text = sheet[row].text.lstrip()
    if tokens[-1].text == "}":
        return bool(patterns.NAME_AND_SEMICOLON.match(text))
    return text.startswith("{") and tokens[0].row == row - 1 and tokens[-1].text != ";"
