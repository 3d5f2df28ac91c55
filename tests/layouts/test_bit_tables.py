import io
from itertools import pairwise

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_proto.layouts import find_layouts
from spacy_proto.layouts.common.octets import read_positions
from spacy_proto.model.document import Block, Cell, Line
from spacy_proto.readers.word import read_docx

BIT = 100
RULER = [*((bit, 1) for bit in "87654321"), ("", 2)]


def grid(*rows, header=(RULER,), section="7.1"):
    """A row is (text, width in bits) for each cell; "^" opens a cell's top."""
    cells, lines, position = [], [], 0
    for index, row in enumerate([*header, *rows]):
        left, start = 0, position
        for text, bits in row:
            right, plain = left + round(bits * BIT), text.removeprefix("^")
            cells.append(Cell(plain, position, index, left, right, text.startswith("^")))
            left, position = right, position + len(plain) + 3
        lines.append(Line(" | ".join(text.removeprefix("^") for text, _ in row), start))
    return Block("grid", tuple(lines), section, tuple(cells))


def whole(name, label):
    return [(name, 8), (label, 2)]


def block(kind, text, section="7.1"):
    return Block(kind, (Line(text, 0 if section == "7.1" else 9000),), section)


def layout(*blocks):
    (placed,), warnings = find_layouts(blocks)
    assert warnings == []
    return placed.layout


def fields(*rows, **options):
    return [(f.name, f.offset, f.bits) for f in layout(grid(*rows, **options)).fields]


@pytest.mark.parametrize(
    ("label", "count"),
    [
        ("octet 4", 1),
        ("octets 3-n", None),
        ("5 to 8", 4),
        ("8 to10", 3),
        ("m to (m+1)", 2),
        ("(m+2) to p", None),
        ("2-(4n -1)", None),
        ("4n", 1),
        ("octet 6k-1*", 1),
        ("octet y+1*- y+2*", 2),
        ("(p+2)-(p+2+b-1)", None),
        ("octet d+4 octet d+8", 5),
        ("d+4 d+8", 5),
        ("octet (o10+1)* octet (o10+4)*", 4),
        ("octet 8 octet a-1", None),
        ("octet 4 etc.", None),
        ("m to k(m+3)", 4),
        ("k((n+2) to (n+3))", 2),
        ("k(n+2) to k(n+3)", 2),
        ("8+3*(k-1) to 10+(k-1)*3", 3),
        ("'p' to 'p+5'", 6),
        ("octet 7a* octet 7b*", 2),
        ("octet 2, 2a", None),
        ("octet 3-?", None),
        ("variable", None),
    ],
)
def test_octet_labels(label, count):
    assert read_positions([label]).count == count


@pytest.mark.parametrize(
    ("label", "optional"),
    [
        ("octet 4*", True),
        ("octet 4* octet m*", True),
        ("octet 4-6*", True),
        ("octet 3 octet n*", False),
        ("2*k to 2*k+1", False),
        ("m to (m+3)", False),
    ],
)
def test_a_star_makes_a_field_optional(label, optional):
    assert layout(grid(whole("Hue", label))).fields[0].optional is optional


def test_rows_that_are_left_out():
    (placed,), _ = find_layouts(
        [
            grid(
                whole("Seal", "octet 1"),
                whole("…", ""),
                whole("Seal (continued)", "octet 16"),
                whole("Lamp", "octet 17"),
                whole("…", ""),
                whole("Lamp", "octet n"),
            )
        ]
    )
    found = [(f.name, f.bits) for f in placed.layout.fields]
    assert found == [("Seal", 128), ("Lamp", 8), ("Lamp", 8)]
    assert [shown.after_gap for shown in placed.evidence] == [False, False, True]


def test_high_and_low_parts_are_one_field():
    assert fields(
        [("Hue", 6), ("Beam (high part)", 2), ("octet 2", 2)],
        whole("Beam (low part)", "octet 3"),
        whole("most significant octet of Buoy", "octet 4"),
        whole("least significant octet of Buoy", "octet 5"),
        whole("Length of lamp", "octet 6"),
        whole("^contents", "octet 7"),
    ) == [("Hue", 0, 6), ("Beam", 6, 10), ("Buoy", 16, 16), ("Length of lamp contents", 32, 16)]


