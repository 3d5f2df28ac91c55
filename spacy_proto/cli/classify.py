"""The `classify` command: every row comes out, in order, with a label."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from spacy_proto.errors import naming
from spacy_proto.outputs import csv_files, terminal
from spacy_proto.rows.files import Row, one_line
from spacy_proto.rows.tasks import TASKS
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import source_rows

from .destination import choose_format, open_output, protect_sources, write_records
from .messages import Progress, say
from .options import (
    AgainstOption,
    DeviceOption,
    ModelOption,
    OutputOption,
    RowFormat,
    RowFormatOption,
    RowTask,
)


def classify(
    task: Annotated[Literal[RowTask, "requirements"], typer.Argument(help="What the rows are.")],
    rows: Annotated[
        str,
        typer.Argument(
            metavar="ROWS",
            help="JSON Lines, CSV or .xlsx with 'text' (for fields: 'name'); - for stdin.",
        ),
    ],
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    form: RowFormatOption = None,
    against: AgainstOption = None,
    top: Annotated[int, typer.Option(min=1, help="The requirements ranked for each row.")] = 5,
    output: OutputOption = None,
) -> None:
    """Add a label and scores to each row, or the requirements that it bears on."""
    if against and task != "requirements":
        raise typer.BadParameter("only the task requirements takes it.", param_hint="--against")
    chosen = choose_format(RowFormat, form, output)
    protect_sources(output, [rows, against or ""])
    column = "text" if task == "requirements" else TASKS[task].column
    with naming(rows):
        given = source_rows(rows, column)
    if task == "requirements":
        results = _ranked(given, against, top, model, device)
        table, csv = terminal.write_matches, csv_files.write_matches
    else:
        results = _classified(task, given, model, device)
        table, csv = partial(terminal.write_rows, column=column), csv_files.write_rows
    with open_output(output, chosen) as stream:
        labelled = list(_labelled(task, given, results, rows))
        write_records(chosen, labelled, stream, table=table, csv=csv)


def _classified(task: str, rows: list[Row], model: str, device: str) -> Iterator[Row]:
    from spacy_proto.rows.docs import classify_rows

    yield from classify_rows(load_model(model, device, TASKS[task].component), task, rows)


def _ranked(
    rows: list[Row], against: str | None, top: int, model: str, device: str
) -> Iterator[Row]:
    from spacy_proto.vetting.catalogues import DEFAULT, load_catalogue
    from spacy_proto.vetting.matcher_files import matcher_for

    catalogue = load_catalogue(against or DEFAULT).basic
    matcher = matcher_for(load_model(model, device, "proto_structure"))
    for scores in matcher.rank([one_line(row["text"]) for row in rows], catalogue, top):
        matches = [{"id": name, "score": score} for name, score in scores.items()]
        yield {"label": matches[0]["id"], "scores": scores, "requirements": matches}


def _labelled(task: str, rows: list[Row], results: Iterable[Row], source: str) -> Iterator[Row]:
    progress = Progress()
    for number, (row, found) in enumerate(zip(rows, results, strict=True), 1):
        progress.show(Path(source).name, number, len(rows))
        # A field with no name is an empty cell, and gets a label.
        if task != "fields" and not one_line(row["text"]):
            progress.clear()
            say(f"{source}: warning: row {number} has no text, and gets no label")
            found = {key: type(value)() for key, value in found.items()} | {"label": None}
        yield _with_label(row, found)
    progress.clear()


def _with_label(row: Row, found: Row) -> Row:
    """Add the results to a row. A key that both have is the user's work: `given_label` keeps it."""
    kept = {}
    for key, value in row.items():
        name = key
        while name in found or (name != key and name in row):
            name = f"given_{name}"
        kept[name] = value
    return kept | found
