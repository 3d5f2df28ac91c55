"""The rule components and the extensions, in a user's own pipeline."""

import dataclasses
import io

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Example

import spacy_proto
from spacy_proto.pipeline import store

FLAGS = """\
The and/or|xor choice stays one token.

 0 1 2 3 4 5 6 7
+-+-+-+-+-+-+-+-+
|U|A| |P| Count |
+-+-+-+-+-+-+-+-+
"""


def sentence_with(doc, words):
    return next(span for span in doc.spans["sentences"] if words in span._.clean_text)


def test_fields_have_offsets_widths_and_descriptions(rules, lantern):
    doc = rules(lantern)
    assert doc.text == lantern
    assert (doc._.kind, doc._.title) == ("rfc", "The Lantern Sensor Protocol")
    (layout,) = doc._.layouts
    assert (layout.name, layout.figure, layout.section, layout.page) == (
        "Report Message",
        "1",
        "2",
        1,
    )
    assert [(field.name, field.offset, field.bits) for field in layout.fields] == [
        ("Version", 0, 4),
        ("A", 4, 1),
        ("Rsvd", 5, 3),
        ("Type", 8, 8),
        ("Length", 16, 16),
        ("Sensor ID", 32, 16),
        ("Sequence Number", 48, 16),
        ("Authentication Tag", 64, 64),
        ("Readings", 128, None),
    ]
    assert [span._.field for span in doc.spans["fields"]] == list(layout.fields)
    over_pages = layout.fields[6].description
    assert over_pages.text.endswith("previous Report that this sensor sent.")
    assert lantern.split("\n")[over_pages.line - 1].lstrip().startswith("Sequence Number")


def test_results_are_frozen(rules, lantern):
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules(lantern)._.layouts[0].fields[0].bits = 5


def test_a_sentence_over_a_page_break_is_whole_and_clean(rules, lantern):
    sentence = sentence_with(rules(lantern), "previous Report")
    assert "[Page 1]" in sentence.text
    assert sentence._.clean_text.endswith("previous Report that this sensor sent.")
    assert sentence[1:]._.clean_text.endswith("previous Report that this sensor sent.")
    assert (sentence._.page, sentence[-2:]._.page) == (1, 2)


def test_sentences_have_places_and_keywords(rules, lantern):
    doc = rules(lantern)
    sentence = sentence_with(doc, "discard")
    assert (sentence._.section, sentence._.page, sentence._.modality) == ("4", 2, "MUST")
    assert "discard" in lantern.split("\n")[sentence._.line - 1]
    assert sentence._.security is sentence._.claim is sentence._.field is None
    assert not any("+-+" in span.text for span in doc.spans["sentences"])
    assert {span.start for span in doc.spans["sentences"]} <= {sent.start for sent in doc.sents}


def test_each_flag_has_a_span_and_prose_tokens_are_left_alone(rules):
    doc = rules(FLAGS)
    assert [span.text.strip("| ") for span in doc.spans["fields"]] == ["U", "A", "", "P", "Count"]
    assert len({(span.start, span.end) for span in doc.spans["fields"]}) == 5
    prose = rules.make_doc(FLAGS.split("\n")[0])
    assert [token.text for token in doc[: len(prose)]] == [token.text for token in prose]
    assert doc.copy()._.layouts == doc._.layouts


def test_running_twice_changes_nothing(rules, lantern):
    doc = rules(lantern)
    once = doc.to_bytes()
    assert rules(doc).to_bytes() == once


def test_earlier_annotations_are_kept():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "THING", "pattern": "Count"}])
    nlp.add_pipe("span_ruler").add_patterns([{"label": "NUMBER", "pattern": "Count"}])
    nlp.add_pipe("proto_structure")
    doc = nlp(FLAGS)
    assert [(span.text, span.label_) for span in doc.spans["ruler"]] == [("Count", "NUMBER")]
    assert [(entity.text, entity._.line) for entity in doc.ents] == [("Count", 5)]
    assert len(list(doc.sents)) == 2


@pytest.mark.parametrize("text", ["", " ", "\n\f\n"])
def test_both_groups_exist_on_an_empty_doc(trained, text):
    doc = trained(text)
    assert (len(doc.spans["sentences"]), len(doc.spans["fields"])) == (0, 0)
    assert doc._.layouts == ()


