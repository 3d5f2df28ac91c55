"""Scores a pipeline, or the baseline, on a split."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from spacy.language import Language

from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.rows.docs import classify_rows

from ..corpus.build import SETS, Paths, bare, load_rows, training_rows
from ..corpus.references import Row
from .baseline import TfidfModel
from .label_scores import score_rows
from .layout_scores import score_layout_baseline, score_layouts

Metrics = dict[str, dict[str, Any]]


def evaluate_pipeline(nlp: Language, paths: Paths, split: str) -> Metrics:
    """Each set as `classify` is given it and, as `SET-in-context`, as it stands in its document."""

    def score(task: str, rows: Sequence[Row]) -> dict[str, Any]:
        return score_rows(task, rows, list(classify_rows(nlp, task, rows)))

    metrics = {}
    for name, task in SETS.items():
        if rows := load_rows(paths, name, split):
            metrics[name] = score(task, bare(rows))
            if any(CONTEXT in row for row in rows):
                metrics[f"{name}-in-context"] = score(task, rows)
    return metrics | score_layouts(nlp, paths.assets, paths.documents, split)


def evaluate_baseline(paths: Paths, split: str) -> Metrics:
    model = cache(lambda task: TfidfModel(training_rows(paths, task)))
    metrics = {
        name: score_rows(task, rows, model(task).classify(rows))
        for name, task in SETS.items()
        if (rows := load_rows(paths, name, split))
    }
    return metrics | score_layout_baseline(paths.assets, paths.documents, split)


def headline(metrics: Metrics) -> dict[str, float]:
    """The single figures, named `set/measure`."""
    return {
        f"{name}/{measure}": value
        for name, scores in metrics.items()
        for measure, value in scores.items()
        if isinstance(value, float)
    }
