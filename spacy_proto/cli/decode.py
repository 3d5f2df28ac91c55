"""The `decode` command: a specification and messages in, each message's fields out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from socket import IPPROTO_TCP, IPPROTO_UDP
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from spacy_proto.errors import RunError, UsageError, naming
from spacy_proto.model.decoded import CapturedMessage
from spacy_proto.outputs.decoded import (
    Decoded,
    Tally,
    write_message_records,
    write_page,
    write_trees,
)
from spacy_proto.protocols.protocol import Protocol
from spacy_proto.runs.sources import STDIN

from .destination import choose_format, open_output, protect_sources
from .messages import say
from .options import FORMAT_HELP, DeviceOption, KindOption, ModelOption, OutputOption
from .specifications import FigureOption, LineOption, Specifications, SpecsArgument

if TYPE_CHECKING:
    from spacy_proto.captures.message_file import MessageFile
    from spacy_proto.captures.traffic import Traffic

Format = Literal["table", "json", "jsonl", "html"]


def decode(
    sources: SpecsArgument,
    messages: Annotated[
        str,
        typer.Option(
            metavar="FILE",
            help="A pcap or pcapng capture, text with one message a line in hex, or - for stdin.",
        ),
    ],
    line: LineOption = None,
    figure: FigureOption = None,
    udp_port: Annotated[
        int | None,
        typer.Option(min=0, max=0xFFFF, metavar="N", help="Decode the datagrams of this port."),
    ] = None,
    tcp_port: Annotated[
        int | None,
        typer.Option(min=0, max=0xFFFF, metavar="N", help="Decode the streams of this port."),
    ] = None,
    ip_protocol: Annotated[
        int | None,
        typer.Option(min=0, max=0xFF, metavar="N", help="Decode what this IP protocol carries."),
    ] = None,
    form: Annotated[Format | None, typer.Option("--format", help=FORMAT_HELP)] = None,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    output: OutputOption = None,
) -> None:
    """Show the fields of captured messages, as a specification lays them out."""
    from spacy_proto.captures.message_file import open_messages

    specifications = Specifications(sources, line, figure, kind, model, device)
    traffic = _traffic(udp_port, tcp_port, ip_protocol)
    if messages == STDIN and STDIN in sources:
        raise UsageError("stdin can give the specification or the messages, not both")
    chosen = choose_format(Format, form, output)
    protect_sources(output, [*sources, messages])
    tally = Tally()
    with ExitStack() as stack:
        with naming(messages):
            file = stack.enter_context(open_messages(messages, partial(_warn, messages)))
        protocol = specifications.protocol()
        with naming(messages):
            found = (
                _captured(file, messages, traffic, protocol) if file.is_capture else file.lines()
            )
            results = tally.counting(_decoded(protocol, each) for each in found)
            stream = stack.enter_context(open_output(output))
            if chosen == "table":
                write_trees(results, stream, tally)
            elif chosen == "html":
                title = "stdin" if messages == STDIN else Path(messages).name
                if left_out := write_page(results, stream, tally, title, protocol.name):
                    _warn(messages, left_out)
            else:
                write_message_records(chosen, results, stream)
    if chosen != "table" or (output and str(output) != "-"):
        for text in tally.lines():
            say(text)


def _warn(name: str, message: str) -> None:
    say(f"{name}: warning: {message}")


def _traffic(udp_port: int | None, tcp_port: int | None, ip_protocol: int | None) -> Traffic | None:
    from spacy_proto.captures.traffic import Traffic

    ports = ((IPPROTO_UDP, udp_port), (IPPROTO_TCP, tcp_port))
    given = [Traffic(transport, port) for transport, port in ports if port is not None]
    given += [] if ip_protocol is None else [Traffic(ip_protocol)]
    if len(given) > 1:
        raise UsageError("give one of --udp-port, --tcp-port and --ip-protocol")
    return next(iter(given), None)


def _captured(
    file: MessageFile, name: str, traffic: Traffic | None, protocol: Protocol
) -> Iterator[CapturedMessage]:
    """The messages of the traffic that was asked for, or else of the one that is plainly meant."""
    from spacy_proto.protocols.message_size import size_rule

    if traffic is None:
        survey = file.survey()
        if (traffic := survey.traffic_for(protocol)) is None:
            if not survey.counts:
                raise RunError(f"{name}: no IP packet in it carries a message")
            raise UsageError(f"{name}: say what to decode: it has {survey.listing()}")
        say(f"{name}: decoding {traffic}")
    found = file.messages(traffic, protocol)
    if (first := next(found, None)) is None:
        held = file.survey().listing()
        raise RunError(f"{name}: it has nothing for {traffic.option}{f', but {held}' * bool(held)}")
    if traffic.is_stream and not size_rule(protocol.plan):
        _warn(name, "no length gives a message's size, so each segment is taken for one")
    return chain([first], found)


def _decoded(protocol: Protocol, captured: CapturedMessage) -> Decoded:
    decoded = protocol.decode(captured.data)
    if captured.fault:  # it is the cause of whatever else does not fit
        others = decoded.problems if captured.data else []
        decoded = replace(decoded, problems=[captured.fault, *others])
    return captured, decoded
