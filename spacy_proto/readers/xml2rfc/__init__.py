"""Reads RFCs and drafts in xml2rfc's vocabulary, as blocks that are laid out like the text form.

bytes -> tree -> version 3 elements only -> numbers and cross-references -> blocks
"""

import re
from html.entities import html5

from lxml import etree

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind
from spacy_proto.model.results import DocWarning

from ..common.tree import TOO_DEEP, Node, TreeCopier, check_markup_size
from . import patterns
from .body import read_tree
from .numbers import add_numbers
from .version2 import upgrade

# xml2rfc's own DTD has HTML's names, and these.
_CHARACTERS = {**html5, "nbhy;": "\u2011", "wj;": "\u2060", "zwsp;": "\u200b"}
_ENTITY_FAULTS = ("amplification", "loop", "depth")
_PREDEFINED = (b"&amp", b"&lt", b"&gt", b"&quot", b"&apos")


def read_xml2rfc(data: bytes, kind: DocumentKind | None = None) -> Document:
    """Read a whole RFC or draft, or raise `ReadError`. Nothing outside `data` is loaded."""
    root, warnings = _parse_xml(data)
    upgrade(root)
    add_numbers(root)
    return read_tree(root, kind, warnings)


class _EmptyResolver(etree.Resolver):
    """Resolves outside entities to nothing: some lxml versions load them whatever they are told."""

    def resolve(self, url: str | None, public_id: str | None, context: object) -> object:
        return self.resolve_string("", context)


def _parse_xml(data: bytes) -> tuple[Node, list[DocWarning]]:
    """Parse XML without loading anything that it points to."""
    check_markup_size(data)
    data, warnings = _replace_entities(data)
    parser = etree.XMLParser(resolve_entities="internal", load_dtd=False, no_network=True)
    parser.resolvers.add(_EmptyResolver())
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise ReadError(_error_message(error)) from error
    if (name := str(root.tag).rpartition("}")[2]) != "rfc":
        raise ReadError(f"the XML is not an RFC or a draft: its root is <{name[:40]}>, not <rfc>")
    return TreeCopier().copy(root), warnings


def _error_message(error: etree.XMLSyntaxError) -> str:
    message = " ".join(str(error.msg).split())
    if "entity" in message.lower() and any(word in message for word in _ENTITY_FAULTS):
        return "the XML's entities expand beyond the limit"
    if "depth" in message:
        return TOO_DEEP
    return f"the XML is truncated or not well-formed: {message[:200]}"


def _replace_entities(data: bytes) -> tuple[bytes, list[DocWarning]]:
    """Replace the entities that the file does not define, as they would stop the parser."""
    is_external: dict[bytes, bool] = {}
    for found in patterns.ENTITY.finditer(data):
        if found["declared"]:
            sign = b"%" if found["parameter"] else b"&"
            is_external.setdefault(sign + found["declared"], bool(found["external"]))
    unknown: dict[str, int] = {}

    def replacement(found: re.Match[bytes]) -> bytes:
        used = found["used"]
        if not used or used in _PREDEFINED:
            return found[0]
        if used.startswith(b"%"):
            return b"" if used in is_external else found[0]
        if used in is_external:
            return b"<include>&amp;%s;</include>" % used[1:] if is_external[used] else found[0]
        name = used[1:].decode()
        if characters := _CHARACTERS.get(f"{name};"):
            return b"".join(b"&#%d;" % ord(character) for character in characters)
        unknown.setdefault(name, found.start())
        return b"&amp;%s;" % used[1:]

    replaced = patterns.ENTITY.sub(replacement, data)
    warnings = []
    line, counted = 1, 0
    for name, position in unknown.items():
        line, counted = line + data.count(b"\n", counted, position), position
        message = f"the entity &{name}; is not defined in the file, and stands as it is written"
        warnings.append(DocWarning("unresolved-entity", message, line=line))
    return replaced, warnings
