"""Runs `analyze`: sources in, one result each out, and a failure stops no other."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from .._api import make_doc
from .._errors import ReadError
from .._results import DocWarning
from ..outputs import _csv, _json, _terminal
from ..outputs._record import Record, document_record
from ..readers import read_bytes
from ._destination import Format, open_output, protect_sources
from ._messages import Progress, say
from ._model import load_model
from ._sources import document_bytes, expand

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_WARNINGS_BESIDE_TABLE = 5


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
    batch = _Batch(kind, model, device, _WARNINGS_BESIDE_TABLE if form == Format.TABLE else None)
    writers: dict[Format, Any] = {
        Format.TABLE: partial(_terminal.write_documents, top=top),
        Format.JSON: _json.write_json,
        Format.JSONL: _json.write_jsonl,
        Format.CSV: _csv.write_documents,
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


class _Batch:
    def __init__(self, kind: str | None, model: str, device: str, max_warnings: int | None) -> None:
        self.failures = 0
        self._kind, self._model, self._device = kind, model, device
        self._max_warnings = max_warnings
        self._progress = Progress()

    @cached_property
    def _nlp(self) -> Language:
        """Loaded for the first file that reads, so that a mistyped name is reported at once."""
        nlp = load_model(self._model, self._device, "proto_structure")
        for name, pipe in nlp.pipeline:
            if nlp.pipe_factories[name] == "proto_encoder":
                pipe._on_progress = self._progress.show  # type: ignore[attr-defined]
        return nlp

    def results(self, sources: Sequence[str]) -> Iterator[tuple[Doc, Record]]:
        for number, source in enumerate(sources, 1):
            position = f"[{number}/{len(sources)}] " if len(sources) > 1 else ""
            self._progress.label = position + Path(source).name
            self._progress.show()
            try:
                doc, record = self._analyze(source)
            except typer.Exit:
                raise
            except Exception as error:  # one document's fault must not cost the others
                self._progress.clear()
                cause = error if isinstance(error, ReadError) else f"cannot be analysed: {error!r}"
                say(f"spacy-proto: {source}: {cause}")
                self.failures += 1
                continue
            self._progress.clear()
            yield doc, record
            self._warn(source, doc._.warnings)

    def _analyze(self, source: str) -> tuple[Doc, Record]:
        data = document_bytes(source)
        document = read_bytes(data, Path(source).suffix, self._kind)
        nlp = self._nlp
        doc = nlp(make_doc(document, nlp))
        model = f"{nlp.lang}_{nlp.meta['name']} {nlp.meta['version']}"
        return doc, document_record(doc, source, sha256(data).hexdigest(), model)

    def _warn(self, source: str, warnings: Sequence[DocWarning]) -> None:
        shown = warnings[: self._max_warnings]
        for warning in shown:
            place = f":{warning.line}" if warning.line else ""
            page = f" page {warning.page}:" if warning.page and not warning.line else ""
            say(f"{source}{place}:{page} warning: {warning.message}")
        if more := len(warnings) - len(shown):
            say(f"{source}: warning: {more} more; --format json lists them all")


def _docbin(results: Iterator[tuple[Doc, Record]]) -> bytes:
    from spacy.tokens import DocBin

    docs = DocBin(store_user_data=True)
    for doc, record in results:
        doc.user_data["source"] = record["source"].encode(errors="replace").decode()
        docs.add(doc)
    return docs.to_bytes()
