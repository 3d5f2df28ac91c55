"""Scores a pipeline, or the baseline, on a split."""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.language import Language

from .._rows import classify_rows
from ..components._claims import Claims
from ..components._head import Head
from ..components._linker import Linker
from ..components._security import Security
from ._baseline import tfidf_labels
from ._corpus import SETS, Paths, load_rows, training_rows
from ._layout_scores import score_layout_baseline, score_layouts
from ._references import Row

Metrics = dict[str, dict[str, Any]]

_HEADS: dict[str, type[Head]] = {"fields": Linker, "claims": Claims, "security": Security}


def evaluate_pipeline(nlp: Language, paths: Paths, split: str) -> Metrics:
    def predict(task: str, rows: Sequence[Row]) -> list[str]:
        return [found["label"] for found in classify_rows(nlp, task, rows)]

    return {
        **_score_sets(predict, paths, split),
        **score_layouts(nlp, paths.assets, paths.documents, split),
    }


def evaluate_baseline(paths: Paths, split: str) -> Metrics:
    def predict(task: str, rows: Sequence[Row]) -> list[str]:
        return tfidf_labels(training_rows(paths, task), rows)

    return {
        **_score_sets(predict, paths, split),
        **score_layout_baseline(paths.assets, paths.documents, split),
    }


def _score_sets(
    predict: Callable[[str, Sequence[Row]], list[str]], paths: Paths, split: str
) -> Metrics:
    metrics = {}
    for name, task in SETS.items():
        if rows := load_rows(paths, name, split):
            pairs = list(zip([row["label"] for row in rows], predict(task, rows), strict=True))
            metrics[name] = {"rows": len(rows), **_HEADS[task]._score_pairs(pairs)}
    return metrics


def headline(metrics: Metrics) -> dict[str, float]:
    """The single figures, named `set/measure`."""
    return {
        f"{name}/{measure}": value
        for name, scores in metrics.items()
        for measure, value in scores.items()
        if isinstance(value, float)
    }
