"""Keeps the result of each training, so that a workflow which is stopped or changed goes on."""

import json
import time
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from spacy_proto.pipeline.loading import file_digest

from .experiment import Run

Result = dict[str, Any]


class SavedRuns:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.seconds = 0.0  # of the results given so far, whenever they were computed

    def result(self, run: Run, data: object, compute: Callable[[], Result]) -> Result:
        """What `compute` gives, with its `seconds`. It must depend on the run and `data` alone."""
        settings = {
            key: value
            for key, value in vars(run).items()
            if key not in ("name", "title", "published", "options")
        }
        inputs = json.dumps([settings, _own_encoder_digests(run), data], sort_keys=True)
        path = self._folder / f"{sha256(inputs.encode()).hexdigest()[:20]}.json"
        if not path.exists():
            started = time.process_time()
            result = {**compute(), "seconds": round(time.process_time() - started, 1)}
            self._folder.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".part").write_text(json.dumps(result), encoding="utf-8")
            path.with_suffix(".part").replace(path)
        saved: Result = json.loads(path.read_bytes())
        self.seconds += saved["seconds"]
        return saved


def _own_encoder_digests(run: Run) -> list[str]:
    """An encoder in a folder keeps its name when it is pretrained again."""
    name = run.config["components"]["proto_encoder"]["model"].get("name")
    return [file_digest(path) for path in sorted(Path(name).glob("*.safetensors"))] if name else []
