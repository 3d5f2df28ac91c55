"""Reads the ticks, crosses and check boxes that the text layer has no characters for.

They are glyphs whose font does not say what they show, small drawings, or small images.
"""

from dataclasses import replace
from typing import Any

from ..common.symbols import is_symbol_font
from .characters import UNDECODED, moved_symbol, readable
from .drawings import SMALLEST_BOX, Icon, is_mark_sized, lone_drawings
from .mark_shapes import DOTTED_RING, PIXELS_A_MARK, RING, box_with, mark_in
from .model import Page, TextRun
from .painted import Character, Rotation, Span, View, inked
from .rules import Rect, between, crossing

_MOST_GLYPHS = 300
_WINGDINGS_MARKS = frozenset("ûüýþ")  # as they are read where the font has lost its name
_BUTTONS = {RING: "☐", DOTTED_RING: "☑"}


def read_glyphs(spans: list[Span], rotation: Rotation, view: View) -> None:
    """Give lone characters that cannot be decoded the sign that they show."""
    known: dict[object, str | None] = {}
    for span in spans:
        for character in _doubtful(span):
            code, size = character["c"], span["size"]
            left, _, right, _ = character["bbox"]
            key: object = (span["font"], code, round((right - left) / size, 3))
            # Glyphs without codes may differ though they are as wide, as boxes do.
            if code == UNDECODED and (known.get(key) or is_symbol_font(span["font"])):
                key = id(character)
            # Bullets and the odd spaces of a text font are narrower than any mark.
            if key not in known and len(known) < _MOST_GLYPHS and right - left > 0.45 * size:
                baseline = character["origin"][1]
                box = Rect(left, baseline - 0.95 * size, right, baseline + 0.2 * size)
                known[key] = mark_in(view.pixels(rotation, box, PIXELS_A_MARK / size))
            if sign := _sign(character, known.get(key), span):
                character["shows"] = sign


def _sign(character: Character, mark: str | None, span: Span) -> str | None:
    """What a glyph is, by the `mark` that it looks like, its code and its place in the line."""
    line = span["line"]
    index = next(index for index, each in enumerate(line) if each is span)
    near = inked([each for other in line[max(index - 2, 0) : index + 3] for each in other["chars"]])
    place = next(index for index, each in enumerate(near) if each is character)
    after = near[place + 1] if place + 1 < len(near) else None
    if mark == "✗" and place and after and after["c"].isdigit():
        return "×"
    if mark and mark not in _BUTTONS:
        return mark
    sign = moved_symbol(character["c"])
    touches = after and after["bbox"][0] - character["bbox"][2] < 0.1 * span["size"]
    # At the start of a line, the codes of Greek letters are the bullets of other fonts.
    return None if sign and sign.isalpha() and not (place or touches) else sign


def _doubtful(span: Span) -> list[Character]:
    """The characters that cannot be decoded, and are no part of a word of their font."""
    characters, font = span["chars"], span["font"]
    if len(characters) > 12 or span["size"] < 4:  # smaller print is a drawing's
        return []
    codes = "".join([each["c"] for each in characters])
    if codes.isascii() and codes.isprintable() and not is_symbol_font(font):
        return []
    text = "".join(readable(code, font) for code in codes)
    if text.strip() in _WINGDINGS_MARKS:
        return inked(characters)
    if UNDECODED not in text or any(map(str.isalpha, text)):
        return []
    return [each for each in characters if readable(each["c"], font) == UNDECODED]


def read_drawn_marks(
    page: Page, paths: list[dict[str, Any]], rotation: Rotation, view: View
) -> list[Rect]:
    """Add a run for each mark that is drawn level with text, and return where the marks are."""
    icons = [Icon(box) for box in map(rotation.box, view.icons()) if is_mark_sized(box)]
    found: list[tuple[Rect, str | None, TextRun]] = []
    for box, frame in [*lone_drawings(paths, rotation), *icons]:
        if not (neighbour := _neighbour(box, page)):
            continue
        zoom = PIXELS_A_MARK / max(box.width, box.height)
        mark = mark_in(view.pixels(rotation, _grown(box, 1.0), zoom))
        if frame and mark not in ("☑", "☒"):  # a tick may reach out of its box
            inside = view.pixels(rotation, _grown(frame, -0.14 * frame.width), zoom)
            mark = box_with(inside) or mark
        if mark in ("✓", "✗") or not _touches_rule(box, page):
            found.append((box, mark, neighbour))
    chosen = {round(box.width) for box, mark, _ in found if mark == DOTTED_RING}
    empty = {round(box.width) for box, mark, _ in found if mark == RING}
    places = []
    for box, mark, neighbour in found:
        if mark in _BUTTONS:
            mark = _BUTTONS[mark] if round(box.width) in chosen & empty else None
        if mark == "☐" and not _is_check_box(box, neighbour, page):
            continue
        if mark:
            _add_mark(page, box, mark, neighbour)
            places.append(box)
        else:
            page.unread_marks += _is_alone_in_cell(box, page)
    unknown = (run for run in page.runs if run.text.strip() == UNDECODED)
    boxes = (Rect(run.left, run.top, run.right, run.baseline) for run in unknown)
    page.unread_marks += sum(_is_alone_in_cell(box, page) for box in boxes)
    return places


