"""Finds the IP packet in each frame, and what it and its extension headers carry."""

import struct
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from dpkt import ethernet, ip, pcap

from .fragments import Fragments, Payload
from .frames import Frame

_PPP_LINKS, _CISCO_HDLC, _LINUX_COOKED_2 = (pcap.DLT_PPP, pcap.DLT_PPP_SERIAL), 104, 276
# For each link type: the octet at which its payload's type stands, and the size of its header.
_TYPED_LINKS = {
    pcap.DLT_EN10MB: (12, 14),
    pcap.DLT_LINUX_SLL: (14, 16),
    _LINUX_COOKED_2: (0, 20),
    **dict.fromkeys((*_PPP_LINKS, _CISCO_HDLC), (2, 4)),
}
# The header's size for links on which IP's own version tells: two of loopback, and five of raw IP.
_PLAIN_LINKS = {0: 4, 108: 4, 12: 0, 14: 0, 101: 0, 228: 0, 229: 0}
_PPP_TYPES = {
    0x21: ethernet.ETH_TYPE_IP,
    0x57: ethernet.ETH_TYPE_IP6,
    0x281: ethernet.ETH_TYPE_MPLS,
}
_VLAN_TAGS = (ethernet.ETH_TYPE_8021Q, ethernet.ETH_TYPE_8021AD, ethernet.ETH_TYPE_QINQ1)
_LABEL_STACKS = (ethernet.ETH_TYPE_MPLS, ethernet.ETH_TYPE_MPLS_MCAST)
_PPPOE_OCTETS = 8
_IPV4, _IPV6 = struct.Struct("!BxHHHxB2x4s4s"), struct.Struct("!4xHBx16s16s")
_FRAGMENT = struct.Struct("!BxHI")
_OPTION_HEADERS = (ip.IP_PROTO_HOPOPTS, ip.IP_PROTO_ROUTING, ip.IP_PROTO_DSTOPTS)
# A whole packet counts as a payload of the protocol number that it has in a tunnel.
WHOLE_PACKETS = {4: ip.IP_PROTO_IPIP, 6: ip.IP_PROTO_IP6}
# The protocols that stand between a packet's start and what it is sent for.
CARRIERS = (*WHOLE_PACKETS.values(), *_OPTION_HEADERS, ip.IP_PROTO_AH, ip.IP_PROTO_FRAGMENT)
_MOST_HEADERS = 16


def payloads(frames: Iterable[Frame], warn: Callable[[str], None]) -> Iterator[Payload]:
    """Each IP packet, and then what follows each of its headers. Padding is left out.

    dpkt's classes for IP parse a payload at once and drop its octets, so they are not used.
    """
    fragments = Fragments()
    unknown: Counter[int] = Counter()
    for frame in frames:
        if frame.link_type not in _TYPED_LINKS and frame.link_type not in _PLAIN_LINKS:
            unknown[frame.link_type] += 1
        elif (data := _ip_packet(frame)) and (protocol := WHOLE_PACKETS.get(data[0] >> 4)):
            yield from _layers(Payload(frame.number, b"", b"", protocol, data), fragments)
    for payload in fragments.finish():
        yield from _layers(payload, Fragments())
    for link_type, count in unknown.items():
        warn(f"link type {link_type} is not read: {count:,} of its frames are passed over")


def _ip_packet(frame: Frame) -> bytes | None:
    data = frame.data
    if frame.link_type in _PLAIN_LINKS:
        return data[_PLAIN_LINKS[frame.link_type] :]
    at, start = _TYPED_LINKS[frame.link_type]
    while (kind := int.from_bytes(data[at : at + 2], "big")) in _VLAN_TAGS:
        at, start = start + 2, start + 4
    if frame.link_type in _PPP_LINKS:
        kind = _PPP_TYPES.get(kind, 0)
    if kind in _LABEL_STACKS:
        ends = (n + 4 for n in range(start, len(data) - 4, 4) if data[n + 2] & 1)
        return data[next(ends, len(data)) :]
    if kind == ethernet.ETH_TYPE_PPPoE:
        return data[start + _PPPOE_OCTETS :]
    return data[start:] if kind in (ethernet.ETH_TYPE_IP, ethernet.ETH_TYPE_IP6) else None


def _layers(outermost: Payload, fragments: Fragments) -> list[Payload]:
    found: list[Payload] = []
    pending = [outermost]
    with suppress(struct.error):  # a header is cut off
        while pending and len(found) < _MOST_HEADERS:
            payload = pending.pop(0)
            if payload.protocol == ip.IP_PROTO_IPIP:
                payload, inner = _ipv4(payload, fragments)
            elif payload.protocol == ip.IP_PROTO_IP6:
                payload, inner = _ipv6(payload)
            else:
                inner = _after_extension(payload, fragments)
            found.append(payload)
            pending += inner
    return found


def _ipv4(packet: Payload, fragments: Fragments) -> tuple[Payload, Iterable[Payload]]:
    first, size, identity, place, protocol, sender, receiver = _IPV4.unpack_from(packet.data)
    whole = _sized(packet, size, sender, receiver)
    if (start := 4 * (first & 15)) < _IPV4.size:
        return whole, ()
    inner = _after(whole, start, protocol)
    offset, has_more = 8 * (place & ip.IP_OFFMASK), place & ip.IP_MF
    if offset or has_more:
        return whole, fragments.add(inner, identity, offset, not has_more)
    return whole, [inner]


def _ipv6(packet: Payload) -> tuple[Payload, Iterable[Payload]]:
    size, protocol, sender, receiver = _IPV6.unpack_from(packet.data)
    whole = _sized(packet, size and size + _IPV6.size, sender, receiver)
    return whole, [_after(whole, _IPV6.size, protocol)]


def _after_extension(header: Payload, fragments: Fragments) -> Iterable[Payload]:
    if header.protocol == ip.IP_PROTO_FRAGMENT:
        protocol, place, identity = _FRAGMENT.unpack_from(header.data)
        inner = _after(header, _FRAGMENT.size, protocol)
        return fragments.add(inner, identity, place & ~7, not place & 1)
    if header.protocol not in CARRIERS or len(header.data) < 2:
        return ()
    protocol, units = header.data[:2]
    size = 4 * (units + 2) if header.protocol == ip.IP_PROTO_AH else 8 * (units + 1)
    return [_after(header, size, protocol)]


def _sized(packet: Payload, size: int, sender: bytes, receiver: bytes) -> Payload:
    size = size or len(packet.data)  # zero where the network card was to cut it into segments
    data = packet.data[:size]
    return Payload(packet.frame, sender, receiver, packet.protocol, data, size - len(data))


def _after(outer: Payload, start: int, protocol: int) -> Payload:
    missing = max(outer.missing - max(start - len(outer.data), 0), 0)
    return Payload(outer.frame, outer.sender, outer.receiver, protocol, outer.data[start:], missing)
