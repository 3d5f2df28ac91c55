"""Arranges windows of wordpieces in batches that spend little on padding."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

import torch
from torch import Tensor

# A batch is closed early rather than have more than this share of it be padding.
_MAX_PADDING = 0.25
_WIDEST_ROW = 64
_WIDTH_STEP = 8
_MASKED = -1e4


class Batch(NamedTuple):
    """The model's arguments, and where each window starts when the rows are laid end to end."""

    inputs: dict[str, Tensor]
    starts: list[int]


def batch_by_length(
    lengths: Sequence[int], max_tokens: int, packs: bool = False
) -> Iterator[list[int]]:
    """Indices in batches of like length, of at most `max_tokens`. Packing needs no padding."""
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
    """Indices in batches that need no padding, the longest first, so that threads end together."""
    longest_first = sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True)
    for length, group in groupby(longest_first, key=lengths.__getitem__):
        indices = list(group)
        count = ceil(len(indices) / max(max_tokens // length, 1))
        yield from (indices[start::count] for start in range(count))


def padded(windows: Sequence[Sequence[int]], padding_id: int) -> Batch:
    """A row for each window."""
    rows = [torch.tensor(window) for window in windows]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding_id)
    width = ids.shape[1]
    mask = torch.arange(width) < torch.tensor([[len(window)] for window in windows])
    starts = list(range(0, ids.numel(), width))
    return Batch({"input_ids": ids, "attention_mask": mask.long()}, starts)


def packed(windows: Sequence[Sequence[int]], first_position: int) -> Batch:
    """Several windows a row. Each keeps its own positions and attends only to itself.

    A training step has too few windows to sort into full batches of like length.
    """
    width, starts = _narrowest_packing([len(window) for window in windows])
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
    return Batch(inputs, starts)


def _narrowest_packing(lengths: Sequence[int]) -> tuple[int, list[int]]:
    """With no more rows than wide ones take, so that a small batch is not mostly padding."""
    widest = max(_WIDEST_ROW, *lengths)
    rows = max(_starts(lengths, widest)) // widest + 1
    for width in range(_WIDTH_STEP, widest, _WIDTH_STEP):
        if width >= max(lengths) and rows * width >= sum(lengths):
            starts = _starts(lengths, width)
            if max(starts) < rows * width:
                return width, starts
    return widest, _starts(lengths, widest)


def _starts(lengths: Sequence[int], width: int) -> list[int]:
    """The longest first, each into the first row that has room."""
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
