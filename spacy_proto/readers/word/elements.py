"""Finds elements and attributes in Word's XML, in both its namespaces: transitional and strict."""

from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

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


def children(element: Element | None, name: str) -> Iterator[Element]:
    """The children of that name, seen through any wrappers."""
    for node in () if element is None else element:
        found = name_of(node)
        if found == name:
            yield node
        elif found in WRAPPERS:
            yield from children(node, name)


def by_name(element: Element | None) -> dict[str, Element]:
    """The properties in an element such as `pPr`."""
    return {} if element is None else {name_of(node): node for node in element}
