"""A linear model over n-grams, whose vote is added to a head's.

A fine-tuned transformer fits its few thousand rows almost perfectly, and errs on new documents
where a plain word would have told. Trained along with it, this model would find nothing left to
learn, so it is fitted once, apart.
"""

from collections.abc import Iterable, Sequence, Sized
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy
import torch
from torch import Tensor, nn

from . import patterns
from .hashed import number_words
from .optimizing import minimize

_ROWS = 2**16
_LONGEST_TEXT = 2000
_NAME_GRAM_SIZES = (2, 3, 4, 5)
_STEM = 5
_INVERSE_PENALTY = 10.0
_ITERATIONS = 80


class _Counts(NamedTuple):
    """How often each row stands in each bag, in order of bag, and where each item's bags start."""

    bags: numpy.ndarray
    rows: numpy.ndarray
    counts: numpy.ndarray
    starts: numpy.ndarray


class NgramVote(nn.Module):
    """Logistic regression on TF-IDF of hashed words, word pairs and a name's character n-grams."""

    idf: Tensor
    weight: Tensor
    bias: Tensor
    is_newly_fitted = False  # not saved

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.register_buffer("idf", torch.zeros(_ROWS))
        self.register_buffer("weight", torch.zeros(_ROWS, classes))
        self.register_buffer("bias", torch.zeros(classes))

    def forward(self, names: Sequence[str], texts: Sequence[str]) -> Tensor:
        """Gives logits, (texts, classes)."""
        return _logits(self.weight, self.bias, *self._tfidf(_count(names, texts)))

    def fit(
        self, names: Sequence[str], texts: Sequence[str], golds: Sequence[Sequence[float]]
    ) -> None:
        """Fit to `golds`, which is (texts, classes). Each class weighs the same, however rare."""
        counted = _count(names, texts)
        frequencies = torch.bincount(torch.from_numpy(counted.rows), minlength=_ROWS)
        self.idf.copy_((((1 + len(texts)) / (1 + frequencies)).log() + 1) * (frequencies > 0))
        features = self._tfidf(counted)
        truths = torch.tensor(golds, device=self.idf.device)
        truths = truths * truths.sum(0).mean() / truths.sum(0).clamp(min=1)
        weight, bias = (torch.zeros_like(t, requires_grad=True) for t in (self.weight, self.bias))

        def loss() -> Tensor:
            misfit = -(truths * _logits(weight, bias, *features).log_softmax(1)).sum()
            penalty = (weight.square().sum() + bias.square().sum()) / (2 * _INVERSE_PENALTY)
            return (misfit + penalty) / len(texts)

        minimize(loss, [weight, bias], max_iter=_ITERATIONS, history_size=10)
        self.weight.copy_(weight.detach())
        self.bias.copy_(bias.detach())
        self.is_newly_fitted = True

    def _tfidf(self, counted: _Counts) -> tuple[Tensor, Tensor, Tensor]:
        """The rows, where each item's start, and their values, of unit length in each bag."""
        bags, rows, counts, starts = (torch.from_numpy(n).to(self.idf.device) for n in counted)
        values = (1 + counts.float().log()) * self.idf[rows]
        norms = values.new_zeros(2 * len(starts)).index_add(0, bags, values.square()).sqrt()
        return rows, starts, values / norms.clamp(min=1e-9)[bags]


def _logits(weight: Tensor, bias: Tensor, rows: Tensor, starts: Tensor, values: Tensor) -> Tensor:
    bag = nn.functional.embedding_bag
    return bag(rows, weight, starts, mode="sum", per_sample_weights=values) + bias


def _count(names: Sequence[str], texts: Sequence[str]) -> _Counts:
    """Count the hashed n-grams, in two bags an item, lest a long text drown its name."""
    name_hashes = [_name_hashes(name) for name in names]
    name_items = _owners(name_hashes)
    text_items, text_hashes = _text_hashes(texts)
    bags = numpy.concatenate([2 * name_items, 2 * text_items + 1])
    hashes = numpy.concatenate([_array(chain.from_iterable(name_hashes)), text_hashes])
    keys, counts = numpy.unique(bags * _ROWS + hashes % _ROWS, return_counts=True)
    bags, rows = numpy.divmod(keys, _ROWS)
    return _Counts(bags, rows, counts, bags.searchsorted(2 * numpy.arange(len(texts))))


def _text_hashes(texts: Sequence[str]) -> tuple[numpy.ndarray, numpy.ndarray]:
    """The hashes of all words, stems and word pairs, each with the index of its text."""
    lowered = (patterns.NUMBER.sub("0", text[:_LONGEST_TEXT].lower()) for text in texts)
    split = [["^", *patterns.NGRAM_WORD.findall(text), "$"] for text in lowered]
    distinct, order = number_words(chain.from_iterable(split))
    owners = _owners(split)
    words = _array(crc32(word.encode()) for word in distinct)[order]
    stems = _array(
        crc32(f"stem {word[:_STEM]}".encode()) if len(word) >= _STEM else -1 for word in distinct
    )[order]
    # A CRC can be continued, so that of a pair follows from that of its first word.
    seconds = numpy.array([f" {word}".encode() for word in distinct], dtype=object)[order[1:]]
    pairs = _array(map(crc32, seconds.tolist(), words[:-1].tolist()))
    is_pair = owners[1:] == owners[:-1]
    is_word = numpy.r_[False, is_pair] & numpy.r_[is_pair, False]
    return (
        numpy.concatenate([owners[is_word], owners[stems >= 0], owners[1:][is_pair]]),
        numpy.concatenate([words[is_word], stems[stems >= 0], pairs[is_pair]]),
    )


def _name_hashes(name: str) -> list[int]:
    return [
        crc32(f"name {marked[i : i + size]}".encode())
        for word in name[:_LONGEST_TEXT].lower().split()
        for marked in [f"<{word}>"]
        for size in _NAME_GRAM_SIZES
        for i in range(len(marked) - size + 1)
    ]


def _owners(lists: Sequence[Sized]) -> numpy.ndarray:
    """For each member of the lists, laid end to end, the index of its list."""
    return numpy.repeat(numpy.arange(len(lists)), _array(map(len, lists)))


def _array(numbers: Iterable[int]) -> numpy.ndarray:
    return numpy.fromiter(numbers, dtype="int64")
