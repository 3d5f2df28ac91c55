"""Lays what the text says of a length over the figure, to find the fields that it measures."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from spacy_proto.layouts.common.names import name_key, split_index
from spacy_proto.layouts.field_roles import is_length, is_length_of_whole, is_padding
from spacy_proto.model.layout import Field
from spacy_proto.text.sizes import bits_in

from ..field_names import bare_name, field_meant, field_named, names_listed
from . import patterns
from .measures import Measure

_LONGEST_HEADER = 64  # bits before a length, beyond which another structure may have begun


class FieldRun(NamedTuple):
    """The fields that a length measures: just these if it `is_exact`, else some of them.

    `is_in_octets` says that the figure bears out octets as the unit.
    """

    fields: range
    is_exact: bool = True
    added_bits: int = 0
    is_in_octets: bool = False


def find_run(measure: Measure, fields: Sequence[Field], index: int) -> FieldRun | None:
    """Find the fields that the length at `index` measures: named parts, a body or the whole."""
    scope = scope_of(fields, index)
    after = range(index + 1, scope.stop)
    name, subject = fields[index].name, bare_name(measure.subject)
    counts_itself = any(_is_header(each, fields, index) for each in measure.included)
    if not counts_itself and (parts := _named_parts(measure, fields, index, scope)):
        return _with_surplus(parts, measure, fields, index)
    if not after or patterns.THIS_FIELD.fullmatch(measure.subject):
        return None
    is_this = patterns.THIS_STRUCTURE.match(measure.subject)
    is_this_payload = is_this and subject.lower() == "payload"
    is_contents = patterns.CONTENTS.fullmatch(subject) and not is_this_payload
    if not counts_itself and (measure.is_the_rest or is_contents):
        run = _contents(measure, fields, index, scope)
        return run if run and run.is_exact else None
    is_bounded = counts_itself or measure.excluded or measure.starts_at
    # Only of a field named a length is anything with a bound taken for the structure itself.
    is_of_structure = is_this or patterns.STRUCTURE.search(subject)
    if subject and not (is_of_structure or (is_bounded and is_length(name))):
        return None
    is_own = measure.is_entire or is_length_of_whole(name) or patterns.HEADER.search(subject)
    return _whole(measure, fields, index, scope) if is_bounded or is_own else None


def scope_of(fields: Sequence[Field], index: int) -> range:
    """The fields of the length's own structure, which a figure may draw more than once."""
    keys = [name_key(split_index(field.name)[0]) for field in fields]
    twins = [i for i, key in enumerate(keys) if key == keys[index]]
    if len(twins) == 1:
        return range(len(fields))
    lead = shared_start(keys[: twins[0]][::-1], keys[: twins[1]][::-1])
    lead = min(lead or is_length_of_whole(fields[index].name), index)
    following = next((i for i in twins if i > index), None)
    return range(index - lead, len(fields) if following is None else max(following - lead, index))


def _named_parts(
    measure: Measure, fields: Sequence[Field], index: int, scope: range
) -> range | None:
    """The fields that the subject names, if they stand together."""
    near = [*range(index + 1, scope.stop), *range(index - 1, scope.start - 1, -1)]
    subject = bare_name(measure.subject)
    if not subject:
        return None
    open_ended = [i for i in near if fields[i].bits is None]
    one = field_named(subject, fields, open_ended)
    if one is None:
        one = field_named(subject, fields, near)
    # "The option" is the whole, however much it looks like "Option Data".
    is_own = is_length_of_whole(fields[index].name) and not measure.subject.endswith(" field")
    is_whole = patterns.STRUCTURE.search(subject) and (measure.is_entire or is_own)
    if is_whole and (one is None or measure.subject.lower().startswith("this ")):
        return None
    names = names_listed(measure.subject)
    if one is None and len(names) > 1:
        found = sorted(_fields_meant(names, fields, [*near, index]))
        is_whole_list = len(set(found)) == len(names) and found[-1] - found[0] <= len(names)
        return range(found[0], found[-1] + 1) if is_whole_list else None
    if one is None:
        one = field_named(subject.removesuffix(" value"), fields, open_ended)
    if one is None and not patterns.CONTENTS.fullmatch(subject):
        one = field_meant(subject, fields, near)
    if one is None:
        return None
    stem = split_index(fields[one].name)[0]
    if fields[one].repeats and not fields[index].repeats:
        if subject.lower() == "value":
            return None  # the outer value, in which the inner TLVs lie
        items = [i for i in scope if split_index(fields[i].name)[0] == stem]
        return range(items[0], items[-1] + 1)
    return range(one, one + 1)


