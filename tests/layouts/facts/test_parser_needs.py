"""Readings without which a generated parser would take the wrong octets."""

from layouts.drawing import layouts_of, ruled, widths

from spacy_proto.layouts import find_layouts
from spacy_proto.readers import read_bytes

CALCULATION = "The checksum is the complement of the one's complement sum of the entire message."


def with_sections(entry, *titles):
    figure = ruled("|           Checksum            |", after=entry)
    sections = "".join(
        f"\n\n{n}.  {title}\n\n   {CALCULATION}" for n, title in enumerate(titles, 2)
    )
    return f"1.  Format\n\n{figure}{sections}\n"


def checksum_text(text):
    (placed,), _ = find_layouts(read_bytes(text.encode(), ".txt", "rfc").blocks)
    return placed.layout.fields[0].description.text


def test_the_section_on_the_checksum_completes_its_entry():
    entry = "Checksum: Guards against damage."
    assert checksum_text(with_sections(entry, "Checksum Rules")) == f"{entry} {CALCULATION}"
    assert checksum_text(with_sections(entry, "Lamps")) == entry
    assert checksum_text(with_sections(entry, "Lamp Checksum", "Relay Checksum")) == entry


def test_an_entry_that_names_its_method_is_left_alone():
    entry = "Checksum: A Fletcher sum."
    assert checksum_text(with_sections(entry, "Checksum Rules")) == entry


def test_numbered_parts_of_the_data_keep_their_width():
    rows = ("|         Lamp Data (3)         |", "-", "|         Lamp Data (4)         |")
    assert widths(ruled("|     Kind      |     Hops      |", "-", *rows))[2:] == [
        ("Lamp Data", 16),
        ("Lamp Data", 16),
    ]


def test_a_number_drawn_in_halves_has_the_drawn_one_of_its_widths():
    rows = ("|     Kind      | Tick (high)   .", "-", ".          Tick (low)           |")
    assert widths(ruled(*rows, after="Tick: 24 or 8 bits\n  The clock.")) == [
        ("Kind", 8),
        ("Tick", 24),
    ]


def test_a_string_among_the_sizes_above_the_boxes():
    text = """\
    2 bytes    string    1 byte
   +--------+----------+--------+
   |  Kind  |  Motto   |    0   |
   +--------+----------+--------+
"""
    assert widths(text) == [("Kind", 16), ("Motto", None), ("0", 8)]


def test_a_length_that_is_one_less_than_the_size():
    said = "Motto Length: One less than the length of the Motto field in octets."
    rows = ("|     Kind      | Motto Length  |", "-", "~             Motto             ~")
    (layout,) = layouts_of(ruled(*rows, after=said))
    length = layout.fields[2].length_from
    assert (length.unit_bits, length.includes, length.added_bits) == (8, (2,), 8)
