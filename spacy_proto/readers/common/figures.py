"""Finds the figures of which a text file has only the caption."""

import re
from collections.abc import Iterator, Sequence

from spacy_proto.model.document import Block
from spacy_proto.model.results import DocWarning

_FIGURE = re.compile(r"\s*Fig(?:ure|\.) ?((?:[A-Z]{1,2}[.-]?)?\d(?:[\w.–-]*\w)?)", re.IGNORECASE)
_NOTE = re.compile(r"\s*(?:NOTE|Key|Legend)\b", re.IGNORECASE)


def picture_warning(figure: str, section: str | None, line: int | None = None) -> DocWarning:
    place = f"{figure} in clause {section}" if section else figure
    return DocWarning("picture-figure", f"{place} is a picture and was not read", line=line)


def find_pictures(blocks: Sequence[Block]) -> Iterator[DocWarning]:
    """A figure that was read is a drawing or a table above its caption, or a drawing below."""
    above = None
    for index, block in enumerate(blocks):
        first = block.lines[0]
        if block.kind == "caption" and (figure := _FIGURE.match(first.text)):
            below = blocks[index + 1].kind if index + 1 < len(blocks) else None
            if above not in ("artwork", "row") and below != "artwork":
                yield picture_warning(f"Figure {figure[1]}", block.section, first.number)
        if not _NOTE.match(first.text):
            above = block.kind
