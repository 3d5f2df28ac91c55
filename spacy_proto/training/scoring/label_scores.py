"""The figures for one set of labelled rows: measures, their intervals, confusion, calibration."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy

from spacy_proto.pipeline.components.head import Head
from spacy_proto.pipeline.components.linker import Linker
from spacy_proto.pipeline.components.scores import Pair
from spacy_proto.pipeline.components.sentence_heads import Claims, Security

from ..corpus.references import Row
from .baseline import has_security_word
from .bootstrap import interval, mean_with_interval

_HEADS: dict[str, type[Head]] = {"fields": Linker, "claims": Claims, "security": Security}
_RESAMPLES = 1000
_BINS = 10


def score_rows(task: str, rows: Sequence[Row], found: Sequence[Row]) -> dict[str, Any]:
    """Score the `label` and `scores` found for each row. `confusion` has the gold label first."""
    pairs = [(row["label"], each["label"]) for row, each in zip(rows, found, strict=True)]
    confidences = [each["scores"][each["label"]] for each in found]
    counts = Counter(pairs)
    labels = sorted({label for pair in pairs for label in pair})
    measures, drawer = _flat_measures(task, pairs), Random(0)
    draws = [_flat_measures(task, drawer.choices(pairs, k=len(pairs))) for _ in range(_RESAMPLES)]
    scores = {
        "rows": len(rows),
        **_HEADS[task].score_pairs(pairs),
        **measures,
        "calibration_error": calibration_error(confidences, [gold == got for gold, got in pairs]),
        "intervals": {key: interval([d[key] for d in draws if key in d]) for key in measures},
        "confusion": {gold: {got: counts[gold, got] for got in labels} for gold in labels},
    }
    wordless = [
        float(got == gold)
        for row, (gold, got) in zip(rows, pairs, strict=True)
        if gold == "security" and not has_security_word(row)
    ]
    if wordless:
        scores["without_security_word"] = {
            "rows": len(wordless),
            **mean_with_interval({"recall": wordless}),
        }
    return scores


def _flat_measures(task: str, pairs: Sequence[Pair]) -> dict[str, float]:
    """The head's own measures, and `f_LABEL` for each gold label."""
    flat: dict[str, float] = {}
    for name, value in _HEADS[task].score_pairs(pairs).items():
        if isinstance(value, dict):
            flat |= {f"f_{label}": scores["f"] for label, scores in value.items()}
        else:
            flat[name] = value
    return flat


def calibration_error(confidences: Sequence[float], correct: Sequence[bool]) -> float:
    """Expected calibration error: the mean gap between score and accuracy, in ten equal bins."""
    scores = numpy.asarray(confidences)
    bins = numpy.minimum((scores * _BINS).astype(int), _BINS - 1)
    gaps = numpy.bincount(bins, weights=scores - numpy.asarray(correct))
    return float(numpy.abs(gaps).sum() / len(scores))
