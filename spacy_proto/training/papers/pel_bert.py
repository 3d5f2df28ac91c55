"""PEL-BERT's experiments: ten folds, on the authors' splits and on splits that do not leak."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from ..corpus.build import without_context
from ..corpus.gold import read_labelled
from ..corpus.references import Row, row_key, squash
from ..corpus.splits import Fold, distinct_rows, grouped_folds
from ..project import Project, ProjectError
from ..scoring.bootstrap import measure_labels
from .experiment import Result, Run, SavedRuns
from .trainer import Trainer, WarmStart, cross_validate

# `own_rows` of the project's own labelled fields are learnt first. `splits` are those to run on.
OPTIONS = {"folds": 10, "own_rows": 0, "splits": ["authors", "clean"]}
# The authors' files have numbers for classes. The sizes in their Table 1 tell which is which.
_CLASSES = {
    "100": "length",
    "210": "boolean",
    "220": "version",
    "230": "address",
    "231": "label",
    "240": "enum",
    "301": "checksum",
    "400": "data",
    "500": "reserved",
}


def run_pel_bert(runs: Sequence[Run], data: Path, project: Project, saved: SavedRuns) -> Result:
    """Score each run on `data`: a folder of the authors' splits, or a file of rows."""
    given = _authors_folds(data) if data.is_dir() else []
    rows = [*given[0].training, *given[0].test] if given else read_labelled(data, "fields")
    distinct = distinct_rows(rows)
    groups = [str(row.get("document") or row_key(row)) for row in distinct]
    results = []
    for run in runs:
        count = run.options["folds"]
        splits = {"authors": given[:count], "clean": grouped_folds(distinct, groups, count)}
        start = _warm_start(run, rows, project) if run.options["own_rows"] else None
        scores = {}
        for name in run.options["splits"]:
            if folds := splits[name]:
                found = cross_validate(run, "fields", folds, saved, start)
                gold = [row["label"] for fold in folds for row in fold.test]
                scores[name] = measure_labels(gold, found)
        results.append({"title": run.title, "published": run.published, "scores": scores})
    leaked: list[bool] = []
    for fold in given:
        seen = set(map(row_key, fold.training))
        leaked += [row_key(row) in seen for row in fold.test]
    return {
        "rows": len(rows),
        "distinct_rows": len(distinct),
        "leaked_share": round(sum(leaked) / len(leaked), 4) if leaked else None,
        "runs": results,
    }


def _authors_folds(folder: Path) -> list[Fold]:
    tests = sorted(folder.glob("*/test.tsv"))
    if not tests:
        raise ProjectError(f"{folder} has no folders with a train.tsv and a test.tsv")
    return [Fold(_read_tsv(test.with_name("train.tsv")), _read_tsv(test)) for test in tests]


def _read_tsv(path: Path) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines = list(filter(None, csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)))
    if any(len(line) < 4 for line in lines):
        raise ProjectError(f"{path}: each line needs an RFC, a name, a description and a class")
    return [
        {
            "document": f"rfc/rfc{number}.txt",
            "name": name,
            "description": description,
            "label": _CLASSES.get(label, label),
        }
        for number, name, description, label, *_ in lines
    ]


def _warm_start(run: Run, rows: Sequence[Row], project: Project) -> WarmStart | None:
    labels = sorted({row["label"] for row in rows})
    own = unrelated_rows(project.load_rows("fields", "train"), rows)
    own = Random(0).sample(own, min(len(own), run.options["own_rows"]))
    if not own:
        print(f"warning: {run.name}: no label of the project's is among {', '.join(labels)}")
        return None

    @cache
    def trained() -> Trainer:
        short = replace(run, epochs=1, batch_size=32)
        trainer = Trainer(short, "fields", without_context(own), labels)
        trainer.fit()
        return trainer

    return WarmStart(list(map(row_key, own)), trained)


def unrelated_rows(own: Sequence[Row], tested: Sequence[Row]) -> list[Row]:
    """Keep the `own` rows with a label of the tested rows, but none of their RFCs or descriptions.

    RFCs copy from each other, so a description that one of the tested rows holds is left out.
    """
    labels = {row["label"] for row in tested}
    documents = {row["document"] for row in tested if row.get("document")}
    texts = " ".join(squash(str(row.get("description") or "")) for row in tested)
    return [
        row
        for row in own
        if row["label"] in labels
        and row.get("document") not in documents
        and squash(row["description"]).removeprefix(squash(row["name"]))[-60:] not in texts
    ]
