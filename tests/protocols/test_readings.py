"""What a decoded message says beyond where its fields end: names, meanings, what it explains."""

from dataclasses import replace

import pytest
from protocols.drawn_documents import all_of, drawing, link, section, specification_of, values_in

from spacy_proto.protocols.links.build import build_protocol
from spacy_proto.protocols.links.cases.code_lists import code_lists
from spacy_proto.protocols.protocol import Protocol

HEADER = section(
    "2.  Message Header",
    drawing("Version/8 | Crop/8 | Length/16", "Options"),
    "Length: The length of the whole message in octets, including this header.",
)
OPTIONS = section(
    "3.  Options",
    drawing("Type/8 | Length/8 | Value"),
    "Length: The length of the Value field in octets.",
)


def case(number, title, code, boxes, *text):
    figure = drawing(f"Type = {code}/8 | Length/8 | {boxes}")
    return section(f"{number}.  {title}", *text, figure)


APPLE = case("3.1", "Apple Option", 1, "Weight/16")
PEAR = case("3.2", "Pear Option", 2, "Height/16")


def written(folder, *sections):
    path = folder / "rfc9999.txt"
    path.write_text("\n\n".join(["Request for Comments: 9999", *sections]) + "\n")
    return specification_of(path)


def test_an_item_of_no_known_type_is_one_item_and_its_value_is_not_explained(tmp_path):
    protocol = link(tmp_path, HEADER, OPTIONS, APPLE, PEAR)
    message = protocol.decode(bytes.fromhex("0100000b" + "01020007" + "6301aa"))
    assert [each.name for each in message.fields[3:]] == ["Apple Option", "Option"]
    assert [(each.name, each.bits) for each in message.unexplained] == [("Value", 8)]
    assert message.explained_bits == message.bits - 8


def test_a_list_in_the_section_of_a_one_octet_case_names_its_values(tmp_path):
    colours = "Value   Colour\n-----   ------\n  1     Green\n  2     Purple\n  3     Golden"
    plum = case("3.3", "Plum Option", 3, "Skin/8", colours)
    protocol = link(tmp_path, HEADER, OPTIONS, APPLE, PEAR, plum)
    skin = protocol.decode(bytes.fromhex("01000007" + "030102")).fields[-1].fields[-1]
    assert (skin.name, skin.meaning) == ("Skin", "Purple")


def test_numbered_boxes_before_an_open_end_are_a_list(tmp_path):
    figure = (
        " Code   Len        Grower 1                Grower 2\n"
        "+-----+-----+-----+-----+-----+-----+-----+-----+--\n"
        "|  7  |  n  |  g1 |  g2 |  g3 |  g4 |  g1 |  g2 |  ...\n"
        "+-----+-----+-----+-----+-----+-----+-----+-----+--"
    )
    protocol = link(tmp_path, section("2.  Growers Option", figure))
    for growers in ([1], [1, 2, 3]):
        data = bytes([7, 4 * len(growers)]) + b"".join(n.to_bytes(4) for n in growers)
        assert len(all_of("Grower", values_in(protocol, data.hex()))) == len(growers)


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("1   Apple\n2   Pear\n3 to 62   Unassigned", [(1, "Apple"), (2, "Pear")]),
        ("1   Apple\n2   Pear\n8 octets.  That is the unit.", [(1, "Apple"), (2, "Pear")]),
        ("00 - skip it\n01 - drop it\n10 - report it\n11 - keep it", []),
    ],
)
def test_ranges_amounts_and_bits_are_no_names_of_types(tmp_path, rows, names):
    lists = code_lists(written(tmp_path, section("2.  Types", rows)))
    assert [pair for each in lists for pair in each.names] == names


def test_the_lower_layer_in_a_title_is_not_its_subject(tmp_path):
    frame = section("2.  Ethernet Header", drawing("To/32", "From/32", "Ether Type/16 | Tag/16"))
    crate = section("3.  Crate", drawing("Crop/8 | Weight/8 | Length/16"))
    specification = replace(written(tmp_path, frame, crate), title="Fruit over Ethernet")
    assert build_protocol([specification]).root == "crate"


def test_a_series_of_addresses_holds_no_structure_that_is_named_like_them(tmp_path):
    route = section(
        "3.  Route",
        drawing("Type/8 | Pointer/8 | Stops"),
        "Stops: A series of orchard addresses.",
    )
    protocol = link(tmp_path, route, HEADER.replace("2.  Message", "4.  Orchard"))
    assert protocol.structures[protocol.root].fields[-1].structure is None


def test_octets_that_take_the_room_of_a_later_structure_are_not_explained():
    protocol = Protocol.from_yaml(
        """
        schema: 1
        root: outline
        structures:
          outline: {fields: [{name: Header}, {name: Crates, structure: crate, repeats: true}]}
          crate: {fields: [{name: Weight, bits: 8}]}
        """
    )
    assert protocol.decode(b"apples").explained_bits == 0


def test_groups_take_no_name_or_meaning_that_misleads():
    protocol = Protocol.from_yaml(
        """
        schema: 1
        root: report
        structures:
          report:
            name: Report
            fields:
            - {name: Marks, structure: marks}
            - {id: trees, name: "Tree [1]", structure: tree, repeats: true}
          marks: {name: Format of the marks field, fields: [{name: Ripe, bits: 8}]}
          tree: {name: Report, fields: [{name: Height, bits: 8}]}
        """
    )
    marks, trees = protocol.decode(b"123").fields
    assert (marks.meaning, [each.name for each in trees.fields]) == (None, ["Tree", "Tree"])


@pytest.mark.parametrize(
    ("rfc", "root"),
    [(2516, "ethernet_payload"), (3550, "rtp_fixed_header_fields"), (9260, "sctp_common_header")],
)
def test_the_first_header_is_no_outline_lower_layer_or_companion(rfcs, rfc, root):
    assert build_protocol([specification_of(rfcs / f"rfc{rfc}.txt")]).root == root
