"""The cells, headers and levels of HTML, Markdown and reStructuredText."""

import pytest
from block_checks import check_blocks, outline, rows_of
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.layouts import find_layouts
from spacy_proto.readers import read_bytes


def read(source, suffix):
    document = read_bytes(source.encode(), suffix)
    check_blocks(document)
    return document


def tables_of(document):
    return [block.row.table for block in document.blocks if block.row]


MERGED_HTML = """<table><thead><tr><th rowspan=2>Part<th colspan=2>Glow
<tr><th>Oil<th>Gas</thead>{0}<tr><td rowspan=2>Hook<td><td>{1}
<tr><td colspan=2>No{0}<tr><td>Lid<td><td></table>"""
MERGED_RST = """\
+------+-----------+
| Part | Glow      |
|      +-----+-----+
|      | Oil | Gas |
+======+=====+=====+
| Hook |     | Yes |
+      +-----+-----+
|      | No        |
+------+-----+-----+
| Lid  |     |     |
+------+-----+-----+"""
MERGED_ARIA = """<div role=grid><div role=rowgroup><div role=row>
<b role=columnheader aria-rowspan=2>Part</b><b role=columnheader aria-colspan=2>Glow</b></div>
<div role=row><b role=columnheader>Oil</b><b role=columnheader>Gas</b></div></div>
<div role=row><b role=rowheader aria-rowspan=2>Hook</b><b role=cell></b><b role=cell>Yes</b></div>
<div role=row><b role=cell aria-colspan=2>No</b></div>
<div role=row><b role=cell>Lid</b><b role=cell></b><b role=cell></b></div></div>"""


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        (MERGED_HTML.format("", "Yes"), ".html"),
        (MERGED_HTML.format("\n\n", "\n\n**Yes**\n"), ".md"),
        (MERGED_ARIA, ".html"),
        (MERGED_RST, ".rst"),
    ],
    ids=["html", "markdown", "aria", "rst"],
)
def test_merged_and_empty_cells_keep_their_headers(source, suffix):
    document = read(source, suffix)
    assert rows_of(document) == [
        "#Part|#Glow",
        "#^Part|#Oil|#Gas",
        "Part=Hook|Glow / Oil=|Glow / Gas=Yes",
        "Part=^Hook|Glow / Oil=No",
        "Part=Lid|Glow / Oil=|Glow / Gas=",
    ]
    assert document.blocks[3].row.cells[1].columns == 2
    assert len(set(tables_of(document))) == 1


@pytest.mark.parametrize(
    ("html", "rows"),
    [
        (
            "<tr><td><b>Lamp</b><td><b>Fuel</b><tr><td>Glow<td>Oil",
            ["#Lamp|#Fuel", "Lamp=Glow|Fuel=Oil"],
        ),
        (
            "<tr bgcolor=gray><td>Lamp<td>Fuel<tr><td>Glow<td>Oil",
            ["#Lamp|#Fuel", "Lamp=Glow|Fuel=Oil"],
        ),
        (
            "<tr bgcolor=gray><td>A<td>Oil<tr><td>B<td>Tin<tr bgcolor=gray><td>C<td>Red",
            ["A|Oil", "B|Tin", "C|Red"],
        ),
        ("<tr><th>Fuel<td>Oil<tr><th>Hook<td>", ["Fuel|Oil", "Hook|"]),
        ("<tr><th colspan=2>Not supported<tr><td>Lid<td>Any", ["Not supported", "Lid|Any"]),
        ("<tr><td>Hook<td><tr><td>Lid<td>", ["Hook|", "Lid|"]),
        ("<tr><td>Item<td>Yes<td>No<tr><td>Lid<td><td>X", ["#Item|#Yes|#No", "Item=Lid|Yes=|No=X"]),
        (
            "<tr><th>A<th>B<tr><td>1<td>2<tr><th>C<th>D<tr><td>3<td>4",
            ["#A|#B", "A=1|B=2", "#C|#D", "C=3|D=4"],
        ),
        ("<tr><th>A<th>B<th>C<tr><td>1<td><s>2</s><td hidden>3", ["#A|#B|#C", "A=1|B=|C="]),
        ("<tr><td>It is only a frame.", []),
    ],
)
def test_html_headers(html, rows):
    assert rows_of(read(f"<table>{html}</table>", ".html")) == rows


def test_definitions_are_one_table():
    document = read("<dl><dt>Fuel<dd>Oil<dd>Wax<dt>Hook<dd></dl><p>Or<dl><dt>A<dd>B</dl>", ".html")
    assert rows_of(document) == ["Fuel|Oil", "^Fuel|Wax", "Hook|", "A|B"]
    assert tables_of(document) == [1, 1, 1, 2]


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        (
            "Feature|Glow\n-|-\nHook|\nLid|-",
            ["#Feature|#Glow", "Feature=Hook|Glow=", "Feature=Lid|Glow=-"],
        ),
        ("| | |\n|-|-|\n|Fuel|Oil|\n|Body|Tin|", ["Fuel|Oil", "Body|Tin"]),
        ("| | |\n|-|-|\n|**Lamp**|**Fuel**|\n|Glow|Oil|", ["#Lamp|#Fuel", "Lamp=Glow|Fuel=Oil"]),
        ("|Protocol|TLS 1.3| |\n|-|-|-|\n|Body|Tin| |", ["Protocol|TLS 1.3", "Body|Tin"]),
        ("|Hook|Yes|\n|-|-|\n|Lid|No|", ["Hook|Yes", "Lid|No"]),
        ("|Hook| |\n|-|-|\n|Lid| |", ["Hook|", "Lid|"]),
        ("|Body|Body|\n|-|-|\n|Lid|yes|\n| |no|", ["Body", "Lid|yes", "|no"]),
        (
            "|Part|Oil|Gas|\n|-|-|-|\n|Lid|No|No|\n\n|Hook|No|Yes|\n|-|-|-|",
            ["#Part|#Oil|#Gas", "Part=Lid|Oil=No|Gas=No", "Part=Hook|Oil=No|Gas=Yes"],
        ),
    ],
)
def test_pipe_tables(source, rows):
    document = read(source, ".md")
    assert (rows_of(document), set(tables_of(document))) == (rows, {1})


