"""The weights that pipelines and matchers store, and the pretrained encoder that they change."""

from pathlib import Path
from typing import Any

import safetensors.torch
from torch import Tensor

from spacy_proto.errors import ModelError
from spacy_proto.paths import file_digest

_FILE = "weights.safetensors"
_BASE_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_USE_SM = 'The "sm" pipeline needs no download.'


def write_weights(weights: dict[str, Tensor], folder: Path) -> None:
    halved = {key: each.half().contiguous() for key, each in weights.items()}
    (folder / _FILE).write_bytes(safetensors.torch.save(halved))


def read_weights(folder: Path) -> dict[str, Tensor]:
    return {key: each.float() for key, each in safetensors.torch.load_file(folder / _FILE).items()}


def pop_part(weights: dict[str, Tensor], prefix: str) -> dict[str, Tensor]:
    """Take out the weights whose keys have a prefix, and give them without it."""
    keys = [key for key in weights if key.startswith(prefix)]
    return {key.removeprefix(prefix): weights.pop(key) for key in keys}


def describe_base(name: str) -> dict[str, Any]:
    """The arguments with which `verified_base` accepts today's files of an encoder."""
    return {"name": name, "sha256": {f: file_digest(base_file(name, f)) for f in _BASE_FILES}}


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
