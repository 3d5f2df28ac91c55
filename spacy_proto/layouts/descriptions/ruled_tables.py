"""The rows of a table that is drawn with bars."""

from collections.abc import Sequence

from spacy_proto.model.document import join_lines

from ..common.sheet import SheetLine
from . import patterns

_REACH = 60
# Over the table and under its titles.
_RULES_OF_THE_HEAD = 2


def is_rule(line: SheetLine) -> bool:
    return line.text[-1] in "-+=|_" and bool(patterns.TABLE_BORDER.fullmatch(line.text))


def is_barred(line: SheetLine) -> bool:
    return line.text.startswith("|", line.indent)


def opens_row(sheet: Sequence[SheetLine], index: int) -> bool:
    """Where rules part the rows, a first cell may fill several lines."""
    return bool(_cells(sheet[index])[0]) and not _has_ruled_rows(sheet, index)


def read_row(lines: Sequence[SheetLine]) -> tuple[str, str]:
    """The first cell, and the text of the others."""
    rows = [_cells(line) for line in lines]
    columns = [
        join_lines(row[column] for row in rows if column < len(row))
        for column in range(max(map(len, rows)))
    ]
    return columns[0], join_lines(columns[1:])


def _cells(line: SheetLine) -> list[str]:
    return [cell.strip() for cell in line.text.strip().removeprefix("|").split("|")]


def _has_ruled_rows(sheet: Sequence[SheetLine], index: int) -> bool:
    rules = 0
    for lines in (range(index, index - _REACH, -1), range(index, index + _REACH)):
        for number in lines:
            if not 0 <= number < len(sheet) or not (
                is_rule(sheet[number]) or is_barred(sheet[number])
            ):
                break
            rules += is_rule(sheet[number])
    return rules > _RULES_OF_THE_HEAD + 1
