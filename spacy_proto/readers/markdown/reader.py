"""Reads Markdown, including what converters make of PDF and Word files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from itertools import groupby
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from spacy_proto.model.document import Document, DocumentKind

from ..common.artwork import is_drawn
from ..common.builder import Piece
from ..common.decoding import text_reader
from ..common.figures import find_pictures
from ..common.headings import opens_as_caption
from ..common.listings import set_listings_aside
from ..common.sections import Found, assemble
from ..common.spec_cover import (
    mark_cover,
    mark_standard_clauses,
    opens_as_specification,
    specification_title,
)
from ..html.page import read_fragment
from .inline import InlineReader
from .tables import Row, read_rows, split_cells

_FRONT_MATTER = re.compile(r"---\n(?=[\w-]+ *:)(?:.*\n){1,60}?(?:---|\.\.\.)(?=\n|$)")
_FRONT_TITLE = re.compile(r"^title *: *[\"']?(.*[^\"'\n])", re.MULTILINE)
_ADMONITION = re.compile(r"( *)(?:(?:!!!|\?\?\?\+?) ?[\w -]*|===\+? (?=\"))(?:\"(.*)\")?$")
_FOOTNOTE = re.compile(r"^\[\^\w{1,40}\]: +", re.MULTILINE)
# Pasted text has these after a heading's or a bullet's mark, where CommonMark wants a space.
_NO_BREAK_AFTER_MARK = re.compile(r"^( *(?:#{1,6}|[-*+]))\xa0", re.MULTILINE)
_MARKUP = re.compile(r"\]\(|\*\*|`")
# Converters from HTML write tables without outer bars, and let any cell's paragraphs break them.
_BARE_TABLE_RULE = re.compile(r"^ *--+\|--", re.MULTILINE)
_BAR_BETWEEN_CELLS = re.compile(r" \|(?: |$)|--\|--|^\| ")
_ORDINAL = re.compile(r"\d{1,2}[.)] ")
_GLUED_NOTE = re.compile(r"^((?:NOTE|EXAMPLE)(?: \w{1,3})?:)(?=\S)")
_SIGN = re.compile(r"[•●▪■◦‣·]\s*")
_SPECIFICATION_MARKER = re.compile(r"(?:-(?![-\d]\d)|\d>|(?:[a-z]|\d{1,2}|[ivx]{2,4})\))\s*(?=\S)")
_SENTENCE = re.compile(r"[A-Z]\w*(?: \S+){4,}[a-z][.!]")
_LONGEST_CAPTION = 200


def parse_markdown(source: str, kind: DocumentKind | None = None) -> Document:
    """The document's text is `source` without markup; line numbers are those of `source`."""
    # The parser would count a lone carriage return as a line.
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", " ")
    source = _NO_BREAK_AFTER_MARK.sub(r"\1 ", source)
    has_cover = opens_as_specification(source)
    kind = kind or ("3gpp" if has_cover else "vendor")
    source, title = _without_front_matter(source)
    source, listings = set_listings_aside(source) if kind == "3gpp" else (source, [])
    found = _BlockReader(_FOOTNOTE.sub("- ", _unfold_admonitions(source)), kind).read()
    artwork = (Found("artwork", [Piece(x.text, None, x.number) for x in each]) for each in listings)
    in_order = merge((each for each in found if each.pieces), artwork, key=_line_number)
    document = assemble(in_order, kind, title)
    blocks = list(document.blocks)
    if kind == "3gpp":
        blocks = list(mark_standard_clauses(blocks))
        if has_cover:
            title, blocks = specification_title(blocks), mark_cover(blocks)
    warnings = tuple(find_pictures(blocks))
    return replace(document, title=title or document.title, blocks=tuple(blocks), warnings=warnings)


read_markdown = text_reader(parse_markdown)


def _line_number(found: Found) -> int:
    return found.pieces[0].number or 0


def _without_front_matter(source: str) -> tuple[str, str | None]:
    front = _FRONT_MATTER.match(source)
    if front is None:
        return source, None
    title = _FRONT_TITLE.search(front[0])
    return "\n" * front[0].count("\n") + source[front.end() :], title[1] if title else None


def _unfold_admonitions(source: str) -> str:
    """MkDocs indents the text of notes and tabs, which CommonMark would take for code."""
    lines = source.split("\n")
    margins: list[int] = []
    for index, line in enumerate(lines):
        indent = len(line) - len(line.lstrip(" "))
        while margins and line.strip() and indent < margins[-1] + 4:
            margins.pop()
        lines[index] = line = line[min(indent, 4 * len(margins)) :]
        if opening := _ADMONITION.match(line):
            margins.append(indent)
            # A hard break keeps the title out of the first sentence.
            lines[index] = f"{opening[1]}{opening[2]}  " if opening[2] else ""
    return "\n".join(lines)


