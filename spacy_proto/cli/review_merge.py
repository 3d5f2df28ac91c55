"""Runs `review merge`: people's files in, one label a row out."""

from collections.abc import Sequence
from pathlib import Path

from spacy_proto.errors import ReadError
from spacy_proto.outputs import csv_files, json_files
from spacy_proto.review.label_files import Answer, is_answer, label_files, read_lines, to_answer
from spacy_proto.review.merge import merge
from spacy_proto.review.report import report
from spacy_proto.rows.files import Row

from .destination import RowFormat, choose_format, open_output, protect_sources
from .messages import fail, say


def run(
    paths: Sequence[Path],
    task: str | None,
    min_votes: int,
    left_out: Path | None,
    output: Path | None,
) -> None:
    if output and left_out and output.resolve() == left_out.resolve():
        fail("-o and --left-out must be two files", status=2)
    try:
        answers = _read(paths, [output, left_out])
        task = task or _only_task(answers)
        if not (answers := [answer for answer in answers if answer.task == task]):
            fail(f"the files have no answers for {task}", status=1)
        merged = merge(task, answers, min_votes)
    except ReadError as error:
        fail(str(error), status=1)
    for line in report(merged):
        say(line)
    if left_out:
        _write([*merged.tied, *merged.too_few, *merged.not_sure], left_out)
    if not merged.rows:
        fail("no row has a majority, so no labels were written", status=1)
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
        fail("the files have no answers", status=1)
    if len(tasks) > 1:
        fail(f"the files are of several tasks ({', '.join(tasks)}): give --task", status=2)
    return tasks[0]


def _write(rows: Sequence[Row], output: Path | None) -> None:
    form = choose_format(RowFormat, None, output)
    with open_output(output) as stream:
        if form == RowFormat.CSV:
            csv_files.write_rows(({**row, "scores": {}} for row in rows), stream)
        else:
            (json_files.write_json if form == RowFormat.JSON else json_files.write_jsonl)(
                rows, stream
            )
