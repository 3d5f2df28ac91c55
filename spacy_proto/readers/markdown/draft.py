"""Reads an Internet-Draft in Markdown as the xml2rfc tree that its tools would make of it."""

import re
from collections.abc import Iterator
from itertools import count

from markdown_it.tree import SyntaxTreeNode

from spacy_proto.model.document import Document, DocumentKind

from ..common.builder import Piece
from ..common.markup import ReadingNotes
from ..common.tree import Node, Text
from ..html import read_fragment
from ..xml2rfc.body import read_tree
from ..xml2rfc.numbers import add_numbers
from . import draft_patterns as patterns
from .blocks import block_tokens, read_code
from .draft_source import Attributes, DraftSource, read_attributes
from .inline import InlineReader
from .tables import is_rule, split_row

_DRAWINGS = ("", "ascii-art", "aasvg", "goat", "drawing", "artwork", "text", "txt")
_FORMATS = {"": "default", "<": "counter", "<<": "title"}


def read_draft(draft: DraftSource, kind: DocumentKind | None) -> Document:
    notes = ReadingNotes()
    root = _TreeBuilder(draft, notes).build()
    add_numbers(root)
    return read_tree(root, kind, notes.all_warnings())


class _TreeBuilder:
    def __init__(self, draft: DraftSource, notes: ReadingNotes) -> None:
        self._draft = draft
        self._inline = InlineReader(notes)
        aliases = patterns.ALIAS.findall(draft.header)
        self._aliases = {f"-{short or nested}": name for name, short, nested in aliases}

    def build(self) -> Node:
        header = self._draft.header
        front, middle, back = (Node(tag, 1) for tag in ("front", "middle", "back"))
        if title := patterns.TITLE.search(header):
            text = " ".join(title[1].split()).strip("\"'")
            line = header.count("\n", 0, title.start()) + 1
            front.children.append(Node("title", line, [Text(text, line)]))
        for index, path in self._draft.includes.items():
            middle.children.append(Node("include", index + 1, [], {"href": path}))
        starts = sorted(self._draft.parts.items(), reverse=True)
        opened = [(0, middle)]  # the part, and each section with its rank
        tokens = block_tokens("\n".join(self._draft.lines), self._inline)
        for block in SyntaxTreeNode(tokens).children:
            while starts and starts[-1][0] < _line(block):
                index, name = starts.pop()
                part = {"middle": middle, "back": back}.get(name) or _front_part(name, index, front)
                opened = [(0, part)]
            if block.type == "heading":
                while opened[-1][0] >= int(block.tag[1]):
                    opened.pop()
                opened[-1][1].children.append(section := self._section(block))
                opened.append((int(block.tag[1]), section))
            else:
                self._add(block, opened[-1][1])
        stated = patterns.NAME.search(header)
        attributes = {"version": "3", "docName": stated[1] if stated else ""}
        return Node("rfc", 1, [front, middle, back], attributes)

    def _attributes(self, block: SyntaxTreeNode) -> Attributes:
        return self._draft.attributes_of(*block.map or (0, 0))

    def _section(self, heading: SyntaxTreeNode) -> Node:
        text, line = heading.children[0].content, _line(heading)
        attributes: Attributes = {}
        for _ in range(2):  # an anchor, and a mark for "unnumbered"
            if stated := patterns.HEADING_ATTRIBUTES.search(text):
                text = text[: stated.start()].rstrip(" #")
                attributes |= read_attributes(stated[1])
        attributes |= self._attributes(heading)
        name = Node("name", line, self._words(text, line))
        slug = "".join(c for c in name.text.lower() if c.isalnum() or c in " -").replace(" ", "-")
        is_unnumbered = attributes.get("numbered", "") in ("false", "no")
        is_unnumbered |= "unnumbered" in attributes or "-" in attributes
        own = {"anchor": attributes.get("anchor", slug), "numbered": "no" * is_unnumbered}
        return Node("section", line, [name], own)

    def _add(self, block: SyntaxTreeNode, parent: Node) -> None:
        line, attributes = _line(block), self._attributes(block)
        match block.type:
            case "paragraph" | "table" if block.type == "table" or _has_bars(block):
                parent.children.append(self._named(self._table(block), attributes))
            case "paragraph" | "heading":
                words = self._words(block.children[0].content, line)
                parent.children.append(
                    Node("t", line, words, {"anchor": attributes.get("anchor", "")})
                )
            case "fence" | "code_block" if block.token:
                tag = "artwork" if block.info.strip() in _DRAWINGS else "sourcecode"
                code = _artwork(tag, read_code(block.token, line).pieces, line)
                is_figure = "anchor" in attributes or "title" in attributes
                figure = self._named(Node("figure", line, [code]), attributes)
                parent.children.append(figure if is_figure else code)
            case "bullet_list" | "ordered_list":
                self._add_list(block, parent, attributes)
            case "blockquote":
                parent.children.append(self._filled(Node("blockquote", line), block))
            case "html_block":
                for each in read_fragment(block.content, line, self._inline.notes):
                    text = "\n".join(piece.text for piece in each.pieces)
                    first = each.pieces[0].number or line if each.pieces else line
                    prose = Node("t", first, self._words(text, first))
                    is_code = each.kind == "artwork"
                    parent.children.append(
                        _artwork("artwork", each.pieces, line) if is_code else prose
                    )

    def _filled(self, node: Node, block: SyntaxTreeNode) -> Node:
        for child in block.children:
            self._add(child, node)
        return node

    def _add_list(self, block: SyntaxTreeNode, parent: Node, attributes: Attributes) -> None:
        line = _line(block)
        if line - 1 not in self._draft.definitions:
            items: list[Node | Text] = [
                self._filled(Node("li", _line(x)), x) for x in block.children
            ]
            stated = {name: attributes.get(name, "") for name in ("type", "start", "group")}
            parent.children.append(Node(block.tag, line, items, stated))
            return
        # The paragraph above is the term.
        above = parent.children[-1] if parent.children else None
        entries = Node("dl", line)
        if isinstance(above, Node) and above.tag == "t":
            above.tag = "dt"
            entries.children.append(parent.children.pop())
        entries.children += [self._filled(Node("dd", _line(x)), x) for x in block.children]
        parent.children.append(entries)

    def _table(self, block: SyntaxTreeNode) -> Node:
        """A table, which in kramdown may have rules anywhere, or none and so no header."""
        start, end = block.map or (0, 0)
        table = Node("table", start + 1)
        has_rule = False
        for line, number in zip(self._draft.lines[start:end], count(start + 1)):
            if not is_rule(line.replace("=", "-"), is_expected=number == start + 2):
                cells = [Node("td", number, self._words(x, number)) for x in split_row(line)]
                table.children.append(Node("tr", number, [*cells]))
            elif table.children and not has_rule and number < end:
                has_rule = True
                for cell in table.walk("td"):
                    cell.tag = "th"
        return table

    def _named(self, node: Node, attributes: Attributes) -> Node:
        node.attributes["anchor"] = attributes.get("anchor", "")
        if title := attributes.get("title"):
            node.children.insert(0, Node("name", node.line, self._words(title, node.line)))
        return node

    def _words(self, markup: str, line: int) -> list[Node | Text]:
        """Text without its markup, with an <xref> for each reference."""
        lines = self._inline.lines(patterns.OTHER_REFERENCE.sub(_in_braces, markup), line)
        text = "\n".join(each.piece.text for each in lines)
        parts: list[Node | Text] = []
        position = 0
        for found in patterns.REFERENCE.finditer(text):
            parts.append(Text(text[position : found.start()], line))
            line += text.count("\n", position, found.start())
            parts += [Text(found[1], line)] if found[1] else self._reference(found[2], line)
            line, position = line + found[0].count("\n"), found.end()
        return [*parts, Text(text[position:], line)]

    def _reference(self, inside: str, line: int) -> Iterator[Node | Text]:
        target = patterns.TARGET.fullmatch(" ".join(inside.split()))
        if target is None or inside.startswith("&"):
            yield Text(inside.lstrip("&"), line)
            return
        name = self._aliases.get(target["name"], target["name"].lstrip("-"))
        yield Text(target["before"] or "", line)
        yield Node("xref", line, [], {"target": name, "format": _FORMATS[target["format"]]})
        yield Text(target["after"], line)


