"""What a paragraph says: its symbols, fields, equations, and what cannot be seen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from word_xml import (
    MAIN,
    cell,
    font,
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

from spacy_proto.readers.word import read_docx

RAISED = tag("vertAlign", "superscript")
WHITE = tag("color", "FFFFFF")
BLUE_FILL = '<w:shd w:val="clear" w:fill="003366"/>'


def symbol(code, name="Wingdings"):
    return f'<w:r><w:sym w:font="{name}" w:char="{code}"/></w:r>'


def field(code, form="", result=None):
    def mark(kind, content=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{content}</w:fldChar></w:r>'

    shown = "" if result is None else mark("separate") + result
    begin = mark("begin", form and tag("ffData", content=form))
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{shown}{mark('end')}"


def control(properties, content):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def check_box(state):
    return f'<w14:checkbox><w14:checked w14:val="{state}"/></w14:checkbox>'


def icon(attributes, size=150000):
    inside = f'<wp:extent cx="{size}" cy="{size}"/><wp:docPr {attributes}/><a:blip/>'
    return f"<w:r><w:drawing><wp:inline>{inside}</wp:inline></w:drawing></w:r>"


ENTRIES = tag("listEntry", "Yes") + tag("listEntry", "No")
EMOJI = (
    '<mc:Choice><w14:symEx w14:char="274C"/></mc:Choice><mc:Fallback><w:t>❌</w:t></mc:Fallback>'
)


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        (symbol("F0FB"), "✗"),
        (symbol("0050", "Wingdings 2"), "✓"),
        (run("û", font("Wingdings")), "✗"),
        (run("a\uf0fb", '<w:rFonts w:hAnsi="Wingdings"/>'), "a✗"),
        (run("\uf0fb"), "✗"),
        (f"<w:r><mc:AlternateContent>{EMOJI}</mc:AlternateContent></w:r>", "❌"),
        (field(r'SYMBOL 251 \f "Wingdings" \s 10'), "✗"),
        (field("MACROBUTTON Tick ☐"), "☐"),
        (field("FORMCHECKBOX", tag("checkBox", content=tag("default", 1))), "☑"),
        (field("FORMCHECKBOX", tag("checkBox", content=tag("default", 0) + tag("checked"))), "☑"),
        (
            field("FORMCHECKBOX", tag("checkBox", None, tag("default", 1) + tag("checked", 0)), ""),
            "☐",
        ),
        (field("FORMDROPDOWN", tag("ddList", content=ENTRIES)), "Yes"),
        (field("FORMDROPDOWN", tag("ddList", content=tag("default", 1) + ENTRIES)), "No"),
        (field("FORMDROPDOWN", tag("ddList", None, tag("result", 1) + ENTRIES), run("No")), "No"),
        (field("FORMTEXT", tag("textInput"), run("Planned")), "Planned"),
        (control(check_box(1), run("☒")), "☑"),
        (control(check_box(0), run("☐")), "☐"),
        (control(check_box(0), ""), "☐"),
        (control(tag("dropDownList"), run("No")), "No"),
        (control('<w:comboBox w:lastValue="No"/>', ""), "No"),
        (icon('name="Graphic 2" descr="Close with solid fill"'), "✗"),
        (icon('name="greenTick_16.png"'), "✓"),
        (icon('descr="Planned"'), "Planned"),
    ],
)
def test_an_answer_is_read_however_it_was_entered(content, answer):
    document = read_docx(package(table(row("Fog horn", cell(p(content))))))
    assert (document.text, document.warnings) == (f"Fog horn: {answer}", ())


def test_a_control_may_hold_a_whole_cell_and_its_prompt_says_nothing():
    prompt = control(tag("showingPlcHdr"), run("Confirm that the lamp is sealed."))
    rows = row("Horn", control(check_box(1), cell("☒"))), row("Lamp", cell(p(prompt)))
    assert texts(table(*rows), control(tag("showingPlcHdr"), p("Type here."))) == [
        "Horn: ☑",
        "Lamp",
    ]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (icon('name="Picture 3" descr="image3.png"'), "unread-mark"),
        (symbol("F037"), "unread-mark"),
        (run("\ue901", font("icomoon")), "unread-mark"),
        ("<w:r><w:object><v:shape/><w:control/></w:object></w:r>", "unread-mark"),
        ('<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>', "unread-object"),
        ('<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>', "unread-object"),
        (field(r"EQ \f(1,2)"), "unread-object"),
    ],
)
def test_what_cannot_be_read_is_a_warning_with_its_place(content, code):
    [(found, message)] = warnings(p("4\tHorns", "Heading1"), table(row("Reed", cell(p(content)))))
    assert found == code
    assert message.endswith('not read: in clause 4, near "Reed"')


def test_a_large_picture_is_no_icon():
    assert warnings(table(row("Reed", cell(p(icon('descr="Cross"', 2000000)))))) == []


def test_a_symbol_font_may_come_from_a_style_or_the_theme():
    greek = tag("rPr", content=font("Symbol"))
    theme = '<a:majorFont><a:latin typeface="Symbol"/></a:majorFont>'
    theme = f"<a:themeElements><a:fontScheme>{theme}</a:fontScheme></a:themeElements>"
    assert texts(
        p(run("50 ") + run("m", tag("rStyle", "Greek")) + run("s")),
        p(run("W") + run(" each", font("Arial")), "Greek"),
        p(run("D", '<w:rFonts w:asciiTheme="majorHAnsi"/>')),
        styles=style("Greek", greek),
        parts={"word/theme.xml": f'<a:theme xmlns:a="urn:a">{theme}</a:theme>'},
    ) == ["50 µs", "Ω each", "Δ"]


def test_struck_text_is_left_out_with_one_warning():
    styles = style("Gone", tag("rPr", content=tag("strike")))
    body = (
        p("2\tLamps", "Heading1"),
        p(run("It is") + run(" not ", tag("dstrike")) + run("lit.")),
        p("Old.", "Gone"),
        p(run("Older.", tag("rStyle", "Gone"))),
        p(run("Kept.", tag("strike", 0)), "Gone"),
        p(run("Toggled.", tag("rStyle", "Gone")), "Gone"),
    )
    assert texts(*body, styles=styles)[1:] == ["It is lit.", "Kept.", "Toggled."]
    assert warnings(*body, styles=styles) == [
        (
            "struck-text",
            'struck text was left out: 3 places, the first in clause 2, near "It is lit."',
        )
    ]


def test_text_that_cannot_be_seen_is_left_out():
    white = run("White.", WHITE)
    shape = "<w:r><w:drawing><wp:anchor behindDoc='1'/></w:drawing></w:r>"
    assert texts(
        p("Secret.", "Hidden"),
        p(run("Shown.") + white),
        table(row(cell(p(white)), cell(p(white), 1, BLUE_FILL))),
        p(run("On blue.", WHITE), properties=BLUE_FILL),
        p(run("Marked.", WHITE + tag("highlight", "black"))),
        p(shape),
        p(run("On a banner.", WHITE)),
        styles=style("Hidden", tag("rPr", content=tag("vanish"))),
    ) == ["Shown.", "White.", "On blue.", "Marked.", "On a banner."]


@pytest.mark.parametrize(
    ("before", "raised", "after", "expected"),
    [
        ("0..2", "39", "-1", "0..2^39-1"),
        ("2", "n–1", " lamps", "2^(n-1) lamps"),
        ("5x10", "-3", "", "5x10^-3"),
        ("1.5 mm", "2", "", "1.5 mm^2"),
        ("(n+1)", "2", "", "(n+1)^2"),
        ("I", "2", "C", "I2C"),
        ("the 2", "nd", " lamp", "the 2nd lamp"),
        ("40", "o", "C", "40°C"),
        ("AES-256", "1", " is used", "AES-256 is used"),
        ("Port 2", " is open", ".", "Port 2 is open."),
        ("2", "1", "", "2^1"),
        ("TLS 1.2", "1", "", "TLS 1.2"),
        ("Sealed", "a, b", ".", "Sealed."),
        ("", "1", "Not at sea.", "1 Not at sea."),
    ],
)
@pytest.mark.parametrize("setting", [RAISED, tag("position", 6)])
def test_raised_text_changes_no_word_or_number(before, raised, after, expected, setting):
    assert texts(p(run(before) + run(raised, setting) + run(after))) == [expected]


def math(name, properties="", **parts):
    def content(text):
        return text if text.startswith("<") else f"<m:r><m:t>{text}</m:t></m:r>"

    inner = "".join(f"<m:{part}>{content(text)}</m:{part}>" for part, text in parts.items())
    return f"<m:{name}><m:{name}Pr>{properties}</m:{name}Pr>{inner}</m:{name}>"


@pytest.mark.parametrize(
    ("equation", "expected"),
    [
        (math("sSup", e="2", sup="16"), "2^16"),
        (math("sSup", e="2", sup="n−1"), "2^(n-1)"),
        (math("sSub", e="T", sub="max"), "Tmax"),
        (math("sSub", e="101", sub="2"), "101_2"),
        (math("f", num="a+b", den="2c"), "(a+b)/(2c)"),
        ("<m:r><m:t>3</m:t></m:r>" + math("f", num="1", den="2"), "3(1/2)"),
        (math("sSup", e="2", sup="3") + "<m:r><m:t>5</m:t></m:r>", "2^3 5"),
        (math("rad", deg="", e="x+1"), "√(x+1)"),
        (math("rad", deg="3", e="x"), "x^(1/3)"),
        (math("sSup", e=math("d", e="a+b"), sup="2"), "(a+b)^2"),
        (math("d", '<m:begChr m:val="⌈"/><m:endChr m:val="⌉"/>', e="x"), "⌈x⌉"),
        (math("nary", '<m:chr m:val="∑"/>', sub="i=1", sup="n", e="i"), "∑_(i=1)^n i"),
        (math("func", fName="log", e="N"), "log(N)"),
        (math("sSup", e="2", sup="<w:del><m:r><m:t>8</m:t></m:r></w:del>"), "2"),
    ],
)
def test_an_equation_is_written_on_one_line(equation, expected):
    assert texts(p(f"{run('It is ')}<m:oMath>{equation}</m:oMath>")) == [f"It is {expected}"]


def test_a_footnote_follows_the_list_that_cites_it():
    cited = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    note = f'<w:footnote w:id="2">{p(run("Not at sea.") + cited)}</w:footnote>'
    assert texts(
        p(run("It has:") + cited),
        p("• a horn"),
        p("It is red."),
        parts={"word/footnotes.xml": f'<w:footnotes xmlns:w="{MAIN}">{note}</w:footnotes>'},
    ) == ["It has:", "a horn", "Not at sea.", "It is red."]


@given(st.lists(st.sampled_from(["2", "n", " ", "-", "(", ")", ",", "m"]), max_size=9), st.data())
def test_any_raised_text_keeps_the_rest(pieces, data):
    runs = [run(piece, data.draw(st.sampled_from(["", RAISED]))) for piece in pieces]
    [text] = texts(p(run("Lamp") + "".join(runs) + run(" lit")))
    assert text.startswith("Lamp")
    assert text.endswith(" lit")


def test_a_base_does_not_join_its_number():
    lowered = tag("vertAlign", "subscript")
    assert texts(p(run("80") + run("16", lowered) + run(" K") + run("1", lowered))) == ["80_16 K1"]


def test_nearly_white_text_is_left_out():
    assert texts(p(run("Lit.") + run("Signed.", tag("color", "FEFEFE")))) == ["Lit."]


def test_a_hollow_square_is_an_empty_box_beside_a_ticked_one():
    square = p(symbol("F071") + run(" Signed images"))
    assert texts(square) == ["Signed images"]
    assert texts(p(symbol("F0FE") + run(" Logs")), square) == ["☑ Logs", "☐ Signed images"]
