"""Turns the SOURCE arguments into files, products, bytes and rows."""

# Path would tidy a path as it was given, and raises on a name that is too long.
# ruff: noqa: PTH110, PTH112, PTH113, PTH118, PTH202

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_proto.errors import ReadError
from spacy_proto.readers import SUFFIXES, is_hidden, source_bytes, stream_bytes
from spacy_proto.rows.files import Row, parse_rows, read_rows

from .work import Failure

STDIN = "-"
_SUFFIXES_NAMED = 8

Warn = Callable[[str], None]


class Product(NamedTuple):
    name: str
    files: list[str]


def expand(sources: Iterable[str], warn: Warn, tables: Path | None = None) -> list[str]:
    """Replace each folder by its documents. One with none stays, to be reported in its turn.

    The Parquet files in the output folder `tables` are passed over without a warning.
    """
    return [path for source in sources for path in _documents_in(source, warn, tables) or [source]]


def products(sources: Iterable[str], warn: Warn) -> list[Product]:
    """A product for each folder, in order, and one for all loose files, where the first stands."""
    groups: dict[str | None, list[str]] = {}
    distinct: dict[str, str] = {}
    for source in sources:
        distinct.setdefault(os.path.realpath(source), source)
    for source in distinct.values():
        groups.setdefault(source if is_folder(source) else None, []).extend(expand([source], warn))
    names = [
        Path(folder).absolute().name if folder else _name_of_loose(files)
        for folder, files in groups.items()
    ]
    # Two folders called "docs" are told apart by their paths.
    unclear = {"", "..", *(name for name in names if names.count(name) > 1)}
    return [
        Product(folder if folder and name in unclear else name, files)
        for name, (folder, files) in zip(names, groups.items(), strict=True)
    ]


def _name_of_loose(files: Sequence[str]) -> str:
    first = "stdin" if files[0] == STDIN else Path(files[0]).name
    return first if len(files) == 1 else f"{first} and {len(files) - 1} more"


def source_rows(source: str, column: str) -> list[Row]:
    """The rows of a file or of stdin, each of which has `column`."""
    if source == STDIN:
        return parse_rows(stream_bytes(sys.stdin.buffer), "", column)
    return read_rows(Path(source), column)


def document_bytes(source: str) -> bytes:
    if source == STDIN:
        return stream_bytes(sys.stdin.buffer)
    if is_folder(source):
        raise ReadError("a folder with no documents that can be read")
    return source_bytes(source)


def bytes_or_failure(source: str) -> bytes | Failure:
    try:
        return document_bytes(source)
    except ReadError as error:
        return Failure(str(error))


def _documents_in(source: str, warn: Warn, tables: Path | None) -> list[str]:
    if not is_folder(source):
        return []
    found: list[str] = []
    others: list[str] = []
    unreadable: list[OSError] = []
    for folder, subfolders, names in os.walk(source, onerror=unreadable.append):
        subfolders[:] = [name for name in subfolders if not is_hidden(name)]
        is_table = tables and Path(folder).resolve().parent == tables.resolve()
        for name in names:
            path = os.path.join(folder, name)
            if not is_hidden(name) and not (is_table and name.endswith(".parquet")):
                (found if _is_document(path) else others).append(path)
    if found and others:
        suffixes = sorted({Path(path).suffix.lower() or "no suffix" for path in others})
        named = ", ".join(suffixes[:_SUFFIXES_NAMED]) + ", ..." * (len(suffixes) > _SUFFIXES_NAMED)
        warn(f"{source}: warning: passed over {len(others)} of its files ({named})")
    return sorted(found + [error.filename for error in unreadable])


def _is_document(path: str) -> bool:
    """Whether to read a file of a folder. A pipe would block; a broken link is to be reported."""
    return Path(path).suffix.lower() in SUFFIXES and (is_file(path) or not os.path.exists(path))


def is_folder(source: str) -> bool:
    return source != STDIN and os.path.isdir(source)


def is_file(source: str) -> bool:
    return source != STDIN and os.path.isfile(source)


def size_of(source: str) -> int:
    return os.path.getsize(source) if is_file(source) else 0
