from html import escape

import pytest
from block_checks import check_blocks, outline, sentences_of
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.errors import ReadError
from spacy_proto.readers import read_bytes
from spacy_proto.readers.html import read_html
from spacy_proto.readers.plain.rfc import parse_rfc

BODY = "<p>The lamp signs its firmware.</p>"


def read(source, kind=None):
    document = read_html(source if isinstance(source, bytes) else source.encode(), kind)
    check_blocks(document)
    return document


def test_a_vendors_page():
    document = read(
        """<html><head><title>Glow 2 | Acme</title><style>p {color: red}</style></head>
        <body class="nav"><header><h1>Acme</h1></header><form><main><header><h1>Glow 2</h1></header>
        <div><div>It <b>sign</b>s its
        firmware<br>at each start.</div>Secure boot<br>Audit log<br>• Two ports</div>
        <h2>2.1 Set-up<a class="headerlink" href="#">¶</a></h2>
        <ul><li><p>Open it<ul><li>Gently</ul><li>Close it</ul>
        <pre>$ glow   --on<br>  <span>ok</span></pre>
        <figure><img src="a.png"><figcaption>Figure 3: Ports</figcaption></figure>
        </main></form><footer>All rights reserved.</footer></body></html><p>Late text."""
    )
    assert (document.kind, document.title) == ("vendor", "Glow 2")
    assert [(b.kind, b.section, b.lines[0].number, b.text) for b in document.blocks] == [
        ("heading", None, 2, "Glow 2"),
        ("paragraph", None, 3, "It signs its firmware at each start."),
        ("paragraph", None, 4, "Secure boot"),
        ("paragraph", None, 4, "Audit log"),
        ("bullet", None, 4, "Two ports"),
        ("heading", "2.1", 5, "2.1 Set-up"),
        ("bullet", "2.1", 6, "Open it"),
        ("bullet", "2.1", 6, "Gently"),
        ("bullet", "2.1", 6, "Close it"),
        ("artwork", "2.1", 7, "$ glow --on ok"),
        ("caption", "2.1", 8, "Figure 3: Ports"),
        ("paragraph", "2.1", 9, "Late text."),
    ]
    assert "$ glow   --on\n  ok" in document.text
    assert [(warning.code, warning.line) for warning in document.warnings] == [
        ("picture-figure", 8)
    ]


@pytest.mark.parametrize(
    "furniture",
    [
        "<script>let a = '<p>Buy</p>'</script>",
        "<noscript>Buy</noscript><template>Buy</template><!-- Buy --><svg><text>Buy</text></svg>",
        "<nav>Buy</nav><div role=navigation>Buy</div><ol class=breadcrumb><li>Buy</ol>",
        "<div id=header>Buy</div><div class='dark site-footer'>Buy</div><aside>Buy</aside>",
        "<div id=cookie-banner>Buy</div><div class=CookieConsent>Buy</div><button>Buy</button>",
        "<p hidden>Buy<p style='DISPLAY: none'>Buy<p aria-hidden=true>Buy<p class=d-none>Buy</p>",
        "<ul><li><a href=a>Buy</a><li><a href=b>Rent</a><li><a href=c>Ask</a></ul>",
    ],
)
def test_furniture_gives_no_sentences(furniture):
    assert sentences_of(read(furniture + BODY)) == ["The lamp signs its firmware."]


