"""Lays the members over octets, and decides when each optional one is there."""

from collections.abc import Sequence

from spacy_proto.model.protocol import Tests

from ..plan import Form, IfItFits, IfValues, Member, Message, ValueTest, octet_runs


def align(message: Message) -> None:
    """Place each member in its octet, and fill the octet up before a variable part or the end."""
    for run in octet_runs(message.members):
        offset = 0
        for member in run:
            member.shift = offset % 8
            offset += member.bits or 0
            if member.shift or offset % 8:
                member.form = Form.NUMBER
        if missing := -offset % 8:
            run[-1].undrawn_bits = missing
            bits = "1 bit" if missing == 1 else f"{missing} bits"
            run[-1].notes.append(
                f"It ends {bits} before the end of an octet: the rest is skipped, and sent as zero."
            )


def run_octets(run: Sequence[Member]) -> int:
    """The fewest octets that a run takes where it is present."""
    bits = sum(member.item_bits or member.prefix_bits for member in run)
    shows_end = run[0].form in (Form.VARINT, Form.LABELS, Form.GROUP) and not bits
    return 1 if shows_end else bits // 8


def decide_presence(message: Message) -> None:
    for run in octet_runs(message.members):
        optional = [member for member in run if is_optional(member)]
        if optional and all(m in optional or m.category == "reserved" for m in run):
            presence = _presence(message, run)
            for member in run:
                member.presence = presence
        else:
            for member in optional:
                member.notes.append("It is optional, but shares an octet: it is always read.")


def is_optional(member: Member) -> bool:
    return member.source.optional or bool(member.source.when)


def _presence(message: Message, run: list[Member]) -> IfValues | IfItFits | None:
    head = run[0]
    earlier = message.members[: message.members.index(head)]
    conditions = {_stated_condition(member, earlier) for member in run} - {None}
    if len(conditions) == 1:
        return conditions.pop()
    if head.is_list or head.form is Form.VARIABLE or head.bits == 0:
        return None  # empty where it is absent
    head.notes.append("It is optional: it is read where there is room for it.")
    return IfItFits(head, run_octets(run), is_sent=False)


def _stated_condition(member: Member, earlier: Sequence[Member]) -> IfValues | None:
    alternatives = [value_tests(tests, earlier) for tests in member.source.when]
    if not alternatives or not all(alternatives):
        return None
    condition = IfValues(tuple(alternatives))
    return None if any(flag.is_derived for flag in condition.flags) else condition


def value_tests(tests: Tests, members: Sequence[Member]) -> tuple[ValueTest, ...]:
    """The tests, on those members; none at all if one names what is no number among them."""
    numbers = {member.source.id: member for member in members if member.is_number}
    if not set(tests) <= set(numbers):
        return ()
    return tuple(ValueTest(numbers[name], tuple(ranges)) for name, ranges in tests.items())
