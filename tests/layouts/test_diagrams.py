import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto._blocks import Block, Line
from spacy_proto.layouts._diagrams import find_diagrams
from spacy_proto.readers._rfc import parse_rfc

RULER = """\
    0                   1
    0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5
"""
BORDER = "   +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+\n"


def blocks_of(text, kind="paragraph"):
    """A block for each run of lines, as the least helpful reader would give them."""
    blocks, lines, start, page = [], [], 0, 1
    for number, line in enumerate([*text.split("\n"), ""], 1):
        page += line == "\f"
        if line.strip():
            lines.append(Line(line, start, page, number))
        elif lines:
            blocks.append(Block(kind, tuple(lines)))
            lines = []
        start += len(line) + 1
    return blocks


def layouts_of(text):
    return [placed.layout for placed in find_diagrams(blocks_of(text))[0]]


def ruled(*rows, after=""):
    """A 16-bit diagram. A row that is "-" is a border."""
    lines = (BORDER if row == "-" else f"   {row}\n" for row in ("-", *rows, "-"))
    return RULER + "".join(lines) + "\n" + textwrap.indent(textwrap.dedent(after), "   ")


def widths(text):
    (layout,) = layouts_of(text)
    return [(field.name, field.bits) for field in layout.fields]


def described(text):
    (layout,) = layouts_of(text)
    return {f.name: f.description and f.description.text for f in layout.fields}


KIND_AND_HOPS = "|     Kind      |     Hops      |"
BLANK = "|                               |"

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
    "page break": RULER + BORDER + "   |     Kind      |     Slot      |\n\n\f\n\n"
    + BORDER + "   | Slot (cont.)  |\n   +-+-+-+-+-+-+-+-+",
    "tabs": "\t 0 1 2 3 4 5 6 7\n\t+-+-+-+-+-+-+-+-+\n\t|  Kind\t\t|\n\t+-+-+-+-+-+-+-+-+\n"
    "\t| Slot (16 bits)|\n\t+-+-+-+-+-+-+-+-+",
}  # fmt: skip


@pytest.mark.parametrize("drawing", DRAWINGS.values(), ids=DRAWINGS)
def test_ways_to_draw_one_message(drawing):
    assert widths(drawing) == [("Kind", 8), ("Slot", 16)]
    (placed,), _ = find_diagrams(blocks_of(drawing))
    assert [drawing[start:end].split()[0] for start, end in placed.cells] == ["Kind", "Slot"]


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
    "number line": """
            1         2         3
        --------|---------|--------
               OLD       NEW""",
}


@pytest.mark.parametrize("picture", PICTURES.values(), ids=PICTURES)
def test_other_pictures_are_no_layouts(picture):
    assert find_diagrams(blocks_of(picture)) == ([], [])


def test_a_ruled_figure_without_fields_is_reported():
    layouts, warnings = find_diagrams(blocks_of("Some words.\n\f\n" + RULER + BORDER))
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
    (placed,), _ = find_diagrams([heading, *blocks])
    assert (placed.layout.name, placed.layout.figure, placed.layout.section) == (*expected, "2.1")


@pytest.mark.parametrize(
    ("kind", "hops", "between"),
    [
        ("Kind: 8 bits\n\n   What is sent.", "Hops: 8 bits\n\n   Relays left.", "\n\n"),
        ("Kind\n\n   What is sent.", "Hops\n\n   Relays left.", "\n\n"),
        ("Kind (1 octet) - What is sent.", "Hops (1 octet) - Relays left.", "\n"),
        ("Kind    What is\n        sent.", "Hops    Relays\n        left.", "\n"),
        ("Message sort (Kind): what is sent.", "Relay limit (Hops): relays left.", "\n\n"),
        ("The Kind field says what is sent.", "The Hops field counts relays.", "  "),
        ("Kind of message: what is sent.", "Remaining Hops: relays left.", "\n\n"),
    ],
)
def test_description_styles(kind, hops, between):
    found = described(ruled(KIND_AND_HOPS, after=kind + between + hops))
    assert found == {"Kind": " ".join(kind.split()), "Hops": " ".join(hops.split())}


