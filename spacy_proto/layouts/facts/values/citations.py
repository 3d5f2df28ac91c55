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


class CitedPart(NamedTuple):
    """A table, figure or section. `title` is its caption or heading."""

    title: str
    lines: Sequence[SheetLine]
    is_section: bool = False


def parts_cited(text: str, sheet: Sequence[SheetLine], home: int) -> Iterator[CitedPart]:
    """Look up what "see Table 3" or "Section 4.1" refers to, around the line `home`."""
    near = range(max(home - _REACH, 0), min(home + _REACH, len(sheet)))
    for found in islice(patterns.CITATION.finditer(text), _MOST_POINTERS):
        before = text[max(found.start() - 12, 0) : found.start()]
        is_elsewhere = patterns.OTHER_DOCUMENT_AFTER.match(text, found.end())
        if is_elsewhere or patterns.OTHER_DOCUMENT_BEFORE.search(before):
            continue
        kind, number = found["kind"].lower(), found["number"]
        if kind in ("table", "figure"):
            label = re.compile(rf"(?i)\s*{kind}\s{re.escape(number)}(?![-.]?\w)")
            hits = (n for n in near if sheet[n].kind == "caption" and label.match(sheet[n].text))
            yield from (_captioned_table(sheet, index) for index in islice(hits, 1))
        else:
            hits = (n for n in near if sheet[n].section == number and sheet[n].kind == "heading")
            for index in islice(hits, 1):
                own = [s for s in sheet[index : index + _LONGEST_PART] if s.section == number]
                yield CitedPart(sheet[index].text, own, is_section=True)


def _captioned_table(sheet: Sequence[SheetLine], caption: int) -> CitedPart:
    """The table of a caption: mostly above it in plain text, and below it in Word."""
    is_typed = sheet[caption].source.number is not None
    table = (is_typed and _table_beside(sheet, caption, -1)) or _table_beside(sheet, caption, 1)
    return CitedPart(sheet[caption].text, [sheet[caption], *table])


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
