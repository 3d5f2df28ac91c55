"""The plan of a message: all that is decided about reading and building it, for any target.

Whatever varies in size starts and ends on an octet, so each member's place in its octet is fixed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise

from spacy_proto.model.protocol import ChecksumRule, ProtocolField, Structure, ValueType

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
    LABELS = auto()  # a domain name, which shows its own end
    GROUP = auto()  # another message, in `item`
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
    and with `to_zero` to the next octet that is zero. `other_length` is added to `length`: a flag
    says which of the two is present.
    """

    length: Member | None = None
    unit_bits: int = 8
    added_bits: int = 0
    later: tuple[Member, ...] = ()
    from_start: bool = False
    boundary: int | None = None
    to_zero: bool = False
    other_length: Member | None = None


REST_OF_DATA = SizeBound()


@dataclass(frozen=True)
class ValueTest:
    """Passes if a member is present with a value in one of the `ranges`, both ends included.

    With no member, the value is the one that the message around passes down: see `type_from`.
    """

    member: Member | None
    ranges: tuple[tuple[int, int], ...]

    def passes(self, value: int | None) -> bool:
        return value is not None and any(low <= value <= high for low, high in self.ranges)


@dataclass(frozen=True)
class IfValues:
    """Present when all the tests of any one of the `alternatives` pass."""

    alternatives: tuple[tuple[ValueTest, ...], ...]

    @property
    def flags(self) -> tuple[Member, ...]:
        """The members that are tested."""
        tests = (test for each in self.alternatives for test in each)
        return tuple(dict.fromkeys(test.member for test in tests if test.member))

    def holds(self, value_of: Callable[[Member], int | None]) -> bool:
        return any(
            all(test.member and test.passes(value_of(test.member)) for test in tests)
            for tests in self.alternatives
        )

    def excludes(self, other: IfValues) -> bool:
        """Whether the two can never hold together."""
        return all(
            any(
                a.member is b.member
                and not any(
                    lo <= high and low <= hi for lo, hi in a.ranges for low, high in b.ranges
                )
                for a in ours
                for b in theirs
            )
            for ours in self.alternatives
            for theirs in other.alternatives
        )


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
class PlannedChecksum:
    """The `stated` checksum, over the first `stop` members without the octets in `skipped`."""

    stated: ChecksumRule
    stop: int
    skipped: range | None


