"""The text of Markdown's lines, without emphasis, links, images and tags."""

from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..common.builder import Piece
from . import patterns


class InlineReader:
    """Strips inline markup. `environment` holds the document's link definitions."""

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
                parts.append(_visible_text(token))


def _visible_text(token: Token) -> str:
    if token.type == "text":
        text = patterns.UNPARSED_BOLD.sub(r"\1", patterns.DECORATION.sub("", token.content))
        return patterns.FOOTNOTE_MARK.sub("", text)
    if token.type == "code_inline":
        return token.content
    if token.type == "html_inline":
        # What is not a known tag is a placeholder, as in "ssh <address>".
        tag = patterns.KNOWN_TAG.match(token.content)
        return token.content if tag is None else " " if tag["gap"] else ""
    return ""
