"""Reads icons and form controls, which often hold a table's yes or no."""

import unicodedata
from typing import NamedTuple

from spacy_proto.text.answers import word_stance

from ..common.icon_names import mark_named, mark_of_file
from ..common.symbols import from_symbol_font
from ..common.tree import Node
from . import style_patterns as patterns

PICTURES = frozenset({"img", "svg", "object", "embed"})
_LABELS = ("alt", "aria-label", "title", "data-tooltip", "data-original-title")
_NAMES = ("data-icon", "data-lucide", "data-feather", "data-testid", "icon", "name", "fonticon")
_ADDRESSES = ("src", "data-src", "data", "href", "xlink:href")
_LARGEST_ICON = 64  # pixels


class Icon(NamedTuple):
    """The mark that an icon shows, and the words that stand for it. It may have neither."""

    mark: str = ""
    words: str = ""


def read_icon(node: Node) -> Icon | None:
    """What an element shows, or None if it is no icon."""
    if patterns.LIGATURE_FONT.search(
        f"{node.tag} {node.get('class')} {node.get('css:font-family')}"
    ):
        name = from_symbol_font(node.text, "Material Icons")
        return _labelled(node, mark_named(name) or _named_mark(node, is_icon=True))
    if is_spoken(node):
        return _with_label(node.text, "")
    if node.tag in PICTURES:
        icon = _labelled(node, _picture_mark(node))
        is_large = max(node.number("width"), node.number("height")) > _LARGEST_ICON
        names = f"{icon.words} {node.get('src')[-100:]}"
        return icon if icon.mark or not (is_large or patterns.ORNAMENT.search(names)) else None
    if node.get("role") == "checkbox" and not node.text:
        return Icon("☑" if node.get("aria-checked") == "true" else "☐")
    if not node.attributes or any(isinstance(child, Node) for child in node.children):
        return None
    is_icon = bool(patterns.ICON_CLASS.search(f"{node.tag} {node.get('class')}"))
    if text := node.text:
        is_glyph = is_icon and len(text) == 1 and unicodedata.category(text) == "Co"
        font = node.get("css:font-family") or "FontAwesome"
        return _labelled(node, mark_named(from_symbol_font(text, font))) if is_glyph else None
    mark = generated_mark(node, "before") or generated_mark(node, "after")
    icon = _labelled(node, mark or _named_mark(node, is_icon=False))
    return icon if is_icon or icon.mark or node.tag == "i" or node.get("role") == "img" else None


def item_mark(node: Node) -> str:
    """A cross for an item whose class says that it is lacking: its sign is in a style sheet."""
    is_lacking = node.tag == "li" and any(map(patterns.LACKING.fullmatch, node.classes))
    return "✗" if is_lacking else ""


def is_answer(label: str) -> bool:
    """Whether an icon's label says yes or no in words."""
    is_worded = label[:1].isalpha() and word_stance(label) in ("has", "lacks")
    return is_worded or label.lower() in ("true", "false")


def is_spoken(node: Node) -> bool:
    """Whether an element is only for screen readers."""
    is_moved_away = patterns.OFF_SCREEN.search(node.get("style")) and not node.elements()
    return bool(is_moved_away or patterns.SPOKEN_CLASS.search(node.get("class")))


def generated_mark(node: Node, side: str) -> str:
    """The mark that a style sheet puts "before" or "after" an element."""
    if not (content := node.get(f"css:{side}").strip("'\" ")):
        return ""
    text = patterns.ESCAPE.sub(lambda found: chr(int(found[1], 16)), content)
    return mark_named(from_symbol_font(text, node.get(f"css:{side}-font") or "FontAwesome"))


def control_text(node: Node, *, in_cell: bool) -> str:
    """What an <input>, <select> or <textarea> shows of the choice that was made."""
    if node.tag == "select":
        options = list(node.walk("option"))
        chosen = [option for option in options if "selected" in option.attributes]
        shown = chosen or options[: "multiple" not in node.attributes]
        return ", ".join(option.get("label") or option.text for option in shown)
    if node.get("type").lower() in ("checkbox", "radio"):
        if not in_cell and patterns.SWITCH.search(f"{node.get('class')} {node.get('id')}"):
            return ""
        return "☑" if "checked" in node.attributes else "☐"
    is_typed = node.get("type").lower() in ("", "text", "number")
    return (node.text or node.get("value")) if in_cell and is_typed else ""


def _picture_mark(picture: Node) -> str:
    parts = list(picture.walk("use", "image")) if picture.tag == "svg" else []
    addresses = (each.get(name) for each in (picture, *parts) for name in _ADDRESSES)
    marks = (mark_of_file(address) for address in addresses if address)
    return next(filter(None, marks), "") or _named_mark(picture, is_icon=False)


def _named_mark(node: Node, *, is_icon: bool) -> str:
    """The mark that a class or a name shows. One that says no outweighs the others."""
    marks = {mark_named(name, is_icon=is_icon) for name in node.classes}
    marks.update(mark_named(node.get(name)) for name in _NAMES if node.tag != "a")
    if patterns.DIMMED.search(node.get("class")):  # a faint tick often says no
        marks.discard("✓")
    return next((mark for mark in "✗☐☑✓–" if mark in marks), "")


def _labelled(node: Node, mark: str) -> Icon:
    labels = [node.get(name) for name in _LABELS] + [x.text for x in node.elements("title")]
    return _with_label(" ".join(next(filter(None, labels), "").split()), mark)


def _with_label(label: str, mark: str) -> Icon:
    """A label such as "Red cross" only names the mark, but "No" is what the page means."""
    named = mark_named(label)
    is_name = bool(named) and not is_answer(label)
    return Icon(named or mark, "" if is_name or patterns.NO_LABEL.fullmatch(label) else label)
