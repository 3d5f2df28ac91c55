"""Boxes that are not drawn to scale, and give their sizes in words, in numbers or not at all."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .drawn import DrawnField, first_piece
from .grid import Band
from .labels import Label, read_label
from .regions import Region

_SIZE_CELL = re.compile(
    r"(?i)(?P<number>\d{1,4})(?P<unit> ?(?:bits?|octets?|bytes?))?|X'(?P<hex>[\dA-F]+)'"
    r"|var\w*\.?(?: length)?|\d+ ?(?:to|or|-) ?\d+(?: \w+)?|[nm]|string|"
    r"(?:[-+ \d]|[a-z]\b)+ (?:bits?|octets?|bytes?)"
)
_NAMES_OCTETS = re.compile(r"(?i)\b(?:octets|bytes)\b")
_NAMES_BITS = re.compile(r"(?i)\bbits\b")
_MARGIN_HEADING = re.compile(
    r"(?i)(?:(?:no\.?|number|#) of |length |size )?\W*(octets|bytes|bits)\W*$"
)
_OCTET_OF_BITS = re.compile(r"\b[01]{8}$")
_FLAG = re.compile(r"[*0]|[A-Z][A-Za-z/]{0,2}")
_PART_OF_MESSAGE = re.compile(
    r"(?i)\b(?:type|len(?:gth)?\d?|flags?|reserved|version|code|opcode|checksum|CRC|FCS|sequence"
    r"|offset|ID|header|hdr|payload|trailer|pad(?:ding)?|data|label|tag|TLVs?|options|value)\b"
    r"|\b(?:item|entry|element|block|frame|record) #?n$"
)
_PART_OF_TABLE = re.compile(
    r"(?i)\b(?:description|reference|meaning|name|RFC ?\d*|section|layer|MUST|is|are|the)\b"
)


def read_size_row(bands: Sequence[Band], context: str) -> list[DrawnField]:
    """A row of names with a row of sizes under or over it."""
    if len(bands) != 2:
        return []
    for names, sizes in (bands, bands[::-1]):
        texts = [" ".join(piece.text for piece in cell.pieces) for cell in sizes.cells]
        unit = unit_named_in(context)
        worded = sum(not text.strip().isdecimal() for text in texts)
        is_self_evident = worded > (len(texts) == 2)
        if (unit or is_self_evident) and (fields := pair_with_sizes(names, texts, unit or 8)):
            return fields
    return []


def pair_with_sizes(names: Band, sizes: Sequence[str], unit: int) -> list[DrawnField]:
    found = [size for text in sizes if (size := _SIZE_CELL.fullmatch(text.strip(" <->")))]
    if not 1 < len(names.cells) == len(sizes) == len(found):
        return []
    if not any(size["number"] or "bit" in size.group() for size in found):
        return []
    return [
        DrawnField(
            read_label([piece.text for piece in cell.pieces]),
            _cell_bits(size, unit),
            is_sure=True,
            piece=next((piece for piece in cell.pieces if piece.text), cell.pieces[0]),
        )
        for cell, size in zip(names.cells, found, strict=True)
    ]


def _cell_bits(size: re.Match[str], unit: int) -> int | None:
    if size["hex"]:
        return 4 * len(size["hex"])
    if size["unit"]:
        unit = 1 if "bit" in size["unit"].lower() else 8
    return int(size["number"] or 0) * unit or None


def read_size_margin(regions: Sequence[Region], above: str) -> list[DrawnField]:
    """A stack of boxes with their sizes to the right, under a heading such as "No. of octets"."""
    heading = _MARGIN_HEADING.search(above[-40:])
    margins = [" ".join(region.parts[0].band.margins) for region in regions]
    if not heading or not any(margin.isdecimal() for margin in margins):
        return []
    unit = 1 if heading[1].lower() == "bits" else 8
    fields = []
    for region, margin in zip(regions, margins, strict=True):
        part = region.parts[0]
        bits = int(margin) * unit if margin.isdecimal() and len(margin) < 6 else None
        if len(part.band.cells) > 1:
            # Cells that share a size share it as they are drawn.
            span = part.band.cells[-1].right - part.band.cells[0].left
            bits = bits and max(round(bits * (part.cell.right - part.cell.left) / span), 1)
        fields.append(_field(region, region.label, bits or None))
    return _without_elisions(fields)


def read_size_notes(regions: Sequence[Region], context: str) -> list[DrawnField]:
    """Boxes most of which say their size: "Length (2 octets)", or all of which say "(2)"."""
    labels = [region.label for region in regions]
    named = [label for label in labels if label.name]
    sized = sum(bool(label.bits) for label in named)
    noted = sum(bool(label.bits or label.variable or label.number) for label in named)
    numbers = [label.number for label in named if label.number]
    # Without a word on the unit, numbers that add up to whole octets, oddly, are bits.
    look_like_bits = sum(numbers) % 8 == 0 and any(n > 2 and n % 2 for n in numbers)
    unit = unit_named_in(context) or (1 if look_like_bits else None)
    is_numbered = unit and len(numbers) > 1 and noted >= len(named) - 1
    if not (sized and 2 * noted > len(named)) and not is_numbered:
        return []
    return _without_elisions(
        [
            _field(region, label, label.bits or (label.number or 0) * (unit or 0) or None)
            for region, label in zip(regions, labels, strict=True)
        ]
    )


def read_flag_octet(regions: Sequence[Region], bands: Sequence[Band]) -> list[DrawnField]:
    """One row of eight boxes with a letter or a few in each."""
    names = [region.label.name for region in regions]
    if len(bands) != 1 or len(names) != 8 or not all(map(_FLAG.fullmatch, names)):
        return []
    letters = [name for name in names if len(name) == 1 and name.isupper()]
    # Letters alone may be the items of an example.
    if not 1 < len(letters) < len(names):
        return []
    return [replace(_field(region, region.label, 1), fills_rows=False) for region in regions]


def read_sequence(regions: Sequence[Region], bands: Sequence[Band]) -> list[DrawnField]:
    """A row or a stack of boxes without sizes, if it is worded as the parts of a message are."""
    is_stack = len(bands) > 1
    has_side = bands[0].cells[0].pieces[0].left.mark
    if not has_side or (is_stack and any(len(band.cells) > 1 for band in bands)):
        return []
    labels = [region.label for region in regions]
    names = [label.name for label in labels if label.name]
    parts = sum(bool(_PART_OF_MESSAGE.search(name)) for name in names)
    # A stack is as often one of protocols.
    needed = max(len(names) / 3, 2) if is_stack else len(names) / 6
    if len(names) < 2 or parts < needed or any(map(_PART_OF_TABLE.search, names)):
        return []
    return _without_elisions(
        [
            _field(region, label, label.bits or (8 if _OCTET_OF_BITS.search(label.text) else None))
            for region, label in zip(regions, labels, strict=True)
        ]
    )


def unit_named_in(context: str) -> int | None:
    """The bits in the unit that the words around a drawing speak of."""
    if _NAMES_OCTETS.search(context):
        return 8
    return 1 if _NAMES_BITS.search(context) else None


def _field(region: Region, label: Label, bits: int | None) -> DrawnField:
    bits = None if label.variable else bits
    return DrawnField(label, bits, bits is not None, first_piece(region), fills_rows=True)


def _without_elisions(fields: Sequence[DrawnField]) -> list[DrawnField]:
    return [
        replace(field, after_gap=before is not None and not before.label.name)
        for before, field in zip([None, *fields], fields, strict=False)
        if field.label.name
    ]