def test_extensions_are_empty_on_a_doc_that_we_never_saw(rules):
    doc = rules.make_doc("Two\nlines")
    assert (doc._.kind, doc._.layouts, doc._.warnings, doc[:]._.page) == (None, (), (), None)
    assert doc[:]._.clean_text == "Two lines"


@given(st.text(alphabet="+-|! \n\f\r\t01aB.é", max_size=200))
def test_any_text_is_kept_and_can_be_copied(rules, text):
    doc = rules(text)
    assert doc.copy().text == text
    assert all(span._.clean_text for span in doc.spans["sentences"])


def test_the_kind_can_be_set():
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure", config={"kind": "3gpp"})
    doc = nlp("The UE shall not reply.")
    assert doc.spans["sentences"][0]._.modality == "SHALL NOT"
    with pytest.raises(ValueError, match="rfc, 3gpp, vendor, text"):
        nlp.add_pipe("proto_structure", name="other", config={"kind": "novel"})


def test_read_names_the_cause(rules, tmp_path):
    with pytest.raises(spacy_proto.ReadError, match="no such file"):
        spacy_proto.read(tmp_path / "absent.txt", rules)


@pytest.mark.parametrize("name", ["lantern-gateway.pdf", "lantern-protocol.txt"])
def test_read_takes_bytes_and_file_objects(rules, examples, name):
    path = examples / name
    blocks = spacy_proto.read(path, rules)._.blocks
    with path.open("rb") as binary:
        docs = [spacy_proto.read(each, rules) for each in (path.read_bytes(), binary)]
    assert [doc._.blocks for doc in docs] == [blocks, blocks]
    assert [doc.user_data.get("source") for doc in docs] == [None, str(path)]


def test_read_takes_open_text_and_a_name(rules, examples):
    doc = spacy_proto.read(io.StringIO("# Café\n\nIt *glows*."), rules, name="lamp.md")
    assert [block.text for block in doc._.blocks] == ["Café", "It glows."]
    page = '<html><meta charset="windows-1252"><p>Café</p></html>'
    assert spacy_proto.read(io.StringIO(page), rules).text == "Café"
    with pytest.raises(spacy_proto.ReadError, match='"rb"'):
        spacy_proto.read(io.TextIOWrapper(io.BytesIO(b"%PDF-\xff"), "utf-8"), rules)


def test_a_doc_of_format_2_opens(rules, lantern):
    doc = rules(lantern)
    old = doc.copy()
    old.user_data = {"spacy_proto": doc._.proto | {"format": 2}}
    assert (old._.layouts, old._.proto) == (doc._.layouts, doc._.proto)
    assert old.user_data.keys() == doc.user_data.keys()


def test_read_is_not_bound_by_max_length(examples):
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    nlp.max_length = 10
    doc = nlp(spacy_proto.read(examples / "lantern-gateway.pdf", nlp))
    assert sentence_with(doc, "Input voltage")._.page == 2


def test_the_rule_components_score(rules, lantern):
    gold = rules(lantern)
    store.get(gold)["layouts"][0]["fields"][0]["bits"] = 5
    scores = rules.evaluate([Example(rules.make_doc(lantern), gold)])
    assert scores["proto_sentences_f"] == 1
    assert scores["proto_fields_f"] == pytest.approx(8 / 9)


def test_a_byte_order_mark_hides_no_sentence(rules):
    doc = rules("\ufeffKeys MUST be secret.")
    (sentence,) = doc.spans["sentences"]
    assert (sentence._.modality, sentence._.clean_text) == ("MUST", "Keys MUST be secret.")


def test_a_part_of_a_doc_does_not_inherit_its_offsets(rules, lantern):
    doc = rules(lantern)
    assert doc.spans["sentences"][5].as_doc(copy_user_data=True)[:]._.line is None


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_line_ends_change_nothing(rules, lantern, tmp_path, newline):
    (tmp_path / "rfc.txt").write_bytes(lantern.replace("\n", newline).encode("utf-8-sig"))
    assert (
        rules(spacy_proto.read(tmp_path / "rfc.txt", rules))._.layouts == rules(lantern)._.layouts
    )


def test_a_label_that_would_never_be_learnt_is_refused(rules, lantern):
    doc = rules(lantern)
    with pytest.raises(ValueError, match='kind "rfc"'):
        doc.spans["sentences"][0]._.claim = "device"
