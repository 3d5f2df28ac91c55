"""Finds or builds a transformer's int8 graph, and runs windows of wordpieces through it."""

import hashlib
import warnings
from array import array
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread
from typing import Any

import numpy
import torch

from spacy_proto.errors import os_cause
from spacy_proto.paths import DATA, cache_folder, save_whole

from ..batches import Windows, batch_by_same_length
from .calibration import calibrate
from .session import open_session

# Raise it with any change to the graph, so that those in users' caches are built anew.
_GRAPH_VERSION = 1
_CALIBRATION_TEXTS = DATA / "calibration.txt"
# As a share of how far vectors lie from their mean. MiniLM's is 0.07.
_MOST_ERROR = 0.1
# More would not stay in the processor's own cache.
_BATCH_TOKENS = 384
# Versions of one specification share most of their sentences.
_REMEMBERED_WINDOWS = 30_000


class Int8Encoder:
    """Gives each window's CLS vector, which is the same whatever else is or was encoded."""

    def __init__(self, session: Any, transformer: Any) -> None:
        self._session = session
        tables = transformer.embeddings
        self._words = tables.word_embeddings.weight.detach().numpy()
        # RoBERTa counts positions from after its padding index.
        positions = tables.position_embeddings.weight[getattr(tables, "padding_idx", -1) + 1 :]
        self._positions = (positions + tables.token_type_embeddings.weight[0]).detach().numpy()
        self._recent: OrderedDict[bytes, numpy.ndarray] = OrderedDict()
        self._lock = Lock()

    def __call__(self, windows: Windows) -> numpy.ndarray:
        keys = [array("i", window).tobytes() for window in windows]
        with self._lock:
            known = {key: self._recent.pop(key) for key in keys if key in self._recent}
        new = [key for key in dict.fromkeys(keys) if key not in known]
        lengths = [len(key) // 4 for key in new]
        batches = [[new[i] for i in each] for each in batch_by_same_length(lengths, _BATCH_TOKENS)]
        for batch, vectors in zip(batches, _map_in_threads(self._run, batches), strict=True):
            # A row would keep its whole batch in memory.
            known.update(zip(batch, map(numpy.copy, vectors), strict=True))
        with self._lock:
            self._recent.update(known)
            while len(self._recent) > _REMEMBERED_WINDOWS:
                self._recent.popitem(last=False)
        return numpy.stack([known[key] for key in keys])

    def _run(self, keys: Sequence[bytes]) -> numpy.ndarray:
        ids = numpy.frombuffer(b"".join(keys), dtype="int32").reshape(len(keys), -1)
        embeddings = self._words[ids]
        embeddings += self._positions[: ids.shape[1]]
        return self._session.run(None, {"embeddings": embeddings})[0][:, 0]


def _map_in_threads(run: Callable[[Any], Any], batches: Sequence[Any]) -> list[Any]:
    """Map in as many threads as PyTorch has. An executor refuses once the main thread ends."""
    results: dict[int, Any] = {}
    turns = iter(range(len(batches)))

    def work() -> None:
        for index in turns:
            results[index] = run(batches[index])

    others = [Thread(target=work) for _ in range(min(torch.get_num_threads(), len(batches)) - 1)]
    for thread in others:
        thread.start()
    work()
    for thread in others:
        thread.join()
    # A batch that failed in another thread raises its error here.
    return [results[n] if n in results else run(batch) for n, batch in enumerate(batches)]


def open_int8(transformer: Any, to_windows: Callable[[list[str]], Windows]) -> Int8Encoder | None:
    """Load or build the int8 encoder. None for a model that it does not fit, or would spoil."""
    config = transformer.config
    if config.model_type not in ("bert", "roberta") or config.hidden_act != "gelu":
        return None
    if transformer.dtype != torch.float32:
        return None
    weights = {name: tensor.numpy() for name, tensor in transformer.state_dict().items()}
    windows = to_windows(_CALIBRATION_TEXTS.read_text("utf-8").splitlines())
    signed = _takes_signed_weights()
    settings = _GRAPH_VERSION, signed, config.num_attention_heads, config.layer_norm_eps, windows
    digest = hashlib.sha256(repr(settings).encode())
    for values in weights.values():
        digest.update(numpy.ascontiguousarray(values).data)
    path = cache_folder() / "graphs" / f"{digest.hexdigest()[:32]}.onnx"
    refusal = path.with_suffix(".inexact")
    with suppress(Exception):  # an absent or damaged graph; the runtime's errors share no base
        return None if refusal.exists() else Int8Encoder(open_session(str(path)), transformer)

    from .graph import build_graph

    ranges, exact = calibrate(transformer, windows)
    graph = build_graph(config, weights, ranges, signed)
    encoder = Int8Encoder(open_session(graph), transformer)
    error = numpy.linalg.norm(encoder(windows) - exact) / numpy.linalg.norm(exact - exact.mean(0))
    if error <= _MOST_ERROR:
        _save_in_cache(graph, path)
        return encoder
    _save_in_cache(f"{error:.3f}\n".encode(), refusal)
    return None


def _takes_signed_weights() -> bool:
    """False on x86 without VNNI, whose kernel adds two products in 16 bits and can overflow."""
    processor = torch.cpu.get_capabilities()
    has_vnni = processor.get("avx512_vnni") or processor.get("avx_vnni")
    return bool(has_vnni or processor["architecture"] != "x86_64")


def _save_in_cache(data: bytes, path: Path) -> None:
    try:
        save_whole(data, path)
    except OSError as error:
        warnings.warn(
            f"The encoder's graph cannot be saved in {cache_folder()} ({os_cause(error)}), so "
            "every run builds it again. Set SPACY_PROTO_CACHE to another folder.",
            stacklevel=1,
        )
