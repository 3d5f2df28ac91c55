"""Boxes that are not what they seem, lists, and figures that are no formats."""

import pytest
from layouts.drawing import BLANK, BORDER, KIND_AND_HOPS, RULER, blocks_of, layouts_of, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.model.layout import Group

WIDE_RULER = " " + " ".join(str(bit % 10) for bit in range(32)) + "\n"
WIDE_BORDER = "+-" * 32 + "+\n"
HEAD = [("Kind", 16), ("Hops", 16)]


def wide(*rows, after=""):
    """A 32-bit diagram. A row is a name, or a list of names with their bits."""
    lines = [[(row, 32)] if isinstance(row, str) else row for row in rows]
    texts = ["".join(f"|{name:^{2 * bits - 1}}" for name, bits in line) + "|\n" for line in lines]
    return WIDE_RULER + WIDE_BORDER + WIDE_BORDER.join(texts) + WIDE_BORDER + "\n" + after


def bits_of(text):
    return [field.bits for field in layouts_of(text)[0].fields]


def codes_of(text):
    return [warning.code for warning in find_layouts(blocks_of(text))[1]]


@pytest.mark.parametrize(
    ("name", "said", "bits"),
    [
        ("Hub Address (Packed-Unicast format)", "", None),
        ("Start Time (NTP format)", "", 32),
        ("Lamp Values", "", None),
        ("Relayed Message", "", None),
        ("Initialization Vector", "", None),
        ("Initialization Vector", "Initialization Vector: 8 octets.", 64),
        ("Trail (Hops octets)", "", None),
        ("Trail", "Trail: Hops bytes; the way so far.", None),
        ("Trail", "Trail: 4 or 16 octets.", None),
        ("Trail", "Trail: 4 octets to show the way.", 32),
        ("Trail[1..n]", "", None),
        ("12-octet Trail", "", 96),
        ("spare-addresses", "spare-addresses: How many are left. A 4-octet field.", 32),
    ],
)
def test_a_closed_box_may_stand_for_another_size(name, said, bits):
    assert bits_of(wide(HEAD, name, after=said))[-1] == bits


def test_dots_after_a_packet_are_more_of_it():
    assert bits_of(wide(HEAD, "Lamp frame", "...", "Seal")) == [16, 16, None, 32]


def test_an_outline_has_no_sizes():
    assert bits_of(wide("Main Header", "Chunk #1", "...", "Chunk #n")) == [None] * 3


def test_a_box_named_after_a_figure_has_its_width():
    outline = wide("Main Header", "Seal", after="      Figure 1: Probe\n\n")
    header = wide(HEAD, "Serial", after="      Figure 2: Main Header Format\n")
    assert bits_of(outline + header) == [64, 32]


def test_a_flag_does_not_describe_the_field_that_it_announces():
    said = "Trail (T): 1 bit. Set if there is one.\n\nTrail: Hops bytes. The way so far.\n"
    text = wide([("T", 1), ("Trail", 23), ("Hops", 8)], after=said)
    assert bits_of(text) == [1, None, 8]


@pytest.mark.parametrize(
    ("upper", "lower"),
    [("Count...", "...of Lamps"), ("Count of", "Lamps"), ("Count...", "of Lamps")],
)
def test_a_name_may_run_on_to_the_next_row(upper, lower):
    rows = [("Sent", 24), (upper, 8)], [(lower, 16), ("Site", 16)]
    (layout,) = layouts_of(wide(*rows, after="Count of Lamps: 24 bits\n"))
    assert [(f.name, f.bits) for f in layout.fields[1:]] == [("Count of Lamps", 24), ("Site", 16)]


def test_two_fields_with_entries_of_their_own_stay_apart():
    said = "Hops: The hops.\n\nLeft: The rest.\n\nHops Left is their difference.\n"
    assert bits_of(wide(HEAD, [("Left", 16), ("Site", 16)], after=said)) == [16] * 4


def test_the_two_ends_of_a_field_are_one_field():
    (layout,) = layouts_of(wide(HEAD, "Map (first 32 bits)", "...", "Map (last 32 bits)"))
    assert [(field.name, field.bits) for field in layout.fields[2:]] == [("Map", None)]


def test_a_coded_length_sizes_nothing():
    said = "Span: The length in bits of the Map. Its value is log2(length)-5.\n"
    (layout,) = layouts_of(wide([("Kind", 16), ("Span", 16)], "Map (variable)", after=said))
    assert layout.fields[2].length_from is None


def test_borders_need_no_corners_under_a_ruler():
    plain = "   " + "-" * 33 + "\n"
    assert bits_of(f"{RULER}{plain}   {KIND_AND_HOPS}\n{plain}") == [8, 8]


def test_alternatives_are_layouts_of_their_own():
    box = f"{BORDER}   {KIND_AND_HOPS}\n{BORDER}"
    assert len(layouts_of(f"{RULER}{box}                  or\n{box}")) == 2


def test_a_divided_cell_adds_no_fields():
    rows = "|    Control    |               |", "+-+-+-+-+-+-+-+-+     Span      +"
    text = ruled(*rows, "| Mode  | Level |               |")
    assert (bits_of(text), codes_of(text)) == ([8, 8], ["unsure-width"])


