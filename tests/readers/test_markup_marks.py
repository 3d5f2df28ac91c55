"""Icons, controls, struck and hidden text and formulas in HTML, Markdown and reStructuredText."""

import pytest
from block_checks import check_blocks, rows_of, sentences_of
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.layouts.find import find_layouts
from spacy_proto.readers import read_bytes
from spacy_proto.readers.common.formulas import tex_text
from spacy_proto.readers.common.icon_names import mark_named

FILLER = "<p>The lamp has a brass body and a glass chimney.</p>"
SHEET = r"""<style>/* marks */ .old, p.gone b {text-decoration: line-through} .unseen {display:none}
.lacks li::before, .neg:before {content: "\2717"} .raised {vertical-align: super}
.fold {display: none} .fold.open {display: block} @media print {.screen {display: none}}</style>"""


def read(source, suffix):
    document = read_bytes(source.encode(), suffix)
    check_blocks(document)
    return document


def page(html):
    document = read(f"{SHEET}<div>{html}</div>{FILLER}", ".html")
    return sentences_of(document)[:-1], [(each.code, each.line) for each in document.warnings]


CELLS = [
    ('<img src="a.png" alt="No">', "No"),
    ('<img src="a.png" title="Not supported">', "Not supported"),
    ('<img src="a.png" alt="Green tick icon">', "✓"),
    ('<img src="a.png" alt="With a licence">', "With a licence"),
    ('<img src="/i/red-cross@2x.3fa9c1d2.png?v=2" alt="">', "✗"),
    ('<img src="cross.png" alt="Lamp">', "✗ Lamp"),
    ('<img src="a.png" alt="❌">', "✗"),
    ("<svg><title>Yes</title><path/></svg>", "Yes"),
    ('<svg aria-label="No"></svg>', "No"),
    ('<svg aria-hidden="true"><use xlink:href="s.svg#icon-close"></use></svg>', "✗"),
    ('<svg class="lucide lucide-check h-4"><path/></svg>', "✓"),
    ('<i class="fa fa-2x fa-check" aria-hidden="true"></i>', "✓"),
    ('<i class="fa-solid fa-circle-xmark"></i>', "✗"),
    ('<i class="fa fa-square-o"></i>', "☐"),
    ('<i class="bi bi-x-lg"></i>', "✗"),
    ('<i class="bi bi-dash"></i>', "–"),
    ('<span class="glyphicon glyphicon-remove"></span>', "✗"),
    ('<span class="material-icons">close</span>', "✗"),
    ('<i class="material-symbols-outlined">check_box_outline_blank</i>', "☐"),
    ('<i class="icon-17" aria-hidden="true"></i><span class="sr-only">No</span>', "No"),
    ('<span aria-hidden="true">✗</span>', "✗"),
    ('<span class="neg"></span>', "✗"),
    ('<font face="Wingdings">û</font>', "✗"),
    ("<span style='font-family:\"Wingdings 2\"'>P</span>", "✓"),
    ('<input type="checkbox" checked disabled>', "☑"),
    ('<input type="radio"> Yes <input type="radio" checked> No', "☐ Yes ☑ No"),
    ("<select><option>Yes</option><option selected>No</option></select>", "No"),
    ('<svg class="icon-check fill-none outline-none"></svg>', "✓"),
    ('<img src="a.png" width="96" alt="No">', "No"),
    ('<i class="fa">&#xf00d;</i>', "✗"),
    ('<input value="No">', "No"),
    ("<s>Yes</s> No", "No"),
    ('<span class="old">Yes</span> No', "No"),
    ('<span style="display:none">Yes</span>No', "No"),
    ('<i class="fa fa-times"></i> Planned', "✗ Planned"),
]


