"""Recognises a 3GPP specification that has no styles, and its cover, foreword and listings."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy_proto.model.document import Block, Document, Line

from . import patterns
from .matter import as_matter

_OPENING_CHARACTERS = 2000
_OPENING_BLOCKS = 40
_FIRST_CLAUSES = ("foreword", "introduction", "scope")


def has_cover(text: str) -> bool:
    """Whether a text has a specification's cover; a mention within a sentence does not count."""
    return patterns.SPEC_NUMBER_LINE.search(text[:_OPENING_CHARACTERS]) is not None


def mark_specification(document: Document, has_cover: bool) -> Document:
    """Mark the foreword, abbreviations, history and any cover as matter, and take its title."""
    blocks, title = list(_mark_standard_clauses(document.blocks)), document.title
    if has_cover:
        cover = " ".join(block.text for block in blocks[:_OPENING_BLOCKS])
        subject = patterns.SPEC_TITLE.search(cover[: 2 * _OPENING_CHARACTERS])
        title = subject[1] if subject else title
        # An excerpt may have none of the first clauses.
        end = next((index for index, block in enumerate(blocks) if _is_first_clause(block)), 0)
        blocks[:end] = [replace(as_matter(block), section=None) for block in blocks[:end]]
    return replace(document, title=title, blocks=tuple(blocks))


def _mark_standard_clauses(blocks: Iterable[Block]) -> Iterator[Block]:
    is_matter = False
    for block in blocks:
        if block.kind == "heading":
            is_matter = bool(patterns.STANDARD_CLAUSE.fullmatch(block.text))
        yield as_matter(block) if is_matter and block.kind != "heading" else block


def _is_first_clause(block: Block) -> bool:
    return block.kind == "heading" and block.text.lower().lstrip("1. ") in _FIRST_CLAUSES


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
