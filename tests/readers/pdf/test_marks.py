"""Ticks, crosses, check boxes and form fields."""

import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.readers.pdf import read_pdf
from spacy_proto.readers.pdf.characters import readable
from spacy_proto.readers.pdf.mark_shapes import box_with, mark_in

NAMES = ["Audit logging", "Encrypted storage"]
GREEN, RED, WHITE = (0, 0.6, 0), (0.8, 0, 0), (1, 1, 1)
TICK = [(0, 5.5), (3.5, 9), (10, 1)]


def table(ruled=True):
    """A page with two named rows. Their marks belong at (300, 191) and (300, 215)."""
    page = pymupdf.open().new_page()
    for index, name in enumerate(NAMES):
        page.insert_text((72, 200 + 24 * index), name, fontsize=10)
    for y in (184, 208, 232) if ruled else ():
        page.draw_line((66, y), (360, y))
    return page


def read(page):
    return read_pdf(page.parent.tobytes())


def texts(page):
    return [block.text for block in read(page).blocks]


def rows(*marks):
    return [f"{name}: {mark}" for name, mark in zip(NAMES, marks, strict=True)]


def tick(page, x, y, color=GREEN, scale=1.0):
    page.draw_polyline([(x + scale * a, y + scale * b) for a, b in TICK], color, width=1.4)


def cross(page, x, y, color=RED, side=9):
    page.draw_line((x, y), (x + side, y + side), color, width=1.4)
    page.draw_line((x + side, y), (x, y + side), color, width=1.4)


def strokes(page):
    tick(page, 300, 191)
    cross(page, 300, 215)


def badges(page):
    page.draw_circle((305, 196), 7, None, GREEN)
    page.draw_circle((305, 220), 7, None, RED)
    tick(page, 301, 192, WHITE, 0.8)
    cross(page, 302, 217, WHITE, 6)


def rings(page):
    page.draw_circle((305, 196), 8)
    page.draw_circle((305, 220), 8)
    tick(page, 301.5, 192.5, scale=0.7)
    cross(page, 302, 217, side=6)


def dingbats(page, codes="48"):
    for code, y in zip(codes, (200, 224), strict=True):
        page.insert_text((300, y), code, fontname="zadb")


def as_images(draw):
    def paste(page):
        source = pymupdf.open().new_page()
        draw(source)
        for top in (186, 210):
            box = pymupdf.Rect(295, top, 315, top + 20)
            page.insert_image(box, pixmap=source.get_pixmap(dpi=200, clip=box, alpha=True))

    return paste


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize(
    "draw", [strokes, badges, rings, dingbats, *map(as_images, (strokes, badges, dingbats))]
)
def test_ticks_and_crosses_are_the_values_of_their_rows(draw, ruled):
    page = table(ruled)
    draw(page)
    assert (texts(page), read(page).warnings) == (rows("✓", "✗"), ())


@pytest.mark.parametrize("turn", [90, 180])
def test_marks_are_read_on_a_page_that_is_shown_turned(turn):
    page = table()
    strokes(page)
    page.set_rotation(turn)
    assert texts(page) == rows("✓", "✗")


@pytest.mark.parametrize("codes", ["35", "46", "37", "48"])
@pytest.mark.parametrize("target", [b"e000", b"fffd"])
def test_glyphs_that_their_font_does_not_name_are_told_by_their_looks(codes, target):
    page = table()
    dingbats(page, codes)
    rename_glyphs(page, codes, target)
    assert texts(page) == rows("✓", "✗")


def rename_glyphs(page, codes, target):
    pdf, mapping = page.parent, page.parent.get_new_xref()
    pdf.update_object(mapping, "<<>>")
    pairs = b"".join(
        b"<%x> <%s>" % (ord(code), target.replace(b"00", b"%x" % ord(code))) for code in codes
    )
    head = b"begincmap 1 begincodespacerange <00> <ff> endcodespacerange 2 beginbfchar "
    pdf.update_stream(mapping, head + pairs + b" endbfchar endcmap")
    pdf.xref_set_key(page.get_fonts()[-1][0], "ToUnicode", f"{mapping} 0 R")


def test_the_border_of_a_cell_is_no_part_of_a_glyph():
    page = table(ruled=False)
    for y in (191, 215, 239):
        page.draw_line((66, y), (360, y))
    dingbats(page)
    rename_glyphs(page, "48", b"fffd")
    assert texts(page) == rows("✓", "✗")


def test_glyphs_may_be_named_in_the_encoding():
    page = table()
    dingbats(page, "84")
    encoding = "<</Differences[52/a24 56/a20]>>"
    page.parent.xref_set_key(page.get_fonts()[-1][0], "Encoding", encoding)
    assert texts(page) == rows("✓", "✗")


@pytest.mark.parametrize(
    ("character", "font", "shown"),
    [
        ("m", "Symbol", "µ"),
        ("\uf06d", "SymbolMT", "µ"),
        ("®", "SymbolMT", "®"),
        ("×", "Symbol", "×"),
        ("m", "SegoeUISymbol", "m"),
        ("\uf04f", "Wingdings2", "✗"),
        ("û", "Wingdings-Regular", "✗"),
    ],
)
def test_symbol_fonts(character, font, shown):
    assert readable(character, font) == shown


def test_a_unit_in_the_symbol_font():
    page = pymupdf.open().new_page()
    for x, text, font in ((72, "Within 50", "helv"), (121, "m", "symb"), (127.4, "s.", "helv")):
        page.insert_text((x, 200), text, fontname=font)
    assert texts(page) == ["Within 50 µs."]


def test_marks_that_open_items_stay():
    page = table(ruled=False)
    page.insert_text((58, 200), "4", fontname="zadb")
    page.insert_text((58, 224), "8", fontname="zadb")
    assert texts(page) == ["✓ Audit logging", "✗ Encrypted storage"]


