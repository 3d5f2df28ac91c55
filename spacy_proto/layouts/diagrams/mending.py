"""Moving walls that are drawn a bit or two from where they were meant to be."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..field_roles import has_own_name
from .drawn import DrawnField
from .stated import Statement

_SLIP_OF_THE_PEN = 2
_NEAR_OCTETS = {7: 8, 9: 8, 15: 16, 17: 16}
_USUALLY_OCTETS = re.compile(r"(?i)\b(?:type|len|length|size|code|checksum|port)\b")


def mend_slips(fields: list[DrawnField], statements: Sequence[Statement | None]) -> None:
    _follow_text(fields, statements)
    said = [
        bool(
            field.label.bits
            or field.label.number == field.bits
            or (stated and stated.bits == field.bits)
        )
        for field, stated in zip(fields, statements, strict=True)
    ]
    start = 0
    for stop in (*(n for n, field in enumerate(fields) if not field.bits), len(fields)):
        _round_to_octets(fields, range(start, stop), said)
        start = stop + 1


def _round_to_octets(fields: list[DrawnField], run: range, said: Sequence[bool]) -> None:
    """In a run of fixed fields, mend a width that is one bit off, and that nothing bears out.

    Either the run does not add up without that, or the next field is off the other way.
    """
    excess = sum(fields[index].bits or 0 for index in run) % 8
    position = 0
    for index in run:
        field, bits = fields[index], fields[index].bits or 0
        meant = _NEAR_OCTETS.get(bits)
        if meant and position % 8 == 0 and not said[index] and has_own_name(field.label.name):
            after = fields[index + 1] if index + 1 in run else None
            rest = (after.bits or 0) + bits - meant if after else 0
            if (after is None or (after.bits or 0) % 8 == 0) and (bits - meant) % 8 == excess:
                fields[index], excess = replace(field, bits=meant), 0
            elif (
                after
                and rest % 8 == 0
                and meant + rest >= 24
                and rest >= 8
                and not (said[index + 1] or not has_own_name(after.label.name))
                and _USUALLY_OCTETS.search(f"{field.label.name} {after.label.name}")
            ):
                fields[index] = replace(field, bits=meant)
                fields[index + 1] = replace(after, bits=rest)
        position += fields[index].bits or 0


def _follow_text(fields: list[DrawnField], statements: Sequence[Statement | None]) -> None:
    """Move a wall that is drawn just off the octet boundary on which the text puts it.

    The next field gives or takes the difference, unless the row did not add up before.
    """
    position = 0
    is_ragged = sum(field.bits or 0 for field in fields) % 8 != 0
    for index, stated in enumerate(statements):
        field = fields[index]
        if field.bits and stated and stated.bits and stated.is_own:
            slip = stated.bits - field.bits
            is_near = 0 < abs(slip) <= _SLIP_OF_THE_PEN < field.bits
            if is_near and (position + stated.bits) % 8 == 0:
                after = fields[index + 1].bits if index + 1 < len(fields) else None
                takes_it = (after or 0) > _SLIP_OF_THE_PEN + 1 and not is_ragged
                if after and takes_it:
                    fields[index + 1] = replace(fields[index + 1], bits=after - slip)
                if takes_it or is_ragged or not after:
                    field = fields[index] = replace(field, bits=stated.bits)
        position = position + field.bits if field.bits else 0
