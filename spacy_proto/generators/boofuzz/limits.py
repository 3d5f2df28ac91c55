"""How large a field may grow before a length that measures it would overflow."""

from spacy_proto.protocols.plan import Form, Member, Message, TotalSize

_LONGEST_MUTATION = 100_000  # of boofuzz's `Bytes`
_MOST_ITEMS = 256


def most_octets(member: Member, messages: list[Message]) -> int | None:
    """The limit on a member's size, if any. `messages` hold it, from the innermost outwards."""
    limits = [(1 << member.prefix_bits) - 1] if member.prefix_bits else []
    if (growth := _growth(member, messages)) is not None:
        limits.append(growth + member.least_octets)
    return min((limit for limit in limits if limit < _LONGEST_MUTATION), default=None)


def item_counts(member: Member, messages: list[Message]) -> list[int]:
    """The number of items that a list has, and then the others that it tries."""
    count = member.count
    if count and sum(other.count is count for other in messages[0].members) > 1:
        return [1]  # two lists of one count could not both agree with it
    most = min(_MOST_ITEMS, count.highest if count else _MOST_ITEMS)
    if (growth := _growth(member, messages)) is not None:
        most = min(most, 1 + growth * 8 // max(_sent_bits(member), 8))
    possible = [n for n in range(most + 1) if _fills_units(member, n, messages[0])]
    usual, *more = [n for n in possible if n] or [1]
    return [usual, *sorted({*possible[:1], *more[:1], *more[-1:]} - {usual})]


def _fills_units(member: Member, items: int, message: Message) -> bool:
    """Whether so many items fill their length's units: three of two octets fill no 32-bit words."""
    for measured in (length.measured for length in message.members if length.measured):
        size = message.size_of(measured.indexes)
        bits = size.bits + items * _sent_bits(member) - measured.added_bits
        if size.varying == (member,) and member.item_bits and bits % measured.unit_bits:
            return False
    return True


def _growth(member: Member, messages: list[Message]) -> int | None:
    """The octets that a member can gain over its default."""
    limits = []
    for message in messages:
        holder = next(m for m in message.members if m is member or m.item in messages)
        for length in message.members:
            if (measured := length.measured) and message.members.index(holder) in measured.indexes:
                most_bits = length.highest * measured.unit_bits + measured.added_bits
                spare_bits = most_bits - _largest_bits(message.size_of(measured.indexes))
                limits.append(max(spare_bits // 8, 0))
    return min(limits, default=None)


def _largest_bits(size: TotalSize) -> int:
    """The most bits that some members take, with any padding to a boundary."""
    aligned = (member for member in size.varying if member.bound and member.bound.boundary)
    padding = (member.padding.octets - 1 for member in aligned if member.padding)
    return size.bits + sum(map(_sent_bits, size.varying)) + 8 * sum(padding)


def _sent_bits(member: Member) -> int:
    """The most that a member takes while another is mutated; for a list, that is one item."""
    if member.item:
        return _largest_bits(TotalSize.of(member.item.members))
    if member.form is Form.VARINT:
        return 64
    return member.item_bits or member.prefix_bits or 8 * member.least_octets
