"""Workers that really crash, hang and are killed."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from threading import Event

import psutil
import pytest
from runs.driving import (
    finish,
    has_ended,
    rows,
    said,
    texts,
    troubles_fixture,  # noqa: F401
    wait_until,
    write,
)

from spacy_proto.errors import RunError
from spacy_proto.runs.job import Job
from spacy_proto.runs.local_workers import usable_cores
from spacy_proto.runs.pool import Pool
from spacy_proto.runs.work import Failure, Reply, WorkerLostError


def sources(output):
    return [json.loads(line)["source"] for line in output.splitlines()]


def test_jobs_change_nothing_in_the_output(cli, examples, lantern, tmp_path, monkeypatch):
    shutil.copytree(examples, "docs")
    (tmp_path / "docs" / "a.html").write_text("<head></head><p>The page ends early.")
    (tmp_path / "docs" / "b.pdf").write_text("plain words")
    write(tmp_path / "cache" / "rfc", rfc791=lantern)
    monkeypatch.setenv("SPACY_PROTO_CACHE", str(tmp_path / "cache"))
    arguments = ("analyze", "docs", "absent.txt", "-", "rfc791", "--format", "jsonl")
    one, two = (cli(*arguments, "--jobs", jobs, stdin="Hello there.") for jobs in (1, 2))
    assert (len(sources(one.stdout)), len(said(one.stderr))) == (5, 3)
    assert (two.exit_code, two.stdout, said(two.stderr)) == (1, one.stdout, said(one.stderr))


@pytest.mark.parametrize("form", ["table", "json", "csv", "html", "docbin"])
def test_a_workers_pieces_join_to_the_same_bytes(cli, examples, sm, monkeypatch, form):
    """The workers are threads here, which saves loading a pipeline for each format."""

    class InProcess:
        def __init__(self, job, *_):
            self.run = job.start()

        def do(self, task):
            return pickle.loads(pickle.dumps(Reply(self.run(task))))

        start = close = str

    monkeypatch.setattr("spacy_proto.runs.job.load_model", lambda *_: sm)
    monkeypatch.setattr("spacy_proto.runs.local_workers.LocalWorker", InProcess)
    arguments = ("analyze", examples, "absent.txt", "--format", form)
    alone, with_worker = cli(*arguments), cli(*arguments, "--timeout", 60)
    assert with_worker.stdout_bytes == alone.stdout_bytes != b""
    assert said(with_worker.stderr) == said(alone.stderr)


def test_crashes_and_hangs_cost_only_their_documents(cli, troubles):
    write("docs", a="crash", b="Fine.", c="hang", d="raise", e="Fine too.")
    result = cli("analyze", "docs", "--format", "jsonl", "--jobs", 2, "--timeout", 3)
    assert (result.exit_code, sources(result.stdout)) == (1, ["docs/b.txt", "docs/e.txt"])
    assert said(result.stderr) == [
        "spacy-proto: docs/a.txt: crashed its worker twice: SIGSEGV",
        "spacy-proto: docs/c.txt: stopped after 3 s (--timeout)",
        "spacy-proto: docs/d.txt: cannot be analysed: KeyError('odd')",
    ]
    notes = troubles.notes("a.txt") + troubles.notes("c.txt")
    assert len(notes) == 3
    for note in notes:
        assert has_ended(note["pid"]) and has_ended(note["child"])
        assert not Path(note["tmp"]).exists()


def test_a_worker_killed_from_outside_is_no_fault_of_the_document(troubles):
    write("docs", a="wait", b="Fine.")
    run = troubles.start("docs", "-o", "out.parquet")
    os.kill(troubles.begun("a.txt")["pid"], signal.SIGKILL)
    troubles.begun("a.txt", 2)
    troubles.set("calm")
    assert finish(run) == (0, "", ["out.parquet: 2 analysed, 0 up to date, 0 failed"])


def test_a_killed_run_leaves_no_worker_and_resumes(cli, troubles):
    lines = {f"d{number}": f"Line {number} of many." for number in range(8)}
    write("docs", **lines, stuck="hang", last="Z")
    run = troubles.start("docs", "-o", "out.parquet")
    stuck = troubles.begun("stuck.txt")
    wait_until(lambda: len(list(Path("out.parquet/documents").glob("*.parquet"))) == 8)
    second = cli("analyze", "docs", "-o", "out.parquet")
    assert second.stderr == "spacy-proto: out.parquet: another run is writing there\n"
    processes = [child.pid for child in run.children(recursive=True)]
    assert {stuck["pid"], stuck["child"]} < set(processes)
    run.kill()
    assert finish(run) == (-signal.SIGKILL, "", [])
    wait_until(lambda: all(map(has_ended, processes)))
    troubles.set("calm")
    resumed = cli("analyze", "docs", "-o", "out.parquet", "--jobs", 2)
    assert said(resumed.stderr) == ["out.parquet: 2 analysed, 8 up to date, 0 failed"]
    assert texts("out.parquet") == sorted([*lines.values(), "hang", "Z"])


def test_ctrl_c_stops_cleanly(troubles):
    write("docs", a="hang")
    # A shell's background job ignores SIGINT, and the command would inherit that from the tests.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        run = troubles.start("docs", "-o", "out.parquet")
    finally:
        signal.signal(signal.SIGINT, inherited)
    stuck = troubles.begun("a.txt")
    os.killpg(run.pid, signal.SIGINT)
    status, _, (line,) = finish(run)
    assert status == 130
    assert "the same command resumes" in line
    assert has_ended(stuck["pid"]) and has_ended(stuck["child"])


def test_the_clock_does_not_count_the_loading(troubles):
    write("docs", a="Fine.")
    troubles.set("slow-load")
    run = troubles.start("docs", "-o", "out.parquet", "--timeout", 2)
    worker = psutil.Process(troubles.begun("load")["pid"])
    wait_until(lambda: time.time() > worker.create_time() + 3.5)
    troubles.set("slow-load", False)
    assert finish(run)[0] == 0
    assert len(rows("out.parquet")) == len(troubles.notes("load")) == 1


def test_a_model_that_cannot_be_loaded_is_one_message(cli):
    write("docs", a="Fine.", b="Fine too.")
    one, two = (cli("analyze", "docs", "--model", "absent", "--jobs", jobs) for jobs in (1, 2))
    assert (two.exit_code, said(two.stderr)) == (2, said(one.stderr))
    corpus = cli("analyze", "docs", "--model", "absent", "-o", "out.parquet")
    assert (corpus.exit_code, corpus.stderr) == (2, one.stderr)
    assert not Path("out.parquet").exists()


def test_a_crash_while_loading_ends_the_run(cli, troubles):
    write("docs", a="Fine.")
    troubles.set("crash-at-load")
    result = cli("analyze", "docs", "-o", "out.parquet")
    assert said(result.stderr) == [
        "spacy-proto: a worker crashed each time that it loaded the pipeline: exit status 3"
    ]
    assert (result.exit_code, len(troubles.notes("load")), rows("out.parquet")) == (1, 3, [])


def test_a_worker_refuses_another_pipeline():
    with pytest.raises(RunError, match="not the one that the run started with"):
        Job("sm", "cpu", None, "json", fingerprint="0").start()


@pytest.mark.parametrize("setting", [None, "3"])
def test_workers_share_the_cores_unless_told_otherwise(cli, troubles, monkeypatch, setting):
    for name in ("OMP_NUM_THREADS", "RAYON_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)
    if setting:
        monkeypatch.setenv("OMP_NUM_THREADS", setting)
    write("docs", a="Fine.")
    assert cli("analyze", "docs", "--jobs", 4, "--format", "jsonl").exit_code == 0
    (note,) = troubles.notes("load")
    assert note["OMP_NUM_THREADS"] == note["RAYON_NUM_THREADS"] == (setting or str(usable_cores()))


def test_the_parent_does_not_import_spacy(troubles):
    write("docs", a="Fine.")
    command = [sys.executable, "-X", "importtime", "-m", "spacy_proto", "analyze", "docs"]
    done = subprocess.run([*command, "-o", "out.parquet"], capture_output=True, check=True)
    imported = {line.split(b"|")[-1].strip() for line in done.stderr.splitlines()}
    assert b"pyarrow" in imported
    assert not imported & {b"spacy", b"torch", b"ray"}


class Echo:
    """A worker whose result is what its task, a function, gives."""

    start = close = str

    def do(self, task):
        return Reply(task())


def test_the_look_ahead_behind_a_long_task_is_bounded():
    drawn, is_stalled, ticks = [], Event(), []

    def tasks():
        for number in range(1000):
            drawn.append(number)
            yield number, (lambda: None) if number else (lambda: is_stalled.wait() and len(drawn))

    def tick():  # the pool is waiting, and has drawn nothing since it last did
        ticks.append(len(drawn))
        if ticks.count(len(drawn)) > 5:
            is_stalled.set()

    with Pool([Echo(), Echo()], tick) as pool:
        first, *others = pool.in_order(tasks())
    assert 10 < first.result < 100
    assert len(others) == 999


def test_a_task_that_loses_every_worker_is_given_up():
    def lose():
        raise WorkerLostError("out of memory")

    with Pool([Echo()], lambda: None) as pool:
        results = [reply.result for reply in pool.in_order(enumerate([lose, str]))]
    assert results == [Failure("3 workers were lost while they had it: out of memory", "crash"), ""]
