"""The small pipeline's corpus: the transformer's scores for unlabelled training documents."""

import shutil
from pathlib import Path

from spacy.language import Language

from spacy_proto.rows.docs import classify_rows

from ..corpus.build import SETS_BY_TASK, field_variants, training_rows
from ..corpus.gold import labelled_docs, write_docs
from ..corpus.reading import POOLS
from ..project import UNLABELLED, Project
from ..terminal import track

_GOLD_COPIES = 2
# Fewer, larger Docs load and train far faster, and the small model takes large batches.
_ROWS_PER_DOC = 24


def write_distilled(teacher: Language, project: Project, folder: Path, share: float) -> None:
    """Write DocBins of the teacher's labels and the gold rows. `share` scales the former."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, (task, limit) in POOLS.items():
        rows = project.load_rows(name, UNLABELLED)[: int(limit * share)]
        if task == "fields":
            rows = list(field_variants(rows))
        labels = classify_rows(teacher, task, rows)
        rows = [row | next(labels) for row in track(rows, f"Labelling {name}")]
        write_docs(folder / f"{name}.spacy", labelled_docs(teacher, task, rows, _ROWS_PER_DOC))
        print(f"{name}: {len(rows)} rows labelled by the teacher")
    for task in SETS_BY_TASK:
        rows = training_rows(project, task) * _GOLD_COPIES
        write_docs(folder / f"gold-{task}.spacy", labelled_docs(teacher, task, rows, _ROWS_PER_DOC))
