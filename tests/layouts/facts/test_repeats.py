import pytest
from layouts.drawing import layouts_of, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.model.layout import Count
from spacy_proto.readers import read_bytes


def fields_of(*names, after=""):
    """A row for each name, under a Kind. A name that ends in "~" is variable."""
    rows = [f"~{n[:-1]:^31}~" if n.endswith("~") else f"|{n:^31}|" for n in ("Kind", *names)]
    (layout,) = layouts_of(ruled(*[part for row in rows for part in ("-", row)][1:], after=after))
    return layout.fields


def counts(fields):
    return {field.name: field.count_from.index for field in fields if field.count_from}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Hop 1", "Hop n", "Seal"], ["Hop 1", "Hop n"]),
        (["Hop [1]", "...", "Hop [4]"], ["Hop [1]", "Hop [4]"]),
        (["Cost", "Hop 1", "Cost", "Hop N", "Seal"], ["Cost", "Hop 1", "Cost", "Hop N"]),
        (["Hop", "...", "Hop"], ["Hop", "Hop"]),
        (["Relays~", "Seal"], ["Relays"]),
        (["Relay(s)"], ["Relay(s)"]),
        (["Relay List~"], ["Relay List"]),
        (["TS1", "...", "TSn"], ["TS1", "TSn"]),
        (["Num Hops", "Hop 1", "Hop 2"], ["Hop 1", "Hop 2"]),
        (["Hop", "Cost", "Age", "Glow"] * 2, ["Hop", "Cost", "Age", "Glow"] * 2),
        (["Hop 1", "Hop 2"], []),
        (["# of Relay(s)"], []),
        (["Seal", "Seal"], []),
        (["Hop", "Cost"] * 3, ["Hop", "Cost"] * 3),
        (["Hop", "Cost"] * 2, []),
        (["'a'", "'b'"] * 3, []),
        (["Tag (0x1=one)", "Seal", "...", "Tag (0x8=two)"], []),
        (["Relay List TLV~", "Opaque Notes~"], []),
        (["First Hop", "Last Hop"], []),
        (["IPv4 Relay", "IPv6 Relay~"], []),
        (["Address~", "Status~", "Flags~", "Contents~"], []),
        (["Seal", "..."], []),
    ],
)
def test_what_repeats(names, expected):
    assert [field.name for field in fields_of(*names) if field.repeats] == expected


@pytest.mark.parametrize(
    ("said", "repeats"),
    [("One or more relay names.", True), ("A sequence of opaque octets.", False)],
)
def test_a_description_may_make_a_list(said, repeats):
    assert fields_of("Trail~", after=f"Trail: {said}\n")[1].repeats is repeats


def test_values_that_are_only_octets_are_no_list():
    assert not fields_of("Value(s)~", after="Value(s): Zero or more octets.\n")[1].repeats


def test_a_lone_count_needs_no_description():
    assert counts(fields_of("RC", "Seal", "Relays~")) == {"Relays": 1}
    assert counts(fields_of("HC", "Seal", "Relays~")) == {}


def test_prose_says_what_the_last_dots_stand_for():
    fields = fields_of("Relay", "Cost", "...", after="Each hop has a Relay and a Cost.\n")
    assert [field.repeats for field in fields] == [False, True, True]


def test_no_offset_follows_a_repeated_field():
    assert [field.offset for field in fields_of("Hop 1", "Hop n", "Seal")] == [0, 16, None, None]


def test_a_count_has_its_field_and_its_place():
    fields = fields_of("N", "Hop 1", "Hop n", after="N: Tells how many hops are listed.\n")
    assert [field.count_from for field in fields[2:]] == [
        Count(field="N", index=1, page=1, line=13)
    ] * 2


def test_each_count_finds_its_own_list():
    fields = fields_of("Num Relays", "Hop Count", "Hop 1", "Hop n", "Relays~")
    assert counts(fields) == {"Hop 1": 2, "Hop n": 2, "Relays": 1}


def test_a_count_makes_one_box_a_list():
    fields = fields_of("N", "Relay", after="N: The number of relays that follow.\n")
    assert counts(fields) == {"Relay": 1}
    assert fields[2].repeats


@pytest.mark.parametrize(
    "said",
    [
        "The number of hops multiplied by 2.",
        "The maximum number of hops.",
        "The number of octets in the hops.",
        "The number of packets lost.",
    ],
)
def test_what_is_no_count(said):
    assert counts(fields_of("N", "Hop 1", "Hop n", after=f"N: {said}\n")) == {}


@pytest.mark.parametrize(
    ("rfc", "line", "name", "count"),
    [
        (2328, 9920, "LSAs", "# LSAs"),
        (2328, 9825, "LS type", None),
        (3550, 685, "contributing source (CSRC) identifiers", "CC"),
        (3550, 1969, "fraction lost", "RC"),
        (4960, 1911, "Gap Ack Block #1 End", "Number of Gap Ack Blocks"),
        (5798, 796, "IPvX Address(es)", "Count IPvX Addr"),
        (7296, 4436, "<Transforms>", "Num Transforms"),
    ],
)
def test_well_known_lists(rfcs, rfc, line, name, count):
    placed, _ = find_layouts(read_bytes((rfcs / f"rfc{rfc}.txt").read_bytes(), ".txt").blocks)
    (layout,) = (each.layout for each in placed if each.layout.first_line == line)
    (field,) = (each for each in layout.fields if each.name == name)
    assert field.repeats
    assert (field.count_from and field.count_from.field) == count


@pytest.mark.parametrize(
    ("names", "said", "expected"),
    [
        (["Num Relays", "Hop 1", "Hop n"], "", {"Hop 1": 1, "Hop n": 1}),
        (["Num Relays", "Seal", "Hop 1", "Hop n"], "", {}),
        (["Tally", "Seal", "Relay"], "The number of Relay identifiers that follow.", {"Relay": 1}),
        (["Tally", "Route~"], "The number of stops listed in the Route field.", {"Route": 1}),
    ],
)
def test_items_under_another_name(names, said, expected):
    assert counts(fields_of(*names, after=said and f"Tally: {said}")) == expected


def test_a_header_within_another_is_no_repetition():
    fields = fields_of("Sort = 1", "Span", "Sort = 5", "Span", "Sort = 6", "Span")
    assert not any(field.repeats for field in fields)
