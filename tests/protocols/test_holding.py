import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from protocols.drawn_documents import all_of, drawing, link, section, specification_of, values_in

from spacy_proto.protocols.links.build import build_protocol
from spacy_proto.protocols.links.holding.words import is_plural, words_of

WHOLE = "Length: The length of the whole message in octets, including this header."
OF_VALUE = "Length: The length of the Value field in octets."


def header(*rows, text=(), title="Message Header"):
    return section(f"2.1.  {title}", drawing("Version/8 | Crop/8 | Length/16", *rows), WHOLE, *text)


def general(noun, *text, number="3"):
    return section(f"{number}.  {noun} Format", drawing("Type/8 | Length/8 | Value"), *text)


def fixed_case(number, title, code, length, *text):
    figure = drawing(f"Type = {code}/8 | Length = {length}/8 | Weight/16")
    return section(f"{number}.  {title}", figure, *text)


@pytest.mark.parametrize(
    ("name", "words", "plural"),
    [
        ("Optional Fruit Sub-TLVs (variable)", ("fruit", "subtlv"), True),
        ("zero or more Addresses", ("address",), True),
        ("Format of the Type-Length-Value Encoding", ("tlv",), False),
        ("<Entries>", ("entry",), True),
        ("Tree Status", ("tree", "status"), False),
    ],
)
def test_names_are_compared_by_the_words_that_matter(name, words, plural):
    assert (words_of(name), is_plural(name)) == (words, plural)


def test_a_list_holds_the_items_of_its_name_and_keeps_unknown_types(tmp_path):
    protocol = link(
        tmp_path,
        header("Options"),
        general("Option", OF_VALUE),
        fixed_case("3.1", "Apple Option", 1, 2),
        fixed_case("3.2", "Pear Option", 2, 2),
    )
    values = values_in(protocol, "0100000f" + "01020007" + "6301aa" + "02020009")
    assert (all_of("Weight", values), all_of("Value", values)) == ([7, 9], ["aa"])
    assert protocol.structures[protocol.root].fields[-1].link_at.source == "rfc9999.txt"


@pytest.mark.parametrize(("length", "body"), [(4, "6303aa"), (2, "6301aa"), (1, "6301aa00")])
def test_a_length_rule_is_worked_out_from_cases_of_a_fixed_size(tmp_path, length, body):
    protocol = link(
        tmp_path,
        header("Options"),
        general("Option"),
        fixed_case("3.1", "Apple Option", 1, length),
        fixed_case("3.2", "Pear Option", 2, length),
    )
    message = f"0100{8 + len(body) // 2:04x}{body}02{length:02x}0009"
    assert all_of("Weight", values_in(protocol, message)) == [9]


@pytest.mark.parametrize(
    ("sentence", "items"),
    [
        ("An attribute is padded with zeros to a multiple of 4 octets.", "0101aa00" + "0201bb00"),
        ("Attributes are not padded to a multiple of 4 octets.", "0101aa" + "0201bb"),
    ],
)
def test_undrawn_items_follow_the_header_with_their_padding(tmp_path, sentence, items):
    protocol = link(
        tmp_path,
        header(text=["A message is this header followed by zero or more attributes."]),
        general("Attribute", OF_VALUE, sentence),
    )
    values = values_in(protocol, f"0100{4 + len(items) // 2:04x}{items}")
    assert all_of("Value", values) == ["aa", "bb"]


def test_the_figure_of_one_option_is_not_taken_for_all(tmp_path):
    protocol = link(tmp_path, header("Options"), fixed_case("3", "Apple Option", 1, 2))
    assert not any(field.structure for field in protocol.structures[protocol.root].fields)


def test_an_end_marker_stops_a_list(tmp_path):
    protocol = link(
        tmp_path,
        header("Options"),
        general("Option", OF_VALUE),
        fixed_case("3.1", "Apple Option", 1, 2),
        section("3.2.  End Option", drawing("Type = 255/8")),
    )
    values = values_in(protocol, "0100000c" + "01020007" + "ff" + "010203")
    assert (all_of("Weight", values), all_of("Padding", values)) == ([7], ["010203"])