@pytest.mark.parametrize(
    "source",
    [
        "====  ===  ===\nLamp  Oil  Gas\n====  ===  ===\nGlow       ✓\n====  ===  ===",
        ".. list-table::\n   :header-rows: 1\n\n   * - Lamp\n     - Oil\n     - Gas\n"
        "   * - Glow\n     -\n     - .. image:: tick.png",
        ".. csv-table::\n   :header-rows: 1\n\n   Lamp,Oil,Gas\n   Glow,,✓",
        "+----+---+---+\n|Lamp|Oil|Gas|\n+====+===+===+\n|Glow|   ||y||\n+----+---+---+\n\n"
        ".. |y| unicode:: U+2713",
    ],
    ids=["simple", "list", "csv", "grid"],
)
def test_rst_tables(source):
    assert rows_of(read(source, ".rst")) == ["#Lamp|#Oil|#Gas", "Lamp=Glow|Oil=|Gas=✓"]


def test_dashes_join_the_columns_of_a_simple_table():
    source = "===  ===  ===\nA         B\n--------  ---\nC    D    E\n"
    source += "===  ===  ===\n1    2    3\n===  ===  ==="
    assert rows_of(read(source, ".rst"))[-1] == "A / C=1|A / D=2|B / E=3"


@given(st.lists(st.sampled_from(["+", "|", "--", "==", " ", "a", "灯", "\n+", "\n|"]), max_size=40))
def test_any_grid_gives_sound_blocks(parts):
    read("+--+--+\n|" + "".join(parts), ".rst")


WORD_PAGE = (
    """<html><head><meta name=Generator content="Microsoft Word 15"></head><body>{}</body>"""
)
WORD_ITEM = """<p style='mso-list:l0 level{} lfo1'><![if !supportLists]><span
style='font-family:Symbol'><span style='mso-list:Ignore'>·<span>&nbsp; </span></span></span>
<![endif]>{}<o:p></o:p></p>"""


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        ("<h1>A</h1><h2>B</h2><ul><li>C<ol><li>D</ol><li>E</ul>", ".html"),
        ("# A\n## B\n- C\n  1. D\n- E", ".md"),
        ("A\n==\n\nB\n--\n\n- C\n\n  #. D\n\n- E", ".rst"),
        (
            WORD_PAGE.format("<h1>A</h1><h2>B</h2>" + "".join(map(WORD_ITEM.format, "121", "CDE"))),
            ".html",
        ),
        (
            "<meta name=generator content=LibreOffice><h1>A</h1><h2>B</h2>"
            "<p style='margin-left:1cm'>-\tC<p style='margin-left:2cm'>a)\tD"
            "<p style='margin-left:1cm'>-\tE",
            ".html",
        ),
    ],
    ids=["html", "markdown", "rst", "word", "libreoffice"],
)
def test_levels(source, suffix):
    blocks = read(source, suffix).blocks
    assert [block.kind for block in blocks] == ["heading"] * 2 + ["bullet"] * 3
    assert [f"{block.text}{block.level}" for block in blocks] == ["A1", "B2", "C1", "D2", "E1"]


def test_a_word_processors_contents_and_code():
    code = "<p><span style='font-family:Courier New'>{}</span></p>\n"
    body = (
        "<p class=MsoToc1>Wicks 3</p><p>It is lit.</p>" + code.format("a := 1") + code.format("b")
    )
    assert outline(read(WORD_PAGE.format(body), ".html")) == [
        ("matter", "Wicks 3"),
        ("paragraph", "It is lit."),
        ("artwork", "a := 1 b"),
    ]


def bit_table(box, margin):
    def row(label, *cells):
        boxes = "".join(f"<td colspan={n} {box.format(40 * n)}>{text}" for text, n in cells)
        return f"<tr>{boxes}<td {margin}>{label}\n"

    return (
        "<table>"
        + row("", *((bit, 1) for bit in "87654321"))
        + row("octet 1", ("Flame", 3), ("Oil", 5))
        + row("octet 2", ("Wick", 8)).replace("<td", "<td rowspan=2", 1)
        + row("octet 3")
        + "<tr><td colspan=9>NOTE: It is hot.</table>\n\n<p>Figure 5-1: Lamp</p>"
    )


@pytest.mark.parametrize(
    ("box", "margin", "suffix"),
    [
        ("", "", ".html"),
        ("", "", ".md"),
        ("style='width:{}pt;border:solid windowtext 1.0pt'", "style='border:none'", ".html"),
    ],
)
def test_a_bit_table_gives_fields(box, margin, suffix):
    document = read(f"<p>3GPP TS 99.123 V1.0.0</p>\n\n{bit_table(box, margin)}", suffix)
    [placed], warnings = find_layouts(document.blocks)
    assert (document.kind, warnings, document.warnings) == ("3gpp", [], ())
    assert (placed.layout.figure, placed.layout.first_line) == ("5-1", 3)
    fields = [(field.name, field.bits) for field in placed.layout.fields]
    assert fields == [("Flame", 3), ("Oil", 5), ("Wick", 16)]
