"""CSV, for documents and for classified rows."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from ._record import Record, top_score
from ._text import spreadsheet_cell

_COLUMNS = (
    *("type", "source", "section", "page", "line"),
    *("layout", "figure", "name", "offset", "bits", "category", "score", "description"),
    *("constant", "values", "length_from", "count_from", "encoding"),
    *("optional", "present_if", "repeats"),
    *("text", "modality", "security", "security_score", "claim", "claim_score", "schema"),
)
# The part of each of a field's objects that fits a cell.
_GISTS = {
    "description": "text",
    "constant": "value",
    "length_from": "field",
    "count_from": "field",
    "present_if": "text",
}


def write_documents(records: Iterable[Record], stream: TextIO) -> None:
    _write(_COLUMNS, (row for record in records for row in _document_rows(record)), stream)


def write_rows(rows: Iterable[Record], stream: TextIO) -> None:
    """The input's columns, then `label` and a `scores.LABEL` column for each label."""
    flat = [
        {key: value for key, value in row.items() if key != "scores"}
        | {f"scores.{label}": score for label, score in row["scores"].items()}
        for row in rows
    ]
    if flat:
        _write(list(dict.fromkeys(key for row in flat for key in row)), flat, stream)


def write_summaries(records: Iterable[Record], stream: TextIO) -> None:
    """A row for each sentence."""
    rows = ({**record, **sentence} for record in records for sentence in record["sentences"])
    _write(("source", "section", "page", "line", "text", "schema"), rows, stream)


def _document_rows(record: Record) -> Iterator[Record]:
    shared = {"source": record["source"], "schema": record["schema"]}
    for layout in record["layouts"]:
        place = {"section": layout["section"], "page": layout["page"], "line": layout["first_line"]}
        names = {"layout": layout["name"], "figure": layout["figure"]}
        for field in layout["fields"]:
            yield {"type": "field", **shared, **place, **names, **_flat_field(field)}
    for sentence in record["sentences"]:
        row = {"type": "sentence", **shared, **sentence}
        for key in ("security", "claim"):
            if prediction := sentence[key]:
                row |= {key: prediction["label"], f"{key}_score": top_score(prediction)}
        yield row


def _flat_field(field: Record) -> Record:
    values = "; ".join(f"{each['value']}={each['name']}" for each in field["values"])
    gists = {key: field[key] and field[key][part] for key, part in _GISTS.items()}
    return field | gists | {"values": values}


def _write(columns: Sequence[str], rows: Iterable[Record], stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    for row in rows:
        writer.writerow(_cell(row.get(column)) for column in columns)


def _cell(value: object) -> object:
    if isinstance(value, dict | list):
        return json.dumps(value)
    return spreadsheet_cell(value) if isinstance(value, str) else value
