"""Reads tables that are drawn as a box, and leaves packet diagrams and other pictures alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from spacy_proto.model.document import Line

from ...common.artwork import is_drawn, is_ruler
from .. import patterns
from .rows import (
    MOST_HEADER_LINES,
    WIDEST_TABLE,
    Slot,
    TableLine,
    TextRow,
    TextTable,
    are_adjacent,
    gather_rows,
    guess_header,
)

_STROKES = {
    **dict.fromkeys(map(chr, range(ord("┌"), ord("╰") + 1)), "+"),
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("─━", "-"),
    "═": "=",
}
_TO_ASCII = str.maketrans(_STROKES)
SIDES = "|+-=" + "".join(_STROKES)


def in_ascii(line: Line) -> str:
    text = line.text.expandtabs()
    return text if text.isascii() else text.translate(_TO_ASCII)


def end_of_box(lines: Sequence[Line], start: int) -> int:
    """Where the lines end that have a wall or a rule from side to side."""
    top = previous = in_ascii(lines[start])
    if len(top) > WIDEST_TABLE or not patterns.BOX_LINE.fullmatch(top):
        return start
    for index in range(start + 1, len(lines)):
        above, line, text = lines[index - 1], lines[index], in_ascii(lines[index])
        if len(text) > WIDEST_TABLE or not patterns.BOX_LINE.fullmatch(text):
            return index
        if not are_adjacent(above, line):
            is_reopened = bool(_rule_of(previous) and _rule_of(text))
            is_next_page = above.page != line.page and _corners(previous) == _corners(text)
            if len(text) != len(top) or (is_reopened and not is_next_page):
                return index
        previous = text
    return len(lines)


def read_ruled_table(lines: Sequence[Line], start: int, stop: int) -> TextTable | None:
    texts = [in_ascii(line) for line in lines[start:stop]]
    if any(map(patterns.NOT_OF_A_TABLE.search, texts)) or is_in_a_drawing(lines, start, stop):
        return None
    walls = _find_walls(texts)
    if len(walls) < 3:
        return None
    cut = [_cut(line, text, walls) for line, text in zip(lines[start:stop], texts, strict=True)]
    parted = [each for each in cut if each]
    if len(parted) < len(cut):
        return None
    written = [each for each in parted if not each.rule]
    if 2 * sum(len(each.slots) == len(walls) - 1 for each in written) <= len(written):
        return None
    rules = [each.rule for each in parted if each.rule and not each.slots]
    has_double_rule = "=" in rules and "-" in rules
    if parted[0].slots and not has_double_rule and any("+-" in text for text in texts):
        return None  # a box with no lid: the widths of fields stand over it
    # xml2rfc doubles the rules of a header, and then rules off every row.
    rows = gather_rows(parted, rules_every_row=has_double_rule and texts[0].lstrip()[:2] == "+=")
    if not all(any(cell.text for cell in row.cells) for row in rows) or len(rows) < 2:
        return None
    header_rows = _marked_header(rows, has_double_rule) or guess_header(rows)
    if not has_double_rule and not _reads_as_table(rows, header_rows, len(rules)):
        return None
    return TextTable(rows, header_rows or int(len(rules) > 2 and _opens_with_names(rows)))


def _rule_of(text: str) -> str:
    if not patterns.RULE.fullmatch(text):
        return ""
    return "=" if "=" in text else "-"


def _corners(text: str) -> set[int]:
    return {found.start() for found in patterns.WALL_OR_CORNER.finditer(text)}


def is_in_a_drawing(lines: Sequence[Line], start: int, stop: int) -> bool:
    """Whether a ruler stands over the box, or other strokes touch it."""
    if start and is_ruler(lines[start - 1].text):
        return True
    pairs = [(start, start - 1)] * (start > 0) + [(stop - 1, stop)] * (stop < len(lines))
    return any(
        are_adjacent(lines[min(pair)], lines[max(pair)]) and is_drawn(lines[pair[1]].text)
        for pair in pairs
    )


def _find_walls(texts: list[str]) -> list[int]:
    """The columns of the walls. None if corners stand where no wall does, as a diagram's ticks."""
    written = [text for text in texts if not _rule_of(text)]
    corners = set().union(*map(_corners, set(texts) - set(written)))
    bars = Counter(bar.start() for text in written for bar in patterns.BAR.finditer(text))
    walls = {bar for bar, count in bars.items() if bar in corners or 2 * count > len(written)}
    return [] if len(corners - walls) > 1 else sorted(walls)


