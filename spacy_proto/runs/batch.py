"""Analyses sources in this process: one result each, and a failure stops no other."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from functools import cache, partial
from hashlib import sha256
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

# On a GPU, documents go through the pipeline together until they have this much text.
_CHARACTERS_FOR_A_GPU = 2_000_000


class Success(NamedTuple):
    """What was made of a document. `seconds` is the time that it took a worker."""

    value: Any
    warnings: tuple[DocWarning, ...]
    seconds: float | None = None


class _ReadSource(NamedTuple):
    source: str
    digest: str
    document: Document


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
    waiting: list[_ReadSource] = []
    for number, source in enumerate(sources, 1):
        position = f"[{number}/{len(sources)}] " if len(sources) > 1 else ""
        show = partial(on_progress, position + Path(source).name)
        show(0, 0)
        try:
            waiting.append(_read(document_bytes(source), source, kind))
        except Exception as error:
            yield source, Reply(failure_of(error))
        is_full = sum(len(each.document.text) for each in waiting) >= _CHARACTERS_FOR_A_GPU
        if waiting and (number == len(sources) or is_full or not on_gpu(load())):
            for encoder in encoders(load()):
                encoder.on_progress = show
            yield from _outcomes(waiting, load(), describe)
            waiting = []


def analyze_bytes(
    data: bytes, source: str, kind: str | None, nlp: Language, describe: Describe
) -> tuple[Doc, Record]:
    """Read and analyse one document, as a worker does."""
    return _analyze([_read(data, source, kind)], nlp, describe)[0]


def failure_of(error: Exception) -> Failure:
    """Turn any error into one document's result, so that it does not cost the others."""
    return Failure(str(error) if isinstance(error, ReadError) else f"cannot be analysed: {error!r}")


def _outcomes(group: Sequence[_ReadSource], nlp: Language, describe: Describe) -> Outcomes:
    try:
        results = _analyze(group, nlp, describe)
    except Exception as error:
        if len(group) == 1:
            yield group[0].source, Reply(failure_of(error))
        else:
            for each in group:  # to find the one at fault
                yield from _outcomes([each], nlp, describe)
    else:
        for each, (doc, record) in zip(group, results, strict=True):
            yield each.source, Reply(Success((doc, record), doc._.warnings))


def _read(data: bytes, source: str, kind: str | None) -> _ReadSource:
    document = read_bytes(data, Path(source).suffix, kind)
    return _ReadSource(source, sha256(data).hexdigest(), document)


def _analyze(
    group: Sequence[_ReadSource], nlp: Language, describe: Describe
) -> list[tuple[Doc, Record]]:
    bound_vocabulary(nlp)
    docs = nlp.pipe(make_doc(each.document, nlp) for each in group)
    model = f"{nlp.lang}_{nlp.meta['name']} {nlp.meta['version']}"
    return [
        (doc, document_record(doc, each.source, each.digest, model, describe(doc, nlp)))
        for each, doc in zip(group, docs, strict=True)
    ]
