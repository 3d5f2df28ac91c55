"""The passages of plain text that explain the fields of a figure.

lines -> paragraphs -> terms that they explain -> matches with the fields' names -> passages
"""

from ._describer import Describer
from ._positions import Position

__all__ = ["Describer", "Position"]
