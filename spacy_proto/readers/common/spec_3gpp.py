"""Recognises a 3GPP specification that has no styles, and its cover, foreword and listings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.document import Block, Document, Line

from . import patterns
from .headings import split_number

_OPENING_CHARACTERS = 2000
_OPENING_BLOCKS = 40
_FIRST_CLAUSES = ("foreword", "introduction", "scope")
_FEWEST_CITATIONS = 5


def has_cover(text: str) -> bool:
    """Whether a text has a specification's cover; a mention within a sentence does not count."""
    return patterns.SPEC_NUMBER_LINE.search(text[:_OPENING_CHARACTERS]) is not None


def has_citations(text: str) -> bool:
    """Whether an excerpt, which has no cover, keeps citing in the form "TS 23.501 [2]"."""
    return len(patterns.SPEC_CITATION.findall(text)) >= _FEWEST_CITATIONS


def mark_standard_clauses(blocks: Iterable[Block]) -> Iterator[Block]:
    """Mark the foreword and the list of abbreviations as matter."""
    is_matter = False
    for block in blocks:
        if block.kind == "heading":
            is_matter = bool(patterns.STANDARD_CLAUSE_TITLE.fullmatch(split_number(block.text)[1]))
        yield replace(block, kind="matter") if is_matter and block.kind != "heading" else block


def with_cover(document: Document) -> Document:
    """Take the title from a specification's cover, if it has one, and mark the cover as matter."""
    cover = " ".join(block.text for block in document.blocks[:_OPENING_BLOCKS])
    match = patterns.SPEC_TITLE.search(cover[: 2 * _OPENING_CHARACTERS])
    title = match[1] if match else document.title
    return replace(document, title=title, blocks=tuple(mark_cover(document.blocks)))


def mark_cover(blocks: Sequence[Block]) -> list[Block]:
    """Mark all before the first clause as matter. An excerpt may have no such clause."""
    for count, block in enumerate(blocks):
        if block.kind == "heading" and block.text.lower().lstrip("1. ") in _FIRST_CLAUSES:
            cover = [replace(block, kind="matter", section=None) for block in blocks[:count]]
            return [*cover, *blocks[count:]]
    return list(blocks)


def set_listings_aside(text: str) -> tuple[str, list[list[Line]]]:
    """The text with spaces in place of its ASN.1 and OpenAPI listings, and the lines of each."""
    if not patterns.LISTING_START.search(text):
        return text, []
    lines = text.split("\n")
    listings = list(_find_listings(lines))
    for listing in listings:
        for line in listing:
            index = (line.number or 1) - 1
            lines[index] = " " * len(lines[index])
    return "\n".join(lines), listings


def _find_listings(lines: list[str]) -> Iterator[list[Line]]:
    listing: list[Line] = []
    start = 0
    for number, text in enumerate(lines, 1):
        if listing and patterns.AFTER_LISTING.match(text):
            yield listing
            listing = []
        if text.strip() and (listing or patterns.LISTING_START.match(text)):
            listing.append(Line(text.rstrip(), start, None, number))
            if patterns.LISTING_END.match(text):
                yield listing
                listing = []
        start += len(text) + 1
    if listing:
        yield listing
