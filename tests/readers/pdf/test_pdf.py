import re

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.errors import ReadError
from spacy_proto.layouts import find_layouts
from spacy_proto.model.document import PROSE_KINDS
from spacy_proto.model.results import DocWarning
from spacy_proto.readers import read_bytes
from spacy_proto.readers.pdf import read_pdf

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
    sheet = Sheet().write(50, 60, *header, *body, "   A hop’s count.", font="cour")
    sheet.turn().write(68, 60, *DIAGRAM, font="cour")
    document = sheet.read()
    assert (document.kind, document.title) == ("rfc", "The Hop Protocol")
    assert document.blocks[-2].text == "A hop's count."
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
        read_bytes(make(), ".pdf")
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


def test_a_heading_cell_is_given_to_each_row_that_it_spans():
    sheet = Sheet().rules(188, 242, 260).write(50, 212, "Access", "control")
    for y, cells in ((200, ("Login", "LDAP")), (218, ("Roles", "4")), (236, ("Lock", "Yes"))):
        sheet.cells(y, *cells, xs=(200, 350))
    for y in (206, 224):
        sheet.page.draw_line((195, y), (555, y))
    assert sheet.cells(254, "Case", "Metal", "Steel").texts() == [
        "Access control | Login | LDAP",
        "Access control | Roles | 4",
        "Access control | Lock | Yes",
        "Case | Metal | Steel",
    ]


def test_a_name_wraps_at_the_border_of_its_cell():
    sheet = Sheet().rules(188, 218).cells(200, "Remote Audit\nLog", "Yes", xs=(50, 300))
    for x in (45, 118, 555):
        sheet.page.draw_line((x, 188), (x, 218))
    assert sheet.texts() == ["Remote Audit Log: Yes"]


@pytest.mark.parametrize("marker", ["b.", "ii)", "(iv)"])
def test_letters_and_roman_numerals_are_markers(marker):
    assert Sheet().write(50, 200, f"{marker} Keep a log").blocks() == [("bullet", "Keep a log")]


def test_a_footer_is_dropped_though_small_print_stands_under_it():
    sheet = Sheet().write(50, 200, "One.").write(50, 775, "Brewmaster").write(50, 790, "A draft.")
    sheet.turn().write(50, 200, "Two.").write(50, 775, "Brewmaster")
    assert sheet.texts() == ["One.", "A draft.", "Two."]


def test_steps_with_bare_numbers_are_list_items():
    steps = ["Open the page of the accounts.", "Choose a new password for each."]
    sheet = Sheet().write(50, 200, "1", "2", font="hebo").write(68, 200, *steps)
    assert sheet.blocks() == [("bullet", step) for step in steps]


@pytest.mark.parametrize(
    ("base", "raised", "text"),
    [("Up to 2", "16", "Up to 2^16"), ("The 2", "nd", "The 2nd"), ("From 0", "1)", "From 0 1)")],
)
def test_raised_text_does_not_change_a_number(base, raised, text):
    sheet = Sheet().write(50, 200, base)
    sheet.write(50 + FONTS["helv"].text_length(base, 10), 195.5, raised, size=9)
    assert sheet.texts() == [text]


def test_a_range_that_a_line_breaks_is_mended():
    sheet = Sheet().write(
        50, 200, "The unit takes a direct current of 18–", "36 V at its terminals."
    )
    assert sheet.texts() == ["The unit takes a direct current of 18–36 V at its terminals."]


def test_a_generation_of_networks_is_no_section_and_an_axis_no_prose():
    sheet = Sheet().write(50, 150, "5G Modem", size=14).write(50, 170, *LEFT_COLUMN, "", "", "40")
    assert [(block.kind, block.section) for block in sheet.read().blocks] == [
        ("heading", None),
        ("paragraph", None),
        ("artwork", None),
    ]


PROSE = [
    "The relay shall count each hop once, and shall drop a message whose count has reached the",
    "limit that the operator has set for that path.",
]
HOP_FIELDS = [("Kind", 3), ("Hop count", 5), ("Path", 16)]


def clause(number="4.2", title="Hops"):
    sheet = Sheet().write(50, 100, number, size=14).write(110, 100, title, size=14)
    return sheet.write(50, 130, *PROSE)


