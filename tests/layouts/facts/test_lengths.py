from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from layouts.drawing import blocks_of, layouts_of, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.layouts.common.sheet import lay_out
from spacy_proto.layouts.facts.context import contexts
from spacy_proto.layouts.facts.lengths.find import read_lengths
from spacy_proto.model.layout import Length
from spacy_proto.readers import read_bytes

TYPE_AND_LENGTH = "|     Type      |    Length     |"
SERIAL = "|            Serial             |"


def open_row(name):
    return f"~{name:^31}~"


def option(text, *rows):
    """Type 0, Length 1, Serial 2 and the variable Motto 3."""
    more = (part for row in rows for part in ("-", row))
    return ruled(TYPE_AND_LENGTH, "-", SERIAL, "-", open_row("Motto"), *more, after=text)


def short(length):
    """What the patterns have read. An assumed length is the models'."""
    length = None if length and length.assumed else length
    run = length and length.includes and (length.includes[0], length.includes[-1])
    return length and (length.index, length.unit_bits, run, length.added_bits)


def lengths(text):
    (layout,) = layouts_of(text)
    return {field.name: read for field in layout.fields if (read := short(field.length_from))}


def completed(blocks):
    return [placed.layout for placed in find_layouts(blocks)[0]]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("The size of the Motto field, in bytes.", (1, 8, (3, 3), 0)),
        ("The length of the following Motto.", (1, None, (3, 3), 0)),
        ("The number of 16-bit words in the Motto.", (1, 16, (3, 3), 0)),
        ("The length in bits of the Motto.", (1, 1, (3, 3), 0)),
        ("Holds the length in octets of the Motto and Serial fields.", (1, 8, (2, 3), 0)),
        ("Holds the length of the value part, in octets.", (1, 8, (2, 3), 0)),
        ("2 + the length of the Motto.", (1, 8, (2, 3), 0)),
        ("Four plus the number of octets in the Motto.", (1, 8, (0, 3), 0)),
        ("The size of the whole option in units of 4 octets.", (1, 32, (0, 3), 0)),
        ("The size of the option in bytes, counting Type and Length.", (1, 8, (0, 3), 0)),
        ("The size of the option in bytes. It never includes Type or Length.", (1, 8, (2, 3), 0)),
        ("The size of the option, without the first four octets.", (1, 8, (3, 3), 0)),
        ("The size of the entire packet in 16-bit words, minus one.", (1, 16, (0, 3), 16)),
        ("The size of the header in 8-byte units, less the first 8 bytes.", (1, 64, (0, 3), 64)),
        ("The size of the TLV in bytes, i.e., 4 + the size of the Motto.", (1, 8, (0, 3), 0)),
        ("The size of the option in bytes. Type and Length are excluded.", (1, 8, (2, 3), 0)),
        ("The size of the option in bytes.", (1, 8, None, 0)),
        ("The size of the entire option in words.", (1, None, (0, 3), 0)),
        ("The whole size in 16-bit words minus one, including the header.", (1, 16, (0, 3), 16)),
        ("The size of the option in bytes, including the 2-byte header.", (1, 8, (0, 3), 0)),
        ("The size of the option in bytes, including the 6-byte header.", (1, 8, None, 0)),
        ("The number of 3-byte sayings that follow.", None),
        ("The size in bytes of the Proverb field that follows.", None),
        ("Variable.", None),
        ("(octets d+5 to d+6) In bytes, including the header.", (1, 8, (0, 3), 0)),
        ("At least 5.", None),
        ("The maximum length of a Motto that the sender accepts, in bytes.", None),
        ("The length of the Serial, in bytes.", None),
        ("The length of the sender's queue, in bytes.", None),
        ("The size of the option in bytes, excluding the Length and the trailer.", None),
    ],
)
def test_what_a_length_measures(said, expected):
    assert lengths(option(f"Length: {said}\n")).get("Motto") == expected


def test_a_length_has_its_field_and_its_place():
    text = option("Length: 8 bits.\n   It gives the size of the Motto in bytes.\n")
    (layout,) = layouts_of(text)
    assert layout.fields[3].length_from == Length(
        field="Length", index=1, unit_bits=8, includes=(3,), page=1, line=12
    )


def test_padding_that_is_left_out_has_no_length():
    said = "Length: The size of the entire option in bytes, but not including the padding.\n"
    assert lengths(option(said, open_row("Padding"))) == {"Motto": (1, 8, (0, 3), 0)}


def test_the_narrowest_length_is_taken():
    rows = (TYPE_AND_LENGTH, "-", "|          Key Length           |", "-", open_row("Key"))
    text = ruled(*rows, "-", open_row("Motto"), after="Length: The size of the entire option.\n")
    assert lengths(text) == {"Key": (2, None, (3, 3), 0), "Motto": (1, None, (0, 4), 0)}


def test_a_header_ends_before_the_data():
    rows = ("|     Kind      |     Skip      |", "-", open_row("Options"), "-", open_row("Data"))
    text = ruled(*rows, after="Skip: The number of 16-bit words in the header.\n")
    assert lengths(text) == {"Options": (1, 16, (0, 2), 0)}


def test_a_formula_in_the_cell():
    text = ruled("|     Kind      |      N        |", "-", open_row("Motto (4*N octets)"))
    assert list(lengths(text).values()) == [(1, 32, (2, 2), 0)]


