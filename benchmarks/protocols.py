"""How many of tshark's fields a protocol that is built from its specification gives too.

python benchmarks/protocols.py MIRROR [--split dev] [--only NAME] [--wireshark] [--linked 300]

found: the share of tshark's fields that we give at the same bit, with the same width
right: the share of our fields that cut across none of tshark's
"""

import json
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any
from xml.etree.ElementTree import Element

from export_corpus import pipeline, tools
from linked_layouts import count_links
from measuring import evenly_spaced, mirror_parser, unpack_rfcs
from scapy.layers.inet import IP, UDP
from scapy.utils import RawPcapReader, wrpcap
from spacy.tokens import Doc

import spacy_proto
from spacy_proto.model.decoded import DecodedField
from spacy_proto.protocols.choice import choose_layouts
from spacy_proto.protocols.links.build import build_protocol
from spacy_proto.protocols.links.specification import Specification
from spacy_proto.protocols.protocol import Protocol

Row = dict[str, Any]
Span = tuple[int, int]  # a field's first bit, and its width
Route = Callable[[Protocol, Sequence[bytes]], list[set[Span]]]

_KEYS = Path(__file__).parent.parent / "assets" / "labels" / "protocols.jsonl"
_PORT = 40123
_CARRIER = IP(src="192.0.2.1", dst="192.0.2.2") / UDP(sport=_PORT, dport=_PORT)


def read_keys(mirror: Path, split: str) -> list[Row]:
    path = mirror / "labels" / "protocols.jsonl" if split == "mirror" else _KEYS
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [row for row in rows if "protocol" in row and row.get("split", "mirror") == split]


def octets_of(message: Row, mirror: Path) -> bytes:
    """A message that is not ours to publish is given by its place in a capture."""
    if "hex" in message:
        return bytes.fromhex(message["hex"])
    with RawPcapReader(str(mirror / "captures" / message["capture"])) as frames:
        frame, _ = next(islice(frames, message["frame"] - 1, None))
    return bytes(frame[message["offset"] :][: message["length"]])


def analysed(path: Path) -> Doc:
    doc: Doc = pipeline()(spacy_proto.read(path, pipeline()))
    return doc


def first_header(doc: Doc, line: int | None, figure: str | None) -> Protocol:
    """The baseline: the first header's figure, with nothing to link it to."""
    layout = doc._.layouts[choose_layouts(doc._.layouts, line, figure)[0]]
    return build_protocol([Specification(None, [replace(layout, case_of=None)])], line, figure)


def by_decoder(protocol: Protocol, messages: Sequence[bytes]) -> list[set[Span]]:
    def spans(fields: Iterable[DecodedField]) -> Iterator[Span]:
        for field in fields:
            yield field.offset, field.bits
            yield from spans(field.fields)

    return [set(spans(protocol.decode(message).fields)) for message in messages]


def by_wireshark(protocol: Protocol, messages: Sequence[bytes]) -> list[set[Span]]:
    with tempfile.TemporaryDirectory() as folder:
        plugin, capture = Path(folder, "plugin.lua"), Path(folder, "messages.pcap")
        plugin.write_text(tools.quietly(protocol, "wireshark", udp_port=_PORT), "utf-8")
        wrpcap(str(capture), [_CARRIER / message for message in messages])
        packets = tools.dissected(capture, plugins=[plugin])
    return [
        {span for field in packet.iter("field") if (span := _span_in(message, field))}
        for message, packet in zip(messages, packets, strict=True)
    ]


def _span_in(message: bytes, field: Element) -> Span | None:
    """The bits of the message that a field of tshark's PDML shows, if it shows any."""
    start, size = int(field.get("pos", 0)) - len(_CARRIER), int(field.get("size", 0))
    if start < 0 or not size or field.get("hide") or field.get("name", "").startswith("_ws"):
        return None
    # A part of an octet is shown as "..01 1... = Name".
    mask = field.get("showname", "").partition(" = ")[0].replace(" ", "")
    if len(mask) == size * 8 and set(mask) <= set("01."):
        return start * 8 + len(mask) - len(mask.lstrip(".")), len(mask.strip("."))
    shown = field.get("unmaskedvalue") or field.get("value")
    return (start * 8, size * 8) if shown == message[start : start + size].hex() else None


