"""Opens a zip file within the limits, for archives and Word documents alike."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from spacy_proto.errors import ReadError

from . import limits

_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED_FLAG = 0x1
# zipfile bounds what it unpacks at a time for these methods only.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# ValueError and OSError come of a directory that points outside the file.
_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@contextmanager
def open_zip(data: bytes, what: str) -> Iterator[zipfile.ZipFile]:
    """Open a zip. Any fault while it is open is a `ReadError` about `what`: "the archive"."""
    # Counted in the bytes, since listing millions of members would itself fill the memory.
    if data.count(_DIRECTORY_ENTRY) > limits.MAX_ARCHIVE_MEMBERS:
        raise ReadError(f"{what} has more than the limit of {limits.MAX_ARCHIVE_MEMBERS:,} files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_members(archive.infolist(), what)
            yield archive
    except ReadError:
        raise
    except _FAULTS as error:
        raise ReadError(f"{what} is truncated or damaged") from error


def _check_members(members: list[zipfile.ZipInfo], what: str) -> None:
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        raise ReadError(f"{what} is encrypted; save a copy without its password")
    if any(member.compress_type not in _BOUNDED_METHODS for member in members):
        raise ReadError(f"{what} is not compressed by Deflate; unpack it first")
    # zipfile never yields more than a member declares, so the declared sizes can be trusted.
    limits.check_unpacked_size(sum(member.file_size for member in members), what)
