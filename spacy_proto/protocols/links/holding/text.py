"""A document's prose, to be looked up by section or searched as a whole."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.model.protocol import Place

from ..cases.code_lists import MOST_LISTS, CodeList, code_lists
from ..specification import Specification
from . import patterns


class Paragraph(NamedTuple):
    text: str
    at: Place
    section: str | None


class Prose:
    def __init__(self, specification: Specification) -> None:
        self.specification = specification
        self._found: dict[re.Pattern[str], list[tuple[re.Match[str], Paragraph]]] = {}

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        blocks = (block for block in self.specification.blocks if block.kind in PROSE_KINDS)
        return [Paragraph(block.text, self.place(block), block.section) for block in blocks]

    @cached_property
    def code_lists(self) -> list[CodeList]:
        return code_lists(self.specification)[:MOST_LISTS]

    @cached_property
    def _by_section(self) -> dict[str | None, list[Paragraph]]:
        found: dict[str | None, list[Paragraph]] = {}
        for paragraph in self.paragraphs:
            found.setdefault(paragraph.section, []).append(paragraph)
        return found

    @cached_property
    def rows_of_boxes(self) -> dict[str | None, list[list[str]]]:
        """By section: the labels in each line of a drawing that is boxes side by side."""
        found: dict[str | None, list[list[str]]] = {}
        for block in self.specification.blocks:
            for line in block.lines if block.kind in ("artwork", "row") else ():
                if patterns.ROW_OF_BOXES.match(line.text):
                    labels = [label.strip() for label in line.text.split("|")[1:-1]]
                    found.setdefault(block.section, []).append(labels)
        return found

    def section(self, number: str | None) -> Sequence[Paragraph]:
        """A section's own paragraphs, without those of its subsections."""
        return self._by_section.get(number, ()) if number else ()

    def search(self, wording: re.Pattern[str], word: str) -> list[tuple[re.Match[str], Paragraph]]:
        """All matches. Only paragraphs with the `word` are tried, which is much quicker."""
        if wording not in self._found:
            likely = (each for each in self.paragraphs if word in each.text.lower())
            self._found[wording] = [
                (x, each) for each in likely for x in wording.finditer(each.text)
            ]
        return self._found[wording]

    def place(self, block: Block) -> Place:
        return self.specification.place(block)
