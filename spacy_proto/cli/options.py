"""The options that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from spacy_proto.model.document import DocumentKind

RowFormat = Literal["table", "json", "jsonl", "csv"]
RowTask = Literal["fields", "claims", "security"]

FORMAT_HELP = "By default table, or the format that the suffix of -o names."
SourcesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...",
        help="Documents, zip archives, folders, names such as rfc791, or - for stdin.",
    ),
]
RowFormatOption = Annotated[RowFormat | None, typer.Option("--format", help=FORMAT_HELP)]
AgainstOption = Annotated[
    str | None,
    typer.Option(
        "--against",
        metavar="CATALOGUE",
        help="iec62443-4-2 (the default), cra, en303645, an OSCAL file, or your .xlsx or CSV.",
    ),
]
KindOption = Annotated[
    DocumentKind | None, typer.Option("--kind", help="By default it is detected.")
]
ModelOption = Annotated[
    str, typer.Option("--model", help="sm, trf, lg, an installed package's name, or a folder.")
]
DeviceOption = Annotated[
    Literal["cpu", "cuda"], typer.Option("--device", help="cuda needs the extra 'gpu'.")
]
OutputOption = Annotated[
    Path | None,
    typer.Option("-o", "--output", dir_okay=False, help="Write to this file, not to stdout."),
]
