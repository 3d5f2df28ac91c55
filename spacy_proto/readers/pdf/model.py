"""What the stages hand to each other. Distances are in points, and y grows downwards."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from spacy_proto.model.document import BlockKind, join_lines
from spacy_proto.model.tables import Row

from ..common.builder import DrawnCell, Piece
from ..common.grouping import grouped
from .rules import DrawnShape, Rect, Ruling

SCAN_DPI = 300


# Runs are never changed, but a frozen class takes three times as long to make.
@dataclass(slots=True, unsafe_hash=True)
class TextRun:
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
    # A ruled table moves as a drawing does. These are its rows.
    drafts: tuple["Draft", ...] = field(default=(), compare=False)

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

    def overlaps(self, other: "TextRun") -> bool:
        """Whether two runs share some of their horizontal extent."""
        return self.left < other.right and other.left < self.right


@dataclass(slots=True)
class Page:
    """A page, turned so that most of its text is upright. `asides` is the text that is not."""

    number: int
    width: float
    height: float
    runs: list[TextRun] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    horizontals: list[Ruling] = field(default_factory=list)
    verticals: list[Ruling] = field(default_factory=list)
    dots: list[tuple[float, float]] = field(default_factory=list)  # may be drawn bullets
    shades: list[DrawnShape] = field(default_factory=list)
    seams: list[Ruling] = field(default_factory=list)  # unseen borders between cells
    sideways: list["Page"] = field(default_factory=list)  # paragraphs that run in other directions
    struck: int = 0  # how many parts of lines were left out as struck
    unread_marks: int = 0

    @property
    def length(self) -> int:
        others = sum(map(len, self.asides)) + sum(page.length for page in self.sideways)
        return sum(len(run.text) for run in self.runs) + others


class Font(NamedTuple):
    size: float
    bold: bool = False


@dataclass(slots=True)
class DraftCell:
    """A table's cell. It reaches to its borders if it is `boxed`, and else as far as its text."""

    items: list[list[Piece]]  # the lines of each paragraph or list item
    left: float
    right: float
    bold: bool = False
    shade: tuple[float, ...] | None = None
    boxed: bool = False
    from_above: bool = False

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


@dataclass(slots=True)
class Draft:
    """A block that may still grow or change its kind."""

    kind: BlockKind
    pieces: list[Piece]
    font: Font
    marker: str = ""
    cells: list[DraftCell] = field(default_factory=list)  # a row's text, until `pieces` is written
    box: Rect = Rect(0, 0, 0, 0)  # noqa: RUF009 - it is a tuple
    first_left: float = 0.0  # where the text of the first line starts
    left: float = 0.0  # the same for the last line or a row's last cell; a grid's right border
    fills_last_line: bool = False
    opens_region: bool = False
    opens_table: bool = False
    aside: bool = False  # stands outside the flow, so a paragraph may go on after it
    section: str | None = None
    level: int | None = None
    row: Row | None = None
    grid: list[list[DrawnCell]] = field(default_factory=list)  # a bit table's row for each piece
    unread: Literal["picture", "bit table"] | None = None  # what this is the caption or head of

    @property
    def items(self) -> list[list[Piece]]:
        """The paragraphs in a row's cells, but for those of a row above."""
        return [item for cell in self.cells if not cell.from_above for item in cell.items]

    @property
    def all_pieces(self) -> list[Piece]:
        return self.pieces or [piece for item in self.items for piece in item]

    @property
    def text(self) -> str:
        return join_lines(piece.text for piece in self.all_pieces)

    @property
    def page(self) -> int:
        return self.all_pieces[0].page or 0


Band = list[TextRun]  # runs that stand side by side on one baseline, from the left


def bands_of(runs: Iterable[TextRun]) -> list[Band]:
    """Group runs by baseline, from top to bottom."""
    runs = sorted(runs, key=lambda run: run.baseline)
    if len(runs) == 1:  # as in most cells
        return [runs]
    bands = grouped(
        runs,
        lambda band, run: run.baseline - band[0].baseline < 0.45 * min(run.size, band[0].size),
    )
    return [sorted(band, key=lambda run: run.left) for band in bands]


def runs_in(groups: Iterable[list[TextRun]]) -> list[TextRun]:
    return [run for group in groups for run in group]


def has_artwork(runs: Iterable[TextRun]) -> bool:
    return any(run.artwork for run in runs)


def box_of(runs: list[TextRun]) -> Rect:
    if len(runs) == 1:
        return Rect(runs[0].left, runs[0].top, runs[0].right, runs[0].bottom)
    top, bottom = min(run.top for run in runs), max(run.bottom for run in runs)
    return Rect(left_of(runs), top, right_of(runs), bottom)


def left_of(runs: Iterable[TextRun]) -> float:
    return min(run.left for run in runs)


def right_of(runs: Iterable[TextRun]) -> float:
    return max(run.right for run in runs)
