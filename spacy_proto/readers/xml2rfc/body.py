"""Turns a numbered version 3 tree into blocks, in the order of the RFC's text form."""

from collections.abc import Iterator
from dataclasses import replace

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind
from spacy_proto.model.results import DocWarning

from ..common.builder import Piece
from ..common.markup import ReadingNotes
from ..common.matter import mark_matter
from ..common.tree import Node, Text, source_lines
from . import patterns
from .inline import UNPRINTED, XmlWord, text_of, words_of
from .tables import read_table
from .typesetter import MARGIN, Typesetter

_SECTIONS = frozenset({"section", "references", "note", "abstract"})
_INDENTS = {"t": 0, "li": 0, "dd": 0, "br": 0, "boilerplate": 0, "aside": 6, "blockquote": 3}
_BLOCKS = frozenset(
    {*_SECTIONS, *_INDENTS, "ul", "ol", "dl", "figure", "table", "artset", "artwork", "sourcecode"}
    | {"reference", "referencegroup", "author", "name", "toc"}
)
_CAPTION_INDENT = 12


def read_tree(root: Node, kind: DocumentKind | None, warnings: list[DocWarning]) -> Document:
    reader = _BodyWalker()
    title = reader.read(root)
    document = reader.setter.build(kind or "rfc", title)
    if not document.blocks:
        raise ReadError("the RFC has no text")
    found = [*warnings, *_missing_includes(root), *reader.warnings]
    warnings = sorted(found, key=lambda warning: warning.line or 0)
    return replace(document, blocks=tuple(mark_matter(document.blocks)), warnings=tuple(warnings))


