"""Lists and tables that pair numbers with names, a pair to a line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import filterfalse, takewhile
from typing import NamedTuple

from spacy_proto.layouts.common.sheet import SheetLine
from spacy_proto.model.document import Line, join_lines
from spacy_proto.model.tables import Row, TableCell
from spacy_proto.text.patterns import SPACED_BITS

from . import list_patterns as patterns

_LONGEST_ROW = 400
_WRAPPED_LINES = 3
_HEADER_LINES = 7
_FULL_LINE = 62


class ValuePair(NamedTuple):
    """A number as it is written, and the text beside it."""

    numeral: str
    name: str
    line: Line


@dataclass(slots=True)
class ValueList:
    """A list or table of values, with what stands above it.

    `header` is its column headings. `first`, `stop` and `lead` index its first row, the line after
    it and the last line of prose before it, in the lines that were searched. `word` stands before
    each number: "Type 1: Hello".
    """

    first: int
    header: str
    lead: int
    lead_text: str
    word: str
    is_name_first: bool
    stop: int = 0
    pairs: list[ValuePair] = field(default_factory=list)

    @property
    def headings(self) -> list[str]:
        return list(map(str.strip, patterns.BETWEEN_HEADINGS.split(self.header.strip("+-=| "))))


class _ListRow(NamedTuple):
    """A line of a list. It `is_span` for "4-255", and `is_plain` if one space ends the number."""

    numeral: str
    name: str
    indent: int
    is_span: bool
    word: str = ""
    is_name_first: bool = False
    is_plain: bool = False


def find_value_lists(
    lines: Sequence[SheetLine], head: int = 0, fewest: int = 2
) -> Iterator[ValueList]:
    """Find the lists of `fewest` values or more. The first `head` columns are an entry's name."""
    texts = [line.text[:_LONGEST_ROW] for line in lines]
    if head and texts and not ((opening := _read_row(texts[0])) and opening.word):
        texts[0] = " " * head + texts[0][head:]
    rows = [
        _read_cells(line.row, line, before) if line.row else _read_row(text)
        for before, line, text in zip([None, *lines], lines, texts, strict=False)
    ]
    index = 0
    while index < len(lines):
        row = rows[index]
        if row is None or (row.is_plain and _is_wrapped_prose(lines, index)):
            index += 1
            continue
        header, lead = _header(lines, index)
        listing = ValueList(index, header, lead, lines[lead].text, row.word, row.is_name_first)
        listing.stop = _add_rows(listing, row, lines, texts, rows)
        # With no prose above its headings, it is only the end of a table.
        is_long = len(listing.pairs) >= max(fewest, 1 + row.is_plain)
        if is_long and not (lead and _is_header(lines[lead])):
            yield listing
        index = listing.stop if len(listing.pairs) > 1 else index + 1


def _read_cells(row: Row, line: SheetLine, before: SheetLine | None) -> _ListRow | None:
    """Read a table's row, at the first of its lines that is no border."""
    is_read = before and before.row is row and not patterns.TABLE_BORDER.fullmatch(before.text)
    if is_read or (before and before.row is row and not before.opens_block):
        return None
    filled = [cell for cell in row.cells if cell.text]
    if len(filled) > 2 and _names_a_group(*filled[:3]):
        del filled[0]
    texts = [cell.text[:_LONGEST_ROW] for cell in filled]
    if not texts or patterns.TABLE_BORDER.fullmatch(line.text):
        return None
    digits = len(list(takewhile(lambda text: len(text) == 1 and text.isdecimal(), texts)))
    is_bits = {*texts[:digits]} <= {"0", "1"}
    if digits > 1 and (is_bits or digits == len(texts)):  # a column for each bit
        texts[:digits] = [" ".join(texts[:digits])]
    first = patterns.NUMBER_CELL.fullmatch(texts[0])
    shared = _read_row(texts[0])  # the number and its name may share a cell
    if len(texts) == 1 or (shared and not first and not shared.word):
        return shared and shared._replace(indent=line.indent)
    if first:
        name = next(filterfalse(patterns.AMOUNT_CELL.fullmatch, texts[1:]), texts[-1]).lstrip("- ")
        if not patterns.LETTER.search(name):
            return None
        return _ListRow(first["numeral"], name, line.indent, bool(first["span"]))
    # A remark in a column with no heading shares the number's cell: "3 OBSOLETE".
    numbers = [
        cell.text.partition(" ")[0]
        for cell in row.cells[1:]
        if patterns.VALUE_HEADING.fullmatch(cell.header or "") and cell.text.isupper()
    ]
    last = next(filter(None, map(patterns.NUMBER_CELL.fullmatch, texts[1:3] + numbers)), None)
    if not last or not patterns.LETTER.search(texts[0]) or patterns.RUNNING_TEXT.search(texts[0]):
        return None
    return _ListRow(last["numeral"], texts[0], line.indent, bool(last["span"]), is_name_first=True)


