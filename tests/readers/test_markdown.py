import pytest
from block_checks import check_blocks, outline, sentences_of, untidy_text
from hypothesis import given

from spacy_proto.readers._markdown import parse_markdown

MANUAL = """\
# Lantern **3000**

![photo](lamp.png)

It has [secure boot](https://lamp.example)
and `ssh <address>` &amp; more.

## 2.1 Data

- Brass body
  - Glass *chimney*

| Fuel | Oil<br>or wax | |
|---|---|---|
| Size | 1 | 2 |

```sh
  light --now
```
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_manual(line_end):
    document = parse_markdown(MANUAL.replace("\n", line_end))
    check_blocks(document)
    assert (document.kind, document.title) == ("vendor", "Lantern 3000")
    assert [
        (block.kind, block.section, block.text, [line.number for line in block.lines])
        for block in document.blocks
    ] == [
        ("heading", None, "Lantern 3000", [1]),
        ("paragraph", None, "It has secure boot and ssh <address> & more.", [5, 6]),
        ("heading", "2.1", "2.1 Data", [8]),
        ("bullet", "2.1", "Brass body", [10]),
        ("bullet", "2.1", "Glass chimney", [11]),
        ("row", "2.1", "Fuel: Oil or wax", [13]),
        ("row", "2.1", "Size | 1 | 2", [15]),
        ("artwork", "2.1", "light --now", [18]),
    ]


def test_front_matter_and_admonitions():
    document = parse_markdown(
        '---\ntitle: "Wicks"\n---\n\n!!! note "Heat"\n\n    It is hot.\n\n> [!TIP]\n> Trim it.\n'
    )
    assert document.title == "Wicks"
    assert [(block.kind, block.text, block.lines[0].number) for block in document.blocks] == [
        ("paragraph", "Heat", 5),
        ("paragraph", "It is hot.", 7),
        ("paragraph", "Trim it.", 10),
    ]


def test_html():
    document = parse_markdown(
        "<!-- draft -->\n<table>\n<tr><td>Fuel</td><td><p>Oil</p></td></tr>\n</table>\n\n"
        "<ul><li>Brass <b>body</b></li></ul>\n<script>light()</script>\n"
    )
    assert outline(document) == [("row", "Fuel: Oil"), ("bullet", "Brass body")]
    assert document.blocks[0].lines[0].number == 3


def test_what_converters_leave():
    document = parse_markdown(
        "# The lamp is safe in any wind.\n\n- • Brass body\n\n"
        "| Wick | Turn it until the |\n|---|---|\n| | flame is blue. |\n"
    )
    assert sentences_of(document) == [
        "The lamp is safe in any wind.",
        "Brass body",
        "Wick: Turn it until the flame is blue.",
    ]


def test_a_specification_without_its_tabs():
    document = parse_markdown(
        "3GPP TS 99.123 V1.0.0 (2031-03)\n\n# 1Scope\nThe lamp shall:\n-check its oil.\n"
        "NOTE:Oil burns.\n## 1.15G lamps\n## 1.2aRelighting\n## 1.3A lamp\n## 1.4TM lamps\n"
        "# Annex A (normative):Oils\n## A.1Wax\n"
    )
    assert document.kind == "3gpp"
    assert [(block.kind, block.section, block.text) for block in document.blocks[1:]] == [
        ("heading", "1", "1 Scope"),
        ("paragraph", "1", "The lamp shall:"),
        ("bullet", "1", "check its oil."),
        ("paragraph", "1", "NOTE:Oil burns."),
        ("heading", "1.1", "1.1 5G lamps"),
        ("heading", "1.2a", "1.2a Relighting"),
        ("heading", "1.3", "1.3 A lamp"),
        ("heading", "1.4", "1.4 TM lamps"),
        ("heading", "A", "Annex A (normative):Oils"),
        ("heading", "A.1", "A.1 Wax"),
    ]


def test_the_caller_chooses_the_kind():
    assert parse_markdown("Lamps burn.", "text").kind == "text"


@given(untidy_text)
def test_any_text_gives_sound_blocks(text):
    for kind in (None, "3gpp"):
        check_blocks(parse_markdown(text, kind))
