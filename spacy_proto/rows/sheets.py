"""Reads rows under a header, from CSV, TSV and workbooks as people save them."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest

from spacy_proto.errors import MissingColumnError, ReadError

from .workbooks import Sheet, SheetLine, read_workbook

_DELIMITERS = ",;\t|"
_MOST_ABOVE_HEADER = 200
_NO_DELIMITER = "\x1f"
_KNOWN_COLUMNS = ("text", "name", "description", "bits", "label")


def csv_rows(text: str, column: str, is_tsv: bool = False) -> list[dict[str, str]]:
    """The rows under the first line that names `column`, with whichever delimiter shows it."""
    lines = _split(text)
    for index, line in enumerate(lines):
        for delimiter in _DELIMITERS if column in line.lower() else ():
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            above = csv.reader(lines[:index], delimiter=delimiter)
            if header := _header(SheetLine(index + 1, cells), above, column):
                body = _lines_below(lines, index, delimiter, len(header), is_tsv)
                return _rows(header, body)
    raise MissingColumnError(f'no header with the column "{column}"')


def csv_sheet(text: str, header_score: Callable[[list[str]], int], is_tsv: bool) -> Sheet:
    """The rows from the best header on, by the delimiter that shows it, numbered as a sheet's.

    With no header, they are all the rows, by the delimiter that splits most of them.
    """
    lines, headers, splits = _split(text), [], {}
    for delimiter in _DELIMITERS:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        splits[delimiter] = 0
        for number, cells in enumerate(islice(reader, _MOST_ABOVE_HEADER), 1):
            splits[delimiter] += len(cells) > 1
            if score := header_score(cells):
                headers.append((score, -number, len(cells), reader.line_num, delimiter, cells))
    if not headers:
        rows = csv.reader(lines, delimiter=max(splits, key=splits.__getitem__))
        return Sheet("", [SheetLine(*each) for each in enumerate(rows, 1)])
    _, above, width, end, delimiter, header = max(headers)
    body = _lines_below(lines, end - 1, delimiter, width, is_tsv)
    below = [header, *(_within(line, width) for line in body)]
    return Sheet("", [SheetLine(*each) for each in enumerate(below, -above)])


def workbook_rows(data: bytes, column: str) -> list[dict[str, str]]:
    """The rows of every visible sheet that has `column`, in order."""
    tables = []
    for title, sheet, _ in (each for each in read_workbook(data) if not each.is_hidden):
        try:
            with suppress(MissingColumnError):
                tables.append(_sheet_rows(sheet, column))
        except ReadError as error:
            raise ReadError(f'sheet "{title}", {error}') from error
    if not tables:
        raise MissingColumnError(f'no sheet has a header with the column "{column}"')
    return [row for table in tables for row in table]


def _sheet_rows(sheet: Sequence[SheetLine], column: str) -> list[dict[str, str]]:
    width = max((len(line.cells) for line in sheet), default=0)
    for index, (number, cells, _) in enumerate(sheet):
        whole = SheetLine(number, cells + [""] * (width - len(cells)))
        if header := _header(whole, (line.cells for line in sheet[:index]), column):
            return _rows(header, sheet[index + 1 :])
    raise MissingColumnError


def _header(line: SheetLine, above: Iterable[list[str]], column: str) -> list[str] | None:
    """The names of the columns, if this line has `column` among them."""
    known, cells = (*_KNOWN_COLUMNS, column), [cell.strip() for cell in line.cells]
    header = [
        cell.lower() if cell.lower() in known else cell or f"column {number}"
        for number, cell in enumerate(cells, 1)
    ]
    if column not in header:
        return None
    # A line above that is as full as this one is the header, and this is data.
    if any(_filled(row) >= max(_filled(cells), 2) for row in above):
        raise MissingColumnError(f'no header with the column "{column}"')
    if len(set(header)) < len(header):
        raise ReadError(f"line {line.number}: two columns have the same name")
    return header


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _split(text: str) -> list[str]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return io.StringIO(text, newline="").readlines()


def _lines_below(
    lines: list[str], header: int, delimiter: str, width: int, is_tsv: bool
) -> Iterator[SheetLine]:
    # One column shows no delimiter, and only the spreadsheet's own would be quoted.
    used = delimiter if width > 1 else _NO_DELIMITER
    is_tabbed = used == "\t" or (is_tsv and width == 1)
    return (_tabbed_lines if is_tabbed else _quoted_lines)(lines, header, used)


def _quoted_lines(lines: list[str], header: int, delimiter: str) -> Iterator[SheetLine]:
    # Whoever types a space after the header's commas types it before a quoted cell too.
    is_spaced = f"{delimiter} " in lines[header]
    body = lines[header + 1 :]
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=is_spaced, strict=True)
    try:
        for cells in reader:
            yield SheetLine(header + 1 + reader.line_num, cells)
    except csv.Error as error:
        raise ReadError(f"line {header + 1 + reader.line_num}: {error}") from error


def _tabbed_lines(lines: list[str], header: int, delimiter: str) -> Iterator[SheetLine]:
    """Split TSV, in which spreadsheets quote cells as in CSV, and other programs do not.

    Where every line has all its tabs, no cell runs over two lines, whatever it opens with.
    """
    body, tabs = lines[header + 1 :], lines[header].count("\t")
    if not tabs or any(line.count("\t") != tabs for line in body if line.strip()):
        with suppress(ReadError):
            return iter(list(_quoted_lines(lines, header, delimiter)))
    return (
        SheetLine(number, list(map(_unquoted, line.rstrip("\r\n").split(delimiter))))
        for number, line in enumerate(body, header + 2)
    )


def _unquoted(cell: str) -> str:
    inner = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else cell


def _within(line: SheetLine, width: int) -> list[str]:
    if _filled(line.cells[width:]):
        cause = "more cells than the header has; quote text that holds the delimiter"
        raise ReadError(f"line {line.number}: {cause}")
    return line.cells[:width]


def _rows(header: list[str], lines: Iterable[SheetLine]) -> list[dict[str, str]]:
    rows = []
    for line in lines:
        if _filled(cells := _within(line, len(header))):
            rows.append(dict(zip_longest(header, cells, fillvalue="")))
    unnamed = {name for name in header if name.startswith("column ")}
    unused = {name for name in unnamed if not any(row[name].strip() for row in rows)}
    return [{name: cell for name, cell in row.items() if name not in unused} for row in rows]
