"""Cross-validation of a run, and the measures that the papers report."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy

from .._baseline import TfidfModel, svm_labels
from .._manifest import ProjectError
from .._references import Row
from ._experiment import Run
from ._fit import Trainer
from ._saved_runs import Result, SavedRuns

_RESAMPLES = 2000
BASELINES: dict[str, Callable[[Sequence[Row], Sequence[Row]], list[Row]]] = {
    "svm": svm_labels,
    "tfidf": lambda training, rows: TfidfModel(training).classify(rows),
}


class Fold(NamedTuple):
    training: list[Row]
    test: list[Row]


def deal(groups: Sequence[str], shares: Sequence[float]) -> list[int]:
    """A part for each row, so that a group stays whole and the parts come near their shares."""
    sizes = Counter(groups)
    if len(sizes) < len(shares):
        raise ProjectError(f"{len(sizes)} groups of rows cannot be split in {len(shares)} parts")
    filled, parts = [0] * len(shares), {}
    for group in sorted(sizes, key=lambda group: (-sizes[group], group)):
        parts[group] = min(range(len(shares)), key=lambda part: filled[part] / shares[part])
        filled[parts[group]] += sizes[group]
    return [parts[group] for group in groups]


def grouped_folds(rows: Sequence[Row], groups: Sequence[str], count: int) -> Iterator[Fold]:
    numbered = list(zip(deal(groups, [1] * count), rows, strict=True))
    for fold in range(count):
        yield Fold(
            [row for number, row in numbered if number != fold],
            [row for number, row in numbered if number == fold],
        )


def cross_validate(
    run: Run,
    task: str,
    folds: Sequence[Fold],
    saved: SavedRuns,
    start: tuple[object, Callable[[], Trainer]] | None = None,
) -> tuple[list[str], float]:
    """The label found for each test row, and the seconds taken.

    `start` is the data of an earlier training that each fold goes on from, and that training.
    """
    labels = sorted({row["label"] for fold in folds for row in [*fold.training, *fold.test]})

    def compute(fold: Fold) -> Result:
        if run.baseline:
            return {"found": BASELINES[run.baseline](*fold)}
        earlier = start and start[1]()  # first, as it sets the seed too
        trainer = Trainer(run, task, fold.training, labels)
        if earlier:
            trainer.start_from(earlier)
        trainer.fit()
        return {"found": trainer.classify(fold.test)}

    results = []
    for number, fold in enumerate(folds, 1):
        results.append(saved.result(run, [fold, start and start[0]], partial(compute, fold)))
        print(f"{run.name}: fold {number} of {len(folds)}, {results[-1]['seconds']:.0f} s")
    found = [each["label"] for result in results for each in result["found"]]
    return found, round(sum(result["seconds"] for result in results))


def measure(gold: Sequence[str], found: Sequence[str]) -> dict[str, Any]:
    """Over the rows of all folds together. `intervals` hold 95% of the bootstrap's values."""
    whole, drawn = _bootstrap(gold, found)
    return {**whole, "intervals": {name: _interval(values) for name, values in drawn.items()}}


def difference(gold: Sequence[str], found: Sequence[str], other: Sequence[str]) -> dict[str, Any]:
    """`found` less `other`. Both are drawn on the same rows, which narrows the intervals."""
    (whole, drawn), (other_whole, other_drawn) = _bootstrap(gold, found), _bootstrap(gold, other)
    return {
        **{name: round(whole[name] - other_whole[name], 4) for name in whole},
        "intervals": {name: _interval(drawn[name] - other_drawn[name]) for name in drawn},
    }


def _bootstrap(gold: Sequence[str], found: Sequence[str]) -> tuple[dict[str, float], dict[str, Any]]:
    labels, numbers = numpy.unique([*gold, *found], return_inverse=True)
    cells = numbers[: len(gold)] * len(labels) + numbers[len(gold) :]
    draws = numpy.random.default_rng(0).integers(len(gold), size=(_RESAMPLES, len(gold)))
    counts = [numpy.bincount(each, minlength=len(labels) ** 2) for each in [cells, *cells[draws]]]
    measures = _measures(numpy.reshape(counts, (-1, len(labels), len(labels))))
    whole = {name: round(float(values[0]), 4) for name, values in measures.items()}
    return whole, {name: values[1:] for name, values in measures.items()}


def _measures(confusions: Any) -> dict[str, Any]:
    """Of (samples, gold, found) counts. Macro means are over the labels that have gold rows."""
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


def _interval(values: Any) -> list[float]:
    return list(numpy.percentile(values, [2.5, 97.5]).round(4).tolist())
