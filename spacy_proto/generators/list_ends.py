"""For targets that build messages: the fields of a list's items that say what follows them."""

from spacy_proto.protocols.plan import Member, Message


def family(message: Message) -> list[Message]:
    """A message, its cases, and theirs."""
    return [message, *(each for case in message.cases for each in family(case))]


def is_free(member: Member, message: Message) -> bool:
    """Whether a builder may set a member without changing how the rest of its message is read."""
    if member.is_derived or member.presence or any(member in m.flags for m in message.members):
        return False
    case: Message | None = message
    while case and member.source.id not in case.source.when:
        case = case.general
    return case is None


def end_marks(holder: Member) -> dict[Member, tuple[int, int]]:
    """For a flag that marks a list's last item, its value there and in the other items."""
    marks = {}
    for test in holder.until if holder.item and holder.is_list else ():
        assert holder.item
        if (flag := test.member) and flag not in holder.item.keys and is_free(flag, holder.item):
            choices = (flag.default, *flag.values, 0, 1, flag.highest)
            other = next((value for value in choices if not test.passes(value)), 0)
            marks[flag] = (test.ranges[0][0], other)
    return marks
