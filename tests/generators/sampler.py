"""A protocol with every kind of value, and damaged copies of messages."""

import random
import struct

from generators.made_up import random_layouts
from protocols.harbour import case, field, structure

from spacy_proto import Protocol
from spacy_proto.protocols.figures.structures import Structures


def protocol_of(*structures):
    return Protocol(structures[0].name, structures[0].id, {each.id: each for each in structures})


SAMPLER = protocol_of(
    structure(
        "Sampler",
        field("Nudge", 4, type="signed", values={15: "Back"}),
        field("Wide", 40),
        field("Wide Signed", 36, type="signed"),
        field("Drift", 24, type="signed"),
        field("Debt", 48, type="signed"),
        field("Lamps", 3, flags=["RED", "bit1", "GREEN"]),
        field("Spare", 5),
        field("Half", 16, type="float"),
        field("Double", 64, type="float"),
        field("Huge", type="varint"),
        field("Tiny", type="varint"),
        field("Call Sign", 48, type="text"),
        field("Motto", type="text", prefix_bits=8),
        field("Station", 48, type="mac"),
        field("Home", 128, type="address"),
        field("Host", type="labels"),
        field("Alias", type="labels"),
        field("Remark", type="text", ends_at_zero=True),
        field("End", 8),
    )
)
SAMPLE = b"".join(
    [
        bytes.fromhex("f 8000000001 ffffffffe  fffffd  fffffffffffc  a0  c100".replace(" ", "")),
        struct.pack(">d", 0.1),
        bytes.fromhex("c000000180000005 25"),
        "Möwe\0".encode() + b"\x04Ahoy" + bytes(range(6)) + bytes(15) + b"\x01",
        b"\x04port\x03sea\0" + b"\x03old\xc0\x48" + b"calm\0" + b"after",
    ]
)


def random_protocol(seed, count):
    """Its first octet picks one of some random layouts."""
    parts = Structures()
    roots = [parts.add_layout(each, others=[]) for each in random_layouts(seed, count)]
    picks = [
        case(f"Pick {n}", "any", {"pick": n}, body=[field("Part", structure=root.id)])
        for n, root in enumerate(roots)
    ]
    return protocol_of(structure("Any", field("Pick", 8), field("Body")), *picks, *parts.values())


def damaged(messages, count, seed=1):
    """Copies with a few octets changed, of which a third are cut short too."""
    draw, messages = random.Random(seed), list(messages)
    for _ in range(count):
        octets = bytearray(draw.choice(messages))
        for _ in range(draw.randint(1, 3)):
            value = draw.choice([0, 1, 2, 4, 6, 0x80, 0xC0, 0xFF, draw.randrange(256)])
            octets[draw.randrange(len(octets))] = value
        yield bytes(octets[: draw.randint(1, len(octets))] if draw.random() < 1 / 3 else octets)
