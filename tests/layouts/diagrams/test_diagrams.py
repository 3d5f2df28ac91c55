import pytest
from layouts.drawing import (
    BLANK,
    BORDER,
    KIND_AND_HOPS,
    RULER,
    blocks_of,
    layouts_of,
    ruled,
    widths,
)

from spacy_proto.layouts import find_layouts
from spacy_proto.model.document import Block, Line

ROWS = {
    "downward names": (
        ["| Wire  |U|F|                   |", "| Kind  |P|I|       Slot        |",
         "|       | |N|                   |"],
        [("Wire Kind", 4), ("UP", 1), ("FIN", 1), ("Slot", 10)],
    ),
    "name on a blank border": (
        [BLANK, "+             Stamp             +", BLANK],
        [("Stamp", 32)],
    ),
    "start in mid-row": (
        ["|     Kind      |               |", "+-+-+-+-+-+-+-+-+               +",
         "|             Token             |"],
        [("Kind", 8), ("Token", 24)],
    ),
    "continued": (
        ["|     Kind      |     Token     |", "-", "| Token (cont.) |     Hops      |"],
        [("Kind", 8), ("Token", 16), ("Hops", 8)],
    ),
    "wrapped without sides": (
        ["|     Kind      |     Token", "-", "                |     Hops      |"],
        [("Kind", 8), ("Token", 16), ("Hops", 8)],
    ),
    "wrapped under the same name": (
        ["|            Station            |", "-", "|    Station    |     Hops      |"],
        [("Station", 24), ("Hops", 8)],
    ),
    "spare bits stay apart": (
        ["|     Kind      |   Reserved    |", "-", "|   Reserved    |     Hops      |"],
        [("Kind", 8), ("Reserved", 8), ("Reserved", 8), ("Hops", 8)],
    ),
    "constants and notes": (
        ["| Kind = 7      |0|1|   | 0x2   |", "-", "|        Seal (6 octets)        |"],
        [("Kind", 8), ("0", 1), ("1", 1), ("", 2), ("0x2", 4), ("Seal", 48)],
    ),
    "bare sizes in the unit that fits": (
        ["|   kind (1)    |   hops (1)    |", "-", "|           seal (12)           |"],
        [("kind", 8), ("hops", 8), ("seal", 96)],
    ),
    "bare constants": (
        ["|   Kind (40)   |   Hops (3)    |"],
        [("Kind", 8), ("Hops", 8)],
    ),
    "exclamation marks": (["!     Kind      !     Hops      !"], [("Kind", 8), ("Hops", 8)]),
    "a wall off the grid": (["|     Kind       |    Hops      |"], [("Kind", 8), ("Hops", 8)]),
    "a side off the grid": (
        ["|A|   Kind      |     Hops       |"],
        [("A", 1), ("Kind", 7), ("Hops", 8)],
    ),
    "flags without walls": (
        ["|A B 0 0 0 0 0 0|     Hops      |"],
        [("A", 1), ("B", 1), ("0 0 0 0 0 0", 6), ("Hops", 8)],
    ),
    "items parted by blank borders": (
        ["|           Peer [1]            |", "+-                             -+",
         ".                               .", "+-                             -+",
         "|           Peer [n]            |"],
        [("Peer [1]", 16), ("Peer [n]", 16)],
    ),
    "values after a colon or a sign": (
        ["|    Type: 12   |  Length > 4   |", "-", "| Kind 0x0c     |Length=variable|"],
        [("Type", 8), ("Length", 8), ("Kind", 8), ("Length", 8)],
    ),
    "a flag that pushes its wall out": (
        ["|     Kind      |    Hops     |GO"],
        [("Kind", 8), ("Hops", 7), ("GO", 1)],
    ),
    "stars for blank borders": (
        [BLANK, "*             Stamp             *", BLANK],
        [("Stamp", 32)],
    ),
    "a name between two steps of a border": (
        ["|     Kind      |               |", "+-+-+-+-+-+-+-+-+     Token     |",
         "|                       +-+-+-+-+", "|                       | Hops  |"],
        [("Kind", 8), ("Token", 20), ("Hops", 4)],
    ),
    "a list in one cell": (
        ["|            Peer 1             |", "|              ...              |",
         "|            Peer n             |"],
        [("Peer 1", 16), ("Peer n", 16)],
    ),
    "dots after an item": (
        ["|    Peer 1     |    Peer 2     |", "-", "|      ...      |    Peer n     |"],
        [("Peer 1", 8), ("Peer 2", 8), ("Peer n", 8)],
    ),
    "a name that only sounds variable": (
        ["|      Brightness Variable      |"],
        [("Brightness Variable", 16)],
    ),
    "the value of a length": (
        ["|   Length (6 bytes)    | Hops  |"],
        [("Length", 12), ("Hops", 4)],
    ),
    "place holders": (
        ["|          RTP Header           |", "-", "|           Lamp TLV            |", "-",
         "|          Keeper(s)            |", "-", BLANK, "|        Lamp Information       |", "-",
         KIND_AND_HOPS],
        [("RTP Header", None), ("Lamp TLV", None), ("Keeper(s)", None),
         ("Lamp Information", None), ("Kind", 8), ("Hops", 8)],
    ),
    "a field with a length of its own": (
        ["|          Motto Length         |", "-", "|             Motto             |", BLANK],
        [("Motto Length", 16), ("Motto", None)],
    ),
    "a size in the margin of a short row": (
        ["|             Slot              |", "-", "|     Hops      |  (1 byte)"],
        [("Slot", 16), ("Hops", 8)],
    ),
    "halves of one field": (
        ["|     Kind      |  Slot (MSB)   |", "-", "|  Slot (LSB)   |     Hops      |"],
        [("Kind", 8), ("Slot", 16), ("Hops", 8)],
    ),
    "slices of one field": (
        ["|     Kind      | Seal (byte 0) |", "-", "|       Seal (bytes 1-2)        |", "-",
         "|       Seal (bytes 3-4)        |"],
        [("Kind", 8), ("Seal", 40)],
    ),
    "a cookie on two rows": (
        ["|            Cookie             |", "-", "|            Cookie             |"],
        [("Cookie", 32)],
    ),
    "sample values under the names": (
        ["|A|    Kind     |     Hops      |", "|1|     20      |       3       |"],
        [("A", 1), ("Kind", 7), ("Hops", 8)],
    ),
    "a value without a sign": (["|    Type 47    |     Hops      |"], [("Type", 8), ("Hops", 8)]),
    "a size before the name": (["|      6 octets of seal ..."], [("6 octets of seal", 48)]),
    "a name on a half-open border": (
        ["/             Note              /", "-", BLANK, "|     Seal      +-+-+-+-+-+-+-+-+",
         "|               |     Hops      |"],
        [("Note", None), ("Seal", 24), ("Hops", 8)],
    ),
    "ditto marks": (
        ["|             Note              |", '|               "               |'],
        [("Note", None)],
    ),
    "dots after a whole item": (
        ["|    Peer 1     |    Peer 2 ... |"],
        [("Peer 1", 8), ("Peer 2", 8)],
    ),
    "a torn address of known size": (
        ["~      Lamp IPv6 Address        ~"],
        [("Lamp IPv6 Address", 128)],
    ),
    "a name after its length": (
        ["|  Name Length  |   Lamp Name   |"],
        [("Name Length", 8), ("Lamp Name", None)],
    ),
    "padding after a list": (
        ["|    Peer 1     |      ...      |", "-", "|    Peer n     |    Padding    |"],
        [("Peer 1", 8), ("Peer n", 8), ("Padding", None)],
    ),
    "padding after fixed fields": (
        ["|     Kind      |    Padding    |"],
        [("Kind", 8), ("Padding", 8)],
    ),
    "a last row that is a bit too long": (
        [KIND_AND_HOPS, "-", "|      Slot       |"],
        [("Kind", 8), ("Hops", 8), ("Slot", 8)],
    ),
    "seven bits and nine": (["|    Type     |     Length      |"], [("Type", 7), ("Length", 9)]),
    "padding after a variable field": (
        ["~             Note              ~", "|               +-+-+-+-+-+-+-+-+",
         "|               :...Padding     |"],
        [("Note", None), ("Padding", None)],
    ),
}  # fmt: skip


