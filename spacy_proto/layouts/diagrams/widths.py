"""Settling each field's width from its drawing and description, and correcting misplaced walls."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from spacy_proto.text.sizes import bits_in

from ..common.names import name_key, split_index, without_index
from ..field_roles import (
    Role,
    has_own_name,
    holds_a_size,
    is_length,
    is_padding,
    measured_part,
    role_of,
)
from . import patterns
from .drawn_fields import DrawnField
from .labels import names_a_half, whole_name
from .lengths import with_even_pairs, with_open_value, with_whole_header
from .placeholders import is_placeholder, is_sized_by_other
from .stated_sizes import StatedSize, stated_size

_WORD_BITS = 32
_ADDRESS_BITS = {"IPv4": 32, "IPv6": 128}
_MOST_BITS_OFF = 2
_ITEM_FIELDS = 3
_NEAR_OCTETS = {7: 8, 9: 8, 15: 16, 17: 16}


def settle_widths(drawn: Sequence[DrawnField], title: str) -> list[DrawnField]:
    """The fields with their final widths, and marked optional where their descriptions say so."""
    fields = list(_merge_halves(_merge_ends(drawn)))
    settled: list[DrawnField] = []
    measured: set[str] = set()
    for index, field in enumerate(fields):
        label = field.label
        if settled and _is_rest_of_open_field(field, settled[-1]):
            continue
        stated = stated_size(label.name, field.description)
        if stated and _is_size_of_pair(stated, field, fields[max(index - 1, 0) : index + 2]):
            stated = None
        is_open = stated and stated.bits is None
        if stated and is_open and (_is_of_one_family(field, title) or _is_one_of_two(field)):
            stated = replace(stated, bits=field.bits)
        bits = _width(fields, index, stated, measured)
        if settled and not label.bits and _size_follows_from_previous(field, settled):
            bits = stated.bits if stated else None
        if settled and not stated and _is_next_part(field, settled[-1]):
            bits = field.bits
        if len(settled) > 1 and not label.bits and _is_further_item(field, *settled[-2:]):
            bits = settled[-1].bits
        if (part := measured_part(label.name)) and not label.has_value:
            measured.add(part)
        if (stated and stated.optional) or patterns.DESCRIBED_AS_OPTIONAL.match(field.description):
            label = replace(label, optional=True)
        if bits and bits != field.bits:
            # Dots after a field that is larger than its box are the rest of it.
            field = replace(field, is_sure=True, before_gap=False)
        settled.append(replace(field, label=label, bits=bits, stated=stated))
    _move_walls_to_stated(settled)
    _round_to_octets(settled)
    return with_open_value(with_even_pairs(with_whole_header(settled)))


def _is_rest_of_open_field(field: DrawnField, before: DrawnField) -> bool:
    """Whether this is an empty row under a field of any size."""
    return not (field.label.text or field.after_gap or before.bits) and field.fills_rows


def _is_one_of_two(field: DrawnField) -> bool:
    """Whether reserved bits are drawn in one of the widths of "16 or 8 bits", said of two forms."""
    found = patterns.TWO_WIDTHS.search(field.description[:40])
    is_reserved = role_of(field.label.name) is Role.RESERVED
    return bool(found and is_reserved and str(field.bits) in found.groups())


def _is_of_one_family(field: DrawnField, title: str) -> bool:
    """Whether a name or title tells which form is drawn, where "4 or 16 octets" is said of both."""
    in_title = title if role_of(field.label.name) is Role.ADDRESS else ""
    families = patterns.IP_VERSION.findall(field.label.name) or patterns.IP_VERSION.findall(
        in_title
    )
    return [_ADDRESS_BITS[family] for family in families] == [field.bits]


def _size_follows_from_previous(field: DrawnField, above: Sequence[DrawnField]) -> bool:
    """Whether it pads something of any size, or follows its length or its address family."""
    before = above[-1]
    label, earlier = field.label, before.label
    if is_padding(label.name):
        is_open = before.bits is None or field.after_gap or patterns.LAST_ITEM.search(earlier.name)
        ends_list = field.least_bits >= 8 and any(f.after_gap for f in above[-_ITEM_FIELDS:])
        return bool(is_open or ends_list or label.optional or patterns.IF_NEEDED.search(label.name))
    if patterns.ADDRESS_FAMILY.search(earlier.name) and patterns.ANY_ADDRESS.fullmatch(label.name):
        return field.bits == _WORD_BITS and not (earlier.has_value or label.has_value)
    text = patterns.TEXT_NAME.fullmatch(without_index(label.name))
    measured = measured_part(earlier.name)
    if not text or not measured or earlier.has_value or label.has_value:
        return False
    return name_key(measured) in {name_key(part) for part in (text[0], *text.groups("")) if part}


def _is_next_part(field: DrawnField, before: DrawnField) -> bool:
    """Whether this is "Data (2)" after "Data (1)": as large as that, and no placeholder."""
    label, earlier = field.label, before.label
    is_numbered_on = earlier.number is not None and label.number == earlier.number + 1
    return is_numbered_on and label.name == earlier.name and field.bits == before.bits


def _is_further_item(field: DrawnField, first: DrawnField, second: DrawnField) -> bool:
    """Whether this follows two items of its list that share a row, and so show an item's width."""
    stems, numbers = zip(*(split_index(f.label.name) for f in (first, second, field)), strict=True)
    is_one_list = len(set(stems)) == 1 and all(numbers)
    is_shown = first.bits == second.bits == first.least_bits and not first.ends_row
    return is_one_list and is_shown and field.bits is not None


