"""Runs every layout parser over a document, then adds what its text says of their fields.

What only some documents need is imported on demand, since it compiles hundreds of patterns.
"""

from collections.abc import Sequence

from spacy_proto.model.document import Block

from .common.placed import Found
from .common.sheet import lay_out
from .diagrams.checks import check_layouts
from .diagrams.find import find_diagrams
from .notations import find_notations


def find_layouts(blocks: Sequence[Block]) -> Found:
    """The layouts in the order of the text, and warnings of what was not read or does not agree."""
    sheet = lay_out(blocks)
    diagrams, warnings = find_diagrams(sheet)
    results = [find_notations(sheet)]
    if any(block.kind == "grid" for block in blocks):
        from .bit_tables.find import find_bit_tables

        results.append(find_bit_tables(blocks))
    layouts = diagrams + [layout for found, _ in results for layout in found]
    layouts.sort(key=lambda placed: placed.cells[:1])
    if layouts:
        from .facts.add import add_facts

        layouts = add_facts(layouts, sheet)
        drawn = {placed.cells for placed in diagrams}
        warnings = check_layouts([each for each in layouts if each.cells in drawn], warnings)
    return layouts, warnings + [warning for _, warned in results for warning in warned]
