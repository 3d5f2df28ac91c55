"""RFCs and 3GPP specifications: one column, in which headings, tables and figures stand alone."""

import re
from itertools import pairwise

from spacy_proto.model.document import DocumentKind

from ..common.builder import Piece
from .artwork import gather_artwork
from .clauses import heading_at
from .figures import Flow, is_drawn_over, is_figure_caption, is_table, split_figure
from .grids import grid_at, heads_octets
from .lines import one_line
from .model import Band, Draft, Page, Style, bands_of
from .rfc_layout import rfc_prose, table_at
from .tables import region_drafts

_NOTE_LABEL = re.compile(r"(NOTE|EXAMPLE|Editor.s [Nn]ote)( \w{1,3})?:")


def specification_drafts(pages: list[Page], body: Style, kind: DocumentKind) -> list[Draft]:
    reader = _Reader(Flow(pages, body.size), body, kind)
    for page in pages:
        gather_artwork(page, typewritten=False, shortest_code=1)
        reader.read(page)
    reader.flush()
    _acquit_leading_captions(reader.drafts)
    return reader.drafts


def _pieces(bands: list[Band], page: Page) -> list[Piece]:
    lines: list[str] = []
    for band in bands:
        if words := [run.full_text for run in band if not run.artwork]:
            lines.append(" ".join(words))
        lines += [line for run in band for line in run.artwork]
    return [Piece(line, page.number) for line in lines]


def _acquit_leading_captions(drafts: list[Draft]) -> None:
    """A caption with nothing above it belongs to a bit table below that has none of its own."""
    for index, (caption, below) in enumerate(pairwise(drafts)):
        if caption.unread == "picture" and below.grid and drafts[index - 1].kind != "artwork":
            following = (
                each
                for each in drafts[index + 2 : index + 12]
                if each.kind in ("caption", "heading")
            )
            if not next(following, below).text.startswith("Fig"):
                caption.unread = None


class _Reader:
    """Text waits until what follows it is known, since a caption makes labels of it."""

    def __init__(self, flow: Flow, body: Style, kind: DocumentKind) -> None:
        self.flow, self.body, self.kind = flow, body, kind
        self.drafts: list[Draft] = []
        self._waiting: list[tuple[Page, list[Band]]] = []

    def read(self, page: Page) -> None:
        self.flush(keep=1)
        bands = bands_of(page.runs)
        self._waiting.append((page, []))
        index = 0
        while index < len(bands):
            if found := self._block_at(bands, index, page):
                self.flush()
                found[0].opens_region = index == 0
                self.drafts.append(found[0])
                self._waiting = [(page, [])]
                index += found[1]
            elif is_figure_caption(bands[index]) and not (
                index and self.flow.wraps(bands[index - 1][0], bands[index][0])
            ):
                index += self._add_figure(bands[index : index + 3], page)
            else:
                self._waiting[-1][1].append(bands[index])
                index += 1
        # Only in a drawing does text stand on its side.
        if page.asides:
            pieces = [Piece(text, page.number) for text in page.asides]
            self.drafts.append(Draft("artwork", pieces, self.body, aside=True))

    def flush(self, keep: int = 0) -> None:
        """Make prose of what waits, but for that many pages."""
        while len(self._waiting) > keep:
            self._add_prose(*self._waiting.pop(0))

    def _block_at(self, bands: list[Band], index: int, page: Page) -> tuple[Draft, int] | None:
        if self.kind == "rfc":
            return table_at(bands, index, self.flow.margin, page)
        before = self.drafts[-1] if self.drafts else None
        if before and before.grid and any(text for _, text in self._waiting):
            before = None
        found = heading_at(bands, index, self.flow.margin, self.body, page)
        found = found or grid_at(bands, index, page, before, self.flow.words)
        if not found and heads_octets(bands[index : index + 4]):
            return Draft("artwork", _pieces([bands[index]], page), self.body, unread="bit table"), 1
        return found

    def _add_prose(self, page: Page, bands: list[Band]) -> None:
        if not bands:
            return
        if self.kind == "rfc":
            drafts = rfc_prose(bands, self.flow.edge, page)
            drafts[0].opens_region = True
        else:
            bands = [
                one_line(band) if _NOTE_LABEL.fullmatch(band[0].text) else band for band in bands
            ]
            drafts = region_drafts([run for band in bands for run in band], page)
        self.drafts += drafts

    def _add_figure(self, caption: list[Band], page: Page) -> int:
        """Add a caption and what it is of. Returns how many of the bands the caption has."""
        if not self._waiting[-1][1] and len(self._waiting) > 1:
            self._waiting.pop()  # the figure may end the page before
        self.flush(keep=1)
        figure_page, bands = self._waiting.pop()
        start, end = split_figure(bands, self.flow, figure_page)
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
        self._waiting = [(page, [])]
        return len(lines)

    def _ends_in_drawing(self) -> bool:
        """Whether the last block is a bit table or box art, but for notes on it."""
        for draft in reversed(self.drafts[-12:]):
            if draft.kind in ("grid", "artwork") and not draft.aside:
                return True
            is_note = draft.style.size < 0.97 * self.body.size or draft.text.startswith("NOTE")
            if not (is_note or draft.aside):
                break
        return False
