"""What only the whole document shows: headings, sections, matter, and blocks cut by a break."""

import re
from itertools import groupby

from ..._blocks import DocumentKind
from .._builder import Piece
from ._model import Draft, Style
from ._prose import ends_sentence, reads_on
from ._rows import row_pieces

_CAPTION = re.compile(
    r"(Figure|Fig\.|Table|Tab\.) ?([A-Z]?[\d.]*\d[\w.–‑-]*)?(:|\.?$|\.? [–—-]|\.? [^a-z])"
)
_SECTION = re.compile(
    r"(?:Annex|Appendix) ([A-Z]{1,2}|\d+)\b"
    r"|(\d{1,2}[a-zA-Z]?(?:\.\d{1,3}[a-zA-Z]?)*|[A-Z](?:\.\d{1,3}[a-zA-Z]?)+)\.? +(?=\S*[^\W\d]{2})"
)
_LEADER = re.compile(r"([.·…] ?){4,} ?[\w-]{1,6}$")
_CONTENTS = re.compile(r"(table of )?contents?|list of (figures|tables)|index", re.IGNORECASE)
_SPECIFICATION_MATTER = re.compile(
    r"((normative|informative) )?references|(author|editor)(s'|'s|s’|’s)? address(es)?"
    r"|acknowledge?ments?|contributors|status of this memo|copyright notice|.*change history"
    r"|(full )?copyright statement|intellectual property( rights)?|legal notice|history",
    re.IGNORECASE,
)


def outline(drafts: list[Draft], body: Style, kind: DocumentKind) -> list[Draft]:
    for draft in drafts:
        _label(draft, body, kind)
    _mark_contents(drafts)
    drafts = _rejoin(drafts)
    _assign_sections(drafts, kind)
    return drafts


def _label(draft: Draft, body: Style, kind: DocumentKind) -> None:
    if draft.kind == "artwork" or draft.aside:
        return
    if draft.kind == "row":
        name = draft.cells[0][-1][-1].text
        is_label = _CAPTION.fullmatch(name) or (kind != "vendor" and name.endswith(":"))
        if len(draft.cells) > 2 or not is_label:
            return
        draft.kind, draft.pieces, draft.cells = "paragraph", row_pieces(draft.cells), []
    if _CAPTION.match(draft.text) and len(draft.pieces) < 4:
        draft.kind = "caption"
    elif _is_heading(draft, body, kind):
        draft.kind = "heading"
        if draft.marker[:1].isalnum():
            first = draft.pieces[0]
            draft.pieces[0] = Piece(f"{draft.marker} {first.text}", first.page)


def _is_heading(draft: Draft, body: Style, kind: DocumentKind) -> bool:
    text, style = draft.text, draft.style
    words = len(text.split())
    if len(draft.pieces) > 3 or not re.search(r"[^\W\d_]{2}", text) or _LEADER.search(text):
        return False
    if text[-1] in ".,;" or (draft.marker and not draft.marker[0].isalnum()):
        return False
    larger = style.size > 1.12 * body.size
    bolder = style.bold and not body.bold and style.size > 0.85 * body.size
    if match := _SECTION.match(f"{draft.marker} {text}".strip()):
        deep = "." in (match[2] or "") and text[match.end() :][:1].isupper()
        if larger or bolder or (deep and kind != "vendor" and words < 12):
            return words < 25
    # A long line in large type is a slogan or a lead, and may well make a claim.
    return (larger or bolder) and words <= 9 and not draft.marker and not text[0].islower()


def _mark_contents(drafts: list[Draft]) -> None:
    """From a page's first entry to its last, since long entries wrap and chapters lack dots."""
    in_contents = False
    for _, members in groupby(drafts, key=lambda draft: draft.page):
        page = list(members)
        titles = [i for i, draft in enumerate(page) if _CONTENTS.fullmatch(draft.text)]
        entries = [
            i for i, draft in enumerate(page) if _is_entry(draft, in_contents or bool(titles))
        ]
        first = min(entries + titles, default=0)
        dense = len(entries) > 2 and len(entries) > 0.4 * (entries[-1] - first)
        announced = bool(titles) or in_contents
        in_contents = dense and (announced or _pages_rise([page[i] for i in entries]))
        if in_contents:
            for draft in page[first : entries[-1] + 1]:
                draft.kind = "matter"


def _is_entry(draft: Draft, expected: bool) -> bool:
    if _LEADER.search(draft.text):
        return True
    return expected and draft.kind == "row" and draft.cells[-1][-1][-1].text.isdecimal()


def _pages_rise(entries: list[Draft]) -> bool:
    """Datasheets lead the eye to a value with dots too."""
    ends = [re.split(r"[ .·…]", draft.text)[-1] for draft in entries]
    numbers = [int(end) for end in ends if end.isdecimal()]
    return len(numbers) > 0.7 * len(ends) and numbers == sorted(numbers)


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
    if cut.kind == rest.kind == "artwork":
        return False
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
    if (wrapped and reads_on(before, after)) or (unfinished and ends_sentence(rest.text)):
        cut.pieces += rest.pieces
        cut.fills_last_line = rest.fills_last_line
        return True
    return False


def _assign_sections(drafts: list[Draft], kind: DocumentKind) -> None:
    """An unnumbered heading ends the numbered section only if it is as large as its heading."""
    section: str | None = None
    section_size = 0.0
    in_matter = False
    for draft in drafts:
        if draft.kind == "heading":
            match = _SECTION.match(draft.text)
            if match:
                section, section_size = match[1] or match[2], draft.style.size
            elif draft.style.size > section_size or (
                kind != "vendor" and draft.style.size == section_size
            ):
                section = None
            name = draft.text[match.end() :] if match else draft.text
            in_matter = kind != "vendor" and bool(_SPECIFICATION_MATTER.fullmatch(name.strip()))
        elif in_matter:
            draft.kind = "matter"
        draft.section = section
