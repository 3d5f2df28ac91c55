"""Reads HTML: an RFC in either published form, any other page, or a fragment in other markup."""

import codecs
import re
from dataclasses import replace

from lxml import etree

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind
from spacy_proto.model.results import DocWarning

from ..common.decoding import decode, with_line_feeds
from ..common.markup import MarkupBlock, ReadingNotes
from ..common.tree import TOO_DEEP, Node, Text, TreeCopier, check_markup_size
from ..xml2rfc.body import read_tree
from . import patterns
from .furniture import drop_hidden
from .icons import PICTURES
from .page import BlockReader, read_page
from .rfc import as_xml2rfc, read_preformatted_rfc
from .styles import apply_styles
from .tags import apply_roles
from .visible import show_as_seen

# An editor that saves a page in another of these leaves the declaration as it was.
_OFTEN_MISDECLARED = ("utf-8", "utf-16", "cp1252", "iso8859-1", "ascii")
_MEANT = {"gb2312": "gbk"}  # by the HTML standard


class EmptyPageError(ReadError):
    """A page is sound, but has no text."""


def read_html(data: bytes, kind: DocumentKind | None = None) -> Document:
    """Read a page, with the line numbers of `data`. Raises `ReadError` if it has no text."""
    source = _decode(data)
    warnings: list[DocWarning] = []
    root = _parse_html(source)
    # Both end tags are optional, but a page that has one would have the other.
    is_cut_short = patterns.END_OF_HEAD.search(source) and not patterns.END_OF_PAGE.search(source)
    if rfc := as_xml2rfc(root):
        if is_cut_short:
            raise ReadError("the HTML is truncated")
        return read_tree(rfc, kind, warnings)
    if is_cut_short:  # HTML allows that, so it is no proof
        message = "the page has no end tag, and may be truncated"
        warnings.append(DocWarning("damaged-file", message, line=source.rstrip().count("\n") + 1))
    document = read_preformatted_rfc(root, kind) or read_page(root, kind)
    if not document.blocks:
        raise EmptyPageError("the page has no text: if scripts write it, save it from a browser")
    return replace(document, warnings=(*warnings, *document.warnings))


def read_fragment(
    source: str, first_line: int, notes: ReadingNotes, style_sheet: str = ""
) -> list[MarkupBlock]:
    """The blocks of HTML that stands in Markdown or reStructuredText, from `first_line` on."""
    # A blank line ends HTML in Markdown, so a fragment may start in the middle of a table.
    tag = patterns.TABLE_TAG.search(source)
    opening = "<table><tr>" if tag and tag["row_or_cell"] else ""
    root = parse_fragment(opening + source, first_line, notes, style_sheet)
    for node in root.walk("a", *PICTURES):  # no list is a menu, and labels are text
        node.tag = "span"
    return BlockReader(root, notes).blocks


def parse_fragment(
    source: str,
    first_line: int,
    notes: ReadingNotes,
    style_sheet: str = "",
    *,
    in_cell: bool = False,
) -> Node:
    """Such HTML as a tree of what it shows. An author wrote it all, so none is site furniture."""
    check_markup_size(source.encode(errors="replace"))
    source = patterns.PAGE_TAG.sub(_as_break, source).replace("<![", "&lt;![")
    try:
        # Without an open element, the parser would not count the line breaks before the first text.
        root = _parse_html(f"<body>{source}")
    except ReadError:  # tags that are never closed nest too deeply, but their text is sound
        root = _parse_html(f"<body>{patterns.TAG_AROUND_TEXT.sub(_as_break, source)}")
    for node in root.walk():
        node.line += first_line - 1
        node.children = [
            Text(child.text, child.line + first_line - 1) if isinstance(child, Text) else child
            for child in node.children
        ]
    if "class" in source:
        root.children.append(Node("style", first_line, [Text(style_sheet, first_line)]))
    apply_styles(root)
    apply_roles(root)
    drop_hidden(root)
    show_as_seen(root, notes, in_cell=in_cell)
    return root


def _as_break(tag: re.Match[str]) -> str:
    return "<br>" + "\n" * tag[0].count("\n")


def _decode(data: bytes) -> str:
    check_markup_size(data)
    declared = _declared_encoding(data) or "utf-8"
    try:
        name = codecs.lookup(declared).name
        text = decode(data) if name in _OFTEN_MISDECLARED else data.decode(_MEANT.get(name, name))
    except LookupError as error:
        raise ReadError(f"the page declares an unknown encoding, {declared[:40]}") from error
    except UnicodeError as error:
        raise ReadError(f"the page is not in the encoding that it declares, {declared}") from error
    return with_line_feeds(text)


def _parse_html(source: str) -> Node:
    source = patterns.STRIKE_TAG.sub(r"<\1del", source)  # libxml2 would end an <s> at a <p>
    # What follows "</html>" gets a root of its own.
    roots = _roots(source.encode(errors="replace"), "utf-8")
    return Node("div", 1, [TreeCopier().copy(root) for root in roots])


def _declared_encoding(data: bytes) -> str | None:
    """The encoding that a page declares, if any. Left to choose, libxml2 would take Latin-1."""
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return None  # the mark overrules a declaration
    for meta in (meta for root in _roots(data, "iso-8859-1") for meta in root.iter("meta")):
        is_header = meta.get("http-equiv", "").lower() == "content-type"
        content = meta.get("content", "") if is_header else f"charset={meta.get('charset', '')}"
        if declared := patterns.CHARSET.search(content):
            return declared[1]
    declaration = patterns.XML_DECLARATION.match(data)
    return declaration[1].decode() if declaration else None


def _roots(data: bytes, encoding: str) -> list[etree._Element]:
    # An embedded picture may be longer than libxml2 otherwise allows.
    parser = etree.HTMLParser(encoding=encoding, no_network=True, huge_tree=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise ReadError("not HTML") from error
    # At a fatal error the parser drops the rest of the page, and raises nothing.
    for fatal in parser.error_log.filter_from_fatals():
        cause = " ".join(fatal.message.split())
        raise ReadError(TOO_DEEP if "depth" in cause else f"the HTML is damaged: {cause}")
    return [] if root is None else [root, *root.itersiblings("*")]
