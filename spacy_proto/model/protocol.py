"""A protocol as plain data: structures that hold one another. The names are the keys of its YAML.

Fields refer to other fields of the same structure by `id`, and to structures by theirs.
"""

from dataclasses import dataclass, field
from typing import Literal

# In a `Measure` or a `ChecksumRule`: whatever follows the structure's last field.
PAYLOAD = "(payload)"
# In a case's `when`: the value that the field which holds it passes down with `type_from`.
OUTER_TYPE = "outer_type"

ValueType = Literal[
    "unsigned",
    "signed",
    "float",
    "varint",  # 1, 2, 4 or 8 octets, as its first two bits say
    "ipv4",
    "ipv6",
    "mac",
    "address",  # IPv4 or IPv6, as its size turns out
    "octets",
    "text",
    "bcd",  # two digits an octet, the low half first
    "labels",  # a domain name: counted labels up to a zero or a pointer
    "unknown",  # octets that have a structure which was not made out
]
# The values that fields must all have: for each id, ranges with both ends included.
Tests = dict[str, list[tuple[int, int]]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Place:
    """Where a document says something. Word files have no lines, and give a section or figure."""

    source: str | None = None
    line: int | None = None
    page: int | None = None
    section: str | None = None
    figure: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Measure:
    """The fields from `first` to `last` take `value * unit_bits + added_bits` bits together."""

    first: str
    last: str
    unit_bits: int = 8
    added_bits: int = 0
    at: Place | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ChecksumRule:
    """A checksum over the structure from its start to `last`, but for the field `without`.

    `pseudo_header` is "ip", or "ipv6" where there is none over IPv4; `protocol` is the number in
    it. `zero_as_ones` says that a result of zero is sent as all ones.
    """

    algorithm: Literal["internet", "crc32c", "fletcher"] = "internet"
    last: str = PAYLOAD
    without: str | None = None
    pseudo_header: Literal["ip", "ipv6"] | None = None
    protocol: int | None = None
    zero_as_ones: bool = False
    at: Place | None = None

    @property
    def payload(self) -> bool:
        return self.last == PAYLOAD


@dataclass(slots=True, kw_only=True)
class ProtocolField:
    """A value, or another structure, or a list of either.

    A field with no `bits` takes what a length leaves it, or else the rest of the data. So does a
    list with no `count`; for a list, `bits` and `type` are those of an item.
    """

    id: str
    name: str
    bits: int | None = None
    type: ValueType = "unsigned"
    structure: str | None = None
    prefix_bits: int = 0  # of a count of its octets that stands before it
    ends_at_zero: bool = False  # the zero is the next field
    pads_to_bits: int | None = None  # it fills up to a multiple of this, from the structure's start

    repeats: bool = False
    count: str | None = None
    until: Tests = field(default_factory=dict)  # an item that passes these is the last
    type_from: str | None = None  # the field whose value is the (first) item's `OUTER_TYPE`
    next_type: str | None = None  # an item's field with the next one's; zero ends the list

    when: list[Tests] = field(default_factory=list)  # it is present if any of these passes
    optional: bool = False  # without `when`, it is present if there is room

    constant: int | None = None
    values: dict[int, str] = field(default_factory=dict)
    flags: list[str] = field(default_factory=list)  # each bit's name, from the highest down
    measures: Measure | None = None
    checksum: ChecksumRule | None = None

    drawn_again: bool = False  # "Address n": an earlier field holds the whole list
    lower_layer: bool = False  # "IP Header": a box for what comes before the message
    category: str | None = None
    description: str | None = None
    at: Place | None = None
    link_at: Place | None = None  # the evidence for `structure` or `when`
    assumed: list[str] = field(default_factory=list)  # what the document does not settle

    @property
    def is_variable(self) -> bool:
        """Whether it is plain octets or text with no size of its own."""
        shows_end = self.prefix_bits or self.ends_at_zero or self.type in ("varint", "labels")
        return self.bits is None and not (self.structure or self.drawn_again or shows_end)


@dataclass(slots=True, kw_only=True)
class Structure:
    """A message, a header, an option or any other run of fields.

    A special case has no `fields`. It is read in place of the structure `case_of` where that one's
    fields pass `when`, and has its fields, but for those that it `replaces` with others or none.
    """

    id: str
    name: str
    fields: list[ProtocolField] = field(default_factory=list)
    case_of: str | None = None
    when: Tests = field(default_factory=dict)
    replaces: dict[str, list[ProtocolField]] = field(default_factory=dict)
    at: Place | None = None
    link_at: Place | None = None  # the evidence for `when`
    assumed: list[str] = field(default_factory=list)


def equal_to(*values: int) -> list[tuple[int, int]]:
    """The ranges for a test that passes on just these values."""
    return [(value, value) for value in values]
