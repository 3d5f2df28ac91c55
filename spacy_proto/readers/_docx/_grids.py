"""Tables that draw bits: telling them from other tables, and writing them as grid blocks."""

import re

from ..._blocks import Cell, join_lines
from .._builder import DocumentBuilder, Piece
from ._model import Row, Table, TableCell, paragraphs_in

_SEPARATOR = " | "
_HEADER_DEPTH = 3  # rows
_RULERS = [
    [str(bit) for bit in order]
    for width in (8, 16, 32)
    for first in (0, 1)
    for order in (range(first, first + width), reversed(range(first, first + width)))
]
_OCTET = re.compile(r"(octets?|bytes?) ?(\d+|\(?[a-z]\b)[^.]{0,40}", re.IGNORECASE)
_UNIT = re.compile(r"\b(bits?|octets?|bytes?)\b", re.IGNORECASE)
_BIT_VALUES = re.compile(r"[01xX -]+")


def draws_bits(table: Table) -> bool:
    rows = [texts for row in table.rows if (texts := _texts(row))]
    numbered = sum(len(texts) > 1 and bool(_OCTET.fullmatch(texts[-1])) for texts in rows)
    for index, texts in enumerate(rows[:_HEADER_DEPTH]):
        if ruler := _ruler_in(texts):
            # Columns numbered upwards may as well be ports or months.
            has_unit = any(_UNIT.search(text) for row in rows[: index + 1] for text in row)
            is_ruler = has_unit or ruler[0] not in "01"
            return numbered > 0 or (is_ruler and not _lists_values(rows[index + 1 :]))
    return numbered > 0 and 2 * numbered >= len(rows)


def _texts(row: Row) -> list[str]:
    return [text for cell in row if (text := cell.text)]


def _ruler_in(texts: list[str]) -> list[str] | None:
    words = re.sub(r"(?i)\bbits?", " ", " ".join(texts)).split()
    numbers = [word for word in words if word.isdigit()]
    return numbers if numbers in _RULERS and len(words) <= len(numbers) + 4 else None


def _lists_values(rows: list[list[str]]) -> bool:
    """A value table has the same header, over rows of eight bits and their meaning."""
    patterns = ("".join(t for t in texts if _BIT_VALUES.fullmatch(t)) for texts in rows)
    return 2 * sum(len(pattern.replace(" ", "")) >= 8 for pattern in patterns) >= len(rows)


def add_grid(builder: DocumentBuilder, table: Table, section: str | None) -> None:
    lines, cells = [], []
    line_start = builder.position
    for index, row in enumerate(table.rows):
        position = line_start
        texts = [_drawn_text(cell) for cell in row]
        for cell, text in zip(row, texts, strict=True):
            cells.append(Cell(text, position, index, cell.left, cell.right, cell.open_top))
            position += len(text) + len(_SEPARATOR)
        lines.append(_SEPARATOR.join(texts))
        line_start += len(lines[-1]) + 1
    builder.add("grid", map(Piece, lines), section, cells)


def _drawn_text(cell: TableCell) -> str:
    """A table inside a cell only arranges its label."""
    paragraphs = (paragraph for item in cell.content for paragraph in paragraphs_in(item))
    return join_lines(line for paragraph in paragraphs for line in paragraph.text.split("\n"))
