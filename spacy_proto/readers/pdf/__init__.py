"""Reads PDFs, scanned or not.

Each page goes from runs of characters (`extract`, or `ocr` for a picture) to lines (`lines`),
loses its running headers (`furniture`) and its tables with borders (`ruled`), is cut into regions
in reading order (`columns`), and each region into other rows (`tables`) and paragraphs (`prose`).
An RFC or a 3GPP specification has one column, from which `specification` takes headings, bit
tables and figures first.

`outline` then labels and joins blocks over the whole document, and `table_rows` makes
tables of the rows.
"""

from collections import Counter
from dataclasses import replace
from itertools import groupby
from statistics import median

from spacy_proto.errors import ReadError
from spacy_proto.model.document import PROSE_KINDS, Document, DocumentKind

from ..common.builder import DocumentBuilder, Piece
from ..common.matter import mark_matter
from ..common.spec_3gpp import mark_specification
from .artwork import gather_artwork
from .columns import regions_of
from .extract import NO_TEXT, extract_pages
from .figures import unread_warning
from .furniture import drop_furniture
from .hyphens import mend_hyphens, mend_numbers
from .line_numbers import drop_line_numbers
from .lines import assemble_lines
from .model import Draft, Font, Page, TextRun
from .outline import find_title, guess_kind, outline
from .rfc import add_typewritten_rfc
from .ruled import gather_tables
from .specification import specification_drafts
from .table_rows import finish_tables
from .tables import region_drafts


def read_pdf(data: bytes, kind: DocumentKind | None = None) -> Document:
    """Read a PDF. Without a `kind`, its first page decides.

    Raises `ReadError` if the file is no whole PDF, needs a password or has no text.
    """
    pages, metadata_title, warnings = extract_pages(data)
    drop_line_numbers(pages)
    for page in pages:
        assemble_lines(page)
    runs = [run for page in pages for run in page.runs]
    if not runs:
        raise ReadError(NO_TEXT)
    body = _body_font(runs)
    kind = kind or guess_kind(pages[0])
    title = find_title(pages[0], metadata_title, body.size, kind)
    typewritten = sum(run.monospace for run in runs) > 0.9 * len(runs)
    builder = DocumentBuilder()
    builder.warnings += warnings
    if typewritten and kind == "rfc":
        return builder.build(kind, add_typewritten_rfc(pages, builder) or title)

    drop_furniture(pages, body.size)
    if kind in ("rfc", "3gpp") and not typewritten:
        drafts = specification_drafts(pages, body, kind)
    else:
        drafts = [draft for page in pages for draft in _page_drafts(page, body, typewritten)]
    drafts = outline(drafts, body, kind)
    passages = [draft.pieces for draft in drafts if draft.kind not in ("artwork", "grid")]
    passages += [item for draft in drafts for item in draft.items]
    mend_hyphens(passages)
    mend_numbers(passages)
    drafts = finish_tables(drafts)
    builder.warnings += [unread_warning(draft) for draft in drafts if draft.unread]
    margin = min((draft.first_left for draft in drafts if draft.kind == "heading"), default=0.0)
    for draft in drafts:
        if draft.kind == "grid":
            builder.add_grid(draft.grid, draft.pieces, draft.section)
            continue
        pieces = draft.pieces
        if kind == "rfc" and draft.kind in PROSE_KINDS and margin:
            pieces = _indented(draft, margin)
        # An empty line in a drawing parts two blocks, as it does in plain text.
        for _, part in groupby(pieces, key=lambda piece: bool(piece.text)):
            builder.add(draft.kind, part, draft.section, level=draft.level, row=draft.row)
    return _with_matter_marked(builder.build(kind, title))


def _indented(draft: Draft, margin: float) -> list[Piece]:
    """Indent the lines as plain text would: only that shows where a field's description ends."""
    lefts = [draft.first_left] + [draft.left] * (len(draft.pieces) - 1)
    return [
        piece._replace(text=" " * round(3 * (left - margin) / draft.font.size) + piece.text)
        for piece, left in zip(draft.pieces, lefts, strict=True)
    ]


def _with_matter_marked(document: Document) -> Document:
    """Mark a specification's cover, notices and references, as the other readers do."""
    if document.kind not in ("rfc", "3gpp"):
        return document
    if document.kind == "3gpp":
        document = mark_specification(document, has_cover=True)
    blocks = list(document.blocks)
    if document.kind == "rfc":
        header = next((i for i, block in enumerate(blocks) if block.kind == "heading"), 0)
        if blocks[:header] and blocks[header].lines[0].page == 1:
            blocks[:header] = [replace(block, kind="matter") for block in blocks[:header]]
    return replace(document, blocks=tuple(mark_matter(blocks)))


def _body_font(runs: list[TextRun]) -> Font:
    """The font of the prose: the largest that many long lines have, as tables are often smaller."""
    weights: Counter[Font] = Counter()
    for run in runs:
        weights[Font(round(run.size, 1), run.bold)] += min(len(run.text), 90) ** 2
    commonest, most = weights.most_common(1)[0]
    common = (font for font, weight in weights.items() if weight > 0.15 * most)
    plain = (f for f in common if f.bold <= commonest.bold and f.size < 1.4 * commonest.size)
    return max(plain, key=lambda font: (font.size, not font.bold))


def _page_drafts(page: Page, body: Font, typewritten: bool) -> list[Draft]:
    gather_artwork(page, typewritten)
    regions = regions_of(gather_tables(page.runs, page), page)
    drafts = [d for region in regions for d in region_drafts(region, page)]
    usual_size = median([run.size for run in page.runs] or [0.0])
    for draft in reversed(drafts):
        if draft.font.size > 0.92 * usual_size or draft.kind == "row":
            break
        draft.aside = True  # a footnote
    for turned in page.sideways:
        drafts += [replace(each, aside=True) for each in _page_drafts(turned, body, typewritten)]
    asides = ([Piece(text, page.number)] for text in page.asides)
    return drafts + [Draft("paragraph", pieces, body, aside=True) for pieces in asides]
