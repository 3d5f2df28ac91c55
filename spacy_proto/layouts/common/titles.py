"""The name and figure number of a diagram."""

from collections.abc import Sequence
from itertools import takewhile

from spacy_proto.model.document import join_lines
from spacy_proto.text.patterns import WORD

from . import patterns, title_patterns
from .sheet import SheetLine
from .strokes import find_rules

_CAPTION_REACH = 8
_CAPTION_LINES = 3
_RULE_REACH = 4
_TALLEST_FIGURE = 60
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
    if _has_caption_above(sheet, lines.start, caption):
        caption = lines.start - 1
    if caption is not None and (found := patterns.CAPTION.match(_paragraph(sheet, caption))):
        figure, name = found[1], found[3].strip(" .") or None
    if not name and _is_title(sheet, lines.stop):
        below = sheet[lines.stop]
        if below.indent >= max(left + 4, _CENTRED_INDENT) and not below.opens_item:
            name = _without_codes(below.text)
    # A title may also stand between the ruler and the box. One of several names only a part.
    inside = [
        index for index in lines if title_patterns.TITLE_OF_A_PART.fullmatch(sheet[index].text)
    ]
    is_only = len(inside) == 1 and not _has_rules(sheet[lines.start : inside[0]])
    for index in (*inside, lines.start - 1) if is_only or not inside else ():
        if not name and _is_title(sheet, index):
            name = _without_codes(sheet[index].text)
    return (" ".join(name.split()) if name else None), figure


def section_titles(sheet: Sequence[SheetLine]) -> list[str | None]:
    """For each line, the title of the heading that it stands under.

    A title such as "Format" gives way to that of the section which it is part of.
    """
    titles: list[str | None] = []
    by_section: dict[str, str | None] = {}
    title = None
    for index, line in enumerate(sheet):
        if line.kind == "heading" and line.opens_block:
            title = heading_title(_paragraph(sheet, index)) or None
            section = line.section or ""
            if title and not words_of(title):
                outer = by_section.get(section) or by_section.get(section.rpartition(".")[0])
                title = outer or title
            by_section.setdefault(section, title)
        titles.append(title)
    return titles


def heading_title(heading: str) -> str:
    return patterns.SECTION_NUMBER.sub("", " ".join(heading.split()))


def words_of(title: str) -> set[str]:
    """A title's words, in lower case and the singular, but for those such as "the" and "format"."""
    words = WORD.findall(title.lower())
    return {w.removesuffix("s") or w for w in words if not title_patterns.COMMON_WORD.fullmatch(w)}


def own_words(title: str) -> set[str]:
    """The words that tell a title from others: "lamp" in "Format of the Lamp Option"."""
    return {word for word in words_of(title) if not title_patterns.KIND_WORD.fullmatch(word)}


def _has_rules(lines: Sequence[SheetLine]) -> bool:
    return any(find_rules(line.text) for line in lines)


def _without_codes(text: str) -> str:
    """Cut "Lamp object: Class = 1, Kind = 2" to "Lamp object"."""
    return title_patterns.CODE_IN_TITLE.sub("", text).strip(" :,")


def _has_caption_above(sheet: Sequence[SheetLine], start: int, below: int | None) -> bool:
    """Whether the caption over a figure is its own. Then any `below` is the next figure's."""
    if not start or not _is_caption(sheet[start - 1]):
        return False
    if below is not None and not _has_rules(sheet[below + 1 : below + 1 + _RULE_REACH]):
        return False
    above = sheet[max(start - _TALLEST_FIGURE, 0) : start - 1]
    drawn = list(
        takewhile(lambda line: line.kind == "artwork" and not _is_caption(line), above[::-1])
    )
    if not drawn:
        return not _has_rules(above[-3:])
    # It stands between two figures. The upper one may have its own caption over it.
    has_own = len(drawn) < len(above) and _is_caption(above[-len(drawn) - 1])
    return below is None and (has_own or not _has_rules(above[-3:]))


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
    text = _without_codes(line.text)
    runs_on = index + 1 < len(sheet) and not sheet[index + 1].after_gap
    return (
        (line.after_gap or line.opens_item)
        and line.kind != "heading"
        and not (runs_on and patterns.LOWER_CASE_WORD.search(sheet[index + 1].text))
        and not patterns.CAPTION.match(text)
        and bool(patterns.TITLE_OPENING.match(text))
        and len(text.split()) <= _TITLE_WORDS
        and not patterns.SIGN_OF_SENTENCE.search(text)
        and bool(words_of(text) if "=" not in line.text else own_words(text))
    )
