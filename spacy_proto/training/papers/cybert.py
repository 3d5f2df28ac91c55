"""CyBERT's experiments: claim or not, on a 70/10/20 split, at a rate that a range test finds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from random import Random

import numpy
from sklearn.metrics import roc_auc_score, roc_curve

from ..corpus.gold import label_counts, read_labelled
from ..corpus.references import Row, row_key
from ..corpus.splits import distinct_rows, parts_of_groups
from ..project import SPLITS, Project, ProjectError, vendor_of
from ..scoring.baseline import BASELINES
from ..scoring.bootstrap import measure_labels
from .experiment import Result, Run, SavedRuns
from .trainer import Trainer

# A run starts at the rate that a range test of `range_steps` finds within `rates`; with 0 steps,
# at the pipeline's own. The run with `spread` is repeated for each seed. `project_rows` of the
# project's claims are drawn, where the user gives no rows.
OPTIONS = {"range_steps": 0, "rates": [1e-6, 1.0], "spread": False, "project_rows": 0}
_SHARES = (0.7, 0.1, 0.2)
_LABELS = _CLAIM, _NONE = "claim", "none"
_NOT_CLAIMS = ("none", "notclaim", "not claim", "not_claim", "0", "false", "no")

# The range test ends at a loss this many times the first.
_DIVERGED = 4
_JUMP = 1.25
# The loss lags behind the rate, so the rate at its lowest point is already too high.
_MARGIN = 5
# One batch's loss is mostly noise, so each is averaged over this many powers of ten.
_SMOOTHING_DECADES = 0.3


def claim_rows(own: str, project: Project, project_rows: int) -> list[Row]:
    """Distinct texts, labelled claim or none, each with the `group` that a split keeps whole."""
    rows = read_labelled(Path(own), "claims") if own else _project_rows(project)
    binary: list[Row] = [
        {
            "text": row["text"],
            "label": _NONE if row["label"].lower() in _NOT_CLAIMS else _CLAIM,
            "group": str(row.get("vendor") or row.get("document") or row_key(row)),
        }
        for row in reversed(distinct_rows(rows))
    ]
    if len({row["label"] for row in binary}) < len(_LABELS):
        raise ProjectError(f'the rows need claims and rows labelled "none": {label_counts(rows)}')
    return binary if own else _even_sample(binary, project_rows)


def _even_sample(rows: Sequence[Row], size: int) -> list[Row]:
    """Draw from each group in turn, or one vendor's long manual would be a whole split."""
    turns: defaultdict[str, Iterator[int]] = defaultdict(count)
    shuffled = Random(0).sample(rows, len(rows))
    return sorted(shuffled, key=lambda row: next(turns[row["group"]]))[:size]


def _project_rows(project: Project) -> list[Row]:
    """The project's claims that anyone can fetch, and that were not picked for being hard."""
    public = {entry.file for entry in project.manifest() if not entry.is_optional}
    return [
        {**row, "vendor": vendor_of(row["document"])}
        for row in project.load_rows("claims", *SPLITS)
        if row.get("document") in public and row["sampled"] != "unsure"
    ]


def run_cybert(runs: Sequence[Run], rows: Sequence[Row], seeds: int, saved: SavedRuns) -> Result:
    parts = parts_of_groups([row["group"] for row in rows], _SHARES)
    splits = [[row for row, p in zip(rows, parts, strict=True) if p == n] for n in range(3)]
    if any(len({row["label"] for row in split}) < len(_LABELS) for split in splits):
        raise ProjectError(f"{len(rows)} rows are too few to have both labels in each split")
    training, _, test = splits
    results = []
    for run in runs:
        curve = None
        if not run.baseline and run.options["range_steps"]:
            limits = [*run.options["rates"], run.options["range_steps"]]
            compute = partial(_range_test, run, training, *limits)
            curve = saved.result(run, [training, limits], compute)
            print(f"{run.name}: the range test chose a rate of {curve['chosen']:.1e}")
        rate = curve["chosen"] if curve else None
        repeats = []
        for seed in range(run.seed, run.seed + (seeds if run.options["spread"] else 1)):
            seeded = replace(run, seed=seed)
            trained = saved.result(seeded, [splits, rate], partial(_train, seeded, splits, rate))
            print(f"{run.name}: seed {seed}, {trained['seconds']:.0f} s")
            repeats.append(_scored(trained, splits))
        described = {"title": run.title, "published": run.published, "range_test": curve}
        results.append({**described, "spread": run.options["spread"], "repeats": repeats})
    return {
        "rows": list(map(len, splits)),
        "groups": [len({row["group"] for row in split}) for split in splits],
        "claim_share": round(sum(row["label"] == _CLAIM for row in test) / len(test), 4),
        "runs": results,
    }


def _train(run: Run, splits: Sequence[list[Row]], rate: float | None) -> Result:
    training, validation, test = splits
    if run.baseline:
        return {"found": BASELINES[run.baseline](training)([*validation, *test]), "history": []}
    trainer = Trainer(run, "claims", training, _LABELS)
    history = trainer.fit_until_no_gain(validation, rate or trainer.peak_rate)
    return {"found": trainer.classify([*validation, *test]), "history": history}


def _scored(trained: Result, splits: Sequence[list[Row]]) -> Result:
    _, validation, test = ([row["label"] for row in split] for split in splits)
    labels = [each["label"] for each in trained["found"]]
    scores = [each["scores"].get(_CLAIM, 0.0) for each in trained["found"][len(validation) :]]
    is_claim = [label == _CLAIM for label in test]
    false_rates, true_rates, _ = roc_curve(is_claim, scores)
    auc = round(float(roc_auc_score(is_claim, scores)), 4)
    return {
        "validation": measure_labels(validation, labels[: len(validation)]),
        "test": {**measure_labels(test, labels[len(validation) :]), "auc": auc},
        "roc": [false_rates.round(4).tolist(), true_rates.round(4).tolist()],
        "history": trained["history"],
    }


def _range_test(run: Run, rows: Sequence[Row], lowest: float, highest: float, steps: int) -> Result:
    """Smith's range test: raise the rate with each batch, and let the loss show which learn."""
    trainer = Trainer(run, "claims", rows, _LABELS)
    rates = numpy.geomspace(lowest, highest, steps).tolist()
    batches = chain.from_iterable(trainer.batches() for _ in count())
    losses: list[float] = []
    for rate, batch in zip(rates, batches, strict=False):
        loss = trainer.step(batch, rate)
        if losses and not loss < _DIVERGED * losses[0]:
            break
        losses.append(loss)
    return steepest_descent(rates[: len(losses)], losses)


def steepest_descent(rates: list[float], losses: list[float]) -> Result:
    """Return the `rates`, their smoothed `losses`, and the rate `chosen`: where they fall most."""
    decades = numpy.log10(rates)
    weights = numpy.exp(-(((decades[:, None] - decades) / _SMOOTHING_DECADES) ** 2) / 2)
    smooth = weights @ losses / weights.sum(1)
    # A fall that comes after a jump is only the recovery from it.
    is_steady = numpy.logical_and.accumulate(smooth <= _JUMP * numpy.minimum.accumulate(smooth))
    lowest = smooth[is_steady].argmin()
    steepest = numpy.diff(smooth[: lowest + 1], prepend=smooth[0]).argmin()
    chosen = float(f"{min(rates[steepest], rates[lowest] / _MARGIN):.1e}")
    return {"rates": rates, "losses": smooth.round(4).tolist(), "chosen": chosen}
