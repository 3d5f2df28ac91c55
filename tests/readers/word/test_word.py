import io

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from word_xml import (
    PICTURE,
    STRICT,
    archive,
    blocks,
    cell,
    list_levels,
    numbered,
    p,
    package,
    row,
    run,
    table,
    texts,
)

from spacy_proto.errors import ReadError
from spacy_proto.readers.common import limits
from spacy_proto.readers.word import read_docx

RULER = row(*"87654321", "")
COVER = (
    p("3GPP TS 99.001 V1.2.0 (2031-01)", "ZA"),
    p("3rd Generation Partnership Project;", "ZT"),
    p("Technical Specification Group Lighthouses;", "ZT"),
    p("Beacon protocol;", "ZT"),
    p("Stage 3", "ZT"),
    p("(Release 30)", "ZT"),
)


def test_a_specification_has_its_subject_clauses_and_matter():
    document = read_docx(
        package(
            *COVER,
            p("1\tScope\t4", "TOC1"),
            p("Foreword", "Heading1"),
            p("A committee wrote this."),
            p("2\tReferences", "Heading1"),
            p("[1]\tThe lamp book."),
            p("5\tBeacons", "Heading1"),
            p("5.2A\tFlashing", "Heading2"),
            p("Rhythm", "H6"),
            p("A beacon shall flash."),
            p("Annex D (normative):\nLenses", "Heading8"),
            p("Lenses are glass."),
            p("D.6.3\tCleaning", "Heading2"),
            p("-\tuse a dry cloth;", "B1"),
            p("Annex E (informative):\nChange history", "Heading8"),
            table(row("2031", "First draft")),
        )
    )
    assert (document.kind, document.title) == ("3gpp", "Beacon protocol; Stage 3")
    assert {block.kind for block in document.blocks[:7]} == {"matter"}
    assert [(b.kind, b.section, b.text) for b in document.blocks[7:] if b.kind != "heading"] == [
        ("matter", None, "A committee wrote this."),
        ("matter", "2", "[1] The lamp book."),
        ("paragraph", "5.2A", "A beacon shall flash."),
        ("paragraph", "D", "Lenses are glass."),
        ("bullet", "D.6.3", "use a dry cloth;"),
        ("matter", "E", "2031: First draft"),
    ]


def test_a_given_kind_wins_and_a_citation_does_not_make_a_specification():
    assert read_docx(package(*COVER), "text").kind == "text"
    assert read_docx(package(p("The modem follows 3GPP TS 99.001 V1.2.0."))).kind == "vendor"


def test_a_manual_written_by_word():
    manual = docx.Document()
    manual.add_heading("Lamp controller", 0)
    manual.add_heading("5G features", 1)
    manual.add_paragraph("Signed firmware", "List Bullet")
    manual.add_paragraph("Open the lid.", "List Number")
    for target, text in zip(manual.add_table(1, 2).rows[0].cells, ("Ports", "4"), strict=True):
        target.text = text
    buffer = io.BytesIO()
    manual.save(buffer)
    document = read_docx(buffer.getvalue())
    assert (document.kind, document.title) == ("vendor", "Lamp controller")
    assert [(b.kind, b.section, b.text) for b in document.blocks[1:]] == [
        ("heading", None, "5G features"),
        ("bullet", None, "Signed firmware"),
        ("bullet", None, "Open the lid."),
        ("row", None, "Ports: 4"),
    ]


def test_automatic_numbers_become_sections():
    data = package(
        p("Lamps", "Heading1"),
        p("Wicks", "Sub"),
        p("Oil", "Sub"),
        p("Horns", "Heading1"),
        p("Reeds", "Sub"),
        p("Spares", "Heading1", numbered(2, 0)),
        p("Bulbs", "Sub", numbered(2, 1)),
        styles=f'<w:style w:styleId="Heading1"><w:pPr>{numbered(1, 0)}</w:pPr></w:style>'
        '<w:style w:styleId="Sub"><w:basedOn w:val="Heading1"/><w:pPr><w:outlineLvl w:val="1"/>'
        '<w:numPr><w:ilvl w:val="1"/></w:numPr></w:pPr></w:style>',
        numbering=list_levels(("decimal", "%1."), ("decimal", "%1.%2"))
        + list_levels(("upperLetter", "Annex %1"), ("decimal", "%1.%2"), key=2),
    )
    found = read_docx(data).blocks
    assert [block.section for block in found] == ["1", "1.1", "1.2", "2", "2.1", "A", "A.1"]
    assert found[2].text == "1.2 Oil"


