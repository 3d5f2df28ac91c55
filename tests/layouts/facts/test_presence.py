import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from layouts.drawing import layouts_of, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.model.document import Block, Cell, Line
from spacy_proto.readers import read_bytes

BORDER = "   " + "+-" * 32 + "+"
HEAD = f"""1.  Flash

    0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1
{BORDER}
   |G|K|   Kind    |                     Span                      |
{BORDER}
"""


def diagram(*paragraphs, cell="Glow"):
    rows = "".join(f"   |{label:^63}|\n{BORDER}\n" for label in (cell, "Horn Pitch Code"))
    text = HEAD + rows + "".join(f"\n   {paragraph}\n" for paragraph in paragraphs)
    layouts, _ = find_layouts(read_bytes(text.encode(), ".txt").blocks)
    return layouts[0].layout.fields


def table(rows, *paragraphs):
    """A row is its octets and the names that share them. The margin is on the left."""
    cells, position = [], 0
    for index, (octets, *names) in enumerate([("Octets", *"87654321"), *rows]):
        edges = [-200, *range(0, 801, 800 // len(names))]
        for text, left, right in zip((octets, *names), edges, edges[1:], strict=False):
            cells.append(Cell(text, position, index, left, right))
            position += len(text) + 1
    blocks = [Block("grid", (Line("", 0),), "7", tuple(cells))]
    for text in paragraphs:
        blocks.append(Block("paragraph", (Line(text, position),), "7"))
        position += len(text) + 1
    return find_layouts(blocks)[0][0].layout.fields


def presence(fields):
    """For each optional field, its test, or else the wording, or else None."""

    def brief(condition):
        return (*condition.fields, condition.value) if condition.indexes else condition.text

    return {f.name: f.present_if and brief(f.present_if) for f in fields if f.optional}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Glow (optional)", [None]),
        ("Optional Glow", [None]),
        ("Glow (if any)", [None]),
        ("Glow (if G = 1)", [("G", 1)]),
        ("Glow, if K is not set", [("K", 0)]),
        ("Glow (present if Kind == 3)", [("Kind", 3)]),
        ("Glow (if Kind > 3)", ["if Kind > 3"]),
        ("Glow (if Kind != 0)", ["if Kind != 0"]),
        ("Glow (if Kind = 1, 2, or 5)", ["if Kind = 1, 2, or 5"]),
        ("IF Glow", []),
    ],
)
def test_what_the_cell_says(cell, expected):
    assert list(presence(diagram(cell=cell)).values()) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("G: If set, the Glow field is present.", ("G", 1)),
        ("G: Set if the Glow field is present.", ("G", 1)),
        ("G: Indicates the presence of the 32-bit Glow field.", ("G", 1)),
        ("G: When this bit is set to 1, the Glow is absent.", ("G", 0)),
        ("G: G = 1 indicates that the Glow field is present.", ("G", 1)),
        ("Glow: This field is four octets and is present only if the K flag is 1.", ("K", 1)),
        ("Glow: It MUST NOT be present unless the K bit is set.", ("K", 1)),
        ("If the Glow Present bit is one, then the Glow field is present.", ("G", 1)),
        ("The Glow field is present if either G or K is set.", ("G", "K", 1)),
        ("The Glow field is present if G = 1 or K = 1.", ("G", "K", 1)),
        ("The Glow field is present if G and K are set.", "if G and K are set"),
        ("The Glow field is present if G = 1 or K = 0.", "if G = 1 or K = 0"),
        ("The Glow field is present if Kind is 10.", "if Kind is 10"),
        ("If Kind is 1, 2 or 5, the Glow field is present.", "If Kind is 1, 2 or 5"),
        ("The Glow field may be present if G is set.", "may be present if G is set"),
        ("Glow: This field is omitted if Span is 0.", "is omitted if Span is 0"),
        ("Glow: This field is present only for buoys.", "only for buoys"),
        ("Glow: This optional field holds the brightness.", None),
        ("The Glow field, if present, holds the brightness.", None),
    ],
)
def test_what_the_text_says(text, expected):
    assert presence(diagram(text)) == {"Glow": expected}


@pytest.mark.parametrize(
    "text",
    [
        "Glow: This field must be present.",
        "Glow: An optional measure of brightness.",
        "Glow: This field is optional, and is set to zero by day.",
        "Glow: All ones means that the Glow value is not provided.",
        "If G is set, the Glow option is present in the reply.",
        "G: If set, a keeper is present.",
        "If the Glow is used, the Glow must be present in each flash.",
    ],
)
def test_words_that_leave_a_field_in_place(text):
    assert presence(diagram(text)) == {}


