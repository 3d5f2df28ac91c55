"""Turns a page's characters and drawings, as MuPDF lists them, into runs and rules."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from .characters import readable
from .model import Page, TextRun
from .rules import DrawnShape, Rect, find_rules

_Direction = tuple[int, int]
_UPRIGHT = (1, 0)
_MONOSPACE_FLAG, _BOLD_FLAG = 8, 16
_BOLD_NAMES = ("bold", "heavy", "black", "demi")
_MONOSPACE_NAMES = ("courier", "consol", "mono-", "monospace")
_WIDE_GAP = 0.7  # in ems: wider than a space between words
_THIN_SPACE = 0.12  # MuPDF overlooks the squeezed spaces of a tightly set line


def upright_page(
    number: int, edges: Rect, lines: list[dict[str, Any]], paths: Iterable[dict[str, Any]]
) -> Page:
    """Build a page from the `lines` of PyMuPDF's "rawdict" and the `paths` of `get_cdrawings`."""
    characters: Counter[_Direction | None] = Counter()
    for line in lines:
        characters[_direction(line)] += sum(len(span["chars"]) for span in line["spans"])
    direction = next((each for each, _ in characters.most_common() if each), _UPRIGHT)
    rotation = _Rotation(direction, edges)
    page = Page(number, rotation.width, rotation.height)
    for line in lines:
        if _direction(line) == direction:
            for span in line["spans"]:
                page.runs.extend(_runs(span, rotation, len(page.runs)))
        else:
            letters = (readable(c["c"], s["font"]) for s in line["spans"] for c in s["chars"])
            page.asides.append("".join(letters))
    if page.runs:
        drawn = find_rules(_shapes(paths, rotation))
        page.horizontals, page.verticals, page.dots, page.shades, page.seams = drawn
    return page


def _direction(line: dict[str, Any]) -> _Direction | None:
    x, y = line["dir"]
    return (round(x), round(y)) if max(abs(x), abs(y)) > 0.99 else None


class _Rotation:
    """Turns the page by quarters, so that text in the given direction runs to the right."""

    def __init__(self, direction: _Direction, page: Rect) -> None:
        self.cos, self.sin = direction
        self.shift_x = self.shift_y = 0.0
        left, top, right, bottom = self.box(page)
        self.shift_x, self.shift_y = -left, -top
        self.width, self.height = right - left, bottom - top

    def point(self, x: float, y: float) -> tuple[float, float]:
        cos, sin = self.cos, self.sin
        return x * cos + y * sin + self.shift_x, y * cos - x * sin + self.shift_y

    def box(self, corners: tuple[float, ...]) -> Rect:
        x0, y0, x1, y1 = corners
        if self.cos != 1 or self.shift_x or self.shift_y:
            (x0, y0), (x1, y1) = self.point(x0, y0), self.point(x1, y1)
        return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


@lru_cache(maxsize=1024)
def _bold_and_monospace(font: str, flags: int) -> tuple[bool, bool]:
    name = font.lower()
    bold = bool(flags & _BOLD_FLAG) or any(each in name for each in _BOLD_NAMES)
    monospace = bool(flags & _MONOSPACE_FLAG) or any(each in name for each in _MONOSPACE_NAMES)
    return bold, monospace and "glyphless" not in name  # the invisible font that OCR programs use


def _runs(span: dict[str, Any], rotation: _Rotation, order: int) -> Iterator[TextRun]:
    """Cut a span at wide gaps. A run keeps the spaces at its ends, but is measured without."""
    font, size = span["font"], span["size"]
    if size < 1:
        return
    bold, monospace = _bold_and_monospace(font, span["flags"])
    upright = (rotation.cos, rotation.sin) == _UPRIGHT
    text, inked = "", False
    left = right = baseline = 0.0
    tight = False  # the last two letters touch, so the text is not letter-spaced
    for character in span["chars"]:
        letters = readable(character["c"], font)
        if letters and letters != " ":
            start, _, end, _ = character["bbox"] if upright else rotation.box(character["bbox"])
            gap = (start - right) / size if inked else 0.0
            if gap > _WIDE_GAP:
                yield TextRun(text, left, right, baseline, size, order, bold, monospace)
                text, inked, order = "", False, order + 1
            elif gap > _THIN_SPACE and tight and text[-1].isalpha() and letters.isalpha():
                text += " "
            tight = inked and -0.03 < gap < 0.03
            if not inked:
                left, right, inked = start, end, True
                baseline = rotation.point(*character["origin"])[1]
            elif end > right:
                right = end
        text += letters
    if inked:
        yield TextRun(text, left, right, baseline, size, order, bold, monospace)


def _shapes(paths: Iterable[dict[str, Any]], rotation: _Rotation) -> Iterator[DrawnShape]:
    for path in paths:
        fill = path.get("fill") if path.get("fill_opacity") != 0 else None
        stroked = "s" in path["type"]
        items = path["items"]
        names = {item[0] for item in items}
        if not stroked and names - {"re"}:
            # The sides of a filled outline are not lines; most are letters and logos.
            yield DrawnShape(rotation.box(path["rect"]), fill, False, square=len(items) <= 8)
            continue
        for name, *points in items:
            if name == "re":
                yield DrawnShape(rotation.box(points[0]), fill, stroked)
            elif name == "qu":
                yield DrawnShape(rotation.box((*points[0][0], *points[0][3])), fill, stroked)
            elif name == "l":
                box = rotation.box((*points[0], *points[1]))
                if box.width < 3 or box.height < 3:
                    yield DrawnShape(box, None, True)
        if "c" in names:
            yield DrawnShape(rotation.box(path["rect"]), fill, stroked, square=False)
