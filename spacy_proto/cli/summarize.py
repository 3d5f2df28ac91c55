"""The `summarize` command: a summary of each source, or of each of its sections."""

from functools import partial
from typing import Annotated

import typer

from spacy_proto.errors import UsageError
from spacy_proto.outputs import csv_files, terminal
from spacy_proto.runs.sources import expand
from spacy_proto.summaries.methods import Method, model_of

from .destination import choose_format, open_output, protect_sources, write_records
from .messages import Reporter, say
from .options import (
    DeviceOption,
    KindOption,
    ModelOption,
    OutputOption,
    RowFormat,
    RowFormatOption,
    SourcesArgument,
)

_WRITERS = {"table": terminal.write_summaries, "csv": csv_files.write_summaries}


def summarize(
    sources: SourcesArgument,
    sentences: Annotated[int, typer.Option(min=1, help="The most in a summary.")] = 4,
    by_section: Annotated[
        bool, typer.Option("--by-section", help="A summary for each section.")
    ] = False,
    section: Annotated[
        str | None, typer.Option(help="Only this section and those under it, such as 5.4.")
    ] = None,
    method: Annotated[
        Method,
        typer.Option(
            help="builtin and extractive quote the document. abstractive generates text, which "
            "may be wrong. The last two download a model once."
        ),
    ] = "builtin",
    summary_model: Annotated[
        str | None,
        typer.Option(
            help="A Hugging Face name or a folder: an encoder for extractive, and one such as "
            "facebook/bart-large-cnn for abstractive."
        ),
    ] = None,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    form: RowFormatOption = None,
    output: OutputOption = None,
) -> None:
    """Sum up each document, or each of its sections."""
    from spacy_proto.runs.summarize import SummaryJob

    if summary_model and method == "builtin":
        raise UsageError("--summary-model needs --method extractive or abstractive")
    chosen, files = choose_format(RowFormat, form, output), expand(sources, say)
    protect_sources(output, files)
    reporter = Reporter(is_table=chosen == "table")
    name = model_of(method, summary_model)
    job = SummaryJob(sentences, by_section, section, method, name, reporter.progress.show)
    results = reporter.documents(files, kind, partial(job.load, model, device), job.describe)
    with open_output(output, chosen) as stream:
        write_records(chosen, (record for _, record in results), stream, **_WRITERS)
        reporter.exit_if_failed(at_least=len(files))  # which keeps an earlier output file
    reporter.exit_if_failed()
