"""The steps of project.yml, with every config, on encoders small enough for a few quick steps."""

import csv
import json
import re
import shlex
import shutil
from itertools import product

import pytest
import spacy
import torch
from conftest import ROOT
from safetensors.torch import load_file
from spacy.cli.train import train
from transformers import AutoConfig, AutoModel, AutoModelForMaskedLM, AutoTokenizer
from typer.testing import CliRunner
from weasel.util import load_project_config

from spacy_proto.ml.masked import MaskedModel
from spacy_proto.training.__main__ import app
from spacy_proto.training.corpus.gold import labelled_docs, write_docs
from spacy_proto.training.project import ProjectError

ENCODERS = {
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
    "bert-base": "google-bert/bert-base-uncased",
    "roberta-base": "FacebookAI/roberta-base",
}
OTHER_MODELS = {"cased": "google-bert/bert-base-cased", "gpt2": "openai-community/gpt2"}
SHORTER = {
    "epochs": 1,
    "range_steps": 4,
    "seeds": 1,
    "steps": 4,
    "eval_frequency": 2,
    "rows": 64,
    "components.proto_linker.model.hidden_width": 8,
}
THINGS = ["relay", "meter", "valve", "probe", "pump", "gate", "drive", "panel", "tank", "switch"]
SENTENCES = [
    {"text": text.format(thing), "label": label, "vendor": thing}
    for thing, (text, label) in product(
        THINGS, [("The {} signs each log entry.", "claim"), ("Lift the {} by its rim.", "none")]
    )
]
FIELDS = [
    {"name": name, "description": text.format(thing), "label": label, "document": thing}
    for thing, (name, text, label) in product(
        THINGS[:4], [("Size", "Octets of the {}.", "length"), ("Sum", "CRC of a {}.", "checksum")]
    )
]


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """The project's configs, over the real architectures and tokenizers with few weights."""
    folder = tmp_path_factory.mktemp("template")
    shutil.copytree(ROOT / "configs", folder / "configs")
    shutil.copy(ROOT / "project.yml", folder)
    small = tmp_path_factory.mktemp("encoders")
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2}
    for short, name in (ENCODERS | OTHER_MODELS).items():
        config = AutoConfig.from_pretrained(name)
        config.update({"num_hidden_layers": 1, **sizes})
        kind = AutoModel if short == "gpt2" else AutoModelForMaskedLM
        kind.from_config(config).save_pretrained(small / short)
        AutoTokenizer.from_pretrained(name).save_pretrained(small / short)
    for path in (folder / "configs").rglob("*.cfg"):
        text = path.read_text().replace(
            "[defaults]", "[defaults]" + "\nfolds = 2" * ("pel" in path.name)
        )
        for short, name in (ENCODERS | OTHER_MODELS).items():
            text = text.replace(name, str(small / short))
        for key, value in SHORTER.items():
            text = re.sub(rf"(?m)^{key} = \d+$", f"{key} = {value}", text)
        path.write_text(text)
    for name, rows in {"sentences": SENTENCES, "fields": FIELDS}.items():
        with (folder / f"my {name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
            writer.writeheader()
            writer.writerows(rows)
    own = folder / "corpus" / "rows" / "train" / "fields.jsonl"
    own.parent.mkdir(parents=True)
    others = [
        {**row, "description": f"{row['label']}, {n}", "document": "x"}
        for n, row in enumerate(FIELDS)
    ]
    own.write_text("".join(json.dumps(row) + "\n" for row in others))
    (folder / "manuals").mkdir()
    shutil.copy(ROOT / "spacy_proto/data/examples/lantern-protocol.txt", folder / "manuals")
    return folder


@pytest.fixture
def project(template, tmp_path, monkeypatch):
    """Runs a step's script in this process, which saves importing PyTorch for each."""
    shutil.copytree(template, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)

    def run(step, **variables):
        overrides = {f"vars.{name}": value for name, value in variables.items()}
        commands = load_project_config(tmp_path, overrides=overrides)["commands"]
        (script,) = next(each["script"] for each in commands if each["name"] == step)
        result = CliRunner().invoke(app, shlex.split(script)[3:], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def figures(folder, name):
    return json.loads((folder / "metrics" / "papers" / f"{name}.json").read_text())


def test_every_run_of_pel_bert_is_scored_on_a_users_rows(project, tmp_path):
    printed = project("score-pel-bert", data="my fields.csv")
    scored = {run["title"]: run["scores"] for run in figures(tmp_path, "pel-bert")["runs"]}
    assert len(scored) == 11
    assert scored["SVM on TF-IDF of the description"]["clean"]["accuracy"] == 1
    assert re.search(r"\| Fused, Bi-GRU +\| \d\.\d{3} \(", printed)
    assert "Published" not in printed


def test_pel_berts_own_splits_are_scored_beside_the_published_figure(project, tmp_path):
    classes = {"length": 100, "checksum": 301}
    lines = [
        f"{number}\t{row['name']}\t{row['description']}\t{classes[row['label']]}\n"
        for number, row in enumerate(FIELDS)
    ]
    for fold in range(2):
        folder = tmp_path / "documents" / "pel-bert" / str(fold)
        folder.mkdir(parents=True)
        (folder / "train.tsv").write_text("".join(lines[fold * 3 :][:5]))
        (folder / "test.tsv").write_text("".join(lines[4 - fold * 4 :][:4]))
    printed = project("score-pel-bert", runs="svm, fused-bi-gru", encoder="bert-base")
    assert "25% of the test rows are training rows too" in printed
    assert re.search(r"Fused, Bi-GRU.*\| 0\.729 +\| 0\.742", printed)


def test_cybert_gives_its_tables_and_plots_and_keeps_its_trainings(project, tmp_path):
    printed = project("score-cybert", data="my sentences.csv", seeds=2)
    found = figures(tmp_path, "cybert")
    assert found["rows"] == [14, 2, 4]
    assert [len(run["repeats"]) for run in found["runs"]] == [1, 1, 1, 1, 2, 1, 1]
    assert found["runs"][0]["repeats"][0]["test"]["auc"] == 1
    assert "over 2 seeds" in printed
    best = max(found["runs"][4]["repeats"], key=lambda each: each["validation"]["accuracy"])
    assert f"Its test accuracy is {best['test']['accuracy']:.3f}" in printed
    saved = {path: path.stat().st_mtime_ns for path in (tmp_path / "training/papers").iterdir()}
    project("score-cybert", data="my sentences.csv", seeds=3, runs="cybert")
    assert {path: path.stat().st_mtime_ns for path in saved} == saved
    assert len(list((tmp_path / "training/papers").iterdir())) == len(saved) + 1

    (tmp_path / "docs").mkdir()
    page = tmp_path / "docs" / "papers.md"
    slots = (
        "<!-- figures: cybert -->\nold\n<!-- end -->\n<!-- figures: spec5g -->\nkept\n<!-- end -->"
    )
    page.write_text(f"Before.\n{slots}\nAfter.\n")
    assert "there is no metrics/papers/spec5g.json" in project("papers-page")
    text = page.read_text()
    assert re.fullmatch(r"(?s)Before.*over 3 seeds.*kept.*After.\n", text)
    assert "old" not in text
    images = re.findall(r"!\[.*\]\((.*)\)", text)
    assert [(page.parent / image).read_text().count("<svg") for image in images] == [1, 1]


@pytest.mark.parametrize("encoder", ["bert-base", "roberta-base"])
def test_the_large_encoders_train_in_each_config(project, tmp_path, encoder):
    project("score-pel-bert", encoder=encoder, data="my fields.csv", runs="fused-bi-gru")
    project("score-cybert", encoder=encoder, data="my sentences.csv", runs="cybert", seeds=1)
    assert figures(tmp_path, "pel-bert")["encoder"] == encoder
    assert figures(tmp_path, "cybert")["runs"][0]["repeats"][0]["history"][0]["validation_loss"] > 0


@pytest.mark.parametrize("encoder", ENCODERS)
def test_a_pretrained_encoder_drops_into_the_configs(project, tmp_path, encoder):
    assert "test sentences are not kept out" in project("clean", pretrain_on="manuals")
    assert "4 steps" in project("pretrain", encoder=encoder)
    folder = tmp_path / "training" / "pretrained" / encoder / "encoder"
    config = tmp_path / "configs" / f"{encoder.replace('minilm', 'trf')}.cfg"
    base = re.search(r'(?m)^name = "(.*)"', config.read_text())[1]
    key = "encoder.layer.0.attention.self.query.weight"
    (before,) = (v for k, v in load_file(f"{base}/model.safetensors").items() if k.endswith(key))
    assert 0 < (load_file(folder / "model.safetensors")[key] - before).abs().max() < 0.1

    assert "Its gain" in project("score-spec5g", encoder=encoder, data="my sentences.csv")

    write_docs(tmp_path / "gold.spacy", labelled_docs(spacy.blank("en"), "claims", SENTENCES))
    overrides = {
        "components.proto_encoder.model.name": str(folder),
        "nlp.pipeline": ["proto_structure", "proto_encoder", "proto_claims"],
        "training.max_steps": 2,
        **dict.fromkeys(["paths.train", "paths.dev"], "gold.spacy"),
    }
    train(config, tmp_path / "trained", overrides=overrides)
    doc = spacy.load(tmp_path / "trained" / "model-last")("The fan signs each log entry.")
    assert sum(doc.cats.values()) == pytest.approx(1, abs=0.001)


def test_pretraining_that_is_stopped_ends_with_the_same_weights(project, tmp_path, monkeypatch):
    project("clean", pretrain_on="manuals")
    project("pretrain")
    output = tmp_path / "training" / "pretrained" / "minilm"
    whole = load_file(output / "encoder" / "model.safetensors")
    shutil.rmtree(output)

    forward = MaskedModel.forward

    def stopping(model, *arguments):
        if (output / "checkpoint.pt").exists():
            raise MemoryError
        return forward(model, *arguments)

    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(MaskedModel, "forward", stopping)
        project("pretrain")
    assert "resuming after step 2 of 4" in project("pretrain")
    resumed = load_file(output / "encoder" / "model.safetensors")
    assert all(torch.equal(whole[key], resumed[key]) for key in whole if "pooler" not in key)

    (tmp_path / "corpus" / "pretraining.txt").write_text("One more.\nAnd another.\n")
    with pytest.raises(ProjectError, match="another corpus"):
        project("pretrain")


def test_5gsum_is_scored_when_a_user_supplies_it(project, tmp_path):
    first = "The relay forwards each frame to the nearest collector."
    rows = [["paragraph", "Simplification"], [f"{first} See the figure below.", first], ["", "x"]]
    with (tmp_path / "5GSum.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
    printed = project("score-summaries", summaries="5GSum.csv", summary_writers="")
    assert "row 2 lacks a paragraph" in printed
    scores = {run["title"]: run["scores"]["rouge1"] for run in figures(tmp_path, "5gsum")["runs"]}
    assert scores["proto_summary"] == 1 > scores["Lead"] == scores["TextRank"]
    assert scores["BERT5G, published"] == 0.543


@pytest.mark.parametrize(
    ("step", "variables", "message"),
    [
        ("score-cybert", {"runs": "deep"}, r"has no \[runs.deep\]. It has tfidf, "),
        ("score-cybert", {"encoder": "gpt"}, r"has no \[encoders.gpt\]"),
        ("score-cybert", {"data": "my fields.csv"}, "text"),
        ("score-spec5g", {"data": "my sentences.csv", "runs": "pretrained"}, "step pretrain first"),
        ("clean", {"pretrain_on": "absent"}, "absent is not a folder"),
        ("score-summaries", {"summaries": "my fields.csv"}, "paragraph"),
    ],
)
def test_a_mistake_is_named(project, step, variables, message):
    with pytest.raises(Exception, match=message):
        project(step, **variables)


def test_each_paper_is_one_workflow():
    config = load_project_config(ROOT)
    steps = {command["name"] for command in config["commands"]}
    for paper in ("pel-bert", "cybert", "spec5g"):
        assert config["workflows"][paper][-1] == f"score-{paper}"
        assert set(config["workflows"][paper]) <= steps
