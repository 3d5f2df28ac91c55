"""Cutting a definition out of the sheet, as tokens and comments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy_proto.model.document import Line

from ..common.sheet import SheetLine

_MOST_LINES = 400
# This also bounds how often a line is read again after definitions that are never closed.
_DEEPEST = 8

ATTRIBUTE = r"digitally-signed|public-key-encrypted|(?:stream|block|aead)-ciphered"
WORD = r"\w+(?:\.\w+)*"
_TOKEN = re.compile(rf"""/\*|//|{ATTRIBUTE}|{WORD}|\.\.+|\[\[|\]\]|"[^"]{{0,80}}"|\S""")


class Token(NamedTuple):
    """`row` is the index of its line in the sheet."""

    text: str
    row: int
    column: int

    def place(self, sheet: Sequence[SheetLine]) -> Line:
        return sheet[self.row].part(self.column, self.column + len(self.text))


@dataclass(frozen=True, slots=True)
class Source:
    """A comment's token has the text of all its lines, and the place of its opening mark."""

    lines: range
    tokens: Sequence[Token]
    comments: Sequence[Token]
    is_closed: bool


def cut_out(sheet: Sequence[SheetLine], first: int) -> Source:
    """From a line to the one on which the braces close and the definition has its name."""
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
                said, mark, _ = line.text[position:].partition("*/")
                comments[-1][1].append(said.strip(" *"))
                position, in_comment = position + len(said) + len(mark), not mark
            if not (found := _TOKEN.search(line.text, position)):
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
        if depth <= 0 and not in_comment and not _runs_on(sheet, row + 1, tokens):
            break
    joined = [mark._replace(text=" ".join(" ".join(said).split())) for mark, said in comments]
    return Source(range(first, stop), tokens, joined, is_closed=depth == 0 and not in_comment)


def _opens_comment_anew(sheet: Sequence[SheetLine], row: int) -> bool:
    """Then the comment before was never closed, and has swallowed members."""
    return row < len(sheet) and "/*" in sheet[row].text.partition("*/")[0]


def _runs_on(sheet: Sequence[SheetLine], row: int, tokens: Sequence[Token]) -> bool:
    """The opening brace, or the name after the closing one, may have a line of its own."""
    if row >= len(sheet) or not tokens:
        return False
    text = sheet[row].text.lstrip()
    if tokens[-1].text == "}":
        return bool(re.match(rf"{WORD} ?;", text))
    return text.startswith("{") and tokens[0].row == row - 1 and tokens[-1].text != ";"
