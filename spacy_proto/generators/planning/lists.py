"""Turns the items that a figure draws, "Address 1" to "Address n", into one list."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field, Layout

from ..identifiers import unnumbered
from ..plan import Form, Member, Message
from .forms import make_variable

_UNSPLIT = "It is a list whose items have no known size, so it is kept as octets."
_READ_ONCE = "It may stand more than once, but the size of an item is not known: it is read once."


def fold_lists(message: Message, plan: Callable[[Layout], Message]) -> None:
    """Make one member of each drawn list. `plan` plans an item that has several fields."""
    members, start = message.members, 0
    while start < len(members):
        if not members[start].source.repeats:
            start += 1
            continue
        item, stop = _first_list(members, start)
        if _fold(message, item, stop, plan):
            for repeated in members[start + 1 : stop]:
                repeated.form, repeated.bits, repeated.notes = Form.REPEATED_ITEM, 0, []
        start = stop


def link_counts(message: Message) -> None:
    for index, member in enumerate(message.members):
        given = member.source.count_from
        if not given or not 0 <= given.index < index or member.form is Form.REPEATED_ITEM:
            continue
        count = message.members[given.index]
        if member.is_list and count.is_number and not count.measured:
            member.count = count
            count.counted = count.counted or member
        elif not count.measured and not count.counted:
            count.why_unfilled = "The items that it counts are not told apart"


def _offset_in_octet(members: Sequence[Member]) -> int:
    offset = 0
    for member in members:
        offset = 0 if member.bits is None or member.is_list else (offset + member.bits) % 8
    return offset


def _first_list(members: Sequence[Member], start: int) -> tuple[range, int]:
    """The members of the first item, and where the drawing of the list stops."""
    end = start + 1
    while end < len(members) and _is_in_list(members[end].source, members[start].source, start):
        end += 1
    stems = {index: unnumbered(members[index].label).lower() for index in range(start, end)}
    for period in range(1, end - start):
        stop = start + period
        while stop < end and stems[stop] == stems[stop - period]:
            stop += 1
        # Two spare bits side by side are no series.
        if stop > start + period and _offset_in_octet(members[start : start + period]) == 0:
            is_whole = stop >= start + 2 * period
            return range(start, start + period), stop if is_whole else end
    if members[start].form in (Form.VARIABLE, Form.PREFIXED):
        end = start + 1
    return range(start, end), end


def _is_in_list(field: Field, first: Field, start: int) -> bool:
    counts = [each.count_from.index if each.count_from else -1 for each in (field, first)]
    return field.repeats and (counts[0] == counts[1] or counts[0] >= start)


def _fold(message: Message, item: range, stop: int, plan: Callable[[Layout], Message]) -> bool:
    """Make the item's first member stand for the whole list, and say whether that was possible."""
    first = message.members[item.start]
    if len(item) == 1 and first.form is Form.PREFIXED and stop == item.stop:
        return True  # a vector: its prefix covers all of its items
    if len(item) == 1 and first.form is Form.VARIABLE:
        first.notes.append(_UNSPLIT)
        return True
    # A list that starts within an octet would put every item at another place in its own.
    is_aligned = _offset_in_octet(message.members[: item.start]) == 0
    is_whole = _offset_in_octet(message.members[item.start : item.stop]) == 0
    if is_aligned and is_whole and len(item) == 1 and first.bits != 0:
        first.is_list = True
        return True
    if is_aligned and is_whole:
        fields = tuple(
            _as_part_of_item(message.layout.fields[index], index, item) for index in item
        )
        entry = plan(replace(message.layout, fields=fields, case_of=None))
        if _is_self_delimiting(entry):
            make_variable(first)
            entry.is_item = True
            first.form, first.is_list, first.item, first.notes = Form.GROUP, True, entry, []
            return True
    if is_aligned and (stop > item.stop or first.source.count_from):
        make_variable(first)
        first.notes.append(_UNSPLIT)
        return True
    first.notes.append(_READ_ONCE)
    return False


def _as_part_of_item(field: Field, index: int, item: range) -> Field:
    """The field as part of a layout that is one item, without what points outside of it."""
    count, length, condition = field.count_from, field.length_from, field.present_if
    prior = range(item.start, index)  # with any other count, the item could hold itself
    if count:
        count = replace(count, index=item.index(count.index)) if count.index in prior else None
    if length and length.includes and all(i in item for i in (length.index, *length.includes)):
        includes = tuple(map(item.index, length.includes))
        length = replace(length, index=item.index(length.index), includes=includes)
    else:
        length = None
    if condition and condition.indexes and all(i in item for i in condition.indexes):
        condition = replace(condition, indexes=tuple(map(item.index, condition.indexes)))
    else:
        condition = None
    field = replace(field, count_from=count, length_from=length, present_if=condition)
    return replace(field, repeats=bool(count), optional=bool(condition), measures=None)


def _is_self_delimiting(item: Message) -> bool:
    """Whether a parser finds the item's end with no help from the message around it."""
    for member in item.members:
        bound = member.bound
        if member.is_unread or (bound and (not bound.length or bound.from_start)):
            return False
        if member.category == "count" and member.is_number and not member.counted:
            return False  # it counts an inner list that was not made out
    return any(member.fixed_bits or member.form is Form.VARINT for member in item.members)
