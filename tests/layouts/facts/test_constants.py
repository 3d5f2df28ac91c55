import pytest
import srsly
from hypothesis import given
from hypothesis import strategies as st
from layouts.drawing import blocks_of, layouts_of, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.model.layout import Field, Layout, Value
from spacy_proto.pipeline import store
from spacy_proto.readers import read_bytes
from spacy_proto.text.numerals import read_column, read_numeral


def row(first, second="Hops"):
    return f"|{first:^15}|{second:^15}|"


def constant(label, after=""):
    (layout,) = layouts_of(ruled(row(label), after=after))
    found = layout.fields[0].constant
    return found and found.value


@pytest.mark.parametrize(
    ("numeral", "bits", "value"),
    [
        ("10", 8, 10),
        ("10", 2, 2),
        ("10", 3, None),
        ("'0110'", 4, 6),
        ("1 0 1", 3, 5),
        ("0x1F", 8, 31),
        ("0xAB-CD", 16, 0xABCD),
        ("1FH", 8, 31),
        ("0031 (hex)", 16, 0x31),
        ("0031", 16, None),
        ("all zeroes", 8, 0),
        ("seven", 8, 7),
        ("256", 8, None),
        ("0xFFFFFFFFFFFFFFFF", 64, None),
    ],
)
def test_numerals(numeral, bits, value):
    assert read_numeral(numeral, bits) == value


def test_a_column_shares_its_base():
    assert read_column(["8021", "c023"], 16) == [0x8021, 0xC023]
    assert read_column(["10", "11"], 8, "Value (hex)") == [16, 17]
    assert read_column(["00", "01", "10"], 8) is None


@pytest.mark.parametrize(
    ("label", "value"),
    [
        ("Type = 3", 3),
        ("Type (0x1c)", 28),
        ("Type (37)", 37),
        ("0x2a", 42),
        ("0 0 0 0 0 1 0 1", 5),
        ("00000110", 6),
        ("Marker 0x7E", 126),
        ("MBZ", 0),
        ("must be zero", 0),
        ("Reserved", None),
        ("Type (8)", None),
        ("Type (1)", None),
        ("Address (3)", None),
        ("Type = 300", None),
        ("Type = TBD1", None),
        ("Length = 4+n", None),
        ("Type = 3 or 4", None),
    ],
)
def test_in_the_cell(label, value):
    assert constant(label) == value


@pytest.mark.parametrize(
    ("label", "after", "value"),
    [
        ("Type", "Type\n\n   9 for Knock.", 9),
        ("Type", "Type: 9", 9),
        ("Type", "Type (8 bits): KNOCK_TYPE (9)", 9),
        ("Type", "Type: the number given to a knock (9).", 9),
        ("Type", "Type: 1 octet. Tells a knock apart. It MUST be set to 0x09.", 9),
        ("Type", "A knock (Type = 9, Length = 2) opens a visit.", 9),
        ("Version", "Version: of the rules. This memo specifies version 2.", 2),
        ("Length", "Length: 6 octets", 6),
        ("Reserved", "Reserved: senders leave it alone, and it must be zero.", 0),
        ("Z", "Z: Unused so far. Set to zero when sent.", 0),
        ("Length", "Length: 1 octet", None),
        ("Length", "Length: 4 + the size of the name.", None),
        ("Length", "Length: it is 4 or 16.", None),
        ("Type", "Type: 9 for Knock, 10 for Answer.", None),
        ("Type", "Type: 999", None),
        ("Reserved", "Reserved: kept for later.", None),
        ("Delay", "Delay: how long to wait. The default is 5.", None),
        ("Delay", "Delay: if nobody is home, it is set to 0.", None),
        ("Delay", "Delay: MUST be zero in answers.", None),
        ("Delay", "Delay: not looked at. The Hops field is set to 1.", None),
        ("Sum", "Sum: while it is computed, this field is zero.", None),
    ],
)
def test_in_the_text(label, after, value):
    assert constant(label, after) == value


def test_a_constant_has_its_place():
    after = "\f\n\nHops: relays left.\n   This field MUST be set to 4."
    (layout,) = layouts_of(ruled(row("Type = 3")) + after)
    assert [field.constant for field in layout.fields] == [
        Value(3, page=1, line=4),
        Value(4, page=2, line=10),
    ]