def test_typed_numbers_make_headings_where_no_style_does():
    document = read_docx(package(p("4.1 Fog signals"), p("2 Horns sound in turn.")))
    assert [(b.kind, b.section) for b in document.blocks] == [
        ("heading", "4.1"),
        ("paragraph", "4.1"),
    ]


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        (p("a)\tthe first case", "B1"), ("bullet", "the first case")),
        (p("2&gt;\tstop the timer;", "B2"), ("bullet", "stop the timer;")),
        (p("-40 is the least", "B1"), ("bullet", "-40 is the least")),
        (p("(b) the second case"), ("bullet", "the second case")),
        (p("o\ta third"), ("bullet", "a third")),
        (p("• Two relays"), ("bullet", "Two relays")),
        (p("Figure 3: A lamp"), ("caption", "Figure 3: A lamp")),
        (p("Figure 3 shows a lamp."), ("paragraph", "Figure 3 shows a lamp.")),
        (p("© 2031 Lamps Ltd"), ("matter", "© 2031 Lamps Ltd")),
        (p(run("lamp on", '<w:rFonts w:ascii="Consolas"/>')), ("artwork", "lamp on")),
    ],
)
def test_kinds_of_paragraph(paragraph, expected):
    assert blocks(paragraph) == [expected]


def test_code_is_one_block_that_keeps_its_columns():
    code = [p(line, "PL") for line in ("Lamp ::= SEQUENCE {", "\tlit   BOOLEAN", "", "}")]
    document = read_docx(package(*code))
    assert [block.kind for block in document.blocks] == ["artwork"]
    assert document.text == "Lamp ::= SEQUENCE {\n    lit   BOOLEAN\n\n}"


def test_tracked_changes_are_accepted():
    deleted = "<w:del><w:r><w:delText>may</w:delText></w:r></w:del>"
    moved = f"<w:moveFrom>{run('twice ')}</w:moveFrom>"
    sentence = p(f"{run('It ')}{deleted}<w:ins>{run('shall ')}</w:ins>{moved}{run('ring.')}")
    rows = table(row("<w:trPr><w:del/></w:trPr>", "Old", "1"), row("New", "2"))
    assert texts(sentence, rows) == ["It shall ring.", "New: 2"]


@pytest.mark.parametrize("removal", ["del", "moveFrom"])
def test_a_paragraph_whose_mark_was_removed_runs_on(removal):
    removed = f"<w:rPr><w:{removal}/></w:rPr>"
    gone = p(f"<w:{removal}>{run('Bells')}</w:{removal}>", "Heading1", removed)
    assert blocks(
        gone,
        p("It shall ", properties=removed),
        gone,
        p("ring.", "B1"),
        p("Last", properties=removed),
    ) == [("bullet", "It shall ring."), ("paragraph", "Last")]


def test_moved_text_changed_styles_and_deleted_cells_are_accepted():
    restyled = '<w:pPrChange><w:pPr><w:pStyle w:val="Heading1"/></w:pPr></w:pPrChange>'
    assert blocks(
        p(f"{run('It rings')}<w:moveTo>{run(' twice.')}</w:moveTo>", properties=restyled),
        table(row("<w:trPr><w:ins/></w:trPr>", "Tone", cell("Low", 1, "<w:cellDel/>"), "High")),
    ) == [("paragraph", "It rings twice."), ("row", "Tone: High")]


def test_a_field_keeps_its_name():
    described = cell(p("lampColour-r30") + p("Gives the colour.") + p("It may be red."))
    assert texts(table(row(described))) == ["lampColour-r30: Gives the colour.", "It may be red."]


def test_the_padding_of_a_short_row_is_no_cell():
    box = cell("Hue", 8, '<w:tcBorders><w:end w:val="single"/></w:tcBorders>')
    bits = f"<w:tbl>{row('', 'Octets', *'87654321')}{row('1', box, '')}</w:tbl>"
    [grid] = read_docx(package(bits)).blocks
    assert [each.text for each in grid.cells] == ["Octets", *"87654321", "1", "Hue"]


