"""How far the text that explains a term reaches."""

import re
from collections.abc import Iterator, Sequence

from ..._blocks import join_lines
from .._placed import Passage
from .._sizes import SIZE, VARIABLE
from ._entries import content, follows, wrapped_name
from ._paragraphs import RULE, Paragraph, Paragraphs
from ._terms import Cue, Term

_LONGEST_ENTRY = 120
_DRAWING = re.compile(r"\+-\+-\+|^ *0 1 2 3 4 5|^ *0 {10,}1\b")
_ONLY_A_SIZE = re.compile(rf"(?i)\W*(?:(?:{SIZE}|{VARIABLE})[^.]{{0,30}})?")


def read_passage(text: Paragraphs, term: Term, chosen: Sequence[Term]) -> Passage | None:
    """The text up to where another of the `chosen` starts. None if it only repeats the name."""
    paragraph = term.paragraph
    if term.sentence is None:
        pieces = [*_opening(text, paragraph), *_body(text, paragraph, chosen)]
    else:
        turns = (
            other.sentence
            for other in chosen
            if other.paragraph is paragraph and other.cue > Cue.MENTION and other.sentence
        )
        stop = min((turn for turn in turns if turn > term.sentence), default=None)
        if term.cue == Cue.MENTION:
            stop = term.sentence + 1
        pieces = [sentence.text for sentence in paragraph.sentences[term.sentence : stop]]
        if stop is None and pieces[-1].endswith(":"):
            pieces += _body(text, paragraph, chosen)
    whole = join_lines(pieces)
    if whole.rstrip(":.") == paragraph.head:
        return None
    return Passage(whole, text.sheet[term.line].source)


def entry_lines(text: Paragraphs, paragraph: Paragraph) -> range:
    """An entry with what is indented under it."""
    sheet, head = text.sheet, text.sheet[paragraph.lines.start]
    limit = min(paragraph.lines.start + _LONGEST_ENTRY, len(sheet))
    for index in range(paragraph.lines.stop, limit):
        line = sheet[index]
        is_under = line.indent > head.indent or paragraph.kind == "heading"
        is_in_item = head.opens_item and line.indent == head.indent and not line.opens_item
        if _is_boundary(text, index) or not (is_under or is_in_item):
            return range(paragraph.lines.start, index)
    return range(paragraph.lines.start, limit)


def _is_boundary(text: Paragraphs, index: int) -> bool:
    line = text.sheet[index]
    is_drawn = index in text.drawn or bool(_DRAWING.search(line.text))
    return is_drawn or line.kind in ("heading", "caption", "matter")


def _opening(text: Paragraphs, paragraph: Paragraph) -> list[str]:
    sheet, first = text.sheet, paragraph.lines.start
    rest = [sheet[index].text for index in paragraph.lines[1:]]
    if paragraph.kind == "heading":
        return [paragraph.head, *rest]
    if rest and (wrapped := wrapped_name(sheet, first)):
        beside = content(sheet[first]).partition("  ")[2]
        return [paragraph.head, beside, wrapped[1], *rest[1:]]
    return [content(sheet[first]), *rest]


def _body(text: Paragraphs, paragraph: Paragraph, chosen: Sequence[Term]) -> Iterator[str]:
    """The lines after an entry's first paragraph, with tables reduced to their words."""
    sheet, first = text.sheet, paragraph.lines.start
    later = [term for term in chosen if term.line >= paragraph.lines.stop]
    entries = [term.line for term in later if term.sentence is None]
    stop = entry_lines(text, paragraph).stop
    if stop == paragraph.lines.stop and paragraph.kind != "heading":
        starts = {term.line for term in later if term.cue > Cue.MENTION}
        stop = _flush_stop(text, paragraph, starts)
    for index in range(paragraph.lines.stop, min([stop, *entries])):
        line = sheet[index]
        if "|" in sheet[first].text[: sheet[first].indent + 1] and not _continues_row(line.text):
            return
        if not RULE.match(line.text):
            yield line.text.replace("|", " ") if line.text[line.indent] == "|" else line.text


def _continues_row(line: str) -> bool:
    return bool(re.match(r" *\| +\|", line))


def _flush_stop(text: Paragraphs, paragraph: Paragraph, starts: set[int]) -> int:
    """Where an entry ends whose text is not indented.

    It has the next paragraph if it says nothing without it, and all of them if another field's
    description comes straight after. What follows the last entry is of the whole message.
    """
    sheet, head = text.sheet, text.sheet[paragraph.lines.start]
    stop = paragraph.lines.stop
    if "|" in head.text:
        return next((n for n in range(stop, stop + 20) if not follows(sheet, n)), stop)
    if sheet[stop - 1].indent > head.indent or head.opens_item or not paragraph.head:
        return stop
    is_bare = len(paragraph.lines) == 1 and _ONLY_A_SIZE.fullmatch(
        content(head).partition(paragraph.head)[2]
    )
    for index in range(stop, min(stop + _LONGEST_ENTRY, len(sheet))):
        if index in starts:
            return index
        following = text.at(index)
        if _is_boundary(text, index) or sheet[index].indent < head.indent:
            break
        if following and following.head and sheet[index].indent == head.indent:
            break
        if following and is_bare and index == paragraph.lines.stop:
            stop = entry_lines(text, following).stop
    return stop
