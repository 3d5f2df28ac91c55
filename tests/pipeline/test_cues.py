"""What a head is told of an item besides its words."""

import pytest
import spacy
from spacy.util import fix_random_seed

import spacy_proto
from spacy_proto.model.layout import Field, Layout, Length, Value
from spacy_proto.pipeline.cues import BEFORE_SURROUNDINGS, CONTEXT, block_contexts, field_contexts
from spacy_proto.readers import read_bytes
from spacy_proto.rows.docs import classify_rows
from spacy_proto.text.lead_ins import lead_in_chains, lead_in_text
from spacy_proto.training.corpus.gold import labelled_docs, read_examples, write_docs

MANUAL = "# 2 Specifications\n\n## 2.1 Radio\n\n- Two antennas\n\n# 3 Contents\n\nTwo antennas\n"


def test_a_block_has_its_kind_heading_and_chapter():
    blocks = read_bytes(MANUAL.encode(), ".md").blocks
    assert [context for _, context in block_contexts(blocks, [None] * len(blocks), "text")] == [
        "kind:text block:bullet heading:radio chapter:specifi",
        "kind:text block:paragraph heading:content chapter:content",
    ]


def surroundings(markdown, kind):
    document = read_bytes(markdown.encode(), ".md")
    lead_ins = map(lead_in_text, lead_in_chains(document.blocks, document.text))
    contexts = block_contexts(document.blocks, lead_ins, kind)
    return [context.partition(BEFORE_SURROUNDINGS)[2] for _, context in contexts]


def test_surroundings_are_the_lead_in_and_for_vendors_the_heading_and_headers():
    table = "| Band | Power | Use |\n| - | - | - |\n| Low | 2 W | AM |\n"
    markdown = f"# Radio\n\nIt has:\n\n- a dial\n\n{table}"
    assert surroundings(markdown, "rfc") == ["", "It has:", "", ""]
    expected = ["Radio", "Radio > It has:", "Radio", "Radio > Band, Power, Use"]
    assert surroundings(markdown, "vendor") == expected


def test_a_field_has_its_width_facts_and_neighbours():
    fields = (
        Field("N", bits=8),
        Field("Spare Bits", bits=8, constant=Value(0)),
        Field("Tune", length_from=Length(field="N", index=0)),
    )
    assert field_contexts(Layout(name="Song", fields=fields)) == [
        "bits:8 sizes before:first after:spare after:bits layout:song",
        "bits:8 zero before:n after:tune layout:song",
        "bits:None sized before:spare before:bits after:last layout:song",
    ]


@pytest.mark.parametrize(
    ("contexts", "width"),
    [(("heading:radio", "heading:content"), 0), (("a | 2.1 Radio", "a | 3 Contents"), 16)],
)
def test_a_head_learns_from_context_and_does_without_it(tmp_path, contexts, width):
    rows = [
        {"text": "Two antennas", CONTEXT: contexts[0], "label": "device"},
        {"text": "Two antennas", CONTEXT: contexts[1], "label": "none"},
    ]
    fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure", config={"kind": "vendor"})
    nlp.add_pipe("proto_encoder")
    model = {"widths": [], "dropouts": [], "context_rows": 999, "surroundings_width": width}
    nlp.add_pipe("proto_claims", config={"model": model})
    write_docs(tmp_path / "rows.spacy", labelled_docs(nlp, "claims", rows * 12))
    examples = list(read_examples(tmp_path / "rows.spacy", 0, nlp))
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.01
    for _ in range(60):
        nlp.update(examples, sgd=optimizer)

    nlp = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    (tmp_path / "manual.md").write_text(MANUAL)
    doc = nlp(spacy_proto.read(tmp_path / "manual.md", nlp))
    assert [sentence._.claim.label for sentence in doc.spans["sentences"]] == ["device", "none"]
    (bare,) = classify_rows(nlp, "claims", [{"text": "Two antennas"}])
    assert bare["scores"]["device"] == pytest.approx(0.5, abs=0.3)
