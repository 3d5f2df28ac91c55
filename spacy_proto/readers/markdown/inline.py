"""Markdown's inline markup to plain lines. What needs HTML's rules is read as HTML."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ..common.builder import Piece
from ..common.formulas import tex_text
from ..common.icon_names import mark_named
from ..common.markup import ReadingNotes
from ..common.symbols import STRAY_SYMBOLS
from ..common.tree import Text, source_lines
from ..html import parse_fragment
from . import patterns

_BREAKS = ("softbreak", "hardbreak")


class TextLine(NamedTuple):
    """A line without its markup, and whether a hard break ends it."""

    piece: Piece
    is_ended: bool


class InlineReader:
    def __init__(self, notes: ReadingNotes, style_sheet: str = "") -> None:
        self.environment: dict[str, Any] = {}  # the definitions of links
        self.notes = notes
        self.style_sheet = style_sheet
        self._parser = MarkdownIt("js-default", {"html": True})
        self._parser.inline.ruler.before("escape", "formula", _read_formula)

    def text(self, markup: str, number: int) -> str:
        return " ".join(line.piece.text for line in self.lines(markup, number))

    def cell(self, markup: str, number: int) -> str:
        """A table's cell, in which a picture is an answer."""
        tokens = self._tokens(markup)
        texts = self._texts(tokens, number, in_cell=True)
        return " ".join("".join(text.text for text in texts).split())

    def lines(self, markup: str, number: int) -> list[TextLine]:
        """The lines that have text."""
        tokens = self._tokens(markup)
        ended, line = set(), number
        for token in tokens:
            ended |= {line} if token.type == "hardbreak" else set()
            line += (token.type in _BREAKS) + token.content.count("\n") * (token.type != "text")
        pieces = source_lines(self._texts(tokens, number, in_cell=False))
        tidy = (piece._replace(text=" ".join(piece.text.split())) for piece in pieces)
        return [TextLine(piece, piece.number in ended) for piece in tidy if piece.text]

    def _tokens(self, markup: str) -> list[Token]:
        return (
            self._parser.parseInline(markup, self.environment)[0].children or [] if markup else []
        )

    def _texts(self, tokens: list[Token], number: int, *, in_cell: bool) -> list[Text]:
        parts = list(_parts(tokens))
        if not any(is_html for _, is_html in parts):
            return [Text("".join(text for text, _ in parts), number)]
        html = "".join(text if is_html else _escaped(text) for text, is_html in parts)
        root = parse_fragment(html, number, self.notes, self.style_sheet, in_cell=in_cell)
        if root.get("unread-mark"):
            self.notes.unread_marks.append(number)
        return list(root.texts())


def _escaped(text: str) -> str:
    """Text for HTML, with its backslashes out of reach of the rule for TeX."""
    return escape(text).replace("\\", "\\<span></span>")


def _parts(tokens: Sequence[Token]) -> Iterator[tuple[str, bool]]:
    """Each token's text, and whether that is HTML."""
    tags = {id(x): patterns.TAG.match(x.content) for x in tokens if x.type == "html_inline"}
    closed = {tag["name"].lower() for tag in tags.values() if tag and tag["end"]}
    inside = ""  # an element with tags of its own, such as <math>
    for token in tokens:
        tag = tags.get(id(token))
        breaks = "\n" * token.content.count("\n")
        name = tag["name"].lower() if tag else ""
        if token.type == "text":
            for index, text in enumerate(patterns.UNPARSED_STRIKE.split(token.content)):
                yield (f"<s>{escape(text)}</s>", True) if index % 2 else (_plain(text), False)
        elif token.type == "code_inline":
            yield token.content, False
        elif token.type == "formula":
            yield tex_text(token.content) + breaks, False
        elif token.type in _BREAKS:
            yield "\n", False
        elif token.type in ("s_open", "s_close"):
            yield "<s>" if token.nesting > 0 else "</s>", True
        elif token.type == "image":
            yield _picture(token) + breaks, True
        elif token.content.startswith("<!--"):
            yield breaks, False
        elif tag and (inside or (name in closed and patterns.PAIRED_TAG.fullmatch(name))):
            if name in ("svg", "math", "select"):
                inside = "" if tag["end"] else name
            yield token.content, True
        elif known := patterns.KNOWN_TAG.match(token.content):
            is_html = not known["gap"] and len(token.content.split()) > 1
            is_html |= bool(tag and tag["end"] and name in ("span", "i", "font", "a"))
            yield (token.content, True) if is_html else (" " * bool(known["gap"]) + breaks, False)
        else:  # a placeholder, as in "ssh <address>"
            yield token.content, False


def _picture(image: Token) -> str:
    alt = " ".join(image.content.split())
    attributes = {**image.attrs, "alt": alt}
    return "<img {}>".format(" ".join(f'{k}="{escape(str(v))}"' for k, v in attributes.items()))


def _plain(text: str) -> str:
    text = patterns.UNPARSED_BOLD.sub(r"\1", patterns.DECORATION.sub("", text.replace("\n", " ")))
    text = patterns.CLOSED_EXPONENT.sub(r"\1", patterns.FOOTNOTE_MARK.sub("", text))
    return patterns.SHORT_CODE.sub(_emoji, text).translate(STRAY_SYMBOLS)


def _emoji(code: re.Match[str]) -> str:
    return mark_named(code[1]) or code[0]


def _read_formula(state: StateInline, is_silent: bool) -> bool:
    """A rule for the parser, which would take TeX's backslashes and underscores for markup."""
    found = patterns.FORMULA.match(state.src, state.pos, state.posMax)
    if not (found and (found["display"] or patterns.SIGN_OF_TEX.search(found[0]))):
        return False
    if not is_silent:
        state.push("formula", "", 0).content = found[found.lastgroup or 0]
    state.pos = found.end()
    return True
