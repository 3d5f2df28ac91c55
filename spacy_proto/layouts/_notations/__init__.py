"""Formats that are written in a notation, not drawn."""

from ._find import find_notations

__all__ = ["find_notations"]
