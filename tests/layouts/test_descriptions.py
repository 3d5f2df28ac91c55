import pytest
from layouts.drawing import KIND_AND_HOPS, described, layouts_of, ruled, widths


@pytest.mark.parametrize(
    ("kind", "hops", "between"),
    [
        ("Kind: 8 bits\n\n   What is sent.", "Hops: 8 bits\n\n   Relays left.", "\n\n"),
        ("Kind\n\n   What is sent.", "Hops\n\n   Relays left.", "\n\n"),
        ("Kind (1 octet) - What is sent.", "Hops (1 octet) - Relays left.", "\n"),
        ("Kind    What is\n        sent.", "Hops    Relays\n        left.", "\n"),
        ("Message sort (Kind): what is sent.", "Relay limit (Hops): relays left.", "\n\n"),
        ("The Kind field says what is sent.", "The Hops field counts relays.", "  "),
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
