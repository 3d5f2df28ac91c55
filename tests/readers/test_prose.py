import pytest
from block_checks import check_blocks, outline, sentences_of, untidy_text
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.readers.plain.prose import guess_kind, parse_prose

SPECIFICATION = """\
3GPP TS 99.123 V1.0.0 (2031-03)
Technical Specification Group Lighting;
Lantern control
(Release 30)
1\tScope
The present document covers lanterns.
5.1\tLighting
The lantern shall:
-\tcheck its oil; and
-\tstrike a spark.
NOTE 1:\tSparks are hot.
5.1.2a\tRelighting
The lantern may try again.
"""


@pytest.mark.parametrize(
    "text", ["Supports TLS 1.3", "Introduction", "2.4 GHz Radio", "cipher = AES", "Fuel | Oil"]
)
def test_a_lone_line_is_a_paragraph(text):
    document = parse_prose(text)
    assert outline(document) == [("paragraph", text)]
    assert (document.blocks[0].lines[0].page, document.blocks[0].lines[0].number) == (None, 1)


@pytest.mark.parametrize("text", ["", " \n\n\f"])
def test_no_text(text):
    assert parse_prose(text).blocks == ()


def test_headings_paragraphs_and_bullets():
    document = parse_prose(
        "Lantern Guide\n=============\n\nThe lantern burns oil, and it tells the keeper\n"
        "when the oil is low.\n\n1. Features\n\n* Signed firmware\n* Brass body\n"
    )
    assert document.title == "Lantern Guide"
    assert outline(document)[1:] == [
        ("paragraph", "The lantern burns oil, and it tells the keeper when the oil is low."),
        ("heading", "1. Features"),
        ("bullet", "Signed firmware"),
        ("bullet", "Brass body"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Supports TLS 1.3\nSigned firmware\nBrass body", None),
        ("1. Supports TLS 1.3\n\n2. Signed firmware", ["Supports TLS 1.3", "Signed firmware"]),
        ("2.4 GHz radio\n\n5 year warranty", ["2.4 GHz radio", "5 year warranty"]),
        ("   The lamp is lit.\n\n   It is hot.\n\n", ["The lamp is lit.", "It is hot."]),
    ],
)
def test_short_lines_are_not_lost(text, expected):
    assert sentences_of(parse_prose(text)) == (expected or text.split("\n"))


def test_a_pasted_diagram():
    document = parse_prose(
        " 0 1 2 3 4 5 6 7\n+-+-+-+-+-+-+-+-+\n| Level | Flame |\n+-+-+-+-+-+-+-+-+\n\n"
        "Level\n\n   The oil that is left.\n\nFlame: 4 bits\n\n   The height of the flame.\n"
    )
    assert [block.kind for block in document.blocks] == ["artwork", *["paragraph"] * 4]


def test_a_specification():
    assert guess_kind(SPECIFICATION) == "3gpp"
    document = parse_prose(SPECIFICATION, "3gpp")
    assert document.title == "Lantern control"
    assert [(block.kind, block.section) for block in document.blocks if block.kind != "matter"] == [
        ("heading", "1"),
        ("paragraph", "1"),
        ("heading", "5.1"),
        ("paragraph", "5.1"),
        ("bullet", "5.1"),
        ("bullet", "5.1"),
        ("paragraph", "5.1"),
        ("heading", "5.1.2a"),
        ("paragraph", "5.1.2a"),
    ]


@pytest.mark.parametrize("text", ["It follows 3GPP TS 99.123.", "3GPP TS 99.123 covers lamps."])
def test_a_mention_is_not_a_specification(text):
    assert guess_kind(text) == "text"


@given(untidy_text, st.sampled_from(["text", "3gpp", "vendor"]))
def test_any_text_gives_sound_blocks_and_keeps_its_words(text, kind):
    document = parse_prose(text, kind)
    check_blocks(document)
    assert document.text == text
    assert " ".join(block.text for block in document.blocks).count("Lamp") == text.count("Lamp")


def test_an_excerpt_of_a_specification():
    text = (
        "5.1  Lamps\n\n" + "A lamp shall burn as in TS 99.001 [2].\n\n" * 5 + "[pic]\n\n"
        "Figure 5.1-1: A lamp\n\nIt has a type.\n\n-- ASN1START\nLamp ::= NULL\n-- ASN1STOP\n\n"
        "Annex B (informative):\nChange history\n\nThe wick was added.\n"
    )
    document = parse_prose(text, guess_kind(text))
    check_blocks(document)
    assert document.kind == "3gpp"
    assert sentences_of(document)[5:] == ["It has a type."]
    assert [(block.kind, block.section) for block in document.blocks[-3:]] == [
        ("artwork", "5.1"),
        ("heading", "B"),
        ("matter", "B"),
    ]
    assert [warning.message for warning in document.warnings] == [
        "Figure 5.1-1 in clause 5.1 is a picture and was not read"
    ]
