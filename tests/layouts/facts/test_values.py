import pytest
from hypothesis import given
from hypothesis import strategies as st
from layouts.drawing import KIND_AND_HOPS, layouts_of, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.model.document import Block, Cell, Line
from spacy_proto.model.layout import Value
from spacy_proto.model.tables import Row, TableCell, row_text
from spacy_proto.readers import read_bytes

KNOCKS = {1: "Knock", 2: "Answer"}
TABLE = """\
   +-------+---------+
   | Value | Meaning |
   +-------+---------+
   | 1     | Knock   |
   | 2     | Answer  |
   +-------+---------+
"""


def named(layout):
    return {f.name: {v.value: v.name for v in f.values} for f in layout.fields if f.values}


def values(after, cells=KIND_AND_HOPS):
    (layout,) = layouts_of(ruled(cells, after=after))
    return named(layout)


@pytest.mark.parametrize(
    "listed",
    [
        "   1 - Knock\n   2 - Answer",
        "   1 = Knock;\n\n   2 = Answer.",
        "   0x01  Knock   opens a visit\n   0x02  Answer  Ends it",
        "   1: Knock. It opens a visit,\n      and is loud.\n   2: Answer (see below)",
        "   0      Reserved\n   1      Knock\n   2      Answer\n   3-255  Private",
        "   Name     Value\n   ------   -----\n   Knock      1\n   Answer     2",
        "   Kind = 1: Knock\n   Kind = 2: Answer",
        "   00000001 Knock\n   00000010 Answer",
        "   It is 1 for Knock and 2 for Answer.",
        "   One of: Knock (1), Answer (2).",
        TABLE,
    ],
)
def test_styles(listed):
    assert values(f"Kind: what is sent.\n\n{listed}\n\nHops: relays left.") == {"Kind": KNOCKS}


@pytest.mark.parametrize(
    "listed",
    [
        "   Bit  Meaning\n   1    Loud\n   2    Urgent",
        "   Bit 1: Loud\n   Bit 2: Urgent",
        "   1 - Knock\n   300 - Answer",
        "   1 - Knock\n   2 - Reserved",
        "   1 - Knock\n   2 - Answer\n\n   At night:\n\n   1 - Tap\n   2 - Whisper",
        "   Hops  Kind\n   1     Knock\n   2     Answer",
        "   For example, 1 for Knock and 2 for Answer.",
        "Doors come in these colours:\n\n   1 - Red\n   2 - Green",
    ],
)
def test_other_numbers_are_no_values(listed):
    assert "Kind" not in values(f"Kind: what is sent.\n\n{listed}")


def test_sizes_and_masks_are_no_values():
    after = "Length: 4 for Knock, 8 for Answer.\n\nFlags:\n\n   0x01 Loud\n   0x02 Urgent"
    assert values(after, "|    Length     |     Flags     |") == {}


def test_a_list_belongs_to_the_field_that_introduces_it():
    after = "Kind: what is sent.\n\nHops: relays left.\n\nThe Kind values are:\n\n" + TABLE
    assert values(after) == {"Kind": KNOCKS}


def test_a_value_has_its_place():
    (layout,) = layouts_of(ruled(KIND_AND_HOPS, after="Kind:\n\n   1 - Knock\n   2 - Answer"))
    assert layout.fields[0].values == (Value(1, "Knock", 1, 9), Value(2, "Answer", 1, 10))


@pytest.mark.parametrize(
    ("pointer", "expected"),
    [
        ("Table 1", {"Kind": KNOCKS}),
        ("Section 2", {"Kind": KNOCKS}),
        ("Table 1 of [DOORS]", {}),
        ("Table 12", {}),
    ],
)
def test_pointers(pointer, expected):
    figure = ruled(KIND_AND_HOPS, after=f"Kind: one of the values in {pointer}.")
    text = f"1.  Format\n\n{figure}\n\n2.  Kinds\n\n{TABLE}\n         Table 1: Sorts of visit\n"
    (placed,), _ = find_layouts(read_bytes(text.encode(), ".txt").blocks)
    assert named(placed.layout) == expected


def bit_table_values(*texts):
    """A table of one octet, Spare and a two-bit Kind, and the blocks that follow it."""
    cells = [Cell(str(8 - n), 2 * n, 0, 100 * n, 100 * n + 100) for n in range(8)]
    cells += [Cell("Spare", 20, 1, 0, 600), Cell("Kind", 28, 1, 600, 800)]
    cells.append(Cell("octet 1", 35, 1, 800, 1000))
    lines = (Line("8 7 6 5 4 3 2 1", 0), Line("Spare | Kind | octet 1", 20))
    blocks = [Block("grid", lines, "7.1", tuple(cells))]
    for number, text in enumerate(texts, 1):
        parts = tuple(TableCell(part, n) for n, part in enumerate(text.split(" | ")))
        row = None if text.startswith("Table") else Row(1, parts)
        lines = (Line(row_text(parts), 100 * number),)
        blocks.append(Block("row" if row else "caption", lines, "7.1", row=row))
    (placed,), _ = find_layouts(blocks)
    return named(placed.layout)


def test_rows_of_bits():
    rows = ("Kind (octet 1)", "Bits", "2 | 1", "0 | 1 | Knock", "1 | 0 | Answer", "1 | 1 | spare")
    other = ("Colour (octet 2)", "0 | 0 | Red", "1 | 1 | Green")
    assert bit_table_values(*rows, *other) == {"Kind": KNOCKS}


def test_a_table_under_the_name_of_the_field():
    rows = ("Table 7.1-1: Kind", "Sort: Value (Decimal)", "Knock: 1", "Answer: 2", "Spare: 0, 3")
    assert bit_table_values(*rows) == {"Kind": KNOCKS}


