"""Lists that explain a diagram by position ("Bits 0-2: ...") and not by name."""

from collections.abc import Sequence
from itertools import accumulate

from ..common.sheet import SheetLine
from ..descriptions.positions import Position
from . import patterns
from .boxes import Box
from .drawn_fields import DrawnField

# Farther off, a list more often numbers the bits of one field.
_REACH_LINES = 4


def field_positions(
    sheet: Sequence[SheetLine], box: Box, drawn: Sequence[DrawnField]
) -> dict[int, Position]:
    """For each field's number, the bits that it surely has and the entry that names them."""
    entries = _entry_lines(sheet, box, drawn)
    positions = {}
    offset: int | None = 0
    for number, field in enumerate(drawn):
        bits = field.bits if field.is_sure else None
        offset = None if field.after_gap else offset
        positions[number] = Position(offset, bits, entries.get(number))
        offset = offset + bits if offset is not None and bits else None
    return positions


def _entry_lines(
    sheet: Sequence[SheetLine], box: Box, drawn: Sequence[DrawnField]
) -> dict[int, int]:
    """The line of the entry for each field's number, from a list that touches the diagram.

    The list counts only if the ruler starts at 0 and each entry covers whole fields.
    """
    widths = [field.bits for field in drawn if field.bits]
    if not box.ruler or box.ruler.numbers[0] != 0 or len(widths) < len(drawn):
        return {}
    edges = [0, *accumulate(widths)]
    for lines in (range(box.first - 1, -1, -1), range(box.bottom + 1, len(sheet))):
        entries = _list_at(sheet, lines)
        covered = {
            number: index
            for index, (first, end) in entries.items()
            if first in edges and end in edges
            for number in range(edges.index(first), edges.index(end))
        }
        if len(set(covered.values())) == len(entries) > 1:
            return covered
    return {}


def _list_at(sheet: Sequence[SheetLine], lines: range) -> dict[int, tuple[int, int]]:
    """Each entry's line, with its first bit and the bit after its last."""
    entries = {}
    since_entry = 0
    for index in lines:
        since_entry += 1
        if found := patterns.BIT_LIST_ENTRY.match(sheet[index].text):
            entries[index] = (int(found[1]), int(found[2] or found[1]) + 1)
            since_entry = 0
        elif since_entry >= _REACH_LINES:
            break
    return entries
