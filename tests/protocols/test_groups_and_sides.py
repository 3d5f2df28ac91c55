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


def test_a_series_of_addresses_is_a_list(tmp_path):
    entry = "Path: A series of internet addresses."
    protocol = link(tmp_path, section("2.  Internet Header", drawing("Crop/32", "Path"), entry))
    values = values_in(protocol, "00000000" + "0a000001" + "0a000002")
    assert [value for _, value in values[1:]] == ["10.0.0.1", "10.0.0.2"]
