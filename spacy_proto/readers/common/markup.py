"""Builds a document from the blocks of HTML, Markdown or reStructuredText, with their sections."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_letters
from typing import NamedTuple

from spacy_proto.model.document import Block, BlockKind, Document, DocumentKind, join_lines
from spacy_proto.model.results import DocWarning
from spacy_proto.model.tables import Row, TableCell, row_text

from . import patterns
from .builder import DocumentBuilder, DrawnCell, Piece
from .figures import picture_warning
from .headers import table_rows
from .headings import split_number
from .matter import mark_matter
from .notices import Notice

_LONGEST_TITLE = 150


class MarkupBlock(NamedTuple):
    """A block that has no section yet. `level` is as in `Block`, or 0 if it is not known."""

    kind: BlockKind
    pieces: list[Piece]
    level: int = 0
    picture: str = ""  # what to call a figure here that was not read: "Figure 3"
    row: Row | None = None
    grid: list[list[DrawnCell]] | None = None  # the cells of each of a grid's pieces


class MarkupRow(NamedTuple):
    """The cells of a table's row, and the number of its first line."""

    cells: list[TableCell]
    number: int


@dataclass(slots=True)
class ReadingNotes:
    """What all parts of a document share: the count of its tables, and what was left out."""

    tables: int = 0
    struck_lines: list[int] = field(default_factory=list)
    unread_marks: list[int] = field(default_factory=list)  # the lines of a table's cells
    warnings: list[DocWarning] = field(default_factory=list)

    def warn_of_marks(self) -> None:
        """Give one warning for the `unread_marks` of the table that has just been read."""
        lines, self.unread_marks = self.unread_marks, []
        if lines:
            self.warnings.append(Notice.ICON.warning(len(lines), line=lines[0]))

    def all_warnings(self) -> list[DocWarning]:
        if not (lines := self.struck_lines):
            return self.warnings
        return [*self.warnings, Notice.STRUCK.warning(len(lines), line=min(lines))]


def row_blocks(
    rows: Sequence[MarkupRow], header_rows: int, notes: ReadingNotes, *, goes_on: bool = False
) -> list[MarkupBlock]:
    """A block for each row of the next table, or of the last one if that `goes_on`."""
    notes.tables += not goes_on
    notes.warn_of_marks()
    made = table_rows(notes.tables, [cells for cells, _ in rows], header_rows)
    return [
        MarkupBlock("row", [Piece(row_text(row.cells), None, number)], row=row)
        for row, (_, number) in zip(made, rows, strict=True)
    ]


def plain_row(texts: Iterable[str], number: int) -> MarkupRow:
    """A row in which no cell is merged."""
    return MarkupRow([TableCell(text, column) for column, text in enumerate(texts)], number)


def source_block(language: str, number: int, lines: Iterable[tuple[str, int]]) -> MarkupBlock:
    """Code in a named language. A packet diagram that does not say its own gets it as a line."""
    name = language.lower().partition("-")[0]
    opening = [(f"~~~ {name}", number)] if name in ("protocol", "packetdiag") else []
    return code_block([*opening, *lines])


def code_block(lines: Iterable[tuple[str, int | None]]) -> MarkupBlock:
    """Artwork of those lines, each a text and its number, that are not blank."""
    return MarkupBlock("artwork", [Piece(x.rstrip(), None, n) for x, n in lines if x.strip()])


def build_document(
    found: Iterable[MarkupBlock], kind: DocumentKind, notes: ReadingNotes, title: str | None = None
) -> Document:
    """Give each block its section. An unnumbered heading of a lower rank opens no new one."""
    builder = DocumentBuilder()
    section, section_level = None, 0
    for block_kind, pieces, level, picture, row, grid in found:
        if block_kind == "heading" and pieces:
            text = join_lines(piece.text for piece in pieces)
            number = split_number(text)[0]
            if kind == "3gpp":
                number, text = _read_clause(text, section)
            # Converters guess ranks by the size of print, but "Steps:" only leads to what follows.
            if number or (level <= section_level and not text.endswith(":")):
                section, section_level = number, level
            pieces = [pieces[0]._replace(text=text)]
        if picture:
            builder.warnings.append(picture_warning(picture, section, pieces[0].number))
        if grid:
            builder.add_grid(grid, pieces, section)
        else:
            builder.add(block_kind, pieces, section, level=level or None, row=row)
    builder.warnings += notes.all_warnings()
    builder.warnings.sort(key=lambda warning: warning.line or 0)
    document = builder.build(kind, title)
    blocks = list(mark_matter(document.blocks))
    return replace(document, title=title or _find_title(blocks), blocks=tuple(blocks))


def _find_title(blocks: list[Block]) -> str | None:
    """The first heading near the top, unless a short line such as a product's name precedes it."""
    for block in blocks[:3]:
        text = block.text
        is_name = block.kind == "paragraph" and 3 < len(text) < _LONGEST_TITLE
        if block.kind == "heading" or (is_name and text[-1] not in ".:!?"):
            return text
    return None


def _read_clause(heading: str, previous: str | None) -> tuple[str | None, str]:
    """The number and text of a heading whose tab a converter dropped: "4.2General", "4.25G AKA"."""
    glued = patterns.GLUED_CLAUSE.match(heading)
    if glued is None:
        return split_number(heading)[0], patterns.GLUED_ANNEX_TITLE.sub(" ", heading)
    number = glued[0]
    if number[-1].isupper() or heading[len(number) - 1 :].startswith(("3GPP", "4G", "5G")):
        shorter = number[:-1]
        if shorter[-1:].isdigit() and _may_follow(shorter, previous):
            number = shorter
    return number, f"{number} {heading[len(number) :].lstrip('. ')}".rstrip()


def _may_follow(number: str, previous: str | None) -> bool:
    """Whether `number` is the next clause at its depth, as "4.2" is after "4.1.3"."""
    *parents, last = number.split(".")
    earlier = (previous or "").split(".")
    sibling = earlier[len(parents)] if len(parents) < len(earlier) else "0"
    is_count = last.isdecimal() and len(last) < 4
    return is_count and sibling.rstrip(ascii_letters) == str(int(last) - 1)
