"""The passages of plain text that explain the fields of a figure."""

from ._describer import Describer

__all__ = ["Describer"]
