"""Opens a Word document's zip, and finds things in its XML, whether transitional or strict."""

import posixpath
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeAlias

from lxml import etree

from spacy_proto.errors import ReadError

from ..common import limits
from ..common.zip_files import open_zip
from . import patterns

Element: TypeAlias = etree._Element

_TRANSITIONAL = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STRICT = "{http://purl.oclc.org/ooxml/wordprocessingml/main}"
_OPENING_BYTES = 16384  # in which the body starts
_PIECE_BYTES = 32768
# Content controls, custom markup and tracked insertions: they wrap content and add none.
WRAPPERS = frozenset({"sdt", "sdtContent", "customXml", "ins", "moveTo"})


def name_of(element: Element) -> str:
    return _local_name(element.tag)


@lru_cache(maxsize=1024)
def _local_name(tag: object) -> str:
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def attribute(element: Element | None, name: str = "val") -> str | None:
    if element is None:
        return None
    return element.get(_TRANSITIONAL + name) or element.get(_STRICT + name)


def integer(element: Element | None, name: str = "val") -> int | None:
    if element is None or (value := attribute(element, name)) is None:
        return None
    try:
        return round(float(value.removesuffix("pt")))
    except (ValueError, OverflowError):
        return None


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off")


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        if element is None:
            return None
        # What is looked for mostly comes first, and a search by name is slow to set up.
        if (first := next(iter(element), None)) is None or _local_name(first.tag) == name:
            element = first
        else:
            element = next(element.iterchildren("{*}" + name), None)
    return element


def children(parent: Iterable[Element] | None, *names: str) -> Iterator[Element]:
    """The children with one of those names, seen through any wrappers."""
    for node in () if parent is None else parent:
        found = _local_name(node.tag)
        if found in names:
            yield node
        elif found == "AlternateContent" and len(node):
            yield from children(node[0], *names)
        elif found in WRAPPERS:
            yield from children(node, *names)


def by_name(element: Element | None) -> dict[str, Element]:
    """The properties in an element such as `pPr`."""
    return {} if element is None else {_local_name(node.tag): node for node in element}


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = set(archive.namelist())
        self._main = _target(self._links(""), "officeDocument") or "word/document.xml"
        if self._main not in self._names:
            raise ReadError("not a Word document: the archive has no document in it")
        self._main_links = self._links(self._main)

    def related(self, relation: str) -> Element | None:
        """A part that serves the main one, such as "styles"."""
        return self._parse(_target(self._main_links, relation) or f"word/{relation}.xml")

    def linked(self, link: Element) -> tuple[str, bytes] | None:
        """The name and bytes of the part that an element such as `altChunk` points to."""
        ids = (value for key, value in link.items() if _local_name(key) == "id")
        name = self._main_links.get(str(next(ids, "")), ("", ""))[1]
        return (name, self._archive.read(name)) if name in self._names else None

    @property
    def size(self) -> int:
        return sum(member.file_size for member in self._archive.infolist())

    def has_backdrop(self) -> bool:
        """Whether the pages have a colour, or a header may put a shape behind their text."""
        with self._archive.open(self._main) as stream:
            if patterns.PAGE_COLOUR.search(stream.read(_OPENING_BYTES).decode("latin-1")):
                return True
        headers = {name for kind, name in self._main_links.values() if kind == "header"}
        parts = (self._archive.read(name) for name in headers & self._names)
        return any(b'behindDoc="1"' in part or b"z-index:-" in part for part in parts)

    def title(self) -> str | None:
        title = child(self._parse("docProps/core.xml"), "title")
        return None if title is None else " ".join((title.text or "").split()) or None

    def stream_body(self) -> Iterator[Element]:
        """The body's children. Each is freed once read: a whole tree can take a gigabyte."""
        tags = ("{*}p", "{*}tbl", "{*}AlternateContent", "{*}altChunk")
        parser = etree.XMLPullParser(tag=tags, resolve_entities=False, no_network=True)
        held = count = 0
        with self._archive.open(self._main) as stream:
            while piece := stream.read(_PIECE_BYTES):
                held += len(piece)
                _check_held(held)
                parser.feed(piece)
                for _, element in parser.read_events():
                    count += 1
                    limits.check_count(count, limits.MAX_LINES, "paragraphs")
                    parent = element.getparent()
                    if parent is not None and _is_in_body(parent):
                        yield element
                        element.clear()
                        held = 0
        if child(parser.close(), "body") is None:
            raise ReadError("not a Word document: it is another kind of Office file")

    def _links(self, source: str) -> dict[str, tuple[str, str]]:
        """The relation and the name of each part that a part points to, by the link's id."""
        folder, name = posixpath.split(source)
        links = self._parse(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in children(links, "Relationship")
        }

    def _parse(self, name: str) -> Element | None:
        if name not in self._names:
            return None
        _check_held(self._archive.getinfo(name).file_size)
        with self._archive.open(name) as stream:
            parser = etree.XMLParser(resolve_entities=False, no_network=True)
            return etree.parse(stream, parser).getroot()


def _check_held(size: int) -> None:
    limits.check_count(size, limits.MAX_HELD_XML_BYTES, "bytes of XML in one table or part")


def _target(links: dict[str, tuple[str, str]], relation: str) -> str | None:
    return next((name for kind, name in links.values() if kind == relation), None)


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
