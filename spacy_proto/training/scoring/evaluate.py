"""Scores the pipelines and the baseline: on a split, or on 5GSC in five folds."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
from spacy.cli.train import train
from spacy.language import Language

from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.rows.docs import classify_rows
from spacy_proto.rows.tasks import TASKS

from ..corpus.build import SETS, SETS_BY_TASK, read_5gsc, training_rows, without_context
from ..corpus.gold import labelled_docs, write_docs
from ..corpus.references import Row, row_key
from ..corpus.splits import text_folds
from ..project import UNLABELLED, Project
from .baseline import by_keyword, fit_tfidf
from .label_scores import score_rows
from .layout_scores import score_layout_baseline, score_layouts

Metrics = dict[str, dict[str, Any]]

# The training in each fold.
_STEPS = {"trf": 160, "sm": 400}
_DOCS_A_STEP = 7
_DISTILLED_ROWS = 4000


def evaluate_pipeline(nlp: Language, project: Project, split: str) -> Metrics:
    """Score each set as `classify` gets it and, as `SET-in-context`, as its document has it."""

    def score(task: str, rows: Sequence[Row]) -> dict[str, Any]:
        return score_rows(task, rows, list(classify_rows(nlp, task, rows)))

    metrics = {}
    tasks = [name for name, task in TASKS.items() if task.component in nlp.pipe_factories.values()]
    for name, task in SETS.items():
        if task in tasks and (rows := project.load_rows(name, split)):
            metrics[name] = score(task, without_context(rows))
            if any(CONTEXT in row for row in rows):
                metrics[f"{name}-in-context"] = score(task, rows)
    return metrics | score_layouts(nlp, project, split) if "fields" in tasks else metrics


def evaluate_baseline(project: Project, split: str) -> Metrics:
    """Score the simple methods and, as the ceiling, a second labelling of the same rows."""
    classifier = cache(lambda task: fit_tfidf(training_rows(project, task)))
    metrics = {
        name: score_rows(task, rows, classifier(task)(rows))
        for name, task in SETS.items()
        if (rows := project.load_rows(name, split))
    }
    for name in SETS_BY_TASK["security"]:
        if rows := project.load_rows(name, split):
            metrics[f"{name}-by-keyword"] = score_rows("security", rows, by_keyword(rows))
    for name, task in SETS.items():
        if rows := [row for row in project.load_rows(name, split) if "second_label" in row]:
            labels = (row["second_label"] for row in rows)
            again = [{"label": label, "scores": {label: 1.0}} for label in labels]
            metrics[f"{name}-labelled-again"] = score_rows(task, rows, again)
    return metrics | score_layout_baseline(project, split)


def headline(metrics: Metrics) -> dict[str, float]:
    """Pick out the single figures, named `set/measure`."""
    return {
        f"{name}/{measure}": value
        for name, scores in metrics.items()
        for measure, value in scores.items()
        if isinstance(value, float)
    }


def score_security_folds(project: Project, configs: dict[str, Path], gpu: int) -> Metrics:
    """Score "baseline", and the "trf" and "sm" configs with only their security head."""
    rows = read_5gsc(project.documents)
    known = set(map(row_key, rows))
    pool = [row for row in project.load_rows("3gpp", UNLABELLED) if row_key(row) not in known]
    gold: list[Row] = []
    found: dict[str, list[Row]] = {"baseline": [], "trf": [], "sm": []}
    for training, held_out in text_folds(rows):
        teacher = _train(configs["trf"], training, _STEPS["trf"], gpu)
        unlabelled = without_context(pool[:_DISTILLED_ROWS])
        labels = classify_rows(teacher, "security", unlabelled)
        distilled = [row | label for row, label in zip(unlabelled, labels, strict=True)]
        student = _train(configs["sm"], [*training, *distilled], _STEPS["sm"], gpu)
        gold += held_out
        found["baseline"] += fit_tfidf(training)(held_out)
        for name, nlp in (("trf", teacher), ("sm", student)):
            found[name] += classify_rows(nlp, "security", without_context(held_out))
    return {name: score_rows("security", gold, labels) for name, labels in found.items()}


def _train(config: Path, rows: Sequence[Row], steps: int, gpu: int) -> Language:
    """Run `spacy train`, and take the last weights, so nothing is chosen on held-out rows."""
    with TemporaryDirectory() as name:
        folder, nlp = Path(name), spacy.blank("en")
        for stem, chosen in (("train", rows), ("dev", rows[:1])):
            write_docs(folder / f"{stem}.spacy", labelled_docs(nlp, "security", chosen))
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
