"""Finds a document's kind, title and headings, and follows which clause the text is in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, islice, takewhile

from . import patterns
from .model import Item, Table, WordParagraph, paragraphs_in
from .typed_text import with_typed_text

_DEEPEST_MATTER = 2  # further down, "Contents" or "Index" is the name of a field
_ANNEX_LEVEL = 8  # 3GPP sets the titles of annexes in Heading 8 and 9
_LONGEST_COVER = 80  # paragraphs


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
        level = 0 if _is_annex_title(heading) else heading.level or 1
        self._numbers = {outer: each for outer, each in self._numbers.items() if outer < level}
        if number:
            self._numbers[level] = number
        if self._matter_level is not None and level <= self._matter_level:
            self._matter_level = None
        opens_matter = level <= _DEEPEST_MATTER and patterns.MATTER_TITLE.fullmatch(title)
        if opens_matter and not self.in_matter:
            self._matter_level = max(level, 1)


def heading_rank(heading: WordParagraph) -> int | None:
    return 1 if _is_annex_title(heading) else heading.level


def _is_annex_title(heading: WordParagraph) -> bool:
    return (heading.level or 1) >= _ANNEX_LEVEL and bool(
        patterns.ANNEX.match(heading_text(heading))
    )


def has_headings(items: Sequence[Item]) -> bool:
    return any(isinstance(item, WordParagraph) and item.level and item.plain for item in items)


def with_headings(items: Sequence[Item]) -> Sequence[Item]:
    """Parse pasted text. If the document uses no heading styles, numbered lines are headings."""

    def promote(item: Item) -> Item:
        if isinstance(item, Table) or item.kind:
            return item
        typed = patterns.TYPED_HEADING.fullmatch(item.text.strip())
        return replace(item, level=typed[2].count(".") + 1) if typed else item

    if has_headings(items):
        return with_typed_text(items, ranks_headings=False)
    return [promote(item) for item in with_typed_text(items, ranks_headings=True)]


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


def _cover(items: Sequence[Item]) -> list[WordParagraph]:
    paragraphs = (p for item in items for p in paragraphs_in(item) if p.text.strip())
    return list(takewhile(lambda p: p.level is None, islice(paragraphs, _LONGEST_COVER)))


def is_3gpp(items: Sequence[Item]) -> bool:
    """Whether it opens with a specification's number or title. A manual only cites one."""
    cover = _cover(items)
    return any(patterns.SPECIFICATION_ID.match(p.plain) for p in cover[:3]) or any(
        p.style == "zt" and patterns.PROJECT_NAME.match(p.plain) for p in cover
    )


def find_title(items: Sequence[Item], recorded: str | None) -> str | None:
    """The title on the page, or else the `recorded` one, which is often a template's."""
    cover = _cover(items)
    if is_3gpp(items) and (subject := _subject(cover)):
        return subject
    shown = next((p.plain for p in cover if p.style == "title"), None)
    headings = (i.plain for i in items if isinstance(i, WordParagraph) and i.level and i.plain)
    return shown or recorded or next(headings, None)


def _subject(cover: list[WordParagraph]) -> str:
    """A specification's title, less the names of the project and the group, and the release."""
    lines = [p.text for p in cover if p.style == "zt"]
    if not lines:
        rest = list(dropwhile(lambda p: not patterns.PROJECT_NAME.match(p.plain), cover))
        last = next((i for i, p in enumerate(rest) if "(Release" in p.plain), -1)
        lines = [p.text for p in rest[: last + 1]]
    return " ".join(patterns.AROUND_SUBJECT.sub("", "\n".join(lines)).split()).strip("; ")
