"""Runs `analyze`: the fields and sentences of each source."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from ..outputs import _csv, _html, _json, _terminal
from ..outputs._record import Record, analysis
from ._batch import Batch
from ._destination import Format, open_output, protect_sources
from ._model import load_model
from ._sources import expand

if TYPE_CHECKING:
    from spacy.tokens import Doc


def run(
    sources: Sequence[str],
    kind: str | None,
    model: str,
    device: str,
    form: Format,
    top: int,
    output: Path | None,
) -> int:
    """Gives the exit status."""
    if form == Format.DOCBIN and output is None and sys.stdout.isatty():
        raise typer.BadParameter("docbin is binary: give -o PATH.", param_hint="--format")
    files = expand(sources)
    protect_sources(output, files)
    load = partial(load_model, model, device, "proto_structure")
    describe = _html.report_record if form == Format.HTML else analysis
    batch = Batch(kind, load, lambda doc, _: describe(doc), form == Format.TABLE)
    writers: dict[Format, Any] = {
        Format.TABLE: partial(_terminal.write_documents, top=top),
        Format.JSON: _json.write_json,
        Format.JSONL: _json.write_jsonl,
        Format.CSV: _csv.write_documents,
        Format.HTML: lambda records, out: out.write(_html.analysis_page(records, batch.unread)),
    }
    with open_output(output) as stream:
        results = batch.results(files)
        if form == Format.DOCBIN:
            stream.buffer.write(_docbin(results))
        else:
            writers[form]((record for _, record in results), stream)
        if batch.failures == len(files):
            raise typer.Exit(1)  # with nothing to write, an earlier output file is kept
    return 1 if batch.failures else 0


def _docbin(results: Iterator[tuple[Doc, Record]]) -> bytes:
    from spacy.tokens import DocBin

    docs = DocBin(store_user_data=True)
    for doc, record in results:
        doc.user_data["source"] = record["source"].encode(errors="replace").decode()
        docs.add(doc)
    return docs.to_bytes()
