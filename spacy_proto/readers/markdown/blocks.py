"""Turns the parser's tokens into blocks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby

from markdown_it import MarkdownIt
from markdown_it.token import Token

from spacy_proto.model.document import DocumentKind
from spacy_proto.model.tables import row_text
from spacy_proto.text.marks import with_box_as_mark

from ..common.artwork import is_drawn
from ..common.builder import Piece, grid_line
from ..common.headings import is_caption_text
from ..common.markup import MarkupBlock, ReadingNotes, code_block, source_block
from ..html import read_fragment
from . import patterns
from .inline import InlineReader, TextLine
from .tables import TableReader, is_rule

_LONGEST_STYLE_SHEET = 5000  # it is read again for each piece of HTML


def block_tokens(source: str, inline: InlineReader) -> list[Token]:
    parser = MarkdownIt("js-default", {"html": True}).disable("inline")
    return parser.parse(source, inline.environment)


def read_code(token: Token, number: int) -> MarkupBlock:
    lines = zip(token.content.split("\n"), count(number + (token.type == "fence")))
    return source_block("".join(token.info.split()[:1]).strip("{.}"), number, lines)


class MarkdownReader:
    def __init__(self, source: str, kind: DocumentKind, notes: ReadingNotes) -> None:
        style_sheet = " ".join(patterns.STYLE_SHEET.findall(source))[:_LONGEST_STYLE_SHEET]
        self._inline = InlineReader(notes, style_sheet)
        self._tables = TableReader(self._inline)
        self._tokens = block_tokens(source, self._inline)
        self._lines = source.split("\n")
        self._has_broken_tables = patterns.BARE_TABLE_RULE.search(source) is not None
        self._kind = kind

    def read(self) -> Iterator[MarkupBlock]:
        depth = read_up_to = 0
        html_ends = _html_ends(self._tokens)
        for index, token in enumerate(self._tokens):
            start, end = token.map or (0, 0)
            number, opener = start + 1, self._tokens[index - 1]
            depth += token.nesting * token.type.startswith("list_item")
            if start < read_up_to:
                continue
            if token.type in ("fence", "code_block"):
                yield read_code(token, number)
            elif token.type == "html_block":
                read_up_to = html_ends.get(index, 0)
                rest = "\n".join(self._lines[end:read_up_to])
                yield from self._read_html(token.content + rest, number)
            elif token.type == "table_open":
                yield from self._tables.read(list(zip(self._lines[start:end], count(number))))
            elif opener.type == "heading_open":
                pieces = [line.piece for line in self._inline.lines(token.content, number)]
                # Converters take any large print for a heading, slogans too.
                if patterns.SENTENCE.fullmatch(" ".join(piece.text for piece in pieces)):
                    yield MarkupBlock("paragraph", pieces)
                else:
                    yield MarkupBlock("heading", pieces, int(opener.tag[1]))
            elif opener.type == "paragraph_open":
                opens_item = self._tokens[index - 2].type == "list_item_open"
                yield from self._read_paragraph(token, number, depth, opens_item=opens_item)

    def _read_html(self, source: str, number: int) -> Iterator[MarkupBlock]:
        """Read an HTML block and the Markdown in it, as under a lone <br>, which opens one."""
        headers: dict[str | None, str | None] = {None: None}
        for block in read_fragment(source, number, self._inline.notes, self._inline.style_sheet):
            pieces, line = (
                block.pieces,
                block.pieces[0].number or number if block.pieces else number,
            )
            if block.row:
                cells = []
                for cell in block.row.cells:
                    if cell.header not in headers:
                        headers[cell.header] = self._text(cell.header or "", line)
                    text = self._text(cell.text, line)
                    cells.append(replace(cell, text=text, header=headers[cell.header]))
                row = replace(block.row, cells=tuple(cells))
                yield block._replace(pieces=[Piece(row_text(cells), None, line)], row=row)
            elif block.grid:
                grid = [[c._replace(text=self._text(c.text, line)) for c in r] for r in block.grid]
                pairs = zip(grid, pieces, strict=True)
                lines = [grid_line(row)._replace(number=old.number) for row, old in pairs]
                yield block._replace(pieces=lines, grid=grid)
            elif block.kind != "artwork":
                texts = [x._replace(text=self._text(x.text, x.number or line)) for x in pieces]
                yield block._replace(pieces=texts)
            else:
                yield block

    def _text(self, text: str, number: int) -> str:
        return self._inline.text(text, number) if patterns.INLINE_MARKUP.search(text) else text

    def _read_paragraph(
        self, token: Token, number: int, depth: int, *, opens_item: bool
    ) -> Iterator[MarkupBlock]:
        source = (with_box_as_mark(token.content) if opens_item else token.content).split("\n")
        if sum("+-" in line and is_drawn(line) for line in source) > 1:  # a diagram with no fence
            yield code_block(zip(source, count(number)))
            return
        for are_rows, group in groupby(source, self._is_stray_row):
            lines = list(group)
            if are_rows:
                yield from self._tables.read(list(zip(lines, count(number))))
            else:
                text = self._inline.lines("\n".join(lines), number)
                yield from _split_paragraph(text, depth, self._kind, opens_item=opens_item)
            number += len(lines)

    def _is_stray_row(self, line: str) -> bool:
        if line.startswith("|") and (line.rstrip().endswith("|") or is_rule(line)):
            return True
        may_be_row = self._has_broken_tables and "`" not in line
        return may_be_row and bool(patterns.BAR_BETWEEN_CELLS.search(line))


def _html_ends(tokens: list[Token]) -> dict[int, int]:
    """The last line of each HTML block whose table or deletion goes on past a blank line."""
    ends: dict[int, int] = {}
    opened: list[int] = []  # the tokens that have the start tags
    for index, token in enumerate(tokens):
        if token.type == "fence":  # HTML's rules would not keep its lines
            opened = []
        elif token.map and (opened or token.type == "html_block"):
            for is_end in patterns.LONG_ELEMENT.findall(token.content):
                if not is_end:
                    opened.append(opened[0] if opened else index)
                elif opened:
                    ends[opened.pop()] = token.map[1]
    return ends


def _split_paragraph(
    lines: list[TextLine], depth: int, kind: DocumentKind, *, opens_item: bool
) -> list[MarkupBlock]:
    """Split list items and 3GPP's paragraphs, which converters leave on adjacent lines."""
    marker_pattern = patterns.SPEC_LIST_MARKER if kind == "3gpp" else patterns.BULLET_SIGN
    found: list[MarkupBlock] = []
    ended = True
    for piece, forced in lines:
        piece = piece._replace(text=patterns.GLUED_NOTE.sub(r"\1 ", piece.text))
        ordinal = patterns.ORDINAL.match(piece.text) if ended else None
        if marker := marker_pattern.match(piece.text) or ordinal:
            stated = patterns.STATED_DEPTH.match(marker[0])
            rest = piece._replace(text=piece.text[marker.end() :])
            found.append(MarkupBlock("bullet", [rest], int(stated[1]) if stated else max(depth, 1)))
        elif not found and opens_item:
            found.append(MarkupBlock("bullet", [piece], depth))
        elif not found or (ended and not piece.text[0].islower()):
            is_caption = is_caption_text(piece.text)
            block = MarkupBlock("paragraph", [piece], depth)
            found.append(MarkupBlock("caption", [piece]) if is_caption else block)
        else:
            found[-1].pieces.append(piece)
        ended = forced or kind == "3gpp" or found[-1].kind == "caption"
    return found
