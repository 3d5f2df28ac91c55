"""The steps of project.yml, and the assets that they read."""

from collections import Counter, defaultdict
from pathlib import Path

import pytest
import torch
from conftest import ROOT
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st
from weasel.util import load_project_config

import spacy_proto
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.pipeline.cues import CONTEXT
from spacy_proto.training.corpus.assets import fetch_assets
from spacy_proto.training.corpus.build import SETS, build_corpus
from spacy_proto.training.corpus.gold import read_examples
from spacy_proto.training.corpus.reading import POOLS, document_rows, place_rows
from spacy_proto.training.corpus.references import make_reference, recover, row_key
from spacy_proto.training.pipelines import distil
from spacy_proto.training.project import Project, read_manifest
from spacy_proto.training.scoring import evaluate, label_scores
from spacy_proto.training.scoring.baseline import fit_tfidf
from spacy_proto.training.scoring.evaluate import evaluate_baseline, evaluate_pipeline, headline

ASSETS = ROOT / "assets"


@pytest.fixture(scope="module")
def paths(mirror, tmp_path_factory, worker_id):
    """Built once for all workers, as it takes over a minute."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "whole project"
    paths = Project(ASSETS, folder / "documents", folder / "corpus")
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "built").exists():
            fetch_assets(ASSETS / "manifest.tsv", paths.documents, mirror)
            build_corpus(paths, share=0.01)
            (folder / "built").touch()
    return paths


@pytest.fixture(autouse=True)
def rough_intervals(monkeypatch):
    monkeypatch.setattr(label_scores, "_RESAMPLES", 10)


def test_labelled_rows_get_their_context_and_the_readers_text(examples):
    contents = document_rows(examples / "lantern-protocol.txt", "rfc")
    sentence = contents.sentences[-1]
    rows = [
        {"text": sentence["text"].upper()},
        {"name": "length", "lines": [47, 49]},
        {"text": "Not in the document."},
    ]
    place_rows(rows, contents)
    assert rows[0]["read"] == sentence["text"]
    assert "heading:securit" in rows[0][CONTEXT].split()
    assert rows[1][CONTEXT].startswith("bits:16 sizes")
    assert rows[2] == {"text": "Not in the document."}


@given(st.integers(0, 500))
def test_a_reference_gives_its_text_back_even_if_it_has_moved(examples, start):
    text = "Sequence Number (16 bits): One more than in the previous Report that this sensor sent."
    row = {"document": "lantern-protocol.txt", "lines": [40, 70], "text": text}
    reference = make_reference(row, "text", examples)
    assert "Report" not in str(reference)
    assert recover({**reference, "start": start}, examples) == text
    assert recover({**reference, "digest": "0" * 12}, examples) is None


def test_no_vendor_is_in_two_splits():
    splits = defaultdict(set)
    for entry in read_manifest(ASSETS / "manifest.tsv"):
        if entry.file.startswith("vendor/"):
            splits[Path(entry.file).name.split("__")[0]].add(entry.split)
    assert {len(found) for found in splits.values()} == {1}


def test_each_step_of_the_workflow_has_its_inputs_and_can_be_skipped():
    project = load_project_config(ROOT, overrides={"vars.gpu": 0})
    assert project["vars"]["version"] == spacy_proto.__version__
    commands = {command["name"]: command for command in project["commands"]}
    made = {"documents": False}
    for name in project["workflows"]["all"]:
        for needed in commands[name]["deps"]:
            is_ours = not needed.startswith(("documents", "corpus", "training", "metrics"))
            assert made.get(needed) or (is_ours and (ROOT / needed).exists()), (name, needed)
        assert commands[name]["outputs"]
        made |= dict.fromkeys(commands[name]["outputs"], True)
    assert commands["train-trf"]["script"][0].endswith("--gpu 0")


def test_the_labels_are_recovered_and_the_splits_share_no_row(paths):
    for name in SETS.keys() - {"field-names", "claims-keyword"}:
        train, test = (paths.load_rows(name, split) for split in ("train", "test"))
        assert len(test) > 400
        assert not set(map(row_key, train)) & set(map(row_key, test))
        sources = [
            {row.get("spec") or row.get("document") for row in rows} for rows in (train, test)
        ]
        assert set.intersection(*sources) <= {None}


def test_distillation_asks_both_teachers_and_leaks_no_row(paths, sm, tmp_path, monkeypatch):
    monkeypatch.setattr(distil, "training_rows", lambda *_: [])  # writing those takes long
    large = spacy_proto.load()
    torch_module(large.get_pipe("proto_claims").model).shift(torch.tensor([0, 0, 99.0, 0]))
    folder = tmp_path / "distilled"
    distil.write_distilled(sm, large, paths, folder, share=0.01)
    hard = Counter(
        sentence._.claim.label
        for example in read_examples(folder / "trf" / "vendor.spacy", 0, sm)
        for sentence in example.reference.spans["sentences"]
    )
    assert set(hard) == {large.get_pipe("proto_claims").labels[2]}
    assert 0 < hard.total() < len(paths.load_rows("vendor", "unlabelled")) / 2
    texts = {
        row_key({"text": sentence._.clean_text})
        for example in read_examples(folder / "sm" / "rfc.spacy", 0, sm)
        for sentence in example.reference.spans["sentences"]
        if len(sentence._.security.scores) == 3
    }
    assert len(texts) == POOLS["rfc"][1] // 100
    assert not texts & set(map(row_key, paths.load_rows("rfc-security", "test")))


def test_the_shipped_pipelines_score_as_their_cards_say(paths, trained):
    figures = headline(evaluate_pipeline(trained, paths, "test"))
    for name in ("fields/link_acc", "claims/claim_binary_acc", "rfc-security/f_security"):
        assert figures[name] == pytest.approx(trained.meta["performance"][name], abs=0.01)
    assert figures["diagrams/field_f"] >= 0.95
    assert figures["diagrams-full/field_f"] >= 0.94
    assert figures["tables-full/field_f"] >= 0.94


def test_the_baseline_is_scored_on_the_same_sets(paths, trf, monkeypatch):
    monkeypatch.setattr(evaluate, "fit_tfidf", lambda rows: fit_tfidf(rows[::8]))
    baseline = headline(evaluate_baseline(paths, "test"))
    for name in ("claims/claim_binary_acc", "diagrams/field_f"):
        assert 0.65 < baseline[name] < trf.meta["performance"][name]
    ceiling = baseline["claims-labelled-again/claim_binary_acc"]
    assert trf.meta["performance"]["claims/claim_binary_acc"] < ceiling < 1
