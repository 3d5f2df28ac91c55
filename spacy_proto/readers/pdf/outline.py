"""Finds a document's kind, title, headings, sections and contents, and rejoins cut blocks."""

from itertools import groupby, pairwise

from spacy_proto.model.document import PROSE_KINDS, DocumentKind, join_lines

from ..common.builder import Piece
from ..common.patterns import STANDARD_CLAUSE
from . import patterns
from .levels import assign_levels
from .model import Draft, Font, Page, TextRun, bands_of, runs_in
from .prose import ends_sentence, has_leader, reads_on
from .row_text import row_pieces


def outline(drafts: list[Draft], body: Font, kind: DocumentKind) -> list[Draft]:
    for draft in drafts:
        _mark_caption_or_heading(draft, body, kind)
    if kind != "3gpp":
        _demote_lists(drafts)
    _mark_contents(drafts)
    drafts = _rejoin(drafts)
    for draft in drafts:
        if draft.kind == "paragraph" and not any(map(str.isalpha, draft.text)):
            draft.kind = "artwork"  # such as the numbers along a chart's axes
    _assign_sections(drafts, kind)
    if kind == "3gpp":
        _mark_asn1(drafts)
    assign_levels(drafts)
    return drafts


def _mark_caption_or_heading(draft: Draft, body: Font, kind: DocumentKind) -> None:
    if draft.kind not in PROSE_KINDS:
        return
    if draft.kind == "row":
        name = draft.items[0][-1].text
        is_label = patterns.CAPTION.fullmatch(name) or (kind != "vendor" and name.endswith(":"))
        if len(draft.cells) > 2 or not is_label or draft.cells[0].boxed:
            return
        # The title keeps its lines, so that words broken between them are mended.
        title = draft.items[-1]
        wrapped, title[1:] = title[1:], []
        draft.kind, draft.pieces, draft.cells = "paragraph", row_pieces(draft) + wrapped, []
    if patterns.CAPTION.match(draft.text) and len(draft.pieces) < 4:
        draft.kind = "caption"
    elif not draft.aside and _is_heading(draft, body, kind):
        draft.kind = "heading"
        if draft.marker[:1].isalnum():
            first = draft.pieces[0]
            draft.pieces[0] = Piece(f"{draft.marker} {first.text}", first.page)


def _is_heading(draft: Draft, body: Font, kind: DocumentKind) -> bool:
    text, font = draft.text, draft.font
    words = len(text.split())
    if len(draft.pieces) > 3 or not patterns.TWO_LETTERS.search(text):
        return False
    if text[-1] in ".,;" or has_leader(text):
        return False
    if draft.marker and not draft.marker[0].isalnum():
        if kind == "3gpp":  # a dash stands for the number of a message's own clause
            return font.size > 1.08 * body.size
        return font.size > 1.4 * body.size and words <= 3  # an ornament, not a bullet
    larger = font.size > 1.12 * body.size
    bolder = font.bold and not body.bold and font.size > 0.85 * body.size
    if match := patterns.SECTION_NUMBER.match(f"{draft.marker} {text}".strip()):
        deep = "." in (match[2] or "") and text[match.end() :][:1].isupper()
        if larger or bolder or (deep and kind == "3gpp" and words < 12):
            return words < 25
    # A long line in large type is a slogan or a lead, and may well make a claim.
    stands_out = larger or (bolder and kind not in ("rfc", "3gpp"))
    return stands_out and words <= 9 and not draft.marker and not text[0].islower()


def _demote_lists(drafts: list[Draft]) -> None:
    """Make paragraphs of several like headings with nothing under them: they list highlights."""
    for (kind, _), members in groupby(drafts, key=lambda draft: (draft.kind, draft.font)):
        group = list(members)
        if kind == "heading" and len(group) > 2:
            for draft in group:
                if not patterns.SECTION_NUMBER.match(draft.text):
                    draft.kind = "paragraph"


def _rejoin(drafts: list[Draft]) -> list[Draft]:
    joined: list[Draft] = []
    cut: Draft | None = None  # the last block of the flow, which a break may have cut short
    at_break = False
    for draft in drafts:
        at_break = at_break or draft.opens_region
        if draft.aside:
            joined.append(draft)
            continue
        if cut and at_break and _absorb(cut, draft):
            # The rest of a list in a cell comes as one paragraph for each item.
            at_break = cut.kind == "row"
            continue
        joined.append(draft)
        cut, at_break = draft, False
    return joined


def _absorb(cut: Draft, rest: Draft) -> bool:
    """Add `rest` to `cut` if it is what a column's or page's end parted from it."""
    next_page = rest.page == (cut.all_pieces[-1].page or 0) + 1
    if cut.kind == rest.kind == "artwork" and next_page:
        _continue_artwork(cut, rest)
        return True
    if cut.kind == rest.kind == "grid" and not rest.grid[0]:
        cut.pieces += rest.pieces[1:]
        cut.grid += rest.grid[1:]
        return True
    if rest.kind != "paragraph" or abs(cut.font.size - rest.font.size) > 0.6:
        return False
    before, after = cut.all_pieces[-1].text, rest.pieces[0].text
    if cut.kind == "row":
        if abs(cut.left - rest.left) > 2 or rest.page == cut.page or ends_sentence(rest.text):
            return False
        items = next(cell.items for cell in cut.cells[::-1] if cell.items and not cell.from_above)
        if reads_on(before, after):
            items[-1] += rest.pieces
        else:
            items.append(rest.pieces)
        return True
    if cut.kind not in ("paragraph", "bullet") or not (next_page or rest.page == cut.page):
        return False
    unfinished = cut.fills_last_line and not ends_sentence(before)
    wrapped = len(cut.pieces) > 1 or cut.fills_last_line
    hangs = cut.kind == "bullet" and next_page and abs(cut.left - rest.first_left) < 2
    # On one page, a capital goes on with a sentence only from the foot of a column to the next.
    turns = next_page or (len(cut.pieces) > 1 and rest.box.top < cut.box.top and before[-1] != ")")
    alike = turns and cut.font.bold == rest.font.bold
    completes = unfinished and alike and (hangs or ends_sentence(rest.text))
    if completes or (wrapped and reads_on(before, after)):
        cut.pieces += rest.pieces
        cut.fills_last_line = rest.fills_last_line
        return True
    return False


