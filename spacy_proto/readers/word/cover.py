"""Reads a document's kind and title off its first page."""

from collections.abc import Sequence
from itertools import islice, takewhile

from . import patterns
from .model import Item, WordParagraph, paragraphs_in

_LONGEST_COVER = 80  # paragraphs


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
    lines = [p.text for p in cover if p.style == "zt"] or _unstyled_title_lines(cover)
    return " ".join(patterns.AROUND_SUBJECT.sub("", "\n".join(lines)).split()).strip("; ")


def _unstyled_title_lines(cover: list[WordParagraph]) -> list[str]:
    first = next(
        (i for i, p in enumerate(cover) if patterns.PROJECT_NAME.match(p.plain)), len(cover)
    )
    last = next((i for i in range(first, len(cover)) if "(Release" in cover[i].plain), -1)
    return [p.text for p in cover[first : last + 1]]
