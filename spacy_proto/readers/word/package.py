"""Opens the zip archive of a Word document, and turns its faults into ReadError."""

import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from spacy_proto.errors import ReadError

from ..common.zip_files import open_zip
from .elements import WRAPPERS, Element, child, name_of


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
        with self._archive.open(self._main) as stream:
            tags = ("{*}p", "{*}tbl", "{*}AlternateContent")
            events = etree.iterparse(stream, tag=tags, resolve_entities=False, no_network=True)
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
        with self._archive.open(name) as stream:
            parser = etree.XMLParser(resolve_entities=False, no_network=True)
            return etree.parse(stream, parser).getroot()


def _is_in_body(parent: Element) -> bool:
    """Whether an element is the body, or a content control in it, which may hold everything."""
    name = name_of(parent)
    if name in WRAPPERS:
        above = parent.getparent()
        return above is not None and _is_in_body(above)
    return name == "body"


@contextmanager
def open_package(data: bytes) -> Iterator[Package]:
    with open_zip(data, "the Word document") as archive:
        try:
            yield Package(archive)
        except etree.XMLSyntaxError as error:
            if error.code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:
                raise ReadError("the Word document's XML is nested or expanded too far") from error
            raise ReadError("the Word document is damaged: its XML is not well formed") from error