class _BodyWalker:
    def __init__(self) -> None:
        self.setter = Typesetter()
        self.warnings: list[DocWarning] = []
        self._notes = ReadingNotes()
        self._figure = ""
        self._section_depth = 0

    def read(self, root: Node) -> str | None:
        """Add the blocks of the whole document, and return its title."""
        front = root.child("front") or Node("front", root.line)
        title = front.child("title")
        number, draft = root.get("number"), root.get("docName")
        self.setter.line("matter", f"RFC {number}".strip() if number else draft, root.line)
        if title:
            self.setter.heading(text_of(title), title.line, 1)
        for part in front.elements("abstract", "note", "boilerplate"):
            self._block(part, MARGIN)
        for part in root.elements("middle", "back"):
            self._content(part, MARGIN)
        return text_of(title) or None

    def _content(self, node: Node, indent: int) -> None:
        """Add an element's text and blocks. In version 2, a list or figure may cut a paragraph."""
        inline: list[Node | Text] = []
        for index, child in enumerate(node.children):
            if isinstance(child, Text) or child.tag not in _BLOCKS or _is_wrapping(node, index):
                inline.append(child)
            else:
                self.setter.paragraph(words_of(inline), indent)
                inline = []
                self._block(child, indent)
        self.setter.paragraph(words_of(inline), indent)

    def _block(self, node: Node, indent: int) -> None:
        match node.tag:
            case "section" | "references" | "note" | "abstract":
                self._section_depth += 1
                self._heading(node)
                for contact in node.elements("contact"):
                    contact.tag = "author"
                self._content(node, MARGIN)
                self._section_depth -= 1
            case "ul" | "ol" | "dl":
                self._list(node, indent)
            case "figure":
                self._figure = node.get("label")
                self._content(node, indent)
                self._figure = ""
                self._caption(node)
            case "table":
                for text in node.elements("t"):
                    self._content(text, indent)
                self.setter.rows(read_table(node, self._notes), indent)
                self._caption(node)
            case "artset" | "artwork" | "sourcecode":
                self._artwork(node, indent)
            case "reference" | "referencegroup" | "author":
                self.setter.paragraph(_entry_words(node), indent, "matter")
            case "br":
                self.setter.end_label()
            case tag if tag in _INDENTS:
                self._content(node, indent + _INDENTS[tag] + node.number("indent"))

    def _heading(self, section: Node) -> None:
        name, number = section.child("name"), section.get("label")
        title = "Abstract" if section.tag == "abstract" else text_of(name)
        if section.tag == "references":
            title = title or "References"
        if number:
            title = f"{'Appendix ' * number.isalpha()}{number}.  {title}".rstrip()
        self.setter.end_label()
        self.setter.section = number or None
        self.setter.heading(title, (name or section).line, self._section_depth)

    def _list(self, node: Node, indent: int) -> None:
        sign = "*" if node.tag == "ul" and node.get("empty") != "true" else ""
        has_markers = bool(sign) or node.tag == "ol"
        self.setter.end_label()
        self.setter.list_depth += has_markers
        for item in node.elements():
            if item.tag == "dt":
                self.setter.label(words_of(item.children), indent)
                if node.get("newline") == "true":
                    self.setter.end_label()
            elif item.tag not in UNPRINTED:
                marker = item.get("label") or sign
                if marker:
                    self.setter.label([XmlWord(word, item.line) for word in marker.split()], indent)
                usual = max(MARGIN, len(marker) + 2)
                self._content(item, indent + node.number("indent", usual))
                self.setter.end_label()
        self.setter.end_label()
        self.setter.list_depth -= has_markers

    def _caption(self, node: Node) -> None:
        name = node.child("name")
        label = f"{node.tag.title()} {node.get('label')}" if node.get("label") else ""
        caption = ": ".join(filter(None, (label, text_of(name))))
        if caption:
            # It is set below the figure, wherever the source has it, so that is its line.
            ends = (line + text.count("\n") for text, line in node.texts())
            self.setter.line("caption", caption, max(ends, default=node.line), _CAPTION_INDENT)

    def _artwork(self, node: Node, indent: int) -> None:
        forms = node.elements("artwork") if node.tag == "artset" else [node]
        forms.sort(key=lambda form: form.get("type") != "ascii-art")
        if lines := next(filter(None, map(_typed_lines, forms)), None):
            add = self.setter.artwork if node.tag == "sourcecode" else self.setter.artwork_or_prose
            add(lines, indent)
        elif any(form.get("src") or form.child("svg") for form in forms):
            what = f"Figure {self._figure}" if self._figure else "A figure"
            where = f" in section {self.setter.section}" if self.setter.section else ""
            if node.tag == "sourcecode":
                code, message = "unread-include", f"Code{where} is in another file"
            else:
                code, message = "picture-figure", f"{what}{where} is a picture or another file"
            self.warnings.append(DocWarning(code, f"{message} and was not read", line=node.line))


def _typed_lines(artwork: Node) -> list[Piece]:
    if artwork.get("type") in ("svg", "binary-art"):
        return []
    lines = source_lines(child for child in artwork.children if isinstance(child, Text))
    return lines if any(line.text for line in lines) else []


def _is_wrapping(parent: Node, index: int) -> bool:
    """Whether a child is a line break after which the sentence goes on."""
    child, *rest = parent.children[index : index + 2]
    if not (isinstance(child, Node) and child.tag == "br" and rest and isinstance(rest[0], Text)):
        return False
    return child.get("blankLines") in ("", "0") and rest[0].text.lstrip()[:1].islower()


def _entry_words(node: Node) -> list[XmlWord]:
    """A reference's tag and title, or an author's name."""
    if node.tag == "author":
        return words_of([node])
    tag = node.get("derivedAnchor") or node.get("anchor")
    titles = [text for title in node.walk("title") for text in (Text(" ", title.line), title)]
    return words_of([Text(f"[{tag}]", node.line), *titles])


def _missing_includes(root: Node) -> Iterator[DocWarning]:
    """Warn of included files, except entries of the bibliography, which cost nothing."""
    for node in root.parts(lambda node: node.tag in ("references", "include")):
        if isinstance(node, Node) and node.tag == "include":
            name = " ".join(node.get("href").split()) or node.text
            if not patterns.BIBLIOGRAPHY.search(name):
                message = f"{name[:200]} is included from another file and was not read"
                yield DocWarning("unread-include", message, line=node.line)
