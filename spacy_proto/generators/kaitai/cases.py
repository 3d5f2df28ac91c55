"""Decides how a type picks its cases: by a switch on its body if it can, or else by look-ahead."""

from collections.abc import Sequence

from spacy_proto.protocols.plan import REST_OF_DATA, Form, IfValues, Member, Message, ValueTest

from ..comments import literal
from ..list_ends import family
from .scope import Expressions, Scope

_MOST_LISTED = 16  # values of a range, each of which is written as a case
_TESTS_AN_INSTANCE = 8  # compilers have limits on the depth of an expression


def sort_cases(scope: Scope) -> None:
    """Set the scope's `body` and `in_body`, and `ahead` for the cases that need more."""
    cases = scope.message.cases
    bodies = (m for m in reversed(scope.members) if cases and _can_be_body(m, scope))
    scope.body = body = next(bodies, None)
    for case in reversed(cases):
        # Look-ahead comes first, so it must not take what an earlier case would have.
        is_apart = all(_exclude(case, later) for later in scope.ahead)
        is_in_body = body and is_apart and _changes_only(body, case, scope)
        (scope.in_body if is_in_body else scope.ahead).insert(0, case)


def _exclude(one: Message, other: Message) -> bool:
    return IfValues((one.when,)).excludes(IfValues((other.when,)))


def _can_be_body(member: Member, scope: Scope) -> bool:
    """Whether it takes the rest of the type, or the rest of what a length measures."""
    if member.form is not Form.VARIABLE or member.presence or member.is_unread:
        return False
    bound = scope.bound(member)
    if bound.length and (measured := bound.length.measured):
        return scope.message.members[measured.indexes.stop - 1] is member
    return bound == REST_OF_DATA and member is scope.members[-1]


def _changes_only(body: Member, case: Message, scope: Scope) -> bool:
    general = scope.message
    index = general.members.index(body)
    if any(t.member and general.members.index(t.member) > index for t in case.when):
        return False
    tail, length = len(general.members) - index - 1, scope.bound(body).length
    at = general.members.index(length) if length else None
    ours = _surroundings(general, index, tail, at)
    return all(
        len(each.members) >= index + tail and _surroundings(each, index, tail, at) == ours
        for each in family(case)
    )


def _surroundings(message: Message, start: int, tail: int, length: int | None) -> list[object]:
    """How the members before and after a body are read, and how a length sizes it."""
    members, stop = message.members, len(message.members) - tail
    shapes: list[object] = [
        (m.source.id, m.bits, m.undrawn_bits, m.is_list, m.item, m.is_unread, m.source.when)
        for m in (*members[:start], *members[stop:])
    ]
    if length is not None and (measured := members[length].measured):
        units = measured.unit_bits, measured.added_bits
        shapes.append((*units, measured.indexes.start, measured.indexes.stop - stop))
    return shapes


def switch(scope: Scope, types: dict[Message, str]) -> tuple[Member | str, dict[int, str]]:
    """The member or the expression to switch on, and the type for each of its values."""
    tests = [test for case in types for test in case.when]
    is_plain = len(tests) == len(types) and len({test.member for test in tests}) == 1
    if not (is_plain and all(map(_can_be_listed, tests))):
        return _case_number(scope, list(types)), dict(enumerate(types.values(), 1))
    by_value: dict[int, str] = {}
    for test, name in zip(tests, types.values(), strict=True):
        highest = test.member.highest if test.member else None
        for value in (n for low, high in test.ranges for n in range(low, high + 1)):
            if highest is None or value <= highest:
                by_value.setdefault(value, name)
    outer_type = Expressions(scope).param("outer_type")
    key = tests[0].member or (f"{outer_type}.as<s4>" if outer_type else "-1")
    return key, dict(sorted(by_value.items()))


def _can_be_listed(test: ValueTest) -> bool:
    """Whether its values are few, and are those of a switch in Java: 32 bits with a sign."""
    is_narrow = not test.member or 0 < (test.member.bits or 0) <= 32
    is_low = all(high < 1 << 31 for _, high in test.ranges)
    return is_narrow and is_low and sum(high - low for low, high in test.ranges) <= _MOST_LISTED


def _case_number(scope: Scope, cases: Sequence[Message]) -> str:
    """An instance with the number of the first case that passes, or else with 0."""
    tests = [f"{_passes(scope, case)} ? {literal(n)}" for n, case in enumerate(cases, 1)]
    otherwise = "0"
    for start in reversed(range(0, len(tests), _TESTS_AN_INSTANCE)):
        value = " : ".join([*tests[start : start + _TESTS_AN_INSTANCE], otherwise])
        wanted = f"case_number_from_{start + 1}" if start else "case_number"
        otherwise = scope.instance(wanted, {"value": value})
    return otherwise


def _passes(scope: Scope, case: Message) -> str:
    members = scope.message.members
    tests = sorted(case.when, key=lambda test: members.index(test.member) if test.member else -1)
    text = Expressions(scope).all_of(tests)
    # A shorter case may end before this one's keys.
    last = tests[-1].member
    place = scope.place_of(last) if scope.ahead and last in scope.members and last else None
    if place and place.start:
        text = f"({text})" if " or " in text else text
        return f"_io.size >= {scope.first_octet() + place.stop} and {text}"
    return text
