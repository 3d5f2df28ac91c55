"""The passages of plain text that explain the fields of a figure.

lines -> paragraphs -> terms that they explain -> matches with the fields' names -> passages
"""

from .describer import Describer
from .positions import Position

__all__ = ["Describer", "Position"]
