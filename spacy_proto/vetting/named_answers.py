"""Reads the answer that stands beside a named requirement, in forms that only there are answers."""

import re

from spacy_proto.model.document import Block
from spacy_proto.text.answer_patterns import LEVEL_HEADER, NOTHING
from spacy_proto.text.answers import Stance, asked_stance, asks, word_stance
from spacy_proto.text.marks import TICKS

from . import named_patterns as patterns
from .identifiers import Mention
from .naming import WINDOW, Topic, parts_of, words_before

_TICKED = tuple(TICKS)
_GROUPS: tuple[Stance, ...] = ("lacks", "partial", "planned")


def opening_stance(text: str) -> Stance | None:
    """The answer that a text opens with: "Yes. It locks.", "This requirement is met", a tick."""
    words = text[:WINDOW].lstrip(f"{TICKS}\ufe0f ")
    if found := patterns.THIS_ONE.search(words):
        is_passive = found[0].endswith(" ")
        return _passive_stance(words[found.end() :]) if is_passive else _verb_stance(found)
    return word_stance(words) if words else "has"


def topic_stance(topic: Topic, block: Block) -> Stance | None:
    """The answer in the block that names a requirement: a mark, a code, or closing words."""
    if block.row:
        later = (each for each in parts_of(block) if each.column > topic.part.column)
        cells = (each for each in later if patterns.RESPONSE_HEADER.match(each.header))
        if stance := next(filter(None, (_cell_stance(each.text) for each in cells)), None):
            return stance
    text, rest = topic.part.text, topic.rest[: 2 * WINDOW]
    for gap in patterns.BEFORE_ANSWER.finditer(rest):
        if stance := word_stance(rest[gap.end() :]):
            return stance
    if text.startswith(_TICKED) or text.rstrip("\ufe0f").endswith(_TICKED):
        return "has"
    return asked_stance(text[0]) if text[0] > "●" or text[0] == "◐" else None


def worded_stance(text: str, mention: Mention, end: int) -> Stance | None:
    """Read "It does not meet CR 1.7" and "CR 1.7 is met". The next identifier starts at `end`."""
    before = words_before(text, mention)
    if patterns.EXCEPTION.search(before):
        return "lacks"
    if verb := patterns.VERB_BEFORE.search(before):
        return _verb_stance(verb)
    if before.endswith(": ") and (stance := word_stance(before)):
        return stance
    after = text[mention.end : min(end, mention.end + 2 * WINDOW)]
    verb = patterns.VERB_AFTER.search(after, 0, WINDOW)
    if not verb or any(mark in after[: verb.start()] for mark in (":", ";", " | ", " - ", " – ")):
        return None
    return _passive_stance(after[verb.end() :].rstrip(" ,"))


def _verb_stance(verb: re.Match[str]) -> Stance | None:
    return None if verb["open"] else next((each for each in _GROUPS if verb[each]), "has")


def _passive_stance(words: str) -> Stance | None:
    """Read what follows "is". Of all that is "not", only "not met" and its like are a no."""
    stance = asked_stance(words)
    is_plain = stance != "lacks" or word_stance(" ".join(words.split()[:2]))
    return stance if is_plain else word_stance(words)


def _cell_stance(text: str) -> Stance | None:
    """Read a response whose header does not ask for a yes or no: a code, or "Met by a TPM"."""
    is_code = text.isupper() and len(text) <= 2
    is_phrase = text.count(" ") > 1
    loose = asked_stance(text) if is_code else _passive_stance(text) if is_phrase else None
    return opening_stance(text) or loose


def is_announced(lead: str, block: Block) -> bool:
    """Whether an item or row is one of those that "It meets the following:" leads into."""
    if block.kind == "heading" or any(asks(each.header) for each in parts_of(block)):
        return False
    cells = block.row.cells if block.row else ()
    levels = [each.text for each in cells if LEVEL_HEADER.fullmatch((each.header or "").lower())]
    if levels and all(map(NOTHING.fullmatch, levels)):
        return False
    found = patterns.ANNOUNCES_MET.search(lead)
    return found is not None and not any(found.groupdict().values())
