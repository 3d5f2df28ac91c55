"""The small copy of the project. `make quick` runs its steps."""

import pytest
from conftest import ROOT
from spacy.util import load_config
from weasel.util import load_project_config

from spacy_proto.training.corpus.references import read_references
from spacy_proto.training.project import PROJECT, Project, ProjectError
from spacy_proto.training.sample import write_sample

CONFIG = ROOT / "configs" / "quick.cfg"


def test_a_sample_has_the_projects_steps_and_less_of_all_else(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    write_sample(PROJECT, CONFIG, tmp_path, "", -1)
    (tmp_path / "project.lock").touch()
    (tmp_path / "documents").mkdir()
    write_sample(PROJECT, CONFIG, tmp_path, "../a mirror", 1)
    assert (tmp_path / "documents").exists() and not (tmp_path / "project.lock").exists()

    copy = load_project_config(tmp_path)
    assert copy["vars"]["mirror"] == (ROOT.resolve().parent / "a mirror").as_posix()
    overrides = {f"vars.{name}": value for name, value in copy["vars"].items()}
    whole = load_project_config(ROOT, overrides=overrides)
    assert [c["script"] for c in copy["commands"]] == [c["script"] for c in whole["commands"]]
    assert load_config(tmp_path / "configs" / "trf.cfg")["training"]["max_steps"] < 50
    sample = Project(tmp_path / "assets", tmp_path, tmp_path)
    labelled = {row["document"] for row in read_references(sample.label_file("fields"))}
    assert labelled and labelled <= {entry.file for entry in sample.manifest()}


def test_a_folder_of_other_files_is_not_emptied(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    (tmp_path / "notes.txt").touch()
    with pytest.raises(ProjectError, match="is not empty"):
        write_sample(PROJECT, CONFIG, tmp_path, "", -1)
    assert (tmp_path / "notes.txt").exists()