@pytest.mark.parametrize(("rows", "expected"), ROWS.values(), ids=ROWS)
def test_rows(rows, expected):
    assert widths(ruled(*rows)) == expected


@pytest.mark.parametrize(
    "row",
    [
        *(f"{mark}             Note              {mark}" for mark in "~.:/\\"),
        "//            Note             //",
        "|             Note ...          |",
        "|             Note ...",
        "|        Note (variable)        |",
        "|      Note (4 or 16 octets)    |",
    ],
)
def test_variable_marks(row):
    (layout,) = layouts_of(ruled(KIND_AND_HOPS, "-", row, "-", KIND_AND_HOPS))
    assert [(f.name, f.offset, f.bits) for f in layout.fields] == [
        ("Kind", 0, 8),
        ("Hops", 8, 8),
        ("Note", 16, None),
        ("Kind", None, 8),
        ("Hops", None, 8),
    ]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("|        Seal (optional)        |", [(0, 16), (None, 8), (None, 8)]),
        ("|              ...              |", [(None, 8), (None, 8)]),
    ],
)
def test_offsets_are_unknown_after_optional_or_omitted_rows(row, expected):
    (layout,) = layouts_of(ruled(row, "-", KIND_AND_HOPS))
    assert [(field.offset, field.bits) for field in layout.fields] == expected


