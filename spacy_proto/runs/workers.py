"""Starts the workers that the options ask for, and takes sources through them in order."""

import os
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from spacy_proto.cli.destination import Format
from spacy_proto.cli.messages import Progress, say
from spacy_proto.errors import ReadError
from spacy_proto.outputs.record import Record
from spacy_proto.runs.work import Failure, Worker

from .batch import warn
from .job import Job, Task
from .sources import document_bytes

DEFAULT_TIMEOUT = 1800.0
# So many of the last sources for each worker start largest first, and the workers end together.
_BALANCED_A_WORKER = 8


class Crew(NamedTuple):
    """The options `--jobs`, `--ray` and `--timeout`. None stands for one that was not given."""

    jobs: int | None
    ray: str | None
    timeout: float | None

    @property
    def is_needed(self) -> bool:
        return (self.jobs or 1) > 1 or self.ray is not None or bool(self.timeout)

    @property
    def seconds(self) -> float:
        return DEFAULT_TIMEOUT if self.timeout is None else self.timeout


@contextmanager
def workers_for(job: Job, crew: Crew, documents: int) -> Iterator[Sequence[Worker]]:
    from spacy_proto.runs import fingerprint, local_workers, ray_workers

    if not documents:
        yield []
    elif crew.ray is None:
        count = min(crew.jobs or 1, documents)
        threads = max(local_workers.usable_cores() // count, 1)
        yield [local_workers.LocalWorker(job, threads, crew.seconds) for _ in range(count)]
    else:
        job = job._replace(
            model=fingerprint.portable_name(job.model),
            fingerprint=job.fingerprint or fingerprint.fingerprint(job.model, job.device),
        )
        resource = "GPU" if job.device == "cuda" else "CPU"
        with ray_workers.connected(crew.ray):
            count = min(crew.jobs or ray_workers.capacity(resource), documents)
            yield [ray_workers.RayWorker(job, resource, crew.seconds) for _ in range(count)]


def size_of(source: str) -> int:
    return os.path.getsize(source) if os.path.isfile(source) else 0  # noqa: PTH113, PTH202


class WorkerBatch:
    """Says and gives what `Batch` does, in the same order."""

    def __init__(self, job: Job, crew: Crew) -> None:
        self.unread: list[Record] = []
        self._job, self._crew = job, crew

    def pieces(self, sources: Sequence[str]) -> Generator[Any, None, None]:
        from spacy_proto.runs.pool import Pool

        progress, done = Progress(), 0

        def tick() -> None:
            progress.show_run(done, len(sources), "documents")

        with (
            workers_for(self._job, self._crew, len(sources)) as workers,
            Pool(workers, tick) as pool,
        ):
            try:
                for source, reply in zip(
                    sources, pool.in_order(_tasks(sources, len(workers))), strict=True
                ):
                    progress.clear()
                    sys.stderr.write(pool.take_printed() + reply.printed)
                    done += 1
                    if isinstance(reply.result, Failure):
                        say(f"spacy-proto: {source}: {reply.result.message}")
                        self.unread.append({"source": source, "message": reply.result.message})
                    else:
                        yield reply.result.piece
                        warn(source, reply.result.warnings, self._job.form == Format.TABLE)
            finally:
                progress.clear()


def _tasks(sources: Sequence[str], workers: int) -> Iterator[tuple[int, Task | Failure]]:
    numbers, last = list(range(len(sources))), slice(-_BALANCED_A_WORKER * workers, None)
    if workers > 1:
        numbers[last] = sorted(numbers[last], key=lambda number: -size_of(sources[number]))
    for number in numbers:
        try:
            yield number, Task(sources[number], document_bytes(sources[number]))
        except ReadError as error:
            yield number, Failure(str(error))
