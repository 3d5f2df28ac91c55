"""Cuts texts into windows of wordpieces, and arranges those in batches with little padding."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from math import ceil
from typing import Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy
import torch
from tokenizers import Tokenizer
from tokenizers.pre_tokenizers import BertPreTokenizer
from torch import Tensor

Windows = Sequence[Sequence[int]]
Pooling = Literal["cls", "pooler", "mean", "last"]

_REMEMBERED_WORDS = 50_000
# A batch is closed early rather than have more than this share of it be padding.
_MAX_PADDING = 0.25
_WIDEST_ROW = 64
_WIDTH_STEP = 8
_MASKED = -1e4


class _WindowSplitter:
    """Tokenizes a text at a time: a batch would take every core, whatever the user has set."""

    def __init__(self, tokenizer: Any) -> None:
        # A copy, because each call of `tokenizer` leaves its truncation and padding behind.
        backend = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
        backend.no_padding()
        backend.no_truncation()
        marked = backend.encode("a")
        first = marked.special_tokens_mask.index(0)
        last = first + marked.special_tokens_mask.count(0)
        self._opening, self._closing = marked.ids[:first], marked.ids[last:]

        def pieces(text: str) -> list[int]:
            return list(backend.encode(text, add_special_tokens=False).ids)

        self._pieces: Callable[[str], list[int]] = pieces
        if isinstance(backend.pre_tokenizer, BertPreTokenizer):
            # It cuts each word without regard to the others.
            of_word = lru_cache(_REMEMBERED_WORDS)(pieces)
            self._pieces = lambda text: list(chain.from_iterable(map(of_word, text.split(" "))))

    def windows(self, text: str, window: int, truncate: bool) -> Iterator[list[int]]:
        pieces = self._pieces(text)
        size = window - len(self._opening) - len(self._closing)
        for start in range(0, 1 if truncate else max(len(pieces), 1), size):
            yield self._opening + pieces[start : start + size] + self._closing


_SPLITTERS: WeakKeyDictionary[Any, _WindowSplitter] = WeakKeyDictionary()


def split_windows(
    tokenizer: Any, texts: Sequence[str], window: int, truncate: bool = False
) -> tuple[list[list[int]], numpy.ndarray]:
    """Return the windows, and the index of each one's text. `truncate` keeps a text's first."""
    if tokenizer not in _SPLITTERS:
        _SPLITTERS[tokenizer] = _WindowSplitter(tokenizer)
    splitter = _SPLITTERS[tokenizer]
    by_text = [list(splitter.windows(text, window, truncate)) for text in texts]
    owners = numpy.repeat(numpy.arange(len(texts)), list(map(len, by_text)))
    return list(chain.from_iterable(by_text)), owners


class Batch(NamedTuple):
    """The model's arguments, and where each window starts when the rows are laid end to end."""

    inputs: dict[str, Tensor]
    starts: list[int]
    lengths: list[int]

    def pool(self, transformer: Any, states: Tensor, pooling: Pooling) -> Tensor:
        """A vector for each window, from the transformer's (rows, tokens, width) states."""
        states = states.flatten(0, 1)
        places = zip(self.starts, self.lengths, strict=True)
        if pooling == "mean":
            return torch.stack([states[start : start + n].float().mean(0) for start, n in places])
        vectors = states[
            [start + n - 1 for start, n in places] if pooling == "last" else self.starts
        ]
        return (transformer.pooler(vectors[:, None]) if pooling == "pooler" else vectors).float()

    def inputs_on(self, device: torch.device) -> dict[str, Tensor]:
        return {name: tensor.to(device) for name, tensor in self.inputs.items()}


def batch_by_length(
    lengths: Sequence[int], max_tokens: int, packs: bool = False
) -> Iterator[list[int]]:
    """Group indices in batches of like length and at most `max_tokens`, unpadded if `packs`."""
    batch: list[int] = []
    tokens = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        size = tokens + lengths[index] if packs else (len(batch) + 1) * lengths[index]
        padding = size - tokens - lengths[index]
        if batch and (size > max_tokens or padding > _MAX_PADDING * max(size, max_tokens / 4)):
            yield batch
            batch, tokens = [], 0
        batch.append(index)
        tokens += lengths[index]
    if batch:
        yield batch


def batch_by_same_length(lengths: Sequence[int], max_tokens: int) -> Iterator[list[int]]:
    """Group indices of one length, the longest first, so that threads end together."""
    longest_first = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    for length, group in groupby(longest_first, key=lengths.__getitem__):
        indices = list(group)
        count = ceil(len(indices) / max(max_tokens // length, 1))
        yield from (indices[start::count] for start in range(count))


def padded_batch(windows: Windows, padding_id: int | None) -> Batch:
    """Put each window in a row of its own. GPT-2 has no token for padding, and any will do."""
    rows = [torch.tensor(window) for window in windows]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding_id or 0)
    width = ids.shape[1]
    mask = torch.arange(width) < torch.tensor([[len(window)] for window in windows])
    starts = list(range(0, ids.numel(), width))
    return Batch({"input_ids": ids, "attention_mask": mask.long()}, starts, list(map(len, windows)))


def packed_batch(windows: Windows, first_position: int) -> Batch:
    """Put several windows in a row. Each keeps its own positions and attends only to itself.

    A training step has too few windows to sort into full batches of like length.
    """
    lengths = list(map(len, windows))
    width, starts = _narrowest_packing(lengths)
    size = (max(starts) // width + 1) * width
    ids, positions = torch.zeros(2, size, dtype=torch.long)
    owners = torch.full((size,), -1)
    for index, (start, window) in enumerate(zip(starts, windows, strict=True)):
        place = slice(start, start + len(window))
        ids[place], positions[place] = torch.tensor(window), torch.arange(len(window))
        owners[place] = index
    owners = owners.view(-1, width)
    is_apart = owners[:, None, :, None] != owners[:, None, None, :]
    inputs = {
        "input_ids": ids.view(-1, width),
        "position_ids": positions.view(-1, width) + first_position,
        "attention_mask": is_apart * _MASKED,
    }
    return Batch(inputs, starts, lengths)


def _narrowest_packing(lengths: Sequence[int]) -> tuple[int, list[int]]:
    """Find the least width, and its starts, that takes no more rows than the widest does."""
    widest = max(_WIDEST_ROW, *lengths)
    rows = max(_first_fit(lengths, widest)) // widest + 1
    for width in range(_WIDTH_STEP, widest, _WIDTH_STEP):
        if width >= max(lengths) and rows * width >= sum(lengths):
            starts = _first_fit(lengths, width)
            if max(starts) < rows * width:
                return width, starts
    return widest, _first_fit(lengths, widest)


def _first_fit(lengths: Sequence[int], width: int) -> list[int]:
    """Place the windows, the longest first, each in the first row with room. Return the starts."""
    filled: list[int] = []
    starts = [0] * len(lengths)
    for index in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        fitting = (row for row, used in enumerate(filled) if used + lengths[index] <= width)
        row = next(fitting, len(filled))
        if row == len(filled):
            filled.append(0)
        starts[index] = row * width + filled[row]
        filled[row] += lengths[index]
    return starts
