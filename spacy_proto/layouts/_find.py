"""Runs every layout parser over a document."""

from collections.abc import Sequence

from .._blocks import Block
from .._results import DocWarning
from ._bit_tables import find_bit_tables
from ._diagrams import find_diagrams
from ._placed import PlacedLayout

_PARSERS = (find_diagrams, find_bit_tables)


def find_layouts(blocks: Sequence[Block]) -> tuple[list[PlacedLayout], list[DocWarning]]:
    """The layouts in the order of the text, and a warning for each figure that was not read."""
    layouts: list[PlacedLayout] = []
    warnings: list[DocWarning] = []
    for parse in _PARSERS:
        found, warned = parse(blocks)
        layouts += found
        warnings += warned
    return sorted(layouts, key=lambda placed: placed.cells[:1]), warnings
