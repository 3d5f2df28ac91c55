"""Tables, lists, headings, pasted text and merged files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from word_xml import (
    blocks,
    cell,
    font,
    list_levels,
    numbered,
    p,
    package,
    row,
    run,
    style,
    table,
    tag,
    texts,
    warnings,
)

from spacy_proto.layouts.find import find_layouts
from spacy_proto.readers.common import limits
from spacy_proto.readers.word import read_docx

REPEATED = tag("trPr", content=tag("tblHeader"))
GREY = '<w:shd w:val="clear" w:fill="DDDDDD"/>'
MERGED = cell("", 1, tag("vMerge"))


def bold(text, span=1):
    return cell(p(run(text, tag("b"))), span)


def rows(*body, **parts):
    return [block.row for block in read_docx(package(*body, **parts)).blocks if block.row]


def levels(*body, **parts):
    return [(block.text, block.level) for block in read_docx(package(*body, **parts)).blocks]


def test_a_table_keeps_empty_and_merged_cells_under_their_headers():
    shifted = tag("trPr", content=tag("gridBefore", 1))
    found = rows(
        table(
            row(bold("Part"), bold("Model", 2)),
            row(MERGED, bold("Bay"), bold("Cape")),
            row("Lamp", "", cell("No", 1, tag("vMerge", "restart"))),
            row("Horn", "Yes", MERGED),
            row("Bell", cell("Both", 1, tag("hMerge", "restart")), cell("", 1, tag("hMerge"))),
            row(shifted, "Spare", ""),
        )
    )
    assert [each.is_header for each in found] == [True] * 2 + [False] * 4
    assert [[(c.text, c.column, c.columns) for c in each.cells] for each in found[2:]] == [
        [("Lamp", 0, 1), ("", 1, 1), ("No", 2, 1)],
        [("Horn", 0, 1), ("Yes", 1, 1), ("No", 2, 1)],
        [("Bell", 0, 1), ("Both", 1, 2)],
        [("Spare", 1, 1), ("", 2, 1)],
    ]
    assert [c.header for c in found[3].cells] == ["Part", "Model / Bay", "Model / Cape"]
    assert [c.from_above for c in found[3].cells] == [False, False, True]


def test_rows_a_little_out_of_line_share_their_columns():
    shifted = tag("trPr", content=tag("gridBefore", 1))
    ragged = row(bold("Part", 2), bold("Hue", 2)), row(shifted, cell("Lamp", 2), cell("red", 2))
    _, body = rows(table(*ragged, widths=(30, 900, 30, 900, 30)))
    assert [(c.column, c.columns, c.header) for c in body.cells] == [(0, 1, "Part"), (1, 1, "Hue")]


PLAIN = row("Wick", "cotton")


@pytest.mark.parametrize(
    ("opening", "headers"),
    [
        ([row(REPEATED, "Lamp", "Made of")], ["Lamp", "Made of"]),
        ([row(REPEATED, "Lamp", "Made of"), row(REPEATED, "Lid", "tin")], ["Lamp", "Made of"]),
        ([row(cell("Spares", 2)), row(bold("Lamp"), bold("Made of"))], ["Lamp", "Made of"]),
        ([row(cell("Lamp", 1, GREY), cell("Made of", 1, GREY))], ["Lamp", "Made of"]),
        ([row("Feature", "Status")], ["Feature", "Status"]),
        ([row(bold("Lid"), "tin")], [None, None]),
        ([row(bold("Sealed"), bold("Yes"))], [None, None]),
        ([row(cell("Lid", 1, GREY), cell("tin", 1, GREY)), PLAIN] * 2, [None, None]),
    ],
)
def test_which_rows_are_headers(opening, headers):
    assert [each.header for each in rows(table(*opening, PLAIN))[-1].cells] == headers


def test_a_nested_table_has_its_own_number_unless_it_only_holds_an_answer():
    answer = cell(table(row("☐", "fitted")) + p(""))
    found = rows(table(row("Horn", answer), row("Lamp", cell(table(PLAIN, PLAIN))), PLAIN))
    assert [(each.table, each.cells[1].text) for each in found] == [
        *((1, "☐ fitted"), (1, "")),
        *((2, "cotton"), (2, "cotton"), (1, "cotton")),
    ]


def test_a_table_that_frames_running_text_gives_its_paragraphs():
    columns = row(cell(p("Lamps", "Heading1") + p("They glow.")), cell(p("Uses:") + p("• at sea")))
    assert blocks(table(row("Mind the step.")), table(columns, row("", ""))) == [
        ("paragraph", "Mind the step."),
        *(("heading", "Lamps"), ("paragraph", "They glow.")),
        *(("paragraph", "Uses:"), ("bullet", "at sea")),
    ]


def test_an_answer_stays_with_its_question():
    titled = cell(p("Lamp", "Heading3") + p("It is sealed."))
    choices = cell(table(row("☐", "Yes"), row("☒", "No")) + p(""))
    assert blocks(table(row(titled, "No"), row("Horn", choices))) == [
        ("row", "Lamp It is sealed.: No"),
        ("row", "Horn: ☐ Yes ☒ No"),
    ]


def test_items_in_a_cell_stay_apart():
    items = cell(p("a horn", properties=numbered(1, 0)) + p("a bell", properties=numbered(1, 1)))
    numbering = list_levels(("bullet", "-"), ("bullet", "-"))
    assert levels(table(row("Sound", items), row(items)), numbering=numbering) == [
        *(("Sound: a horn; a bell", None), ("a horn", 1), ("a bell", 2))
    ]


@given(st.lists(st.lists(st.tuples(st.integers(1, 3), st.booleans()), max_size=4), max_size=5))
def test_the_cells_of_a_row_never_overlap(shape):
    def one(span, is_merged):
        return cell("x", span, tag("vMerge") * is_merged)

    for each in rows(table(*(row(*(one(*c) for c in cells)) for cells in shape), widths=(0, 50))):
        covered = [c.column + step for c in each.cells for step in range(c.columns)]
        assert covered == sorted(set(covered))


def test_an_items_further_paragraphs_have_its_level():
    inside = p("It dims.", properties='<w:ind w:left="400"/>')
    item = p("• Rain", properties='<w:ind w:left="400" w:hanging="200"/>')
    found = levels(p("a)\tRain.", "B1"), p("\tIt dims.", "B1"), p("Or:"), item, inside, p("End."))
    assert [level for _, level in found] == [1, 1, None, 1, 1, None]


def test_headings_have_ranks_and_items_depths():
    def indented(text, left):
        return p(text, properties=f'<w:ind w:left="{left}" w:hanging="200"/>')

    found = levels(
        *(p("Annex A: Lamps", "Heading8"), p("A.1\tWicks", "Heading2")),
        *(p("a)\tone", "B1"), p("-\ttwo", "B2"), p("3&gt;\tthree", "B3")),
        *(p("Typed:"), indented("• one", 400), indented("• two", 800), indented("• one", 400)),
        *(p("Broken:\n- one\n\t- two"), p("Numbered:")),
        *(p("one", properties=numbered(1, 0)), p("two", properties=numbered(1, 1))),
        p("one", properties=numbered(1, 0)),
        numbering=list_levels(("decimal", "%1."), ("bullet", "o")),
    )
    assert [level for _, level in found] == [
        1,
        2,
        1,
        2,
        3,
        None,
        1,
        2,
        1,
        None,
        1,
        2,
        None,
        1,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("bullet", "name", "expected"),
    [
        ("\uf0fb", "Normal", "✗ Sealed"),
        ("\uf0a8", "Normal", "☐ Sealed"),
        ("\uf0a8", "List Bullet", "Sealed"),
        ("\uf0fc", "Normal", "Sealed"),
        ("\uf071", "Normal", "Sealed"),
    ],
)
def test_a_bullet_that_can_say_no_stays(bullet, name, expected):
    numbering = list_levels(("bullet", bullet, tag("rPr", content=font("Wingdings"))))
    assert blocks(p("Sealed", name, numbered(1, 0)), numbering=numbering) == [("bullet", expected)]


def test_picture_bullets_are_read_by_name_or_warned_of_where_they_differ():
    numbering = "".join(
        f'<w:numPicBullet w:numPicBulletId="{key}"><v:imagedata o:title="{name}"/></w:numPicBullet>'
        + list_levels(("bullet", "", tag("lvlPicBulletId", key)), key=key)
        for key, name in enumerate(("red_cross", "BD1", "BD2"), 1)
    )
    cross, one, other = (p("Sealed", properties=numbered(key, 0)) for key in (1, 2, 3))
    assert texts(cross, numbering=numbering) == ["✗ Sealed"]
    assert warnings(one, one, p("Then:"), other, numbering=numbering) == []
    assert [code for code, _ in warnings(one, other, numbering=numbering)] == ["unread-mark"]


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("", ["I.1.1", "I.2.1", "II.1.1"]),
        (tag("lvlRestart", 0), ["I.1.1", "I.2.2", "II.1.3"]),
        (tag("lvlRestart", 1), ["I.1.1", "I.2.2", "II.1.1"]),
        (tag("isLgl"), ["1.1.1", "1.2.1", "2.1.1"]),
    ],
)
def test_a_level_restarts_as_it_is_told(setting, expected):
    numbering = list_levels(
        ("upperRoman", "%1"), ("decimal", "%1.%2"), ("decimal", "%1.%2.%3", setting)
    )
    body = [p("Lamp", f"Heading{d + 1}", numbered(1, d)) for d in (0, 1, 2, 1, 2, 0, 1, 2)]
    found = read_docx(package(*body, numbering=numbering)).blocks
    assert [block.section for block in found if block.level == 3] == expected


def typed(text):
    return [p(run(line, font("Courier New"))) for line in text.split("\n")]


PASTED = """1.  Lamps

   A keeper must trim a wick that is black, because the
   flame would smoke.

      +------+------+
      | Wick | Lens |
      +------+------+"""


@pytest.mark.parametrize("way", ["font", "style", "default"])
def test_pasted_text_gives_sentences_and_keeps_its_drawings(way):
    name = "Preformatted Text" if way == "style" else "Normal"
    body = typed(PASTED) if way == "font" else [p(line, name) for line in PASTED.split("\n")]
    styles = style("Normal", tag("rPr", content=font("Courier"))) * (way == "default")
    heading, sentence, drawing = read_docx(package(*body, styles=styles)).blocks
    assert (heading.kind, sentence.kind, drawing.kind) == ("heading", "paragraph", "artwork")
    assert sentence.section == "1"
    assert (
        sentence.text == "A keeper must trim a wick that is black, because the flame would smoke."
    )
    assert drawing.lines[1].text == "      | Wick | Lens |"


@pytest.mark.parametrize(
    "code",
    [
        "# Turn on the lamp that is at the top of the tower.\nlamp on\n\nlamp status",
        "if (lit) {\n    // The wick is in the oil, and it has to stay there.\n    trim();\n}",
        "lamp(config)# no horn enable",
    ],
)
def test_code_in_a_fixed_font_stays_artwork(code):
    document = read_docx(package(*typed(code)))
    assert ([block.kind for block in document.blocks], document.text) == (["artwork"], code)


CHUNK = '<w:altChunk r:id="c"/>'
WEB_ARCHIVE = """MIME-Version: 1.0
Content-Type: multipart/related; boundary="b"