class _BlockReader:
    def __init__(self, source: str, kind: DocumentKind) -> None:
        environment: dict[str, Any] = {}
        blocks_only = MarkdownIt("js-default", {"html": True}).disable("inline")
        self._tokens = blocks_only.parse(source, environment)
        self._inline = InlineReader(MarkdownIt("js-default", {"html": True}), environment)
        self._lines = source.split("\n")
        self._has_broken_tables = _BARE_TABLE_RULE.search(source) is not None
        self._kind = kind

    def read(self) -> Iterator[Found]:
        rows: list[Row] = []
        for index, token in enumerate(self._tokens):
            number = token.map[0] + 1 if token.map else 0
            opener = self._tokens[index - 1]
            if token.type in ("fence", "code_block"):
                lines = enumerate(token.content.split("\n"), number + (token.type == "fence"))
                yield Found("artwork", [Piece(t.rstrip(), None, n) for n, t in lines if t.strip()])
            elif token.type == "html_block":
                yield from self._read_html(token.content, number)
            elif token.type == "tr_open":
                # The parser drops the cells beyond the header's, which may be one merged cell.
                rows.append(self._read_row(self._lines[number - 1], number))
            elif token.type == "table_close":
                yield from read_rows(rows)
                rows = []
            elif opener.type == "heading_open":
                pieces = [piece for piece, _ in self._inline.lines(token.content, number)]
                # Converters take any large print for a heading, slogans too.
                is_sentence = _SENTENCE.fullmatch(" ".join(piece.text for piece in pieces))
                yield Found("paragraph" if is_sentence else "heading", pieces, int(opener.tag[1]))
            elif opener.type == "paragraph_open":
                in_list = self._tokens[index - 2].type == "list_item_open"
                yield from self._read_paragraph(token, number, in_list)

    def _read_row(self, line: str, number: int) -> Row:
        return Row([self._inline.text(cell) for cell in split_cells(line)], number)

    def _read_html(self, source: str, number: int) -> Iterator[Found]:
        """A lone tag such as <br> makes HTML of the Markdown under it."""
        for kind, pieces, _ in read_fragment(source, number):
            if kind != "artwork" and any(_MARKUP.search(piece.text) for piece in pieces):
                pieces = [piece._replace(text=self._inline.text(piece.text)) for piece in pieces]
            yield Found(kind, [piece for piece in pieces if piece.text])

    def _read_paragraph(self, token: Token, number: int, in_list: bool) -> Iterator[Found]:
        if drawing := _read_drawing(token, number):
            yield Found("artwork", drawing)
            return
        for are_rows, group in groupby(token.content.split("\n"), self._is_stray_row):
            lines = list(group)
            if are_rows:
                yield from read_rows([self._read_row(t, n) for n, t in enumerate(lines, number)])
            else:
                text = list(self._inline.lines("\n".join(lines), number))
                yield from _split_paragraph(text, in_list, self._kind)
            number += len(lines)

    def _is_stray_row(self, line: str) -> bool:
        if line.startswith("|") and line.rstrip().endswith("|"):
            return True
        return self._has_broken_tables and "`" not in line and bool(_BAR_BETWEEN_CELLS.search(line))


def _read_drawing(token: Token, number: int) -> list[Piece]:
    """A diagram that its author did not fence."""
    lines = [(n, text) for n, text in enumerate(token.content.split("\n"), number) if text.strip()]
    if sum("+-" in text and is_drawn(text) for _, text in lines) < 2:
        return []
    return [Piece(text.rstrip(), None, n) for n, text in lines]


def _split_paragraph(
    lines: list[tuple[Piece, bool]], in_list: bool, kind: DocumentKind
) -> Iterator[Found]:
    """Converters leave list items, and whole paragraphs of 3GPP's, on adjacent lines."""
    marker_pattern = _SPECIFICATION_MARKER if kind == "3gpp" else _SIGN
    found: list[Found] = []
    ended = True
    for piece, forced in lines:
        piece = piece._replace(text=_GLUED_NOTE.sub(r"\1 ", piece.text))
        if marker := marker_pattern.match(piece.text) or (ended and _ORDINAL.match(piece.text)):
            found.append(Found("bullet", [piece._replace(text=piece.text[marker.end() :])]))
        elif not found and in_list:
            found.append(Found("bullet", [piece]))
        elif not found or (ended and not piece.text[0].islower()):
            is_caption = len(piece.text) < _LONGEST_CAPTION and opens_as_caption(piece.text)
            found.append(Found("caption" if is_caption else "paragraph", [piece]))
        else:
            found[-1].pieces.append(piece)
        ended = forced or kind == "3gpp" or found[-1].kind == "caption"
    for each in found:
        yield Found(each.kind, [piece for piece in each.pieces if piece.text])
