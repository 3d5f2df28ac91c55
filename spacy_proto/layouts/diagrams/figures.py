"""Deciding whether a box is a message layout, and reading its fields."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ..common.sheet import SheetLine
from ..common.strokes import find_rules
from .boxes import Box
from .drawn import DrawnField, draw_fields
from .grid import Band
from .headed import read_names_above, read_sizes_above
from .measure import measure
from .regions import Region, join_cells
from .rulers import Ruler, Scale, scale_from_ticks
from .unscaled import (
    read_flag_octet,
    read_sequence,
    read_size_margin,
    read_size_notes,
    read_size_row,
)

_CONTEXT_LINES = 3
_ARROW = re.compile(r"[-=]{2}>|<[-=]{2}|(?<!\S)[\^v](?!\S)")
_TICKED_BORDER = re.compile(r"(?:\+[-=]{1,3}){8,}\+")
_MARK_PER_BIT = re.compile(r"(?:[A-Za-z01] ){3,}[A-Za-z01]")
_BIT_PATTERN = re.compile(r"[01]{8}")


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
        if "bits" in box.texts[-1] and (fields := read_size_row(bands, "")):
            return fields
        return _read_to_scale(box, bands, regions, _in_octets(scale, bands))
    if _is_picture(box, bands):
        return []
    if len(bands) == 1 and (
        fields := read_names_above(box, bands[0], before[-1]) or read_sizes_above(bands[0], before)
    ):
        return fields
    if fields := read_size_row(bands, context) or read_size_margin(regions, before[-1]):
        return fields
    border = max((rule.text for text in box.texts for rule in find_rules(text)), key=len)
    scale = scale_from_ticks(border)
    if scale and _counts_bits(scale, border, bands):
        return _read_to_scale(box, bands, regions, scale)
    if _is_table(bands):
        return []
    if scale := _scale_from_cells(box, regions):
        return _read_to_scale(box, bands, regions, scale)
    if fields := read_size_notes(regions, context):
        return fields
    if scale := _scale_of_octet_boxes(border, bands):
        return _read_to_scale(box, bands, regions, scale)
    return read_flag_octet(regions, bands) or read_sequence(regions, bands)


def _read_to_scale(
    box: Box, bands: Sequence[Band], regions: Sequence[Region], scale: Scale
) -> list[DrawnField]:
    measure(bands, box.left, scale)
    return draw_fields(regions, bands)


def _in_octets(scale: Scale, bands: Sequence[Band]) -> Scale:
    """A wide ruler counts octets if the offsets in the margin go on from it."""
    if scale.pitch > 4 and scale.row_bits and [b.offset for b in bands[:2]] == [0, scale.row_bits]:
        return Scale(scale.pitch / 8, scale.row_bits * 8)
    return scale


def has_bit_ruler(box: Box) -> bool:
    """Also true of a ruler that counts bits but is too garbled to give a scale."""
    ruler = box.ruler
    counts_bits = ruler is not None and len(ruler.numbers) >= 8 and ruler.numbers_every_bit
    return ruled_scale(box) is not None or (counts_bits and "+" in box.texts[0])


def ruled_scale(box: Box) -> Scale | None:
    """None where the numbers head a table, mark a number line or label separate boxes."""
    has_corners = any("+" in text for text in box.texts) or box.texts[0].lstrip().startswith("|")
    if not box.ruler or not has_corners:
        return None
    numbers_boxes = len(find_rules(box.texts[0])) >= len(box.ruler.numbers)
    return None if numbers_boxes else _fit(box.ruler, box)


def _fit(ruler: Ruler, box: Box) -> Scale | None:
    """Where some bits are drawn wider, to hold a name, the ticks tell them apart."""
    scale = ruler.scale(box.left, box.right)
    ticks = tuple(column for column, mark in enumerate(box.texts[0]) if mark == "+")
    is_uneven = len({right - left for left, right in pairwise(ticks)}) > 1
    if not is_uneven or not len(ticks) == len(ruler.numbers) + 1 > 8:
        return scale
    if not scale and ruler.numbers == tuple(range(8)) and not ruler.counts_octets:
        return Scale((box.right - box.left) / 8, 8, ticks)
    return replace(scale, ticks=ticks) if scale and scale.pitch >= 2 else scale


def _is_picture(box: Box, bands: Sequence[Band]) -> bool:
    """Boxes within or beside boxes, and arrows, belong to topologies and state machines."""
    inside = [text[box.left : box.right + 1] for text in box.texts]
    if any(_ARROW.search(text) for text in inside):
        return True
    is_ticked = bool(_TICKED_BORDER.fullmatch(inside[0]))
    if not is_ticked and any(len(find_rules(text)) > 1 and "..." not in text for text in inside):
        return True
    # So does a cell that heads several rows beside it, which no field can.
    for upper, lower in pairwise(bands):
        head, seam = upper.cells[0], lower.above
        is_beside = len(upper.cells) > 2 and head.right == lower.cells[0].right
        if is_beside and seam and seam.rules and seam.is_open(head.left, head.right):
            return True
    return not any(piece.text for band in bands for cell in band.cells for piece in cell.pieces)


def _counts_bits(scale: Scale, border: str, bands: Sequence[Band]) -> bool:
    """Ticks are also drawn for ornament. Those that count bits fill octets, or part flags."""
    bits = (len(border) - 1) / scale.pitch
    cells = [cell for band in bands for cell in band.cells]
    flags = sum(
        cell.right - cell.left == scale.pitch and cell.pieces[0].text.isalpha() for cell in cells
    )
    if scale.pitch > 2 and all(cell.pieces[0].text.isdecimal() for cell in cells):
        return False
    spans_ticks = any(cell.right - cell.left > scale.pitch for cell in cells)
    if flags and (scale.pitch == 2 or (len(bands) == 1 and (flags > 1 or spans_ticks))):
        return True
    if scale.pitch == 2 and any(_MARK_PER_BIT.fullmatch(cell.pieces[0].text) for cell in cells):
        return True
    # Boxes that are only as wide as their words seldom come to whole nibbles.
    nibbles = sum(round((cell.right - cell.left) / scale.pitch) % 4 == 0 for cell in cells)
    if len(bands) == 1 and "." in border and 2 * nibbles < len(cells) > 3:
        return False
    is_open = not border.endswith("+") or not cells[-1].pieces[0].right.is_solid
    return bits >= 8 and (scale.row_bits is not None or bits % 8 == 0 or is_open)


def _is_table(bands: Sequence[Band]) -> bool:
    """The same columns all the way down, under a heading."""
    walls = {tuple(cell.left for cell in band.cells) for band in bands}
    if len(walls) > 1 or len(bands) == 1 or len(bands[0].cells) == 1:
        return False
    return not any(re.search(r"\d", p.text) for cell in bands[0].cells for p in cell.pieces)


def _scale_from_cells(box: Box, regions: Sequence[Region]) -> Scale | None:
    """The usual two columns a bit, where flags or numbers, "Weight (8)", bear that out."""
    widths = [region.parts[0].cell.right - region.parts[0].cell.left for region in regions]
    has_flag = any(w == 2 and r.label.name.isalnum() for r, w in zip(regions, widths, strict=True))
    if has_flag and box.right - box.left in (16, 32, 64) and not any(w % 2 for w in widths):
        return Scale(2)
    fits = [
        width == 2 * number
        for region, width in zip(regions, widths, strict=True)
        if (number := region.label.number)
    ]
    return Scale(2) if 2 * sum(fits) > len(fits) else None


def _scale_of_octet_boxes(border: str, bands: Sequence[Band]) -> Scale | None:
    """A border with a `+` after each octet: a dash for each bit, or four or eight to a row."""
    gaps = [len(gap) for gap in border.split("+")[1:-1]]
    if not gaps:
        return None
    gap = int(median(gaps))
    if gaps.count(gap) < 0.75 * len(gaps):
        return None
    cells = [cell for band in bands for cell in band.cells]
    has_pattern = any(_BIT_PATTERN.fullmatch(p.text) for cell in cells for p in cell.pieces)
    spans_ticks = any(cell.right - cell.left > 1.5 * gap for cell in cells)
    fills_words = gaps in ([gap] * 4, [gap] * 8) and gap >= 7
    is_evident = (gap == 8 and (has_pattern or (len(gaps) > 2 and spans_ticks))) or (
        fills_words and spans_ticks
    )
    return Scale((gap + 1) / 8) if is_evident and (has_pattern or len(cells) > 1) else None
