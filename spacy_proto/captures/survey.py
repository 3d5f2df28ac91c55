"""Counts the traffic in a capture, and finds that which a protocol is most plainly meant for."""

from collections import Counter
from collections.abc import Iterable

from dpkt.ip import IP_PROTO_IP6, IP_PROTO_IPIP, IP_PROTO_TCP, IP_PROTO_UDP

from spacy_proto.protocols.message_size import fixed_places, size_rule
from spacy_proto.protocols.protocol import Protocol

from .fragments import Payload
from .packets import CARRIERS
from .traffic import TRANSPORTS, Traffic, messages_of, ports, with_ports

_SAMPLE = 20  # packets of each kind of traffic
_MOST_SAMPLED = 200  # kinds
# A specification may be that of a layer which carries the others. These fields, each as its first
# bit and its width, tell their headers apart.
_LOWER_LAYERS = {
    IP_PROTO_IPIP: {(0, 4), (4, 4), (16, 16), (96, 32), (128, 32)},
    IP_PROTO_IP6: {(0, 4), (64, 128), (192, 128)},
    IP_PROTO_TCP: {(0, 16), (16, 16), (32, 32), (64, 32), (96, 4), (112, 16)},
    IP_PROTO_UDP: {(0, 16), (16, 16), (32, 16), (48, 16)},
}


class Survey:
    """`counts` has the packets of each port, and of each IP protocol that has no ports."""

    def __init__(self, payloads: Iterable[Payload]) -> None:
        self.counts: Counter[Traffic] = Counter()
        self._samples: dict[Traffic, list[Payload]] = {}
        # For each transport, the port that its first packet went to, while all the others have it.
        common: dict[int, set[int]] = {}
        for payload in payloads:
            traffic = Traffic(payload.protocol)
            self._sample(traffic, payload)
            if payload.protocol in TRANSPORTS:
                if not (segment := with_ports(payload)) or not (segment.data or segment.missing):
                    continue
                own = ports(payload)
                common.setdefault(payload.protocol, {own[1]}).intersection_update(own)
                traffic = Traffic(payload.protocol, min(own))  # a server's is usually the lower
                self._sample(traffic, payload)
            if payload.protocol not in CARRIERS:
                self.counts[traffic] += 1
        for protocol, shared in common.items():
            parts = [each for each in self.counts if each.protocol == protocol]
            if shared and len(parts) > 1:  # a server above its clients
                server = Traffic(protocol, *shared)
                self.counts[server] = sum(map(self.counts.pop, parts))
                self._samples[server] = [x for each in parts for x in self._samples.pop(each, ())]

    def _sample(self, traffic: Traffic, payload: Payload) -> None:
        if traffic in self._samples or traffic.port is None or len(self._samples) < _MOST_SAMPLED:
            sample = self._samples.setdefault(traffic, [])
            sample += [payload] * (len(sample) < _SAMPLE)

    def listing(self, most: int = 8) -> str:
        found = [
            f"{traffic.option} ({count:,} packet{'s' * (count != 1)})"
            for traffic, count in self.counts.most_common(most)
        ]
        more = len(self.counts) - most
        return ", ".join(found) + f" and {more:,} more" * (more > 0)

    def traffic_for(self, protocol: Protocol) -> Traffic | None:
        """The one that the protocol names, or that alone fits it, or else the only one there is."""
        root = protocol.plan
        for member in root.members:
            number = member.checksum.stated.protocol if member.checksum else None
            if number is not None and Traffic(number) in self._samples:
                return Traffic(number)
        drawn = {(offset, member.bits) for member, offset in fixed_places(root).items()}
        for layer in (Traffic(n) for n, fields in _LOWER_LAYERS.items() if fields <= drawn):
            if layer.protocol != IP_PROTO_UDP:
                return layer
            if size_rule(root) and self._fits(layer, protocol):  # many headers start as UDP's does
                return layer
        fitting = [each for each in self.counts if self._fits(each, protocol)]
        choices = fitting if len(fitting) == 1 else list(self.counts)
        return choices[0] if len(choices) == 1 else None

    def _fits(self, traffic: Traffic, protocol: Protocol) -> bool:
        """Whether most of its messages have no problem, and the size that they say they have."""
        rule, votes = size_rule(protocol.plan), 0
        for message in messages_of(self._samples.get(traffic, ()), traffic, protocol):
            is_sized = not rule or rule.octets(message.data) == len(message.data)
            is_good = is_sized and not (message.fault or protocol.decode(message.data).problems)
            votes += 1 if is_good else -1
        return votes > 0
