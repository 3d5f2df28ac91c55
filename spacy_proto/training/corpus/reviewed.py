"""Adds the rows that people have reviewed to the training split."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from spacy_proto.outputs.columns import counted
from spacy_proto.paths import KNOWLEDGE_BASE
from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.review.label_files import LabelLine, is_answer, label_files, read_lines, to_answer
from spacy_proto.review.merge import merge, report
from spacy_proto.review.page import SENTENCE_LABELS
from spacy_proto.review.row_identity import cell, given_label, is_empty, known_label, row_id
from spacy_proto.rows.tasks import TASKS

from ..project import ManifestEntry, ProjectError, read_json
from .references import Row, row_key


def read_reviewed(path: Path) -> dict[str, list[Row]]:
    """Read reviewed rows by task. People's own files are merged, and merged rows prevail."""
    files, others = label_files([path])
    for file in others:
        print(f"warning: {file} is passed over, as it is not a label file")
    lines = list(read_lines(files))
    answers = [to_answer(line) for line in lines if is_answer(line)]
    voted = []
    for task in dict.fromkeys(answer.task for answer in answers):
        merged = merge(task, [answer for answer in answers if answer.task == task])
        print(*report(merged), sep="\n")
        voted += [LabelLine(str(path), row) for row in merged.rows]
    plain = [line for line in lines if not is_answer(line)]
    # `merge --left-out` writes votes with no label.
    settled = [line for line in plain if "votes" not in line.row or cell(line.row, "label")]
    if undecided := len(plain) - len(settled):
        print(f"reviewed: left out {counted(undecided, 'undecided row')}")
    rows = _by_identity(voted) | _by_identity(settled)
    return {task: [row for (each, _), row in rows.items() if each == task] for task in TASKS}


def _by_identity(lines: Iterable[LabelLine]) -> dict[tuple[str, str], Row]:
    tasks = _tasks_by_label()
    rows: dict[tuple[str, str], Row] = {}
    for place, row in lines:
        if not (typed := given_label(row)):
            raise ProjectError(f"{place} has no label that a person gave")
        if not (label := known_label(typed, tasks)):
            raise ProjectError(f'{place}: "{typed}" is not among the labels: {", ".join(tasks)}')
        task = tasks[label]
        if cell(row, "task") not in ("", task) or is_empty(task, row):
            raise ProjectError(f'{place}: "{label}" is a label for {task}, which this row is not')
        learnt_from = ("name", "description", "bits") if task == "fields" else ("text",)
        columns = {key: cell(row, key) for key in learnt_from}
        extras = {key: cell(row, key) for key in (CONTEXT, "sha256") if cell(row, key)}
        kept = rows.setdefault((task, row_id(task, row)), {**columns, **extras, "label": label})
        if kept["label"] != label:
            raise ProjectError(f"{place} is {label}, but an earlier copy is {kept['label']}")
    return rows


def _tasks_by_label() -> dict[str, str]:
    """Map each label to its task. No two tasks share one, so a row need not name its task."""
    categories = [entity["id"] for entity in read_json(KNOWLEDGE_BASE)["entities"]]
    labels = {**SENTENCE_LABELS, "fields": categories}
    return {label: task for task, each in labels.items() for label in each}


def for_training(
    task: str, reviewed: Sequence[Row], own: Sequence[Row], entries: Sequence[ManifestEntry]
) -> list[Row]:
    """Keep the reviewed rows that leak none of `own`'s held-out rows, or their documents."""
    documents = {entry.sha256: entry for entry in entries}
    held_out = _all_identities(row for row in own if row["split"] != "train" and _can_leak(row))
    kept = []
    for row in reviewed:
        entry = documents.get(row.get("sha256", ""))
        placed = {**row, "document": entry.file} if entry else row
        if not (entry and entry.split != "train") and held_out.isdisjoint(_identities(placed)):
            kept.append(placed)
    if reviewed:
        pairs = _pair_up([row for row in own if row["split"] == "train"], kept)
        changed = sum(bool(new and new["label"] != row["label"]) for row, new in pairs)
        print(
            f"reviewed {task}: {counted(len(kept), 'row')} for training, changing {changed} of the "
            f"project's labels; {len(reviewed) - len(kept)} left out as validation or test data"
        )
    return kept


def with_reviewed(own: Sequence[Row], reviewed: Sequence[Row]) -> list[Row]:
    """Add the reviewed rows. One that `own` has keeps its place and context, and is relabelled."""
    known = _all_identities(own)
    relabelled = [
        {**row, "label": new["label"], "scores": None} if new else row
        for row, new in _pair_up(own, reviewed)
    ]
    return relabelled + [row for row in reviewed if known.isdisjoint(_identities(row))]


def not_overruled(aliases: Sequence[Row], reviewed: Sequence[Row]) -> list[Row]:
    """The knowledge base's aliases, without those to which people gave another category."""
    pairs = _pair_up(aliases, reviewed)
    return [row for row, new in pairs if not new or new["label"] == row["label"]]


def _pair_up(own: Iterable[Row], reviewed: Iterable[Row]) -> Iterator[tuple[Row, Row | None]]:
    by_key: Mapping[Hashable, Row] = {key: row for row in reviewed for key in _identities(row)}
    for row in own:
        yield row, next((by_key[key] for key in _identities(row) if key in by_key), None)


def _identities(row: Row) -> Iterator[Hashable]:
    """The keys that identify a row: rows that share any of them are the same row."""
    if "name" not in row:
        # The readers may word a sentence otherwise than the labels' plain extraction does.
        yield from (row_id("claims", {"text": row[key]}) for key in ("text", "read") if key in row)
        return
    yield row_id("fields", row)
    if row.get("document") and row.get(CONTEXT):
        # They may cut a description elsewhere too, but the cues name the layout and the neighbours.
        yield row["document"], row_key({"name": row["name"]}), row[CONTEXT]


def _all_identities(rows: Iterable[Row]) -> set[Hashable]:
    return {key for row in rows for key in _identities(row)}


def _can_leak(row: Row) -> bool:
    """False for a bare name such as "Reserved", which is common to all RFCs."""
    return "name" not in row or bool(row.get("description"))
