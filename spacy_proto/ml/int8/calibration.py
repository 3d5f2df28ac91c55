"""Finds how large the inputs of a transformer's linear layers get, on texts of our own."""

from functools import partial
from typing import Any

import numpy
import torch

from ..batches import Windows

Range = tuple[numpy.ndarray, numpy.ndarray]

_LINEAR_LAYERS = (".query", ".key", ".dense")


def calibrate(transformer: Any, windows: Windows) -> tuple[dict[str, Range], numpy.ndarray]:
    """Each layer's lowest and highest input in every channel, and each window's exact vector."""
    ranges: dict[str, Range] = {}

    def note(name: str, module: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        low, high = (bound.numpy() for bound in inputs[0].flatten(0, -2).aminmax(dim=0))
        lowest, highest = ranges.get(name, (low, high))
        ranges[name] = numpy.minimum(lowest, low), numpy.maximum(highest, high)

    hooks = [
        module.register_forward_pre_hook(partial(note, name))
        for name, module in transformer.named_modules()
        if name.endswith(_LINEAR_LAYERS)
    ]
    # Threads change the last bit of a sum, and a scale's last bit changes many roundings.
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    transformer.eval()
    try:
        with torch.no_grad():
            states = [transformer(torch.tensor([each])).last_hidden_state for each in windows]
    finally:
        torch.set_num_threads(threads)
        for hook in hooks:
            hook.remove()
    return ranges, numpy.stack([state[0, 0].numpy() for state in states])
