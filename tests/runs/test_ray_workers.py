"""What Ray's workers are given and hand back, with no cluster."""

from contextlib import nullcontext
from pathlib import Path

import pytest
from runs.driving import write

from spacy_proto.errors import ModelError, RunError, UnknownModelError, UsageError
from spacy_proto.runs import ray_workers
from spacy_proto.runs.fingerprint import fingerprint
from spacy_proto.runs.work import Failure, Reply


def test_each_cpu_gets_a_worker_with_a_job_that_any_node_can_check(cli, monkeypatch):
    made = []

    class Recorder:
        def __init__(self, job, resource, timeout):
            made.append((job.model, job.fingerprint, resource, timeout))

        def do(self, task):
            return Reply(Failure("not analysed"))

        start = close = str

    monkeypatch.setattr(ray_workers, "connected", nullcontext)
    monkeypatch.setattr(ray_workers, "capacity", lambda resource: 2)
    monkeypatch.setattr(ray_workers, "RayWorker", Recorder)
    write("docs", a="A", b="B", c="C")
    write("own", weights="1")
    result = cli("analyze", "docs", "--model", "own", "--ray", "127.0.0.1:1")
    assert result.stderr.count("not analysed") == 3
    assert made == [(str(Path("own").absolute()), fingerprint("own", "cpu"), "CPU", 1800)] * 2


@pytest.mark.parametrize(
    ("raised", "returned"),
    [(UnknownModelError("absent"), UsageError), (ModelError("broken"), RunError)],
)
def test_an_actor_returns_a_fatal_error_with_its_exit_status(raised, returned, monkeypatch):
    def start(self):
        raise raised

    monkeypatch.setattr(ray_workers.LocalWorker, "start", start)
    error = ray_workers._Actor(None, 1, 0).call("start")
    assert type(error) is returned
    assert str(error).endswith(f": {raised}")
