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
    expected, made, make = cli(*three).stdout.splitlines(), [], batch.make_doc

    def failing(document, nlp):
        made.append("probe" in document.text)
        if made[-1]:
            raise MemoryError
        return make(document, nlp)

    monkeypatch.setattr(batch, "on_gpu", lambda nlp: True)
    assert cli(*three).stdout.splitlines() == expected
    monkeypatch.setattr(batch, "make_doc", failing)
    result = cli(*three)
    assert (result.exit_code, made) == (1, [False, True, False, True, False])
    assert result.stdout.splitlines() == expected[::2]


def test_documents_that_go_together_keep_their_order(three, sm, tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "on_gpu", lambda nlp: True)
    names = ["meter.txt", "absent.txt", "probe.txt", "gauge.txt", "lost.txt"]
    sources = [str(tmp_path / name) for name in names]
    outcomes = batch.analyze_here(sources, None, lambda: sm, None, lambda *shown: None)
    found = [(source, isinstance(reply.result, batch.Success)) for source, reply in outcomes]
    assert found == list(zip(sources, [True, False, True, True, False], strict=True))


@pytest.mark.parametrize(
    ("options", "unused"),
    [
        (["--format", "json", "--keyword", "any"], set()),
        (["--format", "csv"], {"proto_summary"}),
        (
            ["--format", "table", "--keyword", "any"],
            {"proto_summary", "proto_fields", "proto_linker"},
        ),
    ],
)
def test_what_the_output_does_not_show_is_not_computed(cli, three, options, unused, monkeypatch):
    pipelines, load = [], model.load
    monkeypatch.setattr(model, "load", lambda name: pipelines.append(load(name)) or pipelines[-1])
    found = cli(*three[:2], *options).stdout
    monkeypatch.setattr(model, "_is_ours", lambda nlp: False)
    assert cli(*three[:2], *options).stdout == found
    assert [set(nlp.disabled) for nlp in pipelines] == [unused, set()]


def test_sm_on_the_command_line_imports_nothing_that_it_does_not_need(examples):
    command = [sys.executable, "-X", "importtime", "-m", "spacy_proto", "analyze", "--format=json"]
    done = subprocess.run([*command, examples / "lantern-protocol.txt"], capture_output=True)
    assert json.loads(done.stdout)[0]["layouts"]
    imported = set(re.findall(r"\| +(\w+)\b", done.stderr.decode()))
    assert "spacy" in imported
    assert not imported & {"transformers", "onnxruntime", "pymupdf", "pyarrow", "ray"}
