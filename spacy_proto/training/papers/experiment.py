"""An experiment's runs: reading them from its config, and keeping the result of each training.

A run's settings are those of [defaults], then of its [encoders.NAME], then of its [runs.NAME].
A key with a dot changes that place in the pipeline's config.
"""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from hashlib import sha256
from pathlib import Path
from typing import Any

from spacy.util import load_config, set_dot_to_object
from thinc.api import Config

from spacy_proto.paths import file_digest, save_whole

from ..project import ProjectError

Result = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Run:
    """A model to train: its pipeline's `config`, how to train it, and its `published` figures.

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
_WITHOUT_EFFECT = ("name", "title", "published", "options")


def read_experiment(
    path: Path, encoder: str, options: dict[str, Any], names: str = ""
) -> list[Run]:
    """Read the runs with `names`, or all. `options` has the experiment's own keys' defaults."""
    file = Config().from_disk(path)
    chosen = [name.strip() for name in names.split(",") if name.strip()] or list(file["runs"])
    runs = []
    for name in chosen:
        own = dict(_section(path, file, "runs", name))
        of_encoder = _section(path, file, "encoders", own.pop("encoder", encoder))
        settings = {"title": name, **options, **file["defaults"], **of_encoder, **own}
        config = load_config(settings.pop("config"), interpolate=True)
        for key in [key for key in settings if "." in key]:
            set_dot_to_object(config, key, settings.pop(key))
        own_options = {key: settings.pop(key) for key in options}
        if unknown := sorted(set(settings) - _RUN_KEYS):
            raise ProjectError(f"{path}: the run {name} has unknown keys: {', '.join(unknown)}")
        runs.append(Run(name=name, config=config, options=own_options, **settings))
    return runs


def _section(path: Path, file: Config, group: str, name: str) -> dict[str, Any]:
    if name not in file[group]:
        raise ProjectError(f"{path} has no [{group}.{name}]. It has {', '.join(file[group])}.")
    return dict(file[group][name])


class SavedRuns:
    """A cache of results on disk, so that a workflow which is stopped or changed goes on."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.seconds = 0.0  # of the results given so far, whenever they were computed

    def result(self, run: Run, data: object, compute: Callable[[], Result]) -> Result:
        """What `compute` gives, with its `seconds`. It must depend on the run and `data` alone."""
        settings = {key: value for key, value in vars(run).items() if key not in _WITHOUT_EFFECT}
        inputs = json.dumps([settings, _own_encoder_digests(run), data], sort_keys=True)
        path = self._folder / f"{sha256(inputs.encode()).hexdigest()[:20]}.json"
        if not path.exists():
            started = time.process_time()
            result = {**compute(), "seconds": round(time.process_time() - started, 1)}
            save_whole(json.dumps(result).encode(), path)
        saved: Result = json.loads(path.read_bytes())
        self.seconds += saved["seconds"]
        return saved


def _own_encoder_digests(run: Run) -> list[str]:
    """Digest the weights of an encoder in a folder, whose name outlasts a new pretraining."""
    name = run.config["components"]["proto_encoder"]["model"].get("name")
    return [file_digest(path) for path in sorted(Path(name).glob("*.safetensors"))] if name else []
