"""Tells tables that draw bits from other tables, and finds their boxes as a reader sees them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_proto.model.document import join_lines

from . import grid_patterns as patterns
from .builder import DrawnCell
from .grouping import grouped
from .numbers import BIT_RULERS

_HEADER_DEPTH = 3  # rows


class BorderedCell(NamedTuple):
    """A cell of a bit table, and whether it lacks a border above it and on its left.

    `note_marks` are the raised "1)" and "2)" that are not in its `text`.
    """

    text: str
    left: int
    right: int
    open_top: bool
    open_left: bool
    note_marks: tuple[str, ...] = ()


def draws_bits(table: Sequence[Sequence[str]]) -> bool:
    """Whether a table is a bit table: it has bit numbers over it, or octet numbers beside it."""
    rows = [texts for row in table if (texts := list(filter(None, row)))]
    is_octet = patterns.OCTET_LABEL.fullmatch
    numbered = sum(len(texts) > 1 and bool(is_octet(texts[-1])) for texts in rows)
    for index, texts in enumerate(rows[:_HEADER_DEPTH]):
        header = [text for row in rows[: index + 1] for text in row]
        heads_octets = any(patterns.OCTET_HEADING.fullmatch(text) for text in header)
        if ruler := ruler_in(texts):
            # Columns numbered upwards may as well be ports or months.
            is_ruler = ruler[0] not in "01" or any(map(patterns.BITS_WORD.search, header))
            has_values = any(_is_value_row(row) for row in rows[index + 1 :])
            numbered += sum(len(row) > 1 and bool(is_octet(row[0])) for row in rows)
            return numbered > 0 or heads_octets or (is_ruler and not has_values)
        if rows[0] == ["Bits"] and "Octets" in texts:
            return True
    return 2 * numbered >= len(rows) > 0 or _counts_octets_on_the_left(rows)


def count_drawn_rows(table: Sequence[Sequence[str]]) -> int:
    """How many rows belong to the drawing. Those after them hold its notes or its caption."""
    end = len(table)
    while end > 1 and patterns.NOTE_OR_CAPTION.match("".join(table[end - 1])):
        end -= 1
    return end


def ruler_in(texts: Sequence[str]) -> list[str] | None:
    """The numbers of the bits, if a row has them."""
    words = patterns.BIT_PREFIX.sub(" ", " ".join(texts)).split()
    numbers = [word for word in words if word.isdigit()]
    return numbers if numbers in BIT_RULERS and len(words) <= len(numbers) + 4 else None


def _is_value_row(texts: list[str]) -> bool:
    """Whether a row spells out eight bits, as in a table of values, which has the same header."""
    return len("".join(filter(patterns.BIT_VALUES.fullmatch, texts)).replace(" ", "")) >= 8


def _counts_octets_on_the_left(rows: list[list[str]]) -> bool:
    """Whether the rows are "Octets 1", "2 to m", "m+1" and so on, each beside one name."""
    return (
        len(rows) > 1
        and all(len(texts) == 2 for texts in rows)
        and rows[0][0].lower() in ("octet 1", "octets 1")
        and all(patterns.OCTET_POSITIONS.fullmatch(texts[0]) for texts in rows[1:])
    )


def drawn_rows(table: Sequence[Sequence[BorderedCell]]) -> list[list[DrawnCell]]:
    """The rows as they look: under the bit numbers, cells that no border parts are one box."""
    rows = []
    numbers: list[BorderedCell] = []
    for row in table:
        boxes = [[cell] for cell in row]
        if ruler_in([cell.text for cell in row]):
            numbers = [cell for cell in row if cell.text[-1:].isdigit()]
        elif numbers and not all(cell.open_left for cell in row[1:]):
            boxes = list(_boxes(row, numbers[0].left, numbers[-1].right))
        rows.append(list(map(_drawn_cell, boxes)))
    return rows


def _boxes(row: Sequence[BorderedCell], left: int, right: int) -> Iterator[list[BorderedCell]]:
    def is_same_box(run: list[BorderedCell], cell: BorderedCell) -> bool:
        middles = ((each.left + each.right) / 2 for each in (run[-1], cell))
        return cell.open_left and all(left < middle < right for middle in middles)

    for run in grouped(row, is_same_box):
        # Two names are two fields, whose border was left out.
        if sum(not patterns.BITS_OR_NOTHING.fullmatch(cell.text) for cell in run) > 1:
            yield from ([cell] for cell in run)
        else:
            yield run


def _drawn_cell(box: list[BorderedCell]) -> DrawnCell:
    marks = [mark for cell in box for mark in cell.note_marks]
    text = join_lines([*(cell.text for cell in box), *marks])
    return DrawnCell(text, box[0].left, box[-1].right, all(cell.open_top for cell in box))
