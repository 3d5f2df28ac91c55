"""Hands tasks to workers, wherever those run. Each worker has a thread here that waits on it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, NamedTuple, Self

from .work import Failure, Reply, Worker, WorkerLostError

_TICK_SECONDS = 0.5
_TASKS_A_WORKER = 2
# How many results may wait behind a long task, for each worker.
_HELD_A_WORKER = 32
# A task that has been on this many lost workers is taken for the cause.
_MOST_LOSSES = 3


class _Item(NamedTuple):
    number: int
    task: Any
    losses: int = 0


class Pool:
    """Tasks come numbered, and are drawn only as workers need them, so that memory stays flat.

    A `Failure` in place of a task is its own result. `tick` is called while there is no result.
    """

    def __init__(self, workers: Sequence[Worker], tick: Callable[[], None]) -> None:
        self._workers, self._tick = workers, tick
        self._items: SimpleQueue[_Item | None] = SimpleQueue()
        self._replies: SimpleQueue[tuple[int, Reply] | Exception] = SimpleQueue()
        self._closing = Event()
        self._printed: str | None = None
        self._threads = [Thread(target=self._attend, args=(each,), daemon=True) for each in workers]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        with ThreadPoolExecutor(max(len(self._workers), 1)) as closers:
            for worker in self._workers:
                self._items.put(None)
                closers.submit(worker.close)
        for thread in self._threads:
            thread.join()

    def take_printed(self) -> str:
        """What loading the work wrote to stderr: once, though every worker has written it."""
        printed = self._printed
        if printed:
            self._printed = ""
        return printed or ""

    def as_finished(
        self, tasks: Iterable[tuple[int, Any]], is_full: Callable[[], bool] = lambda: False
    ) -> Iterator[tuple[int, Reply]]:
        pending = 0
        for number, task in tasks:
            if isinstance(task, Failure):
                yield number, Reply(task)
            else:
                self._items.put(_Item(number, task))
                pending += 1
            while pending and (pending >= _TASKS_A_WORKER * len(self._workers) or is_full()):
                yield self._next_reply()
                pending -= 1
        for _ in range(pending):
            yield self._next_reply()

    def in_order(self, tasks: Iterable[tuple[int, Any]]) -> Iterator[Reply]:
        """By the tasks' numbers, which count from 0 and may come somewhat out of order."""
        held: dict[int, Reply] = {}
        turn, most = 0, _HELD_A_WORKER * len(self._workers)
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

    def _attend(self, worker: Worker) -> None:
        try:
            while not self._closing.is_set():
                with suppress(WorkerLostError):
                    # A worker takes a task only when it is ready, which some never are.
                    printed = worker.start()
                    if self._printed is None:
                        self._printed = printed
                    if item := self._items.get():
                        self._do(worker, item)
        except Exception as error:
            self._replies.put(error)

    def _do(self, worker: Worker, item: _Item) -> None:
        losses = item.losses
        try:
            worker.start()  # if it was lost while it waited, the task is not to blame
            losses += 1
            self._replies.put((item.number, worker.do(item.task)))
        except WorkerLostError as error:
            if losses < _MOST_LOSSES:
                self._items.put(item._replace(losses=losses))
            else:
                failure = Failure(f"{losses} workers were lost while they had it: {error}", "crash")
                self._replies.put((item.number, Reply(failure)))
