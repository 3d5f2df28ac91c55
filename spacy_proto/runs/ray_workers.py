"""Workers on a Ray cluster that is already running.

Each actor keeps a `LocalWorker`, so crashes and hangs are met on its node as they are on one
machine, and the end of an actor means that the cluster has lost it.
"""

import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

from spacy_proto.errors import USAGE_ERRORS, RunError, UsageError, os_cause
from spacy_proto.ml.int8 import INT8_VARIABLE, int8_is_off

from .local_workers import LocalWorker
from .work import FATAL_ERRORS, Reply, Work, WorkerLostError

# Ray reads these when it is imported.
_SETTINGS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Otherwise Ray asks the route to a public DNS server for this machine's address, and puts that
    # in place of 127.0.0.1. The driver needs neither: it takes the address of its node.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_ENABLE_AUTO_CONNECT": "0",  # a call to Ray would otherwise start a cluster if need be
    # Under `uv run`, Ray would otherwise upload the current folder, documents and all.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    "RAY_DISABLE_FAILURE_SIGNAL_HANDLER": "1",  # which prints a stack at SIGTERM
    # Ray's own limits let a wrong address take minutes.
    "RAY_gcs_server_port_wait_time_s": "1",
    "RAY_py_gcs_connect_timeout_s": "5",
    "RAY_gcs_server_request_timeout_seconds": "15",
}
_SECONDS_TO_ANSWER = 5
_TRIES_OF_A_START = 3


@contextmanager
def connected(address: str) -> Iterator[None]:
    """Join the cluster at HOST:PORT. On "local", and some other addresses, Ray would start one."""
    _check_answers(address)
    # Ray prints the cluster's troubles, such as a lost node, to stdout, where the results go.
    with redirect_stdout(sys.stderr), _joined(address):
        yield


@contextmanager
def _joined(address: str) -> Iterator[None]:
    for name, value in _SETTINGS.items():
        os.environ.setdefault(name, value)
    try:
        import ray
    except ImportError as error:
        raise UsageError("--ray needs the extra 'ray': pip install 'spacy-proto[ray]'") from error
    try:
        ray.init(address, logging_level=logging.CRITICAL, log_to_driver=False)
    except ray.exceptions.AuthenticationError as error:
        raise RunError(
            f"--ray {address}: the cluster's token is missing or wrong; Ray reads it from "
            "RAY_AUTH_TOKEN or ~/.ray/auth_token. For a cluster without one, set "
            "RAY_AUTH_MODE=disabled."
        ) from error
    except (ConnectionError, RuntimeError, ray.exceptions.RayError) as error:
        raise RunError(
            f"--ray {address}: cannot join the cluster. Run this on one of its nodes, with the "
            f"same versions of Ray and Python. ({_last_line(error.__cause__ or error)})"
        ) from error
    try:
        yield
    finally:
        ray.shutdown()


def capacity(resource: str) -> int:
    """How many of "CPU" or "GPU" the living nodes have."""
    import ray

    if not (count := int(ray.cluster_resources().get(resource, 0))):
        raise RunError(f"the Ray cluster has no node with a {resource}")
    return count


def _check_answers(address: str) -> None:
    try:
        parts = urlsplit(f"//{address}")
        if parts.netloc != address or not (parts.hostname and parts.port):
            raise ValueError(address)
        socket.create_connection((parts.hostname, parts.port), _SECONDS_TO_ANSWER).close()
    except ValueError as error:
        raise UsageError(f"--ray takes the HOST:PORT of a cluster's head, not {address}") from error
    except OSError as error:
        raise RunError(f"--ray {address}: no cluster answers there: {os_cause(error)}") from error


class _Actor(LocalWorker):
    """A worker on a node. A fatal error is returned: raised, it would gain a traceback."""

    def call(self, method: str, *arguments: Any) -> Any:
        try:
            return getattr(self, method)(*arguments)
        except FATAL_ERRORS as error:
            kind = UsageError if isinstance(error, USAGE_ERRORS) else RunError
            return kind(f"on {socket.gethostname()}: {error}")


class RayWorker:
    """A `Worker` whose actor runs on some node, and is placed anew when the cluster loses it."""

    def __init__(self, work: Work, resource: str, timeout: float) -> None:
        import ray

        self._work, self._resource, self._timeout = work, resource, timeout
        settings = {
            # Ray would kill the guard with the actor, before it has stopped the worker's children.
            "RAY_kill_child_processes_on_worker_exit": "0",
            INT8_VARIABLE: "0" if int8_is_off() else "1",
        }
        self._actor_class: Any = ray.remote(
            num_cpus=1,
            num_gpus=int(resource == "GPU"),
            scheduling_strategy="SPREAD",
            runtime_env={"env_vars": settings},
        )(_Actor)
        self._actor: Any = None
        self._lock = Lock()
        self._is_placed = self._is_closed = False

    def start(self) -> str:
        if self._actor:
            return self._call("start")
        for _ in range(_TRIES_OF_A_START):
            with self._lock:
                if self._is_closed:
                    raise WorkerLostError
                self._actor = self._actor_class.remote(self._work, 1, self._timeout)
            try:
                printed = self._call("start")
            except WorkerLostError as error:
                cause = str(error)
                continue
            self._is_placed = True
            return printed
        raise RunError(f"a worker cannot start; does every node have spacy-proto? ({cause})")

    def do(self, task: Any) -> Reply:
        return self._call("do", task)

    def close(self) -> None:
        import ray

        with self._lock:
            self._is_closed, actor = True, self._actor
        if actor:
            ray.kill(actor)

    def _call(self, method: str, *arguments: Any) -> Any:
        import ray

        actor = self._actor
        try:
            answer = actor.call.remote(method, *arguments)
            while not ray.wait([answer], timeout=1)[0]:
                if self._is_closed:
                    raise WorkerLostError
                if not self._is_placed:
                    capacity(self._resource)
            result = ray.get(answer)
        except ray.exceptions.RayError as error:
            ray.kill(actor)
            self._actor, self._is_placed = None, False
            raise WorkerLostError(_last_line(error)) from error
        if isinstance(result, RunError):
            raise result
        return result


def _last_line(error: BaseException) -> str:
    """The cause, with which Ray's pages of message end."""
    return (str(error).strip() or repr(error)).splitlines()[-1][:300]
