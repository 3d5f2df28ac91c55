"""Tells a file's format: by its first bytes, and by its suffix where they say nothing."""

import re
from typing import Literal

from spacy_proto.errors import ReadError

Format = Literal[
    "pdf", "docx", "doc", "rtf", "odt", "zip", "xml", "html", "markdown", "rst", "text"
]

FORMAT_BY_SUFFIX: dict[str, Format] = {
    **dict.fromkeys((".txt", ".text", ".adoc", ".asciidoc"), "text"),
    **dict.fromkeys((".md", ".markdown", ".mdx"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".docx", ".docm"), "docx"),
    ".rst": "rst",
    ".xml": "xml",
    ".pdf": "pdf",
    ".doc": "doc",
    ".rtf": "rtf",
    ".odt": "odt",
    ".zip": "zip",
}
_UNSUPPORTED = {
    **dict.fromkeys((".ppt", ".pptx"), "slides are not supported: save them as PDF"),
    **dict.fromkeys((".mht", ".mhtml"), "web archives are not supported: save the page as HTML"),
    ".epub": "EPUB is not supported: use the document's PDF form",
}
# What a folder is searched for: the unsupported too, so that each is reported by name.
SUFFIXES = frozenset({*FORMAT_BY_SUFFIX, *_UNSUPPORTED})

_SIGNATURES: dict[bytes, Format] = {b"%PDF-": "pdf", b"\xd0\xcf\x11\xe0": "doc", b"{\\rtf": "rtf"}
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
_OTHER_ARCHIVES = (b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a")
_NAMES: dict[Format, str] = {
    "pdf": "a PDF",
    "docx": "a Word document",
    "doc": "a Word document",
    "rtf": "RTF",
    "odt": "an OpenDocument text",
    "zip": "a zip archive",
}
_OPENING_BYTES = 4096
_XML_PROLOG = rb"(?:\xef\xbb\xbf)?(?:\s|<\?[^>]*+>|<!--(?>.*?-->))*+"
_HTML = re.compile(_XML_PROLOG + rb"<(?:!doctype\s+)?html\b", re.IGNORECASE | re.DOTALL)
_XML2RFC = re.compile(_XML_PROLOG + rb"<(?:!DOCTYPE\s+)?rfc[\s>]", re.DOTALL)
# OpenDocument requires its media type to stand first in the package, uncompressed.
_ODT_MEDIA_TYPE = b"mimetypeapplication/vnd.oasis.opendocument.text"
_OFFICE_MANIFEST = b"[Content_Types].xml"


def detect_format(data: bytes, suffix: str) -> Format:
    """Raises `ReadError` for a format that is not read, or a file that belies its suffix."""
    suffix, opening = suffix.lower(), data[:_OPENING_BYTES]
    named = FORMAT_BY_SUFFIX.get(suffix)
    if suffix in _UNSUPPORTED and not opening.startswith(b"%PDF-"):
        raise ReadError(_UNSUPPORTED[suffix])
    if signed := _signed_format(data, named):
        return signed
    if opening.startswith(_PICTURES):
        raise ReadError("the file is a picture: save a scan as PDF")
    if opening.startswith(_OTHER_ARCHIVES):
        raise ReadError("the archive is not a zip: unpack it first")
    is_html = bool(_HTML.match(opening))
    if named is not None and named in _NAMES:
        # A download that failed often leaves the server's error page under the document's name.
        raise ReadError(f"the file is not {_NAMES[named]}" + (" but a web page" * is_html))
    if named in (None, "text", "xml") and is_html:
        return "html"
    if named in (None, "text") and _XML2RFC.match(opening):
        return "xml"
    return named or "text"


def _signed_format(data: bytes, named: Format | None) -> Format | None:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if data.startswith(_ODT_MEDIA_TYPE, 30):
            return "odt"
        return "docx" if named == "docx" or _is_office_package(data) else "zip"
    # Readers of PDF allow a little before its header.
    if named == "pdf" and b"%PDF-" in data[:1024]:
        return "pdf"
    return next((form for start, form in _SIGNATURES.items() if data.startswith(start)), None)


def _is_office_package(data: bytes) -> bool:
    """An archive that stores a Word document uncompressed shows the manifest's name too."""
    if _OFFICE_MANIFEST not in data:
        return False
    from .common.zip_files import open_zip

    with open_zip(data, "the file") as archive:
        return _OFFICE_MANIFEST.decode() in archive.namelist()


def is_hidden(name: str) -> bool:
    """`~$` marks the lock file of a document that is open in Word."""
    return name.startswith((".", "~$"))
