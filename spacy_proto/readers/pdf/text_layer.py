"""Turns a page's characters and drawings, as MuPDF lists them, into runs and rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any

from ..common.symbols import is_symbol_font
from . import patterns
from .characters import OMITTED, readable
from .marks import read_drawn_marks, read_glyphs, read_widgets
from .model import Page, TextRun
from .painted import UPRIGHT, Direction, Rotation, Span, View, inked
from .rules import DrawnShape, Rect, crossing, find_rules
from .struck import omit_struck
from .unseen import Fill, drop_unseen, is_unpainted

_Line = list[Span]
_SLANTED = (0, 0)  # stands for any direction between the quarters
_VECTOR_BLOCK = 3
_MONOSPACE_FLAG, _BOLD_FLAG = 8, 16
_BOLD_NAMES = ("bold", "heavy", "black", "demi")
_MONOSPACE_NAMES = ("courier", "consol", "mono-", "monospace")
_WIDE_GAP = 0.7  # in ems: wider than a space between words
_THIN_SPACE = 0.12  # MuPDF overlooks the squeezed spaces of a tightly set line


def upright_page(
    number: int, edges: Rect, blocks: list[dict[str, Any]], paths: list[dict[str, Any]], view: View
) -> Page:
    """Build a page from the `blocks` of PyMuPDF's "rawdict" and the `paths` of `get_cdrawings`."""
    by_direction = _lines_by_direction(blocks)
    slanted = by_direction.pop(_SLANTED, [])
    opaque = [
        (block["bbox"], block["color"], order)
        for order, block in enumerate(blocks)
        if block["type"] == _VECTOR_BLOCK and block["alpha"] > 240 and not block["stroked"]
    ]
    main: Page | None = None
    for direction, lines in sorted(by_direction.items(), key=lambda item: -_length(item[1])):
        rotation = Rotation(direction, edges, _is_mirrored(lines, Rotation(direction, edges)))
        spans = [_turned(span, rotation) for line in lines for span in line]
        wide = (
            each for each in opaque if min(each[0][2] - each[0][0], each[0][3] - each[0][1]) > 2
        )
        fills = [Fill(rotation.box(box), colour, order) for box, colour, order in wide]
        drop_unseen(spans, fills, rotation, view)
        if main is None:
            main = _page(number, spans, paths, rotation, view)
            _add_marks(main, paths, rotation, view)
        elif len(lines) > 1 and any(len(patterns.WORD.findall(_text(line))) > 4 for line in lines):
            main.sideways.append(_page(number, spans, paths, rotation, view))
        else:
            main.asides += map(_text, lines)
    if main is None:
        main = Page(number, edges.width, edges.height)
        read_widgets(main, Rotation(UPRIGHT, edges), view)
    main.asides += [_text([span for span in line if not is_unpainted(span)]) for line in slanted]
    for line in chain(slanted, *by_direction.values()):
        line.clear()  # its spans point back to it, which only a garbage collection would undo
    return main


def _lines_by_direction(blocks: list[dict[str, Any]]) -> dict[Direction, list[_Line]]:
    lines: dict[Direction, list[_Line]] = defaultdict(list)
    for order, block in enumerate(blocks):
        for line in block.get("lines", ()):
            if not (spans := [span for span in line["spans"] if span["size"] >= 1]):
                continue
            x, y = line["dir"]
            others = lines[(round(x), round(y)) if max(abs(x), abs(y)) > 0.99 else _SLANTED]
            # MuPDF ends a line where something is drawn, such as an underline.
            if not (others and x > 0.99 and _follows(others[-1][-1], spans[0])):
                others.append([])
            others[-1] += spans
            for span in spans:
                span["order"], span["line"] = order, others[-1]
    return lines


def _follows(before: Span, span: Span) -> bool:
    is_level = abs(span["origin"][1] - before["origin"][1]) < 0.5 * span["size"]
    return bool(is_level and abs(span["bbox"][0] - before["bbox"][2]) < 0.5 * span["size"])


def _length(lines: list[_Line]) -> int:
    return sum(len(span["chars"]) for line in lines for span in line)


def _text(line: _Line) -> str:
    text = "".join(readable(each["c"], span["font"]) for span in line for each in span["chars"])
    return text.replace(OMITTED, "")


def _is_mirrored(lines: list[_Line], rotation: Rotation) -> bool:
    """Whether letters hang from their baseline, and each line stands above the one before it."""
    firsts = [line[0] for line in lines[:50]]
    baselines = [rotation.point(*span["origin"])[1] for span in firsts]
    boxes = (rotation.box(span["bbox"]) for span in firsts)
    hanging = sum(y - box.top < box.bottom - y for y, box in zip(baselines, boxes, strict=True))
    steps = [after - before for before, after in pairwise(baselines)]
    rising = sum(step < -1 for step in steps) >= sum(step > 1 for step in steps)
    return rising and hanging > 0.8 * len(firsts)


