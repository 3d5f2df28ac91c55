"""Links of made-up documents: two headers, grouped items, and sizes that only words give."""

from protocols.drawn_documents import all_of, drawing, link, section, values_in

HEADER = section("2.  Message Header", drawing("Version/8 | Crop/24", "Attributes"))


def attributes(length, *cases):
    figure = drawing("Type/8 | Length/8 | Value")
    return [HEADER, section("3.  Attribute Format", figure, f"Length: {length}"), *cases]


def test_a_flag_picks_the_header_and_an_opcode_what_stands_before_the_options(tmp_path):
    def side(number, name, row):
        rows = ("Version/8 | R/1 | Opcode/7 | " + row, "Opcode-specific data", "Options")
        entries = (
            "R: Indicates Request (0) or Response (1).",
            "Opcode: What to do. The Opcodes are defined in Sections 5 and 6.",
        )
        return section(f"{number}.  {name} Header", drawing(*rows), *entries)

    protocol = link(
        tmp_path,
        side(2, "Request", "Row/16"),
        side(3, "Response", "Spare/8 | Result/8"),
        section("4.  Option Format", drawing("Type/8 | Length/8 | Value")),
        section("5.  PICK Opcode Request", drawing("Basket/32")),
        section("6.  PICK Opcode Response", drawing("Weight/32")),
        section("7.  Opcodes", "Value   Opcode\n-----   ------\n1       PICK\n2       PRUNE"),
    )
    request = dict(values_in(protocol, "01010007" + "00000005" + "0901aa"))
    assert (request["Row"], request["Basket"], request["Value"]) == (7, 5, "aa")
    response = dict(values_in(protocol, "01810003" + "00000006"))
    assert (response["Result"], response["Weight"]) == (3, 6)


def test_a_length_leaves_out_a_header_with_a_hyphenated_name(tmp_path):
    protocol = link(
        tmp_path,
        section(
            "2.  BASE-HEADER Format",
            drawing("Version/8 | Crop/8 | Payload Length/16", "Row/32"),
            "Payload Length: The length of the message in 32-bit words, without the BASE-HEADER.",
            "A message is a header followed by attributes.",
        ),
        attributes("The length of the Value field in octets.")[1],
    )
    assert all_of("Value", values_in(protocol, "01000001" + "00000007" + "0102aabb")) == ["aabb"]


def test_a_grouped_item_holds_its_like_and_padding_lies_outside_the_length(tmp_path):
    sections = attributes(
        "The length of the entire attribute in octets, excluding any padding.",
        section(
            "3.1.  Name Attribute",
            drawing("Type = 1/8 | Length/8 | Age/16", "Text", "Padding"),
            "Padding: Zero octets, so that the attribute is 32-bit aligned.",
        ),
        section(
            "3.2.  Row Attribute",
            "It has a header, followed by a sequence of attributes.",
            drawing("Type = 2/8 | Length/8 | Row/16"),
        ),
    )
    message = "01000000" + "02140007" + "0105000361000000" + "0105000462000000"
    assert all_of("Age", values_in(link(tmp_path, *sections), message)) == [3, 4]


def test_lengths_drawn_as_bare_numbers_show_what_a_length_counts(tmp_path):
    sections = attributes(
        "The length of the Value field in octets.",
        section("3.1.  Age Attribute", drawing("0x01/8 | 0x04/8 | Age/16")),
        section("3.2.  Girth Attribute", drawing("0x02/8 | 0x04/8 | Girth/16")),
    )
    values = dict(values_in(link(tmp_path, *sections), "01000000" + "01040003" + "02040009"))
    assert (values["Age"], values["Girth"]) == (3, 9)


def test_closing_zeros_may_be_the_padding(tmp_path):
    sections = attributes(
        "The length of the Value field in octets. Attributes are padded to a 4-octet boundary.",
        section("3.1.  Age Attribute", drawing("Type = 1/8 | Length/8 | Age/8 | Must Be Zero/8")),
        section("3.2.  Girth Attribute", drawing("Type = 2/8 | Length/8 | Girth/16")),
    )
    values = dict(values_in(link(tmp_path, *sections), "01000000" + "01010300" + "02020009"))
    assert (values["Age"], values["Girth"]) == (3, 9)