def box_row(sheet, top, boxes, *octets, shift=0):
    """A row of a bit table whose bits are 40 points wide."""
    left, height = 120 + shift, 14 * len(octets)
    for text, bits in boxes:
        sheet.page.draw_rect((left, top, left + 40 * bits, top + height))
        sheet.write(left + 12, top + 10, *text.split("\n"), size=9)
        left += 40 * bits
    return sheet.write(left + 5, top + 10, *octets, size=9, leading=1.5)


def bit_numbers(sheet):
    for index in range(8):
        sheet.write(138 + 40 * index, 196, str(8 - index), size=9)
    return sheet


def caption(sheet, y):
    return sheet.write(200, y, "Figure 4.2-1: Hop header", font="hebo")


def prose(document):
    return [(block.section, block.text) for block in document.blocks if block.kind in PROSE_KINDS]


def fields(document):
    (placed,), _ = find_layouts(document.blocks)
    return [(field.name, field.bits) for field in placed.layout.fields]


@pytest.mark.parametrize("shift", [0, -30])
def test_a_bit_table_is_a_grid(shift):
    sheet = box_row(bit_numbers(clause()), 200, HOP_FIELDS[:2], "octet 1")
    box_row(sheet, 214, [("Path", 8)], "octet 2", "octet 3", shift=shift)
    document = caption(sheet, 260).read("3gpp")
    assert fields(document) == HOP_FIELDS
    assert (prose(document), document.warnings) == ([("4.2", " ".join(PROSE))], ())
    for cell in document.blocks[2].cells:
        assert document.text[cell.start :].startswith(cell.text)


def test_a_bit_table_goes_on_over_the_page():
    sheet = box_row(bit_numbers(clause()), 200, HOP_FIELDS[:2], "octet 1").turn()
    document = caption(box_row(sheet, 150, [("Path", 8)], "octet 2", "octet 3"), 200).read("3gpp")
    assert (fields(document), document.warnings) == (HOP_FIELDS, ())


def test_a_bit_table_needs_no_header_and_its_broken_words_are_mended():
    sheet = box_row(clause(), 200, [("Oper\nator", 8)], "octet 1", "octet 2")
    assert fields(caption(sheet, 250).read("3gpp")) == [("Operator", 16)]


def test_a_caption_may_stand_over_its_bit_table():
    sheet = box_row(bit_numbers(caption(clause(), 175)), 200, HOP_FIELDS[:2], "octet 1")
    assert sheet.read("3gpp").warnings == ()


def test_a_bit_table_whose_borders_do_not_fit_is_named():
    sheet = box_row(bit_numbers(clause()), 200, [("Kind", 3)], "octet 1")
    (warning,) = caption(sheet, 240).read("3gpp").warnings
    assert (warning.code, warning.page) == ("unreadable-figure", 1)
    assert warning.message.startswith("A bit table in clause 4.2 was not read")


@pytest.mark.parametrize("kind", ["3gpp", "rfc"])
@pytest.mark.parametrize(
    "labels", [(), ("Relay", "1. The relay sends the count to the next relay.")]
)
def test_a_picture_is_named_and_its_labels_are_not_prose(kind, labels):
    sheet = clause().write(210, 200, *labels, size=8, leading=3)
    sheet.write(64, 270, "NOTE: The count may wrap.", size=9)
    document = caption(sheet, 300).read(kind)
    assert prose(document) == [("4.2", " ".join(PROSE)), ("4.2", "NOTE: The count may wrap.")]
    assert document.warnings == (
        DocWarning("picture-figure", "Figure 4.2-1 in clause 4.2 is a picture and was not read", 1),
    )


@pytest.mark.parametrize("drawn_over", [False, True])
def test_box_art_is_no_picture_unless_lines_are_drawn_in_it(drawn_over):
    sheet = clause().write(70, 200, *DIAGRAM, font="cour").write(50, 270, "Figure 1")
    if drawn_over:
        sheet.page.draw_line((110, 190), (110, 240))
    assert len(sheet.read("rfc").warnings) == drawn_over


def test_a_sentence_that_opens_with_a_figure_is_no_caption():
    document = clause().write(50, 180, "Figure 4.2 – 1 shows a hop.").read("3gpp")
    assert (prose(document)[-1], document.warnings) == (("4.2", "Figure 4.2 – 1 shows a hop."), ())