PIECES = [
    *("Type", "Reserved", "Length", "is", "MUST be set to", "for", "Table 1", "Section 2", "zero"),
    *("0", "1", "10", "0x", "0xFFFFFFFFFFFFFFFF", "9" * 40, "٣", "²", "ſix", "1 0", "0b", "a1b2"),
    *"=:-|().,'",
    *("  ", "\n", "\n\n", "\n    "),
]


@given(st.sampled_from(PIECES[:22]), st.lists(st.sampled_from(PIECES), max_size=40))
def test_whatever_is_read_fits_its_field(label, pieces):
    text = ruled(row(label[:15], "Type"), after="Type: " + " ".join(pieces))
    for placed in find_layouts(blocks_of(text))[0]:
        for field in placed.layout.fields:
            for each in filter(None, (field.constant, *field.values)):
                assert 0 <= each.value < 2 ** min(field.bits or 63, 63)


@pytest.mark.parametrize(
    ("rfc", "line", "constants"),
    [
        (791, 839, {"Version": 4}),
        (792, 418, {"Type": 12, "Code": 0}),
        (1035, 1410, {"Z": 0}),
        (5798, 803, {"Version": 3, "Type": 1, "(rsvd)": 0}),
        (8200, 300, {"Version": 6}),
    ],
)
def test_well_known_headers(rfcs, rfc, line, constants):
    blocks = read_bytes((rfcs / f"rfc{rfc}.txt").read_bytes(), ".txt").blocks
    layouts = (placed.layout for placed in find_layouts(blocks)[0])
    (layout,) = (each for each in layouts if each.first_line <= line <= each.last_line)
    found = {field.name: field.constant.value for field in layout.fields if field.constant}
    assert constants.items() <= found.items()
    assert all(value == 0 for name, value in found.items() if name not in constants)


@pytest.mark.parametrize(
    ("name", "said", "value"),
    [
        ("Version", "The version of the protocol, which is 1.", 1),
        ("Version", "Of the doorbell.  Currently this value is 2.", 2),
        ("Length", "Size of the motto; in this case, 17.", 17),
        ("Kind", "8-bit identifier set to 46.", 46),
        ("Glow", "A sender MUST set this field to zero.", 0),
        ("Glow", "If it is dark, a sender MUST set this field to zero.", None),
        ("Glow", "It MUST be 1 since doors are dark.", 1),
        ("Glow", "The last one seen.  This field is initialized to 0.", None),
        ("Reserved", "Zero on transmission.", 0),
        ("Magic", "The odd number 57; frames that start with other than 57 are dropped.", 57),
        ("Magic", "Constant value of 0x5A that marks a lamp.", 0x5A),
        ("Glow", "It MUST be set to all ones.", 255),
        ("Glow", "A lamp MUST set this field to zero.", 0),
        ("Glow", "A lamp that is dark MUST set this field to zero.", None),
        ("Glow", "It MUST be 1, so that old lamps may skip it.", 1),
        ("Type", "It stands in octet 5.", None),
        ("Type", "Same as in the Lamp 12 option.", None),
        ("Length", "The size in octets, with the header (2).", 2),
        ("Length", "The size in octets, with the header (7).", None),
        ("Reserved", "8 reserved bits, MUST be sent as 0.", 0),
    ],
)
def test_other_wordings(name, said, value):
    assert constant(name, f"{name}: {said}") == value


def test_a_constant_wider_than_a_stored_integer_is_kept():
    layout = Layout(fields=(Field("Marker", 0, 128, constant=Value(2**128 - 1)),))
    stored = srsly.msgpack_loads(srsly.msgpack_dumps(store.layout_record(layout, [(0, 6)])))
    assert store.rebuild(Layout, stored) == layout


def test_an_entry_may_spell_out_the_name_of_its_box():
    entry = (
        "o  Major Version (8 bits) - Tells the lamp's age.  Implementations based on this\n"
        "   version MUST set the major version to 3.  Implementations based on older\n"
        "   versions MUST set the major version to 1.\n\n"
        "o  Hops (8 bits) - The hops so far.\n"
    )
    assert constant("MjVer", entry) == 3
