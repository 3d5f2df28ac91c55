"""What the stages hand to each other. Distances are in points, and y grows downwards."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from spacy_proto.model.document import BlockKind, join_lines

from ..common.builder import Piece

SCAN_DPI = 300


@dataclass(frozen=True, slots=True)
class Run:
    """Text on one baseline with no wide gap in it: a few words, or a whole line of a column."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int = 0  # its place in the order in which the page was drawn
    bold: bool = False
    monospace: bool = False
    marker: str = ""  # the bullet or number that hangs before it
    marker_width: float = 0.0  # from `left` to the start of `text`
    artwork: tuple[str, ...] = ()  # the lines of a drawing, which moves as one tall run
    artwork_height: float = 0.0  # from the first baseline to the last

    # A font's own ascent and descent are too often wrong to be used.
    @property
    def top(self) -> float:
        return self.baseline - 0.75 * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + self.artwork_height + 0.2 * self.size

    @property
    def middle(self) -> float:
        return self.baseline - 0.3 * self.size

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def text_left(self) -> float:
        return self.left + self.marker_width

    @property
    def full_text(self) -> str:
        return f"{self.marker} {self.text}".strip()


class Rule(NamedTuple):
    """A drawn line, or the edge of a shaded box: at `at` on one axis, stretching on the other."""

    at: float
    start: float
    end: float


@dataclass(slots=True)
class Page:
    """A page, turned so that most of its text is upright. `asides` is the text that is not."""

    number: int
    width: float
    height: float
    runs: list[Run] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    horizontals: list[Rule] = field(default_factory=list)
    verticals: list[Rule] = field(default_factory=list)
    dots: list[tuple[float, float]] = field(default_factory=list)  # may be drawn bullets

    @property
    def length(self) -> int:
        return sum(len(run.text) for run in self.runs) + sum(map(len, self.asides))


class Picture(NamedTuple):
    """A page as it looks, in one byte of grey a pixel. It is taken to have `SCAN_DPI`."""

    width: int
    height: int
    pixels: bytes


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    bold: bool = False


class GridCell(NamedTuple):
    text: str
    left: float
    right: float
    open_top: bool = False


@dataclass(slots=True)
class Draft:
    """A block that may still grow or change its kind."""

    kind: BlockKind
    pieces: list[Piece]
    style: Style
    marker: str = ""
    # Only rows have cells, and their text is there, not in `pieces`: cell, item, wrapped line.
    cells: list[list[list[Piece]]] = field(default_factory=list)
    first_left: float = 0.0  # where the text of the first line starts
    left: float = 0.0  # the same for the last line, or for a row's last cell
    fills_last_line: bool = False
    opens_region: bool = False
    aside: bool = False  # stands outside the flow, so a paragraph may go on after it
    section: str | None = None
    grid: list[list[GridCell]] = field(default_factory=list)  # a bit table's row for each piece
    unread: Literal["picture", "bit table"] | None = None  # what this is the caption or head of

    @property
    def all_pieces(self) -> list[Piece]:
        return self.pieces or [piece for cell in self.cells for item in cell for piece in item]

    @property
    def text(self) -> str:
        return join_lines(piece.text for piece in self.all_pieces)

    @property
    def page(self) -> int:
        return self.all_pieces[0].page or 0


Band = list[Run]


def bands_of(runs: Iterable[Run]) -> list[Band]:
    """Group runs that stand side by side, from top to bottom, and each group from the left."""
    bands: list[Band] = []
    for run in sorted(runs, key=lambda run: run.baseline):
        if bands and run.baseline - bands[-1][0].baseline < 0.45 * min(run.size, bands[-1][0].size):
            bands[-1].append(run)
        else:
            bands.append([run])
    return [sorted(band, key=lambda run: run.left) for band in bands]


def stacks_of(runs: Iterable[Run]) -> list[list[Run]]:
    """Group runs that no upright strip of white parts, from the left, and each from the top."""
    stacks: list[list[Run]] = []
    reach = float("-inf")
    for run in sorted(runs, key=lambda run: run.left):
        if run.left > reach:
            stacks.append([])
        stacks[-1].append(run)
        reach = max(reach, run.right)
    return [[run for band in bands_of(stack) for run in band] for stack in stacks]


def left_of(runs: Iterable[Run]) -> float:
    return min(run.left for run in runs)


def right_of(runs: Iterable[Run]) -> float:
    return max(run.right for run in runs)


def overlap(first: Run, second: Run) -> bool:
    """Whether one is at least partly above the other."""
    return first.left < second.right and second.left < first.right
