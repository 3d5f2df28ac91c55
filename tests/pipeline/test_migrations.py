"""Layouts of format 1 get the facts of format 2."""

import pytest
from layouts.drawing import blocks_of, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.model.layout import Layout
from spacy_proto.pipeline.migrations import to_format_2
from spacy_proto.pipeline.store import layout_record, rebuild

BLOCKS = blocks_of(
    ruled(
        "|     Kind      |    Length     |",
        "-",
        "~             Motto             ~",
        after="Length: The length of the Motto in octets.\n",
    )
)


@pytest.fixture
def record():
    (placed,), _ = find_layouts(BLOCKS)
    stored = layout_record(placed.layout, placed.cells)
    del stored["fields"][1]["measures"]
    return stored


def test_a_length_gets_what_it_measures(record):
    to_format_2([record], BLOCKS)
    assert rebuild(Layout, record).fields[1].measures.includes == (2,)


@pytest.mark.parametrize(
    "edit",
    [lambda _: [], lambda fields: fields[2:], lambda fields: [*fields, {"name": "Hops"}]],
    ids=["no fields", "its length removed", "a field added"],
)
def test_a_layout_that_was_edited_stays_as_it_is(record, edit):
    record["fields"] = edit(record["fields"])
    before = rebuild(Layout, record)
    to_format_2([record], BLOCKS)
    assert rebuild(Layout, record) == before
