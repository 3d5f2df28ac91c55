"""Deciding whether a box is a message layout, and reading its fields."""

import re
from collections.abc import Sequence
from statistics import median

from .._sheet import SheetLine
from .._strokes import find_rules
from ._boxes import Box
from ._drawn import DrawnField, draw_fields
from ._grid import Band, cut_into_bands
from ._measure import measure
from ._regions import join_cells
from ._rulers import Scale, scale_from_ticks
from ._unscaled import read_size_lid, read_size_margin, read_size_notes, read_size_row

_CONTEXT_LINES = 3
_ARROW = re.compile(r"[-=]{2}>|<[-=]{2}|(?<!\S)[\^v](?!\S)")
_BIT_PATTERN = re.compile(r"[01]{8}")
_OPTION_HEADING = re.compile(r"\s*(?:Code|Type|Tag|Sub[Oo]pt\w*)\s+Len(?:gth)?\b")


def read_box(sheet: Sequence[SheetLine], box: Box) -> list[DrawnField]:
    """The fields of a box, or none if it is a table, a topology or any other picture."""
    bands = cut_into_bands(box)
    pieces = [piece for band in bands for cell in band.cells for piece in cell.pieces]
    if not any(piece.left.mark or piece.right.mark for piece in pieces):
        return []
    if scale := _ruled_scale(box):
        measure(bands, box.left, scale)
        return draw_fields(join_cells(bands), bands)
    if _is_picture(box, bands):
        return []

    before = [line.text for line in sheet[max(box.top - _CONTEXT_LINES, 0) : box.top]]
    above, context = "".join(before[-1:]), " ".join(before)
    border = max((rule.text for text in box.texts for rule in find_rules(text)), key=len)
    regions = join_cells(bands)
    if box.first < box.top and (fields := read_size_lid(bands, above)):
        return fields
    if fields := read_size_row(bands, context) or read_size_margin(regions, above):
        return fields
    scale = scale_from_ticks(border)
    if scale and _counts_bits(scale, border, bands):
        measure(bands, box.left, scale)
        return draw_fields(regions, bands)
    if _is_table(bands):
        return []
    if fields := read_size_notes(regions, context):
        return fields
    if scale := _scale_of_octet_boxes(border, bands, above):
        measure(bands, box.left, scale)
        return draw_fields(regions, bands)
    return []


def has_bit_ruler(box: Box) -> bool:
    """Also true of a ruler that counts bits but is too garbled to give a scale."""
    ruler = box.ruler
    counts_bits = ruler is not None and len(ruler.numbers) >= 8 and ruler.numbers_every_bit
    return _ruled_scale(box) is not None or (counts_bits and "+" in box.texts[0])


def _ruled_scale(box: Box) -> Scale | None:
    """None where the numbers head a table, mark a number line or label separate boxes."""
    has_corners = any("+" in text for text in box.texts) or box.texts[0].lstrip().startswith("|")
    if not box.ruler or not has_corners:
        return None
    numbers_boxes = len(find_rules(box.texts[0])) >= len(box.ruler.numbers)
    return None if numbers_boxes else box.ruler.scale(box.left, box.right)


def _is_picture(box: Box, bands: Sequence[Band]) -> bool:
    """Boxes within or beside boxes, and arrows, belong to topologies and state machines."""
    inside = [text[box.left : box.right + 1] for text in box.texts]
    if any(_ARROW.search(text) for text in inside):
        return True
    for text in inside:
        rules = find_rules(text)
        if len(rules) > 1 and "..." not in text:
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
    if flags >= (1 if scale.pitch == 2 else 2) and (len(bands) == 1 or scale.pitch == 2):
        return True
    is_open = not border.endswith("+") or not cells[-1].pieces[0].right.is_firm
    return bits >= 8 and (scale.row_bits is not None or bits % 8 == 0 or is_open)


def _is_table(bands: Sequence[Band]) -> bool:
    """The same columns all the way down, under a heading."""
    walls = {tuple(cell.left for cell in band.cells) for band in bands}
    if len(walls) > 1 or len(bands) == 1 or len(bands[0].cells) == 1:
        return False
    return not any(re.search(r"\d", p.text) for cell in bands[0].cells for p in cell.pieces)


def _scale_of_octet_boxes(border: str, bands: Sequence[Band], above: str) -> Scale | None:
    """A border with a `+` after each octet, which takes eight dashes or fifteen."""
    gaps = [len(gap) for gap in border.split("+")[1:-1]]
    if not gaps:
        return None
    gap = int(median(gaps))
    if gaps.count(gap) < 0.75 * len(gaps):
        return None
    cells = [cell for band in bands for cell in band.cells]
    has_pattern = any(_BIT_PATTERN.fullmatch(p.text) for cell in cells for p in cell.pieces)
    spans_ticks = any(cell.right - cell.left > 1.5 * gap for cell in cells)
    is_evident = (
        (len(bands) == 1 and _OPTION_HEADING.match(above))
        or (gap == 8 and (has_pattern or (len(gaps) > 2 and len(cells) > 1 and spans_ticks)))
        or (gap == 15 and gaps == [15] * 4 and spans_ticks)
    )
    return Scale((gap + 1) / 8) if is_evident else None
