import re

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto._errors import ReadError
from spacy_proto.readers._pdf import read_pdf

FONTS = {name: pymupdf.Font(name) for name in ("helv", "hebo", "cour")}
LEFT_COLUMN = [
    "The controller keeps a signed copy of every",
    "recipe that an operator has loaded, and it",
    "checks that copy each time that the line is",
]
RIGHT_COLUMN = [
    "started again after a loss of mains power.",
    "A recipe that fails the check is set aside",
    "until an engineer has looked at it again.",
]
DIAGRAM = [
    " 0 1 2 3 4 5 6 7",
    "+-+-+-+-+-+-+-+-+",
    "| Kind  | Hops  |",
    "+-+-+-+-+-+-+-+-+",
]


class Sheet:
    """Draws a PDF. Text is drawn in the order of the calls, which the reader takes as a hint."""

    def __init__(self):
        self.pdf = pymupdf.open()
        self.turn()

    def turn(self):
        self.page = self.pdf.new_page(width=600, height=800)
        return self

    def write(self, x, y, *lines, size=10, font="helv", leading=1.2):
        for index, line in enumerate(lines):
            if line:
                writer = pymupdf.TextWriter(self.page.rect)
                writer.append((x, y + index * leading * size), line, FONTS[font], size)
                writer.write_text(self.page)
        return self

    def cells(self, y, *cells, xs=(50, 200, 350, 480)):
        for x, cell in zip(xs, cells, strict=False):
            self.write(x, y, *cell.split("\n"))
        return self

    def rules(self, *ys):
        for y in ys:
            self.page.draw_line((45, y), (555, y))
        return self

    def picture(self):
        pixmap = pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 8, 8))
        pixmap.clear_with(128)
        self.page.insert_image(self.page.rect, pixmap=pixmap, keep_proportion=False)
        return self

    def read(self, kind=None):
        return read_pdf(self.pdf.tobytes(), kind)

    def blocks(self, kind=None):
        return [(block.kind, block.text) for block in self.read(kind).blocks]

    def texts(self):
        return [text for _, text in self.blocks()]


def test_a_paragraph_goes_on_in_the_next_column():
    sheet = Sheet().write(50, 200, *LEFT_COLUMN).write(310, 200, *RIGHT_COLUMN)
    assert " ".join(sheet.texts()) == " ".join(LEFT_COLUMN + RIGHT_COLUMN)
    assert "line is started again" in sheet.texts()[0]


def test_columns_that_are_drawn_line_by_line_are_still_columns():
    sheet = Sheet()
    left = [*LEFT_COLUMN, "stopped for more than a minute and then"]
    for index, pair in enumerate(zip(left, [*RIGHT_COLUMN, ""], strict=True)):
        sheet.cells(200 + 12 * index, *pair, xs=(50, 310))
    assert " ".join(sheet.texts()) == " ".join(left + RIGHT_COLUMN)


def test_lists_side_by_side_are_read_one_after_the_other():
    sheet = Sheet().write(50, 200, "• Secure boot", "• Signed logs", "• Two ports")
    sheet.write(310, 200, "• No fan", "• Steel case", "• Rail mount")
    assert sheet.blocks() == [
        ("bullet", text)
        for text in (
            "Secure boot",
            "Signed logs",
            "Two ports",
            "No fan",
            "Steel case",
            "Rail mount",
        )
    ]


def test_a_paragraph_goes_on_over_furniture_and_a_footnote():
    sheet = Sheet().write(50, 690, *LEFT_COLUMN).write(50, 735, "1) Sold apart.", size=7)
    sheet.turn().write(50, 100, *RIGHT_COLUMN[:1])
    for number, page in enumerate(sheet.pdf, 1):
        sheet.page = page
        sheet.write(50, 40, "Brewmaster 9 handbook").write(280, 780, f"Page {number} of 2")
    paragraph, footnote = sheet.read().blocks
    assert paragraph.text == " ".join(LEFT_COLUMN + RIGHT_COLUMN[:1])
    assert [(line.page, line.number) for line in paragraph.lines] == [(1, None)] * 3 + [(2, None)]
    assert footnote.text == "Sold apart."


def test_a_value_that_two_pages_open_with_is_not_furniture():
    sheet = Sheet().cells(50, "Secure boot", "Yes").cells(75, "Fan", "None")
    sheet.turn().cells(50, "Audit log", "Yes").cells(75, "Case", "Steel")
    assert sheet.texts() == ["Secure boot: Yes", "Fan: None", "Audit log: Yes", "Case: Steel"]


