import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from layouts.drawing import blocks_of, layouts_of

from spacy_proto.layouts import find_layouts
from spacy_proto.layouts.common.sheet import lay_out
from spacy_proto.layouts.notations import find_notations
from spacy_proto.model.layout import Value
from spacy_proto.readers.plain.rfc import parse_rfc

BEACON = """\
   Beacon Frame {
     Lit Flag (1) = 1,
     3-bit Hue (3),   # Not sent at night
     Spare (4) = 0x0..0x3,

     Kind (i) = 0x2a,
     Motto (8..64),
     [Expiry (32)],
     Hop (16) ...,
   }

             Figure 4: Beacon Frame Format

   Motto:  Words that the keeper has chosen.
"""


def found_in(text, kind="paragraph"):
    return find_notations(lay_out(blocks_of(text, kind)))


def fields_of(*lines):
    (placed,), warnings = found_in("Beacon {\n" + "".join(f"  {line}\n" for line in lines) + "}\n")
    assert not warnings
    return placed.layout.fields


def test_a_structure_is_a_layout():
    (layout,) = layouts_of(BEACON)
    assert (layout.name, layout.figure) == ("Beacon Frame", "4")
    assert (layout.page, layout.first_line, layout.last_line) == (1, 1, 10)
    assert [(f.name, f.offset, f.bits, f.encoding) for f in layout.fields] == [
        ("Lit Flag", 0, 1, None),
        ("3-bit Hue", 1, 3, None),
        ("Spare", 4, 4, None),
        ("Kind", 8, None, "quic-varint"),
        ("Motto", None, None, None),
        ("Expiry", None, 32, None),
        ("Hop", None, 16, None),
    ]
    assert layout.fields[4].description.line == 14


def test_marks_and_evidence():
    (placed,), _ = found_in(BEACON)
    fields = placed.layout.fields
    constants = {f.name: f.constant for f in fields if f.constant}
    assert constants == {"Lit Flag": Value(1, None, 1, 2), "Kind": Value(42, None, 1, 6)}
    assert [f.name for f in fields if f.optional] == ["Expiry"]
    assert [f.name for f in fields if f.repeats] == ["Hop"]
    assert [BEACON[start:end] for start, end in placed.cells] == [f.name for f in fields]
    labels = [shown.label for shown in placed.evidence]
    assert labels[3:] == ["Kind = 0x2a", "Motto", "[Expiry]", "Hop ..."]


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ("Key (8 * Nk),", ("Key", None, False, False)),
        ("Nonce (8 * max(Na, Nb)),", ("Nonce", None, False, False)),
        ("Tag (8 * 16),", ("Tag", 128, False, False)),
        ("Lamp ID (LID) (16),", ("Lamp ID (LID)", 16, False, False)),
        ("Lamp Record ...,", ("Lamp Record", None, False, True)),
        ("[Lamp (8) ...],", ("Lamp", 8, True, True)),
        ("[Lamp (8),]", ("Lamp", 8, True, False)),
        ("Lamp (8)", ("Lamp", 8, False, False)),
        ("A Very Long\n    Name (8),", ("A Very Long Name", 8, False, False)),
        ("Huge (99999999999999999999999),", ("Huge", None, False, False)),
    ],
)
def test_forms_of_a_member(member, expected):
    first, last = fields_of(member, "Rest (..),")
    assert (first.name, first.bits, first.optional, first.repeats) == expected
    assert (last.name, last.optional) == ("Rest", False)


def test_brackets_may_hold_several_members():
    fields = fields_of("[Low (8),", "High (8)],", "Sum (8),")
    assert [(f.optional, f.offset) for f in fields] == [(True, 0), (True, None), (False, None)]


def test_a_caption_belongs_to_the_structures_right_above_it():
    one = "Lamp {{\n  {} (i),\n}}\n\n".format
    text = one("A") + "Then:\n\n" + one("B") + one("C") + "Figure 2: Lamps\n\n" + one("D")
    assert [layout.figure for layout in layouts_of(text)] == [None, "2", "2", None]


