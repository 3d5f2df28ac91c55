"""Blocks to message layouts, by pure functions."""

from .find import find_layouts

__all__ = ["find_layouts"]
