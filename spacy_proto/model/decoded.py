"""A message as the decoder read it. The attribute names are the keys of the JSON output."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class DecodedField:
    """A value, or a group of `fields`. `offset` counts bits from the start of the message.

    A value is a number, or else text: an address as it is usually written, and octets in hex.
    """

    name: str
    offset: int
    bits: int
    value: int | float | str | None = None
    meaning: str | None = None
    source: str | None = None
    line: int | None = None
    section: str | None = None  # only where the document has no lines
    fields: list["DecodedField"] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Problem:
    """Something in a message that does not fit the protocol, at `offset` bits from its start."""

    offset: int
    message: str


@dataclass(frozen=True, slots=True)
class DecodedMessage:
    """`layout` names the structure that was read. `explained_bits` lie in fields that are known.

    `unexplained` are those of its fields, at any depth, whose inner structure is not known.
    """

    layout: str
    fields: list[DecodedField]
    problems: list[Problem]
    bits: int
    explained_bits: int
    unexplained: list[DecodedField] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class CapturedMessage:
    """A message's octets, from a `frame` of a capture or a `line` of text.

    `fault` says what is wrong with them whatever the protocol, as where a part was not captured.
    """

    data: bytes
    frame: int | None = None
    line: int | None = None
    route: str | None = None  # "192.0.2.1:4000 > 192.0.2.2:53"
    fault: Problem | None = None
