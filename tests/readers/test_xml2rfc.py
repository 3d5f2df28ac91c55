from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from block_checks import check_blocks, outline, rows_of, sentences_of
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.errors import ReadError
from spacy_proto.layouts import find_layouts
from spacy_proto.readers import read_bytes
from spacy_proto.readers.xml2rfc import read_xml2rfc

HEADER = """<figure anchor="wick"><name>Wick Header</name><artwork><![CDATA[
 0                   1
 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5
+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
|     Flame     |      Oil      |
+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
]]></artwork>
</figure>
"""


def draft(body, back="", doctype=""):
    return (
        f'{doctype}<rfc xmlns:xi="http://www.w3.org/2001/XInclude"><front><title>Lamps</title>'
        f"</front><middle><section anchor='one'><name>Wicks</name>{body}</section></middle>"
        f"<back>{back}</back></rfc>"
    ).encode()


def read(body, back="", doctype=""):
    document = read_xml2rfc(draft(body, back, doctype), None)
    check_blocks(document)
    return document


def places(document):
    return [(warning.code, warning.line) for warning in document.warnings]


def test_a_drafts_sections_figures_and_tables_are_counted():
    document = read(
        '<figure><artwork>a-b</artwork></figure><section title="Trimming">'
        '<figure title="Scissors"><artwork>8X</artwork></figure>'
        '<texttable title="Oils"><ttcol>Code</ttcol><ttcol>Oil</ttcol><c>1</c><c>Olive</c>'
        "</texttable></section>",
        '<references title="Normative References"><reference anchor="OIL"><front>'
        '<title>On Oil</title></front></reference></references><references title="Other"/>'
        '<section title="Soot"><section title="Smoke"/></section>'
        '<section numbered="false"><name>Thanks</name><t>To all.</t></section>',
    )
    assert (document.kind, document.title) == ("rfc", "Lamps")
    assert [
        (block.kind, block.section, block.text)
        for block in document.blocks
        if block.kind not in ("artwork", "row")
    ] == [
        ("heading", None, "Lamps"),
        ("heading", "1", "1. Wicks"),
        ("heading", "1.1", "1.1. Trimming"),
        ("caption", "1.1", "Figure 1: Scissors"),
        ("caption", "1.1", "Table 1: Oils"),
        ("heading", "2", "2. References"),
        ("heading", "2.1", "2.1. Normative References"),
        ("matter", "2.1", "[OIL] On Oil"),
        ("heading", "2.2", "2.2. Other"),
        ("heading", "A", "Appendix A. Soot"),
        ("heading", "A.1", "A.1. Smoke"),
        ("heading", None, "Thanks"),
        ("paragraph", None, "To all."),
    ]
    header, row = (block.row for block in document.blocks if block.row)
    assert header.is_header
    assert [(cell.header, cell.text) for cell in row.cells] == [("Code", "1"), ("Oil", "Olive")]
    ranks = [block.level for block in document.blocks if block.kind == "heading"]
    assert ranks == [1, 1, 2, 1, 2, 2, 1, 2, 1]


@pytest.mark.parametrize(("version", "number"), [("2", 1), ("3", 3)])
def test_version_3_counts_bare_figures_too(version, number):
    body = (
        '<figure><artwork>a-b</artwork></figure><figure anchor="a" suppress-title="true">'
        f'<artwork>c-d</artwork></figure>{HEADER}<t>See <xref target="wick"/>.</t>'
    )
    document = read_xml2rfc(draft(body).replace(b"<rfc", f'<rfc version="{version}"'.encode()))
    assert sentences_of(document) == [f"See Figure {number}."]
    assert find_layouts(document.blocks)[0][0].layout.figure == str(number)


def test_a_table_keeps_empty_and_merged_cells():
    document = read(
        '<table><thead><tr><td>Oil</td><th colspan="2">Use</th></tr></thead><tbody>'
        '<tr><td rowspan="2">Olive</td><td/><td>Lamps</td></tr>'
        "<tr><td>Food</td><td/></tr></tbody></table>"
    )
    assert rows_of(document) == [
        "#Oil|#Use",
        "Oil=Olive|Use=|Use=Lamps",
        "Oil=^Olive|Use=Food|Use=",
    ]


