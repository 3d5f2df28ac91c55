import pytest
from hypothesis import given
from hypothesis import strategies as st
from layouts.drawing import blocks_of, layouts_of

from spacy_proto.layouts import find_layouts
from spacy_proto.layouts.common.sheet import lay_out
from spacy_proto.layouts.notations import find_notations
from spacy_proto.model.layout import Condition, Length, Value
from spacy_proto.readers.plain.rfc import parse_rfc

TYPES = """
enum { red(1), blue(0x02), spare(3..9), reserved(10), (2^16-1) } Hue;
enum { oil, gas } Fuel;
opaque Serial[3];
Serial Pair[6];
uint24 Age;
opaque X.1Motto<1..2^16-1>;
struct { uint8 major, minor; } Model;
struct { Age age; Loop again; } Loop;
digitally-signed struct { uint8 hash; } Seal;
"""


def found_in(text, kind="paragraph"):
    return find_notations(lay_out(blocks_of(text, kind)))


def fields_of(*lines, after=""):
    body = "".join(f"    {line}\n" for line in lines)
    placed, warnings = found_in(f"struct {{\n{body}}} Lamp;\n\n{after}\n{TYPES}")
    assert not warnings
    assert placed[0].layout.name == "Lamp"
    return placed[0].layout.fields


def test_a_struct_is_a_layout():
    text = "struct {\n  uint8 hue = 7;\n\f\n  uint32 age;\n  opaque motto<0..9>;\n  Wick;\n}\nLamp;"
    (placed,), _ = found_in(text)
    layout = placed.layout
    assert (layout.name, layout.page, layout.first_line, layout.last_line) == ("Lamp", 1, 1, 8)
    found = [(f.name, f.offset, f.bits) for f in layout.fields]
    assert found == [("hue", 0, 8), ("age", 8, 32), ("motto", 40, None), ("Wick", None, None)]
    assert [text[start:end] for start, end in placed.cells] == ["hue", "age", "motto", "Wick"]
    assert [shown.label for shown in placed.evidence] == ["hue = 7", "age", "motto", "Wick"]


@pytest.mark.parametrize(
    ("member", "bits", "encoding", "repeats"),
    [
        ("opaque x;", 8, None, False),
        ("uint48 x; // new", 48, None, False),
        ("uint16 x[4];", 32, None, False),
        ("opaque x[Nk];", None, None, False),
        ("Hue x;", 16, None, False),
        ("Fuel x;", None, None, False),
        ("Pair x;", 48, None, False),
        ("Age x;", 24, None, False),
        ("Model x;", 16, None, False),
        ("Loop x;", None, None, False),
        ("Seal x;", None, None, False),
        ("Unheard x;", None, None, False),
        ("Random x;", 256, None, False),
        ("X.1Motto x;", None, "length16", False),
        ("X.1Motto x<0..2^24-1>;", None, "length24", True),
        ("uint8 x <1..255>;", None, "length8", False),
        ("opaque x<0..256>;", None, "length16", False),
        ("opaque x<0..2^(32) - 1>;", None, "length32", False),
        ("opaque x<0..limit>;", None, None, False),
        ("Age x<V>;", None, None, True),
        ("public-key-encrypted Age x;", None, None, False),
        ("digitally-signed struct { Age age; } x;", None, None, False),
        ("struct { Age age; Hue hue; } x;", 40, None, False),
        ("enum { lit(1), (255) } x;", 8, None, False),
        ("uint16 x = 0", 16, None, False),
        ("uint16_t x;", 16, None, False),
        ("Age\n    x;", 24, None, False),
        ("opaque x[2^99];", None, None, False),
    ],
)
def test_sizes(member, bits, encoding, repeats):
    field, last = fields_of(member, "uint8 last;")
    assert (field.name, field.bits, field.encoding, field.repeats) == ("x", bits, encoding, repeats)
    assert (last.name, last.offset) == ("last", bits)


