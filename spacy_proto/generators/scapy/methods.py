"""The methods of a class: filling in lengths and checksums, and finding the end of the payload."""

from ..folding import INDENT, folded
from ..formulas import Sum, length_value
from ..plan import IfRoom, InternetChecksum, Member, Message, Span, When
from ..python_source import call
from .fields import is_filled_by_field
from .sizes import PacketFormulas, at_least_zero

_BODY = 2 * INDENT


def methods(message: Message) -> list[list[str]]:
    """The lines of each method, indented for a class."""
    formulas = PacketFormulas(message, "self")
    return [lines for lines in (_post_build(formulas), _extract_padding(formulas)) if lines]


def _post_build(formulas: PacketFormulas) -> list[str]:
    message, body = formulas.message, []
    for member in message.members:
        if member.span and not is_filled_by_field(message, member):
            body += _fill(member, _length(member.span, formulas), formulas)
    for member in message.members:  # last, because they cover the lengths
        if member.checksum:
            body += _fill(member, _checksum(member.checksum, formulas), formulas)
    if not body:
        return []
    return [f"{INDENT}def post_build(self, pkt, pay):", *body, f"{_BODY}return pkt + pay"]


def _fill(member: Member, value: str, formulas: PacketFormulas) -> list[str]:
    tests = [f"self.{member.name} is None"]
    if isinstance(member.presence, When):
        condition = formulas.condition(member.presence)
        tests.insert(0, f"({condition})" if len(member.flags) > 1 else condition)
    if member.is_unread or isinstance(member.presence, IfRoom):
        tests.insert(0, f'self.get_field("{member.name}").cond(self)')
    before = formulas.message.before(member)
    varying = formulas.octets(before) - before.octets
    offset = Sum(tuple((term, 8) for term, _ in varying.terms), before.bits)
    put = call("pkt = _put", "pkt", value, offset=str(offset), bits=member.bits)
    return [*folded(_BODY, f"if {' and '.join(tests)}:"), *put.lines(_BODY + INDENT)]


def _length(span: Span, formulas: PacketFormulas) -> str:
    message = formulas.message
    if len(span.indexes) == len(message.members):
        octets = Sum.of("len(pkt)")
    else:
        octets = formulas.octets(message.size_of(span.indexes))
    return length_value(span, octets + Sum.of("len(pay)") if span.has_payload else octets)


def _checksum(checksum: InternetChecksum, formulas: PacketFormulas) -> str:
    message, stop = formulas.message, ""
    if checksum.stop < len(message.members):
        stop = str(formulas.octets(message.size_of(range(checksum.stop))))
    if skipped := checksum.skipped:
        octets = f"pkt[:{skipped.start}] + pkt[{skipped.stop}:{stop}]"
    else:
        octets = f"pkt[:{stop}]" if stop else "pkt"
    octets += " + pay" * checksum.has_payload
    if checksum.has_pseudo_header:
        zero, ipv6_only = "0xFFFF" if checksum.avoids_zero else None, checksum.ipv6_only or None
        return str(call("_checksum_over_ip", "self", octets, zero=zero, ipv6_only=ipv6_only))
    return f"checksum({octets}){' or 0xFFFF' * checksum.avoids_zero}"


def _extract_padding(formulas: PacketFormulas) -> list[str]:
    message, length = formulas.message, formulas.message.outer_length
    if message.is_item:
        body = ['return b"", s  # what follows is the next entry']
    elif length and (span := length.span):
        counted = formulas.measured(length, span.unit_bits, span.added_bits)
        payload = counted - formulas.octets(message.size_of(span.indexes))
        body = [f"size = {at_least_zero(payload)}", "return s[:size], s[size:]"]
    else:
        return []
    lines = (line for statement in body for line in folded(_BODY, statement))
    return [f"{INDENT}def extract_padding(self, s):", *lines]
