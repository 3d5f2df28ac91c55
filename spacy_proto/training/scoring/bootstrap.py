"""Bootstrap intervals, and the measures that the papers report with them."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy

_RESAMPLES = 2000


def measure_labels(gold: Sequence[str], found: Sequence[str]) -> dict[str, Any]:
    """Measure `found`, which has a label for each row, or several seeds' labels end to end."""
    whole, drawn = _bootstrap(gold, found)
    return {**whole, "intervals": {name: interval(values) for name, values in drawn.items()}}


def difference(gold: Sequence[str], found: Sequence[str], other: Sequence[str]) -> dict[str, Any]:
    """Measure `found` less `other`. Drawing both on the same rows narrows the intervals."""
    (whole, drawn), (other_whole, other_drawn) = _bootstrap(gold, found), _bootstrap(gold, other)
    return {
        **{name: round(whole[name] - other_whole[name], 4) for name in whole},
        "intervals": {name: interval(drawn[name] - other_drawn[name]) for name in drawn},
    }


def mean_with_interval(values: dict[str, list[float]]) -> dict[str, Any]:
    """Average each measure's values, of which there is one for each row."""
    table = numpy.array(list(values.values()))
    rows = table.shape[1]
    drawn = table[:, numpy.random.default_rng(0).integers(rows, size=(_RESAMPLES, rows))].mean(2)
    return {
        **dict(zip(values, table.mean(1).round(4).tolist(), strict=True)),
        "intervals": dict(zip(values, map(interval, drawn), strict=True)),
    }


def _bootstrap(
    gold: Sequence[str], found: Sequence[str]
) -> tuple[dict[str, float], dict[str, Any]]:
    """Return each measure on all the rows, and on each drawing of them with replacement."""
    labels, numbers = numpy.unique([*gold, *found], return_inverse=True)
    # A row is drawn with the answers of all its seeds, which are no further rows.
    cells = numbers[: len(gold)] * len(labels) + numbers[len(gold) :].reshape(-1, len(gold))
    random = numpy.random.default_rng(0)
    drawn = (cells[:, random.integers(len(gold), size=len(gold))] for _ in range(_RESAMPLES))
    counts = [numpy.bincount(c.ravel(), minlength=len(labels) ** 2) for c in chain([cells], drawn)]
    measures = _confusion_measures(numpy.reshape(counts, (-1, len(labels), len(labels))))
    whole = {name: round(float(values[0]), 4) for name, values in measures.items()}
    return whole, {name: values[1:] for name, values in measures.items()}


def _confusion_measures(confusions: Any) -> dict[str, Any]:
    """Measure (samples, gold, found) counts. Macro means are over labels that have gold rows."""
    right, golds, founds = confusions.diagonal(0, 1, 2), confusions.sum(2), confusions.sum(1)
    f_scores = 2 * right / numpy.maximum(golds + founds, 1)

    def macro(values: Any) -> Any:
        return numpy.average(values, axis=1, weights=golds > 0)

    return {
        "accuracy": right.sum(1) / golds.sum(1),
        "precision": macro(right / numpy.maximum(founds, 1)),
        "recall": macro(right / numpy.maximum(golds, 1)),
        "macro_f": macro(f_scores),
        "weighted_f": numpy.average(f_scores, axis=1, weights=golds),
    }


def interval(values: Any) -> list[float]:
    """The range that holds the middle 95% of the values."""
    return list(numpy.percentile(values, [2.5, 97.5]).round(4).tolist())
