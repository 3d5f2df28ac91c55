"""Rebuilds the labelled rows from their references, and splits them into gold DocBins."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import spacy

from spacy_proto.paths import KNOWLEDGE_BASE
from spacy_proto.pipeline.cues import CONTEXT, kind_context
from spacy_proto.rows.files import read_rows
from spacy_proto.rows.tasks import TASKS

from ..project import UNLABELLED, Project, ProjectError, read_json
from .archive import archived_rows
from .downloads import first_lines
from .gold import labelled_docs, write_docs
from .reading import list_sources, read_documents
from .references import Row, read_references, recover, row_key
from .reviewed import for_training, not_overruled, read_reviewed, with_reviewed
from .splits import HeldOut, write_splits

# Each set of rows, and the task that it serves.
SETS = {
    "fields": "fields",
    "field-names": "fields",
    "claims": "claims",
    "claims-keyword": "claims",
    "rfc-security": "security",
    "3gpp-security": "security",
}
SETS_BY_TASK = {task: [name for name in SETS if SETS[name] == task] for task in SETS.values()}
# The rows about invented products and protocols that each set's training split also has.
_WRITTEN = {
    "fields": "fields-written",
    "claims": "claims-written",
    "rfc-security": "security-written",
}
_MIN_RECOVERED = 0.98
_5GSC_LABELS = {"0": "non_security", "1": "security", "2": "undefined"}
# Its labels are noisy, so this share of each is spread over all three.
_5GSC_SMOOTHING = 0.15
# Rows with no place get a cue too: if only they had none, its absence would predict their labels.
_UNPLACED = "unplaced"


def build_corpus(project: Project, share: float = 1.0, reviewed: Path | None = None) -> None:
    """Write the rows of each set and split, the unlabelled rows, and the DocBins.

    `share` of the documents are read for context and unlabelled text, for a quick trial.
    `reviewed` is a file or a folder of labels from `spacy-proto review`.
    """
    additions = read_reviewed(reviewed) if reviewed else {}
    entries, sets = project.manifest(), _read_sets(project)
    labelled = [*chain(*sets.values())]
    sources = list_sources([each for each in entries if not project.is_absent(each)], labelled)
    sample = sources[:: max(1, round(1 / share))]
    # A bare name such as "Reserved" is common to all RFCs, and is no leak between them.
    held_out = HeldOut(row for name in sets if name != "field-names" for row in sets[name])
    for name, rows in read_documents(sample, project.documents, labelled, held_out).items():
        project.write_rows(name, UNLABELLED, rows)
    for name, rows in sets.items():
        write_splits(project, name, rows, {row_key(row) for row in rows if held_out.has_copy(row)})
    nlp = spacy.blank("en")
    for task, names in SETS_BY_TASK.items():
        project.rows_file(f"reviewed-{task}", "train").unlink(missing_ok=True)
        if additions.get(task):
            own = [row for name in names for row in sets[name]]
            kept = for_training(task, additions[task], own, entries)
            project.write_rows(f"reviewed-{task}", "train", kept)
        docs = labelled_docs(nlp, task, training_rows(project, task))
        write_docs(project.corpus / "train" / f"{task}.spacy", docs)
    for split in ("dev", "test"):
        shutil.rmtree(project.corpus / split, ignore_errors=True)
        for task, names in SETS_BY_TASK.items():
            rows = without_context([row for n in names for row in project.load_rows(n, split)])
            write_docs(project.corpus / split / f"{task}.spacy", labelled_docs(nlp, task, rows))


def training_rows(project: Project, task: str) -> list[Row]:
    """All that a task learns from: its sets, reviewed rows and the knowledge base's aliases."""
    rows = [row for name in SETS_BY_TASK[task] for row in project.load_rows(name, "train")]
    # Kept apart from the project's own rows, which the papers' experiments read.
    is_reviewed = project.rows_file(f"reviewed-{task}", "train").exists()
    reviewed = project.load_rows(f"reviewed-{task}", "train") if is_reviewed else []
    rows = with_reviewed(rows, reviewed)
    if task == "fields":
        entities = read_json(KNOWLEDGE_BASE)["entities"]
        aliases = [{"name": n, "label": each["id"]} for each in entities for n in each["aliases"]]
        rows = [*field_variants(rows), *not_overruled(aliases, reviewed)]
    # Users bring the readers' text through `analyze`, and cruder text through `classify`.
    rows[::2] = [{**row, "text": row["read"]} if "read" in row else row for row in rows[::2]]
    return [{CONTEXT: _UNPLACED, **row} for row in rows]


