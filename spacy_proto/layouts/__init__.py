"""Blocks to message layouts, by pure functions."""

from ._find import find_layouts

__all__ = ["find_layouts"]
