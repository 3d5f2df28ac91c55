"""Writes a trained pipeline in the compact form that `spacy_proto.load` reads from the package."""

from pathlib import Path
from typing import Any

import safetensors.torch
import srsly
from spacy.language import Language
from spacy.util import registry
from torch import Tensor

from spacy_proto.ml.adapters import extract_changes
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.pipeline.components.trainable import VersionedPipe
from spacy_proto.pipeline.loading import base_file, file_digest

from ..corpus.manifest import ProjectError

_BASE_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def ship(nlp: Language, meta: dict[str, Any], folder: Path) -> None:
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
            saved["base"] = base_of(settings["name"])
            tensors = _changes(tensors, settings)
        else:
            saved["dimensions"] = {key: pipe.model.get_dim(key) for key in pipe.model.dim_names}
        components[name] = saved
        weights |= {f"{name}/{key}": value.half().contiguous() for key, value in tensors.items()}
    folder.mkdir(parents=True, exist_ok=True)
    config.to_disk(folder / "config.cfg")
    srsly.write_json(folder / "meta.json", meta)
    srsly.write_json(folder / "components.json", components)
    (folder / "weights.safetensors").write_bytes(safetensors.torch.save(weights))


def base_of(name: str) -> dict[str, Any]:
    digests = {file: file_digest(base_file(name, file)) for file in _BASE_FILES}
    return {"name": name, "sha256": digests}


def _changes(trained: dict[str, Tensor], settings: dict[str, Any]) -> dict[str, Tensor]:
    if not settings["adapter_rank"]:
        raise ProjectError("a transformer that was trained in full is too large to ship")
    base = registry.resolve({"model": settings})["model"].initialize()
    return extract_changes(trained, torch_module(base).state_dict(), settings["adapter_rank"])
