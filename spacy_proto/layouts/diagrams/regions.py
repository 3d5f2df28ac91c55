"""Joining the cells of a grid into the regions that fields take up.

A field is unbroken on the wire, so only the last cell of a band can run on, and only into the
first cell of the next.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..common.letters import letters_of
from ..common.names import without_index
from ..common.strokes import NO_MARK
from ..field_roles import has_own_name, is_length, is_padding
from . import patterns
from .bands import Band, CellLine, GridCell, Seam
from .labels import Label, names_a_half, read_label, whole_name, with_margin_notes

_NARROW = 4
_OCTET_COLUMNS = 16
_LABEL_LINES = 20
_WORD_COLUMNS = 60


@dataclass(slots=True)
class RegionPart:
    """A region's cell in one band. It `wraps_in` from the row above, or `wraps_on` to the next."""

    cell: GridCell
    band: Band
    wraps_in: bool = False
    wraps_on: bool = False

    @property
    def extent(self) -> tuple[int, int]:
        return self.cell.left, self.cell.right


@dataclass(slots=True)
class Region:
    """The cells of one field. `pieces` are in reading order, with those on an open seam."""

    parts: list[RegionPart] = field(default_factory=list)
    pieces: list[CellLine] = field(default_factory=list)
    label_lines: list[str] = field(default_factory=list)
    is_sliced: bool = False
    is_beside_divided: bool = False

    @property
    def label(self) -> Label:
        is_narrow = self.parts[0].cell.width <= _NARROW
        label = read_label(self.label_lines[:_LABEL_LINES], narrow=is_narrow)
        if self.is_sliced:
            label = replace(label, name=whole_name(label.name), bits=None)
        bands = [part.band for part in self.parts[:_LABEL_LINES]]
        noted = [band for band in bands if band.margins]
        if len(noted) != 1:
            return label
        if all(len(band.cells) == 1 for band in bands):
            label = with_margin_notes(label, noted[0].margins)
        elif not (len(bands) == 1 and is_dotted(bands[0])):
            return label
        return replace(label, optional=label.optional or noted[0].is_conditional)

    def add(self, pieces: Sequence[CellLine], *, named: bool = True) -> None:
        self.pieces += pieces
        if named:
            self.label_lines += [piece.text for piece in pieces if piece.text]


def is_dotted(band: Band) -> bool:
    """Whether a band is one line with a colon on either side, as an optional octet is drawn."""
    first, last = band.cells[0].top, band.cells[-1].top
    return band.height == 1 and first.left.mark == last.right.mark == ":"


def join_cells(bands: Sequence[Band]) -> list[Region]:
    """A region for each field, in the order of the wire."""
    regions: list[Region] = []
    above: dict[tuple[int, int], Region] = {}
    for band in bands:
        row: dict[tuple[int, int], Region] = {}
        seam = band.above
        has_samples = _ends_with_samples(band)
        has_tall = any(_is_tall(cell, band, above) for cell in band.cells[1:])
        for cell in band.cells:
            part = RegionPart(cell, band)
            extent = part.extent
            if regions and cell is band.cells[0] and not has_tall and _extend(regions[-1], part):
                region = regions[-1]
            elif extent in above and seam and seam.rules and seam.is_open(*extent):
                # A tall cell beside one that is divided: more label, but no more bits.
                region = above[extent]
                region.is_beside_divided = True
                region.add([*_on_seam(seam, cell), *cell.pieces])
            else:
                region = Region([part])
                last = cell.pieces[-1]
                region.add(cell.pieces[:-1])
                is_sample = has_samples and not patterns.HEX_OR_BINARY.fullmatch(last.text)
                region.add([last], named=not (is_sample and region.label_lines))
                # Beside a tall cell, a second row divides the first or stands in its place.
                regions += [] if has_tall else [region]
            row[extent] = region
        above = row
    return regions


def _is_tall(cell: GridCell, band: Band, above: Mapping[tuple[int, int], Region]) -> bool:
    """Whether a named cell comes down from the row above, past a border between its neighbours."""
    seam, region = band.above, above.get((cell.left, cell.right))
    if not (region and seam and seam.rules and seam.is_open(cell.left, cell.right)):
        return False
    pieces = (*region.pieces, *_on_seam(seam, cell), *cell.pieces)
    return any(patterns.WORD.search(piece.text) for piece in pieces)


def _ends_with_samples(band: Band) -> bool:
    """Whether the line under the names gives an example of each field's value."""
    texts = [cell.pieces[-1].text for cell in band.cells]
    is_index = all(len(text) == 1 for text in texts)
    return band.height > 1 and not is_index and all(map(patterns.SAMPLE_VALUE.fullmatch, texts))


def _extend(region: Region, part: RegionPart) -> bool:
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
    if not seam and _stands_for_more(last, before) and len(part.band.cells) > 1:
        return False
    if right - left > 1 and (seam.is_open(left, right) if seam else unnamed or repeats):
        region.add(_on_seam(seam, upper, lower) if seam else [])
    elif _is_next_slice(last, part, before.name, after.name):
        region.is_sliced = repeats = True
    elif _continues_below_border(last, part, before, after):
        last.wraps_on = part.wraps_in = True
    else:
        return False
    region.parts.append(part)
    region.add(lower.pieces, named=not (repeats or (after.continued and bool(before.name))))
    return True


