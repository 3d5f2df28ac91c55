"""Analyses sources in this process: one result each, and a failure stops no other."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import cache
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy_proto.api import make_doc
from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document
from spacy_proto.model.results import DocWarning
from spacy_proto.outputs.record import Record, document_record
from spacy_proto.readers import read_bytes

from .model import bound_vocabulary, encoders, on_gpu
from .sources import document_bytes
from .work import Failure, Reply

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

Load = Callable[[], "Language"]
# Gives a command's own keys in the record of a Doc that the pipeline has run on.
Describe = Callable[["Doc", "Language"], Record]
# Each source, with a reply whose result is a `Success` or a `Failure`.
Outcomes = Generator[tuple[str, Reply], None, None]

# On a GPU, or with threads to encode ahead, documents go through the pipeline together until they
# have this much text.
_CHARACTERS_AT_ONCE = 2_000_000


class Success(NamedTuple):
    """What was made of a document. `seconds` is the time that it took a worker."""

    value: Any
    warnings: tuple[DocWarning, ...]
    seconds: float | None = None


class _ReadSource(NamedTuple):
    source: str
    digest: str
    document: Document


class _UnreadSource(NamedTuple):
    source: str
    failure: Failure


_Source = _ReadSource | _UnreadSource


def analyze_here(
    sources: Sequence[str],
    kind: str | None,
    load: Load,
    describe: Describe | None,
    on_progress: Callable[[str, int, int], None],
) -> Outcomes:
    """Each value is a Doc and its record. `on_progress` gets a label, the texts done, and all."""
    load = cache(load)  # first called once a file has been read, so a typo is reported at once
    describe = describe or (lambda doc, nlp: {})
    label = ""

    def read_each() -> Iterator[_Source]:
        nonlocal label
        for number, source in enumerate(sources, 1):
            label = (f"[{number}/{len(sources)}] " if len(sources) > 1 else "") + Path(source).name
            on_progress(label, 0, 0)
            try:
                yield _read(document_bytes(source), source, kind)
            except Exception as error:
                yield _UnreadSource(source, failure_of(error))

    for first in (later := read_each()):
        if isinstance(first, _UnreadSource):
            yield first.source, Reply(first.failure)
            continue
        nlp = load()
        for encoder in encoders(nlp):
            encoder.on_progress = lambda done, total: on_progress(label, done, total)
        is_shared = on_gpu(nlp) or any(encoder.works_ahead for encoder in encoders(nlp))
        yield from _outcomes(_group(chain([first], later)) if is_shared else [first], nlp, describe)


def _group(sources: Iterable[_Source]) -> Iterator[_Source]:
    """The sources until there is enough text, or one cannot be read. Each is read when needed."""
    characters = 0
    for each in sources:
        yield each
        if isinstance(each, _UnreadSource):
            return
        if (characters := characters + len(each.document.text)) >= _CHARACTERS_AT_ONCE:
            return


def analyze_bytes(
    data: bytes, source: str, kind: str | None, nlp: Language, describe: Describe
) -> tuple[Doc, Record]:
    """Read and analyse one document, as a worker does."""
    read = _read(data, source, kind)
    (doc,) = _docs([read], nlp)
    return doc, _record(read, doc, nlp, describe)


def failure_of(error: Exception) -> Failure:
    """Turn any error into one document's result, so that it does not cost the others."""
    return Failure(str(error) if isinstance(error, ReadError) else f"cannot be analysed: {error!r}")


def _outcomes(group: Iterable[_Source], nlp: Language, describe: Describe) -> Outcomes:
    begun: deque[_ReadSource] = deque()
    unread: list[_UnreadSource] = []

    def readable() -> Iterator[_ReadSource]:
        for each in group:
            if isinstance(each, _UnreadSource):
                unread.append(each)
            else:
                begun.append(each)
                yield each

    try:
        for doc in _docs(readable(), nlp):
            result = Success((doc, _record(begun[0], doc, nlp, describe)), doc._.warnings)
            yield begun.popleft().source, Reply(result)
    except Exception as error:
        if not begun:
            raise
        if len(begun) == 1:
            yield begun[0].source, Reply(failure_of(error))
        else:
            for each in begun:  # to find the one at fault
                yield from _outcomes([each], nlp, describe)
    yield from ((each.source, Reply(each.failure)) for each in unread)


def _read(data: bytes, source: str, kind: str | None) -> _ReadSource:
    document = read_bytes(data, Path(source).suffix, kind)
    return _ReadSource(source, sha256(data).hexdigest(), document)


def _docs(group: Iterable[_ReadSource], nlp: Language) -> Iterator[Doc]:
    bound_vocabulary(nlp)
    docs = (make_doc(each.document, nlp) for each in group)
    return nlp.pipe(docs, batch_size=None if on_gpu(nlp) else 1)


def _record(read: _ReadSource, doc: Doc, nlp: Language, describe: Describe) -> Record:
    model = f"{nlp.lang}_{nlp.meta['name']} {nlp.meta['version']}"
    return document_record(doc, read.source, read.digest, model, describe(doc, nlp))
