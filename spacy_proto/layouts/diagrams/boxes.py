"""Finding where each drawn box starts and ends, whatever it turns out to show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..common.sheet import SheetLine
from ..common.strokes import BAR, HorizontalRule, find_rules, left_side, right_side
from . import patterns
from .rulers import Ruler, is_upper_ruler, read_ruler

_LONGEST_LINE = 400
_UPPER_RULER_LINES = 3
_LONGEST_BRACKET = 7


@dataclass(frozen=True, slots=True)
class Box:
    """Lines `top` to `bottom` of a sheet, both included.

    `texts` are those lines, with a neighbouring box blanked out. `first` is where its ruler, or a
    row of sizes that sits on top of it, starts.
    """

    first: int
    top: int
    bottom: int
    left: int
    right: int
    texts: tuple[str, ...]
    ruler: Ruler | None

    @property
    def lines(self) -> range:
        return range(self.first, self.bottom + 1)


def find_boxes(sheet: Sequence[SheetLine]) -> Iterator[Box]:
    index = first_free = 0
    while index < len(sheet):
        text = sheet[index].text
        rules = find_rules(text) if len(text) <= _LONGEST_LINE else []
        if not rules:
            index += 1
            continue
        boxes = [
            _trace(_SheetWindow(sheet, window, first_free), index, group)
            for window, group in _side_by_side(sheet, index, rules)
        ]
        yield from boxes
        index = first_free = max(box.bottom for box in boxes) + 1


def _side_by_side(
    sheet: Sequence[SheetLine], top: int, rules: list[HorizontalRule]
) -> list[tuple[slice, list[HorizontalRule]]]:
    """Each diagram's columns and borders. A line has several if each has a ruler of its own."""
    if len(rules) > 1 and top:
        starts = [0, *(rule.left - 1 for rule in rules[1:])]
        windows = [slice(a, b) for a, b in zip(starts, [*starts[1:], _LONGEST_LINE], strict=True)]
        rulers = [read_ruler(sheet[top - 1].text[window]) for window in windows]
        if all(rulers) and len({ruler.numbers[0] for ruler in rulers if ruler}) == 1:
            return [(window, [rule]) for window, rule in zip(windows, rules, strict=True)]
    return [(slice(0, _LONGEST_LINE), rules)]


@dataclass(frozen=True, slots=True)
class _SheetWindow:
    """The sheet through a window of columns. Lines before `first_free` are an earlier box's."""

    sheet: Sequence[SheetLine]
    window: slice
    first_free: int

    def text(self, index: int) -> str:
        if not self.first_free <= index < len(self.sheet):
            return ""
        return (" " * self.window.start + self.sheet[index].text[self.window]).rstrip()


def _trace(view: _SheetWindow, top: int, rules: list[HorizontalRule]) -> Box:
    """Follow a box down from its top border. Two lines without sides may lie within it."""
    left, right = rules[0].left, rules[-1].right
    bottom = closed = top
    text, after = view.text(top), view.text(top + 1)
    ruler = _sure_ruler(view.text(top - 1))
    for index in range(top + 1, len(view.sheet)):
        line, before, text, after = view.sheet[index], text, after, view.text(index + 1)
        borders = borders_within(text, left, right)
        is_past_end = index > bottom + 2 or line.kind == "caption"
        is_cut = line.after_gap and not _continues_after_gap(line, text, before, left, right)
        if is_cut and not (ruler and _follows_short_row(text, before, ruler)):
            break
        if _is_annotation(text, after, left) or patterns.ALTERNATIVE.fullmatch(text):
            break
        if borders:
            left, right = min(left, borders[0].left), _widened(right, borders[-1])
            bottom = closed = index
        elif _is_ruler_of_next_box(text, left):
            break
        elif _has_side(text, left, right) or (BAR in text and _is_border(after, left)):
            bottom = index
        elif is_past_end and not patterns.ONLY_DOTS.fullmatch(text):
            break
    if top < closed < bottom and _is_legend(view.sheet[closed + 1 : bottom + 1]):
        bottom = closed
    first, top, ruler = _find_ruler(view, top, bottom, left)
    texts = tuple(view.text(index) for index in range(top, bottom + 1))
    return Box(first, top, bottom, left, right, texts, ruler)


def borders_within(text: str, left: int, right: int) -> list[HorizontalRule]:
    """The rules on a line of a box, without the short strokes of brackets in its margins."""
    return [
        rule
        for rule in find_rules(text)
        if rule.left < right and rule.right > left
        if len(rule.text) > _LONGEST_BRACKET or (rule.left >= left - 1 and rule.right <= right + 1)
    ]


