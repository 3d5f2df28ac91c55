"""Remembers where the fields of an item lay, so that the next of its type and length is one run."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy_proto.model.decoded import DecodedField

from .cursor import Cursor
from .plan import Form, Member, Message
from .steps import AllSteps, Part, Slot, Steps, has_plain_values, slot_of

_MOST_SHAPES, _MOST_FIELDS = 1024, 64

Key = tuple[int | None, int]  # the type that is passed down, and the bits that decide the shape
Sequel = tuple[int | None, bool]  # the type that an item passes on, and whether it is the last


class _Shape(NamedTuple):
    group: tuple[str, str | None, str | None, int | None, str | None]
    bits: int
    slots: list[Slot]
    unknown: list[int]  # indexes of the slots
    unknown_bits: int
    sequel: Sequel


class Shapes:
    """Those of the items that one member holds."""

    def __init__(self, holder: Member, item: Message, all_steps: AllSteps) -> None:
        self._item, self._all_steps = item, all_steps
        self._known: dict[Key, _Shape | None] = {}
        tested = [holder.next_type, *(test.member for test in holder.until)]
        self._tested = [member.source.id for member in tested if member]
        steps = all_steps[item]
        self._places = {*(steps.keys or ()), *filter(None, self._deciding(steps))}
        self._bits = max(map(sum, self._places), default=0)
        self._mask = sum(((1 << bits) - 1) << (self._bits - at - bits) for at, bits in self._places)

    def key(self, cursor: Cursor, end: int, outer_type: int | None) -> Key | None:
        if cursor.bit + self._bits > end:
            return None
        return outer_type, cursor.number(cursor.bit, self._bits) & self._mask

    def read(self, key: Key, cursor: Cursor, end: int, found: list[DecodedField]) -> Sequel | None:
        """Read the item ahead, if its shape is known and fits."""
        if not (shape := self._known.get(key)):
            return None
        (name, meaning, source, line, section), bits, slots, unknown, unknown_bits, sequel = shape
        if bits > end - cursor.bit or bits > cursor.steps_left:
            return None
        fields: list[DecodedField] = []
        found.append(
            DecodedField(name, cursor.bit, bits, None, meaning, source, line, section, fields)
        )
        cursor.read_slots(slots, bits, fields, {})
        for index in unknown:
            cursor.unexplained.append(fields[index])
        cursor.explained -= unknown_bits
        return sequel

    def note(self, key: Key, steps: Steps, group: DecodedField, sequel: Sequel) -> None:
        """Take an item that was read without a problem, and that filled its length."""
        if key in self._known or len(self._known) >= _MOST_SHAPES:
            return
        shape = None
        if len(group.fields) <= _MOST_FIELDS and (parts := self._flat_parts(steps)):
            pairs = [(parts[each.name], each) for each in group.fields]
            slots = [slot_of(part, each.offset - group.offset, each.bits) for part, each in pairs]
            unknown = [index for index, (part, _) in enumerate(pairs) if part.is_unknown]
            unknown_bits = sum(group.fields[index].bits for index in unknown)
            head = group.name, group.meaning, *steps.cited
            shape = _Shape(head, group.bits, slots, unknown, unknown_bits, sequel)
        self._known[key] = shape

    def _deciding(self, steps: Steps) -> list[tuple[int, int] | None]:
        """The first bit and width of each member that decides the shape; None if they vary."""
        members = steps.message.members
        deciding = {each for each in members if each.measured or each.source.id in self._tested}
        deciding.update(each.count for each in members if each.count)
        places, at = {}, 0
        for member in members:
            if not member.fixed_bits:
                break
            places[member], at = (at, member.bits or 0), at + member.fixed_bits
        return [places.get(member) for member in deciding]

    def _flat_parts(self, steps: Steps) -> dict[str, Part] | None:
        """The parts by name, if nothing but the key decides where their values lie."""
        message, needed = steps.message, self._deciding(steps)
        general: Message | None = message
        while general:
            keys = self._all_steps[general].keys
            needed += [None] if keys is None else keys
            general = None if general is self._item else general.general
        parts = [part for step in steps.steps if not step.is_skipped for part in step.parts]
        by_name = {part.name: part for part in parts}
        is_flat = len(by_name) == len(parts) and _is_flat(message, parts)
        return by_name if is_flat and self._places.issuperset(needed) else None


def _is_flat(message: Message, parts: Sequence[Part]) -> bool:
    """Whether it holds only values, whose sizes are fixed or follow from one length of them all."""
    lengths = [member for member in message.members if member.measured]
    ends = [(m.measured.indexes.stop, m.measured.has_payload) for m in lengths if m.measured]
    if ends not in ([], [(len(message.members), False)]):
        return False
    for member in (part.member for part in parts):
        bound = member.bound
        if member.is_greedy and not (bound and bound.length in lengths and not bound.other_length):
            return False
        is_value = has_plain_values(member) or member.form is Form.VARIABLE
        if not is_value or member.presence or member.next_type or (bound and bound.to_zero):
            return False
    return True