def _with_surplus(parts: range, measure: Measure, fields: Sequence[Field], index: int) -> FieldRun:
    """Widen the parts by what is added: "4 + the length of the Name" takes the 4 octets before."""
    surplus = measure.surplus * (measure.unit_bits or 8)
    if surplus > 0:
        for start in (index + 1, 0):
            if width(fields, range(start, parts.start)) == surplus:
                return FieldRun(range(start, parts.stop), is_in_octets=True)
        return FieldRun(parts, is_exact=False)
    between = range(index + 1, parts.start)
    left_out = _fields_meant(measure.excluded, fields, range(len(fields)))
    # "The Data, without Type and Length" may or may not count what stands between them.
    is_in_doubt = index in left_out and any(i not in left_out for i in between)
    has_more = any(not is_padding(name) for name in measure.included)
    lacks_unit = surplus and not measure.unit_bits
    return FieldRun(parts, not (is_in_doubt or lacks_unit or (has_more and between)), -surplus)


def _contents(
    measure: Measure, fields: Sequence[Field], index: int, scope: range
) -> FieldRun | None:
    """A value or a body that the figure draws under other names."""
    name = fields[index].name
    is_own = is_length_of_whole(name) or patterns.LENGTH_OF_BODY.search(name)
    is_in_tlv = index < 2 or any(patterns.TYPE.search(f.name) for f in fields[:index])
    if not measure.is_the_rest and not (is_own and is_in_tlv):
        return None
    stop, is_exact = _end(measure, fields, index, scope)
    is_nested = any(is_length_of_whole(field.name) for field in fields[:index])
    if is_nested and sum(field.bits is None for field in fields[index + 1 : stop]) > 1:
        return None
    start = _after_excluded(measure, fields, index, scope)
    if start is None:
        start = index + 1
        # Fixed fields after the length are part of a TLV's value, but may be no part of "the data".
        is_value = measure.is_the_rest or patterns.VALUE.search(measure.subject)
        is_exact = is_exact and bool(is_value or fields[start].bits is None)
    return FieldRun(range(start, stop), is_exact and not measure.surplus)


def _whole(measure: Measure, fields: Sequence[Field], index: int, scope: range) -> FieldRun | None:
    """The structure that the length belongs to, with or without its opening."""
    stop, is_exact = _end(measure, fields, index, scope)
    inside = _fields_meant(measure.included, fields, scope)
    if _counts_undrawn_data(measure, fields, scope):
        return None
    origin = _origin(fields, index, scope, inside)
    added_bits = -measure.surplus * (measure.unit_bits or 0)
    is_exact = is_exact and bool(added_bits or not measure.surplus)
    skipped = next(filter(None, map(bits_in, measure.excluded)), None)
    start: int | None
    if measure.starts_at:
        start = field_meant(measure.starts_at, fields, scope)
    elif skipped and origin is not None:
        start = field_at(fields, origin, skipped)
        if start is None or (measure.unit_bits or 8) == skipped > 32:
            start, added_bits = origin, added_bits + skipped
    elif (start := _after_excluded(measure, fields, index, scope)) is None:
        says_so = measure.is_entire or any(_is_header(n, fields, index) for n in measure.included)
        is_silent = all(is_padding(name) for name in measure.excluded)
        is_of_header = patterns.HEADER.search(bare_name(measure.subject))
        start = origin if is_silent and (says_so or is_of_header) else None
    if start is None or not is_exact:
        return FieldRun(range(index + 1, stop - is_padding(fields[stop - 1].name)), is_exact=False)
    return FieldRun(range(start, stop), added_bits=added_bits)


