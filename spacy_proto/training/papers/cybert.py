"""CyBERT's experiments: claim or not, on a 70/10/20 split."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from sklearn.metrics import roc_auc_score, roc_curve

from ..corpus.build import SPLITS, Paths, load_rows
from ..corpus.gold import label_counts, read_labelled
from ..corpus.manifest import ProjectError, read_manifest
from ..corpus.references import Row, row_key
from .experiment import Run
from .fit import Trainer
from .folds import BASELINES, deal
from .measures import measure
from .range_test import range_test
from .saved_runs import Result, SavedRuns

# A run starts at the rate that a range test of `range_steps` finds within `rates`; with 0 steps,
# at the pipeline's own. The run with `spread` is repeated for each seed. `project_rows` of the
# project's claims are drawn, where the user gives no rows.
OPTIONS = {"range_steps": 0, "rates": [1e-6, 1.0], "spread": False, "project_rows": 0}
_SHARES = (0.7, 0.1, 0.2)
_LABELS = _CLAIM, _NONE = "claim", "none"
_NOT_CLAIMS = ("none", "notclaim", "not claim", "not_claim", "0", "false", "no")


def claim_rows(own: Path | None, paths: Paths, project_rows: int) -> list[Row]:
    """Distinct texts, labelled claim or none, each with the `group` that a split keeps whole."""
    rows = read_labelled(own, "claims") if own else _project_rows(paths)
    distinct = {row_key(row): row for row in reversed(rows)}
    binary: list[Row] = [
        {
            "text": row["text"],
            "label": _NONE if row["label"].lower() in _NOT_CLAIMS else _CLAIM,
            "group": str(row.get("vendor") or row.get("document") or key),
        }
        for key, row in distinct.items()
    ]
    if len({row["label"] for row in binary}) < len(_LABELS):
        raise ProjectError(f'the rows need claims and rows labelled "none": {label_counts(rows)}')
    return binary if own else _even_sample(binary, project_rows)


def _even_sample(rows: Sequence[Row], size: int) -> list[Row]:
    """From each group in turn, or one vendor's long manual would be a whole split."""
    turns: defaultdict[str, Iterator[int]] = defaultdict(count)
    shuffled = Random(0).sample(rows, len(rows))
    return sorted(shuffled, key=lambda row: next(turns[row["group"]]))[:size]


def _project_rows(paths: Paths) -> list[Row]:
    """Those that anyone can fetch, and that were not picked because a model found them hard."""
    entries = read_manifest(paths.assets / "manifest.tsv")
    public = (entry.file for entry in entries if not entry.is_optional)
    vendors = {file: Path(file).name.split("__")[0] for file in public}
    return [
        {**row, "vendor": vendors[row["document"]]}
        for split in SPLITS
        for row in load_rows(paths, "claims", split)
        if row.get("document") in vendors and row["sampled"] != "unsure"
    ]


def run_cybert(
    runs: Sequence[Run], rows: Sequence[Row], seeds: int, saved: SavedRuns
) -> dict[str, Any]:
    parts = deal([row["group"] for row in rows], _SHARES)
    splits = [[row for row, p in zip(rows, parts, strict=True) if p == n] for n in range(3)]
    if any(len({row["label"] for row in split}) < len(_LABELS) for split in splits):
        raise ProjectError(f"{len(rows)} rows are too few to have both labels in each split")
    results = []
    for run in runs:
        curve = None
        if not run.baseline and run.options["range_steps"]:
            limits = [*run.options["rates"], run.options["range_steps"]]
            curve = saved.result(run, [splits[0], limits], partial(_range, run, splits[0], limits))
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
        "claim_share": round(sum(row["label"] == _CLAIM for row in splits[2]) / len(splits[2]), 4),
        "runs": results,
    }


def _range(run: Run, training: Sequence[Row], limits: Sequence[Any]) -> Result:
    return range_test(Trainer(run, "claims", training, _LABELS), *limits)


def _train(run: Run, splits: Sequence[list[Row]], rate: float | None) -> Result:
    training, validation, test = splits
    if run.baseline:
        return {"found": BASELINES[run.baseline](training, [*validation, *test]), "history": []}
    trainer = Trainer(run, "claims", training, _LABELS)
    history = trainer.fit_until_no_gain(validation, rate or trainer.peak_rate)
    return {"found": trainer.classify([*validation, *test]), "history": history}


def _scored(trained: Result, splits: Sequence[list[Row]]) -> dict[str, Any]:
    _, validation, test = ([row["label"] for row in split] for split in splits)
    labels = [each["label"] for each in trained["found"]]
    scores = [each["scores"].get(_CLAIM, 0.0) for each in trained["found"][len(validation) :]]
    is_claim = [label == _CLAIM for label in test]
    false_rates, true_rates, _ = roc_curve(is_claim, scores)
    return {
        "validation": measure(validation, labels[: len(validation)]),
        "test": {
            **measure(test, labels[len(validation) :]),
            "auc": round(float(roc_auc_score(is_claim, scores)), 4),
        },
        "roc": [false_rates.round(4).tolist(), true_rates.round(4).tolist()],
        "history": trained["history"],
    }
