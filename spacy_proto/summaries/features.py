"""The network's input: features of a passage's candidate sentences and of their words.

Trained weights depend on the order of the numbers and the spelling of the cues.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import log1p
from typing import Any, NamedTuple

import numpy

from . import patterns
from .candidates import candidate_indexes
from .passage import PassageSentence, SummaryPassage
from .words import count_stems, stems

# How often a word can count in one summary; only "the" and "of" come near it.
MOST_REPEATS = 8
# The columns of `numbers` and `word_numbers`.
SENTENCE_NUMBERS = 41
WORD_NUMBERS = 12
_SHORT_WORD = 3


class Features(NamedTuple):
    """Arrays with a row for each candidate, or for each word. `counts` is (candidates, words)."""

    candidates: list[PassageSentence]
    words: list[str]
    counts: Any
    numbers: Any
    cues: list[list[str]]
    word_numbers: Any


def describe(passage: SummaryPassage, wanted: int) -> Features | None:
    """Compute a passage's features, or None if it has nothing but boilerplate."""
    sentences = passage.sentences
    if not (chosen := candidate_indexes(sentences, wanted)):
        return None
    candidates = [sentences[index] for index in chosen]
    split = [stems(each.text) for each in candidates]
    words = list(dict.fromkeys(chain.from_iterable(split)))
    columns = {word: column for column, word in enumerate(words)}
    counts = numpy.zeros((len(chosen), len(words)), dtype="float32")
    places = [row * len(words) + columns[word] for row, own in enumerate(split) for word in own]
    numpy.add.at(counts.reshape(-1), places, numpy.float32(1))
    in_opening = numpy.array([bool(patterns.OPENING_HEADING.match(c.chapter)) for c in candidates])
    word_numbers = _word_numbers(passage, words, counts, in_opening)
    numbers = numpy.column_stack(
        [
            list(_positions(sentences, chosen)),
            in_opening,
            _rank_among(in_opening),
            _wording(candidates),
            _relevance(words, counts, word_numbers),
        ]
    )
    cues = [_cues(each, own) for each, own in zip(candidates, split, strict=True)]
    return Features(candidates, words, counts, numbers.astype("float32"), cues, word_numbers)


def targets(features: Features, reference: str) -> tuple[Any, Any]:
    """Give what to learn: each candidate's overlap with `reference`, and each word's repeats."""
    words = stems(reference)
    known, pairs = Counter(words), set(pairwise(words))
    shares = [
        sum(pair in pairs for pair in pairwise(own)) / max(len(own) - 1, 1)
        for own in (stems(each.text) for each in features.candidates)
    ]
    repeats = numpy.array([known[word] for word in features.words])
    present = repeats[:, None] > numpy.arange(MOST_REPEATS)
    return numpy.array(shares, dtype="float32")[:, None], present.astype("float32")


def _positions(
    sentences: Sequence[PassageSentence], chosen: Sequence[int]
) -> Iterator[list[float]]:
    block_firsts, block_lasts = _ends([each.block for each in sentences])
    part_firsts, part_lasts = _ends([each.part for each in sentences])
    for rank, index in enumerate(chosen):
        sentence = sentences[index]
        first, last = part_firsts[sentence.part], part_lasts[sentence.part]
        distances = [
            rank,
            index - block_firsts[sentence.block],
            block_lasts[sentence.block] - index,
            index - first,
            last - index,
            sentence.block - sentences[first].block,
            sentences[last].block - sentence.block,
            sentence.part - sentences[chosen[0]].part,
        ]
        yield [
            *(1 / (1 + distance) for distance in distances),
            *(log1p(distance) / 3 for distance in distances),
            log1p(len(sentences)) / 5,
            sentence.kind == "paragraph",
            sentence.heading == sentence.chapter,
        ]


def _ends(keys: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
    """Find the first index of each key, and the last."""
    places = [(key, index) for index, key in enumerate(keys)]
    return dict(reversed(places)), dict(places)


def _rank_among(flags: Any) -> Any:
    """Give 1 for the first that has the flag, a half for the second; 0 for those that lack it."""
    return flags / numpy.maximum(flags.cumsum(), 1)


def _wording(candidates: Sequence[PassageSentence]) -> Any:
    """Measure where sentences say "this document", and count their citations and other marks."""
    texts = [each.text for each in candidates]
    found = list(map(patterns.SELF_REFERENCE.search, texts))
    refers = numpy.array([bool(match) for match in found])
    opens_so = numpy.array([bool(match and not match.start()) for match in found])
    marks = [[log1p(len(mark.findall(text))) for mark in patterns.COUNTED_MARKS] for text in texts]
    follows = numpy.concatenate([[False], refers[:-1]])
    ranks = [_rank_among(refers), _rank_among(opens_so)]
    return numpy.column_stack([refers, opens_so, follows, *ranks, marks])


def _word_numbers(
    passage: SummaryPassage, words: Sequence[str], counts: Any, in_opening: Any
) -> Any:
    everywhere = count_stems(each.text for each in passage.sentences)
    title = set(stems(passage.title))
    headings = count_stems({each.heading for each in passage.sentences})
    frequencies = numpy.array([everywhere[word] for word in words])
    columns = [
        [word in title for word in words],
        numpy.log1p(1000 * frequencies / everywhere.total()) / 2,
        numpy.log1p(frequencies) / 3,
        numpy.log1p([headings[word] for word in words]),
        *(numpy.log1p(part.sum(0)) for part in (counts[:3], counts[:10], counts[in_opening])),
        numpy.log1p((counts > 0).argmax(0)) / 3,
        [word.isdigit() for word in words],
        [len(word) <= _SHORT_WORD for word in words],
        numpy.full(len(words), log1p(len(passage.sentences)) / 5),
        numpy.full(len(words), log1p(in_opening.sum()) / 3),
    ]
    return numpy.column_stack(columns).astype("float32")


def _relevance(words: Sequence[str], counts: Any, word_numbers: Any) -> Any:
    """Measure a sentence's length, and how far its words are those of the title and passage."""
    has = (counts > 0) * numpy.array([len(word) > _SHORT_WORD for word in words])
    in_title = (counts > 0) @ word_numbers[:, 0]
    means = has @ word_numbers[:, :7] / numpy.maximum(has.sum(1, keepdims=True), 1)
    title_share = in_title / max(word_numbers[:, 0].sum(), 1)
    return numpy.column_stack([numpy.log1p(counts.sum(1)) - 3, title_share, means])


def _cues(sentence: PassageSentence, words: Sequence[str]) -> list[str]:
    # A 3GPP specification calls itself "the present document", and its introduction "Scope".
    if words[:2] == ["the", "present"]:
        words = ["this", *words[2:]]
    heading = "introduction" if sentence.heading.lower() == "scope" else sentence.heading
    return [
        *(f"opens {' '.join(words[:length])}" for length in (1, 2, 3)),
        *(f"heading {word}" for word in stems(heading)[:3]),
        *dict.fromkeys(words),
    ]
