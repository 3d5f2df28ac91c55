"""A document's rows in the three Parquet tables."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from .record import Record, top_score

SCHEMA = 1

_TEXT, _WHOLE, _REAL, _FLAG = pa.string(), pa.int64(), pa.float64(), pa.bool_()
_WHOLE_RANGE = range(-(2**63), 2**63)
_PLACE = {"page": _WHOLE, "line": _WHOLE}
# A value may be too large for any integer column, so its digits stand beside it.
_VALUE = {"value": _WHOLE, "digits": _TEXT, "name": _TEXT, **_PLACE}
_REFERENCE = {"field": _TEXT, "index": _WHOLE}
# Each of a field's objects: the part that has the key's own name, as in the CSV, and all parts.
_OBJECTS: dict[str, tuple[str, Record]] = {
    "description": ("text", {"text": _TEXT, **_PLACE}),
    "constant": ("value", _VALUE),
    "length_from": (
        "field",
        _REFERENCE
        | {"unit_bits": _WHOLE, "includes": pa.list_(_WHOLE), "added_bits": _WHOLE, **_PLACE},
    ),
    "count_from": ("field", _REFERENCE | _PLACE),
    "present_if": (
        "text",
        {"text": _TEXT, "fields": pa.list_(_TEXT), "indexes": pa.list_(_WHOLE)}
        | {"value": _WHOLE, "digits": _TEXT, **_PLACE},
    ),
}
_PARTS = {
    key: {part: key if part == gist else f"{key}_{part}" for part in parts}
    for key, (gist, parts) in _OBJECTS.items()
}
_PREDICTIONS = ("security", "claim")
_COLUMNS: dict[str, Record] = {
    "documents": {
        **dict.fromkeys(("path", "member"), _TEXT),
        "members": pa.list_(_TEXT),
        **dict.fromkeys(("sha256", "model", "fingerprint", "kind", "title", "summary"), _TEXT),
        **dict.fromkeys(("layout_count", "field_count", "sentence_count"), _WHOLE),
        "warnings": pa.list_(pa.struct({"code": _TEXT, "message": _TEXT, **_PLACE})),
        **dict.fromkeys(("error", "error_type"), _TEXT),
    },
    "fields": {
        **dict.fromkeys(("layout_index", "field_index"), _WHOLE),
        **dict.fromkeys(("layout", "figure", "section"), _TEXT),
        **_PLACE,
        "last_line": _WHOLE,
        **{"name": _TEXT, "offset": _WHOLE, "bits": _WHOLE, "category": _TEXT, "score": _REAL},
        **{"encoding": _TEXT, "optional": _FLAG, "repeats": _FLAG},
        "values": pa.list_(pa.struct(_VALUE)),
        **{
            _PARTS[key][part]: kind
            for key, (_, parts) in _OBJECTS.items()
            for part, kind in parts.items()
        },
    },
    "sentences": {
        **{"sentence_index": _WHOLE, "section": _TEXT, **_PLACE, "text": _TEXT, "modality": _TEXT},
        **{
            key + ending: kind
            for key in _PREDICTIONS
            for ending, kind in {
                "": _TEXT,
                "_score": _REAL,
                "_scores": pa.map_(_TEXT, _REAL),
            }.items()
        },
    },
}
_SCHEMAS = {
    table: pa.schema({"document_id": _TEXT, "source": _TEXT, **columns, "schema": _WHOLE})
    for table, columns in _COLUMNS.items()
}


def table_file(table: str, record: Record, metadata: dict[bytes, str]) -> bytes:
    """`record` is that of JSON and the columns that only `documents` has, or a part of those."""
    rows = {"documents": _document_rows, "fields": _field_rows, "sentences": _sentence_rows}[table]
    shared = {"document_id": record["document_id"], "source": record["source"], "schema": SCHEMA}
    found = [row | shared for row in rows(record)]
    schema = _SCHEMAS[table].with_metadata(metadata)
    try:
        content = pa.Table.from_pylist(found, schema)
    except (UnicodeError, OverflowError):  # too rare to look for in every cell beforehand
        content = pa.Table.from_pylist(_storable(found), schema)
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
        place = {
            "layout_index": layout_index,
            "layout": layout["name"],
            "line": layout["first_line"],
        }
        for field_index, field in enumerate(layout["fields"]):
            row = layout | place | field
            row |= {"field_index": field_index, "values": list(map(_with_digits, field["values"]))}
            for key, columns in _PARTS.items():
                if field[key]:
                    parts = _with_digits(field[key])
                    row |= {column: parts[part] for part, column in columns.items()}
            yield row


def _sentence_rows(record: Record) -> Iterator[Record]:
    for index, sentence in enumerate(record.get("sentences", ())):
        row = sentence | {"sentence_index": index}
        for key in _PREDICTIONS:
            if prediction := sentence[key]:
                row[key] = prediction["label"]
                row[f"{key}_score"] = top_score(prediction)
                row[f"{key}_scores"] = prediction["scores"]
        yield row


def _with_digits(found: Record) -> Record:
    value = found.get("value")
    return found | {"digits": None if value is None else str(value)}


def _storable(data: Any) -> Any:
    """A lone surrogate becomes its escape, and an integer beyond 64 bits null."""
    if isinstance(data, str):
        return data.encode(errors="backslashreplace").decode()
    if isinstance(data, int):
        return data if data in _WHOLE_RANGE else None
    if isinstance(data, dict):
        return {_storable(key): _storable(item) for key, item in data.items()}
    return list(map(_storable, data)) if isinstance(data, list | tuple) else data
