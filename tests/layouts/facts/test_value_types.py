"""Types of value, checksums' algorithms and conditions on flags, up to the decoded value."""

import pytest
from layouts.drawing import KIND_AND_HOPS, layouts_of, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.protocols.figures.structures import Structures
from spacy_proto.readers import read_bytes


def figure(name, bits, said=""):
    """A Kind and Hops, and then one field."""
    rows = [f"~{name:^31}~"] if bits is None else [f"|{name:^31}|"]
    rows += [f"+{'':31}+", f"|{'':31}|"] * ((bits or 16) // 16 - 1)
    return ruled(KIND_AND_HOPS, "-", *rows, after=said and f"{name}: {said}\n")


@pytest.mark.parametrize(
    ("name", "bits", "said", "fact", "kind"),
    [
        ("Tilt", 16, "A signed integer, in degrees.", "signed", "signed"),
        ("Tilt", 16, "The angle. It is sent in two's complement.", "signed", "signed"),
        ("Tilt", 32, "It shall be encoded as a signed32 value.", "signed", "signed"),
        ("Tilt", 16, "An unsigned integer.", None, "unsigned"),
        ("Tilt", 16, "A signed number, as a sign and a magnitude.", None, "unsigned"),
        ("Serial", 16, "Numbers the signed message.", None, "unsigned"),
        ("Serial", 16, "The value is signed by the lamp.", None, "unsigned"),
        ("Glow", 32, "Lumens, in IEEE floating-point format.", "float", "float"),
        ("Glow", 48, "Lumens, in IEEE floating-point format.", None, "unsigned"),
        ("Motto", None, "A UTF-8 string.", "text", "text"),
        ("Motto", 64, "The lamp's name. It is in ASCII.", "text", "text"),
        ("Motto", None, "Any octets, which may be ASCII.", None, "octets"),
        ("Motto", None, "A hash of the UTF-8 name.", None, "octets"),
        ("Value", None, "Octets. Its format depends on the Kind. Text is UTF-8.", None, "octets"),
        ("Error Text", None, "", "text", "text"),
        ("Caller", None, "TBCD digits.", "bcd", "bcd"),
        ("Router ID", 32, "", "ipv4", "ipv4"),
        ("Subnet Mask", 32, "", "ipv4", "ipv4"),
        ("Router ID", 16, "", None, "unsigned"),
        ("Peer", 128, "The IPv6 address of the other lamp.", "ipv6", "ipv6"),
        ("Peer", 32, "A hash of the IP address.", None, "unsigned"),
        ("Peer IP Address", None, "", "ip-address", "address"),
        ("IP Address Count", 32, "", None, "unsigned"),
        ("Peer", 48, "The MAC address of the other lamp.", "link-address", "mac"),
    ],
)
def test_a_type_of_value_reaches_the_structure(name, bits, said, fact, kind):
    (layout,) = layouts_of(figure(name, bits, said))
    field = layout.fields[-1]
    assert (field.bits, field.value_type and field.value_type.value) == (bits, fact)
    assert Structures().add_layout(layout).fields[-1].type == kind


def test_a_type_has_the_line_that_gives_it():
    (layout,) = layouts_of(figure("Tilt", 16, "The angle.\n   It is a signed value."))
    assert layout.fields[-1].value_type.line == layout.fields[-1].description.line + 1


def test_a_count_stays_a_plain_number():
    rows = (f"|{'N':^31}|", "-", f"|{'Hop 1':^31}|", "-", f"|{'Hop n':^31}|")
    (layout,) = layouts_of(ruled(*rows, after="N: The number of hops, a signed integer.\n"))
    assert (layout.fields[1].count_from.index, layout.fields[0].value_type) == (0, None)


@pytest.mark.parametrize(
    ("bits", "said", "expected"),
    [
        (16, "The Fletcher checksum of the entire message, excluding Kind.", ("fletcher", (1, 2))),
        (32, "The checksum of this packet. Lamps use CRC-32c.", ("crc32c", (0, 1, 2))),
        (32, "The checksum of this packet. Lamps use CRC-32.", None),
        (16, "The checksum of this packet. Lamps use CRC-32c.", None),
        (32, "See Section 2.", ("crc32c", (0, 1, 2))),
    ],
)
def test_a_checksums_algorithm(bits, said, expected):
    text = f"1.  Format\n\n{figure('Lamp Checksum', bits, said)}\n"
    text += "2.  Checksum Rules\n\n   A sender works out the CRC32c of the whole packet.\n"
    (placed,), _ = find_layouts(read_bytes(text.encode(), ".txt", "rfc").blocks)
    checksum = placed.layout.fields[-1].checksum
    assert (checksum and (checksum.algorithm, checksum.includes)) == expected


@pytest.mark.parametrize(
    "said",
    [
        "Stamp: The time. Present if S bit (Bit 0) is one (1).",
        "Stamp: The time. Included in the report if and only if bit S has been set.",
        "S: If set, a Stamp has been included in the report.",
        "S: This bit is set (1) if the 'Stamp' is included in the report.",
    ],
)
def test_a_flag_announces_a_field(said):
    rows = (f"|S|{'Kind':^29}|", "-", f"|{'Stamp (Optional)':^31}|")
    (layout,) = layouts_of(ruled(*rows, after=f"{said}\n"))
    condition = layout.fields[-1].present_if
    assert (condition.indexes, condition.value) == ((0,), 1)
