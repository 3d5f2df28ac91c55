"""Scores the sentences of a passage, and from them the words that its summary would have."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any
from zlib import crc32

import numpy
import torch
from torch import Tensor, nn

_EMBED_WIDTH = 8


class SummaryScorer(nn.Module):
    def __init__(
        self,
        rows: int,
        hidden_width: int,
        dropout: float,
        width: int,
        word_width: int,
        classes: int,
    ) -> None:
        super().__init__()
        self.cues = nn.EmbeddingBag(rows, _EMBED_WIDTH, mode="sum")
        self.words = nn.Embedding(rows, _EMBED_WIDTH)
        for table in (self.cues, self.words):
            nn.init.zeros_(table.weight)
        self.dropout = nn.Dropout(dropout)
        self.sentence = _two_layers(width + _EMBED_WIDTH, hidden_width, 1)
        self.word = _two_layers(word_width + _EMBED_WIDTH + 3, hidden_width, classes)

    def forward(self, features: Any) -> tuple[Tensor, Tensor]:
        """Logits (candidates, 1) and (words, classes): that a word stands once, twice and so on."""
        numbers, word_numbers, counts = (
            torch.as_tensor(array, device=self.cues.weight.device)
            for array in (features.numbers, features.word_numbers, features.counts)
        )
        cues = self._rows(list(chain.from_iterable(features.cues)))
        starts = cues.new_tensor([0, *accumulate(map(len, features.cues[:-1]))])
        embedded = self.cues(cues, starts, self.dropout(numbers.new_full(cues.shape, 0.2)))
        logits = self.sentence(torch.cat([numbers, embedded], 1))
        scores = logits.sigmoid()
        sentence_support = [
            (scores.T @ counts)[0].log1p(),
            4 * (scores.square().T @ counts)[0].log1p(),
            4 * (scores * (counts > 0)).amax(0),
        ]
        own = self.dropout(self.words(self._rows(features.words)))
        inputs = torch.cat([word_numbers, own, torch.stack(sentence_support, 1)], 1)
        return logits, self.word(inputs)

    def _rows(self, keys: Sequence[str]) -> Tensor:
        hashes = numpy.fromiter(map(crc32, map(str.encode, keys)), dtype="int64")
        return torch.as_tensor(hashes % self.cues.num_embeddings, device=self.cues.weight.device)


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Module:
    last = nn.Linear(hidden, outputs)
    # Few sentences and words of a document are in its summary.
    nn.init.constant_(last.bias, -3.0)
    return nn.Sequential(nn.Linear(inputs, hidden), nn.GELU(), last)
