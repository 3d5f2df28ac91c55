"""What the decoder needs of a plan, worked out once and not for each message."""

from collections.abc import Callable, Iterator

from spacy_proto.model.protocol import Place

from .names import singular, unnumbered
from .plan import REST_OF_DATA, WIDEST_NUMBER, Form, Member, Message
from .values import octets_spelling

_NOWHERE = Place()
_FIXED_OCTETS = (Form.OCTETS, Form.IPV4, Form.IPV6, Form.MAC)

Cited = tuple[str | None, int | None, str | None]  # a source, and a line or else a section


class Part:
    """A member, with its source and the other properties that the plan would work out each time."""

    def __init__(self, member: Member, message: Message) -> None:
        self.member, self.cited = member, _cited(member.source.at, message)
        # The figure's "Address [1]" stands for every item.
        self.name = unnumbered(member.label) if member.is_list else member.label
        self.is_greedy, self.is_unknown = member.is_greedy, _is_unknown(member, message)
        self.is_number = member.form in (Form.NUMBER, Form.VARINT)
        self.is_grouped = member.is_list and message.groups_items_of(member)
        self.least_item_bits = member.item_bits or 8
        self.spell, self.holder = octets_spelling(member), message
        self.closes = message.closing_zeros.get(member)


# A plain field: its member, name, offset within its run, bits, and the function that writes its
# octets, if it is no number. A named tuple would take far longer to unpack.
Slot = tuple[Member, str, int, int, Callable[[bytes], str] | None, *Cited]


def slot_of(part: Part, offset: int, bits: int) -> Slot:
    spell = None if part.is_number else part.spell
    return part.member, part.name, offset, bits, spell, *part.cited


class Step:
    """One member, or a run of plain ones that no length starts or ends within.

    Where the `bits` of a run are all there, its `slots` are read at once.
    """

    def __init__(self, message: Message, indexes: range) -> None:
        members = message.members[indexes.start : indexes.stop]
        self.index = indexes.start
        self.is_skipped = members[0].form is Form.REPEATED_ITEM or members[0].is_unread
        self.parts = [Part(member, message) for member in members]
        self.slots: list[Slot] = []
        self.bits = 0
        for part in self.parts if _is_plain(members[0], message) else ():
            self.slots.append(slot_of(part, self.bits, part.member.bits or 0))
            self.bits += part.member.bits or 0


class Steps:
    """A message's members in `steps`. `keys` has the first bit and width of each, if fixed."""

    def __init__(self, message: Message) -> None:
        self.message, self.cited = message, _cited(None, message)
        self.steps = [Step(message, indexes) for indexes in _runs(message)]
        self.by_id = {member.source.id: member for member in message.members}
        offsets = message.key_offsets
        widths = (key.bits or 0 for key in message.keys)
        self.keys = None if offsets is None else list(zip(offsets, widths, strict=True))
        self._names: dict[Part, tuple[str, str | None]] = {}

    def names_in(self, part: Part) -> tuple[str, str | None]:
        """The name and the meaning of the group that this message is, where `part` holds it."""
        if part not in self._names:
            self._names[part] = _group_names(self.message, part)
        return self._names[part]


class AllSteps(dict[Message, Steps]):
    """The steps of each message, made when they are first needed."""

    def __missing__(self, message: Message) -> Steps:
        return self.setdefault(message, Steps(message))


def _cited(own: Place | None, message: Message) -> Cited:
    whole = message.source.at or _NOWHERE
    at = own or whole
    return at.source, at.line, None if at.line else at.section or whole.section


def _group_names(item: Message, part: Part) -> tuple[str, str | None]:
    title = item.title
    # A figure with no title of its own has that of its section, as its holder does.
    if title in (part.holder.title, part.name) and not (item.cases or item.general):
        return singular(part.name) if part.member.is_list else part.name, None
    if part.member.is_list:
        # An item of no known type is one "Attribute", though its section is on "Attributes".
        return singular(title) if item.cases else title, None
    is_news = title != part.name if item.general else part.name.lower() not in title.lower()
    return part.name, title if is_news else None


def _is_unknown(member: Member, message: Message) -> bool:
    """Whether its octets have a structure that is not read: a case's, or a later field's."""
    if member.form is not Form.VARIABLE or member.value_type == "unknown":
        return member.value_type == "unknown"
    if any(member.source.id in case.source.replaces for case in message.cases):
        return True
    later = message.members[message.members.index(member) + 1 :]
    return (member.bound or REST_OF_DATA) == REST_OF_DATA and any(each.item for each in later)


def _is_plain(member: Member, message: Message) -> bool:
    """Whether it is always there, as one plain value."""
    is_special = member.is_list or member.presence or member.is_unread
    if is_special or member in message.closing_zeros or member.value_type == "unknown":
        return False
    return has_plain_values(member)


def has_plain_values(member: Member) -> bool:
    """Whether it, or each of its items, is an unsigned number or a fixed count of octets."""
    if member.flag_names or member.undrawn_bits or not member.bits:
        return False
    if member.form is Form.NUMBER:
        return member.bits <= WIDEST_NUMBER and member.value_type not in ("signed", "float")
    return member.form in _FIXED_OCTETS


def _runs(message: Message) -> Iterator[range]:
    starts = {0, len(message.members)}
    for index, member in enumerate(message.members):
        if member.measured:
            starts |= {index + 1, member.measured.indexes.start, member.measured.indexes.stop}
        if not _is_plain(member, message):
            starts |= {index, index + 1}
    ordered = sorted(starts)
    return map(range, ordered, ordered[1:])
