"""Follows the headings: which clause the text is in, and whether that clause is only matter."""

from collections.abc import Sequence
from dataclasses import replace

from . import patterns
from .model import Item, Table, WordParagraph

_DEEPEST_MATTER = 2  # further down, "Contents" or "Index" is the name of a field
_ANNEX_LEVEL = 8  # 3GPP sets the titles of annexes in Heading 8 and 9


class Outline:
    def __init__(self, starts_with_cover: bool) -> None:
        self._numbers: dict[int, str] = {}  # of the clauses that the text is in, by level
        self._matter_level: int | None = _ANNEX_LEVEL if starts_with_cover else None

    @property
    def section(self) -> str | None:
        return self._numbers[max(self._numbers)] if self._numbers else None

    @property
    def in_matter(self) -> bool:
        return self._matter_level is not None

    def enter(self, heading: WordParagraph) -> None:
        """Move into a heading's clause. An unnumbered one stays in the numbered clause above."""
        number, title = _number_and_title(heading)
        level = heading.level or 1
        if level >= _ANNEX_LEVEL and patterns.ANNEX.match(heading_text(heading)):
            level = 0
        self._numbers = {outer: each for outer, each in self._numbers.items() if outer < level}
        if number:
            self._numbers[level] = number
        if self._matter_level is not None and level <= self._matter_level:
            self._matter_level = None
        opens_matter = level <= _DEEPEST_MATTER and patterns.MATTER_TITLE.fullmatch(title)
        if opens_matter and not self.in_matter:
            self._matter_level = max(level, 1)


def has_headings(items: Sequence[Item]) -> bool:
    return any(isinstance(item, WordParagraph) and item.level and item.plain for item in items)


def with_headings(items: Sequence[Item]) -> Sequence[Item]:
    """Make headings of numbered lines, if the document uses no heading styles."""

    def promote(item: Item) -> Item:
        if isinstance(item, Table):
            return item
        typed = patterns.TYPED_HEADING.fullmatch(item.text.strip())
        return replace(item, level=typed[2].count(".") + 1) if typed else item

    return items if has_headings(items) else [promote(item) for item in items]


def heading_text(heading: WordParagraph) -> str:
    """A heading or caption as Word shows it, with its automatic number."""
    label = heading.label if patterns.AUTOMATIC_NUMBER.fullmatch(heading.label or "") else ""
    return f"{label} {heading.plain}".strip()


def _number_and_title(heading: WordParagraph) -> tuple[str | None, str]:
    text = heading_text(heading)
    if annex := patterns.ANNEX.match(text):
        return annex[1], text[annex.end() :]
    if heading.label and (label := patterns.AUTOMATIC_NUMBER.fullmatch(heading.label)):
        return label[1], heading.plain
    first, _, title = text.partition(" ")
    number = patterns.CLAUSE_NUMBER.fullmatch(first)
    # "5G features" has no number, while clause "5A" is set off by a tab.
    if number and (first[-1].isdigit() or "." in first or "\t" in heading.text):
        return number[1], title
    return None, text
