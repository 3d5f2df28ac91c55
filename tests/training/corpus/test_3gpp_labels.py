"""The security labels of 3GPP sentences, which point into files of many specifications."""

import lzma
import re
from collections import defaultdict

import pytest
import srsly
from conftest import ROOT

from spacy_proto.training.corpus.build import read_5gsc
from spacy_proto.training.corpus.references import (
    make_reference,
    read_references,
    recover,
    row_key,
)
from spacy_proto.training.project import read_manifest

ASSETS = ROOT / "assets"


@pytest.fixture(scope="module")
def references():
    return read_references(ASSETS / "labels" / "3gpp-security.jsonl")


def test_a_reference_points_into_one_specification_of_a_file(tmp_path):
    with lzma.open(tmp_path / "all.jsonl.xz", "wt") as file:
        for spec, text in (("99.101", "Scope\nA relay waits."), ("99.102", "Scope\nA hub sends.")):
            print(srsly.json_dumps({"spec": spec, "text": text}), file=file)
    row = {"document": "all.jsonl.xz", "spec": "99.102", "lines": [2, 2], "text": "A hub sends."}
    reference = make_reference(row, "text", tmp_path)
    assert recover(reference, tmp_path) == "A hub sends."
    assert recover({**reference, "spec": "99.101"}, tmp_path) is None


def test_no_specification_is_in_two_splits(references):
    entries = {entry.file: entry for entry in read_manifest(ASSETS / "manifest.tsv")}
    splits = defaultdict(set)
    for entry in entries.values():
        if entry.kind == "3gpp" and (number := re.search(r"/(\d\d)(\d{3})[-_]", entry.file)):
            splits[".".join(number.groups())].add(entry.split)
    assert splits["29.244"] == {"test"}
    for reference in references:
        assert entries[reference["document"]].split in (reference["split"], "by specification")
        splits[reference["spec"]].add(reference["split"])
    assert {len(found) for found in splits.values()} == {1}


def test_validation_and_test_rows_are_random(references):
    assert {row["sampled"] for row in references if row["split"] != "train"} == {"random"}


def test_every_text_is_recovered_and_none_is_a_repeat_or_in_5gsc(references, mirror):
    texts = [recover(reference, mirror) for reference in references]
    assert all(texts)
    keys = {row_key({"text": text}) for text in texts}
    assert len(keys) == len(references)
    assert keys.isdisjoint(map(row_key, read_5gsc(mirror)))
