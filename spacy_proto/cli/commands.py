"""The program: its commands, and the one place where errors become messages and exit statuses."""

import errno
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from spacy_proto import __version__
from spacy_proto.errors import USAGE_ERRORS, ModelError, ReadError, RunError, os_cause
from spacy_proto.runs.model import collect_garbage_seldom

from .analyze import analyze
from .classify import classify
from .decode import decode
from .export import export
from .messages import say
from .review_merge import merge_labels
from .review_pick import pick_rows
from .summarize import summarize
from .vet import vet


class _Commands(TyperGroup):
    def invoke(self, context: Any) -> Any:
        try:
            return super().invoke(context)
        except (RunError, ReadError, ModelError) as error:
            say(f"spacy-proto: {error}")
            raise typer.Exit(2 if isinstance(error, USAGE_ERRORS) else 1) from error
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            say(f"spacy-proto: {error.filename or 'a file'}: cannot be written: {os_cause(error)}")
            raise typer.Exit(1) from error


app = typer.Typer(
    cls=_Commands,
    help="Find message fields, security sentences and vendor claims in technical documents.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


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


for _command in (analyze, classify, summarize, decode, export, vet):
    app.command()(_command)

review = typer.Typer(
    help="Pick rows for people to label on a page, and merge their labels.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
_ROWS = {"fields": "fields", "claims": "vendor texts", "security": "sentences"}
for _task, _rows in _ROWS.items():
    review.command(_task, help=f"Write a page of the {_rows} that the model doubts.")(pick_rows)
review.command("merge")(merge_labels)
app.add_typer(review, name="review")


def main() -> None:
    collect_garbage_seldom()
    app(prog_name="spacy-proto")
