"""The plan of a message: all that is decided about reading and building it, for any target.

Whatever varies in size starts and ends on an octet, so each member's place in its octet is fixed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from spacy_proto.model.layout import Checksum, Field, Layout

WIDEST_NUMBER = 64  # bits, which every target can calculate with
_VARINT_BITS = 62


class Form(Enum):
    NUMBER = auto()
    IPV4 = auto()
    IPV6 = auto()
    MAC = auto()
    OCTETS = auto()  # a fixed number of them
    VARIABLE = auto()  # as many octets as its `SizeBound` allows
    VARINT = auto()
    PREFIXED = auto()  # octets, after a prefix that counts them
    GROUP = auto()  # a list whose items have several members
    REPEATED_ITEM = auto()  # "Address n" in a figure: the member "Address 1" holds the whole list


@dataclass(frozen=True)
class TotalSize:
    """The size of some members together: a fixed number of bits, plus that of those that vary."""

    bits: int = 0
    varying: tuple[Member, ...] = ()

    @classmethod
    def of(cls, members: Iterable[Member]) -> TotalSize:
        sizes = [(member, member.fixed_bits) for member in members]
        varying = tuple(member for member, bits in sizes if bits is None)
        return cls(sum(bits or 0 for _, bits in sizes), varying)

    @property
    def octets(self) -> int:
        return self.bits // 8


@dataclass(frozen=True)
class MeasuredRange:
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
class SizeBound:
    """How a parser works out the octets that a member may take.

    It starts from what `length` says, or else from the rest of the data. It adds `added_bits`, and
    subtracts the sizes of `later` and, if `from_start`, all that has been read of the message.
    With a `boundary` it reads to the next multiple of that many octets instead (with 1, nothing),
    and with `to_zero` to the next octet that is zero.
    """

    length: Member | None = None
    unit_bits: int = 8
    added_bits: int = 0
    later: tuple[Member, ...] = ()
    from_start: bool = False
    boundary: int | None = None
    to_zero: bool = False


REST_OF_DATA = SizeBound()


@dataclass(frozen=True)
class IfFlag:
    """Present when any of `flags` has `value`."""

    flags: tuple[Member, ...]
    value: int


@dataclass(frozen=True)
class IfItFits:
    """Present when `octets` are left. `head` decides for all that share an octet with it."""

    head: Member
    octets: int
    is_sent: bool  # by default


@dataclass(frozen=True)
class Padding:
    """Zeros are added until the members in `indexes` take `surplus` and a multiple of `octets`."""

    octets: int
    indexes: range
    surplus: int = 0


@dataclass(frozen=True)
class InternetChecksum:
    """The `stated` checksum, over the first `stop` members without the octets in `skipped`."""

    stated: Checksum
    stop: int
    skipped: range | None


@dataclass(eq=False)
class Member:
    """One field of a message. For a list, `form` and `bits` are those of an item."""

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
    undrawn_bits: int = 0  # after it, up to the end of the octet

    is_list: bool = False
    item: Message | None = None  # the members of one item, in a GROUP
    count: Member | None = None

    presence: IfFlag | IfItFits | None = None
    is_lower_layer: bool = False  # a box for the layer below, which is no part of the message
    is_unread: bool = False  # it can be built, but a parser cannot find it
    bound: SizeBound | None = None
    padding: Padding | None = None

    measured: MeasuredRange | None = None
    counted: Member | None = None  # the list whose items it counts
    checksum: InternetChecksum | None = None

    shares_description: bool = False  # with the member before it
    notes: list[str] = field(default_factory=list)
    why_unfilled: str | None = None  # a note that only matters to a target which builds messages

    @property
    def item_bits(self) -> int | None:
        """Its size, or for a list that of one item, if that is fixed."""
        if self.item:
            size = TotalSize.of(self.item.members)
            return None if size.varying else size.bits
        return None if self.bits is None else self.bits + self.undrawn_bits

    @property
    def fixed_bits(self) -> int | None:
        return None if self.is_list or self.presence or self.is_unread else self.item_bits

    @property
    def is_greedy(self) -> bool:
        """Whether it takes all the octets that it is given, having no size or count of its own."""
        return self.form is Form.VARIABLE or (self.is_list and not self.count)

    @property
    def is_number(self) -> bool:
        """Whether other members can depend on its value."""
        is_integer = self.form in (Form.NUMBER, Form.VARINT) and (self.bits or 0) <= WIDEST_NUMBER
        return is_integer and not self.is_list

    @property
    def flags(self) -> tuple[Member, ...]:
        """The members whose values say whether it is present."""
        return self.presence.flags if isinstance(self.presence, IfFlag) else ()

    @property
    def is_derived(self) -> bool:
        return bool(self.measured or self.counted or self.checksum)

    @property
    def is_hexadecimal(self) -> bool:
        return self.category in ("checksum", "crypto", "address")

    @property
    def default_octets(self) -> bytes:
        return self.default.to_bytes((self.bits or 0) // 8 or self.least_octets, "big")

    @property
    def highest(self) -> int:
        return (1 << (self.bits or _VARINT_BITS)) - 1


def octet_runs(members: Sequence[Member]) -> Iterator[list[Member]]:
    """Group members into the shortest runs of whole octets, leaving out repeated items."""
    run: list[Member] = []
    bits = 0
    for member in members:
        if member.form is Form.REPEATED_ITEM:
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
    """The plan of one layout. `members` has one entry for each of its fields, in order."""

    layout: Layout
    members: list[Member]
    title: str
    name: str = ""
    is_item: bool = False

    def before(self, member: Member) -> TotalSize:
        """The size of what stands before a member, given that the member is present."""
        run = next(run for run in octet_runs(self.members) if member in run)
        size = TotalSize.of(self.members[: self.members.index(run[0])])
        in_run = sum(other.bits or 0 for other in run[: run.index(member)])
        return TotalSize(size.bits + in_run, size.varying)

    def size_of(self, indexes: range) -> TotalSize:
        return TotalSize.of(self.members[indexes.start : indexes.stop])

    def padded_with(self, member: Member, padding: Padding) -> TotalSize:
        """The size that a member's padding must make up for, apart from the member's own."""
        size = self.size_of(padding.indexes)
        octets = (size.octets - padding.surplus) % padding.octets
        # Two members that each padded for the other would never be built.
        from_here = self.members[self.members.index(member) :]
        others = (other for other in size.varying if not (other.padding and other in from_here))
        return TotalSize(8 * octets, tuple(others))

    def walk(self) -> Iterator[Member]:
        """Its members and those of their items, without the repeated items."""
        for member in self.members:
            if member.form is not Form.REPEATED_ITEM:
                yield member
            if member.item:
                yield from member.item.walk()

    def needed_later(self) -> set[Member]:
        """The members whose values a parser needs for later ones."""
        read = (member for member in self.members if not member.is_unread)
        needs = ((m.count, m.bound.length if m.bound else None, *m.flags) for m in read)
        return {member for members in needs for member in members if member}


@dataclass(frozen=True)
class OutputFile:
    """What one generated file holds. `name` is an identifier, and `origin` names the document."""

    messages: list[Message]
    name: str
    origin: str
    udp_port: int | None = None
    tcp_port: int | None = None
    ip_protocol: int | None = None
