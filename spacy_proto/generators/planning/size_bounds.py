"""How many octets each variable member takes, and the safe reading where the text does not say."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..plan import NOTHING, Form, IfRoom, Member, Message, Padding, Room, Size, When, octet_runs
from .presence import run_octets

_CARRIER = re.compile(r"(?i).*\b(?:headers?|fields)\W*(?:\(.*\))?")


def find_rooms(message: Message) -> None:
    _pad_to_units(message)
    _make_lenient(_trailer(message))
    for index, member in enumerate(message.members):
        if member.count and member.count.is_unread:
            member.count = None
        if any(flag.is_unread for flag in member.flags):
            member.is_unread = True
        if member.room or member.is_unread:
            continue
        if member.is_elastic:
            _size_elastic(message, index)
        elif isinstance(member.presence, IfRoom) and member.presence.head is member:
            length = _bounding_length(message, index)
            later = _later(message, index, length)
            after_run = [other for other in later if other.presence is not member.presence]
            member.room = _room(message, index, length, after_run)


def _size_elastic(message: Message, index: int) -> None:
    member = message.members[index]
    length = _bounding_length(message, index)
    if not length and _is_carrier(message, index):
        member.room, member.is_carrier = NOTHING, True
        member.notes.append("It is taken for the layer below, which has been read: it stays empty.")
        return
    has_own_length = length and length.span and len(length.span.indexes) == 1
    if not has_own_length and _is_terminated(message, index):
        member.room = Room(to_zero=True)
        member.notes.append("It has no length, so it is taken to end at the zero that follows it.")
        return
    if not has_own_length and (boundary := _boundary(message, index)):
        member.room, member.padding = Room(boundary=boundary), Padding(boundary, range(index + 1))
        return
    later = _later(message, index, length)
    rivals = _leading_rivals(later)
    tail = later[len(rivals) :]
    is_found = all(_is_known_at(message, other, index) for other in tail)
    takes_all = not is_found and not member.presence
    member.room = _room(message, index, length, [] if takes_all else tail)
    reach = f"what {length.label} leaves" if length else "the rest of the data"
    if takes_all:
        for other in later:
            other.is_unread = True
        member.notes.append(
            f"Its size is not known, so it takes {reach}, and the fields after it are not read."
        )
        return
    if member.form is Form.OPEN and not member.presence:
        for rival in rivals:
            rival.room, rival.is_unread = NOTHING, not rival.is_elastic
            if not rival.is_padding:
                rival.notes.append(f"Its start is not known: it is read as part of {member.label}.")
    if not length:
        _make_lenient(tail)
        but = ", but for the fixed fields after it" if tail else ""
        what = "number of items" if member.is_list else "size"
        member.notes.append(f"Its {what} is not known, so it takes {reach}{but}.")
    elif not is_found or not all(each.is_padding for each in rivals):
        member.notes.append(f"It has no length of its own, so it takes {reach}.")


def _bounding_length(message: Message, index: int) -> Member | None:
    """The narrowest length over a member that has been read before it."""
    found = [
        (len(member.span.indexes), member.span.has_payload, number)
        for number, member in enumerate(message.members[:index])
        if member.span and index in member.span.indexes and not member.is_unread
        # Not every target can remember where a run started that has no fixed place.
        if not message.size_of(range(member.span.indexes.start)).varying
        or not message.size_of(range(member.span.indexes.start, index)).varying
    ]
    return message.members[min(found)[-1]] if found else None


def _later(message: Message, index: int, length: Member | None) -> list[Member]:
    """The members that share the room, and can be present together with this one."""
    stop = length.span.indexes.stop if length and length.span else None
    ours = message.members[index].presence

    def is_other_case(theirs: object) -> bool:
        if not isinstance(ours, When) or not isinstance(theirs, When):
            return False
        return len(ours.flags) == 1 and ours.flags == theirs.flags and ours.value != theirs.value

    later = message.members[index + 1 : stop]
    return [m for m in later if m.form is not Form.ECHO and not is_other_case(m.presence)]


def _leading_rivals(later: Sequence[Member]) -> Sequence[Member]:
    for count, member in enumerate(later):
        if not member.is_elastic and not isinstance(member.presence, IfRoom):
            return later[:count]
    return later


def _is_known_at(message: Message, member: Member, index: int) -> bool:
    """Whether a later member's size follows from what has been read before `index`."""
    if member.is_list or member.item_bits is None or isinstance(member.presence, IfRoom):
        return False
    return all(message.members.index(flag) < index and not flag.is_unread for flag in member.flags)


