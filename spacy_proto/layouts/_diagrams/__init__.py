"""ASCII packet diagrams."""

from ._find import find_diagrams

__all__ = ["find_diagrams"]
