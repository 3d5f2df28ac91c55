"""SPEC5G's experiment: does pretraining on specifications help to find security sentences?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..corpus.build import read_5gsc
from ..corpus.gold import read_labelled
from ..corpus.manifest import ProjectError
from ..corpus.references import Row, row_key
from ..scoring.cross_validation import folds
from .experiment import Run
from .folds import Fold, cross_validate
from .measures import difference, measure
from .saved_runs import SavedRuns

# A `pretrained` run has the pretrained encoder, and is compared with the run `against`.
OPTIONS = {"seeds": 1, "pretrained": False, "against": None}


def security_rows(own: Path | None, documents: Path) -> list[Row]:
    """A user's rows, or 5GSC. Each text stands once, with no context and no smoothing."""
    rows = read_labelled(own, "security") if own else read_5gsc(documents / "5gsc" / "5GSC.csv")
    distinct = {row_key(row): row for row in reversed(rows)}
    return [{"text": row["text"], "label": row["label"]} for row in reversed(distinct.values())]


def run_spec5g(
    runs: Sequence[Run], rows: Sequence[Row], pretrained: Path, saved: SavedRuns
) -> dict[str, Any]:
    split = [Fold(*fold) for fold in folds(rows)]
    if not all(fold.test for fold in split):
        raise ProjectError(f"{len(rows)} distinct rows are too few for {len(split)} folds")
    gold = [row["label"] for fold in split for row in fold.test]
    found: dict[str, list[str]] = {}
    results = []
    for run in runs:
        if run.options["pretrained"]:
            if not (pretrained / "config.json").exists():
                raise ProjectError(f"{pretrained} holds no encoder. Run the step pretrain first.")
            run.config["components"]["proto_encoder"]["model"]["name"] = str(pretrained)
        seeds = range(run.seed, run.seed + (1 if run.baseline else run.options["seeds"]))
        repeats = [cross_validate(replace(run, seed=s), "security", split, saved) for s in seeds]
        found[run.name] = [label for labels in repeats for label in labels]
        other = found.get(run.options["against"])
        results.append(
            {
                "title": run.title,
                "published": run.published,
                "scores": measure(gold, found[run.name]),
                "gain": other and difference(gold, found[run.name], other),
                "seeds": len(seeds),
            }
        )
    return {"rows": len(rows), "runs": results}
