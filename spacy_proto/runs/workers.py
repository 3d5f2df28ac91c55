"""Starts the workers that the options ask for, and analyses sources in them, in order."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from .batch import Outcomes
from .fingerprint import fingerprint, portable_name
from .job import DocumentTask, Job
from .pool import Pool
from .sources import bytes_or_failure, size_of
from .work import Failure, Worker

_DEFAULT_TIMEOUT = 1800.0
# This many of the last sources for each worker start largest first, so the workers end together.
_BALANCED_PER_WORKER = 8


class WorkerOptions(NamedTuple):
    """The options `--jobs`, `--ray` and `--timeout`. None stands for one that was not given."""

    jobs: int | None
    ray: str | None
    timeout: float | None

    @property
    def needs_workers(self) -> bool:
        return (self.jobs or 1) > 1 or self.ray is not None or bool(self.timeout)

    @property
    def seconds(self) -> float:
        return _DEFAULT_TIMEOUT if self.timeout is None else self.timeout


@contextmanager
def worker_pool(
    job: Job, options: WorkerOptions, documents: int, tick: Callable[[], None]
) -> Iterator[Pool]:
    """A running pool, here or on Ray, with no more workers than there are documents."""
    from . import local_workers, ray_workers

    workers: list[Worker] = []
    with ExitStack() as stack:
        if documents and options.ray is None:
            count = min(options.jobs or 1, documents)
            threads = max(local_workers.usable_cores() // count, 1)
            workers += (
                local_workers.LocalWorker(job, threads, options.seconds) for _ in range(count)
            )
        elif documents and options.ray is not None:
            digest = job.fingerprint or fingerprint(job.model, job.device)
            job = job._replace(model=portable_name(job.model), fingerprint=digest)
            resource = "GPU" if job.device == "cuda" else "CPU"
            stack.enter_context(ray_workers.connected(options.ray))
            count = min(options.jobs or ray_workers.capacity(resource), documents)
            workers += (ray_workers.RayWorker(job, resource, options.seconds) for _ in range(count))
        yield stack.enter_context(Pool(workers, tick))


def analyze_in_workers(
    sources: Sequence[str],
    job: Job,
    options: WorkerOptions,
    on_progress: Callable[[int, int], None],
) -> Outcomes:
    """Each value is a piece of output. `on_progress` gets the documents done, and all."""
    done = 0
    with worker_pool(job, options, len(sources), lambda: on_progress(done, len(sources))) as pool:
        replies = pool.in_order(_tasks(sources, len(pool.workers)))
        for source, reply in zip(sources, replies, strict=True):
            done += 1
            yield source, pool.with_startup_output(reply)


def _tasks(sources: Sequence[str], workers: int) -> Iterator[tuple[int, DocumentTask | Failure]]:
    numbers, last = list(range(len(sources))), slice(-_BALANCED_PER_WORKER * workers, None)
    if workers > 1:
        numbers[last] = sorted(numbers[last], key=lambda number: -size_of(sources[number]))
    for number in numbers:
        data = bytes_or_failure(sources[number])
        yield number, data if isinstance(data, Failure) else DocumentTask(sources[number], data)
