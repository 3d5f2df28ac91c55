"""Finds or builds a transformer's int8 graph, and runs windows of wordpieces through it."""

import hashlib
import warnings
from array import array
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import numpy
import torch

from spacy_proto.errors import os_cause
from spacy_proto.paths import DATA, cache_folder, save_whole

from ..batches import Windows, batch_by_same_length
from .backlog import Backlog, Job
from .calibration import calibrate
from .session import open_session

# Raise it with any change to the graph, so that those in users' caches are built anew.
_GRAPH_VERSION = 2
_CALIBRATION_TEXTS = DATA / "calibration.txt"
# As a share of how far vectors lie from their mean. MiniLM's is about 0.07.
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
        self._coming: dict[bytes, Job] = {}
        self._backlog = Backlog()
        self._lock = Lock()

    def __call__(self, windows: Windows) -> numpy.ndarray:
        keys = list(map(_key, windows))
        known, jobs = self._order(keys)
        for vectors in self._backlog.finish(jobs):
            known.update(vectors)
        return numpy.stack([known[key] for key in keys])

    def start(self, windows: Windows) -> None:
        """Have the other threads encode windows that will soon be asked for."""
        self._backlog.start(self._order(map(_key, windows[: _REMEMBERED_WINDOWS // 4]))[1])

    def _order(self, keys: Iterable[bytes]) -> tuple[dict[bytes, numpy.ndarray], list[Job]]:
        """The vectors that are remembered, and the jobs that give the others."""
        distinct = dict.fromkeys(keys)
        with self._lock:
            known = {key: self._recent.pop(key) for key in distinct if key in self._recent}
            self._recent.update(known)
            new = [key for key in distinct if key not in known and key not in self._coming]
            for indexes in batch_by_same_length([len(key) // 4 for key in new], _BATCH_TOKENS):
                batch = [new[index] for index in indexes]
                self._coming.update(dict.fromkeys(batch, Job(partial(self._encode, batch))))
            missing = sorted((key for key in distinct if key not in known), key=len, reverse=True)
            return known, list(dict.fromkeys(self._coming[key] for key in missing))

    def _encode(self, keys: Sequence[bytes]) -> dict[bytes, numpy.ndarray]:
        # A row would keep its whole batch in memory.
        vectors = dict(zip(keys, map(numpy.copy, self._run(keys)), strict=True))
        with self._lock:
            self._recent.update(vectors)
            for key in keys:
                self._coming.pop(key, None)
            while len(self._recent) > _REMEMBERED_WINDOWS:
                self._recent.popitem(last=False)
        return vectors

    def _run(self, keys: Sequence[bytes]) -> numpy.ndarray:
        ids = numpy.frombuffer(b"".join(keys), dtype="int32").reshape(len(keys), -1)
        embeddings = self._words[ids]
        embeddings += self._positions[: ids.shape[1]]
        return self._session.run(None, {"embeddings": embeddings})[0][:, 0]


def _key(window: Sequence[int]) -> bytes:
    return array("i", window).tobytes()


def open_int8(transformer: Any, to_windows: Callable[[list[str]], Windows]) -> Int8Encoder | None:
    """Load or build the int8 encoder. None for a model that it does not fit, or would spoil."""
    config = transformer.config
    if config.model_type not in ("bert", "roberta") or config.hidden_act != "gelu":
        return None
    if transformer.dtype != torch.float32:
        return None
    weights = {name: tensor.numpy() for name, tensor in transformer.state_dict().items()}
    windows = to_windows(_CALIBRATION_TEXTS.read_text("utf-8").splitlines())
    narrow = _adds_in_16_bits()
    settings = _GRAPH_VERSION, narrow, config.num_attention_heads, config.layer_norm_eps, windows
    digest = hashlib.sha256(repr(settings).encode())
    for values in weights.values():
        digest.update(numpy.ascontiguousarray(values).data)
    path = cache_folder() / "graphs" / f"{digest.hexdigest()[:32]}.onnx"
    refusal = path.with_suffix(".inexact")
    with suppress(Exception):  # an absent or damaged graph; the runtime's errors share no base
        return None if refusal.exists() else Int8Encoder(open_session(str(path)), transformer)

    from .graph import build_graph

    ranges, exact = calibrate(transformer, windows)
    graph = build_graph(config, weights, ranges, narrow)
    encoder = Int8Encoder(open_session(graph), transformer)
    error = numpy.linalg.norm(encoder(windows) - exact) / numpy.linalg.norm(exact - exact.mean(0))
    if error <= _MOST_ERROR:
        _save_in_cache(graph, path)
        return encoder
    _save_in_cache(f"{error:.3f}\n".encode(), refusal)
    return None


def _adds_in_16_bits() -> bool:
    """True on x86 without VNNI, whose fastest kernel would overflow with the largest weights."""
    processor = torch.cpu.get_capabilities()
    has_vnni = processor.get("avx512_vnni") or processor.get("avx_vnni")
    return processor["architecture"] == "x86_64" and not has_vnni


def _save_in_cache(data: bytes, path: Path) -> None:
    try:
        save_whole(data, path)
    except OSError as error:
        warnings.warn(
            f"The encoder's graph cannot be saved in {cache_folder()} ({os_cause(error)}), so "
            "every run builds it again. Set SPACY_PROTO_CACHE to another folder.",
            stacklevel=1,
        )