def test_sub_tlvs_follow_the_fields_of_a_case_that_allows_them(tmp_path):
    protocol = link(
        tmp_path,
        header("TLVs"),
        general("TLV", OF_VALUE),
        fixed_case("3.1", "Apple TLV", 1, "n", "This TLV may end with sub-TLVs."),
        fixed_case("3.2", "Pear TLV", 2, "n", "This TLV has no sub-TLVs."),
        general("Sub-TLV", OF_VALUE, number="4"),
    )
    values = values_in(protocol, "01000012" + "010500070901aa" + "020500080901bb")
    assert (all_of("Value", values), all_of("Rest", values)) == (["aa"], ["0901bb"])


def test_counts_in_a_header_give_sections_whose_names_are_labels(tmp_path):
    protocol = link(
        tmp_path,
        section(
            "2.1.  Header",
            drawing("TCOUNT/16 | SCOUNT/16"),
            "TCOUNT: The number of tree records in the planted section.",
            "SCOUNT: The number of tree records in the felled section.",
        ),
        section(
            "2.2.  Tree Record",
            drawing("GROWER", "Height/32"),
            "GROWER: A domain name, written as a sequence of labels.",
            "Height: In centimetres.",
        ),
    )
    decoded = protocol.decode(bytes.fromhex("00010001" + "01610000000005" + "0000000006"))
    assert [each.name for each in decoded.fields[2:]] == ["Planted section", "Felled section"]
    assert decoded.fields[2].fields[0].fields[0].value.rstrip(".") == "a"


def test_a_flag_announces_a_section(tmp_path):
    protocol = link(
        tmp_path,
        section(
            "2.1.  Header",
            drawing("S/1 | Reserved/15 | Row/16"),
            "S: If set, the Seal Section is present.",
        ),
        section("2.2.  Seal Section", drawing("Seal Type/8 | Length/8 | Value"), OF_VALUE),
    )
    assert all_of("Value", values_in(protocol, "80000001" + "0101aa")) == ["aa"]
    assert all_of("Value", values_in(protocol, "00000001" + "0101aa")) == []


def test_each_link_of_a_chain_names_the_next(tmp_path):
    opening = "Next Block/8 | Reserved/8 | Block Length/16"
    protocol = link(
        tmp_path,
        section("2.1.  Header", drawing("Next Block/8 | Version/8 | Row/16")),
        section(
            "3.  Generic Block Header",
            drawing(opening),
            "Next Block: The type of the next block, or zero.",
            "Apple Block      1\nPear Block       2\nPlum Block       3",
            "Block Length: The length of the block in octets, including this header.",
        ),
        section("3.1.  Apple Block", drawing(opening, "Apples/32")),
        section("3.2.  Pear Block", drawing(opening, "Pears/32")),
    )
    values = values_in(protocol, "02010000" + "0100000800000005" + "0000000800000006")
    assert (all_of("Pears", values), all_of("Apples", values)) == ([5], [6])


def test_a_field_in_a_named_format_has_the_size_of_its_address_family(tmp_path):
    protocol = link(
        tmp_path,
        section("2.  Header", drawing("Version/32", "Grower (Tagged-Address format)", "Row/32")),
        section("3.  Tagged Address", drawing("Address Family/16 | Address")),
    )
    for address, shown in (("0001c0000201", "192.0.2.1"), ("0002" + "00" * 15 + "01", "::1")):
        values = values_in(protocol, f"00000001{address}00000007")
        assert values[-2:] == [("Address", shown), ("Row", 7)]


def test_another_figure_spells_out_the_bits_of_a_field(tmp_path):
    protocol = link(
        tmp_path,
        section(
            "2.  Header",
            drawing("Row/16 | Tree Marks/16"),
            "Row: Where the tree stands.",
            "Tree Marks: These are laid out as follows:",
            drawing("R/1 | Age/7 | Soil/8"),
        ),
    )
    assert values_in(protocol, "00018502")[1:] == [("R", 1), ("Age", 5), ("Soil", 2)]


def test_an_item_that_only_prose_describes_is_made(tmp_path):
    protocol = link(
        tmp_path,
        header("Optional TLVs"),
        section(
            "3.  TLV Format",
            "A TLV has a 2-octet type, a 2-octet length and a value. "
            "The Length field counts the octets of the value.",
        ),
    )
    values = values_in(protocol, "0100000e" + "00070001aa" + "00080001bb")
    assert (all_of("Type", values), all_of("Value", values)) == ([7, 8], ["aa", "bb"])


