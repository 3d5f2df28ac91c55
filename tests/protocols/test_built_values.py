"""Links without which generated code would build messages that a receiver drops."""

import pytest
from protocols.drawn_documents import all_of, drawing, link, section, values_in

from spacy_proto.model.protocol import PAYLOAD

SUM = "Checksum: The Internet checksum of"
HEADER = "Type/8 | Crop/8 | Checksum/16"


def summed(tmp_path, said, *sections):
    protocol = link(tmp_path, section("2.  Message Header", drawing(HEADER), *said), *sections)
    return protocol, protocol.structures[protocol.root].fields[2]


@pytest.mark.parametrize(
    ("said", "pseudo_header", "is_assumed"),
    [
        ("the entire message.  It does not include any pseudo header.", None, False),
        ("a pseudo-header, the header and, depending on Crop, some or all data.", "ip", True),
    ],
)
def test_a_checksum_with_reservations_covers_the_message(tmp_path, said, pseudo_header, is_assumed):
    _, field = summed(tmp_path, [f"{SUM} {said}"])
    assert (field.checksum.last, field.checksum.pseudo_header) == (PAYLOAD, pseudo_header)
    assert bool(field.assumed) == is_assumed


@pytest.mark.parametrize(
    "said", ["the first 6 octets of the message.", "the entire message, except for any seals."]
)
def test_a_checksum_of_an_unknown_part_has_no_rule(tmp_path, said):
    assert summed(tmp_path, [f"{SUM} {said}"])[1].checksum is None


@pytest.mark.parametrize(("more", "pseudo_header"), [("", "ip"), ("  It is a CRC.", None)])
def test_a_subsection_gives_a_pseudo_header(tmp_path, more, pseudo_header):
    said = f"Over IPv6, its pseudo header comes first.  Over IPv4, UDP's pseudo header does.{more}"
    _, field = summed(tmp_path, [], section("2.1.  Checksum", said))
    assert (field.checksum and field.checksum.pseudo_header) == pseudo_header


def test_a_pseudo_header_that_is_not_used_gives_no_rule(tmp_path):
    assert summed(tmp_path, ["Checksum: The pseudo header is not used here."])[1].checksum is None


def test_a_checksum_is_defined_in_the_section_around_its_figure(tmp_path):
    entry = (
        "Checksum:",
        "   It is the one's complement sum of the entire packet.  A sum of zero is\n"
        "   sent as all ones.",
        "   It must be there.  The checksum is needed on every packet.\n",
    )
    protocol = link(
        tmp_path,
        section("2.  Packets", "All packets have these fields.", *entry, "Crop:", "   A CRC.\n"),
        section("2.1.  Report", drawing(HEADER), "The Checksum is as in Section 2."),
    )
    rule = protocol.structures[protocol.root].fields[2].checksum
    assert (rule.last, rule.zero_as_ones) == (PAYLOAD, True)


def test_a_checksum_stops_before_what_it_leaves_out_of_one_case(tmp_path):
    said = f"{SUM} the entire message, excluding the Cargo of a Crate message."
    cases = (
        section(f"2.{n}.  {name} Message", drawing(HEADER.replace("/", f" = {n}/", 1), *rows))
        for n, name, rows in [(1, "Crate", ["Weight/32", "Cargo"]), (2, "Sack", ["Size/32"])]
    )
    protocol, field = summed(tmp_path, [said], *cases)
    (own,) = protocol.structures["crate_message"].replaces[field.id]
    assert (field.checksum.last, own.checksum.last) == (PAYLOAD, "weight")
    assert field.id not in protocol.structures["sack_message"].replaces


def test_an_item_is_padded_as_the_format_that_it_cites(tmp_path):
    item, length = drawing("Type/8 | Length/8 | Value"), "Length: The octets in the Value field."
    protocol = link(
        tmp_path,
        section("2.  Message Header", drawing("Version/32", "Complaints")),
        section("3.1.  Option Format", item, length, "It is padded to a multiple of 4 octets."),
        section(
            "4.1.  Complaint Format",
            "A complaint has the format defined in Section 3.1:",
            drawing("Fault/8 | Length/8 | Value"),
            length,
        ),
    )
    values = values_in(protocol, "00000001" + "0101aa00" + "0201bb00")
    assert all_of("Value", values) == ["aa", "bb"]


def test_a_header_without_its_body_has_a_length_that_fits_every_type(tmp_path):
    head = "Crate Type{}/16 | Length/16"
    protocol = link(
        tmp_path,
        section("2.  Inventory Message", drawing("Version/32", "Crate Headers")),
        section(
            "3.  The Crate Header",
            drawing(head.format("")),
            "Length: The length of the whole crate in octets, including this header.",
        ),
        section("3.1.  Apple Crate", drawing(head.format(" = 1"), "Apples/32")),
        section("3.2.  Pear Crate", drawing(head.format(" = 2"), "Pears/32", "Plums/32")),
    )
    held = protocol.structures[protocol.root].fields[-1].structure
    assert protocol.structures[held].fields[-1].constant == 12
    assert all_of("Length", values_in(protocol, "00000001" + "00010008" + "00020063")) == [8, 99]


def test_a_lone_box_that_is_drawn_twice_is_no_case_of_itself(tmp_path):
    box, values = drawing("FAULT CODE/32"), "0x01 = Too dry.\n0x02 = Too wet.\n0x04 = Too cold."
    protocol = link(
        tmp_path,
        section(
            "2.  Object Format",
            drawing("Class/8 | C-Type/8 | Length/16", "(object contents)"),
            "Class: 8 bits.  It gives the object type.",
            "C-Type: 8 bits.  The type within a class.",
        ),
        section("3.  Object Definitions", "All of them follow."),
        section("3.1.  TREE Class", "Class = 1", "o  C-Type = 1, TREE", drawing("Tree/32")),
        section(
            "3.2.  FAULT_CODE Class",
            *("Class = 2", "o  C-Type = 1, SOIL_FAULT", box, values),
            "If a refusal comes with Fault Code 2, the sender tries again later.",
            *("o  C-Type = 2, AIR_FAULT", box, values),
        ),
    )
    assert {each.case_of for each in protocol.structures.values()} == {None, protocol.root}
    assert all_of("FAULT CODE", values_in(protocol, "0202000800000004")) == [4]