@pytest.mark.parametrize(("cell", "text"), CELLS)
def test_a_cell_gives_its_answer(cell, text):
    table = f"<table><tr><th>Feature<th>Glow<tr><td>Hook<td>{cell}</table>"
    pipes = f"| Feature | Glow |\n|-|-|\n| Hook | {cell} |"
    for source, suffix in ((table, ".html"), (table, ".md"), (pipes, ".md")):
        document = read(f"{SHEET}\n\n{source}", suffix)
        assert rows_of(document) == ["#Feature|#Glow", f"Feature=Hook|Glow={text}"]
        assert {each.code for each in document.warnings} <= {"struck-text"}


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        ("<table><tr><th>A<th>B<tr><td>Hook\n\n<td><img src=p17.png></table>", ".html"),
        ("<table><tr><td>Hook\n\n<td><i class='icon icon-17'></i></table>", ".html"),
        ("<table><tr><td>Hook\n\n<td><i class='bi-check text-muted'></i></table>", ".html"),
        ("| A | B |\n|-|-|\n| Hook | ![](p17.png) |", ".md"),
        (".. list-table::\n\n   * - Hook\n     - |p|\n\n.. |p| image:: p17.png", ".rst"),
    ],
)
def test_an_icon_that_says_nothing_warns(source, suffix):
    assert [(w.code, w.line) for w in read(source, suffix).warnings] == [("unread-mark", 3)]


@pytest.mark.parametrize(
    ("html", "sentences"),
    [
        (
            "<ul><li><i class='fa fa-check'></i>Hook<li><i class='fa fa-times'></i>Lid</ul>",
            ["Hook", "✗ Lid"],
        ),
        ("<ul><li><div><img src=no.svg></div><p>Lid</p></ul>", ["✗ Lid"]),
        ("<ul><li class=not-included>Lid<li class=no-bullet>Hook</ul>", ["✗ Lid", "Hook"]),
        ("<table><tr><td>Lid<td><button><svg aria-label=No></svg></button></table>", ["Lid: No"]),
        ("<table><tr><td><img src=a.png alt='Our logo'><td>It is lit.</table>", ["It is lit."]),
        ("<ul class=lacks><li>Lid</ul>", ["✗ Lid"]),
        ("<ul><li><i class=bi-x></i><b class=sr-only>Not included:</b>Lid</ul>", ["✗ Lid"]),
        ("<div><div>Lid</div><div><img src=no.svg></div></div>", ["Lid: ✗"]),
        ("<label><input type=checkbox> Lid</label>", ["☐ Lid"]),
        ("<table><tr><td>Lid<td class=no></table>", ["Lid: ✗"]),
        ("<a href=x><i class='fa fa-times'></i></a><div class=clear></div>Lid", ["Lid"]),
        ("<input type=checkbox class=nav-toggle><b class=sr-only>Skip it</b>Lid", ["Lid"]),
        ("Click <img src=close.png alt=Delete> twice.", ["Click twice."]),
        ("It takes 50 <font face=Symbol>m</font>s.", ["It takes 50 µs."]),
        ("<p class=unseen>Lid<p class=fold>Hook<p class=screen>Wick", ["Hook", "Wick"]),
        ("2<span class=raised>16</span> turns", ["2^16 turns"]),
        (r"\(2^{n-1}\) turns <code>s/\(a_b\)/</code>", [r"2^(n-1) turns s/\(a_b\)/"]),
        ("<script type=math/tex>10^{-3}</script> s", ["10^-3 s"]),
        (
            "<span><math><semantics><mrow><msup><mn>2</mn><mn>16</mn></msup><mo>−</mo><mfrac>"
            "<mi>n</mi><mn>8</mn></mfrac></mrow><annotation>x</annotation></semantics></math></span>"
            "<span aria-hidden=true>216</span>",
            ["2^16-n/8"],
        ),
    ],
)
def test_marks_outside_tables(html, sentences):
    assert page(html) == (sentences, [])


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("2<sup>32</sup> turns", "2^32 turns"),
        ("2<sup>n−1</sup> turns", "2^(n-1) turns"),
        ("5x10<sup>-3</sup> m<sup>2</sup>", "5x10^-3 m^2"),
        (
            "AES-256<sup>1</sup> and TLS 1.3<sup>2</sup> keys<sup>a</sup>",
            "AES-256 and TLS 1.3 keys",
        ),
        ("SHA-2<sup>3</sup> has 16<sup><a href='#n'>2</a></sup> ports", "SHA-2 has 16 ports"),
        ("the 1<sup>st</sup> Glow<sup>TM</sup> K<sub>a</sub>", "the 1st Glow™ Ka"),
    ],
)
@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_raised_text(markup, text, suffix):
    assert sentences_of(read(f"It has {markup}.", suffix)) == [f"It has {text}."]


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        ("<p>Lit.\n\n<strike>A</strike> <del>B</del>", ".html"),
        ("<p>Lit.\n\n<span style='text-decoration-line:line-through'>A</span><s><p>B</s>", ".html"),
        ("Lit.\n\n~~A\nA~~ <del>B</del>", ".md"),
        ("Lit.\n\n<del>\n\nA\n\n</del>\n\n- ~~B. ~~", ".md"),
        ("Lit.\n\n:strike:`A` :old:`B`\n\n.. role:: old\n   :class: strike", ".rst"),
    ],
)
def test_struck_text_is_left_out_with_one_warning(source, suffix):
    document = read(source, suffix)
    [warning] = document.warnings
    assert (document.text, warning.code, warning.line) == ("Lit.", "struck-text", 3)
    assert "2 places" in warning.message


