"""Tells tables that draw bits from other tables, and finds their boxes as a reader sees them."""

from collections.abc import Iterator
from dataclasses import replace

from spacy_proto.model.document import join_lines

from ..common.builder import DrawnCell
from ..common.grouping import grouped
from ..common.numbers import BIT_RULERS
from . import patterns
from .model import Row, Table, TableCell, paragraphs_in

_HEADER_DEPTH = 3  # rows


def draws_bits(table: Table) -> bool:
    """Whether a table is a bit table: it has bit numbers over it, or octet numbers beside it."""
    rows = [texts for row in table.rows if (texts := _texts(row))]
    is_octet = patterns.OCTET_LABEL.fullmatch
    numbered = sum(len(texts) > 1 and bool(is_octet(texts[-1])) for texts in rows)
    for index, texts in enumerate(rows[:_HEADER_DEPTH]):
        header = [text for row in rows[: index + 1] for text in row]
        heads_octets = any(patterns.OCTET_HEADING.fullmatch(text) for text in header)
        if ruler := _ruler_in(texts):
            # Columns numbered upwards may as well be ports or months.
            is_ruler = ruler[0] not in "01" or any(map(patterns.BITS_WORD.search, header))
            has_values = any(_is_value_row(row) for row in rows[index + 1 :])
            numbered += sum(len(row) > 1 and bool(is_octet(row[0])) for row in rows)
            return numbered > 0 or heads_octets or (is_ruler and not has_values)
        if rows[0] == ["Bits"] and "Octets" in texts:
            return True
    return 2 * numbered >= len(rows) > 0 or _counts_octets_on_the_left(rows)


def split_off_notes(table: Table) -> tuple[Table, tuple[Row, ...]]:
    """The drawing, and the last rows if they hold its notes or its caption."""
    end = len(table.rows)
    while end > 1 and patterns.NOTE_OR_CAPTION.match("".join(_texts(table.rows[end - 1]))):
        end -= 1
    return Table(table.rows[:end]), table.rows[end:]


def _texts(row: Row) -> list[str]:
    return [text for cell in row if (text := cell.text)]


def _ruler_in(texts: list[str]) -> list[str] | None:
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


def drawn_rows(table: Table) -> list[list[DrawnCell]]:
    """The rows as they look: under the bit numbers, cells that no border parts are one box."""
    rows = []
    numbers: list[TableCell] = []
    for row in table.rows:
        if _ruler_in(_texts(row)):
            numbers = [cell for cell in row if cell.text[-1:].isdigit()]
        elif numbers and not all(cell.open_left for cell in row[1:]):
            row = tuple(_boxes(row, numbers[0].left, numbers[-1].right))
        rows.append(list(map(_drawn_cell, row)))
    return rows


def _boxes(row: Row, left: int, right: int) -> Iterator[TableCell]:
    def is_same_box(run: list[TableCell], cell: TableCell) -> bool:
        middles = ((each.left + each.right) / 2 for each in (run[-1], cell))
        return cell.open_left and all(left < middle < right for middle in middles)

    for run in grouped(row, is_same_box):
        # Two names are two fields, whose border was left out.
        if sum(not patterns.BITS_OR_NOTHING.fullmatch(cell.text) for cell in run) > 1:
            yield from run
        else:
            content = tuple(item for cell in run for item in cell.content)
            open_top = all(cell.open_top for cell in run)
            yield replace(run[0], content=content, right=run[-1].right, open_top=open_top)


def _drawn_cell(cell: TableCell) -> DrawnCell:
    """A cell with its whole label, which a nested table may arrange, and its note marks."""
    paragraphs = [paragraph for item in cell.content for paragraph in paragraphs_in(item)]
    lines = [line for paragraph in paragraphs for line in paragraph.text.split("\n")]
    text = join_lines([*lines, *(mark for each in paragraphs for mark in each.note_marks)])
    return DrawnCell(text, cell.left, cell.right, cell.open_top)
