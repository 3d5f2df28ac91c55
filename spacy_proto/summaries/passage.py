"""A document's sentences with their surroundings, in the stretches that get a summary."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, Self

from spacy_proto.model.document import Block, BlockKind

from . import patterns


class PassageSentence(NamedTuple):
    """A sentence and its place. `heading` and `chapter` are titles without their numbers."""

    text: str
    start: int
    kind: BlockKind
    block: int
    part: int  # how many headings stand before it
    section: str | None
    heading: str
    chapter: str
    lead_in: str | None = None


class SummaryPassage(NamedTuple):
    """The text that one summary is of: a paragraph, a section or a whole document."""

    title: str
    sentences: Sequence[PassageSentence]

    def sections(self) -> list[Self]:
        """What stands under each heading, up to the next one."""
        return [self._part(own) for _, own in groupby(self.sentences, lambda each: each.part)]

    def section(self, number: str) -> Self:
        """A section with those under it: 5.4 has 5.4.1, and not 5.41 or 5.4a."""
        prefix = f"{number.lower()}."
        return self._part(s for s in self.sentences if f"{s.section}.".lower().startswith(prefix))

    def within(self, start: int, end: int) -> Self:
        """The sentences that start between two characters."""
        return self._part(each for each in self.sentences if start <= each.start < end)

    def _part(self, sentences: Iterable[PassageSentence]) -> Self:
        own = list(sentences)
        return self._replace(title=own[0].heading if own else "", sentences=own)


def place_sentences(
    blocks: Sequence[Block], found: Iterable[tuple[int, str, str | None]]
) -> list[PassageSentence]:
    """Find the block and headings of each sentence, given as its start, text and lead-in."""
    surroundings = []
    part, heading, chapter = 0, "", ""
    for block in blocks:
        if block.kind == "heading":
            part, heading = part + 1, _title(block)
            if "." not in (block.section or ""):
                chapter = heading
        surroundings.append((part, block.section, heading, chapter))
    starts = [block.lines[0].start for block in blocks]
    return [
        PassageSentence(text, start, blocks[index].kind, index, *surroundings[index], lead_in)
        for start, text, lead_in in found
        for index in [bisect_right(starts, start) - 1]
        if not ((row := blocks[index].row) and row.is_header)
    ]


def _title(heading: Block) -> str:
    text, number = heading.text, (heading.section or "").lower()
    for label in (f"annex {number}", f"appendix {number}", number):
        gap = patterns.GAP_AFTER_NUMBER.match(text, len(label))
        if gap and text[: len(label)].lower() == label:
            return text[gap.end() :].strip()
    return text
