"""Takes sources through a pipeline: one result each, and a failure stops no other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from .._api import make_doc
from .._errors import ReadError
from .._results import DocWarning
from ..outputs._record import Record, document_record
from ..readers import read_bytes
from ._messages import Progress, say
from ._sources import document_bytes

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_WARNINGS_BESIDE_TABLE = 5


class Batch:
    """`describe` gives the command's own keys for a Doc that the pipeline has run on."""

    def __init__(
        self,
        kind: str | None,
        load: Callable[[], Language],
        describe: Callable[[Doc, Language], Record],
        is_table: bool,
    ) -> None:
        self.unread: list[Record] = []
        self._kind, self._load, self._describe = kind, load, describe
        self._is_table = is_table
        self._progress = Progress()

    @property
    def failures(self) -> int:
        return len(self.unread)

    @cached_property
    def _nlp(self) -> Language:
        """Loaded for the first file that reads, so that a mistyped name is reported at once."""
        nlp = self._load()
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
                doc, record = analyze_bytes(
                    document_bytes(source), source, self._kind, lambda: self._nlp, self._describe
                )
            except typer.Exit:
                raise
            except Exception as error:  # one document's fault must not cost the others
                self._progress.clear()
                cause = cause_of(error)
                say(f"spacy-proto: {source}: {cause}")
                self.unread.append({"source": source, "message": cause})
                continue
            self._progress.clear()
            yield doc, record
            warn(source, doc._.warnings, self._is_table)


def analyze_bytes(
    data: bytes,
    source: str,
    kind: str | None,
    load: Callable[[], Language],
    describe: Callable[[Doc, Language], Record],
) -> tuple[Doc, Record]:
    """One document's way through the pipeline, in this process or in a worker."""
    document = read_bytes(data, Path(source).suffix, kind)
    nlp = load()
    doc = nlp(make_doc(document, nlp))
    model = f"{nlp.lang}_{nlp.meta['name']} {nlp.meta['version']}"
    digest = sha256(data).hexdigest()
    return doc, document_record(doc, source, digest, model, describe(doc, nlp))


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, ReadError) else f"cannot be analysed: {error!r}"


def warn(source: str, warnings: Sequence[DocWarning], is_table: bool) -> None:
    shown = warnings[:_WARNINGS_BESIDE_TABLE] if is_table else warnings
    for warning in shown:
        place = f":{warning.line}" if warning.line else ""
        page = f" page {warning.page}:" if warning.page and not warning.line else ""
        say(f"{source}{place}:{page} warning: {warning.message}")
    if more := len(warnings) - len(shown):
        say(f"{source}: warning: {more} more; --format json lists them all")
