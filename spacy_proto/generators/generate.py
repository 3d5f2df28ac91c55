"""Checks what is asked for, picks the messages, and runs the target's writer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy_proto.model.layout import Layout
from spacy_proto.protocols.choice import choose_layouts, choose_root, listing
from spacy_proto.protocols.figures.structures import Structures
from spacy_proto.protocols.names import one_line, snake_case
from spacy_proto.protocols.plan import Form, Message, reachable
from spacy_proto.protocols.planning.messages import plan_messages
from spacy_proto.protocols.protocol import Protocol

from . import safe_readings
from .boofuzz import requests
from .kaitai import specification
from .output_file import OutputFile
from .safe_readings import SafeReading
from .scapy import classes
from .wireshark import dissectors

_WRITERS = {
    "scapy": classes.write,
    "wireshark": dissectors.write,
    "kaitai": specification.write,
    "boofuzz": requests.write,
}
_YAML = "protocol"
_BUILDERS = ("scapy", "boofuzz")
_LONGEST_ORIGIN = 60


@dataclass(frozen=True)
class ExportOptions:
    """The arguments of `export`. Raises `ValueError` for those that suit no document."""

    to: str
    line: int | None = None
    figure: str | int | None = None
    name: str | None = None
    udp_port: int | None = None
    tcp_port: int | None = None
    ip_protocol: int | None = None

    def __post_init__(self) -> None:
        if self.to not in (targets := (*_WRITERS, _YAML)):
            raise ValueError(f"{self.to!r} is no target: choose from {', '.join(targets)}")
        if self.line is not None and self.figure is not None:
            raise ValueError("give a line or a figure, not both")
        self._check("a UDP port", self.udp_port, 0xFFFF, ("scapy", "wireshark"))
        self._check("a TCP port", self.tcp_port, 0xFFFF, ("scapy", "wireshark"))
        self._check("an IP protocol", self.ip_protocol, 0xFF, ("scapy", "wireshark", "boofuzz"))

    @property
    def bindings(self) -> tuple[int | None, int | None, int | None]:
        return self.udp_port, self.tcp_port, self.ip_protocol

    def _check(self, what: str, number: object, highest: int, targets: Sequence[str]) -> None:
        if number is None:
            return
        if type(number) is not int or not 0 <= number <= highest:
            raise ValueError(f"{what} is a number from 0 to {highest}, not {number!r}")
        if self.to not in targets:
            raise ValueError(f"{self.to} has no use for {what}")


class Generated(NamedTuple):
    source: str
    readings: list[SafeReading]


def generate(given: Protocol | Sequence[Layout], options: ExportOptions) -> Generated:
    if isinstance(given, Protocol):
        return _from_protocol(choose_root(given, options.line, options.figure), options)
    if options.to == _YAML:
        raise ValueError("only a Protocol is written as YAML: see spacy_proto.protocol")
    messages = _plan_layouts(given, options)
    source = _write(messages, options)
    return Generated(source, list(safe_readings.of_layouts(messages)))


def _from_protocol(protocol: Protocol, options: ExportOptions) -> Generated:
    if options.to == _YAML:
        return Generated(protocol.to_yaml(), safe_readings.of_protocol(protocol.plan))
    # Targets write names and notes into the plans, so each run has its own.
    structures = {**protocol.structures, **protocol.unlinked}
    root, *others = plan_messages(structures, [protocol.root, *protocol.unlinked])
    messages = [root, *(each for each in others if not (each.is_item or each.general))]
    # Structures that hold only one another have no first one.
    reached = set(reachable(messages))
    for message in others:
        if message not in reached and not message.general:
            messages.append(message)
            reached.update(reachable([message]))
    return Generated(_write(messages, options, is_protocol=True), safe_readings.of_protocol(root))


def _plan_layouts(layouts: Sequence[Layout], options: ExportOptions) -> list[Message]:
    for layout in layouts:
        if not isinstance(layout, Layout):
            kind = type(layout).__name__
            raise TypeError(f"expected a Protocol, or Layouts as in doc._.layouts, not {kind}")
        if others := layout.other_categories():
            raise ValueError(
                f'parsers go by the built-in categories, and a field is linked to "{others[0]}": '
                "export spacy_proto.protocol(doc), or link with the categories"
            )
    picked = [layouts[index] for index in choose_layouts(layouts, options.line, options.figure)]
    if len(picked) > 1 and any(number is not None for number in options.bindings):
        raise ValueError(f"a port or a protocol takes one message: choose from {listing(picked)}")
    structures = Structures()
    roots = [structures.add_layout(layout, others=layouts).id for layout in picked]
    return plan_messages(structures, roots)


def _write(messages: list[Message], options: ExportOptions, is_protocol: bool = False) -> str:
    for member in (member for message in reachable(messages) for member in message.members):
        is_unfilled = member.why_unfilled and not member.is_derived
        if options.to in _BUILDERS and is_unfilled and member.form is not Form.REPEATED_ITEM:
            member.notes.append(f"{member.why_unfilled}, so it is not filled in.")
    origin = one_line(options.name or "", _LONGEST_ORIGIN)
    name = snake_case(origin, "spec")
    output = OutputFile(messages, name, origin or "a specification", *options.bindings, is_protocol)
    return _WRITERS[options.to](output)
