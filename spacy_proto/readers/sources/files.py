"""Reads the bytes of a file, a stream or a named RFC, up to the limit on a file's size."""

import os
from pathlib import Path
from typing import IO, Any

from spacy_proto.errors import ReadError, os_cause
from spacy_proto.model.document import Document

from .. import patterns
from ..common import limits
from ..formats import read_bytes


def named_bytes(source: str | os.PathLike[str] | bytes | IO[Any]) -> tuple[str, bytes]:
    """The name, which may be empty, and the content of a path, bytes or an open file."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source), source_bytes(os.fspath(source))
    if isinstance(source, bytes | bytearray | memoryview):
        limits.check_file_size(len(source))
        return "", bytes(source)
    if not hasattr(source, "read"):
        raise TypeError(f"Give a path, bytes or a file object, not {type(source).__name__}.")
    name = getattr(source, "name", "")  # a descriptor's number, for a pipe
    name = os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else ""
    try:
        return name, stream_bytes(source)
    except UnicodeError as error:
        raise ReadError('the file is not text in its encoding: open it with "rb"') from error
    except OSError as error:
        raise ReadError(os_cause(error)) from error


def source_bytes(source: str) -> bytes:
    """Read a file or, where none has the name, the RFC that a name such as `rfc791` stands for."""
    name = patterns.RFC_NAME.fullmatch(source)
    if name and not os.path.lexists(source):
        from .download import cached_rfc

        return file_bytes(cached_rfc(int(name[1])))
    return file_bytes(Path(source))


def file_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            limits.check_file_size(os.fstat(stream.fileno()).st_size)
            return stream_bytes(stream)
    except OSError as error:
        raise ReadError(os_cause(error)) from error


def stream_bytes(stream: IO[Any]) -> bytes:
    """Read a stream, such as a pipe, whose size is not known beforehand."""
    parts, size = [], 0
    # An unbuffered stream gives only what has come so far.
    while part := stream.read(limits.MAX_FILE_BYTES + 1 - size):
        parts.append(part)
        size += len(part)
        limits.check_file_size(size)
    if parts and isinstance(parts[0], str):
        # The mark overrules an encoding that the text declares, and no longer has.
        return "".join(parts).removeprefix("\ufeff").encode("utf-8-sig")
    return b"".join(parts)


def read_file(path: Path, kind: str | None = None) -> Document:
    return read_bytes(file_bytes(path), path.suffix, kind)
