"""Runs `analyze`: the fields and sentences of each source."""

import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import typer

from spacy_proto.runs.batch import Batch
from spacy_proto.runs.job import Job
from spacy_proto.runs.pieces import describe, join, piece
from spacy_proto.runs.sources import expand
from spacy_proto.runs.work import RunError
from spacy_proto.runs.workers import Crew, WorkerBatch

from .destination import Format, open_output, protect_sources
from .messages import fail


def run(
    sources: Sequence[str], job: Job, crew: Crew, retry_failed: bool, top: int, output: Path | None
) -> int:
    """Gives the exit status."""
    try:
        if job.form == Format.PARQUET:
            folder = _folder(output)
            from . import analyze_corpus

            return analyze_corpus.run(sources, job, crew, retry_failed, folder)
        if retry_failed:
            raise typer.BadParameter("only --format parquet takes it.", param_hint="--retry-failed")
        return _write_stream(sources, job, crew, top, output)
    except RunError as error:
        fail(error.message, error.status)


def _folder(output: Path | None) -> Path:
    if output is None or str(output) == "-":
        raise typer.BadParameter("parquet is a folder: give -o FOLDER.", param_hint="--format")
    if output.exists() and not output.is_dir():
        raise typer.BadParameter(f"{output} is a file, and parquet is a folder.", param_hint="-o")
    return output


def _write_stream(
    sources: Sequence[str], job: Job, crew: Crew, top: int, output: Path | None
) -> int:
    form = job.form
    if form == Format.DOCBIN and output is None and sys.stdout.isatty():
        raise typer.BadParameter("docbin is binary: give -o PATH.", param_hint="--format")
    if output and str(output) != "-" and output.is_dir():
        raise typer.BadParameter(
            f"{output} is a folder, which only --format parquet writes.", param_hint="-o"
        )
    files = expand(sources)
    protect_sources(output, files)
    batch: Batch | WorkerBatch
    if crew.is_needed:
        batch = WorkerBatch(job, crew)
        pieces = batch.pieces(files)
    else:
        batch = Batch(job.kind, job.load, lambda doc, _: describe(form, doc), form == Format.TABLE)
        pieces = (piece(form, doc, record) for doc, record in batch.results(files))
    with open_output(output) as stream, closing(pieces):
        join(form, pieces, stream, top, batch.unread)
        if len(batch.unread) == len(files):
            raise typer.Exit(1)  # with nothing to write, an earlier output file is kept
    return 1 if batch.unread else 0
