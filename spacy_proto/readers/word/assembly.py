"""Paragraphs and tables to blocks."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from spacy_proto.model.document import BlockKind, DocumentKind

from ..common.builder import DocumentBuilder, Piece
from .grids import add_grid, draws_bits, split_off_notes
from .model import Item, Paragraph, Row, Table, paragraphs_in
from .outline import Outline, has_headings, heading_text, with_headings
from .pictures import PictureFinder
from .roles import kind_of, without_marker

_FIELD_NAMES = re.compile(r"[a-z][\w-]*(?:, ?[a-z][\w-]*)*")


def assemble(items: Sequence[Item], kind: DocumentKind) -> DocumentBuilder:
    items = with_headings(items)
    assembler = _Assembler(Outline(starts_with_cover=kind == "3gpp" and has_headings(items)))
    assembler.add_items(items)
    return assembler.builder


class _Assembler:
    def __init__(self, outline: Outline) -> None:
        self.builder = DocumentBuilder()
        self._outline = outline
        self._pictures = PictureFinder(self.builder.warnings)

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
            self._pictures.see_drawing()

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        if paragraph.has_picture:
            self._pictures.see_picture()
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
        self._pictures.see_text(paragraph, kind, self._outline.section)

    def _add_table(self, table: Table) -> None:
        rows = table.rows
        if not self._outline.in_matter and draws_bits(table):
            drawing, rows = split_off_notes(table)
            add_grid(self.builder, drawing, self._outline.section)
            self._pictures.see_drawing()
        elif not any(paragraph.has_picture for paragraph in paragraphs_in(table)):
            self._pictures.see_table()
        for row in rows:
            self._add_row(row)

    def _add_row(self, row: Row) -> None:
        if any(paragraph.has_picture for cell in row for paragraph in cell.paragraphs):
            self._pictures.see_picture()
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
                for text in _with_names_attached([paragraph.plain for paragraph in run]):
                    self._add("row", [text])
            else:
                self.add_items(run)


def _with_names_attached(texts: list[str]) -> list[str]:
    """A cell may hold the name of an ASN.1 field, and under it the field's description."""
    if len(texts) > 1 and _FIELD_NAMES.fullmatch(texts[0]) and texts[1][:1].isupper():
        return [f"{texts[0]}: {texts[1]}", *texts[2:]]
    return texts


def _is_code(item: Item) -> bool:
    return isinstance(item, Paragraph) and kind_of(item) == "artwork"