def _names_a_group(first: TableCell, number: TableCell, name: TableCell) -> bool:
    """Whether a row's first cell is shared by several values, each of which has its own name."""
    is_value = patterns.NUMBER_CELL.fullmatch
    if is_value(first.text[:_LONGEST_ROW]) or not is_value(number.text[:_LONGEST_ROW]):
        return False
    is_merged = first.from_above and not name.from_above
    is_named_first = patterns.NAME_HEADING.search(first.header or "")
    return is_merged or (not is_named_first and (name.header or "").lower() in ("meaning", "name"))


@lru_cache(maxsize=512)
def _read_row(text: str) -> _ListRow | None:
    marker = patterns.BULLET.match(text)
    indent = marker.end() if marker else 0
    text = text[indent:]
    if patterns.BIT_NUMBERS.fullmatch(text) and not patterns.ALL_ONES.fullmatch(text):
        return None
    first, last = patterns.NUMBER_FIRST.fullmatch(text), patterns.NAME_FIRST.match(text)
    if first and first["word"]:
        is_equation = first["link"] != " " and first["name"]
        first = first if is_equation or (first["mark"] and not last) else None
    if first:
        name, is_plain = patterns.SHORT_NAME_COLUMN.sub("", first["name"]), not first["mark"]
        is_span = bool(first["span"]) or not name
        is_amount = is_plain and patterns.UNIT_OR_OPERATOR.match(name)
        lacks_letters = name and not patterns.LETTER.search(name)
        if is_amount or lacks_letters or patterns.ANOTHER_PAIR.search(name):
            return None
        word = first["word"] or ""
        return _ListRow(first["numeral"], name, indent, is_span, word, is_plain=is_plain)
    is_drawn = "|" in text and "=" in text  # a cell of a worked example
    if not last or is_drawn or patterns.RUNNING_TEXT.search(last["name"]):
        return None
    row = _ListRow(last["numeral"], last["name"], indent, bool(last["span"]), is_name_first=True)
    return row if patterns.LETTER.search(row.name) else None


def _is_wrapped_prose(lines: Sequence[SheetLine], index: int) -> bool:
    """Whether the line continues a paragraph, and only happens to start with a number."""
    line = lines[index]
    if not index or line.after_gap or line.opens_block:
        return False
    before = lines[index - 1]
    return before.indent == line.indent and not before.text.endswith((":", "-"))


def _add_rows(
    listing: ValueList,
    first: _ListRow,
    lines: Sequence[SheetLine],
    texts: Sequence[str],
    rows: Sequence[_ListRow | None],
) -> int:
    """Adds the rows like the first, and returns the index of the line that ends the list."""
    last = first
    for index in range(listing.first, len(lines)):
        row, line = rows[index], lines[index]
        if row and _is_next_row(row, last, line):
            start = rows[index - 2] if index > 1 and texts[index - 1].strip() == "to" else None
            if not row.is_span and not (start and not start.name):  # nor the end of a range
                last, stop = row, index + _WRAPPED_LINES
                name = _whole_name(row, lines[index:stop], rows[index + 1 : stop])
                listing.pairs += _pairs_of_row(row.numeral, name, line.source)
        elif _is_in_same_table(line, lines[listing.first]):
            continue
        elif not _keeps_list_open(line, texts[index], last, listing.header):
            return index
    return len(lines)


