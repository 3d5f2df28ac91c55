"""How well the boofuzz requests for a whole protocol get past tshark's own dissector.

python benchmarks/fuzz_requests.py MIRROR [--only NAME]

accepted: requests whose unmutated form tshark reads with no mark of a malformation or an error
in a TLV: test cases that mutate a field within a list's item which a type code picks
"""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from export_corpus import tools
from measuring import mirror_parser, unpack_rfcs
from protocols import analysed, read_keys
from scapy.layers.inet import IP, TCP, UDP
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Ether
from scapy.layers.sctp import SCTP, SCTPChunkData
from scapy.packet import Packet

import spacy_proto
from spacy_proto import Protocol
from spacy_proto.protocols.plan import reachable

_ERROR = 0x800000  # the severity of tshark's notes
_LINK: dict[str, Any] = {"src": "00:00:5e:00:53:01", "dst": "00:00:5e:00:53:02"}
_IPV4 = Ether(**_LINK) / IP(src="192.0.2.1", dst="192.0.2.2")
# For each protocol, tshark's name for it, and what it is carried by.
_CARRIERS = {
    "5G NAS": ("nas-5gs", "named", 40124),
    "AODV": ("aodv", "udp", 654),
    "Babel": ("babel", "udp", 6696),
    "BFD": ("bfd", "udp", 3784),
    "BGP": ("bgp", "tcp", 179),
    "BMP": ("bmp", "tcp", 40125),
    "DCCP": ("dccp", "ip", 33),
    "DHCP": ("dhcp", "udp", 67),
    "DHCPv6": ("dhcpv6", "udp", 547),
    "DNS": ("dns", "udp", 53),
    "EAP": ("eap", "eapol", 0x888E),
    "Geneve": ("geneve", "udp", 6081),
    "HIP": ("hip", "ip", 139),
    "ICMPv6": ("icmpv6", "ipv6", 58),
    "IGMPv3": ("igmp", "ip", 2),
    "IKEv2": ("isakmp", "udp", 500),
    "IPFIX": ("cflow", "udp", 4739),
    "L2TP": ("l2tp", "udp", 1701),
    "LDP": ("ldp", "tcp", 646),
    "LMP": ("lmp", "udp", 701),
    "M3UA": ("m3ua", "sctp", 3),
    "Mobile IPv4": ("mip", "udp", 434),
    "MSDP": ("msdp", "tcp", 639),
    "OLSR": ("olsr", "udp", 698),
    "OSPFv2": ("ospf", "ip", 89),
    "PCEP": ("pcep", "tcp", 4189),
    "PFCP": ("pfcp", "udp", 8805),
    "PGM": ("pgm", "ip", 113),
    "PIM": ("pim", "ip", 103),
    "PPPoE": ("pppoed", "ether", 0x8863),
    "RADIUS": ("radius", "udp", 1812),
    "RIPng": ("ripng", "udp", 521),
    "RTP": ("rtp", "udp", 40126),
    "SCTP": ("sctp", "ip", 132),
    "TCP": ("tcp", "ip", 6),
    "TFTP": ("tftp", "udp", 69),
}
_DECODE_AS = ("tcp.port==40125,bmp", "udp.port==40126,rtp")


class Result(NamedTuple):
    name: str
    frames: dict[str, bytes]  # by the request's name
    cases: int
    cases_in_tlvs: int


def framed(name: str, octets: bytes, number: int) -> bytes:
    """Each has a port of its own, so that tshark joins none to another."""
    dissector, carrier, code = _CARRIERS[name]
    ports: dict[str, Any] = {"sport": 50000 + number, "dport": code}
    frames: dict[str, Packet] = {
        "udp": _IPV4 / UDP(**ports) / octets,
        "named": _IPV4 / UDP(**ports) / (dissector.encode() + octets),
        "tcp": _IPV4 / TCP(**ports, flags="PA") / octets,
        "sctp": _IPV4 / SCTP(**ports),
        "ip": Ether(**_LINK) / IP(src="192.0.2.1", dst="192.0.2.2", proto=code) / octets,
        "ipv6": Ether(**_LINK) / IPv6(src="2001:db8::1", dst="2001:db8::2", nh=code) / octets,
        "ether": Ether(**_LINK, type=code) / octets,
        "eapol": Ether(**_LINK, type=code) / (b"\2\0" + len(octets).to_bytes(2) + octets),
    }
    frames["sctp"] /= SCTPChunkData(beginning=1, ending=1, proto_id=code, data=octets)
    return bytes(frames[carrier])


