"""How large a field may grow before a length that measures it would overflow."""

from .._plan import Form, Member, Message, Size

_LONGEST_MUTATION = 100_000  # of boofuzz's `Bytes`
_MOST_ITEMS = 256


def most_octets(member: Member, messages: list[Message]) -> int | None:
    """`messages` are the one that holds the member, and those around it, from the inside out."""
    limits = [(1 << member.prefix_bits) - 1] if member.prefix_bits else []
    if (growth := _growth(member, messages)) is not None:
        limits.append(growth + member.least_octets)
    return min((limit for limit in limits if limit < _LONGEST_MUTATION), default=None)


def item_counts(member: Member, messages: list[Message]) -> list[int]:
    """The numbers of items that a list tries."""
    count = member.count
    if count and sum(other.count is count for other in messages[0].members) > 1:
        return []  # two lists of one count could not both agree with it
    most = min(_MOST_ITEMS, count.highest if count else _MOST_ITEMS)
    if (growth := _growth(member, messages)) is not None:
        most = min(most, 1 + growth * 8 // max(_sent_bits(member), 8))
    return sorted({0, min(2, most), most} - {1})


def _growth(member: Member, messages: list[Message]) -> int | None:
    """The octets that a member can gain over its default."""
    limits = []
    for message in messages:
        holder = next(m for m in message.members if m is member or _holds(m, member))
        for length in message.members:
            if (span := length.span) and message.members.index(holder) in span.indexes:
                size = message.size_of(span.indexes)
                spare = length.highest * span.unit_bits + span.added_bits - _bits(size)
                limits.append(max(spare // 8, 0))
    return min(limits, default=None)


def _holds(group: Member, member: Member) -> bool:
    return bool(group.item and member in group.item.walk())


def _bits(size: Size) -> int:
    """Padding for another unit than the length's own may come on top."""
    padding = (
        m.padding.octets - 1 for m in size.varying if m.padding and m.room and m.room.boundary
    )
    return size.bits + sum(map(_sent_bits, size.varying)) + 8 * sum(padding)


def _sent_bits(member: Member) -> int:
    """The most that a member takes while another is mutated; for a list, that is one item."""
    if member.item:
        return _bits(Size.of(member.item.members))
    if member.form is Form.VARINT:
        return 64
    return member.item_bits or member.prefix_bits or 8 * member.least_octets
