"""Opens a Word document's zip, and finds things in its XML, whether transitional or strict."""

import posixpath
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from lxml import etree

from spacy_proto.errors import ReadError

from ..common.zip_files import open_zip

Element: TypeAlias = etree._Element

_TRANSITIONAL = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STRICT = "{http://purl.oclc.org/ooxml/wordprocessingml/main}"
# Content controls, custom markup and tracked insertions: they wrap content and add none.
WRAPPERS = frozenset({"sdt", "sdtContent", "customXml", "ins", "moveTo"})


def name_of(element: Element) -> str:
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def attribute(element: Element | None, name: str = "val") -> str | None:
    if element is None:
        return None
    return element.get(_TRANSITIONAL + name) or element.get(_STRICT + name)


def integer(element: Element | None, name: str = "val") -> int | None:
    try:
        return round(float((attribute(element, name) or "").removesuffix("pt")))
    except (ValueError, OverflowError):
        return None


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        if element is None:
            return None
        element = next(element.iterchildren("{*}" + name), None)
    return element


def children(parent: Iterable[Element] | None, *names: str) -> Iterator[Element]:
    """The children with one of those names, seen through any wrappers."""
    for node in () if parent is None else parent:
        found = name_of(node)
        if found in names:
            yield node
        elif found == "AlternateContent" and len(node):
            yield from children(node[0], *names)
        elif found in WRAPPERS:
            yield from children(node, *names)


def by_name(element: Element | None) -> dict[str, Element]:
    """The properties in an element such as `pPr`."""
    return {} if element is None else {name_of(node): node for node in element}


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
