"""Files and strings to blocks. Readers know formats, and nothing of models."""

from ._dispatch import SUFFIXES, check_kind, file_bytes, parse_text, read_bytes, read_file

__all__ = ["SUFFIXES", "check_kind", "file_bytes", "parse_text", "read_bytes", "read_file"]
