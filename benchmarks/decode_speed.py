"""Messages a second for `Protocol.decode`, and for Scapy's own layer of the same protocol.

python benchmarks/decode_speed.py MIRROR [--only NAME]

Both read the messages of the mirror's labels/protocols.jsonl. Times are of the processor.
"""

import tempfile
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from measuring import mirror_parser, unpack_rfcs
from protocols import analysed, by_decoder, octets_of, read_keys

import spacy_proto

Read = Callable[[bytes], object]

_LAYERS = {
    "BGP": "scapy.contrib.bgp:BGP",
    "OSPFv2": "scapy.contrib.ospf:OSPF_Hdr",
    "RADIUS": "scapy.layers.radius:Radius",
    "DHCP": "scapy.layers.dhcp:BOOTP",
    "SCTP": "scapy.layers.sctp:SCTP",
    "DNS": "scapy.layers.dns:DNS",
    "IKEv2": "scapy.contrib.ikev2:IKEv2",
    "PIM": "scapy.contrib.pim:PIMv2Hdr",
    "BFD": "scapy.contrib.bfd:BFD",
    "TFTP": "scapy.layers.tftp:TFTP",
}
_ROUNDS, _SECONDS_A_ROUND = 20, 0.03


def best_rates(readers: Sequence[Read], messages: Sequence[bytes]) -> list[float]:
    """Each reader's best round. They take turns, so that a busy spell harms all alike."""
    rounds = [[_rate(read, messages) for read in readers] for _ in range(_ROUNDS)]
    return list(map(max, zip(*rounds, strict=True)))


def _rate(read: Read, messages: Sequence[bytes]) -> float:
    start, count = time.process_time(), 0
    while (seconds := time.process_time() - start) < _SECONDS_A_ROUND:
        count += len(list(map(read, messages)))
    return count / seconds


def main() -> None:
    parser = mirror_parser(__doc__)
    parser.add_argument("--only", action="append", choices=_LAYERS, metavar="NAME")
    options = parser.parse_args()
    print(f"{'':8}{'fields':>8}{'decode':>9}{'Scapy':>9}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        unpack_rfcs(options.mirror, Path(folder))
        for row in read_keys(options.mirror, "mirror"):
            if (name := row["protocol"]) not in (options.only or _LAYERS):
                continue
            docs = [analysed(Path(folder, f"rfc{number}.txt")) for number in row["rfcs"]]
            protocol = spacy_proto.protocol(docs, line=row["line"])
            module, layer = _LAYERS[name].split(":")
            messages = [octets_of(message, options.mirror) for message in row["messages"]]
            fields = sum(map(len, by_decoder(protocol, messages))) / len(messages)
            readers = protocol.decode, getattr(import_module(module), layer)
            ours, theirs = best_rates(readers, messages)
            print(
                f"{name:8}{fields:8.0f}{ours:9,.0f}{theirs:9,.0f}{ours / theirs:7.1f}", flush=True
            )


if __name__ == "__main__":
    main()
