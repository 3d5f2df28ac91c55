"""Reads any page as a browser flows it: text runs on until a block element starts or ends."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from spacy_proto.model.document import Block, BlockKind, Document, DocumentKind, join_lines

from ..common import spec_3gpp
from ..common.builder import Piece
from ..common.headings import is_caption_text
from ..common.markup import MarkupBlock, build_document
from ..common.tables import join_cells, spread_cells
from ..common.tree import Node, Text, source_lines
from . import patterns, tables
from .furniture import HEADINGS, drop_furniture

_KINDS: dict[str, BlockKind] = {
    "li": "bullet",
    "caption": "caption",
    "figcaption": "caption",
    **dict.fromkeys(HEADINGS, "heading"),
}
PICTURES = frozenset({"img", "svg", "object", "embed"})
_LONGEST_REPEATED_NAME = 200
_FEWEST_LINKS_IN_MENU = 3


def read_page(root: Node, kind: DocumentKind | None) -> Document:
    stated = next((n.text for head in root.walk("head") for n in head.elements("title")), "")
    drop_furniture(root)
    document = build_document(BlockReader(root).blocks, "vendor")
    has_cover = spec_3gpp.has_cover("\n".join(block.text for block in document.blocks[:40]))
    kind = kind or ("3gpp" if has_cover else "vendor")
    document = replace(document, kind=kind, title=_title(stated, document.blocks))
    return spec_3gpp.mark_specification(document, has_cover) if kind == "3gpp" else document


def _title(stated: str, blocks: Sequence[Block]) -> str | None:
    """The page's stated title, or its first heading if the title only adds the site's name."""
    heading = next((block.text for block in blocks if block.kind == "heading"), "")
    parts = patterns.TITLE_SEPARATOR.split(stated)
    return (heading if not stated or heading in parts else stated) or None


class BlockReader:
    """Walks a page's tree, and collects its `blocks`."""

    def __init__(self, root: Node) -> None:
        self.blocks: list[MarkupBlock] = []
        self._kind: BlockKind = "paragraph"
        self._lines: list[list[Text]] = [[]]  # as <br> parts them
        self._follows_picture = False
        self._read(root)

    def _read(self, node: Node) -> None:
        if node.tag in PICTURES:
            self._follows_picture = True
        elif node.tag == "br":
            self._lines.append([])
        elif node.tag not in tables.BLOCKS:
            self._lines[-1].append(Text(tables.opening_text(node), node.line))
            self._read_children(node)
        else:
            self._flush()
            outer = self._kind
            if outer != "matter":
                self._kind = "matter" if _is_menu(node) else _KINDS.get(node.tag, outer)
            if node.tag == "pre":
                self._add("artwork", [line for line in _typed_lines(node) if line.text])
            elif node.tag == "table":
                self._read_table(node)
            elif node.tag == "dl":
                self._read_definitions(node)
            elif cells := tables.styled_cells(node):
                self._add_row(list(map(tables.cell_text, cells)), node.line)
            else:
                self._read_children(node)
            self._flush()
            self._kind = outer

    def _read_children(self, node: Node) -> None:
        for child in node.children:
            if isinstance(child, Text):
                self._lines[-1].append(child)
            else:
                self._read(child)

    def _read_table(self, table: Node) -> None:
        """Read a table row by row, as one table may hold both a page's frame and its data."""
        children = [p for c in table.children for p in (c.children if _is_body(c) else [c])]
        rows = [child for child in children if isinstance(child, Node) and child.tag == "tr"]
        is_layout = table.get("role") in ("presentation", "none")
        data = {row for row in rows if not is_layout and _is_data_row(row)}
        cells = {cell for row in data for cell in row.elements()}
        grid = spread_cells(rows, lambda c: tables.cell_text(c) if c in cells else "", repeat=True)
        for child in children:
            if isinstance(child, Text):
                self._lines[-1].append(child)
                continue
            texts = next(grid) if child.tag == "tr" else []
            if child in data and sum(map(bool, texts)) > 1:
                self._add_row(texts, child.line)
            else:
                self._read(child)

    def _read_definitions(self, node: Node) -> None:
        """Read a <dl>: each description is a row that opens with its term."""
        term: Node | None = None
        name = ""  # the term's text, once a row has had it
        for part in tables.definition_parts(node):
            if isinstance(part, Text):
                self._lines[-1].append(part)
            elif term and part.tag == "dd" and tables.is_data([part] if name else [term, part]):
                line, name = part.line if name else term.line, name or tables.cell_text(term)
                self._add_row([name, tables.cell_text(part)], line)
                term = term if len(name) <= _LONGEST_REPEATED_NAME else None
            else:
                if term and not name:
                    self._read(term)
                term, name = part if part.tag == "dt" else None, ""
                if term is None:
                    self._read(part)
        if term and not name:
            self._read(term)

    def _add_row(self, cells: list[str], line: int) -> None:
        self._flush()
        self._add("row", [Piece(join_cells(cells), None, line)])

    def _flush(self) -> None:
        lines, self._lines = self._lines, [[]]
        found: list[list[Piece]] = []
        goes_on = False
        for texts in lines:
            filled = [line for line in source_lines(texts) if line.text]
            pieces = [line._replace(text=" ".join(line.text.split())) for line in filled]
            is_whole = self._kind in ("heading", "caption")
            if pieces and goes_on and (is_whole or _continues(found[-1][-1].text, pieces[0].text)):
                found[-1] += pieces
            elif pieces:
                found.append(pieces)
            goes_on = bool(pieces)
        for pieces in found:
            self._add_text(pieces)

    def _add_text(self, pieces: list[Piece]) -> None:
        kind, text = self._kind, join_lines(piece.text for piece in pieces)
        if kind in ("paragraph", "bullet") and (sign := patterns.BULLET_SIGN.match(text)):
            rest = pieces[0].text[sign.end() :]
            kind, pieces = "bullet", [pieces[0]._replace(text=rest)] * bool(rest) + pieces[1:]
        elif kind == "paragraph" and is_caption_text(text):
            kind = "caption"
        is_under_picture = kind == "caption" and self._follows_picture
        figure = patterns.FIGURE_LABEL.match(text) if is_under_picture else None
        self._add(kind, pieces, figure[0] if figure else "")

    def _add(self, kind: BlockKind, pieces: list[Piece], picture: str = "") -> None:
        self._follows_picture = False
        self.blocks.append(MarkupBlock(kind, pieces, picture=picture))


def _is_menu(node: Node) -> bool:
    return node.tag in ("ul", "ol", "td") and tables.count_links(node) >= _FEWEST_LINKS_IN_MENU


def _is_body(child: Node | Text) -> TypeGuard[Node]:
    return isinstance(child, Node) and child.tag in ("thead", "tbody", "tfoot")


def _is_data_row(row: Node) -> bool:
    """Whether a <tr> holds data, and nothing beside its cells, which a row would lose."""
    cells = row.elements("td", "th")
    has_text = any(isinstance(child, Text) and child.text.strip() for child in row.children)
    return not has_text and len(cells) == len(row.elements()) and tables.is_data(cells)


def _continues(before: str, after: str) -> bool:
    """Whether a <br> only wraps a sentence. "iOS app" is a new item."""
    goes_on = after.split()[0].islower() and not patterns.BULLET_SIGN.match(after)
    return goes_on or before.endswith(",")


def _typed_lines(pre: Node) -> list[Piece]:
    for node in pre.walk("br", "div"):
        is_ended = any(text.text.endswith("\n") for text in list(node.texts())[-1:])
        node.children += [Text("\n", node.line)] * (not is_ended)
    return source_lines(pre.texts())