def _is_in_same_table(line: SheetLine, first: SheetLine) -> bool:
    """Whether two rows of plain text have the same headings. In Word, one table has many lists."""
    if not (line.row and first.row and line.source.number):
        return False
    ours, theirs = ([cell.header for cell in row.cells] for row in (line.row, first.row))
    return any(ours) and ours == theirs


def _pairs_of_row(numeral: str, text: str, line: Line) -> list[ValuePair]:
    """Split "0 0 off 0 1 dim": the rows of bits in one cell of a table are read as one line."""
    spaces = numeral.count(" ") if SPACED_BITS.fullmatch(numeral) else 0
    parts = re.split(rf" ([01](?: [01]){{{spaces}}}) ", text) if spaces else [text]
    numerals, names = [numeral, *parts[1::2]], parts[::2]
    return [ValuePair(*pair, line) for pair in zip(numerals, names, strict=True)]


def _is_next_row(row: _ListRow, last: _ListRow, line: SheetLine) -> bool:
    """Whether a row has the form and the indentation of the last one."""
    if (row.word.lower(), row.is_name_first) != (last.word.lower(), last.is_name_first):
        return False
    # Numbers that are set flush right start in different columns.
    slack = abs(len(row.numeral) - len(last.numeral)) + 1
    is_in_table = line.row or line.text.lstrip().startswith("|")
    has_columns = line.source.number is not None and not is_in_table
    return row.is_span or not has_columns or abs(row.indent - last.indent) <= slack


def _keeps_list_open(line: SheetLine, text: str, row: _ListRow, header: str) -> bool:
    """Whether a line that is no row is a border, an explanation or a gap in the numbers."""
    text = text.strip()
    if line.kind in ("heading", "caption"):
        return False
    is_of_table = patterns.TABLE_BORDER.fullmatch(text) or text.startswith("|")
    if is_of_table or (line.row and not line.opens_block) or patterns.GAP_IN_NUMBERS.match(text):
        return True
    if line.after_page_break and text in header:
        return True
    is_unnamed = patterns.UNNAMED_VALUES.match(text)
    runs_on = not line.opens_block and (line.after_page_break or not line.after_gap)
    return line.indent > row.indent or bool(is_unnamed) or (runs_on and line.kind != "artwork")


def _whole_name(row: _ListRow, lines: Sequence[SheetLine], later: Sequence[_ListRow | None]) -> str:
    """The text in the name's column, with what wraps onto the next lines."""
    if lines[0].row:
        return row.name
    cell, *others = patterns.COLUMN_GAP.split(row.name.rstrip(" |"))
    if row.is_name_first:
        return cell
    column, parts = lines[0].text.rfind(row.name), [cell]
    least = column - 1 if others else row.indent
    for line, other in zip(lines[1:], later, strict=False):
        words = line.text.lstrip(" |")
        is_under = least <= len(line.text) - len(words) <= column + 2
        if other or line.after_gap or not is_under or patterns.TABLE_BORDER.fullmatch(words):
            break
        is_wrapped = "|" in line.text or len(lines[0].text) + len(words.split()[0]) > _FULL_LINE
        if not is_wrapped or (others and "|" not in line.text):
            break
        parts.append(patterns.COLUMN_GAP.split(words)[0])
    return join_lines(parts)


def _header(lines: Sequence[SheetLine], first: int) -> tuple[str, int]:
    """The column headings above a list's first row, and the index of the line before them."""
    index = first - 1
    while index > max(first - 1 - _HEADER_LINES, 0) and _is_header(lines[index]):
        index -= 1
    row = lines[first].row
    names = [cell.header for cell in row.cells if cell.header] if row else []
    texts = names or [line.text.strip() for line in lines[index + 1 : first]]
    return "  ".join(texts), max(index, 0)


def _is_header(line: SheetLine) -> bool:
    text = line.text.strip()
    if line.row and line.row.is_header:
        return True
    if patterns.TABLE_BORDER.fullmatch(text) or patterns.BIT_HEADER.fullmatch(text):
        return True
    if line.kind in ("heading", "caption") or text.endswith((".", ":")):
        return False
    return bool(patterns.COLUMNS.search(text))
