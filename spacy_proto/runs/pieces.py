"""Each format of `analyze` in two halves: a document's piece, and the joining of the pieces.

A worker does the first half, so that the parent has little left to do.
"""

from __future__ import annotations

import io
import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from spacy_proto.cli.destination import Format
from spacy_proto.outputs import csv_files, json_files, terminal
from spacy_proto.outputs.pages.analysis import analysis_page, report_record
from spacy_proto.outputs.record import Record, analysis

if TYPE_CHECKING:
    from spacy.tokens import Doc


def describe(form: Format, doc: Doc) -> Record:
    return report_record(doc) if form == Format.HTML else analysis(doc)


def piece(form: Format, doc: Doc, record: Record) -> Any:
    if form in (Format.JSON, Format.JSONL):
        return json.dumps(record)
    if form == Format.CSV:
        rows = io.StringIO()
        csv_files.write_documents([record], rows)
        return rows.getvalue().partition("\n")[2]
    if form == Format.DOCBIN:
        from spacy.tokens import DocBin

        doc.user_data["source"] = record["source"].encode(errors="replace").decode()
        return DocBin(store_user_data=True, docs=[doc]).to_bytes()
    return record


def join(
    form: Format, pieces: Iterable[Any], stream: Any, top: int, unread: Sequence[Record]
) -> None:
    """`unread` may grow while `pieces` is consumed."""
    if form == Format.TABLE:
        terminal.write_documents(pieces, stream, top)
    elif form == Format.HTML:
        stream.write(analysis_page(pieces, unread))
    elif form == Format.JSONL:
        json_files.write_lines(pieces, stream)
    elif form == Format.JSON:
        json_files.write_array(pieces, stream)
    elif form == Format.CSV:
        csv_files.write_documents([], stream)
        stream.writelines(pieces)
    else:
        stream.buffer.write(_merged(pieces))


def _merged(pieces: Iterable[bytes]) -> bytes:
    from spacy.tokens import DocBin

    docs = DocBin(store_user_data=True)
    for data in pieces:
        docs.merge(DocBin(store_user_data=True).from_bytes(data))
    return docs.to_bytes()
