"""The students' corpora: two teachers' scores for the unlabelled text of the training documents."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language

from spacy_proto.rows.docs import classify_rows
from spacy_proto.rows.files import Row

from ..corpus.build import SETS_BY_TASK, field_variants, training_rows
from ..corpus.gold import labelled_docs, write_docs
from ..corpus.reading import POOLS
from ..project import UNLABELLED, Project
from ..terminal import track

# Fewer, larger Docs load and train far faster, and the small model takes large batches.
_ROWS_PER_DOC = 24
# The large teacher is ten times slower, so it gets only this share: the claims most in doubt.
_HARD_SHARE = 0.12
_HARD_COPIES = 3


def write_distilled(
    teacher: Language, large: Language, project: Project, folder: Path, share: float
) -> None:
    """Write `folder/sm` and `folder/trf`, which have the gold rows and the `large` teacher's.

    The first also has all that `teacher` labels. `share` scales the unlabelled text.
    """
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(project.corpus / "train", folder / "trf")
    for name, (task, limit) in POOLS.items():
        rows = project.load_rows(name, UNLABELLED)[: int(limit * share)]
        rows = _labelled(teacher, task, list(field_variants(rows)) if task == "fields" else rows)
        if task == "claims":
            rows.sort(key=lambda row: row["scores"][row["label"]])
            count = int(len(rows) * _HARD_SHARE)
            hard = _labelled(large, task, rows[:count]) * _HARD_COPIES
            write_docs(folder / "trf" / f"{name}.spacy", labelled_docs(teacher, task, hard))
            rows[:count] = hard
        _write_for_sm(folder / "sm" / f"{name}.spacy", teacher, task, rows)
    for task in SETS_BY_TASK:
        rows = training_rows(project, task)
        _write_for_sm(folder / "sm" / f"gold-{task}.spacy", teacher, task, rows)


def _labelled(teacher: Language, task: str, rows: Sequence[Row]) -> list[Row]:
    labels = classify_rows(teacher, task, rows)
    return [row | next(labels) for row in track(rows, f"Labelling {len(rows):,} rows of {task}")]


def _write_for_sm(path: Path, nlp: Language, task: str, rows: Sequence[Row]) -> None:
    write_docs(path, labelled_docs(nlp, task, rows, _ROWS_PER_DOC))