def test_a_tall_box_warns_unless_its_size_is_stated():
    rows = KIND_AND_HOPS, "-", BLANK, BLANK, f"|{'Seal':^31}|", BLANK, BLANK
    assert codes_of(ruled(*rows)) == ["unsure-width"]
    assert codes_of(ruled(*rows, after="Seal: 10 octets.\n")) == []


def test_a_width_in_a_sentence_may_contradict_the_drawing():
    said = "Hops:  The hops so far as an unsigned 14-bit integer.\n"
    assert codes_of(wide(HEAD, after=said)) == ["width-conflict"]


@pytest.mark.parametrize(
    ("rows", "groups"),
    [
        (["Cost 1", "Hop 1", "...", "Cost n", "Hop n"], [((2, 3), (2, 3, 4, 5))]),
        (["Hop 1", "Hop 2", "...", "Hop P"], [((2,), (2, 3, 4))]),
        (["Seal", [("Cost", 8), ("Hop", 24)], "..."], [((3, 4), (3, 4))]),
        (
            ["Link", "Site", "Cost", "...", "Cost", "Link", "Site", "..."],
            [((2, 3, 4), (2, 3, 4, 5, 6, 7)), ((4,), (4, 5))],
        ),
        (["Cost", "Hop"], []),
    ],
)
def test_groups_give_an_item_once(rows, groups):
    (layout,) = layouts_of(wide(HEAD, *rows))
    assert layout.groups == tuple(Group(item=item, drawn=drawn) for item, drawn in groups)


def test_a_length_that_is_a_multiple_of_the_rest_repeats_it():
    text = wide([("Type", 16), ("Length", 16)], "Hub", "Cost", after="Length: A multiple of 8.\n")
    assert [field.repeats for field in layouts_of(text)[0].fields] == [False, False, True, True]


@pytest.mark.parametrize(
    ("rows", "caption", "kind"),
    [
        ([[("Type = 3", 16), ("Length = 4", 16)], "Serial"], "Probe", "format"),
        ([HEAD, "Serial"], "Example Probe Header", "format"),
        ([HEAD, "Serial = 77"], "Example Probe", "example"),
        ([[("Site = 3", 16), ("Hops = 4", 16)], "192.0.2.1"], "Probe", "example"),
    ],
)
def test_worked_examples_are_no_formats(rows, caption, kind):
    assert layouts_of(wide(*rows, after=f"      Figure 1: {caption}\n"))[0].kind == kind


def test_a_row_of_headers_is_a_sketch():
    border = "+--------------+--------------+---------+\n"
    (layout,) = layouts_of(f"{border}| Outer Header | Probe Header | Payload |\n{border}")
    assert layout.kind == "sketch"


@pytest.mark.parametrize(("caption", "bits"), [("Probe for IPv4", 32), ("Probe", None)])
def test_a_title_may_tell_which_address_is_drawn(caption, bits):
    after = f"      Figure 1: {caption}\n\nHub Address: 4 or 16 octets.\n"
    assert bits_of(wide(HEAD, "Hub Address", after=after))[-1] == bits


def test_dots_may_stand_for_the_sides_of_a_row():
    assert bits_of(ruled(KIND_AND_HOPS, "-", "...        Readings         ... ~")) == [8, 8, None]


def test_a_field_is_not_sized_by_its_namesake():
    rows = [("Tag", 29), ("TC", 3)], [("Site", 29), ("TC", 3)]
    assert bits_of(wide(*rows, after="TC: The TC bits mean nothing here.\n")) == [29, 3, 29, 3]


@pytest.mark.parametrize("drawn", [(9, 7, 16), (7, 8, 17)])
def test_a_type_that_is_drawn_a_bit_off_is_an_octet(drawn):
    row = list(zip(("Type", "Length", "Reserved"), drawn, strict=True))
    assert bits_of(wide(row)) == [8, 8, 16]


def test_flags_within_an_item_are_no_inner_list():
    row = [("0", 1), ("0", 1), ("Cost", 30)]
    (layout,) = layouts_of(wide(HEAD, "Hop", row, "...", "Hop", row))
    assert [group.item for group in layout.groups] == [(2, 3, 4, 5)]


def test_a_row_that_is_drawn_twice_is_in_doubt():
    assert codes_of(wide(HEAD, "Seal", "Seal")) == ["unsure-width"]


def test_a_border_may_be_left_open_over_the_last_field():
    border = BORDER.rstrip() + "-      ...      -+\n"
    text = f"{RULER}{border}   {KIND_AND_HOPS}    Readings    |\n{border}"
    assert bits_of(text) == [8, 8, None]


def test_a_count_without_a_list_is_in_doubt():
    head = [("Kind", 16), ("Entry Count", 16)]
    assert codes_of(wide(head, "Hub", "Cost")) == ["unsure-width"]
    assert codes_of(wide(head, "Entries (variable)")) == []


def test_dots_that_a_stated_size_fills_are_no_list():
    (layout,) = layouts_of(wide(HEAD, "Seal...", "...", after="Seal: 20 octets.\n"))
    assert (layout.fields[-1].bits, layout.fields[-1].repeats) == (160, False)