def score(messages: Sequence[Row], readings: Sequence[set[Span]]) -> tuple[float, float]:
    """`found` and `right`, over all the messages of one protocol."""
    wanted = found = given = crossing = 0
    for message, ours in zip(messages, readings, strict=True):
        theirs = {(start, bits) for start, bits, _ in message["fields"]}
        wanted += len(theirs)
        found += len(theirs & ours)
        given += len(ours)
        crossing += sum(any(_cross(span, other) for other in theirs) for span in ours)
    return found / wanted, 1 - crossing / max(given, 1)


def _cross(one: Span, other: Span) -> bool:
    """Whether they overlap, and neither holds the other."""
    first, second = sorted([one, other])
    return first[0] < second[0] < sum(first) < sum(second)


def score_protocol(row: Row, docs: Sequence[Doc], mirror: Path, route: Route) -> list[float]:
    """The whole protocol's scores, then the baseline's. One that cannot be built finds nothing."""
    messages = [octets_of(message, mirror) for message in row["messages"]]
    line, figure = row.get("line"), row.get("figure")
    try:
        whole = route(spacy_proto.protocol(docs, line=line, figure=figure), messages)
        alone = by_decoder(first_header(docs[0], line, figure), messages)
    except ValueError as error:
        print(f"{row['protocol']}: {error}", file=sys.stderr)
        whole = alone = [set() for _ in messages]
    return [*score(row["messages"], whole), *score(row["messages"], alone)]


def show_scores(rows: Sequence[Row], mirror: Path, rfcs: Path, route: Route) -> None:
    def show(name: str, scores: Iterable[float]) -> None:
        print(f"{name:14}" + "".join(f"{each:8.3f}" for each in scores), flush=True)

    read, table = cache(analysed), []
    print(f"{'':14}{'whole protocol':>16}{'first header':>16}\n{'':14}" + "   found   right" * 2)
    for row in rows:
        paths = [rfcs / f"rfc{number}.txt" for number in row.get("rfcs", ())]
        paths += [mirror / name for name in row.get("documents", ())]
        table.append(score_protocol(row, list(map(read, paths)), mirror, route))
        show(row["protocol"], table[-1])
    show(f"mean of {len(table)}", map(fmean, zip(*table, strict=True)))


def show_links(paths: Sequence[Path]) -> None:
    counts = [count_links(doc) for doc in map(analysed, paths) if doc._.layouts]
    layouts, linked, reached = map(sum, zip(*counts, strict=True))
    print(f"{layouts} layouts in {len(paths)} RFCs")
    print(f"linked to another layout: {linked / layouts:.3f}")
    print(f"reached from the likeliest first header: {reached / layouts:.3f}")


def main() -> None:
    parser = mirror_parser(__doc__)
    splits = ["mirror", "dev", "held-out"]
    parser.add_argument("--split", action="append", choices=splits, help="by default the first two")
    parser.add_argument("--only", action="append", metavar="NAME", help="a protocol to score")
    parser.add_argument("--wireshark", action="store_true", help="score the generated dissector")
    parser.add_argument("--linked", type=int, metavar="N", help="only count the links of N RFCs")
    options = parser.parse_args()
    route = by_wireshark if options.wireshark else by_decoder
    with tempfile.TemporaryDirectory() as folder:
        rfcs = unpack_rfcs(options.mirror, Path(folder))
        if options.linked:
            show_links(evenly_spaced(rfcs, min(options.linked, len(rfcs))))
            return
        for split in options.split or splits[:2]:
            rows = read_keys(options.mirror, split)
            if rows := [row for row in rows if not options.only or row["protocol"] in options.only]:
                print(f"\n{split}")
                show_scores(rows, options.mirror, Path(folder), route)


if __name__ == "__main__":
    main()
