import csv
import io
import json

import pytest
import spacy
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from spacy.cli.train import train
from spacy.tokens import DocBin
from typer.testing import CliRunner

import spacy_proto
from spacy_proto.cli.commands import app
from spacy_proto.training.papers.abstracts import without_abstract
from spacy_proto.training.papers.summary_scores import score_summaries
from spacy_proto.training.project import read_manifest

FACTS = [
    "The relay forwards each frame to the nearest collector.",
    "A collector stores readings until an operator has fetched them.",
    "Batteries last for about two years under normal load.",
    "Each hub chooses one channel when it first starts.",
    "Lost messages are sent again after a random delay.",
]
BOILERPLATE = [
    'The key words "MUST" and "MAY" in this document are to be interpreted as described in BCP 14.',
    "Copyright (c) 2026 Lantern Works, with all rights reserved.",
    "Distribution of this memo is unlimited.",
]


@pytest.fixture
def rfc(examples):
    return examples / "lantern-protocol.txt"


def summarize(*arguments, stdin=None):
    arguments = ["summarize", *map(str, arguments)]
    return CliRunner().invoke(app, arguments, stdin, catch_exceptions=False)


def test_each_sentence_has_its_place(trained, lantern):
    doc = trained(lantern)
    summary = doc._.summary
    assert len(summary.sentences) == 4
    assert str(summary) == summary.text == " ".join(each.text for each in summary.sentences)
    places = [(s._.clean_text, s._.section, s._.page, s._.line) for s in doc.spans["sentences"]]
    found = [places.index((s.text, s.section, s.page, s.line)) for s in summary.sentences]
    assert found == sorted(set(found))
    assert summary.text.startswith("Lantern carries readings")


@given(st.lists(st.sampled_from(FACTS + BOILERPLATE), max_size=12), st.integers(1, 6))
def test_a_summary_has_no_boilerplate_and_no_repeat(sm, sentences, wanted):
    doc = sm.get_pipe("proto_structure")(sm.make_doc(" ".join(sentences)))
    texts = [each.text for each in sm.get_pipe("proto_summary").summarize(doc, wanted).sentences]
    facts = set(sentences) & set(FACTS)
    assert set(texts) <= facts
    assert len(set(texts)) == len(texts) == min(wanted, len(facts))


def test_a_span_is_summed_up_from_its_own_sentences(sm, lantern):
    doc = sm(lantern)
    whole = doc._.summary
    own = [each for each in doc.spans["sentences"] if each._.section == "4"]
    summary = sm.get_pipe("proto_summary").summarize(doc[own[0].start : own[-1].end], sentences=2)
    assert [each.section for each in summary.sentences] == ["4", "4"]
    assert doc._.summary == whole


def test_it_joins_any_pipeline_and_is_saved(sm, lantern, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_summary", source=sm)
    with pytest.raises(ValueError, match="proto_structure"):
        nlp(lantern)
    nlp.add_pipe("proto_structure", first=True)
    assert nlp("")._.summary.text == ""
    nlp.to_disk(tmp_path)
    data = DocBin(store_user_data=True, docs=[spacy.load(tmp_path)(lantern)]).to_bytes()
    (doc,) = DocBin().from_bytes(data).get_docs(nlp.vocab)
    assert doc._.summary == sm(lantern)._.summary


def test_it_learns_from_gold_summaries_by_spacy_train(rules, tmp_path):
    doc = rules(" ".join(FACTS))
    assert doc._.summary is None
    doc._.summary = FACTS[3]
    DocBin(store_user_data=True, docs=[doc]).to_disk(tmp_path / "gold.spacy")
    overrides = {
        "components.proto_summary.sentences": 1,
        "training.max_steps": 60,
        "training.eval_frequency": 60,
        **dict.fromkeys(["paths.train", "paths.dev"], str(tmp_path / "gold.spacy")),
    }
    train(ROOT / "configs" / "summary.cfg", tmp_path, overrides=overrides)
    nlp = spacy_proto.load(tmp_path / "model-last")
    assert nlp(doc.text)._.summary.text == FACTS[3]
    assert nlp.meta["performance"]["summary_f"] == 1


def test_it_beats_the_introductions_lead_on_unseen_rfcs(sm, rfcs):
    entries = read_manifest(ROOT / "assets" / "manifest.tsv")
    files = [e.file for e in entries if e.kind == "rfc" and e.split == "test" and ".txt" in e.file]
    cases = filter(None, (without_abstract(rfcs / file.split("/")[-1]) for file in files[::6]))
    runs = score_summaries(sm, list(cases), 4, has_published=False)["runs"]
    scores = {run["title"]: run["scores"]["rouge1"] for run in runs}
    assert scores.pop("proto_summary") > max(scores.values()) + 0.02


def test_the_command_prints_the_summary_and_its_sentences(rfc):
    found = json.loads(summarize(rfc, "--sentences", 2, "--format", "jsonl").stdout)
    assert found["source"] == str(rfc)
    assert found["summary"] == " ".join(each["text"] for each in found["sentences"])
    assert [set(each) for each in found["sentences"]] == [
        {"text", "section", "page", "line", "lead_in"}
    ] * 2
    rows = csv.DictReader(io.StringIO(summarize(rfc, "--sentences", 2, "--format", "csv").stdout))
    assert [int(row["line"]) for row in rows] == [each["line"] for each in found["sentences"]]
    assert "Lantern carries readings" in summarize(rfc).stdout


def test_the_command_sums_up_sections(rfc):
    (found,) = json.loads(
        summarize(rfc, "--by-section", "--sentences", 1, "--format", "json").stdout
    )
    assert [each["section"] for each in found["sections"]] == [None, "1", "2", "3", "4"]
    assert found["sections"][-1]["title"] == "Security Considerations"
    assert found["sentences"] == [each["sentences"][0] for each in found["sections"]]
    one = json.loads(summarize(rfc, "--section", "3.", "--format", "jsonl").stdout)
    assert {each["section"] for each in one["sentences"]} == {"3"}
    absent = summarize(rfc, "--section", "9")
    assert absent.exit_code == 1
    assert "no text in a section 9" in absent.stderr


def test_nothing_to_sum_up_is_a_warning_and_a_failure_stops_no_other(tmp_path):
    result = summarize(tmp_path / "absent.txt", "-", "--format", "jsonl", stdin=BOILERPLATE[1])
    assert result.exit_code == 1
    assert json.loads(result.stdout)["summary"] == ""
    assert "no sentence to make a summary of" in result.stderr
    assert summarize("-", "--sentences", 0).exit_code == 2


def test_a_documents_text_stays_text():
    text = "The relay clears \x1b[2J its screen at every start."
    assert "\x1b" not in summarize("-", stdin=text).stdout
    assert "'=SUM" in summarize("-", "--format", "csv", stdin="=SUM(A1) is sent.").stdout
