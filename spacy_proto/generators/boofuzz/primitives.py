"""The primitive for a field that holds a value."""

from spacy_proto.protocols.plan import Form, Member, Message

from ..comments import literal
from ..python_source import Code, call, listed, octets_literal, quoted

_WORDS = {8: "Byte", 16: "Word", 32: "DWord", 64: "QWord"}
# In these a receiver knows a few values, and treats all others alike.
_FEW_VALUES = ("enum", "version", "reserved", "padding")


def code_primitive(member: Member, name: str, bits: int) -> Code:
    """A code that makes a case what it is. The general structure's request tries the others."""
    default = literal(member.default)
    return call("BitField", quoted(name), default, width=bits, endian="BIG_ENDIAN", fuzzable=False)


def fixed_primitive(member: Member, name: str, bits: int) -> Code:
    """The primitive that its category picks for a fixed field that depends on no other."""
    name, default = quoted(name), literal(member.default)
    if member.form not in (Form.NUMBER, Form.VARINT):
        return call("Bytes", name, octets_literal(member.default_octets), size=bits // 8)
    if member.category == "boolean" and not member.values and bits > 1:
        return call("Flags", name, default, width=bits)
    values = listed(map(literal, member.values)) if member.values else None
    is_open_set = member.category == "enum" and not values and member.source.constant is None
    if bits == 1 or (member.category in _FEW_VALUES and not is_open_set):
        return call("Choice", name, default, width=bits, values=values)
    if bits in _WORDS:
        endian = "BIG_ENDIAN" if bits > 8 else None
        return call(_WORDS[bits], name, default, endian=endian, fuzz_values=values)
    return call("BitField", name, default, width=bits, endian="BIG_ENDIAN", fuzz_values=values)


def size_primitive(name: str, block: str, bits: int, value: str = "n") -> Code:
    """A length that holds `value`, where `n` is the octets of the block."""
    math = None if value == "n" else f"lambda n: {value}"
    options = {"length": str((bits + 7) // 8), "endian": "BIG_ENDIAN", "math": math}
    return call("Size", quoted(name), block_name=quoted(block), **options)


def checksum_primitive(member: Member, message: Message, block: str, protocol: int | None) -> Code:
    assert member.checksum
    octets, stated, name = "data", member.checksum.stated, member.name
    if skipped := member.checksum.skipped:
        octets = f"data[:{skipped.start}] + data[{skipped.stop}:]"
    if stated.algorithm != "internet":
        at = message.before(member).octets
        at -= len(skipped) if skipped and skipped.stop <= at else 0
        value = f"crc32c({octets})" if stated.algorithm == "crc32c" else f"fletcher({octets}, {at})"
        own = {"algorithm": f"lambda data: {value}", "length": str((member.bits or 0) // 8)}
        return call("Checksum", quoted(name), block_name=quoted(block), **own)
    if stated.pseudo_header:
        protocol = protocol or stated.protocol or 0
        ipv6_only = stated.pseudo_header == "ipv6" or None
        header = call("pseudo_header", "data", protocol=protocol, ipv6_only=ipv6_only)
        octets = f"{header} + {octets}"
    options: dict[str, str] = {"algorithm": '"ipv4"', "endian": "BIG_ENDIAN"}
    if octets != "data" or stated.zero_as_ones:
        zero = ", zero=0xFFFF" * stated.zero_as_ones
        options = {"algorithm": f"lambda data: internet_checksum({octets}{zero})", "length": "2"}
    return call("Checksum", quoted(name), block_name=quoted(block), **options)
