"""Reads the older HTML of RFCs and drafts: the text form with links, a <pre> to each page."""

from dataclasses import replace

from spacy_proto.model.document import Document, DocumentKind

from ..common.builder import Piece
from ..common.tree import Node, source_lines
from ..plain.rfc import looks_like_rfc, parse_rfc
from .furniture import text_length

_ADDED_BY_SITE = frozenset({"docinfo", "noprint"})


def read_preformatted_rfc(root: Node, kind: DocumentKind | None) -> Document | None:
    """Read such an RFC. None for any other page, such as one that only quotes an RFC."""
    pages = _pages(root)
    lines: list[Piece] = []
    for page in pages:
        lines += [Piece("\f", None, page.line)] * bool(lines) + _lines(page)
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
    pending = [next((node for node in root.walk("div") if "rfcmarkup" in node.classes), root)]
    pages = []
    while pending:
        node = pending.pop()
        if node.tag != "pre":
            pending += reversed(node.elements())
        elif _ADDED_BY_SITE.isdisjoint(node.classes):
            pages.append(node)
    return pages


def _lines(page: Node) -> list[Piece]:
    own = [c for c in page.children if not (isinstance(c, Node) and "docinfo" in c.classes)]
    return source_lines(replace(page, children=own).texts())