def test_descriptions_by_octet_and_bit_numbers():
    sentences = [
        "Bit 1 – Anything: says that all lamps are lit.",
        'Octets "m to (m+3)" or "p to (p+1)", if present, shall contain the place.',
        "The East/West Rate fields shall be in flashes a minute.",
    ]
    found = layout(
        grid(
            [("Spare", 7), ("A", 1), ("5", 2)],
            *(whole("Quay", "m to (m+3)"), whole("Berth", "p to (p+1)")),
            *(whole("East Rate", "q"), whole("West Rate", "r")),
        ),
        *(block("paragraph", sentence) for sentence in sentences),
    )
    texts = [f.description.text for f in found.fields[1:]]
    assert texts == [sentences[index] for index in (0, 1, 1, 2, 2)]


def test_a_frame_whose_fields_have_a_clause_each():
    header = [*((bit, 1) for bit in "76543210"), ("Number of Octets", 2)]
    found = layout(
        grid(
            [("Kind (=0)", 7), ("GP", 1), ("1", 2), ("Control Part", 2)],
            whole("Glow", "0 or 2"),
            whole("First lamp", "0 or (6* Number of pairs)"),
            whole("Last lamp", "^"),
            header=[header],
        ),
        block("heading", "7.2.1 Glow Presence (GP)", "7.2.1"),
        block("paragraph", "Description: This flag indicates the presence of the Glow.", "7.2.1"),
        block("heading", "7.2.2 Last lamp", "7.2.2"),
        block("paragraph", "Description: Ends a pair.", "7.2.2"),
        block("paragraph", "Field length: 3 octets.", "7.2.2"),
    )
    assert [(f.name, f.bits, f.optional) for f in found.fields] == [
        *(("Kind", 7, False), ("GP", 1, False), ("Glow", 16, True)),
        *(("First lamp", None, True), ("Last lamp", 24, True)),
    ]
    assert found.fields[2].present_if.fields == ("GP",)


def test_names_lose_values_notes_and_part_numbers():
    assert fields(
        whole("Type = 9 (decimal)", "1"),
        whole("Span (1st Octet)", "2"),
        whole("Span (2nd Octet)", "3"),
        whole("Next lamp (NOTE 2)", "4"),
        whole("These octet(s) is/are present only if the keeper says so", "5 to (n+4)"),
    ) == [("Type", 0, 8), ("Span", 8, 16), ("Next lamp", 24, 8)]


def test_fields_run_on_from_and_to_the_middle_of_an_octet():
    assert fields(
        [("Spare", 6), ("Tick", 2), ("1", 2)],
        whole("Tick", "2 to 3"),
        whole("Zone", "4"),
        [("Zone (continued)", 2), ("Ward", 6), ("5", 2)],
    ) == [("Spare", 0, 6), ("Tick", 6, 18), ("Zone", 24, 10), ("Ward", 34, 6)]


def test_repeated_names_that_are_separate_fields():
    assert fields(
        [("Spare", 7), ("KEY", 1), ("1", 2)],
        whole("KEY", "2 to 3"),
        whole("KEY", "4 to 5"),
        whole("Spare", "6"),
        whole("Spare", "7"),
    ) == [
        *(("Spare", 0, 7), ("KEY", 7, 1), ("KEY", 8, 16)),
        *(("KEY", 24, 16), ("Spare", 40, 8), ("Spare", 48, 8)),
    ]


def test_rows_without_a_border_are_one():
    assert fields(
        whole("", "octet 1"),
        whole("^Seal", ""),
        whole("^", "octet 4"),
        [*[("0", 1)] * 4, ("Hue", 4), ("octet 5", 2)],
        [("^Spare", 4), ("^", 4), ("", 2)],
        whole("^Glow", "octet 6"),
    ) == [("Seal", 0, 32), ("0 0 0 0 Spare", 32, 4), ("Hue", 36, 4), ("Glow", 40, 8)]


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        (whole("Hue", "octet 2*"), [("Hue", 8, 8)]),
        (whole("Hue", "m to (m+1)"), [("Hue", 8, 16)]),
        (whole("Hue", "2 to m"), [("Hue", 8, None)]),
        (whole("…", ""), []),
    ],
)
def test_offsets_end_after_what_is_optional_variable_or_left_out(middle, expected):
    found = fields(whole("Kind", "1"), middle, whole("Tail", "z"))
    assert found == [("Kind", 0, 8), *expected, ("Tail", None, 8)]


