"""Follows the headings: which clause the text is in, and whether that clause is only matter."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .model import Item, Paragraph

_ANNEX = re.compile(r"(?:Annex|Appendix) ([A-Z]{1,2}\d?|\d+)\b(?: ?\(\w+\))?[ :.–-]*", re.I)
_NUMBER = re.compile(r"((?:\d{1,2}[A-Za-z]{0,2}|[A-Z]{1,2}(?=\.\d))(?:\.\d\w*|\.[A-Za-z]\b)*)\.?")
_LABEL = re.compile(r"(?:\w+ )?\(?(\w+(?:\.\w+)*)\W*")
_MATTER = re.compile(
    r"foreword|(table of )?contents|list of (figures|tables)|index|bibliography"
    r"|((list of )?(symbols and )?abbreviations)"
    r"|((normative|informative) )?references|(document )?(change( request)?|revision) (history|log)"
    r"|(document )?history|copyright( noti\w+)?|legal notices?|trademarks"
    r"|intellectual property rights|modal verbs terminology",
    re.IGNORECASE,
)
# A short line with no full stop, and no page number as it would have in the contents.
_TYPED_HEADING = re.compile(r"(\d+|[A-Z](?=\.))((?:\.\d+)*)[ \t]+[A-Z][^\t\n]{0,80}(?<![.,:;])")
_DEEPEST_MATTER = 2  # further down, "Contents" or "Index" is the name of a field
_ANNEX_LEVEL = 8  # 3GPP sets the titles of annexes in Heading 8 and 9


class Outline:
    def __init__(self, starts_with_cover: bool) -> None:
        self._clauses: list[tuple[int, str]] = []
        self._matter_level: int | None = _ANNEX_LEVEL if starts_with_cover else None

    @property
    def section(self) -> str | None:
        return self._clauses[-1][1] if self._clauses else None

    @property
    def in_matter(self) -> bool:
        return self._matter_level is not None

    def enter(self, heading: Paragraph) -> None:
        """An unnumbered heading stays in the numbered clause above it."""
        number, title = _split(heading)
        level = heading.level or 1
        if level >= _ANNEX_LEVEL and _ANNEX.match(heading_text(heading)):
            level = 0
        while self._clauses and self._clauses[-1][0] >= level:
            self._clauses.pop()
        if number:
            self._clauses.append((level, number))
        if self._matter_level is not None and level <= self._matter_level:
            self._matter_level = None
        if not self.in_matter and level <= _DEEPEST_MATTER and _MATTER.fullmatch(title):
            self._matter_level = max(level, 1)


def has_headings(items: Sequence[Item]) -> bool:
    return any(isinstance(item, Paragraph) and item.level and item.plain for item in items)


def with_headings(items: Sequence[Item]) -> Sequence[Item]:
    """In a document that uses no heading styles, only their numbers show the headings."""

    def promote(item: Item) -> Item:
        if isinstance(item, Paragraph) and (typed := _TYPED_HEADING.fullmatch(item.text.strip())):
            return replace(item, level=typed[2].count(".") + 1)
        return item

    return items if has_headings(items) else [promote(item) for item in items]


def heading_text(heading: Paragraph) -> str:
    label = heading.label if heading.label and _LABEL.fullmatch(heading.label) else ""
    return f"{label} {heading.plain}".strip()


def _split(heading: Paragraph) -> tuple[str | None, str]:
    """The clause number, and the title without it."""
    text = heading_text(heading)
    if annex := _ANNEX.match(text):
        return annex[1], text[annex.end() :]
    if heading.label and (label := _LABEL.fullmatch(heading.label)):
        return label[1], heading.plain
    first, _, title = text.partition(" ")
    number = _NUMBER.fullmatch(first)
    # "5G features" has no number, while clause "5A" is set off by a tab.
    if number and (first[-1].isdigit() or "." in first or "\t" in heading.text):
        return number[1], title
    return None, text
