"""The facts that the generators work from, each with its line."""

import pytest
from layouts.drawing import KIND_AND_HOPS, layouts_of, ruled

from spacy_proto import Checksum, Extent, Stated
from spacy_proto.layouts import find_layouts
from spacy_proto.readers import read_file

HEADER = "|     Kind      |    Length     |"
SUMMED = ("|           Checksum            |", "-", "|             Hops              |")


def fields(*rows, said):
    (layout,) = layouts_of(ruled(*rows, after=said))
    return {field.name: field for field in layout.fields}


def real(rfcs, number):
    return [each.layout for each in find_layouts(read_file(rfcs / f"rfc{number}.txt").blocks)[0]]


@pytest.mark.parametrize(
    ("said", "includes"),
    [
        ("The length of the whole message in octets.", (0, 1)),
        ("The size in octets of the payload, without this header.", ()),
        ("The size of the report in octets, including header and data.", (0, 1)),
    ],
)
def test_a_header_that_is_drawn_alone_measures_its_payload(said, includes):
    extent = fields(HEADER, said=f"Length: {said}\n")["Length"].measures
    assert extent == Extent(includes=includes, unit_bits=8, payload=True, page=1, line=7)


def test_the_length_of_a_carried_packet_is_not_the_figures_own():
    said = "Length: The length of the upper-layer packet in octets, including its header.\n"
    assert fields(HEADER, said=said)["Length"].measures is None


def test_the_length_of_the_message_is_assumed_to_count_its_header():
    rows = (KIND_AND_HOPS, "-", f"|{'Length':^31}|", "-", f"~{'Motto':^31}~")
    extent = fields(*rows, said="Length: The length of the Lamp message.\n")["Length"].measures
    assert (extent.includes, extent.unit_bits, extent.assumed) == ((0, 1, 2, 3), None, True)


def test_an_abbreviation_does_not_cut_a_lengths_sentence():
    said = "Length: The length of the entire option (incl. Type and Length) in octets.\n"
    extent = fields(HEADER, "-", "~             Motto             ~", said=said)["Length"].measures
    assert (extent.includes, extent.unit_bits) == ((0, 1, 2), 8)


def test_a_checksum_has_its_coverage_and_the_line_that_defines_it():
    said = (
        "Checksum: It finds errors.\n"
        "   It is the Internet checksum of the packet, excluding the Hops field.\n"
        "   For IPv6, a pseudo-header counts too.\n"
    )
    expected = Checksum(includes=(0,), payload=True, pseudo_header="ipv6", page=1, line=10)
    assert fields(*SUMMED, said=said)["Checksum"].checksum == expected


@pytest.mark.parametrize(
    ("name", "said", "key", "value"),
    [
        ("Lamp Codes", "A list of 16-bit codes.", "item_bits", 16),
        ("Padding", "Zeros up to a four-octet boundary.", "pads_to_bits", 32),
        ("Peer", "The hardware address of the lamp.", "value_type", "link-address"),
        ("Modes", "A bit mask of what the lamp can do.", "value_type", "flags"),
    ],
)
def test_what_a_box_holds(name, said, key, value):
    side = "|" if key == "value_type" else "~"
    found = fields(HEADER, "-", f"{side}{name:^31}{side}", said=f"{name}: {said}\n")
    assert getattr(found[name], key) == Stated(value, 1, 9)


@pytest.mark.parametrize(
    "said",
    [
        "A 16-bit field that numbers the lamp.",
        "A 16 bit field that numbers the lamp.",
        "It is present if the V bit is set in the Lamp Flags field.",
        "The number of instances of the MAC Address field.",
    ],
)
def test_a_width_or_another_fields_name_is_no_type_of_value(said):
    serial = fields(f"|{'Serial':^31}|", "-", HEADER, said=f"Serial: {said}\n")["Serial"]
    assert serial.description
    assert serial.value_type is None


@pytest.mark.parametrize(("number", "protocol"), [(253, 253), (999, None)])
def test_a_pseudo_headers_protocol_fits_an_octet(number, protocol):
    said = (
        "Checksum: The Internet checksum of the packet and\n"
        f"   a pseudo-header whose protocol is {number}.\n"
    )
    assert fields(*SUMMED, said=said)["Checksum"].checksum.protocol == protocol


def test_ipv4s_total_length_and_checksum(rfcs):
    header = next(layout for layout in real(rfcs, 791) if layout.first_line == 836)
    named = {field.name: field for field in header.fields}
    total, checksum = named["Total Length"].measures, named["Header Checksum"].checksum
    everything = tuple(range(len(header.fields)))
    assert (total.includes, total.unit_bits, total.payload) == (everything, 8, True)
    assert (checksum.includes, checksum.payload) == (everything, False)
    assert total.line >= named["Total Length"].description.line


def test_prose_does_not_make_a_list_of_what_a_notation_declares_once(rfcs):
    members = [field for layout in real(rfcs, 8446) for field in layout.fields]
    assert {field.repeats for field in members if field.name == "EncryptedExtensions"} == {False}
    assert any(field.repeats for field in members if field.name == "cipher_suites")


def test_a_members_description_does_not_overrule_its_declaration():
    text = (
        "   struct {\n       opaque motto<0..9>;\n       LampSettings settings;\n   } Lamp;\n\n"
        "   settings:  A list of settings.  This field is optional.\n"
    )
    settings = layouts_of(text)[0].fields[1]
    assert settings.description
    assert (settings.repeats, settings.optional) == (False, False)
