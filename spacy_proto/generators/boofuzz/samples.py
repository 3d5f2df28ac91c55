"""Decides which parts go into a request, and which of them are sent before any is mutated."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_proto.protocols.plan import Form, Member, Message

from .kinds import ends_list, is_guessed, kinds_in, unlikeness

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


class _Kinds(NamedTuple):
    every: list[Message]
    ends: list[Message]  # markers, which are not among `every`
    best_alone: list[Message]


class Sampler:
    """Fills the lists of one request. `chosen` has, for a field of the root, the only kind."""

    def __init__(self, chosen: dict[Member, Message] | None = None) -> None:
        self._chosen = chosen or {}
        self._listed: dict[tuple[object, ...], _Kinds] = {}
        self._parts = 0

    def sample(
        self, message: Message, room: int = 4 * _DATAGRAM_BITS, path: Sequence[Message] = ()
    ) -> Sample:
        sample = Sample(message, is_doubtful=is_guessed(message))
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
        if len(path) >= _MOST_DEPTH or path.count(holder.item) > 1 or self._parts > 4 * _MOST_PARTS:
            return []
        kinds, ends = self._kinds_for(holder, message, path)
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

    def _kinds_for(
        self, holder: Member, message: Message, path: Sequence[Message]
    ) -> tuple[list[Message], list[Message]]:
        """The kinds to put into a field, and its end markers. A long list of them is given once."""
        key = (holder.item, holder.until, bool(holder.type_from))
        if not (is_again := key in self._listed):
            kinds = kinds_in(holder)
            ends = [kind for kind in kinds if ends_list(kind, holder.until)]
            every = [kind for kind in kinds if kind not in ends]
            self._listed[key] = _Kinds(every, ends, sorted(every, key=unlikeness)[:1])
        every, ends, best_alone = self._listed[key]
        if holder in self._chosen and not path:
            return [self._chosen[holder]], ends
        # A single field that is named after one kind is for that kind.
        named = (x for x in every if x.general and x.source.id.startswith(holder.source.id))
        if not holder.is_list and (kind := next(named, None)):
            return [kind], ends
        is_nested = holder.item in path or message in every
        if is_nested or (is_again and len(every) > _FEW_KINDS) or self._parts > _MOST_PARTS:
            return best_alone, ends
        return every, ends


def _sent(parts: Sequence[Sample], room: int, most: int) -> list[Sample]:
    """The parts that the unmutated request has: those beyond doubt that fit."""
    sent: list[Sample] = []
    for part in parts:
        if not part.is_doubtful and part.bits <= room and len(sent) < most:
            sent.append(part)
            room -= part.bits
    return sent
