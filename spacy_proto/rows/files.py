"""Reads rows from JSON Lines, and from CSV as spreadsheets save it."""

import csv
import io
import json
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from spacy_proto.errors import ReadError
from spacy_proto.readers import file_bytes, is_hidden

Row = dict[str, Any]

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
ROW_SUFFIXES = (*_JSON_SUFFIXES, ".csv", ".tsv")
_DELIMITERS = ",;\t"
_NO_DELIMITER = "\x1f"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_KNOWN_COLUMNS = ("text", "name", "description", "bits", "label")


class MissingColumnError(ReadError):
    """The rows do not have the column that was asked for."""


def read_rows(path: Path, column: str) -> list[Row]:
    return parse_rows(file_bytes(path), path.suffix, column)


def parse_rows(data: bytes, suffix: str, column: str) -> list[Row]:
    """The rows in order, each of which has `column`. Lines with nothing on them are not rows."""
    if data.startswith(_WORKBOOKS):
        raise ReadError("a workbook or an archive is not rows: save the sheet as CSV, in UTF-8")
    text = utf8_text(data)
    if not text.strip():
        raise ReadError("the file is empty")
    is_array = text.lstrip().startswith("[")
    starts_with_object = text.lstrip().removeprefix("[").lstrip().startswith("{")
    if suffix.lower() not in _JSON_SUFFIXES and not starts_with_object:
        return _csv_rows(text, column)
    values = _array_items(text) if is_array else _json_lines(text)
    return [_checked(value, place, column) for place, value in values]


def utf8_text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ReadError(f"line {line} is not UTF-8: save the file as UTF-8") from error


def _json_lines(text: str) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            yield f"line {number}", _parse_json(line.rstrip("\n"), number)


def _array_items(text: str) -> Iterator[tuple[str, Any]]:
    """The rows of one JSON array, such as `--format json` writes."""
    return ((f"item {number}", item) for number, item in enumerate(_parse_json(text, 1), 1))


def _parse_json(text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise ReadError(
            f"line {line} is not JSON ({error.msg}); JSON Lines has one object a line"
        ) from error
    except (RecursionError, ValueError) as error:
        raise ReadError(f"line {first_line} is nested too deeply, or has a huge number") from error


def _checked(row: Any, place: str, column: str) -> Row:
    if not isinstance(row, dict) or column not in row:
        raise MissingColumnError(f'{place} is not an object with the key "{column}"')
    if isinstance(row[column], dict | list):
        raise ReadError(f'{place}: "{column}" must be text')
    return row


def _csv_rows(text: str, column: str) -> list[Row]:
    lines = io.StringIO(text, newline="").readlines()
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    start, delimiter, header = _find_header(lines, column)
    # Whoever types a space after the header's commas types it before a quoted cell too.
    is_spaced = f"{delimiter} " in lines[start]
    reader = csv.reader(
        lines[start + 1 :], delimiter=delimiter, skipinitialspace=is_spaced, strict=True
    )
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
    """The index, delimiter and names of the first line that has the column, below any title."""
    missing = MissingColumnError(f'no header with the column "{column}"')
    known = (*_KNOWN_COLUMNS, column)
    for index, line in enumerate(lines):
        if column not in line.lower():
            continue
        for delimiter in _DELIMITERS:
            cells = [
                cell.strip()
                for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            ]
            header = [
                cell.lower() if cell.lower() in known else cell or f"column {number}"
                for number, cell in enumerate(cells, 1)
            ]
            if column in header:
                earlier = csv.reader(lines[:index], delimiter=delimiter)
                # A line above that is as full as this one is the header, and this is data.
                if any(_filled(row) >= max(_filled(cells), 2) for row in earlier):
                    raise missing
                if len(set(header)) < len(header):
                    raise ReadError(f"line {index + 1}: two columns have the same name")
                # One column shows no delimiter, and only the spreadsheet's own would be quoted.
                return index, delimiter if len(header) > 1 else _NO_DELIMITER, header
    raise missing


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def one_line(value: object) -> str:
    """A cell as one line of text, which is empty for None."""
    # JSON can spell half a surrogate pair, which no tokenizer takes.
    text = "" if value is None else str(value).encode(errors="replace").decode()
    return " ".join(text.split())


def visible_files(folder: Path) -> list[Path]:
    """The files at any depth of a folder, in order, without those that are hidden."""
    files = filter(Path.is_file, sorted(folder.rglob("*")))
    return [path for path in files if not any(map(is_hidden, path.relative_to(folder).parts))]
