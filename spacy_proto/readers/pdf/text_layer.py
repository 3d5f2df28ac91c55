"""A page's characters and drawings, as MuPDF lists them, to runs and rules."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from .characters import readable
from .model import Page, Run
from .rules import Box, Shape, find_rules

_Direction = tuple[int, int]
_UPRIGHT = (1, 0)
_MONOSPACE_FLAG, _BOLD_FLAG = 8, 16
_BOLD_NAMES = ("bold", "heavy", "black", "demi")
_MONOSPACE_NAMES = ("courier", "consol", "mono-", "monospace")
_WIDE_GAP = 0.7  # in ems: wider than a space between words
_THIN_SPACE = 0.12  # MuPDF overlooks the squeezed spaces of a tightly set line


def upright_page(
    number: int, edges: Box, lines: list[dict[str, Any]], paths: Iterable[dict[str, Any]]
) -> Page:
    """`lines` are those of PyMuPDF's "rawdict", and `paths` those of its `get_cdrawings`."""
    characters: Counter[_Direction | None] = Counter()
    for line in lines:
        characters[_direction(line)] += sum(len(span["chars"]) for span in line["spans"])
    direction = next((each for each, _ in characters.most_common() if each), _UPRIGHT)
    turn = _Turn(direction, edges)
    page = Page(number, turn.width, turn.height)
    for line in lines:
        if _direction(line) == direction:
            for span in line["spans"]:
                page.runs.extend(_runs(span, turn, len(page.runs)))
        else:
            page.asides.append(
                "".join(
                    readable(character["c"], span["font"])
                    for span in line["spans"]
                    for character in span["chars"]
                )
            )
    if page.runs:
        page.horizontals, page.verticals, page.dots = find_rules(_shapes(paths, turn))
    return page


def _direction(line: dict[str, Any]) -> _Direction | None:
    x, y = line["dir"]
    return (round(x), round(y)) if max(abs(x), abs(y)) > 0.99 else None


class _Turn:
    """Turns the page by quarters, so that text in the given direction runs to the right."""

    def __init__(self, direction: _Direction, page: Box) -> None:
        self.cos, self.sin = direction
        self.shift_x = self.shift_y = 0.0
        left, top, right, bottom = self.box(page)
        self.shift_x, self.shift_y = -left, -top
        self.width, self.height = right - left, bottom - top

    def point(self, x: float, y: float) -> tuple[float, float]:
        return (
            x * self.cos + y * self.sin + self.shift_x,
            y * self.cos - x * self.sin + self.shift_y,
        )

    def box(self, corners: tuple[float, ...]) -> Box:
        x0, y0, x1, y1 = corners
        if self.cos != 1 or self.shift_x or self.shift_y:
            (x0, y0), (x1, y1) = self.point(x0, y0), self.point(x1, y1)
        if x1 < x0:
            x0, x1 = x1, x0
        return Box(x0, y0, x1, y1) if y0 <= y1 else Box(x0, y1, x1, y0)


@lru_cache(maxsize=1024)
def _face(font: str, flags: int) -> tuple[bool, bool]:
    """Whether a font is bold, and whether it is monospaced."""
    name = font.lower()
    bold = bool(flags & _BOLD_FLAG) or any(each in name for each in _BOLD_NAMES)
    monospace = bool(flags & _MONOSPACE_FLAG) or any(each in name for each in _MONOSPACE_NAMES)
    return bold, monospace and "glyphless" not in name  # the invisible font that OCR programs use


def _runs(span: dict[str, Any], turn: _Turn, order: int) -> Iterator[Run]:
    """Cut a span at wide gaps. A run keeps the spaces at its ends, but is measured without."""
    font, size = span["font"], span["size"]
    if size < 1:
        return
    bold, monospace = _face(font, span["flags"])
    upright = (turn.cos, turn.sin) == _UPRIGHT
    text, inked = "", False
    left = right = baseline = 0.0
    tight = False  # the last two letters touch, so the text is not letter-spaced
    for character in span["chars"]:
        letters = readable(character["c"], font)
        if letters and letters != " ":
            start, _, end, _ = character["bbox"] if upright else turn.box(character["bbox"])
            gap = (start - right) / size if inked else 0.0
            if gap > _WIDE_GAP:
                yield Run(text, left, right, baseline, size, order, bold, monospace)
                text, inked, order = "", False, order + 1
            elif gap > _THIN_SPACE and tight and text[-1].isalpha() and letters.isalpha():
                text += " "
            tight = inked and -0.03 < gap < 0.03
            if not inked:
                left, right, inked = start, end, True
                baseline = turn.point(*character["origin"])[1]
            elif end > right:
                right = end
        text += letters
    if inked:
        yield Run(text, left, right, baseline, size, order, bold, monospace)


def _shapes(paths: Iterable[dict[str, Any]], turn: _Turn) -> Iterator[Shape]:
    for path in paths:
        fill = path.get("fill") if path.get("fill_opacity") != 0 else None
        stroked = "s" in path["type"]
        items = path["items"]
        names = {item[0] for item in items}
        if not stroked and names - {"re"}:
            # The sides of a filled outline are not lines; most are letters and logos.
            yield Shape(turn.box(path["rect"]), fill, False, square=len(items) <= 8)
            continue
        for name, *points in items:
            if name == "re":
                yield Shape(turn.box(points[0]), fill, stroked)
            elif name == "qu":
                yield Shape(turn.box((*points[0][0], *points[0][3])), fill, stroked)
            elif name == "l":
                box = turn.box((*points[0], *points[1]))
                if box.width < 3 or box.height < 3:
                    yield Shape(box, None, True)
        if "c" in names:
            yield Shape(turn.box(path["rect"]), fill, stroked, square=False)
