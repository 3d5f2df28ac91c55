"""Decides which requirement a heading, row or paragraph is about, and which ids are chance."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_proto.model.document import Block
from spacy_proto.text.answer_patterns import DEMAND, OTHER_QUESTION, REMARK_HEADER, TITLE_HEADER
from spacy_proto.text.lead_ins import is_title

from . import named_patterns as patterns
from .bm25 import stems
from .identifiers import Identifiers, Mention, Name, words_of
from .passages import Passage

WINDOW = 100  # characters looked at beside an identifier
_LONGEST_PART, _MOST_PARTS = 600, 12
# A document with this many identifiers beside their titles, or long titles alone, is a statement
# of conformance. There, "R1" and "Session lock" need nothing else to show what they are.
_FEWEST_IDS, _FEWEST_TITLES, _LONG_TITLE = 2, 5, 3
_FEWEST_OWN_WORDS = 2


class Part(NamedTuple):
    """A row's cell, or any other block's text."""

    text: str
    header: str = ""
    column: int = 0


class Topic(NamedTuple):
    """What a block is about. `part` names it, and `rest` is what follows the identifier there."""

    names: tuple[Name, ...]
    part: Part
    rest: str = ""


def parts_of(block: Block) -> list[Part]:
    if not block.row:
        return [Part(block.text[:_LONGEST_PART])]
    cells = [cell for cell in block.row.cells if cell.text][:_MOST_PARTS]
    return [Part(x.text[:_LONGEST_PART], (x.header or "").lower(), x.column) for x in cells]


def is_demand(text: str) -> bool:
    """Whether a text is worded as a requirement or a question is."""
    return bool(DEMAND.search(text) or patterns.COMPONENT_MUST.search(text))


def words_before(text: str, mention: Mention) -> str:
    return text[max(mention.start - WINDOW, 0) : mention.start]


class Naming:
    """Finds the requirements that one document's blocks name."""

    def __init__(
        self, identifiers: Identifiers, blocks: Sequence[Block], is_built_in: bool
    ) -> None:
        self._ids = identifiers
        confirmed, titles = set(), set()
        for parts in map(parts_of, blocks):
            for part, mention in self._first_mentions(parts):
                if mention.is_whole and self._agrees(mention, part, parts):
                    confirmed.add(mention.names[0])
            long = [part.text for part in parts if len(words_of(part.text)) >= _LONG_TITLE]
            titles |= {identifiers.worded(text, None) for text in long}
        self._trusts_ids = len(confirmed) >= _FEWEST_IDS
        self._trusts_titles = len(titles - {None}) >= _FEWEST_TITLES
        # A tender's short title, such as "TLS", says too little of what it asks for.
        self._shortest_title = 2 if is_built_in else _LONG_TITLE

    def topic(self, block: Block, first: Passage, last: Name | None) -> Topic | None:
        """The requirement that opens a block. `last` is the one before, which it may enhance."""
        parts = parts_of(block)
        for part, mention in self._first_mentions(parts):
            is_named = block.row or block.kind == "heading" or is_title(part.text)
            is_placed = is_named or patterns.OPENING.fullmatch(words_before(part.text, mention))
            if is_placed and self._is_meant(mention, part, parts, first):
                rest = part.text[mention.end :]
                beside = [each.text for each in parts if each.column > part.column][:1]
                closer = [self._enhancement(x, mention.names[0], True) for x in [rest, *beside]]
                name = next(filter(None, closer), None) if len(mention.names) == 1 else None
                return Topic((name,) if name else mention.names, part, rest)
        for part in parts[:2]:
            if last and (name := self._enhancement(part.text, last, bool(block.row))):
                return Topic((name,), part, part.text)
        return self._by_words(parts, first, last)

    def mentions(self, text: str) -> Iterator[Mention]:
        """Yield the identifiers in running text."""
        for mention in self._ids.mentions(text):
            before = words_before(text, mention)
            beside = text[mention.end : mention.end + WINDOW]
            is_lettered = mention.is_whole and text[mention.start].isupper()
            if not patterns.REFERENCE.search(before) and (
                self._is_evident(mention, text)
                or (is_lettered and self._ids.agrees(mention.names[0], beside))
            ):
                yield mention

    def is_bare(self, topic: Topic, block: Block) -> bool:
        """Whether a block only names its requirement, with the title, group or level."""
        later = [
            part.text
            for part in parts_of(block)
            if part.column > topic.part.column and not TITLE_HEADER.fullmatch(part.header)
            if REMARK_HEADER.search(part.header) or not OTHER_QUESTION.search(part.header)
        ]
        return block.kind == "heading" or not self.says_more(topic.names, [topic.rest, *later])

    def says_more(self, names: Sequence[Name], texts: Sequence[str]) -> bool:
        """Whether texts have words of their own, beside these requirements' titles and texts."""
        named = [self._ids.requirements[n] for name in names[:3] for n in name if n is not None]
        titles = " ".join(f"{each.title or ''} {each.group or ''}" for each in named)
        own = [text for text in texts if self._ids.worded(text, names[0]) not in names]
        words = {word for word in stems(" ".join(own)) if len(word) > 2 and word[0].isalpha()}
        is_sentence = any(not is_title(text) and patterns.NEGATION.search(text) for text in own)
        return is_sentence or len(words - set(stems(titles))) >= _FEWEST_OWN_WORDS

    def _first_mentions(self, parts: Sequence[Part]) -> Iterator[tuple[Part, Mention]]:
        """Yield each part's first identifier, and the one after a section's number."""
        for part in parts:
            first = [each for each, _ in zip(self._ids.mentions(part.text), "12", strict=False)]
            for mention in sorted(first, key=lambda each: not each.is_whole):
                if not patterns.REFERENCE.search(words_before(part.text, mention)):
                    yield part, mention

    def _is_evident(self, mention: Mention, text: str) -> bool:
        written, before = text[mention.start : mention.end], words_before(text, mention)
        if patterns.DISTINCTIVE_OPENER.match(written) and patterns.OPENING.fullmatch(before):
            return True
        if not mention.is_whole or patterns.PLAIN_NUMBER.fullmatch(written):
            return False
        if all(map(patterns.DISTINCTIVE.match, (written, self._listed(mention)))):
            return True
        verb = patterns.VERB_BEFORE.search(before)
        is_cued = patterns.CUE.search(before) or (verb and "support" not in verb[0].lower())
        return not written[0].islower() and bool(
            is_cued or (self._trusts_ids and self._is_as_listed(mention, written))
        )

    def _is_as_listed(self, mention: Mention, written: str) -> bool:
        """Whether it is spelt as the catalogue spells it: "AC-2" and not "AC 2"."""
        return written.upper().startswith(self._listed(mention).upper()[:3])

    def _listed(self, mention: Mention) -> str:
        return self._ids.requirements[mention.names[0].root].id

    def _is_meant(
        self, mention: Mention, part: Part, parts: Sequence[Part], first: Passage
    ) -> bool:
        if self._is_evident(mention, part.text):
            return True
        if not patterns.OPENING.fullmatch(words_before(part.text, mention)):
            return False
        if self._agrees(mention, part, parts):
            return True
        # With no title to tell by, a header or an answer shows it: "R1 | Yes".
        has_title = any(TITLE_HEADER.fullmatch(x.header) for x in parts if x is not part)
        if has_title or (first.answer == "blank" and DEMAND.search(first.text)):
            return False
        written = part.text[mention.start : mention.end]
        if patterns.ID_HEADER.fullmatch(part.header) and written == part.text.strip("(."):
            return mention.is_whole or not patterns.PLAIN_NUMBER.fullmatch(written)
        is_alone = first.stance not in (None, "no-claim") and first.text == written
        is_lettered = mention.is_whole and written[0].isalpha()
        return is_alone and is_lettered and self._is_as_listed(mention, written)

    def _agrees(self, mention: Mention, part: Part, parts: Sequence[Part]) -> bool:
        name, rest = mention.names[0], part.text[mention.end :]
        others = [each.text for each in parts if each is not part][:2]
        return any(self._ids.agrees(name, text) for text in [rest, *others] if text)

    def _enhancement(self, text: str, of: Name, is_in_row: bool) -> Name | None:
        """Read "RE 2", "(2)" or a title as an enhancement. In prose, "(2)" numbers an item."""
        if found := self._ids.enhancement(text, 0, of):
            name, end = found
            is_meant = is_in_row or "RE" in text[:end] or self._ids.agrees(name, text[end:])
            return name if is_meant else None
        titled = self._ids.worded(text, of)
        return titled if titled and titled.base == of.root else None

    def _by_words(self, parts: Sequence[Part], first: Passage, last: Name | None) -> Topic | None:
        """A title alone may be a manual's heading or a datasheet's feature, and names nothing."""
        is_answered = first.stance not in (None, "no-claim")
        subjects = [Part(first.text)] if len(first.text) <= _LONGEST_PART else []
        for part in [*parts[:3], *subjects]:
            number = patterns.PLAIN_NUMBER.match(part.text)
            text = part.text[number.end() :] if number else part.text
            if name := self._ids.worded(text, last):
                is_telling = is_answered and len(words_of(text)) >= self._shortest_title
                if is_demand(text) or is_telling or self._trusts_titles:
                    return Topic((name,), part)
        return None
