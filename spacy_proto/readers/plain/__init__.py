"""Plain text: RFCs as they are published, and any other prose."""

from spacy_proto.model.document import Document, DocumentKind

from ..common.decoding import text_reader
from ..common.limits import check_text_length
from .prose import guess_kind, parse_prose
from .rfc import looks_like_rfc, parse_rfc


def parse_text(text: str, kind: DocumentKind | None = None) -> Document:
    """Parse RFC text or plain prose. The document's text is `text`, unchanged."""
    if kind == "rfc" or (kind is None and looks_like_rfc(text)):
        return parse_rfc(text)
    return parse_prose(text, kind or guess_kind(text))


@text_reader
def read_text(text: str, kind: DocumentKind | None) -> Document:
    check_text_length(len(text))
    return parse_text(text, kind)
