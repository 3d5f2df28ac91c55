"""The weights that pipelines and matchers store, and the pretrained encoder that they change."""

from pathlib import Path
from typing import Any

import safetensors.torch
from torch import Tensor

from spacy_proto.errors import ModelError
from spacy_proto.paths import file_digest

# The commits on huggingface.co that are trained on and loaded, whatever becomes of "main".
REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "answerdotai/ModernBERT-base": "8949b909ec900327062f0ebf497f51aef5e6f0c8",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-bert/bert-base-cased": "cd5ef92a9fb2f889e972770a36d4ed042daf221e",
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "facebook/bart-large-cnn": "37f520fa929c961707657b28798b30c003dd100b",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
}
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
    folder = base_folder(name)
    return {"name": name, "sha256": {file: file_digest(folder / file) for file in _BASE_FILES}}


def verified_base(name: str, sha256: dict[str, str]) -> Path:
    """The base encoder's folder, checked by digest: on other weights, adapters fail silently."""

    def changed(folder: Path) -> Path | None:
        return next((folder / f for f in sha256 if file_digest(folder / f) != sha256[f]), None)

    # Release 0.1.0 fetched "main", and its users need not be online to upgrade.
    for revision in _revisions(name):
        if (folder := _cached(name, revision)) and not changed(folder):
            return folder
    if path := changed(folder := base_folder(name)):
        raise ModelError(
            f"{path} is not the file of {name} that this pipeline was trained on. "
            f"Delete {path.resolve()} to download it again. {_USE_SM}"
        )
    return folder


def pinned(source: str) -> str:
    """What to give `from_pretrained` for an encoder's name or folder."""
    return str(base_folder(source)) if source in REVISIONS else source


def base_folder(name: str) -> Path:
    """The encoder's files. Once they are in the cache, the network is not asked again."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HfHubHTTPError

    for revision in _revisions(name):
        if folder := _cached(name, revision):
            return folder
        try:
            paths = [hf_hub_download(name, file, revision=revision) for file in _BASE_FILES]
            return Path(paths[0]).parent
        except Exception as error:  # the hub's errors and its HTTP client's share no base class
            failure = error
        # A mirror of the hub may refuse all but "main". Where nothing answers, it is no use asking.
        if not any(isinstance(each, HfHubHTTPError) for each in (failure, failure.__cause__)):
            break
    cause = str(failure).split("\n")[0].rstrip(".")
    raise ModelError(
        f"The encoder {name} could not be downloaded from huggingface.co ({cause}). {_USE_SM}"
    ) from failure


def _revisions(name: str) -> list[str]:
    return [REVISIONS[name], "main"] if name in REVISIONS else ["main"]


def _cached(name: str, revision: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(name, file, revision=revision) for file in _BASE_FILES]
    return Path(str(paths[0])).parent if all(isinstance(each, str) for each in paths) else None
