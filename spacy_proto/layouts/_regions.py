"""Joining the cells of a grid into the regions that fields take up.

A field is unbroken on the wire, so only the last cell of a band can run on, and only into the
first cell of the next.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ._grid import Band, GridCell, Piece, Seam
from ._labels import Label, read_label
from ._strokes import NO_MARK

_NARROW = 4


@dataclass(slots=True)
class Part:
    """A region's cell in one band. `runs_in` and `runs_on` say that it wraps round a row's end."""

    cell: GridCell
    band: Band
    runs_in: bool = False
    runs_on: bool = False


@dataclass(slots=True)
class Region:
    """`pieces` are in reading order, with those that stand on an open seam."""

    parts: list[Part] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    label_lines: list[str] = field(default_factory=list)

    @property
    def label(self) -> Label:
        first = self.parts[0].cell
        return read_label(self.label_lines[:50], narrow=first.right - first.left <= _NARROW)

    def add(self, pieces: Sequence[Piece], *, named: bool = True) -> None:
        self.pieces += pieces
        if named:
            self.label_lines += [piece.text for piece in pieces if piece.text]


def join_cells(bands: Sequence[Band]) -> list[Region]:
    regions: list[Region] = []
    above: dict[tuple[int, int], Region] = {}
    for band in bands:
        row: dict[tuple[int, int], Region] = {}
        for cell in band.cells:
            part, extent = Part(cell, band), (cell.left, cell.right)
            if regions and cell is band.cells[0] and _extend(regions[-1], part):
                region = regions[-1]
            elif extent in above and band.above and band.above.is_open(*extent):
                # A tall cell beside one that is divided: more label, but no more bits.
                region = above[extent]
                region.add([*_on_seam(band.above, cell), *cell.pieces])
            else:
                region = Region([part])
                region.add(cell.pieces)
                regions.append(region)
            row[extent] = region
        above = row
    return regions


def _extend(region: Region, part: Part) -> bool:
    """Add the first cell of a band to the region before it, if the two are one field."""
    last, seam = region.parts[-1], part.band.above
    upper, lower = last.cell, part.cell
    before = region.label
    after = read_label([piece.text for piece in lower.pieces])
    repeats = _is_same_name(before.name, after.name)
    unnamed = not before.name or not after.name
    left, right = max(upper.left, lower.left), min(upper.right, lower.right)

    if right - left > 1 and (seam.is_open(left, right) if seam else unnamed or repeats):
        region.add(_on_seam(seam, upper, lower) if seam else [])
    elif _wraps(last, part, before, after, related=repeats or unnamed):
        last.runs_on = part.runs_in = True
    else:
        return False
    region.parts.append(part)
    region.add(lower.pieces, named=not (repeats or (after.continued and bool(before.name))))
    return True


def _wraps(upper: Part, lower: Part, before: Label, after: Label, *, related: bool) -> bool:
    """Whether a field goes on below a closed border."""
    if after.continued:
        return True
    leaving, entering = upper.cell.pieces[-1].right, lower.cell.pieces[0].left
    if leaving.mark == entering.mark == NO_MARK and not _is_elision(lower, after):
        return True
    if not related or _is_elision(lower, after):
        return False
    is_left_open = not leaving.is_firm or before.trails_off
    is_entered_open = not entering.is_firm or after.leads_in
    if not before.name or not after.name:
        starts_mid_row = len(upper.band.cells) > 1 and not before.name and not before.trails_off
        return (is_left_open and is_entered_open) or (starts_mid_row and bool(after.name))
    is_whole_row = not upper.cell.pieces[0].left.is_firm
    return (is_left_open or is_entered_open) and not is_whole_row


def _is_elision(part: Part, label: Label) -> bool:
    """A whole row with nothing but dots or torn sides stands for rows that are left out."""
    if label.name or len(part.band.cells) > 1:
        return False
    piece = part.cell.pieces[0]
    return label.leads_in or not (piece.left.is_firm or piece.right.is_firm)


def _on_seam(seam: Seam, *cells: GridCell) -> list[Piece]:
    return [
        piece
        for piece in seam.pieces
        if any(cell.left <= piece.middle <= cell.right for cell in cells)
    ]


def _is_same_name(first: str, second: str) -> bool:
    first, second = (re.sub(r"\W", "", name.lower()) for name in (first, second))
    return bool(first) and first == second
