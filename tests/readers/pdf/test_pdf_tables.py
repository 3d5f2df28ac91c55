import random
import re
from itertools import pairwise, product

import pymupdf
import pytest

from spacy_proto.readers import pdf as reader
from spacy_proto.readers.pdf import read_pdf
from spacy_proto.readers.pdf.model import Page, TextRun
from spacy_proto.readers.pdf.rules import DrawnShape, Rect, find_rules

BORDERS = ["grid", "open sides", "rows", "head", "zebra", "none"]
XS = (50, 220, 330, 440, 550)
HEADER = ("Feature", "Kettle S", "Kettle M", "Kettle L")
BODY = [
    ("Secure boot", "", "", "Yes"),
    ("Audit log", "Yes", "", ""),
    ("Encrypted storage", "", "", ""),
    ("Signed updates", "", "Yes", "No"),
    ("Remote wipe", "", "", ""),
]


def write(page, x, y, text, size=10, bold=False):
    page.insert_text((x, y), text, fontname="hebo" if bold else "helv", fontsize=size)


def draw(page, rows, borders="grid", align=(0, 0), top=200, xs=XS, pitch=18, bold=True):
    """Draw a table. `align` is 0 for left to 1 for right, for the header and for the values."""
    bottom = top + pitch * len(rows)
    for index, row in enumerate(rows):
        y, is_bold = top + pitch * index, bold and not index
        if borders == "zebra" and index % 2:
            page.draw_rect((xs[0], y, xs[-1], y + pitch), color=None, fill=(0.9, 0.9, 0.9))
        if borders in ("grid", "open sides", "rows") or (borders == "head" and index < 2):
            page.draw_line((xs[0], y), (xs[-1], y))
        for column, text in enumerate(row):
            width = pymupdf.get_text_length(text, "hebo" if is_bold else "helv", 10)
            room = xs[column + 1] - xs[column] - 12 - width
            x = xs[column] + 6 + room * align[bool(index)] * bool(column)
            write(page, x, y + pitch / 2 + 3, text, bold=is_bold)
    if borders not in ("zebra", "none"):
        page.draw_line((xs[0], bottom), (xs[-1], bottom))
    for x in {"grid": xs, "open sides": xs[1:-1]}.get(borders, ()):
        page.draw_line((x, top), (x, bottom))


def boxes(page, *cells):
    """Draw cells, each as text, column, row, columns and rows."""
    for text, column, row, columns, rows in cells:
        box = (XS[column], 200 + 20 * row, XS[column + columns], 200 + 20 * (row + rows))
        page.draw_rect(box)
        write(page, box[0] + 5, (box[1] + box[3]) / 2 + 3, text)


@pytest.fixture
def pdf():
    return pymupdf.open()


def rows_of(pdf):
    return [block.row for block in read_pdf(pdf.tobytes()).blocks if block.row]


def texts(rows):
    return [tuple(cell.text for cell in row.cells) for row in rows]


def headers(row):
    return tuple(cell.header for cell in row.cells)


@pytest.mark.parametrize("borders", BORDERS)
@pytest.mark.parametrize(("align", "pitch"), [((0, 0.5), 14), ((0, 1), 22), ((0.5, 0), 18)])
def test_a_lone_answer_stands_under_its_header(pdf, borders, align, pitch):
    draw(pdf.new_page(), [HEADER, *BODY], borders, align, pitch=pitch)
    rows = rows_of(pdf)
    assert texts(rows) == [HEADER, *BODY]
    assert [row.is_header for row in rows] == [True] + [False] * len(BODY)
    assert {(row.table, headers(row)) for row in rows[1:]} == {(0, HEADER)}


@pytest.mark.parametrize("borders", BORDERS)
@pytest.mark.parametrize("bold", [True, False])
def test_a_header_may_have_an_empty_corner(pdf, borders, bold):
    table = [("", *HEADER[1:]), *BODY[:2], BODY[3]]
    draw(pdf.new_page(), table, borders, bold=bold)
    rows = rows_of(pdf)
    assert texts(rows) == table
    assert headers(rows[1]) == (None, *HEADER[1:])