--b
Content-Type: text/html; charset="windows-1252"
Content-Transfer-Encoding: quoted-printable

<html><body><p>It glows for 5 =B5s.</p></body></html>
--b--
"""


def merged(name, content):
    link = (
        f'<Relationships><Relationship Id="c" Type="x/aFChunk" Target="/{name}"/></Relationships>'
    )
    return {"word/_rels/document.xml.rels": link, name: content}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html", "<p>It glows for 5 µs.</p>"),
        ("a.dat", "<p>It glows for 5 µs.</p>"),
        ("a.mht", WEB_ARCHIVE),
        ("a.txt", "It glows for 5 µs."),
        ("a.docx", package(p("It glows for 5 µs."))),
    ],
    ids=lambda value: value[:6],
)
def test_a_merged_file_is_read_in_its_place(name, content):
    body = p("3\tLamps", "Heading1"), CHUNK, table(row("Note", cell(CHUNK + p(""))))
    document = read_docx(package(*body, parts=merged(name, content)))
    assert [(block.section, block.text) for block in document.blocks[1:]] == [
        ("3", "It glows for 5 µs."),
        ("3", "Note: It glows for 5 µs."),
    ]
    assert document.warnings == ()


def test_a_merged_file_that_cannot_be_read_is_a_warning(monkeypatch):
    message = 'a merged file was not read (it is not in the document): near "Lamps."'
    assert warnings(p("Lamps."), CHUNK) == [("unread-include", message)]
    monkeypatch.setattr(limits, "MAX_ARCHIVE_DEPTH", 1)
    inner = package(p("Inner."), CHUNK, parts=merged("a.txt", "Too deep."))
    document = read_docx(package(CHUNK, parts=merged("a.docx", inner)))
    assert (document.text, [each.code for each in document.warnings]) == (
        "Inner.",
        ["unread-include"],
    )


def test_values_keep_their_names_beside_a_merged_cell():
    figure = table(row(*"87654321", ""), row(cell("Hue", 8), "octet 1"))
    values = table(
        row(bold("Group"), bold("Hue value (decimal)"), bold("Meaning")),
        row(cell("Warm", 1, tag("vMerge", "restart")), "1", "Red"),
        row(MERGED, "2", "Amber"),
        row("Cold", "3", "Blue"),
    )
    text = (
        p("The Hue field is encoded as defined in Table 1.2-1."),
        p("Table 1.2-1: Hue values", "TH"),
    )
    document = read_docx(package(p("1.2\tLamp", "Heading2"), figure, *text, values))
    [placed], _ = find_layouts(document.blocks)
    assert [each.name for each in placed.layout.fields[0].values] == ["Red", "Amber", "Blue"]


def test_a_merged_page_with_no_text_is_no_fault():
    parts = merged("a.html", "<html><body><p></p></body></html>")
    document = read_docx(package(p("Lamps."), CHUNK, parts=parts))
    assert (document.text, document.warnings) == ("Lamps.", ())
