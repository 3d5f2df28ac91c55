"""Plans the checksums that a target can fill in."""

from ..plan import Form, IfRoom, InternetChecksum, Member, Message

_WORD_BITS = 16


def plan_checksums(message: Message) -> None:
    for member in message.members:
        is_checksum = member.category == "checksum" or member.source.checksum
        is_free = not (member.source.constant or member.is_derived or member.bits == 1)
        if not is_checksum or not is_free or member.form is Form.ECHO:
            continue
        if planned := _planned(message, member):
            member.checksum, member.values = planned, {}
        else:
            member.why_unfilled = "It is not described as an Internet checksum over known octets"


def _planned(message: Message, member: Member) -> InternetChecksum | None:
    given, members = member.source.checksum, message.members
    if not given or given.algorithm != "internet" or not given.includes:
        return None
    is_placed = not (member.shift or member.is_unread or isinstance(member.presence, IfRoom))
    is_flag = any(member in other.flags for other in members)
    if member.bits != _WORD_BITS or not member.is_number or not is_placed or is_flag:
        return None
    stop = len(members) if given.payload else min(max(given.includes) + 1, len(members))
    skipped = [_octets_of(message, members[n]) for n in range(stop) if n not in given.includes]
    if None in skipped or len(skipped) > 1:
        return None
    return InternetChecksum(
        stop,
        has_payload=given.payload,
        has_pseudo_header=bool(given.pseudo_header),
        skipped=next(iter(skipped), None),
        avoids_zero=given.zero_as_ones,
        ipv6_only=given.pseudo_header == "ipv6",
        protocol=given.protocol,
    )


def _octets_of(message: Message, member: Member) -> range | None:
    """A member's place, if leaving it out of the sum keeps the words aligned."""
    if not (bits := member.fixed_bits):
        return None
    before = message.before(member)
    if before.varying or before.bits % _WORD_BITS or bits % _WORD_BITS:
        return None
    return range(before.octets, before.octets + bits // 8)
