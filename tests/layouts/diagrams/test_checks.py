"""Layouts are held against the other things that a figure and its text say."""

import pytest
from layouts.diagrams.test_structure import HEAD, bits_of, wide
from layouts.drawing import blocks_of, layouts_of

from spacy_proto.layouts import find_layouts

TLV = [("Type", 16), ("Length", 16)]


def messages_of(text):
    return " ".join(warning.message for warning in find_layouts(blocks_of(text))[1])


@pytest.mark.parametrize(
    ("said", "bits"),
    [
        ("Length: >= 5", None),
        ("Length: 4 or 16", None),
        ("Length: up to 255 octets.", None),
        ("Length: 4", 32),
        ("Length: It is at least 4, and a multiple of 2.", 32),
        ("Length: variable\n\nMotto: 4 octets.", 32),
    ],
)
def test_a_length_that_varies_opens_the_only_value(said, bits):
    assert bits_of(wide(TLV, "Motto", after=said))[-1] == bits


@pytest.mark.parametrize(
    ("rows", "bits"),
    [
        ([[("Type = LIGHT/DIM", 19), ("Length", 13)]], [16, 16]),
        ([[("Code", 7), ("Shade", 9), ("Hops", 16)]], [8, 8, 16]),
        ([[("Type", 7), ("Length", 9), ("Hops", 16)]], [7, 9, 16]),
        ([[("AT_LAMP..._REQ", 8), ("Length", 8), ("Hops", 16)]], [8, 8, 16]),
        ([[("Hops", 16), ("Hub AFI", 16)], "Hub Prefix"], [16, 16, None]),
        ([[("Hops", 16), ("AFI = 1", 16)], "Hub Prefix"], [16, 16, 32]),
        ([HEAD, [("Shade", 16), ("Padding (as needed)", 16)]], [16, 16, 16, None]),
    ],
)
def test_neighbours_correct_a_width(rows, bits):
    assert bits_of(wide(*rows)) == bits


@pytest.mark.parametrize(
    ("rows", "said", "doubt"),
    [
        ([TLV, HEAD], "Length: Variable.", "said to vary"),
        ([TLV, "Serial"], "Length: The length of the value in octets. It MUST be 6.", "48 bits"),
        ([HEAD, "Lowest Watt", "...", "Top Watt"], "", "follows dots"),
        ([HEAD, "Serial", ""], "", 'the rest of "Serial"'),
    ],
)
def test_what_the_evidence_does_not_settle_is_a_warning(rows, said, doubt):
    assert doubt in messages_of(wide(*rows, after=said))


def test_a_length_that_agrees_gives_no_warning():
    said = "Length: The length of the value in octets. It MUST be 4."
    assert not messages_of(wide(TLV, "Serial", after=said))


def test_a_type_without_a_size_is_a_warning():
    border = "+------+-------+------+\n"
    assert "has no size" in messages_of(f"{border}| Type | Flags | Data |\n{border}")


def test_dots_after_the_only_field_of_a_value_repeat_it():
    border = "+-" * 32 + "+\n"
    row = "|     Type      |    Length     | Prefix Length |     ....\n"
    (layout,) = layouts_of(wide(TLV).split("\n")[0] + "\n" + border + row + border)
    assert [field.repeats for field in layout.fields] == [False, False, True]


@pytest.mark.parametrize(
    ("lead", "rows", "caption", "kind"),
    [
        ("It would be sent so:", [[("7", 16), ("12", 16)], "4711"], "Probe", "example"),
        ("It has this format:", [[("7", 16), ("12", 16)], "Serial"], "Probe", "format"),
        ("", ["Outer IP Header", "UDP Header", "Shim", "Payload"], "Probe over UDP", "sketch"),
        ("", ["Probe Header", TLV, "Payload"], "Probe over UDP", "format"),
    ],
)
def test_the_kind_follows_from_all_cues(lead, rows, caption, kind):
    text = f"{lead}\n\n" + wide(*rows, after=f"      Figure 1: {caption}\n")
    assert layouts_of(text)[0].kind == kind


def test_a_stated_total_settles_a_tall_box():
    blank = "|" + " " * 63 + "|\n"
    text = wide(TLV, "Serial").replace(
        "\n|" + " " * 28 + "Serial", f"\n{blank * 4}|{' ' * 28}Serial"
    )
    said = "Length: The length of the value in octets. It MUST be 20."
    assert "tall box" in messages_of(text)
    assert not messages_of(text + said)


@pytest.mark.parametrize(("bits", "count"), [(16, 1), (32, 2)])
def test_a_blank_line_after_a_short_row_does_not_end_a_figure(bits, count):
    border = "+-" * bits + "+\n"
    upper = wide(TLV).rstrip("\n") + f"\n|{'Shade':^{2 * bits - 1}}|\n{border}"
    assert len(layouts_of(upper + "\n" + wide("Serial").partition("\n")[2])) == count


def test_a_phrase_goes_on_over_a_border():
    text = wide(HEAD, "Further notes that depend on", "the lamp ...")
    assert [x.name for x in layouts_of(text)[0].fields][2:] == [
        "Further notes that depend on the lamp"
    ]


def test_an_ordinal_may_stand_within_a_name():
    (layout,) = layouts_of(wide(HEAD, "Serial of 1st Lamp", "Serial of nth Lamp"))
    assert [field.repeats for field in layout.fields] == [False, False, True, True]


def test_dots_in_a_ruler_are_a_warning():
    border = "+---+---+---+---+---+---+---+---+---+\n"
    row = "| Reserved  | A | B | C | D | E | F |\n"
    assert "leaves some out" in messages_of(
        f"  0  ...  9   0   1   2   3   4   5\n{border}{row}{border}"
    )


def test_what_a_length_measures_is_not_the_rest_of_it():
    rows = [[("Hops", 16), ("Loc Size", 16)], "Locator (continued, variable)"]
    assert bits_of(wide(*rows)) == [16, 16, None]


@pytest.mark.parametrize(
    "said", ["Hub: 4 octets (IPv4) or 16 octets (IPv6).", "Hub: The <domain-name> of the hub."]
)
def test_a_description_may_open_a_row(said):
    assert bits_of(wide(HEAD, "Hub", after=said))[-1] is None
