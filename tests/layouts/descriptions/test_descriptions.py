import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from layouts.drawing import KIND_AND_HOPS, described, layouts_of, ruled, widths

from spacy_proto.layouts import find_layouts
from spacy_proto.layouts.common.names import name_key, resemblance
from spacy_proto.readers import parse_text, read_bytes


@pytest.mark.parametrize(
    ("kind", "hops", "between"),
    [
        ("Kind: 8 bits\n\n   What is sent.", "Hops: 8 bits\n\n   Relays left.", "\n\n"),
        ("Kind\n\n   What is sent.", "Hops\n\n   Relays left.", "\n\n"),
        ("Kind (1 octet) - What is sent.", "Hops (1 octet) - Relays left.", "\n"),
        ("Kind    What is\n        sent.", "Hops    Relays\n        left.", "\n"),
        ("Message sort (Kind): what is sent.", "Relay limit (Hops): relays left.", "\n\n"),
        ("The Kind field says what is sent.", "The Hops field counts relays.", "  "),
        ("Kind - what is sent.", "Hops - relays left.", "\n"),
        ("Kind   1   What is sent.", "Hops   1   The relays left.", "\n"),
        ("Kind: 8 bits\n\nWhat is sent.\n\nSee above.", "Hops: 8 bits\n\nRelays left.", "\n\n"),
        ("The value of the Kind field is odd.", "In a reply, the Hops field is even.", "  "),
        ("Kind of message: what is sent.", "Remaining Hops: relays left.", "\n\n"),
    ],
)
def test_description_styles(kind, hops, between):
    found = described(ruled(KIND_AND_HOPS, after=kind + between + hops))
    assert found == {"Kind": " ".join(kind.split()), "Hops": " ".join(hops.split())}


def test_a_description_has_its_place():
    (layout,) = layouts_of(ruled(KIND_AND_HOPS) + "\f\n\n   Hops: relays left.")
    kind, hops = layout.fields
    assert kind.description is None
    assert (hops.description.page, hops.description.line) == (2, 9)


def test_an_entry_beats_a_mention():
    after = "Check the Hops field first.\n\nHops: relays left."
    assert described(ruled(KIND_AND_HOPS, after=after))["Hops"] == "Hops: relays left."


def test_shortened_names_and_constants_find_their_entries():
    after = "Version: always one.\n\nSort code: which message.\n\nHop Limit: relays left."
    assert described(ruled("|  Ver  |  0x3  |      HL       |", after=after)) == {
        "Ver": "Version: always one.",
        "0x3": "Sort code: which message.",
        "HL": "Hop Limit: relays left.",
    }


def test_fields_of_one_name_take_their_entries_in_turn():
    after = "Spare: the first.\n\nSpare: the second."
    (layout,) = layouts_of(ruled("|     Spare     |     Spare     |", after=after))
    assert [field.description.line for field in layout.fields] == [7, 9]


@pytest.mark.parametrize(
    ("row", "entry", "bits"),
    [
        ("~             Seal              ~", "Seal (16 octets): proves the sender.", 128),
        ("~             Seal              ~", "Seal: a list of 32-bit words.", None),
        ("|             Seal              |", "Seal: variable length", None),
        ("|             Seal              |", "The Seal field is four octets long.", 32),
        ("|            Length             |", "Length: 20 octets", 16),
    ],
)
def test_the_text_settles_a_width(row, entry, bits):
    assert widths(ruled(row, after=entry))[0][1] == bits


def test_the_text_corrects_a_wall_that_is_one_bit_off():
    after = "Kind (8 bits): what is sent.\n\nHops (8 bits): relays left."
    text = ruled("|    Kind     |      Hops       |", after=after)
    assert widths(text) == [("Kind", 8), ("Hops", 8)]


