"""Settling each field's width from its drawing and description, and correcting misplaced walls."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ..common.names import name_key, without_index
from ..field_roles import has_own_name, holds_a_size, is_padding, measured_part
from . import patterns
from .drawn_fields import DrawnField
from .labels import names_a_half
from .stated_sizes import StatedSize, stated_size

_WORD_BITS = 32
_ADDRESS_BITS = {"IPv4": 32, "IPv6": 128}
_MOST_BITS_OFF = 2
_NEAR_OCTETS = {7: 8, 9: 8, 15: 16, 17: 16}


def settle_widths(drawn: Sequence[DrawnField]) -> list[DrawnField]:
    """The fields with their final widths, and marked optional where their descriptions say so."""
    fields = list(_merge_halves(drawn))
    settled: list[DrawnField] = []
    measured: set[str] = set()
    for index, field in enumerate(fields):
        label = field.label
        stated = stated_size(label.name, field.description)
        if stated and _is_size_of_pair(stated, field, fields[max(index - 1, 0) : index + 2]):
            stated = None
        is_last = index == len(fields) - 1 or is_padding(fields[index + 1].label.name)
        bits = _width(field, stated, measured, is_last=is_last)
        if settled and not label.bits and _size_follows_from_previous(field, settled[-1]):
            bits = stated.bits if stated else None
        if settled and not stated and _is_next_part(field, settled[-1]):
            bits = field.bits
        if (part := measured_part(label.name)) and not label.has_value:
            measured.add(name_key(part))
        if (stated and stated.optional) or patterns.DESCRIBED_AS_OPTIONAL.match(field.description):
            label = replace(label, optional=True)
        settled.append(replace(field, label=label, bits=bits, stated=stated))
    _move_walls_to_stated(settled)
    _round_to_octets(settled)
    return settled


def _size_follows_from_previous(field: DrawnField, before: DrawnField) -> bool:
    """Whether a field is padding after something of any size, or text after its length."""
    label, earlier = field.label, before.label
    if is_padding(label.name):
        is_open = before.bits is None or field.after_gap or patterns.LAST_ITEM.search(earlier.name)
        return bool(is_open or label.optional or label.name.lower().startswith("potential"))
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
    field: DrawnField, stated: StatedSize | None, measured: Collection[str], *, is_last: bool
) -> int | None:
    """One field's width. `measured` has the names to which an earlier field gives a length."""
    label = field.label
    if label.bits or label.variable or (label.has_value and field.is_sure and not field.fills_rows):
        return field.bits
    if holds_a_size(label.name):
        is_width = stated and stated.is_own and (stated.bits or 0) <= _WORD_BITS
        return field.bits or (stated.bits if stated and is_width else None)
    if stated and stated.bits is None:
        is_loose = (field.bits or 8) >= 8 and (stated.is_own or field.fills_rows)
        # "4 or 16 octets" is said of both forms of a message, and the name tells which this is.
        families = patterns.IP_VERSION.findall(label.name)
        is_one_form = [_ADDRESS_BITS[family] for family in families] == [field.bits]
        is_one_form = is_one_form or (field.is_sure and names_a_half(label.text))
        return None if is_loose and not is_one_form else field.bits
    if stated and stated.bits and _overrides(stated, stated.bits, field):
        return stated.bits
    is_address = patterns.IPV6_ADDRESS.search if field.bits else patterns.ONE_IPV6_ADDRESS.fullmatch
    if not field.is_sure and is_address(without_index(label.name)):
        return 128
    return None if _is_placeholder(field, measured, is_last=is_last) else field.bits


def _overrides(stated: StatedSize, bits: int, field: DrawnField) -> bool:
    """Whether a stated size overrules the drawn one. The less sure the drawing, the sooner."""
    if field.bits == bits:
        return True
    if field.bits is None:
        return stated.is_own and bits >= field.least_bits
    if not field.is_sure:
        return bits >= field.least_bits
    return stated.is_own and field.fills_rows and bits > field.bits


def _is_placeholder(field: DrawnField, measured: Collection[str], *, is_last: bool) -> bool:
    """Whether a closed box stands for something of any size, and is drawn as large as suited."""
    name = " ".join(patterns.REMARK_OR_STAR.sub("", field.label.name).split())
    name = name.strip("[]()") if name.startswith(("[", "(")) else name
    is_one_row = field.fills_rows and field.bits == field.least_bits
    if field.is_sure and not field.fills_rows:
        # Options share their row with the padding that evens them out.
        return is_last and name.lower() == "options" and field.bits == _WORD_BITS - 8
    is_cut_header = is_one_row and patterns.LONG_HEADER.fullmatch(name)
    if is_cut_header or patterns.STRUCTURE_NAME.search(name):
        return True
    says_variable = bool(patterns.DESCRIBED_AS_VARIABLE.search(field.description[:400]))
    if is_one_row or not field.is_sure:
        # The length of a prefix counts the bits that matter, and not those that are sent.
        is_measured = name_key(name) in measured and not patterns.PREFIX_OR_MASK.search(name)
        if (is_measured and (field.bits or 0) >= _WORD_BITS) or says_variable:
            return True
    has_content_name = bool(patterns.CONTENT_NAME.search(name))
    if not field.is_sure:
        return not name or has_content_name or bool(patterns.BLOB_NAME.search(name))
    is_content = is_last or field.label.optional or name.lower() in ("data", "payload")
    return is_content and (says_variable or has_content_name)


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
            if (after is None or (after.bits or 0) % 8 == 0) and (bits - meant) % 8 == excess:
                fields[index], excess = replace(field, bits=meant), 0
            elif (
                after
                and rest % 8 == 0
                and meant + rest >= 24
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