def test_a_bracket_in_the_margin_repeats_its_rows(tmp_path):
    lines = drawing("Version/16 | Tree Count/16", "Height/32", "Girth/32", "Row/32").split("\n")
    lines[5:8] = [f"{line} {mark}" for line, mark in zip(lines[5:8], "\\|/", strict=True)]
    protocol = link(tmp_path, section("2.  Header", "\n".join(lines)))
    values = values_in(protocol, "00010002" + "".join(f"{n:08x}" for n in range(1, 6)))
    assert [all_of(name, values) for name in ("Height", "Girth", "Row")] == [[1, 3], [2, 4], [5]]


def test_a_length_is_wider_after_an_escape_and_a_drawn_octet_ends_the_list(tmp_path):
    protocol = link(
        tmp_path,
        section("2.  Message", drawing("Version/32", "Options", "1 1 1 1 1 1 1 1/8 | Payload")),
        section(
            "2.1.  Option Format",
            drawing("Kind/4 | Length/4", "Length (extended)", "Value"),
            "Kind: What the option is for.",
            "Length: The octets of the value. If 14, an 8-bit unsigned integer follows, "
            "which is that length minus 14.",
        ),
    )
    values = values_in(protocol, "00000001" + "11aa" + "2e01" + "bb" * 15 + "ff" + "cc")
    assert (all_of("Value", values), all_of("Payload", values)) == (["aa", "bb" * 15], ["cc"])


def test_the_vectors_of_a_struct_are_a_length_and_a_list(tmp_path):
    orchard = "struct {\n    uint16 rows<0..255>;\n    Tree trees<0..2^16-1>;\n} Orchard;"
    tree = "struct {\n    uint8 age;\n    opaque name<0..255>;\n} Tree;"
    protocol = link(tmp_path, section("2.  Orchards", orchard), section("3.  Trees", tree))
    values = values_in(protocol, "0400010002" + "0005" + "0701aa" + "0800")
    assert [all_of(name, values) for name in ("rows", "age", "name")] == [[1, 2], [7, 8], ["aa"]]


def test_packets_that_are_sent_together_are_a_list(tmp_path):
    def packet(number, title, code):
        figure = drawing(f"Version/8 | Type = {code}/8 | Length/16", f"{title}s/32")
        return section(f"{number}.  {title} Crop Packet", figure, WHOLE)

    protocol = link(
        tmp_path,
        section(
            "2.  Crop Packet",
            drawing("Version/8 | Type/8 | Length/16"),
            WHOLE,
            "Several crop packets may be concatenated in one datagram.",
        ),
        packet("2.1", "Apple", 1),
        packet("2.2", "Pear", 2),
    )
    values = values_in(protocol, "0101000800000005" + "0102000800000006")
    assert (all_of("Apples", values), all_of("Pears", values)) == ([5], [6])


NAMES = ["Options", "TLVs", "Value", "Type/8 | Length/8 | Count/16", "Next Option/8 | Length/24"]
NAMES += ["Option Header/32", "AFI/16 | Address", "Prefix Length/8 | Prefix", "Padding", "Flags/32"]
TITLES = ["Option", "TLV", "Sub-TLV", "Common Header", "End Option", "Option Header", "Flags"]
FIGURES = st.tuples(st.sampled_from(TITLES), st.lists(st.sampled_from(NAMES), max_size=3))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(FIGURES, min_size=1, max_size=4), st.binary(max_size=30))
def test_any_figures_link_to_a_sound_model(tmp_path_factory, figures, data):
    said = "The header is followed by options, each padded to a multiple of 4 octets."
    sections = [
        section(f"2.{n}.  {title}", drawing("Type/16 | Length/16", *rows), said)
        for n, (title, rows) in enumerate(figures, 1)
    ]
    decoded = link(tmp_path_factory.mktemp("any"), *sections).decode(data)
    assert all(each.offset + each.bits <= 8 * len(data) for each in decoded.fields)


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("Babel", 0.95),
        ("IKEv2", 0.95),
        ("DNS", 0.8),
        ("OSPFv2", 0.83),
        ("PIM", 0.8),
        ("BGP", 0.7),
        ("DHCP", 0.85),
    ],
)
def test_real_messages_have_the_fields_that_tshark_finds(mirror, rfcs, name, least):
    def places(fields):
        for each in fields:
            yield each.offset, each.bits
            yield from places(each.fields)

    rows = map(json.loads, (mirror / "labels/protocols.jsonl").read_text().splitlines())
    row = next(each for each in rows if each["protocol"] == name)
    specifications = [specification_of(rfcs / f"rfc{number}.txt") for number in row["rfcs"]]
    protocol = build_protocol(specifications, row["line"])
    found = []
    for message in row["messages"]:
        ours = set(places(protocol.decode(bytes.fromhex(message["hex"])).fields))
        found += [(start, bits) in ours for start, bits, _ in message["fields"]]
    assert sum(found) / len(found) >= least


