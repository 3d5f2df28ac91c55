"""The text of Markdown's lines, without emphasis, links, images and tags."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..common.builder import Piece

_DECORATION = re.compile(
    r"^\[![A-Z]+\]|^///(?: [\w-]+)?$|\{:? ?(?:[#.][\w-]+|[\w-]+=)[^{}]{0,200}\}|^\[TOC\]$"
)
_TAG = re.compile(
    r"</?(?:(?P<gap>br|p|div|li|ul|ol|pre|td|th|tr|table|hr)|a|b|i|u|s|em|strong|span|font|sub|sup"
    r"|code|kbd|tt|img|small|big|mark|ins|del|center|abbr|var|samp|details|summary)[\s/>]|<!--",
    re.IGNORECASE,
)
# Converters put spaces and punctuation where CommonMark does not let emphasis end.
_UNPARSED_BOLD = re.compile(r"(?<![*\d])\*\*([^*]{1,200})\*\*(?!\*)")
_FOOTNOTE_MARK = re.compile(r"\[\^\w{1,40}\]")


class InlineReader:
    """`environment` holds the document's link definitions."""

    def __init__(self, parser: MarkdownIt, environment: dict[str, Any]) -> None:
        self._parser = parser
        self._environment = environment

    def text(self, markup: str) -> str:
        return " ".join(piece.text for piece, _ in self.lines(markup, 0))

    def lines(self, markup: str, number: int) -> Iterator[tuple[Piece, bool]]:
        """The lines that have text, each with whether the author forced a break after it."""
        tokens: list[Token] = []
        if markup:
            tokens = self._parser.parseInline(markup, self._environment)[0].children or []
        parts: list[str] = []
        for token in [*tokens, Token("softbreak", "", 0)]:
            if token.type in ("softbreak", "hardbreak"):
                if text := " ".join("".join(parts).split()):
                    yield Piece(text, None, number), token.type == "hardbreak"
                parts = []
                number += 1
            else:
                parts.append(_shown(token))


def _shown(token: Token) -> str:
    if token.type == "text":
        text = _UNPARSED_BOLD.sub(r"\1", _DECORATION.sub("", token.content))
        return _FOOTNOTE_MARK.sub("", text)
    if token.type == "code_inline":
        return token.content
    if token.type == "html_inline":
        # What is not a known tag is a placeholder, as in "ssh <address>".
        tag = _TAG.match(token.content)
        return token.content if tag is None else " " if tag["gap"] else ""
    return ""
