"""Writes a Kaitai Struct specification."""

from .specification import write

__all__ = ["write"]
