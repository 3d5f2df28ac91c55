"""Reads an experiment's config into runs: a pipeline's config, and how to train it.

A run's settings are those of [defaults], then of its [encoders.NAME], then of its [runs.NAME].
A key with a dot changes that place in the pipeline's config.
"""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from spacy.util import load_config, set_dot_to_object
from thinc.api import Config

from ..corpus.manifest import ProjectError


@dataclass(frozen=True, kw_only=True)
class Run:
    """`config` is the pipeline's. `published` holds the paper's figures for the same model.

    With `patience` above 0, training stops after that many epochs with no lower validation loss
    and keeps the best, and the rate is halved after `plateau` such epochs. Otherwise the rate
    falls in a line. `frozen` leaves the encoder as it is. `baseline` names a model to use in
    place of the pipeline. `options` are the keys that one experiment alone knows.
    """

    name: str
    title: str
    config: Config
    epochs: int
    batch_size: int
    published: dict[str, float] = field(default_factory=dict)
    patience: int = 0
    plateau: int = 0
    frozen: bool = False
    baseline: str | None = None
    seed: int = 0
    options: dict[str, Any] = field(default_factory=dict)


_RUN_KEYS = {each.name for each in fields(Run)} - {"name", "config", "options"}


def read_experiment(
    path: Path, encoder: str, options: dict[str, Any], names: str = ""
) -> list[Run]:
    """`options` are the experiment's own keys with their defaults. `names` picks some runs."""
    file = Config().from_disk(path)
    chosen = [name.strip() for name in names.split(",") if name.strip()] or list(file["runs"])
    runs = []
    for name in chosen:
        own = dict(_section(path, file, "runs", name))
        of_encoder = _section(path, file, "encoders", own.pop("encoder", encoder))
        settings = {**options, **file["defaults"], **of_encoder, **own}
        config = load_config(settings.pop("config"), interpolate=True)
        for key in [key for key in settings if "." in key]:
            set_dot_to_object(config, key, settings.pop(key))
        own_options = {key: settings.pop(key) for key in options}
        if unknown := sorted(set(settings) - _RUN_KEYS):
            raise ProjectError(f"{path}: the run {name} has unknown keys: {', '.join(unknown)}")
        runs.append(
            Run(name=name, config=config, options=own_options, **{"title": name, **settings})
        )
    return runs


def _section(path: Path, file: Config, group: str, name: str) -> dict[str, Any]:
    if name not in file[group]:
        raise ProjectError(f"{path} has no [{group}.{name}]. It has {', '.join(file[group])}.")
    return dict(file[group][name])
