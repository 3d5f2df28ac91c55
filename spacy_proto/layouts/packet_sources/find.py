"""Reads the sources of packet diagrams, which list each field with its bits or its width."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_proto.model.document import Line
from spacy_proto.model.layout import Field

from ..common.placed import FieldSource
from ..common.sheet import SheetLine
from ..common.structures import FormalStructure, StructMember
from . import patterns

_LONGEST_LINE = 200
_TITLE_REACH = 8  # lines of Mermaid's front matter
_PACKETDIAG_ROW = 16  # bits, unless the source says otherwise


class _Language(NamedTuple):
    name: str
    statement: re.Pattern[str]  # cuts a line up
    field: re.Pattern[str]
    other: re.Pattern[str] | None  # the statements that are no fields


class _Box(NamedTuple):
    first: int
    bits: int
    label: str
    cell: Line
    rows: int = 1


_LANGUAGES = {
    "mermaid": _Language(
        "Mermaid", patterns.WHOLE_LINE, patterns.MERMAID_FIELD, patterns.MERMAID_OTHER
    ),
    "packetdiag": _Language(
        "packetdiag",
        patterns.PACKETDIAG_STATEMENT,
        patterns.PACKETDIAG_FIELD,
        patterns.PACKETDIAG_OTHER,
    ),
    "protocol": _Language(
        "the language of protocol", patterns.PROTOCOL_STATEMENT, patterns.PROTOCOL_FIELD, None
    ),
}


def find_packet_sources(sheet: Sequence[SheetLine]) -> Iterator[FormalStructure]:
    end = 0
    for index, line in enumerate(sheet):
        is_candidate = index >= end and line.kind == "artwork"
        if not (is_candidate and (opening := patterns.OPENING.match(line.text))):
            continue
        language = _LANGUAGES[opening.lastgroup or ""]
        end = _end_of_source(sheet, index, language)
        lines = sheet[index:end]
        boxes = _read_boxes(lines, opening.end(), language)
        if line.text.strip() == "packet" and not any(_has_field(x, language) for x in lines):
            continue  # only a word in some other drawing
        members = tuple(_members(boxes, lines))
        name = _title(sheet, index, end) if opening["mermaid"] else None
        yield FormalStructure(
            language.name, range(index, end), name, members, not members, is_drawing=True
        )


def _end_of_source(sheet: Sequence[SheetLine], first: int, language: _Language) -> int:
    """Where a source ends. Some readers make a block of each part between its empty lines."""
    for index in range(first + 1, len(sheet)):
        line = sheet[index]
        if index > first + 2 and patterns.OPENING.match(line.text):
            return index
        if line.opens_block:
            is_comment = language.other and language.other.match(line.text.lstrip())
            goes_on = is_comment or _has_field(line, language)
            if line.kind != "artwork" or not goes_on or patterns.OPENING.match(line.text):
                return index
    return len(sheet)


def _has_field(line: SheetLine, language: _Language) -> bool:
    return any(_match_field(text, language) for text, _ in _statements(line, 0, language))


def _match_field(text: str, language: _Language) -> re.Match[str] | None:
    return language.field.match(text) if len(text) <= _LONGEST_LINE else None


def _statements(line: SheetLine, column: int, language: _Language) -> Iterator[tuple[str, int]]:
    """Each statement on a line from `column` on, and the column at which it starts."""
    for found in language.statement.finditer(line.text, column):
        if text := (found["statement"] or "").strip():
            yield text, found.start() + found[0].index(text)


def _read_boxes(lines: Sequence[SheetLine], column: int, language: _Language) -> list[_Box]:
    """The boxes in the order of their bits, or none if any statement is not understood."""
    boxes: list[_Box] = []
    for line in lines:
        for text, left in _statements(line, column if line is lines[0] else 0, language):
            if found := _match_field(text, language):
                cell = line.part(left + found.start("label"), left + found.end("label"))
                boxes.append(_box(found, cell, boxes[-1].first + boxes[-1].bits if boxes else 0))
            elif not (language.other and language.other.match(text)):
                return []
    return sorted(boxes, key=lambda box: box.first)


def _box(found: re.Match[str], cell: Line, following: int) -> _Box:
    parts = found.groupdict()
    options = dict(patterns.OPTION.findall(parts.get("options") or ""))
    first = int(parts.get("first") or following)
    bits = int(parts.get("bits") or int(parts.get("last") or first) - first + 1)
    rows = _number(options, "colheight", _number(options, "height", 1))
    label = " ".join(found["label"].replace("\\n", " ").split())
    return _Box(
        first, _number(options, "len", _number(options, "colwidth", bits)), label, cell, rows
    )


def _number(options: dict[str, str], name: str, default: int) -> int:
    return int(options[name]) if options.get(name, "").isdecimal() else default


def _members(boxes: list[_Box], lines: Sequence[SheetLine]) -> list[StructMember]:
    """The fields from left to right, with nameless ones in gaps; none if boxes overlap."""
    statements = "\n".join(line.text[:_LONGEST_LINE].partition("[")[0] for line in lines)
    settings = dict(patterns.OPTION.findall(statements))
    if settings.get("scale_direction", "").lower() in ("rtl", "right_to_left"):
        boxes = _mirrored(boxes, _number(settings, "colwidth", 0) or _PACKETDIAG_ROW)
    members = []
    position = 0
    for box in boxes:
        if box.first < position or box.bits < 1:
            return []
        if box.first > position:
            blank = Line("", box.cell.start, box.cell.page, box.cell.number)
            gap = Field("", bits=box.first - position)
            members.append(StructMember(gap, FieldSource(blank, "")))
        # A tall box at the end stands for whatever follows.
        varies = patterns.VARIABLE.search(box.label) or (box.rows > 1 and box is boxes[-1])
        name = patterns.AFTER_NAME.sub("", box.label).strip()
        bits = None if varies else box.bits * max(box.rows, 1)
        field = Field(name, bits=bits, optional="(optional)" in box.label.lower())
        members.append(StructMember(field, FieldSource(box.cell, box.label)))
        position = box.first + box.bits
    return members


def _mirrored(boxes: list[_Box], width: int) -> list[_Box]:
    """The boxes of a drawing that numbers each row from the right, numbered from the left."""
    turned = []
    for box in boxes:
        row, column = divmod(box.first, width)
        turned.append(box._replace(first=row * width + max(width - column - box.bits, 0)))
    return sorted(turned, key=lambda box: box.first)


def _title(sheet: Sequence[SheetLine], first: int, end: int) -> str | None:
    """A Mermaid diagram's title, which stands in it or in front matter above it."""
    start = first
    while start > max(first - _TITLE_REACH, 0) and not sheet[start].opens_block:
        start -= 1
    titles = (patterns.TITLE.match(line.text) for line in sheet[start:end])
    return next((title[1].strip() for title in titles if title), None)
