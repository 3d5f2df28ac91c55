"""The XML and the HTML of published RFCs say what their text does."""

from collections import Counter
from dataclasses import asdict

import pytest
from block_checks import check_blocks, sentences_of

from spacy_proto.layouts import find_layouts
from spacy_proto.readers.html import read_html
from spacy_proto.readers.plain.rfc import parse_rfc
from spacy_proto.readers.xml2rfc import read_xml2rfc

FORMS = [f"xml/rfc{number}.xml" for number in (8754, 8926, 8966, 9000, 9260, 9293)]
FORMS += [f"html/rfc{number}.html" for number in (9000, 9260, 9293)]
_PLACES = ("page", "line", "first_line", "last_line")


@pytest.fixture(scope="module", params=FORMS)
def forms(request, mirror, rfcs):
    path = mirror / "rfc" / request.param
    document = (read_xml2rfc if path.suffix == ".xml" else read_html)(path.read_bytes(), None)
    return document, parse_rfc((rfcs / f"{path.stem}.txt").read_text("utf-8-sig")), path


def layouts_of(document):
    def without_places(pairs):
        return {name: value for name, value in pairs if name not in _PLACES}

    found, _ = find_layouts(document.blocks)
    return [asdict(placed.layout, dict_factory=without_places) for placed in found]


def geometry(layout):
    fields = [(field["name"], field["offset"], field["bits"]) for field in layout["fields"]]
    return layout["figure"], layout["section"], fields


def test_the_outline_is_the_same(forms):
    document, text, _ = forms
    check_blocks(document)
    assert (document.kind, document.title, document.warnings) == ("rfc", text.title, ())
    for kind in ("heading", "caption"):
        ours, theirs = (
            [(b.section, b.text) for b in each.blocks if b.kind == kind and b.section]
            for each in (document, text)
        )
        assert ours == theirs


def test_nearly_all_sentences_are_the_same(forms):
    ours, theirs = (Counter(sentences_of(each)) for each in forms[:2])
    assert (ours & theirs).total() >= 0.96 * ours.total()
    assert (ours & theirs).total() >= 0.95 * theirs.total()


def test_the_layouts_are_the_same(forms):
    ours, theirs = map(layouts_of, forms[:2])
    assert list(map(geometry, ours)) == list(map(geometry, theirs))
    if forms[2].stem == "rfc9293":
        assert ours == theirs


def test_a_diagram_is_on_its_line_of_the_source(forms):
    document, _, path = forms
    source = path.read_text("utf-8").split("\n")
    lines = [line for block in document.blocks for line in block.lines if "+-+-+" in line.text]
    assert all("+-+-+" in source[line.number - 1] for line in lines if line.number)
