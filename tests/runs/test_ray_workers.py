"""What Ray's workers are given and hand back, with no cluster."""

import os
import subprocess
import sys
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


def test_ray_is_told_to_upload_no_folder_under_uv_before_it_is_imported(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(UsageError, match="extra 'ray'"), ray_workers._joined("127.0.0.1:1"):
        pass
    code = "from ray._private.ray_constants import RAY_ENABLE_UV_RUN_RUNTIME_ENV as on; print(on)"
    assert subprocess.check_output([sys.executable, "-c", code], env=os.environ).strip() == b"False"
