"""Each format of `analyze` in two halves: a document's piece, and the joining of the pieces.

A worker does the first half, so that the parent has little left to do.
"""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from spacy_proto.outputs import csv_files, json_files, terminal
from spacy_proto.outputs.pages import analysis_page, report_record
from spacy_proto.outputs.record import Record, analysis

if TYPE_CHECKING:
    from spacy.tokens import Doc

Format = Literal["table", "json", "jsonl", "csv", "html", "docbin", "parquet"]


def describe(form: Format, doc: Doc) -> Record:
    return report_record(doc) if form == "html" else analysis(doc)


def piece(form: Format, doc: Doc, record: Record) -> Any:
    """One document's part of the output: a line of JSON, rows of CSV, a DocBin or the record."""
    if form in ("json", "jsonl"):
        return json.dumps(record)
    if form == "csv":
        rows = io.StringIO()
        csv_files.write_documents([record], rows)
        return rows.getvalue().partition("\n")[2]
    if form == "docbin":
        from spacy.tokens import DocBin

        doc.user_data["source"] = record["source"].encode(errors="replace").decode()
        return DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return record


def join(
    form: Format, pieces: Iterable[Any], stream: Any, top: int, unread: Sequence[Record]
) -> None:
    """Write the pieces as one output. `unread` may grow while `pieces` is consumed."""
    if form == "table":
        terminal.write_documents(pieces, stream, top)
    elif form == "html":
        stream.write(analysis_page(pieces, unread))
    elif form == "jsonl":
        json_files.write_lines(pieces, stream)
    elif form == "json":
        json_files.write_array(pieces, stream)
    elif form == "csv":
        csv_files.write_documents([], stream)
        stream.writelines(pieces)
    else:
        from spacy.tokens import DocBin

        docs = DocBin(store_user_data=True)
        for data in pieces:
            docs.merge(DocBin(store_user_data=True).from_bytes(data))
        stream.buffer.write(docs.to_bytes())
