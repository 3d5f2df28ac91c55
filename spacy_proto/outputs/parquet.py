"""A document's rows in the three Parquet tables."""

from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from spacy_proto.text.keywords import find_modalities

from .record import MAIN_PARTS, PREDICTIONS, Record, flat_sentence

SCHEMA = 1

_TEXT, _INT, _FLOAT, _BOOL = pa.string(), pa.int64(), pa.float64(), pa.bool_()
_INT_RANGE = range(-(2**63), 2**63)
_PLACE = {"page": _INT, "line": _INT}
# A value may be too large for any integer column, so its digits stand beside it.
_VALUE = {"value": _INT, "digits": _TEXT, "name": _TEXT, **_PLACE}
_CELL = {"text": _TEXT, "column": _INT, "columns": _INT, "from_above": _BOOL, "header": _TEXT}
_REFERENCE = {"field": _TEXT, "index": _INT}
# The parts of each object of a field. Each part is a column.
_OBJECTS: dict[str, Record] = {
    "description": {"text": _TEXT, **_PLACE},
    "constant": _VALUE,
    "length_from": _REFERENCE
    | {"unit_bits": _INT, "includes": pa.list_(_INT), "added_bits": _INT}
    | {"assumed": _BOOL, **_PLACE},
    "count_from": _REFERENCE | _PLACE,
    "present_if": {"text": _TEXT, "fields": pa.list_(_TEXT), "indexes": pa.list_(_INT)}
    | {"value": _INT, "digits": _TEXT, **_PLACE},
    "measures": {"includes": pa.list_(_INT), "unit_bits": _INT, "added_bits": _INT}
    | {"payload": _BOOL, "assumed": _BOOL, **_PLACE},
    "checksum": {"algorithm": _TEXT, "includes": pa.list_(_INT), "payload": _BOOL}
    | {"pseudo_header": _TEXT, "protocol": _INT, "zero_as_ones": _BOOL, **_PLACE},
    **{key: {"value": _INT, **_PLACE} for key in ("item_bits", "pads_to_bits")},
    "value_type": {"value": _TEXT, **_PLACE},
}
_PART_COLUMNS = {
    key: {part: key if part == MAIN_PARTS[key] else f"{key}_{part}" for part in parts}
    for key, parts in _OBJECTS.items()
}
_PREDICTION = {"": _TEXT, "_score": _FLOAT, "_scores": pa.map_(_TEXT, _FLOAT)}
_COLUMNS: dict[str, Record] = {
    "documents": {
        **dict.fromkeys(("path", "member"), _TEXT),
        "members": pa.list_(_TEXT),
        **dict.fromkeys(("sha256", "model", "fingerprint", "kind", "title", "summary"), _TEXT),
        **dict.fromkeys(("layout_count", "field_count", "sentence_count"), _INT),
        "warnings": pa.list_(pa.struct({"code": _TEXT, "message": _TEXT, **_PLACE})),
        **dict.fromkeys(("error", "error_type"), _TEXT),
    },
    "fields": {
        **dict.fromkeys(("layout_index", "field_index"), _INT),
        **dict.fromkeys(("layout", "figure", "section"), _TEXT),
        **_PLACE,
        **{"last_line": _INT, "case_of_index": _INT, "case_of_assumed": _BOOL},
        **{"name": _TEXT, "offset": _INT, "bits": _INT, "category": _TEXT, "score": _FLOAT},
        **{"encoding": _TEXT, "optional": _BOOL, "repeats": _BOOL},
        "values": pa.list_(pa.struct(_VALUE)),
        **{
            _PART_COLUMNS[key][part]: kind
            for key, parts in _OBJECTS.items()
            for part, kind in parts.items()
        },
    },
    "sentences": {
        **{"sentence_index": _INT, "section": _TEXT, **_PLACE, "text": _TEXT, "modality": _TEXT},
        **{"modalities": pa.list_(_TEXT), "lead_in": _TEXT, "cells": pa.list_(pa.struct(_CELL))},
        **{key + suffix: kind for key in PREDICTIONS for suffix, kind in _PREDICTION.items()},
    },
}
_SCHEMAS = {
    table: pa.schema({"document_id": _TEXT, "source": _TEXT, **columns, "schema": _INT})
    for table, columns in _COLUMNS.items()
}


