"""The `export` command: a specification in, one source file out."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from spacy_proto.errors import UsageError
from spacy_proto.runs.sources import STDIN

from .destination import check_suffix, open_output, protect_corrections, protect_sources
from .messages import warn
from .options import DeviceOption, KindOption, ModelOption, OutputOption
from .specifications import FigureOption, LineOption, Specifications, SpecsArgument

Target = Literal["scapy", "wireshark", "kaitai", "boofuzz", "protocol"]
_LANGUAGES = {"scapy": "python", "boofuzz": "python", "wireshark": "lua"}


def export(
    sources: SpecsArgument,
    to: Annotated[
        Target, typer.Option("--to", help="The tool to write for; protocol is YAML to correct.")
    ],
    line: LineOption = None,
    figure: FigureOption = None,
    udp_port: Annotated[
        int | None, typer.Option(metavar="N", help="Bind the first header to this UDP port.")
    ] = None,
    tcp_port: Annotated[
        int | None, typer.Option(metavar="N", help="Bind the first header to this TCP port.")
    ] = None,
    ip_protocol: Annotated[
        int | None, typer.Option(metavar="N", help="Bind the first header to this IP protocol.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="What the code calls the document; by default, as its file.")
    ] = None,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    output: OutputOption = None,
) -> None:
    """Write a parser or a fuzzer for a specification's messages."""
    from spacy_proto.generators.generate import ExportOptions, generate

    specifications = Specifications(sources, line, figure, kind, model, device)
    name = name or (None if sources[0] == STDIN else Path(sources[0]).stem)
    try:
        options = ExportOptions(to, None, None, name, udp_port, tcp_port, ip_protocol)
    except ValueError as error:
        raise UsageError(str(error)) from error
    check_suffix(output, _LANGUAGES.get(to, "yaml"))
    protect_sources(output, sources)
    generated = generate(specifications.protocol(), options)
    protect_corrections(output, generated.source)
    with open_output(output) as stream:
        stream.write(generated.source)
    for reading in generated.readings:
        warn(specifications.path_of(reading.at.source), [reading.warning])