@dataclass(eq=False)
class Member:
    """One field of a message. For a list, `form` and `bits` are those of an item."""

    source: ProtocolField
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
    item: Message | None = None  # of a GROUP; several members may share one, and it may hold itself
    count: Member | None = None
    until: tuple[ValueTest, ...] = ()  # on the members of `item`: the last item passes them all
    type_from: Member | None = None  # whose value is passed down to the first item
    next_type: Member | None = None  # of `item`: its value is passed to the next; zero is the end

    presence: IfValues | IfItFits | None = None
    is_lower_layer: bool = False  # a box for the layer below, which is no part of the message
    is_unread: bool = False  # it can be built, but a parser cannot find it
    bound: SizeBound | None = None
    padding: Padding | None = None

    measured: MeasuredRange | None = None
    counted: Member | None = None  # the list whose items it counts
    checksum: PlannedChecksum | None = None

    is_inherited: bool = False  # from the general message, of which this is a case
    is_rest: bool = False  # for what a length counts beyond the known members; usually empty
    shares_description: bool = False  # with the member before it
    notes: list[str] = field(default_factory=list)
    why_unfilled: str | None = None  # a note that only matters to a target which builds messages

    @property
    def item_bits(self) -> int | None:
        """Its size, or for a list that of one item, if that is fixed."""
        if self.item:
            return self.item.fixed_bits
        return None if self.bits is None else self.bits + self.undrawn_bits

    @property
    def fixed_bits(self) -> int | None:
        return None if self.is_list or self.presence or self.is_unread else self.item_bits

    @property
    def is_greedy(self) -> bool:
        """Whether it takes all the octets that it is given, having no size or count of its own."""
        if self.is_list:
            return not self.count
        return self.item.is_open if self.item else self.form is Form.VARIABLE

    @property
    def value_type(self) -> ValueType:
        """How to show it: a NUMBER may be signed or a float, and octets may be text."""
        return self.source.type

    @property
    def is_number(self) -> bool:
        """Whether other members can depend on its value."""
        is_integer = self.form in (Form.NUMBER, Form.VARINT) and (self.bits or 0) <= WIDEST_NUMBER
        return is_integer and not self.is_list and self.value_type not in ("signed", "float")

    @property
    def flags(self) -> tuple[Member, ...]:
        """The members whose values say whether it is present."""
        return self.presence.flags if isinstance(self.presence, IfValues) else ()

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
    """The plan of one structure. A case has all its members, those of the `general` message too.

    A parser looks ahead at the members that the `cases` test, and then reads the first case that
    passes from the start. If none does, it reads this message.
    """

    source: Structure
    members: list[Member]
    title: str
    name: str = ""
    is_item: bool = False  # it stands within another message
    general: Message | None = None
    when: tuple[ValueTest, ...] = ()  # on the members of `general`
    cases: list[Message] = field(default_factory=list)
    fixed_bits: int | None = None  # its size, if that never varies
    is_open: bool = False  # it does not show its own end, and takes all that it is given

    @cached_property
    def keys(self) -> list[Member]:
        """The members that the cases test, in order."""
        tested = {test.member for case in self.cases for test in case.when}
        return [member for member in self.members if member in tested]

    @cached_property
    def key_offsets(self) -> list[int] | None:
        """The first bit of each key, if they all stand at fixed places."""
        sizes = [self.before(key) for key in self.keys]
        is_fixed = not any(size.varying for size in sizes) and all(k.fixed_bits for k in self.keys)
        return [size.bits for size in sizes] if is_fixed else None

    @cached_property
    def case_for(self) -> Callable[[tuple[int | None, ...]], Message | None]:
        """Gives the first case that passes, for the type passed down and then the keys' values."""

        @lru_cache(maxsize=1024)
        def first_case(values: tuple[int | None, ...]) -> Message | None:
            by_key = dict(zip((None, *self.keys), values, strict=True))
            passing = (c for c in self.cases if all(t.passes(by_key[t.member]) for t in c.when))
            return next(passing, None)

        return first_case

    @cached_property
    def closing_zeros(self) -> dict[Member, int]:
        """The octets that end a text and are shown as a part of it, with that text's index."""
        return {
            zero: index
            for index, (text, zero) in enumerate(pairwise(self.members))
            if text.bound and text.bound.to_zero and text.value_type == "text" and not text.is_list
            if zero.is_number and zero.fixed_bits == 8 and not (zero.measured or zero.flag_names)
        }

    def before(self, member: Member) -> TotalSize:
        """The size of what stands before a member, given that the member is present."""
        run = next(run for run in octet_runs(self.members) if member in run)
        size = TotalSize.of(self.members[: self.members.index(run[0])])
        in_run = sum(other.bits or 0 for other in run[: run.index(member)])
        return TotalSize(size.bits + in_run, size.varying)

    def groups_items_of(self, member: Member) -> bool:
        """Items that name themselves need no group, unless another list has the same ones."""
        item = member.item
        return bool(item and (not item.cases or sum(m.item is item for m in self.members) > 1))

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
        """The members of all that it reaches, without the repeated items."""
        members = (member for message in reachable([self]) for member in message.members)
        return (member for member in members if member.form is not Form.REPEATED_ITEM)


def reachable(messages: Iterable[Message]) -> list[Message]:
    """These messages, their cases and all that they hold, each once, and each before its parts."""
    found: dict[Message, None] = {}
    pending = list(messages)[::-1]
    while pending:
        if (message := pending.pop()) not in found:
            found[message] = None
            pending += [*message.cases[::-1], *(m.item for m in message.members[::-1] if m.item)]
    return list(found)
