"""Turns a page's bytes into a tree."""

import codecs

from lxml import etree

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning

from ..common.decoding import is_unreadable, stray_bytes, with_line_feeds
from ..common.tree import TOO_DEEP, Node, TreeCopier, check_markup_size
from . import patterns

# What these names mean in a page, by the HTML standard.
_MEANT = {"iso8859-1": "cp1252", "ascii": "cp1252", "gb2312": "gbk"}


def decode(data: bytes) -> tuple[str, list[DocWarning]]:
    check_markup_size(data)
    encoding = _declared_encoding(data) or "utf-8"
    try:
        source = data.decode(_MEANT.get(codecs.lookup(encoding).name, encoding), errors="replace")
    except (LookupError, UnicodeError) as error:
        raise ReadError(f"the page declares an unknown encoding, {encoding[:40]}") from error
    source = with_line_feeds(source)
    if is_unreadable(source):
        raise ReadError(f"not HTML in {encoding.upper()}")
    message = f"bytes that are not {encoding.upper()} stand as \ufffd ({{}} in all; the first)"
    return source, stray_bytes(source, message)


def parse_html(source: str) -> Node:
    # What follows "</html>" gets a root of its own.
    roots = _roots(source.encode(errors="replace"), "utf-8")
    return Node("div", 1, [TreeCopier().copy(root) for root in roots])


def is_cut_short(source: str) -> bool:
    """Whether a page ends its head but not its body, though both end tags are equally optional."""
    return bool(patterns.END_OF_HEAD.search(source)) and not patterns.END_OF_PAGE.search(source)


def _declared_encoding(data: bytes) -> str | None:
    """The encoding that a page declares, if any. Left to choose, libxml2 would take Latin-1."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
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
