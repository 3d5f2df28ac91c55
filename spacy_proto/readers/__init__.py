"""Turns files and strings into documents of blocks. Readers know formats, and nothing of models."""

from .dispatch import check_kind, read_bytes, read_file
from .formats import SUFFIXES, is_hidden
from .plain import parse_text
from .sources.files import file_bytes, source_bytes, stream_bytes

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
