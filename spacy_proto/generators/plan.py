"""A layout as a parser sees it. The planner decides everything here, and a writer only spells it.

Whatever varies in size starts and ends on an octet, so each member's place in its octet is fixed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from spacy_proto.layouts.field_roles import is_padding
from spacy_proto.model.layout import Field, Layout

WIDEST_NUMBER = 64  # bits, which every target can calculate with
VARINT_BITS = 62


class Form(Enum):
    NUMBER = auto()
    IPV4 = auto()
    IPV6 = auto()
    MAC = auto()
    OCTETS = auto()  # a fixed number of them
    OPEN = auto()  # as many octets as its room has
    VARINT = auto()
    PREFIXED = auto()  # octets, after a prefix that counts them
    GROUP = auto()  # a list whose items have several members
    ECHO = auto()  # drawn again to show a list, which an earlier member holds


@dataclass(frozen=True)
class Size:
    """A fixed number of bits, and the members whose sizes come on top."""

    bits: int = 0
    varying: tuple[Member, ...] = ()

    @classmethod
    def of(cls, members: Iterable[Member]) -> Size:
        sizes = [(member, member.fixed_bits) for member in members]
        varying = tuple(member for member, bits in sizes if bits is None)
        return cls(sum(bits or 0 for _, bits in sizes), varying)

    @property
    def octets(self) -> int:
        return self.bits // 8


@dataclass(frozen=True)
class Span:
    """What a length measures: the members in `indexes` take `value * unit_bits + added_bits`.

    `has_payload` says that it also counts what follows the figure.
    """

    indexes: range
    unit_bits: int
    added_bits: int = 0
    has_payload: bool = False

    def value_for(self, bits: int) -> int:
        return -((self.added_bits - bits) // self.unit_bits)


@dataclass(frozen=True)
class Room:
    """The octets that a member may take.

    They reach to where `length` says, or else to the end of the data. To that come `added_bits`;
    from it go the sizes of `later` and, if `from_start`, all that has been read of the message.
    With a `boundary`, they reach to the next multiple of that many octets, and with `to_zero` to
    the next octet that is zero.
    """

    length: Member | None = None
    unit_bits: int = 8
    added_bits: int = 0
    later: tuple[Member, ...] = ()
    from_start: bool = False
    boundary: int | None = None
    to_zero: bool = False


THE_REST = Room()
NOTHING = Room(boundary=1)


@dataclass(frozen=True)
class When:
    """Present when any of `flags` has `value`."""

    flags: tuple[Member, ...]
    value: int


@dataclass(frozen=True)
class IfRoom:
    """Present when the room has `octets`. `head` decides for all that share an octet with it."""

    head: Member
    octets: int
    is_sent: bool


@dataclass(frozen=True)
class Padding:
    """Zeros are added until the members in `indexes` take `surplus` and a multiple of `octets`."""

    octets: int
    indexes: range
    surplus: int = 0


@dataclass(frozen=True)
class InternetChecksum:
    """An Internet checksum over the first `stop` members, without the octets in `skipped`."""

    stop: int
    has_payload: bool
    has_pseudo_header: bool
    skipped: range | None = None
    avoids_zero: bool = False  # zero is sent as all ones
    ipv6_only: bool = False  # over IPv4 it has no pseudo-header
    protocol: int | None = None  # the number in the pseudo-header, where the text gives it


@dataclass(eq=False)
class Member:
    """One field. For a list, `form` and `bits` are those of an item."""

    source: Field
    label: str
    form: Form
    bits: int | None
    category: str | None
    name: str = ""
    default: int = 0
    values: dict[int, str] = field(default_factory=dict)
    flag_names: tuple[str, ...] = ()  # from the highest bit down
    prefix_bits: int = 0
    least_octets: int = 0
    shift: int = 0  # bits of its first octet that stand before it
    filler_bits: int = 0  # undrawn bits after it, up to the end of the octet

    is_list: bool = False
    item: Message | None = None
    count: Member | None = None
    echo_of: Member | None = None

    presence: When | IfRoom | None = None
    is_carrier: bool = False  # a box for the layer below, which is no part of the message
    is_unread: bool = False  # it can be built, but a parser cannot find it
    room: Room | None = None
    padding: Padding | None = None

    span: Span | None = None
    counted: Member | None = None
    checksum: InternetChecksum | None = None

    shares_description: bool = False  # with the member before it
    notes: list[str] = field(default_factory=list)
    why_unfilled: str | None = None  # a note that only matters to a target which builds messages

    @property
    def item_bits(self) -> int | None:
        """Its size where it stands once, if that is fixed."""
        if self.item:
            size = Size.of(self.item.members)
            return None if size.varying else size.bits
        return None if self.bits is None else self.bits + self.filler_bits

    @property
    def fixed_bits(self) -> int | None:
        return None if self.is_list or self.presence or self.is_unread else self.item_bits

    @property
    def is_elastic(self) -> bool:
        """Whether it takes whatever room it is given."""
        return self.form is Form.OPEN or (self.is_list and not self.count)

    @property
    def is_number(self) -> bool:
        """Whether other members can depend on its value."""
        is_integer = self.form in (Form.NUMBER, Form.VARINT) and (self.bits or 0) <= WIDEST_NUMBER
        return is_integer and not self.is_list

    @property
    def is_padding(self) -> bool:
        return is_padding(self.label)

    @property
    def flags(self) -> tuple[Member, ...]:
        """The members whose values say whether it is present."""
        return self.presence.flags if isinstance(self.presence, When) else ()

    @property
    def is_derived(self) -> bool:
        return bool(self.span or self.counted or self.checksum)

    @property
    def is_hexadecimal(self) -> bool:
        return self.category in ("checksum", "crypto", "address")

    @property
    def default_octets(self) -> bytes:
        return self.default.to_bytes((self.bits or 0) // 8 or self.least_octets, "big")

    @property
    def title(self) -> str:
        """What a person reads, for a box that may have no label."""
        return self.label or self.name

    @property
    def highest(self) -> int:
        return (1 << (self.bits or VARINT_BITS)) - 1


def octet_runs(members: Sequence[Member]) -> Iterator[list[Member]]:
    """The shortest runs of members that start and end on an octet. Echoes are in none."""
    run: list[Member] = []
    bits = 0
    for member in members:
        if member.form is Form.ECHO:
            continue
        stands_alone = not member.bits or member.is_list
        if run and stands_alone:
            yield run
            run, bits = [], 0
        run.append(member)
        bits += member.bits or 0
        if stands_alone or bits % 8 == 0:
            yield run
            run, bits = [], 0
    if run:
        yield run


@dataclass(eq=False)
class Message:
    """`members` has one entry for each of the layout's fields, in order."""

    layout: Layout
    members: list[Member]
    name: str = ""
    title: str = ""
    is_item: bool = False

    def before(self, member: Member) -> Size:
        """What stands before a member, where it is present."""
        run = next(run for run in octet_runs(self.members) if member in run)
        size = Size.of(self.members[: self.members.index(run[0])])
        in_run = sum(other.bits or 0 for other in run[: run.index(member)])
        return Size(size.bits + in_run, size.varying)

    def size_of(self, indexes: range) -> Size:
        return Size.of(self.members[indexes.start : indexes.stop])

    def beside(self, member: Member, padding: Padding) -> Size:
        """What counts towards a member's padding, but for itself and for whole multiples."""
        size = self.size_of(padding.indexes)
        octets = (size.octets - padding.surplus) % padding.octets
        # Two members that each padded for the other would never be built.
        from_here = self.members[self.members.index(member) :]
        others = (other for other in size.varying if not (other.padding and other in from_here))
        return Size(8 * octets, tuple(others))

    def walk(self) -> Iterator[Member]:
        """Its members and those of their items, but no echoes."""
        for member in self.members:
            if member.form is not Form.ECHO:
                yield member
            if member.item:
                yield from member.item.walk()

    def deciders(self) -> set[Member]:
        """The members whose values a parser needs for later ones."""
        found: set[Member | None] = set()
        for member in self.members:
            if not member.is_unread:
                length = member.room.length if member.room else None
                found |= {member.count, length, *member.flags}
        return {member for member in found if member}

    @property
    def outer_length(self) -> Member | None:
        """The length that says where the payload ends."""
        lengths = (m for m in self.members if m.span and m.span.has_payload)
        return next((m for m in lengths if not m.presence and not m.is_unread), None)


@dataclass(frozen=True)
class Module:
    """What one generated file holds. `name` is an identifier, and `origin` names the document."""

    messages: list[Message]
    name: str
    origin: str
    udp_port: int | None = None
    tcp_port: int | None = None
    ip_protocol: int | None = None
