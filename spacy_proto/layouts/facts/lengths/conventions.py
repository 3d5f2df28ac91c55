"""Gives a length that its own text leaves open the rule of its general format, or of its family."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy_proto.layouts.field_roles import is_length, is_length_of_whole, is_padding
from spacy_proto.model.layout import Extent, Field, Layout

from . import patterns
from .extents import is_outermost, start_of_the_rest
from .measures import Measure
from .runs import field_at, width

_FEWEST_WITNESSES = 2
_OPENING = 60  # characters of a description in which a least value is the length's own
_LONG_HEADER = 3  # fields up to the length, which two figures do not share by accident


class _Rule(NamedTuple):
    """The length counts from the offset `start` to the end of the figure."""

    start: int
    unit_bits: int | None
    added_bits: int = 0


def inherited_extent(
    general: Layout, fields: Sequence[Field], index: int, measure: Measure | None, *, assumed: bool
) -> Extent | None:
    """Copy a general format's length rule to the field in the same place of a special case."""
    place = fields[index].offset, fields[index].bits
    lengths = (field for field in general.fields if is_length_of_whole(field.name))
    extent = next((each.measures for each in lengths if (each.offset, each.bits) == place), None)
    start = start_of_the_rest(extent, general.fields) if extent else None
    first = None if start is None else field_at(fields, 0, start)
    # Whether padding counts is seldom said of the general format, which does not draw it.
    if not extent or first is None or is_padding(fields[-1].name):
        return None
    if not is_outermost(fields, index) or (measure and not _only_restates(measure, extent)):
        return None
    if extent.payload and patterns.OPTIONS.search(general.fields[-1].name):
        return None  # a worked example under such a header draws only the start of its payload
    # What a header that is drawn alone calls its payload, a special case draws.
    payload = extent.payload and general.fields[-1].bits is None
    includes = tuple(range(first, len(fields)))
    return replace(extent, includes=includes, payload=payload, assumed=assumed or extent.assumed)


def _only_restates(measure: Measure, general: Extent) -> bool:
    """Whether it is the general rule in short, as "the length of the option in octets" is."""
    says_more = measure.included or measure.excluded or measure.surplus
    is_of_whole = patterns.STRUCTURE.search(measure.subject)
    return bool(is_of_whole and measure.unit_bits in (None, general.unit_bits) and not says_more)


def with_conventions(layouts: Sequence[Layout], founders: Sequence[int]) -> Iterator[Layout]:
    """Assume that a length counts as it does in the other figures of its family, if they agree.

    Those of the figure's own chapter are asked first, and then those of the whole document.
    """
    witnessed: dict[object, list[tuple[_Rule | None, Layout]]] = defaultdict(list)
    for layout, founder in zip(layouts, founders, strict=True):
        for index, keys in _lone_lengths(layout, founder):
            for key in keys:
                witnessed[key] += [(rule, layout) for rule in _rules_shown(layout.fields, index)]
    rules = {key: {rule for rule, _ in seen} for key, seen in witnessed.items()}
    for layout, founder in zip(layouts, founders, strict=True):
        fields = list(layout.fields)
        for index, keys in _lone_lengths(layout, founder):
            key = next((key for key in keys if rules[key]), keys[0])
            is_sure = index >= _LONG_HEADER and is_length_of_whole(fields[index].name)
            fewest = 1 if is_sure else _FEWEST_WITNESSES
            is_open = not (fields[index].measures or fields[index].constant)
            if is_open and len(rules[key]) == 1 and len(witnessed[key]) >= fewest:
                extent = _assumed(*witnessed[key][0], fields)
                fields[index] = replace(fields[index], measures=extent)
            if is_open and not fields[index].measures:
                fields[index] = replace(fields[index], measures=_by_minimum(fields, index))
        yield replace(layout, fields=tuple(fields))


def _by_minimum(fields: Sequence[Field], index: int) -> Extent | None:
    """Assume that a length counts those fixed fields whose octets add up to its least value.

    The one variable field may have to hold an octet, which makes the least value one more.
    """
    length = fields[index]
    found = length.description and patterns.MINIMUM.search(length.description.text[:_OPENING])
    varying = [field for field in fields if not field.bits or field.optional or field.repeats]
    if not (found and length.description and is_length_of_whole(length.name)):
        return None
    if varying != [fields[-1]] or fields[-1].bits or not is_outermost(fields, index):
        return None
    least = 8 * (int(found["least"]) + (found["sign"] == ">"))
    fixed = {start: width(fields, range(start, len(fields) - 1)) or 0 for start in (0, index + 1)}
    starts = [start for start, bits in fixed.items() if least - bits in (0, 8)]
    if len(starts) != 1 or patterns.UNIT_WORD.search(length.description.text):
        return None
    includes, place = tuple(range(starts[0], len(fields))), length.description
    return Extent(includes=includes, unit_bits=8, assumed=True, page=place.page, line=place.line)


def _lone_lengths(layout: Layout, founder: int) -> Iterator[tuple[int, tuple[object, object]]]:
    """Each length whose name stands once, with the keys of its like in the chapter and anywhere."""
    lengths = [(n, field) for n, field in enumerate(layout.fields) if is_length(field.name)]
    names = Counter(field.name for _, field in lengths)
    for index, field in lengths:
        if field.offset is not None and field.bits and names[field.name] == 1:
            key = founder, field.offset, field.bits
            yield index, (((layout.section or "").partition(".")[0], key), key)


def _rules_shown(fields: Sequence[Field], index: int) -> Iterator[_Rule | None]:
    """The rules that a figure shows for its length, with None for one that measures only a part."""
    extent, constant = fields[index].measures, fields[index].constant
    if extent and extent.unit_bits:
        start = start_of_the_rest(extent, fields)
        yield None if start is None else _Rule(start, extent.unit_bits, extent.added_bits)
    elif constant and not any(field.repeats or field.optional for field in fields):
        # "Length = 8" in a figure of fixed size shows whether the header counts.
        for first in (0, index + 1):
            if width(fields, range(first, len(fields))) == 8 * constant.value:
                yield _Rule(width(fields, range(first)) or 0, 8)


def _assumed(rule: _Rule | None, witness: Layout, fields: Sequence[Field]) -> Extent | None:
    if not rule or (first := field_at(fields, 0, rule.start)) is None:
        return None
    return Extent(
        includes=tuple(range(first, len(fields))),
        unit_bits=rule.unit_bits,
        added_bits=rule.added_bits,
        assumed=True,
        page=witness.page,
        line=witness.first_line,
    )