def field_variants(rows: Sequence[Row]) -> Iterator[Row]:
    """Withhold some widths and descriptions from training, as a field may come without them."""
    for index, row in enumerate(rows):
        yield {**row, "bits": None} if index % 2 else row
        if row.get("description") and index % 4 == 0:
            yield {**row, "description": None}


def without_context(rows: Sequence[Row]) -> list[Row]:
    """Strip rows to what `classify` is usually given: a text, or a name and a description."""
    stripped = {CONTEXT: None, "scores": None}
    return [
        {**row, **stripped, "bits": None if row.get("description") else row.get("bits")}
        for row in rows
    ]


def _read_sets(project: Project) -> dict[str, list[Row]]:
    splits = {entry.file: entry.split for entry in project.manifest()}
    sets = {
        "fields": recover_rows(project, "fields", "description"),
        "field-names": read_references(project.label_file("field-names")),
    }
    sets |= {name: recover_rows(project, name, "text") for name in SETS if name not in sets}
    listed = sum(len(read_references(project.label_file(name))) for name in sets)
    print(f"recovered {sum(map(len, sets.values())):,} of {listed:,} labels")
    for row in chain(*sets.values()):
        row.setdefault("split", splits[row["document"]])
    for name, written in _WRITTEN.items():
        rows = read_rows(project.label_file(written), TASKS[SETS[name]].column)
        sets[name] += [{**row, "split": "train"} for row in rows]
    return sets


def recover_rows(project: Project, name: str, column: str) -> list[Row]:
    """Read a file of references, and put the text that each points at into `column`."""
    absent = {entry.file for entry in project.manifest() if project.is_absent(entry)}
    listed = read_references(project.label_file(name))
    references = [reference for reference in listed if reference["document"] not in absent]
    rows, lost = [], []
    for reference in references:
        if (text := recover(reference, project.documents)) is None:
            lost.append(f"{reference['digest']} is not in {reference['document']}")
        else:
            rows.append({**reference, column: text})
    if len(rows) < _MIN_RECOVERED * len(references):
        cause = f"under {_MIN_RECOVERED:.0%} of the labels were recovered"
        raise ProjectError(f"{name}: {cause}{first_lines(lost)}")
    rows += archived_rows(project, [each for each in listed if each["document"] in absent])
    if missing := len(listed) - len(rows) - len(lost):
        print(f"warning: {name}: {missing} labels are of optional documents that are absent")
    return rows


def read_5gsc(documents: Path) -> list[Row]:
    """Read SPEC5G's security sentences, each text once."""
    rows: dict[str, Row] = {}
    for row in read_rows(documents / "5gsc" / "5GSC.csv", "text"):
        label = _5GSC_LABELS[row["label"]]
        labelled = {"text": row["text"], "label": label, "scores": _smoothed(label)}
        rows.setdefault(row_key(row), {**labelled, CONTEXT: kind_context("3gpp")})
    return list(rows.values())


def _smoothed(label: str) -> dict[str, float]:
    share = _5GSC_SMOOTHING / len(_5GSC_LABELS)
    return {each: share + (1 - _5GSC_SMOOTHING) * (each == label) for each in _5GSC_LABELS.values()}
