"""Writes a module of boofuzz requests."""

from ._requests import write

__all__ = ["write"]
