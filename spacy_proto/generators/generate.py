"""Checks what is asked for, picks the messages, and runs the target's writer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy_proto.model.layout import Layout
from spacy_proto.model.results import DocWarning

from . import patterns
from .boofuzz import requests
from .comments import one_line, place
from .identifiers import snake_case
from .kaitai import specification
from .plan import Message, OutputFile
from .planning.messages import plan_messages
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
_EXAMPLES = 5
_LONGEST_TITLE = 40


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
    indexes = _choose(layouts, options.line, options.figure)
    picked = [layouts[index] for index in indexes]
    bindings = (options.udp_port, options.tcp_port, options.ip_protocol)
    if len(picked) > 1 and any(number is not None for number in bindings):
        raise ValueError(f"a port or a protocol takes one message: choose from {_listing(picked)}")
    messages = plan_messages(layouts, indexes)
    for member in (member for message in messages for member in message.walk()):
        if options.to in _BUILDERS and member.why_unfilled and not member.is_derived:
            member.notes.append(f"{member.why_unfilled}, so it is not filled in.")
    origin = one_line(options.name or "", _LONGEST_ORIGIN)
    name = snake_case(origin, "spec")
    output = OutputFile(messages, name, origin or "a specification", *bindings)
    source = _WRITERS[options.to](output)
    return Generated(source, picked, [each for message in messages for each in _warnings(message)])


def _warnings(message: Message) -> Iterator[DocWarning]:
    layout = message.layout
    figure = f" (figure {one_line(layout.figure)})" if layout.figure else ""
    for member in message.walk():
        for note in member.notes:
            text = f"{message.title}{figure}: {member.label or member.name}: {note}"
            yield DocWarning("safe-reading", text, layout.page, layout.first_line)


def _choose(layouts: Sequence[Layout], line: int | None, figure: str | int | None) -> list[int]:
    """The indexes of the layouts at a line or figure. Two may stand side by side, or share one."""
    if not layouts:
        raise ValueError("there are no layouts to export")
    if line is not None:
        found = [n for n, layout in enumerate(layouts) if _distance(layout, line) == 0]
        nearest = sorted(layouts, key=lambda layout: _distance(layout, line))
        fault = f"no layout has line {line}"
    elif figure is not None:
        wanted = _figure_number(str(figure))
        numbers = (_figure_number(each.figure) if each.figure else None for each in layouts)
        found = [n for n, number in enumerate(numbers) if number == wanted]
        nearest = sorted(layouts, key=lambda layout: not layout.figure)
        fault = f"no layout is figure {one_line(str(figure))}"
    else:
        return list(range(len(layouts)))
    if not found:
        raise ValueError(f"{fault}: choose from {_listing(nearest)}")
    return found


def _listing(layouts: Sequence[Layout]) -> str:
    more = len(layouts) - _EXAMPLES
    return "; ".join(map(_describe, layouts[:_EXAMPLES])) + f"; and {more} more" * (more > 0)


def _describe(layout: Layout) -> str:
    title = one_line(layout.name or "a message", _LONGEST_TITLE)
    where = place(figure=layout.figure, line=layout.first_line)
    return f"{where} ({title})" if where else title


def _distance(layout: Layout, line: int) -> float:
    if layout.first_line is None:
        return float("inf")
    return max(layout.first_line - line, line - (layout.last_line or layout.first_line), 0)


def _figure_number(figure: str) -> str:
    """The number in "Fig. 8.2-1:", whose hyphen Word writes in several ways."""
    number = patterns.FIGURE_WORD.sub("", figure.strip().lower())
    return patterns.DASH.sub("-", number).rstrip(".:")
