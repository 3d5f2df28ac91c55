"""Opens the zip archive of a Word document, and turns its faults into ReadError."""

import io
import lzma
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from lxml import etree

from ..._errors import ReadError
from ._xml import WRAPPERS, Element, child, name_of

MAX_UNPACKED_BYTES = 1 << 30

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
_ENCRYPTED_FLAG = 0x1
_ENCRYPTED = "the document is encrypted; save a copy without its password"
_DAMAGED = "the Word document is truncated or damaged"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = set(archive.namelist())
        self._main = self._target("", "officeDocument") or "word/document.xml"
        if self._main not in self._names:
            raise ReadError("not a Word document: the archive has no document in it")

    def related(self, relation: str) -> Element | None:
        """A part that serves the main one, such as "styles"."""
        return self._parse(self._target(self._main, relation) or f"word/{relation}.xml")

    def title(self) -> str | None:
        title = child(self._parse("docProps/core.xml"), "title")
        return None if title is None else " ".join((title.text or "").split()) or None

    def stream_body(self) -> Iterator[Element]:
        """The body's children. Each is freed once read: a whole tree can take a gigabyte."""
        with self._open(self._main) as stream:
            events = etree.iterparse(
                stream,
                tag=("{*}p", "{*}tbl", "{*}AlternateContent"),
                resolve_entities=False,
                no_network=True,
            )
            for _, element in events:
                parent = element.getparent()
                if parent is not None and _is_in_body(parent):
                    yield element
                    element.clear()
            if child(events.root, "body") is None:
                raise ReadError("not a Word document: it is another kind of Office file")

    def _target(self, source: str, relation: str) -> str | None:
        folder, name = posixpath.split(source)
        links = self._parse(posixpath.join(folder, "_rels", f"{name}.rels"))
        for link in () if links is None else links:
            if (link.get("Type") or "").endswith(f"/{relation}"):
                path = posixpath.join(folder, link.get("Target") or "")
                return posixpath.normpath(path).lstrip("/")
        return None

    def _parse(self, name: str) -> Element | None:
        if name not in self._names:
            return None
        with self._open(name) as stream:
            parser = etree.XMLParser(resolve_entities=False, no_network=True)
            return etree.parse(stream, parser).getroot()

    def _open(self, name: str) -> IO[bytes]:
        try:
            return self._archive.open(name)
        except (ValueError, OSError) as error:  # the directory points outside the file
            raise ReadError(_DAMAGED) from error


def _is_in_body(parent: Element) -> bool:
    """Content controls are looked through, because one may hold the whole document."""
    name = name_of(parent)
    if name in WRAPPERS:
        above = parent.getparent()
        return above is not None and _is_in_body(above)
    return name == "body"


@contextmanager
def open_package(data: bytes) -> Iterator[Package]:
    _check_signature(data)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (*_ZIP_FAULTS, ValueError, OSError) as error:
        raise ReadError(_DAMAGED) from error
    with archive:
        _check_members(archive.infolist())
        try:
            yield Package(archive)
        except (*_ZIP_FAULTS, OSError) as error:
            raise ReadError(_DAMAGED) from error
        except etree.XMLSyntaxError as error:
            raise ReadError("the Word document is damaged: its XML is not well formed") from error


def _check_signature(data: bytes) -> None:
    if not data:
        raise ReadError("the file is empty")
    if data.startswith(_COMPOUND_FILE):
        # Word wraps an encrypted .docx in the container of its old format.
        if _ENCRYPTED_STREAM in data:
            raise ReadError(_ENCRYPTED)
        raise ReadError("not a .docx file: it is in a legacy Office format, such as .doc")
    if not data.startswith(b"PK"):
        raise ReadError("not a Word document: it is not a zip archive")


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        raise ReadError(_ENCRYPTED)
    # zipfile never yields more than a member declares, so the declared sizes can be trusted.
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise ReadError("the document unpacks to more than 1 GB")
