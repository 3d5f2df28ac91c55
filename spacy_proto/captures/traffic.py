"""Picks the messages of one port or IP protocol from a capture's payloads."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple

import dpkt
from dpkt.ip import IP_PROTO_TCP, IP_PROTO_UDP

from spacy_proto.model.decoded import CapturedMessage
from spacy_proto.protocols.protocol import Protocol

from .fragments import Payload
from .packets import WHOLE_PACKETS
from .stream_cutter import framing_of, missing_octets
from .tcp_streams import Segment, TcpStreams

TRANSPORTS = {IP_PROTO_UDP: "UDP", IP_PROTO_TCP: "TCP"}
_UDP_OCTETS = 8


class Traffic(NamedTuple):
    """What an IP protocol carries, or else what UDP or TCP does to and from a port."""

    protocol: int
    port: int | None = None

    def __str__(self) -> str:
        if self.port is not None:
            return f"{TRANSPORTS[self.protocol]} port {self.port}"
        versions = (f"IPv{v} packets" for v, own in WHOLE_PACKETS.items() if own == self.protocol)
        return next(versions, f"IP protocol {self.protocol}")

    @property
    def option(self) -> str:
        if self.port is None:
            return f"--ip-protocol {self.protocol}"
        return f"--{TRANSPORTS[self.protocol].lower()}-port {self.port}"

    @property
    def is_stream(self) -> bool:
        return self.protocol == IP_PROTO_TCP and self.port is not None


def with_ports(payload: Payload) -> Segment | None:
    """What UDP or TCP carries; nothing if the header is cut off. Only TCP's has numbers."""
    try:
        if payload.protocol == IP_PROTO_TCP:
            header = dpkt.tcp.TCP(payload.data)
            numbers = header.seq, header.ack, header.flags
            data, missing = header.data, payload.missing
        else:
            header = dpkt.udp.UDP(payload.data)
            size = header.ulen - _UDP_OCTETS if header.ulen >= _UDP_OCTETS else len(header.data)
            numbers, data = (0, 0, 0), header.data[:size]
            missing = size - len(data) if payload.missing else 0
    except dpkt.Error:
        return None
    ends = (payload.sender, header.sport), (payload.receiver, header.dport)
    return Segment(payload.frame, ends, _route(*ends), *numbers, data, missing)


def messages_of(
    payloads: Iterable[Payload], traffic: Traffic, protocol: Protocol
) -> Iterator[CapturedMessage]:
    """The messages of some traffic. A TCP stream is cut by the lengths in `protocol`."""
    streams = TcpStreams(framing_of(protocol))
    for payload in payloads:
        if payload.protocol != traffic.protocol:
            continue
        if traffic.port is None:
            route = _route((payload.sender, None), (payload.receiver, None))
            yield _datagram(payload, route)
        elif traffic.port in ports(payload) and (segment := with_ports(payload)):
            if traffic.is_stream:
                yield from streams.add(segment)
            else:
                yield _datagram(segment, segment.route)
    yield from streams.finish()


def ports(payload: Payload) -> tuple[int, int]:
    return int.from_bytes(payload.data[:2], "big"), int.from_bytes(payload.data[2:4], "big")


def _datagram(carried: Payload | Segment, route: str) -> CapturedMessage:
    fault = missing_octets(carried.data, carried.missing) if carried.missing else None
    return CapturedMessage(carried.data, carried.frame, route=route, fault=fault)


@lru_cache(maxsize=1024)
def _route(*ends: tuple[bytes, int | None]) -> str:
    def spelled(address: bytes, port: int | None) -> str:
        host = ip_address(address)
        if port is None:
            return str(host)
        return f"{host}:{port}" if host.version == 4 else f"[{host}]:{port}"

    return " > ".join(spelled(*end) for end in ends)
