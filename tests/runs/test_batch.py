"""Runs in one process: their memory, their groups on a GPU, and their imports."""

import json
import re
import subprocess
import sys

import pytest

from spacy_proto.runs import batch, model


@pytest.fixture
def three(tmp_path, lantern):
    for name in ("meter", "probe", "gauge"):
        (tmp_path / f"{name}.txt").write_text(lantern.replace("sensor", name))
    return "analyze", "meter.txt", "probe.txt", "gauge.txt", "--format", "jsonl"


def test_a_long_run_forgets_words_and_no_result_changes(cli, three, monkeypatch):
    expected, pipelines, load = cli(*three).stdout, [], model.load
    monkeypatch.setattr(model, "load", lambda name: pipelines.append(load(name)) or pipelines[0])
    monkeypatch.setattr(model, "_MOST_WORDS", 0)
    assert cli(*three).stdout == expected
    assert [word in pipelines[0].vocab for word in ("meter", "gauge")] == [False, True]


def test_for_a_gpu_documents_go_together_and_fail_alone(cli, three, monkeypatch):
    expected, sizes, analyze = cli(*three).stdout.splitlines(), [], batch._analyze

    def failing(group, *others):
        sizes.append(len(group))
        if any(each.source == "probe.txt" for each in group):
            raise MemoryError
        return analyze(group, *others)

    monkeypatch.setattr(batch, "on_gpu", lambda nlp: True)
    assert cli(*three).stdout.splitlines() == expected
    monkeypatch.setattr(batch, "_analyze", failing)
    result = cli(*three)
    assert (result.exit_code, sizes) == (1, [3, 1, 1, 1])
    assert result.stdout.splitlines() == expected[::2]


def test_sm_on_the_command_line_imports_nothing_that_it_does_not_need(examples):
    command = [sys.executable, "-X", "importtime", "-m", "spacy_proto", "analyze", "--format=json"]
    done = subprocess.run([*command, examples / "lantern-protocol.txt"], capture_output=True)
    assert json.loads(done.stdout)[0]["layouts"]
    imported = set(re.findall(r"\| +(\w+)\b", done.stderr.decode()))
    assert "spacy" in imported
    assert not imported & {"transformers", "onnxruntime", "pymupdf", "pyarrow", "ray"}