DRAWINGS = {
    "boundary ruler": """
         0      7 8     15 16    23
        +--------+--------+--------+
        |  Kind  |      Slot       |
        +--------+--------+--------+""",
    "ticks only": """
        +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
        |     Kind      |             Slot              |
        +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+""",
    "descending ruler, wide bits": """
          7   6   5   4   3   2   1   0
        +---+---+---+---+---+---+---+---+
        |             Kind              |
        +---+---+---+---+---+---+---+---+
        |             Slot              |
        |                               |
        +---+---+---+---+---+---+---+---+""",
    "margins": """
             |0 1 2 3 4 5 6 7|0 1 2 3 4 5 6 7|
             +---------------+---------------+
        head |     Kind      |     Slot      | first word
             +---------------+---------------+
           2 | Slot (cont.)  |
             +---------------+""",
    "ruler inside the box": """
        +---------------+
        |0|1|2|3|4|5|6|7|
        +-+-+-+-+-+-+-+-+
        |     Kind      |
        +---------------+
        |     Slot      |
        +               +
        |               |
        +---------------+""",
    "octet boxes": """
        +--------+--------+--------+
        |  Kind  |      Slot       |
        +--------+--------+--------+""",
    "size notes": """
        +-------------------+
        | Kind (1 octet)    |
        +-------------------+
        | Slot (2 octets)   |
        +-------------------+""",
    "sizes in the margin": """
                       No. of octets
        +-----------+
        | Kind      |     1
        +-----------+
        | Slot      |     2
        +-----------+""",
    "row of sizes": """
        Sizes are in octets.

        +------+------+
        | Kind | Slot |
        +------+------+
        |  1   |  2   |
        +------+------+""",
    "open row of sizes": """
        |  8   | 16 bits |
        +------+---------+
        | Kind |  Slot   |
        +------+---------+""",
    "sizes above, without bars": """
         8 bits   16 bits
        +------+---------+
        | Kind |  Slot   |
        +------+---------+""",
    "bit numbers written downwards": """
        |0    0|0       2|
        |0    7|8       3|
        +------+---------+
        | Kind |  Slot   |
        +------+---------+""",
    "numbers that fit the drawing": """
        +---------------+
        |   Kind (8)    |
        +---------------+---------------+
        |           Slot (16)           |
        +-------------------------------+""",
    "offsets in the margin": """
           0 1 2 3 4 5 6 7
          +---------------+
        0 |     Kind      |
          +---------------+
        1 |     Slot      |
          +---------------+
        2 | Slot (cont.)  |
          +---------------+""",
    "no border above the first row": """
         0 1 2 3 4 5 6 7
        |     Kind      |
        +---------------+
        |Slot (2 octets)|
        +---------------+""",
    "headings between the parts": """
          0 1 2 3 4 5 6 7
      Outer part:
         +---------------+
         |     Kind      |
         +---------------+
      Inner part:
         +---------------+---------------+
         |             Slot              |
         +---------------+---------------+""",
    "page break": RULER + BORDER + "   |     Kind      |     Slot      |\n\n\f\n\n"
    + BORDER + "   | Slot (cont.)  |\n   +-+-+-+-+-+-+-+-+",
    "tabs": "\t 0 1 2 3 4 5 6 7\n\t+-+-+-+-+-+-+-+-+\n\t|  Kind\t\t|\n\t+-+-+-+-+-+-+-+-+\n"
    "\t| Slot (16 bits)|\n\t+-+-+-+-+-+-+-+-+",
}  # fmt: skip


