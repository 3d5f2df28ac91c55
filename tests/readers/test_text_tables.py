"""Tables in plain text keep their cells, and drawings stay drawings."""

from textwrap import dedent, indent

import pytest
from block_checks import check_blocks, sentences_of
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.readers.plain import parse_text
from spacy_proto.text.sentences import split_sentences


def read(text, kind="rfc"):
    body = indent(dedent(text).strip("\n"), "   ")
    document = parse_text(f"1.  Lamps\n\n   The fuels are these.\n\n{body}\n", kind)
    check_blocks(document)
    return document


def rows_of(document):
    return [block.row for block in document.blocks if block.kind == "row"]


def grid(document):
    return [[cell.text for cell in row.cells] for row in rows_of(document)]


FUELS = [
    ["Fuel", "Rule"],
    ["Lamp oil", "The keeper MUST NOT fill a lamp that is lit."],
    ["Tallow", ""],
    ["Gas", "Keep it outside."],
]
FORMS = {
    "a rule under each row": """
        +======+=====================+
        | Fuel | Rule                |
        +======+=====================+
        | Lamp | The keeper MUST NOT |
        | oil  | fill a lamp that is |
        |      | lit.                |
        +------+---------------------+
        |Tallow|                     |
        +------+---------------------+
        | Gas  | Keep it outside.    |
        +------+---------------------+
        """,
    "no rules between rows": """
        +----------+---------------------+
        |   Fuel   |        Rule         |
        +----------+---------------------+
        | Lamp oil | The keeper MUST NOT |
        |          | fill a lamp that is |
        |          | lit.                |
        |          |                     |
        | Tallow   |                     |
        |          |                     |
        | Gas      | Keep it outside.    |
        +----------+---------------------+
        """,
    "Unicode": """
        ┌──────────┬───────────────────────────┐
        │ Fuel     │ Rule                      │
        ╞══════════╪═══════════════════════════╡
        │ Lamp oil │ The keeper MUST NOT fill  │
        │          │ a lamp that is lit.       │
        ├──────────┼───────────────────────────┤
        │ Tallow   │                           │
        ├──────────┼───────────────────────────┤
        │ Gas      │ Keep it outside.          │
        └──────────┴───────────────────────────┘
        """,
    "underlined": """
        Fuel       Rule
        --------   ----------------------
        Lamp oil   The keeper MUST NOT
                   fill a lamp that is lit.

        Tallow
        Gas        Keep it outside.
        """,
    "open at the sides": """
        Fuel     | Rule
        ---------+---------------------------
        Lamp oil | The keeper MUST NOT fill a
                 | lamp that is lit.
        ---------+---------------------------
        Tallow   |
        ---------+---------------------------
        Gas      | Keep it outside.
        """,
    "pipes": """
        | Fuel | Rule |
        |---|:--|
        | Lamp oil | The keeper MUST NOT fill a lamp that is lit. |
        | Tallow | |
        | Gas | Keep it outside. |
        """,
}


@pytest.mark.parametrize("kind", ["rfc", "text"])
@pytest.mark.parametrize("form", FORMS)
def test_forms(form, kind):
    document = read(f"{dedent(FORMS[form])}\nNo other fuel is in use in the lamps.", kind)
    assert grid(document) == FUELS
    header, *body = rows_of(document)
    assert header.is_header
    assert {(row.is_header, row.cells[1].header) for row in body} == {(False, "Rule")}
    assert sentences_of(document)[2] == "Lamp oil: The keeper MUST NOT fill a lamp that is lit."
    assert document.blocks[-1].kind == "paragraph"


def test_a_sentence_leaves_out_the_rules():
    document = read(FORMS["a rule under each row"])
    [sentence] = split_sentences(document.blocks[2])
    assert document.text[sentence.start : sentence.end] == "| Fuel | Rule                |"


def test_a_first_cell_wraps_with_no_rule_under_it():
    text = """
        +-------------+-------------------------------+-------+
        | Part        | Use                           | Count |
        +-------------+-------------------------------+-------+
        | Wick of     | Draws the oil up to where the | 1     |
        | cotton      | flame is                      |       |
        | Glass shade | Keeps off the wind            | 2     |
        | Brass hook  | Holds it                      |       |
        +-------------+-------------------------------+-------+
        """
    assert grid(read(text))[1:] == [
        ["Wick of cotton", "Draws the oil up to where the flame is", "1"],
        ["Glass shade", "Keeps off the wind", "2"],
        ["Brass hook", "Holds it", ""],
    ]


def test_a_column_with_no_heading():
    text = """
        Code   Fuel
        ----   -----------------------
        1      OIL      Burns brightly
        2      TALLOW   Smokes
        3      GAS      Needs a mantle
        """
    assert grid(read(text))[:2] == [["Code", "Fuel", ""], ["1", "OIL", "Burns brightly"]]


