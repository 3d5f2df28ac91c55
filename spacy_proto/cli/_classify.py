"""Runs `classify`: every row comes out, in order, with a label."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from .._errors import ReadError
from .._row_files import Row, parse_rows
from .._tasks import TASKS
from ..outputs import _csv, _json, _terminal
from ._destination import RowFormat, open_output, protect_sources
from ._messages import Progress, fail, say
from ._model import load_model
from ._sources import rows_bytes


def run(
    task: str, source: str, model: str, device: str, form: RowFormat, output: Path | None
) -> int:
    """Gives the exit status."""
    protect_sources(output, [source])
    column = TASKS[task].column
    try:
        rows = parse_rows(rows_bytes(source), Path(source).suffix, column)
    except ReadError as error:
        fail(f"{source}: {error}", status=1)
    writers: dict[RowFormat, Any] = {
        RowFormat.TABLE: partial(_terminal.write_rows, column=column),
        RowFormat.JSON: _json.write_json,
        RowFormat.JSONL: _json.write_jsonl,
        RowFormat.CSV: _csv.write_rows,
    }
    with open_output(output) as stream:
        writers[form](list(_labelled(task, rows, source, model, device)), stream)
    return 0


def _labelled(task: str, rows: list[Row], source: str, model: str, device: str) -> Iterator[Row]:
    from .._rows import classify_rows, is_blank

    nlp = load_model(model, device, TASKS[task].component)
    progress = Progress()
    progress.label = Path(source).name
    for number, (row, found) in enumerate(
        zip(rows, classify_rows(nlp, task, rows), strict=True), 1
    ):
        progress.show(number, len(rows))
        if is_blank(task, row):
            progress.clear()
            say(f"{source}: warning: row {number} has no {TASKS[task].column}, and gets no label")
            found = {"label": None, "scores": {}}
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
