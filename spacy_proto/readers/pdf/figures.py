"""Finds a specification's figures that are pictures or vector drawings, and the labels in them."""

from collections import Counter
from dataclasses import replace

from spacy_proto.model.results import DocWarning

from ..common.figures import picture_warning
from . import patterns
from .model import Band, Draft, Page, TextRun, has_artwork, left_of, right_of, runs_in
from .rules import between, crossing

_LONG_LINE = 55  # characters


def is_caption(band: Band) -> bool:
    """Whether a band opens a caption. In running text a verb or a full stop follows the number."""
    match = None if has_artwork(band) else patterns.SPECIFICATION_CAPTION.match(band[0].text)
    return bool(match and (band[0].bold or match["end"] is not None))


def unread_warning(draft: Draft) -> DocWarning:
    match = patterns.SPECIFICATION_CAPTION.match(draft.text)
    figure = f"Figure {match['number']}" if match else f"A {draft.unread}"
    if draft.unread == "picture":
        return replace(picture_warning(figure, draft.section), page=draft.page)
    place = f"{figure} in clause {draft.section}" if draft.section else figure
    message = f"{place} was not read: its borders do not fit its bit numbers"
    return DocWarning("unreadable-figure", message, draft.page)


class BodyText:
    """Recognises running text by its size and indents, which a figure's labels share by chance."""

    def __init__(self, pages: list[Page], size: float) -> None:
        self.size = size
        runs = runs_in(page.runs for page in pages)
        lines = [r for r in runs if len(r.text) > _LONG_LINE and abs(r.size - size) < 0.15] or runs
        starts = Counter(round(x) for run in lines for x in {run.left, run.text_left})
        usual = max(starts.values(), default=0) / 10
        self.margin = min((x for x, count in starts.items() if count > usual), default=0)
        self._indents = {x for x in starts if x < self.margin + 12 * size}
        rights = sorted(run.right for run in lines) or [0.0]
        self.words = {word for run in runs for word in patterns.NAME_PART.findall(run.text.lower())}
        self.edge = rights[int(0.9 * len(rights))]

    def wraps(self, above: TextRun, line: TextRun) -> bool:
        """Whether a line is the rest of a paragraph, however it opens."""
        close = line.baseline - above.baseline < 1.5 * line.size
        return close and not line.bold and self.includes(above) and self.includes(line)

    def includes(self, run: TextRun) -> bool:
        if abs(run.left - self.margin) < 1.5 and run.size > 0.97 * self.size:
            return True
        return abs(run.size - self.size) < 0.15 and round(run.left) in self._indents


def split_figure(bands: list[Band], body_text: BodyText, page: Page) -> tuple[int, int]:
    """Where the labels start and end among the bands over a caption. Notes may follow them."""
    start = end = len(bands)
    while start:
        first = bands[start - 1][0]
        opens_note = patterns.NOTE_OR_KEY.match(first.text) and first.size < 0.97 * body_text.size
        # A drawing may have a note in it, but then labels of other sizes follow.
        if opens_note and all(abs(band[0].size - first.size) < 0.15 for band in bands[start:end]):
            end = start - 1
        elif first.artwork or body_text.includes(first) or _in_caption(bands, start - 1):
            break
        start -= 1
    if start and bands[start - 1][0].bold:
        # The title may be that of a table, which ends with its borders.
        while start < end and _in_frame(bands[start], bands[start - 1], page):
            start += 1
    return start, end


def _in_caption(bands: list[Band], index: int) -> bool:
    run = bands[index][0]
    if is_caption(bands[index]):
        return True
    above = bands[index - 1] if index else None
    return bool(above and run.baseline - above[0].baseline < 1.4 * run.size and is_caption(above))


def _in_frame(band: Band, above: Band, page: Page) -> bool:
    run = band[0]
    walls = crossing(page.verticals, 0, run.left, run.middle)
    return any(wall.start < above[0].baseline + 2 * run.size for wall in walls)


def is_drawn_over(run: TextRun, page: Page) -> bool:
    """Whether lines are drawn through monospaced text, which is then labels and not box art."""
    lines = between(page.verticals, run.left + 1, run.right - 1) if run.artwork else []
    return any(line.start < run.bottom and line.end > run.top for line in lines)


def is_table(bands: list[Band], page: Page) -> bool:
    """Whether a "figure" is a table, with a ruled head in bold type."""
    if len(bands) < 2 or not all(run.bold for run in bands[0]) or bands[-1][0].bold:
        return False
    runs = runs_in(bands)
    left, right = left_of(runs), right_of(runs)
    rules = between(page.horizontals, runs[0].top - 15, runs[-1].bottom + 15)
    return sum(rule.start <= left and rule.end >= right for rule in rules) > 2
