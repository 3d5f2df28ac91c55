"""What the first page says about the document."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from .model import Item, Paragraph, paragraphs_in

_LONGEST_COVER = 80  # paragraphs
_SPECIFICATION = re.compile(r"(3GPP|3G) T[SR] ?\d\d\.\w{2,3}(-\d+)* ?V ?\d", re.IGNORECASE)
_PROJECT = re.compile(r"(3rd|Third) Generation Partnership Project;?", re.IGNORECASE)
_AROUND_SUBJECT = re.compile(
    rf"{_PROJECT.pattern}|Technical Specification Group[^;\n]*;?|\(Release \w+\)", re.IGNORECASE
)


def _cover(items: Sequence[Item]) -> list[Paragraph]:
    paragraphs = (p for item in items for p in paragraphs_in(item) if p.text.strip())
    return list(takewhile(lambda p: p.level is None, islice(paragraphs, _LONGEST_COVER)))


def is_3gpp(items: Sequence[Item]) -> bool:
    """A manual may cite a specification, but does not open with its number and version."""
    cover = _cover(items)
    return any(_SPECIFICATION.match(p.plain) for p in cover[:3]) or any(
        p.style == "zt" and _PROJECT.match(p.plain) for p in cover
    )


def find_title(items: Sequence[Item], recorded: str | None) -> str | None:
    """What the page shows comes first: the file's properties are often a template's."""
    cover = _cover(items)
    if is_3gpp(items) and (subject := _subject(cover)):
        return subject
    shown = next((p.plain for p in cover if p.style == "title"), None)
    headings = (i.plain for i in items if isinstance(i, Paragraph) and i.level and i.plain)
    return shown or recorded or next(headings, None)


def _subject(cover: list[Paragraph]) -> str:
    lines = [p.text for p in cover if p.style == "zt"] or _unstyled_title_lines(cover)
    return " ".join(_AROUND_SUBJECT.sub("", "\n".join(lines)).split()).strip("; ")


def _unstyled_title_lines(cover: list[Paragraph]) -> list[str]:
    first = next((i for i, p in enumerate(cover) if _PROJECT.match(p.plain)), len(cover))
    last = next((i for i in range(first, len(cover)) if "(Release" in cover[i].plain), -1)
    return [p.text for p in cover[first : last + 1]]
