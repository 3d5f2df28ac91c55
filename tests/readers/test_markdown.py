import pytest
from block_checks import check_blocks, outline, sentences_of, untidy_text
from hypothesis import given

from spacy_proto.readers.markdown import parse_markdown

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


def test_html_that_blank_lines_cut_into_fragments():
    document = parse_markdown(
        "<table>\n<tr><td>Fuel<td>Oil</tr>\n\n<tr><td>Size<td>2</tr>\n\n</table>\nIt is hot.\n\n"
        "<p hidden>Buy</p>\n<dl><dt>Mass<dd>1 kg</dl>"
    )
    assert [(block.kind, block.text, block.lines[0].number) for block in document.blocks] == [
        ("row", "Fuel: Oil", 2),
        ("row", "Size: 2", 4),
        ("paragraph", "It is hot.", 7),
        ("row", "Mass: 1 kg", 10),
    ]


@pytest.mark.parametrize("end", ["</html>", "</body></html>", "</html\t>"])
def test_text_after_a_stray_end_of_page_keeps_its_line(end):
    document = parse_markdown(f"Lamps\n\n<p>Oil</p>\n{end}\nIt is hot.\n<p>Wax</p>")
    assert [(block.text, block.lines[0].number) for block in document.blocks[1:]] == [
        ("Oil", 3),
        ("It is hot.", 5),
        ("Wax", 6),
    ]


@pytest.mark.parametrize(
    "html",
    [
        "<details><summary>Care</summary>It is hot.</details>",
        "<nav>It is hot.</nav>",
        "<aside>It is hot.</aside>",
        '<div class="cookie-banner">It is hot.</div>',
        "<div><button>It is hot.</button></div>",
        '<div><video src="lamp.mp4">It is hot.</video></div>',
        '<div><object data="lamp.svg">It is hot.</object></div>',
        '<div><embed src="lamp.svg">It is hot.</div>',
        "<div><svg><text>It is hot.</text></svg></div>",
        "<ul>" + '<li><a href="#heat">It is hot.</a>' * 3 + "</ul>",
    ],
)
def test_no_html_is_taken_for_the_furniture_of_a_site(html):
    assert "It is hot." in sentences_of(parse_markdown(f"{html}\n<p>{'Oil burns well. ' * 20}</p>"))


def test_html_that_nests_too_deeply_still_gives_its_text():
    document = parse_markdown("<div\n>" * 300 + "It is hot.<script>light()</script>\n\nTrim it.")
    assert [(block.text, block.lines[0].number) for block in document.blocks] == [
        ("It is hot.", 301),
        ("Trim it.", 303),
    ]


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
        ("paragraph", "1", "NOTE: Oil burns."),
        ("heading", "1.1", "1.1 5G lamps"),
        ("heading", "1.2a", "1.2a Relighting"),
        ("heading", "1.3", "1.3 A lamp"),
        ("heading", "1.4", "1.4 TM lamps"),
        ("heading", "A", "Annex A (normative): Oils"),
        ("heading", "A.1", "A.1 Wax"),
    ]


def test_what_a_specification_has_besides_prose():
    document = parse_markdown(
        "3GPP TS 99.123 V1.0.0 (2031-03)\n# Foreword\nWe wrote it.\n# 5Lamps\nA lamp shall burn.\n"
        "\nFigure 5-1: A lamp\n\n-- ASN1START\nLamp ::= SEQUENCE {\n\n\tlit\tBOOLEAN\n}\n"
        "-- ASN1STOP\nIt is lit.\n## A.2Lamp API\nopenapi: 3.0.0\n# A comment\ntags:\n- lamp\n"
        "# Annex B (informative):Change history\n| Date | Change |\n|---|---|\n"
    )
    check_blocks(document)
    assert sentences_of(document) == ["A lamp shall burn.", "It is lit."]
    artwork = [block for block in document.blocks if block.kind == "artwork"]
    assert [(block.section, len(block.lines)) for block in artwork] == [("5", 5), ("A.2", 4)]


def test_a_figure_that_was_not_read_warns_with_its_clause():
    document = parse_markdown(
        "## 4.2 Lamps\n\n![](lamp.png)\n\nFigure 1: A lamp\n\nIt has a header.\n\n"
        "```\n+---+\n```\n\nNOTE: It is short.\n\nFigure 2: Its header\n"
    )
    assert [(each.code, each.message, each.line) for each in document.warnings] == [
        ("picture-figure", "Figure 1 in clause 4.2 is a picture and was not read", 5)
    ]


@pytest.mark.parametrize(
    ("source", "sentences"),
    [
        ("| Data |\n|---|\n| Fuel | Oil \\| wax |", ["Data", "Fuel: Oil | wax"]),
        (
            "| Wick | Trim it at the | On |\n|-|-|-|\n| | Tip. | |\n| | Or not. | |",
            ["Wick | Trim it at the Tip. | On", "Or not."],
        ),
        (
            "**Note** | \n\nIt is hot.\n\n---|---\nStep 2 | Light it.  \nStep 3 | Wait.",
            ["Note", "It is hot.", "Step 2: Light it.", "Step 3: Wait."],
        ),
        ("##\xa0Fuel\n-\xa0Oil\n-\xa0Wax", ["Oil", "Wax"]),
        ('---\ntitle : "Lamp"\ndraft: false\n---\nIt is hot.', ["It is hot."]),
        ("Choose Oil | Wax.", ["Choose Oil | Wax."]),
        ("- **3.** Light it.\n- 2.8 litres", ["Light it.", "2.8 litres"]),
        ("**Fuel: **oil\n\nDial 99**1#", ["Fuel: oil", "Dial 99**1#"]),
        (
            "It burns[^1] well.\n\n[^1]: Mostly.\n[^2]: In air.",
            ["It burns well.", "Mostly.", "In air."],
        ),
        ("<br>\n![A lamp](lamp.png){ .wide }\nIt is **hot**.", ["It is hot."]),
    ],
)
def test_untidy_markup(source, sentences):
    assert sentences_of(parse_markdown(source)) == sentences


@pytest.mark.parametrize(("last_cell", "kind"), [("Wicks{}", "matter"), ("{} litres", "row")])
def test_contents_set_as_a_table(last_cell, kind):
    rows = "".join(f"| 1.{n} | {last_cell.format(3 * n)} |\n" for n in range(1, 7))
    document = parse_markdown(f"| | |\n|-|-|\n{rows}")
    assert [block.kind for block in document.blocks] == [kind] * 6


def test_a_lower_heading_stays_in_its_section():
    document = parse_markdown("## 5.1 Wicks\n### Care\n# Steps:\nTrim.\n## Oils\nPour.")
    assert [block.section for block in document.blocks] == [*["5.1"] * 4, None, None]


def test_the_caller_chooses_the_kind():
    assert parse_markdown("Lamps burn.", "text").kind == "text"


@given(untidy_text)
def test_any_text_gives_sound_blocks(text):
    for kind in (None, "3gpp"):
        check_blocks(parse_markdown(text, kind))
