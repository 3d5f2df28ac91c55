"""The primitive that a field's category picks."""

from ..comments import literal
from ..formulas import Sum, length_value
from ..plan import VARINT_BITS, Form, InternetChecksum, Member, Span
from ..python_source import Code, call, listed, octets_literal, quoted

_WORDS = {8: "Byte", 16: "Word", 32: "DWord", 64: "QWord"}
# What a receiver tells apart in these is one value from all the others.
_FEW_VALUES = ("enum", "version", "reserved", "padding")


def width(member: Member) -> int:
    return member.bits or VARINT_BITS


def plain_primitive(member: Member, name: str) -> Code:
    """For a field of fixed size that depends on no other."""
    name, bits, default = quoted(name), width(member), literal(member.default)
    if member.form not in (Form.NUMBER, Form.VARINT):
        return call("Bytes", name, octets_literal(member.default_octets), size=bits // 8)
    if member.category == "boolean" and not member.values and bits > 1:
        return call("Flags", name, default, width=bits)
    values = listed(map(literal, member.values)) if member.values else None
    is_open_set = member.category == "enum" and not values and not member.source.constant
    if bits == 1 or (member.category in _FEW_VALUES and not is_open_set):
        return call("Choice", name, default, width=bits, values=values)
    if bits in _WORDS:
        endian = "BIG_ENDIAN" if bits > 8 else None
        return call(_WORDS[bits], name, default, endian=endian, fuzz_values=values)
    return call("BitField", name, default, width=bits, endian="BIG_ENDIAN", fuzz_values=values)


def size_primitive(name: str, block: str, bits: int, span: Span | None = None) -> Code:
    value = length_value(span, Sum.of("n")) if span else "n"
    return call(
        "Size",
        quoted(name),
        block_name=quoted(block),
        length=(bits + 7) // 8,
        endian="BIG_ENDIAN",
        math=None if value == "n" else f"lambda n: {value}",
    )


def checksum_primitive(
    name: str, block: str, checksum: InternetChecksum, ip_protocol: int | None
) -> Code:
    octets = "data"
    if skipped := checksum.skipped:
        octets = f"data[:{skipped.start}] + data[{skipped.stop}:]"
    if checksum.has_pseudo_header:
        protocol, ipv6_only = ip_protocol or checksum.protocol or 0, checksum.ipv6_only or None
        octets = (
            f"{call('pseudo_header', 'data', protocol=protocol, ipv6_only=ipv6_only)} + {octets}"
        )
    options: dict[str, str] = {"algorithm": '"ipv4"', "endian": "BIG_ENDIAN"}
    if octets != "data" or checksum.avoids_zero:
        zero = ", zero=0xFFFF" * checksum.avoids_zero
        options = {"algorithm": f"lambda data: internet_checksum({octets}{zero})", "length": "2"}
    return call("Checksum", quoted(name), block_name=quoted(block), **options)