def test_sentences_say_what_a_set_and_its_records_consist_of(tmp_path):
    protocol = link(
        tmp_path,
        header(text=["A message is this header followed by one or more Sets."]),
        section(
            "2.2.  Set Header",
            drawing("Set ID/16 | Length/16"),
            "Set ID: The value 2 is reserved for Row Sets.",
            "Length: The length of the Set in octets, including the Set Header.",
            "A Row Set contains only Row Records.",
        ),
        section(
            "2.3.  Row Record Header",
            "A record is a Row Record Header and one or more Tree Marks.",
            drawing("Row/16 | Mark Count/16"),
        ),
        section("2.4.  Tree Mark", drawing("Age/16 | Girth/16")),
    )
    values = values_in(protocol, "01000014" + "00020010" + "00090002" + "00010002" + "00030004")
    assert (all_of("Row", values), all_of("Girth", values)) == ([9], [2, 4])


def test_a_length_counts_the_units_that_its_entry_names(tmp_path):
    protocol = link(
        tmp_path,
        section("2.1.  Header", drawing("Opt Len/8 | Row/24", "Options")),
        section("2.2.  Uses", "Orchards are many."),
        section("2.3.  Fields", "Opt Len (8 bits): The options, in 4-byte multiples."),
        general("Option", OF_VALUE),
    )
    assert all_of("Value", values_in(protocol, "01000001" + "0102aabb" + "0101cc")) == ["aabb"]


def test_a_flag_picks_one_of_two_figures_for_a_box(tmp_path):
    protocol = link(
        tmp_path,
        section("2.  Header", drawing("W/1 | Version/31", "Tree Subheader", "Row/32")),
        section(
            "3.  Trees",
            "When W=0, the Tree Subheader is:",
            drawing("Reserved/8 | Age/24"),
            "When W=1, the Tree Subheader is:",
            drawing("Reserved/16 | Girth/16", "Age/32"),
            "Reserved: 8 or 16 bits. Sent as zero.",
        ),
    )
    for message in ("00000001" + "00000005", "80000001" + "0000000100000005"):
        assert values_in(protocol, message + "00000007")[-2:] == [("Age", 5), ("Row", 7)]


def test_a_text_takes_in_its_closing_zero(tmp_path):
    figure = """\
 2 bytes   string   1 byte  string  1 byte
 -----------------------------------------
|  Row   |  Variety  |  0  |  Grower |  0  |
 -----------------------------------------"""
    protocol = link(tmp_path, section("2.  Label", figure))
    decoded = protocol.decode(b"\0\7Cox\0\0")
    shown = [(each.name, each.bits, each.value) for each in decoded.fields]
    assert shown == [("Row", 16, 7), ("Variety", 32, "Cox"), ("Grower", 8, "")]
    assert (decoded.problems, decoded.explained_bits) == ([], 56)
    cut = protocol.decode(b"\0\7Cox")
    assert cut.problems and cut.fields[-1].bits == 24


