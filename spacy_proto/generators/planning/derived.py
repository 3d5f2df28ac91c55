"""Plans the fields that are worked out from others, lengths and checksums, where that can be."""

from math import gcd

from spacy_proto.model.layout import Extent, Length

from .. import patterns
from ..plan import Form, IfItFits, InternetChecksum, MeasuredRange, Member, Message, TotalSize

_ASSUMED = "The text does not say what it measures: it is taken to count as such lengths do."
_IN_OCTETS = "The text gives no unit for it: it is taken to count octets."
_WORD_BITS = 16


def plan_lengths(message: Message) -> None:
    given = {f.length_from.index: f.length_from for f in message.layout.fields if f.length_from}
    for index, member in enumerate(message.members):
        # An item of a list has only `length_from`, and so may a layout that a user has built.
        extent = member.source.measures or given.get(index)
        if not member.is_number or not (extent or member.category == "length"):
            continue
        measured = _measured_range(message, extent) if extent else None
        if extent and measured and _is_possible(message, member, measured):
            member.measured, member.values = measured, {}
            member.notes += [_IN_OCTETS] * (not extent.unit_bits)
            member.notes += [_ASSUMED] * (isinstance(extent, Extent) and extent.assumed)
        elif not member.source.constant and not patterns.LENGTH_OF_NO_FIELD.search(member.label):
            member.why_unfilled = "What it measures is not known"


def _measured_range(message: Message, extent: Extent | Length) -> MeasuredRange | None:
    members, includes = message.members, extent.includes or ()
    has_payload = isinstance(extent, Extent) and extent.payload
    if not (includes or has_payload) or not set(includes) <= set(range(len(members))):
        return None
    start, stop = min(includes, default=len(members)), max(includes, default=len(members) - 1) + 1
    while stop < len(members) and members[stop].form is Form.REPEATED_ITEM:
        stop += 1
    return MeasuredRange(range(start, stop), extent.unit_bits or 8, extent.added_bits, has_payload)


def settle_fixed_lengths(message: Message) -> None:
    """Make a constant of each length that measures only fixed fields and no payload."""
    for member in message.members:
        if not (measured := member.measured) or (size := message.size_of(measured.indexes)).varying:
            continue
        if not member.source.constant:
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
        required = TotalSize.of(member for member in members if not member.source.optional)
        return (required.bits - measured.added_bits) % step == 0
    if size.varying or measured.has_payload or any(member.source.optional for member in members):
        return True
    counted_bits = size.bits - measured.added_bits
    return counted_bits >= 0 and counted_bits % measured.unit_bits == 0


def plan_checksums(message: Message) -> None:
    for member in message.members:
        is_checksum = member.category == "checksum" or member.source.checksum
        is_free = not (member.source.constant or member.is_derived or member.bits == 1)
        if not is_checksum or not is_free or member.form is Form.REPEATED_ITEM:
            continue
        if planned := _internet_checksum(message, member):
            member.checksum, member.values = planned, {}
        else:
            member.why_unfilled = "It is not described as an Internet checksum over known octets"


def _internet_checksum(message: Message, member: Member) -> InternetChecksum | None:
    given, members = member.source.checksum, message.members
    if not given or given.algorithm != "internet" or not given.includes:
        return None
    is_placed = not (member.shift or member.is_unread or isinstance(member.presence, IfItFits))
    is_flag = any(member in other.flags for other in members)
    if member.bits != _WORD_BITS or not member.is_number or not is_placed or is_flag:
        return None
    stop = len(members) if given.payload else min(max(given.includes) + 1, len(members))
    skipped = [_octets_of(message, members[n]) for n in range(stop) if n not in given.includes]
    if None in skipped or len(skipped) > 1:
        return None
    return InternetChecksum(given, stop, next(iter(skipped), None))


def _octets_of(message: Message, member: Member) -> range | None:
    """The octets that a member takes, if leaving them out of the sum keeps its words aligned."""
    if not (bits := member.fixed_bits):
        return None
    before = message.before(member)
    if before.varying or before.bits % _WORD_BITS or bits % _WORD_BITS:
        return None
    return range(before.octets, before.octets + bits // 8)
