"""For targets that build messages: what they fill in around the items of lists."""

from collections.abc import Iterable, Iterator

from spacy_proto.protocols.plan import MeasuredRange, Member, Message


class Fillings:
    """The members of these messages whose values follow from the structures beside them."""

    def __init__(self, messages: Iterable[Message]) -> None:
        self.types_of: dict[Member, Member] = {}  # each has the type of what that member holds
        self.next_types: set[Member] = set()
        self.end_marks: dict[Member, tuple[int, int]] = {}
        for message in messages:
            for holder in (member for member in message.members if member.item):
                if holder.type_from and is_free(holder.type_from, message):
                    self.types_of.setdefault(holder.type_from, holder)
                if holder.next_type and holder.is_list:
                    self.next_types.update(_in_all_cases(holder.next_type, holder))
                for flag, marks in end_marks(holder).items():
                    self.end_marks.update(dict.fromkeys(_in_all_cases(flag, holder), marks))

    def __contains__(self, member: Member) -> bool:
        return member in self.types_of or member in self.next_types or member in self.end_marks


def _in_all_cases(member: Member, holder: Member) -> Iterator[Member]:
    for case in family(holder.item) if holder.item else ():
        yield from (m for m in case.members if m.source.id == member.source.id and is_free(m, case))


def family(message: Message) -> list[Message]:
    """A message, its cases, and theirs."""
    return [message, *(each for case in message.cases for each in family(case))]


def is_free(member: Member, message: Message) -> bool:
    """Whether a builder may set a member without changing how the rest of its message is read."""
    is_flag = any(member in other.flags for other in message.members)
    return not (member.is_derived or member.presence or is_flag or is_key(member, message))


def is_key(member: Member, message: Message) -> bool:
    """Whether its value is among those that make a message the case that it is."""
    case: Message | None = message
    while case and member.source.id not in case.source.when:
        case = case.general
    return case is not None


def needs_zeros(measured: MeasuredRange, message: Message) -> bool:
    """Whether a length in words ends with a list of any size, and no field pads for it."""
    varying = message.size_of(measured.indexes).varying
    is_padded = any(member.padding for member in varying)
    has_list = any(member.item and member.item_bits is None for member in varying)
    return measured.unit_bits > 8 and has_list and not is_padded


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
