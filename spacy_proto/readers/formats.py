"""Detects a file's format, and hands it to that format's reader."""

import re
from pkgutil import resolve_name
from typing import NamedTuple, cast, get_args

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind

from . import patterns


class FileFormat(NamedTuple):
    """A row of `FORMATS`.

    A reader takes the bytes and a kind, which it decides itself if given None, or raises
    `ReadError`. It is imported on demand: most load a library that text files do not need.
    """

    suffixes: tuple[str, ...]
    reader: str  # "module:function" in this package
    signature: re.Pattern[bytes] | None = None
    binary_name: str = ""  # for "the file is not a PDF"; text formats have none


# In an archive, an earlier format is likelier to be the main document than an attachment.
FORMATS = {
    "docx": FileFormat((".docx", ".docm"), "word:read_docx", None, "a Word document"),
    "doc": FileFormat((".doc",), "word.libreoffice:read_doc", patterns.DOC, "a Word document"),
    "pdf": FileFormat((".pdf",), "pdf:read_pdf", patterns.PDF, "a PDF"),
    "odt": FileFormat((".odt",), "word.libreoffice:read_odt", patterns.ODT, "an OpenDocument text"),
    "rtf": FileFormat((".rtf",), "word.libreoffice:read_rtf", patterns.RTF, "RTF"),
    "html": FileFormat((".html", ".htm", ".xhtml"), "html:read_html", patterns.HTML),
    "markdown": FileFormat((".md", ".markdown", ".mdx"), "markdown:read_markdown"),
    "rst": FileFormat((".rst",), "rst:read_rst"),
    "zip": FileFormat((".zip",), "sources.archive:read_archive", patterns.ZIP, "a zip archive"),
    "text": FileFormat((".txt", ".text", ".adoc", ".asciidoc"), "plain:read_text"),
    "xml": FileFormat((".xml",), "xml2rfc:read_xml2rfc", patterns.XML2RFC),
}
FORMAT_BY_SUFFIX = {suffix: name for name, row in FORMATS.items() for suffix in row.suffixes}
_SIGNATURES = {name: row.signature for name, row in FORMATS.items() if row.signature}
_UNSUPPORTED = {
    **dict.fromkeys((".ppt", ".pptx"), "slides are not supported: save them as PDF"),
    **dict.fromkeys((".mht", ".mhtml"), "web archives are not supported: save the page as HTML"),
    ".epub": "EPUB is not supported: use the document's PDF form",
}
# What a folder is searched for: the unsupported too, so that each is reported by name.
SUFFIXES = frozenset({*FORMAT_BY_SUFFIX, *_UNSUPPORTED})

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
_OTHER_ARCHIVES = (b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a")
_OPENING_BYTES = 4096
_OFFICE_MANIFEST = b"[Content_Types].xml"


def read_bytes(data: bytes, suffix: str = "", kind: str | None = None) -> Document:
    checked_kind = check_kind(kind)
    reader = resolve_name(f"{__package__}.{FORMATS[detect_format(data, suffix)].reader}")
    return reader(data, checked_kind)


def check_kind(kind: str | None) -> DocumentKind | None:
    """Return `kind` if it is None or a kind of document, else raise `ValueError`."""
    kinds = get_args(DocumentKind)
    if kind is not None and kind not in kinds:
        raise ValueError(f"kind must be one of {', '.join(kinds)}, not {kind!r}.")
    return cast(DocumentKind | None, kind)


def detect_format(data: bytes, suffix: str) -> str:
    """A file's key in `FORMATS`: by its first bytes, or by its suffix where they say nothing.

    Raises `ReadError` if the file is empty, unsupported, or not what its suffix says.
    """
    if not data or data.isspace():
        raise ReadError("the file is empty")
    suffix, opening = suffix.lower(), data[:_OPENING_BYTES]
    named = FORMAT_BY_SUFFIX.get(suffix, "text")
    signed = next((name for name, start in _SIGNATURES.items() if start.match(opening)), None)
    if suffix in _UNSUPPORTED and signed != "pdf":
        raise ReadError(_UNSUPPORTED[suffix])
    if signed == "zip" and (named == "docx" or _is_office_package(data)):
        return "docx"
    if signed and FORMATS[signed].binary_name:
        return signed
    if named == "pdf" and patterns.PDF.search(data[:1024]):  # PDF allows a little before its header
        return "pdf"
    if opening.startswith(_PICTURES):
        raise ReadError("the file is a picture: save a scan as PDF")
    if opening.startswith(_OTHER_ARCHIVES):
        raise ReadError("the archive is not a zip: unpack it first")
    if expected := FORMATS[named].binary_name:
        # A download that failed often leaves the server's error page under the document's name.
        raise ReadError(f"the file is not {expected}" + " but a web page" * (signed == "html"))
    return signed if signed and named in ("text", "xml") else named


def has_signature(opening: bytes) -> bool:
    """Whether a file's first bytes alone show it to be a document."""
    return any(start.match(opening[:_OPENING_BYTES]) for start in _SIGNATURES.values())


def _is_office_package(data: bytes) -> bool:
    """Whether a zip lists Office's manifest; one that only stores a .docx shows its name too."""
    if _OFFICE_MANIFEST not in data:
        return False
    from .common.zip_files import open_zip

    with open_zip(data, "the file") as archive:
        return _OFFICE_MANIFEST.decode() in archive.namelist()


def is_hidden(name: str) -> bool:
    """Whether a file is a dot file, or the lock file (`~$`) of a document open in Word."""
    return name.startswith((".", "~$"))