def test_headings_give_sections_and_the_title():
    sheet = Sheet().write(50, 100, "Brewmaster 9", size=24)
    sheet.write(50, 150, "2.1", font="hebo").write(85, 150, "Recipes", font="hebo")
    sheet.write(50, 170, *LEFT_COLUMN).write(50, 240, "Ordering", size=14)
    document = sheet.read()
    assert document.title == "Brewmaster 9"
    assert [(block.kind, block.section) for block in document.blocks] == [
        ("heading", None),
        ("heading", "2.1"),
        ("paragraph", "2.1"),
        ("heading", None),
    ]


@pytest.mark.parametrize(
    ("metadata", "title"), [("Kettle handbook", "Kettle handbook"), ("kettle_v2.docx", None)]
)
def test_without_large_type_the_title_is_sane_metadata(metadata, title):
    sheet = Sheet().write(50, 200, *LEFT_COLUMN)
    sheet.pdf.set_metadata({"title": metadata})
    assert sheet.read().title == title


def test_bullets_lose_their_markers_and_keep_their_wrapped_lines():
    sheet = Sheet().write(50, 200, "–").write(65, 200, "Locks an account after five", "failures")
    sheet.write(50, 224, "2. Keeps a log").write(65, 236, "Has a drawn dot")
    sheet.page.draw_circle((55, 233), 1.5, fill=(0, 0, 0))
    assert sheet.blocks() == [
        ("bullet", "Locks an account after five failures"),
        ("bullet", "Keeps a log"),
        ("bullet", "Has a drawn dot"),
    ]


def test_justified_words_are_not_cells():
    sheet, x = Sheet(), 50
    for word in ("Rugged", "aluminium", "case", "for"):
        sheet.write(x, 200, word)
        x += FONTS["helv"].text_length(word, 10) + 18
    assert sheet.write(50, 212, "wet rooms.").blocks() == [
        ("paragraph", "Rugged aluminium case for wet rooms.")
    ]


@pytest.mark.parametrize("ruled", [True, False])
def test_rows_are_whole_and_named(ruled):
    sheet = Sheet().cells(200, "Security", "HTTPS\nSSH\nRADIUS")
    sheet.cells(245, "Operating\ntemperature", "- 40 to 75 °C")
    sheet.cells(278, "Log", "Kept for a year in flash and sent on\nto a server")
    if ruled:
        sheet.rules(188, 232, 265, 298)
    assert sheet.blocks() == [
        ("row", "Security: HTTPS, SSH, RADIUS"),
        ("row", "Operating temperature: - 40 to 75 °C"),
        ("row", "Log: Kept for a year in flash and sent on to a server"),
    ]


def test_a_name_may_stand_at_the_middle_of_its_row():
    sheet = Sheet().rules(188, 232, 252).write(200, 200, "IPsec", "OpenVPN", "WireGuard")
    sheet.write(50, 212, "VPN").cells(245, "Ports", "8")
    assert sheet.texts() == ["VPN: IPsec, OpenVPN, WireGuard", "Ports: 8"]


def test_a_table_that_is_drawn_column_by_column_is_still_a_table():
    sheet = Sheet().write(50, 200, "Ports", "Case", "Fan", "Mass", leading=1.6)
    sheet.write(310, 200, "8", "Steel", "None", "2 kg", leading=1.6)
    assert sheet.texts() == ["Ports: 8", "Case: Steel", "Fan: None", "Mass: 2 kg"]


def test_rules_round_a_whole_table_do_not_make_it_one_row():
    sheet = Sheet().rules(188, 232)
    for index, name in enumerate(("Volts", "Amps", "Watts")):
        sheet.cells(200 + 12 * index, str(100 + index), "float", name)
    assert sheet.texts() == ["100 | float | Volts", "101 | float | Amps", "102 | float | Watts"]


def test_a_heading_between_two_tables_is_in_neither():
    sheet = Sheet().rules(188, 206, 256, 274).cells(200, "Ports", "8").cells(218, "Fan", "None")
    sheet.write(50, 250, "Security", font="hebo").cells(268, "Login", "RADIUS")
    assert sheet.blocks()[1:] == [
        ("row", "Fan: None"),
        ("heading", "Security"),
        ("row", "Login: RADIUS"),
    ]


