"""Takes sources through a pipeline: one result each, and a failure stops no other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import typer

from spacy_proto.api import make_doc
from spacy_proto.cli.messages import Progress, say
from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document
from spacy_proto.model.results import DocWarning
from spacy_proto.outputs.record import Record, document_record
from spacy_proto.readers import read_bytes

from .model import bound_vocabulary, encoders, on_gpu
from .sources import document_bytes

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_WARNINGS_BESIDE_TABLE = 5
# On a GPU, documents go through the pipeline together until they have this much text.
_CHARACTERS_FOR_A_GPU = 2_000_000


class _Read(NamedTuple):
    source: str
    digest: str
    document: Document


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
        for encoder in encoders(nlp):
            encoder._on_progress = self._progress.show
        return nlp

    def results(self, sources: Sequence[str]) -> Iterator[tuple[Doc, Record]]:
        waiting: list[_Read] = []
        for number, source in enumerate(sources, 1):
            position = f"[{number}/{len(sources)}] " if len(sources) > 1 else ""
            self._progress.label = position + Path(source).name
            self._progress.show()
            try:
                waiting.append(_read(document_bytes(source), source, self._kind))
            except Exception as error:  # one document's fault must not cost the others
                self._report(source, error)
            if waiting and (number == len(sources) or self._is_enough(waiting)):
                yield from self._finish(waiting)
                waiting = []

    def _is_enough(self, waiting: Sequence[_Read]) -> bool:
        size = sum(len(each.document.text) for each in waiting)
        return not on_gpu(self._nlp) or size >= _CHARACTERS_FOR_A_GPU

    def _finish(self, group: Sequence[_Read]) -> Iterator[tuple[Doc, Record]]:
        nlp = self._nlp
        try:
            results = _analyze(group, nlp, self._describe)
        except typer.Exit:
            raise
        except Exception as error:
            if len(group) == 1:
                self._report(group[0].source, error)
            else:
                for each in group:  # to find the one at fault
                    yield from self._finish([each])
            return
        self._progress.clear()
        for each, (doc, record) in zip(group, results, strict=True):
            yield doc, record
            warn(each.source, doc._.warnings, self._is_table)

    def _report(self, source: str, error: Exception) -> None:
        self._progress.clear()
        cause = cause_of(error)
        say(f"spacy-proto: {source}: {cause}")
        self.unread.append({"source": source, "message": cause})


def analyze_bytes(
    data: bytes,
    source: str,
    kind: str | None,
    nlp: Language,
    describe: Callable[[Doc, Language], Record],
) -> tuple[Doc, Record]:
    """One document's way through the pipeline, as a worker takes it."""
    return _analyze([_read(data, source, kind)], nlp, describe)[0]


def _read(data: bytes, source: str, kind: str | None) -> _Read:
    return _Read(source, sha256(data).hexdigest(), read_bytes(data, Path(source).suffix, kind))


def _analyze(
    group: Sequence[_Read], nlp: Language, describe: Callable[[Doc, Language], Record]
) -> list[tuple[Doc, Record]]:
    bound_vocabulary(nlp)
    docs = nlp.pipe(make_doc(each.document, nlp) for each in group)
    model = f"{nlp.lang}_{nlp.meta['name']} {nlp.meta['version']}"
    return [
        (doc, document_record(doc, each.source, each.digest, model, describe(doc, nlp)))
        for each, doc in zip(group, docs, strict=True)
    ]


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
