import json
from pathlib import Path

import pytest
import srsly
import torch
from conftest import ROOT
from thinc.api import Config

from spacy_proto import ModelError
from spacy_proto.training.matching.saving import bundle, save_net
from spacy_proto.training.matching.scores import score_matcher
from spacy_proto.training.matching.thresholds import fit_matcher
from spacy_proto.training.matching.train import train_small, train_transformer
from spacy_proto.training.project import read_manifest
from spacy_proto.vetting import matcher_files
from spacy_proto.vetting.bm25 import Bm25
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.matcher import read_texts
from spacy_proto.vetting.matcher_files import BUNDLED, SHIPPED, load_matcher, matcher_for
from spacy_proto.vetting.requirement import Catalogue, Requirement

TAUGHT = [
    ("Accounts lock after five failed logins.", "has", ["CR 1.11"], ["A"]),
    ("The boot loader verifies the firmware.", "has", ["CR 3.14"], ["B"]),
    ("Telnet cannot be disabled.", "lacks", ["CR 7.7"], []),
    ("Tighten the screws.", "neither", [], []),
]
TEXTS = [text for text, *_ in TAUGHT]
ROWS = [
    {"text": text, "stance": stance, "requirements": names, "controls": {"sp800-53": controls}}
    | {"set": "claims", "document": "manual.md"}
    for text, stance, names, controls in TAUGHT
]


def settings(name, **changes):
    config = Config().from_disk(ROOT / "configs" / "matchers.cfg")
    return {**config["defaults"], **config[name], **changes}


def assert_alike(first, second):
    for ours, theirs in zip(read_texts(first, TEXTS), read_texts(second, TEXTS), strict=True):
        assert torch.allclose(ours, theirs, atol=0.05)


def test_both_matchers_learn_and_are_saved_calibrated_and_scored(sm, tmp_path):
    large, small = settings("trf", epochs=12), settings("sm", epochs=30)
    # The teacher's vectors have no more axes than there are rows.
    small["encoder"] = {**small["encoder"], "width": len(ROWS) * 4}
    teacher = train_transformer(ROWS, large)
    student = train_small(ROWS * 4, teacher, small)
    for name, net, used in (("trf", teacher, large), ("sm", student, small)):
        save_net(net, used, tmp_path / name)
        assert_alike(net, load_matcher(tmp_path / name).net)
        assert read_texts(net, TEXTS).stances.argmax(1).tolist() == [0, 0, 1, 2]
    own = {"sp800-53": Catalogue("", tuple(map(Requirement, "ABC", ["Lockout", "Boot", "Paint"])))}
    matcher = fit_matcher(teacher, sm, ROWS, own, large["precisions"], large["false_alarms"])
    metrics = score_matcher(matcher, sm, ROWS, own, [])
    assert metrics["ranking, claims"]["top1"] == metrics["ranking, sp800-53"]["top1"] == 1
    assert metrics["contradictions, real"]["wanted"] == 1


def test_a_wheels_matcher_needs_no_download(sm, tmp_path, monkeypatch):
    bundle(SHIPPED / "trf", tmp_path / BUNDLED)
    monkeypatch.setattr(sm, "_path", tmp_path)
    monkeypatch.delattr(matcher_files, "verified_base")
    bundled, shipped = matcher_for(sm), load_matcher(SHIPPED / "trf")
    assert bundled.thresholds == shipped.thresholds
    assert_alike(bundled.net, shipped.net)


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "matcher.json").write_text('{"format": 2}')
    with pytest.raises(ModelError, match="Upgrade"):
        load_matcher(tmp_path)


def test_the_shipped_matchers_beat_bm25_on_unseen_vendors(trained, mirror):
    entries = read_manifest(ROOT / "assets" / "manifest.tsv")
    unseen = {entry.file for entry in entries if entry.split == "test"}
    labels = srsly.read_jsonl(mirror / "labels" / "claims.jsonl")
    rows = [row for row in labels if row["document"] in unseen and row["requirements"]]
    texts, catalogue = [row["text"] for row in rows], load_catalogue().basic
    by_words = Bm25([each.wording for each in catalogue.requirements]).scores(texts).argmax(1)

    def share(found):
        hits = [set(row["requirements"]) & set(ids) for row, ids in zip(rows, found, strict=True)]
        return sum(map(bool, hits)) / len(rows)

    first, three = (share(matcher_for(trained).rank(texts, catalogue, top)) for top in (1, 3))
    assert first > share([catalogue.requirements[column].id] for column in by_words) + 0.2
    assert three > first


def test_every_label_names_a_requirement():
    ids = {each.id for each in load_catalogue().basic.requirements}
    for path in (ROOT / "assets" / "labels").glob("requirements*.jsonl"):
        rows = map(json.loads, path.read_text("utf-8").splitlines())
        assert {name for row in rows for name in row.get("requirements", ())} <= ids


def test_the_shipped_weights_keep_to_their_budget():
    weights = Path(ROOT, "spacy_proto", "data").rglob("*.safetensors")
    assert 0 < sum(path.stat().st_size for path in weights) < 25_000_000
