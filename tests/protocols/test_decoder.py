from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from protocols.harbour import HARBOUR, MESSAGES, case, field, length, option, packet, structure

from spacy_proto import Description, Field, Layout, Protocol
from spacy_proto.model.protocol import Place
from spacy_proto.protocols.figures.structures import Structures


def tree(fields):
    """Names and values, without the fields that only frame an item."""
    return [
        (each.name, tree(each.fields) if each.fields else each.value)
        for each in fields
        if each.name not in ("Type", "Length", "Long Length", "Checksum", "Next", "Flags")
    ]


EXPECTED = {
    "hail": [
        *[("Kind", 1), ("Urgent", 1), ("Spare", 0), ("Pilot", "192.0.2.1"), ("Filler", [])],
        ("Convoy", [("Ship", [("Ship Name", "Gull")]), ("Convoy", [("Tide", [("Height", -2)])])]),
        *[("Phone", [("Digits", "123")]), ("Wind", [("Speed", 2.5)])],
        *[("Option", [("Value", "3f3f")]), ("End", []), ("Rest", "0000")],
    ],
    "longer option": [
        *[("Kind", 1), ("Urgent", 0), ("Spare", 0)],
        ("Tide", [("Height", 7), ("Rest", b"later".hex())]),
        ("Ship", [("Ship Name", "Tern")]),
    ],
    "manifest": [
        *[("Kind", 2), ("Crate Count", 2)],
        (
            "Crates",
            [
                (
                    "Crate",
                    [("Large", 0), ("Goods", 1), ("Content", "746561"), ("Padding", "000000")],
                ),
                ("Crate", [("Large", 1), ("Goods", 2), ("Content", "78")]),
            ],
        ),
        ("Owner", [("Host", "port"), ("Role", 1), ("Address", "192.0.2.9")]),
    ],
    "voyage": [
        *[("Kind", 3), ("First Leg", 1), ("Crossing", [("Miles", 256)])],
        *[("Leg", [("Data", "3f")]), ("Stops", [("Berths", 5), ("Berths", 6)])],
    ],
    "unknown kind": [("Kind", 9), ("Body", "3f3f")],
}


@pytest.mark.parametrize("name", MESSAGES)
def test_every_kind_of_link_is_followed(name):
    decoded = HARBOUR.decode(MESSAGES[name])
    assert (tree(decoded.fields), decoded.problems) == (EXPECTED[name], [])


def test_a_case_names_the_message_and_unknown_octets_are_not_explained():
    decoded = HARBOUR.decode(MESSAGES["hail"])
    assert (decoded.layout, decoded.fields[0].meaning) == ("Hail", "Hail")
    assert decoded.bits - decoded.explained_bits == 8 * len(b"??\0\0")


def test_an_option_that_is_too_short_costs_only_itself():
    decoded = HARBOUR.decode(packet(1, 0, option(4, b"\x01") + option(5, b"Tern")))
    assert [(p.offset, p.message) for p in decoded.problems] == [
        (64, "Height takes 2 octets, but only 1 octet is left")
    ]
    assert tree(decoded.fields)[-1] == ("Ship", [("Ship Name", "Tern")])


def test_a_length_beyond_the_data_is_the_first_problem():
    first = HARBOUR.decode(MESSAGES["voyage"][:12]).problems[0]
    assert (first.offset, first.message) == (16, "Length is 18, but only 12 octets are left")


def test_a_headers_length_does_not_confine_the_messages_after_it():
    lengths = length("head", "options", name="Head"), length("head", "data", name="Total")
    whole = structure("Whole", *lengths, field("Options"), field("Data"))
    decoded = Protocol("Whole", "whole", {"whole": whole}).decode(b"\x03\x05odd")
    assert ([f.value for f in decoded.fields], decoded.problems) == ([3, 5, "6f", "6464"], [])


def test_a_structure_that_holds_itself_ends():
    twice = structure("Knot", field("A", structure="knot"), field("B", structure="knot"))
    assert Protocol("Knot", "knot", {"knot": twice}).decode(b"abc").problems


def assert_nested(fields, start, end):
    assert all(start <= each.offset <= each.offset + each.bits <= end for each in fields)
    assert all(a.offset + a.bits <= b.offset for a, b in pairwise(fields))
    for each in fields:
        assert_nested(each.fields, each.offset, each.offset + each.bits)


@given(
    st.sampled_from(sorted(MESSAGES.values())),
    st.dictionaries(st.integers(0, 45), st.sampled_from([0, 1, 2, 4, 6, 0x80, 0xC0, 0xFF])),
    st.integers(0, 60),
)
def test_damaged_messages_give_fields_that_nest(message, changes, size):
    damaged = bytes(changes.get(n, octet) for n, octet in enumerate(message))[:size]
    decoded = HARBOUR.decode(damaged)
    assert_nested(decoded.fields, 0, 8 * len(damaged))
    assert 0 <= decoded.explained_bits <= decoded.bits
    assert decoded.problems or size >= len(message) or changes


@given(
    st.sampled_from(sorted(MESSAGES.values())),
    st.dictionaries(st.integers(0, 45), st.integers(0, 9) | st.integers(0, 255), max_size=3),
    st.integers(0, 90),
)
def test_a_message_is_read_the_same_after_others(message, changes, size):
    damaged = bytes(changes.get(n, octet) for n, octet in enumerate(message))[:size]
    expected = replace(HARBOUR).decode(damaged)
    HARBOUR.decode(message)
    assert [HARBOUR.decode(damaged) for _ in range(2)] == [expected] * 2


def test_a_field_cites_its_line_or_else_its_section():
    fields = field("A", 8, at=Place(line=7)), field("B", 8, at=Place(page=2)), field("C")
    note = replace(structure("Note", *fields), at=Place(section="8.2"))
    decoded = Protocol("Note", "note", {"note": note}).decode(b"abc")
    assert [(x.line, x.section) for x in decoded.fields] == [(7, None), *[(None, "8.2")] * 2]


@pytest.mark.parametrize(
    ("text", "value"), [("From 64 to 9000.", 1500), ("The relay's address.", "0.0.5.220")]
)
def test_a_bare_value_is_an_address_only_if_its_text_says_so(text, value):
    drawn = Field("Value", 0, 32, "address", description=Description(text))
    structures = Structures()
    root = structures.add_layout(Layout(fields=(drawn,))).id
    assert Protocol("Lamp", root, structures).decode(b"\0\0\x05\xdc").fields[0].value == value


def test_a_case_with_its_general_name_gives_no_value_a_meaning():
    general = structure("Lamp", field("Mode", 8), field("Setting", 8))
    detailed = case("Lamp", "lamp", {"mode": 2}, setting=[field("Red", 4), field("Green", 4)])
    detailed.id = "lamp_2"
    decoded = Protocol("Lamp", "lamp", {"lamp": general, "lamp_2": detailed}).decode(b"\x02\x34")
    assert [(each.value, each.meaning) for each in decoded.fields] == [
        (2, None),
        (3, None),
        (4, None),
    ]
