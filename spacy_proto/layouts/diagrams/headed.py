"""One row of boxes under a line that gives their names or their sizes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..common.names import without_index
from ..common.patterns import ELLIPSIS
from .boxes import Box
from .drawn import DrawnField
from .grid import Band, GridCell
from .labels import read_label
from .unscaled import pair_with_sizes, unit_named_in

_OPTION_HEADING = re.compile(r"(?i)\s*(code|type|tag|kind|(?:sub-?)?opt\w*)\s+(len(?:gth)?)\b")
_PHRASE = re.compile(r"\S+(?: \S+)*")
_UNIT_LEAD = re.compile(r"(?i)^\s*(?:bits|octets|bytes)\b:?")
_CONSTANT = re.compile(r"(?i)\d+|0x[\da-f]+")
_NEXT_OCTET = re.compile(r"(?i)[a-z]{1,2}(?:[2-9]|1\d|n)|\.*")
_LAST_OF_MANY = re.compile(r"(?i)[a-z]n")


def read_names_above(box: Box, band: Band, heading: str) -> list[DrawnField]:
    """A DHCP option: a box for each octet, with a sample in it, and the names above the boxes."""
    opening = _OPTION_HEADING.match(heading)
    if not opening or len(band.cells) < 2:
        return []
    names = [(opening[n], opening.start(n)) for n in (1, 2)]
    names += [(found.group(), found.start()) for found in _PHRASE.finditer(heading, opening.end())]
    cells = band.cells
    names = names[: len(cells)]
    starts = [0, 1, 2][: len(names)]
    for number, (_, column) in enumerate(names[3:], 3):
        choices = range(starts[-1] + 1, len(cells) - len(names) + number + 1)
        starts.append(min(choices, key=lambda n: _unfitness(cells[n], column)))
    if len(names) == 2:
        # The rest is named in its boxes.
        starts += [n for n in range(2, len(cells)) if n == 2 or not _goes_on(cells[n])]
    is_open = bool(band.margins) or not box.texts[0].endswith("+")

    fields: list[DrawnField] = []
    for number, (start, stop) in enumerate(pairwise([*starts, len(cells)])):
        piece = cells[start].pieces[0]
        text = piece.text
        if number < len(names):
            name, column = names[number]
            is_constant = stop == start + 1 and _CONSTANT.fullmatch(text)
            text = f"{name} = {text}" if is_constant else name
            piece = piece._replace(line=-1, text=name, column=column)
        label = read_label([text])
        is_torn = (is_open and stop == len(cells) > 2) or any(
            map(_is_torn, cells[max(start, 2) : stop])
        )
        bits = None if is_torn else 8 * _octets(cells[start:stop], box.texts[0])
        if fields and without_index(label.name) == without_index(fields[-1].label.name):
            bits = bits or fields[-1].bits
        if label.name:
            fields.append(DrawnField(label, label.bits or bits, bits is not None, piece))
    return fields


def _goes_on(cell: GridCell) -> bool:
    """The octets of one field are marked a1, a2 and so on."""
    return bool(_NEXT_OCTET.fullmatch(cell.pieces[0].text))


def _unfitness(cell: GridCell, column: int) -> tuple[bool, int]:
    """Orders the cells by how likely each is to start the field that is named at a column."""
    return _goes_on(cell), abs(cell.left + 2 - column)


def _is_torn(cell: GridCell) -> bool:
    piece = cell.pieces[0]
    is_cut_short = ELLIPSIS.search(piece.text) or _LAST_OF_MANY.fullmatch(piece.text)
    return bool(is_cut_short) or not piece.right.is_solid


def _octets(cells: Sequence[GridCell], border: str) -> int:
    return max(len(cells), border.count("+", cells[0].left + 2, cells[-1].right + 2))


def read_sizes_above(band: Band, above: Sequence[str]) -> list[DrawnField]:
    """Sizes over the names, between bars or not, as IPv6 addresses are drawn."""
    lid = above[-1]
    if "|" not in lid:
        unit = unit_named_in(lid)
        sizes = _PHRASE.findall(_UNIT_LEAD.sub("", lid))
        return pair_with_sizes(band, sizes, unit) if unit else []
    sizes = _from_bit_numbers(above[-2:]) or lid.split("|")[1:-1]
    return pair_with_sizes(band, sizes, unit_named_in(lid) or 1)


def _from_bit_numbers(lines: Sequence[str]) -> list[str]:
    """The sizes that each box's first and last bit give, with their digits written downwards."""
    rows = [re.findall(r"\|(\d) +(\d)(?=\|)", line) for line in lines]
    if len(rows) < 2 or len(rows[0]) != len(rows[1]):
        return []
    return [
        str(abs(int(tens[1] + ones[1]) - int(tens[0] + ones[0])) + 1)
        for tens, ones in zip(*rows, strict=True)
    ]
