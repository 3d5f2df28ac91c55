"""Tables that draw bits: telling them from other tables, and writing them as grid blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from spacy_proto.model.document import Cell, join_lines

from ..common.builder import DocumentBuilder, Piece
from .model import Row, Table, TableCell, paragraphs_in

_SEPARATOR = " | "
_HEADER_DEPTH = 3  # rows
_RULERS = [
    [str(bit) for bit in order]
    for width in (8, 16, 32)
    for first in (0, 1)
    for order in (range(first, first + width), reversed(range(first, first + width)))
]
_OCTET = re.compile(r"(octets?|bytes?) ?(\d+|\(?[a-z]\b)[^.]{0,40}", re.IGNORECASE)
_OCTET_HEADING = re.compile(r"((number|no\.) of )?(octets?|bytes?)", re.IGNORECASE)
_POSITIONS = re.compile(r"([\d ()+–-]|to|[a-z](?![a-z]))+")
_BITS = re.compile(r"\bbits?\b", re.IGNORECASE)
_NOTE_OR_CAPTION = re.compile(r"NOTE\b[ \w]{0,4}:|Figure:? \w*[.\d]", re.IGNORECASE)
_BIT_VALUES = re.compile(r"[01xX -]+")
_BITS_OR_NOTHING = re.compile(r"[01 ]*")


def draws_bits(table: Table) -> bool:
    rows = [texts for row in table.rows if (texts := _texts(row))]
    numbered = sum(len(texts) > 1 and bool(_OCTET.fullmatch(texts[-1])) for texts in rows)
    for index, texts in enumerate(rows[:_HEADER_DEPTH]):
        header = [text for row in rows[: index + 1] for text in row]
        heads_octets = any(_OCTET_HEADING.fullmatch(text) for text in header)
        if ruler := _ruler_in(texts):
            # Columns numbered upwards may as well be ports or months.
            is_ruler = ruler[0] not in "01" or any(_BITS.search(text) for text in header)
            has_values = any(_is_value(row) for row in rows[index + 1 :])
            numbered += sum(len(row) > 1 and bool(_OCTET.fullmatch(row[0])) for row in rows)
            return numbered > 0 or heads_octets or (is_ruler and not has_values)
        if rows[0] == ["Bits"] and "Octets" in texts:
            return True
    return 2 * numbered >= len(rows) > 0 or _counts_octets_on_the_left(rows)


def split_off_notes(table: Table) -> tuple[Table, tuple[Row, ...]]:
    """The drawing, and the last rows if they hold its notes or its caption."""
    end = len(table.rows)
    while end > 1 and _NOTE_OR_CAPTION.match("".join(_texts(table.rows[end - 1]))):
        end -= 1
    return Table(table.rows[:end]), table.rows[end:]


def _texts(row: Row) -> list[str]:
    return [text for cell in row if (text := cell.text)]


def _ruler_in(texts: list[str]) -> list[str] | None:
    words = re.sub(r"(?i)\bbits?", " ", " ".join(texts)).split()
    numbers = [word for word in words if word.isdigit()]
    return numbers if numbers in _RULERS and len(words) <= len(numbers) + 4 else None


def _is_value(texts: list[str]) -> bool:
    """A value table has the same header, over rows of eight bits and their meaning."""
    return len("".join(t for t in texts if _BIT_VALUES.fullmatch(t)).replace(" ", "")) >= 8


def _counts_octets_on_the_left(rows: list[list[str]]) -> bool:
    """As "Octets 1", "2 to m" and "m+1" do, each beside one name."""
    return (
        len(rows) > 1
        and all(len(texts) == 2 for texts in rows)
        and rows[0][0].lower() in ("octet 1", "octets 1")
        and all(_POSITIONS.fullmatch(texts[0]) for texts in rows[1:])
    )


def add_grid(builder: DocumentBuilder, table: Table, section: str | None) -> None:
    lines, cells = [], []
    line_start = builder.position
    for index, row in enumerate(_as_seen(table)):
        position = line_start
        texts = [_drawn_text(cell) for cell in row]
        for cell, text in zip(row, texts, strict=True):
            cells.append(Cell(text, position, index, cell.left, cell.right, cell.open_top))
            position += len(text) + len(_SEPARATOR)
        lines.append(_SEPARATOR.join(texts))
        line_start += len(lines[-1]) + 1
    builder.add("grid", map(Piece, lines), section, cells)


def _as_seen(table: Table) -> Iterator[Row]:
    """Under the bit numbers, cells that no border parts are one box."""
    numbers: list[TableCell] = []
    for row in table.rows:
        if _ruler_in(_texts(row)):
            numbers = [cell for cell in row if cell.text[-1:].isdigit()]
            yield row
        elif numbers and not all(cell.open_left for cell in row[1:]):
            yield tuple(_boxes(row, numbers[0].left, numbers[-1].right))
        else:
            yield row


def _boxes(row: Row, left: int, right: int) -> Iterator[TableCell]:
    runs: list[list[TableCell]] = []
    was_inside = False
    for cell in row:
        is_inside = left < (cell.left + cell.right) / 2 < right
        if is_inside and was_inside and cell.open_left:
            runs[-1].append(cell)
        else:
            runs.append([cell])
        was_inside = is_inside
    for run in runs:
        # Two names are two fields, whose border was left out.
        if sum(not _BITS_OR_NOTHING.fullmatch(cell.text) for cell in run) > 1:
            yield from run
        else:
            content = tuple(item for cell in run for item in cell.content)
            open_top = all(cell.open_top for cell in run)
            yield replace(run[0], content=content, right=run[-1].right, open_top=open_top)


def _drawn_text(cell: TableCell) -> str:
    """A table inside a cell only arranges its label. Note marks say which notes are about it."""
    paragraphs = [paragraph for item in cell.content for paragraph in paragraphs_in(item)]
    lines = [line for paragraph in paragraphs for line in paragraph.text.split("\n")]
    return join_lines([*lines, *(mark for each in paragraphs for mark in each.note_marks)])