def test_merged_cells():
    text = """
        +======+=============+
        | Lamp | Fuel        |
        |      +======+======+
        |      | Day  | Dark |
        +======+======+======+
        | Hall | none | oil  |
        | lamp +------+------+
        |      | not in use  |
        +------+------+------+
        | Yard | gas  | gas  |
        +------+------+------+
        """
    rows = rows_of(read(text))
    assert [row.is_header for row in rows] == [True, True, False, False, False]
    assert [cell.header for cell in rows[2].cells] == ["Lamp", "Fuel / Day", "Fuel / Dark"]
    assert [(cell.text, cell.columns, cell.from_above) for cell in rows[3].cells] == [
        ("Hall lamp", 1, True),
        ("not in use", 2, False),
    ]


@pytest.mark.parametrize("repeats_header", [True, False])
def test_a_table_goes_on_over_a_page(repeats_header):
    rule = "   +------+--------+\n"
    header = f"{rule}   | Code | Fuel   |\n{rule}"
    footer = "\nWick          [Page 1]\n\f\nRFC 9999     Lamps     March 2031\n\n"
    between = rule + footer + header if repeats_header else footer
    text = f"{header}   | 1    | Oil    |\n   | 2    | Gas    |\n{between}   | 3    | Tallow |\n"
    rows = rows_of(parse_text(f"1.  Lamps\n\n{text}{rule}", "rfc"))
    body = [row for row in rows if not row.is_header]
    assert [(row.table, row.cells[1].header, row.cells[1].text) for row in body] == [
        (0, "Fuel", fuel) for fuel in ("Oil", "Gas", "Tallow")
    ]


def test_bars_from_a_word_converter():
    text = """
        |Service Name|Operation|Example   |
        |            |         |Consumer  |
        |Nlamp_WickTr|Trim     |Keeper    |
        |imming      |         |          |
        """
    assert grid(read(text, "3gpp")) == [
        ["Service Name", "Operation", "Example Consumer"],
        ["Nlamp_WickTrimming", "Trim", "Keeper"],
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fuel\tOil\nBody\tBrass", [["Fuel", "Oil"], ["Body", "Brass"]]),
        ("Fuel\t\tOil\nMaterial\tBrass", [["Fuel", "Oil"], ["Material", "Brass"]]),
        ("Hook\tYes\tNo\nShade\t\tYes", [["Hook", "Yes", "No"], ["Shade", "", "Yes"]]),
        ("Fuel      Oil\nBody      Brass", [["Fuel", "Oil"], ["Body", "Brass"]]),
        ("Hook    Yes    No\nShade          Yes", [["Hook", "Yes", "No"], ["Shade", "", "Yes"]]),
    ],
)
def test_tabs_and_gaps(text, expected):
    assert grid(parse_text(text, "text")) == expected


@pytest.mark.parametrize(
    "text",
    [
        "+-+-+-+-+-+-+-+-+\n| Level | Flame |\n" * 2 + "+-+-+-+-+-+-+-+-+",
        " 0       8\n+-------+-------+\n| Type  | Value |\n+-------+-------+\n"
        "| Wick  | Oil   |\n+-------+-------+",
        "+------+------+\n| Type | Name |\n+------+------+\n|  1   |  2   |\n+------+------+",
        "+------+-------+\n| Lamp | Wick  |\n| head | bytes |\n+------+-------+",
        "+---------+\n| Flame   |\n+---------+\n| Wick    |\n+---------+",
        "+------+   +------+\n| Lamp |   | Tank |\n| one  |   | two  |\n+------+   +------+",
        "|  ask     |        |\n|--------->|  pass  |\n|          |------->|",
        "Keeper        Lamp\n------        ----\nLight    -->\n         <--  Lit",
    ],
)
def test_drawings_are_no_tables(text):
    assert not rows_of(read(text))


def test_a_table_in_a_module_is_code():
    assert not rows_of(read(f"<CODE BEGINS>\n{dedent(FORMS['underlined'])}\n<CODE ENDS>"))


_LINES = [
    *("+---+---+", "+===+===+", "|   +---+", "+---+   |", "| a | b |", "| a     |", "|   | 1 |"),
    *("|   |   |", "| 1 +---+", "---  ---", "--------", "a    b", "     b", "a | b", "--|--"),
    *("", "\f", "a\tb", "\tb", "|", "||", "│ a │ b │", "Table 1: a", "+ a + b +", "|---|---|"),
]


@given(st.lists(st.sampled_from(_LINES), max_size=14), st.sampled_from(["rfc", "text"]))
def test_any_lines_keep_their_order_and_none_is_lost(lines, kind):
    document = parse_text("\n".join(lines), kind)
    check_blocks(document)
    if kind == "text":
        kept = [line.text for block in document.blocks for line in block.lines]
        assert "".join(kept).count("b") == "".join(lines).count("b")
    assert all((block.kind == "row") == bool(block.row) for block in document.blocks)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Signed images", ["Log of all events", "Signed images"]),
        ("in a file", ["Log of all events in a file"]),
    ],
)
def test_a_blank_answer_does_not_take_the_yes_above_it(line, names):
    header = "Feature            Supported\n-----------------  ---------"
    text = f"{header}\nLog of all events  yes\n{line}\n"
    assert [block.row.cells[0].text for block in parse_text(text).blocks[1:]] == names
