"""Embeds the cues of an item's context, such as its heading or its neighbours."""

from collections.abc import Sequence
from itertools import accumulate, chain
from zlib import crc32

import numpy
import torch
from torch import Tensor, nn

_WIDTH = 16
# Half of all training items go without, so that a bare row is as familiar as a placed one.
_ITEM_DROPOUT = 0.5
# The words of one heading would otherwise stand for its few labelled sentences.
_CUE_DROPOUT = 0.25


class CueEmbedding(nn.Module):
    """Gives (items, width). An empty context gives zeros."""

    def __init__(self, rows: int, width: int) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(rows, _WIDTH, mode="sum")
        nn.init.normal_(self.table.weight, std=0.01)
        self.project = nn.Linear(_WIDTH, width, bias=False)

    def forward(self, contexts: Sequence[str]) -> Tensor:
        rows, device = self.table.num_embeddings, self.table.weight.device
        hashed = {
            context: [crc32(cue.encode()) % rows for cue in context.split()]
            for context in set(contexts)
        }
        bags = [hashed[context] for context in contexts]
        cues = torch.as_tensor(numpy.fromiter(chain.from_iterable(bags), "int64"), device=device)
        starts = torch.tensor([0, *accumulate(map(len, bags[:-1]))], device=device)
        kept = torch.ones(len(cues), device=device)
        vectors = self.table(cues, starts, nn.functional.dropout(kept, _CUE_DROPOUT, self.training))
        if self.training:
            vectors = vectors * (torch.rand(len(bags), 1, device=device) > _ITEM_DROPOUT)
        return self.project(vectors)
