"""ASCII packet diagrams."""

from .find import find_diagrams

__all__ = ["find_diagrams"]