def table_file(table: str, record: Record, metadata: dict[bytes, str]) -> bytes:
    """Make a document's file in one table. The `record` of a failure has no results."""
    rows = {"documents": _document_rows, "fields": _field_rows, "sentences": _sentence_rows}[table]
    shared = {"document_id": record["document_id"], "source": record["source"], "schema": SCHEMA}
    found = [row | shared for row in rows(record)]
    return _to_file(table, found, metadata)


def lacks_columns(table: str, schema: pa.Schema) -> bool:
    return not set(_SCHEMAS[table].names) <= set(schema.names)


def with_all_columns(table: str, files: Mapping[str, bytes], metadata: dict[bytes, str]) -> bytes:
    """Write one of a document's files from an earlier release again, with today's columns.

    Those that it lacks are null, but for `modalities`, which the text gives.
    """
    rows = _rows_in(files[table])
    if table == "sentences":
        kind = _rows_in(files["documents"])[0]["kind"]
        rows = [{"modalities": find_modalities(row["text"], kind)} | row for row in rows]
    return _to_file(table, rows, metadata)


def _rows_in(file: bytes) -> list[Record]:
    return list(pq.read_table(pa.BufferReader(file)).to_pylist())


def _to_file(table: str, rows: list[Record], metadata: dict[bytes, str]) -> bytes:
    schema = _SCHEMAS[table].with_metadata(metadata)
    try:
        content = pa.Table.from_pylist(rows, schema)
    except (UnicodeError, OverflowError):  # too rare to look for in every cell beforehand
        content = pa.Table.from_pylist(_storable(rows), schema)
    file = pa.BufferOutputStream()
    pq.write_table(content, file, compression="zstd")
    return bytes(file.getvalue())


def _document_rows(record: Record) -> Iterator[Record]:
    if "layouts" not in record:
        yield record
        return
    yield record | {
        "layout_count": len(record["layouts"]),
        "field_count": sum(len(layout["fields"]) for layout in record["layouts"]),
        "sentence_count": len(record["sentences"]),
    }


def _field_rows(record: Record) -> Iterator[Record]:
    for layout_index, layout in enumerate(record.get("layouts", ())):
        place = {"layout": layout["name"], "line": layout["first_line"]}
        place |= {f"case_of_{key}": value for key, value in (layout["case_of"] or {}).items()}
        for field_index, field in enumerate(layout["fields"]):
            row = layout | place | field | {"layout_index": layout_index}
            row |= {"field_index": field_index, "values": list(map(_with_digits, field["values"]))}
            for key, columns in _PART_COLUMNS.items():
                if field[key]:
                    parts = _with_digits(field[key])
                    row |= {column: parts[part] for part, column in columns.items()}
            yield row


def _sentence_rows(record: Record) -> Iterator[Record]:
    for index, sentence in enumerate(record.get("sentences", ())):
        yield flat_sentence(sentence) | {"sentence_index": index}


def _with_digits(found: Record) -> Record:
    value = found.get("value")
    return found | {"digits": None if value is None else str(value)}


def _storable(data: Any) -> Any:
    """Replace what Arrow refuses: a lone surrogate by its escape, a huge integer by null."""
    if isinstance(data, str):
        return data.encode(errors="backslashreplace").decode()
    if isinstance(data, int):
        return data if data in _INT_RANGE else None
    if isinstance(data, dict):
        return {_storable(key): _storable(item) for key, item in data.items()}
    return list(map(_storable, data)) if isinstance(data, list | tuple) else data