def test_a_description_has_its_place():
    (layout,) = layouts_of(ruled(KIND_AND_HOPS) + "\f\n\n   Hops: relays left.")
    kind, hops = layout.fields
    assert kind.description is None
    assert (hops.description.page, hops.description.line) == (2, 9)


def test_an_entry_beats_a_mention():
    after = "Check the Hops field first.\n\nHops: relays left."
    assert described(ruled(KIND_AND_HOPS, after=after))["Hops"] == "Hops: relays left."


def test_shortened_names_and_constants_find_their_entries():
    after = "Version: always one.\n\nSort code: which message.\n\nHop Limit: relays left."
    assert described(ruled("|  Ver  |  0x3  |      HL       |", after=after)) == {
        "Ver": "Version: always one.",
        "0x3": "Sort code: which message.",
        "HL": "Hop Limit: relays left.",
    }


def test_fields_of_one_name_take_their_entries_in_turn():
    after = "Spare: the first.\n\nSpare: the second."
    (layout,) = layouts_of(ruled("|     Spare     |     Spare     |", after=after))
    assert [field.description.line for field in layout.fields] == [7, 9]


@pytest.mark.parametrize(
    ("row", "entry", "bits"),
    [
        ("~             Seal              ~", "Seal (16 octets): proves the sender.", 128),
        ("~             Seal              ~", "Seal: a list of 32-bit words.", None),
        ("|             Seal              |", "Seal: variable length", None),
        ("|             Seal              |", "The Seal field is four octets long.", 32),
        ("|            Length             |", "Length: 20 octets", 16),
    ],
)
def test_the_text_settles_a_width(row, entry, bits):
    assert widths(ruled(row, after=entry))[0][1] == bits


def test_the_text_corrects_a_wall_that_is_one_bit_off():
    after = "Kind (8 bits): what is sent.\n\nHops (8 bits): relays left."
    text = ruled("|    Kind     |      Hops       |", after=after)
    assert widths(text) == [("Kind", 8), ("Hops", 8)]


@st.composite
def messages(draw):
    """Widths that fill whole 32-bit rows."""
    total = 32 * draw(st.integers(1, 5))
    cuts = sorted(draw(st.sets(st.integers(1, total - 1), max_size=12)))
    return [end - start for start, end in zip([0, *cuts], [*cuts, total], strict=True)]


def draw_message(sizes, indent):
    """Borders are open where a field runs on; where that leaves no opening, it is named twice."""
    owners = [chr(ord("A") + index) for index, size in enumerate(sizes) for _ in range(size)]
    rows = [owners[start : start + 32] for start in range(0, len(owners), 32)]
    lines = [" " + " ".join(str(bit % 10) for bit in range(32))]
    for above, row in zip([[""] * 32, *rows], [*rows, None], strict=True):
        is_open = [row is not None and above[bit] == row[bit] for bit in range(32)]
        border = "".join(
            (" " if bit and is_open[bit] and is_open[bit - 1] else "+") + (" " if gap else "-")
            for bit, gap in enumerate(is_open)
        )
        lines.append(border + "+")
        if row:
            cells = [name.ljust(2 * row.count(name) - 1) for name in dict.fromkeys(row)]
            wraps_in = above[-1] == row[0] and not any(is_open)
            lines.append((":" if wraps_in else "|") + "|".join(cells) + "|")
    return textwrap.indent("\n".join(lines), " " * indent)


@given(messages(), st.integers(0, 8))
def test_random_layouts_read_back(sizes, indent):
    text = draw_message(sizes, indent)
    (placed,), warnings = find_diagrams(blocks_of(text))
    names = [chr(ord("A") + index) for index in range(len(sizes))]
    offsets = [sum(sizes[:index]) for index in range(len(sizes))]
    found = [(field.name, field.offset, field.bits) for field in placed.layout.fields]
    assert found == list(zip(names, offsets, sizes, strict=True))
    assert [text[start:end] for start, end in placed.cells] == names
    assert not warnings


