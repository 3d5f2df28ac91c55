"""Writes a Word document's paragraphs and tables as blocks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, groupby

from spacy_proto.model import tables
from spacy_proto.model.document import BlockKind

from ..common.builder import DocumentBuilder, Piece, grid_line
from . import patterns
from .grids import drawn_rows, draws_bits, split_off_notes
from .kinds import ListDepths, PictureFinder, kind_of, split_items, with_empty_boxes
from .model import Item, Row, Table, TableCell, WordParagraph, paragraphs_in
from .notices import Notices
from .outline import Outline, heading_rank, heading_text
from .rows import holds_clauses, inner_tables, is_frame, read_rows
from .typed_text import with_typed_text


class BlockWriter:
    """Adds paragraphs and tables to a document as blocks, in order."""

    def __init__(self, outline: Outline) -> None:
        self.builder = DocumentBuilder()
        self._outline = outline
        self._pictures = PictureFinder(self.builder.warnings)
        self._depths = ListDepths()
        self._notices = Notices()
        self._table_numbers = count(1)
        self._parsed_tables: dict[int, int] = {}  # our numbers for those of another reader

    def add_body(self, items: Iterable[Item]) -> None:
        self._add_with_notes(with_empty_boxes(items))
        self.builder.warnings += self._notices.warnings()

    def _add_with_notes(self, items: Iterable[Item]) -> None:
        """Footnotes follow their paragraph or table, but part no list from what leads into it."""
        notes: list[Item] = []
        for run in _runs(items):
            first = run[0]
            if notes and (isinstance(first, Table) or kind_of(first) not in ("bullet", "artwork")):
                self._add_with_notes(notes)
                notes = []
            self._add_run(run)
            for item in run:
                self._notices.see(item, self._outline.section)
                notes += [note for paragraph in paragraphs_in(item) for note in paragraph.notes]
        if notes:
            self._add_with_notes(notes)

    def _add_items(self, items: Sequence[Item]) -> None:
        for run in _runs(with_typed_text(items, ranks_headings=False)):
            self._add_run(run)

    def _add_run(self, run: list[Item]) -> None:
        first = run[0]
        if isinstance(first, Table):
            self._add_table(first)
        elif _is_code(first):
            self._add_code([item for item in run if isinstance(item, WordParagraph)])
        else:
            self._add_paragraph(first)

    def _add(
        self,
        kind: BlockKind,
        lines: Iterable[str],
        level: int | None = None,
        row: tables.Row | None = None,
    ) -> None:
        if self._outline.in_matter and kind != "heading":
            kind, level, row = "matter", None, None
        self.builder.add(kind, map(Piece, lines), self._outline.section, level=level, row=row)

    def _add_code(self, paragraphs: list[WordParagraph]) -> None:
        text = "\n".join(paragraph.text for paragraph in paragraphs)
        lines = [line.expandtabs(4).rstrip() for line in text.split("\n")]
        if any(lines):
            self._add("artwork", "\n".join(lines).strip("\n").split("\n"))
            self._pictures.see_drawing()

    def _add_paragraph(self, paragraph: WordParagraph) -> None:
        if paragraph.has_picture:
            self._pictures.see_picture()
        if not paragraph.kind:
            self._parsed_tables.clear()
        if not paragraph.text.strip():
            return
        if "\n" in paragraph.text and len(parts := split_items(paragraph)) > 1:
            for part in parts:
                self._add_paragraph(part)
            return
        kind, depth = self._depths.see(paragraph, kind_of(paragraph))
        if kind == "heading" and paragraph.level:
            self._outline.enter(paragraph)
        if kind in ("heading", "caption"):
            rank = heading_rank(paragraph) if kind == "heading" else None
            self._add(kind, [heading_text(paragraph)], rank)
        elif row := paragraph.row:
            if row.table not in self._parsed_tables:
                self._parsed_tables[row.table] = next(self._table_numbers)
            self._add(
                kind, [paragraph.text], row=replace(row, table=self._parsed_tables[row.table])
            )
        else:
            text = paragraph.text
            if kind == "bullet" and not (paragraph.label or paragraph.kind):
                text = patterns.MARKER_IN_LIST.sub("", text)
            lines = [" ".join(line.split()) for line in text.split("\n") if line.strip()]
            self._add(kind, lines, depth)
        self._pictures.see_text(paragraph, kind, self._outline.section)

    def _add_table(self, table: Table) -> None:
        self._depths = ListDepths()
        if not self._outline.in_matter and draws_bits(table):
            drawing, notes = split_off_notes(table)
            grid = drawn_rows(drawing)
            self.builder.add_grid(grid, list(map(grid_line, grid)), self._outline.section)
            self._pictures.see_drawing()
            self._add_rows(Table(notes))
            return
        if not any(paragraph.has_picture for paragraph in paragraphs_in(table)):
            self._pictures.see_table()
        if is_frame(table):
            self._add_items([item for cell in table.rows[0] for item in cell.content])
        else:
            self._add_rows(table)
        self._depths = ListDepths()

    def _add_rows(self, table: Table) -> None:
        if not table.rows:
            return
        for row, read in zip(table.rows, read_rows(table, next(self._table_numbers)), strict=True):
            if holds_clauses(row):
                self._add_items([item for cell in row for item in cell.content])
                continue
            if any(paragraph.has_picture for cell in row for paragraph in cell.paragraphs):
                self._pictures.see_picture()
            self._add_row(row, read)
            self._add_items(inner_tables(row))

    def _add_row(self, row: Row, read: tables.Row) -> None:
        filled = [index for index, cell in enumerate(read.cells) if cell.text]
        if all(read.cells[index].from_above for index in filled):
            return
        if len(filled) == 1 and (paragraphs := _running_text(row[filled[0]], row)):
            self._add_lone_cell(paragraphs, read, filled[0])
        else:
            self._add("row", [tables.row_text(read.cells)], row=read)

    def _add_lone_cell(self, paragraphs: list[WordParagraph], row: tables.Row, index: int) -> None:
        """Add a row whose one filled cell holds running text. Each paragraph makes a row."""
        for is_plain, group in groupby(paragraphs, lambda p: kind_of(p) in ("paragraph", "row")):
            run = list(group)
            if not is_plain:
                self._add_items(run)
                continue
            self._depths = ListDepths()
            name, *rest = (paragraph.plain for paragraph in run)
            # An ASN.1 field's name stands above its description.
            if rest and patterns.ASN1_FIELD_NAMES.fullmatch(name) and rest[0][:1].isupper():
                name = f"{name}: {rest.pop(0)}"
            for text in (name, *rest):
                cell = replace(row.cells[index], text=text)
                cells = (*row.cells[:index], cell, *row.cells[index + 1 :])
                self._add("row", [text], row=replace(row, cells=cells))


def _running_text(cell: TableCell, row: Row) -> list[WordParagraph]:
    """The paragraphs of a row's one filled cell, or none if it has only a name or a value."""
    paragraphs = [p for p in cell.paragraphs if p.text.strip() or p.is_code]
    if len(row) == 1:
        return paragraphs
    if len(cell.paragraphs) < len(cell.content):
        return []
    is_more = len(paragraphs) > 1 or any(p.level or kind_of(p) == "caption" for p in paragraphs)
    return paragraphs if is_more else []


def _runs(items: Iterable[Item]) -> Iterable[list[Item]]:
    """Each item alone, but for lines of code, which stay together."""
    for is_code, group in groupby(items, _is_code):
        run = list(group)
        yield from [run] if is_code else ([item] for item in run)


def _is_code(item: Item) -> bool:
    if isinstance(item, Table) or not (item.is_code or item.kind):
        return False
    return kind_of(item) == "artwork"