def _room(message: Message, index: int, length: Member | None, later: Sequence[Member]) -> Room:
    known = Size.of(member for member in later if _is_known_at(message, member, index))
    unknown = (member for member in later if not _is_known_at(message, member, index))
    room = Room(added_bits=-known.bits - sum(map(_least_bits, unknown)), later=known.varying)
    if not length or not (span := length.span):
        return room
    earlier = message.size_of(range(span.indexes.start, index))
    lead = message.size_of(range(span.indexes.start)).bits if earlier.varying else -earlier.bits
    return replace(
        room,
        length=length,
        unit_bits=span.unit_bits,
        added_bits=room.added_bits + span.added_bits + lead,
        from_start=bool(earlier.varying),
    )


def _least_bits(member: Member) -> int:
    """What a member takes in a message of defaults."""
    presence = member.presence
    if isinstance(presence, When) and all(f.default != presence.value for f in presence.flags):
        return 0
    if member.is_list or (isinstance(presence, IfRoom) and not presence.is_sent):
        return 0
    if member.form is Form.VARINT:
        return 8
    return member.item_bits or member.prefix_bits or 8 * member.least_octets


def _trailer(message: Message) -> Sequence[Member]:
    """The fixed fields that close a message after a counted list, where no length covers them."""
    members = message.members
    last = max((n for n, member in enumerate(members) if member.fixed_bits is None), default=0)
    is_covered = any(member.span and member.span.indexes.stop > last + 1 for member in members)
    return members[last + 1 :] if members and members[last].count and not is_covered else []


def _make_lenient(tail: Sequence[Member]) -> None:
    """What is drawn after a part that varies is often a trailer that may be left out."""
    for run in octet_runs(tail):
        if not run[0].presence and run[0].bits:
            presence = IfRoom(run[0], run_octets(run), is_sent=True)
            run[0].room = Room()
            for member in run:
                member.presence = presence


def _is_carrier(message: Message, index: int) -> bool:
    """A figure may open with a box for the headers that come before the message."""
    members = message.members
    is_boxed = (m.form is Form.OPEN and _CARRIER.fullmatch(m.label) for m in members[: index + 1])
    return all(is_boxed) and any(member.bits for member in members[index + 1 :])


def _is_terminated(message: Message, index: int) -> bool:
    """A string is often drawn with its closing zero in a box of its own."""
    member, following = message.members[index], message.members[index + 1 : index + 2]
    is_text = member.form is Form.OPEN and not (member.presence or member.padding)
    return is_text and any(
        each.fixed_bits == 8 and re.fullmatch(r"(?i)0|0x00|null?", each.label) for each in following
    )


def _boundary(message: Message, index: int) -> int | None:
    member = message.members[index]
    if not member.is_padding or member.form is not Form.OPEN or member.padding or not index:
        return None
    if any(other.form is Form.VARINT and other.span for other in message.members):
        return None  # the length's size and the padding's would depend on each other
    return member.source.pads_to_bits.value // 8 if member.source.pads_to_bits else None


def _pad_to_units(message: Message) -> None:
    """A length in words, or one with an addend, can only tell of certain sizes."""
    for length in message.members:
        if not (span := length.span):
            continue
        inside = message.members[span.indexes.start : span.indexes.stop]
        opens = [member for member in inside if member.form is Form.OPEN and not member.presence]
        if opens and span.unit_bits > 8:
            opens[-1].padding = Padding(span.unit_bits // 8, span.indexes, span.added_bits // 8)
        if opens and span.added_bits > (fixed_bits := Size.of(inside).bits):
            is_reached = opens[-1].padding and fixed_bits and span.added_bits <= span.unit_bits
            opens[0].least_octets = 0 if is_reached else (span.added_bits - fixed_bits + 7) // 8