@pytest.mark.parametrize(
    ("definition", "bits"),
    [
        ("", 16),
        ("uint8 NamedGroup;", 8),
        ("enum { ..., lamp(9), ... } NamedGroup;", 16),
        ("enum { lamp(TBD), (255) } NamedGroup;", 8),
        ("enum { ? } NamedGroup;", None),
    ],
)
def test_a_documents_own_definition_comes_first(definition, bits):
    assert fields_of("NamedGroup group;", after=definition)[0].bits == bits


def test_values_and_constants():
    hue, age, motto = fields_of("Hue hue = Hue.blue;", "Age age = 0x10;", 'opaque m<0..9> = "a";')
    assert hue.values == (Value(1, "red", 1, 9), Value(2, "blue", 1, 9))
    assert (hue.constant, age.constant) == (Value(2, "blue", 1, 2), Value(16, None, 1, 3))
    assert motto.constant is None


def test_a_length_is_a_member_of_the_same_struct():
    fields = fields_of(
        "uint8 n;", "opaque a[Lamp.n];", "opaque b[n];", "opaque c[Wick.n];", "opaque d[n + 1];"
    )
    assert [field.length_from for field in fields[1:]] == [
        Length(field="n", index=0, unit_bits=8, includes=(1,), page=1, line=3),
        Length(field="n", index=0, unit_bits=8, includes=(2,), page=1, line=4),
        None,
        None,
    ]


@pytest.mark.parametrize("selector", ["Lamp.hue", "hue", "Hue"])
def test_arms_are_optional(selector):
    _, age, model, serial, other, last = fields_of(
        "Hue hue;",
        f"select ({selector}) {{",
        "  case blue: Age age; Model;",
        "  case spare: struct {};",
        "  case red:",
        "  case green: Serial serial;",
        "  default: uint8 other;",
        "} body;",
        "uint8 last;",
    )
    text = f"select ({selector}) case blue"
    condition = Condition(text=text, fields=("hue",), indexes=(0,), value=2, page=1, line=4)
    assert age.present_if == model.present_if == condition
    text = f"select ({selector}) case red, green"
    assert serial.present_if == Condition(text=text, page=1, line=6)
    assert other.present_if.text == f"select ({selector}) default"
    assert all(field.optional for field in (age, model, serial, other))
    assert (age.offset, model.name, last.optional, last.offset) == (16, "Model", False, None)


def test_a_selector_elsewhere_gives_only_the_text():
    _, age = fields_of("Hue hue;", "select (Wick.hue) { case red: Age age; }")
    assert age.present_if == Condition(text="select (Wick.hue) case red", page=1, line=3)


def test_members_left_out_end_the_offsets():
    assert [f.offset for f in fields_of("uint8 a;", "...", "uint8 b;")] == [0, None]


def test_descriptions_are_entries_or_comments():
    fields = fields_of(
        "uint8 hue;   /* as seen */",
        "uint8 age;   /* in years,",
        "                rounded { down } */",
        "/* who lit it */",
        "uint8 keeper;",
        "uint8 wick_size;  /* 23 */",
        after="hue:  The colour of the flame.\n\nwick_size = measure(wick)\n",
    )
    assert [f.description and f.description.text for f in fields] == [
        "hue: The colour of the flame.",
        "in years, rounded { down }",
        "who lit it",
        None,
    ]


@pytest.mark.parametrize("rest", ["  some more words here;\n} Lamp;", "  uint8 hue;", "/* a\n} L;"])
def test_a_broken_struct_gives_a_warning(rest):
    layouts, (warning,) = found_in("\nstruct {\n  opaque motto<0..9>;\n" + rest)
    assert (layouts, warning.code, warning.line) == ([], "unreadable-figure", 2)


