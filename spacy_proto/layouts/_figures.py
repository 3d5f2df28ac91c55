"""Deciding whether a box is a message layout, and reading its fields."""

from ._boxes import Box
from ._drawn import DrawnField, draw_fields
from ._grid import cut_into_bands
from ._measure import measure
from ._regions import join_cells
from ._rulers import scale_from_ticks
from ._strokes import find_rules


def read_box(box: Box) -> list[DrawnField]:
    """The fields of a box, or none if it is a table, a topology or any other picture."""
    bands = cut_into_bands(box)
    scale = box.ruler.scale(box.left, box.right) if box.ruler else None
    if not scale:
        border = max((r.text for text in box.texts for r in find_rules(text)), key=len)
        scale = scale_from_ticks(border)
    if not scale or not bands:
        return []
    measure(bands, box.left, scale)
    return draw_fields(join_cells(bands), bands)
