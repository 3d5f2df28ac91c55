"""The transformer encoder: spacy-transformers holds and saves the model, and this batches for it.

The stock component pads all of a Doc's spans to the longest and keeps every hidden state, which
takes gigabytes on an RFC. Here texts are batched by length, and one vector of each is kept.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any
from weakref import WeakSet

import numpy
import torch
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_wrapper import HFWrapper
from spacy_transformers.layers.transformer_model import (
    huggingface_from_pretrained,
    set_pytorch_transformer,
)
from thinc.api import ArgsKwargs, Model, get_torch_default_device
from thinc.layers.pytorchwrapper import convert_pytorch_default_outputs
from thinc.types import Floats2d
from transformers.utils import logging as transformers_logging

from .adapters import add_adapters, layers_of
from .batches import Batch, Pooling, batch_by_length, packed_batch, padded_batch, split_windows
from .prediction import int8_encoder, keep_exact, predict_floats
from .weights import pinned

# These take a mask for each pair of tokens, and each token's position.
_PACKABLE = ("bert", "roberta", "modernbert")
_PREPARED: WeakSet[torch.nn.Module] = WeakSet()


def load_pretrained(source: str, layers: int = 0) -> HFObjects:
    """Load the tokenizer of a Hugging Face name or folder, and all or so many of its layers."""
    # A report would list the head that pretraining used.
    with quiet_loading(report=False):
        objects = huggingface_from_pretrained(pinned(source), {}, {})
    if layers:
        del layers_of(objects.transformer)[layers:]
        config = objects.transformer.config
        config.num_hidden_layers = min(layers, config.num_hidden_layers)
        if hasattr(config, "layer_types"):
            config.layer_types = config.layer_types[:layers]
    return objects


def prepare_training(
    transformer: Any, adapter_rank: int, dropout: float | None, frozen_layers: int = 0
) -> None:
    """Add adapters and set the dropout, once for each transformer."""
    if transformer in _PREPARED:
        return
    _PREPARED.add(transformer)
    if adapter_rank:
        add_adapters(transformer, adapter_rank, frozen_layers)
    if dropout is not None:
        for module in transformer.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = dropout
    if not _on_gpu():
        # The backward pass of PyTorch's fused attention is slow on a CPU.
        transformer.set_attn_implementation("eager")


def training_batch(transformer: Any, windows: Sequence[Sequence[int]], padding_id: int) -> Batch:
    if not _packs(transformer.config, windows):
        return padded_batch(windows, padding_id)
    # RoBERTa counts positions from after its padding index.
    return packed_batch(windows, getattr(transformer.embeddings, "padding_idx", -1) + 1)


def _packs(config: Any, windows: Sequence[Sequence[int]]) -> bool:
    """A packed batch's mask would let local attention reach further than it does."""
    reach = getattr(config, "local_attention", inf) / 2
    return config.model_type in _PACKABLE and max(map(len, windows)) <= reach


def bfloat16_autocast(enabled: bool = True) -> torch.autocast:
    """Compute in bfloat16, but only on a device that has it: emulating it is slow."""
    device = "cuda" if _on_gpu() else "cpu"
    return torch.autocast(device, torch.bfloat16, enabled=enabled and has_bfloat16())


def _on_gpu() -> bool:
    return get_torch_default_device().type == "cuda"


def has_bfloat16() -> bool:
    if _on_gpu():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return any(capabilities.get(name) for name in ("avx512_bf16", "amx_bf16"))