def _turned(span: Span, rotation: Rotation) -> Span:
    for each in (span, *span["chars"]) if rotation.moves else ():
        each["bbox"], each["origin"] = rotation.box(each["bbox"]), rotation.point(*each["origin"])
    return span


def _page(
    number: int, spans: list[Span], paths: list[dict[str, Any]], rotation: Rotation, view: View
) -> Page:
    page = Page(number, rotation.width, rotation.height)
    shapes = list(_shapes(paths, rotation))
    page.struck = omit_struck(spans, shapes, rotation, view)
    read_glyphs(spans, rotation, view)
    _set_rules(page, shapes)
    for span in spans:
        for part in _cut_at_borders(span, page):
            page.runs.extend(_runs(part, len(page.runs)))
    return page


def _cut_at_borders(span: Span, page: Page) -> Iterator[Span]:
    """Part the texts of narrow cells, which may stand no further apart than words do."""
    (left, _, right, _), size, characters = span["bbox"], span["size"], span["chars"]
    start = 0
    for wall in crossing(page.verticals, left + 3, right - 3, span["origin"][1] - 0.3 * size):
        after = (i for i, each in enumerate(characters) if each["bbox"][0] > wall.at - 0.3)
        index = next((i for i in after if characters[i]["c"] != " "), 0)
        if not (letters := inked(characters[start:index])):
            continue
        before, edge = characters[index - 1], characters[index]["bbox"][0]
        is_typed = not before.get("synthetic") and abs(before["bbox"][2] - edge) < 0.05 * size
        if not is_typed and edge - letters[-1]["bbox"][2] > 0.12 * size:
            yield span | {"chars": characters[start:index]}
            start = index
    yield span | {"chars": characters[start:]} if start else span


def _set_rules(page: Page, shapes: Iterable[DrawnShape]) -> None:
    page.horizontals, page.verticals, page.dots, page.shades, page.seams = find_rules(shapes)


def _add_marks(page: Page, paths: list[dict[str, Any]], rotation: Rotation, view: View) -> None:
    """Add form fields and drawn marks as text. Their own lines are then no rules."""

    def outside(places: list[Rect]) -> list[dict[str, Any]]:
        boxes = (rotation.box(path["rect"]) for path in paths)
        pairs = zip(paths, boxes, strict=True)
        return [path for path, box in pairs if not any(place.holds(box) for place in places)]

    fields = read_widgets(page, rotation, view)
    marks = read_drawn_marks(page, outside(fields) if fields else paths, rotation, view)
    if fields or marks:
        shapes = _shapes(outside(fields + marks), rotation)
        _set_rules(page, shapes)


@lru_cache(maxsize=1024)
def _bold_and_monospace(font: str, flags: int) -> tuple[bool, bool]:
    name = font.lower()
    bold = bool(flags & _BOLD_FLAG) or any(each in name for each in _BOLD_NAMES)
    monospace = bool(flags & _MONOSPACE_FLAG) or any(each in name for each in _MONOSPACE_NAMES)
    return bold, monospace and "glyphless" not in name  # the invisible font that OCR programs use


def _runs(span: Span, order: int) -> Iterator[TextRun]:
    """Cut a span at wide gaps. A run keeps the spaces at its ends, but is measured without."""
    font, size = span["font"], span["size"]
    bold, monospace = _bold_and_monospace(font, span["flags"])
    is_coded = is_symbol_font(font)
    text, has_ink = "", False
    left = right = baseline = 0.0
    tight = False  # the last two letters touch, so the text is not letter-spaced
    for character in span["chars"]:
        letters = character["c"]
        if is_coded or not " " <= letters <= "~":  # nearly all characters need no look-up
            letters = character.get("shows") or readable(letters, font)
        if letters and letters != " ":
            start, _, end, _ = character["bbox"]
            gap = (start - right) / size if has_ink else 0.0
            if gap > _WIDE_GAP:
                yield TextRun(text, left, right, baseline, size, order, bold, monospace)
                text, has_ink, order = "", False, order + 1
            elif gap > _THIN_SPACE and tight and text[-1].isalpha() and letters.isalpha():
                text += " "
            tight = has_ink and -0.03 < gap < 0.03
            if not has_ink:
                left, right, has_ink = start, end, True
                baseline = character["origin"][1]
            elif end > right:
                right = end
        text += letters
    if has_ink:
        yield TextRun(text, left, right, baseline, size, order, bold, monospace)


def _shapes(paths: Iterable[dict[str, Any]], rotation: Rotation) -> Iterator[DrawnShape]:
    for path in paths:
        fill = path.get("fill") if path.get("fill_opacity") != 0 else None
        stroked = "s" in path["type"]
        items = path["items"]
        if len(items) == 1 and items[0][0] == "re":  # as most are
            yield DrawnShape(rotation.box(items[0][1]), fill, stroked)
            continue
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
