"""Warnings where a diagram that is drawn to scale disagrees with its ruler or its text."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, pairwise

from spacy_proto.model.results import DocWarning

from ..common.sheet import SheetLine
from ..common.strokes import find_rules
from .bands import Band
from .box_kinds import has_bit_ruler, ruled_scale
from .boxes import Box
from .drawn_fields import DrawnField
from .drawn_rows import Contradiction, DrawnRow, in_bits, pair_with_fields
from .measure import measure
from .rulers import Scale, scale_from_ticks
from .width_conflicts import width_conflicts

# A row that misses the ruler's end by more than this is meant to be longer or shorter.
_NEAR_MISS_BITS = 2


def find_contradictions(
    sheet: Sequence[SheetLine], box: Box, bands: Sequence[Band], settled: Sequence[DrawnField]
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
        checks = (_wrong_row_width, _walls_off_grid, _wrong_border_width)
        for row in (row for row in rows if row.line not in in_conflict):
            # Only the first, because a space too many moves every wall after it.
            faults += islice((each for check in checks for each in check(row, box.left, grid)), 1)

    warnings: dict[Hashable, DocWarning] = {}
    for fault in sorted(faults, key=lambda fault: fault.line):
        warning = sheet[box.top + fault.line].warning(fault.code, fault.message)
        warnings.setdefault(fault.cause, warning)
    return list(warnings.values())


def _has_clear_edge(box: Box) -> bool:
    """Whether the left edge, from which bits count, is not blurred by a margin or open border."""
    rules = (rule for text in box.texts for rule in find_rules(text))
    longest = max(rules, key=lambda rule: len(rule.text), default=None)
    return longest is not None and longest.text[0] in "+|" and longest.left - box.left <= 1


def _scale(box: Box) -> Scale | None:
    """The ruler's scale, or that of ticks that make a usual row. Others are often ornament."""
    if has_bit_ruler(box):
        return ruled_scale(box)
    rules = find_rules(box.texts[0])
    scale = scale_from_ticks(rules[0].text) if len(rules) == 1 else None
    if not scale:
        return None
    bits = (len(rules[0].text) - 1) / scale.pitch
    return scale if (scale.pitch, bits) in ((2, 32), (3, 16)) else None


def _grid(box: Box, scale: Scale) -> Scale | None:
    """The scale, if each bit takes the same whole number of columns. Only a ruler sizes a row."""
    if scale.pitch < 2 or scale.pitch % 1 or scale.ticks:
        return None
    if not box.ruler:
        return Scale(scale.pitch)
    steps = {round(right - left) for left, right in pairwise(box.ruler.columns)}
    return scale if box.ruler.numbers_every_bit and steps == {scale.pitch} else None


def _walls_off_grid(row: DrawnRow, left: int, grid: Scale) -> Iterator[Contradiction]:
    """Walls between two fixed fields that stand in the middle of a bit."""
    origin = row.band.origin(left)
    read = round((row.cells[0].drawn.left - origin) / grid.pitch)
    for before, after in pairwise(row.cells):
        read += before.read_bits
        walls = [piece.right for piece in before.drawn.pieces]
        columns = {wall.column for wall in walls}
        is_on_grid = any((c - o) % grid.pitch == 0 for c in columns for o in (origin, left))
        if is_on_grid or not all(wall.is_solid for wall in walls):
            continue
        if before.is_fixed and after.is_fixed:
            place = (before.drawn.right - origin) / grid.pitch
            message = (
                f"The boundary between {before.title} and {after.title} is drawn "
                f"{in_bits(place)} into its row, and was read at {in_bits(read)}."
            )
            yield Contradiction("off-grid", message, row.line, ("wall", before.drawn.right))


def _wrong_row_width(row: DrawnRow, left: int, grid: Scale) -> Iterator[Contradiction]:
    """A closed row that runs past the ruler, or stops where neither a border nor an octet does."""
    last = row.cells[-1]
    sides = [piece.right for piece in last.drawn.pieces]
    if not grid.row_bits or not all(cell.is_fixed for cell in row.cells):
        return
    if not all(side.is_solid for side in (row.cells[0].drawn.top.left, *sides)):
        return
    origin = row.band.origin(left)
    widths = [(side.column - o) / grid.pitch for side in sides for o in (origin, left)]
    if any(width % 8 == 0 for width in widths):
        return
    # A bar beyond the last wall belongs to a bracket in the margin.
    is_blank = not any(piece.text for piece in last.drawn.pieces)
    if is_blank and (last.drawn.left - origin) / grid.pitch == grid.row_bits:
        return
    bits, excess = widths[0], widths[0] - grid.row_bits
    # Where one field fills the row, a side that is a column off leaves nobody in doubt.
    if len(row.cells) == 1 and abs(excess) < 1:
        return
    ends = [rule.right for seam in (row.band.above, row.band.below) if seam for rule in seam.rules]
    is_cut_short = any(abs(end - last.drawn.right) <= 1 for end in ends)
    reaches_ruler = any(end >= left + grid.row_bits * grid.pitch for end in ends)
    if excess <= -1 and is_cut_short and (reaches_ruler or excess < -_NEAR_MISS_BITS):
        return
    message = _against_ruler(f"The row that ends with {last.title}", bits, grid.row_bits)
    yield Contradiction("row-width", message, row.line, ("end", last.drawn.right - origin))


def _wrong_border_width(row: DrawnRow, left: int, grid: Scale) -> Iterator[Contradiction]:
    """A border beside a full row that has a bit or two more than the ruler."""
    last = row.cells[-1]
    if not grid.row_bits or last.drawn.right != left + grid.row_bits * grid.pitch:
        return
    above, below = row.line - 1, row.band.cells[0].pieces[-1].line + 1
    for seam, word, line in ((row.band.above, "above", above), (row.band.below, "below", below)):
        rule = seam.rules[0] if seam and len(seam.rules) == 1 else None
        if not rule or rule.left != left or not rule.text.endswith("-+") or rule.breaks:
            continue
        bits = (rule.right - rule.left) / grid.pitch
        if 1 <= bits - grid.row_bits <= _NEAR_MISS_BITS:
            message = _against_ruler(f"The border {word} {last.title}", bits, grid.row_bits)
            yield Contradiction("row-width", message, line, ("end", rule.right - rule.left))


def _against_ruler(what: str, bits: float, row_bits: int) -> str:
    return f"{what} is drawn {in_bits(bits)} wide, but the ruler has {in_bits(row_bits)}."
