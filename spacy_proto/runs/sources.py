"""Turns the SOURCE arguments into files and bytes."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from spacy_proto.cli.messages import say
from spacy_proto.errors import ReadError
from spacy_proto.readers import SUFFIXES, file_bytes, is_hidden, source_bytes, stream_bytes

STDIN = "-"
_SUFFIXES_NAMED = 8


def expand(sources: Iterable[str], tables: Path | None = None) -> list[str]:
    """Each folder gives way to its documents. One with none stays, to be reported in its turn.

    The Parquet files in the output folder `tables` are passed over without a warning.
    """
    return [found for source in sources for found in _documents_in(source, tables) or [source]]


def rows_bytes(source: str) -> bytes:
    return stream_bytes(sys.stdin.buffer) if source == STDIN else file_bytes(Path(source))


def document_bytes(source: str) -> bytes:
    if source == STDIN:
        return stream_bytes(sys.stdin.buffer)
    if is_folder(source):
        raise ReadError("a folder with no documents that can be read")
    return source_bytes(source)


def _documents_in(source: str, tables: Path | None) -> list[str]:
    if source == STDIN or not is_folder(source):
        return []
    found: list[str] = []
    others: list[str] = []
    unreadable: list[OSError] = []
    for folder, subfolders, names in os.walk(source, onerror=unreadable.append):
        subfolders[:] = [name for name in subfolders if not is_hidden(name)]
        is_table = tables and Path(folder).resolve().parent == tables.resolve()
        for name in names:
            path = os.path.join(folder, name)  # noqa: PTH118 - Path would tidy the path as given
            if not is_hidden(name) and not (is_table and name.endswith(".parquet")):
                (found if _is_document(path) else others).append(path)
    if found and others:
        suffixes = sorted({Path(path).suffix.lower() or "no suffix" for path in others})
        named = ", ".join(suffixes[:_SUFFIXES_NAMED]) + ", ..." * (len(suffixes) > _SUFFIXES_NAMED)
        say(f"{source}: warning: passed over {len(others)} of its files ({named})")
    return sorted(found + [error.filename for error in unreadable])


def _is_document(path: str) -> bool:
    """Reading a pipe would wait for ever. A broken link stays, to be reported."""
    is_special = os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113
    return Path(path).suffix.lower() in SUFFIXES and not is_special


def is_folder(source: str) -> bool:
    return os.path.isdir(source)  # noqa: PTH112 - Path.is_dir raises on a name that is too long
