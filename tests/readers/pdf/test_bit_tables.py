"""Bit tables whose cells are too narrow for their names, or have no borders between them."""

import pymupdf

from spacy_proto.layouts import find_layouts
from spacy_proto.readers.pdf import read_pdf

BIT = 29  # points


def fields(*boxes, prose="The flags are these."):
    """The fields of a table of one octet. Each box is its bits, and the lines over each bit."""
    page = pymupdf.open().new_page()
    page.insert_text((50, 130), prose, fontsize=10)

    def centre(text, bit, y):
        x = 120 + BIT * (bit + 0.5) - pymupdf.get_text_length(text, fontsize=9) / 2
        page.insert_text((x, y), text, fontsize=9)

    for bit in range(8):
        centre(str(8 - bit), bit, 196)
    first = 0
    for bits, *_ in boxes:
        page.draw_rect((120 + BIT * first, 200, 120 + BIT * (first + bits), 224))
        first += bits
    first = 0
    for bits, *labels in boxes:
        for bit, label in enumerate(labels, first):
            for index, line in enumerate(label.split("\n")):
                centre(line, bit, 209 + 11 * index)
        first += bits
    page.insert_text((360, 209), "octet 1", fontsize=9)
    page.insert_text((200, 250), "Figure 4.2-1: Flags", fontname="hebo", fontsize=10)
    (placed,), _ = find_layouts(read_pdf(page.parent.tobytes(), "3gpp").blocks)
    return [(field.name, field.bits) for field in placed.layout.fields]


def test_names_that_fill_their_cells_stay_apart():
    found = fields((6, "Kind"), (1, "HOPS"), (1, "DROP"))
    assert found == [("Kind", 6), ("HOPS", 1), ("DROP", 1)]


def test_a_name_may_be_broken_beside_a_digit():
    found = fields((7, "Kind"), (1, "HOP6\nRS"), prose="One flag is set (HOP6RS).")
    assert found == [("Kind", 7), ("HOP6RS", 1)]


def test_the_digits_of_a_constant_are_one_field():
    assert fields((5, "Kind"), (3, "1", "1", "1")) == [("Kind", 5), ("1 1 1", 3)]


def test_bits_with_labels_of_their_own_need_no_borders():
    assert fields((5, "Kind"), (3, "A", "B", "C")) == [("Kind", 5), ("A", 1), ("B", 1), ("C", 1)]
