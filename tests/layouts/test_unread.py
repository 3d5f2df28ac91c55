from dataclasses import replace

import pytest
from layouts.drawing import blocks_of

from spacy_proto.layouts import find_layouts
from spacy_proto.model.document import Block, Line

ASN1 = "Lamp ::= SEQUENCE {\n  hue INTEGER\n}\n"


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        (ASN1, "ASN.1"),
        ("Lamp ::=\n  [APPLICATION 1] IMPLICIT OCTET STRING", "ASN.1"),
        ("lampHue OBJECT-TYPE\n  SYNTAX Integer32", "ASN.1"),
        ("union lamp switch (hue h) {\ncase RED: void;\n};", "XDR"),
        ("/// struct lamp {\n///   uint32_t hue;\n/// };\n\nThat was XDR.", "XDR"),
        ("typedef opaque motto<>;", "XDR"),
        ("<LR> ::= < Diameter Header: 9, REQ >\n  { Hue }", "Diameter"),
        ("Lamp ::=\n  <AVP header: 9>\n  [ Hue ]", "Diameter"),
        ("byte      SSH_MSG_LAMP\nuint32    hue", "SSH"),
        ('string "lamp"\nmpint  hue\n\nThat was SSH.', "SSH"),
    ],
)
def test_a_warning_names_the_notation(text, notation):
    layouts, (warning,) = find_layouts(blocks_of(f"Thus:\n\f\n{text}"))
    assert (layouts, warning.code, warning.page, warning.line) == ([], "unread-notation", 2, 3)
    assert notation in warning.message


@pytest.mark.parametrize(
    "text",
    [
        "<lamp> ::= <hue> [ <age> ]",
        "id-lamp OBJECT IDENTIFIER ::= { id-light 3 }",
        "Each OBJECT-TYPE has a SEQUENCE in ASN.1.",
        "struct lamp {\n  int hue;\n};",
        "Unlike XDR:\n\nstruct lamp {\n  char *motto;\n};",
        "In SSH, each\nstring is sent one\nbyte at a time.",
        "string   some text\nboolean  yes or no",
        "Like XDR, but the TLS presentation language:\n\nopaque Motto<V>;",
    ],
)
def test_no_warning(text):
    assert find_layouts(blocks_of(text)) == ([], [])


def test_one_warning_for_each_notation_and_section():
    blocks = blocks_of("\n".join([ASN1, ASN1, "opaque motto<>;\n", ASN1]))
    blocks = [replace(block, section=number) for block, number in zip(blocks, "1112", strict=True)]
    assert [warning.line for warning in find_layouts(blocks)[1]] == [1, 9, 11]


def test_without_lines_the_section_gives_the_place():
    block = Block("artwork", (Line("Lamp-r16 ::=\t\tSEQUENCE {", 0),), section="6.2.2")
    _, (warning,) = find_layouts([block])
    assert warning.message == "Section 6.2.2 gives formats in ASN.1, a notation that is not read."
