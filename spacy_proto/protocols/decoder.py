"""Reads a message by its plan. Whatever the octets, it ends, and says what did not fit."""

from contextlib import suppress

from spacy_proto.model.decoded import DecodedField, DecodedMessage

from .cursor import Cursor, MisfitError, Values, what_is_left
from .plan import REST_OF_DATA, IfItFits, IfValues, Member, Message
from .shapes import Sequel, Shapes
from .steps import AllSteps, Part, Steps

MOST_DEPTH = 32
# Structures that are empty could otherwise be read without end.
STEPS_AN_OCTET, SPARE_STEPS = 64, 20_000


class _Prepared(AllSteps):
    """What is kept from one message to the next: steps, and the shapes of each part's items."""

    def __init__(self) -> None:
        self.shapes: dict[Part, Shapes] = {}


class Decoder:
    def __init__(self, root: Message) -> None:
        self._root, self._all_steps = root, _Prepared()

    def decode(self, data: bytes) -> DecodedMessage:
        cursor = Cursor(data, STEPS_AN_OCTET * len(data) + SPARE_STEPS)
        fields: list[DecodedField] = []
        end = 8 * len(data)
        frame = _frame_for(cursor, self._all_steps, self._root, end, None, 0)
        with suppress(MisfitError):
            frame.read(fields)
            for name, stop in (("Payload", frame.payload_end), ("Trailing octets", end)):
                if stop > cursor.bit:
                    value = data[cursor.bit // 8 : stop // 8].hex()
                    fields.append(DecodedField(name, cursor.bit, stop - cursor.bit, value))
                    cursor.unexplained.append(fields[-1])
                    cursor.bit = stop
        findings = cursor.problems, end, cursor.explained, cursor.unexplained
        return DecodedMessage(frame.steps.message.title, fields, *findings)


def _frame_for(
    cursor: Cursor,
    all_steps: _Prepared,
    message: Message,
    end: int,
    outer_type: int | None,
    depth: int,
) -> "_Frame":
    """A frame for the most special case of a message that the octets ahead pass for."""
    while message.cases:
        steps, key = all_steps[message], [outer_type]
        if steps.keys is None:
            key += _Frame(cursor, all_steps, steps, end, depth).look_ahead()
        for offset, bits in steps.keys or ():
            start = cursor.bit + offset
            key.append(cursor.number(start, bits) if start + bits <= end else None)
        if (case := message.case_for(tuple(key))) is None:
            break
        message = case
    return _Frame(cursor, all_steps, all_steps[message], end, depth)


class _Frame:
    """Reads the members of one message, each within the lengths that cover it."""

    def __init__(
        self, cursor: Cursor, all_steps: _Prepared, steps: Steps, end: int, depth: int
    ) -> None:
        self._cursor, self._all_steps, self._depth = cursor, all_steps, depth
        self.steps = steps
        self.values: Values = {}
        self._end = self._limit = self.payload_end = end  # `_limit` is the nearest of `_limits`
        self._starts: dict[int, int] = {}  # of each step so far, by its first member's index
        self._fits: dict[IfItFits, bool] = {}
        self._waiting: dict[Member, int] = {}  # lengths of members still ahead, and their offsets
        self._limits: list[tuple[int, int]] = []  # each open length's end, and the member after it

    def look_ahead(self) -> list[int | None]:
        """The values of the keys, which stand at no fixed places. The cursor stays where it is."""
        cursor, message = self._cursor, self.steps.message
        before = cursor.bit, cursor.explained, len(cursor.problems), len(cursor.unexplained)
        with suppress(MisfitError):  # it is met again when the message itself is read
            self.read([], last=message.members.index(message.keys[-1]))
        cursor.bit, cursor.explained, problems, unexplained = before
        del cursor.problems[problems:], cursor.unexplained[unexplained:]
        return [self.values.get(key) for key in message.keys]

    def read(self, found: list[DecodedField], last: int | None = None) -> None:
        cursor, resume = self._cursor, 0
        for step in self.steps.steps:
            index = step.index
            if last is not None and index > last:
                return
            self._starts[index] = cursor.bit
            if index < resume or step.is_skipped:
                continue
            if self._waiting or self._limits:
                self._update_limits(index)
            if 0 < step.bits <= self._limit - cursor.bit and step.bits <= cursor.steps_left:
                cursor.read_slots(step.slots, step.bits, found, self.values)
                if (member := step.parts[-1].member).measured:
                    self._waiting[member] = cursor.bit - (member.bits or 0)
                continue
            try:
                for part in step.parts:
                    if not part.member.presence or self._is_present(part.member):
                        self._read_part(part, found)
            except MisfitError:
                # A length says where the next member starts, whatever went wrong within it.
                usable = [each for each in self._limits if each[0] >= cursor.bit]
                if not usable or cursor.steps_left < 0:
                    raise
                cursor.bit, resume = min(usable)
        if self._waiting:
            index = len(self.steps.message.members)
            self._starts[index] = cursor.bit
            self._update_limits(index)

    def _update_limits(self, index: int) -> None:
        if self._limits:
            self._limits = [each for each in self._limits if each[1] > index]
            self._limit = min(self._limits)[0] if self._limits else self._end
        for length in tuple(self._waiting):
            measured = length.measured
            if measured and measured.indexes.start <= index:
                offset = self._waiting.pop(length)
                if measured.indexes.stop > index or measured.has_payload:
                    self._open(length, offset)

    def _open(self, length: Member, offset: int) -> None:
        cursor, measured, value = self._cursor, length.measured, self.values[length]
        assert measured
        start = self._starts[measured.indexes.start]
        end = start + -(-(value * measured.unit_bits + measured.added_bits) // 8) * 8
        if end < cursor.bit:
            raise cursor.misfit(f"{length.label} is {value}, which is too small", offset)
        # A header's length may stand before the whole message's, which it does not confine.
        after = measured.indexes.stop + measured.has_payload
        outer = min((at for at, until in self._limits if until >= after), default=self._end)
        if end > outer:
            cursor.misfit(f"{length.label} is {value}, but {what_is_left(outer - start)}", offset)
            end = outer
        self._limits.append((end, after))
        self._limit = min(self._limit, end)
        if measured.has_payload:
            self.payload_end = end

    def _is_present(self, member: Member) -> bool:
        presence = member.presence
        if isinstance(presence, IfValues):
            return presence.holds(self.values.get)
        if presence and presence not in self._fits:
            self._fits[presence] = self._room(member) >= 8 * presence.octets
        return not presence or self._fits[presence]

    def _room(self, member: Member) -> int:
        """The bits that a member's `SizeBound` allows it, within the open lengths."""
        here, bound = self._cursor.bit, member.bound or REST_OF_DATA
        read, most = here - self._starts[0], self._limit - here
        if bound.to_zero:
            zero = self._cursor.data.find(0, here // 8, self._limit // 8)
            bits = most if zero < 0 else 8 * zero - here
        elif bound.boundary:
            bits = -read % (8 * bound.boundary)
        elif bound.length:
            value = self.values.get(bound.length, 0)
            value += self.values.get(bound.other_length, 0) if bound.other_length else 0
            bits = -(-(value * bound.unit_bits + bound.added_bits) // 8) * 8
            bits -= read * bound.from_start
        else:
            bits = self._end - here + bound.added_bits
        for later in bound.later:
            if isinstance(later.presence, IfValues) and later.presence.holds(self.values.get):
                bits -= later.item_bits or 0
        return max(min(bits, most), 0)

    def _read_part(self, part: Part, found: list[DecodedField]) -> None:
        member, start = part.member, self._cursor.bit
        end = start + self._room(member) if part.is_greedy else self._limit
        outer_type = self.values.get(member.type_from) if member.type_from else None
        if member.is_list:
            self._read_list(part, end, outer_type, found)
        elif member.item:
            self._read_group(part, member.item, end, outer_type, found)
        elif (number := self._cursor.read_value(part, end, found)) is not None:
            self.values[member] = number
            if member.measured:
                self._waiting[member] = start
            if part.closes is not None:
                self._close_text(part.closes, found)

    def _close_text(self, index: int, found: list[DecodedField]) -> None:
        """Count the zero that was just read as a part of its text, as C and Wireshark do."""
        zero = found.pop()
        if zero.offset == self._starts[index]:
            text = Part(self.steps.message.members[index], self.steps.message)
            found.append(DecodedField(text.name, zero.offset, 0, "", None, *text.cited))
        found[-1].bits += zero.bits

    def _read_list(
        self, part: Part, end: int, outer_type: int | None, found: list[DecodedField]
    ) -> None:
        cursor, member = self._cursor, part.member
        group = DecodedField(part.name, cursor.bit, 0, None, None, *part.cited)
        items = group.fields if part.is_grouped else found
        left = self.values.get(member.count, 0) if member.count else 0
        try:
            while left > 0 if member.count else end - cursor.bit >= part.least_item_bits:
                if member.next_type and not outer_type:
                    break
                start, left = cursor.bit, left - 1
                if not member.item:
                    cursor.read_value(part, end, items)
                    continue
                outer_type, is_last = self._read_group(part, member.item, end, outer_type, items)
                if cursor.bit == start or is_last:
                    break
        finally:
            if group.fields:
                group.bits = cursor.bit - group.offset
                found.append(group)

    def _value_of(self, general: Member | None) -> int | None:
        """The value of this case's own member for one of its general message."""
        member = self.steps.by_id.get(general.source.id) if general else None
        return self.values.get(member) if member else None

    def _sequel(self, items: Member, outer_type: int | None) -> Sequel:
        next_type = self._value_of(items.next_type) if items.next_type else outer_type
        if not items.until:
            return next_type, False
        return next_type, all(test.passes(self._value_of(test.member)) for test in items.until)

    def _read_group(
        self,
        part: Part,
        item: Message,
        end: int,
        outer_type: int | None,
        found: list[DecodedField],
    ) -> Sequel:
        cursor, member = self._cursor, part.member
        cursor.step()
        if self._depth >= MOST_DEPTH:
            raise cursor.misfit(f"{member.label} is nested more than {MOST_DEPTH} deep")
        if not (shapes := self._all_steps.shapes.get(part)):
            shapes = self._all_steps.shapes[part] = Shapes(member, item, self._all_steps)
        key = shapes.key(cursor, end, outer_type)
        if key and (sequel := shapes.read(key, cursor, end, found)):
            return sequel
        problems = len(cursor.problems)
        frame = _frame_for(cursor, self._all_steps, item, end, outer_type, self._depth + 1)
        name, meaning = frame.steps.names_in(part)
        source, line, section = frame.steps.cited
        group = DecodedField(name, cursor.bit, 0, None, meaning, source, line, section, [])
        try:
            frame.read(group.fields)
        finally:
            group.bits = cursor.bit - group.offset
            if group.bits:
                found.append(group)
        sequel = frame._sequel(member, outer_type)
        is_filled = not frame._limits or frame._limit == cursor.bit
        if key and group.bits and is_filled and len(cursor.problems) == problems:
            shapes.note(key, frame.steps, group, sequel)
        return sequel
