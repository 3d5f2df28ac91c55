"""`load` and `read`. Their imports are deferred so that importing the package stays cheap."""

from __future__ import annotations

from os import fspath
from pathlib import Path
from typing import TYPE_CHECKING

from . import _store
from .outputs._generators import ExportWarning as ExportWarning
from .outputs._generators import export as export

if TYPE_CHECKING:
    from os import PathLike

    from spacy.language import Language
    from spacy.tokens import Doc

    from ._blocks import Document, DocumentKind


def load(name: str | PathLike[str] = "sm") -> Language:
    """Load a trained pipeline: "sm", "trf", an installed package's name, or a folder.

    "trf" downloads its base encoder on first use. Raises `ModelError` if the pipeline cannot be
    found or downloaded.
    """
    from ._pipelines import load_pipeline

    return load_pipeline(name)


def read(path: str | PathLike[str], nlp: Language, kind: DocumentKind | None = None) -> Doc:
    """Read a file into a Doc that knows its pages and sections, ready for `nlp(doc)`.

    A name such as "rfc791" is downloaded once, unless a file has that name. `kind` is "rfc",
    "3gpp", "vendor" or "text"; by default it is detected. Raises `ReadError` if the file cannot
    be read.
    """
    from .readers import read_bytes, source_bytes

    return make_doc(read_bytes(source_bytes(fspath(path)), Path(path).suffix, kind), nlp)


def make_doc(document: Document, nlp: Language) -> Doc:
    # `nlp.max_length` guards the memory of parsers, and would refuse the longest RFCs.
    doc = nlp.tokenizer(document.text)
    _store.put_document(doc, document)
    return doc
