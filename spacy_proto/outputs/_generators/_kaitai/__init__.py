"""Writes a Kaitai Struct specification."""

from ._types import write

__all__ = ["write"]
