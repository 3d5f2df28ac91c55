"""Warns of figures that are pictures, of which only the caption was read."""

from dataclasses import replace

from spacy_proto.model.document import Document
from spacy_proto.model.results import DocWarning

from . import patterns


def picture_warning(figure: str, section: str | None, line: int | None = None) -> DocWarning:
    place = f"{figure} in clause {section}" if section else figure
    return DocWarning("picture-figure", f"{place} is a picture and was not read", line=line)


def with_picture_warnings(document: Document) -> Document:
    """Warn of each figure's caption with no drawing or table above it, and no drawing below."""
    blocks, above, warnings = document.blocks, None, []
    for index, block in enumerate(blocks):
        first = block.lines[0]
        if block.kind == "caption" and (figure := patterns.FIGURE_NUMBER.match(first.text)):
            below = blocks[index + 1].kind if index + 1 < len(blocks) else None
            if above not in ("artwork", "row", "grid") and below not in ("artwork", "grid"):
                warnings.append(picture_warning(f"Figure {figure[1]}", block.section, first.number))
        if not patterns.FIGURE_NOTE.match(first.text):
            above = block.kind
    return replace(document, warnings=(*document.warnings, *warnings))
