"""5GSC in five folds: each sentence is labelled by models that were trained without it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from spacy.cli.train import train
from spacy.language import Language

from spacy_proto.rows.docs import classify_rows

from ..corpus.build import SPLITS, UNLABELLED, Paths, bare, load_rows
from ..corpus.gold import labelled_docs, write_docs
from ..corpus.references import Row, digest, row_key
from .baseline import TfidfModel
from .label_scores import score_rows

_FOLDS = 5
_STEPS = {"trf": 160, "sm": 400}
_DOCS_A_STEP = 7
_DISTILLED_ROWS = 4000


def cross_validate(paths: Paths, configs: dict[str, Path], gpu: int) -> dict[str, Any]:
    """Scores "baseline", and the "trf" and "sm" configs with only their security head."""
    rows = [row for split in SPLITS for row in load_rows(paths, "5gsc", split)]
    known = set(map(row_key, rows))
    pool = [row for row in load_rows(paths, "3gpp", UNLABELLED) if row_key(row) not in known]
    gold: list[Row] = []
    found: dict[str, list[Row]] = {"baseline": [], "trf": [], "sm": []}
    for training, held_out in folds(rows):
        teacher = _train(configs["trf"], training, _STEPS["trf"], gpu)
        unlabelled = bare(pool[:_DISTILLED_ROWS])
        labels = classify_rows(teacher, "security", unlabelled)
        distilled = [row | label for row, label in zip(unlabelled, labels, strict=True)]
        student = _train(configs["sm"], [*training, *distilled], _STEPS["sm"], gpu)
        gold += held_out
        found["baseline"] += TfidfModel(training).classify(held_out)
        for name, nlp in (("trf", teacher), ("sm", student)):
            found[name] += classify_rows(nlp, "security", bare(held_out))
    return {name: score_rows("security", gold, labels) for name, labels in found.items()}


def folds(rows: Sequence[Row]) -> Iterator[tuple[list[Row], list[Row]]]:
    """The training and held-out rows of each fold. A text picks its own fold."""
    numbered = [(int(digest(row_key(row)), 16) % _FOLDS, row) for row in rows]
    for fold in range(_FOLDS):
        yield (
            [row for number, row in numbered if number != fold],
            [row for number, row in numbered if number == fold],
        )


def _train(config: Path, rows: Sequence[Row], steps: int, gpu: int) -> Language:
    """The last step's weights are taken, so nothing is chosen on held-out rows."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for stem, chosen in (("train", rows), ("dev", rows[:1])):
            write_docs(
                folder / f"{stem}.spacy", labelled_docs(spacy.blank("en"), "security", chosen)
            )
        overrides = {
            "paths.train": str(folder / "train.spacy"),
            "paths.dev": str(folder / "dev.spacy"),
            "nlp.pipeline": ["proto_structure", "proto_encoder", "proto_security"],
            "training.batcher.size": _DOCS_A_STEP,
            "training.max_steps": steps,
            "training.eval_frequency": steps,
            "training.optimizer.learn_rate.warmup_steps": steps // 10,
            "training.optimizer.learn_rate.total_steps": steps,
        }
        train(config, folder, use_gpu=gpu, overrides=overrides)
        return spacy.load(folder / "model-last")
