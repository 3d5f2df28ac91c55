"""Chooses the reader for a file or a string."""

from dataclasses import replace
from pathlib import Path
from typing import cast, get_args

from .._blocks import Document, DocumentKind
from .._errors import ReadError
from .._results import DocWarning
from ._prose import guess_kind, parse_prose
from ._rfc import looks_like_rfc, parse_rfc

_MARKDOWN = (".md", ".markdown")
_UNSUPPORTED = {
    ".doc": "the old Word format is not supported: save it as .docx",
    ".docm": "documents with macros are not supported: save it as .docx",
    ".rtf": "RTF is not supported: save it as .docx",
    ".odt": "OpenDocument is not supported: save it as .docx",
    ".pptx": "slides are not supported: save them as PDF",
    ".zip": "archives are not supported: unpack it first",
    ".xml": "XML is not supported: use the document's text or PDF form",
    ".html": "HTML is not supported: use the document's text or PDF form",
    ".htm": "HTML is not supported: use the document's text or PDF form",
}
# What a folder is searched for: the unsupported too, so that no document is passed in silence.
SUFFIXES = frozenset({".txt", ".text", ".rst", ".pdf", ".docx", *_MARKDOWN, *_UNSUPPORTED})
# Some early RFCs hold a few NULs and stray bytes; binary data and UTF-16 hold far more.
_MAX_UNREADABLE_SHARE = 0.1


def check_kind(kind: str | None) -> DocumentKind | None:
    kinds = get_args(DocumentKind)
    if kind is not None and kind not in kinds:
        raise ValueError(f"kind must be one of {', '.join(kinds)}, not {kind!r}.")
    return cast(DocumentKind | None, kind)


def parse_text(text: str, kind: DocumentKind | None = None) -> Document:
    """RFC text or plain prose. The document's text is `text`, unchanged."""
    if kind == "rfc" or (kind is None and looks_like_rfc(text)):
        return parse_rfc(text)
    return parse_prose(text, kind or guess_kind(text))


def read_file(path: Path, kind: str | None = None) -> Document:
    return read_bytes(file_bytes(path), path.suffix, kind)


def file_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise ReadError((error.strerror or str(error)).lower()) from error


def read_bytes(data: bytes, suffix: str = "", kind: str | None = None) -> Document:
    """The format is told by the first bytes, and by the suffix where they say nothing."""
    checked, suffix = check_kind(kind), suffix.lower()
    if not data.strip():
        raise ReadError("the file is empty")
    # Imported on demand: each of these loads a library that text files do not need.
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        from ._pdf import read_pdf

        return read_pdf(data, checked)
    if suffix in _UNSUPPORTED:
        raise ReadError(_UNSUPPORTED[suffix])
    if data.startswith(b"PK\x03\x04") or suffix == ".docx":
        from ._docx import read_docx

        return read_docx(data, checked)
    text = data.decode("utf-8-sig", errors="replace")
    if text.count("\0") + text.count("\ufffd") > _MAX_UNREADABLE_SHARE * len(text):
        raise ReadError("not UTF-8 text, a PDF or a .docx file")
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if suffix in _MARKDOWN:
        from ._markdown import parse_markdown

        document = parse_markdown(text, checked)
    else:
        document = parse_text(text, checked)
    return replace(document, warnings=(*_stray_bytes(text), *document.warnings))


def _stray_bytes(text: str) -> list[DocWarning]:
    first = text.find("\ufffd")
    if first < 0:
        return []
    count = text.count("\ufffd")
    message = f"characters that are not UTF-8 stand as \ufffd ({count} in all; this is the first)"
    return [DocWarning("not-utf-8", message, line=text.count("\n", 0, first) + 1)]