def test_a_condition_has_its_wording_and_place_and_ends_the_offsets():
    *_, glow, horn = diagram("Lamps vary. If the K bit is set, the Glow field is present.")
    condition = glow.present_if
    assert (condition.text, condition.indexes, condition.line) == ("If the K bit is set", (1,), 12)
    assert (glow.offset, horn.offset) == (32, None)


def test_a_name_that_leaves_a_word_out():
    found = diagram("K: If set, the Horn Pitch field is present.")
    assert presence(found) == {"Horn Pitch Code": ("K", 1)}


FLAGS = ("5", *["Spare"] * 5, "X", "TAG", "V")


def test_flags_that_name_fields_or_octets():
    found = table(
        [FLAGS, ("m", "Length of TAG"), ("(m+1) to n", "TAG"), ("p", "Hue", "Dim")],
        'Bit 1 – V: when set to "1", octet p shall be present; otherwise it shall be absent.',
        'Bit 2 – TAG (Tag): If this bit is set to "1", then the Length of TAG and the TAG fields'
        " shall be present, otherwise not.",
    )
    by_tag, by_v = ("TAG", 1), ("V", 1)
    assert presence(found) == {"Length of TAG": by_tag, "TAG": by_tag, "Hue": by_v, "Dim": by_v}


def test_a_note_that_lists_all_the_flags():
    found = table(
        [FLAGS, ("6", "Hue 1) 2)"), ("7", "Dim")],
        "V: When it is set to 1, the Hue field is present.",
        "NOTE 2: This field is present when at least one of the V, X and TAG flags is set.",
        "The Dim field, when present, holds the dusk.",
    )
    assert presence(found) == {"Hue": ("X", "TAG", "V", 1)}


def test_a_list_under_a_condition_gives_no_test():
    found = table(
        [FLAGS, ("m", "Hue"), ("p", "Dim")],
        "Bit 3 – X: If this bit is set, the rest is as follows:",
        "If V is set, the Hue field shall be present.",
        "If TAG is set, the Dim field shall be present.",
    )
    assert [(f.optional, f.present_if.indexes) for f in found[-2:]] == [(True, ())] * 2


WORDS = st.sampled_from(
    [
        *("If", "if", "unless", "the", "this", "field", "bit", "G", "K", "Glow", "Glow:", "G:"),
        *("is present", "is absent", "present", "set", "set to", "not", "=", "1", "0x", "٣", ","),
        *("then", "and", "or", "(", ")", "()", ";", ".", "octets", "optional", "9" * 30, "ſet"),
        *("indicates that", "indicates the presence of", "if present", "(that is,"),
    ]
)


@seed(1)
@settings(max_examples=300, deadline=None)
@given(st.lists(WORDS, max_size=14).map(" ".join))
def test_any_sentence_gives_sound_conditions(text):
    for index, field in enumerate(diagram(text)):
        if condition := field.present_if:
            assert field.optional
            assert condition.text
            assert all(tested < index for tested in condition.indexes)
            assert (condition.value is None) == (not condition.indexes)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (2784, [("C", 1), ("C", 1)]),
        (2890, [("K", 1), ("S", 1)]),
        (2661, [("L", 1), ("S", 1), ("S", 1), ("O", 1)]),
        (3451, [("T", 1), ("R", 1)]),
        (6455, [("MASK", 1)]),
    ],
)
def test_real_headers(rfcs, number, expected):
    layouts, _ = find_layouts(read_bytes((rfcs / f"rfc{number}.txt").read_bytes(), ".txt").blocks)
    conditions = [field.present_if for placed in layouts for field in placed.layout.fields]
    assert [(*c.fields, c.value) for c in conditions if c and c.indexes] == expected


@pytest.mark.parametrize(
    ("said", "cell", "is_optional"),
    [
        (
            "Glow\n      The Glow field is four octets, and is present only if G is set.",
            "Glow",
            True,
        ),
        ("A single Glow MAY be included.", "Glow", True),
        ("Glow: This is an optional run of octets.", "Glow (variable)", True),
        ("Glow: This optional parameter is added by buoys.", "Glow", False),
        ("Glow: This field is present only in later flashes.", "Glow", False),
    ],
)
def test_more_ways_to_be_optional(said, cell, is_optional):
    assert diagram(said, cell=cell)[4].optional == is_optional


@pytest.mark.parametrize(("before", "expected"), [(["Kind"], ["Tag", "Length", "Glow"]), ([], [])])
def test_a_parameter_is_absent_with_its_tag_and_length(before, expected):
    rows = [part for name in (*before, "Tag", "Length", "Glow") for part in ("-", f"|{name:^31}|")]
    (layout,) = layouts_of(ruled(*rows[1:], after="The optional Glow parameter is a hue.\n"))
    assert list(presence(layout.fields)) == expected
