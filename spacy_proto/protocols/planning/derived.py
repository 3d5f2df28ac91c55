"""Plans the fields that are worked out from others, lengths and checksums, where that can be."""

from math import gcd

from spacy_proto.model.protocol import PAYLOAD, Measure

from .. import patterns
from ..plan import Form, IfItFits, MeasuredRange, Member, Message, PlannedChecksum, TotalSize
from .presence import is_optional

_WORD_BITS = 16
CHECKSUM_BITS = {"internet": 16, "fletcher": 16, "crc32c": 32}


def plan_lengths(message: Message) -> None:
    for member in message.members:
        given = member.source.measures
        if not member.is_number or not (given or member.category == "length"):
            continue
        measured = given and _measured_range(message, given)
        if measured and _is_possible(message, member, measured):
            member.measured, member.values = measured, {}
        elif member.source.constant is None and not patterns.LENGTH_OF_NO_FIELD.search(
            member.label
        ):
            member.why_unfilled = "What it measures is not known"


def _measured_range(message: Message, given: Measure) -> MeasuredRange | None:
    members = message.members
    indexes = {member.source.id: n for n, member in enumerate(members)} | {PAYLOAD: len(members)}
    if given.first not in indexes or indexes.get(given.last, -1) < indexes[given.first]:
        return None
    stop = min(indexes[given.last] + 1, len(members))
    while stop < len(members) and members[stop].form is Form.REPEATED_ITEM:
        stop += 1
    covered = range(indexes[given.first], stop)
    return MeasuredRange(covered, given.unit_bits, given.added_bits, given.last == PAYLOAD)


def link_counts(message: Message) -> None:
    earlier: dict[str, Member] = {}
    for member in message.members:
        if count := earlier.get(member.source.count or ""):
            if member.is_list and count.is_number and not count.measured:
                member.count = count
                count.counted = count.counted or member
            elif not count.measured and not count.counted:
                count.why_unfilled = "The items that it counts are not told apart"
        earlier[member.source.id] = member


def settle_fixed_lengths(message: Message) -> None:
    """Make a constant of each length that measures only fixed fields and no payload."""
    for member in message.members:
        if not (measured := member.measured) or (size := message.size_of(measured.indexes)).varying:
            continue
        if member.source.constant is None:
            member.default = max(measured.value_for(size.bits), 0)
        if not measured.has_payload:
            member.measured = None


def _is_possible(message: Message, length: Member, measured: MeasuredRange) -> bool:
    """Whether the figure bears out what the text was read to say."""
    start, stop = measured.indexes.start, measured.indexes.stop
    members, following = message.members[start:stop], message.members[stop : stop + 1]
    if members and members[0].form is Form.REPEATED_ITEM:
        return False
    if any(member.shift for member in members[:1] + following):
        return False
    # A varint's own size depends on its value.
    if length.form is Form.VARINT and (length in members or measured.unit_bits != 8):
        return False
    size = TotalSize.of(members)
    if measured.unit_bits < 1 or size.bits % 8 or measured.value_for(size.bits) > length.highest:
        return False
    if measured.unit_bits > 1 and (measured.unit_bits % 8 or measured.added_bits % 8):
        return False
    if size.varying and not measured.has_payload and all(m.item_bits for m in size.varying):
        # Lists are never padded, so some number of items must fill the length's last unit.
        step = gcd(measured.unit_bits, *(member.item_bits or 0 for member in size.varying))
        required = TotalSize.of(member for member in members if not is_optional(member))
        return (required.bits - measured.added_bits) % step == 0
    if size.varying or measured.has_payload or any(map(is_optional, members)):
        return True
    counted_bits = size.bits - measured.added_bits
    return counted_bits >= 0 and counted_bits % measured.unit_bits == 0


def plan_checksums(message: Message) -> None:
    for member in message.members:
        is_checksum = member.category == "checksum" or member.source.checksum
        is_free = member.source.constant is None and not (member.is_derived or member.bits == 1)
        if not is_checksum or not is_free or member.form is Form.REPEATED_ITEM:
            continue
        if planned := _checksum(message, member):
            member.checksum, member.values = planned, {}
        else:
            member.why_unfilled = "It is not described as a known checksum over known octets"


def _checksum(message: Message, member: Member) -> PlannedChecksum | None:
    given, members = member.source.checksum, message.members
    if not given or member.bits != CHECKSUM_BITS[given.algorithm] or not member.is_number:
        return None
    is_placed = not (member.shift or member.is_unread or isinstance(member.presence, IfItFits))
    if not is_placed or any(member in other.flags for other in members):
        return None
    indexes = {each.source.id: n for n, each in enumerate(members)}
    stop = indexes.get(given.last, len(members) - 1) + 1
    if given.without not in indexes:
        return PlannedChecksum(given, stop, None)
    skipped = _octets_of(message, members[indexes[given.without]])
    return PlannedChecksum(given, stop, skipped) if skipped else None


def _octets_of(message: Message, member: Member) -> range | None:
    """The octets that a member takes, if leaving them out of the sum keeps its words aligned."""
    if not (bits := member.fixed_bits):
        return None
    before = message.before(member)
    if before.varying or before.bits % _WORD_BITS or bits % _WORD_BITS:
        return None
    return range(before.octets, before.octets + bits // 8)
