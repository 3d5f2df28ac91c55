"""The commands and their options."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from spacy_proto import __version__
from spacy_proto.runs.model import collect_garbage_seldom

from .destination import Format, RowFormat, choose_format
from .export import export
from .options import (
    FORMAT_HELP,
    AgainstOption,
    Device,
    DeviceOption,
    KindOption,
    ModelOption,
    OutputOption,
)
from .review import review
from .vet import vet

app = typer.Typer(
    help="Find message fields, security sentences and vendor claims in technical documents.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


class Task(StrEnum):
    FIELDS = "fields"
    CLAIMS = "claims"
    SECURITY = "security"
    REQUIREMENTS = "requirements"


Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...",
        help="Documents, zip archives, folders, names such as rfc791, or - for stdin.",
    ),
]


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"spacy-proto {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


@app.command()
def analyze(
    sources: Sources,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = Device.CPU,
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
    from spacy_proto.runs.job import Job
    from spacy_proto.runs.workers import Crew

    from .analyze import run

    job = Job(model, device.value, kind and kind.value, choose_format(Format, form, output))
    raise typer.Exit(run(sources, job, Crew(jobs, ray, timeout), retry_failed, top, output))


@app.command()
def classify(
    task: Annotated[Task, typer.Argument(help="What the rows are.")],
    rows: Annotated[
        str,
        typer.Argument(
            metavar="ROWS",
            help="JSON Lines or CSV with 'text' (for fields: 'name', 'description'); - for stdin.",
        ),
    ],
    model: ModelOption = "sm",
    device: DeviceOption = Device.CPU,
    form: Annotated[RowFormat | None, typer.Option("--format", help=FORMAT_HELP)] = None,
    against: AgainstOption = None,
    top: Annotated[int, typer.Option(min=1, help="The requirements ranked for each row.")] = 5,
    output: OutputOption = None,
) -> None:
    """Add a label and scores to each row, or the requirements that it bears on."""
    from .classify import Ranking, run

    if against and task != Task.REQUIREMENTS:
        raise typer.BadParameter("only the task requirements takes it.", param_hint="--against")
    chosen = choose_format(RowFormat, form, output)
    raise typer.Exit(run(task.value, rows, Ranking(against, top), model, device, chosen, output))


@app.command()
def summarize(
    sources: Sources,
    sentences: Annotated[int, typer.Option(min=1, help="The most in a summary.")] = 4,
    by_section: Annotated[
        bool, typer.Option("--by-section", help="A summary for each section.")
    ] = False,
    section: Annotated[
        str | None, typer.Option(help="Only this section and those under it, such as 5.4.")
    ] = None,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = Device.CPU,
    form: Annotated[RowFormat | None, typer.Option("--format", help=FORMAT_HELP)] = None,
    output: OutputOption = None,
) -> None:
    """Pick the sentences that sum up each document, or each of its sections."""
    from .summarize import Scope, run

    scope, chosen = Scope(sentences, by_section, section), choose_format(RowFormat, form, output)
    raise typer.Exit(run(sources, scope, kind and kind.value, model, device, chosen, output))


app.command()(export)
app.command()(vet)
app.add_typer(review, name="review")


def main() -> None:
    collect_garbage_seldom()
    app(prog_name="spacy-proto")
