"""The values that a field takes: one constant, or a list of named ones."""

from ._constants import read_constants
from ._enums import read_values

__all__ = ["read_constants", "read_values"]
