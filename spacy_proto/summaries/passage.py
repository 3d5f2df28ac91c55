"""A document's sentences with their surroundings, in the stretches that get a summary."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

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


class Passage(NamedTuple):
    """A paragraph, a section or a whole document."""

    title: str
    sentences: Sequence[PassageSentence]


def place_sentences(
    blocks: Sequence[Block], found: Iterable[tuple[int, str]]
) -> list[PassageSentence]:
    """Find the block and headings of each sentence, which is given as its start and its text."""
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
        PassageSentence(text, start, blocks[index].kind, index, *surroundings[index])
        for start, text in found
        for index in [bisect_right(starts, start) - 1]
    ]


def sections(sentences: Sequence[PassageSentence]) -> Iterator[Passage]:
    """Yield what stands under each heading, up to the next one."""
    for _, group in groupby(sentences, key=lambda sentence: sentence.part):
        own = list(group)
        yield Passage(own[0].heading, own)


def passage_within(passage: Passage, start: int, end: int) -> Passage:
    """Take the sentences that start between two places, under the heading of the first."""
    own = [sentence for sentence in passage.sentences if start <= sentence.start < end]
    return Passage(own[0].heading if own else "", own)


def section_of(passage: Passage, number: str) -> Passage:
    """Take a section with those under it: 5.4 has 5.4.1, and not 5.41 or 5.4a."""
    prefix = f"{number.lower()}."
    own = [each for each in passage.sentences if f"{each.section}.".lower().startswith(prefix)]
    return Passage(own[0].heading if own else "", own)


def _title(heading: Block) -> str:
    text, number = heading.text, (heading.section or "").lower()
    for label in (f"annex {number}", f"appendix {number}", number):
        gap = patterns.GAP_AFTER_NUMBER.match(text, len(label))
        if gap and text[: len(label)].lower() == label:
            return text[gap.end() :].strip()
    return text
