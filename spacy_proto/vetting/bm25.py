"""Okapi BM25, with the requirements as its documents."""

from collections import Counter
from collections.abc import Sequence

import numpy
from spacy.lang.en.stop_words import STOP_WORDS

from . import patterns

_LONGEST_STEM = 7
_SATURATION, _LENGTH_WEIGHT = 1.5, 0.75


def stems(text: str) -> list[str]:
    words = (word for word in patterns.WORD.findall(text.lower()) if word not in STOP_WORDS)
    return [patterns.WORD_ENDING.sub("", word)[:_LONGEST_STEM] for word in words]


class Bm25:
    def __init__(self, documents: Sequence[str]) -> None:
        counts = [Counter(stems(document)) for document in documents]
        self._rows = {stem: row for row, stem in enumerate(sorted(set().union(*counts)))}
        frequencies = numpy.zeros((len(self._rows), len(counts)), dtype="float32")
        for column, counted in enumerate(counts):
            frequencies[[self._rows[stem] for stem in counted], column] = list(counted.values())
        hits, lengths = (frequencies > 0).sum(1, keepdims=True), frequencies.sum(0)
        rarity = numpy.log1p((len(counts) - hits + 0.5) / (hits + 0.5))
        damping = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / max(lengths.mean(), 1)
        saturated = frequencies * (_SATURATION + 1) / (frequencies + _SATURATION * damping)
        # In units of the rarest word, so that catalogues of any size score alike.
        self._weights = (rarity / rarity.max(initial=1e-9) * saturated).astype("float32")

    def scores(self, texts: Sequence[str]) -> numpy.ndarray:
        """Score each text against each document, as an array of (texts, documents)."""
        scores = numpy.zeros((len(texts), self._weights.shape[1]), dtype="float32")
        for index, text in enumerate(texts):
            rows = sorted({self._rows[stem] for stem in stems(text) if stem in self._rows})
            scores[index] = self._weights[rows].sum(0)
        return scores
