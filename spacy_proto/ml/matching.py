"""The networks that match a vendor's sentence to requirements."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from .hashed import HashEncoder

# The product has a security capability; it lacks something; the sentence says neither.
STANCES = ("has", "lacks", "neither")


class Reading(NamedTuple):
    """A row for each text: unit vectors, and logits of the built-in requirements and stances."""

    vectors: Tensor
    requirements: Tensor
    stances: Tensor


class MatchingNet(nn.Module):
    """An encoder under two heads: one for the built-in requirements, and one for the stance."""

    def __init__(self, encoder: "SentenceEncoder | SmallEncoder", requirements: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(0.1)
        self.requirements = nn.Linear(encoder.width, requirements)
        self.stances = nn.Linear(encoder.width, len(STANCES))

    def forward(self, texts: Sequence[str]) -> Reading:
        vectors, features = self.encoder(texts)
        features = self.dropout(features)
        unit = nn.functional.normalize(vectors)
        return Reading(unit, self.requirements(features), self.stances(features))


class SmallEncoder(nn.Module):
    def __init__(self, rows: int, embed_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.width = width
        self.words = HashEncoder(rows, embed_width, width, dropout)
        self.project = nn.Linear(width, width)

    def forward(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        features = self.words(texts)
        return self.project(features), features


class SentenceEncoder(nn.Module):
    """Gives the mean over the tokens, which keeps its pretrained meaning, and features with CLS."""

    def __init__(self, source: str | Path, window: int) -> None:
        from .transformer import load_pretrained

        super().__init__()
        objects = load_pretrained(str(source))
        self.transformer: Any = objects.transformer.float()
        self.tokenizer: Any = objects.tokenizer
        self.width = 2 * self.transformer.config.hidden_size
        self._window = window

    def forward(self, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
        inputs = self.tokenizer(
            list(texts), truncation=True, max_length=self._window, padding=True, return_tensors="pt"
        ).to(self.transformer.device)
        tokens = self.transformer(**inputs).last_hidden_state.float()
        mask = inputs["attention_mask"].unsqueeze(2)
        mean = (tokens * mask).sum(1) / mask.sum(1)
        return mean, torch.cat([mean, tokens[:, 0]], 1)
