"""Hands tasks to workers, wherever those run. Each worker has a thread here that waits on it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, NamedTuple, Self

from .work import Failure, Reply, Worker, WorkerLostError

_TICK_SECONDS = 0.5
_TASKS_PER_WORKER = 2
# How many results may wait behind a long task, for each worker.
_HELD_PER_WORKER = 32
# A task that has been on this many lost workers is taken for the cause.
_MOST_LOSSES = 3


class _QueuedTask(NamedTuple):
    number: int
    task: Any
    losses: int = 0


class Pool:
    """Runs numbered tasks, and draws them only as workers need them, so that memory stays flat.

    A `Failure` in place of a task is its own result. `tick` is called while there is no result.
    """

    def __init__(self, workers: Sequence[Worker], tick: Callable[[], None]) -> None:
        self.workers, self._tick = workers, tick
        self._queue: SimpleQueue[_QueuedTask | None] = SimpleQueue()
        self._replies: SimpleQueue[tuple[int, Reply] | Exception] = SimpleQueue()
        self._closing = Event()
        self._printed: str | None = None
        self._threads = [Thread(target=self._feed, args=(each,), daemon=True) for each in workers]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        with ThreadPoolExecutor(max(len(self.workers), 1)) as closers:
            for worker in self.workers:
                self._queue.put(None)
                closers.submit(worker.close)
        for thread in self._threads:
            thread.join()

    def with_startup_output(self, reply: Reply) -> Reply:
        """Add what loading the work wrote to stderr: once, though every worker has written it."""
        if printed := self._printed:
            self._printed = ""
        return Reply(reply.result, (printed or "") + reply.printed)

    def as_finished(
        self, tasks: Iterable[tuple[int, Any]], is_full: Callable[[], bool] = lambda: False
    ) -> Iterator[tuple[int, Reply]]:
        """Each task's number and reply. No task is drawn while `is_full` says so."""
        pending = 0
        for number, task in tasks:
            if isinstance(task, Failure):
                yield number, Reply(task)
            else:
                self._queue.put(_QueuedTask(number, task))
                pending += 1
            while pending and (pending >= _TASKS_PER_WORKER * len(self.workers) or is_full()):
                yield self._next_reply()
                pending -= 1
        for _ in range(pending):
            yield self._next_reply()

    def in_order(self, tasks: Iterable[tuple[int, Any]]) -> Iterator[Reply]:
        """The replies by the tasks' numbers, which count from 0 and may come a little unsorted."""
        held: dict[int, Reply] = {}
        turn, most = 0, _HELD_PER_WORKER * len(self.workers)
        for number, reply in self.as_finished(tasks, lambda: len(held) >= most):
            held[number] = reply
            while turn in held:
                yield held.pop(turn)
                turn += 1

    def _next_reply(self) -> tuple[int, Reply]:
        while True:
            self._tick()
            with suppress(Empty):
                reply = self._replies.get(timeout=_TICK_SECONDS)
                if isinstance(reply, Exception):
                    raise reply
                return reply

    def _feed(self, worker: Worker) -> None:
        try:
            while not self._closing.is_set():
                with suppress(WorkerLostError):
                    # A worker takes a task only when it is ready, which some never are.
                    printed = worker.start()
                    if self._printed is None:
                        self._printed = printed
                    if item := self._queue.get():
                        self._do(worker, item)
        except Exception as error:
            self._replies.put(error)

    def _do(self, worker: Worker, item: _QueuedTask) -> None:
        losses = item.losses
        try:
            worker.start()  # if it was lost while it waited, the task is not to blame
            losses += 1
            self._replies.put((item.number, worker.do(item.task)))
        except WorkerLostError as error:
            if losses < _MOST_LOSSES:
                self._queue.put(item._replace(losses=losses))
            else:
                failure = Failure(f"{losses} workers were lost while they had it: {error}", "crash")
                self._replies.put((item.number, Reply(failure)))