@pytest.mark.parametrize(
    ("style", "label"),
    [("%o:", "13:"), ("[%x]", "[b]"), ("0x%X", "0xB"), ("R%I", "RXI"), ("%p%d:", "1.11:")],
)
def test_list_formats(style, label):
    document = read(f'<ol><li>Do:<ol type="{style}" start="11"><li>Trim.</li></ol></li></ol>')
    assert document.blocks[-1].text == f"{label} Trim."


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<bcp14>MUST\n NOT</bcp14>", "MUST NOT"),
        ('<xref target="one"/>', "Section 1"),
        ('<xref target="one" format="counter"/>', "1"),
        ('<xref target="one" format="title"/>', "Wicks"),
        ('<xref target="one">wicks</xref>', "wicks (Section 1)"),
        ('<xref target="one" format="none">wicks</xref>', "wicks"),
        ('<xref target="soot"/>', "Appendix A"),
        ('<xref target="wick"/>', "Figure 1"),
        ('<xref target="OIL"/>', "[FUEL]"),
        ('<xref target="OIL" derivedContent="7"/>', "[7]"),
        ('<xref target="RFC9999">the rules</xref>', "the rules [RFC9999]"),
        ('<xref target="OIL" section="2.1"/>', "Section 2.1 of [FUEL]"),
        ('<xref target="OIL" section="B" sectionFormat="comma"/>', "[FUEL], Appendix B"),
        ('<relref target="OIL" section="2" displayFormat="parens"/>', "[FUEL] (Section 2)"),
        ('<xref target="OIL" section="2" sectionFormat="bare"/>', "2"),
        ('<eref target="https://a.example">here</eref>', "here (https://a.example)"),
        ("2<sup>16</sup> x<sub>n+1</sub>", "2^16 x_(n+1)"),
        ('<em>a</em> <spanx style="verb">b</spanx><cref>no</cref><!-- no -->c', "_a_ bc"),
        ("<u>°</u>", '"°" (DEGREE SIGN, U+00B0)'),
        ('<u format="{num} or {char}">°</u>', "U+00B0 or °"),
        ('<contact fullname="Al Lamp"/>', "Al Lamp"),
        ("a&nbsp;b&nbhy;c &amp;lt;", "a b-c &lt;"),
    ],
)
def test_inline_markup_reads_as_in_the_text_form(markup, text):
    back = (
        '<displayreference target="OIL" to="FUEL"/><references><reference anchor="OIL"/>'
        '</references><section anchor="soot"/>'
    )
    document = read(f"<t>See {markup}, then.</t>{HEADER}", back)
    assert sentences_of(document) == [f"See {text}, then."]
    assert not document.warnings


@pytest.mark.parametrize(
    "entries",
    [
        "<dl>\n<dt>Flame:</dt>\n<dd>How hot it is.</dd>\n"
        "<dt>Oil:</dt>\n<dd>What is left.</dd></dl>",
        '<dl newline="true">\n<dt>Flame:</dt>\n<dd><t>How hot it is.</t></dd>\n'
        "<dt>Oil:</dt>\n<dd>What is left.</dd></dl>",
        '<t><list style="hanging">\n<t hangText="Flame:">How hot it is.</t>\n'
        '<t hangText="Oil:"><vspace/>What is left.</t></list></t>',
    ],
)
def test_definitions_describe_fields(entries):
    [placed], _ = find_layouts(read(f"\n{HEADER}\n{entries}\n\n<t>Lamps glow.</t>").blocks)
    layout = placed.layout
    assert (layout.name, layout.figure, layout.section) == ("Wick Header", "1", "1")
    assert [(field.name, field.bits, field.description.text) for field in layout.fields] == [
        ("Flame", 8, "Flame: How hot it is."),
        ("Oil", 8, "Oil: What is left."),
    ]
    assert layout.last_line == 7


def test_lists_code_and_typed_notes():
    document = read(
        '<t>Do this:<list style="symbols"><t>Fill it.<list style="letters"><t>Slowly.</t></list>'
        '</t></list>Then rest.</t><ol type="REQ%d:" start="4"><li>It glows.</li></ol>'
        "<sourcecode>This is the code that is in the lamp.</sourcecode>"
        "<artwork>[lamp]--&gt;[wall]\n\nThis is a note on the lamp in the wall.</artwork>"
    )
    assert outline(document)[2:] == [
        ("paragraph", "Do this:"),
        ("bullet", "Fill it."),
        ("bullet", "Slowly."),
        ("paragraph", "Then rest."),
        ("paragraph", "REQ4: It glows."),
        ("artwork", "This is the code that is in the lamp."),
        ("artwork", "[lamp]-->[wall]"),
        ("paragraph", "This is a note on the lamp in the wall."),
    ]
    assert [block.level for block in document.blocks if block.kind == "bullet"] == [1, 2]


def test_wrapping_joins_no_words():
    text = " ".join(["pre- and post-"] * 30) + " end."
    assert sentences_of(read(f"<t>{text}</t>")) == [text]


def test_an_artset_gives_its_ascii_form_and_a_picture_a_warning():
    svg = (
        '<artwork type="svg"><svg xmlns="http://www.w3.org/2000/svg"><text>x</text></svg></artwork>'
    )
    document = read(
        f'<artset>{svg}<artwork type="ascii-art">[lamp]</artwork></artset>\n'
        f'<figure anchor="f">{svg}</figure>\n<artwork src="lamp.png"/>\n<sourcecode src="a.c"/>'
    )
    assert outline(document)[2:] == [("artwork", "[lamp]"), ("caption", "Figure 1")]
    assert places(document) == [("picture-figure", 2), ("picture-figure", 3), ("unread-include", 4)]
    assert document.warnings[0].message.startswith("Figure 1 in section 1 ")