def test_a_cell_goes_on_over_the_page():
    sheet = Sheet().cells(700, "Security", "HTTPS\nSSH")
    sheet.turn().write(200, 100, "RADIUS").cells(130, "Ports", "8")
    row, _ = sheet.read().blocks
    assert row.text == "Security: HTTPS, SSH, RADIUS"
    assert [line.page for line in row.lines] == [1, 2]


def test_contents_are_matter_but_dotted_specifications_are_not():
    dots = "." * 40
    sheet = Sheet().write(50, 180, "Contents", size=14)
    sheet.write(50, 200, f"Safety {dots} 2", f"Wiring {dots} 5", f"Recipes {dots} 9")
    sheet.turn().write(50, 200, f"Ports {dots} 8", f"Relays {dots} 2", f"Users {dots} 64")
    assert [block.kind for block in sheet.read().blocks] == ["matter"] * 4 + ["paragraph"] * 3


def test_box_art_keeps_its_columns_over_a_page_break():
    sheet = Sheet().write(50, 200, *LEFT_COLUMN).write(70, 700, *DIAGRAM[:1], font="cour")
    sheet.write(70, 712, DIAGRAM[1], font="cour").turn().write(70, 100, *DIAGRAM[2:], font="cour")
    sheet.write(70, 140, "Figure 2: Hop header").write(50, 170, "Figure 2 shows the header.")
    _, artwork, caption, prose = sheet.read().blocks
    assert [line.text for line in artwork.lines] == DIAGRAM
    assert (artwork.kind, caption.kind, prose.kind) == ("artwork", "caption", "paragraph")


def test_a_printed_rfc_is_read_as_its_text():
    header = ["Network Working Group                A. Writer", "Request for Comments: 9999"]
    body = ["", "", "              The Hop Protocol", "", "1.  Format", ""]
    sheet = Sheet().write(50, 60, *header, *body, "   A hop is counted once.", font="cour")
    sheet.turn().write(68, 60, *DIAGRAM, font="cour")
    document = sheet.read()
    assert (document.kind, document.title) == ("rfc", "The Hop Protocol")
    artwork = document.blocks[-1]
    assert (artwork.kind, artwork.section, artwork.lines[0].page) == ("artwork", "1", 2)
    assert [line.text for line in artwork.lines] == ["   " + line for line in DIAGRAM]


@pytest.mark.parametrize(
    ("above", "below", "elsewhere", "mended"),
    [
        ("pass-", "word", "A password is needed.", "password"),
        ("read-", "only", "It is read-only.", "read-only"),
        ("tamper-", "proof", "Nothing else.", "tamper-proof"),
        ("5G-", "GUTI", "A GUTI is needed.", "5G-GUTI"),
    ],
)
def test_hyphens(above, below, elsewhere, mended):
    sheet = Sheet().write(50, 200, f"It keeps the {above}", f"{below} part.", "", "", elsewhere)
    assert sheet.texts() == [f"It keeps the {mended} part.", elsewhere]


def test_ligatures_are_spelt_out():
    assert Sheet().write(50, 200, "The \ufb02ag \ufb01eld").texts() == ["The flag field"]


def test_a_landscape_page_is_turned_upright():
    sheet = Sheet()
    for x, (name, value) in ((100, ("Ports", "8")), (120, ("Case", "Steel"))):
        sheet.page.insert_text((x, 700), name, rotate=90)
        sheet.page.insert_text((x, 500), value, rotate=90)
    sheet.page.set_rotation(90)
    assert sheet.texts() == ["Ports: 8", "Case: Steel"]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("3GPP TS 99.001 V1.2.3 (2031-01)", "3gpp"),
        ("ETSI TS 199 001 V1.2.3 (2031-01)", "3gpp"),
        ("Request for Comments: 9999", "rfc"),
        ("Internet-Draft", "rfc"),
        ("Meets 3GPP TS 99.001 V1.2.3 and RFC 9999", "vendor"),
        ("RFC 9999", "vendor"),
    ],
)
def test_kind(line, kind):
    sheet = Sheet().write(50, 100, line)
    assert sheet.read().kind == kind
    assert sheet.read("text").kind == "text"


def test_a_scanned_page_is_named_and_a_blank_one_is_not():
    document = Sheet().write(50, 200, "Hello.").turn().turn().picture().read()
    assert [(each.code, each.page) for each in document.warnings] == [("no-text-layer", 3)]


