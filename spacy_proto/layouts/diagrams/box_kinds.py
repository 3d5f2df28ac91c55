"""Deciding whether a box is a message layout, and reading its fields."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ..common.sheet import SheetLine
from ..common.strokes import find_rules
from . import patterns, unscaled
from .bands import Band
from .boxes import Box
from .drawn_fields import DrawnField, read_to_scale
from .regions import Region, join_cells
from .rulers import Ruler, Scale, scale_from_ticks

_CONTEXT_LINES = 3


def read_box(sheet: Sequence[SheetLine], box: Box, bands: Sequence[Band]) -> list[DrawnField]:
    """The fields of a box, or none if it is a table, a topology or any other picture."""
    pieces = [piece for band in bands for cell in band.cells for piece in cell.pieces]
    if not any(piece.left.mark or piece.right.mark for piece in pieces):
        return []
    regions = join_cells(bands)
    before = [line.text for line in sheet[max(box.top - _CONTEXT_LINES, 0) : box.top]] or [""]
    context = " ".join(before)
    if scale := ruled_scale(box):
        # A row of sizes under the names outranks a drawing that is only an example.
        if "bits" in box.texts[-1] and (fields := unscaled.read_size_row(bands, "")):
            return fields
        return read_to_scale(regions, bands, box.left, _in_octets(scale, bands))
    if _is_picture(box, bands):
        return []
    if len(bands) == 1 and (fields := unscaled.read_under_heading(box, bands[0], before)):
        return fields
    if fields := unscaled.read_size_row(bands, context):
        return fields
    if fields := unscaled.read_size_margin(regions, before[-1]):
        return fields
    border = max((rule.text for text in box.texts for rule in find_rules(text)), key=len)
    scale = scale_from_ticks(border)
    if scale and _ticks_are_bits(scale, border, bands):
        return read_to_scale(regions, bands, box.left, scale)
    if _is_table(bands):
        return []
    if scale := _scale_from_cells(box, regions):
        return read_to_scale(regions, bands, box.left, scale)
    if fields := unscaled.read_size_notes(regions, context):
        return fields
    if scale := _scale_of_octet_boxes(border, bands):
        return read_to_scale(regions, bands, box.left, scale)
    return unscaled.read_flag_octet(regions, bands) or unscaled.read_sequence(regions, bands)


def _in_octets(scale: Scale, bands: Sequence[Band]) -> Scale:
    """The scale in bits, where offsets in the margin show that a wide ruler counts octets."""
    if scale.pitch > 4 and scale.row_bits and [b.offset for b in bands[:2]] == [0, scale.row_bits]:
        return Scale(scale.pitch / 8, scale.row_bits * 8)
    return scale


def has_bit_ruler(box: Box) -> bool:
    """Whether a box has a ruler that counts bits, even one too garbled to give a scale."""
    return ruled_scale(box) is not None or (_counts_bits(box.ruler, 8) and "+" in box.texts[0])


def _counts_bits(ruler: Ruler | None, least: int) -> bool:
    return ruler is not None and len(ruler.numbers) >= least and ruler.numbers_every_bit


def ruled_scale(box: Box) -> Scale | None:
    """The ruler's scale. None if its numbers head a table, a number line or separate boxes."""
    ruler = box.ruler
    has_corners = any("+" in text for text in box.texts) or box.texts[0].lstrip().startswith("|")
    # Under a long ruler of bits, plain dashes will do for a border.
    has_corners = has_corners or (_counts_bits(ruler, 16) and any("|" in x for x in box.texts))
    if not ruler or not has_corners or len(find_rules(box.texts[0])) >= len(ruler.numbers):
        return None
    scale = ruler.scale(box.left, box.right)
    # Where some bits are widened to hold a name, the border's ticks show where each ends.
    ticks = tuple(column for column, mark in enumerate(box.texts[0]) if mark == "+")
    is_uneven = len({right - left for left, right in pairwise(ticks)}) > 1
    if not is_uneven or not len(ticks) == len(ruler.numbers) + 1 > 8:
        return scale
    if not scale and ruler.numbers == tuple(range(8)) and not ruler.counts_octets:
        return Scale((box.right - box.left) / 8, 8, ticks)
    return replace(scale, ticks=ticks) if scale and scale.pitch >= 2 else scale


