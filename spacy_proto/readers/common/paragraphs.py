"""Cuts wrapped prose into paragraphs, list items and the terms of definitions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from spacy_proto.model.document import BlockKind, Line

from . import patterns
from .artwork import ends_sentence, is_drawn, reads_as_prose

USUAL_WIDTH = 72

_FEWEST_ITEMS = 3
_RAGGEDNESS = 8  # hand-wrapped lines stop this far short of the margin for no reason


def indent_of(line: Line) -> int:
    text = line.text.expandtabs() if "\t" in line.text else line.text
    return len(text) - len(text.lstrip())


def without_prefix(line: Line, length: int) -> Line:
    return Line(line.text[length:], line.start + length, line.page, line.number)


def has_marker(text: str) -> bool:
    """Whether a line starts as a list item does."""
    return patterns.LIST_MARKER.match(text) is not None


def is_unfinished(text: str) -> bool:
    """Whether a text stops where no sentence could, as after "of" or a comma."""
    return patterns.UNFINISHED_END.search(text[-6:]) is not None and text.strip("-") != ""


def as_items(lines: Sequence[str]) -> list[str]:
    """End a cell's lines with semicolons if they are a list, and not one text that is wrapped."""
    own = [line.strip() for line in lines if line.strip()]
    is_wrapped = any(
        x[0].islower() or is_unfinished(x) or x.count("(") != x.count(")") for x in own
    )
    if len(own) < _FEWEST_ITEMS or is_wrapped or not all(any(map(str.isalpha, x)) for x in own):
        return list(lines)
    return [line if line[-1] in ".:;" else f"{line};" for line in own[:-1]] + own[-1:]


def spare_columns(line: Line, following: Line, width: int) -> int:
    """The columns left over had the next word been put on this line; negative if it was full."""
    return width - len(line.text.expandtabs()) - 1 - len(following.text.split(None, 1)[0])


def continues_over_page(before: list[Line], after: list[Line], width: int) -> bool:
    """Whether two runs are one paragraph that a page break cut; a break hides blank lines."""
    last, first = before[-1], after[0]
    if is_drawn(last.text) or is_drawn(first.text):
        return False
    shift = indent_of(first) - indent_of(last)
    room = spare_columns(last, first, width)
    closed = ends_sentence(last.text)
    lower_case = first.text.lstrip()[0].islower() and not patterns.LIST_MARKER.match(first.text)
    if not closed and lower_case and (shift == 0 or room < _RAGGEDNESS):
        return True
    if shift < 0:
        # Only the first line of a paragraph stands further in than the next.
        only_line = len(before) == 1 and reads_as_prose(before) and not closed and room < 0
        return only_line and not patterns.LEADING_NUMBER.match(first.text)
    if closed:
        hangs = indent_of(first) in _text_columns(last)
        return room < 0 and (shift == 0 or hangs) and not patterns.LIST_MARKER.match(first.text)
    return room < _RAGGEDNESS or bool(patterns.UNFINISHED_END.search(last.text[-6:]))


def split_paragraphs(lines: list[Line], width: int) -> Iterator[tuple[BlockKind, list[Line]]]:
    """Split a run of lines, which were wrapped at column `width`, into paragraphs and bullets."""
    start = 0
    one_a_line = len(lines) > 1 and _is_list_of_lines(lines, max(width, USUAL_WIDTH))
    for index in range(1, len(lines)):
        if one_a_line or _starts_paragraph(lines, start, index, width):
            yield _without_marker(lines[start:index])
            start = index
    yield _without_marker(lines[start:])


def _is_list_of_lines(lines: list[Line], width: int) -> bool:
    """Whether all lines are short and start with a capital, as in a list of features."""
    return all(line.text.lstrip()[0].isupper() for line in lines) and all(
        indent_of(line) == indent_of(following)
        and spare_columns(line, following, width) >= 2 * _RAGGEDNESS
        and not patterns.UNFINISHED_END.search(line.text[-6:])
        for line, following in pairwise(lines)
    )


def _without_marker(lines: list[Line]) -> tuple[BlockKind, list[Line]]:
    marker = patterns.LIST_MARKER.match(lines[0].text)
    if marker is None:
        return "paragraph", lines
    return "bullet", [without_prefix(lines[0], marker.end()), *lines[1:]]


def _text_columns(line: Line) -> list[int]:
    """The columns at which the lines that hang under this one may start."""
    text = line.text[:120].expandtabs()
    marker = patterns.LIST_MARKER.match(text)
    columns = [gap.end() for gap in patterns.HANGING_GAP.finditer(text)]
    return [*columns, marker.end()] if marker else columns


def _share_a_column(above: Line, below: Line) -> bool:
    """Whether both lines are a term and a definition, however long the first one is."""
    first = patterns.TERM_COLUMN.match(above.text)
    second = first and patterns.TERM_COLUMN.match(below.text)
    if first is None or second is None or first.end() != second.end():
        return False
    return "    " in first[1] + "|" + second[1] or (":" in first[1] and ":" in second[1])


def _starts_paragraph(lines: list[Line], start: int, index: int, width: int) -> bool:
    """Whether `lines[index]` opens a paragraph, after the one that opened at `start`."""
    previous, line = lines[index - 1], lines[index]
    indent = indent_of(line)
    shift = indent - indent_of(previous)
    marker = patterns.LIST_MARKER.match(line.text)
    if shift == 0 and _share_a_column(previous, line):
        return True
    if shift == 0 and not marker and len(previous.text) > width - _RAGGEDNESS:
        return False
    room = spare_columns(previous, line, width)
    closed = ends_sentence(previous.text)
    if marker:
        # A wrapped line may start with "2." or a dash by chance.
        in_list = has_marker(lines[start].text[:120]) and indent <= indent_of(lines[start])
        is_announced = previous.text[-1] == ":" or (closed and marker["sign"])
        if in_list or is_announced or marker["mark"] is not None or room >= _RAGGEDNESS:
            return True
    is_second = index == start + 1
    if shift < 0:
        if not is_second:
            return closed or indent <= indent_of(lines[start]) < indent_of(previous)
        return room >= _RAGGEDNESS and (closed or not line.text.lstrip()[0].islower())
    if patterns.UNFINISHED_END.search(previous.text[-6:]):
        return False
    text = line.text.lstrip()
    if shift > 0:
        after_term = patterns.SIZED_TERM.search(previous.text[-12:]) is not None
        if indent in _text_columns(previous) and not after_term:
            return closed and room >= _RAGGEDNESS
        if text[0].islower():
            return is_second and room >= 3 * _RAGGEDNESS
        opens_definition = is_second and after_term and text[0].isupper()
        return opens_definition or room >= (0 if closed else _RAGGEDNESS)
    if room < _RAGGEDNESS:
        return False
    if all(map(patterns.LABELLED_LINE.match, (text, lines[start].text[:120].lstrip()))):
        return True
    return not text[0].islower() and (room >= 3 * _RAGGEDNESS or previous.text[-1] == ":")
