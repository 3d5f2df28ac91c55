"""Reads the two HTML forms of RFCs and drafts: preformatted text, and what xml2rfc writes."""

from dataclasses import replace

from spacy_proto.model.document import Document, DocumentKind

from ..common.builder import Piece
from ..common.tree import Node, Text, source_lines
from ..plain.rfc import looks_like_rfc, parse_rfc
from . import patterns
from .furniture import text_length
from .tags import HEADINGS

_ADDED_BY_SITE = frozenset({"docinfo", "noprint"})
_RENAMED = {"p": "t", "div": "t", "code": "tt"}
_UNPRINTED_TAGS = frozenset({"script", "style", "template", "nav", "button"})
_UNPRINTED_CLASSES = frozenset({"pilcrow", "toplink", "break", "cref", "docInfo"})
_COLUMNS_IN_EM = 2


def read_preformatted_rfc(root: Node, kind: DocumentKind | None) -> Document | None:
    """Read an RFC that is its text form with links, a <pre> to each page, or else return None."""
    pages = _pages(root)
    lines: list[Piece] = []
    for page in pages:
        own = [c for c in page.children if not (isinstance(c, Node) and "docinfo" in c.classes)]
        form_feed = [Piece("\f", None, page.line)] if lines else []
        lines += form_feed + source_lines(replace(page, children=own).texts())
    text = "\n".join(line.text for line in lines)
    is_paged = any("newpage" in page.classes for page in pages)
    is_most = sum(text_length(page, {}) for page in pages) > text_length(root, {}) / 2
    if not is_paged and not (is_most and (kind == "rfc" or looks_like_rfc(text))):
        return None
    document = parse_rfc(text)
    blocks = []
    for block in document.blocks:
        placed = [replace(x, number=lines[(x.number or 1) - 1].number) for x in block.lines]
        blocks.append(replace(block, lines=tuple(placed)))
    return replace(document, kind=kind or "rfc", blocks=tuple(blocks))


def _pages(root: Node) -> list[Node]:
    """The document's <pre> elements. The datatracker puts them in a box, among other things."""
    box = next((node for node in root.walk("div") if "rfcmarkup" in node.classes), root)
    nodes = (part for part in box.parts(lambda node: node.tag == "pre") if isinstance(part, Node))
    return [node for node in nodes if node.tag == "pre" and _ADDED_BY_SITE.isdisjoint(node.classes)]


def as_xml2rfc(root: Node) -> Node | None:
    """The page as the <rfc> tree that it was made from, or None if xml2rfc did not write it."""
    covers = root.walk("dl", "table")
    if not any(node.get("id") == "identifiers" or "ears" in node.classes for node in covers):
        return None
    for parent in root.walk():
        for title in parent.elements("h1"):
            if title.get("id") == "title":
                return _document(parent, title)
    return None


def _document(parent: Node, title: Node) -> Node:
    body = Node("middle", title.line, parent.children[parent.children.index(title) + 1 :])
    _translate(body)
    front = Node("front", title.line, [Node("title", title.line, title.children)])
    rfc = Node("rfc", title.line, [front, body])
    for heading in parent.elements("h1"):
        if heading.get("id") == "rfcnum":
            rfc.line, rfc.attributes["number"] = heading.line, heading.text.removeprefix("RFC ")
    return rfc


def _is_printed(child: Node | Text) -> bool:
    return isinstance(child, Text) or (
        child.tag not in _UNPRINTED_TAGS
        and _UNPRINTED_CLASSES.isdisjoint(child.classes)
        and child.get("id") != "toc"
    )


def _translate(node: Node) -> None:
    node.children = list(filter(_is_printed, node.children))
    match node.tag:
        case "section":
            _name_section(node)
        case "figure" | "table":
            _name_figure(node)
        case "ul":
            node.attributes["empty"] = str("ulEmpty" in node.classes).lower()
        case "ol":
            for count, item in enumerate(node.elements("li"), 1):
                item.attributes["label"] = f"{count % 100}."  # only its width is kept
        case "dl":
            _shape_definitions(node)
        case "div" if "artwork" in node.classes and node.elements("svg", "img"):
            node.tag, node.children, node.attributes = "artwork", [], {"src": "picture"}
        case "a" if not node.classes and node.get("href").startswith("http"):
            if node.text != node.get("href"):
                node.tag, node.attributes = "eref", {"target": node.get("href")}
        case "pre":
            is_code = "sourcecode" in node.classes
            node.tag, node.children = "sourcecode" if is_code else "artwork", [*node.texts()]
        case "div" if "sourcecode" in node.classes:
            for pre in node.elements("pre"):
                pre.attributes["class"] = "sourcecode"
        case "address":
            node.tag = "author"
        case "p":
            node.attributes["indent"] = _indent(node)
    node.tag = _RENAMED.get(node.tag, node.tag)
    for child in node.elements():
        _translate(child)


def _name_section(section: Node) -> None:
    for heading in section.elements(*HEADINGS - {"h1"})[:1]:
        heading.tag = "name"
        for link in heading.elements("a"):
            found = patterns.SECTION_NUMBER.fullmatch(link.text)
            if found and "section-number" in link.classes:
                section.attributes["label"] = found[1]
                link.children = []


def _name_figure(figure: Node) -> None:
    for caption in figure.elements("figcaption", "caption"):
        caption.tag = "name"
        link = caption.child("a")
        if link and (found := patterns.CAPTION_NUMBER.fullmatch(link.text)):
            figure.attributes["label"] = found[1]
            caption.children = caption.children[caption.children.index(link) + 1 :]
            if caption.children and isinstance(colon := caption.children[0], Text):
                caption.children[0] = colon._replace(text=colon.text.removeprefix(":"))


def _shape_definitions(node: Node) -> None:
    node.attributes["newline"] = str("dlNewline" in node.classes).lower()
    if description := node.child("dd"):
        node.attributes["indent"] = _indent(description)
    # An entry that has an anchor is wrapped, or has an empty element before it.
    parts = [each.elements() if each.tag == "div" else [each] for each in node.elements()]
    node.children = [each for part in parts for each in part if each.tag in ("dt", "dd")]


def _indent(node: Node) -> str:
    margin = patterns.MARGIN.search(node.get("style"))
    return str(round(float(margin[1]) * _COLUMNS_IN_EM)) if margin else ""