@pytest.mark.parametrize(
    ("source", "sentences"),
    [
        ("- [x] Hook\n- [ ] Lid\n- [x](a.html) Wick", ["☑ Hook", "☐ Lid", "x Wick"]),
        ("- :x: Lid\n- Hook :heavy_check_mark:", ["✗ Lid", "Hook ✓"]),
        ("At 12:x:00 or :lamp: `:x:`", ["At 12:x:00 or :lamp: :x:"]),
        ("| Lid | :material-close:{ .red } | [x] | ![yes](a.png) |", ["Lid | ✗ | ☑ | yes"]),
        ("Wait <s> seconds for <input>.", ["Wait <s> seconds for <input>."]),
        ("<div hidden>Lid</div>\n\nHook<span hidden> and lid</span>", ["Hook"]),
        (r"Up to $2^{16} \times n_a$ or \(10^3\) or 2^8^.", ["Up to 2^16 × n_a or 10^3 or 2^8."]),
        (r"It is $5 or $6 in $A_B/$C \(once\).", ["It is $5 or $6 in $A_B/$C (once)."]),
    ],
)
def test_markdown(source, sentences):
    assert sentences_of(read(source, ".md")) == sentences


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Lid |n|\n\n.. |n| image:: a.png\n   :alt: No", "Lid ✗"),
        ("Lid |n|\n\n.. |n| image:: img/cross.png\n.. |y| image:: b.png\n   :alt: Yes", "Lid ✗"),
        ("Lid |n|\n\n.. |n| unicode:: 10007", "Lid ✗"),
        ("Lid |n|\n\n.. |n| raw:: html\n\n   <i class='fa fa-times'></i>", "Lid ✗"),
        ("Lid |:x:| :octicon:`check;1em`", "Lid ✗ ✓"),
        (r"2\ :sup:`16` or 2:sup:`8` or :math:`10^{-3}`", "2^16 or 2^8 or 10^-3"),
        (r"AES-256\ :sup:`1` keys", "AES-256 keys"),
    ],
)
def test_restructured_text(source, text):
    assert sentences_of(read(source, ".rst")) == [text]


@pytest.mark.parametrize(
    "name", ["cross-section", "no-border", "fa-2x", "gap-x-2", "user-check", "check-grey", "box"]
)
def test_other_names_are_no_marks(name):
    assert mark_named(name) == ""


def test_tex():
    assert tex_text(r"\frac{n+1}{2^{8}} \leq 40^{\circ}\text{C} \{a\}") == "(n+1)/(2^8) ≤ 40°C {a}"


_PARTS = [cell for cell, _ in CELLS] + ["\n", "\n\n", "|", "-|-", "~~", "$", "^{", "}", "\\", "2"]
_PARTS += [
    "<table>",
    "<tr>",
    "<td>",
    "</table>",
    "<sup>",
    "</sup>",
    "<li>",
    "<div>",
    "<math>",
    SHEET,
]
_PARTS += [
    "<meta content=LibreOffice>",
    "<p>",
    "-\t",
    "<font face=Courier>",
    "<td>octet 1",
    "<td colspan=0>",
]


