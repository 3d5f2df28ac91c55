"""Checks what is asked for, picks the messages, and runs the target's writer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy_proto.model.layout import Layout
from spacy_proto.model.results import DocWarning

from . import boofuzz, kaitai, scapy, wireshark
from .choice import chosen, examples
from .comments import plain
from .identifiers import snake
from .plan import Message, Module
from .planning import plan_messages

_WRITERS = {
    "scapy": scapy.write,
    "wireshark": wireshark.write,
    "kaitai": kaitai.write,
    "boofuzz": boofuzz.write,
}
_BUILDERS = ("scapy", "boofuzz")
_LONGEST_ORIGIN = 60


@dataclass(frozen=True)
class Options:
    """The arguments of `export`. What is wrong whatever the document raises `ValueError` here."""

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


def generate(layouts: Sequence[Layout], options: Options) -> Generated:
    for layout in layouts:
        if not isinstance(layout, Layout):
            raise TypeError(f"expected Layouts, as in doc._.layouts, not {type(layout).__name__}")
    indexes = chosen(layouts, options.line, options.figure)
    picked = [layouts[index] for index in indexes]
    bindings = (options.udp_port, options.tcp_port, options.ip_protocol)
    if len(picked) > 1 and any(number is not None for number in bindings):
        raise ValueError(f"a port or a protocol takes one message: choose from {examples(picked)}")
    messages = plan_messages(layouts, indexes)
    if options.to in _BUILDERS:
        _note_unfilled(messages)
    origin = plain(options.name or "", _LONGEST_ORIGIN)
    module = Module(messages, snake(origin, "spec"), origin or "a specification", *bindings)
    source = _WRITERS[options.to](module)
    return Generated(source, picked, [each for message in messages for each in _warnings(message)])


def _note_unfilled(messages: Sequence[Message]) -> None:
    for member in (member for message in messages for member in message.walk()):
        if member.why_unfilled and not member.is_derived:
            member.notes.append(f"{member.why_unfilled}, so it is not filled in.")


def _warnings(message: Message) -> Iterator[DocWarning]:
    layout = message.layout
    figure = f" (figure {plain(layout.figure)})" if layout.figure else ""
    for member in message.walk():
        for note in member.notes:
            text = f"{message.title}{figure}: {member.title}: {note}"
            yield DocWarning("safe-reading", text, layout.page, layout.first_line)