@pytest.mark.parametrize("drawing", DRAWINGS.values(), ids=DRAWINGS)
def test_ways_to_draw_one_message(drawing):
    assert widths(drawing) == [("Kind", 8), ("Slot", 16)]
    (placed,), _ = find_layouts(blocks_of(drawing))
    assert [drawing[start:end].split()[0] for start, end in placed.cells] == ["Kind", "Slot"]


OPTIONS = {
    "one field": ("""
         Code   Len    Lamp Time
        +-----+-----+-----+-----+
        |  77 |  2  |  t1 |  t2 |
        +-----+-----+-----+-----+""", [("Lamp Time", 16)]),
    "a string": ("""
         Code   Len    Lamp Name
        +-----+-----+-----+-----+--
        |  77 |  n  |  s1 |  s2 | ...
        +-----+-----+-----+-----+--""", [("Lamp Name", None)]),
    "a list": ("""
         Code   Len      Lamp 1         Lamp 2
        +-----+-----+----+----+----+----+----+--
        |  77 |  n  | a1 | a2 | a3 | a1 | a2 | ...
        +-----+-----+----+----+----+----+----+--""", [("Lamp 1", 24), ("Lamp 2", 24)]),
}  # fmt: skip


@pytest.mark.parametrize(("drawing", "rest"), OPTIONS.values(), ids=OPTIONS)
def test_names_above_the_boxes(drawing, rest):
    assert widths(drawing) == [("Code", 8), ("Len", 8), *rest]
    (placed,), _ = find_layouts(blocks_of(drawing))
    assert [drawing[start:end] for start, end in placed.cells] == [n for n, _ in widths(drawing)]
    assert (placed.layout.first_line, placed.evidence[0].label) == (2, "Code = 77")


def test_dotted_rows_are_optional():
    (layout,) = layouts_of("""
          0   1   2   3   4   5   6   7
        +...............................+
        :             Lamp              :  if there are several
        +---+---+---+---+---+---+---+---+
        |             Kind              |
         ... ... ... ... ... ... ... ...
        : A |           Hops            :  if Kind = 1
        +...............................+
        :                               :
        +             Seal              +  if A = 1
        :                               :
        +...............................+
        :             Note              :  1-3 octets, if A = 0
        +...............................+""")
    assert [(f.name, f.bits, f.optional) for f in layout.fields] == [
        ("Lamp", 8, True),
        ("Kind", 8, False),
        ("A", 1, True),
        ("Hops", 7, True),
        ("Seal", 16, True),
        ("Note", None, True),
    ]


WORD_BORDER = "+-" * 32 + "+\n"


def test_halves_that_fill_a_word_each_stay_apart():
    names = ["Clock (high 32 bits)", "Clock (low 32 bits)"]
    rows = "".join(f"|{name:^63}|\n{WORD_BORDER}" for name in names)
    assert widths(WORD_BORDER + rows) == [(name, 32) for name in names]


@pytest.mark.parametrize(
    ("text", "expected"), [("", [16, 16]), ("Type (17 bits): Which lamp.", [17, 15])]
)
def test_a_wall_one_bit_off_is_mended_unless_the_text_agrees(text, expected):
    drawing = f"{WORD_BORDER}|{'Type':^33}|{'Length':^29}|\n{WORD_BORDER}\n{text}"
    assert [bits for _, bits in widths(drawing)] == expected


@pytest.mark.parametrize(
    "top",
    [
        "+-----------------------------------+",
        "  0    1    2   3    4    5   6   7\n+---+-----+---+---+-----+---+---+---+",
    ],
)
def test_an_octet_of_flags_in_uneven_boxes(top):
    drawing = f"{top}\n| * | Dim | A | B | Hot | C | D | * |\n+{'-' * 35}+"
    assert [bits for _, bits in widths(drawing)] == [1] * 8


def test_parts_without_sizes():
    assert widths("""
        +-------------+------+---------+
        | Lamp Header | Seal | Payload |
        +-------------+------+---------+

        Seal (4 octets): Proves who sent it.""") == [
        ("Lamp Header", None),
        ("Seal", 32),
        ("Payload", None),
    ]


def test_offsets_in_the_margin_size_a_torn_field():
    rows = [KIND_AND_HOPS, KIND_AND_HOPS, "/             Spare             /", KIND_AND_HOPS]
    lines = (f"{at:2} {row}\n{BORDER}" for at, row in zip([0, 2, 4, 12], rows, strict=True))
    assert ("Spare", 64) in widths(RULER + BORDER + "".join(lines))


