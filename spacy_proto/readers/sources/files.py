"""Reads the bytes of a file, a stream or a named RFC, up to the limit on a file's size."""

import os
from pathlib import Path
from typing import BinaryIO

from spacy_proto.errors import ReadError, os_cause
from spacy_proto.model.document import Document

from .. import patterns
from ..common import limits
from ..formats import read_bytes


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


def stream_bytes(stream: BinaryIO) -> bytes:
    """Read a stream, such as a pipe, whose size is not known beforehand."""
    data = stream.read(limits.MAX_FILE_BYTES + 1)
    limits.check_file_size(len(data))
    return data


def read_file(path: Path, kind: str | None = None) -> Document:
    return read_bytes(file_bytes(path), path.suffix, kind)
