"""Low-rank adapters: training them, and shipping them apart from the encoder they change."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

# What float32 rounding leaves of a change that is truly of low rank is far below this share.
_LOST_SHARE = 0.01
_ROW_STEP = 64


class AdaptedLinear(nn.Module):
    """A frozen linear layer plus a trained product of two thin matrices."""

    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(self.weight.new_empty(rank, inputs).normal_(std=inputs**-0.5))
        self.up = nn.Parameter(self.weight.new_zeros(outputs, rank))
        self._half_weight: Tensor | None = None

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        count = len(rows)
        weight: Tensor = self.weight
        if torch.is_autocast_enabled("cpu"):
            # oneDNN compiles a bfloat16 kernel for each shape, which costs more than running it.
            rows = nn.functional.pad(rows, (0, 0, 0, -count % _ROW_STEP)).bfloat16()
            # Autocast would convert a frozen weight anew at every call.
            if self._half_weight is None:
                self._half_weight = weight.bfloat16()
            weight = self._half_weight
        frozen = nn.functional.linear(rows, weight, self.bias)
        outputs = torch.addmm(frozen, rows @ self.down.T, self.up.T)
        return outputs[:count].unflatten(0, inputs.shape[:-1])

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        """Save the merged layer, so that what is saved is a stock transformer."""
        destination[prefix + "weight"] = (self.weight + self.up @ self.down).detach()
        if self.bias is not None:
            destination[prefix + "bias"] = self.bias.detach()


def layers_of(transformer: nn.Module) -> nn.ModuleList:
    return next(each for each in transformer.modules() if isinstance(each, nn.ModuleList))


def add_adapters(transformer: nn.Module, rank: int, frozen_layers: int = 0) -> None:
    """Freeze every matrix and give each linear layer an adapter. A second call does nothing.

    With `frozen_layers`, only the layers above those learn, so the backward pass ends there.
    """
    if any(isinstance(module, AdaptedLinear) for module in transformer.modules()):
        return
    if frozen_layers:
        transformer.requires_grad_(False)
        transformer = layers_of(transformer)[frozen_layers:]
    for parameter in transformer.parameters():
        parameter.requires_grad_(parameter.ndim == 1)
    for parent in list(transformer.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, AdaptedLinear(child, rank))


@torch.no_grad()
def take_weights(module: nn.Module, trained: Mapping[str, Tensor]) -> None:
    """Set what a module learns from `trained`, where that has it. Adapters take up the change.

    New adapters on top of merged ones would double the rank of what is shipped.
    """
    for name, parameter in module.named_parameters():
        if parameter.requires_grad and name in trained:
            parameter.copy_(trained[name])
    for name, layer in module.named_modules():
        if isinstance(layer, AdaptedLinear):
            change, rank = trained[f"{name}.weight"] - layer.weight, len(layer.down)
            left, strengths, right = torch.linalg.svd(change, full_matrices=False)
            layer.up.copy_(left[:, :rank] * strengths[:rank])
            layer.down.copy_(right[:rank])


def extract_changes(
    trained: Mapping[str, Tensor], base: Mapping[str, Tensor], rank: int
) -> dict[str, Tensor]:
    """What training changed: `NAME.up` and `NAME.down` for a matrix, `NAME` for a vector."""
    changes = {}
    for name, weights in trained.items():
        change = (weights - base[name]).cpu()
        if not change.any():
            continue
        if change.ndim == 1:
            changes[name] = change
            continue
        left, strengths, right = torch.linalg.svd(change, full_matrices=False)
        if strengths[rank:].norm() > _LOST_SHARE * strengths.norm():
            raise ValueError(f"Training changed {name} by more than an adapter of rank {rank}.")
        root = strengths[:rank].sqrt()
        changes[f"{name}.up"] = left[:, :rank] * root
        changes[f"{name}.down"] = root[:, None] * right[:rank]
    return changes


def apply_changes(transformer: nn.Module, changes: Mapping[str, Tensor]) -> None:
    """Add to a base transformer's weights what `extract_changes` gave."""
    weights = transformer.state_dict()
    for key, change in changes.items():
        if key.endswith(".down"):
            continue
        name = key.removesuffix(".up")
        whole = change if name == key else change @ changes[f"{name}.down"]
        weights[name].add_(whole.to(weights[name].device))
