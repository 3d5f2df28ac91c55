"""The `analyze` command: the fields and sentences of each source."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_proto.outputs import csv_files, terminal
from spacy_proto.outputs.pages import analysis_page
from spacy_proto.outputs.record import Record
from spacy_proto.outputs.sentence_list import SentenceFilter
from spacy_proto.runs.job import Format, Job, join, piece
from spacy_proto.runs.sources import expand
from spacy_proto.runs.workers import WorkerOptions, analyze_in_workers

from .destination import choose_format, open_output, protect_sources, write_records
from .messages import Reporter, say
from .options import FORMAT_HELP, DeviceOption, KindOption, ModelOption, SourcesArgument

_TOP = 10
_OF_LAYOUTS = ("proto_fields", "proto_linker")


def analyze(
    sources: SourcesArgument,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    form: Annotated[Format | None, typer.Option("--format", help=FORMAT_HELP)] = None,
    section: Annotated[
        list[str] | None,
        typer.Option(metavar="NUMBER", help="List the sentences of this section and those below."),
    ] = None,
    keyword: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help='List the sentences with MUST, "SHALL NOT"..., or any.'),
    ] = None,
    label: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="List the sentences with a label, such as security."),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(min=1, help="Sentences in each list of the table: 10, or all that match."),
    ] = None,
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
    """List each document's message fields, and its security sentences or claims.

    --section, --keyword and --label list the sentences that match them all. Each may be repeated.
    """
    job = Job(model, device, kind, choose_format(Format, form, output))
    options = WorkerOptions(jobs, ray, timeout)
    wanted = SentenceFilter.parse(section or (), keyword or (), label or ())
    if any(wanted) and job.form in ("parquet", "docbin"):
        message = f"{job.form} has every sentence, and takes no --section, --keyword or --label."
        raise typer.BadParameter(message, param_hint="--format")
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
        _write_stream(sources, job, options, wanted, top, output)


def _write_stream(
    sources: Sequence[str],
    job: Job,
    options: WorkerOptions,
    wanted: SentenceFilter,
    top: int | None,
    output: Path | None,
) -> None:
    if job.form == "docbin" and output is None and sys.stdout.isatty():
        raise typer.BadParameter("docbin is binary: give -o PATH.", param_hint="--format")
    if output and str(output) != "-" and output.is_dir():
        raise typer.BadParameter(
            f"{output} is a folder, which only --format parquet writes.", param_hint="-o"
        )
    files = expand(sources, say)
    protect_sources(output, files)
    form, reporter = job.form, Reporter(is_table=job.form == "table")
    if form in ("table", "csv"):
        job = job._replace(unused=("proto_summary", *(_OF_LAYOUTS if any(wanted) else ())))
    if any(wanted) and form != "html":
        job = job._replace(form="table")  # whose pieces are whole records, with their headings
    if options.needs_workers:
        outcomes = analyze_in_workers(files, job, options, reporter.progress.show_run)
        pieces = reporter.values(outcomes)
    else:
        results = reporter.documents(files, job.kind, job.load, job.describe)
        pieces = (piece(job.form, doc, record) for doc, record in results)
    with open_output(output, form) as stream, closing(pieces):
        if any(wanted):
            _write_lists(form, _checked(pieces, wanted), stream, wanted, top, reporter.unread)
        else:
            join(form, pieces, stream, top or _TOP, reporter.unread)
        reporter.exit_if_failed(at_least=len(files))  # which keeps an earlier output file
    reporter.exit_if_failed()


def _checked(records: Iterable[Record], wanted: SentenceFilter) -> Iterator[Record]:
    for record in records:
        for miss in wanted.misses(record["sentences"]):
            say(f"{record['source']}: warning: {miss}")
        yield record


def _write_lists(
    form: Format,
    records: Iterable[Record],
    stream: Any,
    wanted: SentenceFilter,
    top: int | None,
    unread: Sequence[Record],
) -> None:
    """The report keeps every sentence, for their context, and opens on the list."""
    if form == "html":
        stream.write(analysis_page(records, unread, wanted.address()))
    else:
        table = partial(terminal.write_sentence_lists, top=top)
        lists = map(wanted.apply, records)
        write_records(form, lists, stream, table=table, csv=csv_files.write_sentence_lists)
