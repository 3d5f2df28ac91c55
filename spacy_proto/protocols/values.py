"""Writes the bits of a field as the value that they stand for."""

import math
import struct
from collections.abc import Callable
from ipaddress import IPv6Address
from socket import inet_ntoa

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


def octets_spelling(member: Member) -> Callable[[bytes], str]:
    """The function that writes a member's octets."""
    if member.form is Form.MAC or member.value_type == "mac":
        return lambda octets: octets.hex(":")
    if member.value_type in ("ipv4", "ipv6", "address"):
        return _address
    if member.value_type == "text":
        return lambda octets: octets.rstrip(b"\0").decode(errors="backslashreplace")
    if member.value_type == "bcd":
        return lambda octets: octets[::-1].hex()[::-1].rstrip("f")
    return bytes.hex


def _address(octets: bytes) -> str:
    if len(octets) == 4:
        return inet_ntoa(octets)
    return str(IPv6Address(octets)) if len(octets) == 16 else octets.hex()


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