def _line(block: SyntaxTreeNode) -> int:
    return block.map[0] + 1 if block.map else 1


def _has_bars(paragraph: SyntaxTreeNode) -> bool:
    return all(line.lstrip().startswith("|") for line in paragraph.children[0].content.split("\n"))


def _front_part(name: str, index: int, front: Node) -> Node:
    title = Node("name", index + 1, [Text(name.removeprefix("note").replace("_", " "), index + 1)])
    front.children.append(part := Node(name if name == "abstract" else "note", index + 1, [title]))
    return part


def _artwork(tag: str, pieces: list[Piece], line: int) -> Node:
    """Typed lines, with the empty ones between them."""
    texts: list[Node | Text] = []
    for piece in pieces:
        number = piece.number or line
        texts.append(
            Text(f"{piece.text}\n", number)
            if number <= line + 1
            else Text(f"\n{piece.text}\n", number - 1)
        )
        line = number
    return Node(tag, line, texts)


def _in_braces(found: re.Match[str]) -> str:
    """Any other form of reference in that of kramdown-rfc. Index entries and attributes go."""
    if found["words"]:
        return f"{found['words']} ({{{{{found['link']}}}}})"
    if found["cited"]:
        cited = patterns.CITATION.findall(found["cited"])
        return " ".join(f"{{{{{name}}}}}" + f", {place}" * bool(place) for name, place in cited)
    name = found["link"] or found["anchor"] or found["target"]
    return f"{{{{{name}}}}}" if name else ""
