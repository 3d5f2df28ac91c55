"""Writes a trained pipeline in the compact form that `spacy_proto.load` reads from the package."""

from pathlib import Path
from typing import Any

import safetensors.torch
from spacy.language import Language
from spacy.util import registry
from torch import Tensor

from spacy_proto.ml.adapters import extract_changes
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.pipeline.components.trainable import VersionedPipe
from spacy_proto.pipeline.loading import base_file, file_digest

from ..project import ProjectError, write_json

_BASE_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def write_shipped(nlp: Language, meta: dict[str, Any], folder: Path) -> None:
    config = nlp.config.copy()
    config["paths"].update(train=None, dev=None)
    components = {}
    weights: dict[str, Tensor] = {}
    for name, pipe in nlp.pipeline:
        if not isinstance(pipe, VersionedPipe):
            continue
        settings = config["components"][name]["model"]
        tensors = torch_module(pipe.model).state_dict()
        saved: dict[str, Any] = {"cfg": pipe.cfg}
        if "adapter_rank" in settings:
            saved["base"] = describe_base(settings["name"])
            tensors = _adapter_weights(tensors, settings)
        else:
            saved["dimensions"] = {key: pipe.model.get_dim(key) for key in pipe.model.dim_names}
        components[name] = saved
        weights |= {f"{name}/{key}": value for key, value in tensors.items()}
    write_json(folder / "meta.json", meta)
    write_json(folder / "components.json", components)
    config.to_disk(folder / "config.cfg")
    write_weights(weights, folder)


def write_weights(weights: dict[str, Tensor], folder: Path) -> None:
    halved = {key: each.half().contiguous() for key, each in weights.items()}
    (folder / "weights.safetensors").write_bytes(safetensors.torch.save(halved))


def describe_base(name: str) -> dict[str, Any]:
    digests = {file: file_digest(base_file(name, file)) for file in _BASE_FILES}
    return {"name": name, "sha256": digests}


def _adapter_weights(trained: dict[str, Tensor], settings: dict[str, Any]) -> dict[str, Tensor]:
    if not settings["adapter_rank"]:
        raise ProjectError("a transformer that was trained in full is too large to ship")
    base = registry.resolve({"model": settings})["model"].initialize()
    return extract_changes(trained, torch_module(base).state_dict(), settings["adapter_rank"])
