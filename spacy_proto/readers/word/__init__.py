"""Reads Word documents: the XML becomes paragraphs and tables (`body`), and those become blocks."""

from spacy_proto.model.document import Document, DocumentKind

from .blocks import BlockWriter
from .chunks import ChunkReader
from .outline import Outline, find_title, has_headings, is_3gpp, with_headings
from .package import open_package


def read_docx(data: bytes, kind: DocumentKind | None = None) -> Document:
    """Read a .docx file. Without `kind`, a 3GPP TS or TR is "3gpp" and all else "vendor"."""
    with open_package(data) as package:
        items = ChunkReader().read_body(package)
        recorded_title = package.title()
    kind = kind or ("3gpp" if is_3gpp(items) else "vendor")
    title = find_title(items, recorded_title)
    body = with_headings(items)
    writer = BlockWriter(Outline(starts_with_cover=kind == "3gpp" and has_headings(body)))
    writer.add_body(body)
    return writer.builder.build(kind, title)