@pytest.mark.parametrize("borders", BORDERS)
@pytest.mark.parametrize(("repeats", "shift"), [(True, 20), (False, 0), (False, 20)])
def test_a_table_keeps_its_header_over_a_page_break(pdf, borders, repeats, shift):
    draw(pdf.new_page(), [HEADER, *BODY[:4]], borders, top=600)
    rest = [("Lockout", "", "Yes", ""), ("Roles", "", "", "Yes")]
    xs = [x + shift for x in XS]
    draw(pdf.new_page(), [HEADER] * repeats + rest, borders, top=160, xs=xs, bold=repeats)
    rows = rows_of(pdf)
    assert texts(rows) == [HEADER, *BODY[:4], *rest]
    assert {(row.table, headers(row)) for row in rows[1:]} == {(0, HEADER)}


@pytest.mark.parametrize("borders", BORDERS)
def test_another_header_opens_another_table(pdf, borders):
    other = ("Port", "Speed", "Plug", "Use")
    draw(pdf.new_page(), [HEADER, *BODY[:2]], borders, top=600)
    draw(pdf.new_page(), [other, ("LAN", "100", "RJ45", "Data")], borders, top=160)
    last = rows_of(pdf)[-1]
    assert (last.table, headers(last)) == (1, other)


@pytest.mark.parametrize("borders", BORDERS)
def test_names_and_values_have_no_header(pdf, borders):
    table = [("Case", "Steel"), ("Fan", ""), ("Ports", "8"), ("Colour", "Red")]
    draw(pdf.new_page(), table, borders, xs=XS[:3], bold=False)
    rows = rows_of(pdf)
    assert texts(rows) == table
    assert {headers(row) for row in rows} == {(None, None)}


def test_a_shade_marks_a_header(pdf):
    page = pdf.new_page()
    page.draw_rect((50, 200, 330, 218), color=None, fill=(0.8, 0.8, 1))
    table = [("Lamp", "Shows"), ("Red", "A fault"), ("Green", "All is well")]
    draw(page, table, xs=XS[:3], bold=False)
    assert headers(rows_of(pdf)[1]) == table[0]


def test_cells_are_merged_across_and_down(pdf):
    boxes(
        pdf.new_page(),
        *[("Feature", 0, 0, 1, 2), ("Model", 1, 0, 2, 1), ("Remark", 3, 0, 1, 2)],
        *[("Wired", 1, 1, 1, 1), ("Radio", 2, 1, 1, 1)],
        *[("Login", 0, 2, 1, 1), ("Yes", 1, 2, 2, 1), ("Needs a licence", 3, 2, 1, 2)],
        *[("Roles", 0, 3, 1, 1), ("", 1, 3, 1, 1), ("No", 2, 3, 1, 1)],
        ("Not supported", 0, 4, 4, 1),
    )
    *_, login, roles, band = rows_of(pdf)
    assert [(cell.text, cell.column, cell.columns) for cell in login.cells] == [
        ("Login", 0, 1),
        ("Yes", 1, 2),
        ("Needs a licence", 3, 1),
    ]
    assert [(cell.header, cell.text, cell.from_above) for cell in roles.cells] == [
        ("Feature", "Roles", False),
        ("Model / Wired", "", False),
        ("Model / Radio", "No", False),
        ("Remark", "Needs a licence", True),
    ]
    assert [(cell.text, cell.columns) for cell in band.cells] == [("Not supported", 4)]


def test_a_value_that_is_centred_under_all_models_is_of_all(pdf):
    page = pdf.new_page()
    draw(page, [HEADER[:3], ("Ports", "4", "8"), ("Supply", "", "")], "rows", (0.5, 0.5), xs=XS[:4])
    write(page, 330 - pymupdf.get_text_length("24 V", "helv", 10) / 2, 248, "24 V")
    assert [(cell.text, cell.columns) for cell in rows_of(pdf)[-1].cells] == [
        ("Supply", 1),
        ("24 V", 2),
    ]


def test_a_band_does_not_part_rows_from_their_header(pdf):
    page = pdf.new_page()
    draw(page, [HEADER, BODY[0], ("",), BODY[1], BODY[3]], "rows")
    write(page, 56, 248, "Logging", bold=True)
    rows = rows_of(pdf)
    assert (texts(rows)[2], headers(rows[-1])) == (("Logging", "", "", ""), HEADER)


