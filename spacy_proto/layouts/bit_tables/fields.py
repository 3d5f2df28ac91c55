"""Names the regions of a bit table, joins those that run on, and counts their bits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from spacy_proto.model.document import Cell

from ..common.letters import letters_of
from ..common.octets import Octets, as_integer, distance
from ..field_roles import has_own_name
from . import patterns
from .bands import TableBand, TableRegion

_LONGEST_LABEL = 400
_MOST_OCTETS = 2**32
_LONGEST_OPTIONAL_FIELD = 32  # octets; a longer starred range gives a maximum


@dataclass(slots=True)
class TableField:
    name: str
    label: str
    cell: Cell
    offset: int | None
    bits: int | None
    octets: Octets | None  # as the figure numbers them
    bit: int  # where it starts, as 3GPP numbers bits: from 1 on the right
    after_gap: bool

    @property
    def octet(self) -> int | None:
        return as_integer(self.octets.first) if self.octets else None


def find_fields(
    bands: Sequence[TableBand], width: int, length_range: tuple[int, int] | None
) -> list[TableField]:
    """A table's fields. `length_range` is the least and most octets that the text allows it."""
    bands = [band for band in bands if band.octets or band.has_ellipsis or not band.is_blank]
    fields: list[TableField] = []
    offset: int | None = 0
    previous: TableBand | None = None
    after_gap = False
    for band, following in zip_longest(bands, bands[1:]):
        if _stands_for_more(band):
            offset, after_gap = None, True
            continue
        is_open_ended = following is None and _gives_a_maximum(band, length_range)
        for region in band.regions:
            bits = None if is_open_ended else _count_bits(band, region, width)
            is_first = region is band.regions[0]
            if previous and is_first and _continues_field(previous, band, width, after_gap):
                skipped = _bits_between(previous, band) if after_gap else 0
                _lengthen(fields[-1], _add(bits, skipped), band.octets)
            else:
                fields.append(
                    TableField(
                        name=_name(region.text),
                        label=region.text,
                        cell=region.first_line,
                        offset=_add(offset, region.start),
                        bits=bits,
                        octets=band.octets,
                        bit=width - region.start,
                        after_gap=after_gap and is_first,
                    )
                )
        is_cut_short = band.has_ellipsis and len(band.labels) < 2
        may_be_absent = _is_optional(band, previous) or is_cut_short
        offset = None if may_be_absent else _add(offset, _bits_to_next(band, following, width))
        previous, after_gap = band, False
    return fields


def _lengthen(field: TableField, bits: int | None, octets: Octets | None) -> None:
    field.bits = _add(field.bits, bits)
    if field.octets and octets:
        field.octets = replace(field.octets, count=None, last=octets.last)


def _bits_between(above: TableBand, below: TableBand) -> int | None:
    gap = distance(above.octets.last, below.octets.first) if above.octets and below.octets else None
    return 8 * (gap - 1) if gap is not None and 0 < gap <= _MOST_OCTETS else None


def _add(a: int | None, b: int | None) -> int | None:
    return None if a is None or b is None else a + b


def _name(text: str) -> str:
    text = patterns.NOTE_MARKS.sub(r"\1", text[:_LONGEST_LABEL])
    name = " ".join(patterns.CELL_REMARK.sub("", patterns.PART.sub("", text)).split())
    name = patterns.CONTINUED.sub("", patterns.WRAPPED_AT_HYPHEN.sub("", name))
    return patterns.VALUE.sub("", name).strip(" .")


def _stands_for_more(band: TableBand) -> bool:
    if band.has_ellipsis and (band.is_blank or band.octets is None):
        return True
    return bool(patterns.ROOM_FOR_EXTENSION.match(band.regions[0].text))


def _count_bits(band: TableBand, region: TableRegion, width: int) -> int | None:
    """A region's bits. A divided row is one row of bits, whatever its label says."""
    if len(band.regions) > 1 or band.octets is None or region.end - region.start < width:
        return region.end - region.start
    return _bits_of(band.octets, width)


def _bits_of(octets: Octets, width: int) -> int | None:
    if octets.count is None or octets.count > _MOST_OCTETS:
        return None
    return max(8 * octets.count, width)


def _bits_to_next(band: TableBand, following: TableBand | None, width: int) -> int | None:
    """How far the next band starts from this one."""
    # The label of a divided row may cover the unlabelled rows below it.
    shares_label = len(band.regions) > 1 and following is not None and following.octets is None
    if band.octets is None or shares_label:
        return width
    return _bits_of(band.octets, width)


def _is_optional(band: TableBand, previous: TableBand | None) -> bool:
    """Whether a row may be absent: it has a star, or a new letter ("m to (m+3)" after "5")."""
    if band.octets is None:
        return False
    before = previous.octets.last if previous and previous.octets else None
    has_new_letter = before is not None and distance(before, band.octets.first) is None
    return band.octets.optional or band.octets.may_end_early or has_new_letter


def _gives_a_maximum(band: TableBand, length_range: tuple[int, int] | None) -> bool:
    """Whether the numbers beside the last row say how far it may reach, not how far it does."""
    octets = band.octets
    if octets is None or len(band.regions) > 1 or not octets.count or octets.count < 2:
        return False
    if octets.may_end_early:
        is_long = octets.count > _LONGEST_OPTIONAL_FIELD
        return is_long or not has_own_name(band.regions[0].text)
    first, last = as_integer(octets.first), as_integer(octets.last)
    if length_range is None or first is None or last is None:
        return False
    least, most = length_range
    return first - 1 <= least < last == most


def _continues_field(previous: TableBand, band: TableBand, width: int, after_gap: bool) -> bool:
    """Whether the band's first region is more of the field that ended the band before."""
    before, region = previous.regions[-1], band.regions[0]
    if not region.text:
        return region.cells[0].open_top and before.end == width and not after_gap
    if patterns.CONTINUED.search(region.text):
        return _key(region.text) in _key(before.text) or _key(before.text) in _key(region.text)
    if part := patterns.PART.search(region.text):
        return not patterns.FIRST_PART.search(part[0]) and _key(region.text) == _key(before.text)
    if after_gap:
        return False
    widths = (before.end - before.start, region.end - region.start)
    # A flag often has the name of the field that it announces.
    if min(widths) == 1 or not has_own_name(_name(region.text)):
        return False
    if min(widths) < width == max(widths):
        return _key(region.text.partition("(")[0]) == _key(before.text.partition("(")[0])
    # A name repeated over several octets each is a repeated item.
    is_octet_by_octet = all(b.octets is None or b.octets.count == 1 for b in (previous, band))
    return is_octet_by_octet and _key(region.text) == _key(before.text)


def _key(text: str) -> str:
    return letters_of(_name(text).lower())
