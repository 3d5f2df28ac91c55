"""Boxes that are not drawn to scale, and give their sizes in words, in numbers or not at all."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ..common.names import without_index
from ..common.patterns import ELLIPSIS
from . import patterns
from .bands import Band, GridCell
from .boxes import Box
from .drawn_fields import DrawnField, first_piece
from .labels import read_label
from .regions import Region


def read_size_row(bands: Sequence[Band], context: str) -> list[DrawnField]:
    """Read a row of names with a row of sizes under or over it."""
    if len(bands) != 2:
        return []
    for names, sizes in (bands, bands[::-1]):
        texts = [" ".join(piece.text for piece in cell.pieces) for cell in sizes.cells]
        unit = _unit_named_in(context)
        worded = sum(not text.strip().isdecimal() for text in texts)
        is_self_evident = worded > (len(texts) == 2)
        if (unit or is_self_evident) and (fields := _pair_with_sizes(names, texts, unit or 8)):
            return fields
    return []


def _pair_with_sizes(names: Band, sizes: Sequence[str], unit: int) -> list[DrawnField]:
    found = [size for text in sizes if (size := patterns.SIZE_CELL.fullmatch(text.strip(" <->")))]
    if not 1 < len(names.cells) == len(sizes) == len(found):
        return []
    if not any(size["number"] or "bit" in size.group() for size in found):
        return []
    fields = []
    for cell, size in zip(names.cells, found, strict=True):
        label = read_label([piece.text for piece in cell.pieces])
        worded = next((piece for piece in cell.pieces if piece.text), cell.top)
        fields.append(DrawnField(label, _cell_bits(size, unit), is_sure=True, piece=worded))
    return fields


def _cell_bits(size: re.Match[str], unit: int) -> int | None:
    if size["hex"]:
        return 4 * len(size["hex"])
    if size["unit"]:
        unit = 1 if "bit" in size["unit"].lower() else 8
    return int(size["number"] or 0) * unit or None


def read_size_margin(regions: Sequence[Region], above: str) -> list[DrawnField]:
    """Read a stack of boxes with sizes to the right, under a heading such as "No. of octets"."""
    heading = patterns.MARGIN_HEADING.search(above[-40:])
    margins = [" ".join(region.parts[0].band.margins) for region in regions]
    if not heading or not any(margin.isdecimal() for margin in margins):
        return []
    unit = 1 if heading[1].lower() == "bits" else 8
    sizes = []
    for region, margin in zip(regions, margins, strict=True):
        part = region.parts[0]
        bits = int(margin) * unit if margin.isdecimal() and len(margin) < 6 else None
        if len(part.band.cells) > 1:
            # Cells that share a size share it as they are drawn.
            span = part.band.cells[-1].right - part.band.cells[0].left
            bits = bits and max(round(bits * part.cell.width / span), 1)
        sizes.append(bits)
    return _fields(regions, sizes)


def read_size_notes(regions: Sequence[Region], context: str) -> list[DrawnField]:
    """Read boxes most of which say their size, "Length (2 octets)", or all a number, "(2)"."""
    labels = [region.label for region in regions]
    named = [label for label in labels if label.name]
    sized = sum(bool(label.bits) for label in named)
    noted = sum(bool(label.bits or label.variable or label.number) for label in named)
    numbers = [label.number for label in named if label.number]
    # Without a word on the unit, numbers that add up to whole octets, oddly, are bits.
    look_like_bits = sum(numbers) % 8 == 0 and any(n > 2 and n % 2 for n in numbers)
    unit = _unit_named_in(context) or (1 if look_like_bits else None)
    is_numbered = unit and len(numbers) > 1 and noted >= len(named) - 1
    if not (sized and 2 * noted > len(named)) and not is_numbered:
        return []
    return _fields(regions, [label.bits or (label.number or 0) * (unit or 0) for label in labels])


def read_flag_octet(regions: Sequence[Region], bands: Sequence[Band]) -> list[DrawnField]:
    """Read one row of eight boxes with a letter or a few in each."""
    names = [region.label.name for region in regions]
    if len(bands) != 1 or len(names) != 8 or not all(map(patterns.FLAG_NAME.fullmatch, names)):
        return []
    letters = [name for name in names if len(name) == 1 and name.isupper()]
    # Letters alone may be the items of an example.
    if not 1 < len(letters) < len(names):
        return []
    return [replace(field, fills_rows=False) for field in _fields(regions, [1] * 8)]


def read_sequence(regions: Sequence[Region], bands: Sequence[Band]) -> list[DrawnField]:
    """Read a row or a stack of boxes without sizes, if they are named as parts of a message."""
    is_stack = len(bands) > 1
    has_side = bands[0].cells[0].top.left.mark
    if not has_side or (is_stack and any(len(band.cells) > 1 for band in bands)):
        return []
    labels = [region.label for region in regions]
    names = [label.name for label in labels if label.name]
    parts = sum(bool(patterns.PART_OF_MESSAGE.search(name)) for name in names)
    # A stack is as often one of protocols.
    needed = max(len(names) / 3, 2) if is_stack else len(names) / 6
    if len(names) < 2 or parts < needed or any(map(patterns.PART_OF_TABLE.search, names)):
        return []
    sizes = [x.bits or (8 if patterns.ENDS_IN_EIGHT_BITS.search(x.text) else None) for x in labels]
    return _fields(regions, sizes)


def _unit_named_in(context: str) -> int | None:
    """8 if the words around a drawing speak of octets, and 1 if they speak of bits."""
    if patterns.OCTETS.search(context):
        return 8
    return 1 if patterns.BITS.search(context) else None


def _fields(regions: Sequence[Region], sizes: Sequence[int | None]) -> list[DrawnField]:
    """A field for each region with a name. One without stands for fields that are left out."""
    fields = []
    after_gap = False
    for region, size in zip(regions, sizes, strict=True):
        label, piece = region.label, first_piece(region)
        bits = None if label.variable else size or None
        if label.name:
            fields.append(
                DrawnField(label, bits, bool(bits), piece, fills_rows=True, after_gap=after_gap)
            )
        after_gap = not label.name
    return fields


def read_under_heading(box: Box, band: Band, above: Sequence[str]) -> list[DrawnField]:
    """Read one row of boxes under a line that gives their names or their sizes."""
    return _read_names_above(box, band, above[-1]) or _read_sizes_above(band, above)


def _read_names_above(box: Box, band: Band, heading: str) -> list[DrawnField]:
    """Read a box for each octet, with a sample in it and names above, as DHCP draws options."""
    opening = patterns.OPTION_HEADING.match(heading)
    if not opening or len(band.cells) < 2:
        return []
    names = [(opening[n], opening.start(n)) for n in (1, 2)]
    names += [(each[0], each.start()) for each in patterns.PHRASE.finditer(heading, opening.end())]
    cells = band.cells
    # The octets of one field are marked a1, a2 and so on.
    is_later = [bool(patterns.LATER_OCTET.fullmatch(cell.top.text)) for cell in cells]
    names = names[: len(cells)]
    starts = [0, 1, 2][: len(names)]
    for number, (_, column) in enumerate(names[3:], 3):
        choices = range(starts[-1] + 1, len(cells) - len(names) + number + 1)
        # The nearest cell that is no later octet of the field before.
        starts.append(min(choices, key=lambda n: (is_later[n], abs(cells[n].left + 2 - column))))
    if len(names) == 2:
        # The rest is named in its boxes.
        starts += [n for n in range(2, len(cells)) if n == 2 or not is_later[n]]
    is_open = bool(band.margins) or not box.texts[0].endswith("+")

    fields: list[DrawnField] = []
    for number, (start, stop) in enumerate(pairwise([*starts, len(cells)])):
        piece = cells[start].top
        text = piece.text
        if number < len(names):
            name, column = names[number]
            is_constant = stop == start + 1 and patterns.SAMPLE_NUMBER.fullmatch(text)
            text = f"{name} = {text}" if is_constant else name
            piece = piece._replace(line=-1, text=name, column=column)
        label = read_label([text])
        is_cut_short = any(map(_is_cut_short, cells[max(start, 2) : stop]))
        ticks = box.texts[0].count("+", cells[start].left + 2, cells[stop - 1].right + 2)
        is_variable = is_cut_short or (is_open and stop == len(cells) > 2)
        bits = None if is_variable else 8 * max(stop - start, ticks)
        is_next = bool(fields) and without_index(label.name) == without_index(fields[-1].label.name)
        if is_next:
            bits = bits or fields[-1].bits
        if label.name:
            field = DrawnField(label, label.bits or bits, bits is not None, piece)
            fields.append(replace(field, before_gap=is_next and is_variable))
    return fields


def _is_cut_short(cell: GridCell) -> bool:
    piece = cell.top
    says_more = ELLIPSIS.search(piece.text) or patterns.LAST_OCTET.fullmatch(piece.text)
    return bool(says_more) or not piece.right.is_solid


def _read_sizes_above(band: Band, above: Sequence[str]) -> list[DrawnField]:
    """Read boxes with sizes above them, between bars or not, as IPv6 addresses are drawn."""
    heading = above[-1]
    if "|" not in heading:
        unit = _unit_named_in(heading)
        sizes = patterns.PHRASE.findall(patterns.LEADING_UNIT.sub("", heading))
        return _pair_with_sizes(band, sizes, unit) if unit else []
    sizes = _from_bit_numbers(above[-2:]) or heading.split("|")[1:-1]
    return _pair_with_sizes(band, sizes, _unit_named_in(heading) or 1)


def _from_bit_numbers(lines: Sequence[str]) -> list[str]:
    """The sizes that each box's first and last bit give, with their digits written downwards."""
    rows = [patterns.FIRST_AND_LAST_DIGIT.findall(line) for line in lines]
    if len(rows) < 2 or len(rows[0]) != len(rows[1]):
        return []
    return [
        str(abs(int(tens[1] + ones[1]) - int(tens[0] + ones[0])) + 1)
        for tens, ones in zip(*rows, strict=True)
    ]