@pytest.mark.parametrize("padding", [0, 70_000])
def test_lines_are_those_of_the_source(padding):
    document = read("\n" * padding + "<!-- a\nb -->\n<t>\nOne.</t>\n<artwork>\n+-+\n|a|</artwork>")
    numbers = [line.number - padding for block in document.blocks[2:] for line in block.lines]
    assert numbers == [4, 6, 7]


def test_entities_of_the_file_are_expanded_and_others_reported():
    doctype = '<!DOCTYPE rfc [<!ENTITY nbsp "&#160;"><!ENTITY m "<bcp14>MUST</bcp14>&nbsp;glow">]>'
    document = read(
        "<t>It &m;.</t>\n<t>A &dim;.</t><artwork><![CDATA[&x;]]></artwork>", "", doctype
    )
    assert sentences_of(document) == ["It MUST glow.", "A &dim;."]
    assert document.blocks[-1].text == "&x;"
    assert places(document) == [("unresolved-entity", 2)]


@pytest.fixture
def watched_url():
    """A URL on loopback, and the requests that were made to it."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}", requests
        httpd.shutdown()


def test_nothing_outside_the_file_is_loaded(tmp_path, watched_url):
    url, requests = watched_url
    (tmp_path / "text").write_text("LEAKED")
    (tmp_path / "dtd").write_text('<!ENTITY inner "LEAKED">')
    for base in (tmp_path.as_uri(), url):
        doctype = (
            f'<!DOCTYPE rfc SYSTEM "{base}/dtd" [<!ENTITY outer SYSTEM "{base}/text">'
            f'<!ENTITY % more SYSTEM "{base}/dtd">%more;]>'
        )
        body = (
            f'<t>&outer;\n&inner;</t>\n<xi:include href="{base}/text" parse="text"/>\n'
            f'<?rfc include="{base}/text"?>'
        )
        back = f'<references>&outer;<xi:include href="{base}/text"/></references>'
        document = read(body, back, doctype)
        assert "LEAKED" not in document.text
        assert places(document) == [
            ("unread-include", 1),
            ("unresolved-entity", 2),
            ("unread-include", 3),
            ("unread-include", 4),
        ]
        # In UTF-16 the parser meets the references itself.
        with pytest.raises(ReadError, match="not defined"):
            read_xml2rfc(draft(body, back, doctype).decode().encode("utf-16"), None)
    assert not requests


_NESTED = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<rfc/>", "no text"),
        (b"<catalog><t>Lamps</t></catalog>", "not an RFC.*<catalog>"),
        (draft("<t>Lamps glow.</t>")[:-30], "truncated"),
        (b"\x89PNG\r\n\0", "not well-formed"),
        (draft("<t>" * 300 + "</t>" * 300), "nested deeper"),
        (draft("&a10;", "", f'<!DOCTYPE rfc [<!ENTITY a0 "ha">{_NESTED}]>'), "entities expand"),
        (draft("&a;" * 9000, "", f'<!DOCTYPE rfc [<!ENTITY a "{"a" * 99999}">]>'), "expand"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_in_one_line(data, cause):
    with pytest.raises(ReadError, match=cause) as caught:
        read_xml2rfc(data, None)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("tag", ["section", "t", "list", "dl", "figure", "em", "xref", "aside"])
def test_the_deepest_nesting_that_is_allowed_reads(tag):
    assert "glow" in read(f"<{tag}>" * 250 + "<t>glow</t>" + f"</{tag}>" * 250).text


_TAGS = "section name t list ul ol li dl dt dd figure artwork artset table tr td texttable c xref"
_ATTRIBUTES = ['target="one"', 'style="hanging"', 'indent="99999"', 'start="0"', 'type="%i"']
_ATTRIBUTES += ['colspan="9"', 'rowspan="²"', 'title="a&#10;b"', 'section="?"', 'src="x"', ""]
_markup = st.recursive(
    st.sampled_from(["", "\n", " ", "Lamp. ", "a-", "1.", "&x;", "&#x2028;", "<br/>", "<sup/>"]),
    lambda inner: st.builds(
        lambda tag, attribute, parts: f"<{tag} {attribute}>{''.join(parts)}</{tag}>",
        st.sampled_from(_TAGS.split()),
        st.sampled_from(_ATTRIBUTES),
        st.lists(inner, max_size=4),
    ),
)


@given(_markup)
def test_any_tree_gives_sound_blocks(body):
    read(body)


def test_a_real_draft_has_the_header_of_its_rfc(mirror):
    forms = ("drafts/draft-ietf-tcpm-rfc793bis-27.xml", "xml/rfc9293.xml")
    documents = [read_xml2rfc((mirror / "rfc" / form).read_bytes(), None) for form in forms]
    drafted, published = (find_layouts(each.blocks)[0][0].layout for each in documents)
    assert (drafted.figure, drafted.section) == ("1", "3.1")
    assert [(f.name, f.bits) for f in drafted.fields] == [
        (f.name, f.bits) for f in published.fields
    ]
    assert all(field.description for field in drafted.fields)
    assert not documents[0].warnings


def test_an_empty_file_is_refused():
    with pytest.raises(ReadError, match="empty"):
        read_bytes(b" \n", ".xml")
