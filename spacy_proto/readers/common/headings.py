"""Recognises the headings and captions of plain text."""

import re
from typing import NamedTuple

from spacy_proto.model.document import Line, join_lines

from .artwork import ends_sentence, is_drawn, reads_as_prose
from .paragraphs import indent_of, spare_room

_NUMBERED = re.compile(
    r"(?:(?i:appendix|annex|chapter) +(?P<named>(?:[A-Z]|[IVX]+|\d{1,2})(?:\.\d{1,3})*)\b[.:]?"
    r"(?:\s+|$)(?![a-z,)])"
    r"|(?P<number>(?:\d{1,2}[A-Z]?|[A-Z](?=\.)|[A-Z]\d(?=\.)|[IVX]{2,4}(?=\.))"
    r"(?:\.\d{1,3}[A-Za-z]?)*)[.:]?\s+)"
    r"[-–: ]*(?P<title>.*)"
)
_CAPTION = re.compile(
    r"\s*+(?:Figure|FIGURE|Fig\.|Table|TABLE)\s+(?:[A-Z]?[.-]?\d[\w.-]{0,20}?|[A-Z]|[IVX]+)"
    r"(?:\.?$|\s*:|\.\s|\s+[-–—]|\s\s+[A-Z]|\s(?=[A-Z][a-z]))"
)
_QUANTITY = re.compile(
    r"\d\d?[GKVW] |\d+(?:\.\d+)? (?:[kMG](?:Hz|bps|b|B)|V(?:DC|AC)?|W|mm|kg|inch|MP)\b"
)
_ANNEX = re.compile(r"Annex ([A-Z]{1,2}) \((?i:normative|informative)\):")
_UNDERLINE = re.compile(r"\s*([-=~^*_#])\1{2,}")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?\. ?\.|\.\s|\s\s|\t)\s?(?:\d{1,4}|[ivx]{1,5})$")
_USUAL_TITLE = re.compile(
    r"abstract|introduction|overview|summary|preface|foreword|scope|(?:table of )?contents|index"
    r"|status of th(?:is|e) (?:memo|document)|copyright notice|full copyright statement|glossary"
    r"|(?:security|iana) considerations?|acknowledge?ments?|references|bibliography"
    r"|(?:author|editor|chair)(?:'s|s'|s)? address(?:es)?",
    re.IGNORECASE,
)
_VERB = re.compile(r" (?:the|is|are|has|have|be|can|will|may|must|shall|should|MUST|SHOULD|MAY) ")
_LONGEST_HEADING = 200
_MOST_CAPTION_LINES = 4


class Heading(NamedTuple):
    """`length` counts the lines that it takes, with its underline."""

    number: str | None
    title: str
    length: int


def split_number(text: str) -> tuple[str | None, str]:
    """Part "3.1. Header" or "Annex A: Examples" into the bare number and the title."""
    match = _NUMBERED.match(text)
    if match is None or _QUANTITY.match(text):
        return None, text
    return match["named"] or match["number"], match["title"]


def is_bare_annex(text: str) -> bool:
    """3GPP puts the title of an annex on the line below its letter."""
    return _ANNEX.fullmatch(text.strip()) is not None


def opens_as_caption(text: str) -> bool:
    return _CAPTION.match(text) is not None


def is_caption(lines: list[Line]) -> bool:
    return (
        len(lines) <= _MOST_CAPTION_LINES
        and opens_as_caption(lines[0].text)
        and not (len(lines) > 2 and lines[-1].text.endswith(".") and indent_of(lines[0]) < 4)
        and not any(is_drawn(line.text) for line in lines[1:])
    )


def is_contents_entry(text: str) -> bool:
    return _CONTENTS_ENTRY.search(text[-12:]) is not None


def is_underline(line: Line, above: Line) -> bool:
    if line.text[-1] not in "-=~^*_#" or not _UNDERLINE.fullmatch(line.text):
        return False
    title = above.text.strip()
    return "   " not in title and abs(len(line.text.strip()) - len(title)) <= 4 + len(title) // 4


