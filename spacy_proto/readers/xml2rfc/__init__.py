"""Reads RFCs and drafts in xml2rfc's vocabulary, as blocks that are laid out like the text form.

bytes -> tree -> version 3 elements only -> numbers and cross-references -> blocks
"""

from spacy_proto.model.document import Document, DocumentKind

from .body import read_tree
from .numbers import add_numbers
from .parse import parse_xml
from .version2 import upgrade


def read_xml2rfc(data: bytes, kind: DocumentKind | None = None) -> Document:
    """Read a whole RFC or draft, or raise `ReadError`. Nothing outside `data` is loaded."""
    root, warnings = parse_xml(data)
    upgrade(root)
    add_numbers(root)
    return read_tree(root, kind, warnings)