def _cut(line: Line, text: str, walls: list[int]) -> TableLine | None:
    """Cut a line at the walls that it has. None if it does not fit them."""
    rule = _rule_of(text)
    if rule and (not patterns.OPEN_CELL.search(text) or text.lstrip().startswith("| --")):
        return TableLine(line, rule=rule)
    places = [(n, wall) for n, wall in enumerate(walls) if text[wall : wall + 1] in ("|", "+")]
    if len(places) < len(walls) and text.count("|") == len(walls):
        # A slip of the typist, or wide characters, have moved the bars.
        places = list(enumerate(bar.start() for bar in patterns.BAR.finditer(text)))
    if len(places) < 2 or text[: places[0][1]].strip() or text[places[-1][1] + 1 :]:
        return None
    slots = []
    for (column, left), (following, right) in pairwise(places):
        inside = text[left + 1 : right]
        if (rule or "+" in (text[left], text[right])) and patterns.STROKE.fullmatch(inside):
            rule = inside[0]
            continue
        words = inside.strip()
        # Converters from Word leave no margin. With one, only a long name is broken.
        is_name = len(words) == len(inside) - 2 and patterns.LONG_NAME.fullmatch(words)
        slots.append(Slot(words, column, following - column, words == inside or bool(is_name)))
    return TableLine(line, slots, rule)


def _marked_header(rows: list[TextRow], has_double_rule: bool) -> int:
    """The rows over the last double rule, or over the only rule that parts two rows."""
    rules = [_rule_of(in_ascii(row.lines[-1])) for row in rows[:-1]]
    opening = rules[:MOST_HEADER_LINES]
    if has_double_rule and "=" in opening:
        start = opening.index("=")
        return next((n for n, rule in enumerate(opening) if n > start and rule != "="), start + 1)
    if any(cell.from_above for cell in rows[1].cells):
        return 2 if len(rows) > 2 and any(cell.columns > 1 for cell in rows[0].cells) else 0
    return int(bool(rules[0]) and not all(rules))


def _has_keys(rows: list[TextRow]) -> bool:
    return all(patterns.CODE_CELL.fullmatch(row.cells[0].text) for row in rows)


def _opens_with_names(rows: list[TextRow]) -> bool:
    """Whether the first row is a header, where all rows are ruled alike."""
    names = [cell.text for cell in rows[0].cells]
    if not all(names[1:]) or _has_keys(rows[:1]) or any(name.endswith(".") for name in names):
        return False
    return _has_keys(rows[1:]) or (len(names) > 2 and not any(map(str.isdecimal, names)))


def _reads_as_table(rows: list[TextRow], header_rows: int, rules: int) -> bool:
    """Tell a table from a stack of boxes, a row of sizes, or the lifelines of a message flow."""
    names = [cell.text for cell in rows[0].cells]
    body = [cell.text for row in rows[1:] for cell in row.cells]
    if all(map(str.isdecimal, filter(None, names))):
        return False
    if len(rows) == 2 and any(all(map(patterns.SIZE_CELL.fullmatch, x)) for x in (names, body)):
        return False
    if len(rows) == rules == 2:
        return False
    if header_rows:
        return True
    # The fields of a diagram are centred.
    written = [
        [text for text in map(in_ascii, row.lines) if any(map(str.isalnum, text))] for row in rows
    ]
    is_centred = [any(map(patterns.CENTRED_CELL.search, texts[:1])) for texts in written]
    if not rules:
        return all(names) and not any(is_centred)
    if any(len(row.cells) != len(rows[-1].cells) for row in rows[1:]):
        return False
    return _has_keys(rows[1:]) or not all(is_centred[1:])
