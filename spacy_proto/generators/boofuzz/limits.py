"""How large a field may grow before a length that measures it would overflow."""

from collections.abc import Iterable

from spacy_proto.protocols.plan import Member, Message

from .samples import Sample

_LONGEST_MUTATION = 100_000  # of boofuzz's `Bytes`
_MOST_ITEMS = 256


class Limits:
    """A structure may stand in many places, and its fields keep within the narrowest."""

    def __init__(self, samples: Iterable[Sample]) -> None:
        self._growth: dict[Member, int] = {}  # the octets that it can gain
        self._bits: dict[Member, int] = {}
        for sample in samples:
            self._add(sample, _LONGEST_MUTATION)

    def _add(self, sample: Sample, outer: int) -> None:
        for member in (each for each in sample.message.members if each.fixed_bits is None):
            room = sample.room_for(member)
            growth = outer if room is None else min(outer, max(room // 8, 0))
            self._growth[member] = min(growth, self._growth.get(member, growth))
            self._bits[member] = max(sample.bits_of(member), self._bits.get(member, 8))
            for part in sample.held.get(member, ()):
                self._add(part, growth)

    def most_octets(self, member: Member) -> int | None:
        most = self._growth.get(member, _LONGEST_MUTATION) + member.least_octets
        most = min(most, (1 << member.prefix_bits) - 1) if member.prefix_bits else most
        return most if most < _LONGEST_MUTATION else None

    def item_counts(self, member: Member, message: Message) -> list[int]:
        """The number of items that a list has, and then the others that it tries."""
        count, bits = member.count, self._bits.get(member, 8)
        if count and sum(other.count is count for other in message.members) > 1:
            return [1]  # two lists of one count could not both agree with it
        most = min(_MOST_ITEMS, count.highest if count else _MOST_ITEMS)
        most = min(most, 1 + self._growth.get(member, _LONGEST_MUTATION) * 8 // bits)
        possible = [n for n in range(most + 1) if _fills_units(member, n * bits, message)]
        usual, *more = [n for n in possible if n] or [1]
        return [usual, *sorted({*possible[:1], *more[:1], *more[-1:]} - {usual})]


def _fills_units(member: Member, list_bits: int, message: Message) -> bool:
    """Whether so many items fill their length's units: three of two octets fill no 32-bit words."""
    for measured in (length.measured for length in message.members if length.measured):
        size = message.size_of(measured.indexes)
        bits = size.bits + list_bits - measured.added_bits
        if size.varying == (member,) and member.item_bits and bits % measured.unit_bits:
            return False
    return True
