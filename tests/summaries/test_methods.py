"""The extractive and abstractive methods. The only real model is the encoder that `trf` needs."""

import csv
import io
import json

import numpy
import pytest
import torch
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import (
    AutoModelForSeq2SeqLM,
    BartConfig,
    PreTrainedTokenizerFast,
)
from typer.testing import CliRunner

from spacy_proto.cli.commands import app
from spacy_proto.errors import ModelError
from spacy_proto.summaries.clusters import representatives
from spacy_proto.summaries.generating import generate, whole_sentences
from spacy_proto.training.corpus.references import read_references
from spacy_proto.training.papers.clauses import clauses_of
from spacy_proto.training.project import Project

FACTS = [
    "The relay forwards each frame to the nearest collector.",
    "A collector stores readings until an operator has fetched them.",
    "Batteries last for about two years under normal load.",
    "Each hub chooses one channel when it first starts.",
    "Lost messages are sent again after a random delay.",
    "Firmware is signed by its maker and checked at every boot.",
]
SPECIFICATION = f"# 1 Scope\n\n{FACTS[0]}\n\n# 2 Void\n\n# 3 Operation\n\n{' '.join(FACTS)}\n"


@pytest.fixture(scope="module")
def writer(tmp_path_factory):
    """A folder with a BART that reads 48 words, and can only write one, with an escape in it."""
    folder = tmp_path_factory.mktemp("writer")
    specials = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    words = {word: index for index, word in enumerate([*specials.values(), "Lamps\x1b[2J."])}
    backend = Tokenizer(models.WordLevel(words, "<unk>"))
    backend.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    PreTrainedTokenizerFast(tokenizer_object=backend, **specials).save_pretrained(folder)
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 4}
    sizes = {f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()}
    config = BartConfig(vocab_size=len(words), d_model=4, max_position_embeddings=48, **sizes)
    model = AutoModelForSeq2SeqLM.from_config(config)
    model.final_logits_bias = torch.tensor([[0.0, 0, 0, 0, 100]])
    model.save_pretrained(folder)
    return folder


@pytest.fixture
def summarize(sm, monkeypatch, tmp_path):
    """Runs the command on SPECIFICATION, with the pipeline that is already loaded."""
    monkeypatch.setattr("spacy_proto.runs.model.load", lambda name: sm)
    (path := tmp_path / "lamp.md").write_text(SPECIFICATION)
    enabled = sm.pipe_names
    yield lambda *options: CliRunner().invoke(app, ["summarize", str(path), *map(str, options)])
    for name in enabled:
        sm.enable_pipe(name)


class Echo:
    """Keeps what it is asked to sum up."""

    window = 100

    def __init__(self, most_words, answer="It works."):
        self.most_words, self.answer, self.texts = most_words, answer, []

    def fits(self, text):
        return len(text.split()) <= self.most_words

    def write(self, texts, sentences):
        self.texts += texts
        return [self.answer] * len(texts)


def drafts(sm, model, *texts):
    pipe = sm.get_pipe("proto_summary")
    passages = [pipe.passage_of(sm.get_pipe("proto_structure")(sm.make_doc(t))) for t in texts]
    return list(generate(passages, 2, model, pipe.choose_sentences))


def test_each_cluster_gives_its_middle():
    angles = numpy.radians([180, 0, 20, 40, 100, 120, 140])
    vectors = numpy.column_stack([numpy.cos(angles), numpy.sin(angles)])
    assert representatives(vectors, 3) == [0, 2, 5]


@given(st.lists(st.integers(0, 5), min_size=1, max_size=12), st.integers(1, 7))
def test_representatives_are_distinct_and_in_order(kinds, wanted):
    chosen = representatives(numpy.eye(6)[kinds], wanted)
    assert chosen == sorted(chosen) and chosen[0] == 0
    assert len({kinds[index] for index in chosen}) == len(chosen) == min(wanted, len(set(kinds)))


def test_the_encoder_quotes_a_sentence_of_each_topic(sm):
    power = [
        FACTS[2],
        "A battery lasts for less time in the cold.",
        "Old batteries are replaced yearly here.",
    ]
    keys = [FACTS[5], "Firmware that has no valid signature does not boot."]
    text = " ".join([FACTS[0], *power, *keys])
    pipe = sm.get_pipe("proto_summary")
    summary = pipe.summarize(sm(text), 3, method="extractive")
    first, second, third = (each.text for each in summary.sentences)
    assert (first, second in power, third in keys) == (FACTS[0], True, True)
    assert summary.sentences[0].line == 1 and not summary.generated
    assert pipe.summarize(sm(""), method="extractive").text == ""


