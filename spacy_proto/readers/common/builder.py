"""Builds a document's text from blocks, for formats whose bytes are not the text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from spacy_proto.model.document import Block, BlockKind, Cell, Document, DocumentKind, Line
from spacy_proto.model.results import DocWarning
from spacy_proto.model.tables import Row

from . import limits

_BETWEEN_CELLS = " | "


class Piece(NamedTuple):
    """A line's text and source, before it has an offset in the document's text."""

    text: str
    page: int | None = None
    number: int | None = None


class DrawnCell(NamedTuple):
    """A `Cell` that has no place in the document's text yet."""

    text: str
    left: int  # in twentieths of a point
    right: int
    open_top: bool = False


def grid_line(row: list[DrawnCell], page: int | None = None) -> Piece:
    return Piece(_BETWEEN_CELLS.join(cell.text for cell in row), page)


class DocumentBuilder:
    """Collects blocks and writes their text: a break between lines, a blank line between blocks."""

    def __init__(self) -> None:
        self.warnings: list[DocWarning] = []
        self._blocks: list[Block] = []
        self._position = 0  # where the next block starts in the text
        self._lines = 0

    def add(
        self,
        kind: BlockKind,
        pieces: Iterable[Piece],
        section: str | None = None,
        cells: Iterable[Cell] = (),
        *,
        level: int | None = None,
        row: Row | None = None,
    ) -> None:
        pieces = list(pieces)
        if not any(piece.text.strip() for piece in pieces):
            return
        lines = []
        for text, page, number in pieces:
            lines.append(Line(text, self._position, page, number))
            self._position += len(text) + 1
        self._position += 1
        self._lines += len(lines)
        limits.check_text_length(self._position)
        limits.check_count(self._lines, limits.MAX_LINES, "lines")
        self._blocks.append(Block(kind, tuple(lines), section, tuple(cells), level, row))

    def add_grid(
        self, rows: list[list[DrawnCell]], lines: list[Piece], section: str | None
    ) -> None:
        """Add a table that draws bits. `lines` holds the `grid_line` of each row."""
        cells, position = [], self._position
        for index, (row, line) in enumerate(zip(rows, lines, strict=True)):
            start, position = position, position + len(line.text) + 1
            for text, left, right, open_top in row:
                cells.append(Cell(text, start, index, left, right, open_top))
                start += len(text) + len(_BETWEEN_CELLS)
        self.add("grid", lines, section, cells)

    def build(self, kind: DocumentKind, title: str | None) -> Document:
        text = "\n\n".join("\n".join(line.text for line in block.lines) for block in self._blocks)
        return Document(text, kind, title, tuple(self._blocks), tuple(self.warnings))


def join_documents(parts: Sequence[Document]) -> Document:
    """Join documents into one, which has the first one's kind and title."""
    blocks, shift = list(parts[0].blocks), 0
    for previous, part in pairwise(parts):
        shift += len(previous.text) + len("\n\n")
        tables = 1 + max((block.row.table for block in blocks if block.row), default=0)
        blocks += [
            replace(
                block,
                lines=tuple(replace(line, start=line.start + shift) for line in block.lines),
                cells=tuple(replace(cell, start=cell.start + shift) for cell in block.cells),
                row=block.row and replace(block.row, table=block.row.table + tables),
            )
            for block in part.blocks
        ]
    return replace(
        parts[0],
        text="\n\n".join(part.text for part in parts),
        blocks=tuple(blocks),
        warnings=tuple(warning for part in parts for warning in part.warnings),
        members=tuple(member for part in parts for member in part.members),
    )
