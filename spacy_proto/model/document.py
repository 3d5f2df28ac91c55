"""What every reader produces: a text, and blocks that point into it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from .results import DocWarning
from .tables import Row, row_text

DocumentKind = Literal["rfc", "3gpp", "vendor", "text"]
# The kinds of document whose sentences get each extension.
LABELLED_KINDS = {"claim": ("vendor", "text"), "security": ("rfc", "3gpp", "text")}
# The labels of the shipped heads.
USUAL_LABELS = {
    "security": ("security", "non_security", "undefined"),
    "claim": ("cybersecurity", "device", "generic", "none"),
}
BlockKind = Literal[
    "paragraph",
    "bullet",  # one list item, without its marker
    "row",  # one row of a table
    "heading",
    "caption",
    "artwork",  # diagrams, code and anything else whose columns matter
    "grid",  # a word-processor table that draws bits; it has cells
    "matter",  # cover, contents, references, addresses: text that says nothing of the subject
]
PROSE_KINDS: frozenset[BlockKind] = frozenset({"paragraph", "bullet", "row"})


@dataclass(frozen=True, slots=True)
class Line:
    """A stretch of the document's text, without a line break, on one page.

    `text` stands at `start` in the document's text. `number` is the line of the source file,
    from 1, in formats that have lines.
    """

    text: str
    start: int
    page: int | None = None
    number: int | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell of a grid. `text` stands at `start` in the document's text.

    `left` and `right` are distances from the table's left edge, in any one unit. `open_top` says
    that no border parts the cell from what is above it.
    """

    text: str
    start: int
    row: int
    left: int
    right: int
    open_top: bool = False


@dataclass(frozen=True, slots=True)
class Block:
    """Lines that belong together. Page furniture may lie between them, and is in no block.

    `cells` are a grid's, and `row` is a table row's. `level` is a heading's rank or a list item's
    depth, from 1, where the format shows it. An item's further paragraphs may have its level.
    """

    kind: BlockKind
    lines: tuple[Line, ...]
    section: str | None = None
    cells: tuple[Cell, ...] = ()
    level: int | None = None
    row: Row | None = None

    @property
    def text(self) -> str:
        return row_text(self.row.cells) if self.row else join_lines(x.text for x in self.lines)

    @property
    def is_drawn_row(self) -> bool:
        """Whether it is a row whose lines set its cells side by side, as plain text does."""
        return self.row is not None and self.text != join_lines(x.text for x in self.lines)

    @property
    def start(self) -> int:
        return self.lines[0].start

    @property
    def end(self) -> int:
        return self.lines[-1].end

    @property
    def page(self) -> int | None:
        return self.lines[0].page

    @property
    def line(self) -> int | None:
        return self.lines[0].number


@dataclass(frozen=True, slots=True)
class Document:
    """Blocks are in the order of the text, do not overlap, and have at least one line.

    `members` names the files of an archive that the document was read from.
    """

    text: str
    kind: DocumentKind
    title: str | None = None
    blocks: tuple[Block, ...] = ()
    warnings: tuple[DocWarning, ...] = ()
    members: tuple[str, ...] = ()


def join_lines(lines: Iterable[str]) -> str:
    """Make one line of wrapped prose. A word broken at a hyphen or slash keeps that mark."""
    pieces: list[str] = []
    for line in lines:
        words = " ".join(line.split())
        if not words:
            continue
        last = pieces[-1] if pieces else ""
        if last and not (last[-1] in "-/" and (last[-2:-1].isalnum() or last[-2:-1] == "_")):
            pieces.append(" ")
        pieces.append(words)
    return "".join(pieces)
