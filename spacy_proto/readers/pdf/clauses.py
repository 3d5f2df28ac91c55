"""The clauses of a 3GPP specification: their headings, and those that hold no prose."""

import re

from spacy_proto.model.document import PROSE_KINDS

from ..common.builder import Piece
from .contents import has_leader
from .model import Band, Draft, Page, Style
from .rules import crossing

_NUMBER = re.compile(
    r"Annex ([A-Z]{1,2}\d?)(?= ?[(:]|$)"
    r"|((?:(?![2-6]G)\d{1,2}[A-Za-z]{0,2}|[A-Z]{1,2}(?=\.\d))(?:\.\d\w{0,4}?|\.[A-Za-z]\b)*)"
    r"(?:\.? (?=\S)|(?<=\d)(?=[A-Z][a-z]{3}))"  # a long number may leave no room for its tab
)
_FORMAL = re.compile(
    r"(Annex \w+ ?(\(\w+\))?:? |[\d.]+ )?"
    r"(foreword|(symbols and )?abbreviations|((document|change( request)?) )?history)",
    re.IGNORECASE,
)


def clause_number(heading: str) -> str | None:
    match = _NUMBER.match(heading)
    return (match[1] or match[2]) if match else None


def is_formal(heading: str) -> bool:
    return bool(_FORMAL.fullmatch(heading))


def heading_at(
    bands: list[Band], index: int, margin: float, body: Style, page: Page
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
    if any(run.artwork for run in bands[index]) or crossing(
        page.verticals, 0, page.width, first.middle
    ):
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
    return Draft("heading", pieces, Style(round(first.size, 1)), first_left=margin), len(lines)


def mark_asn1(drafts: list[Draft]) -> None:
    """Whatever its font. Should the closing tag be missing, the next clause ends it."""
    inside = False
    for draft in drafts:
        text = draft.text
        start, stop = text.rfind("-- ASN1START"), text.rfind("-- ASN1STOP")
        if draft.kind == "heading" and clause_number(text):
            inside = False
        elif inside or start == 0 or draft.kind == "artwork":
            draft.kind = "grid" if draft.grid else "artwork"
            inside = inside if start == stop else start > stop


def mark_formal_clauses(drafts: list[Draft]) -> None:
    """The foreword, the abbreviations and the histories, as in a Word document."""
    formal = False
    for draft in drafts:
        if draft.kind == "heading":
            formal = is_formal(draft.text) and (draft.section or "").count(".") < 2
        elif formal and draft.kind in PROSE_KINDS:
            draft.kind = "matter"
