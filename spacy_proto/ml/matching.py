"""The networks that match a vendor's sentence to requirements."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from .hashed import HashEncoder

# What a text says of the product and its subject. "hints" is a weak sign that it has it.
STANCES = ("has", "hints", "lacks", "planned", "duty", "mentions")
# How a text bears on a requirement. To have what is forbidden counts as "lacks".
RELATIONS = ("meets", *STANCES[1:], "unrelated")


class Reading(NamedTuple):
    """A row for each text: unit vectors, and logits of the IEC requirements, topics and stances."""

    vectors: Tensor
    requirements: Tensor
    topics: Tensor
    stances: Tensor


class MatchingNet(nn.Module):
    """An encoder under three heads: for the IEC requirements, the topics and the stance."""

    def __init__(
        self, encoder: "SentenceEncoder | SmallEncoder", requirements: int, topics: int
    ) -> None:
        super().__init__()
        self.encoder = encoder
        self.dropout = nn.Dropout(0.1)
        self.requirements = nn.Linear(encoder.width, requirements)
        self.topics = nn.Linear(encoder.width, topics)
        self.stances = nn.Linear(encoder.width, len(STANCES))

    def forward(self, texts: Sequence[str]) -> Reading:
        vectors, features = self.encoder(texts)
        features = self.dropout(features)
        unit = nn.functional.normalize(vectors)
        heads = self.requirements, self.topics, self.stances
        return Reading(unit, *(head(features) for head in heads))


class PairNet(nn.Module):
    """Judges a requirement and a passage from the numbers that describe the pair.

    It is the mean of several small networks, which is steadier than any one.
    """

    def __init__(self, features: int, width: int, members: int) -> None:
        super().__init__()
        self.features = features
        self.members = nn.ModuleList(
            nn.Sequential(nn.Linear(features, width), nn.GELU(), nn.Linear(width, len(RELATIONS)))
            for _ in range(members)
        )

    def forward(self, features: Tensor) -> Tensor:
        """Gives the probabilities of the relations."""
        return torch.stack([member(features).softmax(1) for member in self.members]).mean(0)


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
