"""A pretrained model's word embeddings, which PEL-BERT's domain model reads."""

from collections.abc import Sequence
from itertools import accumulate, chain

import torch
from torch import Tensor, nn


class PieceEmbedding(nn.Module):
    """The mean of a word's wordpieces. The table is the model's own: not trained or saved."""

    table: Tensor

    def __init__(self, name: str) -> None:
        from .transformer import load_pretrained

        super().__init__()
        objects = load_pretrained(name)
        self._tokenizer = objects.tokenizer.backend_tokenizer
        self._tokenizer.no_padding()
        table = objects.transformer.get_input_embeddings().weight.detach()
        self.register_buffer("table", table, persistent=False)
        self.norm = nn.LayerNorm(table.shape[1])

    def forward(self, words: Sequence[str]) -> Tensor:
        """Gives (words, width)."""
        bags = [self._tokenizer.encode(word, add_special_tokens=False).ids for word in words]
        pieces = torch.tensor([*chain(*bags)], dtype=torch.long, device=self.table.device)
        starts = torch.tensor([0, *accumulate(map(len, bags[:-1]))], device=self.table.device)
        return self.norm(nn.functional.embedding_bag(pieces, self.table, starts))