def test_a_listed_value_picks_the_figure_of_a_field_in_every_message(tmp_path):
    protocol = link(
        tmp_path,
        section("2.  Common Header", drawing("Type/8 | Row/8 | Seal Kind/16", "Seal/32")),
        section("2.1.  Pick Message", drawing("1/8 | Row/8 | Seal Kind/16", "Seal/32", "Age/32")),
        section("2.2.  Prune Message", drawing("2/8 | Row/8 | Seal Kind/16", "Seal/32", "Cut/32")),
        section("5.  Seals", "Seal Kind   Meaning\n0           Plain seal\n3           Wax seal"),
        section(
            "5.1.  Wax seal",
            drawing("Colour/8 | Stamp/24"),
            "         Figure 9: Use of the Seal field with wax\n",
        ),
    )
    waxed = values_in(protocol, "01000003" + "05000006" + "00000007")
    assert waxed[-3:] == [("Colour", 5), ("Stamp", 6), ("Age", 7)]
    assert all_of("Stamp", values_in(protocol, "09000003" + "05000006")) == [6]
    assert not all_of("Stamp", values_in(protocol, "01000000" + "05000006" + "00000007"))


def test_a_wide_box_has_a_link_address_and_padding_where_its_length_says(tmp_path):
    protocol = link(
        tmp_path,
        section(
            "2.  Header",
            drawing("Row/24 | Used/8") + "\n|" + "Picker (8)".center(63) + "|\n" + "+-" * 32 + "+",
            "Used: The hardware address length.",
            "Picker (8 octets): The picker's hardware address.",
        ),
    )
    assert values_in(protocol, "00000106" + "0102030405060000")[2][1] == "01:02:03:04:05:06"
    assert len(values_in(protocol, "00000108" + "0102030405060708")) == 3


@pytest.mark.parametrize(
    ("counts", "run", "trees"),
    [("trees", "010200070009", [7, 9]), ("octets", "010400070009", ["00070009"])],
)
def test_a_value_may_be_tuples_that_only_prose_gives(tmp_path, counts, run, trees):
    protocol = link(
        tmp_path,
        header("Options"),
        general(
            "Option",
            OF_VALUE,
            "Walk (Type 2):",
            "It is made of runs.  Each run is a triple <run type, run length, run value>.",
            "The run type is a 1-octet field.",
            f"The run length is a 1-octet field with the number of {counts} in the run.",
            "The run value has trees, each a 2-octet number.",
        ),
    )
    values = values_in(protocol, "01000012" + "020c" + 2 * run)
    assert all_of("run value", values) == 2 * trees


def test_a_payload_that_is_said_to_be_something_else_has_no_items(tmp_path):
    protocol = link(
        tmp_path,
        section("2.  Header", drawing("Row/8 | Code/8 | Length/16", "Payload"), WHOLE),
        general("Tag", "The payload contains zero or more tags.", OF_VALUE),
        section("4.  Harvest", "The Code is set to 0x00.  The payload contains a crate frame."),
    )
    assert all_of("Value", values_in(protocol, "01090007" + "0101aa")) == ["aa"]
    assert values_in(protocol, "01000007" + "c021aa")[-1] == ("crate frame", "c021aa")


def test_a_count_that_ends_its_figure_counts_the_item_that_is_drawn_next(tmp_path):
    protocol = link(
        tmp_path,
        section(
            "2.  Common Header",
            drawing("Version/8 | Type/8 | Length/16"),
            "Type: The kind of message.",
            "   1 - Statistics Report\n   2 - Prune",
            WHOLE,
        ),
        section(
            "2.1.  Stats Reports",
            drawing("Stats Count/32"),
            "Each tally is encoded as follows:",
            drawing("Tally Type/8 | Tally Len/8 | Tally Data"),
        ),
        section("2.2.  Prune", drawing("Cut/32")),
    )
    values = values_in(protocol, "0101000e" + "00000002" + "0101aa" + "0201bb")
    assert all_of("Tally Data", values) == ["aa", "bb"]


def test_items_with_a_type_and_no_length_are_drawn_one_kind_at_a_time(tmp_path):
    protocol = link(
        tmp_path,
        header(
            "Plot Element 1/32",
            "Plot Element n/32",
            text=[
                "Name      Type    Value\nWhole     0x01    No value.\nStrip     0x02    Below.",
                "Strip Plot Element encoding:",
                drawing("Strip (2)/8 | Row/16 | PreLen/8", "Prefix/32"),
                "Prefix: As many bits as PreLen says.",
            ],
        ),
    )
    values = values_in(protocol, "01000010" + "02000710aabb" + "01" + "02000808cc")
    assert (all_of("Type", values), all_of("Prefix", values)) == ([2, 1, 2], ["aabb", "cc"])
