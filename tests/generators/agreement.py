"""Compares what a generated Scapy module reads with what the decoder does."""

import math
from ipaddress import ip_address

from generators.tools import rebuilt
from generators.trees import zeros_apart
from scapy.fields import FlagValue
from scapy.packet import Packet

_OUTSIDE = ("Payload", "Trailing octets")


def decoded_values(fields):
    """The first bit, width and value of each field that is no group."""
    for each in fields:
        if each.value is None:
            yield from decoded_values(each.fields)
        else:
            yield each.offset, each.bits, each.value


def scapy_values(packet, start=0):
    bytes(packet)  # which notes where the fields are
    for field in packet.fields_desc:
        place, value = packet._places[field.name], getattr(packet, field.name)
        bit = start + place.start
        for item in () if not place else value if isinstance(value, list) else [value]:
            if isinstance(item, Packet):
                yield from scapy_values(item, bit) if hasattr(item, "_places") else ()
                bit += 8 * len(item)
                continue
            bits = len(place)
            if isinstance(value, list):
                bits = 8 * len(field.field.addfield(packet, b"", field.field.any2i(packet, item)))
                item = field.field.i2h(packet, item)
            yield bit, bits, item
            bit += bits


def _is_same(ours, theirs):
    if isinstance(ours, bytes):
        text = ours.rstrip(b"\0").decode(errors="backslashreplace")
        return theirs in (ours.hex(), ours.hex(":"), text)
    if isinstance(ours, float) and not math.isfinite(ours):
        return str(ours) == theirs
    ours = int(ours) if isinstance(ours, FlagValue) else ours
    if isinstance(ours, int) and isinstance(theirs, str):
        return f"{ours:x}" == theirs
    if isinstance(ours, str) and ours != theirs and ":" in ours:  # "::1.2.3.4" is "::102:304"
        return ip_address(ours) == ip_address(theirs)
    return ours == theirs


def assert_scapy_agrees(root, protocol, octets):
    """All fields are the decoder's, up to its first problem, and they build the same octets."""
    decoded, packet = protocol.decode(octets), root(octets)
    assert bytes(packet) == rebuilt(packet) == octets
    packet.show(dump=True)
    fields = [each for each in decoded.fields if each.name not in _OUTSIDE or each.source]
    ours, theirs = (
        list(scapy_values(packet)),
        list(decoded_values(zeros_apart(fields, protocol, octets))),
    )
    if decoded.problems:
        # Scapy gives up all the fields that share octets with one that does not fit.
        first = min(problem.offset for problem in decoded.problems)
        stop = max((bit for bit, _, _ in theirs if bit <= first and bit % 8 == 0), default=0)
        ours, theirs = ([each for each in side if each[0] < stop] for side in (ours, theirs))
    assert [each[0] for each in ours] == [each[0] for each in theirs]
    for (bit, bits, value), (_, their_bits, their_value) in zip(ours, theirs, strict=True):
        assert 0 <= bits - their_bits < 8 and _is_same(value, their_value), (bit, value)
