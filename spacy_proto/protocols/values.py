"""Writes the bits of a field as the value that they stand for."""

import math
import struct
from ipaddress import ip_address

from .plan import WIDEST_NUMBER, Form, Member

_FLOAT_CODES = {16: ">e", 32: ">f", 64: ">d"}
_POINTER = 0xC0  # a label's first two bits, where the name goes on at an earlier place
_LONGEST_NAME = 255


def number_value(member: Member, number: int) -> int | float | str:
    bits = member.bits or 0
    if bits > WIDEST_NUMBER:
        return f"{number:x}"
    if member.value_type == "signed":
        return number - (number >> (bits - 1) << bits)
    if member.value_type == "float" and bits in _FLOAT_CODES:
        (value,) = struct.unpack(_FLOAT_CODES[bits], number.to_bytes(bits // 8, "big"))
        return value if math.isfinite(value) else str(value)  # JSON has no infinity
    return number


def octets_value(member: Member, octets: bytes) -> str:
    if member.form is Form.MAC or member.value_type == "mac":
        return octets.hex(":")
    if member.value_type in ("ipv4", "ipv6", "address") and len(octets) in (4, 16):
        return str(ip_address(octets))
    if member.value_type == "text":
        return octets.rstrip(b"\0").decode(errors="backslashreplace")
    if member.value_type == "bcd":
        return octets[::-1].hex()[::-1].rstrip("f")
    return octets.hex()


def domain_name(data: bytes, start: int) -> tuple[str, int]:
    """The name at an octet of a message, and the octets that it takes there.

    A name that is cut off is said to take more octets than there are.
    """
    labels: list[str] = []
    at, size, total = start, None, 0
    while at < len(data) and data[at] and total <= _LONGEST_NAME:
        if data[at] >= _POINTER:
            size = size or at + 2 - start
            at, total = int.from_bytes(data[at : at + 2], "big") & 0x3FFF, total + 1
        else:
            labels.append(data[at + 1 : at + 1 + data[at]].decode(errors="backslashreplace"))
            at, total = at + 1 + data[at], total + 1 + data[at]
    return ".".join(labels) or ".", size or at + 1 - start