def test_a_range_that_gives_a_maximum_is_variable():
    assert fields(whole("Lamps", "octet 3*-90*")) == [("Lamps", 0, None)]
    assert fields(whole("Hue", "octet 3*-5*")) == [("Hue", 0, 24)]
    limits = "It has a minimum length of 4 octets and a maximum length of 9 octets."
    found = layout(block("paragraph", limits), grid(whole("Call sign", "octet 3 octet 9")))
    assert found.fields[0].bits is None


def test_octets_on_the_left_and_a_row_pushed_aside():
    header = [("", 2), ("Octets", 2), *RULER[:8]]
    drawn = grid([("", 2), ("1", 2), ("A", 1), ("B", 7)], header=[header])
    pushed = (Cell("2", 90, 2, -150, 250), Cell("C", 94, 2, 250, 350), Cell("D", 98, 2, 350, 1050))
    found = layout(Block("grid", drawn.lines, None, drawn.cells + pushed))
    assert [(f.name, f.bits) for f in found.fields] == [("A", 1), ("B", 7), ("C", 1), ("D", 7)]


def test_a_column_that_counts_octets():
    header = [*((bit, 1) for bit in "76543210"), ("Number of Octets", 2)]
    rows = whole("Hue", "2"), whole("Stamp", "0 or 4"), whole("Padding", "0-3")
    assert fields(*rows, header=[header]) == [
        ("Hue", 0, 16),
        ("Stamp", 16, 32),
        ("Padding", None, None),
    ]


def test_a_table_without_bit_numbers():
    rows = whole("Hue", "octet 1-2"), [("A", 4), ("B", 4), ("octet 3", 2)]
    assert fields(*rows, header=()) == [("Hue", 0, 16), ("A", 16, 4), ("B", 20, 4)]


def test_the_caption_names_the_layout():
    drawn = grid(whole("Hue", "1"))
    below = layout(drawn, block("paragraph", "NOTE: Hi."), block("caption", "Figure D.6.1: Flash"))
    assert (below.name, below.figure, below.section) == ("Flash", "D.6.1", "7.1")
    assert layout(block("caption", "Figure 2. Flash"), drawn).figure == "2"
    assert layout(drawn, block("caption", "Figure 9: Horn", section="7.2")).figure is None
    assert layout(drawn, block("caption", "Table 7.1-1: Hues")).name is None


def test_descriptions():
    found = layout(
        block("paragraph", "The Hue is a type 3 information element."),
        block("bullet", "Tick flag (T): set if a tick follows."),
        block("bullet", "Tick: counts the flashes."),
        grid(
            [("Hue", 5), ("T", 1), ("FOG", 1), ("dusk ind", 1), ("octet 1", 2)],
            *(whole("Tick", "2"), whole("Lamp 1", "3"), whole("Horn", "4"), whole("Bell", "5")),
        ),
        block("bullet", "Bit 2 – FOG: the Bell field shall be present."),
        block("row", "Hue (octet 1, bits 4 to 8)"),
        block("row", "0: red"),
        block("row", "Nightfall (octet 1, bit 1)"),
        block("paragraph", "The Lamp and Horn fields shall name the devices."),
        block("paragraph", "Bell: belongs to another clause.", section="7.2"),
    )
    assert {f.name: f.description and f.description.text for f in found.fields} == {
        "Hue": "Hue (octet 1, bits 4 to 8) 0: red",
        "T": "Tick flag (T): set if a tick follows.",
        "FOG": "Bit 2 – FOG: the Bell field shall be present.",
        "dusk ind": "Nightfall (octet 1, bit 1)",
        "Tick": "Tick: counts the flashes.",
        "Lamp 1": "The Lamp and Horn fields shall name the devices.",
        "Horn": "The Lamp and Horn fields shall name the devices.",
        "Bell": None,
    }


def test_a_bare_title_describes_nothing():
    (field,) = layout(grid(whole("Lamp 1", "1")), block("row", "Lamp:")).fields
    assert field.description is None


def test_a_fields_own_entry_beats_an_overview():
    overview = block("paragraph", "There is one setting. The HU field tells of a colour.")
    entry = block("bullet", "Hue of the lamp (HU): red or green.")
    (field,) = layout(grid(whole("HU", "1")), overview, entry).fields
    assert field.description.text == "Hue of the lamp (HU): red or green."