@pytest.mark.parametrize(
    "text",
    [
        "struct lamp {\n  uint8 hue;\n};",
        "typedef struct {\n  uint8 hue;\n  struct {\n    uint8 age;\n  } wick;\n} Lamp;",
        "struct {\n  unsigned int hue;\n} Lamp;",
        "struct {\n  uint8 *hue;\n} Lamp;",
        "struct {\n  uint8 hue:4;\n} Lamp;",
        "struct {\n  uint8_t hue;\n} lamp_state;",
        "struct {\n  opaque motto<>;\n} lamp;",
        "union lamp switch (hue h) {\ncase RED:\n  struct {\n    uint32 age;\n  } red;\n};",
        "container lamp {\n  leaf hue {\n    type uint8;\n  }\n}",
        "struct {} Nothing;",
    ],
)
def test_other_notations_are_left_alone_even_beside_tls(text):
    layouts, warnings = found_in(f"opaque Motto<0..9>;\n\n{text}")
    assert not layouts
    assert all(warning.code == "unread-notation" for warning in warnings)


def test_a_struct_that_could_be_c_needs_a_sign_of_tls():
    text = "struct {\n  uint8 hue;\n} Lamp;\n"
    assert found_in(text) == ([], [])
    assert found_in(f"We borrow the TLS presentation language.\n\n{text}")[0]


def test_long_chains_and_deep_nests_are_survived():
    chain = "".join(f"Type{n + 1} Type{n};\n" for n in range(2000))
    assert fields_of("Type0 x;", after=chain)[0].bits is None
    assert not found_in(TYPES[:70] + "\n" + "struct { " * 200 + "} x; " * 200)[0]


MEMBERS = st.sampled_from(
    [("uint8 {}", 8), ("Hue {}", 16), ("opaque {} [ 5 ]", 40), ("Age {} < 0 .. 9 >", None)]
)


@given(st.lists(MEMBERS, min_size=1, max_size=8), st.randoms(use_true_random=False))
def test_random_structs_read_back(members, random):
    gaps = [" ", "\n    ", "\n\f\n    ", " /* ; } */ ", " // {\n    "]
    text = "".join(f"{m.format(f'm{n}')};{random.choice(gaps)}" for n, (m, _) in enumerate(members))
    expected = [(f"m{n}", bits) for n, (_, bits) in enumerate(members)]
    assert [(field.name, field.bits) for field in fields_of(text)] == expected


SCRAPS = [*"{}[]()<>,;:=\n\t²٣-^", "struct {", "enum {", "select (a) {", "case a:", "Hue a;", "a",
          "} Hue;", "};", "uint8", "optional", "..", "/*", "*/", "0x", "9" * 19]  # fmt: skip


@given(st.lists(st.sampled_from(SCRAPS), max_size=25), st.sampled_from(["artwork", "bullet"]))
def test_any_text_is_survived(scraps, kind):
    text = "struct {\n  opaque m<0..9>;\n" + " ".join(scraps) + "\n} Lamp;"
    for placed in found_in(text, kind)[0]:
        fields = placed.layout.fields
        assert [text[start:end] for start, end in placed.cells] == [f.name for f in fields]
        assert all(0 <= (field.bits or 0) < 2**63 for field in fields)


def test_rfc_8446(rfcs):
    placed, warnings = find_layouts(parse_rfc((rfcs / "rfc8446.txt").read_text("utf-8")).blocks)
    layouts = {each.layout.first_line: each.layout for each in placed}
    assert not warnings
    hello = layouts[1546]
    assert (hello.name, hello.section) == ("ClientHello", "4.1.2")
    sizes = [f.bits or f.encoding for f in hello.fields]
    assert sizes == [16, 256, "length8", "length16", "length8", "length16"]
    assert all(f.description.text.startswith(f.name) for f in hello.fields)
    assert layouts[4456].fields[0].constant.value == 23
    assert layouts[4456].fields[3].length_from.field == "length"


def test_what_is_description_of_a_namesake_describes_no_member():
    text = (
        "   struct {\n       uint8 kind;\n       uint8 oil_level;\n       opaque wick<1..9>;\n"
        "   } Lamp;\n\n   The Torch structure has no fuel and kind fields.\n\n"
        "   wick:  How long it is.\n\n   Oil Level:  What is left in a torch.\n"
    )
    (layout,) = layouts_of(text)
    found = [field.description and field.description.text for field in layout.fields]
    assert found == [None, None, "wick: How long it is."]
