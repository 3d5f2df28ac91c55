"""Thinc models around PyTorch modules that are built once their dimensions are known."""

import os
from collections.abc import Callable
from typing import Any

import safetensors.torch
import srsly
import torch
from thinc.api import ArgsKwargs, Model, PyTorchShim, get_torch_default_device, torch2xp, xp2torch
from thinc.layers.pytorchwrapper import convert_pytorch_default_outputs, forward
from thinc.types import Floats2d

Build = Callable[..., torch.nn.Module]
HeadInputs = tuple[Floats2d, *tuple[list[str], ...]]

if hasattr(os, "register_at_fork"):
    # OpenMP's threads do not survive a fork: `n_process` workers would wait for them forever.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class LazyShim(PyTorchShim):
    """Keeps the module's dimensions beside its weights, and saves safetensors, not a pickle."""

    def __init__(self, build: Build) -> None:
        super().__init__(None)
        self._build = build

    def create(self, **dimensions: int) -> None:
        self.cfg = dimensions
        self._model = self._build(**dimensions).to(get_torch_default_device())

    def to_bytes(self) -> bytes:
        state = None
        if self._model is not None:
            # On a GPU the weights of a GRU are views of one buffer, which safetensors refuses.
            tensors = {key: value.cpu().clone() for key, value in self._model.state_dict().items()}
            state = safetensors.torch.save(tensors)
        return bytes(srsly.msgpack_dumps({"config": self.cfg, "state": state}))

    def from_bytes(self, bytes_data: bytes) -> "LazyShim":
        saved: Any = srsly.msgpack_loads(bytes_data)
        if saved["state"] is not None:
            self.create(**saved["config"])
            self._model.load_state_dict(safetensors.torch.load(saved["state"]))
        return self


def torch_module(model: Model) -> Any:
    """The PyTorch module inside one of our models, or None before it is initialised."""
    # Thinc has no public way to it, and its own subclasses of `Shim` use this attribute.
    return next((shim._model for node in model.walk() for shim in node.shims), None)


def add_class(model: Model) -> None:
    """Give a head one more output, which is the others' mean and never wins until trained."""
    state = torch_module(model).state_dict()
    model.set_dim("nO", model.get_dim("nO") + 1, force=True)
    # An optimizer keeps moments of the old shapes under the old shim's id.
    model.shims[0] = LazyShim(model.shims[0]._build)  # type: ignore[attr-defined]
    model.initialize()
    for key, wider in torch_module(model).state_dict().items():
        if (old := state[key]).shape != wider.shape:
            axis = int(old.shape[0] == wider.shape[0])
            state[key] = torch.cat([old, old.mean(axis, keepdim=True)], axis)
    torch_module(model).load_state_dict(state)


def hidden_vectors(head: Model, vectors: Floats2d, names: list[str]) -> Any:
    """What a head's output layer reads, as a NumPy array: for the linker's, the fused vectors."""
    module = torch_module(head).eval()
    with torch.no_grad():
        return module.hidden(_to_torch(head, vectors), names).cpu().numpy()


def wrap_encoder(build: Build, width: int) -> Model[list[str], Floats2d]:
    return _wrap("proto_encoder", build, _convert_as_is, {"nO": width})


def wrap_head(
    build: Build, reads_context: bool, reads_surroundings: bool = False, joins: bool = False
) -> Model[HeadInputs, Floats2d]:
    """A head gives logits from the encoder's vectors and the items' names, texts and contexts."""
    model = _wrap("proto_head", build, _convert_head_inputs, {"nI": None, "nO": None})
    model.attrs.update(
        reads_context=reads_context, reads_surroundings=reads_surroundings, joins_surroundings=joins
    )
    return model


def wrap_scorer(build: Build) -> Model[Any, tuple[Floats2d, Floats2d]]:
    """A scorer gives the logits of one passage's sentences and words."""
    model = _wrap("proto_summary", build, _convert_as_is, {})
    model.attrs["convert_outputs"] = _convert_several_outputs
    return model


def _wrap(name: str, build: Build, convert: Callable, dims: dict[str, int | None]) -> Model:
    return Model(
        name,
        forward,
        init=_initialize,
        dims=dims,
        attrs={"convert_inputs": convert, "convert_outputs": convert_pytorch_default_outputs},
        shims=[LazyShim(build)],
    )


def _initialize(model: Any, X: Any = None, Y: Any = None) -> None:
    if "nI" in model.dim_names:
        model.shims[0].create(width=model.get_dim("nI"), classes=model.get_dim("nO"))
    else:
        model.shims[0].create()


def _convert_as_is(model: Model, inputs: Any, is_train: bool) -> tuple[ArgsKwargs, Callable]:
    return ArgsKwargs(args=(inputs,), kwargs={}), lambda gradients: None


def _convert_several_outputs(
    model: Model, inputs_and_outputs: tuple[Any, Any], is_train: bool
) -> tuple[Any, Callable]:
    """Thinc's own converter can take the gradient of one tensor only."""
    _, outputs = inputs_and_outputs

    def backprop(gradients: Any) -> ArgsKwargs:
        tensors = [_to_torch(model, gradient) for gradient in gradients]
        return ArgsKwargs(args=(outputs,), kwargs={"grad_tensors": tensors})

    return tuple(torch2xp(output, ops=model.ops) for output in outputs), backprop


def _convert_head_inputs(
    model: Model, inputs: HeadInputs, is_train: bool
) -> tuple[ArgsKwargs, Callable]:
    vectors, *words = inputs
    arguments = ArgsKwargs(args=(_to_torch(model, vectors, is_train), *words), kwargs={})
    return arguments, lambda gradients: torch2xp(gradients.args[0], ops=model.ops)


def _to_torch(model: Any, array: Any, requires_grad: bool = False) -> torch.Tensor:
    # Thinc's default device is the thread's own, and a new thread's is the CPU.
    return xp2torch(array, requires_grad, model.shims[0].device)
