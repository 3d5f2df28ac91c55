"""Finding where each drawn box starts and ends, whatever it turns out to show."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ._rulers import Ruler, is_upper_ruler, read_ruler
from ._sheet import SheetLine
from ._strokes import BAR, Rule, find_rules, left_side, right_side

_ONLY_DOTS = re.compile(r"[\s.:~…|]+|\s*\W*etc\W*")
_LONGEST_LINE = 400
_UPPER_RULER_LINES = 3


@dataclass(frozen=True, slots=True)
class Box:
    """Lines `top` to `bottom` of a sheet, both included. Its ruler starts at line `first`.

    `texts` are those lines, with a neighbouring box blanked out.
    """

    first: int
    top: int
    bottom: int
    left: int
    right: int
    texts: tuple[str, ...]
    ruler: Ruler | None


def find_boxes(sheet: Sequence[SheetLine]) -> Iterator[Box]:
    index = floor = 0
    while index < len(sheet):
        text = sheet[index].text
        rules = find_rules(text) if len(text) <= _LONGEST_LINE else []
        if not rules:
            index += 1
            continue
        boxes = [
            _trace(sheet, index, floor, window, group)
            for window, group in _side_by_side(sheet, index, rules)
        ]
        yield from boxes
        index = max(box.bottom for box in boxes) + 1
        floor = index


def _side_by_side(
    sheet: Sequence[SheetLine], top: int, rules: list[Rule]
) -> list[tuple[slice, list[Rule]]]:
    """Borders on one line are separate diagrams if each has the same ruler of its own."""
    if len(rules) > 1 and top:
        starts = [0, *(rule.left - 1 for rule in rules[1:])]
        windows = [slice(a, b) for a, b in zip(starts, [*starts[1:], _LONGEST_LINE], strict=True)]
        rulers = [read_ruler(sheet[top - 1].text[window]) for window in windows]
        if all(rulers) and len({ruler.numbers[0] for ruler in rulers if ruler}) == 1:
            return [(window, [rule]) for window, rule in zip(windows, rules, strict=True)]
    return [(slice(0, _LONGEST_LINE), rules)]


def _trace(
    sheet: Sequence[SheetLine], top: int, floor: int, window: slice, rules: list[Rule]
) -> Box:
    def visible(index: int) -> str:
        text = sheet[index].text[window] if index < len(sheet) else ""
        return (" " * window.start + text).rstrip()

    left, right = rules[0].left, rules[-1].right
    bottom = top
    for index in range(top + 1, len(sheet)):
        line, text = sheet[index], visible(index)
        borders = [rule for rule in find_rules(text) if rule.left < right and rule.right > left]
        if line.after_gap and not _bridges_gap(line, text, visible(index - 1), left, right):
            break
        if borders:
            left, right = min(left, borders[0].left), max(right, borders[-1].right)
            bottom = index
        elif _is_ruler_of_next_box(text, left):
            break
        elif _has_side(text, left, right):
            bottom = index
        elif not _ONLY_DOTS.fullmatch(text) and (index > bottom + 2 or line.kind == "caption"):
            break

    first, ruler = top, None
    if top > floor and (ruler := read_ruler(visible(top - 1))):
        first = top - 1
        while (
            first > max(floor, top - _UPPER_RULER_LINES)
            and not sheet[first].after_gap
            and is_upper_ruler(visible(first - 1))
        ):
            first -= 1
    texts = tuple(visible(index) for index in range(top, bottom + 1))
    return Box(first, top, bottom, left, right, texts, ruler)


def _has_side(text: str, left: int, right: int) -> bool:
    if _ONLY_DOTS.fullmatch(text) and not left_side(text, left):
        return False
    last = right_side(text, right)
    return bool(left_side(text, left) or (last and last.is_firm) or BAR in text[left:right])


def _is_ruler_of_next_box(text: str, left: int) -> bool:
    ruler = None if left_side(text, left) else read_ruler(text)
    return ruler is not None and ruler.numbers_every_bit and BAR not in text


def _bridges_gap(line: SheetLine, text: str, before: str, left: int, right: int) -> bool:
    """Whether a box goes on after a blank line or a page break."""
    if _ONLY_DOTS.fullmatch(text):
        return True
    rules = find_rules(text)
    if not rules:
        side = left_side(text, left)
        return side is not None and (side.mark == BAR or right_side(text, right) is not None)
    if abs(rules[0].left - left) > 1:
        return False
    # Two closed boxes with only a blank line between them are two diagrams.
    return not find_rules(before) or (line.after_page_break and rules[-1].right == right)
