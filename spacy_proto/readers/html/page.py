"""Reads any page as a browser flows it: text runs on until a block element starts or ends."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.model.document import Block, BlockKind, Document, DocumentKind, join_lines
from spacy_proto.model.tables import TableCell

from ..common import spec_3gpp
from ..common.builder import Piece
from ..common.headings import is_caption_text
from ..common.markup import (
    MarkupBlock,
    MarkupRow,
    ReadingNotes,
    build_document,
    plain_row,
    row_blocks,
)
from ..common.tree import Node, Text, source_lines
from . import patterns
from .cells import cell_text, count_links, definition_parts, is_data, is_mark, styled_cells
from .furniture import drop_furniture
from .grids import read_grid
from .icons import PICTURES
from .styles import apply_styles
from .tables import read_rows, table_parts
from .tags import BLOCKS, HEADINGS, apply_roles
from .visible import show_as_seen
from .word_processors import restore_structure

_KINDS: dict[str, BlockKind] = {
    "li": "bullet",
    "caption": "caption",
    "figcaption": "caption",
    **dict.fromkeys(HEADINGS, "heading"),
}
_LONGEST_REPEATED_NAME = 200
_FEWEST_LINKS_IN_MENU = 3


def read_page(root: Node, kind: DocumentKind | None) -> Document:
    stated = next((n.text for head in root.walk("head") for n in head.elements("title")), "")
    notes = ReadingNotes()
    apply_styles(root)
    apply_roles(root)
    drop_furniture(root)
    show_as_seen(root, notes)
    restore_structure(root)
    document = build_document(BlockReader(root, notes).blocks, "vendor", notes)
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

    def __init__(self, root: Node, notes: ReadingNotes) -> None:
        self.blocks: list[MarkupBlock] = []
        self._notes = notes
        self._kind: BlockKind = "paragraph"
        self._level = 0  # of the heading or item that is being read
        self._list_depth = 0
        self._lines: list[list[Text]] = [[]]  # as <br> parts them
        self._opening_mark = ""  # one that stands apart, before the text that it marks
        self._follows_picture = False
        self._last_loose_row: MarkupBlock | None = None
        self._read(root)

    def _read(self, node: Node) -> None:
        if node.tag in PICTURES:
            self._follows_picture = True
        elif node.tag == "br":
            self._lines.append([])
        elif node.tag not in BLOCKS:
            self._read_parts(node.children)
        else:
            self._flush()
            outer = self._kind, self._level, self._list_depth
            self._enter(node)
            if node.tag == "pre":
                self._add("artwork", [line for line in _typed_lines(node) if line.text])
            elif node.tag == "table":
                self._read_table(node)
            elif node.tag == "dl":
                self._read_definitions(node)
            elif node.tag != "p" and (cells := styled_cells(node)):
                self._add_row(plain_row(map(cell_text, cells), node.line), cells)
            else:
                self._read_block(node)
            self._flush()
            self._kind, self._level, self._list_depth = outer

    def _enter(self, node: Node) -> None:
        if self._kind != "matter":
            self._kind = "matter" if _is_menu(node) else _KINDS.get(node.tag, self._kind)
        if node.tag in ("ul", "ol", "menu", "dir"):
            stated = patterns.LIST_CLASS.search(node.get("class"))
            self._list_depth = 1 + (int(stated[1]) if stated else self._list_depth)
        elif node.tag == "li":
            self._level = node.number("aria-level") or max(self._list_depth, 1)
        elif node.tag in HEADINGS:
            self._level = int(node.tag[1])

    def _read_block(self, node: Node) -> None:
        """Read an element's children. A lone mark that opens them joins the text after it."""
        parts = [each for each in node.children if isinstance(each, Node) or each.text.strip()]
        has_blocks = any(isinstance(part, Node) and part.tag in BLOCKS for part in parts)
        may_open = has_blocks and len(parts) > 1 and is_mark(parts[0])
        if not may_open or any(map(is_mark, parts[1:])):
            self._read_parts(node.children)
            return
        self._opening_mark += f"{parts[0].text.strip()} "
        self._read_parts([child for child in node.children if child is not parts[0]])
        self._flush()
        self._lines[-1].append(Text(self._opening_mark, node.line))  # if no text has taken it
        self._opening_mark = ""

    def _read_parts(self, parts: Sequence[Node | Text]) -> None:
        for part in parts:
            if isinstance(part, Text):
                self._lines[-1].append(part)
            else:
                self._read(part)

    def _read_table(self, table: Node) -> None:
        """Read a table row by row, as one table may hold both a page's frame and its data."""
        parts = table_parts(table)
        rows = [part for part in parts if isinstance(part, Node) and part.tag == "tr"]
        if table.get("role") in ("presentation", "none"):
            for row in rows:
                row.tag = "section"
            rows = []
        found, drawn = {}, set[Node]()
        if grid := read_grid(table, rows):
            found[rows[0]], drawn = grid
        found |= read_rows([row for row in rows if row not in drawn], self._notes)
        for part in parts:
            if isinstance(part, Node) and part in found:
                self._flush()
                self._follows_picture = False
                self.blocks.append(found[part])
            elif isinstance(part, Node) and part.tag == "tr":
                self._read_parts([] if part in drawn else [replace(part, tag="section")])
            else:
                self._read_parts([part])

    def _read_definitions(self, node: Node) -> None:
        """Read a <dl>: each description is a row that opens with its term."""
        term: Node | None = None
        name = ""  # the term's text, once a row has had it
        for part in definition_parts(node):
            if isinstance(part, Text):
                self._lines[-1].append(part)
            elif term and part.tag == "dd" and is_data([part] if name else [term, part]):
                first = TableCell(name or cell_text(term), 0, from_above=bool(name))
                line, name = part.line if name else term.line, first.text
                self._add_row(MarkupRow([first, TableCell(cell_text(part), 1)], line), [part])
                term = term if len(name) <= _LONGEST_REPEATED_NAME else None
            else:
                if term and not name:
                    self._read(term)
                term, name = part if part.tag == "dt" else None, ""
                if term is None:
                    self._read(part)
        if term and not name:
            self._read(term)

    def _add_row(self, row: MarkupRow, cells: list[Node]) -> None:
        """Add a row that is in no <table>. Those that follow one another make one."""
        self._flush()
        self._follows_picture = False
        self._notes.unread_marks += [cell.line for cell in cells if cell.get("unread-mark")]
        goes_on = bool(self.blocks) and self.blocks[-1] is self._last_loose_row
        self.blocks += row_blocks([row], 0, self._notes, goes_on=goes_on)
        self._last_loose_row = self.blocks[-1]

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
        pieces[0] = pieces[0]._replace(text=self._opening_mark + pieces[0].text)
        self._opening_mark = ""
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
        level = max(self._level, 1) if kind in ("heading", "bullet") else 0
        self.blocks.append(MarkupBlock(kind, pieces, level, picture))


def _is_menu(node: Node) -> bool:
    if node.get("role") == "doc-toc":
        return True
    return node.tag in ("ul", "ol", "td") and count_links(node) >= _FEWEST_LINKS_IN_MENU


def _continues(before: str, after: str) -> bool:
    """Whether a <br> only wraps a sentence. "iOS app" is a new item."""
    goes_on = after.split()[0].islower() and not patterns.BULLET_SIGN.match(after)
    return goes_on or before.endswith(",")


def _typed_lines(pre: Node) -> list[Piece]:
    for node in pre.walk("br", "div"):
        is_ended = any(text.text.endswith("\n") for text in list(node.texts())[-1:])
        node.children += [Text("\n", node.line)] * (not is_ended)
    return source_lines(pre.texts())
