"""Tells what a drawing or an embedded object is: a picture, an icon, or something not read."""

from typing import NamedTuple

from ..common.icon_names import mark_named, mark_of_file
from ..common.notices import Notice
from . import patterns
from .package import Element, name_of

_PICTURES = ("{*}blip", "{*}imagedata", "{*}OLEObject", "{*}chart", "{*}relIds")
_SHAPE_GROUPS = ("{*}wgp", "{*}wpc", "{*}group")
_LABELLED = ("{*}docPr", "{*}cNvPr", "{*}shape", "{*}imagedata")
_LARGEST_ICON = 40  # points
_LONGEST_LABEL = 80
_POINTS = {"pt": 1, "in": 72, "px": 0.75, "cm": 28.35, "mm": 2.835}
_EMUS_A_POINT = 12700


class Graphic(NamedTuple):
    """`mark` is the tick or cross that an icon shows, and `label` its text alternative."""

    is_picture: bool
    is_icon: bool = False
    mark: str = ""
    label: str = ""
    notice: Notice | None = None


def read_graphic(graphic: Element) -> Graphic:
    is_picture = next(graphic.iter(*_PICTURES, *_SHAPE_GROUPS), None) is not None
    if notice := _unread_object(graphic):
        return Graphic(is_picture and notice is not Notice.CONTROL, notice=notice)
    if not _is_small(graphic) or next(graphic.iter("{*}txbxContent"), None) is not None:
        return Graphic(is_picture)
    labels = (
        t for t in _texts(graphic, "descr", "alt", "title") if not patterns.FILE_NAME.search(t)
    )
    return Graphic(is_picture, True, pictured_mark(graphic), next(labels, ""))


def pictured_mark(graphic: Element) -> str:
    """The mark that a picture's text alternative or file name shows, or ""."""
    names = _texts(graphic, "descr", "alt", "title", "name")
    return next(filter(None, (mark_named(name) or mark_of_file(name) for name in names)), "")


def is_behind_text(graphic: Element) -> bool:
    return any(
        node.get("behindDoc") in ("1", "true") or "z-index:-" in node.get("style", "")
        for node in graphic
    )


def _texts(graphic: Element, *names: str) -> list[str]:
    """The values of those attributes, but for long ones and those that a program made up."""
    return [
        text
        for node in graphic.iter(*_LABELLED)
        for name in names
        for key, value in node.items()
        if key.rpartition("}")[2] == name
        and 0 < len(text := " ".join(value.split())) <= _LONGEST_LABEL
        and not patterns.GENERATED_LABEL.search(text)
    ]


def _unread_object(graphic: Element) -> Notice | None:
    for node in graphic.iter("{*}control", "{*}OLEObject", "{*}relIds"):
        if name_of(node) == "control":
            return Notice.CONTROL
        if name_of(node) == "relIds":
            return Notice.SMART_ART
        if node.get("DrawAspect") == "Icon":
            return Notice.DOCUMENT
        if program := patterns.OBJECT_PROGRAM.match(node.get("ProgID", "")):
            return Notice.EQUATION if program["equation"] else Notice.DOCUMENT
    return None


def _is_small(graphic: Element) -> bool:
    outer = next(graphic.iter("{*}extent", "{*}group", "{*}shape"), None)
    if outer is None:
        return False
    if name_of(outer) == "extent":
        sides = [outer.get(side, "") for side in ("cx", "cy")]
        sizes = [float(side) / _EMUS_A_POINT for side in sides if side.isdecimal()]
    else:
        found = patterns.SHAPE_SIZE.findall(outer.get("style", ""))
        sizes = [float(number) * _POINTS[unit] for number, unit in found]
    # Spacers and rules are thinner.
    return len(sizes) == 2 and all(3 < size <= _LARGEST_ICON for size in sizes)
