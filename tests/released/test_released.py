"""Files that a release wrote still open."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_proto.outputs.record import document_record

HERE = Path(__file__).parent
CATEGORIES = [
    *("version", "boolean", "reserved", "enum", "length"),
    *("label", "sequence", "crypto", "data"),
]


def test_a_docbin_of_format_1_opens():
    saved = DocBin().from_disk(HERE / "format-1.spacy")
    (doc,) = saved.get_docs(spacy.blank("en").vocab)
    expected = (HERE / "format-1.json").read_text()
    assert json.loads(json.dumps(document_record(doc, "", "", ""))) == {
        **json.loads(expected),
        "summary": None,
    }
    assert [span.kb_id_ for span in doc.spans["fields"]] == CATEGORIES


def test_a_pipeline_of_format_1_gives_its_scores(lantern):
    folder = HERE
    expected = json.loads((folder / "pipeline-1.json").read_text())
    doc = spacy.load(folder / "pipeline-1", exclude=["tokenizer", "vocab"])(lantern)
    scores = [span._.field.score for span in doc.spans["fields"]]
    assert scores == pytest.approx(expected["fields"], abs=0.001)
    last = list(doc.spans["sentences"])[-3:]
    found = {span._.clean_text: span._.security.scores["security"] for span in last}
    assert found == pytest.approx(expected["security"], abs=0.001)
