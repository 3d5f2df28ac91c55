"""The values that a field takes: one constant, or a list of named ones."""

from .constants import read_constants
from .enums import read_values

__all__ = ["read_constants", "read_values"]
