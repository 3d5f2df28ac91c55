"""Runs the command with workers that misbehave on request, and reads what it leaves."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow.parquet as pq
import pytest

PATIENCE_SECONDS = 180
TABLES = ("documents", "fields", "sentences")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def kill_tree(root):
    if root.poll() is None:
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    root.wait()


def rows(folder, table="documents"):
    """In an order that does not depend on the run."""
    return pq.read_table(Path(folder, table)).to_pylist()


def texts(folder):
    return sorted(row["text"] for row in rows(folder, "sentences"))


def write(folder, **contents):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, text in contents.items():
        Path(folder, f"{name}.txt").write_text(text)


class Troubles:
    """The other end of troubles/sitecustomize.py."""

    def __init__(self, folder):
        self.folder, self.runs = folder, []
        folder.mkdir()
        paths = [str(Path(__file__).with_name("troubles")), os.environ.get("PYTHONPATH")]
        self.environment = {
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
            "TROUBLE_NOTES": str(folder),
        }

    def set(self, flag, on=True):
        (self.folder / flag).touch() if on else (self.folder / flag).unlink()

    def notes(self, name):
        file = self.folder / "notes.jsonl"
        lines = file.read_text().split("\n")[:-1] if file.exists() else []
        return [note for note in map(json.loads, lines) if note["name"] == name]

    def begun(self, name, times=1):
        wait_until(lambda: len(self.notes(name)) >= times)
        return self.notes(name)[times - 1]

    def start(self, *arguments):
        command = [sys.executable, "-m", "spacy_proto", "analyze", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.runs.append(psutil.Popen(command, start_new_session=True, **pipes))
        return self.runs[-1]


@pytest.fixture(name="troubles")
def troubles_fixture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    troubles = Troubles(tmp_path / "notes")
    troubles.set("light")
    for name, value in troubles.environment.items():
        monkeypatch.setenv(name, value)
    yield troubles
    for run in troubles.runs:
        kill_tree(run)


def finish(run):
    """Its exit status, stdout and lines of stderr, without those of progress."""
    output, errors = run.communicate(timeout=PATIENCE_SECONDS)
    return run.returncode, output, said(errors)


def said(errors):
    return [line for line in errors.splitlines() if not line.startswith("progress: ")]
