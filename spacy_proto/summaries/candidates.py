"""Which sentences may stand in a summary."""

from collections.abc import Sequence
from itertools import islice

from . import patterns
from .passage import PassageSentence

_FEWEST_WORDS, _MOST_WORDS = 6, 70
_OPENING_SENTENCES, _LATER_SENTENCES = 100, 60


def candidate_indexes(sentences: Sequence[PassageSentence], wanted: int) -> list[int]:
    """Take a passage's opening, and the later sentences that open a chapter or sum up."""

    def is_whole(index: int) -> bool:
        return _stands_alone(sentences[index]) and has_content(sentences[index])

    def opens_or_sums_up(index: int) -> bool:
        sentence = sentences[index]
        opens = sentences[index - 1].part != sentence.part and sentence.heading == sentence.chapter
        return opens or bool(patterns.SELF_REFERENCE.search(sentence.text))

    indexes = iter(range(len(sentences)))
    most = max(_OPENING_SENTENCES, 3 * wanted)
    opening = list(islice(filter(is_whole, indexes), most))
    later = islice(filter(is_whole, filter(opens_or_sums_up, indexes)), _LATER_SENTENCES)
    if opening and wanted > 1 and sentences[opening[0]].lead_in:
        # The words before a list are no whole sentence, but must open a summary of its items.
        before = (index for index in reversed(range(opening[0])) if not sentences[index].lead_in)
        opening[:0] = [index for index in islice(before, 1) if sentences[index].text.endswith(":")]
    # Pieces of sentences serve only where there is no whole one, as in a datasheet.
    pieces = (index for index, each in enumerate(sentences) if has_content(each))
    return [*opening, *later] or list(islice(pieces, most))


def has_content(sentence: PassageSentence) -> bool:
    """Whether it has words, and is no boilerplate."""
    return bool(patterns.WORD.search(sentence.text)) and not (
        any(map(patterns.BOILERPLATE_HEADING.match, (sentence.heading, sentence.chapter)))
        or patterns.BOILERPLATE.search(sentence.text.lower())
    )


def _stands_alone(sentence: PassageSentence) -> bool:
    """Whether it is no row, piece of a list, pointer, or entry of a glossary."""
    text = sentence.text
    return (
        sentence.kind != "row"
        and _FEWEST_WORDS <= text.count(" ") + 1 <= _MOST_WORDS
        and bool(patterns.WHOLE_SENTENCE.match(text) or patterns.SCOPE_LEAD_IN.match(text))
        and not any(map(patterns.GLOSSARY_HEADING.match, (sentence.heading, sentence.chapter)))
        and not (patterns.POINTS_ELSEWHERE.match(text) or patterns.CITES_FIGURE.search(text))
    )
