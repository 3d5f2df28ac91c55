"""Turns the SOURCE arguments into files and bytes."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from .._errors import ReadError
from ..readers import SUFFIXES, file_bytes

STDIN = "-"


def expand(sources: Iterable[str]) -> list[str]:
    """Each folder gives way to its documents. One with none stays, to be reported in its turn."""
    return [found for source in sources for found in _documents_in(source) or [source]]


def _documents_in(source: str) -> list[str]:
    found: list[str] = []
    if source == STDIN or not _is_folder(source):
        return found
    unreadable: list[OSError] = []
    for folder, subfolders, names in os.walk(source, onerror=unreadable.append):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        found += [
            os.path.join(folder, name)  # noqa: PTH118 - Path would tidy the path as it was given
            for name in names
            # "~$" marks the lock file of a document that is open in Word.
            if Path(name).suffix.lower() in SUFFIXES and not name.startswith((".", "~$"))
        ]
    return sorted(found + [error.filename for error in unreadable])


def source_bytes(source: str) -> bytes:
    if source == STDIN:
        return sys.stdin.buffer.read()
    if _is_folder(source):
        raise ReadError("a folder with no documents that can be read")
    return file_bytes(Path(source))


def _is_folder(source: str) -> bool:
    return os.path.isdir(source)  # noqa: PTH112 - Path.is_dir raises on a name that is too long