def test_undecodable_text_is_dropped_with_a_warning(monkeypatch):
    monkeypatch.setenv("PATH", "")  # so that there is no OCR
    sheet = Sheet().write(50, 200, "Hello.").turn()
    sheet.page.insert_text((50, 200), "abc abc abc")
    pdf = sheet.pdf
    mapping = pdf.get_new_xref()
    pdf.update_object(mapping, "<<>>")
    pdf.update_stream(
        mapping,
        b"begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
        b"1 beginbfrange <61> <63> <e000> endbfrange endcmap",
    )
    pdf.xref_set_key(sheet.page.get_fonts()[0][0], "ToUnicode", f"{mapping} 0 R")
    document = sheet.read()
    assert document.text == "Hello."
    assert [(each.code, each.page) for each in document.warnings] == [("no-text-layer", 2)]


def hello(**options):
    return Sheet().write(50, 200, "Hello.").pdf.tobytes(**options)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"<html>Not found</html>", "not a PDF"),
        (lambda: hello()[:-400], "truncated"),
        (lambda: b"%PDF-1.7\nnonsense\n%%EOF", "damaged"),
        (lambda: hello(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="pw"), "encrypted"),
        (lambda: Sheet().picture().pdf.tobytes(), "no text layer"),
    ],
)
def test_unreadable_files(make, cause, capfd):
    with pytest.raises(ReadError, match=cause) as error:
        read_pdf(make())
    assert "\n" not in str(error.value)
    assert capfd.readouterr() == ("", "")


def test_a_file_that_only_forbids_editing_is_read():
    data = hello(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="pw")
    assert read_pdf(data).text == "Hello."


def test_a_repaired_file_is_read_with_a_warning(capfd):
    document = read_pdf(re.sub(rb"startxref\s+\d+", b"startxref\n7", hello()))
    assert document.text == "Hello."
    assert [(each.code, each.page) for each in document.warnings] == [("damaged-file", None)]
    assert capfd.readouterr() == ("", "")


def test_a_broken_page_is_named(capfd):
    sheet = Sheet().write(50, 200, "Hello.").turn().write(50, 200, "Lost.")
    stream = sheet.page.get_contents()[0]
    sheet.pdf.update_stream(stream, b"not deflated at all", compress=False)
    sheet.pdf.xref_set_key(stream, "Filter", "/FlateDecode")
    assert [(each.code, each.page) for each in sheet.read().warnings] == [("damaged-file", 2)]
    assert capfd.readouterr() == ("", "")


@given(
    st.dictionaries(
        st.tuples(st.integers(0, 4), st.integers(0, 14)),
        st.tuples(
            st.sampled_from(["{}", "{} and", "• {}", "The {}.", "{}:", "1. {}", "+-+ {}"]),
            st.sampled_from([7, 10, 13]),
            st.sampled_from(sorted(FONTS)),
        ),
        min_size=1,
        max_size=25,
    ),
    st.lists(st.integers(180, 420), max_size=4),
)
def test_every_word_is_read_once_wherever_it_stands(places, rules):
    sheet = Sheet().rules(*rules)
    words = [f"w{number}x" for number in range(len(places))]
    for word, ((column, row), (template, size, font)) in zip(words, places.items(), strict=True):
        sheet.write(50 + 100 * column, 200 + 14 * row, template.format(word), size=size, font=font)
    document = sheet.read()
    assert sorted(re.findall(r"w\d+x", document.text)) == sorted(words)
    for line in (line for block in document.blocks for line in block.lines):
        assert document.text[line.start : line.end] == line.text


def test_a_name_spans_the_ruled_lines_of_its_value():
    sheet = Sheet().rules(188, 242, 260).write(200, 200, "TPM", "Secure boot", "TLS", leading=1.8)
    sheet.write(50, 218, "Security").cells(254, "Ports", "8")
    for y in (206, 224):
        sheet.page.draw_line((195, y), (555, y))
    assert sheet.texts() == ["Security: TPM, Secure boot, TLS", "Ports: 8"]


def test_a_heading_under_two_columns_comes_after_both():
    sheet = Sheet().write(50, 200, *LEFT_COLUMN).write(310, 200, *RIGHT_COLUMN)
    sheet.write(50, 270, "Ordering", size=14).write(50, 290, " ".join(RIGHT_COLUMN[1:]))
    assert sheet.texts()[-2:] == ["Ordering", " ".join(RIGHT_COLUMN[1:])]
