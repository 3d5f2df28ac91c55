"""Figures of a specification that are pictures or vector drawings, and the labels in them."""

import re
from collections import Counter

from spacy_proto.model.results import DocWarning

from .model import Band, Draft, Page, Run
from .rules import between, crossing

_CAPTION = re.compile(
    r"(?:(?P<figure>Figure|Fig\.)|Table):? ?(?P<number>(?>(?:[A-Z]{1,2}[.-]?)?\d(?:[\w.–-]*\w)?))"
    r"(?P<rest> ?:| [-–—] (?!\d)|$)?"
)
_NOTE = re.compile(r"NOTE\b[ \w]{0,4}:|(Key|Legend):?$", re.IGNORECASE)
_LONG_LINE = 55  # characters


def is_caption(band: Band) -> bool:
    """In running text a verb follows the number, or a full stop."""
    match = None if any(run.artwork for run in band) else _CAPTION.match(band[0].text)
    return bool(match and (band[0].bold or match["rest"] is not None))


def is_figure_caption(band: Band) -> bool:
    return band[0].text.startswith("Fig") and is_caption(band)


def unread_warning(draft: Draft) -> DocWarning:
    match = _CAPTION.match(draft.text)
    figure = f"Figure {match['number']}" if match else f"A {draft.unread}"
    place = f"{figure} in clause {draft.section}" if draft.section else figure
    if draft.unread == "picture":
        return DocWarning("picture-figure", f"{place} is a picture and was not read", draft.page)
    message = f"{place} was not read: its borders do not fit its bit numbers"
    return DocWarning("unreadable-figure", message, draft.page)


class Flow:
    """Knows the running text by its size and its indents, which labels have only by chance."""

    def __init__(self, pages: list[Page], size: float) -> None:
        self.size = size
        lines = [
            run
            for page in pages
            for run in page.runs
            if len(run.text) > _LONG_LINE and abs(run.size - size) < 0.15
        ] or [run for page in pages for run in page.runs]
        starts = Counter(round(x) for run in lines for x in {run.left, run.text_left})
        usual = max(starts.values(), default=0) / 10
        self.margin = min((x for x, count in starts.items() if count > usual), default=0)
        self._indents = {x for x in starts if x < self.margin + 12 * size}
        rights = sorted(run.right for run in lines) or [0.0]
        self.words = {
            word for page in pages for run in page.runs for word in run.text.lower().split()
        }
        self.edge = rights[int(0.9 * len(rights))]

    def wraps(self, above: Run, line: Run) -> bool:
        """Whether a line is the rest of a paragraph, however it opens."""
        close = line.baseline - above.baseline < 1.5 * line.size
        return close and not line.bold and self.holds(above) and self.holds(line)

    def holds(self, run: Run) -> bool:
        if abs(run.left - self.margin) < 1.5 and run.size > 0.97 * self.size:
            return True
        return abs(run.size - self.size) < 0.15 and round(run.left) in self._indents


def split_figure(bands: list[Band], flow: Flow, page: Page) -> tuple[int, int]:
    """Where the labels start and end among the bands over a caption. Notes may follow them."""
    start = end = len(bands)
    while start:
        first = bands[start - 1][0]
        if (
            _NOTE.match(first.text)
            and first.size < 0.97 * flow.size
            and _are_notes(bands[start - 1 : end])
        ):
            end = start - 1
        elif first.artwork or flow.holds(first) or _in_caption(bands, start - 1):
            break
        start -= 1
    if start and bands[start - 1][0].bold:
        # The title may be that of a table, which ends with its borders.
        while start < end and _in_frame(bands[start], bands[start - 1], page):
            start += 1
    return start, end


def _are_notes(bands: list[Band]) -> bool:
    """A drawing may have a note in it, but then labels of other sizes follow."""
    return all(abs(band[0].size - bands[0][0].size) < 0.15 for band in bands)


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


def is_drawn_over(run: Run, page: Page) -> bool:
    """Monospaced labels pass for box art, but for the lines that are drawn between them."""
    lines = between(page.verticals, run.left + 1, run.right - 1) if run.artwork else []
    return any(line.start < run.bottom and line.end > run.top for line in lines)


def is_table(bands: list[Band], page: Page) -> bool:
    """Some tables are called figures. They have a ruled head in bold type."""
    if len(bands) < 2 or not all(run.bold for run in bands[0]) or bands[-1][0].bold:
        return False
    runs = [run for band in bands for run in band]
    left, right = min(run.left for run in runs), max(run.right for run in runs)
    rules = between(page.horizontals, runs[0].top - 15, runs[-1].bottom + 15)
    return sum(rule.start <= left and rule.end >= right for rule in rules) > 2
