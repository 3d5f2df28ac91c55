"""Chooses the reader for a file or a string.

Readers are imported on demand: most load a library that text files do not need.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast, get_args

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind
from spacy_proto.model.results import DocWarning

from .common.limits import check_text_length
from .formats import Format, detect_format
from .plain.printed import without_overstrikes
from .plain.prose import guess_kind, parse_prose
from .plain.rfc import looks_like_rfc, parse_rfc
from .sources.files import file_bytes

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


def read_bytes(data: bytes, suffix: str = "", kind: str | None = None) -> Document:
    return _read(data, suffix, check_kind(kind), depth=0)


def _read(data: bytes, suffix: str, kind: DocumentKind | None, depth: int) -> Document:
    """`depth` counts the archives that the file stands in."""
    if not data or data.isspace():
        raise ReadError("the file is empty")
    form = detect_format(data, suffix)
    if form == "pdf":
        from .pdf import read_pdf

        return read_pdf(data, kind)
    if form == "zip":
        from .sources.archive import read_archive

        return read_archive(data, kind, partial(_read, depth=depth + 1), depth)
    if form in ("doc", "rtf", "odt"):
        from .word.libreoffice import convert_to_docx

        data, form = convert_to_docx(data, form), "docx"
    if form == "docx":
        from .word import read_docx

        return read_docx(data, kind)
    check_text_length(len(data))
    if form == "xml":
        from .xml2rfc import read_xml2rfc

        return read_xml2rfc(data, kind)
    if form == "html":
        from .html import read_html

        return read_html(data, kind)
    return _read_text(data, form, kind)


def _read_text(data: bytes, form: Format, kind: DocumentKind | None) -> Document:
    text = data.decode("utf-8-sig", errors="replace")
    if not text.strip():
        raise ReadError("the file is empty")
    if text.count("\0") + text.count("\ufffd") > _MAX_UNREADABLE_SHARE * len(text):
        raise ReadError("not UTF-8 text or a known format; if it is text, save it as UTF-8")
    text = without_overstrikes(text)
    if "\n" not in text:
        text = text.replace("\r", "\n")
    if form == "markdown":
        from .markdown.reader import parse_markdown

        document = parse_markdown(text, kind)
    elif form == "rst":
        from .rst.reader import parse_rst

        document = parse_rst(text, kind)
    else:
        document = parse_text(text, kind)
    return replace(document, warnings=(*_stray_bytes(text), *document.warnings))


def _stray_bytes(text: str) -> list[DocWarning]:
    first = text.find("\ufffd")
    if first < 0:
        return []
    count = text.count("\ufffd")
    message = f"characters that are not UTF-8 stand as \ufffd ({count} in all; this is the first)"
    return [DocWarning("not-utf-8", message, line=text.count("\n", 0, first) + 1)]
