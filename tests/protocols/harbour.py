"""A made-up protocol with every kind of link, and messages of it."""

import struct

from spacy_proto import Protocol
from spacy_proto.model.protocol import (
    OUTER_TYPE,
    ChecksumRule,
    Measure,
    ProtocolField,
    Structure,
    equal_to,
)


def field(name, bits=None, **more):
    more.setdefault("type", "unsigned" if bits else "octets")
    return ProtocolField(id=name.lower().replace(" ", "_"), name=name, bits=bits, **more)


def structure(name, *fields):
    return Structure(id=name.lower().replace(" ", "_"), name=name, fields=list(fields))


def case(name, general, when, **replaces):
    tests = {key: [x] if isinstance(x, tuple) else equal_to(x) for key, x in when.items()}
    made = structure(name)
    made.case_of, made.when, made.replaces = general, tests, replaces
    return made


def length(first, last, bits=8, name="Length", **more):
    return field(name, bits, category="length", measures=Measure(first=first, last=last), **more)


def when(name, value):
    return [{name: equal_to(value)}]


STRUCTURES = [
    structure(
        "Packet",
        field("Kind", 8),
        field("Flags", 8),
        length("kind", "body", 16),
        field("Checksum", 16, checksum=ChecksumRule(last="body")),
        field("Body", type="unknown"),
    ),
    # A list of options with an end marker, one-octet options, and options within options
    case(
        "Hail",
        "packet",
        {"kind": 1},
        flags=[field("Urgent", 1), field("Spare", 7)],
        body=[
            field("Pilot", 32, type="ipv4", when=when("urgent", 1)),
            field("Options", structure="option", repeats=True, until={"type": equal_to(255)}),
        ],
    ),
    structure("Option", field("Type", 8), length("value", "value"), field("Value", type="unknown")),
    case("Filler", "option", {"type": (0, 3)}, length=[], value=[]),
    case("End", "option", {"type": 255}, length=[], value=[]),
    case("Tide", "option", {"type": 4}, value=[field("Height", 16, type="signed")]),
    case("Ship", "option", {"type": 5}, value=[field("Ship Name", type="text")]),
    case("Convoy", "option", {"type": 6}, value=[field("Ships", structure="option", repeats=True)]),
    case("Phone", "option", {"type": 7}, value=[field("Digits", type="bcd")]),
    case("Wind", "option", {"type": 8}, value=[field("Speed", 32, type="float")]),
    # A counted list of padded items, whose length is wider under a flag
    case(
        "Manifest",
        "packet",
        {"kind": 2},
        body=[
            field("Crate Count", 16),
            field("Crates", structure="crate", repeats=True, count="crate_count"),
            field("Owner", structure="party"),
        ],
    ),
    structure(
        "Crate",
        field("Large", 1),
        field("Goods", 7),
        length("content", "content", when=when("large", 0)),
        length("content", "content", 16, "Long Length", when=when("large", 1)),
        field("Content"),
        field("Padding", pads_to_bits=32, category="padding"),
    ),
    # Cases whose key follows a field of no fixed size
    structure(
        "Party",
        field("Host", type="labels"),
        field("Role", 8),
        length("details", "details"),
        field("Details", type="unknown"),
    ),
    case("Agent", "party", {"role": 1}, details=[field("Address", type="address")]),
    # A chain, in which each link names the next one's type
    case(
        "Voyage",
        "packet",
        {"kind": 3},
        body=[
            field("First Leg", 8),
            field("Legs", structure="leg", repeats=True, type_from="first_leg", next_type="next"),
        ],
    ),
    structure("Leg", field("Next", 8), length("next", "data"), field("Data", type="unknown")),
    case("Crossing", "leg", {OUTER_TYPE: 1}, data=[field("Miles", 16)]),
    case("Stops", "leg", {OUTER_TYPE: 2}, data=[field("Berths", 8, repeats=True)]),
]
HARBOUR = Protocol("Harbour", "packet", {each.id: each for each in STRUCTURES})


def packet(kind, flags, body):
    def with_sum(checksum):
        return struct.pack(">BBHH", kind, flags, 6 + len(body), checksum) + body

    padded = with_sum(0) + b"\0" * (len(body) % 2)
    return with_sum(-sum(struct.unpack(f">{len(padded) // 2}H", padded)) % 0xFFFF)


def option(kind, value):
    return bytes([kind, len(value)]) + value


CONVOY = option(6, option(5, b"Gull") + option(6, option(4, b"\xff\xfe")))
OPTIONS = b"\x02" + CONVOY + option(7, b"\x21\xf3") + option(8, b"\x40\x20\0\0") + option(99, b"??")
MESSAGES = {
    "hail": packet(1, 0x80, bytes([192, 0, 2, 1]) + OPTIONS + b"\xff\0\0"),
    "longer option": packet(1, 0, option(4, b"\0\x07later") + option(5, b"Tern")),
    "manifest": packet(
        2,
        0,
        b"\0\x02" + b"\x01\x03tea\0\0\0" + b"\x82\0\x01x" + b"\x04port\0\x01\x04\xc0\0\x02\x09",
    ),
    "voyage": packet(3, 0, b"\x01" + b"\x09\x04\x01\x00" + b"\x02\x03?" + b"\0\x04\x05\x06"),
    "unknown kind": packet(9, 0, b"??"),
}
