"""Reads Word documents: the XML becomes paragraphs and tables (`body`), and those become blocks."""

from collections.abc import Iterable
from itertools import groupby

from spacy_proto.model.document import BlockKind, Document, DocumentKind

from ..common.builder import DocumentBuilder, Piece, grid_line
from . import patterns
from .body import BodyReader
from .grids import drawn_rows, draws_bits, split_off_notes
from .kinds import PictureFinder, kind_of
from .model import Item, Row, Table, WordParagraph, paragraphs_in
from .numbering import Numbering
from .outline import Outline, find_title, has_headings, heading_text, is_3gpp, with_headings
from .package import open_package
from .styles import Styles


def read_docx(data: bytes, kind: DocumentKind | None = None) -> Document:
    """Read a .docx file. Without `kind`, a 3GPP TS or TR is "3gpp" and all else "vendor"."""
    with open_package(data) as package:
        styles = Styles(package.related("styles"))
        reader = BodyReader(styles, Numbering(package.related("numbering"), styles))
        items = reader.read(package.stream_body())
        recorded_title = package.title()
    kind = kind or ("3gpp" if is_3gpp(items) else "vendor")
    title = find_title(items, recorded_title)
    body = with_headings(items)
    writer = _BlockWriter(Outline(starts_with_cover=kind == "3gpp" and has_headings(body)))
    writer.add_items(body)
    return writer.builder.build(kind, title)


class _BlockWriter:
    """Adds paragraphs and tables to a document as blocks, in order."""

    def __init__(self, outline: Outline) -> None:
        self.builder = DocumentBuilder()
        self._outline = outline
        self._pictures = PictureFinder(self.builder.warnings)

    def add_items(self, items: Iterable[Item]) -> None:
        for is_code, run in groupby(items, _is_code):
            if is_code:
                self._add_code([item for item in run if isinstance(item, WordParagraph)])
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

    def _add_code(self, paragraphs: list[WordParagraph]) -> None:
        text = "\n".join(paragraph.text for paragraph in paragraphs)
        lines = [line.expandtabs(4).rstrip() for line in text.split("\n")]
        if any(lines):
            self._add("artwork", "\n".join(lines).strip("\n").split("\n"))
            self._pictures.see_drawing()

    def _add_paragraph(self, paragraph: WordParagraph) -> None:
        if paragraph.has_picture:
            self._pictures.see_picture()
        if not paragraph.plain:
            return
        kind = kind_of(paragraph)
        if kind == "heading" and paragraph.level:
            self._outline.enter(paragraph)
        if kind in ("heading", "caption"):
            self._add(kind, [heading_text(paragraph)])
        else:
            text = paragraph.text
            if kind == "bullet" and not paragraph.label:
                text = patterns.MARKER_IN_LIST.sub("", text)
            self._add(kind, [" ".join(line.split()) for line in text.split("\n") if line.strip()])
        self._pictures.see_text(paragraph, kind, self._outline.section)

    def _add_table(self, table: Table) -> None:
        rows = table.rows
        if not self._outline.in_matter and draws_bits(table):
            drawing, rows = split_off_notes(table)
            grid = drawn_rows(drawing)
            self.builder.add_grid(grid, list(map(grid_line, grid)), self._outline.section)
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
            self._add_lone_cell(filled[0].paragraphs)
        elif len(filled) == 2:
            self._add("row", [f"{filled[0].text.rstrip(': ')}: {filled[1].text}"])
        else:
            self._add("row", [" | ".join(cell.text for cell in filled)])
        self.add_items(item for cell in row for item in cell.content if isinstance(item, Table))

    def _add_lone_cell(self, paragraphs: list[WordParagraph]) -> None:
        for is_plain, group in groupby(paragraphs, lambda p: kind_of(p) == "paragraph"):
            run = list(group)
            if not is_plain:
                self.add_items(run)
                continue
            name, *rest = (paragraph.plain for paragraph in run)
            # An ASN.1 field's name stands above its description.
            if rest and patterns.ASN1_FIELD_NAMES.fullmatch(name) and rest[0][:1].isupper():
                name = f"{name}: {rest.pop(0)}"
            for text in (name, *rest):
                self._add("row", [text])


def _is_code(item: Item) -> bool:
    return isinstance(item, WordParagraph) and kind_of(item) == "artwork"
