"""The tables, figures and sections of the same document that a description points to."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from spacy_proto.layouts.common.sheet import SheetLine

from . import list_patterns as patterns

# The bounds keep the work on a pointer constant, however long the document is.
_REACH = 3000
_MOST_POINTERS = 3
_LONGEST_PART = 300
_LEGEND_COLUMN = 16  # text that starts this far in is the key to a table
_CAPTIONED = ("table", "figure")


class CitedTable(NamedTuple):
    """A table or figure. `title` is its caption."""

    title: str
    lines: Sequence[SheetLine]


def sections_cited(text: str) -> Iterator[str]:
    """The numbers in "see Section 4.1"."""
    return (number for kind, number in _pointers(text) if kind not in _CAPTIONED)


def tables_cited(text: str, sheet: Sequence[SheetLine], home: int) -> Iterator[CitedTable]:
    """Look up what "see Table 3" or "Figure 2" refers to, around the line `home`."""
    near = range(max(home - _REACH, 0), min(home + _REACH, len(sheet)))
    for kind, number in _pointers(text):
        if kind in _CAPTIONED:
            label = re.compile(rf"(?i)\s*{kind}\s{re.escape(number)}(?![-.]?\w)")
            hits = (n for n in near if sheet[n].kind == "caption" and label.match(sheet[n].text))
            yield from (_captioned_table(sheet, index) for index in islice(hits, 1))


def _pointers(text: str) -> Iterator[tuple[str, str]]:
    for found in islice(patterns.CITATION.finditer(text), _MOST_POINTERS):
        before = text[max(found.start() - 12, 0) : found.start()]
        is_elsewhere = patterns.OTHER_DOCUMENT_AFTER.match(text, found.end())
        if not is_elsewhere and not patterns.OTHER_DOCUMENT_BEFORE.search(before):
            yield found["kind"].lower(), found["number"]


def _captioned_table(sheet: Sequence[SheetLine], caption: int) -> CitedTable:
    """The table of a caption: mostly above it in plain text, and below it in Word."""
    is_typed = sheet[caption].source.number is not None
    table = (is_typed and _table_beside(sheet, caption, -1)) or _table_beside(sheet, caption, 1)
    return CitedTable(sheet[caption].text, [sheet[caption], *table])


def _table_beside(sheet: Sequence[SheetLine], caption: int, step: int) -> list[SheetLine]:
    """The lines above (`step` -1) or below (1) a caption, up to prose or another title."""
    lines = []
    for index in range(caption + step, caption + step * _LONGEST_PART, step):
        if not 0 <= index < len(sheet):
            break
        line = sheet[index]
        is_prose = line.kind == "paragraph" and not patterns.WIDE_GAP.search(line.text.strip())
        if line.kind in ("heading", "caption") or (is_prose and line.indent < _LEGEND_COLUMN):
            break
        lines.append(line)
    return lines[::step]
