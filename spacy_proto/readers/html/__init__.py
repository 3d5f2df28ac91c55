"""Reads HTML: an RFC in either of the forms that it is published in, or any other page."""

from dataclasses import replace

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind
from spacy_proto.model.results import DocWarning

from ..xml2rfc.body import read_tree
from .page import read_page
from .parse import decode, is_cut_short, parse_html
from .rfc_pages import read_preformatted_rfc
from .rfc_sections import as_xml2rfc


def read_html(data: bytes, kind: DocumentKind | None = None) -> Document:
    """Read a page, with the line numbers of `data`. Raises `ReadError` if it has no text."""
    source, warnings = decode(data)
    root = parse_html(source)
    if rfc := as_xml2rfc(root):
        if is_cut_short(source):
            raise ReadError("the HTML is truncated")
        return read_tree(rfc, kind, warnings)
    if is_cut_short(source):  # HTML allows that, so it is no proof
        message = "the page has no end tag, and may be truncated"
        warnings.append(DocWarning("damaged-file", message, line=source.rstrip().count("\n") + 1))
    document = read_preformatted_rfc(root, kind) or read_page(root, kind)
    if not document.blocks:
        raise ReadError("the page has no text: if scripts write it, save it from a browser")
    return replace(document, warnings=(*warnings, *document.warnings))
