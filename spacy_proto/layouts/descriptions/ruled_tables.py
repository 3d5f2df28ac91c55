"""The borders and rows of tables, as they stand among the lines of a sheet."""

from collections.abc import Iterator, Sequence

from spacy_proto.model.document import join_lines
from spacy_proto.model.tables import Row

from ..common.sheet import SheetLine
from . import patterns


def is_border(line: SheetLine) -> bool:
    return line.text[-1] in "-+=|_" and bool(patterns.TABLE_BORDER.fullmatch(line.text))


def starts_with_bar(line: SheetLine) -> bool:
    return line.text.startswith("|", line.indent)


def opens_row(sheet: Sequence[SheetLine], index: int) -> bool:
    """Whether a row's text starts here. The first row of a table starts with a border."""
    line, before = sheet[index], sheet[index - 1]
    return line.opens_block or (before.opens_block and is_border(before))


def read_row(row: Row) -> tuple[str, str]:
    """The cell that names a row, and the row's text from there. A number may precede the name."""
    texts = [cell.text for cell in row.cells]
    if len(texts) > 2 and texts[0].isdecimal() and patterns.SHORT_NAME.fullmatch(texts[1]):
        del texts[0]
    return texts[0], join_lines(texts)


def words_of(lines: Sequence[SheetLine]) -> Iterator[str]:
    """The text of some lines without their borders and bars. A row is read cell by cell."""
    row = None
    for line in lines:
        if line.row:
            if line.row is not row:
                yield from (cell.text for cell in line.row.cells if not cell.from_above)
        elif not is_border(line):
            yield line.text.replace("|", " ") if starts_with_bar(line) else line.text
        row = line.row
