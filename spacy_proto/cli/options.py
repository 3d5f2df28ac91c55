"""The options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Kind(StrEnum):
    RFC = "rfc"
    THREE_GPP = "3gpp"
    VENDOR = "vendor"
    TEXT = "text"


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


class Component(StrEnum):
    EMBEDDED = "embedded"
    HOST = "host"
    NETWORK = "network"
    SOFTWARE = "software"


FORMAT_HELP = "By default table, or the format that the suffix of -o names."
AgainstOption = Annotated[
    str | None,
    typer.Option(
        "--against",
        metavar="CATALOGUE",
        help="iec62443-4-2 (the default), an OSCAL catalogue, or a CSV with 'id' and 'text'.",
    ),
]
KindOption = Annotated[Kind | None, typer.Option("--kind", help="By default it is detected.")]
ModelOption = Annotated[
    str, typer.Option("--model", help="sm, trf, an installed package's name, or a folder.")
]
DeviceOption = Annotated[Device, typer.Option("--device", help="cuda needs the extra 'gpu'.")]
OutputOption = Annotated[
    Path | None,
    typer.Option("-o", "--output", dir_okay=False, help="Write to this file, not to stdout."),
]
