"""Recognises the cover of a 3GPP specification in plain text or Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.document import Block

from .headings import split_number

_OPENING_CHARACTERS = 2000
_OPENING_BLOCKS = 40
_IDENTITY = re.compile(
    r"^[\W_]{0,20}(?:ETSI T[SR] 1\d\d \d{3}(?:-\d+)? V\d|3GPP\s+T[SR]\s+\d\d\.\d{3}(?:-\d+)?"
    r"(?:\s+(?:V|version )\d|[^\w\n]{0,4}$)|3rd Generation Partnership Project[^\w\n]{0,4}$)",
    re.MULTILINE,
)
_TITLE = re.compile(r"Technical Specification Group [^;]{1,80};\s*(.{1,400}?)[;\s]*\(Release \d+\)")
_FIRST_CLAUSES = ("foreword", "introduction", "scope")
_NOT_OF_THE_SUBJECT = re.compile(r"foreword|(?:symbols and )?abbreviations", re.IGNORECASE)
_CITATION = re.compile(r"T[SR]\s\d\d\.\d{3}\s\[\d+\]")
_FEWEST_CITATIONS = 5


def opens_as_specification(text: str) -> bool:
    """A mention of a specification within a sentence does not count."""
    return _IDENTITY.search(text[:_OPENING_CHARACTERS]) is not None


def cites_as_specification(text: str) -> bool:
    """Whether an excerpt, which has no cover, keeps citing in the form "TS 23.501 [2]"."""
    return len(_CITATION.findall(text)) >= _FEWEST_CITATIONS


def mark_standard_clauses(blocks: Iterable[Block]) -> Iterator[Block]:
    """The foreword and the list of abbreviations are matter."""
    is_matter = False
    for block in blocks:
        if block.kind == "heading":
            is_matter = _NOT_OF_THE_SUBJECT.fullmatch(split_number(block.text)[1]) is not None
        yield replace(block, kind="matter") if is_matter and block.kind != "heading" else block


def specification_title(blocks: Sequence[Block]) -> str | None:
    cover = " ".join(block.text for block in blocks[:_OPENING_BLOCKS])
    match = _TITLE.search(cover[: 2 * _OPENING_CHARACTERS])
    return match[1] if match else None


def mark_cover(blocks: Sequence[Block]) -> list[Block]:
    """Whatever comes before the first clause is matter. An excerpt may have no such clause."""
    for count, block in enumerate(blocks):
        if block.kind == "heading" and block.text.lower().lstrip("1. ") in _FIRST_CLAUSES:
            cover = [replace(block, kind="matter", section=None) for block in blocks[:count]]
            return [*cover, *blocks[count:]]
    return list(blocks)
