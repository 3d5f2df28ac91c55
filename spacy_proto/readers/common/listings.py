"""Finds the ASN.1 and OpenAPI listings of a specification that has lost its styles."""

import re
from collections.abc import Iterator

from spacy_proto.model.document import Line

_OPENING = re.compile(r"^[ \t]*(?:-- ?ASN1START\s*?$|openapi: ['\"]?3\.\d)", re.MULTILINE)
_LAST_LINE = re.compile(r"\s*-- ?ASN1STOP")
# "# " alone would be a comment in YAML.
_NEXT_CLAUSE = re.compile(r"(?:#+ )?(?:(?:[A-Z]|\d+)(?:\.\d+)+\s*[A-Z]|Annex [A-Z]+\b)|\s*```")


def set_listings_aside(text: str) -> tuple[str, list[list[Line]]]:
    """The text with spaces in place of its listings, and the lines of each listing."""
    if not _OPENING.search(text):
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
        if listing and _NEXT_CLAUSE.match(text):
            yield listing
            listing = []
        if text.strip() and (listing or _OPENING.match(text)):
            listing.append(Line(text.rstrip(), start, None, number))
            if _LAST_LINE.match(text):
                yield listing
                listing = []
        start += len(text) + 1
    if listing:
        yield listing
