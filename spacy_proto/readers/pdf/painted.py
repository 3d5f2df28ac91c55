"""A page as MuPDF paints it, and the turn that sets its text upright."""

from typing import Any, NamedTuple, Protocol

from .rules import Rect

# Text in one font and colour, as PyMuPDF's "rawdict" has it, with two more keys: "order" is its
# place in the painting, and "line" lists the spans of its line.
Span = dict[str, Any]
Character = dict[str, Any]  # may get the key "shows": a sign that was told by its looks
Bitmap = list[bytes]  # rows of grey pixels
Direction = tuple[int, int]
UPRIGHT = (1, 0)


class Rotation:
    """Turns a page by quarters, so that text in `direction` runs to the right, and may flip it."""

    def __init__(self, direction: Direction, page: Rect, mirrored: bool = False) -> None:
        cos, sin = direction
        flip = -1 if mirrored else 1
        self.matrix: tuple[float, ...] = (cos, -sin * flip, sin, cos * flip, 0, 0)
        self.moves = True
        left, top, right, bottom = self.box(page)
        self.matrix = (*self.matrix[:4], -left, -top)
        self.moves = self.matrix != (1, 0, 0, 1, 0, 0)
        self.width, self.height = right - left, bottom - top

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self.matrix
        return a * x + c * y + e, b * x + d * y + f

    def box(self, corners: tuple[float, ...]) -> Rect:
        x0, y0, x1, y1 = corners
        if self.moves:
            (x0, y0), (x1, y1) = self.point(x0, y0), self.point(x1, y1)
        if x0 <= x1 and y0 <= y1:
            return Rect(x0, y0, x1, y1)
        return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


class Widget(NamedTuple):
    """A form field that shows its value in a way that the text layer does not tell."""

    box: Rect
    text: str


class View(Protocol):
    """What costs time to find out, and so is asked only of pages that need it."""

    def pictures(self) -> list[Rect]:
        """Where images and colour gradients lie."""

    def icons(self) -> list[Rect]:
        """Where the images lie that are about as wide as high, and have few pixels."""

    def widgets(self) -> list[Widget]: ...

    def strike_outs(self) -> list[Rect]:
        """What annotations strike out, line by line."""

    def pixels(self, rotation: Rotation, box: Rect, zoom: float) -> Bitmap:
        """A part of the turned page. It is empty if the page cannot be drawn."""


def middle_of(character: Character) -> float:
    left, _, right, _ = character["bbox"]
    return float(left + right) / 2


def inked(characters: list[Character]) -> list[Character]:
    return [each for each in characters if not each["c"].isspace()]


def letter_box(span: Span, characters: list[Character]) -> Rect:
    """Where the ink of those characters is, but for what reaches towards other lines."""
    baseline, size = span["origin"][1], span["size"]
    left, right = min(c["bbox"][0] for c in characters), max(c["bbox"][2] for c in characters)
    return Rect(left, baseline - 0.75 * size, right, baseline + 0.15 * size)
