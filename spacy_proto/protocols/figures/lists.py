"""Turns the items that a figure draws, "Address 1" to "Address n", into one list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from spacy_proto.layouts.common.names import name_key
from spacy_proto.model.layout import Count, Field, Group, Layout
from spacy_proto.model.protocol import ProtocolField

from .. import patterns
from ..names import unnumbered
from .forms import make_variable

_UNSPLIT = "It is a list whose items have no known size, so it is kept as octets."
_READ_ONCE = "It may stand more than once, but the size of an item is not known: it is read once."
LIST_NOTES = (_UNSPLIT, _READ_ONCE)

# Makes a structure of an item's fields and gives its id, or None if a parser cannot find its end.
AddItem = Callable[[Layout], str | None]


def fold_lists(fields: Sequence[ProtocolField], layout: Layout, add_item: AddItem) -> None:
    """Make one field of each drawn list. `fields` has one entry for each of the layout's."""
    start = 0
    while start < len(fields):
        if not layout.fields[start].repeats:
            start += 1
            continue
        item: Sequence[int]
        group = next((each for each in layout.groups if each.drawn[0] == start), None)
        if group and _offset_in_octet([fields[index] for index in group.item]) == 0:
            item, stop = _whole_item(group, layout.fields), group.drawn[-1] + 1
            start = item[0]
        else:
            item, stop = _first_list(fields, layout.fields, start)
        if _fold(fields, layout, item, stop, add_item):
            for repeated in fields[start + 1 : stop]:
                repeated.drawn_again, repeated.optional, repeated.assumed = True, False, []
        start = stop


def _whole_item(group: Group, drawn: Sequence[Field]) -> Sequence[int]:
    """One item. In "A B A B" with only "B A B" marked, the first B goes with the A before it."""
    first, size = group.item[0], len(group.item)
    extra = len(group.drawn) % size
    if not extra or first < size - extra or drawn[first].count_from:
        return group.item
    before, own = drawn[first - (size - extra) : first], [drawn[n] for n in group.item[extra:]]
    is_alike = [each.bits for each in before] == [each.bits for each in own]
    is_shifted = is_alike and before[0].name == own[0].name
    return group.drawn[extra : extra + size] if is_shifted else group.item


def _offset_in_octet(fields: Sequence[ProtocolField]) -> int:
    offset = 0
    for field in (field for field in fields if not field.drawn_again):
        offset = 0 if field.bits is None or field.repeats else (offset + field.bits) % 8
    return offset


def _first_list(
    fields: Sequence[ProtocolField], drawn: Sequence[Field], start: int
) -> tuple[Sequence[int], int]:
    """The fields of the first item, and where the drawing of the list stops."""
    end = start + 1
    while end < len(fields) and _is_in_list(drawn[end], drawn[start], start):
        end += 1
    stems = {index: unnumbered(fields[index].name).lower() for index in range(start, end)}
    for period in range(1, end - start):
        stop = start + period
        while stop < end and stems[stop] == stems[stop - period]:
            stop += 1
        # Two spare bits side by side are no series.
        if stop > start + period and _offset_in_octet(fields[start : start + period]) == 0:
            is_whole = stop >= start + 2 * period
            return range(start, start + period), stop if is_whole else end
    if fields[start].is_variable or fields[start].prefix_bits:
        end = start + 1
    return range(start, end), end


def _is_in_list(field: Field, first: Field, start: int) -> bool:
    counts = [each.count_from.index if each.count_from else -1 for each in (field, first)]
    return field.repeats and (counts[0] == counts[1] or counts[0] >= start)


