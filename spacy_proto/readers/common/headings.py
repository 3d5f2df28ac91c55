"""Recognises the headings and captions of plain text."""

from typing import NamedTuple

from spacy_proto.model.document import Line, join_lines

from . import patterns
from .artwork import ends_sentence, is_drawn, reads_as_prose
from .paragraphs import indent_of, spare_columns

_LONGEST_HEADING = _LONGEST_CAPTION = 200
_MOST_CAPTION_LINES = 4


class TextHeading(NamedTuple):
    """A heading found in plain text. `length` counts its lines, with the underline."""

    number: str | None
    title: str
    length: int


def split_number(text: str) -> tuple[str | None, str]:
    """Split "3.1. Header" or "Annex A: Examples" into the bare number and the title."""
    match = patterns.NUMBERED_HEADING.match(text)
    if match is None or patterns.QUANTITY.match(text):
        return None, text
    return match["named"] or match["number"], match["title"]


def is_caption_text(text: str) -> bool:
    """Whether a paragraph of a markup language is short and opens as "Figure 3: Ports" does."""
    return len(text) < _LONGEST_CAPTION and patterns.CAPTION.match(text) is not None


def is_caption(lines: list[Line]) -> bool:
    return (
        len(lines) <= _MOST_CAPTION_LINES
        and patterns.CAPTION.match(lines[0].text) is not None
        and not (len(lines) > 2 and lines[-1].text.endswith(".") and indent_of(lines[0]) < 4)
        and not any(is_drawn(line.text) for line in lines[1:])
    )


def is_contents_entry(text: str) -> bool:
    return patterns.CONTENTS_ENTRY_END.search(text[-12:]) is not None


def _is_underline(line: Line, above: Line) -> bool:
    if line.text[-1] not in "-=~^*_#" or not patterns.UNDERLINE.fullmatch(line.text):
        return False
    title = above.text.strip()
    return "   " not in title and abs(len(line.text.strip()) - len(title)) <= 4 + len(title) // 4


class HeadingFinder:
    """Finds headings in order: whether a number opens a section depends on the section before."""

    def __init__(self, width: int, body_is_indented: bool) -> None:
        self._width = width
        self._body_is_indented = body_is_indented
        self._last: tuple[str, ...] = ()

    def find(self, lines: list[Line]) -> TextHeading | None:
        """The heading that a run of lines starts with, if any."""
        first = lines[0]
        is_enclosed = len(lines) == 3 and first.text == lines[2].text
        if is_enclosed and patterns.UNDERLINE.fullmatch(first.text):
            title = lines[1].text.strip()  # ruled above and below
            return None if "   " in title or "|" in title else TextHeading(*split_number(title), 3)
        text = first.text.strip()
        if len(text) > _LONGEST_HEADING:
            return None
        if (annex := patterns.BARE_ANNEX.fullmatch(text)) and not is_contents_entry(lines[-1].text):
            length = len(lines) if len(lines) <= 3 and lines[-1].text[-1] != "." else 1
            self._last = (annex[1],)
            return TextHeading(annex[1], join_lines(line.text for line in lines[1:length]), length)
        outdented = self._body_is_indented and not first.text[0].isspace()
        underlined = len(lines) > 1 and _is_underline(lines[1], first)
        number, title = split_number(text)
        if number is None and not (outdented or underlined or patterns.USUAL_TITLE.fullmatch(text)):
            return None
        if is_contents_entry(text) or is_drawn(text):
            return None
        if number is None:
            found = self._is_unnumbered_heading(lines, outdented, underlined)
            return TextHeading(None, text, 1 + underlined) if found else None
        length = 1 if underlined else self._count_lines(lines)
        title = join_lines([title, *(line.text for line in lines[1:length])])
        if is_contents_entry(lines[length - 1].text):
            return None
        if not underlined and not self._is_numbered_heading(lines, length, number, title):
            return None
        if number[0].isdigit() and text.lower().startswith(("appendix", "annex")):
            return TextHeading(None, title, length + underlined)  # its number is a section's too
        self._last = tuple(number.split("."))
        return TextHeading(number, title, length + underlined)

    def _count_lines(self, lines: list[Line]) -> int:
        """How many lines the title takes: it may wrap, or text may follow with no blank line."""
        if len(lines) == 1 or len(lines) > 4 or is_drawn(lines[1].text):
            return 1
        wrapped = spare_columns(lines[0], lines[1], self._width) < 12
        return len(lines) if wrapped and not lines[-1].text.endswith(".") else 1

    def _is_unnumbered_heading(self, lines: list[Line], outdented: bool, underlined: bool) -> bool:
        text = lines[0].text.strip()
        if patterns.USUAL_TITLE.fullmatch(text) and (len(lines) == 1 or outdented or underlined):
            # Deep in the text "Index" or "Scope" names a field.
            centred = abs(2 * indent_of(lines[0]) + len(text) - self._width) < 12
            return indent_of(lines[0]) == 0 or centred or " " in text or not self._last
        if not text[0].isalnum() or "   " in text or text[-1] in ".,;{" or "=" in text:
            return False
        if underlined:
            # Among numbered sections, what is underlined and indented heads a table.
            return indent_of(lines[0]) == 0 or (len(lines) == 2 and not self._last)
        if len(lines) > 1 or not outdented or is_caption(lines) or not text[0].isupper():
            return False
        if text.endswith(":"):
            return patterns.USUAL_TITLE.fullmatch(text[:-1]) is not None
        return not reads_as_prose(lines)

    def _is_numbered_heading(self, lines: list[Line], length: int, number: str, title: str) -> bool:
        first = lines[0]
        text = first.text.strip()
        named = not text.startswith(number) or text[:2].isalpha()
        if not named and not any(map(str.isalpha, title)):
            return False
        if "      " in text[len(number) + 8 :]:
            return False  # a numbered row of a table
        parts = tuple(number.split("."))
        follows = self._follows(parts)
        indent = indent_of(first)
        alone = length == len(lines)
        if indent == 0 and self._body_is_indented:
            if len(parts) == 1 and not follows and ("    " in text or title[:1].islower()):
                return False
            return follows or alone or (len(parts) > 1 and text[-1] != ",")
        if title[-1:] in (",", ";") or (title[:1].islower() and len(parts) == 1):
            return False
        if not alone and (spare_columns(first, lines[length], self._width) < 8 or len(parts) == 1):
            return False
        is_sentence = ends_sentence(title) and patterns.SENTENCE_WORD.search(title) is not None
        if named:
            return alone and not is_sentence and (indent == 0 or length == 1)
        if len(parts) > 1:
            return (follows or (indent == 0 and alone)) and not is_sentence
        if not follows or ends_sentence(title) or (number.isalpha() and not title.isupper()):
            return False
        centred = indent > 8 and abs(2 * indent + len(text) - self._width) < 10
        stands_out = indent == 0 or title.isupper() or (centred and title.istitle())
        return stands_out or bool(patterns.USUAL_TITLE.fullmatch(title))

    def _follows(self, parts: tuple[str, ...]) -> bool:
        """Whether a number may come next, allowing for one that was skipped."""
        for depth, part in enumerate(parts):
            before = self._last[depth] if depth < len(self._last) else "0"
            if part == before:
                continue
            if part.isdecimal() and before.isdecimal():
                step = int(part) - int(before)
            else:
                step = 1 if part == "A" or part[0] >= before[0] else 0
            return 0 < step <= 2 and all(rest in ("0", "1") for rest in parts[depth + 1 :])
        return len(parts) > len(self._last)
