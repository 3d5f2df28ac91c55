"""The kinds of part that can stand in a field, and which of them a receiver is likely to take."""

from collections.abc import Sequence

from spacy_proto.protocols.plan import Form, IfValues, Member, Message, ValueTest

from ..list_ends import family
from .defaults import case_of_defaults


def is_a_kind(message: Message) -> bool:
    """Whether a general structure is valid as it stands, and not only in its cases."""
    if not message.cases:
        return True
    is_known = all(m.value_type != "unknown" or m.is_rest for m in message.members)
    is_listed = all(key.bits == 1 or key.default in key.values for key in message.keys)
    return bool(message.keys) and is_known and is_listed and not case_of_defaults(message)


def kinds_in(holder: Member) -> list[Message]:
    """What can stand in a field. The general structure is last, for the types that are unknown."""
    assert holder.item
    kinds = sorted(family(holder.item), key=lambda kind: not is_a_kind(kind))
    is_typed_outside = holder.type_from and any(map(outer_type, kinds))
    return [kind for kind in kinds if outer_type(kind)] if is_typed_outside else kinds


def outer_type(message: Message) -> int:
    codes = (test.ranges[0][0] for test in message.when if not test.member)
    return next(codes, outer_type(message.general) if message.general else 0)


def ends_list(kind: Message, until: Sequence[ValueTest]) -> bool:
    """Whether it is an end marker: a case whose own codes are those that end the list."""
    codes = [(test, kind.source.when.get(test.member.source.id)) for test in until if test.member]
    return bool(codes) and all(ranges and test.passes(ranges[0][0]) for test, ranges in codes)


def _is_shadowed(case: Message) -> bool:
    """Whether a receiver would take it for another case, which has the same codes."""
    if not (general := case.general):
        return False
    codes = {test.member: test.ranges[0][0] for test in case.when}
    values = (codes.get(key, key.default) for key in general.keys)
    return general.case_for((codes.get(None), *values)) is not case


def is_guessed(message: Message) -> bool:
    conditions = [m.presence for m in message.members if isinstance(m.presence, IfValues)]
    # Of several fields that flags announce, one at least is usually needed.
    lacks_content = len(set(conditions)) > 1 and not any(
        each.holds(lambda flag: flag.default) for each in conditions
    )
    return (
        lacks_content
        or _is_shadowed(message)
        or not is_a_kind(message)
        or any(
            member.form is Form.VARIABLE
            and member.value_type in ("unknown", "octets")
            and not (member.is_rest or member.presence or member.category == "padding")
            for member in message.members
        )
    )


def unlikeness(kind: Message) -> tuple[bool, bool, bool]:
    """Sorts first the kind that is best sent alone: one that is known, flat, and has a value."""
    has_value = any(not (m.is_inherited or m.is_rest) for m in kind.members)
    return is_guessed(kind), any(m.item or m.is_list for m in kind.members), not has_value