def _is_next_slice(upper: RegionPart, lower: RegionPart, before: str, after: str) -> bool:
    """Whether "Slot (LSB)" goes on from "Slot (MSB)". Not if each is a whole word to itself."""
    if before == after or not _is_same_name(whole_name(before), whole_name(after)):
        return False
    are_words = all(part.cell.width > _WORD_COLUMNS for part in (upper, lower))
    if names_a_half(before) and names_a_half(after):
        return not are_words
    # A name that starts again after its last slice is the next item of a list.
    is_sliced = whole_name(before) != before or whole_name(after) != after
    return is_sliced and not patterns.FIRST_SLICE.search(after)


def _is_next_item(region: Region, lower: RegionPart, before: Label, after: Label) -> bool:
    """Whether a blank border separates items of a list, such as "Source [1]" to "Source [N]"."""
    # Where `*` marks the rows within an item, `+` marks its ends.
    around = (region.parts[-1].band.above, lower.band.above, lower.band.below)
    over, between, under = (s.pieces[0].left.mark if s and s.pieces else "" for s in around)
    if between == "+" and "*" in (over, under):
        return True
    first, second = without_index(before.name), without_index(after.name)
    if first != before.name and second != after.name:
        return first == second and before.name != after.name
    opening = region.parts[0].band.above
    is_in_list = before.name.endswith("[1]") or (opening is not None and not opening.rules)
    return is_in_list and (_stands_for_more(lower, after) or (not before.name and bool(after.name)))


def _continues_below_border(
    upper: RegionPart, lower: RegionPart, before: Label, after: Label
) -> bool:
    """Whether a field goes on below a closed border."""
    if after.continued:
        # What a length measures is not the rest of that length.
        return not (is_length(before.name) and _is_other_field(before.name, after.name))
    if _stands_for_more(lower, after):
        return False
    leaving, entering = upper.cell.pieces[-1].right, lower.cell.top.left
    if leaving.mark == entering.mark == NO_MARK:
        return not is_padding(after.name) or not before.name
    is_left_open = not leaving.is_solid or before.dots_after
    is_entered_open = not entering.is_solid or after.dots_before
    starts_mid_row = len(upper.band.cells) > 1
    ends_early = lower.cell.right < upper.cell.right - 2
    is_word = len(before.name) > 1 and has_own_name(before.name)
    if not before.name and not after.name:
        return is_left_open and is_entered_open
    if not before.name:
        is_roomy = upper.cell.width > _NARROW
        return starts_mid_row and is_roomy and not before.dots_after
    if not after.name:
        if lower.band.above and lower.band.above.is_dashed(*lower.extent) and upper.wraps_in:
            return True
        if after.dots_before and not is_left_open and without_index(before.name) != before.name:
            # Dots after an item of a list stand for more items.
            return False
        if _is_item_in_row(upper):
            return False
        # A blank that fills an octet up to its flags is spare, and no rest of whole octets above.
        is_spare = upper.cell.width % _OCTET_COLUMNS == 0 != lower.cell.width % _OCTET_COLUMNS
        is_spare = is_spare and any(cell.width < _NARROW for cell in lower.band.cells[1:2])
        is_rest = starts_mid_row and ends_early and is_word and not is_spare
        below = lower.band.below
        is_closed = below is None or not (
            below.is_open(*lower.extent) or any(p.text for p in _on_seam(below, lower.cell))
        )
        return (is_left_open and is_entered_open) or ((is_left_open or is_rest) and is_closed)
    if not _is_same_name(before.name, after.name):
        # The name itself may be cut in two: "Lamp..." and "...Number".
        return before.dots_after and after.dots_before and starts_mid_row
    if is_left_open or is_entered_open:
        # Two whole rows, each torn on both sides, are two items of a list.
        return upper.cell.top.left.is_solid or upper.wraps_in
    if not is_word or before.has_value or before.bits or _repeats_in_row(upper, lower):
        return False
    is_slice = lower.band.height == 1 and bool(patterns.WIDE_FIELD.search(before.name))
    return starts_mid_row or ends_early or is_slice


def _is_other_field(length: str, name: str) -> bool:
    return bool(name) and not is_length(name) and name.lower() not in length.lower()


def _is_item_in_row(part: RegionPart) -> bool:
    """Whether a cell is as wide as the item before it in a list, and so is whole."""
    if len(part.band.cells) < 2:
        return False
    cells = part.band.cells[-2:]
    names = {cell.top.text for cell in cells}
    widths = {cell.width for cell in cells}
    return len(names) == 2 and len(set(map(without_index, names))) == len(widths) == 1


def _repeats_in_row(upper: RegionPart, lower: RegionPart) -> bool:
    neighbours = [*upper.band.cells[-2:-1], *lower.band.cells[1:2]]
    return any(_is_same_name(c.top.text, lower.cell.top.text) for c in neighbours)


def _stands_for_more(part: RegionPart, label: Label) -> bool:
    """Whether a row has only dots or torn sides, and so stands for rows that are left out."""
    if label.name or len(part.band.cells) > 1:
        return False
    piece = part.cell.top
    return label.dots_before or not (piece.left.is_solid or piece.right.is_solid)


def _on_seam(seam: Seam, *cells: GridCell) -> list[CellLine]:
    return [p for p in seam.pieces if any(cell.left <= p.middle <= cell.right for cell in cells)]


def _is_same_name(first: str, second: str) -> bool:
    first, second = letters_of(first.lower()), letters_of(second.lower())
    return bool(first) and first == second
