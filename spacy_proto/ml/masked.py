"""An encoder under the head that guesses masked wordpieces."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import torch
from thinc.api import get_torch_default_device
from torch import Tensor, nn
from transformers import AutoModelForMaskedLM

from .transformer import prepare_training, quiet_loading, training_batch
from .weights import pinned

# Of the chosen wordpieces, as in BERT. The rest are left as they are.
_REPLACED_BY_MASK = 0.8
_REPLACED_AT_RANDOM = 0.1


class MaskedModel(nn.Module):
    def __init__(self, name: str, tokenizer: Any, adapter_rank: int, dropout: float | None) -> None:
        super().__init__()
        with quiet_loading(report=False):
            model, loading = AutoModelForMaskedLM.from_pretrained(
                pinned(name), output_loading_info=True
            )
        self.encoder = model.base_model
        self.head = nn.Sequential(*(part for part in model.children() if part is not self.encoder))
        if len(self.head) != 1:
            raise ValueError(f"{name} does not have a masked head of BERT's or RoBERTa's form.")
        # A sentence encoder comes without this head, and gets a new one.
        self._decoder_bias = [model.get_output_embeddings().bias] if loading["missing_keys"] else []
        self._tokenizer = tokenizer
        self.to(get_torch_default_device())
        prepare_training(self.encoder, adapter_rank, dropout)

    @torch.no_grad()
    def start_at_frequencies(self, windows: Sequence[Sequence[int]]) -> None:
        """Make a new head guess by frequency, or the encoder would be bent to learn that."""
        for bias in self._decoder_bias:
            counts = torch.bincount(torch.tensor(list(chain(*windows))), minlength=len(bias)) + 0.1
            bias.copy_((counts / counts.sum()).log())

    def forward(self, windows: Sequence[Sequence[int]], masked_share: float) -> Tensor:
        """The mean loss over the masked wordpieces."""
        batch = training_batch(self.encoder, windows, self._tokenizer.pad_token_id)
        ids = batch.inputs["input_ids"].view(-1)
        # Not the marks that open and close a window.
        spans = zip(batch.starts, map(len, windows), strict=True)
        inner = torch.cat([start + torch.arange(1, max(length - 1, 2)) for start, length in spans])
        chosen = inner[torch.randperm(len(inner))[: max(1, round(len(inner) * masked_share))]]
        truths, draws = ids[chosen], torch.rand(len(chosen))
        others = torch.randint(len(self._tokenizer), truths.shape)
        shown = torch.where(draws < _REPLACED_BY_MASK + _REPLACED_AT_RANDOM, others, truths)
        ids[chosen] = torch.where(draws < _REPLACED_BY_MASK, self._tokenizer.mask_token_id, shown)
        states = self.encoder(**batch.inputs_on(self.encoder.device))
        # The head costs a third of MiniLM, so it is run only where there is something to guess.
        logits = self.head(states.last_hidden_state.flatten(0, 1)[chosen])
        return nn.functional.cross_entropy(logits.float(), truths.to(logits.device))