@given(
    st.dictionaries(st.integers(2, 255), st.just(None), min_size=2, max_size=6),
    st.sampled_from(["{0} - {1}", "{0:>3}   {1}", "0x{0:02x}: {1}", "{1:<9}{0}", "| {0} | {1} |"]),
    st.sampled_from(["\n", "\n\n"]),
)
def test_random_lists_are_read_back(numbers, form, between):
    listed = dict(zip(numbers, ["Knock", "Answer", "Tap", "Ring", "Wave", "Leave"], strict=False))
    rows = between.join("   " + form.format(*pair) for pair in listed.items())
    assert values(f"Kind: what is sent.\n\n{rows}") == {"Kind": listed}


@pytest.mark.parametrize(
    "listed",
    [
        "   1 (*) - Knock\n   2 (*) - Answer",
        "   '01'X: Knock\n   '02'X: Answer",
        "   1 - Knock, which is loud\n   2 - Answer, where one is due",
        "   Name     Short   Value\n   Knock    Knk     1\n   Answer   Ans     2",
        "   |   Knock    |  1  |\n   | Answer     |  2  |",
        "   It shows whether this is a Knock (1) or Answer (2) message.",
        "   Name     Short    Value\n   Knock    Kn, Kk   1\n   Answer   Ans      2",
        "   Name     Value\n   ------   -----\n   Knock    1  OLD\n   Tap      N/A\n   Answer   2",
        "   1 (KNK)   Knock\n   2 (ANS)   Answer",
        "   Knock: Kind = 1. It is loud.  Answer: Kind = 2. It is soft.",
        "   If there is no door, it is left out.\n\n   1 - Knock\n   2 - Answer",
        "   It tells what is in the Cargo field.\n\n   1 - Knock\n   2 - Answer",
        "   Kind=1 denotes a Knock and Kind=2 an Answer.",
        "   The sorts in use today are: Knock (1),\n   Answer (2).",
    ],
)
def test_more_styles(listed):
    assert values(f"Kind: what is sent.\n\n{listed}\n\nHops: relays left.") == {"Kind": KNOCKS}


@pytest.mark.parametrize(
    "listed",
    [
        "   1 - This is sent when the door is shut.\n   2 - This is sent in return.",
        "   At night (Mode of 1), it means a tap.  By day (Mode of 2), it means a bang.",
        "   It is 7 (if Mode = 0) or 3 (if Mode = 1).",
        "   It is 1 for the last knock and 0 for other knocks.",
        "   The Door Colour field takes these:\n\n   1 - Red\n   2 - Green",
        "Colour\n\nPossible values are:\n\n   1 - Red\n   2 - Green",
        "   0 1: Knock\n   1 0: Answer",
        "   If the door is shut, these apply:\n\n   1 - Knock\n   2 - Answer",
        "   1   Loud   Knock\n   2   Loud   Bang\n   3   Soft   Tap\n   4   Soft   Rub",
        "   It is there only if the Hops field is Near (1) or Far (2).",
        "   It goes up by 1 for each door, and is 0 for gates.",
    ],
)
def test_explanations_and_lists_of_other_things_are_no_values(listed):
    assert values(f"Kind: what is sent.\n\n{listed}") == {}


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("When the Door Kind is wooden, these apply:\n\n" + TABLE, {}),
        (
            "Door Kind: oak.\n\n   Value   Usual Visit Kind\n   1       Knock\n   2       Answer",
            {"Visit Kind": KNOCKS},
        ),
        (
            "Visit Kind: what suits the door kind is this:\n\n   1 - Knock\n   2 - Answer",
            {"Visit Kind": KNOCKS},
        ),
    ],
)
def test_a_neighbour_does_not_get_the_list(after, expected):
    assert values(after, "|  Visit Kind   |   Door Kind   |") == expected


@pytest.mark.parametrize(
    "rows",
    [
        ("1 | 1", "to", "0 | 0 | Private knocks"),
        ("0 | 0 | Shall not be sent", "1 | 1 | Deprecated"),
        ("The colour is this:", "Bits", "4 | 3", "0 | 0 | Red", "1 | 1 | Green"),
    ],
)
def test_rows_that_name_no_value_of_the_field(rows):
    listed = ("Kind (octet 1)", "Bits", "2 | 1", "0 | 1 | Knock", "1 | 0 | Answer")
    assert bit_table_values(*listed, *rows) == {"Kind": KNOCKS}


def test_the_opening_words_give_the_base():
    after = "Kind: what is sent (in hex):\n\n   10 - Knock\n   11 - Answer"
    assert values(after) == {"Kind": {16: "Knock", 17: "Answer"}}


def test_a_figure_of_one_message_has_no_choice():
    figure = ruled(KIND_AND_HOPS, after="Kind: its value is Knock (see Table 1).")
    text = f"1.  Format\n\n{figure}\n\n2.  Kinds\n\n{TABLE}\n         Table 1: Kinds\n"
    (placed,), _ = find_layouts(read_bytes(text.encode(), ".txt").blocks)
    assert named(placed.layout) == {}


def test_an_abbreviation_does_not_end_a_name():
    listed = "Kind\n\n   1 - Knock incl. Name. It is loud.\n   2 - Answer"
    assert values(listed) == {"Kind": {1: "Knock incl. Name", 2: "Answer"}}


def test_the_name_of_a_value_does_not_make_its_field_a_mask():
    assert values("Kind:\n\n   0: Range\n   1: Bitmap") == {"Kind": {0: "Range", 1: "Bitmap"}}