def test_a_field_shows_its_result_and_hidden_text_nothing():
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    code = "<w:r><w:instrText>REF lamp</w:instrText></w:r>"
    field = mark("begin") + code + mark("separate") + run("7") + mark("end")
    assert texts(p(run("See clause ") + field + run(" draft", "<w:vanish/>"))) == ["See clause 7"]


def test_characters_are_made_plain():
    raised = '<w:vertAlign w:val="superscript"/>'
    hyphen = "<w:r><w:noBreakHyphen/></w:r>"
    symbol = '<w:r><w:sym w:font="Symbol" w:char="F0A3"/></w:r>'
    assert texts(
        p(run("TS\xa01 X\u2011Y lamp\xadlight A") + hyphen + run("B")),
        p(run("n ") + symbol + run(" 2") + run("16", raised)),
        p(run("Colour") + run("1)", raised)),
    ) == ["TS 1 X-Y lamplight A-B", "n ≤ 2^16", "Colour"]


def test_text_boxes_and_content_controls_are_read_once():
    box = f"<w:txbxContent>{p('In a box.')}</w:txbxContent>"
    both = (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )

    def control(content):
        return f"<w:sdt><w:sdtPr/><w:sdtContent>{content}</w:sdtContent></w:sdt>"

    assert texts(
        p(run("Before.") + both),
        control(p(control(run("In a control."))) + table(control(row(control(cell("A")), "B")))),
    ) == ["Before.", "In a box.", "In a control.", "A: B"]


def test_rows_and_nested_tables():
    nested = cell(p("Outer") + table(row("Inner", "1")))
    assert blocks(table(row("Power:", "5 W"), row("a", "", "b", "c"), row(nested))) == [
        ("row", "Power: 5 W"),
        ("row", "a | b | c"),
        ("row", "Outer"),
        ("row", "Inner: 1"),
    ]


def test_a_bit_table_is_a_grid_with_placed_cells():
    shifted = '<w:trPr><w:gridBefore w:val="1"/></w:trPr>'
    document = read_docx(
        package(
            p("Text before."),
            table(
                RULER,
                row(cell("Hue", 3), cell("Glow-\nrate", 5), "octet 1"),
                row(cell("", 3, "<w:vMerge/>"), cell("Dim", 5), "octet 2"),
                row(shifted, cell("Tail", 7), "octet 3"),
                row(cell("NOTE: Hue is a colour.", 9)),
                widths=(100,) * 8 + (250,),
            ),
        )
    )
    _, grid, note = document.blocks
    assert (grid.kind, note.kind) == ("grid", "row")
    assert grid.lines[1].text == "Hue | Glow-rate | octet 1"
    assert all(document.text.startswith(cell.text, cell.start) for cell in grid.cells)
    assert [(c.text, c.row, c.left, c.right, c.open_top) for c in grid.cells[9:16]] == [
        ("Hue", 1, 0, 300, False),
        ("Glow-rate", 1, 300, 800, False),
        ("octet 1", 1, 800, 1050, False),
        ("", 2, 0, 300, True),
        ("Dim", 2, 300, 800, False),
        ("octet 2", 2, 800, 1050, False),
        ("Tail", 3, 100, 800, False),
    ]


@pytest.mark.parametrize(
    ("bottom", "top", "is_open"),
    [("nil", "nil", True), ("single", "nil", False), ("nil", "single", False)],
)
def test_either_neighbour_may_draw_a_border(bottom, top, is_open):
    def side(name, value):
        return f'<w:tcBorders><w:{name} w:val="{value}"/></w:tcBorders>'

    upper = row(cell("Hue", 8, side("bottom", bottom)), "octet 1")
    lower = row(cell("", 8, side("top", top)), "octet 2")
    (grid,) = read_docx(package(table(RULER, upper, lower))).blocks
    assert grid.cells[-2].open_top is is_open


