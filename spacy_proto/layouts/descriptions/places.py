"""Where to look for the descriptions of a figure, and how much each place is worth."""

from collections.abc import Iterator
from typing import NamedTuple

from ..common.names import name_key
from . import patterns
from .paragraphs import Paragraph, Paragraphs

_LINES_AFTER = 500
_LINES_BEFORE = 100
_LINES_OF_PARENTS = 400
_MOST_RIVALS = 200

# What a term loses by where it stands.
IN_SUBSECTION = 1.0
BEFORE_FIGURE = 2.4
_PAST_OTHER_FIGURE = 2.0
_IN_OTHER_SECTION = 5.0
FAR_BEFORE = 6.5


class Place(NamedTuple):
    """A paragraph to search, and what a match in it loses for where it stands.

    `rivals` are the keys of the names in other figures between ours and the paragraph.
    """

    paragraph: Paragraph
    penalty: float
    rivals: frozenset[str] = frozenset()


def places_around(text: Paragraphs, figure: range) -> list[Place]:
    """The paragraphs worth reading: those after the figure, then those before, nearest first."""
    return [*_after(text, figure), *_before(text, figure)]


def is_within(inner: str | None, outer: str | None) -> bool:
    """Whether one section is part of another, as "3.1.2" is of "3"."""
    return bool(inner and outer and inner.startswith(f"{outer}."))


def _after(text: Paragraphs, figure: range) -> Iterator[Place]:
    sheet, home = text.sheet, text.sheet[figure.start].section
    past_figure = has_seen_text = in_glossary = is_below = False
    other_sections = 0
    rivals: frozenset[str] = frozenset()
    for index in range(figure.stop, min(figure.stop + _LINES_AFTER, len(sheet))):
        # A field may have a section of its own, but far entries are of other things.
        is_far = other_sections > 1 or (is_below and past_figure and not in_glossary)
        if index in text.drawn:
            # Figures that follow each other closely share the text after them.
            past_figure = has_seen_text
            if len(rivals) < _MOST_RIVALS:
                rivals |= {name_key(cell) for cell in sheet[index].text.split("|")[1:]}
        elif is_far and has_seen_text and sheet[index].kind != "heading":
            continue
        elif paragraph := text.at(index):
            if paragraph.kind == "heading":
                is_glossary = bool(patterns.GLOSSARY_TITLE.search(paragraph.head))
                in_glossary = is_glossary and not other_sections
                is_below = in_glossary or is_within(sheet[index].section, home)
                other_sections += not is_below
            if other_sections and past_figure:
                return
            if not is_far or paragraph.kind == "heading":
                moved = _IN_OTHER_SECTION if other_sections else IN_SUBSECTION * is_below
                yield Place(paragraph, moved + _PAST_OTHER_FIGURE * past_figure, rivals)
            has_seen_text = has_seen_text or _has_content(paragraph)


def _before(text: Paragraphs, figure: range) -> Iterator[Place]:
    sheet, home = text.sheet, text.sheet[figure.start].section
    past_figure = has_seen_text = has_left = False
    section, is_above = home, False
    for index in range(figure.start - 1, max(figure.start - _LINES_OF_PARENTS, -1), -1):
        if sheet[index].section != section:
            section = sheet[index].section
            is_above = is_within(home, section)
        is_ours, is_near = is_above or section == home, figure.start - index < _LINES_BEFORE
        has_left = has_left or not (is_ours and is_near)
        if index in text.drawn:
            past_figure = has_seen_text
        elif (is_ours or is_near) and (paragraph := text.at(index)):
            # The entries of another section are of its own figure, unless the name is a rare one.
            if has_left or (is_above and paragraph.kind != "prose"):
                if paragraph.kind == "entry":
                    yield Place(paragraph, FAR_BEFORE)
            # The heading over a figure names the message, and not a field of it.
            elif paragraph.kind != "heading":
                moved = IN_SUBSECTION if is_above else _PAST_OTHER_FIGURE * past_figure
                yield Place(paragraph, BEFORE_FIGURE + moved)
            has_seen_text = has_seen_text or _has_content(paragraph)


def _has_content(paragraph: Paragraph) -> bool:
    """Whether it is more than a title or a line that leads to the next figure."""
    if paragraph.kind == "entry" and paragraph.text.rstrip(":") != paragraph.head:
        return True
    is_long = len(paragraph.lines) > 2 or len(paragraph.sentences) > 1
    return is_long and not paragraph.leads_in