def test_a_tick_is_not_the_bullet_of_the_next_cell():
    page = table(ruled=False)
    for x, codes in ((300, "44"), (320, "84")):
        for code, y in zip(codes, (200, 224), strict=True):
            page.insert_text((x, y), code, fontname="zadb")
    assert texts(page) == ["Audit logging | ✓ | ✗", "Encrypted storage | ✓ | ✓"]


def test_an_icon_that_is_not_clear_is_named():
    page = table()
    page.draw_polyline([(300, 201), (305, 191), (310, 201)], RED, RED, closePath=True)
    assert [(each.code, each.page) for each in read(page).warnings] == [("unread-mark", 1)]
    assert not set("✓✗☑☒☐") & set(read(page).text)


def test_a_cross_among_other_shapes_is_part_of_a_drawing():
    page = table(ruled=False)
    cross(page, 300, 191)
    page.draw_circle((318, 196), 5)
    assert "✗" not in read(page).text


@pytest.mark.parametrize("by_sides", [False, True])
@pytest.mark.parametrize(
    ("fill", "mark"),
    [
        (lambda page: tick(page, 58, 192.5, 0, 0.7), "☑"),
        (lambda page: tick(page, 58, 189, 0, 1.15), "☑"),
        (lambda page: cross(page, 56, 191, 0, 11), "☒"),
        (lambda page: page.insert_text((58, 200), "X", fontsize=10), "☒"),
        (lambda page: page.insert_text((58, 200), "4", fontsize=9, fontname="zadb"), "☑"),
        (lambda page: page.draw_rect((59, 194, 64, 199), None, 0), "☑"),
    ],
)
def test_boxes_that_are_drawn(fill, mark, by_sides):
    page = table(ruled=False)
    for top in (191, 215):
        box = pymupdf.Rect(56, top, 67, top + 11)
        if by_sides:
            for side in ((box.tl, box.tr), (box.tr, box.br), (box.bl, box.br), (box.tl, box.bl)):
                page.draw_line(*side, width=0.6)
        else:
            page.draw_rect(box, width=0.6)
    fill(page)
    assert texts(page) == [f"{mark} Audit logging", "☐ Encrypted storage"]


def test_radio_buttons_that_are_drawn():
    page = table(ruled=False)
    page.draw_circle((60, 196), 5)
    page.draw_circle((60, 220), 5)
    assert texts(page) == NAMES
    page.draw_circle((60, 196), 2.3, None, 0)
    assert texts(page) == ["☑ Audit logging", "☐ Encrypted storage"]


def add_field(page, kind, box, value, **properties):
    field = pymupdf.Widget()
    field.field_type, field.rect, field.field_value = kind, pymupdf.Rect(box), value
    field.field_name, field.text_fontsize = f"field at {box[1]}", 10
    for name, each in properties.items():
        setattr(field, name, each)
    return page.add_widget(field).xref


@pytest.mark.parametrize("flattened", [False, True])
def test_check_boxes_of_a_form(flattened):
    page = table()
    for top, value in ((190, True), (214, False)):
        box = (300, top, 312, top + 12)
        add_field(
            page, pymupdf.PDF_WIDGET_TYPE_CHECKBOX, box, value, border_color=(0,), border_width=1
        )
    if flattened:
        page.parent.bake()
    assert texts(page) == rows("☑", "☐")


def test_radio_buttons_share_a_value_but_not_a_state():
    page = table()
    for top, state in ((190, "/Off"), (214, "/Yes")):
        xref = add_field(page, pymupdf.PDF_WIDGET_TYPE_CHECKBOX, (300, top, 312, top + 12), True)
        page.parent.xref_set_key(xref, "Ff", str(pymupdf.PDF_BTN_FIELD_IS_RADIO))
        page.parent.xref_set_key(xref, "AS", state)
    assert texts(page) == rows("☐", "☑")


@pytest.mark.parametrize(
    "kind", [pymupdf.PDF_WIDGET_TYPE_COMBOBOX, pymupdf.PDF_WIDGET_TYPE_LISTBOX]
)
def test_text_fields_and_choices_give_their_values(kind):
    page = table(ruled=False)
    add_field(page, pymupdf.PDF_WIDGET_TYPE_TEXT, (300, 189, 380, 203), "Planned")
    xref = add_field(page, kind, (300, 209, 380, 233), "2", choice_values=["1", "2"])
    page.parent.xref_set_key(xref, "Opt", "[[(1)(Supported)][(2)(Not supported)]]")
    assert texts(page) == rows("Planned", "Not supported")


@pytest.mark.parametrize("letter", "AHJKLNSTUVYZ478?!+*=%>")
def test_letters_are_no_marks(letter):
    page = pymupdf.open().new_page(width=40, height=40)
    page.insert_text((6, 32), letter, fontsize=32, fontname="hebo")
    samples = page.get_pixmap(colorspace="gray").samples
    assert mark_in([samples[start : start + 40] for start in range(0, 1600, 40)]) is None


@given(st.integers(1, 12), st.lists(st.sampled_from([0, 120, 255]), max_size=144))
def test_any_picture_can_be_looked_at(width, greys):
    bitmap = [bytes(greys[at : at + width]) for at in range(0, len(greys) - width + 1, width)]
    assert {mark_in(bitmap), box_with(bitmap)} <= {None, *"✓✗☑☒☐○◉"}


def test_a_hollow_square_under_a_tick_is_an_empty_box():
    page = table(ruled=False)
    page.insert_text((58, 200), "4", fontname="zadb")
    page.insert_text((58, 224), "o", fontname="zadb")
    assert texts(page) == ["✓ Audit logging", "☐ Encrypted storage"]
