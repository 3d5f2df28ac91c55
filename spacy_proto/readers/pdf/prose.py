"""Groups the lines of one column or cell into paragraphs and list items."""

from dataclasses import replace
from itertools import pairwise
from statistics import median

from spacy_proto.text.marks import MARKS

from ..common.builder import Piece
from . import patterns
from .lines import is_bullet
from .model import Draft, Font, Page, TextRun, bands_of, box_of, right_of, runs_in
from .rules import crossing

_WIDEST_LEADING = 2.3  # in ems


def ends_sentence(text: str) -> bool:
    return bool(patterns.SENTENCE_END.search(text))


def has_leader(text: str) -> bool:
    """Whether a text ends in dots and a page number."""
    return bool(patterns.LEADER_AND_PAGE.search(text[-20:]))


def reads_on(before: str, after: str) -> bool:
    """Whether the words alone show that a line goes on in the next."""
    if patterns.OPEN_END.search(before) or before.count("(") > before.count(")"):
        return True
    starts_low = after[:1] == "(" or bool(patterns.LOWER_CASE_WORD.match(after))
    return starts_low and not ends_sentence(before)


def is_full(line: TextRun, following: TextRun, edge: float) -> bool:
    """Whether the first word of the following line would not have fitted before the edge."""
    word = following.full_text.split()[0]
    letter_width = following.width / len(following.full_text)
    return line.right + (len(word) + 2) * letter_width * 1.1 > edge


def prose_drafts(runs: list[TextRun], edge: float, page: Page) -> list[Draft]:
    """A block for each paragraph. `edge` is as far to the right as a line could have gone."""
    return [
        draft
        for lines in _paragraphs(runs, edge, page)
        for draft in lines[0].drafts or [draft_of(lines, edge, page)]
    ]


def draft_of(lines: list[TextRun], edge: float, page: Page) -> Draft:
    # A number of several parts is a clause's or a figure, not a list's marker.
    if patterns.DOTTED_NUMBER.search(lines[0].marker):
        lines = [replace(lines[0], text=lines[0].full_text, marker=""), *lines[1:]]
    first, last = lines[0], lines[-1]
    font = Font(round(first.size, 1), all(line.bold for line in lines))
    if first.artwork:
        pieces = [Piece(text, page.number) for text in first.artwork]
        return Draft("artwork", pieces, font, box=box_of(lines), left=first.left)
    texts = [first.full_text if first.marker in MARKS else first.text]
    texts += [line.full_text for line in lines[1:]]
    return Draft(
        "bullet" if first.marker else "paragraph",
        [Piece(" ".join(text.split()), page.number) for text in texts],
        font,
        marker=first.marker,
        box=box_of(lines),
        first_left=first.text_left,
        left=last.text_left,
        fills_last_line=last.width > 12 * last.size and last.right > edge - 6 * last.size,
    )


def _paragraphs(runs: list[TextRun], edge: float, page: Page) -> list[list[TextRun]]:
    if len(runs) == 1:  # as in most cells
        return [runs]
    paragraphs: list[list[TextRun]] = []
    for group in _close_groups(runs_in(bands_of(runs)), page):
        steps = [below.baseline - above.baseline for above, below in pairwise(group)]
        # Text that flows round a picture wraps well before the column's edge.
        wraps = any(reads_on(above.text, below.text) for above, below in pairwise(group))
        own_edge = min(edge, right_of(group)) if wraps else edge
        paragraphs.append([group[0]])
        for line, step in zip(group[1:], steps, strict=True):
            spaced = step > min(steps) + 0.22 * line.size
            if _continues(paragraphs[-1], line, own_edge, spaced):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
    return paragraphs


def _close_groups(lines: list[TextRun], page: Page) -> list[list[TextRun]]:
    """Lines of one size that stand close under each other."""
    wrapped = [
        (below.baseline - above.baseline) / below.size
        for above, below in pairwise(lines)
        if reads_on(above.text, below.full_text) and not below.marker
    ]
    leading = median([step for step in wrapped if step < _WIDEST_LEADING] or [0.0])
    widest = max(1.85, 1.08 * leading)
    groups: list[list[TextRun]] = []
    for line in lines:
        # A figure's labels may stand between the lines of the paragraph beside it.
        group = next((each for each in groups[:-4:-1] if each[-1].overlaps(line)), None)
        if group and _is_close(group[-1], line, widest, page):
            group.append(line)
        else:
            groups.append([line])
    return groups


def _is_close(above: TextRun, below: TextRun, widest: float, page: Page) -> bool:
    if above.artwork or below.artwork or abs(above.size - below.size) > 0.12 * above.size:
        return False
    if crossing(page.horizontals, above.middle, below.middle, max(above.left, below.left) + 2):
        return False
    return below.baseline - above.baseline < widest * below.size


def _continues(paragraph: list[TextRun], line: TextRun, edge: float, spaced: bool) -> bool:
    """Whether a line goes on with a paragraph. `spaced`: the gap above it is wider than usual."""
    above = paragraph[-1]
    if patterns.FULL_STOPS_AND_PAGE.search(above.text):
        return False
    full = is_full(above, line, edge)
    runs_on = reads_on(above.text, line.text)
    if line.marker:
        # "see clause / 4.2 for" and "the range / - 40 to" only look like list items.
        inline = line.marker_width < 0.45 * line.size * (len(line.marker) + 1)
        level = abs(line.left - above.text_left) < 2
        wrapped = full and level and not spaced and not ends_sentence(above.text)
        return inline and wrapped and line.marker[0] in "(0123456789" and not paragraph[0].marker
    if runs_on and (full or not spaced):
        return True
    if spaced or (above.bold != line.bold and not (full and above.width > 20 * above.size)):
        return False
    first = paragraph[0]
    indented = line.left > first.left + 0.4 * line.size
    if first.marker and is_bullet(first.marker):
        if indented and not ends_sentence(above.text) and above.width > 12 * above.size:
            return True
        if not indented and (ends_sentence(above.text) or above is not first):
            return full and abs(line.left - above.left) < 2 and not ends_sentence(above.text)
    elif ends_sentence(above.text) and len(paragraph) > 1 and abs(line.left - above.left) > 5:
        return False
    # Words tied by no-break spaces move down together, and leave the line short.
    unfinished = not ends_sentence(above.text) and (line.text[-1] == "." or ". " in line.text)
    return full or (unfinished and above.width > 0.7 * (edge - above.left) > 12 * above.size)
