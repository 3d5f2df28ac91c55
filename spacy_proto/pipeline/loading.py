"""Loads pipelines, among them those that are shipped inside the package.

A shipped pipeline is a folder with `config.cfg`, `meta.json`, `weights.safetensors` (float16,
keyed `COMPONENT/TENSOR`) and `components.json`. For a transformer the weights are only what
training changed, and `components.json` names the base encoder and its files' digests. All
take their `proto_summary` from another folder of the same form.
"""

from os import PathLike
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.util import is_package, load_config, load_model_from_config
from spacy.vocab import Vocab

from spacy_proto.errors import ModelError, UnknownModelError
from spacy_proto.ml.adapters import apply_changes
from spacy_proto.ml.weights import pop_part, read_weights, verified_base
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.paths import SHIPPED, SHIPPED_BASES, SHIPPED_NAMES

_SUMMARY = SHIPPED / "summary"


def load_pipeline(name: str | PathLike[str]) -> Language:
    if name in SHIPPED_BASES:
        return _with_claims(load_pipeline(SHIPPED_BASES[str(name)]), SHIPPED / name)
    if name in SHIPPED_NAMES:
        return with_summary(load_shipped(SHIPPED / name))
    if not (Path(name).is_dir() or (isinstance(name, str) and name and is_package(name))):
        raise UnknownModelError(name)
    try:
        return resumable(spacy.load(name if isinstance(name, str) else Path(name)))
    except (OSError, ValueError, AttributeError, ImportError) as error:
        raise ModelError(f'"{name}" cannot be loaded as a pipeline: {error}') from error


def load_shipped(folder: Path, vocab: Vocab | bool = True) -> Language:
    meta: Any = srsly.read_json(folder / "meta.json")
    nlp = load_model_from_config(load_config(folder / "config.cfg"), meta=meta, vocab=vocab)
    _restore(nlp, folder)
    return resumable(nlp)


def _with_claims(nlp: Language, folder: Path) -> Language:
    """Put a folder's `proto_claims` in place of the pipeline's, after an encoder of its own."""
    source = load_shipped(folder, nlp.vocab)
    nlp.remove_pipe("proto_claims")
    nlp.add_pipe("proto_encoder", "proto_claims_encoder", source=source, before="proto_summary")
    nlp.add_pipe("proto_claims", source=source, before="proto_summary")
    ours, theirs = nlp.meta, source.meta
    sources = [
        *ours["sources"],
        *(each for each in theirs["sources"] if each not in ours["sources"]),
    ]
    nlp.meta = theirs | {
        "performance": ours["performance"] | theirs["performance"],
        "sources": sources,
    }
    return nlp


def resumable(nlp: Language) -> Language:
    """Leave out any warm-up: `nlp.update` steps no schedule, so its rate would stay at 0."""
    rate = nlp.config.get("training", {}).get("optimizer", {}).get("learn_rate")
    if isinstance(rate, dict) and "warmup_steps" in rate:
        rate["warmup_steps"] = 0
    return nlp


def with_summary(nlp: Language) -> Language:
    """Add the shipped `proto_summary`, which needs no encoder and so serves any pipeline."""
    if "proto_summary" not in nlp.pipe_factories.values():
        settings = dict(load_config(_SUMMARY / "config.cfg")["components"]["proto_summary"])
        nlp.add_pipe(settings.pop("factory"), config=settings)
        _restore(nlp, _SUMMARY)
    return nlp


def _restore(nlp: Language, folder: Path) -> None:
    weights = read_weights(folder)
    components: Any = srsly.read_json(folder / "components.json")
    for name, saved in components.items():
        pipe: Any = nlp.get_pipe(name)
        pipe.cfg.update(saved["cfg"])
        if base := saved.get("base"):
            pipe.model.attrs["load_base"](pipe.model, str(verified_base(**base)))
            apply_changes(torch_module(pipe.model), pop_part(weights, f"{name}/"))
            continue
        for dimension, size in saved["dimensions"].items():
            pipe.model.set_dim(dimension, size)
        pipe.model.initialize()
        torch_module(pipe.model).load_state_dict(pop_part(weights, f"{name}/"))
        if "proto_encoder" in components and "labels" in saved["cfg"]:
            nlp.get_pipe("proto_encoder").add_listener(pipe, name)  # type: ignore[attr-defined]
