"""Gathers the lines of a table into rows, in which a cell may wrap over several lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from spacy_proto.model.document import Block, Line, join_lines
from spacy_proto.model.tables import TableCell
from spacy_proto.text.answers import word_stance
from spacy_proto.text.marks import MARKS, with_box_as_mark

from ...common.headers import guess_header_rows, table_rows
from ...common.paragraphs import is_unfinished
from .. import patterns

MOST_HEADER_LINES = 5
WIDEST_TABLE = 400
_MOST_REPEATED_LINES = 40  # of a cell that is merged down, since its length multiplies


class Slot(NamedTuple):
    """What one line holds of a cell. It `is_full` if no other letter would fit."""

    text: str
    column: int
    columns: int = 1
    is_full: bool = False


class TableLine(NamedTuple):
    """A line of a table. A `rule` ("-" or "=") has slots only for the cells that it leaves open."""

    line: Line
    slots: Sequence[Slot] = ()
    rule: str = ""

    @property
    def texts(self) -> list[str]:
        return [slot.text for slot in self.slots]


class TextRow(NamedTuple):
    """A row's cells, and its lines with the rules that bound it."""

    lines: list[Line]
    cells: list[TableCell]


@dataclass(frozen=True)
class TextTable:
    rows: list[TextRow]
    header_rows: int

    @property
    def lines(self) -> list[Line]:
        return [line for row in self.rows for line in row.lines]

    def blocks(self, number: int, section: str | None) -> Iterator[Block]:
        grid = [row.cells for row in self.rows]
        rows = table_rows(number, grid, self.header_rows)
        # Where a later page repeats the header, it is a header again.
        headers = {row.cells: row for row in rows[: self.header_rows]}
        for (lines, cells), row in zip(self.rows, rows, strict=True):
            yield Block("row", tuple(lines), section, row=headers.get(tuple(cells), row))


def guess_header(rows: Sequence[TextRow]) -> int:
    return guess_header_rows([[cell.text for cell in row.cells] for row in rows])


def are_adjacent(above: Line, below: Line) -> bool:
    return (above.number or 0) + 1 == below.number


@dataclass
class _GrowingRow:
    lines: list[Line]
    first: TableLine
    last: TableLine
    parts: dict[int, list[Slot]] = field(default_factory=dict)  # by column
    merged: frozenset[int] = frozenset()  # the columns whose parts the row above shares

    def add(self, each: TableLine) -> None:
        self.lines.append(each.line)
        self.last = each
        for slot in each.slots:
            self.parts.setdefault(slot.column, []).append(slot)


def gather_rows(lines: Sequence[TableLine], *, rules_every_row: bool = False) -> list[TextRow]:
    """Rows end at rules. Between two rules, the text must show where a new one starts."""
    bands = [list(band) for _, band in groupby(lines, key=lambda each: bool(each.rule))]
    top = bands.pop(0) if lines[0].rule else []
    widths = _wrapping_widths(lines)
    has_row_rules = _has_row_rules(bands)
    rows: list[_GrowingRow] = []
    for number, band in enumerate(bands):
        if band[0].rule:
            for each in band:
                rows[-1].add(each)
            continue
        is_header = len(bands) > 2 and band[0].texts == bands[0][0].texts
        is_one_row = (is_header and len(band) <= MOST_HEADER_LINES) or (
            (has_row_rules or _has_spacers(band)) and not _is_list(band)
        )
        for each in band:
            if each is band[0]:
                above = rows[-1].last.slots if number else ()
                shared = {slot.column: rows[-1].parts[slot.column] for slot in above}
                rows.append(_GrowingRow([], each, each, shared, frozenset(shared)))
            elif not rules_every_row and _starts_row(rows[-1], each, widths, is_one_row):
                rows.append(_GrowingRow([], each, each))
            rows[-1].add(each)
    rows[0].lines[:0] = [each.line for each in top]
    return [TextRow(row.lines, _cells(row)) for row in rows]


def _wrapping_widths(lines: Sequence[TableLine]) -> dict[int, int]:
    """The length of the longest line in each column that holds phrases, and so may wrap."""
    slots = [slot for each in lines for slot in each.slots if slot.columns == 1]
    widths = {slot.column: 0 for slot in slots if " " in slot.text or slot.is_full}
    for slot in slots:
        if slot.column in widths:
            widths[slot.column] = max(widths[slot.column], len(slot.text))
    return widths


