"""Reads RFCs and 3GPP specifications: one column, where headings and figures stand alone."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from spacy_proto.model.document import DocumentKind

from ..common.builder import Piece
from . import patterns
from .artwork import gather_artwork
from .figures import BodyText, is_caption, is_drawn_over, is_table, split_figure
from .grids import grid_at, heads_octets
from .lines import one_line
from .model import Band, Draft, Font, Page, bands_of, has_artwork, runs_in
from .outline import clause_number
from .prose import ends_sentence, has_leader
from .rfc import rfc_prose, table_at
from .ruled import gather_tables
from .rules import crossing
from .tables import region_drafts


class _PageBands(NamedTuple):
    page: Page
    bands: list[Band]


def specification_drafts(pages: list[Page], body: Font, kind: DocumentKind) -> list[Draft]:
    reader = _SpecificationReader(BodyText(pages, body.size), body, kind)
    for page in pages:
        gather_artwork(page, typewritten=False, shortest_code=1)
        reader.read(page)
    reader.flush()
    _pair_leading_captions(reader.drafts)
    return reader.drafts


def _pieces(bands: list[Band], page: Page) -> list[Piece]:
    lines: list[str] = []
    for band in bands:
        if words := [run.full_text for run in band if not run.artwork]:
            lines.append(" ".join(words))
        lines += [line for run in band for line in run.artwork]
    return [Piece(line, page.number) for line in lines]


def _pair_leading_captions(drafts: list[Draft]) -> None:
    """Take a caption with nothing above it for that of a bit table below that has none."""
    for index, (caption, below) in enumerate(pairwise(drafts)):
        if caption.unread == "picture" and below.grid and drafts[index - 1].kind != "artwork":
            later = drafts[index + 2 : index + 12]
            following = (each for each in later if each.kind in ("caption", "heading"))
            if not next(following, below).text.startswith("Fig"):
                caption.unread = None


class _SpecificationReader:
    """Makes blocks of pages. Text waits, since a caption after it shows it to be a figure's."""

    def __init__(self, text: BodyText, body: Font, kind: DocumentKind) -> None:
        self.text, self.body, self.kind = text, body, kind
        self.drafts: list[Draft] = []
        self._waiting: list[_PageBands] = []

    def read(self, page: Page) -> None:
        self.flush(keep=1)
        bands = bands_of(page.runs)
        self._waiting.append(_PageBands(page, []))
        index = 0
        while index < len(bands):
            band = bands[index]
            mid_paragraph = index > 0 and self.text.wraps(bands[index - 1][0], band[0])
            if found := self._block_at(bands, index, page):
                drafts, band_count = found
                self.flush()
                drafts[0].opens_region = index == 0
                self.drafts += drafts
                self._waiting = [_PageBands(page, [])]
                index += band_count
            elif band[0].text.startswith("Fig") and is_caption(band) and not mid_paragraph:
                index += self._add_figure(bands[index : index + 3], page)
            else:
                self._waiting[-1].bands.append(band)
                index += 1
        labels = list(page.asides)
        for turned in page.sideways:
            # But for a table or a paragraph, text that stands on its side is a drawing's.
            for draft in (
                region_drafts(gather_tables(turned.runs, turned), turned) if turned.runs else ()
            ):
                if draft.kind == "row" or ends_sentence(draft.text):
                    self.drafts.append(replace(draft, aside=True))
                else:
                    labels.append(draft.text)
        if labels:
            pieces = [Piece(text, page.number) for text in labels]
            self.drafts.append(Draft("artwork", pieces, self.body, aside=True))

    def flush(self, keep: int = 0) -> None:
        """Make prose of the waiting text, but for that of the last `keep` pages."""
        while len(self._waiting) > keep:
            self._add_prose(*self._waiting.pop(0))

    def _block_at(
        self, bands: list[Band], index: int, page: Page
    ) -> tuple[list[Draft], int] | None:
        if self.kind == "rfc":
            return table_at(bands, index, self.text.margin, page)
        before = self.drafts[-1] if self.drafts else None
        if before and before.grid and any(each.bands for each in self._waiting):
            before = None
        found = _heading_at(bands, index, self.text.margin, self.body, page)
        found = found or grid_at(bands, index, page, before, self.text.words)
        if not found and heads_octets(bands[index : index + 4]):
            head = _pieces([bands[index]], page)
            return [Draft("artwork", head, self.body, unread="bit table")], 1
        return ([found[0]], found[1]) if found else None

    def _add_prose(self, page: Page, bands: list[Band]) -> None:
        if not bands:
            return
        if self.kind == "rfc":
            drafts = rfc_prose(bands, self.text.edge, page)
            drafts[0].opens_region = True
        else:
            is_remark = patterns.REMARK_LABEL.fullmatch
            joined = (one_line(band) if is_remark(band[0].text) else band for band in bands)
            drafts = region_drafts(gather_tables(runs_in(joined), page), page)
        self.drafts += drafts

    def _add_figure(self, caption: list[Band], page: Page) -> int:
        """Add a figure and its caption, and return how many of the bands the caption has."""
        if not self._waiting[-1].bands and len(self._waiting) > 1:
            self._waiting.pop()  # the figure may end the page before
        self.flush(keep=1)
        figure_page, bands = self._waiting.pop()
        start, end = split_figure(bands, self.text, figure_page)
        labels = bands[start:end]
        self._add_prose(figure_page, bands[:start])
        is_read = is_table(labels, figure_page) or (not labels and self._ends_in_drawing())
        is_named = bool(self.drafts) and self.drafts[-1].unread == "bit table"
        if not labels and bands and is_drawn_over(bands[start - 1][0], figure_page):
            is_read = False
        if is_read:
            self._add_prose(figure_page, labels)
        elif labels:
            self.drafts.append(Draft("artwork", _pieces(labels, figure_page), self.body))
        self._add_prose(figure_page, bands[end:])
        lines = [caption[0]]
        for band in caption[1:]:
            if band[0].artwork or band[0].baseline - lines[-1][0].baseline > 1.45 * band[0].size:
                break
            lines.append(band)
        self.drafts.append(Draft("caption", _pieces(lines, page), self.body))
        if not (is_read or is_named):
            self.drafts[-1].unread = "picture"
        self._waiting = [_PageBands(page, [])]
        return len(lines)

    def _ends_in_drawing(self) -> bool:
        """Whether the last block is a bit table or box art, but for notes on it."""
        for draft in reversed(self.drafts[-12:]):
            if draft.kind in ("grid", "artwork") and not draft.aside:
                return True
            is_note = draft.font.size < 0.97 * self.body.size or draft.text.startswith("NOTE")
            if not (is_note or draft.aside):
                break
        return False


def _heading_at(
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