def _continue_artwork(cut: Draft, rest: Draft) -> None:
    """Join a drawing's two parts. Each starts at its own leftmost character, so one is indented."""
    shift = round((rest.left - cut.left) / (0.6 * cut.font.size))
    cut.pieces = [
        piece._replace(text=piece.text and " " * indent + piece.text)
        for part, indent in ((cut, -shift), (rest, shift))
        for piece in part.pieces
    ]
    cut.left = min(cut.left, rest.left)


def _assign_sections(drafts: list[Draft], kind: DocumentKind) -> None:
    """Set each block's section, which an unnumbered heading ends if it is larger than its own."""
    section: str | None = None
    section_size = 0.0
    for draft in drafts:
        if draft.kind == "heading":
            size = draft.font.size
            if kind == "3gpp" and (number := clause_number(draft.text)):
                section, section_size = number, size
            elif match := patterns.SECTION_NUMBER.match(draft.text):
                section, section_size = match[1] or match[2], size
            elif kind == "3gpp":
                section = None if STANDARD_CLAUSE.fullmatch(draft.text) else section
            elif size > section_size or (kind != "vendor" and size == section_size):
                section = None
        draft.section = section


def clause_number(heading: str) -> str | None:
    match = patterns.CLAUSE_NUMBER.match(heading)
    return (match[1] or match[2]) if match else None


def _mark_asn1(drafts: list[Draft]) -> None:
    """Mark ASN.1 as artwork, whatever its font. Without a closing tag, the next clause ends it."""
    inside = False
    for draft in drafts:
        text = draft.text
        start, stop = text.rfind("-- ASN1START"), text.rfind("-- ASN1STOP")
        if draft.kind == "heading" and clause_number(text):
            inside = False
        elif inside or start == 0 or draft.kind == "artwork":
            draft.kind = "grid" if draft.grid else "artwork"
            inside = inside if start == stop else start > stop


def _mark_contents(drafts: list[Draft]) -> None:
    """Mark contents from a page's first entry to its last: long ones wrap, chapters lack dots."""
    reached: int | None = None  # the last page number listed, while the contents go on
    for _, members in groupby(drafts, key=lambda draft: draft.page):
        page = list(members)
        titles = [i for i, each in enumerate(page) if patterns.CONTENTS_TITLE.fullmatch(each.text)]
        reached = 0 if titles else reached
        listed = enumerate(_listed_page(draft, reached) for draft in page)
        entries = {index: number for index, number in listed if number is not None}
        if _are_contents(entries, announced=reached is not None):
            for draft in page[min(*entries, *titles) : max(entries) + 1]:
                draft.kind = "matter"
            reached = entries[max(entries)]
        else:
            reached = None


def _listed_page(draft: Draft, reached: int | None) -> int | None:
    text = draft.text
    if not (number := patterns.LAST_NUMBER.search(text[-5:])):
        return None
    in_own_cell = draft.kind == "row" and draft.all_pieces[-1].text == number[0]
    rises = reached is not None and int(number[0]) >= reached
    return int(number[0]) if has_leader(text) or (in_own_cell and rises) else None


def _are_contents(entries: dict[int, int], announced: bool) -> bool:
    """Whether the numbers are many and keep rising, unlike a datasheet's values after dots."""
    if len(entries) < (2 if announced else 5) or len(entries) < 0.4 * (max(entries) - min(entries)):
        return False
    falls = sum(later < earlier for earlier, later in pairwise(entries.values()))
    return falls <= 0.1 * len(entries)


def guess_kind(cover: Page) -> DocumentKind:
    lines = [" ".join(run.text for run in band) for band in bands_of(cover.runs)]
    if any(patterns.COVER_3GPP.fullmatch(line) for line in lines[:6]):
        return "3gpp"
    if any(patterns.COVER_RFC.fullmatch(text) for text in lines + [run.text for run in cover.runs]):
        return "rfc"
    return "vendor"


def find_title(cover: Page, metadata: str, body_size: float, kind: DocumentKind) -> str | None:
    """The largest print on the cover, or else the title in the metadata."""
    lines = [run for run in runs_in(bands_of(cover.runs)) if _may_be_title(run.text, kind)]
    largest = max((run.size for run in lines), default=0.0)
    if largest > 1.15 * body_size:
        title: list[TextRun] = []
        for run in lines:
            near = not title or run.baseline - title[-1].baseline < 2.2 * largest
            if run.size > 0.95 * largest and near:
                title.append(run)
        if len(text := join_lines(run.text for run in title)) < 250:
            return text
    metadata = " ".join(metadata.split())
    return None if patterns.FILE_NAME.search(metadata) else metadata


def _may_be_title(text: str, kind: DocumentKind) -> bool:
    if kind == "3gpp" and (patterns.COVER_3GPP.match(text) or patterns.RELEASE_NOTE.match(text)):
        return False
    return (
        len(text) > 1 and any(map(str.isalpha, text)) and not patterns.GENERIC_TITLE.fullmatch(text)
    )
