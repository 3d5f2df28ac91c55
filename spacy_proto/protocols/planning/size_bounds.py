"""Decides how many octets each variable member takes, safely where the text does not say."""

from collections.abc import Sequence
from itertools import takewhile

from spacy_proto.layouts.field_roles import is_padding

from ..plan import Form, IfItFits, IfValues, Member, Message, Padding, SizeBound, octet_runs
from .presence import run_octets

_NO_OCTETS = SizeBound(boundary=1)


def plan_size_bounds(message: Message, has_cases: bool) -> None:
    _pad_to_units(message)
    _make_optional(_trailer(message))
    for index, member in enumerate(message.members):
        if member.count and member.count.is_unread:
            member.count = None
        if any(flag.is_unread for flag in member.flags):
            member.is_unread = True
        if member.bound or member.is_unread:
            continue
        if member.is_greedy:
            _bound_greedy(message, index, has_cases)
        elif isinstance(member.presence, IfItFits) and member.presence.head is member:
            later = _later_members(message, index, _bounding_length(message, index))
            after_run = [other for other in later if other.presence is not member.presence]
            member.bound = _size_bound(message, index, after_run)


def _bound_greedy(message: Message, index: int, has_cases: bool) -> None:
    member = message.members[index]
    length = _bounding_length(message, index)
    if not length and member.source.lower_layer:
        member.bound, member.is_lower_layer = _NO_OCTETS, True
        return
    has_own_length = length and length.measured and len(length.measured.indexes) == 1
    if (
        not has_own_length
        and member.source.ends_at_zero
        and not (member.presence or member.padding)
    ):
        member.bound = SizeBound(to_zero=True)
        return
    if not has_own_length and (boundary := _padding_boundary(message, index)):
        member.bound = SizeBound(boundary=boundary)
        member.padding = Padding(boundary, range(index + 1))
        return
    later = _later_members(message, index, length)
    unsized = list(takewhile(lambda m: m.is_greedy or isinstance(m.presence, IfItFits), later))
    tail = later[len(unsized) :]
    is_tail_known = all(_is_known_at(message, other, index) for other in tail)
    takes_all = not is_tail_known and not member.presence
    member.bound = _size_bound(message, index, [] if takes_all else tail)
    reach = f"what {length.label} leaves" if length else "the rest of the data"
    if takes_all and not (member.until or member.next_type):
        for other in later:
            other.is_unread = True
        member.notes.append(
            f"Its size is not known, so it takes {reach}, and the fields after it are not read."
        )
        return
    if member.form is Form.VARIABLE and not member.presence:
        for other in unsized:
            other.bound, other.is_unread = _NO_OCTETS, not other.is_greedy
            if not (is_padding(other.label) or other.is_rest):
                other.notes.append(f"Its start is not known: it is read as part of {member.label}.")
    if not length:
        _make_optional(tail)
        if not tail and (member.item or (has_cases and member.value_type == "unknown")):
            return  # that a body or a list runs to the end is no guess
        but = ", but for the fixed fields after it" if tail else ""
        what = "number of items" if member.is_list else "size"
        member.notes.append(f"Its {what} is not known, so it takes {reach}{but}.")
    elif not is_tail_known or not all(is_padding(m.label) or m.is_rest for m in unsized):
        member.notes.append(f"It has no length of its own, so it takes {reach}.")


def _bounding_length(message: Message, index: int) -> Member | None:
    """The narrowest length that measures a member, of those that are read before it."""
    found = [
        (len(member.measured.indexes), member.measured.has_payload, number)
        for number, member in enumerate(message.members[:index])
        if member.measured and index in member.measured.indexes and not member.is_unread
        # Not every target can remember where a run started that has no fixed place.
        if not message.size_of(range(member.measured.indexes.start)).varying
        or not message.size_of(range(member.measured.indexes.start, index)).varying
    ]
    return message.members[min(found)[-1]] if found else None


def _later_members(message: Message, index: int, length: Member | None) -> list[Member]:
    """The later members within the same length that can be present together with this one."""
    stop = length.measured.indexes.stop if length and length.measured else None
    ours = message.members[index].presence

    def is_other_case(theirs: object) -> bool:
        return isinstance(ours, IfValues) and isinstance(theirs, IfValues) and ours.excludes(theirs)

    later = message.members[index + 1 : stop]
    return [m for m in later if m.form is not Form.REPEATED_ITEM and not is_other_case(m.presence)]


