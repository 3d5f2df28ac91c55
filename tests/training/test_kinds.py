from pathlib import Path

import pytest

from spacy_proto.layouts.diagrams.purposes import kind_of
from spacy_proto.training.corpus.references import read_references, write_references
from spacy_proto.training.kinds import Figure, cross_validate, read_labelled, train
from spacy_proto.training.project import Project, read_manifest

ASSETS = Path(__file__).parents[2] / "assets"
SHOWN = {"format": "definition", "example": "example_in_title", "sketch": "headers"}
DIAGRAM = """\
    0                   1
    0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5
   +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
   |     Wick      |     Flame     |
   +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
"""


@pytest.fixture
def lamps(tmp_path):
    """The two diagrams of a document, of which the second is labelled."""
    project = Project(tmp_path, tmp_path, tmp_path)
    (tmp_path / "labels").mkdir()
    (tmp_path / "lamp.txt").write_text(f"{DIAGRAM}\n   Suppose that it is lit.\n\n{DIAGRAM}")
    row = {"document": "lamp.txt", "lines": [9, 13], "kind": "example"}
    write_references(project.label_file("diagrams-kinds"), [row])
    return read_labelled(project)


def test_labels_meet_their_diagrams(lamps):
    assert [(each.label, each.cues["supposition"]) for each in lamps] == [
        (None, False),
        ("example", True),
    ]


def test_the_weights_learn_from_cues(lamps):
    blank = dict.fromkeys(lamps[0].cues, 0)
    figures = [
        Figure(f"lamp{number}.txt", blank | {cue: 1}, kind)
        for number in range(20)
        for kind, cue in SHOWN.items()
    ]
    scores = cross_validate(figures)
    assert scores["example"] == scores["sketch"] == {"precision": 1, "recall": 1, "labelled": 20}
    with_sizes = blank | {"headers": 1, "share_with_sizes": 1, "after_example": 0}
    assert kind_of(with_sizes, train(figures)) == "format"


@pytest.mark.parametrize("name", ["diagrams-kinds", "diagrams-sizes"])
def test_the_manifest_lists_the_labelled_documents(name):
    rows = read_references(ASSETS / "labels" / f"{name}.jsonl")
    listed = {entry.file for entry in read_manifest(ASSETS / "manifest.tsv")}
    assert {row["document"] for row in rows} <= listed