def test_a_row_that_a_page_break_cuts_is_one_row(pdf):
    first = [HEADER[:3], ("Log", "None", "Kept in the")]
    draw(pdf.new_page(), first, top=600, xs=XS[:4])
    draw(pdf.new_page(), [HEADER[:3], ("", "", "sealed flash"), ("Fan", "1", "2")], xs=XS[:4])
    assert texts(rows_of(pdf))[1:] == [
        ("Log", "None", "Kept in the sealed flash"),
        ("Fan", "1", "2"),
    ]


def test_a_paragraph_under_an_items_text_has_its_level(pdf):
    page = pdf.new_page()
    lines = [(50, "It has these:"), (70, "- Operators"), (76, "They start it."), (50, "No more.")]
    for index, (x, text) in enumerate(lines):
        write(page, x, 150 + 28 * index, text, 10)
    assert [block.level for block in read_pdf(pdf.tobytes()).blocks] == [None, 1, 1, None]


def test_headings_have_ranks_and_items_have_depths(pdf):
    page = pdf.new_page()
    lines = [
        (50, "1 Safety", 16),
        (50, "1.1 Accounts", 13),
        (50, "The unit keeps an account for each of the people who work with it.", 10),
        (50, "- Operators", 10),
        (70, "a) may start it", 10),
        (90, "- by day", 10),
        (70, "b) may stop it", 10),
        (50, "- Guests", 10),
        (50, "Passwords", 11.5),
        (70, "- Twelve letters", 10),
        (50, "Ordering", 16),
    ]
    for index, (x, text, size) in enumerate(lines):
        write(page, x, 150 + 28 * index, text, size)
    levels = [block.level for block in read_pdf(pdf.tobytes()).blocks]
    assert levels == [1, 2, None, 1, 2, 3, 2, 1, 3, 1, 1]


def test_a_framed_table_parts_its_columns_where_its_rules_are_pieced(pdf):
    page, xs = pdf.new_page(), (50, 200, 240, 290, 330)
    table = [("Feature", "MUST", "SHOULD", "MAY"), ("Log", "", "", "X"), ("Lock", "X", "", "")]
    for index in range(len(table) + 1):
        for left, right in pairwise(xs):
            page.draw_line((left, 200 + 18 * index), (right, 200 + 18 * index))
    for x in (xs[0], xs[-1]):
        page.draw_line((x, 200), (x, 254))
    draw(page, table, "none", (0.5, 0.5), xs=xs)
    assert texts(rows_of(pdf)) == table


def random_page(generator, number):
    """Words on a coarse grid, with random stretches of its lines drawn."""
    page = Page(number, 600, 800)
    for row, column in product(range(7), range(4)):
        x, y = 50 + 120 * column, 300 + 14 * row
        if generator.random() < 0.6:
            text = generator.choice(["W{}x", "w{}x and", "W{}x is set by", "W{}x."])
            text = text.format(f"{number}{row}{column}")
            width, bold = generator.choice([30, 95]), generator.random() < 0.2
            order = generator.choice([row * 4 + column, column * 7 + row])
            page.runs.append(TextRun(text, x + 5, x + width, y + 10, 10, order, bold))
    floors, walls = generator.choice([0, 0.5, 0.9]), generator.choice([0, 0.5, 0.9])
    shapes = []
    for x, y in product(range(50, 531, 120), range(300, 399, 14)):
        if x < 530 and generator.random() < floors:
            shapes.append(DrawnShape(Rect(x, y, x + 120, y), None, True))
        if y < 398 and generator.random() < (walls or x in (50, 530)):
            shapes.append(DrawnShape(Rect(x, y, x, y + 14), None, True))
    page.horizontals, page.verticals, page.dots, page.shades, page.seams = find_rules(shapes)
    return page


def test_no_word_is_lost_and_no_column_skipped_whatever_is_ruled(monkeypatch):
    for seed in range(80):
        generator = random.Random(seed)
        pages = [random_page(generator, number) for number in (1, 2)]
        words = {run.text[1:4] for page in pages for run in page.runs}
        monkeypatch.setattr(reader, "extract_pages", lambda _, pages=pages: (pages, "", []))
        document = read_pdf(b"")
        assert set(re.findall(r"\d{3}", document.text)) == words, seed
        for cells in (block.row.cells for block in document.blocks if block.row):
            ends = [cell.column + cell.columns for cell in cells]
            assert [cell.column for cell in cells] == [0, *ends[:-1]], seed