def read_widgets(page: Page, rotation: Rotation, view: View) -> list[Rect]:
    """Put the values of form fields in the place of what they draw, and return where they are."""
    places = []
    for widget in view.widgets():
        box = rotation.box(widget.box)
        _add_mark(page, box, widget.text, _neighbour(box, page))
        places.append(box)
    return places


def _add_mark(page: Page, box: Rect, text: str, neighbour: TextRun | None) -> None:
    """Make `text` all that stands in `box`, as if it had been written with its neighbour."""
    page.runs = [run for run in page.runs if not _is_inside(run, box)]
    size = neighbour.size if neighbour else min(max(box.height, 4.0), 10.0)
    baseline = (box.top + box.bottom) / 2 + 0.3 * size
    if neighbour and abs(neighbour.baseline - baseline) < 0.5 * size:
        baseline = neighbour.baseline
    run = TextRun(f" {text} ", box.left, box.right, baseline, size, len(page.runs))
    if text:
        page.runs.append(replace(run, order=neighbour.order) if neighbour else run)


def _is_inside(run: TextRun, box: Rect) -> bool:
    across = box.left - 2 < run.left and run.right < box.right + 2
    return across and box.top < run.middle < box.bottom


def _grown(box: Rect, by: float) -> Rect:
    return Rect(box.left - by, box.top - by, box.right + by, box.bottom + by)


def _gap(box: Rect, run: TextRun) -> float:
    return max(run.left - box.right, box.left - run.right)


def _neighbour(box: Rect, page: Page) -> TextRun | None:
    """The nearest text in the row that a box stands in."""
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    beside = [run for run in page.runs if abs(run.middle - y) < 40 and not _is_inside(run, box)]
    level = [run for run in beside if abs(run.middle - y) < 0.7 * run.size]
    above = crossing(page.horizontals, y - 40, box.top + 1, x)
    below = crossing(page.horizontals, box.bottom - 1, y + 40, x)
    if not level and above and below:
        level = [run for run in beside if above[-1].at < run.middle < below[0].at]
    return min(level, key=lambda run: _gap(box, run), default=None)


def _touches_rule(box: Rect, page: Page) -> bool:
    """Whether a shape is a piece of a table's borders or of a diagram."""
    left, top, right, bottom = _grown(box, 0.6)
    rules = between(page.horizontals, top, bottom)
    long = (rule for rule in rules if rule.end - rule.start > box.width + 4)
    return any(rule.start < right and left < rule.end for rule in long)


def _is_check_box(box: Rect, neighbour: TextRun, page: Page) -> bool:
    """Whether an empty square is as large as a letter, and has a label or a cell."""
    if not max(SMALLEST_BOX, 0.6 * neighbour.size) < box.width < 2.2 * neighbour.size:
        return False
    opens = neighbour.left > box.left and _gap(box, neighbour) < 2.5 * neighbour.size
    has_label = neighbour.size > 5.5 and (opens or neighbour.left < box.left)
    return has_label or _is_alone_in_cell(box, page)


def _is_alone_in_cell(box: Rect, page: Page) -> bool:
    """Whether a box lies between the rules of a row that has text before it, but none near it."""
    x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    above = crossing(page.horizontals, box.top - 25, box.top + 1, x)
    below = crossing(page.horizontals, box.bottom - 1, box.bottom + 25, x)
    if not (above and below):
        return False
    row = [r for r in page.runs if above[-1].at < r.middle < below[0].at and r.text.strip()]
    start = max(above[-1].start, below[0].start)
    walls = crossing(page.verticals, 0, x, y)[-1:] + crossing(page.verticals, x, page.width, y)[:1]
    left, right = (wall.at for wall in walls) if len(walls) == 2 else (x - 30, x + 30)
    others = [run for run in row if run.text.strip() != UNDECODED]
    is_alone = not any(left < run.right - 1 and run.left + 1 < right for run in others)
    # The lines of a diagram seldom start together, as the rules of a table do.
    is_table = abs(above[-1].start - below[0].start) + abs(above[-1].end - below[0].end) < 6
    return is_alone and is_table and any(start < run.left < box.left for run in others)
