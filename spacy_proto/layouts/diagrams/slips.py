"""Walls and borders that do not stand where the ruler has them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..common.strokes import HorizontalRule
from .drawn_rows import Fault, Row, in_bits
from .grid import Band

# A row that misses the ruler's end by more than this is meant to be longer or shorter.
_NEAR_MISS_BITS = 2


@dataclass(frozen=True, slots=True)
class Grid:
    """The columns of the bits. `row_bits` is None where no ruler says how long a row is."""

    left: int
    pitch: int
    row_bits: int | None


def off_grid(row: Row, grid: Grid) -> Iterator[Fault]:
    """Walls between two fixed fields that stand in the middle of a bit."""
    origin = _origin(row, grid)
    read = round((row.cells[0].drawn.left - origin) / grid.pitch)
    for before, after in pairwise(row.cells):
        read += before.read_bits
        walls = [piece.right for piece in before.drawn.pieces]
        columns = {wall.column for wall in walls}
        is_on_grid = any((c - o) % grid.pitch == 0 for c in columns for o in (origin, grid.left))
        if is_on_grid or not all(wall.is_solid for wall in walls):
            continue
        if before.is_fixed and after.is_fixed:
            place = (before.drawn.right - origin) / grid.pitch
            message = (
                f"The boundary between {before.title} and {after.title} is drawn "
                f"{in_bits(place)} into its row, and was read at {in_bits(read)}."
            )
            yield Fault("off-grid", message, row.line, ("wall", before.drawn.right))


def wrong_row_width(row: Row, grid: Grid) -> Iterator[Fault]:
    """A closed row that runs past the ruler, or stops where neither a border nor an octet does."""
    last = row.cells[-1]
    sides = [piece.right for piece in last.drawn.pieces]
    if not grid.row_bits or not all(cell.is_fixed for cell in row.cells):
        return
    if not all(side.is_solid for side in (row.cells[0].drawn.pieces[0].left, *sides)):
        return
    origin = _origin(row, grid)
    widths = [(side.column - o) / grid.pitch for side in sides for o in (origin, grid.left)]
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
    ends = [rule.right for rule in _borders(row.band)]
    is_cut_short = any(abs(end - last.drawn.right) <= 1 for end in ends)
    reaches_ruler = any(end >= grid.left + grid.row_bits * grid.pitch for end in ends)
    if excess <= -1 and is_cut_short and (reaches_ruler or excess < -_NEAR_MISS_BITS):
        return
    message = (
        f"The row that ends with {last.title} is drawn {in_bits(bits)} wide, "
        f"but the ruler has {in_bits(grid.row_bits)}."
    )
    yield Fault("row-width", message, row.line, ("end", last.drawn.right - origin))


def wrong_border_width(row: Row, grid: Grid) -> Iterator[Fault]:
    """A border beside a full row that has a bit or two more than the ruler."""
    if not grid.row_bits or row.cells[-1].drawn.right != grid.left + grid.row_bits * grid.pitch:
        return
    pieces = row.band.cells[0].pieces
    for seam, word, line in (
        (row.band.above, "above", pieces[0].line - 1),
        (row.band.below, "below", pieces[-1].line + 1),
    ):
        rule = seam.rules[0] if seam and len(seam.rules) == 1 else None
        if not rule or rule.left != grid.left or not rule.text.endswith("-+") or rule.breaks:
            continue
        bits = (rule.right - rule.left) / grid.pitch
        if 1 <= bits - grid.row_bits <= _NEAR_MISS_BITS:
            message = (
                f"The border {word} {row.cells[-1].title} is drawn {in_bits(bits)} wide, "
                f"but the ruler has {in_bits(grid.row_bits)}."
            )
            yield Fault("row-width", message, line, ("end", rule.right - rule.left))


def _origin(row: Row, grid: Grid) -> int:
    """A row that is indented by a column too many or too few is right in itself."""
    left = row.cells[0].drawn.left
    return left if abs(left - grid.left) <= 1 else grid.left


def _borders(band: Band) -> list[HorizontalRule]:
    return [rule for seam in (band.above, band.below) if seam for rule in seam.rules]