@given(st.lists(st.sampled_from(_PARTS), max_size=25), st.sampled_from([".html", ".md"]))
def test_any_mixture_gives_sound_blocks(parts, suffix):
    read(FILLER + "".join(parts), suffix)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("16<sup>4</sup> or 256<sup>4</sup> codes", "16^4 or 256^4 codes"),
        ("Up to 64<sup>2</sup> or 32<sup>1</sup> users", "Up to 64 [2] or 32 users"),
        ("Up to 10<sup>[1]</sup> at 50 min<sup>-1</sup>", "Up to 10 at 50 min^-1"),
        ("1010<sub>2</sub>, FF<sub>16</sub>, K<sub>1</sub>", "1010_2, FF_16, K1"),
        ("Signed images \uf0fb", "Signed images ✗"),
        ('Signed images <img src="a.png" alt="Not offered">', "Signed images ✗"),
        ('Signed images <a href="#n"><img src="a.png" alt="No"></a>', "Signed images ✗"),
        ("✔ = supported", "✔ = supported"),
    ],
)
def test_numbers_and_answers_keep_their_meaning(html, text):
    assert page(html)[0] == [text]


@pytest.mark.parametrize(
    ("source", "suffix"), [("80<sub>16</sub>", ".md"), (r"80\ :sub:`16`", ".rst")]
)
def test_a_base_does_not_join_its_number(source, suffix):
    assert read(source, suffix).text == "80_16"


@pytest.mark.parametrize(
    "style", ["color:#FFF", "color: white", "opacity:0", "font-size:0px", "left:-9999px"]
)
def test_text_that_nobody_sees_is_left_out(style):
    assert page(f'<p>Lit.</p><p style="{style}">Signed.</p>')[0] == ["Lit."]


@pytest.mark.parametrize(
    "html",
    [
        '<div style="background:navy"><p style="color:white">Signed.</p></div>',
        '<link rel="stylesheet" href="a.css"><p style="color:white">Signed.</p>',
        '<script src="a.js"></script><p style="opacity:0">Signed.</p>',
        '<div style="font-size:0"><p style="font-size:9pt">Signed.</p></div>',
        '<p style="background-color:white; opacity:0.5">Signed.</p>',
    ],
)
def test_text_that_may_be_seen_stays(html):
    assert page(html)[0] == ["Signed."]


def test_brackets_in_a_pipe_table_are_boxes_only_beside_a_ticked_one():
    table = "| Sign | Meaning |\n|-|-|\n| [ ] | Optional |\n"
    assert sentences_of(read(table, ".md"))[1] == "[ ]: Optional"
    assert sentences_of(read(f"{table}| [x] | Done |", ".md"))[1] == "☐: Optional"


RULER = "| Octets | 8 | 7 | 6 | 5 | 4 | 3 | 2 | 1 |\n" + "|---" * 9 + "|\n"


def test_a_pipe_table_that_draws_bits_gives_fields():
    rows = "| 1 | Kind | | | P | R | R | Mode | |\n| 2 " + "| Length " * 8 + "|\n"
    (found,), warnings = find_layouts(read(RULER + rows, ".md").blocks)
    assert [each.bits for each in found.layout.fields] == [3, 1, 1, 1, 2, 8]
    assert not warnings


def test_a_pipe_table_whose_cells_were_pushed_left_warns():
    document = read(RULER + "| 1 | Kind | Mode | | | | | | |\n", ".md")
    assert [(each.code, each.line) for each in document.warnings] == [("unreadable-figure", 1)]
    assert "1 | Kind | Mode" in sentences_of(document)


def test_a_tabbed_row_keeps_its_blank_answer():
    rows = read("Feature\tSupported\nLogs\tYes\nSigned images\t\n", ".txt").blocks
    assert [cell.text for cell in rows[-1].row.cells] == ["Signed images", ""]
