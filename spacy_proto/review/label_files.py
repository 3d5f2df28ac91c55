"""Reads the files that the page saves, and those that merging writes."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from spacy_proto.errors import ReadError, naming
from spacy_proto.rows.files import ROW_SUFFIXES, Row, read_rows, visible_files
from spacy_proto.rows.tasks import TASKS

from .row_identity import ANSWER_KEYS, SCHEMA, cell, is_empty, row_id

# A phone may add ".txt" to the name of a file that it is handed as text.
_SUFFIXES = (*ROW_SUFFIXES, ".jsonl.txt")


class LabelLine(NamedTuple):
    place: str
    row: Row


class Answer(NamedTuple):
    task: str
    row_id: str
    labeller: str
    time: datetime
    label: str | None  # None is "not sure"
    row: Row


def label_files(paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """Expand folders. Gives the label files, and the other files that those folders hold."""
    files, others = [], []
    for path in paths:
        if not path.is_dir():
            files.append(path)
            continue
        inside = visible_files(path)
        found = [each for each in inside if each.name.lower().endswith(_SUFFIXES)]
        if not found:
            raise ReadError(f"{path}: a folder with no label files")
        files += found
        others += [each for each in inside if each not in found]
    return files, others


def read_lines(files: Iterable[Path]) -> Iterator[LabelLine]:
    for file in files:
        with naming(file):
            rows = read_rows(file, "label")
        for number, row in enumerate(rows, 1):
            place, schema = f"{file}: row {number}", cell(row, "schema")
            if schema not in ("", str(SCHEMA)):
                raise ReadError(
                    f"{place} has the format {schema}, and this release reads {SCHEMA}: "
                    "upgrade spacy-proto"
                )
            yield LabelLine(place, row)


def is_answer(line: LabelLine) -> bool:
    return "labeller" in line.row


def to_answer(line: LabelLine) -> Answer:
    place, row = line
    if not is_answer(line):
        raise ReadError(f'{place} has no "labeller": it was not saved by a review page')
    task, labeller = cell(row, "task"), cell(row, "labeller")
    if task not in TASKS:
        raise ReadError(f'{place}: "task" must be one of {", ".join(TASKS)}')
    if TASKS[task].column not in row or is_empty(task, row):
        raise ReadError(f'{place} has no "{TASKS[task].column}"')
    if not labeller:
        raise ReadError(f'{place}: "labeller" is empty')
    if isinstance(row["label"], dict | list):
        raise ReadError(f'{place}: "label" must be text, or null for "not sure"')
    try:
        time = datetime.fromisoformat(cell(row, "labelled_at"))
    except ValueError as error:
        example = "2025-01-31T09:30:00Z"
        raise ReadError(f'{place}: "labelled_at" must be a time such as {example}') from error
    return Answer(
        task,
        row_id(task, row),
        labeller,
        time.replace(tzinfo=time.tzinfo or UTC),
        cell(row, "label") or None,
        {key: value for key, value in row.items() if key not in ANSWER_KEYS},
    )