def _fold(
    fields: Sequence[ProtocolField],
    layout: Layout,
    item: Sequence[int],
    stop: int,
    add_item: AddItem,
) -> bool:
    """Make the item's first field stand for the whole list, and say whether that was possible."""
    first, is_drawn_again = fields[item[0]], stop > item[-1] + 1
    if len(item) == 1 and first.prefix_bits and not is_drawn_again:
        return True  # a vector: its prefix covers all of its items
    if len(item) == 1 and first.is_variable:
        return _keep_as_octets(first)
    # A list that starts within an octet would put every item at another place in its own.
    is_aligned = _offset_in_octet(fields[: item[0]]) == 0
    is_whole = _offset_in_octet([fields[index] for index in item]) == 0
    if is_aligned and is_whole and len(item) == 1 and first.bits != 0 and not first.prefix_bits:
        first.repeats = True
        return True
    if is_aligned and is_whole and (structure := add_item(_item_layout(layout, item, stop))):
        make_variable(first)
        first.id, first.name, first.category = "entries", "Entries", "data"
        first.structure, first.repeats, first.assumed = structure, True, []
        return True
    if is_aligned and (is_drawn_again or layout.fields[item[0]].count_from):
        return _keep_as_octets(first)
    first.assumed.append(_READ_ONCE)
    return False


def _keep_as_octets(field: ProtocolField) -> bool:
    make_variable(field, "unknown")
    field.assumed.append(_UNSPLIT)
    return True


def _item_layout(layout: Layout, item: Sequence[int], stop: int) -> Layout:
    """A layout that is one item, with the lists that lie within it."""
    places = {index: place for place, index in enumerate(item)}
    inner = [
        tuple(places[index] for index in group.item)
        for group in layout.groups
        if set(group.item) < places.keys()
    ]
    listed = {place for each in inner for place in each}
    parts = tuple(
        _as_part_of_item(layout.fields[index], index, places, stop, place in listed)
        for index, place in places.items()
    )
    if counted := _counted_by_name(parts):
        index, tail = counted
        count = Count(field=parts[index].name, index=index)
        parts = (
            *parts[: tail[0]],
            *(replace(parts[n], repeats=True, count_from=count) for n in tail),
        )
        inner.append(tail)
    groups = tuple(Group(item=each, drawn=each) for each in inner)
    return replace(layout, fields=parts, case_of=None, groups=groups)


def _counted_by_name(item: Sequence[Field]) -> tuple[int, tuple[int, ...]] | None:
    """A count such as "# Lamps" that counts nothing yet, and the fields from "Lamp" to the end."""
    if any(field.repeats for field in item):
        return None
    names = [name_key(field.name) for field in item]
    for index, field in enumerate(item):
        found = patterns.NUMBER_OF.fullmatch(field.name)
        own = name_key(found[1]) if found else ""
        for name in (own, own.removesuffix("s")) if found else ():
            if name in names[index + 1 :]:
                return index, tuple(range(names.index(name, index + 1), len(item)))
    return None


def _as_part_of_item(
    field: Field, index: int, places: Mapping[int, int], stop: int, is_listed: bool
) -> Field:
    """The field as part of one item, without what points outside of it."""
    count, length, condition = field.count_from, field.length_from, field.present_if
    extent = field.measures

    def within(indexes: Sequence[int] | None) -> tuple[int, ...]:
        is_inside = all(min(places) <= each < stop for each in indexes or ())
        return tuple(places[each] for each in indexes or () if each in places and is_inside)

    # With a count that is not before it, the item could hold itself.
    if count and count.index in places and count.index < index:
        count = replace(count, index=places[count.index])
    else:
        count = None
    if length and length.index in places and (includes := within(length.includes)):
        length = replace(length, index=places[length.index], includes=includes)
    else:
        length = None
    if extent and not extent.payload and (includes := within(extent.includes)):
        extent = replace(extent, includes=includes)
    else:
        extent = None
    if condition and condition.indexes and all(each in places for each in condition.indexes):
        condition = replace(condition, indexes=within(condition.indexes))
    else:
        condition = None
    field = replace(field, count_from=count, length_from=length, present_if=condition)
    return replace(
        field,
        repeats=bool(count) or is_listed,
        optional=bool(condition),
        measures=extent,
        checksum=None,
    )