def test_a_page_break_and_a_single_line():
    broken, whole = layouts_of("Lamp {\n  Hue (8),\n\f\n  Age (8),\n}\n\nWick { Length (i) }\n")
    assert [(f.name, f.offset) for f in broken.fields] == [("Hue", 0), ("Age", 8)]
    assert (whole.name, whole.fields[0].name) == ("Wick", "Length")


@pytest.mark.parametrize("rest", ["  Hue: what (8) ?,\n}\n", "  Hue (8),\n", "  [Hue (8),\n}\n"])
def test_a_broken_structure_gives_a_warning(rest):
    layouts, (warning,) = found_in("\nLamp {\n  Kind (i),\n" + rest)
    assert (layouts, warning.code, warning.line) == ([], "unreadable-figure", 2)


@pytest.mark.parametrize(
    "text",
    [
        "SYNTAX INTEGER {\n  Lit (3),\n  Dark (5)\n}",
        "Hue ::=\n  Shades {\n  Red (3),\n  Blue (5)\n}",
        "Hues {\n  Red (1),\n  Blue (2),\n}",
        "hue Shade {\n  red (3),\n  blue (5)\n}",
        "Lamp {\n  age INTEGER (0..),\n  hue Hue\n}",
        "for each lamp {\n  Light (i),\n}",
        "Relight {\n  light (i);\n}",
        "Relight {\n  light (i)\n}",
        'choice hue {\n  description\n  "Either (i), the red,\n  or the blue.";\n}',
        '{\n  "lamp": {\n    "Hue (8)": 1,\n  }\n}',
        "lamp = {\n  hue: uint .size (8),\n}",
    ],
)
def test_other_notations_are_left_alone(text):
    layouts, warnings = found_in(text)
    assert not layouts
    assert all(warning.code == "unread-notation" for warning in warnings)


MEMBERS = st.tuples(
    st.from_regex(r"[A-Z][a-z]{1,6}( [A-Z0-9][a-z]{0,5}){0,2}", fullmatch=True),
    st.sampled_from([1, 7, 64, "i", "..", "8..", "0..160"]),
    st.none() | st.integers(0, 2**62),
    st.booleans(),
    st.booleans(),
)


@given(st.lists(MEMBERS, max_size=8))
def test_random_structures_read_back(members):
    lines, expected = [], []
    for name, width, value, optional, repeats in members:
        text = f"{name} ({width})" + (f" = {value:#x}" if value is not None else "")
        lines.append((f"[{text}]" if optional else text) + " ..." * repeats + ",")
        expected.append((name, width if isinstance(width, int) else None, value, optional, repeats))
    _, *fields = fields_of("Kind (i),", *lines)
    assert expected == [
        (f.name, f.bits, f.constant and f.constant.value, f.optional, f.repeats) for f in fields
    ]


SCRAPS = [*"{}[](),=#\n\t ²٣", "Hue", "(i)", " (8)", "..", "...", "0x", "9" * 19, "^", "-", ",\n"]


@given(st.lists(st.sampled_from(SCRAPS), max_size=30), st.sampled_from(["artwork", "bullet"]))
def test_any_text_is_survived(scraps, kind):
    text = "Lamp {\n  Kind (i),\n" + textwrap.indent("".join(scraps), "  ") + "\n}"
    for placed in found_in(text, kind)[0]:
        assert all(0 <= start < end <= len(text) for start, end in placed.cells)
        assert all(field.name and 0 <= (field.bits or 0) < 2**63 for field in placed.layout.fields)


def test_rfc_9000(rfcs):
    placed, warnings = find_layouts(parse_rfc((rfcs / "rfc9000.txt").read_text("utf-8")).blocks)
    layouts = {each.layout.name: each.layout for each in placed if each.layout.figure}
    assert len(layouts) >= 36
    assert not warnings
    header = layouts["Long Header Packet"]
    assert (header.figure, header.section, header.first_line) == ("13", "17.2", 4949)
    assert [f.bits for f in header.fields] == [1, 1, 2, 4, 32, 8, None, 8, None, None]
    assert all(f.description.text.startswith(f.name) for f in header.fields)


def test_a_line_of_code_describes_no_field():
    text = "   Lamp Frame {\n     Oil Level (i),\n     Wick (8),\n   }\n\n   oil_level += 1\n"
    (layout,) = layouts_of(text)
    assert [field.description for field in layout.fields] == [None, None]
