"""Checks what is asked for, picks the messages, and runs the target's writer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy_proto.model.layout import Layout
from spacy_proto.model.protocol import Place
from spacy_proto.model.results import DocWarning
from spacy_proto.protocols.choice import choose_layouts, listing
from spacy_proto.protocols.figures.structures import Structures
from spacy_proto.protocols.names import one_line, snake_case
from spacy_proto.protocols.plan import Message
from spacy_proto.protocols.planning.messages import plan_messages

from .boofuzz import requests
from .kaitai import specification
from .output_file import OutputFile
from .scapy import classes
from .wireshark import dissectors

_WRITERS = {
    "scapy": classes.write,
    "wireshark": dissectors.write,
    "kaitai": specification.write,
    "boofuzz": requests.write,
}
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
        if self.to not in _WRITERS:
            raise ValueError(f"{self.to!r} is no target: choose from {', '.join(_WRITERS)}")
        if self.line is not None and self.figure is not None:
            raise ValueError("give a line or a figure, not both")
        self._check("a UDP port", self.udp_port, 0xFFFF, ("scapy", "wireshark"))
        self._check("a TCP port", self.tcp_port, 0xFFFF, ("scapy", "wireshark"))
        self._check("an IP protocol", self.ip_protocol, 0xFF, ("scapy", "wireshark", "boofuzz"))

    def _check(self, what: str, number: object, highest: int, targets: Sequence[str]) -> None:
        if number is None:
            return
        if type(number) is not int or not 0 <= number <= highest:
            raise ValueError(f"{what} is a number from 0 to {highest}, not {number!r}")
        if self.to not in targets:
            raise ValueError(f"{self.to} has no use for {what}")


class Generated(NamedTuple):
    source: str
    layouts: list[Layout]
    warnings: list[DocWarning]


def generate(layouts: Sequence[Layout], options: ExportOptions) -> Generated:
    for layout in layouts:
        if not isinstance(layout, Layout):
            raise TypeError(f"expected Layouts, as in doc._.layouts, not {type(layout).__name__}")
    indexes = choose_layouts(layouts, options.line, options.figure)
    picked = [layouts[index] for index in indexes]
    bindings = (options.udp_port, options.tcp_port, options.ip_protocol)
    if len(picked) > 1 and any(number is not None for number in bindings):
        raise ValueError(f"a port or a protocol takes one message: choose from {listing(picked)}")
    structures = Structures()
    roots = [structures.add_layout(layout, others=layouts).id for layout in picked]
    messages = plan_messages(structures, roots)
    for member in (member for message in messages for member in message.walk()):
        if options.to in _BUILDERS and member.why_unfilled and not member.is_derived:
            member.notes.append(f"{member.why_unfilled}, so it is not filled in.")
    origin = one_line(options.name or "", _LONGEST_ORIGIN)
    name = snake_case(origin, "spec")
    output = OutputFile(messages, name, origin or "a specification", *bindings)
    source = _WRITERS[options.to](output)
    return Generated(source, picked, [each for message in messages for each in _warnings(message)])


def _warnings(message: Message) -> Iterator[DocWarning]:
    at = message.source.at or Place()
    figure = f" (figure {one_line(at.figure)})" if at.figure else ""
    for member in message.walk():
        for note in member.notes:
            text = f"{message.title}{figure}: {member.label or member.name}: {note}"
            yield DocWarning("safe-reading", text, at.page, at.line)
