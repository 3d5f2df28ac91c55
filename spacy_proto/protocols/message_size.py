"""Finds how a message's first octets tell its size, by which a stream is cut into messages."""

from typing import NamedTuple

from .plan import Form, Member, Message


class LengthField(NamedTuple):
    """A number at a fixed bit of the message, each unit of which adds `unit_bits` to its size."""

    offset: int
    bits: int
    unit_bits: int


class SizeRule(NamedTuple):
    """A message takes `added_bits` and what its `lengths` say, rounded up to whole octets."""

    lengths: tuple[LengthField, ...]
    added_bits: int

    @property
    def header_octets(self) -> int:
        """The octets that hold the lengths. A size below this is wrong."""
        return max((each.offset + each.bits + 7) // 8 for each in self.lengths)

    def octets(self, header: bytes) -> int:
        """The size of the message that starts with at least `header_octets` of these."""
        count = self.header_octets
        number, bits = int.from_bytes(header[:count], "big"), self.added_bits
        for each in self.lengths:
            value = number >> (8 * count - each.offset - each.bits) & ((1 << each.bits) - 1)
            bits += value * each.unit_bits
        return -(-bits // 8)


def size_rule(root: Message) -> SizeRule | None:
    """The rule, if lengths at fixed places measure all that varies in a message."""
    members = root.members
    if len(members) == 1 and members[0].item and not root.cases:
        return _own_rule(members[0].item)  # a stream has a compound message's parts one by one
    return _own_rule(root)


def _own_rule(root: Message) -> SizeRule | None:
    members = root.members
    placed = fixed_places(root)
    by_start: dict[int, list[Member]] = {}
    for member in placed:
        if member.measured and member.fixed_bits:
            by_start.setdefault(member.measured.indexes.start, []).append(member)
    lengths: list[LengthField] = []
    index = added_bits = 0
    while index <= len(members):  # the index after the last member's stands for the payload
        if index in by_start:
            length = max(by_start[index], key=_reach)
            assert length.measured and length.bits
            lengths.append(LengthField(placed[length], length.bits, length.measured.unit_bits))
            index, added_bits = _reach(length), added_bits + length.measured.added_bits
            continue
        if index < len(members):
            member = members[index]
            if member.form is Form.PREFIXED and member in placed and not member.presence:
                lengths.append(LengthField(placed[member], member.prefix_bits, 8))
                added_bits += member.prefix_bits
            elif member.fixed_bits is None and not member.is_lower_layer:
                return None
            added_bits += member.fixed_bits or 0
        index += 1
    return SizeRule(tuple(lengths), added_bits) if lengths else None


def fixed_places(root: Message) -> dict[Member, int]:
    """The first bit of each member, up to the first whose size varies."""
    places, offset = {}, 0
    for member in root.members:
        places[member] = offset
        if member.fixed_bits is None and not member.is_lower_layer:
            break
        offset += member.fixed_bits or 0
    return places


def _reach(length: Member) -> int:
    assert length.measured
    return length.measured.indexes.stop + length.measured.has_payload