def test_a_description_starts_at_its_own_sentence():
    text = block("paragraph", "Keepers vary. The Hue field is a colour.")
    (field,) = layout(grid(whole("Hue", "1")), text).fields
    assert field.description.text == "The Hue field is a colour."


@pytest.mark.parametrize(
    "drawn",
    [grid(), grid([("x", 0.8)] * 10), grid(whole("Hue", "wide"), header=())],
    ids=["no rows", "too many cells", "no numbers"],
)
def test_an_unreadable_grid_warns(drawn):
    layouts, (warning,) = find_layouts([drawn, block("caption", "Figure 7.1-3: Flash")])
    assert (layouts, warning.code) == ([], "unreadable-figure")
    assert warning.message.startswith("Figure 7.1-3 in clause 7.1 ")


SCRAPS = st.sampled_from(
    [
        *("", "^", "0", "^0", "…", "^…", "Hue", "^Hue", "(continued)", "octet 2", "3-n", "((", "²"),
        *("Hue (low part)", "2*k*", "1 to " + "9" * 30, "Hue 1)"),
    ]
)


@settings(max_examples=200)
@given(st.lists(st.lists(st.tuples(SCRAPS, st.integers(0, 8)), max_size=5), max_size=6))
def test_any_grid_gives_a_layout_or_a_warning(rows):
    layouts, warnings = find_layouts([grid(*rows)])
    assert len(layouts) + len(warnings) == 1
    for placed in layouts:
        assert len(set(placed.cells)) == len(placed.layout.fields)
        assert all((field.bits or 0) < 2**63 for field in placed.layout.fields)


def divide(cuts):
    edges = [0, *sorted(cuts), 8]
    return [end - start for start, end in pairwise(edges)]


ROWS = st.one_of(
    st.sets(st.integers(1, 7), min_size=1).map(divide),
    st.integers(1, 16).map(lambda octets: [8 * octets]),
)


@settings(max_examples=20)
@given(st.lists(ROWS, min_size=1, max_size=5), st.booleans())
def test_a_random_table_in_word_reads_back(rows, labels_left):
    word = docx.Document()
    word.styles.add_style("TF", WD_STYLE_TYPE.PARAGRAPH)
    table = word.add_table(len(rows) + 1, 9, "Table Grid")
    first_bit, label_column = (1, 0) if labels_left else (0, 8)
    for column, bit in enumerate("87654321", first_bit):
        table.cell(0, column).text = bit
    expected, offset = [], 0
    for index, widths in enumerate(rows, 1):
        first, last = offset // 8 + 1, (offset + sum(widths)) // 8
        table.cell(index, label_column).text = f"{first} to {last}" if last > first else str(first)
        column = first_bit
        for bits in widths:
            name, end = f"Lamp{len(expected)}", column + min(bits, 8)
            table.cell(index, column).merge(table.cell(index, end - 1)).text = name
            expected.append((name, offset, bits))
            column, offset = end, offset + bits
    word.add_paragraph("Figure 4-1: Flash", "TF")
    buffer = io.BytesIO()
    word.save(buffer)

    document = read_docx(buffer.getvalue())
    (placed,), _ = find_layouts(document.blocks)
    assert [(f.name, f.offset, f.bits) for f in placed.layout.fields] == expected
    assert [document.text[start:end] for start, end in placed.cells] == [e[0] for e in expected]


def test_the_gtp_u_header(mirror):
    document = read_docx((mirror / "3gpp" / "docx" / "29281-i30.docx").read_bytes())
    layouts, warnings = find_layouts(document.blocks)
    assert (len(layouts), warnings) == (14, [])
    header = layouts[0].layout
    assert (header.figure, header.section) == ("5.1-1", "5.1")
    assert [field.bits for field in header.fields] == [3, 1, 1, 1, 1, 1, 8, 16, 32, 16, 8, 8]
    assert all(field.description for field in header.fields)
    conditions = [(f.name, f.present_if.fields) for f in header.fields if f.optional]
    names = ["Sequence Number", "N-PDU Number", "Next Extension Header Type"]
    assert conditions == [(name, ("E", "S", "PN")) for name in names]
