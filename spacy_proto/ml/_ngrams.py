"""A linear model over n-grams, whose vote is added to a head's.

A fine-tuned transformer fits its few thousand rows almost perfectly, and errs on new documents
where a plain word would have told. Trained along with it, this model would find nothing left to
learn, so it is fitted once, apart.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from zlib import crc32

import torch
from torch import Tensor, nn

_WORD = re.compile(r"\w+|[^\w\s]")
_ROWS = 2**16
_LONGEST_TEXT = 2000
_NAME_GRAM_SIZES = (2, 3, 4, 5)
_STEM = 5
_INVERSE_PENALTY = 10.0
_ITERATIONS = 80


class NgramVote(nn.Module):
    """Logistic regression on TF-IDF of hashed words, word pairs and a name's character n-grams."""

    idf: Tensor
    weight: Tensor
    bias: Tensor

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.register_buffer("idf", torch.zeros(_ROWS))
        self.register_buffer("weight", torch.zeros(_ROWS, classes))
        self.register_buffer("bias", torch.zeros(classes))

    def forward(self, names: Sequence[str], texts: Sequence[str]) -> Tensor:
        """Gives logits, (texts, classes)."""
        return self._logits(self.weight, self.bias, *self._tfidf(self._count(names, texts)))

    def fit(
        self, names: Sequence[str], texts: Sequence[str], golds: Sequence[Sequence[float]]
    ) -> None:
        """`golds` is (texts, classes). Each class weighs the same, however rare."""
        counted = self._count(names, texts)
        seen = torch.tensor(list(chain.from_iterable(counted)), dtype=torch.long)
        frequencies = torch.bincount(seen, minlength=_ROWS)
        self.idf.copy_((((1 + len(texts)) / (1 + frequencies)).log() + 1) * (frequencies > 0))
        features = self._tfidf(counted)
        truths = torch.tensor(golds, device=self.idf.device)
        truths = truths * truths.sum(0).mean() / truths.sum(0).clamp(min=1)
        weight, bias = (torch.zeros_like(t, requires_grad=True) for t in (self.weight, self.bias))
        optimizer = torch.optim.LBFGS(
            [weight, bias], max_iter=_ITERATIONS, history_size=10, line_search_fn="strong_wolfe"
        )

        def loss() -> Tensor:
            optimizer.zero_grad()
            misfit = -(truths * self._logits(weight, bias, *features).log_softmax(1)).sum()
            penalty = (weight.square().sum() + bias.square().sum()) / (2 * _INVERSE_PENALTY)
            total = (misfit + penalty) / len(texts)
            total.backward()
            return total

        optimizer.step(loss)
        self.weight.copy_(weight.detach())
        self.bias.copy_(bias.detach())

    def _count(self, names: Sequence[str], texts: Sequence[str]) -> list[Counter[int]]:
        """Two bags an item, so that a long text does not drown its name."""
        return [
            Counter(crc32(gram.encode()) % _ROWS for gram in grams)
            for name, text in zip(names, texts, strict=True)
            for grams in (_name_grams(name), _text_grams(text))
        ]

    def _tfidf(self, bags: Sequence[Counter[int]]) -> tuple[Tensor, Tensor, Tensor]:
        """The rows, where each item's start, and their values, of unit length in each bag."""
        device = self.idf.device
        sizes = [len(bag) for bag in bags]
        rows = torch.tensor(list(chain.from_iterable(bags)), dtype=torch.long, device=device)
        counts = torch.tensor([n for bag in bags for n in bag.values()], device=device)
        values = (1 + counts.float().log()) * self.idf[rows]
        owners = torch.repeat_interleave(torch.tensor(sizes, device=device))
        norms = values.new_zeros(len(bags)).index_add(0, owners, values.square()).sqrt()
        starts = torch.tensor([0, *accumulate(sizes)][:-1:2], device=device)
        return rows, starts, values / norms.clamp(min=1e-9)[owners]

    @staticmethod
    def _logits(
        weight: Tensor, bias: Tensor, rows: Tensor, starts: Tensor, values: Tensor
    ) -> Tensor:
        bag = nn.functional.embedding_bag
        return bag(rows, weight, starts, mode="sum", per_sample_weights=values) + bias


def _text_grams(text: str) -> Iterator[str]:
    words = _WORD.findall(re.sub(r"\d+", "0", text[:_LONGEST_TEXT].lower()))
    yield from words
    yield from (f"stem {word[:_STEM]}" for word in words if len(word) >= _STEM)
    yield from map(" ".join, pairwise(["^", *words, "$"]))


def _name_grams(name: str) -> Iterator[str]:
    for word in name[:_LONGEST_TEXT].lower().split():
        marked = f"<{word}>"
        for size in _NAME_GRAM_SIZES:
            yield from (f"name {marked[i : i + size]}" for i in range(len(marked) - size + 1))
