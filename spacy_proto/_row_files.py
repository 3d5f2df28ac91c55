"""Reads rows from JSON Lines, and from CSV as spreadsheets save it."""

import csv
import io
import json
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ._errors import ReadError
from .readers import file_bytes

Row = dict[str, Any]

_DELIMITERS = ",;\t"
_KNOWN_COLUMNS = ("text", "name", "description", "bits", "label")


def read_rows(path: Path, column: str) -> list[Row]:
    return parse_rows(file_bytes(path), path.suffix, column)


def parse_rows(data: bytes, suffix: str, column: str) -> list[Row]:
    """The rows in order, each of which has `column`. Lines with nothing on them are not rows."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ReadError(f"line {line} is not UTF-8: save the file as UTF-8") from error
    if not text.strip():
        raise ReadError("the file is empty")
    is_json = suffix.lower() in (".jsonl", ".ndjson", ".json") or text.lstrip().startswith("{")
    return _json_rows(text, column) if is_json else _csv_rows(text, column)


def _json_rows(text: str, column: str) -> list[Row]:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except json.JSONDecodeError as error:
            raise ReadError(
                f"line {number} is not JSON ({error.msg}); JSON Lines has one object a line"
            ) from error
        if not isinstance(row, dict) or column not in row:
            raise ReadError(f'line {number} is not an object with the key "{column}"')
        if isinstance(row[column], dict | list):
            raise ReadError(f'line {number}: "{column}" must be text')
        rows.append(row)
    return rows


def _csv_rows(text: str, column: str) -> list[Row]:
    lines = io.StringIO(text, newline="").readlines()
    start, delimiter, header = _find_header(lines, column)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(lines[start + 1 :], delimiter=delimiter, strict=True)
    rows = []
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[len(header) :]):
                raise csv.Error(f"more cells than the header has; quote text with {delimiter!r}")
            if any(cell.strip() for cell in cells):
                padded = zip_longest(header, cells[: len(header)], fillvalue="")
                rows.append(dict(padded))
    except csv.Error as error:
        raise ReadError(f"line {start + 1 + reader.line_num}: {error}") from error
    unnamed = {name for name in header if name.startswith("column ")}
    unused = {name for name in unnamed if not any(row[name].strip() for row in rows)}
    return [{name: cell for name, cell in row.items() if name not in unused} for row in rows]


def _find_header(lines: list[str], column: str) -> tuple[int, str, list[str]]:
    """The first line that names the column, which also shows the delimiter. A title may precede."""
    missing = ReadError(f'no header with the column "{column}"')
    for index, line in enumerate(lines):
        if column not in line.lower():
            continue
        for delimiter in _DELIMITERS:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
            header = [
                cell.lower() if cell.lower() in _KNOWN_COLUMNS else cell or f"column {number}"
                for number, cell in enumerate(cells, 1)
            ]
            if column in header:
                earlier = csv.reader(lines[:index], delimiter=delimiter)
                # A line above that is as full as this one is the header, and this is data.
                if any(_filled(row) >= max(_filled(cells), 2) for row in earlier):
                    raise missing
                if len(set(header)) < len(header):
                    raise ReadError(f"line {index + 1}: two columns have the same name")
                return index, delimiter, header
    raise missing


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
