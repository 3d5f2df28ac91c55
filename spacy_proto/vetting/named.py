"""Reads statements of conformance: passages that name a requirement, and its answer.

## CR 1.11 Unsuccessful login attempts      quotes
Components shall limit invalid attempts.    quotes
Not supported.                              lacks
Use a jump host instead.                    quotes, as it is a remark on a no
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from spacy_proto.model.document import Block
from spacy_proto.text.answer_patterns import QUESTION_HEADER
from spacy_proto.text.answers import CLAIMING, Stance, asks
from spacy_proto.text.lead_ins import is_title

from . import named_patterns as patterns
from .identifiers import Identifiers, Name
from .named_answers import is_announced, opening_stance, topic_stance, worded_stance
from .naming import WINDOW, Naming, Topic, is_demand, parts_of
from .passages import Passage
from .requirement import Catalogue

Relations = dict[tuple[int, int], str]

_RELATIONS: dict[Stance, str] = {"has": "meets", "no-claim": "quotes"}
# Further below a requirement than these passages, a text has turned to other things.
_MOST_UNDER_HEADING, _MOST_UNDER_OTHER = 150, 15


def named_relations(passages: Sequence[Passage], catalogue: Catalogue) -> Relations:
    """How passages bear on the requirements that they name, by the indexes of both.

    That is "meets", "partial", "lacks", "planned" or "duty" where a plain answer says so.
    "explains" is free text with no plain answer, and "quotes" no evidence at all: the
    requirement's own words, an "N/A", the remark on a no.
    """
    identifiers = Identifiers(catalogue)
    found: Relations = {}
    for _, document in groupby(enumerate(passages), lambda each: each[1].quote.source):
        groups = [list(each) for _, each in groupby(document, lambda each: id(each[1].block))]
        blocks = [(block, group) for group in groups if (block := group[0][1].block)]
        naming = Naming(identifiers, [block for block, _ in blocks], catalogue.is_built_in)
        reader = _Reader(naming, found)
        for block, group in blocks:
            reader.read(block, group)
        reader.close()
    return found


@dataclass
class _Scope:
    """A named requirement, and what has been read beside and under it."""

    topic: Topic
    block: Block
    stances: set[Stance] = field(default_factory=set)
    free_text: list[int] = field(default_factory=list)
    length: int = 0
    subheading: str = ""

    def holds(self, block: Block) -> bool:
        """Whether a block that names no requirement is still about this one."""
        opener, parts = self.block, parts_of(block)
        is_heading = opener.kind == "heading"
        if not parts or self.length > (_MOST_UNDER_HEADING if is_heading else _MOST_UNDER_OTHER):
            return False
        if patterns.ANY_ID.match(parts[0].text):
            return False
        is_field = bool(patterns.FIELD_LABEL.match(parts[0].text.lower()))
        if block.kind == "heading":
            if opener.level and block.level and is_heading:
                return block.level > opener.level
            return is_field and len(parts[0].text.split()) <= 4
        if opener.row:
            if not block.row or block.row.table != opener.row.table:
                return False
            is_label = is_field and len(parts) <= 2 and len(parts[0].text.split(":")[0].split()) < 4
            return is_label or parts[0].column > self.topic.part.column + 1
        if opener.kind == "bullet":
            is_nested = (block.level or 0) > (opener.level or 1)
            return is_nested or (block.kind == "paragraph" and bool(block.level or is_field))
        return True


class _Reader:
    """Goes through one document, and adds its relations to `found`."""

    def __init__(self, naming: Naming, found: Relations) -> None:
        self._naming, self._found = naming, found
        self._scope: _Scope | None = None
        self._last: Name | None = None
        self._announcement = ""  # the latest text that is about no one requirement

    def read(self, block: Block, group: Sequence[tuple[int, Passage]]) -> None:
        first, scope = group[0][1], self._scope
        topic = self._naming.topic(block, first, self._last)
        is_same = topic and scope and scope.topic.names == topic.names and not scope.block.row
        if scope and not (is_same if topic else scope.holds(block)):
            self.close()
        if topic:
            self._scope, self._last = self._scope or _Scope(topic, block), topic.names[-1]
        open_passages = [each for each in group if not self._read_mentions(*each, topic)]
        if self._scope:
            self._scope.length += len(group)
            self._read_in_scope(self._scope, block, open_passages, topic)
        is_group = patterns.ANY_ID.match(first.text) or first.quote.lead_in
        if not (self._scope or is_group) and block.kind in ("paragraph", "heading"):
            self._announcement = group[-1][1].quote.text[-2 * WINDOW :]

    def close(self) -> None:
        """Settle the free text, now that any plain answer is known."""
        if (scope := self._scope) and not scope.stances & set(CLAIMING):
            for index in scope.free_text:
                self._put(index, scope.topic.names, "quotes" if scope.stances else "explains")
        self._scope = None

    def _put(self, index: int, names: Sequence[Name], relation: str) -> None:
        for own, base in names:
            if own is not None:
                self._found[index, own] = relation
            if base is not None:
                self._found.setdefault((index, base), "meets" if relation == "meets" else "quotes")

    def _answer(self, index: int, names: Sequence[Name], stance: Stance) -> None:
        self._put(index, names, _RELATIONS.get(stance, stance))
        if self._scope and not set(names).isdisjoint(self._scope.topic.names):
            self._scope.stances.add(stance)

    def _read_mentions(self, index: int, passage: Passage, topic: Topic | None) -> bool:
        """Read the identifiers in a passage's own words. Say whether any has its answer there."""
        text, is_answered = passage.text, False
        mentions = list(self._naming.mentions(text))
        is_quoted = bool(mentions) and is_demand(text)
        ends = [*(each.start for each in mentions[1:]), len(text)]
        for mention, end in zip(mentions, ends, strict=False):
            roots = {name.root for name in mention.names}
            is_topic = topic and not roots.isdisjoint(name.root for name in topic.names)
            stance = None
            if passage.stance:
                stance = passage.stance if mention is mentions[0] and not is_topic else None
            elif not is_quoted:
                stance = worded_stance(text, mention, end)
            if stance:
                self._answer(index, mention.names, stance)
                is_answered = True
            elif not is_topic:
                near = text[max(mention.start - WINDOW, 0) : mention.end + WINDOW]
                is_free = not (passage.answer or is_quoted)
                is_free = is_free and self._naming.says_more(mention.names, [near])
                self._put(index, mention.names, "explains" if is_free else "quotes")
        return is_answered

    def _read_in_scope(
        self, scope: _Scope, block: Block, group: list[tuple[int, Passage]], topic: Topic | None
    ) -> None:
        names, text = scope.topic.names, block.text
        if block.kind == "heading":
            if scope.subheading.endswith("description"):  # the response has its own heading
                for index in scope.free_text:
                    self._put(index, names, "quotes")
                scope.free_text.clear()
            scope.subheading = text.lower()
        is_bare = topic is not None and self._naming.is_bare(topic, block)
        labels = scope.subheading, text[:WINDOW].lower()
        is_quoting = is_bare or any(map(patterns.DEMAND_LABEL.match, labels))
        is_wording = False  # whether the last passage was the requirement's own wording
        for position, (index, passage) in enumerate(group):
            stance, lead_in = passage.stance, passage.quote.lead_in or ""
            if stance in (None, "no-claim") and position == 0:
                stance = (topic_stance(topic, block) if topic else opening_stance(text)) or stance
                is_open = is_bare and stance == passage.stance
                if is_open and is_announced(lead_in or self._announcement, block):
                    stance = "has"
            goes_on = is_wording and not block.row and patterns.DEMAND_GOES_ON.search(passage.text)
            is_led = is_demand(lead_in) and not lead_in.endswith(".")
            is_wording = bool(goes_on) or is_led or is_demand(passage.text)
            # "CR 1.11 locks after five tries" passes for a bare title until the title is known.
            is_blank = passage.answer == "blank" and (block.row or not topic)
            if stance and (topic or stance != passage.stance or _is_for_scope(passage, block)):
                self._answer(index, names, stance)
            elif is_wording or is_quoting or is_blank or block.kind == "heading":
                self._put(index, names, "quotes")
            elif stance in (None, *CLAIMING) and not _is_label(passage):
                scope.free_text.append(index)


def _is_label(passage: Passage) -> bool:
    """Whether it is a word or two that stand alone, as those of a figure do."""
    text = passage.quote.text
    return passage.kind == "paragraph" and is_title(text) and len(text.split()) <= 2


def _is_for_scope(passage: Passage, block: Block) -> bool:
    """Whether an answer below a requirement is the requirement's, and not that for some feature."""
    if block.row and block.row.is_header:
        return False
    if passage.stance == "no-claim":
        return asks(passage.text) or opening_stance(block.text) == "no-claim"
    if block.row and (header := block.row.cells[0].header):  # a row for each model or part
        return not QUESTION_HEADER.search(header.lower())
    is_only_answer = passage.answer == "blank" and not passage.quote.lead_in
    return is_only_answer or is_demand(passage.text) or bool(opening_stance(block.text))
