"""Warnings where a drawing does not settle a field's width or place, nor does the text."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from spacy_proto.model.results import DocWarning
from spacy_proto.text.sizes import bits_in

from ..common.names import split_index
from ..common.sheet import SheetLine
from ..field_roles import has_own_name
from . import patterns
from .boxes import Box
from .drawn_fields import DrawnField

# Two lines for two rows and four for four are so usual that they need no warning.
_USUAL_TALL_BITS = (32, 64, 128)
_ONE_BIT_OFF = ((9, 7), (15, 17), (17, 15))
_NIBBLE = 4
_WORD_BITS = 32
_LONGEST_NAME = 60
_FLAG_FIELD_BITS = 16


def find_doubts(
    sheet: Sequence[SheetLine], box: Box, fields: Sequence[DrawnField]
) -> list[DocWarning]:
    """At most one warning for a figure, since one doubt puts all later offsets in doubt."""
    above = sheet[box.top - 1].text if box.top else ""
    of_scale = chain(_doubts_of_ruler(above, fields), () if box.ruler else _doubts_of_scale(fields))
    for field, doubt in chain(_doubts(fields), _doubts_of_lists(fields), of_scale):
        name = field.label.name[:_LONGEST_NAME]
        message = f'The field "{name}" {doubt}.' if name else f"A field {doubt}."
        return [sheet[box.top + field.piece.line].warning("unsure-width", message)]
    return []


def _doubts(fields: Sequence[DrawnField]) -> Iterator[tuple[DrawnField, str]]:
    if not any(field.label.name for field in fields):
        yield fields[0], "has no name in its box, nor has any other"
    for field in fields:
        stated = (field.stated and field.stated.bits, field.label.bits, bits_in(field.label.name))
        is_stated = field.bits in stated
        if field.is_beside_divided:
            yield field, "stands beside two rows, of which the lower may only divide the upper"
        elif field.bits and not (field.is_sure or is_stated or field.bits in _USUAL_TALL_BITS):
            yield field, f"has a tall box and no stated size, and was read as {field.bits} bits"
        elif field.bits == field.least_bits > _WORD_BITS and field.least_bits % _NIBBLE:
            yield field, f"was read as {field.bits} bits, and may not be drawn to scale"
    for upper, lower in pairwise(fields):
        if (upper.bits, lower.bits) in _ONE_BIT_OFF and not (upper.stated or lower.stated):
            yield upper, f"is drawn {upper.bits} bits wide, which may be a slip of one bit"
        is_twice = upper.label.text == lower.label.text and has_own_name(upper.label.name)
        are_rows = all(f.fills_rows and f.bits and not f.before_gap for f in (upper, lower))
        if is_twice and are_rows and not (lower.after_gap or upper.stated or upper.label.bits):
            yield lower, "is drawn twice, which may mean one longer field or a list"
    total = sum(field.bits or 0 for field in fields)
    is_closed = all(field.bits and not field.before_gap for field in fields)
    if is_closed and total % 8 and total > _FLAG_FIELD_BITS:
        yield fields[-1], f"ends the figure after {total} bits, which are not whole octets"


def _doubts_of_ruler(ruler: str, fields: Sequence[DrawnField]) -> Iterator[tuple[DrawnField, str]]:
    """A field under dots in the ruler has more bits than are drawn."""
    gap = patterns.GAP_IN_RULER.match(ruler)
    for field in fields:
        is_drawn = field.bits == field.least_bits and not (field.stated or field.label.bits)
        if gap and is_drawn and field.piece.left.column < gap.start(1) < field.piece.right.column:
            yield field, f"was read as {field.bits} bits, but the ruler leaves some out above it"


def _doubts_of_scale(fields: Sequence[DrawnField]) -> Iterator[tuple[DrawnField, str]]:
    """Without a ruler, boxes that are only as wide as their words seldom come to whole nibbles."""
    drawn = [f for f in fields if f.least_bits and f.bits and not (f.stated or f.label.bits)]
    odd = [field for field in drawn if field.least_bits > _NIBBLE and field.least_bits % _NIBBLE]
    if len(odd) > 2 and 2 * len(odd) > len(fields):
        yield odd[0], "and those beside it have no ruler, and may not be drawn to scale"


def _doubts_of_lists(fields: Sequence[DrawnField]) -> Iterator[tuple[DrawnField, str]]:
    """A count of entries, after which nothing is drawn or named as a list."""
    names = [field.label.name for field in fields]
    index = next((n for n, x in enumerate(names[:-1]) if patterns.COUNT_OF_ITEMS.match(x)), None)
    if index is not None and not any(
        f.after_gap or f.before_gap or split_index(name)[1] or patterns.HINT_OF_LIST.search(name)
        for f, name in zip(fields[index + 1 :], names[index + 1 :], strict=True)
    ):
        yield fields[index], "counts items, but the figure does not show which fields repeat"
