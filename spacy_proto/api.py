"""The public functions. Their imports are deferred so that importing the package stays cheap."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from .generators import ExportWarning as ExportWarning
from .generators import export as export
from .pipeline import store

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from os import PathLike
    from typing import IO

    from spacy.kb import KnowledgeBase
    from spacy.language import Language
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    from .model.document import Document, DocumentKind
    from .model.results import Finding
    from .protocols.protocol import Protocol


def load(name: str | PathLike[str] = "sm") -> Language:
    """Load a trained pipeline: "sm", "trf", "lg", an installed package's name, or a folder.

    "trf" and "lg" download their base encoders on first use. Raises `ModelError` if the pipeline
    cannot be found or downloaded.
    """
    from .pipeline.loading import load_pipeline

    return load_pipeline(name)


def knowledge_base(source: str | PathLike[str]) -> Callable[[Vocab], KnowledgeBase]:
    """A loader for `proto_linker`'s `set_kb`: of "concepts", "categories" or a JSON file.

    Raises `ReadError` if the file cannot be read.
    """
    from .pipeline.linking.knowledge_base import build_kb, read_entities

    return partial(build_kb, read_entities(source))


def read(
    path: str | PathLike[str] | bytes | IO[bytes] | IO[str],
    nlp: Language,
    kind: DocumentKind | None = None,
    *,
    name: str | None = None,
) -> Doc:
    """Read a file, bytes or a file object into a Doc with pages and sections, for `nlp(doc)`.

    A name such as "rfc791" is downloaded once, unless a file has that name. `kind` is "rfc",
    "3gpp", "vendor" or "text"; by default it is detected. `name` stands in for the file's, whose
    suffix tells Markdown from plain text. Raises `ReadError` if the file cannot be read.
    """
    from .readers import named_bytes, read_bytes

    own_name, data = named_bytes(path)
    source = name or own_name
    doc = make_doc(read_bytes(data, Path(source).suffix, kind), nlp)
    if source:
        doc.user_data["source"] = source.encode(errors="replace").decode()
    return doc


def vet(
    docs: Doc | Iterable[Doc],
    against: str | PathLike[str] = "iec62443-4-2",
    *,
    component: str | None = None,
    level: int | None = None,
    min_score: float | None = None,
    nlp: Language | None = None,
    decisions: str | PathLike[str] | None = None,
    product: str | None = None,
) -> list[Finding]:
    """A finding for each requirement, from one product's Docs, on which a pipeline has run.

    `against` may be "cra", "en303645", or the path of an OSCAL catalogue or a list of requirements;
    `ReadError` says why one cannot be read. For IEC 62443-4-2, `component` is "embedded", "host",
    "network" or "software", and a security `level` from 1 to 4 adds the enhancements.
    `min_score` is the score below which a quote is only a lead. The matcher is that of `nlp`,
    or else that of the shipped pipeline most like the one that ran. `decisions` is an assessor's
    file, saved page or workbook; if it is on several products, `product` names this one.
    """
    from .vetting.vet import vet_docs

    return vet_docs(docs, against, component, level, min_score, nlp, decisions, product)


def protocol(
    docs: Doc | Iterable[Doc], *, line: int | None = None, figure: str | int | None = None
) -> Protocol:
    """Link the layouts of a specification, and of any extensions after it, into one protocol.

    `line` or `figure` names the first header, in the first Doc; by default the likeliest is taken.
    Raises `ValueError` if that Doc has no layout, or none there, or if the linker that ran was
    trained for other categories than the built-in ones.
    """
    from spacy.tokens import Doc

    from .outputs.layout_links import linked_protocol

    return linked_protocol([docs] if isinstance(docs, Doc) else docs, line, figure)


def make_doc(document: Document, nlp: Language) -> Doc:
    """A Doc with the document's blocks. Unlike `nlp.make_doc`, it takes a text of any length."""
    doc = nlp.tokenizer(document.text)
    store.put_document(doc, document)
    return doc