class HeadingFinder:
    """Reads runs in order: whether a number opens a section depends on the section before."""

    def __init__(self, width: int, body_is_indented: bool) -> None:
        self._width = width
        self._body_is_indented = body_is_indented
        self._last: tuple[str, ...] = ()

    def find(self, lines: list[Line]) -> Heading | None:
        """The heading that a run starts with."""
        if (
            len(lines) == 3
            and lines[0].text == lines[2].text
            and _UNDERLINE.fullmatch(lines[0].text)
        ):
            title = lines[1].text.strip()  # ruled above and below
            return (
                Heading(*split_number(title), 3)
                if "   " not in title and "|" not in title
                else None
            )
        first = lines[0]
        text = first.text.strip()
        if len(text) > _LONGEST_HEADING:
            return None
        if (annex := _ANNEX.fullmatch(text)) and not is_contents_entry(lines[-1].text):
            length = len(lines) if len(lines) <= 3 and lines[-1].text[-1] != "." else 1
            self._last = (annex[1],)
            return Heading(annex[1], join_lines(line.text for line in lines[1:length]), length)
        outdented = self._body_is_indented and not first.text[0].isspace()
        underlined = len(lines) > 1 and is_underline(lines[1], first)
        number, title = split_number(text)
        if number is None and not (outdented or underlined or _USUAL_TITLE.fullmatch(text)):
            return None
        if is_contents_entry(text) or is_drawn(text):
            return None
        if number is None:
            found = self._is_unnumbered_heading(lines, outdented, underlined)
            return Heading(None, text, 1 + underlined) if found else None
        length = 1 if underlined else self._count_lines(lines)
        title = join_lines([title, *(line.text for line in lines[1:length])])
        if is_contents_entry(lines[length - 1].text):
            return None
        if not underlined and not self._is_numbered_heading(lines, length, number, title):
            return None
        if number[0].isdigit() and text.lower().startswith(("appendix", "annex")):
            return Heading(None, title, length + underlined)  # its number is a section's too
        self._last = tuple(number.split("."))
        return Heading(number, title, length + underlined)

    def _count_lines(self, lines: list[Line]) -> int:
        """Tell a wrapped title from text that follows it with no blank line."""
        if len(lines) == 1 or len(lines) > 4 or is_drawn(lines[1].text):
            return 1
        wrapped = spare_room(lines[0], lines[1], self._width) < 12
        return len(lines) if wrapped and not lines[-1].text.endswith(".") else 1

    def _is_unnumbered_heading(self, lines: list[Line], outdented: bool, underlined: bool) -> bool:
        text = lines[0].text.strip()
        if _USUAL_TITLE.fullmatch(text) and (len(lines) == 1 or outdented or underlined):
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
            return _USUAL_TITLE.fullmatch(text[:-1]) is not None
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
        if not alone and (spare_room(first, lines[length], self._width) < 8 or len(parts) == 1):
            return False
        is_sentence = ends_sentence(title) and _VERB.search(title) is not None
        if named:
            return alone and not is_sentence and (indent == 0 or length == 1)
        if len(parts) > 1:
            return (follows or (indent == 0 and alone)) and not is_sentence
        if not follows or ends_sentence(title) or (number.isalpha() and not title.isupper()):
            return False
        centred = indent > 8 and abs(2 * indent + len(text) - self._width) < 10
        return (
            indent == 0
            or title.isupper()
            or bool(_USUAL_TITLE.fullmatch(title))
            or (centred and title.istitle())
        )

    def _follows(self, parts: tuple[str, ...]) -> bool:
        """Whether a number may come next, allowing for one that was skipped."""
        for depth, part in enumerate(parts):
            before = self._last[depth] if depth < len(self._last) else "0"
            if part == before:
                continue
            if part.isdecimal() and before.isdecimal():
                step = int(part) - int(before)
            else:
                step = 1 if part != before and (part == "A" or part[0] >= before[0]) else 0
            return 0 < step <= 2 and all(rest in ("0", "1") for rest in parts[depth + 1 :])
        return len(parts) > len(self._last)