def _origin(fields: Sequence[Field], index: int, scope: range, inside: Sequence[int]) -> int | None:
    """Where the structure starts, which in a figure of several is not the first field."""
    before = range(scope.start, index)
    outer = [i for i in before if is_length_of_whole(fields[i].name) or fields[i].bits is None]
    is_late = (width(fields, before) or 0) > _LONGEST_HEADER
    if outer or (is_late and min(inside, default=index) < index):
        return min(inside) if inside and min(inside) <= index else None
    return scope.start


def _end(measure: Measure, fields: Sequence[Field], index: int, scope: range) -> tuple[int, bool]:
    """Where the run stops, and whether that is sure."""
    stop = scope.stop
    if patterns.HEADER.search(bare_name(measure.subject)) and "." not in measure.subject:
        beyond = (i for i in scope if i > index and patterns.BEYOND_HEADER.search(fields[i].name))
        is_ipv6_style = any(map(bits_in, measure.excluded))
        stop = stop if is_ipv6_style else next(beyond, stop)
    while stop - 1 > index and any(
        field_named(name, fields, [stop - 1]) is not None
        or (is_padding(name) and is_padding(fields[stop - 1].name))
        for name in measure.excluded
    ):
        stop -= 1
    is_padded = is_padding(fields[stop - 1].name)
    counts_padding = (measure.unit_bits or 8) > 8 or any(map(is_padding, measure.included))
    return stop, not is_padded or counts_padding or measure.is_entire


def _after_excluded(
    measure: Measure, fields: Sequence[Field], index: int, scope: range
) -> int | None:
    """The first field after an opening that the text leaves out."""
    last = None
    for name in measure.excluded:
        found = (
            index if patterns.LENGTH_ITSELF.fullmatch(name) else field_meant(name, fields, scope)
        )
        if found is not None and fields[found].bits is not None:
            last = max(found, last or 0)
        elif size := bits_in(name):
            return field_at(fields, scope.start, size)
        elif patterns.HEADER.search(name) and _ends_header(fields, index, scope):
            last = max(index, last or 0)
        elif found is None and not is_padding(name) and name.lower() not in ("type", "code"):
            return None
    return last + 1 if last is not None and last >= index else None


def _ends_header(fields: Sequence[Field], index: int, scope: range) -> bool:
    """Whether the length ends a header: that of a TLV, or one with no fixed field after it."""
    is_in_tlv = index - scope.start == 1 and fields[index].bits == 16
    return is_in_tlv or fields[index + 1].bits is None


def _is_header(name: str, fields: Sequence[Field], index: int) -> bool:
    """Whether a thing that is counted lies at or before the length field."""
    if size := bits_in(name):
        body = next((i for i in range(index, len(fields)) if not fields[i].bits), len(fields))
        return "header" in name and size in (width(fields, range(n)) for n in (index + 1, body))
    is_unnamed = name.lower() in ("field", "fields", "type")
    if is_unnamed or patterns.LENGTH_ITSELF.fullmatch(name) or patterns.HEADER.search(name):
        return True
    found = field_meant(name, fields, range(len(fields)))
    return found is not None and found <= index


def _counts_undrawn_data(measure: Measure, fields: Sequence[Field], scope: range) -> bool:
    """Whether it counts "header and data" where only a header and its options are drawn."""
    counts_data = "data" in measure.included and any(map(patterns.HEADER.search, measure.included))
    names = (fields[i].name for i in scope if fields[i].bits is None)
    return counts_data and all(map(patterns.OPTIONS.search, names))


def _fields_meant(names: Sequence[str], fields: Sequence[Field], among: Sequence[int]) -> list[int]:
    return [index for name in names if (index := field_meant(name, fields, among)) is not None]


def shared_start(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """The number of names with which two sequences both start."""
    return len(list(takewhile(bool, map(eq, ours, theirs))))


def width(fields: Sequence[Field], run: range) -> int | None:
    widths = [fields[i].bits for i in run]
    return None if None in widths else sum(filter(None, widths))


def field_at(fields: Sequence[Field], origin: int, offset: int) -> int | None:
    """The index of the field that starts `offset` bits after the start of the field `origin`."""
    position = 0
    for index in range(origin, len(fields)):
        if position == offset:
            return index
        if (bits := fields[index].bits) is None:
            break
        position += bits
    return None
