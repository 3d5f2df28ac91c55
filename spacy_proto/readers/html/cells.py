"""Tells rows of data from markup that only arranges the page, and gives their cells' text."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ..common.icon_names import mark_named
from ..common.paragraphs import as_items
from ..common.tree import Node, Text
from . import patterns
from .tags import BLOCKS

_STRUCTURES = ("table", "dl", "pre", "h1", "h2", "h3")
_BOXES = ("div", "p", "span")
_ITEM_EDGE, _LINE_EDGE = "\0", "\r"  # which no parsed text holds
_LONGEST_NAME = 100
_LONGEST_VALUE = 300


def cell_text(cell: Node) -> str:
    """A cell's text on one line, with a semicolon between the items of a list."""
    parts: list[str] = []
    _gather_text(cell, parts)
    lines = "".join(parts).split(_LINE_EDGE)
    text = " ".join(lines if cell.tag == "th" else as_items(lines))
    items = [" ".join(item.split()) for item in text.split(_ITEM_EDGE) if item.strip()]
    ended = [item if item[-1] in ".,;:" else f"{item};" for item in items[:-1]]
    return " ".join(ended + items[-1:])


def definition_parts(node: Node) -> list[Node | Text]:
    """A <dl>'s terms and descriptions, flat: libxml2 nests what follows an unclosed <dd>."""
    parts: list[Node | Text] = []
    pending = node.children[::-1]
    while pending:
        part = pending.pop()
        if isinstance(part, Node) and part.tag == "div" and part.elements("dt", "dd"):
            pending += part.children[::-1]
            continue
        if isinstance(part, Node) and (inner := part.elements("dt", "dd")):
            end = part.children.index(inner[0])
            pending += part.children[end:][::-1]
            part = replace(part, children=part.children[:end])
        parts.append(part)
    return parts


def is_data(cells: Sequence[Node]) -> bool:
    """Whether cells are a row of data: they are short, or else the first is a name."""
    if any(next(cell.walk(*_STRUCTURES), None) for cell in cells):
        return False
    if any(c.tag == "dd" and _has_paragraphs(c) and len(c.text) > _LONGEST_VALUE for c in cells):
        return False  # a passage under its title
    filled = [cell for cell in cells if cell.text]
    if len(filled) < 2 or filled[0].tag in ("th", "dt"):
        return len(filled) > 1 or not any(map(_has_paragraphs, filled))
    first = filled[0]
    is_name = len(first.text) <= _LONGEST_NAME and not _has_paragraphs(first)
    return (is_name and count_links(first) < 2) or not any(
        _has_paragraphs(cell) or count_links(cell) > 1 for cell in filled
    )


def styled_cells(node: Node) -> list[Node]:
    """The cells of a row that only roles or class names make one."""
    cells = node.elements()
    if any(isinstance(child, Text) and child.text.strip() for child in node.children):
        return []
    if node.tag == "tr":
        return cells if cells == node.elements("td", "th") and is_data(cells) else []
    marks = list(map(is_mark, cells))
    if any(marks[1:]) and not marks[0] and all(cell.tag in _BOXES for cell in cells):
        # A name, and a mark for each product
        is_row = all(mark or not cell.text for cell, mark in zip(cells[1:], marks[1:], strict=True))
        if is_row and 0 < len(cells[0].text) <= _LONGEST_NAME:
            return cells if is_data(cells) else []
    if len(cells) != 2 or not patterns.NAME_CLASS.search(cells[0].get("class")):
        return []
    return cells if patterns.VALUE_CLASS.search(cells[1].get("class")) and is_data(cells) else []


def is_mark(part: Node | Text) -> bool:
    """Whether all the text is one tick, cross or box."""
    texts = (each.text.strip() for each in (part.texts() if isinstance(part, Node) else [part]))
    filled = list(islice(filter(None, texts), 2))
    return len(filled) == 1 and mark_named(filled[0]) != "" and not any(map(str.isalnum, filled[0]))


def count_links(node: Node) -> int:
    """How many links an element holds; 0 if it has any other text."""
    links, pending = 0, [node]
    while pending:
        for child in pending.pop().children:
            if isinstance(child, Text):
                if any(map(str.isalpha, child.text)):
                    return 0
            elif child.tag == "a" and child.get("href"):
                links += 1
            else:
                pending.append(child)
    return links


def _has_paragraphs(cell: Node) -> bool:
    return sum(bool(each.text) for each in cell.walk("p", "li", "h4", "h5", "h6")) > 1


def _gather_text(node: Node, parts: list[str]) -> None:
    gap = _LINE_EDGE if node.tag in ("br", "p") else " " if node.tag in BLOCKS else ""
    parts.append(gap)
    for child in node.children:
        if isinstance(child, Text):
            parts.append(child.text.replace(_LINE_EDGE, " "))
        elif child.tag != "svg":
            _gather_text(child, parts)
    parts.append(_ITEM_EDGE if node.tag == "li" else gap)
