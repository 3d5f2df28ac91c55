"""Brings a folder of tables up to date with the sources: what is redone, kept and removed."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from spacy_proto.errors import ReadError

from .tables import Entry, Tables, table_files
from .work import Failure


class Settings(NamedTuple):
    fingerprint: str
    kind: str | None
    timeout: float
    retry_failed: bool


class Corpus:
    """`add` each source and `prune`, then `fetch` and `record` each entry that is `due`."""

    def __init__(self, tables: Tables, settings: Settings, read: Callable[[str], bytes]) -> None:
        self.due: list[Entry] = []
        self.current: list[Entry] = []
        self.removed = 0
        self._tables, self._settings, self._read = tables, settings, read
        self._ids: set[str] = set()
        self._read_once: dict[str, bytes | Failure] = {}
        self._missing: defaultdict[str | None, list[str]] = defaultdict(list)

    @property
    def others(self) -> list[Entry]:
        """Those of sources that this run was not given."""
        return [entry for name, entry in self._tables.entries.items() if name not in self._ids]

    def add(self, source: str, is_file: bool) -> None:
        path = os.path.realpath(source)
        location = Path(os.path.realpath(Path(source).parent), Path(source).name)
        entry = Entry(_id(path), source, path, str(location))
        if not is_file:
            # Stdin, a pipe and an RFC's name have no path that lasts, so their content names them.
            data = self._bytes(source)
            if isinstance(data, bytes):
                entry = Entry(_id(sha256(data).hexdigest()), source, None, None)
            self._read_once[entry.id] = data
        if entry.id in self._ids:
            return
        self._ids.add(entry.id)
        earlier = self._tables.entries.get(entry.id)
        if earlier and self._would_stand(earlier) and self._is_unchanged(entry, earlier):
            self.current.append(earlier._replace(source=source))
            self._read_once.pop(entry.id, None)
        else:
            self.due.append(entry)

    def prune(self, folders: Iterable[str]) -> None:
        """Removes the rows of files that have gone from `folders`, or have moved."""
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

    def fetch(self, entry: Entry) -> tuple[Entry, bytes | Failure]:
        """The content, and the entry for its rows."""
        data = self._content(entry)
        digest = sha256(data).hexdigest() if isinstance(data, bytes) else None
        settings = self._settings
        filled = entry._replace(sha256=digest, fingerprint=settings.fingerprint, kind=settings.kind)
        return filled, data

    def record(self, entry: Entry, result: dict[str, bytes] | Failure) -> None:
        if isinstance(result, Failure):
            result = table_files(entry._replace(failure=result, timeout=self._settings.timeout), {})
        self._remove_moved(entry)
        self._tables.put(entry.id, result)

    def _would_stand(self, earlier: Entry) -> bool:
        settings = self._settings
        if (earlier.fingerprint, earlier.kind) != (settings.fingerprint, settings.kind):
            return False
        if not earlier.failure:
            return True
        if settings.retry_failed or earlier.failure.type == "error":
            return False
        return earlier.failure.type == "crash" or 0 < settings.timeout <= (earlier.timeout or 0)

    def _is_unchanged(self, entry: Entry, earlier: Entry) -> bool:
        data = self._content(entry)
        return isinstance(data, bytes) and sha256(data).hexdigest() == earlier.sha256

    def _content(self, entry: Entry) -> bytes | Failure:
        kept = self._read_once.get(entry.id)
        return self._bytes(entry.source) if kept is None else kept

    def _bytes(self, source: str) -> bytes | Failure:
        try:
            return self._read(source)
        except ReadError as error:
            return Failure(str(error))

    def _remove_moved(self, entry: Entry) -> None:
        for name in self._missing.pop(entry.sha256, ()):
            self._remove(name)

    def _remove(self, name: str) -> None:
        self._tables.remove(name)
        self.removed += 1


def _id(name: str) -> str:
    return sha256(os.fsencode(name)).hexdigest()[:32]


def _has_gone(entry: Entry) -> bool:
    assert entry.location
    try:
        Path(entry.location).stat()
    except (FileNotFoundError, NotADirectoryError):
        return True
    except OSError:  # such as a folder that may not be entered today
        return False
    is_folder = Path(entry.location).is_dir()
    return is_folder or os.path.realpath(entry.location) != entry.path
