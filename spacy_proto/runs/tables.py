"""The folder of Parquet tables, which is also the ledger of what has been done.

A document has a file in each table. The one in `documents` is put in place last and removed first,
so the other two count only while it stands. Each file names its document in its metadata, which
is how ours are told from any others.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from spacy_proto.errors import RunError, os_cause
from spacy_proto.outputs.parquet import SCHEMA, lacks_columns, table_file, with_all_columns
from spacy_proto.outputs.record import Record

from .work import Failure

_PARTS = ("fields", "sentences")
_TABLES = (*_PARTS, "documents")
_MARK = b"spacy_proto"
_NAME_GLOB = "[0-9a-f]" * 32 + ".parquet"
_PARTIAL_SUFFIX = ".spacy-proto-part"


class LedgerEntry(NamedTuple):
    """What a document's rows were made from.

    `path` is resolved, and `location` is where the file or the link to it was found. Both are
    None for what is not a file. `kind` is the option, and `sizes` those of the two other files.
    """

    id: str
    source: str
    path: str | None
    location: str | None
    sha256: str | None = None
    fingerprint: str = ""
    kind: str | None = None
    failure: Failure | None = None
    timeout: float | None = None
    sizes: tuple[int, ...] = ()


def table_files(entry: LedgerEntry, record: Record) -> dict[str, bytes]:
    """A document's Parquet file for each table. For a failure, `record` is empty."""
    error, error_type = entry.failure or (None, None)
    record = record | entry._asdict() | {"kind": record.get("kind")}
    record |= {"document_id": entry.id, "error": error, "error_type": error_type}
    return _marked_files(entry, lambda table, mark: table_file(table, record, mark))


def _marked_files(
    entry: LedgerEntry, write: Callable[[str, dict[bytes, str]], bytes]
) -> dict[str, bytes]:
    """The three files, which `write` makes from a table's name and the metadata for it."""
    files = {table: write(table, {_MARK: json.dumps({"id": entry.id})}) for table in _PARTS}
    entry = entry._replace(sizes=tuple(map(len, files.values())))
    return files | {"documents": write("documents", {_MARK: json.dumps(entry._asdict())})}


@contextmanager
def open_tables(folder: Path) -> Iterator["Tables"]:
    # The system releases this lock when its process ends, however that comes about.
    lock = FileLock(folder / ".spacy-proto.lock", blocking=False)
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout as error:
            raise RunError(f"{folder}: another run is writing there") from error
    try:
        with _writing(folder):
            tables = Tables(folder)
        yield tables
    finally:
        lock.release()


class Tables:
    """The open folder. `entries` are the documents whose rows are whole, by id."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.entries: dict[str, LedgerEntry] = {}
        self._foreign: set[Path] = set()
        marks = {path.stem: self._read_mark(path) for path in self._files("documents")}
        for name, mark in marks.items():
            if mark:
                failure = mark["failure"] and Failure(*mark["failure"])
                entry = LedgerEntry._make(mark[key] for key in LedgerEntry._fields)
                self.entries[name] = entry._replace(failure=failure)
        for table in _TABLES:
            (folder / table).mkdir(exist_ok=True)
        self._clear_leftovers()
        for name in self.entries:
            self._add_missing_columns(name)

    def put(self, name: str, files: dict[str, bytes]) -> None:
        paths = {table: self._path(table, name) for table in _TABLES}
        for path in self._foreign.intersection(paths.values()):
            raise RunError(f"{path} was not written by spacy-proto, and is in the way")
        partials = {table: self.folder / table / f".{name}{_PARTIAL_SUFFIX}" for table in _TABLES}
        with _writing(self.folder):
            try:
                # All three are written first, so that a full disk costs no earlier rows.
                for table in _TABLES:
                    partials[table].write_bytes(files[table])
                paths["documents"].unlink(missing_ok=True)
                for table in _TABLES:
                    partials[table].replace(paths[table])
            finally:
                for partial in partials.values():
                    partial.unlink(missing_ok=True)

    def remove(self, name: str) -> None:
        with _writing(self.folder):
            for table in reversed(_TABLES):
                if (path := self._path(table, name)) not in self._foreign:
                    path.unlink(missing_ok=True)
        del self.entries[name]

    def _clear_leftovers(self) -> None:
        for name, entry in list(self.entries.items()):
            # Files are not synced, so a power cut may leave one short.
            paths = [self._path(table, name) for table in _PARTS]
            if [path.exists() and path.stat().st_size for path in paths] != list(entry.sizes):
                for path in filter(Path.exists, paths):
                    self._read_mark(path)
                self.remove(name)
        for table in _TABLES:
            for partial in (self.folder / table).glob(f".*{_PARTIAL_SUFFIX}"):
                partial.unlink()
        for table in _PARTS:
            for path in self._files(table):
                if path.stem not in self.entries and self._read_mark(path):
                    path.unlink()

    def _add_missing_columns(self, name: str) -> None:
        """Widen an earlier release's files, since DuckDB refuses files whose columns differ."""
        with suppress(pa.ArrowInvalid):  # a damaged file waits for its document to be redone
            with self._path("sentences", name).open("rb") as stream:
                if not lacks_columns("sentences", pq.read_schema(stream)):
                    return
            old = {table: self._path(table, name).read_bytes() for table in _TABLES}
            files = _marked_files(
                self.entries[name], lambda table, mark: with_all_columns(table, old, mark)
            )
            self.put(name, files)

    def _read_mark(self, path: Path) -> Any:
        """Our metadata in a file. None if it is damaged, or someone else's, which is noted."""
        try:
            # Arrow cannot open a path that is not UTF-8.
            with path.open("rb") as stream:
                file = pq.ParquetFile(stream)
                mark = json.loads((file.schema_arrow.metadata or {}).get(_MARK, "{}"))
                if mark.get("id") != path.stem:
                    self._foreign.add(path)
                    return None
                versions = file.read(["schema"], use_threads=False)["schema"].to_pylist()
        except pa.ArrowInvalid:
            return None
        if (version := max(versions, default=SCHEMA)) > SCHEMA:
            raise RunError(
                f"{self.folder}: its tables have format {version}, and this spacy-proto knows only "
                f"{SCHEMA}: upgrade it, or name another folder"
            )
        return mark

    def _files(self, table: str) -> list[Path]:
        return list(filter(Path.is_file, (self.folder / table).glob(_NAME_GLOB)))

    def _path(self, table: str, name: str) -> Path:
        return self.folder / table / f"{name}.parquet"


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(f"{folder}: cannot be written: {os_cause(error)}") from error
