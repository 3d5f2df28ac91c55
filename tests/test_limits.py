"""A document that is too dense for the memory is refused with its cause."""

import pytest
from word_xml import p, package, row, table

import spacy_proto
from spacy_proto import ReadError
from spacy_proto.pipeline import store, tokenizer
from spacy_proto.pipeline.components import encoder, head
from spacy_proto.readers import read_bytes
from spacy_proto.readers.common import limits

LAMPS = "".join(f"Lamp {number}q is lit.\n\n" for number in range(100))


@pytest.mark.parametrize(
    ("limit", "things", "suffix", "data"),
    [
        ("MAX_LINES", "lines", ".txt", LAMPS.encode()),
        ("MAX_LINES", "lines", ".html", b"<html>" + b"<p>Lit." * 100),
        ("MAX_LINES", "paragraphs", ".docx", package(p("Lit."), *[p("")] * 100)),
        ("MAX_TAGS", "marks", ".md", b"*lit* " * 100),
    ],
    ids=["text", "html", "word", "markdown"],
)
def test_a_reader_counts(monkeypatch, limit, things, suffix, data):
    assert read_bytes(data, suffix).blocks
    monkeypatch.setattr(limits, limit, 99)
    with pytest.raises(ReadError, match=f"limit of 99 {things}"):
        read_bytes(data, suffix)


@pytest.mark.parametrize("things", ["tokens", "different words", "sentences"])
def test_the_pipeline_counts(monkeypatch, sm, things):
    monkeypatch.setattr(tokenizer, "_LONGEST_PART", 1000)
    monkeypatch.setattr(limits, f"MAX_{things.upper().replace(' ', '_')}", 50)
    with pytest.raises(ReadError, match=f"limit of 50 {things}"):
        sm(spacy_proto.read(LAMPS.replace("q", things[0]).encode(), sm))


def test_a_word_document_may_be_longer_than_any_of_its_tables(monkeypatch):
    monkeypatch.setattr(limits, "MAX_HELD_XML_BYTES", 100_000)
    rows = [row("Lamp", "lit " * 1000)] * 50
    assert len(read_bytes(package(*map(table, rows)), ".docx").blocks) == 50
    with pytest.raises(ReadError, match="100,000 bytes of XML in one table"):
        read_bytes(package(table(*rows)), ".docx")


def test_a_document_that_is_labelled_in_batches_gets_the_same_scores(monkeypatch, sm):
    def scores(doc):
        return [score for each in doc.spans["sentences"] for score in each._.claim.scores.values()]

    whole = scores(sm(LAMPS))
    monkeypatch.setattr(head, "_ITEMS_AT_ONCE", 7)
    monkeypatch.setattr(encoder, "_MOST_KEPT", 20)
    doc = sm(LAMPS)
    assert scores(doc) == pytest.approx(whole, abs=2e-4)
    assert not encoder.encoding_of([doc], "")._known


def test_a_long_text_is_rebuilt_in_pieces(monkeypatch, sm):
    monkeypatch.setattr(store, "_TOKENS_AT_ONCE", 7)
    assert store.text(sm.make_doc(LAMPS)) == LAMPS


@pytest.mark.parametrize(
    "line", ["3." + "1" * 200 + "x  y", "   Length: " + "Wick" * 200 + "!"], ids=["number", "name"]
)
def test_a_long_word_does_not_hang_a_pattern(sm, line):
    border = "   +-+-+-+-+-+-+-+-+\n"
    figure = f"    0 1 2 3 4 5 6 7\n{border}   |    Length     |\n{border}\n"
    text = (
        f"1.  Lamps\n\n{figure}{line}\n\n   Name    Size\n   ----    ----\n   wick    1\n{line}\n"
    )
    (layout,) = sm(spacy_proto.read(text.encode(), sm, "rfc"))._.layouts
    assert [(field.name, field.bits) for field in layout.fields] == [("Length", 8)]
