"""Builds a document from the blocks of HTML, Markdown or reStructuredText, with their sections."""

from collections.abc import Iterable
from dataclasses import replace
from string import ascii_letters
from typing import NamedTuple

from spacy_proto.model.document import Block, BlockKind, Document, DocumentKind, join_lines
from spacy_proto.model.tables import Row

from . import patterns
from .builder import DocumentBuilder, Piece
from .figures import picture_warning
from .headings import split_number
from .matter import mark_matter

_LONGEST_TITLE = 150


class MarkupBlock(NamedTuple):
    """A block that has no section yet. `level` is as in `Block`, or 0 if it is not known."""

    kind: BlockKind
    pieces: list[Piece]
    level: int = 0
    picture: str = ""  # what to call a figure here that was not read: "Figure 3"
    row: Row | None = None


class MarkupRow(NamedTuple):
    """The cells of a table's row, and the number of its first line."""

    cells: list[str]
    number: int


def code_block(lines: Iterable[tuple[str, int | None]]) -> MarkupBlock:
    """Artwork of those lines, each a text and its number, that are not blank."""
    return MarkupBlock("artwork", [Piece(x.rstrip(), None, n) for x, n in lines if x.strip()])


def build_document(
    found: Iterable[MarkupBlock], kind: DocumentKind, title: str | None = None
) -> Document:
    """Give each block its section. An unnumbered heading of a lower rank opens no new one."""
    builder = DocumentBuilder()
    section, section_level = None, 0
    for block_kind, pieces, level, picture, row in found:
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
        builder.add(block_kind, pieces, section, level=level or None, row=row)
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
