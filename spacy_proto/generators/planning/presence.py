"""Lays the members over octets, and decides when each optional one is there."""

from collections.abc import Sequence

from ..comments import one_line
from ..plan import Form, IfFlag, IfItFits, Member, Message, octet_runs

_LONGEST_CONDITION = 80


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
    return 1 if run[0].form is Form.VARINT else bits // 8


def decide_presence(message: Message) -> None:
    for run in octet_runs(message.members):
        optional = [member for member in run if member.source.optional]
        if optional and all(m.source.optional or m.category == "reserved" for m in run):
            presence = _presence(message, run)
            for member in run:
                member.presence = presence
        else:
            for member in optional:
                member.notes.append("It is optional, but shares an octet: it is always read.")


def _presence(message: Message, run: list[Member]) -> IfFlag | IfItFits | None:
    head, optional = run[0], [member for member in run if member.source.optional]
    conditions = {_stated_condition(message, member, head) for member in optional} - {None}
    if len(conditions) == 1:
        return conditions.pop()
    if head.is_list or head.form is Form.VARIABLE or head.bits == 0:
        return None  # empty where it is absent
    if when := _guess_by_initial(message, head):
        flag = when.flags[0].label
        head.notes.append(f"The text gives no condition for it: it is taken to go with {flag}.")
        return when
    given = optional[0].source.present_if
    wording = one_line(given.text, _LONGEST_CONDITION) if given else ""
    reason = f'Its condition ("{wording}") is not understood' if given else "It is optional"
    head.notes.append(f"{reason}: it is read where there is room for it.")
    return IfItFits(head, run_octets(run), is_sent=False)


def _stated_condition(message: Message, member: Member, head: Member) -> IfFlag | None:
    given, members = member.source.present_if, message.members
    if not given or not given.indexes or given.value is None:
        return None
    if not all(0 <= index < members.index(head) for index in given.indexes):
        return None
    flags = tuple(members[index] for index in given.indexes)
    if all(_can_be_flag(flag) and 0 <= given.value <= flag.highest for flag in flags):
        return IfFlag(flags, given.value)
    return None


def _can_be_flag(flag: Member) -> bool:
    return flag.is_number and not flag.is_derived


def _guess_by_initial(message: Message, member: Member) -> IfFlag | None:
    """Guess a member's flag: if K announces the Key, C is taken to announce the Checksum."""
    if member.source.present_if:
        return None
    announced = {
        other.source.present_if.fields
        for other in message.members
        if other.source.present_if and other.source.present_if.fields == (other.label[:1],)
    }
    if not announced:
        return None
    before = message.members[: message.members.index(member)]
    previous = next((m.presence for m in before[::-1] if m.form is not Form.REPEATED_ITEM), None)
    if member.category == "reserved" and isinstance(previous, IfFlag):
        return previous  # it completes the row
    for flag in before:
        is_initial = flag.label == member.label[:1] and (flag.label,) not in announced
        if is_initial and flag.bits == 1 and _can_be_flag(flag):
            return IfFlag((flag,), 1)
    return None
