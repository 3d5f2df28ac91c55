"""The classifiers. Each takes (items, width) vectors and the items' words, and gives logits."""

from collections.abc import Sequence
from itertools import accumulate, chain
from zlib import crc32

import numpy
import torch
from torch import Tensor, nn

from . import patterns
from .hashed import WordEmbedding
from .ngrams import NgramVote
from .pieces import PieceEmbedding

DOMAIN_MODELS = ("bi-gru", "cnn", "bpnn")

_CUE_WIDTH = 16
# The words of one heading would otherwise stand for its few labelled sentences.
_CUE_DROPOUT = 0.25


class CueEmbedding(nn.Module):
    """Embeds each item's context: its cues, and the vector of its surroundings. None give zeros."""

    def __init__(self, rows: int, surroundings_width: int, width: int) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(rows, _CUE_WIDTH, mode="sum")
        nn.init.normal_(self.table.weight, std=0.01)
        self.project = nn.Linear(_CUE_WIDTH, width, bias=False)
        if surroundings_width:
            self.read = nn.Linear(width, surroundings_width)
            self.write = nn.Linear(surroundings_width, width, bias=False)
            nn.init.zeros_(self.write.weight)

    def forward(self, contexts: Sequence[str], owners: Sequence[int], around: Tensor) -> Tensor:
        """`around` has the vector of the surroundings of each item in `owners`."""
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
        vectors = self.project(vectors)
        if owners:
            read = self.write(torch.relu(self.read(around)))
            vectors = vectors.index_add(0, torch.tensor(owners, device=device), read)
        return vectors


class Classifier(nn.Module):
    """The base of the heads, whose own layers are `hidden` and `output`.

    With `ngram_weight` above 0, a prediction is a weighted mean with an n-gram model's.
    With `context_rows` above 0, the cues of an item's context are added to its vector, and with
    `surroundings_width` its surroundings too. Their vectors follow those of the items.
    """

    output: nn.Linear
    reads_text = False

    def __init__(
        self,
        ngram_weight: float,
        context_rows: int,
        surroundings_width: int,
        width: int,
        classes: int,
    ) -> None:
        super().__init__()
        self.ngram_weight = ngram_weight
        self.vote = NgramVote(classes) if ngram_weight else None
        self.context = (
            CueEmbedding(context_rows, surroundings_width, width) if context_rows else None
        )

    def forward(
        self,
        vectors: Tensor,
        names: Sequence[str],
        texts: Sequence[str],
        contexts: Sequence[str] = (),
        surroundings: Sequence[str] = (),
    ) -> Tensor:
        if self.context is not None:
            owners = [index for index, text in enumerate(surroundings) if text]
            vectors = vectors[: len(texts)] + self.context(contexts, owners, vectors[len(texts) :])
        logits = self.output(self.hidden(vectors, texts if self.reads_text else names))
        # Training on other rows than the vote's, as in fine-tuning, must make up for its errors.
        if self.vote is None or (self.training and self.vote.is_newly_fitted):
            return logits
        return (logits + self.ngram_weight * self.vote(names, texts)) / (1 + self.ngram_weight)

    @torch.no_grad()
    def shift(self, amounts: Tensor) -> None:
        """Add an amount to each label's logit, from now on."""
        self.output.bias.add_(amounts.to(self.output.bias) * (1 + self.ngram_weight))

    def hidden(self, vectors: Tensor, names: Sequence[str]) -> Tensor:
        """What the output layer reads."""
        raise NotImplementedError


class FusedHead(Classifier):
    """PEL-BERT's domain model and fusion: the classifier reads ReLU(W T_A + b) + T_CLS."""

    def __init__(
        self,
        rows: int,
        embed_width: int,
        hidden_width: int,
        max_words: int,
        dropout: float,
        ngram_weight: float,
        context_rows: int,
        domain: str,
        domain_only: bool,
        reads_text: bool,
        embeddings: str | None,
        *,
        width: int,
        classes: int,
    ) -> None:
        super().__init__(ngram_weight, context_rows, 0, width, classes)
        self.max_words, self.domain, self.domain_only = max_words, domain, domain_only
        self.reads_text = reads_text
        self.embed = PieceEmbedding(embeddings) if embeddings else WordEmbedding(rows, embed_width)
        embed_width = self.embed.norm.normalized_shape[0]
        if domain == "bi-gru":
            self.gru = nn.GRU(embed_width, hidden_width, batch_first=True, bidirectional=True)
        else:
            # The BPNN is one dense layer on each word, which is a convolution one word wide.
            words = 3 if domain == "cnn" else 1
            self.convolve = nn.Conv1d(embed_width, 2 * hidden_width, words, padding="same")
        self.aggregate = nn.Linear(max_words * 2 * hidden_width, 2 * hidden_width)
        self.fuse = nn.Linear(2 * hidden_width, width)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(width, classes)

    def hidden(self, vectors: Tensor, names: Sequence[str]) -> Tensor:
        # An English name ends in the word that says what it is, so the end is what is kept, and
        # it is reversed to put that word at the same place in the aggregation for every name.
        step = 1 if self.reads_text else -1
        split = [
            patterns.NAME_WORD.findall(each)[::step][: self.max_words] or [""] for each in names
        ]
        lengths = [len(words) for words in split]
        embedded = self.dropout(self.embed(list(chain.from_iterable(split))))
        padded = nn.utils.rnn.pad_sequence(list(embedded.split(lengths)), batch_first=True)
        name_vectors = self.aggregate(self._states(padded, torch.tensor(lengths)).flatten(1))
        if self.domain_only:
            vectors = vectors * 0  # Thinc still expects a gradient for them
        return self.dropout(torch.relu(self.fuse(name_vectors)) + vectors)

    def _states(self, padded: Tensor, lengths: Tensor) -> Tensor:
        """Gives (names, max_words, 2 * hidden_width), with zeros after each name's words."""
        if self.domain == "bi-gru":
            packed = nn.utils.rnn.pack_padded_sequence(
                padded, lengths, batch_first=True, enforce_sorted=False
            )
            return nn.utils.rnn.pad_packed_sequence(
                self.gru(packed)[0], batch_first=True, total_length=self.max_words
            )[0]
        padded = nn.functional.pad(padded, (0, 0, 0, self.max_words - padded.shape[1]))
        is_word = (torch.arange(self.max_words) < lengths[:, None]).to(padded.device)
        return torch.relu(self.convolve(padded.mT)).mT * is_word[:, :, None]


class DenseHead(Classifier):
    """Dense layers with dropout over the encoder's vector. It makes no use of names."""

    def __init__(
        self,
        widths: Sequence[int],
        dropouts: Sequence[float],
        ngram_weight: float,
        context_rows: int,
        surroundings_width: int,
        *,
        width: int,
        classes: int,
    ) -> None:
        super().__init__(ngram_weight, context_rows, surroundings_width, width, classes)
        self.layers = nn.Sequential()
        for layer_width, dropout in zip(widths, dropouts, strict=True):
            self.layers.extend([nn.Linear(width, layer_width), nn.ReLU(), nn.Dropout(dropout)])
            width = layer_width
        self.output = nn.Linear(width, classes)

    def hidden(self, vectors: Tensor, names: Sequence[str]) -> Tensor:
        return self.layers(vectors)
