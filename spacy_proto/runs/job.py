"""The work of `analyze`: turn each document into a piece of the output, and join the pieces.

A worker makes the pieces, so that the parent has little left to do.
"""

from __future__ import annotations

import io
import json
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from spacy_proto.errors import RunError
from spacy_proto.outputs import csv_files, terminal
from spacy_proto.outputs.pages import analysis_page, report_record
from spacy_proto.outputs.record import Record, analysis, headings, write_json

from .batch import Success, analyze_bytes, failure_of
from .fingerprint import fingerprint
from .model import collect_garbage_seldom, load_model, warm_up
from .work import Failure

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from .tables import LedgerEntry

Format = Literal["table", "json", "jsonl", "csv", "html", "docbin", "parquet"]


class DocumentTask(NamedTuple):
    """A document for a worker. With an `entry`, the result is its Parquet files."""

    source: str
    data: bytes
    entry: LedgerEntry | None = None


class Job(NamedTuple):
    """The settings of `analyze`. With a `fingerprint`, a worker refuses any other pipeline."""

    model: str
    device: str
    kind: str | None
    form: Format
    fingerprint: str = ""
    unused: tuple[str, ...] = ()  # the factories whose results the output does not show

    def load(self) -> Language:
        return load_model(self.model, self.device, "proto_structure", self.unused)

    def describe(self, doc: Doc, nlp: Language) -> Record:
        if self.form == "html":
            return report_record(doc)
        return analysis(doc) | ({"headings": headings(doc)} if self.form == "table" else {})

    def start(self) -> Callable[[DocumentTask], Success | Failure]:
        collect_garbage_seldom()
        if self.fingerprint and self.fingerprint != fingerprint(self.model, self.device):
            raise RunError(
                f'the pipeline "{self.model}" or the version of spacy-proto is not the one that '
                "the run started with"
            )
        if self.form == "parquet":
            import_module("pyarrow.parquet")  # or it would count against a document's timeout
        nlp = self.load()
        warm_up(nlp)
        return partial(self._do, nlp)

    def _do(self, nlp: Language, task: DocumentTask) -> Success | Failure:
        began = time.monotonic()
        try:
            doc, record = analyze_bytes(task.data, task.source, self.kind, nlp, self.describe)
            if task.entry:
                from .tables import table_files

                value = table_files(task.entry, record)
            else:
                value = piece(self.form, doc, record)
            return Success(value, doc._.warnings, time.monotonic() - began)
        except Exception as error:
            return failure_of(error)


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
    elif form in ("json", "jsonl"):
        write_json(form, pieces, stream)
    elif form == "csv":
        csv_files.write_documents([], stream)
        stream.writelines(pieces)
    else:
        from spacy.tokens import DocBin

        docs = DocBin(store_user_data=True)
        for data in pieces:
            docs.merge(DocBin(store_user_data=True).from_bytes(data))
        stream.buffer.write(docs.to_bytes())