@dataclass(frozen=True)
class TransformerEncoder:
    """Builds the Thinc model. It keeps the settings, as saved `attrs` would overrule a config."""

    name: str
    adapter_rank: int
    window: int
    batch_tokens: int
    mixed_precision: bool
    dropout: float | None
    truncate: bool
    frozen_layers: int = 0
    pooling: Pooling = "cls"
    layers: int = 0

    def build(self) -> Model[list[str], Floats2d]:
        wrapper = HFWrapper(
            HFObjects(None, None, None, {}, {}),
            convert_inputs=_convert_inputs,
            convert_outputs=partial(_convert_outputs, self.pooling),
            mixed_precision=self.mixed_precision and _on_gpu() and has_bfloat16(),
            # bfloat16 needs no scaler, and Thinc's would shrink the gradient gathered so far at
            # each of a step's several backward passes.
            grad_scaler_config={"enabled": False},
        )
        return Model(
            "proto_transformer",
            self.forward,
            init=self.initialize,
            layers=[wrapper],
            dims={"nO": None},
            attrs={
                "has_transformer": False,
                "load_base": self.load_base,
                "predict_exactly": self.predict_exactly,
                "start": self.start,
                "prepare_training": self.prepare_training,
            },
        )

    def initialize(self, model: Model, X: Any = None, Y: Any = None) -> None:
        if not model.attrs["has_transformer"]:
            self.load_base(model, self.name)
        keep_exact(_objects(model.layers[0]).transformer)

    def load_base(self, model: Model, source: str) -> None:
        model.attrs["has_transformer"] = False
        set_pytorch_transformer(model, load_pretrained(source, self.layers))

    def forward(self, model: Model, texts: list[str], is_train: bool) -> tuple[Floats2d, Callable]:
        if is_train:
            return self._begin_update(model, texts)
        return self._predict(model, texts, self._int8(model)), lambda gradient: None

    def predict_exactly(self, model: Model, texts: list[str]) -> Floats2d | None:
        """Predict in float32 if `forward` is in int8, and otherwise return None."""
        return self._predict(model, texts, None) if self._int8(model) else None

    def start(self, model: Model, texts: list[str]) -> None:
        """Set other threads to work on texts that `forward` will be given, if it is in int8."""
        if int8 := self._int8(model):
            tokenizer = _objects(model.layers[0]).tokenizer
            int8.start(split_windows(tokenizer, texts, self.window, self.truncate)[0])

    def _int8(self, model: Model) -> Any:
        """The int8 graph computes the CLS vector alone."""
        objects = _objects(model.layers[0])
        return int8_encoder(objects, self.window) if self.pooling == "cls" else None

    def prepare_training(self, model: Model) -> None:
        transformer = _objects(model.layers[0]).transformer
        keep_exact(transformer)
        prepare_training(transformer, self.adapter_rank, self.dropout, self.frozen_layers)

    def _predict(self, model: Model, texts: list[str], int8: Callable | None) -> Floats2d:
        objects, ops = _objects(model.layers[0]), model.ops
        windows, owners = split_windows(objects.tokenizer, texts, self.window, self.truncate)
        in_floats: Any = partial(
            predict_floats, objects, self.batch_tokens, self.mixed_precision, pooling=self.pooling
        )
        return _means(ops, ops.asarray2f((int8 or in_floats)(windows)), owners)

    def _begin_update(self, model: Model, texts: list[str]) -> tuple[Floats2d, Callable]:
        wrapper, ops = model.layers[0], model.ops
        objects = _objects(wrapper)
        self.prepare_training(model)
        windows, owners = split_windows(objects.tokenizer, texts, self.window, self.truncate)
        vectors = ops.alloc2f(len(windows), model.get_dim("nO"))
        callbacks = []
        packs = _packs(objects.transformer.config, windows)
        for batch in batch_by_length(list(map(len, windows)), self.batch_tokens, packs):
            chosen = [windows[index] for index in batch]
            inputs = training_batch(objects.transformer, chosen, objects.tokenizer.pad_token_id)
            with bfloat16_autocast(self.mixed_precision):
                vectors[batch], callback = wrapper.begin_update(inputs)
            callbacks.append((batch, callback))

        def backprop(d_means: Any) -> None:
            d_vectors = d_means[owners] * _shares(ops, owners)
            for batch, callback in callbacks:
                callback(d_vectors[batch])

        return _means(ops, vectors, owners), backprop


def _shares(ops: Any, owners: numpy.ndarray) -> Any:
    return ops.asarray2f(1 / numpy.bincount(owners)[owners, None])


def _means(ops: Any, vectors: Floats2d, owners: numpy.ndarray) -> Floats2d:
    """For each text, the mean of its windows' vectors."""
    means: Floats2d = ops.alloc2f(int(owners[-1]) + 1, vectors.shape[1])
    ops.scatter_add(means, ops.asarray1i(owners), vectors * _shares(ops, owners))
    return means


def _objects(wrapper: Any) -> Any:
    """The transformer and its tokenizer."""
    # Only `TransformerModel` shows them publicly, and it has the stock forward pass built in.
    return wrapper.shims[0]._hfmodel


def _convert_inputs(wrapper: Model, batch: Batch, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    inputs = batch.inputs_on(_objects(wrapper).transformer.device)
    return ArgsKwargs(args=(), kwargs=inputs), lambda gradients: None


def _convert_outputs(
    pooling: Pooling, wrapper: Model, inputs_and_outputs: tuple[Any, Any], is_train: bool
) -> tuple[Any, Callable]:
    batch, outputs = inputs_and_outputs
    vectors = batch.pool(_objects(wrapper).transformer, outputs.last_hidden_state, pooling)
    return convert_pytorch_default_outputs(wrapper, (batch, vectors), is_train)


@contextmanager
def quiet_loading(report: bool = True) -> Iterator[None]:
    """Hide the loading bar and, without `report`, the list of unexpected weights."""
    verbosity = transformers_logging.get_verbosity()
    if not report:
        transformers_logging.set_verbosity_error()
    were_enabled = transformers_logging.is_progress_bar_enabled()
    transformers_logging.disable_progress_bar()
    try:
        yield
    finally:
        transformers_logging.set_verbosity(verbosity)
        if were_enabled:
            transformers_logging.enable_progress_bar()