def test_wide_flags_count_as_their_ticks():
    assert widths("""
         0 1  2 3  4 5 6 7
        +-+--+-+--+-+-+-+-+
        |A|GO|B|UP| Spare |
        +-+--+-+--+-+-+-+-+""") == [("A", 1), ("GO", 1), ("B", 1), ("UP", 1), ("Spare", 4)]


@pytest.mark.parametrize(
    ("row", "text", "expected"),
    [
        ("|     Kind    |      Hops       |", "Kind (8 bits): What it is.", [8, 8]),
        ("|   Flags   |A|B|     Hops      |", "Flags (8 bits): A and B so far.", [6, 1, 1, 8]),
        (KIND_AND_HOPS, "Hops: The 8-bit total so far.", [8, 8]),
        ("~             Note              ~", "Note: The maximum size is 90 octets.", [None]),
    ],
)
def test_stated_sizes(row, text, expected):
    assert [bits for _, bits in widths(ruled(row, after=text))] == expected


def test_diagrams_side_by_side():
    layouts = layouts_of("""
         7 6 5 4 3 2 1 0    7 6 5 4 3 2 1 0
        +-+-+-+-+-+-+-+-+  +-+-+-+-+-+-+-+-+
        |A|    Left     |  |    Right    |B|
        +-+-+-+-+-+-+-+-+  +-+-+-+-+-+-+-+-+""")
    assert [[(f.name, f.bits) for f in layout.fields] for layout in layouts] == [
        [("A", 1), ("Left", 7)],
        [("Right", 7), ("B", 1)],
    ]


def test_several_diagrams_in_one_block():
    text = ruled(KIND_AND_HOPS).rstrip() + "\n" + ruled("|             Slot              |")
    assert [(x.first_line, x.last_line) for x in layouts_of(text)] == [(1, 5), (6, 10)]


PICTURES = {
    "table": """
        +-------+-----------+
        | Value | Meaning   |
        +-------+-----------+
        | 1     | 8 octets  |
        +-------+-----------+""",
    "stack": """
        +---------------+
        |   Lighthouse  |
        +---------------+
        |      UDP      |
        +---------------+""",
    "topology with ticks": """
        +-+-+-+-+-+-+-+-+      +-+-+-+-+-+-+-+-+
        |    Keeper     |----->|     Lamp      |
        +-+-+-+-+-+-+-+-+      +-+-+-+-+-+-+-+-+""",
    "heading of a table": """
        +------+-------------+
        | Type | Description |
        +------+-------------+""",
    "number line": """
            1         2         3
        --------|---------|--------
               OLD       NEW""",
}


@pytest.mark.parametrize("picture", PICTURES.values(), ids=PICTURES)
def test_other_pictures_are_no_layouts(picture):
    assert find_layouts(blocks_of(picture)) == ([], [])


def test_a_ruled_figure_without_fields_is_reported():
    layouts, warnings = find_layouts(blocks_of("Some words.\n\f\n" + RULER + BORDER))
    assert layouts == []
    assert [(w.code, w.page, w.line) for w in warnings] == [("unreadable-figure", 2, 3)]


@pytest.mark.parametrize(
    ("above", "below", "expected"),
    [
        ("", "      Figure 3.1: Beacon Header", ("Beacon Header", "3.1")),
        ("", "         Beacon Header\n\n            Figure 4.", ("Beacon Header", "4")),
        ("   Beacon Header:\n\n", "", ("Beacon Header", None)),
        ("   It looks as follows:\n\n", "Figure 9 shows another.", ("Lamp Messages", None)),
    ],
)
def test_names(above, below, expected):
    heading = Block("heading", (Line("2.1.  Lamp Messages", 0, 1, 1),), "2.1")
    text = "\n\n" + above + ruled(KIND_AND_HOPS) + below
    blocks = [Block(block.kind, block.lines, "2.1") for block in blocks_of(text)]
    (placed,), _ = find_layouts([heading, *blocks])
    assert (placed.layout.name, placed.layout.figure, placed.layout.section) == (*expected, "2.1")


def test_numbered_octets_show_an_order_and_are_no_layout():
    rows = ("|       1       |       2       |", "-", "|       3       |       4       |")
    assert not layouts_of(ruled(*rows))
