"""Word documents: the package's XML becomes paragraphs and tables, and those become blocks."""

from spacy_proto.model.document import Document, DocumentKind

from .assembly import assemble
from .content import ContentReader
from .cover import find_title, is_3gpp
from .numbering import Numbering
from .package import open_package
from .styles import Styles

__all__ = ["read_docx"]


def read_docx(data: bytes, kind: DocumentKind | None = None) -> Document:
    """Read a .docx file. Without `kind`, a 3GPP TS or TR is "3gpp" and all else "vendor"."""
    with open_package(data) as package:
        styles = Styles(package.related("styles"))
        reader = ContentReader(styles, Numbering(package.related("numbering"), styles))
        items = reader.read(package.stream_body())
        recorded_title = package.title()
    kind = kind or ("3gpp" if is_3gpp(items) else "vendor")
    return assemble(items, kind).build(kind, find_title(items, recorded_title))
