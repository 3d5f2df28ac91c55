"""Results through spaCy's own operations on a Doc: sentences, merges, JSON, joins and displaCy."""

import json

import pytest
import spacy
import srsly
from spacy import displacy
from spacy.tokens import Doc, DocBin

import spacy_proto
from spacy_proto.outputs.record import analysis

pytestmark = pytest.mark.filterwarnings(r"ignore:\[W102\]")


@pytest.fixture
def docs(sm, lantern, examples):
    beacon = examples.parents[2] / "tests/released/sources/beacon.txt"
    read = (spacy_proto.read(path, sm) for path in (examples / "lantern-gateway.pdf", beacon))
    return [sm(lantern), *sm.pipe(read)]


def results(*docs):
    names = ("claim", "security", "clean_text", "page", "line", "section", "cells", "modalities")
    sentences = [
        [span.text, *map(span._.get, names)] for doc in docs for span in doc.spans["sentences"]
    ]
    # The last first, whose id is from its own Doc.
    fields = [span for doc in docs for span in doc.spans["fields"]][::-1]
    return [(span.text, span.kb_id_, span._.field) for span in fields], sentences


def merge(doc, *spans):
    with doc.retokenize() as retokenizer:
        for span in spans:
            retokenizer.merge(span)


def test_other_sentences_get_the_most_notable_label_within_them(sm, examples):
    doc = spacy_proto.read(examples / "lantern-gateway.pdf", sm)
    doc = sm(spacy.blank("en").add_pipe("sentencizer")(doc))
    claims = [span for span in doc.spans["sentences"] if span._.claim.label == "cybersecurity"]
    assert len(claims) >= 4
    for claim in claims:
        assert claim[0].sent._.claim.label == "cybersecurity"
    assert list(doc.sents)[-1]._.claim.label == "none"


def test_a_span_has_the_keywords_of_the_sentences_that_lie_mostly_in_it(rules):
    doc = rules("A lamp MAY glow at night. It MUST NOT flash. It SHOULD stay quite cool.")
    assert (doc[5:14]._.modalities, doc[:14]._.modality) == (("MUST NOT",), "MUST NOT")
    assert doc[:]._.modalities == ("MAY", "MUST NOT", "SHOULD")
    assert doc[5:8]._.modalities == ("MAY",)


def test_spans_follow_merge_entities(sm, lantern):
    nlp = spacy.blank("en")
    for name in sm.pipe_names:
        nlp.add_pipe(name, source=sm)
    names = ["Lantern Sensor Protocol", "Sequence Number", "Working Group"]
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "X", "pattern": each} for each in names])
    nlp.add_pipe("merge_entities")
    plain, merged = sm(lantern), nlp(lantern)
    assert len(merged) < len(plain)
    assert results(Doc(nlp.vocab).from_bytes(nlp(lantern).to_bytes())) == results(plain)
    assert results(merged) == results(plain)


def test_a_span_from_before_a_merge_is_refused_by_name(sm, lantern):
    doc = Doc(sm.vocab).from_bytes(sm(lantern).to_bytes())
    merge(doc, doc[1:5])
    with pytest.raises(ValueError, match=r"after the span '.*Length.*' was made, and it now"):
        _ = doc.spans["fields"][4]._.field
    assert doc.spans["fields"][4].text == doc.spans["fields"][4]._.field.name == "Length"


def test_bytes_as_n_process_sends_them_give_equal_layouts(docs):
    for doc in docs:
        again = Doc(doc.vocab).from_bytes(doc.to_bytes())
        assert (again._.layouts, again._.proto) == (doc._.layouts, doc._.proto)


def test_json_keeps_labels_and_with_proto_everything(docs):
    for doc in docs:
        whole = json.loads(json.dumps(doc.to_json(underscore=["proto"])))
        again = Doc(spacy.blank("en").vocab).from_json(whole)
        assert (results(again), analysis(again)) == (results(doc), analysis(doc))
    doc = docs[1]
    bare = Doc(doc.vocab).from_json(doc.to_json())
    labels = [[span._.claim.label for span in each.spans["sentences"]] for each in (doc, bare)]
    assert labels[0] == labels[1]
    with pytest.raises(ValueError, match="same text"):
        bare._.proto = docs[0]._.proto


@pytest.mark.parametrize("through", [dict, lambda data: json.loads(srsly.json_dumps(data))])
@pytest.mark.parametrize("also", [[], ["proto"]])
def test_json_keeps_the_extensions_that_it_is_asked_for(docs, through, also):
    def kept(doc):
        labels = [(span._.claim, span._.security) for span in doc.spans["sentences"]]
        return labels, doc._.layouts, doc._.summary

    for doc in docs:
        data = doc.to_json(underscore=["claim", "layouts", *also, "security", "summary"])
        again = Doc(doc.vocab).from_json(through(data))
        assert kept(again) == kept(Doc(doc.vocab).from_bytes(again.to_bytes())) == kept(doc)


def test_joined_docs_keep_their_results(sm, docs):
    before = results(*docs)
    stored = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
    for parts in (docs, list(stored.get_docs(sm.vocab))):
        joined = Doc.from_docs(parts)
        assert results(joined) == results(*parts) == before
        assert joined._.layouts == tuple(each for doc in docs for each in doc._.layouts)
        assert [each.text for each in joined._.blocks] == [x.text for d in docs for x in d._.blocks]
        assert len(joined._.tables) == sum(len(doc._.tables) for doc in docs)
        assert len({span.id_ for span in joined.spans["fields"]}) == len(before[0])


def test_a_joined_part_that_was_never_read_is_not_lost(sm):
    parts = [sm.make_doc("Open the lid."), sm("Keys are signed."), sm(""), sm.make_doc("Shut it.")]
    doc = sm(Doc.from_docs(parts))
    found = [span.text for span in doc.spans["sentences"]]
    assert found == ["Open the lid.", "Keys are signed.", "Shut it."]


def test_displacy_shows_predictions_and_corrections(sm):
    doc = sm("Firmware updates are signed and verified. Open the lid.")
    doc.spans["sentences"][1]._.claim = "corrected"
    page = displacy.render(doc, style="span", options={"spans_key": "claim"})
    assert "cybersecurity" in page and "corrected" in page