def _find_ruler(
    view: _SheetWindow, top: int, bottom: int, left: int
) -> tuple[int, int, Ruler | None]:
    """A figure's first line, the border above its first fields, and its ruler."""
    above = view.text(top - 1)
    ruler = read_ruler(above)
    is_size_row = above[left : left + 1] == BAR and not view.sheet[top].after_gap
    # The first row may have no border above it, or the first part a heading.
    is_between = not ruler and (is_size_row or above.endswith(":"))
    if is_between and (higher := _sure_ruler(view.text(top - 2))):
        return _first_of_ruler(view, top - 2), top - is_size_row, higher
    if is_size_row and not (ruler and ruler.numbers_every_bit):
        return top - 1, top, None
    if not ruler:
        # It may be drawn as the first row of its box: `|0|1|2|3|4|5|6|7|`.
        boxed = _sure_ruler(view.text(top + 1)) if bottom > top + 2 else None
        if boxed and _is_border(view.text(top + 2), left):
            return top, top + 2, boxed
        return top, top, None
    return _first_of_ruler(view, top - 1), top, ruler


def _first_of_ruler(view: _SheetWindow, last: int) -> int:
    """The line on which a ruler starts: tens or octet numbers may stand above the bits."""
    first = last
    for index in range(last - 1, last - _UPPER_RULER_LINES, -1):
        text = view.text(index)
        if not text or view.sheet[index + 1].after_gap or not is_upper_ruler(text):
            break
        first = index if patterns.DIGIT.search(text) else first
    return first


def _widened(right: int, border: HorizontalRule) -> int:
    """A box's right edge after a border. A few dashes past the corner only point to a note."""
    beyond = border.text[max(right - border.left, 0) :]
    return right if patterns.DASHES_PAST_CORNER.fullmatch(beyond) else max(right, border.right)


def _is_border(text: str, left: int) -> bool:
    return any(abs(rule.left - left) <= 1 for rule in find_rules(text))


def _sure_ruler(text: str) -> Ruler | None:
    """A ruler that counts from 0 to 7 at least, and so is believed in an unusual place."""
    ruler = read_ruler(text)
    return ruler if ruler and ruler.numbers[:8] == tuple(range(8)) else None


def _is_annotation(text: str, after: str, left: int) -> bool:
    """Whether a line has arrows under the box, as against arrows within one of its rows."""
    if not patterns.POINTERS.fullmatch(text):
        return False
    return "^" in text or not _is_border(after, left)


def _is_legend(lines: Sequence[SheetLine]) -> bool:
    """Whether the bars below a box's last border mark off its parts, and are no further row."""
    is_set_off = lines[0].after_gap and not lines[0].after_page_break
    return (is_set_off and lines[0].text.count(BAR) > 2) or any("<--" in x.text for x in lines)


def _has_side(text: str, left: int, right: int) -> bool:
    if patterns.ONLY_DOTS.fullmatch(text) and not left_side(text, left):
        return False
    last = right_side(text, right)
    if first := left_side(text, left):
        # A list marker or a comment sign at the same indentation is no side.
        is_marker = last is None and patterns.LIST_OR_COMMENT_MARK.match(text)
        return first.mark in "|!" or not is_marker
    return last is not None and last.mark in "|!"


def _is_ruler_of_next_box(text: str, left: int) -> bool:
    ruler = None if left_side(text, left) else read_ruler(text)
    return ruler is not None and ruler.numbers_every_bit and BAR not in text


def _follows_short_row(text: str, before: str, ruler: Ruler) -> bool:
    """Whether a blank line only shows that the row above it stops short of the ruler's end."""
    upper, lower = find_rules(before), find_rules(text)
    if len(upper) != 1 or len(lower) != 1 or upper[0].left != lower[0].left:
        return False
    is_ticked = all(patterns.TICKED_BORDER.fullmatch(rule.text) for rule in (*upper, *lower))
    return is_ticked and upper[0].right < ruler.columns[-1]


def _continues_after_gap(line: SheetLine, text: str, before: str, left: int, right: int) -> bool:
    """Whether a box goes on after a blank line or a page break."""
    if patterns.ONLY_DOTS.fullmatch(text):
        return True
    rules = find_rules(text)
    if not rules or abs(rules[0].left - left) > 1:
        side = left_side(text, left)
        if side is None or (rules and not line.after_page_break):
            return False
        return (side.mark in "|!" and line.after_page_break) or right_side(text, right) is not None
    # Two closed boxes with only a blank line between them are two diagrams.
    return not find_rules(before) or (line.after_page_break and rules[-1].right == right)