def _is_known_at(message: Message, member: Member, index: int) -> bool:
    """Whether a later member's size follows from what has been read before `index`."""
    if member.is_list or member.item_bits is None or isinstance(member.presence, IfItFits):
        return False
    return all(message.members.index(flag) < index and not flag.is_unread for flag in member.flags)


def _size_bound(message: Message, index: int, later: Sequence[Member]) -> SizeBound:
    """What is left for a member, of its length or of the data, once `later` have their share."""
    known = [member for member in later if _is_known_at(message, member, index)]
    flagged = tuple(member for member in known if member.fixed_bits is None)
    bits = -sum((m.fixed_bits or 0) if m in known else _default_bits(m) for m in later)
    if not (length := _bounding_length(message, index)) or not (measured := length.measured):
        return SizeBound(added_bits=bits, later=flagged)
    earlier = message.size_of(range(measured.indexes.start, index))
    lead = message.size_of(range(measured.indexes.start)).bits if earlier.varying else -earlier.bits
    bits += measured.added_bits + lead
    return SizeBound(
        length,
        measured.unit_bits,
        bits,
        flagged,
        bool(earlier.varying),
        other_length=_twin(message, length),
    )


def _twin(message: Message, length: Member) -> Member | None:
    """The length that stands in for this one under the opposite condition, as a wider one may."""
    if not isinstance(ours := length.presence, IfValues):
        return None
    twins = (m for m in message.members if m.measured == length.measured and m is not length)
    return next(
        (m for m in twins if isinstance(m.presence, IfValues) and ours.excludes(m.presence)), None
    )


def _default_bits(member: Member) -> int:
    """A member's size in a message where everything has its default."""
    presence = member.presence
    if isinstance(presence, IfValues) and not presence.holds(lambda flag: flag.default):
        return 0
    if member.is_list or (isinstance(presence, IfItFits) and not presence.is_sent):
        return 0
    if member.form is Form.VARINT:
        return 8
    return member.item_bits or member.prefix_bits or 8 * member.least_octets


def _trailer(message: Message) -> Sequence[Member]:
    """The fixed fields that close a message after a counted list, where no length covers them."""
    members = message.members
    last = max((n for n, member in enumerate(members) if member.fixed_bits is None), default=0)
    is_covered = any(m.measured and m.measured.indexes.stop > last + 1 for m in members)
    return members[last + 1 :] if members and members[last].count and not is_covered else []


def _make_optional(tail: Sequence[Member]) -> None:
    """Read these members only if they fit: a trailer after a variable part is often left out."""
    for run in octet_runs(tail):
        if not run[0].presence and run[0].bits:
            presence = IfItFits(run[0], run_octets(run), is_sent=True)
            run[0].bound = SizeBound()
            for member in run:
                member.presence = presence


def _padding_boundary(message: Message, index: int) -> int | None:
    member = message.members[index]
    is_free = member.form is Form.VARIABLE and not member.padding
    if not (index and is_free and member.source.pads_to_bits):
        return None
    if any(other.form is Form.VARINT and other.measured for other in message.members):
        return None  # the length's size and the padding's would depend on each other
    return member.source.pads_to_bits // 8


def _pad_to_units(message: Message) -> None:
    """Pad or lengthen members to a size that a length in words, or with an addend, can give."""
    for measured in (member.measured for member in message.members if member.measured):
        indexes, unit_bits, added_bits = measured.indexes, measured.unit_bits, measured.added_bits
        inside = (message.members[index] for index in indexes)
        variable = [m for m in inside if m.form is Form.VARIABLE and not m.presence]
        if variable and unit_bits > 8:
            variable[-1].padding = Padding(unit_bits // 8, indexes, added_bits // 8)
        if variable and added_bits > (fixed_bits := message.size_of(indexes).bits):
            is_reached = variable[-1].padding and fixed_bits and added_bits <= unit_bits
            variable[0].least_octets = 0 if is_reached else (added_bits - fixed_bits + 7) // 8
