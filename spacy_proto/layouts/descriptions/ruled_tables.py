"""The rows of a table that is drawn with bars."""

from collections.abc import Sequence
from itertools import zip_longest

from spacy_proto.model.document import join_lines

from ..common.sheet import SheetLine
from . import patterns

_REACH = 60
_USUAL_BORDERS = 3  # over the table, under its titles, and at its foot


def is_border(line: SheetLine) -> bool:
    return line.text[-1] in "-+=|_" and bool(patterns.TABLE_BORDER.fullmatch(line.text))


def starts_with_bar(line: SheetLine) -> bool:
    return line.text.startswith("|", line.indent)


def opens_row(sheet: Sequence[SheetLine], index: int) -> bool:
    """Whether a new row starts here. If borders part the rows, only a border starts one."""
    return bool(_cells(sheet[index])[0]) and not _has_row_borders(sheet, index)


def read_row(lines: Sequence[SheetLine]) -> tuple[str, str]:
    """Join the wrapped lines of a row. Returns the first cell, and the text of the others."""
    first, *others = map(join_lines, zip_longest(*map(_cells, lines), fillvalue=""))
    return first, join_lines(others)


def _cells(line: SheetLine) -> list[str]:
    return [cell.strip() for cell in line.text.strip().removeprefix("|").split("|")]


def _has_row_borders(sheet: Sequence[SheetLine], index: int) -> bool:
    borders = 0
    for lines in (range(index, index - _REACH, -1), range(index, index + _REACH)):
        for number in lines:
            line = sheet[number] if 0 <= number < len(sheet) else None
            if not line or not (is_border(line) or starts_with_bar(line)):
                break
            borders += is_border(line)
    return borders > _USUAL_BORDERS
