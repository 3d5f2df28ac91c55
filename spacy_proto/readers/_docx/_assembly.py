"""Paragraphs and tables to blocks."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from ..._blocks import BlockKind, DocumentKind
from ..._results import DocWarning
from .._builder import DocumentBuilder, Piece
from ._grids import add_grid, draws_bits
from ._model import Item, Paragraph, Row, Table, paragraphs_in
from ._outline import Outline, heading_text
from ._roles import FIGURE, kind_of, without_marker

_NOTE = re.compile(r"NOTE\b|Key\b|Legend\b", re.IGNORECASE)


def assemble(items: Sequence[Item], kind: DocumentKind) -> DocumentBuilder:
    has_headings = any(isinstance(item, Paragraph) and item.level for item in items)
    assembler = _Assembler(Outline(starts_with_cover=kind == "3gpp" and has_headings))
    assembler.add_items(items)
    return assembler.builder


class _Assembler:
    def __init__(self, outline: Outline) -> None:
        self.builder = DocumentBuilder()
        self._outline = outline
        self._picture_awaits_caption = False
        self._caption_awaiting_figure: str | None = None
        self._drawing_awaits_caption = False

    def add_items(self, items: Iterable[Item]) -> None:
        for is_code, run in groupby(items, _is_code):
            if is_code:
                self._add_code([item for item in run if isinstance(item, Paragraph)])
                continue
            for item in run:
                if isinstance(item, Table):
                    self._add_table(item)
                else:
                    self._add_paragraph(item)

    def _add(self, kind: BlockKind, lines: Iterable[str]) -> None:
        if self._outline.in_matter and kind != "heading":
            kind = "matter"
        self.builder.add(kind, map(Piece, lines), self._outline.section)

    def _add_code(self, paragraphs: list[Paragraph]) -> None:
        text = "\n".join(paragraph.text for paragraph in paragraphs)
        lines = [line.expandtabs(4).rstrip() for line in text.split("\n")]
        if any(lines):
            self._add("artwork", "\n".join(lines).strip("\n").split("\n"))
            self._saw_drawing()

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        if paragraph.has_picture:
            self._saw_picture()
        if not paragraph.plain:
            return
        kind = kind_of(paragraph)
        if kind == "heading":
            if paragraph.level:
                self._outline.enter(paragraph)
            self._add(kind, [heading_text(paragraph)])
        elif kind == "caption":
            self._add(kind, [heading_text(paragraph)])
        else:
            text = without_marker(paragraph) if kind == "bullet" else paragraph.text
            self._add(kind, [" ".join(line.split()) for line in text.split("\n") if line.strip()])
        self._saw_text(paragraph, kind)

    def _add_table(self, table: Table) -> None:
        if not self._outline.in_matter and draws_bits(table):
            add_grid(self.builder, table, self._outline.section)
        else:
            for row in table.rows:
                self._add_row(row)
        if any(paragraph.has_picture for paragraph in paragraphs_in(table)):
            self._saw_picture()
        else:
            self._saw_drawing()

    def _add_row(self, row: Row) -> None:
        filled = [cell for cell in row if cell.text]
        if len(filled) == 1:
            # Such a row is a note or a frame around running text, which keeps its paragraphs.
            self._add_framed(filled[0].paragraphs)
        elif len(filled) == 2:
            self._add("row", [f"{filled[0].text.rstrip(': ')}: {filled[1].text}"])
        else:
            self._add("row", [" | ".join(cell.text for cell in filled)])
        self.add_items(item for cell in row for item in cell.content if isinstance(item, Table))

    def _add_framed(self, paragraphs: list[Paragraph]) -> None:
        for is_plain, run in groupby(paragraphs, lambda p: kind_of(p) == "paragraph"):
            if is_plain:
                for paragraph in run:
                    self._add("row", [paragraph.plain])
            else:
                self.add_items(run)

    def _saw_picture(self) -> None:
        if self._caption_awaiting_figure:
            self._warn_of_picture(self._caption_awaiting_figure)
        else:
            self._picture_awaits_caption = True
        self._caption_awaiting_figure = None

    def _saw_drawing(self) -> None:
        self._drawing_awaits_caption = True
        self._caption_awaiting_figure = None

    def _saw_text(self, paragraph: Paragraph, kind: BlockKind) -> None:
        """Pairs a figure's caption with the picture above it or, failing that, the one below."""
        figure = FIGURE.match(heading_text(paragraph)) if kind == "caption" else None
        self._caption_awaiting_figure = None
        if figure and self._picture_awaits_caption:
            self._warn_of_picture(figure["number"])
        elif figure and not self._drawing_awaits_caption:
            self._caption_awaiting_figure = figure["number"]
        stands_in_figure = paragraph.style == "nf" or _NOTE.match(paragraph.plain)
        if kind in ("caption", "heading"):
            self._picture_awaits_caption = False
        if not stands_in_figure:
            self._drawing_awaits_caption = False

    def _warn_of_picture(self, figure: str) -> None:
        section = self._outline.section
        place = f"Figure {figure} in clause {section}" if section else f"Figure {figure}"
        message = f"{place} is a picture, so its content was not read"
        self.builder.warnings.append(DocWarning("picture-figure", message))


def _is_code(item: Item) -> bool:
    return isinstance(item, Paragraph) and kind_of(item) == "artwork"
