"""Decides which parts go into a request, and which of them are sent before any is mutated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from spacy_proto.protocols.plan import Form, IfValues, Member, Message, ValueTest

from ..list_ends import family
from .defaults import case_of_defaults

_DATAGRAM_BITS = 8 * 1200  # an unmutated request should cross any network
_MOST_DEPTH = 6
_MOST_PARTS = 600  # in one request; beyond that, each list gets one
_FEW_KINDS = 6  # so few are worth listing in each place where they can stand


@dataclass(eq=False)
class Sample:
    """A structure with the parts that it holds. A spare one is sent only while it is mutated."""

    message: Message
    held: dict[Member, list[Sample]] = field(default_factory=dict)
    is_spare: bool = False
    is_doubtful: bool = False  # it has content that is a guess, and may cost the whole message
    bits: int = 0  # the most that it takes while a field other than its own is mutated

    def bits_of(self, member: Member) -> int:
        """The most that a member takes while another is mutated; a list of values has one."""
        if not member.item:
            own = member.item_bits or member.prefix_bits + 8 * member.least_octets
            is_aligned = member.padding and member.bound and member.bound.boundary
            padding = member.padding.octets - 1 if member.padding and is_aligned else 0
            return 64 if member.form is Form.VARINT else own + 8 * padding
        parts = self.held.get(member, [])
        sent = sum(part.bits for part in parts if not part.is_spare)
        spare = max((part.bits for part in parts if part.is_spare), default=0)
        return max(sent, spare) if is_single(member, self.message) else sent + spare

    def room_for(self, member: Member) -> int | None:
        """The bits that a member can gain before one of the structure's own lengths overflows."""
        members, rooms = self.message.members, []
        for length in members:
            if (measured := length.measured) and members.index(member) in measured.indexes:
                most = length.highest * measured.unit_bits + measured.added_bits
                rooms.append(most - sum(self.bits_of(members[n]) for n in measured.indexes))
        return min(rooms, default=None)


def is_single(holder: Member, message: Message) -> bool:
    """Whether it has one part at a time: two lists of one count could not both agree with it."""
    shares_count = holder.count and sum(m.count is holder.count for m in message.members) > 1
    return bool(not holder.is_list or shares_count or (holder.type_from and not holder.next_type))


def is_a_kind(message: Message) -> bool:
    """Whether a general structure is valid as it stands, and not only in its cases."""
    if not message.cases:
        return True
    is_known = all(m.value_type != "unknown" or m.is_rest for m in message.members)
    is_listed = all(key.bits == 1 or key.default in key.values for key in message.keys)
    return bool(message.keys) and is_known and is_listed and not case_of_defaults(message)


