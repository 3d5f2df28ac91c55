"""Compares runs of fields by their widths and names."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_proto.layouts.common.names import name_key
from spacy_proto.layouts.field_roles import (
    Role,
    has_own_name,
    is_filler,
    is_length,
    is_length_of_whole,
    is_padding,
    role_of,
)
from spacy_proto.model.protocol import ProtocolField

from . import patterns

Fields = Sequence[ProtocolField]

_VARINT_BITS = 62  # for comparing; it is also what one can hold
_WIDEST_KEY = 32
_MOST_OPENING_FIELDS = 32
_SAME_UNDER_ANY_NAME = (Role.LENGTH, Role.VERSION, Role.CHECKSUM, Role.CODE, Role.FLAGS)
_NO_KEYS = (Role.LENGTH, Role.VERSION, Role.CHECKSUM, Role.RESERVED, Role.PADDING, Role.ADDRESS)


class Span(NamedTuple):
    """Where a field lies, in bits."""

    start: int
    stop: int


class Pair(NamedTuple):
    """Fields of a general structure and of a case that take the same bits, by index."""

    general: range
    case: range

    @property
    def is_one_to_one(self) -> bool:
        return len(self.general) == len(self.case) == 1


def width(field: ProtocolField) -> int | None:
    """The bits of a field that is always there, once."""
    if field.repeats or field.optional or field.when or field.drawn_again or field.structure:
        return None
    return _VARINT_BITS if field.type == "varint" else field.bits or None


def spans(fields: Fields) -> list[Span]:
    """Those of the opening fields, up to the first whose size varies."""
    found: list[Span] = []
    for field in fields[:_MOST_OPENING_FIELDS]:
        if not (bits := width(field)):
            break
        start = found[-1].stop if found else 0
        found.append(Span(start, start + bits))
    return found


def size(fields: Fields) -> int | None:
    widths = [width(field) or 0 for field in fields]
    return sum(widths) if all(widths) and all(f.type != "varint" for f in fields) else None


def is_number(field: ProtocolField) -> bool:
    is_narrow = field.type == "unsigned" and (field.bits or 0) <= _WIDEST_KEY
    return bool(width(field)) and (is_narrow or field.type == "varint")


def may_be_key(field: ProtocolField) -> bool:
    """Whether a field's value could say which message or option this is."""
    if field.bits == _WIDEST_KEY and patterns.HEADER.search(field.name):
        return False  # it is a box for a whole header
    is_wide = field.bits != 1 and not field.measures
    return is_number(field) and is_wide and role_of(field.name) not in _NO_KEYS


def is_named_as_key(field: ProtocolField) -> bool:
    name = field.name
    return role_of(name) is Role.CODE or bool(patterns.KEY_NAME.search(name)) or names_next(field)


def names_next(field: ProtocolField) -> bool:
    """Whether it gives the type of the next item, not of its own."""
    return bool(patterns.NEXT.match(field.name))


def is_guessed_length(field: ProtocolField) -> bool:
    """Whether it is named for a part, as "Key Length" is, and only assumed to measure the rest."""
    measure = field.measures
    is_of_part = not is_length_of_whole(field.name) and measure and measure.first != measure.last
    return bool(is_of_part and field.assumed)


def body_index(fields: Fields) -> int | None:
    """The field that stands for all after a header: the last but for padding, if it varies."""
    last = next((n for n in reversed(range(len(fields))) if not _is_closing(fields[n])), None)
    if not last:
        return None
    field, before = fields[last], fields[last - 1]
    if (
        last > 1
        and field.bits is None
        and before.is_variable
        and patterns.BY_TYPE.search(before.name)
    ):
        return last - 1  # options may follow it
    is_measured = any(each.measures and each.measures.last == field.id for each in fields)
    # A figure often draws its value as one row.
    is_drawn_short = is_measured and patterns.BODY.search(field.name) and not field.values
    is_open = field.bits is None and field.type != "varint"
    return last if is_open or field.repeats or is_drawn_short else None


def _is_closing(field: ProtocolField) -> bool:
    return field.drawn_again or is_padding(field.name)


def head(fields: Fields) -> Fields:
    return fields[: body_index(fields)]


def pair_up(general: Fields, case: Fields) -> list[Pair]:
    """Lay a case's fields over a general structure's, for as long as their borders meet."""
    pairs: list[Pair] = []
    ours = theirs = 0
    while theirs < len(general) and ours < len(case):
        if width(general[theirs]) and width(case[ours]):
            pair = _meeting(general, case, theirs, ours)
        elif _is_same_without_width(general[theirs], case[ours]):
            pair = Pair(range(theirs, theirs + 1), range(ours, ours + 1))
        else:
            pair = None
        if pair is None:
            break
        pairs.append(pair)
        theirs, ours = pair.general.stop, pair.case.stop
    return pairs


def _is_same_without_width(general: ProtocolField, case: ProtocolField) -> bool:
    if width(general):  # a case may not draw its length to scale
        return case.is_variable and is_length(general.name) and is_length(case.name)
    return general.bits == case.bits and name_key(general.name) == name_key(case.name)


def _meeting(general: Fields, case: Fields, theirs: int, ours: int) -> Pair | None:
    """The fewest fields of each, from these on, that end at the same bit."""
    sides, stops, bits = (general, case), [theirs, ours], [0, 0]
    while not bits[0] or bits[0] != bits[1]:
        side = int(bits[1] < bits[0])
        more = width(sides[side][stops[side]]) if stops[side] < len(sides[side]) else None
        if not more:
            return None
        bits[side] += more
        stops[side] += 1
    return Pair(range(theirs, stops[0]), range(ours, stops[1]))


def means_the_same(general: ProtocolField, case: ProtocolField) -> bool:
    """Whether two fields in one place are one. A case may write a value for the name."""
    role, case_role = role_of(general.name), role_of(case.name)
    if name_key(general.name) == name_key(case.name) or case_role is Role.LITERAL:
        return True
    if case.constant is not None and is_named_as_key(general):
        return case_role not in _NO_KEYS
    if is_filler(general.name) and is_filler(case.name):
        return True
    if role is Role.LENGTH and patterns.FORMULA.match(case.name):
        return True
    return role is case_role and role in _SAME_UNDER_ANY_NAME


def is_telling(field: ProtocolField) -> bool:
    """Whether it says something that two figures both have it, or that one lacks it."""
    is_open = patterns.OPEN_TO_CASES.search(field.name)
    return has_own_name(field.name) and field.bits != 1 and not is_open
