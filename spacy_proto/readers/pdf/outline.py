"""What only the whole document shows: headings, sections, matter, and blocks cut by a break."""

import re
from itertools import groupby

from spacy_proto.model.document import PROSE_KINDS, DocumentKind

from ..common.builder import Piece
from .clauses import clause_number, is_formal, mark_asn1, mark_formal_clauses
from .contents import has_leader, mark_contents
from .model import Draft, Style
from .prose import ends_sentence, reads_on
from .row_text import row_pieces

_CAPTION = re.compile(
    r"(Figure|Fig\.|Table|Tab\.)(:| ?(?>[A-Z]?[\d.]*\d[\w.–-]*)(:|$| (?![-–] ?\d+ [a-z])[^a-z]))"
)
_SECTION = re.compile(
    r"(?:Annex|Appendix) ([A-Z]{1,2}|\d+)\b"
    r"|(?![2-6]G )"  # a generation of mobile networks
    r"(\d{1,2}[a-zA-Z]?(?:\.\d{1,3}[a-zA-Z]?)*|[A-Z](?:\.\d{1,3}[a-zA-Z]?)+)\.? +(?=\S*[^\W\d]{2})"
)


def outline(drafts: list[Draft], body: Style, kind: DocumentKind) -> list[Draft]:
    for draft in drafts:
        _label(draft, body, kind)
    if kind != "3gpp":
        _demote_lists(drafts)
    mark_contents(drafts)
    drafts = _rejoin(drafts)
    _mark_bare_figures(drafts)
    _assign_sections(drafts, kind)
    if kind == "3gpp":
        mark_asn1(drafts)
        mark_formal_clauses(drafts)
    return drafts


def _label(draft: Draft, body: Style, kind: DocumentKind) -> None:
    if draft.kind not in PROSE_KINDS:
        return
    if draft.kind == "row":
        name = draft.cells[0][-1][-1].text
        is_label = _CAPTION.fullmatch(name) or (kind != "vendor" and name.endswith(":"))
        if len(draft.cells) > 2 or not is_label:
            return
        draft.kind, draft.pieces, draft.cells = "paragraph", row_pieces(draft.cells), []
    if _CAPTION.match(draft.text) and len(draft.pieces) < 4:
        draft.kind = "caption"
    elif not draft.aside and _is_heading(draft, body, kind):
        draft.kind = "heading"
        if draft.marker[:1].isalnum():
            first = draft.pieces[0]
            draft.pieces[0] = Piece(f"{draft.marker} {first.text}", first.page)


def _is_heading(draft: Draft, body: Style, kind: DocumentKind) -> bool:
    text, style = draft.text, draft.style
    words = len(text.split())
    if len(draft.pieces) > 3 or not re.search(r"[^\W\d_]{2}", text) or has_leader(text):
        return False
    if text[-1] in ".,;":
        return False
    if draft.marker and not draft.marker[0].isalnum():
        if kind == "3gpp":  # a dash stands for the number of a message's own clause
            return style.size > 1.08 * body.size
        return style.size > 1.4 * body.size and words <= 3  # an ornament, not a bullet
    larger = style.size > 1.12 * body.size
    bolder = style.bold and not body.bold and style.size > 0.85 * body.size
    if match := _SECTION.match(f"{draft.marker} {text}".strip()):
        deep = "." in (match[2] or "") and text[match.end() :][:1].isupper()
        if larger or bolder or (deep and kind == "3gpp" and words < 12):
            return words < 25
    # A long line in large type is a slogan or a lead, and may well make a claim.
    stands_out = larger or (bolder and kind not in ("rfc", "3gpp"))
    return stands_out and words <= 9 and not draft.marker and not text[0].islower()


def _demote_lists(drafts: list[Draft]) -> None:
    """Several headings of one style with nothing under them are a list of highlights."""
    for (kind, _), members in groupby(drafts, key=lambda draft: (draft.kind, draft.style)):
        group = list(members)
        if kind == "heading" and len(group) > 2:
            for draft in group:
                if not _SECTION.match(draft.text):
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
    if rest.kind != "paragraph" or abs(cut.style.size - rest.style.size) > 0.6:
        return False
    before, after = cut.all_pieces[-1].text, rest.pieces[0].text
    if cut.kind == "row":
        if abs(cut.left - rest.left) > 2 or rest.page == cut.page or ends_sentence(rest.text):
            return False
        if reads_on(before, after):
            cut.cells[-1][-1] += rest.pieces
        else:
            cut.cells[-1].append(rest.pieces)
        return True
    if cut.kind not in ("paragraph", "bullet") or not (next_page or rest.page == cut.page):
        return False
    unfinished = cut.fills_last_line and not ends_sentence(before)
    wrapped = len(cut.pieces) > 1 or cut.fills_last_line
    hangs = cut.kind == "bullet" and next_page and abs(cut.left - rest.first_left) < 2
    if (wrapped and reads_on(before, after)) or (
        unfinished and (hangs or ends_sentence(rest.text))
    ):
        cut.pieces += rest.pieces
        cut.fills_last_line = rest.fills_last_line
        return True
    return False


def _continue_artwork(cut: Draft, rest: Draft) -> None:
    """Each part starts at its own leftmost character, so one of them has to be set in."""
    shift = round((rest.left - cut.left) / (0.6 * cut.style.size))
    cut.pieces = [
        piece._replace(text=piece.text and " " * indent + piece.text)
        for part, indent in ((cut, -shift), (rest, shift))
        for piece in part.pieces
    ]
    cut.left = min(cut.left, rest.left)


def _mark_bare_figures(drafts: list[Draft]) -> None:
    """The numbers along a chart's axes are no sentences."""
    for draft in drafts:
        if draft.kind == "paragraph" and not any(map(str.isalpha, draft.text)):
            draft.kind = "artwork"


def _assign_sections(drafts: list[Draft], kind: DocumentKind) -> None:
    """An unnumbered heading ends a numbered section if it is larger than that one's heading."""
    section: str | None = None
    section_size = 0.0
    for draft in drafts:
        if draft.kind == "heading":
            size = draft.style.size
            if kind == "3gpp" and (number := clause_number(draft.text)):
                section, section_size = number, size
            elif match := _SECTION.match(draft.text):
                section, section_size = match[1] or match[2], size
            elif kind == "3gpp":
                section = None if is_formal(draft.text) else section
            elif size > section_size or (kind != "vendor" and size == section_size):
                section = None
        draft.section = section
