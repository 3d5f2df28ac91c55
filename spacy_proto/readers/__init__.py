"""Turns files and strings into documents of blocks. Readers know formats, and nothing of models."""

from .formats import SUFFIXES, check_kind, is_hidden, read_bytes
from .plain import parse_text
from .sources.files import file_bytes, named_bytes, read_file, source_bytes, stream_bytes

__all__ = [
    "SUFFIXES",
    "check_kind",
    "file_bytes",
    "is_hidden",
    "named_bytes",
    "parse_text",
    "read_bytes",
    "read_file",
    "source_bytes",
    "stream_bytes",
]