@pytest.mark.parametrize(
    "wrapper",
    [
        "<section id=navigation>{}</section>",
        "<div id=session-cookies>{}</div>",
        "<article><aside>{}</aside></article>",
        "<div aria-hidden=true><main>{}</main></div>",
        "<div role=tabpanel hidden>{}</div>",
        "<div class='d-none d-md-block'>{}</div>",
        "<details>{}</details>",
        "<header><h1>Glow</h1>{}</header>",
    ],
)
def test_content_is_not_taken_for_furniture(wrapper):
    assert len(sentences_of(read(wrapper.format(BODY) + BODY))) == 2


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        ("<table><tr><th>Ports:<td>Two<br>or three</table>", ["Ports: Two or three"]),
        ("<table><tr><td>Keys<td><ul><li>RSA<li>ECC</ul></table>", ["Keys: RSA; ECC"]),
        ("<table><tr><td>Life<td><p>10<sup>6</sup> h.<p>Or so.</table>", ["Life: 10^6 h. Or so."]),
        (
            "<table><tr><td rowspan=2>Radio<td>Band<td>2 GHz<tr><td>Cipher<td>AES"
            "<tr><td colspan=2>Mass<td>1 kg</table>",
            ["Radio | Band | 2 GHz", "Radio | Cipher | AES", "Mass: 1 kg"],
        ),
        (
            "<table><tr><th rowspan=2>Login<td>Password<tr><td>Token</table>",
            ["Login: Password", "Login: Token"],
        ),
        (
            "<dl><dt>Ports<dd>Two<dd>Three</dd><div><dt>Mass</dt><dd>1 kg</dd></div></dl>",
            ["Ports: Two", "Ports: Three", "Mass: 1 kg"],
        ),
        ("<div><b class=spec-label>Mass</b><i class=spec-value>1 kg</i></div>", ["Mass: 1 kg"]),
        ("<div role=row><p role=rowheader>Mass<p role=cell>1 kg</div>", ["Mass: 1 kg"]),
    ],
)
def test_a_row_is_whole_with_its_name(source, rows):
    assert outline(read(source)) == [("row", row) for row in rows]


def test_a_long_description_keeps_its_paragraphs():
    document = read(f"<dl><dt>Signing <a href='#s'>¶</a><dd>{BODY * 12}</dl>")
    assert [block.text for block in document.blocks][:2] == [
        "Signing",
        "The lamp signs its firmware.",
    ]


def test_a_layout_table_is_not_data():
    document = read(
        "<table><tr><td><a href=a>Home</a><br><a href=b>Shop</a><br><a href=c>Help</a>"
        f"<td><h2>Glow</h2>{BODY}<table><tr><td>Mass<td>1 kg</table></table>"
        "<table role=presentation><tr><td>Left.<td>Right.</table>"
    )
    assert [each for each in outline(document) if each[0] != "matter"] == [
        ("heading", "Glow"),
        ("paragraph", "The lamp signs its firmware."),
        ("row", "Mass: 1 kg"),
        ("paragraph", "Left."),
        ("paragraph", "Right."),
    ]


def test_a_cover_makes_a_specification():
    source = "<p>3GPP TS 99.001 V1.0.0<h1>1 Scope</h1><p>The lamp shall glow."
    document = read(source)
    assert (document.kind, sentences_of(document)) == ("3gpp", ["The lamp shall glow."])
    assert document.blocks[-1].section == "1"
    assert read(source, "text").kind == "text"


@pytest.mark.parametrize(
    ("declaration", "encoding"),
    [
        ("", "utf-8"),
        ("", "utf-8-sig"),
        ("", "utf-16"),
        ("", "cp1252"),
        ("<meta charset=utf-8>", "cp1252"),
        ("<!-- <meta charset=koi8-r> -->", "utf-8"),
        ("<title>°</title><meta charset='ISO-8859-1'>", "cp1252"),
        ('<meta http-equiv=Content-Type content="text/html; charset=Shift_JIS">', "shift_jis"),
        ('<?xml version="1.0" encoding="windows-1250"?>', "cp1250"),
    ],
)
def test_text_is_decoded_as_declared(declaration, encoding):
    document = read(f"{declaration}<p>“40 °C”".encode(encoding))
    assert (document.text, document.warnings) == ("“40 °C”", ())


def test_a_missing_end_is_reported():
    document = read(b"<head></head>\n<p>Up to 40 \xb0C\n<p>and")
    assert [(w.code, w.line) for w in document.warnings] == [("damaged-file", 3)]


RFC = """<html><head></head><body><table class="ears"><tr><td>RFC 9999</td></tr></table>
<h1 id="title">Lamps</h1><div id="toc"><nav>1. Wicks</nav></div>
<section><h2><a class="section-number">Appendix A. </a><a class="section-name">Wicks</a></h2>
<p>It <span class="bcp14">MUST</span> glow 2<sup>8</sup> times.<a class="pilcrow">¶</a></p>
<dl class="dlParallel"><span id="x"></span><dt>Oil:</dt><dd>Fuel.</dd><dd class="break"></dd></dl>
<ol><li>Fill it.</li></ol><figure><div class="artwork art-svg"><svg><text>x</text></svg></div>
<figcaption><a>Figure 2</a>: <a>A Wick</a></figcaption></figure></section></body></html>"""