def test_a_list_by_bit_number_describes_the_fields_at_those_bits():
    row = "|       Q       |X|      Z      |"
    after = "Bits 0-7: the wick's length.\nBit 8: lit.\nBits 9-15: oil left."
    assert list(described(ruled(row, after=after)).values()) == after.split("\n")
    misfit = after.replace("0-7", "0-6").replace("Bit 8", "Bits 7-8")
    assert not any(described(ruled(row, after=misfit)).values())


def test_a_name_used_in_passing_is_no_description():
    after = "An 8-bit kind, chosen by the sender.\n\nLong paths waste oil on many hops at night."
    assert described(ruled(KIND_AND_HOPS, after=after)) == {
        "Kind": "An 8-bit kind, chosen by the sender.",
        "Hops": None,
    }


def texts_in(document):
    """The descriptions of each layout of a text that has headings."""
    placed, _ = find_layouts(read_bytes(document.encode(), ".txt").blocks)
    return [
        {f.name: f.description and f.description.text for f in each.layout.fields}
        for each in placed
    ]


def test_a_partial_list_by_bit_number():
    found = described(
        ruled("|             Q             |X|Z|", after="Bit 14: lit.\nBit 15: dry.")
    )
    assert found == {"Q": None, "X": "Bit 14: lit.", "Z": "Bit 15: dry."}


def test_a_name_that_wraps_in_its_column():
    after = """\
        Lamp Oil      How much oil the lamp had when the message
        Level (OL)    was sent.
        Hops          Relays left.
        """
    assert described(ruled("|      OL       |     Hops      |", after=after)) == {
        "OL": "Lamp Oil Level (OL) How much oil the lamp had when the message was sent.",
        "Hops": "Hops Relays left.",
    }


def test_a_table_with_bars():
    after = """\
        +---------+--------------+
        | Field   | Description  |
        +---------+--------------+
        | Message | What is sent |
        | Kind    | in it.       |
        +---------+--------------+
        | Hops    | Relays left. |
        +---------+--------------+
        """
    [placed], _ = find_layouts(parse_text(ruled(KIND_AND_HOPS, after=after), "rfc").blocks)
    assert {field.name: field.description.text for field in placed.layout.fields} == {
        "Kind": "Message Kind What is sent in it.",
        "Hops": "Hops Relays left.",
    }


def test_an_entry_has_its_list_and_not_what_follows():
    after = "Kind: one of these.\n\n   1 - Lit\n\n   2 - Out\n\nHops: 0\n\nLamps answer at dusk."
    assert described(ruled(KIND_AND_HOPS, after=after)) == {
        "Kind": "Kind: one of these. 1 - Lit 2 - Out",
        "Hops": "Hops: 0",
    }


@pytest.mark.parametrize(
    "after", ["Kind, Hops: copied from the request.", "The Kind and Hops fields are copied."]
)
def test_one_passage_for_several_fields(after):
    assert described(ruled(KIND_AND_HOPS, after=after)) == {"Kind": after, "Hops": after}


def test_a_flag_keeps_its_entry_from_the_field_that_it_announces():
    flag, field = "Wick Size flag (A): set if it is known.", "Wick Size: in millimetres."
    found = described(ruled("|A|          Wick Size          |", after=f"{flag}\n\n{field}"))
    assert found == {"A": flag, "Wick Size": field}


def test_a_word_on_the_spare_bits_is_no_part_of_a_flags_entry():
    after = "L: lit.\n\n   The other bits are sent as zero."
    assert described(ruled("|L|            Rsvd             |", after=after)) == {
        "L": "L: lit.",
        "Rsvd": "The other bits are sent as zero.",
    }


def test_a_mention_in_another_fields_entry_is_no_description():
    after = "Kind: says how to read the Hops field."
    assert described(ruled(KIND_AND_HOPS, after=after))["Hops"] is None


def test_the_entries_of_the_next_figure_are_not_guessed_at():
    second = ruled("|     Colour    |     Hops      |", after="Colour: of the flame.\nHops: left.")
    first, _ = texts_in(ruled("|       C       |     Hops      |") + second)
    assert first == {"C": None, "Hops": "Hops: left."}


