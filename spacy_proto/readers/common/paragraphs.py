"""Cuts wrapped prose into paragraphs, list items and the terms of definitions."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy_proto.model.document import BlockKind, Line

from .artwork import ends_sentence, is_drawn, reads_as_prose

USUAL_WIDTH = 72

_MARKER = re.compile(
    r"\s*+(?:(?P<sign>[-*+o•●▪■◦‣·–—]|--)|\(?(?:\d{1,2}[a-z]?|[a-zA-Z]|[ivx]{2,4})\)"
    r"|(?:\d{1,2}[a-z]?|[a-zA-Z]|[ivx]{2,4})\.\)?|\d>)\s+(?=\S)"
)
_NUMBER = re.compile(r"\s*(?:\d+|[A-Z])\.")
_COLUMN_GAP = re.compile(r"\S(?:  +|\t)(?=\S)")
_TERM_COLUMN = re.compile(r" *+((?:\S++ ){1,4}+ ++|\S++: )")
_SIZED_TERM = re.compile(r"\b(?:bits?|octets?|bytes?|variable)\)?:?$", re.IGNORECASE)
_LABELLED = re.compile(r"[\w(][\w ()\[\],/-]{0,40}(?::| -| =)\s|\S+(?: \S+){0,3}   ")
_LEADS_ON = re.compile(r"(?:[,(-]|\b(?:the|a|an|of|to|in|and|or|is|are|by|for|with|that|as|be))$")
_RAGGEDNESS = 8  # hand-wrapped lines stop this far short of the margin for no reason


def indent_of(line: Line) -> int:
    text = line.text.expandtabs() if "\t" in line.text else line.text
    return len(text) - len(text.lstrip())


def without_prefix(line: Line, length: int) -> Line:
    return Line(line.text[length:], line.start + length, line.page, line.number)


def has_marker(text: str) -> bool:
    """Whether a line starts as a list item does."""
    return _MARKER.match(text) is not None


def leads_on(text: str) -> bool:
    """Whether a text stops where no sentence could."""
    return _LEADS_ON.search(text[-6:]) is not None and text.strip("-") != ""


def spare_room(line: Line, following: Line, width: int) -> int:
    """The columns left over had the next word been put on this line; negative if it was full."""
    return width - len(line.text.expandtabs()) - 1 - len(following.text.split(None, 1)[0])


def continues_over_page(before: list[Line], after: list[Line], width: int) -> bool:
    """Whether two runs would have touched but for a page break, which hides blank lines."""
    last, first = before[-1], after[0]
    if is_drawn(last.text) or is_drawn(first.text):
        return False
    shift = indent_of(first) - indent_of(last)
    room = spare_room(last, first, width)
    closed = ends_sentence(last.text)
    lower_case = first.text.lstrip()[0].islower() and not _MARKER.match(first.text)
    if not closed and lower_case and (shift == 0 or room < _RAGGEDNESS):
        return True
    if shift < 0:
        # Only the first line of a paragraph stands further in than the next.
        only_line = len(before) == 1 and reads_as_prose(before) and not closed and room < 0
        return only_line and not _NUMBER.match(first.text)
    if closed:
        hangs = indent_of(first) in _text_columns(last)
        return room < 0 and (shift == 0 or hangs) and not _MARKER.match(first.text)
    return room < _RAGGEDNESS or bool(_LEADS_ON.search(last.text[-6:]))


def split_paragraphs(lines: list[Line], width: int) -> Iterator[tuple[BlockKind, list[Line]]]:
    """`width` is the column at which the text was wrapped."""
    start = 0
    one_a_line = len(lines) > 1 and _is_list_of_lines(lines, max(width, USUAL_WIDTH))
    for index in range(1, len(lines)):
        if one_a_line or _starts_anew(lines, start, index, width):
            yield _unmarked(lines[start:index])
            start = index
    yield _unmarked(lines[start:])


def _is_list_of_lines(lines: list[Line], width: int) -> bool:
    """Short lines that all start with a capital, as in a list of features."""
    return all(line.text.lstrip()[0].isupper() for line in lines) and all(
        indent_of(line) == indent_of(following)
        and spare_room(line, following, width) >= 2 * _RAGGEDNESS
        and not _LEADS_ON.search(line.text[-6:])
        for line, following in pairwise(lines)
    )


def _unmarked(lines: list[Line]) -> tuple[BlockKind, list[Line]]:
    marker = _MARKER.match(lines[0].text)
    if marker is None:
        return "paragraph", lines
    return "bullet", [without_prefix(lines[0], marker.end()), *lines[1:]]


def _text_columns(line: Line) -> list[int]:
    """Where the lines that hang under this one may start."""
    text = line.text[:120].expandtabs()
    marker = _MARKER.match(text)
    return [gap.end() for gap in _COLUMN_GAP.finditer(text)] + ([marker.end()] if marker else [])


def _share_a_column(above: Line, below: Line) -> bool:
    """Whether both lines are a term and a definition, however long the first one is."""
    first = _TERM_COLUMN.match(above.text)
    second = first and _TERM_COLUMN.match(below.text)
    if first is None or second is None or first.end() != second.end():
        return False
    return "    " in first[1] + "|" + second[1] or (":" in first[1] and ":" in second[1])


def _starts_anew(lines: list[Line], start: int, index: int, width: int) -> bool:
    previous, line = lines[index - 1], lines[index]
    indent = indent_of(line)
    shift = indent - indent_of(previous)
    marker = _MARKER.match(line.text)
    if shift == 0 and _share_a_column(previous, line):
        return True
    if shift == 0 and not marker and len(previous.text) > width - _RAGGEDNESS:
        return False
    room = spare_room(previous, line, width)
    closed = ends_sentence(previous.text)
    if marker:
        # A wrapped line may start with "2." or a dash by chance.
        in_list = _MARKER.match(lines[start].text[:120]) and indent <= indent_of(lines[start])
        if (
            in_list
            or room >= _RAGGEDNESS
            or previous.text[-1] == ":"
            or (closed and marker["sign"])
        ):
            return True
    is_second = index == start + 1
    if shift < 0:
        if not is_second:
            return closed or indent <= indent_of(lines[start]) < indent_of(previous)
        return room >= _RAGGEDNESS and (closed or not line.text.lstrip()[0].islower())
    if _LEADS_ON.search(previous.text[-6:]):
        return False
    text = line.text.lstrip()
    if shift > 0:
        if indent in _text_columns(previous) and not _SIZED_TERM.search(previous.text[-12:]):
            return closed and room >= _RAGGEDNESS
        if text[0].islower():
            return is_second and room >= 3 * _RAGGEDNESS
        return room >= (0 if closed else _RAGGEDNESS) or (
            is_second and text[0].isupper() and bool(_SIZED_TERM.search(previous.text[-12:]))
        )
    if room < _RAGGEDNESS:
        return False
    if _LABELLED.match(text) and _LABELLED.match(lines[start].text[:120].lstrip()):
        return True
    return not text[0].islower() and (room >= 3 * _RAGGEDNESS or previous.text[-1] == ":")
