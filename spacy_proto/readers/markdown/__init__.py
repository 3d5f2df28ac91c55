"""Reads Markdown, including what converters make of PDF and Word files."""

from collections.abc import Iterator
from heapq import merge
from itertools import count, groupby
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
from ..common.markup import MarkupBlock, MarkupRow, build_document, code_block
from ..html import read_fragment
from . import patterns
from .tables import read_rows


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
    artwork = (code_block((line.text, line.number) for line in lines) for lines in listings)
    blocks = (each._replace(pieces=[x for x in each.pieces if x.text]) for each in found)
    filled = (block for block in blocks if block.pieces)
    in_order = merge(filled, artwork, key=lambda block: block.pieces[0].number or 0)
    document = build_document(in_order, kind, title)
    if kind == "3gpp":
        document = spec_3gpp.mark_specification(document, has_cover)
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
        self._environment: dict[str, Any] = {}  # the definitions of links
        blocks_only = MarkdownIt("js-default", {"html": True}).disable("inline")
        self._tokens = blocks_only.parse(source, self._environment)
        self._inline = MarkdownIt("js-default", {"html": True})
        self._lines = source.split("\n")
        self._has_broken_tables = patterns.BARE_TABLE_RULE.search(source) is not None
        self._kind = kind

    def read(self) -> Iterator[MarkupBlock]:
        rows: list[MarkupRow] = []
        for index, token in enumerate(self._tokens):
            number = token.map[0] + 1 if token.map else 0
            opener = self._tokens[index - 1]
            if token.type in ("fence", "code_block"):
                first = number + (token.type == "fence")
                yield code_block(zip(token.content.split("\n"), count(first)))
            elif token.type == "html_block":
                yield from self._read_html(token.content, number)
            elif token.type == "tr_open":
                # The parser drops the cells beyond the header's, which may be one merged cell.
                rows.append(self._read_row(self._lines[number - 1], number))
            elif token.type == "table_close":
                yield from read_rows(rows)
                rows = []
            elif opener.type == "heading_open":
                pieces = [piece for piece, _ in self._text_lines(token.content, number)]
                # Converters take any large print for a heading, slogans too.
                is_sentence = patterns.SENTENCE.fullmatch(" ".join(piece.text for piece in pieces))
                level = int(opener.tag[1])
                yield MarkupBlock("paragraph" if is_sentence else "heading", pieces, level)
            elif opener.type == "paragraph_open":
                in_list = self._tokens[index - 2].type == "list_item_open"
                yield from self._read_paragraph(token, number, in_list)

    def _read_row(self, line: str, number: int) -> MarkupRow:
        cells = patterns.UNESCAPED_BAR.split(line.strip("> \t").removeprefix("|"))
        return MarkupRow([self._text(cell.strip().replace("\\|", "|")) for cell in cells], number)

    def _read_html(self, source: str, number: int) -> Iterator[MarkupBlock]:
        """Read an HTML block and the Markdown in it, as under a lone <br>, which opens one."""
        for kind, pieces, *_ in read_fragment(source, number):
            has_markup = any(patterns.INLINE_MARKUP.search(piece.text) for piece in pieces)
            if has_markup and kind != "artwork":
                pieces = [piece._replace(text=self._text(piece.text)) for piece in pieces]
            yield MarkupBlock(kind, pieces)

    def _read_paragraph(self, token: Token, number: int, in_list: bool) -> Iterator[MarkupBlock]:
        source = token.content.split("\n")
        if sum("+-" in line and is_drawn(line) for line in source) > 1:  # a diagram with no fence
            yield code_block(zip(source, count(number)))
            return
        for are_rows, group in groupby(source, self._is_stray_row):
            lines = list(group)
            if are_rows:
                yield from read_rows([self._read_row(t, n) for n, t in enumerate(lines, number)])
            else:
                text = list(self._text_lines("\n".join(lines), number))
                yield from _split_paragraph(text, in_list, self._kind)
            number += len(lines)

    def _is_stray_row(self, line: str) -> bool:
        if line.startswith("|") and line.rstrip().endswith("|"):
            return True
        may_be_row = self._has_broken_tables and "`" not in line
        return may_be_row and bool(patterns.BAR_BETWEEN_CELLS.search(line))

    def _text(self, markup: str) -> str:
        return " ".join(piece.text for piece, _ in self._text_lines(markup, 0))

    def _text_lines(self, markup: str, number: int) -> Iterator[tuple[Piece, bool]]:
        """The lines that have text, less their markup, each with whether a hard break ends it."""
        tokens: list[Token] = []
        if markup:
            tokens = self._inline.parseInline(markup, self._environment)[0].children or []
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


def _split_paragraph(
    lines: list[tuple[Piece, bool]], in_list: bool, kind: DocumentKind
) -> list[MarkupBlock]:
    """Split list items and 3GPP's paragraphs, which converters leave on adjacent lines."""
    marker_pattern = patterns.SPEC_LIST_MARKER if kind == "3gpp" else patterns.BULLET_SIGN
    found: list[MarkupBlock] = []
    ended = True
    for piece, forced in lines:
        piece = piece._replace(text=patterns.GLUED_NOTE.sub(r"\1 ", piece.text))
        ordinal = patterns.ORDINAL.match(piece.text) if ended else None
        if marker := marker_pattern.match(piece.text) or ordinal:
            found.append(MarkupBlock("bullet", [piece._replace(text=piece.text[marker.end() :])]))
        elif not found and in_list:
            found.append(MarkupBlock("bullet", [piece]))
        elif not found or (ended and not piece.text[0].islower()):
            is_caption = is_caption_text(piece.text)
            found.append(MarkupBlock("caption" if is_caption else "paragraph", [piece]))
        else:
            found[-1].pieces.append(piece)
        ended = forced or kind == "3gpp" or found[-1].kind == "caption"
    return found