def _merge_ends(fields: Sequence[DrawnField]) -> list[DrawnField]:
    """Join "Map (first 32 bits)" and "Map (last 32 bits)", and a phrase that a border cuts."""
    merged = list(fields[:1])
    for field in fields[1:]:
        before, name = merged[-1], whole_name(field.label.name)
        is_other_end = (
            name == whole_name(before.label.name) != before.label.name != field.label.name
        )
        if is_other_end and (field.after_gap or not (field.bits or before.bits)):
            label = replace(before.label, name=name, variable=True)
            merged[-1] = replace(before, label=label, bits=None, before_gap=False)
        elif patterns.UNFINISHED_NAME.search(before.label.name) and _ends_phrase(field):
            text = f"{before.label.text} {field.label.text}"
            label = replace(
                before.label, name=f"{before.label.name} {name}", text=text, variable=True
            )
            merged[-1] = replace(before, label=label, bits=None)
        else:
            merged.append(field)
    return merged


def _ends_phrase(field: DrawnField) -> bool:
    return field.fills_rows and not field.bits and field.label.name[:1].islower()


def _merge_halves(fields: Sequence[DrawnField]) -> Iterator[DrawnField]:
    """Join rows of one name into one field, if the text gives the size of them all together."""
    for (name, passage), group in groupby(fields, lambda field: (field.label.name, field.passage)):
        rows = list(group)
        stated = stated_size(name, passage.text) if passage and len(rows) > 1 else None
        total = sum(field.bits or 0 for field in rows)
        if stated and stated.bits == total and all(field.fills_rows for field in rows):
            rows = [replace(rows[0], bits=total)]
        yield from rows


def _is_size_of_pair(stated: StatedSize, field: DrawnField, nearby: Sequence[DrawnField]) -> bool:
    """Whether a size is that of two neighbours together, which share their description."""
    sharing = [other for other in nearby if other is not field and other.passage == field.passage]
    return any(field.bits and o.bits and field.bits + o.bits == stated.bits for o in sharing)


def _width(
    fields: Sequence[DrawnField], index: int, stated: StatedSize | None, measured: Collection[str]
) -> int | None:
    """One field's width. `measured` has the names to which an earlier field gives a length."""
    field = fields[index]
    label = field.label
    if label.bits or label.variable or (label.has_value and field.is_sure and not field.fills_rows):
        return field.bits
    if (sized := patterns.SIZE_BEFORE_NAME.match(label.name)) and (
        field.fills_rows or not field.bits
    ):
        return None if sized["open"] else max(bits_in(label.name) or 0, field.least_bits)
    if not (field.bits or field.least_bits) and patterns.NAMED_AS_OCTET.search(label.name):
        return 8
    if holds_a_size(split_index(label.name)[0]):
        is_width = stated and stated.is_own and (stated.bits or 0) <= _WORD_BITS
        return field.bits or (stated.bits if stated and is_width else None)
    if is_sized_by_other(field, fields):
        return None
    if stated and stated.bits is None:
        is_loose = (field.bits or 8) >= 8 and (stated.is_own or field.fills_rows)
        is_one_form = field.is_sure and names_a_half(label.text)
        # "One or more 8-bit fields" is said of a list, and the cell shows one of them.
        is_one_form = is_one_form or (field.is_sure and stated.item_bits == field.bits)
        return None if is_loose and not is_one_form else field.bits
    if stated and stated.bits and _overrides(stated, stated.bits, field):
        return stated.bits
    is_address = patterns.IPV6_ADDRESS.search if field.bits else patterns.ONE_IPV6_ADDRESS.fullmatch
    if not field.is_sure and is_address(without_index(label.name)):
        return 128
    if not field.bits and patterns.NUMBERED_IPV4_ADDRESS.search(label.name):
        return _ADDRESS_BITS["IPv4"]
    return None if is_placeholder(fields, index, measured) else field.bits


