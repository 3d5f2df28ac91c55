"""Reads the answer that stands beside a named requirement, in forms that only there are answers."""

from spacy_proto.model.document import Block
from spacy_proto.text.answers import Stance, asked_stance, asks, word_stance
from spacy_proto.text.marks import TICKS

from . import named_patterns as patterns
from .identifiers import Mention
from .naming import WINDOW, Topic, parts_of, words_before

_TICKED = tuple(TICKS)
_GROUPS: tuple[Stance, ...] = ("lacks", "partial", "planned")


def opening_stance(text: str) -> Stance | None:
    """The answer that a text opens with: "Yes. It locks.", "✓ Implemented", or a lone tick."""
    words = text[:WINDOW].lstrip(f"{TICKS}\ufe0f ")
    return word_stance(words) if words else "has"


def topic_stance(topic: Topic, block: Block) -> Stance | None:
    """The answer in the block that names a requirement: a mark, a code, or closing words."""
    if block.row:
        later = (each for each in parts_of(block) if each.column > topic.part.column)
        texts = [each.text for each in later if patterns.RESPONSE_HEADER.match(each.header)]
        found = (
            word_stance(x) or (x[0].isupper() and len(x) < 3 and asked_stance(x)) for x in texts
        )
        if stance := next(filter(None, found), None):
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
        return None if verb["open"] else next((x for x in _GROUPS if verb[x]), "has")
    if before.endswith(": ") and (stance := word_stance(before)):
        return stance
    after = text[mention.end : min(end, mention.end + 2 * WINDOW)]
    verb = patterns.VERB_AFTER.search(after, 0, WINDOW)
    if not verb or any(mark in after[: verb.start()] for mark in (":", ";", " | ", " - ", " – ")):
        return None
    answer = after[verb.end() :].rstrip(" ,")
    stance = asked_stance(answer)
    # Of all that "is not", only "is not met" and its like are a no.
    return (
        stance
        if stance != "lacks" or word_stance(" ".join(answer.split()[:2]))
        else word_stance(answer)
    )


def is_announced(lead: str, block: Block) -> bool:
    """Whether an item or row is one of those that "It meets the following:" leads into."""
    if block.kind == "heading" or any(asks(each.header) for each in parts_of(block)):
        return False
    found = patterns.ANNOUNCES_MET.search(lead)
    return found is not None and not any(found.groupdict().values())
