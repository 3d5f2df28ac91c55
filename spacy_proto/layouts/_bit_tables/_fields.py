"""Names the regions of a bit table, joins those that run on, and counts their bits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..._blocks import Cell
from ._bands import Band, Region
from ._octets import distance, number

_CONTINUED = re.compile(r"[(,]? ?\b(continued|cont'd|contd?\b\.?)\)?$", re.IGNORECASE)
_PART = re.compile(
    r"\((?:(\d{1,3})(?:st|nd|rd|th) (?:octet|byte)|(?:octet|byte|part) (\d{1,3})|[ML]SBs?)\)",
    re.IGNORECASE,
)
_WRAPPED_AT_HYPHEN = re.compile(r"(?<=\w-) (?=\w)")
_REMARK = re.compile(r"\((see )?notes?\b[^()]*\)|\(\d+ (bit|octet|byte)s?\)", re.IGNORECASE)
_VALUE = re.compile(r"(?<=\S) ?=[^()]*(\([^()]*\)[^()]*)*$")
_ZEROS_BEFORE_NAME = re.compile(r"(0 ){2,}(?=[A-Za-z])")
_FILLER = re.compile(r"[\d ]*(spare|reserved)?( bits?)?|\W*", re.IGNORECASE)
# 3GPP ends an extendable element with a row that stands for what later releases may add.
_ROOM_FOR_EXTENSION = re.compile(r"these octet.* present only if", re.IGNORECASE)
_LONGEST_OPTIONAL_FIELD = 32  # octets; a longer starred range gives a maximum


@dataclass(slots=True)
class DrawnField:
    name: str
    label: str
    cell: Cell
    offset: int | None
    bits: int | None
    octet: int | None  # where it starts, as the figure numbers octets
    bit: int  # and as 3GPP numbers bits, from 1 on the right


def find_fields(
    bands: Sequence[Band], width: int, length_range: tuple[int, int] | None
) -> list[DrawnField]:
    """`length_range` is the least and the most octets that the text allows the whole."""
    bands = [band for band in bands if band.octets or band.has_ellipsis or not band.is_blank]
    fields: list[DrawnField] = []
    offset: int | None = 0
    previous: Band | None = None
    for band, following in zip_longest(bands, bands[1:]):
        if _stands_for_more(band):
            offset = previous = None
            continue
        is_open_ended = following is None and _gives_a_maximum(band, length_range)
        for region in band.regions:
            bits = None if is_open_ended else _count_bits(band, region, width)
            if previous and region is band.regions[0] and _runs_on(previous, band, width):
                fields[-1].bits = _add(fields[-1].bits, bits)
            else:
                fields.append(
                    DrawnField(
                        name=_name(region.text),
                        label=region.text,
                        cell=region.first_line,
                        offset=_add(offset, region.start),
                        bits=bits,
                        octet=number(band.octets.first) if band.octets else None,
                        bit=width - region.start,
                    )
                )
        may_be_absent = _is_optional(band, previous) or band.has_ellipsis
        offset = None if may_be_absent else _add(offset, _advance(band, following, width))
        previous = band
    return fields


def _add(a: int | None, b: int | None) -> int | None:
    return None if a is None or b is None else a + b


def _name(text: str) -> str:
    name = " ".join(_REMARK.sub("", _PART.sub("", text)).split())
    name = _VALUE.sub("", _CONTINUED.sub("", _WRAPPED_AT_HYPHEN.sub("", name)))
    zeros = _ZEROS_BEFORE_NAME.match(name)
    return name[zeros.end() if zeros else 0 :].strip(" .")


def _stands_for_more(band: Band) -> bool:
    if band.has_ellipsis and (band.is_blank or band.octets is None):
        return True
    return bool(_ROOM_FOR_EXTENSION.match(band.regions[0].text))


def _count_bits(band: Band, region: Region, width: int) -> int | None:
    """A divided row is one row of bits, whatever its label says."""
    if len(band.regions) > 1 or band.octets is None or region.end - region.start < width:
        return region.end - region.start
    if band.octets.count is None:
        return None
    return max(8 * band.octets.count, width)


def _advance(band: Band, following: Band | None, width: int) -> int | None:
    """How far the next band starts from this one."""
    # The label of a divided row may cover the unlabelled rows below it.
    shares_label = len(band.regions) > 1 and following is not None and following.octets is None
    if band.octets is None or shares_label:
        return width
    return None if band.octets.count is None else max(8 * band.octets.count, width)


def _is_optional(band: Band, previous: Band | None) -> bool:
    """A star says so, and so does a new letter: after octet 5, "m to (m+3)" may be absent."""
    if band.octets is None:
        return False
    before = previous.octets.last if previous and previous.octets else None
    is_adrift = before is not None and distance(before, band.octets.first) is None
    return band.octets.optional or is_adrift


def _gives_a_maximum(band: Band, length_range: tuple[int, int] | None) -> bool:
    """Whether the numbers beside the last row say how far it may reach, not how far it does."""
    octets = band.octets
    if octets is None or len(band.regions) > 1 or (octets.count or 0) < 2:
        return False
    if octets.optional:
        is_filler = _FILLER.fullmatch(band.regions[0].text)
        return bool(is_filler) or (octets.count or 0) > _LONGEST_OPTIONAL_FIELD
    first, last = number(octets.first), number(octets.last)
    if length_range is None or first is None or last is None:
        return False
    least, most = length_range
    return first - 1 <= least < last == most


def _runs_on(previous: Band, band: Band, width: int) -> bool:
    """Whether the band's first region is more of the field that ended the band before."""
    before, region = previous.regions[-1], band.regions[0]
    if not region.text:
        return region.cells[0].open_top and before.end == width
    if _CONTINUED.search(region.text):
        return _key(region.text) in _key(before.text) or _key(before.text) in _key(region.text)
    if part := _PART.search(region.text):
        is_first_part = (part[1] or part[2]) == "1"
        return not is_first_part and _key(region.text) == _key(before.text)
    widths = (before.end - before.start, region.end - region.start)
    # A flag often has the name of the field that it announces.
    if min(widths) == 1 or _FILLER.fullmatch(_name(region.text)):
        return False
    if min(widths) < width == max(widths):
        return _key(region.text.partition("(")[0]) == _key(before.text.partition("(")[0])
    # A name repeated over several octets each is a repeated item.
    is_octet_by_octet = all(b.octets is None or b.octets.count == 1 for b in (previous, band))
    return is_octet_by_octet and _key(region.text) == _key(before.text)


def _key(text: str) -> str:
    return re.sub(r"\W", "", _name(text).lower())