@pytest.mark.parametrize(
    ("length", "body"), [("Option Length", "Option Data"), ("Prefix Length", "Prefix")]
)
def test_a_name_alone_may_say_too_little(length, body):
    assert lengths(ruled(f"|     Kind      |{length:^15}|", "-", open_row(body))) == {}


@pytest.mark.parametrize(
    "given", [{"encoding": "length8"}, {"length_from": Length(field="Type", index=0)}]
)
def test_what_a_notation_gave_is_kept(given):
    blocks = blocks_of(option("Length: The size of the Motto.\n"))
    (context,) = contexts(find_layouts(blocks)[0], lay_out(blocks))
    *header, motto = context.layout.fields
    fields = [*header, replace(motto, **{"length_from": None, **given})]
    assert read_lengths(context, fields, None)[-1] == fields[-1]


@pytest.mark.parametrize(
    ("said", "section", "expected"),
    [("", "4.1", (1, 8, (2, 3), 0)), ("", "5", None), ("Type: 7\n\n", "4.1", None)],
)
def test_a_general_format_governs_its_subsections(said, section, expected):
    said += "Length: The size of the Value in bytes.\n"
    general = ruled(TYPE_AND_LENGTH, "-", open_row("Value"), after=said)
    blocks = [
        replace(block, section="4" if block.lines[0].start < len(general) else section)
        for block in blocks_of(general + "\n" + option("Length: At least 3.\n"))
    ]
    assert short(completed(blocks)[1].fields[3].length_from) == expected


WORDS = """the length of size number octets words in units 8 99999999999999999999999 ٣ 32-bit minus
one plus + including excluding not first header Type Length Motto Serial padding value entire option
and , . ( ) i.e., starting with each"""
NAMES = ["Length", "Key Len", "Key", "Pad Length", "Padding", "Item 1", "Item n", "# Items", "("]


@given(
    st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from("|~")), min_size=1, max_size=7),
    st.lists(st.sampled_from(WORDS.split()), max_size=25),
)
def test_any_text_gives_relations_within_the_layout(cells, words):
    rows = (part for name, side in cells for part in ("-", f"{side}{name:^31}{side}"))
    text = ruled(TYPE_AND_LENGTH, *rows, after=f"Length: The length of {' '.join(words)}\n")
    for layout in completed(blocks_of(text)):
        for index, field in enumerate(layout.fields):
            if length := field.length_from:
                assert field.bits is None
                assert layout.fields[length.index].name == length.field
                assert length.includes is None or index in length.includes
            assert not field.count_from or (field.repeats and field.count_from.index < index)


@pytest.mark.parametrize(
    ("rfc", "line", "name", "expected"),
    [
        (768, 31, "data octets", (2, 8, (0, 4), 0)),
        (791, 836, "Options", (1, 32, (0, 13), 0)),
        (793, 1079, "Options", (4, 32, (0, 16), 0)),
        (793, 1079, "data", None),
        (1035, 567, "RDATA", (4, 8, (5, 5), 0)),
        (2328, 9920, "LSAs", (2, 8, (0, 9), 0)),
        (2865, 738, "Attributes", (2, 8, (0, 4), 0)),
        (3550, 1969, "profile-specific extensions", (4, 32, (0, 19), 32)),
        (4861, 1555, "Link-Layer Address", (1, 64, (0, 2), 0)),
        (4960, 918, "Chunk Value", (2, 8, (0, 3), 0)),
        (7296, 5497, "Nonce Data", (3, 8, (0, 4), 0)),
        (8200, 699, "Options", (1, 64, (0, 2), 64)),
        (9293, 292, "[Options]", (4, 32, (0, 17), 0)),
    ],
)
def test_well_known_headers(rfcs, rfc, line, name, expected):
    blocks = read_bytes((rfcs / f"rfc{rfc}.txt").read_bytes(), ".txt").blocks
    (layout,) = (each for each in completed(blocks) if each.first_line == line)
    (field,) = (each for each in layout.fields if each.name == name)
    assert short(field.length_from) == expected


def test_gtp_extension_headers(mirror):
    path = next(mirror.rglob("29281*.docx"))
    layouts = {
        each.figure: each for each in completed(read_bytes(path.read_bytes(), ".docx").blocks)
    }
    for figure in ("5.2.1-1", "5.2.2.7-1"):
        assert short(layouts[figure].fields[1].length_from) == (0, 32, (0, 2), 0)


@pytest.mark.parametrize(
    ("said", "expected"),
    [("Counts bytes.", {"Key": (1, None, (2, 2), 0)}), ("The number of significant bytes.", {})],
)
def test_the_text_may_deny_what_a_name_promises(said, expected):
    text = ruled(
        "|     Kind      |  Key Length   |", "-", open_row("Key"), after=f"Key Length: {said}"
    )
    assert lengths(text) == expected


def test_an_outer_length_does_not_stand_in_for_a_fields_own():
    rows = (TYPE_AND_LENGTH, "-", f"|{'Mot Ident Len':^31}|", "-", open_row("Old Motto Identity"))
    assert lengths(ruled(*rows, after="Length: The length of the entire option in octets.")) == {}


def test_the_bits_of_a_prefix_are_not_its_size():
    said = "Prefix Length: The length of the Prefix in bits."
    assert (
        lengths(ruled("|     Kind      | Prefix Length |", "-", open_row("Prefix"), after=said))
        == {}
    )
