"""Works out Word's automatic numbering: the labels that it shows but does not store."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from spacy_proto.text.marks import MARKS

from ..common.numbers import LARGEST_ROMAN, to_roman
from . import patterns
from .graphics import pictured_mark
from .package import Element, attribute, child, children, integer, is_on
from .paragraph_text import shown_characters
from .styles import Styles, read_indent

BULLET = "•"


class Label(NamedTuple):
    """What Word puts before an item: a number, a mark such as "✗", or else `BULLET`."""

    text: str | None
    depth: int  # from 0
    indent: int | None
    is_in_doubt: bool = False  # its bullet is a picture, and not that of the item before


@dataclass(frozen=True, slots=True)
class _ListLevel:
    format: str = "decimal"
    template: str = ""
    start: int = 1
    style_id: str | None = None
    all_decimal: bool = False
    restart_depth: int | None = None  # only items above this depth restart it; by default, its own
    indent: int | None = None
    font: str = ""
    picture: str | None = None


@dataclass(slots=True)
class _NumberedList:
    levels: dict[int, _ListLevel]
    counters: dict[int, int]  # shared by the lists of one definition, which number as one
    restarts: set[int]


class Numbering:
    """Counts paragraphs as they pass, so `next_label` must be called in the document's order."""

    def __init__(self, root: Element | None, styles: Styles) -> None:
        definitions = {attribute(d, "abstractNumId"): d for d in children(root, "abstractNum")}
        instances = {attribute(num, "numId"): num for num in children(root, "num")}
        counters: dict[str | None, dict[int, int]] = {}
        self._lists: dict[str | None, _NumberedList] = {}
        self._picture_marks = {
            attribute(picture, "numPicBulletId"): pictured_mark(picture)
            for picture in children(root, "numPicBullet")
        }
        self._pictures_above: dict[int, str | None] = {}  # in the list so far, by depth
        for list_id, instance in instances.items():
            key = attribute(child(instance, "abstractNumId"))
            if link := attribute(child(definitions.get(key), "numStyleLink")):
                key = attribute(child(instances.get(styles.get(link).list_id), "abstractNumId"))
            shared = counters.setdefault(key, {})
            self._lists[list_id] = _read_list(definitions.get(key), instance, shared, styles)

    def end_list(self) -> None:
        self._pictures_above.clear()

    def next_label(self, list_id: str, depth: int | None, style_id: str | None) -> Label | None:
        numbered = self._lists.get(list_id)
        if numbered is None:
            return None
        levels, counters = numbered.levels, numbered.counters
        if depth is None:
            depth = next((d for d in levels if style_id and levels[d].style_id == style_id), 0)
        level = levels.get(depth)
        if level is None:
            return None
        for other, deeper in levels.items():
            limit = other if deeper.restart_depth is None else min(deeper.restart_depth, other)
            if depth < limit:
                counters.pop(other, None)
        if level.format == "bullet":
            return self._bullet(level, depth)
        if depth in numbered.restarts:
            numbered.restarts.remove(depth)
            counters.pop(depth, None)
        counters[depth] = counters.get(depth, level.start - 1) + 1
        for other in levels:
            if other < depth:
                counters.setdefault(other, levels[other].start)

        def fill(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1]) - 1
            style = levels.get(index, _ListLevel()).format
            if level.all_decimal and style != "decimalZero":
                style = "decimal"
            return _format_number(counters.get(index, levels.get(index, _ListLevel()).start), style)

        text = " ".join(patterns.LEVEL_PLACEHOLDER.sub(fill, level.template).split())
        return Label(text or None, depth, level.indent)

    def _bullet(self, level: _ListLevel, depth: int) -> Label:
        if level.picture is None:
            shown = shown_characters(level.template, level.font).strip()[:1]
            return Label(shown if shown in MARKS else BULLET, depth, level.indent)
        mark = self._picture_marks.get(level.picture)
        differs = self._pictures_above.get(depth, level.picture) != level.picture
        self._pictures_above[depth] = level.picture
        return Label(mark or BULLET, depth, level.indent, differs and not mark)


def _read_list(
    abstract: Element | None, instance: Element, counters: dict[int, int], styles: Styles
) -> _NumberedList:
    levels = {
        integer(lvl, "ilvl") or 0: _read_level(lvl, styles) for lvl in children(abstract, "lvl")
    }
    restarts = set()
    for override in children(instance, "lvlOverride"):
        depth = integer(override, "ilvl") or 0
        if (level := child(override, "lvl")) is not None:
            levels[depth] = _read_level(level, styles)
        start = integer(child(override, "startOverride"))
        if start is not None and depth in levels:
            levels[depth] = replace(levels[depth], start=start)
            restarts.add(depth)
    return _NumberedList(levels, counters, restarts)


def _read_level(level: Element, styles: Styles) -> _ListLevel:
    fonts = styles.settings(child(level, "rPr"))
    start = integer(child(level, "start"))
    return _ListLevel(
        format=attribute(child(level, "numFmt")) or "decimal",
        template=attribute(child(level, "lvlText")) or "",
        start=1 if start is None else start,
        style_id=attribute(child(level, "pStyle")),
        all_decimal=is_on(child(level, "isLgl")),
        restart_depth=integer(child(level, "lvlRestart")),
        indent=read_indent(child(level, "pPr", "ind"), None),
        font=str(fonts.get("ascii") or fonts.get("hAnsi", "")),
        picture=attribute(child(level, "lvlPicBulletId")),
    )


def _format_number(number: int, style: str) -> str:
    """Write a number in one of Word's formats: 4 is "d" in "lowerLetter", "IV" in "upperRoman"."""
    if style == "none":
        return ""
    if style == "decimalZero":
        return f"{number:02}"
    if not style.endswith(("Letter", "Roman")) or not 0 < number <= LARGEST_ROMAN:
        return str(number)
    rounds, letter = divmod(number - 1, 26)
    text = to_roman(number) if style.endswith("Roman") else chr(ord("a") + letter) * (rounds + 1)
    return text.upper() if style.startswith("upper") else text
