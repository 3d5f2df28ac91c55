"""Works out Word's automatic numbering: the labels that it shows but does not store."""

import re
from dataclasses import dataclass, replace

from ..common.numbers import LARGEST_ROMAN, to_roman
from . import patterns
from .package import Element, attribute, child, children, integer, is_on
from .styles import Styles


@dataclass(frozen=True, slots=True)
class _ListLevel:
    format: str = "decimal"
    template: str = ""
    start: int = 1
    style_id: str | None = None
    all_decimal: bool = False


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
        for list_id, instance in instances.items():
            key = attribute(child(instance, "abstractNumId"))
            if link := attribute(child(definitions.get(key), "numStyleLink")):
                key = attribute(child(instances.get(styles.get(link).list_id), "abstractNumId"))
            shared = counters.setdefault(key, {})
            self._lists[list_id] = _read_list(definitions.get(key), instance, shared)

    def next_label(self, list_id: str, depth: int | None, style_id: str | None) -> str | None:
        numbered = self._lists.get(list_id)
        if numbered is None:
            return None
        levels, counters = numbered.levels, numbered.counters
        if depth is None:
            depth = next((d for d in levels if style_id and levels[d].style_id == style_id), 0)
        level = levels.get(depth)
        if level is None:
            return None
        if level.format == "bullet":
            return "•"
        if depth in numbered.restarts:
            numbered.restarts.remove(depth)
            counters.pop(depth, None)
        counters[depth] = counters.get(depth, level.start - 1) + 1
        for other in levels:
            if other > depth:
                counters.pop(other, None)
            else:
                counters.setdefault(other, levels[other].start)

        def fill(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1]) - 1
            style = "decimal" if level.all_decimal else levels.get(index, _ListLevel()).format
            return _format_number(counters.get(index, 1), style)

        return " ".join(patterns.LEVEL_PLACEHOLDER.sub(fill, level.template).split()) or None


def _read_list(
    abstract: Element | None, instance: Element, counters: dict[int, int]
) -> _NumberedList:
    levels = {integer(lvl, "ilvl") or 0: _read_level(lvl) for lvl in children(abstract, "lvl")}
    restarts = set()
    for override in children(instance, "lvlOverride"):
        depth = integer(override, "ilvl") or 0
        if (level := child(override, "lvl")) is not None:
            levels[depth] = _read_level(level)
        start = integer(child(override, "startOverride"))
        if start is not None and depth in levels:
            levels[depth] = replace(levels[depth], start=start)
            restarts.add(depth)
    return _NumberedList(levels, counters, restarts)


def _read_level(level: Element) -> _ListLevel:
    start = integer(child(level, "start"))
    return _ListLevel(
        format=attribute(child(level, "numFmt")) or "decimal",
        template=attribute(child(level, "lvlText")) or "",
        start=1 if start is None else start,
        style_id=attribute(child(level, "pStyle")),
        all_decimal=is_on(child(level, "isLgl")),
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
