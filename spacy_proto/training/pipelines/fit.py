"""Trains a config as `spacy train` does, but resumes, and can go on from another pipeline."""

from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from time import monotonic
from typing import Any

import safetensors.torch
import spacy
import torch
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_evaluation_callback, create_train_batches
from spacy.util import registry, resolve_dot_names
from thinc.api import Config
from torch import Tensor

from spacy_proto.ml.adapters import take_weights
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.paths import save_whole
from spacy_proto.pipeline.components.trainable import VersionedPipe

from .calibration import calibrate_heads

_CHECKPOINT_SECONDS = 120


def fit_pipeline(config: Config, folder: Path, start: Language | None, gpu: int = -1) -> None:
    """Write the weights that validate best to `folder/model-best`, calibrated.

    Weights start as those of `start`, where it has them. An interrupted run of the same config
    goes on from its checkpoint instead. `patience` and `accumulate_gradient` are not used.
    """
    nlp = init_nlp(config, use_gpu=gpu)
    filled = nlp.config.interpolate()
    settings: Any = registry.resolve(filled["training"], schema=ConfigSchemaTraining)
    train, dev = resolve_dot_names(filled, [settings["train_corpus"], settings["dev_corpus"]])
    evaluate = create_evaluation_callback(nlp, dev, settings["score_weights"])
    optimizer, steps = settings["optimizer"], settings["max_steps"] or None
    frozen, annotating = settings["frozen_components"], settings["annotating_components"]
    weights = _trained_weights(nlp, start)
    checkpoint = folder / "checkpoint.safetensors"
    done, best = _resume(checkpoint, weights, filled.to_str())
    batches = create_train_batches(nlp, train, settings["batcher"], settings["max_epochs"])
    losses: dict[str, float] = {}
    saved_at = monotonic()
    for step, (_, batch) in enumerate(islice(batches, steps), 1):
        if step > done:
            nlp.update(batch, sgd=optimizer, losses=losses, exclude=frozen, annotates=annotating)
        optimizer.step_schedules()
        if step > done and (step % settings["eval_frequency"] == 0 or step == steps):
            score, nlp.meta["performance"] = evaluate()
            print(f"step {step}: validation score {score:.4f}", flush=True)
            if score > best:
                best = score
                folder.mkdir(parents=True, exist_ok=True)
                nlp.to_disk(folder / "model-best")
        if step > done and monotonic() - saved_at >= _CHECKPOINT_SECONDS:
            state = {"step": str(step), "best": str(best), "config": filled.to_str()}
            tensors = {key: each.detach().cpu().clone() for key, each in weights.items()}
            save_whole(safetensors.torch.save(tensors, state), checkpoint)
            print(f"step {step} of {steps}: loss {sum(losses.values()):.1f}", flush=True)
            losses, saved_at = {}, monotonic()
    checkpoint.unlink(missing_ok=True)
    finish_pipeline(folder / "model-best", dev)


def finish_pipeline(folder: Path, dev: Callable[[Language], Iterable[Example]]) -> None:
    """Calibrate a saved pipeline, and keep its validation scores after that in its `meta`."""
    nlp = spacy.load(folder)
    calibrate_heads(nlp, [each.copy() for each in dev(nlp)], shifts=True)
    weights = nlp.config["training"]["score_weights"]
    score, nlp.meta["performance"] = create_evaluation_callback(nlp, dev, weights)()
    print(f"calibrated: validation score {score:.4f}")
    nlp.to_disk(folder)


def _trained_weights(nlp: Language, start: Language | None) -> dict[str, Tensor]:
    """Add the adapters, take over the weights of `start`, and give all that training changes."""
    weights: dict[str, Tensor] = {}
    for name, pipe in nlp.pipeline:
        if isinstance(pipe, VersionedPipe):
            if prepare := pipe.model.attrs.get("prepare_training"):
                prepare(pipe.model)
            module = torch_module(pipe.model)
            if start and start.has_pipe(name):
                take_weights(module, torch_module(start.get_pipe(name).model).state_dict())  # type: ignore[attr-defined]
            weights |= {f"{name}/{k}": w for k, w in module.named_parameters() if w.requires_grad}
    return weights


def _resume(checkpoint: Path, weights: dict[str, Tensor], config: str) -> tuple[int, float]:
    """Load a checkpoint of this config, and give its step and its best validation score."""
    if checkpoint.exists():
        with safetensors.safe_open(checkpoint, "pt") as saved, torch.no_grad():
            if (state := saved.metadata())["config"] == config:
                for key, each in weights.items():
                    each.copy_(saved.get_tensor(key))
                print(f"resuming after step {state['step']}")
                return int(state["step"]), float(state["best"])
    return 0, -1.0
