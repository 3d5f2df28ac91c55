"""Parses XML without loading anything that it points to."""

import re
from html.entities import html5

from lxml import etree

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning

from ..common.tree import TOO_DEEP, Node, check_markup_size, copy_tree

_NAME = rb"[A-Za-z_][\w.:-]{0,200}+"
_ENTITY = re.compile(
    rb"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)"
    rb"|<!ENTITY\s++(?P<parameter>%\s++)?(?P<declared>" + _NAME + rb")\s++(?P<external>[SP])?"
    rb"|(?P<used>[&%]" + _NAME + rb");",
    re.DOTALL,
)
# xml2rfc's own DTD has HTML's names, and these.
_CHARACTERS = {**html5, "nbhy;": "\u2011", "wj;": "\u2060", "zwsp;": "\u200b"}
_PREDEFINED = (b"&amp", b"&lt", b"&gt", b"&quot", b"&apos")


class _NothingOutside(etree.Resolver):
    """A second guard: some versions of lxml load parameter entities whatever they are told."""

    def resolve(self, url: str | None, public_id: str | None, context: object) -> object:
        return self.resolve_string("", context)


def parse(data: bytes) -> tuple[Node, list[DocWarning]]:
    check_markup_size(data)
    data, warnings = _settle_entities(data)
    parser = etree.XMLParser(resolve_entities="internal", load_dtd=False, no_network=True)
    parser.resolvers.add(_NothingOutside())
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise ReadError(_cause(error)) from error
    if (name := str(root.tag).rpartition("}")[2]) != "rfc":
        raise ReadError(f"the XML is not an RFC or a draft: its root is <{name[:40]}>, not <rfc>")
    return copy_tree(root), warnings


def _cause(error: etree.XMLSyntaxError) -> str:
    message = " ".join(str(error.msg).split())
    if "entity" in message.lower() and re.search("amplification|loop|depth", message):
        return "the XML's entities expand beyond the limit"
    if "depth" in message:
        return TOO_DEEP
    return f"the XML is truncated or not well-formed: {message[:200]}"


def _settle_entities(data: bytes) -> tuple[bytes, list[DocWarning]]:
    """Leave the parser only the entities that the file defines, as any other would stop it."""
    is_external: dict[bytes, bool] = {}
    for found in _ENTITY.finditer(data):
        if found["declared"]:
            sign = b"%" if found["parameter"] else b"&"
            is_external.setdefault(sign + found["declared"], bool(found["external"]))
    unknown: dict[str, int] = {}

    def settle(found: re.Match[bytes]) -> bytes:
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

    settled = _ENTITY.sub(settle, data)
    warnings = []
    line, counted = 1, 0
    for name, position in unknown.items():
        line, counted = line + data.count(b"\n", counted, position), position
        message = f"the entity &{name}; is not defined in the file, and stands as it is written"
        warnings.append(DocWarning("unresolved-entity", message, line=line))
    return settled, warnings
