"""Writes a module of boofuzz requests."""

from .requests import write

__all__ = ["write"]
