"""A worker in a process of its own, which is replaced when it crashes or hangs."""

import math
import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from threading import Lock, Timer
from typing import Any

import psutil

from spacy_proto.errors import RunError

from .work import FATAL_ERRORS, Failure, Reply, Work, WorkerLostError

# -P keeps the current folder, which may hold anything, off the path of imports.
_PYTHON = (sys.executable, "-P")
_GUARD = Path(__file__).with_name("guard.py")
_COMMAND = (*_PYTHON, _GUARD, *_PYTHON, "-m", f"{__package__}.serve")
_THREAD_SETTINGS = (
    *("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS"),
    *("VECLIB_MAXIMUM_THREADS", "RAYON_NUM_THREADS"),
)
# A worker that was killed from outside is no fault of the document, or of the model.
_TRIES_OF_A_TASK, _TRIES_OF_A_START = 2, 3
_SECONDS_TO_STOP = 10


def usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


class _CrashError(Exception):
    """The process ended before it replied. The message is its signal or exit status."""


class LocalWorker:
    """A `Worker` on this machine. `timeout` is in seconds for each task, or 0 for none."""

    def __init__(self, work: Work, threads: int, timeout: float) -> None:
        self._work, self._threads, self._timeout = work, threads, timeout
        self._process: _GuardedProcess | None = None
        self._lock = Lock()
        self._is_closed = False

    def start(self) -> str:
        if self._process and self._process.is_alive():
            return ""
        for _ in range(_TRIES_OF_A_START):
            try:
                reply = self._replace().send(self._work, timeout=0)
            except _CrashError as crash:
                cause = str(crash)
                continue
            if isinstance(reply.result, FATAL_ERRORS):
                raise reply.result
            return reply.printed
        raise RunError(f"a worker crashed each time that it loaded the pipeline: {cause}")

    def do(self, task: Any) -> Reply:
        for _ in range(_TRIES_OF_A_TASK):
            self.start()
            assert self._process
            try:
                return self._process.send(task, self._timeout)
            except _CrashError as crash:
                cause = str(crash)
            except TimeoutError:
                return Reply(Failure(f"stopped after {self._timeout:g} s (--timeout)", "timeout"))
        return Reply(Failure(f"crashed its worker twice: {cause}", "crash"))

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._process:
                self._process.stop()

    def _replace(self) -> "_GuardedProcess":
        with self._lock:
            if self._is_closed:
                raise WorkerLostError
            if self._process:
                self._process.stop()
            # Libraries rank these settings differently, so ours must not outvote the user's.
            threads = os.environ.get("OMP_NUM_THREADS") or str(self._threads)
            self._process = _GuardedProcess(dict.fromkeys(_THREAD_SETTINGS, threads) | os.environ)
            return self._process


class _GuardedProcess:
    """The programs `guard` and `serve`, and the pipes to them."""

    def __init__(self, environment: dict[str, str]) -> None:
        try:
            # In a session of its own, Ctrl-C reaches only the parent.
            self._guard = subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise RunError(f"a worker cannot start: {error}") from error
        self._pipe_thread = ThreadPoolExecutor(1)

    def is_alive(self) -> bool:
        return self._guard.poll() is None

    def send(self, message: Any, timeout: float) -> Reply:
        answer, left = self._pipe_thread.submit(self._exchange, message), timeout or math.inf
        # By the second, so that the time for which Ctrl-Z has stopped the run is not counted.
        while not wait([answer], min(left, 1)).done:
            if (left := left - 1) <= 0:
                self.stop()
                raise TimeoutError
        if reply := answer.result():
            return reply
        self.stop()
        raise _CrashError(_exit_cause(self._guard.returncode))

    def _exchange(self, message: Any) -> Reply | None:
        assert self._guard.stdin and self._guard.stdout
        try:
            pickle.dump(message, self._guard.stdin)
            self._guard.stdin.flush()
            return pickle.load(self._guard.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):  # a pipe has closed
            return None

    def stop(self) -> None:
        assert self._guard.stdin and self._guard.stdout
        last_resort = Timer(_SECONDS_TO_STOP, self._guard.kill)
        last_resort.start()
        with suppress(OSError):
            self._guard.stdin.close()
        self._guard.wait()
        last_resort.cancel()
        self._guard.stdout.close()


def _exit_cause(status: int) -> str:
    number = status - 128 if status > 128 else -status
    if number not in list(signal.Signals):
        return f"exit status {status}"
    name = signal.Signals(number).name
    return f"{name}, perhaps for lack of memory" if name == "SIGKILL" else name
