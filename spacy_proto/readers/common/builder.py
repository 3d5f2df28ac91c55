"""Builds a document's text from blocks, for formats whose bytes are not the text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from spacy_proto.model.document import Block, BlockKind, Cell, Document, DocumentKind, Line
from spacy_proto.model.results import DocWarning

from .limits import check_text_length


class Piece(NamedTuple):
    """A line's text and source, before it has an offset in the document's text."""

    text: str
    page: int | None = None
    number: int | None = None


class DocumentBuilder:
    """Collects blocks and writes their text: a break between lines, a blank line between blocks."""

    def __init__(self) -> None:
        self.warnings: list[DocWarning] = []
        self._blocks: list[Block] = []
        self.position = 0  # where the next block starts in the text

    def add(
        self,
        kind: BlockKind,
        pieces: Iterable[Piece],
        section: str | None = None,
        cells: Iterable[Cell] = (),
    ) -> None:
        pieces = list(pieces)
        if not any(piece.text.strip() for piece in pieces):
            return
        lines = []
        for text, page, number in pieces:
            lines.append(Line(text, self.position, page, number))
            self.position += len(text) + 1
        self.position += 1
        check_text_length(self.position)
        self._blocks.append(Block(kind, tuple(lines), section, tuple(cells)))

    def build(self, kind: DocumentKind, title: str | None) -> Document:
        text = "\n\n".join("\n".join(line.text for line in block.lines) for block in self._blocks)
        return Document(text, kind, title, tuple(self._blocks), tuple(self.warnings))


def join_documents(parts: Sequence[Document]) -> Document:
    """Join documents into one, which has the first one's kind and title."""
    blocks, shift = list(parts[0].blocks), 0
    for previous, part in pairwise(parts):
        shift += len(previous.text) + len("\n\n")
        blocks += [
            replace(
                block,
                lines=tuple(replace(line, start=line.start + shift) for line in block.lines),
                cells=tuple(replace(cell, start=cell.start + shift) for cell in block.cells),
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
