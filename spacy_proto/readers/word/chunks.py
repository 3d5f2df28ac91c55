"""Reads a document's body, with the files that Word merges into it on opening (`altChunk`)."""

import email
import posixpath
from codecs import BOM_UTF8
from collections.abc import Sequence
from functools import partial

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning

from ..common import limits
from ..formats import detect_format, read_bytes
from ..html import EmptyPageError
from . import patterns
from .body import BodyReader
from .model import Item, WordParagraph
from .package import Element, Package, open_package
from .typed_text import as_paragraph

_MOST_CONVERSIONS = 20  # each starts LibreOffice
_DEEPEST_CHUNK = 24  # elements; the depths of the files add up
_OPENING_BYTES = 1024


class ChunkReader:
    """Keeps one document and all that is merged into it within the limits of one archive."""

    def __init__(self) -> None:
        self._unpacked = 0
        self._files = 0
        self._conversions = 0

    def read_body(self, package: Package, depth: int = 0) -> tuple[Item, ...]:
        return BodyReader(package, partial(self._read_chunk, package, depth + 1)).read_body()

    def _read_chunk(self, package: Package, depth: int, chunk: Element) -> Sequence[Item]:
        try:
            self._files += 1
            if depth > limits.MAX_ARCHIVE_DEPTH or self._files > limits.MAX_ARCHIVE_MEMBERS:
                raise ReadError("there are too many, or they are nested too deeply")
            if sum(1 for _ in chunk.iterancestors()) > _DEEPEST_CHUNK:
                raise ReadError("it is nested too deeply")
            self._count(0)  # once past the limit, nothing more is unpacked
            if not (part := package.linked(chunk)):
                raise ReadError("it is not in the document")
            name, data = part
            self._count(len(data))
            return self._read_file(data, posixpath.splitext(name)[1], depth) if data.strip() else ()
        except EmptyPageError:
            return ()
        except ReadError as error:
            warning = DocWarning("unread-include", f"a merged file was not read ({error})")
            return [WordParagraph("", notices=(warning,))]

    def _read_file(self, data: bytes, suffix: str, depth: int) -> Sequence[Item]:
        opening = data[:_OPENING_BYTES].decode("latin-1")
        if patterns.WEB_ARCHIVE.search(opening) and not opening.startswith(("PK", "<")):
            data, suffix = _page_in_archive(data), ".html"
        form = detect_format(data, ".html" if suffix.lower().startswith(".mht") else suffix)
        if form == "text" and patterns.OPENING_TAG.match(opening):
            form = "html"
        if form in ("html", "text"):
            document = read_bytes(data, f".{form}", "vendor")
            # The empty paragraph ends the file's tables, and carries its warnings.
            last = WordParagraph("", notices=document.warnings)
            return [
                *(as_paragraph(b, ranks_headings=form == "html") for b in document.blocks),
                last,
            ]
        if form in ("rtf", "doc"):
            from .libreoffice import convert_to_docx  # which imports this package's reader

            self._conversions += 1
            if self._conversions > _MOST_CONVERSIONS:
                raise ReadError(f"only {_MOST_CONVERSIONS} are converted")
            data = convert_to_docx(data, form)
        elif form != "docx":
            raise ReadError("its format is not supported")
        with open_package(data) as package:
            self._count(package.size)
            return self.read_body(package, depth)

    def _count(self, size: int) -> None:
        self._unpacked += size
        limits.check_unpacked_size(self._unpacked, "the document")


def _page_in_archive(data: bytes) -> bytes:
    """The first page of a web archive (MHT), in UTF-8 if the archive names its encoding."""
    try:
        parts = email.message_from_bytes(data.removeprefix(BOM_UTF8).lstrip()).walk()
        page = next(part for part in parts if part.get_content_type() == "text/html")
        content = page.get_payload(decode=True)
        if not isinstance(content, bytes):
            raise ReadError("the web archive has no page")
        charset = page.get_content_charset()
        if charset in (None, "unicode"):  # Word's name for UTF-16, which has its own mark
            return content
        return content.decode(str(charset), "replace").lstrip("\ufeff").encode("utf-8-sig")
    except (StopIteration, LookupError, RecursionError, UnicodeError) as error:
        raise ReadError("the web archive is damaged") from error
