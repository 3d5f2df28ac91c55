"""The pipeline lg: trf, with a larger encoder of its own for claims."""

import pytest
import spacy

import spacy_proto
from spacy_proto.runs.fingerprint import fingerprint


@pytest.fixture(scope="module")
def lg():
    return spacy_proto.load("lg")


@pytest.fixture
def encoded(lg, monkeypatch):
    """The texts that the large encoder is given."""
    texts, model = [], lg.get_pipe("proto_claims_encoder").model
    forward = model._func

    def watched(model, batch, is_train):
        texts.extend(batch)
        return forward(model, batch, is_train)

    monkeypatch.setattr(model, "_func", watched)
    return texts


def results(doc):
    sentences = [span._.security for span in doc.spans["sentences"]]
    return sentences, [span.kb_id_ for span in doc.spans["fields"]]


def test_it_is_trf_but_for_claims_and_is_saved_whole(lg, trf, lantern, encoded, tmp_path):
    assert results(lg(lantern)) == results(trf(lantern))
    assert not encoded

    page = (
        b"# Interfaces\n\n- Eight isolated inputs\n\nUnpack the unit. Firmware images are signed."
    )
    doc = lg(spacy_proto.read(page, lg, kind="vendor", name="unit.md"))
    claims = [span._.claim for span in doc.spans["sentences"]]
    assert [claim.label for claim in claims] == ["device", "none", "cybersecurity"]
    assert "Eight isolated inputs\nInterfaces" in encoded
    assert spacy_proto.vet(doc)

    lg.to_disk(tmp_path)
    again = spacy.load(tmp_path)
    doc = again(spacy_proto.read(page, again, kind="vendor", name="unit.md"))
    assert [span._.claim for span in doc.spans["sentences"]] == claims
    assert results(again(lantern)) == results(trf(lantern))
    assert again.meta["name"] == "proto_lg"


def test_a_corpus_run_tells_it_from_trf():
    assert fingerprint("lg", "cpu") != fingerprint("trf", "cpu")
