"""The stages, in order."""

from collections import Counter

from ..._blocks import Document, DocumentKind
from ..._errors import ReadError
from ..._results import DocWarning
from .._builder import DocumentBuilder, Piece
from ._artwork import gather_artwork
from ._columns import regions_of
from ._extract import extract
from ._furniture import drop_furniture
from ._hyphens import mend_hyphens
from ._identity import find_title, guess_kind
from ._lines import assemble_lines
from ._model import Draft, Page, Style
from ._outline import outline
from ._rows import row_pieces
from ._tables import region_drafts


def read_pdf(data: bytes, kind: DocumentKind | None = None) -> Document:
    """Read a PDF's text layer. Without a `kind`, its first page decides.

    Raises `ReadError` if the file is no whole PDF, needs a password or has no text.
    """
    return document_of(*extract(data), kind)


def document_of(
    pages: list[Page], metadata_title: str, warnings: list[DocWarning], kind: DocumentKind | None
) -> Document:
    for page in pages:
        assemble_lines(page)
    runs = [run for page in pages for run in page.runs]
    if not runs:
        raise ReadError("the PDF has no text layer; if it is a scan, run OCR on it first")
    body = _body_style(pages)
    kind = kind or guess_kind(pages[0])
    title = find_title(pages[0], metadata_title, body.size, kind)
    typewritten = sum(run.monospace for run in runs) > 0.9 * len(runs)
    drop_furniture(pages, body.size)
    drafts = [draft for page in pages for draft in _page_drafts(page, body, typewritten)]
    drafts = outline(drafts, body, kind)
    mend_hyphens(
        [draft.pieces for draft in drafts if draft.kind != "artwork"]
        + [item for draft in drafts for cell in draft.cells for item in cell]
    )
    builder = DocumentBuilder()
    builder.warnings += warnings
    for draft in drafts:
        builder.add(draft.kind, draft.pieces or row_pieces(draft.cells), draft.section)
    return builder.build(kind, title)


def _body_style(pages: list[Page]) -> Style:
    """The style of most text. Long lines count for more, as tables are often set smaller."""
    weights: Counter[Style] = Counter()
    for page in pages:
        for run in page.runs:
            weights[Style(round(run.size, 1), run.bold)] += len(run.text) ** 2
    return weights.most_common(1)[0][0]


def _page_drafts(page: Page, body: Style, typewritten: bool) -> list[Draft]:
    gather_artwork(page, typewritten)
    drafts = [d for region in regions_of(page.runs, page) for d in region_drafts(region, page)]
    for draft in reversed(drafts):
        if draft.style.size > 0.9 * body.size or draft.kind == "row":
            break
        draft.aside = True  # a footnote
    return drafts + [
        Draft("paragraph", [Piece(text, page.number)], body, aside=True) for text in page.asides
    ]