def test_a_box_of_letters_has_a_bit_for_each(tmp_path):
    protocol = link(tmp_path, section("2.  Header", drawing("Version/4 | r r r r/4 | Row/24")))
    spare = protocol.decode(bytes.fromhex("12000007")).fields[1]
    assert [bit.value for bit in spare.fields] == [0, 0, 1, 0]


def test_an_address_type_gives_the_size_of_an_address(tmp_path):
    kinds = "1   IPv4 Near\n2   IPv4 Far\n3   IPv6 Near"
    figure = drawing("Address Type/8 | Crop/24", "Tree Address", "Row/32", "Notes")
    protocol = link(tmp_path, section("2.  Header", figure, "Address Type: One of these:", kinds))
    values = dict(values_in(protocol, "02000000" + "0a000001" + "00000007" + "aa"))
    assert (values["Tree Address"], values["Row"]) == ("10.0.0.1", 7)


def test_an_unnumbered_interface_takes_four_octets(tmp_path):
    kinds = "1   IPv4 Numbered\n2   IPv6 Numbered\n3   IPv6 Unnumbered"
    figure = drawing("Address Type/8 | Crop/24", "Interface Address", "Row/32", "Notes")
    protocol = link(tmp_path, section("2.  Header", figure, "Address Type: One of these:", kinds))
    assert dict(values_in(protocol, "03000000" + "00000005" + "00000007" + "aa"))["Row"] == 7


def test_a_series_of_addresses_is_a_list(tmp_path):
    entry = "Path: A series of internet addresses."
    protocol = link(tmp_path, section("2.  Internet Header", drawing("Crop/32", "Path"), entry))
    values = values_in(protocol, "00000000" + "0a000001" + "0a000002")
    assert [value for _, value in values[1:]] == ["10.0.0.1", "10.0.0.2"]


def test_sentences_give_the_formats_of_types_with_no_figure(tmp_path):
    sections = attributes(
        "The length of the Value field in octets.",
        section("3.1.  Age", "The Tree-Age attribute (Code 1) is of type Unsigned16."),
        section("3.2.  Tree", "The Tree attribute (Code 2) is of type Grouped."),
    )
    values = values_in(link(tmp_path, *sections), "01000000" + "0204" + "01020009")
    assert values[-1] == ("Tree-Age", 9)


def test_a_type_has_the_same_format_as_another(tmp_path):
    sections = attributes(
        "The length of the Value field in octets.",
        section("3.1.  Types", "Type   Name\n----   ----\n1      Oak\n2      Elm\n3      Ash"),
        section("3.2.  Oak Attribute", drawing("Type = 1/8 | Length/8 | Age/16")),
        section("3.3.  Elm Attribute", drawing("Type = 2/8 | Length/8 | Girth/16")),
        section("3.4.  Ash Attribute", "It has the same format as the Elm attribute."),
    )
    assert values_in(link(tmp_path, *sections), "01000000" + "03020009")[-1] == ("Girth", 9)


def test_a_blank_before_flags_is_no_rest_of_the_field_above(tmp_path):
    figure = drawing("Crop/16 | Girth/16", "/5 | A/1 | B/1 | C/1 | Row/24")
    assert (
        dict(values_in(link(tmp_path, section("2.  Header", figure)), "00010002ff000003"))["Girth"]
        == 2
    )


def test_sub_tlvs_whose_values_alone_are_drawn_have_the_outer_format(tmp_path):
    def listed(*names):
        return "Type   Value Field\n----   -----------\n" + "\n".join(
            f"{n}      {x}" for n, x in enumerate(names, 1)
        )

    rule = "Length: The length of the Value field in octets."
    protocol = link(
        tmp_path,
        section("2.  Message Header", drawing("Version/8 | Crop/24", "TLVs")),
        section(
            "3.  TLV Format", drawing("Type/16 | Length/16", "Value"), rule, listed("Tree", "Gate")
        ),
        section("3.1.  Tree TLV", drawing("Age/32", "Sub-TLVs")),
        section("3.1.1.  Sub-TLVs", listed("Leaf", "Root")),
        section("3.1.1.1.  Leaf Sub-TLV", drawing("Colour/16 | Veins/16")),
        section("3.1.1.2.  Root Sub-TLV", drawing("Depth/16 | Spread/16")),
        section("3.2.  Gate TLV", drawing("Width/16 | Height/16")),
    )
    values = values_in(protocol, "01000000" + "0001000c00000005" + "0002000400030004")
    assert values[-2:] == [("Depth", 3), ("Spread", 4)]