def test_a_section_for_each_field():
    fields = "1.1.1.  Kind\n\n   What is sent.\n\n1.1.2.  Hops: 8 bits\n\n   Relays left.\n"
    assert texts_in(f"1.  Lamps\n\n1.1.  Format\n\n{ruled(KIND_AND_HOPS)}{fields}") == [
        {"Kind": "Kind What is sent.", "Hops": "Hops: 8 bits Relays left."}
    ]


@pytest.mark.parametrize(
    ("general", "member", "entry", "is_shared"),
    [
        ("Common Header", "Dimming", "Hops: relays left.", True),
        ("Common Header", "Dimming", "Hops: 7", False),
        ("Common Header", "Dimming Option", "Hops: relays left.", False),
        ("Lighting", "Dimming", "Hops: relays left.", False),
    ],
)
def test_a_family_shares_a_general_entry(general, member, entry, is_shared):
    first = f"1.1.  {general}\n\n{ruled(KIND_AND_HOPS, after=entry)}"
    second = f"1.2.  {member}\n\n{ruled(KIND_AND_HOPS)}"
    _, found = texts_in(f"1.  Lamps\n\n{first}\n\n{second}")
    assert found["Hops"] == (entry if is_shared else None)


@pytest.mark.parametrize(
    ("drawn", "written", "is_alike"),
    [
        ("OL-Key", "Oil Level Key", True),
        ("Reciever", "Receiver", True),
        ("Sequence", "Sequence Number", True),
        ("Wick Name", "Wick Name Length", False),
        ("IPv4 Lamp", "IPv6 Lamp", False),
    ],
)
def test_small_differences_of_spelling(drawn, written, is_alike):
    assert (resemblance(drawn, written) > 0) == is_alike


def test_the_letter_a_is_no_article_before_a_noun():
    assert name_key("A flag") == "A"


@pytest.mark.parametrize(
    ("kind", "hops"),
    [
        ("Bits 0..7: what is sent.", "Bits 8..15: relays left."),
        ("Sort (bits 0-7): what is sent.", "Relays (bits 8 to 15): how many are left."),
    ],
)
def test_text_that_names_the_bits_of_a_field(kind, hops):
    after = f"Lamps send this at dusk.\n\n{kind}\n\n{hops}"
    assert described(ruled(KIND_AND_HOPS, after=after)) == {"Kind": kind, "Hops": hops}


def test_bits_that_are_counted_within_a_field_are_not_the_figures():
    after = "Hops: in two parts.\n\n   Near (bits 0-7): the close relays."
    assert described(ruled(KIND_AND_HOPS, after=after))["Kind"] is None


def test_sections_that_are_headed_with_bit_numbers():
    fields = "1.2.  Wick Lit (bit 0)\n\n   Set at dusk.\n\n1.3.  Oil (bits 1-15)\n\n   In drops.\n"
    figure = ruled("|Q|             Fuel            |")
    assert texts_in(f"1.  Lamps\n\n1.1.  Format\n\n{figure}{fields}") == [
        {"Q": "Wick Lit (bit 0) Set at dusk.", "Fuel": "Oil (bits 1-15) In drops."}
    ]


@pytest.mark.parametrize(("size", "is_its_own"), [("8 bits", True), ("3 bits", False)])
def test_a_far_entry_must_agree_with_the_width(size, is_its_own):
    entry = f"Hops ({size}): relays left."
    found = described(f"   {entry}\n\n   Lamps send this at dusk.\n\n{ruled(KIND_AND_HOPS)}")
    assert found["Hops"] == (entry if is_its_own else None)


def test_an_entry_that_is_a_drawing_of_the_fields_parts():
    parts = "Kind\n\n   +-+-+-+-+\n   |L|D|W|S|\n   +-+-+-+-+"
    assert texts_in(ruled(KIND_AND_HOPS, after=parts))[0]["Kind"] == "Kind L D W S"


