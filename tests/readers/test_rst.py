import pytest
from block_checks import check_blocks, outline, untidy_text
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.errors import ReadError
from spacy_proto.readers.rst import parse_rst

MANUAL = """\
.. _top:

==============
 Lantern 3000
==============

.. contents::
   :depth: 2

It has `secure
boot <https://lamp.example>`_ and **no** password.

2.1 Data
--------

* Brass body,
  polished

  #. Glass chimney

Care
~~~~

.. warning:: It is
   hot.

Type this::

    light --now

.. figure:: lamp.png
   :width: 50%

   The lamp at night

.. This is a comment
   of two lines.

.. include:: more.rst
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_manual(line_end):
    document = parse_rst(MANUAL.replace("\n", line_end))
    check_blocks(document)
    assert (document.kind, document.title) == ("vendor", "Lantern 3000")
    assert [(b.kind, b.section, b.text, b.lines[0].number) for b in document.blocks] == [
        ("heading", None, "Lantern 3000", 4),
        ("paragraph", None, "It has secure boot and no password.", 10),
        ("heading", "2.1", "2.1 Data", 13),
        ("bullet", "2.1", "Brass body, polished", 16),
        ("bullet", "2.1", "Glass chimney", 19),
        ("heading", "2.1", "Care", 21),
        ("paragraph", "2.1", "It is hot.", 24),
        ("paragraph", "2.1", "Type this:", 27),
        ("artwork", "2.1", "light --now", 29),
        ("caption", "2.1", "The lamp at night", 34),
    ]
    assert [(each.code, each.line) for each in document.warnings] == [
        ("picture-figure", 31),
        ("unread-include", 39),
    ]
    assert "clause 2.1" in document.warnings[0].message


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Run ``a *b* c_`` *now*.", "Run a *b* c_ now."),
        (
            "See :ref:`wicks <wick-care>`, :doc:`oils` and :rfc:`9999`.",
            "See wicks, oils and RFC 9999.",
        ),
        ("Open :menuselection:`Lamp --> Wick`.", "Open Lamp > Wick."),
        ("Ask Keeper_ or `the guild`__ [1]_.", "Ask Keeper or the guild."),
        ("2 * 3 * lamp_id is \\*not\\* H\\ :sub:`2`\\ O", "2 * 3 * lamp_id is *not* H2O"),
        ("|it| |c| 2031\n\n.. |it| replace:: *Lamp*\n.. |c| unicode:: U+00A9", "Lamp © 2031"),
        ("A. Wick wrote\nthis.", "A. Wick wrote this."),
        ("..\n   Hidden.\n\n..\n\n   Quoted.", "Quoted."),
        (".. [1] A note.\n.. _Keeper: https://lamp.example", "A note."),
        (".. only:: html\n\n   Shown.\n\n-----\n\n.. toctree::\n\n   oils", "Shown."),
    ],
)
def test_markup_is_dropped(markup, text):
    assert outline(parse_rst(markup)) == [("paragraph", text)]


@pytest.mark.parametrize(
    "table",
    [
        "+------+--------+\n| Fuel | *Oil*  |\n|      | or wax |\n+======+========+\n"
        "| Size | 2      |\n+------+--------+",
        "====  ===\nFuel  Oil or\n      wax\n====  ===\nSize  2\n====  ===",
        ".. list-table::\n   :widths: 1 1\n\n   * - Fuel\n     - Oil or\n       wax\n"
        "   * - Size\n     - 2",
        '.. csv-table::\n   :header: "Fuel", "Oil or wax"\n\n   Size, 2',
        ":Fuel: Oil\n   or wax\n:Size: 2",
    ],
    ids=["grid", "simple", "list", "csv", "fields"],
)
def test_tables(table):
    assert outline(parse_rst(f"{table}\n\nEnd.")) == [
        ("row", "Fuel: Oil or wax"),
        ("row", "Size: 2"),
        ("paragraph", "End."),
    ]


def test_code_and_definitions():
    text = ".. code-block:: sh\n   :linenos:\n\n   light\n\nWick\n   It burns.\n\n>>> 1\n1"
    assert outline(parse_rst(text)) == [
        ("artwork", "light"),
        ("paragraph", "Wick"),
        ("paragraph", "It burns."),
        ("artwork", ">>> 1 1"),
    ]


def test_deep_nesting_is_refused():
    with pytest.raises(ReadError, match="nested deeper"):
        parse_rst("- " * 200 + "lamp")


_MARKUP = [
    *("\n", "\n\n", "\n   ", "::", ".. ", "* - ", "`", "*", "_", "|", "\\", "<a>", ":a: ", "lamp"),
    *("+--+--+", "== ==", '"', "list-table::", "csv-table::", "figure::", "raw:: html", "note::"),
]


@given(st.lists(st.sampled_from(_MARKUP) | untidy_text, max_size=30).map("".join))
def test_any_text_gives_sound_blocks(text):
    check_blocks(parse_rst(text))
