"""Reads rows under a header, from CSV, TSV and workbooks as people save them."""

import csv
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from spacy_proto.errors import MissingColumnError, ReadError
from spacy_proto.readers.common.zip_files import open_zip

_DELIMITERS = ",;\t"
_NO_DELIMITER = "\x1f"
_KNOWN_COLUMNS = ("text", "name", "description", "bits", "label")


class _SheetLine(NamedTuple):
    number: int
    cells: list[str]


def csv_rows(text: str, column: str, is_tsv: bool = False) -> list[dict[str, str]]:
    """The rows under the first line that names `column`, with whichever delimiter shows it."""
    lines = io.StringIO(text, newline="").readlines()
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for index, line in enumerate(lines):
        for delimiter in _DELIMITERS if column in line.lower() else ():
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            above = csv.reader(lines[:index], delimiter=delimiter)
            if header := _header(_SheetLine(index + 1, cells), above, column):
                # One column shows no delimiter, and only the spreadsheet's own would be quoted.
                used = delimiter if len(header) > 1 else _NO_DELIMITER
                is_tabbed = used == "\t" or (is_tsv and len(header) == 1)
                split = _tabbed_lines if is_tabbed else _quoted_lines
                return _rows(header, split(lines, index, used))
    raise MissingColumnError(f'no header with the column "{column}"')


def workbook_rows(data: bytes, column: str) -> list[dict[str, str]]:
    """The rows of every visible sheet that has `column`, in order."""
    tables = []
    for title, sheet in _sheets(data):
        try:
            with suppress(MissingColumnError):
                tables.append(_sheet_rows(sheet, column))
        except ReadError as error:
            raise ReadError(f'sheet "{title}", {error}') from error
    if not tables:
        raise MissingColumnError(f'no sheet has a header with the column "{column}"')
    return [row for table in tables for row in table]


def _sheets(data: bytes) -> list[tuple[str, list[_SheetLine]]]:
    from openpyxl import load_workbook

    with open_zip(data, "the workbook") as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise ReadError("the file is not rows: save the sheet as .xlsx or CSV")
    sheets = []
    try:
        # openpyxl warns of styles and extensions that it passes over, which hold no values.
        with warnings.catch_warnings(action="ignore"):
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs record a wrong size
                    rows = enumerate(sheet.iter_rows(values_only=True), 1)
                    lines = [_SheetLine(n, list(map(_cell_text, row))) for n, row in rows if row]
                    sheets.append((sheet.title, lines))
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise ReadError("the workbook is damaged") from error
    return sheets


def _cell_text(value: object) -> str:
    return "" if value is None else str(value)


def _sheet_rows(sheet: Sequence[_SheetLine], column: str) -> list[dict[str, str]]:
    width = max((len(line.cells) for line in sheet), default=0)
    for index, (number, cells) in enumerate(sheet):
        whole = _SheetLine(number, cells + [""] * (width - len(cells)))
        if header := _header(whole, (line.cells for line in sheet[:index]), column):
            return _rows(header, sheet[index + 1 :])
    raise MissingColumnError


def _header(line: _SheetLine, above: Iterable[list[str]], column: str) -> list[str] | None:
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


def _quoted_lines(lines: list[str], header: int, delimiter: str) -> Iterator[_SheetLine]:
    # Whoever types a space after the header's commas types it before a quoted cell too.
    is_spaced = f"{delimiter} " in lines[header]
    body = lines[header + 1 :]
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=is_spaced, strict=True)
    try:
        for cells in reader:
            yield _SheetLine(header + 1 + reader.line_num, cells)
    except csv.Error as error:
        raise ReadError(f"line {header + 1 + reader.line_num}: {error}") from error


def _tabbed_lines(lines: list[str], header: int, delimiter: str) -> Iterator[_SheetLine]:
    """Split TSV, in which spreadsheets quote cells as in CSV, and other programs do not.

    Where every line has all its tabs, no cell runs over two lines, whatever it opens with.
    """
    body, tabs = lines[header + 1 :], lines[header].count("\t")
    if not tabs or any(line.count("\t") != tabs for line in body if line.strip()):
        with suppress(ReadError):
            return iter(list(_quoted_lines(lines, header, delimiter)))
    return (
        _SheetLine(number, list(map(_unquoted, line.rstrip("\r\n").split(delimiter))))
        for number, line in enumerate(body, header + 2)
    )


def _unquoted(cell: str) -> str:
    inner = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inner.replace('""', "")
    return inner.replace('""', '"') if is_quoted else cell


def _rows(header: list[str], lines: Iterable[_SheetLine]) -> list[dict[str, str]]:
    rows = []
    for number, cells in lines:
        if _filled(cells[len(header) :]):
            cause = "more cells than the header has; quote text that holds the delimiter"
            raise ReadError(f"line {number}: {cause}")
        if _filled(cells):
            rows.append(dict(zip_longest(header, cells[: len(header)], fillvalue="")))
    unnamed = {name for name in header if name.startswith("column ")}
    unused = {name for name in unnamed if not any(row[name].strip() for row in rows)}
    return [{name: cell for name, cell in row.items() if name not in unused} for row in rows]
