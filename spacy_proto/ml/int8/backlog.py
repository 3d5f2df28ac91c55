"""Shares jobs among as many threads as PyTorch has, the caller's among them.

An executor would refuse work once the main thread ends, and would hang in a forked process.
"""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event, Lock, Thread, current_thread, main_thread
from typing import Any

import torch

_SECONDS_BETWEEN_CHECKS = 0.1


class Job:
    """Work that the first thread to come does."""

    def __init__(self, work: Callable[[], Any]) -> None:
        self._work = work
        self._claim, self._has_ended = Lock(), Event()
        self._thread = current_thread()
        self._result: Any = None

    def attempt(self) -> None:
        if self._claim.acquire(blocking=False):
            self._thread = current_thread()
            try:
                self._result = self._work()
            finally:
                self._has_ended.set()

    def result(self) -> Any:
        """If its thread failed, or was lost in a fork, do it here, where an error can be raised."""
        while not self._has_ended.wait(_SECONDS_BETWEEN_CHECKS) and self._thread.is_alive():
            continue
        return self._work() if self._result is None else self._result


class Backlog:
    def __init__(self) -> None:
        self._waiting: deque[Job] = deque()
        self._helpers: list[Thread] = []

    def start(self, jobs: Sequence[Job]) -> None:
        """Leave jobs to the other threads, after those that they have."""
        self._waiting.extend(jobs)
        self._helpers = [thread for thread in self._helpers if thread.is_alive()]
        wanted = min(torch.get_num_threads() - 1, len(self._waiting))
        for _ in range(wanted - len(self._helpers)):
            self._helpers.append(helper := Thread(target=self._help))
            helper.start()
        if not self._helpers:
            self._waiting.clear()

    def finish(self, jobs: Sequence[Job]) -> list[Any]:
        """Give the jobs' results. Whatever no other thread has begun, this one does."""
        self.start(jobs[1:])
        for job in jobs:
            job.attempt()
        return [job.result() for job in jobs]

    def _help(self) -> None:
        # It ends with the last job, with one that fails, or with the program.
        with suppress(Exception):
            while main_thread().is_alive():
                self._waiting.popleft().attempt()