def _overrides(stated: StatedSize, bits: int, field: DrawnField) -> bool:
    """Whether a stated size overrules the drawn one. The less sure the drawing, the sooner."""
    if field.bits == bits:
        return True
    if field.bits is None:
        return stated.is_own and bits >= field.least_bits
    if not field.is_sure:
        return bits >= field.least_bits
    is_cut_short = field.ends_row and field.before_gap and field.bits % 8 == 0
    may_go_on = field.fills_rows or field.is_wrapped or is_cut_short
    return stated.is_own and may_go_on and bits > field.bits


def _round_to_octets(fields: list[DrawnField]) -> None:
    """Correct widths such as 7 and 17, in each run of fields between two variable ones."""
    may_change = [
        has_own_name(field.label.name)
        and not (field.label.bits or field.label.number == field.bits)
        and not (field.stated and field.stated.bits == field.bits)
        for field in fields
    ]
    variable = [index for index, field in enumerate(fields) if not field.bits]
    for before, stop in pairwise([-1, *variable, len(fields)]):
        _round_run(fields, range(before + 1, stop), may_change)


def _round_run(fields: list[DrawnField], run: range, may_change: Sequence[bool]) -> None:
    """In a run of fixed fields, correct a width that is one bit off, and that no text confirms.

    Either the run does not add up without that, or the next field is off the other way.
    """
    excess = sum(fields[index].bits or 0 for index in run) % 8
    position = 0
    for index in run:
        field, bits = fields[index], fields[index].bits or 0
        meant = _NEAR_OCTETS.get(bits)
        if meant and position % 8 == 0 and may_change[index]:
            after = fields[index + 1] if index + 1 in run else None
            rest = (after.bits or 0) + bits - meant if after else 0
            # The error may also pass through a length, and end in the field after that.
            last = (fields[index + 2].bits or 0) if index + 2 in run else 0
            is_shifted = after and after.bits == 8 and is_length(after.label.name)
            is_shifted = is_shifted and last > 8 and (last + bits - meant) % 8 == 0
            if (after is None or (after.bits or 0) % 8 == 0) and (bits - meant) % 8 == excess:
                fields[index], excess = replace(field, bits=meant), 0
            elif is_shifted:
                fields[index] = replace(field, bits=meant)
                fields[index + 2] = replace(fields[index + 2], bits=last + bits - meant)
            elif (
                after
                and rest % 8 == 0
                # A type of 7 bits and a length of 9 are real, but not the reverse.
                and (meant + rest >= 24 or (bits > meant and is_length(after.label.name)))
                and rest >= 8
                and may_change[index + 1]
                and patterns.USUALLY_OCTETS.search(f"{field.label.name} {after.label.name}")
            ):
                fields[index] = replace(field, bits=meant)
                fields[index + 1] = replace(after, bits=rest)
        position += fields[index].bits or 0


def _move_walls_to_stated(fields: list[DrawnField]) -> None:
    """Move a wall that is drawn just off the octet boundary on which the text puts it.

    The next field gives or takes the difference, unless the row did not add up before.
    """
    position = 0
    is_ragged = sum(field.bits or 0 for field in fields) % 8 != 0
    for index in range(len(fields)):
        field, stated = fields[index], fields[index].stated
        if field.bits and stated and stated.bits and stated.is_own:
            error = stated.bits - field.bits
            is_near = 0 < abs(error) <= _MOST_BITS_OFF < field.bits
            if is_near and (position + stated.bits) % 8 == 0:
                after = fields[index + 1].bits if index + 1 < len(fields) else None
                next_absorbs = (after or 0) > _MOST_BITS_OFF + 1 and not is_ragged
                if after and next_absorbs:
                    fields[index + 1] = replace(fields[index + 1], bits=after - error)
                if next_absorbs or is_ragged or not after:
                    field = fields[index] = replace(field, bits=stated.bits)
        position = position + field.bits if field.bits else 0