def test_carriage_returns_alone_end_lines():
    assert read(RFC.replace("\n", "\r")) == read(RFC)


def test_the_html_of_xml2rfc():
    document = read(RFC)
    assert (document.kind, document.title, document.blocks[-1].section) == ("rfc", "Lamps", "A")
    assert outline(document)[1:] == [
        ("heading", "Appendix A. Wicks"),
        ("paragraph", "It MUST glow 2^8 times."),
        ("paragraph", "Oil: Fuel."),
        ("bullet", "Fill it."),
        ("caption", "Figure 2: A Wick"),
    ]
    [warning] = document.warnings
    assert (warning.code, warning.line) == ("picture-figure", 6)
    assert warning.message.startswith("Figure 2 in section A ")


@pytest.mark.parametrize("frame", ["{}", "<pre>@misc</pre><div class=rfcmarkup>{}</div>"])
def test_the_text_form_in_pre_elements(lantern, frame):
    pages = escape(lantern).replace("MUST", '<a href="#x">MUST</a>').split("\n\f\n")
    page_break = "</pre>\n<hr class='noprint'/><!--NewPage--><pre class='newpage'>"
    source = frame.format(
        f'<span class="pre noprint docinfo">[Docs]</span>\n\n<pre>{page_break.join(pages)}</pre>'
    )
    document, text = read(source), parse_rfc(lantern)
    assert (document.kind, document.title) == ("rfc", text.title)
    assert outline(document) == outline(text)
    for ours, theirs in zip(document.blocks, text.blocks, strict=True):
        line = ours.lines[-1]
        assert line.page == theirs.lines[-1].page
        assert (
            escape(line.text.split()[-1].split("MUST")[-1]) in source.split("\n")[line.number - 1]
        )


def test_a_page_that_quotes_an_rfc_is_not_one():
    quote = "<pre>Network Working Group\nRequest for Comments: 9999</pre>"
    assert read(BODY * 5 + quote).kind == "vendor"


@pytest.mark.parametrize("tag", ["div", "font", "ul", "blockquote", "dl", "section", "sup"])
def test_deep_nesting_is_read_or_refused(tag):
    assert "glow" in read(f"<{tag}>" * 250 + "glow").text
    for depth in (300, 3000):
        with pytest.raises(ReadError, match="nested deeper"):
            read(f"<{tag}>" * depth + "glow")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n", "empty"),
        (b"<!-- nothing -->", "no text"),
        (b"<div id=app></div><script>start()</script>", "no text"),
        (b"<meta charset=lamp-8><p>a", "unknown encoding"),
        (b"<meta charset=hex><p>a", "unknown encoding"),
        (bytes(range(256)) * 4, "not UTF-8"),
        (RFC.encode()[:-60], "truncated"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_in_one_line(data, cause):
    with pytest.raises(ReadError, match=cause) as caught:
        read_bytes(data, ".html")
    assert "\n" not in str(caught.value)


_TAGS = "p div br li ul table tbody tr td th dl dt dd pre h2 b caption section figure sup"
_SOUP = [f"<{end}{tag}>" for tag in _TAGS.split() for end in ("", "", "/")]
_SOUP += ["\n", "\r", "\0", "• ", "&nbsp;", "<td rowspan=3 colspan=2>", "<table role=none>"]


@given(st.lists(st.sampled_from([*_SOUP, *["{}"] * 30]), max_size=60), st.booleans())
def test_tag_soup_loses_no_word(parts, as_rfc):
    words = [f"w{index}x" for index in range(parts.count("{}"))]
    opening = '<dl id="identifiers"></dl><h1 id="title">Lamps</h1>' if as_rfc else BODY
    document = read(opening + "".join(parts).format(*words))
    assert as_rfc or all(word in document.text for word in words)
