"""Runs every layout parser over a document, then adds what its text says of their fields."""

from collections.abc import Sequence

from .._blocks import Block
from ._bit_tables import find_bit_tables
from ._diagrams import find_diagrams
from ._facts import add_facts
from ._notations import find_notations
from ._placed import Found
from ._sheet import lay_out


def find_layouts(blocks: Sequence[Block]) -> Found:
    """The layouts in the order of the text, and warnings of what was not read or does not agree."""
    sheet = lay_out(blocks)
    results = [find_diagrams(sheet), find_notations(sheet), find_bit_tables(blocks)]
    layouts = [layout for found, _ in results for layout in found]
    layouts.sort(key=lambda placed: placed.cells[:1])
    return add_facts(layouts, sheet), [warning for _, warned in results for warning in warned]
