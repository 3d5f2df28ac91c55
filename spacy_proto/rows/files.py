"""Reads rows from JSON Lines, CSV or a workbook."""

import io
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from spacy_proto.errors import MissingColumnError, ReadError
from spacy_proto.readers import file_bytes, is_hidden
from spacy_proto.readers.common.decoding import decode

from .sheets import csv_rows, csv_sheet, workbook_rows
from .workbooks import Sheet, SheetLine, read_workbook

Row = dict[str, Any]

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
ROW_SUFFIXES = (*_JSON_SUFFIXES, ".csv", ".tsv", ".xlsx")
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_rows(path: Path, column: str) -> list[Row]:
    return parse_rows(file_bytes(path), path.suffix, column)


def parse_rows(data: bytes, suffix: str, column: str) -> list[Row]:
    """The rows in order, each of which has `column`. Lines with nothing on them are not rows."""
    if data.startswith(_ZIP):
        return workbook_rows(data, column)
    text = _text(data)
    if not _is_json(text, suffix):
        return csv_rows(text, column, is_tsv=suffix.lower() == ".tsv")
    return [_checked(value, place, column) for place, value in _json_values(text)]


def parse_sheets(data: bytes, suffix: str, header_score: Callable[[list[str]], int]) -> list[Sheet]:
    """The cells of the same files, for a caller that finds its own columns. Keys make a header."""
    if data.startswith(_ZIP):
        return read_workbook(data)
    text = _text(data)
    if not _is_json(text, suffix):
        return [csv_sheet(text, header_score, is_tsv=suffix.lower() == ".tsv")]
    rows = []
    for place, value in _json_values(text):
        if not isinstance(value, dict):
            raise ReadError(f"{place} is not an object")
        rows.append(value)
    keys = list(dict.fromkeys(key for row in rows for key in row))
    cells = [keys, *([one_line(row.get(key)) for key in keys] for row in rows)]
    return [Sheet("", [SheetLine(*each) for each in enumerate(cells)])]


def _text(data: bytes) -> str:
    if data.startswith(_OLD_OFFICE):
        raise ReadError("an .xls or encrypted workbook is not read: save the sheet as .xlsx or CSV")
    text = decode(data)
    if not text.strip():
        raise ReadError("the file is empty")
    return text


def _is_json(text: str, suffix: str) -> bool:
    starts_with_object = text.lstrip().removeprefix("[").lstrip().startswith("{")
    return starts_with_object or suffix.lower() in _JSON_SUFFIXES


def _json_values(text: str) -> Iterator[tuple[str, Any]]:
    return _array_items(text) if text.lstrip().startswith("[") else _json_lines(text)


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


def one_line(value: object) -> str:
    """A cell as one line of text, which is empty for None."""
    # JSON can spell half a surrogate pair, which no tokenizer takes.
    text = "" if value is None else str(value).encode(errors="replace").decode()
    return " ".join(text.split())


def visible_files(folder: Path) -> list[Path]:
    """The files at any depth of a folder, in order, without those that are hidden."""
    files = filter(Path.is_file, sorted(folder.rglob("*")))
    return [path for path in files if not any(map(is_hidden, path.relative_to(folder).parts))]
