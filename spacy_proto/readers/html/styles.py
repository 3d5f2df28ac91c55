"""Gives each element the few properties of its style that change what a page says.

They come from its `style` attribute and from the page's plain rules, which name tags, classes and
ids. Each is kept as an attribute such as "css:display".
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..common.tree import Node
from . import style_patterns as patterns
from .tags import HEADINGS

_MOST_RULES_FOR_A_NAME = 20
_LONGEST_SELECTOR = 200
_HIDING = {"display": "none", "visibility": "hidden", "mso-hide": "all"}
_PIXELS = {"pt": 96 / 72, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


class _Rule(NamedTuple):
    rank: tuple[int, ...]  # the later and more specific wins
    steps: list[frozenset[str]]  # the names that the ancestors and the element itself must have
    properties: dict[str, str]


def apply_styles(root: Node) -> None:
    rules = _rules_by_name(root)
    pending: list[tuple[Node, tuple[frozenset[str], ...]]] = [(root, ())]
    while pending:
        node, above = pending.pop()
        if face := node.get("face"):
            node.attributes["css:font-family"] = face.lower()
        if rules:
            names = frozenset({node.tag, f"#{node.get('id')}", *(f".{c}" for c in node.classes)})
            found = [rule for name in names for rule in rules.get(name, ())]
            for rule in sorted(found, key=lambda rule: rule.rank):
                if _matches(rule, names, above):
                    node.attributes |= rule.properties
            above = (*above, names)
        if style := node.get("style"):
            node.attributes |= _declarations(style)
        pending += [(child, above) for child in node.elements()]
    _hide_unseen(root)


def _hide_unseen(root: Node) -> None:
    """Hide white, clear and sizeless text, if nothing could give it a ground or show it later."""
    links = any("stylesheet" in link.get("rel").lower() for link in root.walk("link"))
    if links or any(patterns.BACKDROP.search(style.text) for style in root.walk("style")):
        return
    has_scripts = any(root.walk("script"))
    pending = [root]
    while pending:
        node = pending.pop()
        style = f"color:{node.get('color')};{node.get('style')}"
        if node.get("bgcolor") or node.get("background") or patterns.BACKDROP.search(style):
            continue
        children = node.elements()
        is_unseen = patterns.WHITE_TEXT.search(style) or (
            not has_scripts and patterns.UNSEEN.search(style)
        )
        if is_unseen and not children and node.tag not in HEADINGS and node.text:
            node.attributes["css:visibility"] = "hidden"
        pending += children


def is_hidden_by_style(node: Node) -> bool:
    return any(node.get(f"css:{name}") == value for name, value in _HIDING.items())


@lru_cache(maxsize=256)
def _declarations(text: str) -> dict[str, str]:
    pairs = (each.partition(":") for each in text.lower().split(";"))
    return {
        f"css:{name.strip().removesuffix('-line')}": value.replace("!important", "").strip()
        for name, _, value in pairs
        if patterns.PROPERTY.fullmatch(name.strip())
    }


def _matches(rule: _Rule, names: frozenset[str], above: tuple[frozenset[str], ...]) -> bool:
    *outer, own = rule.steps
    ancestors = iter(above)
    return own <= names and all(any(step <= each for each in ancestors) for step in outer)


def _rules_by_name(root: Node) -> dict[str, list[_Rule]]:
    """The plain rules, under one of the names that each asks of its element."""
    sheets = [style for style in root.walk("style") if style.get("media") != "print"]
    written = [rule for sheet in sheets for rule in _written_rules(sheet.text)]
    # What another rule shows again is only folded away: a tab, or the form for a wide screen.
    shown = {
        name
        for selector, properties, _ in written
        if any(properties.get(f"css:{name}", value) != value for name, value in _HIDING.items())
        for name in patterns.NAME.findall(selector.rpartition(" ")[2])
    }
    rules: dict[str, list[_Rule]] = defaultdict(list)
    for order, (selector, properties, is_conditional) in enumerate(written):
        plain = patterns.PLAIN_SELECTOR.fullmatch(selector)
        if is_conditional or not plain:
            continue
        steps = [frozenset(patterns.NAME.findall(step)) for step in plain["path"].split()]
        if plain["side"]:
            font, content = properties.get("css:font-family", ""), properties.get("css:content")
            side = f"css:{plain['side']}"
            properties = {side: content, f"{side}-font": font} if content else {}
        elif not shown.isdisjoint(steps[-1]) or patterns.FOLDED.search(selector):
            properties = {name: x for name, x in properties.items() if name[4:] not in _HIDING}
        rank = (selector.count("#"), selector.count("."), len(steps), order)
        same = rules[min(steps[-1])]
        if properties and len(same) < _MOST_RULES_FOR_A_NAME:
            same.append(_Rule(rank, steps, properties))
    return rules


def _written_rules(sheet: str) -> Iterator[tuple[str, dict[str, str], bool]]:
    """Each selector, its properties, and whether it is inside another rule, such as @media."""
    opened: list[str] = []
    for text, brace in patterns.UP_TO_BRACE.findall(patterns.COMMENT.sub(" ", sheet)):
        if brace == "{":
            opened.append(text.rpartition(";")[2])
        elif brace and opened:
            selectors, properties = opened.pop(), _declarations(text)
            for selector in selectors.split(",") if properties else ():
                if len(selector) <= _LONGEST_SELECTOR:
                    yield " ".join(selector.replace(">", " ").split()), properties, bool(opened)


def length_of(value: str) -> float | None:
    """A length in pixels, or a percentage as it is."""
    found = patterns.LENGTH.fullmatch(value.strip())
    return float(found[1]) * _PIXELS.get(found[2], 1) if found else None
