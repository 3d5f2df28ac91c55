"""A layout together with the places of its fields in the text."""

from dataclasses import dataclass

from .._results import Layout


@dataclass(frozen=True, slots=True)
class PlacedLayout:
    """`cells` has a (start, end) range of characters for each field: its cell's first line.

    A range excludes borders and surrounding spaces; an empty cell has start == end.
    """

    layout: Layout
    cells: tuple[tuple[int, int], ...]