class Sampler:
    """Fills the lists of one request. `chosen` has, for a field of the root, the only kind."""

    def __init__(self, chosen: dict[Member, Message] | None = None) -> None:
        self._chosen = chosen or {}
        self._listed: set[Message] = set()
        self._parts = 0

    def sample(
        self, message: Message, room: int = 4 * _DATAGRAM_BITS, path: Sequence[Message] = ()
    ) -> Sample:
        sample = Sample(message, is_doubtful=_is_guessed(message))
        self._parts += 1
        for holder in (member for member in message.members if member.item):
            left = room - sum(map(sample.bits_of, message.members))
            own = sample.room_for(holder)
            parts = self._fill(holder, message, left if own is None else min(left, own), path)
            sample.held[holder] = parts
            sent = [part for part in parts if not part.is_spare]
            if not holder.presence:
                is_missing = not (sent or holder.is_list)
                sample.is_doubtful |= is_missing or any(part.is_doubtful for part in sent)
        sample.bits = sum(map(sample.bits_of, message.members))
        return sample

    def _fill(
        self, holder: Member, message: Message, room: int, path: Sequence[Message]
    ) -> list[Sample]:
        """One part of each kind. Half the room is left for mutations to grow into."""
        assert holder.item
        is_nested = holder.item in path or message in family(holder.item)
        if len(path) >= _MOST_DEPTH or path.count(holder.item) > 1 or self._parts > 4 * _MOST_PARTS:
            return []
        kinds = kinds_in(holder) if path or holder not in self._chosen else [self._chosen[holder]]
        if not holder.is_list:  # a field that is named after one kind is for that kind
            kinds = [x for x in kinds if x.general and x.source.id.startswith(holder.source.id)][
                :1
            ] or kinds
        ends = [kind for kind in kinds_in(holder) if _ends_list(kind, holder.until)]
        kinds = [kind for kind in kinds if kind not in ends]
        is_again = holder.item in self._listed and len(kinds) > _FEW_KINDS
        if is_nested or is_again or self._parts > _MOST_PARTS:
            kinds = sorted(kinds, key=_unlikeness)[:1]
        self._listed.add(holder.item)
        path = [*path, holder.item]
        last = [self.sample(kind, 0, path) for kind in ends[:1]]
        room -= sum(part.bits for part in last)
        parts = [self.sample(kind, room if len(kinds) == 1 else room // 2, path) for kind in kinds]
        parts = [part for part in parts if part.bits <= room]
        most = holder.count.highest - 1 if holder.count else len(parts)
        sent = _sent(
            parts, min(room // 2, _DATAGRAM_BITS), 1 if is_single(holder, message) else most
        )
        if not sent and not (holder.is_list and message.is_item):
            sent = sorted(parts, key=lambda part: part.is_doubtful)[:1]
        room -= 0 if is_single(holder, message) else sum(part.bits for part in sent)
        spares = [part for part in parts if part not in sent and part.bits <= room]
        for part in spares:
            part.is_spare = True
        return [*sent, *spares, *last]


def kinds_in(holder: Member) -> list[Message]:
    """What can stand in a field. The general structure is last, for the types that are unknown."""
    assert holder.item
    kinds = sorted(family(holder.item), key=lambda kind: not is_a_kind(kind))
    is_typed_outside = holder.type_from and any(map(outer_type, kinds))
    return [kind for kind in kinds if outer_type(kind)] if is_typed_outside else kinds


def outer_type(message: Message) -> int:
    codes = (test.ranges[0][0] for test in message.when if not test.member)
    return next(codes, outer_type(message.general) if message.general else 0)


def _ends_list(kind: Message, until: Sequence[ValueTest]) -> bool:
    """Whether it is an end marker: a case whose own codes are those that end the list."""
    codes = [(test, kind.source.when.get(test.member.source.id)) for test in until if test.member]
    return bool(codes) and all(ranges and test.passes(ranges[0][0]) for test, ranges in codes)


def _is_guessed(message: Message) -> bool:
    conditions = [m.presence for m in message.members if isinstance(m.presence, IfValues)]
    # Of several fields that flags announce, one at least is usually needed.
    lacks_content = len(set(conditions)) > 1 and not any(
        each.holds(lambda flag: flag.default) for each in conditions
    )
    return (
        lacks_content
        or not is_a_kind(message)
        or any(
            member.form is Form.VARIABLE
            and member.value_type in ("unknown", "octets")
            and not (member.is_rest or member.presence or member.category == "padding")
            for member in message.members
        )
    )


def _unlikeness(kind: Message) -> tuple[bool, bool, bool]:
    """Sorts first the kind that is best sent alone: one that is known, flat, and has a value."""
    has_value = any(not (m.is_inherited or m.is_rest) for m in kind.members)
    return _is_guessed(kind), any(m.item or m.is_list for m in kind.members), not has_value


def _sent(parts: Sequence[Sample], room: int, most: int) -> list[Sample]:
    """The parts that the unmutated request has: those beyond doubt that fit."""
    sent: list[Sample] = []
    for part in parts:
        if not part.is_doubtful and part.bits <= room and len(sent) < most:
            sent.append(part)
            room -= part.bits
    return sent
