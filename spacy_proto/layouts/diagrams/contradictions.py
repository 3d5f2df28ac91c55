"""Warnings where a diagram that is drawn to scale disagrees with its ruler or its text."""

from collections.abc import Sequence
from itertools import chain, pairwise

from spacy_proto.model.results import DocWarning

from ..common.sheet import SheetLine
from ..common.strokes import find_rules
from .boxes import Box
from .conflicts import width_conflicts
from .drawn_rows import Cause, Fault, Row, pair_with_fields
from .figures import has_bit_ruler, ruled_scale
from .grid import Band
from .measure import measure
from .rulers import Scale, scale_from_ticks
from .slips import Grid, off_grid, wrong_border_width, wrong_row_width
from .widths import Described


def find_contradictions(
    sheet: Sequence[SheetLine], box: Box, bands: Sequence[Band], settled: Sequence[Described]
) -> list[DocWarning]:
    """One warning for each fault, on the first line that shows it."""
    scale = _scale(box)
    if not scale or not _has_clear_edge(box):
        return []
    measure(bands, box.left, scale)
    rows = pair_with_fields(bands, settled)
    row_bits = scale.row_bits or round((box.right - box.left) / scale.pitch)
    faults = list(width_conflicts(rows, row_bits))
    if grid := _grid(box, scale):
        in_conflict = {fault.line for fault in faults}
        faults += [
            fault for row in rows if row.line not in in_conflict for fault in _slips(row, grid)
        ]

    warnings: dict[Cause, DocWarning] = {}
    for fault in sorted(faults, key=lambda fault: fault.line):
        line = sheet[box.top + fault.line].source
        warning = DocWarning(fault.code, fault.message, line.page, line.number)
        warnings.setdefault(fault.cause, warning)
    return list(warnings.values())


def _slips(row: Row, grid: Grid) -> list[Fault]:
    """Only the first, because a space too many moves every wall after it."""
    slips = chain(wrong_row_width(row, grid), off_grid(row, grid), wrong_border_width(row, grid))
    return [*slips][:1]


def _has_clear_edge(box: Box) -> bool:
    """Bits are counted from the left edge, which a margin or an open border leaves in doubt."""
    rules = (rule for text in box.texts for rule in find_rules(text))
    longest = max(rules, key=lambda rule: len(rule.text), default=None)
    return longest is not None and longest.text[0] in "+|" and longest.left - box.left <= 1


def _scale(box: Box) -> Scale | None:
    """Without a ruler, ticks are often ornament. They are trusted where they make a usual row."""
    if has_bit_ruler(box):
        return ruled_scale(box)
    rules = find_rules(box.texts[0])
    scale = scale_from_ticks(rules[0].text) if len(rules) == 1 else None
    if not scale:
        return None
    bits = (len(rules[0].text) - 1) / scale.pitch
    return scale if (scale.pitch, bits) in ((2, 32), (3, 16)) else None


def _grid(box: Box, scale: Scale) -> Grid | None:
    """None where bits have no columns of their own, or not the same number each."""
    if scale.pitch < 2 or scale.pitch % 1 or scale.ticks:
        return None
    if not box.ruler:
        return Grid(box.left, int(scale.pitch), None)
    steps = {round(right - left) for left, right in pairwise(box.ruler.columns)}
    if not box.ruler.numbers_every_bit or steps != {scale.pitch}:
        return None
    return Grid(box.left, int(scale.pitch), scale.row_bits)