def _is_picture(box: Box, bands: Sequence[Band]) -> bool:
    """Whether a box has arrows, or boxes in or beside it, as topologies and state machines do."""
    inside = [text[box.left : box.right + 1] for text in box.texts]
    if any(patterns.ARROW.search(text) for text in inside):
        return True
    is_ticked = bool(patterns.TICKED_BORDER.fullmatch(inside[0]))
    if not is_ticked and any(len(find_rules(text)) > 1 and "..." not in text for text in inside):
        return True
    # A cell that heads several rows beside it cannot be a field.
    for upper, lower in pairwise(bands):
        head, seam = upper.cells[0], lower.above
        is_beside = len(upper.cells) > 2 and head.right == lower.cells[0].right
        if is_beside and seam and seam.rules and seam.is_open(head.left, head.right):
            return True
    return not any(piece.text for band in bands for cell in band.cells for piece in cell.pieces)


def _ticks_are_bits(scale: Scale, border: str, bands: Sequence[Band]) -> bool:
    """Whether a border's ticks are bits and no ornament: they fill octets, or separate flags."""
    bits = (len(border) - 1) / scale.pitch
    cells = [cell for band in bands for cell in band.cells]
    flags = sum(cell.width == scale.pitch and cell.top.text.isalpha() for cell in cells)
    if scale.pitch > 2 and all(cell.top.text.isdecimal() for cell in cells):
        return False
    spans_ticks = any(cell.width > scale.pitch for cell in cells)
    if flags and (scale.pitch == 2 or (len(bands) == 1 and (flags > 1 or spans_ticks))):
        return True
    if scale.pitch == 2 and any(patterns.MARK_PER_BIT.fullmatch(cell.top.text) for cell in cells):
        return True
    # Boxes that are only as wide as their words seldom come to whole nibbles.
    nibbles = sum(round(cell.width / scale.pitch) % 4 == 0 for cell in cells)
    if len(bands) == 1 and "." in border and 2 * nibbles < len(cells) > 3:
        return False
    is_open = not border.endswith("+") or not cells[-1].top.right.is_solid
    return bits >= 8 and (scale.row_bits is not None or bits % 8 == 0 or is_open)


def _is_table(bands: Sequence[Band]) -> bool:
    """Whether a box has the same columns all the way down, under a heading."""
    walls = {tuple(cell.left for cell in band.cells) for band in bands}
    if len(walls) > 1 or len(bands) == 1 or len(bands[0].cells) == 1:
        return False
    return not any(patterns.DIGIT.search(p.text) for cell in bands[0].cells for p in cell.pieces)


def _scale_from_cells(box: Box, regions: Sequence[Region]) -> Scale | None:
    """The usual two columns a bit, if flags or sizes such as "Weight (8)" agree with that."""
    cells = [(region.label, region.parts[0].cell.width) for region in regions]
    has_flag = any(width == 2 and label.name.isalnum() for label, width in cells)
    if has_flag and box.right - box.left in (16, 32, 64) and not any(w % 2 for _, w in cells):
        return Scale(2)
    fits = [width == 2 * label.number for label, width in cells if label.number]
    return Scale(2) if 2 * sum(fits) > len(fits) else None


def _scale_of_octet_boxes(border: str, bands: Sequence[Band]) -> Scale | None:
    """The scale of a border with a `+` after each octet: 8 dashes each, or 4 or 8 to a row."""
    gaps = [len(gap) for gap in border.split("+")[1:-1]]
    if not gaps:
        return None
    gap = int(median(gaps))
    if gaps.count(gap) < 0.75 * len(gaps):
        return None
    cells = [cell for band in bands for cell in band.cells]
    has_pattern = any(patterns.EIGHT_BITS.fullmatch(p.text) for cell in cells for p in cell.pieces)
    spans_ticks = any(cell.width > 1.5 * gap for cell in cells)
    fills_words = gaps in ([gap] * 4, [gap] * 8) and gap >= 7
    has_dash_per_bit = gap == 8 and (has_pattern or (len(gaps) > 2 and spans_ticks))
    is_evident = has_dash_per_bit or (fills_words and spans_ticks)
    return Scale((gap + 1) / 8) if is_evident and (has_pattern or len(cells) > 1) else None
