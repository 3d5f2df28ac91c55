"""SPEC5G's experiment: does pretraining on specifications help to find security sentences?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..corpus.build import read_5gsc
from ..corpus.gold import read_labelled
from ..corpus.references import Row
from ..corpus.splits import distinct_rows, text_folds
from ..project import Project, ProjectError
from ..scoring.bootstrap import difference, measure_labels
from .experiment import Result, Run, SavedRuns
from .trainer import cross_validate

# A `pretrained` run has the pretrained encoder, and is compared with the run `against`.
OPTIONS = {"seeds": 1, "pretrained": False, "against": None}


def security_rows(own: str, project: Project) -> list[Row]:
    """A user's rows, or 5GSC. Each text stands once, with no context and no smoothing."""
    rows = read_labelled(Path(own), "security") if own else read_5gsc(project.documents)
    return [{"text": row["text"], "label": row["label"]} for row in distinct_rows(rows)]


def run_spec5g(
    runs: Sequence[Run], rows: Sequence[Row], pretrained: Path, saved: SavedRuns
) -> Result:
    folds = text_folds(rows)
    if not all(fold.test for fold in folds):
        raise ProjectError(f"{len(rows)} distinct rows are too few for {len(folds)} folds")
    gold = [row["label"] for fold in folds for row in fold.test]
    found: dict[str, list[str]] = {}
    results = []
    for run in runs:
        if run.options["pretrained"]:
            if not (pretrained / "config.json").exists():
                raise ProjectError(f"{pretrained} holds no encoder. Run the step pretrain first.")
            run.config["components"]["proto_encoder"]["model"]["name"] = str(pretrained)
        seeds = range(run.seed, run.seed + (1 if run.baseline else run.options["seeds"]))
        repeats = [cross_validate(replace(run, seed=s), "security", folds, saved) for s in seeds]
        found[run.name] = [label for labels in repeats for label in labels]
        other = found.get(run.options["against"])
        gain = other and difference(gold, found[run.name], other)
        scores = measure_labels(gold, found[run.name])
        scored = {"scores": scores, "gain": gain, "seeds": len(seeds)}
        results.append({"title": run.title, "published": run.published, **scored})
    return {"rows": len(rows), "runs": results}
