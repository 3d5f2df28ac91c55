"""The `analyze` command: the fields and sentences of each source."""

import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from spacy_proto.runs.job import Format, Job, join, piece
from spacy_proto.runs.sources import expand
from spacy_proto.runs.workers import WorkerOptions, analyze_in_workers

from .destination import choose_format, open_output, protect_sources
from .messages import Reporter, say
from .options import FORMAT_HELP, DeviceOption, KindOption, ModelOption, SourcesArgument


def analyze(
    sources: SourcesArgument,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    form: Annotated[Format | None, typer.Option("--format", help=FORMAT_HELP)] = None,
    top: Annotated[int, typer.Option(min=1, help="Sentences in each list of the table.")] = 10,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="Write to this file; for parquet, to this folder."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, help="Documents at a time: 1 by default, or with --ray one a CPU."),
    ] = None,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Run on the Ray cluster whose head is at HOST:PORT."),
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help="The most for one document; 0 for no limit. By default 1800 in workers.",
        ),
    ] = None,
    retry_failed: Annotated[
        bool,
        typer.Option("--retry-failed", help="For parquet: redo recorded crashes and timeouts."),
    ] = False,
) -> None:
    """List each document's message fields, and its security sentences or claims."""
    job = Job(model, device, kind, choose_format(Format, form, output))
    options = WorkerOptions(jobs, ray, timeout)
    if job.form == "parquet":
        if output is None or str(output) == "-":
            raise typer.BadParameter("parquet is a folder: give -o FOLDER.", param_hint="--format")
        if output.exists() and not output.is_dir():
            message = f"{output} is a file, and parquet is a folder."
            raise typer.BadParameter(message, param_hint="-o")
        from .analyze_corpus import write_tables

        write_tables(sources, job, options, retry_failed, output)
    elif retry_failed:
        raise typer.BadParameter("only --format parquet takes it.", param_hint="--retry-failed")
    else:
        _write_stream(sources, job, options, top, output)


def _write_stream(
    sources: Sequence[str], job: Job, options: WorkerOptions, top: int, output: Path | None
) -> None:
    if job.form == "docbin" and output is None and sys.stdout.isatty():
        raise typer.BadParameter("docbin is binary: give -o PATH.", param_hint="--format")
    if output and str(output) != "-" and output.is_dir():
        raise typer.BadParameter(
            f"{output} is a folder, which only --format parquet writes.", param_hint="-o"
        )
    files = expand(sources, say)
    protect_sources(output, files)
    reporter = Reporter(is_table=job.form == "table")
    if options.needs_workers:
        outcomes = analyze_in_workers(files, job, options, reporter.progress.show_run)
        pieces = reporter.values(outcomes)
    else:
        results = reporter.documents(files, job.kind, job.load, job.describe)
        pieces = (piece(job.form, doc, record) for doc, record in results)
    with open_output(output, job.form) as stream, closing(pieces):
        join(job.form, pieces, stream, top, reporter.unread)
        reporter.exit_if_failed(at_least=len(files))  # which keeps an earlier output file
    reporter.exit_if_failed()
