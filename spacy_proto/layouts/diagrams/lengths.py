"""What a figure's length field, or the place of its walls, says of the widths beside it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from ..field_roles import has_own_name, is_code, is_length, is_length_of_whole
from . import patterns
from .drawn_fields import DrawnField

_OPENING = 200  # characters of a description
_OCTET = 8
_HALF_WORD = 16
_MOST_BITS_OFF = 3


def says_length_varies(name: str, label: str, description: str) -> bool:
    """Whether a length's cell or entry gives it several values: "Length >= 5", "4 or 16"."""
    texts = (label, description[:_OPENING])
    rests = (text[len(name) :] for text in texts if text.lower().startswith(name.lower()))
    return any(map(patterns.VARYING_LENGTH.match, rests))


def with_open_value(fields: Sequence[DrawnField]) -> list[DrawnField]:
    """Where a length varies and all else is fixed, the only box of whole rows is of any size."""
    settled = list(fields)
    index = next((n for n, f in enumerate(fields) if is_length_of_whole(f.label.name)), None)
    if index is None or any(not f.bits or f.label.optional or f.after_gap for f in fields):
        return settled
    length, last = fields[index], fields[-1]
    rows = [field for field in fields[index + 1 :] if field.fills_rows]
    is_sized = last.label.bits or last.label.has_value or last.stated or last.before_gap
    is_open = rows == [last] and has_own_name(last.label.name) and not is_sized
    if is_open and says_length_varies(length.label.name, length.label.text, length.description):
        settled[-1] = replace(last, bits=None)
    return settled


def with_whole_header(fields: Sequence[DrawnField]) -> list[DrawnField]:
    """A box before a length in the same row is as wide as drawn, even with dots in its name."""
    first, *others = fields
    if first.bits or first.ends_row or not others or not is_length_of_whole(others[0].label.name):
        return list(fields)
    is_said_to_vary = first.stated or patterns.HINT_OF_OPEN_SIZE.search(first.label.text)
    is_whole = first.least_bits == others[0].bits and not is_said_to_vary
    return [replace(first, bits=first.least_bits, is_sure=True) if is_whole else first, *others]


def with_even_pairs(fields: Sequence[DrawnField]) -> list[DrawnField]:
    """Centre a wall between a type or length and its neighbour, which a long name pushed aside."""
    settled = list(fields)
    offsets = accumulate((field.bits or 0 for field in fields), initial=0)
    for index, (offset, left, right) in enumerate(zip(offsets, fields, fields[1:], strict=False)):
        if offset % _OCTET or not (left.bits and right.bits) or left.ends_row:
            continue
        half = (left.bits + right.bits) / 2
        if any(_is_confirmed(field) for field in (left, right)) or half not in (_OCTET, _HALF_WORD):
            continue
        first, second = left.label.name, right.label.name
        if half == _HALF_WORD:
            is_off = abs(left.bits - half) <= _MOST_BITS_OFF and is_length(second)
        else:
            # A type of 7 bits and a length of 9 are real.
            is_plain = is_length(first) or is_code(first)
            is_off = left.bits == _OCTET - 1 and is_plain and not is_length(second)
        if is_off:
            settled[index : index + 2] = (replace(each, bits=int(half)) for each in (left, right))
    return settled


def _is_confirmed(field: DrawnField) -> bool:
    stated = (field.label.bits, field.label.number, field.stated and field.stated.bits)
    return field.bits in stated
