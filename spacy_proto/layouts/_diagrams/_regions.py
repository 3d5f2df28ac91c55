"""Joining the cells of a grid into the regions that fields take up.

A field is unbroken on the wire, so only the last cell of a band can run on, and only into the
first cell of the next.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .._names import is_filler, without_index
from .._strokes import NO_MARK
from ._grid import Band, GridCell, Piece, Seam
from ._labels import Label, read_label, with_margin_note

_NARROW = 4
_LABEL_LINES = 20
_WIDE_ADDRESS = re.compile(r"(?i)v6.*(?:addr|prefix)")


@dataclass(slots=True)
class Part:
    """A region's cell in one band. `runs_in` and `runs_on` say that it wraps round a row's end."""

    cell: GridCell
    band: Band
    runs_in: bool = False
    runs_on: bool = False

    @property
    def extent(self) -> tuple[int, int]:
        return self.cell.left, self.cell.right


@dataclass(slots=True)
class Region:
    """`pieces` are in reading order, with those that stand on an open seam."""

    parts: list[Part] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    label_lines: list[str] = field(default_factory=list)

    @property
    def label(self) -> Label:
        cell = self.parts[0].cell
        label = read_label(
            self.label_lines[:_LABEL_LINES], narrow=cell.right - cell.left <= _NARROW
        )
        band = self.parts[0].band
        if band.margins and len(self.parts) == len(band.cells) == 1:
            return with_margin_note(label, band.margins[0])
        return label

    def add(self, pieces: Sequence[Piece], *, named: bool = True) -> None:
        self.pieces += pieces
        if named:
            self.label_lines += [piece.text for piece in pieces if piece.text]


def join_cells(bands: Sequence[Band]) -> list[Region]:
    regions: list[Region] = []
    above: dict[tuple[int, int], Region] = {}
    for band in bands:
        row: dict[tuple[int, int], Region] = {}
        seam = band.above
        for cell in band.cells:
            part = Part(cell, band)
            extent = part.extent
            if regions and cell is band.cells[0] and _extend(regions[-1], part):
                region = regions[-1]
            elif extent in above and seam and seam.rules and seam.is_open(*extent):
                # A tall cell beside one that is divided: more label, but no more bits.
                region = above[extent]
                region.add([*_on_seam(seam, cell), *cell.pieces])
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

    if seam and not seam.rules and _is_next_item(region, part, before, after):
        return False
    if not seam and _is_elision(last, before) and len(part.band.cells) > 1:
        return False
    if right - left > 1 and (seam.is_open(left, right) if seam else unnamed or repeats):
        region.add(_on_seam(seam, upper, lower) if seam else [])
    elif _wraps(last, part, before, after):
        last.runs_on = part.runs_in = True
    else:
        return False
    region.parts.append(part)
    region.add(lower.pieces, named=not (repeats or (after.continued and bool(before.name))))
    return True


def _is_next_item(region: Region, lower: Part, before: Label, after: Label) -> bool:
    """Some authors part the items of a list, "Source [1]" to "Source [N]", by blank borders."""
    first, second = without_index(before.name), without_index(after.name)
    if first != before.name and second != after.name:
        return first == second and before.name != after.name
    opening = region.parts[0].band.above
    is_in_list = before.name.endswith("[1]") or (opening is not None and not opening.rules)
    return is_in_list and (_is_elision(lower, after) or (not before.name and bool(after.name)))


def _wraps(upper: Part, lower: Part, before: Label, after: Label) -> bool:
    """Whether a field goes on below a closed border."""
    if after.continued:
        return True
    if _is_elision(lower, after):
        return False
    leaving, entering = upper.cell.pieces[-1].right, lower.cell.pieces[0].left
    if leaving.mark == entering.mark == NO_MARK:
        return True
    is_left_open = not leaving.is_firm or before.trails_off
    is_entered_open = not entering.is_firm or after.leads_in
    starts_mid_row = len(upper.band.cells) > 1
    ends_early = lower.cell.right < upper.cell.right - 2
    is_word = len(before.name) > 1 and not is_filler(before.name)
    if not before.name and not after.name:
        return is_left_open and is_entered_open
    if not before.name:
        is_roomy = upper.cell.right - upper.cell.left > _NARROW
        return starts_mid_row and is_roomy and not before.trails_off
    if not after.name:
        if lower.band.above and lower.band.above.is_dashed(*lower.extent) and upper.runs_in:
            return True
        if after.leads_in and not is_left_open and without_index(before.name) != before.name:
            # Dots after an item of a list stand for more items.
            return False
        is_rest = starts_mid_row and ends_early and is_word
        is_closed = lower.band.below is None or not lower.band.below.is_open(*lower.extent)
        return (is_left_open and is_entered_open) or ((is_left_open or is_rest) and is_closed)
    if not _is_same_name(before.name, after.name):
        return False
    if is_left_open or is_entered_open:
        # Two whole rows, each torn on both sides, are two items of a list.
        return upper.cell.pieces[0].left.is_firm or upper.runs_in
    if not is_word or before.has_value or before.bits or _repeats_in_row(upper, lower):
        return False
    is_slice = lower.band.height == 1 and bool(_WIDE_ADDRESS.search(before.name))
    return starts_mid_row or ends_early or is_slice


def _repeats_in_row(upper: Part, lower: Part) -> bool:
    neighbours = [*upper.band.cells[-2:-1], *lower.band.cells[1:2]]
    return any(_is_same_name(c.pieces[0].text, lower.cell.pieces[0].text) for c in neighbours)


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
