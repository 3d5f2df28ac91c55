"""Brings a folder of tables up to date with the sources: what is redone, kept and removed."""

import os
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from .job import DocumentTask, Job
from .sources import bytes_or_failure, is_file, size_of
from .tables import LedgerEntry, Tables, table_files
from .work import Failure, Reply
from .workers import WorkerOptions, worker_pool


class CorpusUpdate:
    """Sorts sources into those `due` and those `current`. Call `add`, `prune`, then `analyze`."""

    def __init__(
        self, tables: Tables, job: Job, options: WorkerOptions, retry_failed: bool
    ) -> None:
        self.due: list[LedgerEntry] = []
        self.current: list[LedgerEntry] = []
        self.removed = 0
        self._tables, self._job, self._options = tables, job, options
        self._retry_failed = retry_failed
        self._ids: set[str] = set()
        self._read_once: dict[str, bytes | Failure] = {}
        self._missing: defaultdict[str | None, list[str]] = defaultdict(list)

    @property
    def others(self) -> list[LedgerEntry]:
        """The entries of sources that this run was not given."""
        return [entry for name, entry in self._tables.entries.items() if name not in self._ids]

    def add(self, source: str) -> None:
        path = os.path.realpath(source)
        location = Path(os.path.realpath(Path(source).parent), Path(source).name)
        entry = LedgerEntry(_id(path), source, path, str(location))
        if not is_file(source):
            # Stdin, a pipe and an RFC's name have no path that lasts, so their content names them.
            data = bytes_or_failure(source)
            if digest := _digest(data):
                entry = LedgerEntry(_id(digest), source, None, None)
            self._read_once[entry.id] = data
        if entry.id in self._ids:
            return
        self._ids.add(entry.id)
        earlier = self._tables.entries.get(entry.id)
        if earlier and self._is_reusable(earlier) and self._is_unchanged(entry, earlier):
            self.current.append(earlier._replace(source=source))
            self._read_once.pop(entry.id, None)
        else:
            self.due.append(entry)

    def prune(self, folders: Iterable[str]) -> None:
        """Remove the rows of files that have gone from `folders`, or have moved."""
        roots = [os.path.realpath(folder) for folder in folders]
        for entry in self.others:
            if entry.location and _has_gone(entry):
                was_never_read = entry.sha256 is None
                if was_never_read or any(map(Path(entry.location).is_relative_to, roots)):
                    self._remove(entry.id)
                else:
                    self._missing[entry.sha256].append(entry.id)
        for entry in self.current:
            self._remove_moved(entry)

    def analyze(self, tick: Callable[[], None]) -> Generator[tuple[LedgerEntry, Reply], None, None]:
        """Write the rows of each due entry as a worker finishes it, and yield it with the reply."""
        # With the largest first, no long document is left to run alone at the end.
        self.due.sort(key=lambda entry: -size_of(entry.source))
        with worker_pool(self._job, self._options, len(self.due), tick) as pool:
            for number, reply in pool.as_finished(self._tasks()):
                entry, result = self.due[number], reply.result
                if isinstance(result, Failure):
                    failed = entry._replace(failure=result, timeout=self._options.seconds)
                    files = table_files(failed, {})
                else:
                    files = result.value
                self._remove_moved(entry)
                self._tables.put(entry.id, files)
                yield entry, pool.with_startup_output(reply)

    def _tasks(self) -> Iterator[tuple[int, DocumentTask | Failure]]:
        """Read each due source, and complete its entry with what its rows are made from."""
        for number, entry in enumerate(self.due):
            data = self._content(entry)
            self.due[number] = entry = entry._replace(
                sha256=_digest(data), fingerprint=self._job.fingerprint, kind=self._job.kind
            )
            task = data if isinstance(data, Failure) else DocumentTask(entry.source, data, entry)
            yield number, task

    def _is_reusable(self, earlier: LedgerEntry) -> bool:
        """Whether these settings would give the same rows, or the same costly failure."""
        if (earlier.fingerprint, earlier.kind) != (self._job.fingerprint, self._job.kind):
            return False
        if not earlier.failure:
            return True
        if self._retry_failed or earlier.failure.type == "error":
            return False
        has_no_more_time = 0 < self._options.seconds <= (earlier.timeout or 0)
        return earlier.failure.type == "crash" or has_no_more_time

    def _is_unchanged(self, entry: LedgerEntry, earlier: LedgerEntry) -> bool:
        digest = _digest(self._content(entry))
        return digest is not None and digest == earlier.sha256

    def _content(self, entry: LedgerEntry) -> bytes | Failure:
        kept = self._read_once.get(entry.id)
        return bytes_or_failure(entry.source) if kept is None else kept

    def _remove_moved(self, entry: LedgerEntry) -> None:
        for name in self._missing.pop(entry.sha256, ()):
            self._remove(name)

    def _remove(self, name: str) -> None:
        self._tables.remove(name)
        self.removed += 1


def _digest(data: bytes | Failure) -> str | None:
    return sha256(data).hexdigest() if isinstance(data, bytes) else None


def _id(name: str) -> str:
    return sha256(os.fsencode(name)).hexdigest()[:32]


def _has_gone(entry: LedgerEntry) -> bool:
    assert entry.location
    try:
        Path(entry.location).stat()
    except (FileNotFoundError, NotADirectoryError):
        return True
    except OSError:  # such as a folder that may not be entered today
        return False
    is_folder = Path(entry.location).is_dir()
    return is_folder or os.path.realpath(entry.location) != entry.path
