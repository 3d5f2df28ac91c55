"""The `export` command: one document in, one source file out."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from spacy_proto.api import make_doc
from spacy_proto.errors import RunError, UsageError, naming
from spacy_proto.model.layout import Layout
from spacy_proto.model.results import DocWarning
from spacy_proto.readers import read_bytes
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import STDIN, document_bytes

from .destination import check_suffix, open_output, protect_sources
from .messages import warn
from .options import DeviceOption, KindOption, ModelOption, OutputOption

Target = Literal["scapy", "wireshark", "kaitai", "boofuzz"]
_LANGUAGES = {"scapy": "python", "boofuzz": "python", "wireshark": "lua", "kaitai": "yaml"}
# They only label sentences, which takes most of the time and changes no layout.
_NOT_NEEDED = ("proto_claims", "proto_security", "proto_summary")


def export(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE",
            help="A document, a zip archive, a name such as rfc791, or - for stdin.",
        ),
    ],
    to: Annotated[Target, typer.Option("--to", help="The tool to write for.")],
    line: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the layout that has this line.")
    ] = None,
    figure: Annotated[
        str | None, typer.Option(metavar="F", help="Only the layout of this figure number.")
    ] = None,
    udp_port: Annotated[
        int | None, typer.Option(metavar="N", help="Bind the message to this UDP port.")
    ] = None,
    tcp_port: Annotated[
        int | None, typer.Option(metavar="N", help="Bind the message to this TCP port.")
    ] = None,
    ip_protocol: Annotated[
        int | None, typer.Option(metavar="N", help="Bind the message to this IP protocol.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="What the code calls the document; by default, as its file.")
    ] = None,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    output: OutputOption = None,
) -> None:
    """Write a parser or a fuzzer for a document's messages."""
    from spacy_proto.generators.generate import ExportOptions, generate

    name = name or (None if source == STDIN else Path(source).stem)
    try:
        options = ExportOptions(to, line, figure, name, udp_port, tcp_port, ip_protocol)
    except ValueError as error:
        raise UsageError(str(error)) from error
    check_suffix(output, _LANGUAGES[to])
    protect_sources(output, [source])
    if Path(source).is_dir():
        raise UsageError(f"{source}: export takes one document, not a folder")
    with naming(source):
        document = read_bytes(document_bytes(source), Path(source).suffix, kind)
    nlp = load_model(model, device, "proto_fields", _NOT_NEEDED)
    doc = nlp(make_doc(document, nlp))
    if not (layouts := doc._.layouts):
        warn(source, doc._.warnings)
        raise RunError(f"{source}: no message layout was found in it")
    try:
        generated = generate(layouts, options)
    except ValueError as error:
        raise UsageError(f"{source}: {error}") from error
    with open_output(output) as stream:
        stream.write(generated.source)
    is_whole = line is None and figure is None
    unread = [each for each in doc._.warnings if is_whole or _is_about(each, generated.layouts)]
    warn(source, [*unread, *generated.warnings])


def _is_about(warning: DocWarning, layouts: Sequence[Layout]) -> bool:
    """Whether a warning is about one of the layouts: by its line, its page, or else its figure."""
    for layout in layouts:
        if warning.line and layout.first_line and layout.last_line:
            lines = (field.description.line for field in layout.fields if field.description)
            if layout.first_line <= warning.line <= layout.last_line or warning.line in lines:
                return True
        elif warning.page and layout.page:
            if warning.page == layout.page:
                return True
        elif layout.figure and layout.figure in warning.message:
            return True
    return False
