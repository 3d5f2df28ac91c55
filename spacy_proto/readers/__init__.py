"""Files and strings to blocks. Readers know formats, and nothing of models."""

from ._dispatch import check_kind, parse_text, read_bytes, read_file
from ._files import file_bytes, source_bytes, stream_bytes
from ._formats import SUFFIXES, is_hidden

__all__ = [
    "SUFFIXES",
    "check_kind",
    "file_bytes",
    "is_hidden",
    "parse_text",
    "read_bytes",
    "read_file",
    "source_bytes",
    "stream_bytes",
]
