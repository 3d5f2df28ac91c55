"""A record read from the stored data is what the extensions give."""

from spacy_proto.outputs.record import _sentence, analysis


def test_the_output_is_what_the_extensions_give(sm, lantern):
    doc = sm(lantern)
    doc.spans["sentences"] = [*doc.spans["sentences"], doc.spans["sentences"][3][1:4]]
    assert analysis(doc)["sentences"] == list(map(_sentence, doc.spans["sentences"]))