SCRAPS = ["+-+-+-+-+", "+---+", "+", "|", "|", "!", "~", ":", "/", "...", " ", "   ", "\t", "-",
          "=", "A", "Kind", "(2 octets)", "(8)", "0 1 2 3", "^", "<--", "(cont.)"]  # fmt: skip
ART_LINES = st.one_of(
    st.sampled_from([*RULER.splitlines(), BORDER.rstrip(), "   " + KIND_AND_HOPS, "", "\f"]),
    st.lists(st.sampled_from(SCRAPS), max_size=14).map(lambda scraps: "   " + "".join(scraps)),
)


@given(st.lists(ART_LINES, max_size=16), st.sampled_from(["artwork", "bullet", "heading"]))
def test_any_box_art_is_survived(lines, kind):
    text = RULER + BORDER + "\n".join(lines)
    for placed in find_diagrams(blocks_of(text, kind))[0]:
        assert len(set(placed.cells)) == len(placed.layout.fields) > 0
        assert all(0 <= start <= end <= len(text) for start, end in placed.cells)
        assert all(field.bits is None or field.bits > 0 for field in placed.layout.fields)


TCP_START = "Source Port 16, Destination Port 16, Sequence Number 32, Acknowledgment Number 32"
TCP_END = "URG 1, ACK 1, PSH 1, RST 1, SYN 1, FIN 1, Window 16, Checksum 16, Urgent Pointer 16"
HEADERS = {
    (768, 31): "Source Port 16, Destination Port 16, Length 16, Checksum 16, data octets None",
    (791, 836): "Version 4, IHL 4, Type of Service 8, Total Length 16, Identification 16, Flags 3, "
    "Fragment Offset 13, Time to Live 8, Protocol 8, Header Checksum 16, Source Address 32, "
    "Destination Address 32, Options None, Padding None",
    (793, 1079): f"{TCP_START}, Data Offset 4, Reserved 6, {TCP_END}, Options None, "
    "Padding None, data None",
    (1035, 567): "NAME None, TYPE 16, CLASS 16, TTL 32, RDLENGTH 16, RDATA None",
    (3550, 685): "V 2, P 1, X 1, CC 4, M 1, PT 7, sequence number 16, timestamp 32, "
    "synchronization source (SSRC) identifier 32, contributing source (CSRC) identifiers None",
    (4960, 918): "Chunk Type 8, Chunk Flags 8, Chunk Length 16, Chunk Value None",
    (5905, 1015): "LI 2, VN 3, Mode 3, Stratum 8, Poll 8, Precision 8, Root Delay 32, "
    "Root Dispersion 32, Reference ID 32, Reference Timestamp 64, Origin Timestamp 64, "
    "Receive Timestamp 64, Transmit Timestamp 64, Extension Field 1 None, "
    "Extension Field 2 None, Key Identifier 32, dgst 128",
    (7296, 4041): "IKE SA Initiator's SPI 64, IKE SA Responder's SPI 64, Next Payload 8, MjVer 4, "
    "MnVer 4, Exchange Type 8, Flags 8, Message ID 32, Length 32",
    (7296, 4408): "Next Payload 8, C 1, RESERVED 7, Payload Length 16, <Proposals> None",
    (8200, 299): "Version 4, Traffic Class 8, Flow Label 20, Payload Length 16, Next Header 8, "
    "Hop Limit 8, Source Address 128, Destination Address 128",
    (9293, 292): f"{TCP_START}, Data Offset 4, Rsrvd 4, CWR 1, ECE 1, {TCP_END}, "
    "[Options] None, Data None",
}


@pytest.mark.parametrize(("rfc", "line"), HEADERS)
def test_well_known_headers(rfcs, rfc, line):
    text = (rfcs / f"rfc{rfc}.txt").read_bytes().decode("utf-8", "replace")
    placed, _ = find_diagrams(parse_rfc(text).blocks)
    (layout,) = (p.layout for p in placed if p.layout.first_line == line)
    assert ", ".join(f"{field.name} {field.bits}" for field in layout.fields) == HEADERS[rfc, line]
