"""Reads back the workbook of `vet`, with what an assessor has changed in it."""

import json
import zlib
from base64 import b64decode
from collections.abc import Iterator, Sequence

from spacy_proto.errors import ReadError, check_format
from spacy_proto.outputs.record import Record
from spacy_proto.outputs.workbook_sheets import (
    DATA_SHEET,
    ID,
    NUMBER,
    WORKBOOK_FORMAT,
    Entry,
    SheetRow,
    cell_text,
    sheets,
)
from spacy_proto.readers.common.limits import MAX_UNPACKED_BYTES
from spacy_proto.readers.common.zip_files import open_zip
from spacy_proto.rows.workbooks import SheetLine, read_workbook


def edited_records(data: bytes) -> tuple[list[Record], list[str]]:
    """Give the run's records with the edits, and the names of what the user has added besides."""
    found = {sheet.title: sheet.lines for sheet in read_workbook(data)}
    if DATA_SHEET not in found:
        raise ReadError(f'is no workbook of `vet`, or has lost its hidden sheet "{DATA_SHEET}"')
    version, *parts = (line.cells[0] for line in found.pop(DATA_SHEET))
    check_format("the workbook", int(version), WORKBOOK_FORMAT, ReadError)
    try:
        packed = zlib.decompressobj().decompress(b64decode("".join(parts)), MAX_UNPACKED_BYTES)
    except zlib.error as error:
        raise ReadError(f'the hidden sheet "{DATA_SHEET}" is damaged') from error
    records = json.loads(packed)
    written, additions = sheets(records), list[str]()
    for title, lines in found.items():
        if title in written:
            additions += _take_edits(title, lines, written[title])
        elif title != "About" and any(any(line.cells) for line in lines):
            additions.append(f'the sheet "{title}"')
    with open_zip(data, "the workbook") as archive:
        if any("comment" in name.lower() for name in archive.namelist()):
            additions.append("comments on cells")
    if records != json.loads(packed):
        records[0]["decisions_from"] = None
    return records, additions


def _take_edits(title: str, lines: Sequence[SheetLine], rows: Sequence[SheetRow]) -> Iterator[str]:
    """Write a sheet's edits to their subjects, and yield the names of all other changes.

    A row or column that was deleted keeps the decisions that it had.
    """
    top = next((line for line in lines if NUMBER in line.cells), None)
    if top is None:
        raise ReadError(f'sheet "{title}" has lost its column "{NUMBER}"')
    headers = {_plain(cell_text(name)): name for name in rows[0]}
    columns = [headers.pop(_plain(cell), None) for cell in top.cells]
    numbered, added_columns = {str(row[NUMBER]): row for row in rows}, set()
    for number, cells, marks in (line for line in lines if line is not top and any(line.cells)):
        if any(mark == "unknown" and not cells[index] for index, mark in marks.items()):
            raise ReadError(f'sheet "{title}", row {number}: a formula has no saved result')
        # Programs leave out a row's last cells if they are empty.
        typed = dict.fromkeys(columns, "") | dict(zip(columns, cells, strict=False))
        if not (row := numbered.pop(typed[NUMBER], None)):
            yield f'row {number} of "{title}"'
            continue
        place = f'sheet "{title}", row {number}'
        if ID in typed and not _is_same(typed[ID], str(row[ID])):
            raise ReadError(f"{place}: its {NUMBER} is that of {row[ID]}. Sort whole rows only.")
        for name, entry in (each for each in row.items() if each[0] in typed):
            if isinstance(entry, Entry):
                if not _is_same(typed[name], entry.shown):
                    entry.subject[entry.key] = _value(typed[name], entry, place)
            elif isinstance(entry, str | None) and not _is_same(typed[name], entry):
                yield f'the change to "{name}" in row {number} of "{title}"'
        filled = (index for index, cell in enumerate(cells) if cell)
        added_columns |= {i for i in filled if i >= len(columns) or not columns[i]}
    yield from (f'column {index + 1} of "{title}"' for index in sorted(added_columns))


def _plain(text: str) -> str:
    """Leave out what a program may change in saving: spaces, and its escape of an underscore."""
    return " ".join(text.replace("_x005F_", "_").split())


def _is_same(typed: str, shown: str | None) -> bool:
    return _plain(typed) == _plain(cell_text(shown or ""))


def _value(typed: str, entry: Entry, place: str) -> str | None:
    if not typed.strip() or not entry.choices:
        return typed.strip() or None
    for value, words in entry.choices.items():
        if _plain(typed).lower() in (value, value.replace("_", " "), words):
            return value
    raise ReadError(f'{place}: "{typed}" is not one of {", ".join(entry.choices.values())}')