@pytest.mark.parametrize(
    ("answer", "sentences"),
    [
        ("it sleeps . gNB wakes it .", ("It sleeps.", "gNB wakes it.")),
        (". It sleeps. It sleeps. Then the", ("It sleeps.",)),
        ("It sleeps until\nthe", ("It sleeps until the …",)),
        (" . ", ()),
    ],
)
def test_an_answer_is_cut_into_whole_sentences(answer, sentences):
    assert whole_sentences(answer) == sentences


def test_a_model_reads_all_prose_that_fits_and_never_too_little(sm):
    model, text = Echo(100, "One is. Two is. Three is."), " ".join(FACTS)
    short, empty, whole = drafts(sm, model, FACTS[0], "", f"{text} All rights reserved.")
    assert model.texts == [text]
    assert (short.text, short.generated, empty.text) == (FACTS[0], (), "")
    assert (whole.text, whole.shortened) == ("One is. Two is.", False)


def test_a_long_passage_is_shortened_by_whole_sentences(sm):
    (draft,) = drafts(sm, model := Echo(25), " ".join(FACTS))
    (text,) = model.texts
    assert draft.shortened and model.fits(text)
    assert text == " ".join(each for each in FACTS if each in text) != ""


def test_an_empty_answer_gives_way_to_quotations(sm):
    (draft,) = drafts(sm, Echo(100, ""), " ".join(FACTS))
    assert len(draft.quoted) == 2 and not draft.generated


def test_python_marks_generated_text(sm, writer):
    pipe, doc = sm.get_pipe("proto_summary"), sm(" ".join(FACTS))
    summary = pipe.summarize(doc, method="abstractive", model=writer)
    assert summary.text.startswith("Lamps") and summary.generated and summary.shortened
    assert summary.sentences[0].line is None
    assert not doc._.summary.generated


def test_every_output_marks_generated_text(summarize, writer):
    options = "--by-section", "--method", "abstractive", "--summary-model", writer
    found = json.loads(summarize(*options, "--format", "jsonl").stdout)
    assert (found["method"], found["summary_model"]) == ("abstractive", str(writer))
    marks = [(each["section"], each["generated"]) for each in found["sections"]]
    assert found["generated"] and marks == [("1", False), ("3", True)]
    assert [(each["code"], each["line"]) for each in found["warnings"]] == [
        ("summary-shortened", 9)
    ]
    rows = csv.DictReader(io.StringIO(summarize(*options, "--format", "csv").stdout))
    assert {(row["section"], row["generated"]) for row in rows} == {("1", "False"), ("3", "True")}
    table = summarize(*options).stdout
    assert (
        table.count("of the sentences, not a quotation") == 1
        and "Lamps" in table
        and "\x1b" not in table
    )


def test_a_wrong_method_or_model_is_named(sm, summarize, writer, tmp_path):
    pipe, doc = sm.get_pipe("proto_summary"), sm(FACTS[0])
    with pytest.raises(ValueError, match='not "best"'):
        pipe.summarize(doc, method="best")
    with pytest.raises(ValueError, match="needs the method"):
        pipe.summarize(doc, model=writer)
    with pytest.raises(ModelError, match="needs an encoder"):
        pipe.summarize(doc, method="extractive", model=writer)
    with pytest.raises(ModelError, match="could not be loaded as a sequence-to-sequence model"):
        pipe.summarize(doc, method="abstractive", model=tmp_path)
    assert summarize("--summary-model", writer).exit_code == 2
    result = summarize("--method", "abstractive", "--summary-model", tmp_path)
    assert result.exit_code == 1 and "needs no download" in result.stderr


def test_the_clauses_are_of_held_out_specifications():
    labels = ROOT / "assets" / "labels"
    splits = {(r["spec"], r["split"]) for r in read_references(labels / "3gpp-security.jsonl")}
    for row in read_references(labels / "summaries.jsonl"):
        assert (row["spec"], row["split"]) in splits and row["split"] != "train"


def test_the_clauses_are_read_from_the_mirror(sm, mirror, tmp_path):
    cases = clauses_of(Project(ROOT / "assets", mirror, tmp_path), "dev", sm)
    assert len(cases) == 20 and all(len(case.passage.sentences) > 3 for case in cases)


def test_without_the_mirror_there_is_a_warning(sm, tmp_path, capsys):
    assert clauses_of(Project(ROOT / "assets", tmp_path, tmp_path), "test", sm) == []
    assert "50 clauses are of optional documents" in capsys.readouterr().out
