"""Codes and values that stand in a registry, far from their figure."""

import pytest
from layouts.drawing import ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.readers import read_bytes, read_file

REGISTRY = """\
2.  IANA Considerations

2.1.  Visit Types Registry

   These options are assigned:

      Value   Name            Reference
      -----   -------------   ---------
      1       Knock           This memo
      2       Answer          This memo
      9       VISIT_LEAVE     This memo
"""
VISITS = {1: "Knock", 2: "Answer", 9: "VISIT_LEAVE"}


def first_field(title, first, second="Length", said=""):
    figure = ruled(f"|{first:^15}|{second:^15}|", after=said)
    text = f"1.  {title}\n\n{figure}\n\n{REGISTRY}"
    (placed,), _ = find_layouts(read_bytes(text.encode(), ".txt").blocks)
    return placed.layout.fields[0]


@pytest.mark.parametrize(
    ("title", "name", "said", "expected"),
    [
        ("Header", "Visit Type", "", VISITS),
        ("Visit Format", "Type", "", VISITS),
        ("Header", "Sort", "Sort: one of the codes in Section 2.1.", VISITS),
        ("Header", "Type", "", {}),
        ("Header", "Door Type", "", {}),
        ("Header", "Visit", "", {}),
        ("Header", "Sort", "Sort: one of the codes in Section 2.1 of [DOORS].", {}),
    ],
)
def test_values(title, name, said, expected):
    assert {
        each.value: each.name for each in first_field(title, name, said=said).values
    } == expected


@pytest.mark.parametrize(
    ("title", "cells", "said", "code"),
    [
        ("Answer Option", ("Type",), "Type: as IANA assigns it.", 2),
        ("Answer Format", ("Visit Type", "Hops"), "", 2),
        ("Farewell", ("Type",), "Type: VISIT_LEAVE.", 9),
        ("Answer Option", ("Type",), "Type: 5", 5),
        # The number may be that of a header around the figure.
        ("Answer Option", ("Type", "Hops"), "", None),
        ("Answer Option", ("Door Type",), "", None),
        ("Answer Object", ("Type",), "", None),
        ("Farewell", ("Type",), "Type: VISIT_LEAVE at dusk, and Knock at dawn.", None),
        ("Farewell", ("Type",), "Type: what comes before a VISIT_LEAVE.", None),
    ],
)
def test_the_code_of_one_message(title, cells, said, code):
    field = first_field(title, *cells, said=said)
    assert (field.constant and field.constant.value) == code
    assert not field.values


def test_a_column_of_names_is_not_replaced_by_their_meanings():
    table = (
        "   Name     Value   Meaning\n   ------   -----   -------\n"
        "   Knock    1       Opens a visit\n   Answer   2       Ends it"
    )
    field = first_field("Header", "Sort", said=f"Sort: one of these:\n\n{table}")
    assert [each.name for each in field.values] == ["Knock", "Answer"]


def real_field(rfcs, rfc, line, name):
    layouts = (each.layout for each in find_layouts(read_file(rfcs / f"rfc{rfc}.txt").blocks)[0])
    (layout,) = (each for each in layouts if each.first_line <= line <= each.last_line)
    return next(field for field in layout.fields if field.name == name)


@pytest.mark.parametrize(
    ("rfc", "line", "name", "code"),
    [(7761, 6205, "Type", 1), (8966, 1552, "Magic", 42), (4271, 632, "Marker", 2**128 - 1)],
)
def test_real_constants(rfcs, rfc, line, name, code):
    assert real_field(rfcs, rfc, line, name).constant.value == code


def test_a_real_list_is_read_to_its_end(rfcs):
    values = real_field(rfcs, 7296, 5165, "Cert Encoding").values
    assert [each.value for each in values] == [1, 2, 3, 4, 6, 7, 8, 9, 10, 12, 13]


def test_a_table_with_the_words_of_two_names_serves_one_field(rfcs):
    layouts, _ = find_layouts(read_file(rfcs / "rfc4666.txt").blocks)
    fields = {field.name: field for field in layouts[0].layout.fields}
    assert (len(fields["Message Class"].values) > 4, fields["Message Type"].values) == (True, ())
