"""Loads pipelines, among them the two that are shipped inside the package.

A shipped pipeline is a folder with `config.cfg`, `meta.json`, `weights.safetensors` (float16,
keyed `COMPONENT/TENSOR`) and `components.json`. For a transformer the weights are only what
training changed, and `components.json` names the base encoder and its files' digests. Both
take their `proto_summary` from a third folder of the same form.
"""

import hashlib
from os import PathLike
from pathlib import Path
from typing import Any

import safetensors.torch
import spacy
import srsly
from spacy.language import Language
from spacy.util import is_package, load_config, load_model_from_config
from torch import Tensor

from spacy_proto.errors import ModelError, UnknownModelError
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.paths import SHIPPED, SHIPPED_NAMES

_SUMMARY = SHIPPED / "summary"
_USE_SM = 'The "sm" pipeline needs no download.'


def load_pipeline(name: str | PathLike[str]) -> Language:
    if name in SHIPPED_NAMES:
        return with_summary(load_shipped(SHIPPED / name))
    if not (Path(name).is_dir() or (isinstance(name, str) and name and is_package(name))):
        raise UnknownModelError(name)
    try:
        return spacy.load(name if isinstance(name, str) else Path(name))
    except (OSError, ValueError, AttributeError, ImportError) as error:
        raise ModelError(f'"{name}" cannot be loaded as a pipeline: {error}') from error


def load_shipped(folder: Path) -> Language:
    meta: Any = srsly.read_json(folder / "meta.json")
    nlp = load_model_from_config(load_config(folder / "config.cfg"), meta=meta)
    _restore_all(nlp, folder)
    return nlp


def with_summary(nlp: Language) -> Language:
    """Add the shipped `proto_summary`, which needs no encoder and so serves any pipeline."""
    if "proto_summary" not in nlp.pipe_factories.values():
        settings = dict(load_config(_SUMMARY / "config.cfg")["components"]["proto_summary"])
        nlp.add_pipe(settings.pop("factory"), config=settings)
        _restore_all(nlp, _SUMMARY)
    return nlp


def _restore_all(nlp: Language, folder: Path) -> None:
    weights = safetensors.torch.load_file(folder / "weights.safetensors")
    components: Any = srsly.read_json(folder / "components.json")
    for name, saved in components.items():
        tensors = {
            key.removeprefix(f"{name}/"): tensor.float()
            for key, tensor in weights.items()
            if key.startswith(f"{name}/")
        }
        _restore(nlp.get_pipe(name), saved, tensors)


def _restore(pipe: Any, saved: dict[str, Any], tensors: dict[str, Tensor]) -> None:
    pipe.cfg.update(saved["cfg"])
    if base := saved.get("base"):
        from spacy_proto.ml.adapters import apply_changes
        from spacy_proto.ml.transformer import load_base

        load_base(pipe.model, str(verified_base(**base)))
        apply_changes(torch_module(pipe.model), tensors)
        return
    for dimension, size in saved["dimensions"].items():
        pipe.model.set_dim(dimension, size)
    pipe.model.initialize()
    torch_module(pipe.model).load_state_dict(tensors)


def verified_base(name: str, sha256: dict[str, str]) -> Path:
    """The base encoder's folder, checked by digest: on other weights, adapters fail silently."""
    for file, expected in sha256.items():
        path = base_file(name, file)
        if file_digest(path) != expected:
            raise ModelError(
                f"{path} is not the file of {name} that this pipeline was trained on. "
                f"Delete {path.resolve()} to download it again. {_USE_SM}"
            )
    return path.parent


def base_file(name: str, file: str) -> Path:
    """A file of the base encoder. Once it is in the cache, the network is not asked again."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(name, file)
    try:
        return Path(cached if isinstance(cached, str) else hf_hub_download(name, file))
    except Exception as error:  # the hub's errors and its HTTP client's share no base class
        cause = str(error).split("\n")[0].rstrip(".")
        raise ModelError(
            f"The encoder {name} could not be downloaded from huggingface.co ({cause}). {_USE_SM}"
        ) from error


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
