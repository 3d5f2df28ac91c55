"""The `review merge` command: people's files in, one label a row out."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from spacy_proto.errors import RunError, UsageError
from spacy_proto.outputs import csv_files
from spacy_proto.review.label_files import Answer, is_answer, label_files, read_lines, to_answer
from spacy_proto.review.merge import merge, report
from spacy_proto.rows.files import Row

from .destination import choose_format, open_output, protect_sources, write_records
from .messages import say
from .options import OutputOption, RowFormat, RowTask


def merge_labels(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Files that the page saved, or folders of them."),
    ],
    task: Annotated[
        RowTask | None, typer.Option(help="Only this task, where the files are of several.")
    ] = None,
    min_votes: Annotated[
        int, typer.Option(min=1, metavar="N", help="The fewest votes that a label needs.")
    ] = 1,
    left_out: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Write the undecided rows here, for another round."),
    ] = None,
    output: OutputOption = None,
) -> None:
    """Merge people's labels by majority, and show how far they agree."""
    if output and left_out and output.resolve() == left_out.resolve():
        raise UsageError("-o and --left-out must be two files")
    for path in (output, left_out):  # before either is written
        choose_format(RowFormat, None, path, "jsonl")
    answers = _read(files, [output, left_out])
    chosen = task or _only_task(answers)
    if not (answers := [answer for answer in answers if answer.task == chosen]):
        raise RunError(f"the files have no answers for {chosen}")
    merged = merge(chosen, answers, min_votes)
    for line in report(merged):
        say(line)
    if left_out:
        _write([*merged.tied, *merged.too_few, *merged.not_sure], left_out)
    if not merged.rows:
        raise RunError("no row has a majority, so no labels were written")
    _write(merged.rows, output)


def _read(paths: Sequence[Path], outputs: Sequence[Path | None]) -> list[Answer]:
    files, others = label_files(paths)
    answers: list[Answer] = []
    for file in files:
        lines = list(read_lines([file]))
        # An earlier merge may have been written into the folder.
        if file not in paths and all("votes" in each.row and not is_answer(each) for each in lines):
            others.append(file)
            continue
        for output in outputs:
            protect_sources(output, [str(file)])
        answers += map(to_answer, lines)
    for file in others:
        say(f"{file}: warning: passed over, as no review page saved it")
    return answers


def _only_task(answers: Sequence[Answer]) -> str:
    tasks = sorted({answer.task for answer in answers})
    if not tasks:
        raise RunError("the files have no answers")
    if len(tasks) > 1:
        raise UsageError(f"the files are of several tasks ({', '.join(tasks)}): give --task")
    return tasks[0]


def _write(rows: Sequence[Row], output: Path | None) -> None:
    form = choose_format(RowFormat, None, output, "jsonl")
    with open_output(output, form) as stream:
        if form == "csv":
            csv_files.write_rows(({**row, "scores": {}} for row in rows), stream)
        else:
            write_records(form, rows, stream)
