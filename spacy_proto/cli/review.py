"""The `review` commands and their options."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from .options import DeviceOption, KindOption, ModelOption, OutputOption, RowTask

review = typer.Typer(
    help="Pick rows for people to label on a page, and merge their labels.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

_ROWS = {"fields": "fields", "claims": "vendor texts", "security": "sentences"}


def _pick(
    context: typer.Context,
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="Rows as for classify, with or without 'label', or documents and folders as for "
            "analyze. - is rows on stdin, or with --kind a document.",
        ),
    ],
    limit: Annotated[
        int, typer.Option("-n", "--limit", min=1, metavar="N", help="The most rows on the page.")
    ] = 50,
    only: Annotated[
        Literal["disagreements", "unsure"] | None,
        typer.Option(help="By default disagreements, and then the least sure."),
    ] = None,
    skip: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Not the rows in this label file or folder. Repeatable."),
    ] = None,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    output: OutputOption = None,
) -> None:
    from .review_pick import Scorer, write_page

    write_page(
        sources,
        Scorer(str(context.info_name), kind, model, device),
        limit,
        only,
        skip or [],
        output,
    )


for _task, _rows in _ROWS.items():
    review.command(_task, help=f"Write a page of the {_rows} that the model doubts.")(_pick)


@review.command()
def merge(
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
    from .review_merge import write_merged

    write_merged(files, task, min_votes, left_out, output)
