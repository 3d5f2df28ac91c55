"""Okapi BM25, with the requirements as its documents."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy
from spacy.lang.en.stop_words import STOP_WORDS

_WORD = re.compile(r"[a-z0-9]+(?:\.\d[a-z0-9]*)*")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ations?|ions?|ing|e[ds]?|(?<!s)s)$")
_STEM = 7
_SATURATION, _LENGTH_WEIGHT = 1.5, 0.75


def stems(text: str) -> list[str]:
    words = _WORD.findall(text.lower())
    return [_ENDING.sub("", word)[:_STEM] for word in words if word not in STOP_WORDS]


class Bm25:
    def __init__(self, documents: Sequence[str]) -> None:
        counts = [Counter(stems(document)) for document in documents]
        self._rows = {stem: row for row, stem in enumerate(sorted(set().union(*counts)))}
        frequencies = numpy.zeros((len(self._rows), len(counts)), dtype="float32")
        for column, counted in enumerate(counts):
            frequencies[[self._rows[stem] for stem in counted], column] = list(counted.values())
        holders, lengths = (frequencies > 0).sum(1, keepdims=True), frequencies.sum(0)
        rarity = numpy.log1p((len(counts) - holders + 0.5) / (holders + 0.5))
        damping = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / max(lengths.mean(), 1)
        saturated = frequencies * (_SATURATION + 1) / (frequencies + _SATURATION * damping)
        # In units of the rarest word, so that catalogues of any size score alike.
        self._weights = (rarity / rarity.max(initial=1e-9) * saturated).astype("float32")

    def scores(self, texts: Sequence[str]) -> numpy.ndarray:
        """Gives (texts, documents)."""
        scores = numpy.zeros((len(texts), self._weights.shape[1]), dtype="float32")
        for index, text in enumerate(texts):
            rows = sorted({self._rows[stem] for stem in stems(text) if stem in self._rows})
            scores[index] = self._weights[rows].sum(0)
        return scores
