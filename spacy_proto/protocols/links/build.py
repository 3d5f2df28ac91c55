"""Builds a protocol, one kind of link after the other."""

from collections.abc import Sequence

from ..choice import choose_layouts
from ..figures.structures import Structures
from ..protocol import Protocol
from .specification import Figure, Specification


def build_protocol(
    specifications: Sequence[Specification],
    line: int | None = None,
    figure: str | int | None = None,
) -> Protocol:
    """The protocol whose first header is at a line or figure of the first document."""
    first = specifications[0]
    chosen = choose_layouts(first.layouts, line, figure)[0]
    structures = Structures()
    figures = [
        Figure(each, layout, structures.add_layout(layout, each.source, each.layouts))
        for each in specifications
        for layout in each.layouts
    ]
    return Protocol(first.title or first.source or "", figures[chosen].structure.id, structures)
