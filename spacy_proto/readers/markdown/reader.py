"""Reads Markdown, including what converters make of PDF and Word files."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import merge
from itertools import groupby
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from spacy_proto.model.document import Document, DocumentKind

from ..common import spec_3gpp
from ..common.artwork import is_drawn
from ..common.builder import Piece
from ..common.decoding import text_reader
from ..common.figures import with_picture_warnings
from ..common.headings import is_caption_text
from ..common.markup import MarkupBlock, MarkupRow, build_document
from ..html.page import read_fragment
from . import patterns
from .inline import InlineReader
from .tables import read_rows, split_cells


def parse_markdown(source: str, kind: DocumentKind | None = None) -> Document:
    """Find the blocks. The text is `source` without markup; line numbers are those of `source`."""
    # The parser would count a lone carriage return as a line.
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", " ")
    source = patterns.NO_BREAK_AFTER_MARK.sub(r"\1 ", source)
    has_cover = spec_3gpp.has_cover(source)
    kind = kind or ("3gpp" if has_cover else "vendor")
    source, title = _without_front_matter(source)
    source, listings = spec_3gpp.set_listings_aside(source) if kind == "3gpp" else (source, [])
    found = _MarkdownReader(patterns.FOOTNOTE.sub("- ", _unfold_admonitions(source)), kind).read()
    code = ([Piece(line.text, None, line.number) for line in lines] for lines in listings)
    artwork = (MarkupBlock("artwork", pieces) for pieces in code)
    filled = (block for block in found if block.pieces)
    in_order = merge(filled, artwork, key=lambda block: block.pieces[0].number or 0)
    document = build_document(in_order, kind, title)
    if kind == "3gpp":
        document = replace(document, blocks=tuple(spec_3gpp.mark_standard_clauses(document.blocks)))
        document = spec_3gpp.with_cover(document) if has_cover else document
    return with_picture_warnings(document)


read_markdown = text_reader(parse_markdown)


def _without_front_matter(source: str) -> tuple[str, str | None]:
    front = patterns.FRONT_MATTER.match(source)
    if front is None:
        return source, None
    title = patterns.FRONT_TITLE.search(front[0])
    return "\n" * front[0].count("\n") + source[front.end() :], title[1] if title else None


def _unfold_admonitions(source: str) -> str:
    """Remove MkDocs' indentation of notes and tabs, which CommonMark would take for code."""
    lines = source.split("\n")
    margins: list[int] = []
    for index, line in enumerate(lines):
        indent = len(line) - len(line.lstrip(" "))
        while margins and line.strip() and indent < margins[-1] + 4:
            margins.pop()
        lines[index] = line = line[min(indent, 4 * len(margins)) :]
        if opening := patterns.ADMONITION.match(line):
            margins.append(indent)
            # A hard break keeps the title out of the first sentence.
            lines[index] = f"{opening[1]}{opening[2]}  " if opening[2] else ""
    return "\n".join(lines)


class _MarkdownReader:
    def __init__(self, source: str, kind: DocumentKind) -> None:
        environment: dict[str, Any] = {}
        blocks_only = MarkdownIt("js-default", {"html": True}).disable("inline")
        self._tokens = blocks_only.parse(source, environment)
        self._inline = InlineReader(MarkdownIt("js-default", {"html": True}), environment)
        self._lines = source.split("\n")
        self._has_broken_tables = patterns.BARE_TABLE_RULE.search(source) is not None
        self._kind = kind

    def read(self) -> Iterator[MarkupBlock]:
        rows: list[MarkupRow] = []
        for index, token in enumerate(self._tokens):
            number = token.map[0] + 1 if token.map else 0
            opener = self._tokens[index - 1]
            if token.type in ("fence", "code_block"):
                lines = enumerate(token.content.split("\n"), number + (token.type == "fence"))
                pieces = [Piece(text.rstrip(), None, n) for n, text in lines if text.strip()]
                yield MarkupBlock("artwork", pieces)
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
                is_sentence = patterns.SENTENCE.fullmatch(" ".join(piece.text for piece in pieces))
                level = int(opener.tag[1])
                yield MarkupBlock("paragraph" if is_sentence else "heading", pieces, level)
            elif opener.type == "paragraph_open":
                in_list = self._tokens[index - 2].type == "list_item_open"
                yield from self._read_paragraph(token, number, in_list)

    def _read_row(self, line: str, number: int) -> MarkupRow:
        return MarkupRow([self._inline.text(cell) for cell in split_cells(line)], number)

    def _read_html(self, source: str, number: int) -> Iterator[MarkupBlock]:
        """Read an HTML block and the Markdown in it, as under a lone <br>, which opens one."""
        for kind, pieces, _ in read_fragment(source, number):
            has_markup = any(patterns.INLINE_MARKUP.search(piece.text) for piece in pieces)
            if has_markup and kind != "artwork":
                pieces = [piece._replace(text=self._inline.text(piece.text)) for piece in pieces]
            yield MarkupBlock(kind, [piece for piece in pieces if piece.text])

    def _read_paragraph(self, token: Token, number: int, in_list: bool) -> Iterator[MarkupBlock]:
        if drawing := _read_drawing(token, number):
            yield MarkupBlock("artwork", drawing)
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
        may_be_row = self._has_broken_tables and "`" not in line
        return may_be_row and bool(patterns.BAR_BETWEEN_CELLS.search(line))


def _read_drawing(token: Token, number: int) -> list[Piece]:
    """The lines of a paragraph that is an unfenced diagram; none for any other."""
    lines = [(n, text) for n, text in enumerate(token.content.split("\n"), number) if text.strip()]
    if sum("+-" in text and is_drawn(text) for _, text in lines) < 2:
        return []
    return [Piece(text.rstrip(), None, n) for n, text in lines]


def _split_paragraph(
    lines: list[tuple[Piece, bool]], in_list: bool, kind: DocumentKind
) -> Iterator[MarkupBlock]:
    """Split list items and 3GPP's paragraphs, which converters leave on adjacent lines."""
    marker_pattern = patterns.SPEC_LIST_MARKER if kind == "3gpp" else patterns.BULLET_SIGN
    found: list[MarkupBlock] = []
    ended = True
    for piece, forced in lines:
        piece = piece._replace(text=patterns.GLUED_NOTE.sub(r"\1 ", piece.text))
        if marker := marker_pattern.match(piece.text) or (
            ended and patterns.ORDINAL.match(piece.text)
        ):
            found.append(MarkupBlock("bullet", [piece._replace(text=piece.text[marker.end() :])]))
        elif not found and in_list:
            found.append(MarkupBlock("bullet", [piece]))
        elif not found or (ended and not piece.text[0].islower()):
            found.append(
                MarkupBlock("caption" if is_caption_text(piece.text) else "paragraph", [piece])
            )
        else:
            found[-1].pieces.append(piece)
        ended = forced or kind == "3gpp" or found[-1].kind == "caption"
    for each in found:
        yield MarkupBlock(each.kind, [piece for piece in each.pieces if piece.text])