def test_cells_that_no_border_parts_are_one_box():
    edge = '<w:tcBorders><w:left w:val="single"/></w:tcBorders>'
    marked = p(run("Glow") + run("1) 4)", '<w:vertAlign w:val="superscript"/>'))
    first = row("1", "1", "", cell("", 1, edge), cell("Hue", 4), "octet 1")
    second = row(cell("Dim", 2), cell("Tail", 2), cell(marked, 4, edge), "octet 2")
    (grid,) = read_docx(package(table(RULER, first, second))).blocks
    assert [(c.text, c.right - c.left) for c in grid.cells if c.row and c.right <= 800] == [
        *(("1 1", 300), ("Hue", 500)),
        *(("Dim", 200), ("Tail", 200), ("Glow 1) 4)", 400)),
    ]


@pytest.mark.parametrize(
    ("rows", "kind"),
    [
        ([row("Hue", "octet 1"), row("Glow", "octets 2-n")], "grid"),
        ([row("Octets 1", "Hue"), row("2 – m", "Glow")], "grid"),
        ([row("Bits"), row("Octets", *"8765432"), row("1", "Hue")], "grid"),
        ([row("", *"87654321"), row("octet 1", *"00000001")], "grid"),
        ([RULER, row(*"00000001", "red"), row("Other values are unused.")], "row"),
        ([row("Port", *"12345678"), row("Speed", *["fast"] * 8)], "row"),
    ],
)
def test_which_tables_draw_bits(rows, kind):
    assert {found for found, _ in blocks(table(*rows))} == {kind}


def test_only_a_figure_that_is_a_picture_warns():
    document = read_docx(
        package(
            p("6.1\tLamps", "Heading2"),
            PICTURE,
            p("NOTE:\tNot to scale.", "NF"),
            p("Figure 6.1-1: A lamp", "TF"),
            table(RULER, row(cell("Hue", 8), "octet 1")),
            p("Figure 6.1-2: A flash", "TF"),
            p("6.2\tHorns", "Heading2"),
            p("Figure: 6.2-1 A horn", "TF"),
            PICTURE,
        )
    )
    assert [(warning.code, warning.message) for warning in document.warnings] == [
        ("picture-figure", "Figure 6.1-1 in clause 6.1 is a picture and was not read"),
        ("picture-figure", "Figure 6.2-1 in clause 6.2 is a picture and was not read"),
    ]


def test_strict_xml_is_read():
    assert blocks(p("1\tLamps", "Heading1"), namespace=STRICT) == [("heading", "1 Lamps")]


def test_external_entities_are_not_loaded(tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_text("from outside")
    prologue = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{outside.as_uri()}">]>'
    assert texts(p("Inside&e;"), prologue=prologue) == ["Inside"]


WHOLE = package(p("A lamp."))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (WHOLE[: len(WHOLE) // 2], "truncated"),
        (archive({"notes.txt": "hello"}), "not a Word document"),
        (archive({"word/document.xml": "<workbook/>"}), "not a Word document"),
        (archive({"word/document.xml": "<document><body>"}), "not well formed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_files_give_their_cause(data, cause):
    with pytest.raises(ReadError, match=cause) as raised:
        read_docx(data)
    assert "\n" not in str(raised.value)


def test_a_file_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(ReadError, match="unpacks to more than the limit"):
        read_docx(WHOLE)


@given(st.integers(0, len(WHOLE) - 1), st.integers(0, 255))
def test_a_damaged_byte_is_harmless_or_a_read_error(index, value):
    try:
        document = read_docx(WHOLE[:index] + bytes([value]) + WHOLE[index + 1 :])
    except ReadError:
        return
    assert document.text == "A lamp."


def test_a_real_specification(mirror):
    document = read_docx((mirror / "3gpp" / "docx" / "29281-i30.docx").read_bytes())
    assert document.kind == "3gpp"
    assert document.title.endswith("(GTPv1-U)")
    assert sum(block.kind == "grid" for block in document.blocks) == 14
    figures = [warning.message.split()[1] for warning in document.warnings]
    assert figures == ["4.4-1", "4.4-2", "8.1-1", "8.2-1", "8.4-1", "8.5-1", "8.6-1"]
    for block in document.blocks:
        assert all(document.text[line.start : line.end] == line.text for line in block.lines)
