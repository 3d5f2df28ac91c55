"""Splits that keep groups of rows whole, and the cross-validation of a run."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..corpus.manifest import ProjectError
from ..corpus.references import Row, digest
from ..scoring.baseline import TfidfModel, svm_labels
from .experiment import Run
from .fit import Trainer
from .saved_runs import Result, SavedRuns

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
    for group in sorted(sizes, key=lambda group: (-sizes[group], digest(group))):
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
) -> list[str]:
    """The label found for each test row.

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
    return [each["label"] for result in results for each in result["found"]]
