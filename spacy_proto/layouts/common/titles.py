"""The name and figure number of a diagram."""

from collections.abc import Sequence

from spacy_proto.model.document import join_lines

from . import patterns
from .sheet import SheetLine
from .strokes import find_rules

_CAPTION_REACH = 8
_CAPTION_LINES = 3
_TITLE_WORDS = 9
_CENTRED_INDENT = 8


def find_title(
    sheet: Sequence[SheetLine], lines: range, left: int
) -> tuple[str | None, str | None]:
    """A diagram's own name and its figure number, each None where it has none.

    `left` is the column of its left edge.
    """
    name = figure = None
    caption = _caption_below(sheet, lines)
    if caption is None and lines.start and _is_caption(sheet[lines.start - 1]):
        is_of_figure_above = any(
            find_rules(line.text) for line in sheet[max(lines.start - 4, 0) : lines.start - 1]
        )
        caption = None if is_of_figure_above else lines.start - 1
    if caption is not None and (found := patterns.CAPTION.match(_paragraph(sheet, caption))):
        figure, name = found[1], found[3].strip(" .") or None
    if not name and _is_title(sheet, lines.stop):
        below = sheet[lines.stop]
        if below.indent >= max(left + 4, _CENTRED_INDENT):
            name = below.text.strip()
    if not name and _is_title(sheet, lines.start - 1):
        name = sheet[lines.start - 1].text.strip(" :")
    return (" ".join(name.split()) if name else None), figure


def section_titles(sheet: Sequence[SheetLine]) -> list[str | None]:
    """For each line, the title of the heading that it stands under."""
    titles: list[str | None] = []
    title = None
    for index, line in enumerate(sheet):
        if line.kind == "heading" and line.opens_block:
            title = heading_title(_paragraph(sheet, index)) or None
        titles.append(title)
    return titles


def heading_title(heading: str) -> str:
    return patterns.SECTION_NUMBER.sub("", " ".join(heading.split()))


def _caption_below(sheet: Sequence[SheetLine], lines: range) -> int | None:
    """The line of the caption, which may follow a note or a legend, but no other diagram."""
    for index in range(lines.stop, min(lines.stop + _CAPTION_REACH, len(sheet))):
        line = sheet[index]
        if _is_caption(line):
            return index
        if line.kind == "heading" or find_rules(line.text):
            break
    return None


def _is_caption(line: SheetLine) -> bool:
    found = patterns.CAPTION.match(line.text)
    if not found:
        return False
    is_set_off = found[2].strip() not in ("", ".") or line.indent >= _CENTRED_INDENT
    return line.kind == "caption" or (is_set_off and not found[3][:1].islower())


def _paragraph(sheet: Sequence[SheetLine], first: int) -> str:
    lines = [sheet[first].text]
    for line in sheet[first + 1 : first + _CAPTION_LINES]:
        if line.after_gap or line.opens_block or find_rules(line.text):
            break
        lines.append(line.text)
    return join_lines(lines)


def _is_title(sheet: Sequence[SheetLine], index: int) -> bool:
    """Whether a line stands by itself, and has a few words that make no sentence."""
    if not 0 <= index < len(sheet):
        return False
    line = sheet[index]
    text = line.text.strip()
    runs_on = index + 1 < len(sheet) and not sheet[index + 1].after_gap
    return (
        line.after_gap
        and line.kind != "heading"
        and not (runs_on and patterns.LOWER_CASE_WORD.search(sheet[index + 1].text))
        and not patterns.CAPTION.match(text)
        and bool(patterns.TITLE_OPENING.match(text))
        and len(text.split()) <= _TITLE_WORDS
        and not patterns.SIGN_OF_SENTENCE.search(text)
    )
