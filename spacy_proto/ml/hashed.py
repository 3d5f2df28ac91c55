"""Word embeddings that need no vocabulary, and the small encoder that is built on them."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain, count
from zlib import crc32

import numpy
import torch
from spacy.lang.lex_attrs import word_shape
from torch import Tensor, nn

from . import patterns

_GRAM_SIZES = (3, 4)
_LONGEST_SPELLING = 20

_sum_bags = partial(nn.functional.embedding_bag, mode="sum")


def number_words(words: Iterable[str]) -> tuple[list[str], numpy.ndarray]:
    """The distinct words, and the index of each word among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    order = numpy.fromiter(map(numbers.__getitem__, words), dtype="int64")
    return list(numbers), order


@lru_cache(maxsize=50_000)
def _feature_rows(word: str, rows: int) -> "array[int]":
    lower = word.lower()
    marked = f"<{lower[:_LONGEST_SPELLING]}>"
    grams = [marked[i : i + size] for size in _GRAM_SIZES for i in range(len(marked) - size + 1)]
    # The word is hashed twice, so that two words rarely share both rows.
    features = [f"word {lower}", f"{lower} word", f"shape {word_shape(word)}", *grams]
    return array("i", [crc32(feature.encode()) % rows for feature in features])


class WordEmbedding(nn.Module):
    """Sums the hashed word, its shape and its character n-grams, so unseen words get a vector."""

    def __init__(self, rows: int, width: int) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(rows, width, mode="sum")
        # Small, so that rows which training never touches add little noise.
        nn.init.normal_(self.table.weight, std=0.01)
        self.norm = nn.LayerNorm(width)

    def forward(self, words: Sequence[str]) -> Tensor:
        """Gives (words, width)."""
        vectors, order = self.of_distinct(words)
        return nn.functional.embedding(order, vectors)

    def of_distinct(self, words: Iterable[str]) -> tuple[Tensor, Tensor]:
        """The vectors of the distinct words, and the index of each word among them."""
        distinct, order = number_words(words)
        bags = [_feature_rows(word, self.table.num_embeddings) for word in distinct]
        rows = numpy.frombuffer(bytearray().join(bags), dtype="int32")
        starts = numpy.cumsum([0, *map(len, bags[:-1])], dtype="int32")
        tensor = partial(torch.as_tensor, device=self.table.weight.device)
        return self.norm(self.table(tensor(rows), tensor(starts))), tensor(order)


class HashEncoder(nn.Module):
    """A convolution over each word and its two neighbours, pooled three ways.

    The texts of a batch lie end to end, so nothing is padded or cut.
    """

    def __init__(self, rows: int, embed_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.embed = WordEmbedding(rows, embed_width)
        self.dropout = nn.Dropout(dropout)
        self.convolve = nn.Linear(3 * embed_width, width)
        self.attend = nn.Linear(width, 1)
        self.project = nn.Linear(3 * width, width)
        self.norm = nn.LayerNorm(width)

    def forward(self, texts: Sequence[str]) -> Tensor:
        """Gives (texts, width)."""
        # An empty word opens each text and closes the last, so no window reaches another text.
        split = [["", *patterns.ENCODER_WORD.findall(text)] for text in texts]
        words = [*chain.from_iterable(split), ""]
        lengths = torch.tensor(list(map(len, split)), device=self.convolve.weight.device)
        starts = lengths.cumsum(0) - lengths
        hidden = (self._windows if self.training else self._windows_by_table)(words, starts).relu_()
        weights = self.attend(hidden).clamp(-20, 20).exp()
        total = torch.segment_reduce(weights, "sum", lengths=lengths)
        if self.training:
            highest = torch.segment_reduce(hidden, "max", lengths=lengths)
            attended = torch.segment_reduce(hidden * weights, "sum", lengths=lengths) / total
        else:  # the same, in a quarter of the time
            owners = torch.repeat_interleave(lengths)[:, None].expand_as(hidden)
            highest = torch.zeros_like(hidden[starts]).scatter_reduce_(0, owners, hidden, "amax")
            rows = torch.arange(len(hidden), device=hidden.device)
            attended = _sum_bags(rows, hidden, starts, per_sample_weights=weights[:, 0]) / total
        # The first word tells an instruction from a statement, and opens a field's name.
        first = hidden[starts + (lengths > 1)]
        pooled = torch.cat([highest, attended, first], 1)
        return self.norm(nn.functional.gelu(self.project(self.dropout(pooled))))

    def _windows(self, words: Sequence[str], starts: Tensor) -> Tensor:
        embedded = self.dropout(self.embed(words))
        before = embedded[:-1].roll(1, 0).index_fill(0, starts, 0)
        return self.convolve(torch.cat([before, embedded[:-1], embedded[1:]], 1))

    def _windows_by_table(self, words: Sequence[str], starts: Tensor) -> Tensor:
        """The same without dropout, from what each distinct word adds in each of three places."""
        vectors, order = self.embed.of_distinct(words)
        vectors = nn.functional.pad(vectors, (0, 0, 0, 1))  # zeros, for what is before a text
        table = vectors @ self.convolve.weight.T.unflatten(0, (3, -1))
        table[1] += self.convolve.bias
        count = len(vectors)
        before = order[:-1].roll(1).index_fill(0, starts, count - 1)
        rows = torch.stack([before, order[:-1] + count, order[1:] + 2 * count], 1)
        return _sum_bags(rows, table.flatten(0, 1))
