"""How a transformer predicts: in int8 on a CPU, in float16 on a GPU, and otherwise in float32."""

from collections.abc import Callable
from threading import Lock
from typing import Any
from weakref import WeakKeyDictionary
from zlib import crc32

import numpy
import torch

from .batches import Pooling, Windows, batch_by_length, padded_batch, split_windows
from .int8 import int8_is_off

# A GPU wants far larger batches than the processor's cache would hold.
_GPU_BATCH_SCALE = 16

# Each int8 encoder, with the stamp of its weights; None where a transformer predicts in floats.
# Beside the model, so that it is never pickled.
_INT8: WeakKeyDictionary[torch.nn.Module, tuple[Callable, int] | None] = WeakKeyDictionary()
_OPENING = Lock()


def keep_exact(transformer: torch.nn.Module) -> None:
    """Turn int8 off for a transformer that changes: each new graph would take seconds."""
    _INT8[transformer] = None


def int8_encoder(objects: Any, window: int) -> Callable[[Windows], numpy.ndarray] | None:
    """Open the transformer's int8 form, once. None where it must predict in floats."""
    transformer = objects.transformer
    if transformer.device.type != "cpu" or int8_is_off():
        return None
    # Calibration watches the model, and would take another thread's texts for its own.
    with _OPENING:
        if transformer not in _INT8:
            from .int8.encoder import open_int8

            encoder = open_int8(
                transformer, lambda texts: split_windows(objects.tokenizer, texts, window)[0]
            )
            _INT8[transformer] = (encoder, _stamp(transformer)) if encoder else None
    if (opened := _INT8[transformer]) and opened[1] == _stamp(transformer):
        return opened[0]
    keep_exact(transformer)
    return None


def _stamp(transformer: torch.nn.Module) -> int:
    """A number that changes with the weights, and takes far less time than reading them all.

    PyTorch counts the writes to a tensor, but not those through `.data` or NumPy. For those, each
    vector is read, and of each matrix a value in every row and column.
    """
    stamp = 0
    for weights in transformer.parameters():
        writes = 0 if weights.is_inference() else weights._version
        step = max(min(weights.shape) - 1, 1) if weights.ndim > 1 else 1
        sample = weights.detach().flatten()[::step].float().contiguous().numpy()
        stamp = crc32(sample.data, stamp + writes)
    return stamp


def predict_floats(
    objects: Any, batch_tokens: int, half: bool, windows: Windows, pooling: Pooling = "cls"
) -> numpy.ndarray:
    """Compute each window's vector. `half` asks for float16, on a GPU only."""
    transformer = objects.transformer.eval()
    on_gpu = transformer.device.type == "cuda"
    most_tokens = batch_tokens * _GPU_BATCH_SCALE if on_gpu else batch_tokens
    vectors = torch.empty(len(windows), transformer.config.hidden_size, device=transformer.device)
    with torch.no_grad(), torch.autocast("cuda", torch.float16, enabled=half and on_gpu):
        for batch in batch_by_length(list(map(len, windows)), most_tokens):
            chosen = [windows[index] for index in batch]
            padded = padded_batch(chosen, objects.tokenizer.pad_token_id)
            states = transformer(**padded.inputs_on(vectors.device)).last_hidden_state
            vectors[batch] = padded.pool(transformer, states, pooling)
    return vectors.cpu().numpy()
