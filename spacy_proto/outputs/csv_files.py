"""CSV, for documents, classified rows and findings."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TextIO

from .escaping import printable, spreadsheet_cell
from .finding_words import change_text, machine_status
from .record import MAIN_PARTS, Record, flat_sentence, headed_cells, place_of

_DOCUMENT_COLUMNS = (
    *("type", "source", "section", "page", "line"),
    *("layout", "figure", "name", "offset", "bits", "category", "score", "description"),
    *("constant", "values", "length_from", "count_from", "encoding"),
    *("optional", "present_if", "repeats"),
    *("text", "modality", "security", "security_score", "claim", "claim_score", "schema"),
    *("modalities", "lead_in"),
)
_LIST_COLUMNS = (
    *("source", "section", "heading", "page", "line", "modalities", "lead_in", "text", "items"),
    *("headers", "security", "security_score", "claim", "claim_score", "type", "schema"),
)
_SUMMARY_COLUMNS = ("source", "section", "page", "line", "text", "schema", "lead_in", "generated")
_FINDING_COLUMNS = (
    *("product", "id", "general_id", "title", "status", "evidence", "score", "text"),
    *("source", "section", "page", "line", "also", "group", "requirement", "notes", "schema"),
    *("lead_in", "heading", "feature", "relation", "reason"),
    *("machine_status", "assessor_status", "remark", "verdict", "verdict_remark", "flag", "change"),
)


def write_documents(records: Iterable[Record], stream: TextIO) -> None:
    _write(_DOCUMENT_COLUMNS, chain.from_iterable(map(_document_rows, records)), stream)


def write_sentence_lists(records: Iterable[Record], stream: TextIO) -> None:
    """Write a row for each sentence, as the report downloads them."""
    rows = (_listed_row(record, each) for record in records for each in record["sentences"])
    _write(_LIST_COLUMNS, rows, stream)


def write_rows(rows: Iterable[Record], stream: TextIO) -> None:
    """Write the input's columns, then `label` and a `scores.LABEL` column for each label."""
    flat = [
        {key: value for key, value in row.items() if key != "scores"}
        | {f"scores.{label}": score for label, score in row["scores"].items()}
        for row in rows
    ]
    _write_all_columns(flat, stream)


def write_matches(rows: Iterable[Record], stream: TextIO) -> None:
    """Write the input's columns, then `label`, `requirements.1.id`, `requirements.1.score`..."""
    flat = [
        {key: value for key, value in row.items() if key not in ("scores", "requirements")}
        | {
            f"requirements.{rank}.{key}": value
            for rank, match in enumerate(row["requirements"], 1)
            for key, value in match.items()
        }
        for row in rows
    ]
    _write_all_columns(flat, stream)


def write_vetting(records: Iterable[Record], stream: TextIO) -> None:
    """Write a row for each quote, and one for each requirement that has none."""
    _write(_FINDING_COLUMNS, chain.from_iterable(map(_finding_rows, records)), stream)


def write_summaries(records: Iterable[Record], stream: TextIO) -> None:
    """Write a row for each sentence."""
    rows = (
        {**record, "generated": part["generated"], **sentence}
        for record in records
        for part in record.get("sections", [record])
        for sentence in part["sentences"]
    )
    _write(_SUMMARY_COLUMNS, rows, stream)


def _document_rows(record: Record) -> Iterator[Record]:
    shared = {"source": record["source"], "schema": record["schema"]}
    for layout in record["layouts"]:
        place = {"section": layout["section"], "page": layout["page"], "line": layout["first_line"]}
        names = {"layout": layout["name"], "figure": layout["figure"]}
        for field in layout["fields"]:
            yield {"type": "field", **shared, **place, **names, **_flat_field(field)}
    for sentence in record["sentences"]:
        yield _sentence_row(record, sentence)


def _sentence_row(record: Record, sentence: Record) -> Record:
    shared = {"type": "sentence", "source": record["source"], "schema": record["schema"]}
    return shared | flat_sentence(sentence) | {"modalities": "; ".join(sentence["modalities"])}


def _listed_row(record: Record, sentence: Record) -> Record:
    headers = " | ".join(header or "" for header, _ in headed_cells(sentence) or ())
    items = " ".join(f"• {item}" for item in sentence["items"])
    row = _sentence_row(record, sentence) | {"items": items, "headers": headers}
    return {key: printable(each) if isinstance(each, str) else each for key, each in row.items()}


def _finding_rows(record: Record) -> Iterator[Record]:
    shared = {key: record[key] for key in ("product", "schema")}
    shared["notes"] = " ".join(record["notes"])
    for finding in record["findings"]:
        cell = {**shared, **finding, "requirement": finding["text"], "text": None}
        cell |= {"machine_status": machine_status(finding), "change": change_text(finding)}
        quotes = [
            _quote_columns(side, quote)
            for side in ("claim", "contradiction", "lead")
            for quote in finding[f"{side}s"]
        ]
        yield from (cell | quote for quote in quotes or [{}])
        yield from (cell | _flagged_columns(each) for each in finding["flagged"])
    for each in record.get("unplaced", ()):
        yield {**shared, **each, "general_id": each["id"], "remark": None, **_flagged_columns(each)}


def _quote_columns(side: str, quote: Record) -> Record:
    columns = quote | {"evidence": side, "also": "; ".join(map(place_of, quote["also"]))}
    columns["verdict_remark"] = columns.pop("remark")
    return columns


def _flagged_columns(decision: Record) -> Record:
    quote = _quote_columns("flagged", decision["quote"]) if decision["quote"] else {}
    said = {"verdict": decision["verdict"], "verdict_remark": decision["remark"]}
    return {**quote, "evidence": "flagged", "flag": decision["flag"], **said}


def _flat_field(field: Record) -> Record:
    values = "; ".join(f"{each['value']}={each['name']}" for each in field["values"])
    main_parts = {key: field[key] and field[key][part] for key, part in MAIN_PARTS.items()}
    return field | main_parts | {"values": values}


def _write_all_columns(rows: Sequence[Record], stream: TextIO) -> None:
    if rows:
        _write(list(dict.fromkeys(key for row in rows for key in row)), rows, stream)


def _write(columns: Sequence[str], rows: Iterable[Record], stream: TextIO) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    for row in rows:
        writer.writerow(_cell(row.get(column)) for column in columns)


def _cell(value: object) -> object:
    if isinstance(value, dict | list):
        return json.dumps(value)
    return spreadsheet_cell(value) if isinstance(value, str) else value