def test_a_sentence_that_ends_in_a_figure_is_no_caption():
    document = Sheet().write(50, 130, PROSE[0], "Figure 3:").read("rfc")
    assert (prose(document), document.warnings) == ([(None, f"{PROSE[0]} Figure 3:")], ())


def test_clauses_with_short_titles_small_type_and_annexes():
    sheet = clause("4.2.1", "R").write(50, 170, "4.2.1.1.1A").write(130, 170, "5G relays")
    sheet.write(50, 190, "One.").write(50, 230, "Annex B (normative):", "Timers", size=18)
    assert prose(sheet.write(50, 280, "Two.").read("3gpp"))[1:] == [
        ("4.2.1.1.1A", "One."),
        ("B", "Two."),
    ]


@pytest.mark.parametrize(("number", "title"), [("3.2", "Abbreviations"), ("", "History")])
def test_formal_clauses_are_not_prose(number, title):
    assert prose(clause(number, title).read("3gpp")) == []


@pytest.mark.parametrize(("font", "tags"), [("helv", True), ("cour", False)])
def test_asn1_is_not_prose(font, tags):
    start, stop = ("-- ASN1START", "-- ASN1STOP") if tags else ("", "")
    sheet = clause().write(50, 700, start, "", "Hop ::= SEQUENCE {", font=font, size=8).turn()
    sheet.write(50, 150, "count INTEGER }", "", stop, font=font, size=8).write(50, 220, "Done.")
    assert prose(sheet.read("3gpp")) == [("4.2", " ".join(PROSE)), ("4.2", "Done.")]


def test_in_an_rfc_a_term_opens_its_definition_and_a_table_has_rows():
    sheet = clause().cells(170, "IDLE -", PROSE[0][:80], xs=(50, 95)).write(65, 182, "Limit.")
    sheet.rules(208, 226, 244).cells(220, "Kind", "Meaning").cells(238, "1", "One hop")
    for x in (48, 555):
        sheet.page.draw_line((x, 208), (x, 244))
    *_, term, header, row = sheet.read("rfc").blocks
    assert (term.kind, term.text) == ("paragraph", f"IDLE - {PROSE[0][:80].strip()} Limit.")
    assert header.row.is_header
    assert [(c.header, c.text) for c in row.row.cells] == [("Kind", "1"), ("Meaning", "One hop")]


@given(
    st.sampled_from(["rfc", "3gpp"]),
    st.dictionaries(
        st.tuples(st.integers(0, 2), st.integers(0, 12)),
        st.tuples(
            st.sampled_from(["{}", "Figure 1: {}", "octet 1 {}", "NOTE: {}", "4.1 {}", "- {}"]),
            st.sampled_from([8, 10, 13]),
            st.sampled_from(sorted(FONTS)),
        ),
        min_size=1,
        max_size=15,
    ),
    st.lists(st.tuples(st.integers(0, 12), st.integers(1, 8)), max_size=4),
)
def test_every_word_of_a_specification_is_read_once(kind, places, boxes):
    sheet = bit_numbers(clause())
    for row, bits in boxes:
        sheet.page.draw_rect((120, 200 + 14 * row, 120 + 40 * bits, 214 + 14 * row))
    words = [f"w{number}x" for number in range(len(places))]
    for word, ((column, row), (template, size, font)) in zip(words, places.items(), strict=True):
        sheet.write(
            (50, 200, 445)[column], 210 + 14 * row, template.format(word), size=size, font=font
        )
    document = sheet.read(kind)
    assert sorted(re.findall(r"w\d+x", document.text)) == sorted(words)
    find_layouts(document.blocks)


def test_a_base_does_not_join_its_number():
    sheet = Sheet().write(50, 200, "Set it to 80")
    sheet.write(50 + FONTS["helv"].text_length("Set it to 80", 10), 202, "16", size=7)
    assert sheet.texts() == ["Set it to 80_16"]


def test_a_word_broken_in_a_caption_beside_its_number_is_mended():
    sheet = Sheet().write(50, 200, "Table 3-1")
    sheet.write(130, 200, "Settings of authenti-", "cation of users")
    assert sheet.blocks() == [("caption", "Table 3-1: Settings of authentication of users")]
