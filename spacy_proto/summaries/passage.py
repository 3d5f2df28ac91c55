"""A document's sentences with their surroundings, in the stretches that get a summary."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from spacy_proto.model.document import Block, BlockKind

_AFTER_NUMBER = re.compile(r"[.:]?\s")


class Sentence(NamedTuple):
    """`heading` and `chapter` are titles without their numbers. `part` counts the headings."""

    text: str
    start: int
    kind: BlockKind
    block: int
    part: int
    section: str | None
    heading: str
    chapter: str


class Passage(NamedTuple):
    """A paragraph, a section or a whole document."""

    title: str
    sentences: Sequence[Sentence]


def place_sentences(blocks: Sequence[Block], found: Iterable[tuple[int, str]]) -> list[Sentence]:
    """`found` holds each sentence's start in the text, and its words."""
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
        Sentence(text, start, blocks[index].kind, index, *surroundings[index])
        for start, text in found
        for index in [bisect_right(starts, start) - 1]
    ]


def sections(sentences: Sequence[Sentence]) -> Iterator[Passage]:
    """What stands under each heading, up to the next one."""
    for _, group in groupby(sentences, key=lambda sentence: sentence.part):
        own = list(group)
        yield Passage(own[0].heading, own)


def passage_within(passage: Passage, start: int, end: int) -> Passage:
    """The sentences that start between two places, under the heading of the first."""
    own = [sentence for sentence in passage.sentences if start <= sentence.start < end]
    return Passage(own[0].heading if own else "", own)


def section_of(passage: Passage, number: str) -> Passage:
    """A section with those under it: 5.4 has 5.4.1, and not 5.41 or 5.4a."""
    prefix = f"{number.lower()}."
    own = [each for each in passage.sentences if f"{each.section}.".lower().startswith(prefix)]
    return Passage(own[0].heading if own else "", own)


def _title(heading: Block) -> str:
    text, number = heading.text, (heading.section or "").lower()
    for label in (f"annex {number}", f"appendix {number}", number):
        if text[: len(label)].lower() == label and (gap := _AFTER_NUMBER.match(text, len(label))):
            return text[gap.end() :].strip()
    return text