def _has_row_rules(bands: list[list[TableLine]]) -> bool:
    """Whether a rule parts two rows, other than under a header or at the end of a page."""
    header = bands[0][-1].texts
    return any(
        above[-1].texts != header and above[-1].line.page == below[0].line.page
        for above, below in zip(bands[::2], bands[2::2], strict=False)
    )


def _is_list(band: list[TableLine]) -> bool:
    """Whether rules set off a group of rows: cells that wrap seldom take as many lines each."""
    written = [each.texts for each in band if any(each.texts)]
    counts = [sum(map(bool, texts)) if texts[0] else 0 for texts in written]
    most = max([2, *counts])
    return counts.count(most) >= max(3, 0.7 * len(counts)) and counts[-1] == most


def _has_spacers(band: list[TableLine]) -> bool:
    """Whether lines of empty cells part the rows, as rules would."""
    return any(not any(above.texts) and below.texts[0] for above, below in pairwise(band[1:]))


def _starts_row(row: _GrowingRow, each: TableLine, widths: dict[int, int], is_ruled: bool) -> bool:
    filled = [slot for slot in each.slots if slot.text]
    if not filled:
        return False
    if [slot.column for slot in each.slots] != [slot.column for slot in row.first.slots]:
        return not is_ruled
    opening = {slot.column: slot.text for slot in row.first.slots}
    above = {slot.column: slot.text for slot in row.last.slots}
    key = filled[0]
    if len(filled) > 1 and all(map(patterns.CODE_CELL.fullmatch, (key.text, opening[key.column]))):
        return not above[key.column].endswith(("-", ","))
    if key is not each.slots[0]:
        return False
    if is_ruled:
        return not any(above.values()) and any(opening.values())
    if not are_adjacent(row.last.line, each.line) or key.text == opening[key.column]:
        return True
    before = above[key.column]
    if before.endswith(("-", "/", "_", ",")) and len(before) > 2 and before[-2] != " ":
        return len(filled) == len(each.slots) and len(filled) > 2
    if len(filled) == 1:
        if _is_unanswered(key.text, before, opening, widths.get(key.column, 0)):
            return True
        is_title = key.text[0].isalpha() and patterns.CODE_CELL.fullmatch(before)
        return not before or bool(is_title or patterns.CODE_CELL.fullmatch(key.text))
    if key.text[0].isdigit() and opening[key.column][:1].isdigit():
        return True
    if any(_is_mid_sentence(above[slot.column], slot.text) for slot in filled):
        return False
    for slot in filled:
        needed = len(above[slot.column]) + 1 + len(slot.text.split()[0])
        if not above[slot.column] or needed <= widths.get(slot.column, needed):
            return True
    goes_on = is_unfinished(before) or any(
        slot.text[0].islower() and opening[slot.column][:1].isupper()
        for slot in filled
        if slot is key or above[slot.column].count(" ") > 2
    )
    return not goes_on and len(filled) >= sum(map(bool, opening.values()))


def _is_unanswered(name: str, before: str, opening: dict[int, str], width: int) -> bool:
    """Whether a lone name is a row with a blank answer, which must not take the "Yes" above it."""
    is_answered = any(text in MARKS or word_stance(text) for text in opening.values())
    if not (is_answered and before and name[0].isupper()) or is_unfinished(before):
        return False
    first = name.split()[0]
    is_new_phrase = first.istitle() and " " in before and before.split()[-1].islower()
    return is_new_phrase or len(before) + 1 + len(first) <= width


def _is_mid_sentence(above: str, text: str) -> bool:
    is_phrase = above.count(" ") > 2 and above[-1].isalpha()
    return is_phrase and text[0].islower() and is_unfinished(above)


def _cells(row: _GrowingRow) -> list[TableCell]:
    cells = []
    for column, slots in sorted(row.parts.items()):
        is_merged = column in row.merged
        text = _join(slots[:_MOST_REPEATED_LINES] if is_merged else slots)
        cells.append(TableCell(text, column, slots[0].columns, from_above=is_merged))
    return cells


def _join(slots: list[Slot]) -> str:
    """Join a cell's lines. A word that is longer than its column was broken with no hyphen."""
    texts = [slots[0].text]
    for index in range(1, len(slots)):
        above, text = slots[index - 1], slots[index].text
        is_cut = above.is_full and " " not in above.text and not above.text[-2:].isupper()
        if is_cut and patterns.REST_OF_WORD.match(text):
            texts[-1] += text
        else:
            texts.append(text)
    return with_box_as_mark(join_lines(texts))