def test_a_variant_shares_the_entries_of_the_format_before_it():
    row, entries = "|  Wick |  Oil  | Soot  | Type  |", "Wick: its length.\n\nType: of the lamp."
    first = f"1.1.  Lighting\n\n{ruled(row, after=entries)}"
    _, found = texts_in(f"1.  Lamps\n\n{first}\n\n1.2.  Dimming\n\n{ruled(row)}")
    assert found == {"Wick": "Wick: its length.", "Oil": None, "Soot": None, "Type": None}


def test_the_sentence_that_gives_a_type_and_a_length():
    before = "Dimming has type 9 and is two octets in length."
    found = described(f"   {before}\n\n{ruled('|     Type      |    Length     |')}")
    assert found == {"Type": before, "Length": before}


@pytest.mark.parametrize(
    ("row", "after"),
    [
        (KIND_AND_HOPS, "See the lamp manual for Colour, Kind, and Hops."),
        ("|   Near Lamp   |   Far Lamp    |", "Near and Far Lamp: the ends of the street."),
        ("|  Lamp Kind    |  Relay Lim    |", "Lamp Kind, Relay Limit: copied."),
    ],
)
def test_fields_that_are_named_in_one_list(row, after):
    assert set(described(ruled(row, after=after)).values()) == {after}


def test_spaces_that_fill_a_line_set_off_no_name():
    after = "Lamp  Kind is chosen  by the sender  at dusk."
    found = described(ruled("|     Lamp      |   Lamp Kind   |", after=after))
    assert found == {"Lamp": None, "Lamp Kind": " ".join(after.split())}


@pytest.mark.parametrize(
    "row", ["| Hops | 7 | This document |", "| Hops | Lamp One | a | b | c | d |"]
)
def test_a_row_that_explains_nothing_is_no_entry(row):
    assert described(ruled(KIND_AND_HOPS, after=f"Lamps use these.\n\n{row}"))["Hops"] is None


def test_a_name_in_a_list_of_parameters_yields_to_a_sentence():
    after = "The Hops parameter holds a count."
    before = "   Hops (Optional)\n\n   Lamps send this at dusk.\n\n"
    assert described(f"{before}{ruled(KIND_AND_HOPS, after=after)}")["Hops"] == after


_PIECES = [
    *("Kind", "Hops", "The ", " field", " is ", "8 bits", "Bit 3", "1.2.", "Reserved", "A", "²"),
    *("Bits 1 to 9", "Mr. ", "(bits 0-7)"),
    *(
        ":",
        ". ",
        ",",
        "(",
        ")",
        "|",
        "/",
        '"',
        " - ",
        "=",
        "+---+",
        " ",
        "    ",
        "\n",
        "\n\n",
        "\f",
    ),
]


@seed(1)
@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(_PIECES), max_size=40).map("".join))
def test_any_text_around_a_figure_is_read(text):
    for found in texts_in(f"{text}\n\n{ruled(KIND_AND_HOPS, after=text)}"):
        assert all(each is None or (each and "\n" not in each) for each in found.values())


def test_a_list_of_bits_at_the_figure_beats_a_like_name_among_other_bits():
    own = "   Bits 0-14:  The distance.\n   Bit 15:  Set for a quick reply.\n\n"
    figure = ruled(
        "|          Distance           |Q|", after="Bit 1: (QF) Set if the queue is full."
    )
    assert described(own + figure)["Q"] == "Bit 15: Set for a quick reply."


def test_one_sentence_explains_a_series_of_numbered_cells():
    before = "Sample S1 is sent first."
    row = "|" + "|".join(f"S{number} " for number in range(1, 9)) + "|"
    assert set(described(f"   {before}\n\n{ruled(row)}").values()) == {before}


