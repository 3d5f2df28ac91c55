import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import srsly
import torch
from conftest import ROOT
from thinc.api import Config

from spacy_proto import ModelError
from spacy_proto.ml.matching import STANCES
from spacy_proto.training.corpus.references import read_references
from spacy_proto.training.matching.blend import fit_blend
from spacy_proto.training.matching.grids import fit_thresholds, judge_products, score_grids
from spacy_proto.training.matching.judge import train_judge
from spacy_proto.training.matching.saving import bundle, save_fitted, save_net
from spacy_proto.training.matching.scores import score_ranking
from spacy_proto.training.matching.train import train_small, train_transformer
from spacy_proto.training.project import Project, read_manifest, vendor_of
from spacy_proto.vetting import matcher_files
from spacy_proto.vetting.bm25 import Bm25
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.matcher import Matcher, read_texts
from spacy_proto.vetting.matcher_files import (
    BUNDLED,
    SHIPPED,
    load_matcher,
    matcher_for,
    vetting_matcher,
)
from spacy_proto.vetting.passages import passages_of
from spacy_proto.vetting.requirement import Catalogue, Requirement
from spacy_proto.vetting.tally import tally
from spacy_proto.vetting.topics import topics

TAUGHT = [
    ("Accounts lock after five failed logins.", "has", ["CR 1.11"], ["lockout"], ["A"]),
    ("The boot loader verifies the firmware.", "has", ["CR 3.14"], ["secure-boot"], ["B"]),
    ("Telnet cannot be disabled.", "lacks", ["CR 7.7"], ["disable-services"], []),
    ("Put it behind a firewall.", "duty", [], ["firewall"], []),
]
TEXTS = [text for text, *_ in TAUGHT]
ROWS = [
    {"text": text, "stance": stance, "stances": [stance], "requirements": names, "topics": topics}
    | {"controls": {"sp800-53": controls}, "is_complete": True, "set": "evidence"}
    for text, stance, names, topics, controls in TAUGHT
]


def settings(name, **changes):
    config = Config().from_disk(ROOT / "configs" / "matchers.cfg")
    return {**config["defaults"], **config[name], **changes}


def assert_alike(first, second):
    for ours, theirs in zip(read_texts(first, TEXTS), read_texts(second, TEXTS), strict=True):
        assert torch.allclose(ours, theirs, atol=0.05)


def test_both_matchers_learn_and_are_saved_with_a_judge(sm, tmp_path):
    large, small = settings("trf", epochs=12), settings("sm", epochs=30, judge_epochs=60)
    # The teacher's vectors have no more axes than there are rows.
    small["encoder"] = {**small["encoder"], "width": len(ROWS) * 4, "rows": 1000}
    teacher = train_transformer(ROWS, large)
    student = train_small(ROWS * 4, ROWS, teacher, small)
    for name, net, used in (("trf", teacher, large), ("sm", student, small)):
        save_net(net, used, tmp_path / name)
        assert_alike(net, load_matcher(tmp_path / name).net)
        found = read_texts(net, TEXTS).stances.argmax(1).tolist()
        assert [STANCES[each] for each in found] == [row["stance"] for row in ROWS]

    own = {"sp800-53": Catalogue("", tuple(map(Requirement, "ABC", ["Lockout", "Boot", "Paint"])))}
    matcher = Matcher(teacher, [])
    matcher.blend = fit_blend(matcher, ROWS, own)
    assert score_ranking(matcher, ROWS, own, [])["ranking, sp800-53"]["top1"] == 1

    pair = {"set": "pairs", "text": TEXTS[0], "requirement": "Lock accounts", "relation": "meets"}
    asked = {"set": "asked", "text": "Lock accounts", "topics": ["lockout"], "stances": ["has"]}
    held = [row | {"is_for_judge": True} for row in (*ROWS, pair, asked)]
    matcher.judge = train_judge(teacher, held, ROWS * 3, small)
    key = {"claimed": ["CR 1.11", "CR 3.14"], "contradicted": ["CR 7.7"], "borderline": []}
    product = {"product": "relay", "cells": {"iec62443-4-2": key}}
    passages = list(passages_of(sm("\n\n".join(TEXTS))))
    grids = judge_products(Project(ROOT / "assets", ROOT, ROOT), [(product, passages)], matcher)
    matcher.judge.thresholds = fit_thresholds(grids)
    figures = score_grids(grids, matcher.judge.thresholds)
    assert figures["claimed_f1"] == figures["contradicted_f1"] == 1
    shutil.copytree(tmp_path / "trf", tmp_path / "fitted")
    save_fitted(matcher, small, 1.0, tmp_path / "fitted")
    alone = replace(load_matcher(tmp_path / "fitted"), partner=None)
    findings = tally(passages, alone, load_catalogue())
    assert [each.id for each in findings if each.claims] == key["claimed"]


def test_a_matcher_with_no_judge_leaves_vetting_to_the_small_one(sm, tmp_path, monkeypatch):
    shutil.copytree(SHIPPED / "sm", tmp_path / BUNDLED)
    path = tmp_path / BUNDLED / "matcher.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"judge": None}))
    monkeypatch.setattr(sm, "_path", tmp_path)
    assert vetting_matcher(sm) is load_matcher(SHIPPED / "sm")


def test_a_wheels_matcher_needs_no_download(sm, tmp_path, monkeypatch):
    bundle(SHIPPED / "trf", tmp_path / BUNDLED)
    monkeypatch.setattr(sm, "_path", tmp_path)
    monkeypatch.delattr(matcher_files, "verified_base")
    bundled, shipped = matcher_for(sm), load_matcher(SHIPPED / "trf")
    assert bundled.judge.thresholds == shipped.judge.thresholds
    assert_alike(bundled.net, shipped.net)


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "matcher.json").write_text('{"format": 3}')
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
    for name in ("requirements", "requirements-written", "evidence", "pairs-written"):
        rows = list(srsly.read_jsonl(ROOT / "assets" / "labels" / f"{name}.jsonl"))
        assert {name for row in rows for name in row.get("requirements", ())} <= ids
        assert {name for row in rows for name in row.get("topics", ())} <= {t.id for t in topics()}


def test_no_vendor_of_the_key_is_learnt_from():
    labels = ROOT / "assets" / "labels"
    keyed = {"dev": set(), "test": set()}
    for row in read_references(labels / "grids.jsonl"):
        keyed[row["split"]] |= set(map(vendor_of, row["documents"]))
    learnt = {vendor_of(row["document"]) for row in read_references(labels / "evidence.jsonl")}
    assert not keyed["dev"] & keyed["test"]
    assert not learnt & (keyed["dev"] | keyed["test"])


def test_the_shipped_weights_keep_to_their_budget():
    weights = Path(ROOT, "spacy_proto", "data").rglob("*.safetensors")
    assert 0 < sum(path.stat().st_size for path in weights) < 40_000_000
