"""Rewrites what Word and LibreOffice save as HTML, where nearly everything is a paragraph."""

from ..common.tree import Node, Text
from . import style_patterns as patterns
from .styles import length_of


def restore_structure(root: Node) -> None:
    """Make list items, captions, code and contents of the paragraphs that stand for them."""
    makers = (meta.get("content") for meta in root.walk("meta"))
    if not any(map(patterns.WORD_PROCESSOR.match, makers)):
        return
    for parent in list(root.walk()):
        indents: list[float] = []  # of the open lists
        code: Node | None = None
        for node in parent.elements():
            names = [*node.classes, node.get("id")]
            if node.tag in ("p", "div") and any(map(patterns.CONTENTS_CLASS.fullmatch, names)):
                node.attributes["role"] = "doc-toc"
            elif node.tag == "p" and parent.tag != "td" and _is_code(node):
                code = _add_code(node, code)
                continue
            elif node.tag == "p" and _take_marker(node):
                node.tag = "li"
                node.attributes["aria-level"] = str(_depth(node, indents))
            else:
                indents.clear()
                if node.tag == "p" and _is_caption(node):
                    node.tag = "figcaption"
            code = None


def _is_caption(paragraph: Node) -> bool:
    has_style = any(map(patterns.CAPTION_CLASS.fullmatch, paragraph.classes))
    return has_style or patterns.FIGURE_CAPTION.match(paragraph.text) is not None


def _take_marker(paragraph: Node) -> bool:
    """Remove an item's bullet or number, unless it says no. Returns whether it had one."""
    for node in paragraph.walk():
        if node.get("css:mso-list") == "ignore":
            node.children = node.children if node.text in ("✗", "☐", "☒", "☑") else []
            return True
    texts = [text for text in paragraph.texts() if text.text.strip()]
    if not (texts and (marker := patterns.TYPED_MARKER.match(_opening(paragraph)))):
        return bool(patterns.LIST_LEVEL.search(paragraph.get("css:mso-list")))
    places = [(n, i, c) for n in paragraph.walk() for i, c in enumerate(n.children)]
    for node, index, child in places:
        if child is texts[0]:
            kept = "\n" * child.text[: marker.end()].count("\n") + child.text[marker.end() :]
            node.children[index] = Text(kept, child.line)
    return True


def _opening(paragraph: Node) -> str:
    """The text from its first piece that is not blank. Word has a tab as spaces in a <span>."""
    texts = [text.text for text in paragraph.texts()]
    first = next(index for index, text in enumerate(texts) if text.strip())
    return "".join(texts[first : first + 2])


def _depth(item: Node, indents: list[float]) -> int:
    if stated := patterns.LIST_LEVEL.search(item.get("css:mso-list")):
        return int(stated[1])
    indent = length_of(item.get("css:margin-left")) or 0
    while indents and indents[-1] >= indent:
        indents.pop()
    indents.append(indent)
    return len(indents)


def _is_code(paragraph: Node) -> bool:
    """Whether all of a paragraph is in a typewriter's font."""

    def is_monospace(node: Node) -> bool:
        return patterns.MONOSPACE.search(node.get("css:font-family")) is not None

    others = (part for part in paragraph.parts(is_monospace) if isinstance(part, Text))
    return not any(text.text.strip() for text in others) and bool(paragraph.text)


def _add_code(paragraph: Node, code: Node | None) -> Node:
    """Move a line of code into the <pre> before it, or make it one. Its breaks only wrap it."""
    texts = list(paragraph.texts())
    line = "".join(text.text for text in texts).strip("\n").replace("\n", " ")
    number = next(text.line for text in texts if text.text.strip())
    paragraph.children = []
    code = code or paragraph
    code.tag = "pre"
    code.children.append(Text(f"{line}\n", number))
    return code
