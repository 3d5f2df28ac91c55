"""Runs `classify`: every row comes out, in order, with a label."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from spacy_proto.errors import ReadError
from spacy_proto.outputs import csv_files, json_files, terminal, terminal_vetting
from spacy_proto.rows.files import Row, parse_rows
from spacy_proto.rows.tasks import TASKS
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import rows_bytes

from .destination import RowFormat, open_output, protect_sources
from .messages import Progress, fail, say
from .vet import read_catalogue, read_matcher

_REQUIREMENTS = "requirements"


class Ranking(NamedTuple):
    """For the task `requirements`: the catalogue, and how many of it a row gets."""

    against: str | None
    top: int


def run(
    task: str,
    source: str,
    ranking: Ranking,
    model: str,
    device: str,
    form: RowFormat,
    output: Path | None,
) -> int:
    """Gives the exit status."""
    protect_sources(output, [source, ranking.against or ""])
    column = "text" if task == _REQUIREMENTS else TASKS[task].column
    try:
        rows = parse_rows(rows_bytes(source), Path(source).suffix, column)
    except ReadError as error:
        fail(f"{source}: {error}", status=1)
    writers: dict[RowFormat, Any] = {
        RowFormat.TABLE: partial(terminal.write_rows, column=column),
        RowFormat.JSON: json_files.write_json,
        RowFormat.JSONL: json_files.write_jsonl,
        RowFormat.CSV: csv_files.write_rows,
    }
    if task == _REQUIREMENTS:
        results = _ranked(rows, ranking, model, device)
        writers[RowFormat.TABLE] = terminal_vetting.write_matches
        writers[RowFormat.CSV] = csv_files.write_matches
    else:
        results = _classified(task, rows, model, device)
    with open_output(output) as stream:
        writers[form](list(_labelled(task, rows, results, source)), stream)
    return 0


def _classified(task: str, rows: list[Row], model: str, device: str) -> Iterator[Row]:
    from spacy_proto.rows.docs import classify_rows

    yield from classify_rows(load_model(model, device, TASKS[task].component), task, rows)


def _ranked(rows: list[Row], ranking: Ranking, model: str, device: str) -> Iterator[Row]:
    from spacy_proto.rows.docs import one_line

    catalogue = read_catalogue(ranking.against)
    matcher = read_matcher(load_model(model, device, "proto_structure"))
    for scores in matcher.rank([one_line(row["text"]) for row in rows], catalogue, ranking.top):
        matches = [{"id": name, "score": score} for name, score in scores.items()]
        yield {"label": matches[0]["id"], "scores": scores, _REQUIREMENTS: matches}


def _labelled(task: str, rows: list[Row], results: Iterable[Row], source: str) -> Iterator[Row]:
    from spacy_proto.rows.docs import is_blank

    progress = Progress()
    progress.label = Path(source).name
    for number, (row, found) in enumerate(zip(rows, results, strict=True), 1):
        progress.show(number, len(rows))
        if is_blank(task, row):
            progress.clear()
            say(f"{source}: warning: row {number} has no text, and gets no label")
            found = {key: type(value)() for key, value in found.items()} | {"label": None}
        yield _with_label(row, found)
    progress.clear()


def _with_label(row: Row, found: Row) -> Row:
    """A label that came with the row is the user's work, and is kept as `given_label`."""
    kept = {}
    for key, value in row.items():
        name = key
        while name in found or (name != key and name in row):
            name = f"given_{name}"
        kept[name] = value
    return kept | found
