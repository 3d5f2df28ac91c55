"""Finds the clause headings of a 3GPP specification, and the clauses that hold no prose."""

from spacy_proto.model.document import PROSE_KINDS

from ..common.builder import Piece
from . import patterns
from .contents import has_leader
from .model import Band, Draft, Font, Page, has_artwork
from .rules import crossing


def clause_number(heading: str) -> str | None:
    match = patterns.CLAUSE_NUMBER.match(heading)
    return (match[1] or match[2]) if match else None


def heading_at(
    bands: list[Band], index: int, margin: float, body: Font, page: Page
) -> tuple[Draft, int] | None:
    """The numbered heading that starts with that band, and how many bands it has.

    Deep headings are no larger than the text. The tab after the number gives them away.
    """
    first, last = bands[index][0], bands[index][-1]
    if abs(first.left - margin) > 2 or first.size < 0.97 * body.size:
        return None
    lines = [" ".join(run.full_text for run in bands[index])]
    if not (number := clause_number(lines[0])):
        return None
    tabbed = first.marker or len(bands[index]) > 1
    if not (first.size > 1.05 * body.size or (tabbed and "." in number)):
        return None
    if has_artwork(bands[index]) or crossing(page.verticals, 0, page.width, first.middle):
        return None
    for band in bands[index + 1 : index + 4]:
        close = not band[0].artwork and band[0].baseline - last.baseline < 1.4 * last.size
        if not close or abs(band[0].size - last.size) > 0.2 or len(band) > 1:
            break
        last = band[0]
        lines.append(last.full_text)
    if any(map(has_leader, lines)):
        return None
    pieces = [Piece(line, page.number) for line in lines]
    return Draft("heading", pieces, Font(round(first.size, 1)), first_left=margin), len(lines)


def mark_asn1(drafts: list[Draft]) -> None:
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


def mark_matter_clauses(drafts: list[Draft]) -> None:
    """Mark the foreword, the abbreviations and the histories as matter, as in a Word document."""
    is_matter = False
    for draft in drafts:
        if draft.kind == "heading":
            is_shallow = (draft.section or "").count(".") < 2
            is_matter = is_shallow and bool(patterns.MATTER_CLAUSE.fullmatch(draft.text))
        elif is_matter and draft.kind in PROSE_KINDS:
            draft.kind = "matter"