def measure(name: str, protocol: Protocol) -> Result:
    _, carrier, code = _CARRIERS[name]
    options = {"ip_protocol": code} if carrier == "ip" else {}  # for a pseudo-header
    requests = tools.exported(tools.quietly(protocol, "boofuzz", **options))
    members = (member for message in reachable([protocol.plan]) for member in message.members)
    lists = {m.source.id for m in members if m.is_list and m.item and m.item.cases}

    def in_tlvs(element: Any) -> int:
        if element.name in lists and type(element).__name__ == "Parts":
            return int(element.num_mutations())
        return sum(map(in_tlvs, getattr(element, "stack", ()))) if element.fuzzable else 0

    frames = {x.name: framed(name, x.render(), n) for n, x in enumerate(requests)}
    cases = sum(request.num_mutations() for request in requests)
    return Result(name, frames, cases, sum(map(in_tlvs, requests)))


def complaints(results: Sequence[Result]) -> Iterator[dict[str, str]]:
    """For each protocol, what tshark says of each request that it does not accept."""
    with tempfile.TemporaryDirectory() as folder:
        frames = [frame for each in results for frame in each.frames.values()]
        capture = tools.write_capture(Path(folder, "requests.pcap"), frames)
        options = [part for each in _DECODE_AS for part in ("-d", each)]
        packets = iter(tools.dissected(capture, *options, "--enable-heuristic", "nas_5gs_udp"))
    for result in results:
        said = {name: _complaint(next(packets), result.name) for name in result.frames}
        yield {name: text for name, text in said.items() if text}


def _complaint(packet: Any, name: str) -> str | None:
    for note in packet.iterfind(".//field[@name='_ws.expert']"):
        if int(note.find("field[@name='_ws.expert.severity']").get("show")) >= _ERROR:
            return str(note.get("showname"))
    if packet.find(".//*[@name='_ws.malformed']") is not None:
        return "malformed"
    return (
        "not dissected" if packet.find(f".//proto[@name='{_CARRIERS[name][0]}']") is None else None
    )


def show(results: Sequence[Result]) -> None:
    def line(name: str, some: Iterable[Result], refused: int) -> None:
        counts = ((len(x.frames), x.cases, x.cases_in_tlvs) for x in some)
        requests, cases, in_tlvs = map(sum, zip(*counts, strict=True))
        accepted = f"{requests - refused} of {requests}"
        print(f"{name:14}accepted: {accepted:12}in a TLV: {in_tlvs} of {cases}")

    said = list(complaints(results))
    for result, refused in zip(results, said, strict=True):
        line(result.name, [result], len(refused))
        for name, text in refused.items():
            print(f"    {name}: {text}")
    line("all", results, sum(map(len, said)))


def main() -> None:
    parser = mirror_parser(__doc__)
    parser.add_argument("--only", action="append", metavar="NAME", help="a protocol to measure")
    options = parser.parse_args()
    rows = [row for split in ("mirror", "dev") for row in read_keys(options.mirror, split)]
    read, results = cache(analysed), []
    with tempfile.TemporaryDirectory() as folder:
        unpack_rfcs(options.mirror, Path(folder))
        for row in (row for row in rows if row["protocol"] in (options.only or _CARRIERS)):
            paths = [Path(folder, f"rfc{number}.txt") for number in row.get("rfcs", ())]
            paths += [options.mirror / name for name in row.get("documents", ())]
            start = {"line": row.get("line"), "figure": row.get("figure")}
            results.append(
                measure(row["protocol"], spacy_proto.protocol(map(read, paths), **start))
            )
    show(results)


if __name__ == "__main__":
    main()