def test_the_text_beside_a_figure_spells_its_names_out():
    after = "Each report gives the lamp number, and burns oil."
    found = described(ruled("|  Lamp 1 Num   |      Oil      |", after=after))
    assert found == {"Lamp 1 Num": after, "Oil": None}


def test_a_coined_name_keeps_its_meaning_in_later_chapters():
    row, entries = "|    Lamp ID    |     Hops      |", "Lamp ID: who sends.\n\nHops: relays left."
    text = f"1.  Lighting\n\n{ruled(row, after=entries)}\n\n2.  Dimming\n\n{ruled(row)}"
    assert texts_in(text)[1] == {"Lamp ID": "Lamp ID: who sends.", "Hops": None}


def test_an_entry_of_a_parent_section_explains_a_coined_name():
    entries = "   Lamp ID: who sends.\n\n   Hops: relays left."
    figure = ruled("|    Lamp ID    |     Hops      |")
    (found,) = texts_in(f"1.  Lamps\n\n{entries}\n\n1.1.  Dimming\n\n{figure}")
    assert found == {"Lamp ID": "Lamp ID: who sends.", "Hops": None}


def test_a_remark_that_runs_over_a_line_opens_no_entry():
    after = "Hops\n  The number of relays (not counting the\n  lamp that sends)."
    assert described(ruled(KIND_AND_HOPS, after=after))["Hops"] == " ".join(after.split())


def test_a_name_that_is_cut_in_two_by_the_end_of_a_row():
    rows = ("|     Kind      |    Lamp...    |", "-", "|   ...Number   |     Hops      |")
    assert [name for name, _ in widths(ruled(*rows))] == ["Kind", "Lamp Number", "Hops"]


def test_a_table_inside_an_entry_describes_no_other_field():
    after = (
        "Kind, Hops: as in the header.\n\nCargo: a dummy, with these contents.\n\n"
        "   Hops: 0\n\n   Colour: 3"
    )
    found = described(ruled(KIND_AND_HOPS, "-", f"|{'Cargo':^31}|", after=after))
    assert found["Hops"] == "Kind, Hops: as in the header."


def test_sentences_that_walk_through_the_bits():
    after = "The first 8 bits say what is sent.\n\nThe next 8 bits count relays."
    assert list(described(ruled(KIND_AND_HOPS, after=after)).values()) == after.split("\n\n")


def test_a_series_shares_its_entry_whatever_its_last_index():
    cells = "|    Relay 1    |    Relay P    |"
    assert set(described(ruled(cells, after="Relay: on the way.")).values()) == {
        "Relay: on the way."
    }


def test_an_initial_is_not_any_subject_that_starts_with_it():
    cells = "|V|            Hops             |"
    assert described(ruled(cells, after="The Value field carries a motto."))["V"] is None


@pytest.mark.parametrize(
    "entry",
    [
        "Kind (8 bits): It is set to one of the\nfollowing sorts:",
        "Kind (8 bits): What the sender means to say by this.  The registrar\n"
        "keeps the list (see the\nappendix).",
    ],
)
def test_a_wrapped_line_opens_no_entry(entry):
    assert described(ruled(KIND_AND_HOPS, after=entry))["Kind"] == " ".join(entry.split())


@pytest.mark.parametrize(
    ("row", "name", "said"),
    [
        ("| Type  |Length |   Wattage     |", "Wattage", "This option carries the lamp's power."),
        ("|  Kind     |    lamp no        |", "lamp no", "Each bulb gets a 10-bit lamp serial."),
    ],
)
def test_a_field_may_be_known_by_its_place_or_size(row, name, said):
    assert described(ruled(row, after=said))[name] == said


def test_cells_of_bits_take_the_lines_that_give_their_values():
    text = ruled("|1 0|0|0 0 0 0 0|0 0 0 0 1 1 0 0|", after="Kind: 2\nLit:  0\nHops: 12\n")
    assert list(described(text).values()) == ["Kind: 2", "Lit: 0", None, "Hops: 12"]
