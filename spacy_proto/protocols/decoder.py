"""Reads a message by its plan. Whatever the octets, it ends, and says what did not fit."""

from collections.abc import Iterator
from contextlib import suppress

from spacy_proto.model.decoded import DecodedField, DecodedMessage, Problem
from spacy_proto.model.protocol import Place

from .plan import Form, IfItFits, IfValues, Member, Message, SizeBound
from .values import domain_name, number_value, octets_value

MOST_DEPTH = 32
# Structures that are empty could otherwise be read without end.
STEPS_AN_OCTET, SPARE_STEPS = 64, 20_000
_NOWHERE = Place()

Values = dict[Member, int]


class _MisfitError(Exception):
    """Reading cannot go on within the innermost length. The problem has been recorded."""


def decode(root: Message, data: bytes) -> DecodedMessage:
    reader = _Reader(data)
    fields: list[DecodedField] = []
    message, end = root, 8 * len(data)
    try:
        message = reader.choose(root, end, None, 0)
        frame = _Frame(reader, message, end, 0)
        frame.read(fields)
        for name, stop in (("Payload", frame.payload_end), ("Trailing octets", end)):
            if stop > reader.bit:
                value = data[reader.bit // 8 : stop // 8].hex()
                fields.append(DecodedField(name, reader.bit, stop - reader.bit, value))
                reader.unexplained.append(fields[-1])
                reader.bit = stop
    except _MisfitError:
        pass
    return DecodedMessage(
        message.title, fields, reader.problems, end, reader.explained, reader.unexplained
    )


class _Reader:
    """The place in one message's octets, and what has been found so far."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.bit = self.explained = 0
        self.problems: list[Problem] = []
        self.unexplained: list[DecodedField] = []
        self.steps_left = STEPS_AN_OCTET * len(data) + SPARE_STEPS

    def misfit(self, message: str, offset: int | None = None) -> _MisfitError:
        if self.steps_left >= -1:
            self.problems.append(Problem(self.bit if offset is None else offset, message))
        return _MisfitError()

    def number(self, start: int, bits: int) -> int:
        stop = start + bits
        whole = int.from_bytes(self.data[start >> 3 : (stop + 7) >> 3], "big")
        return whole >> (-stop % 8) & ((1 << bits) - 1)

    def choose(self, message: Message, end: int, outer_type: int | None, depth: int) -> Message:
        """The most special case of a message that the octets ahead pass for."""
        while message.cases:
            values = self._look_ahead(message, end, depth)
            key = (outer_type, *(values.get(member) for member in message.keys))
            if (case := message.case_for(key)) is None:
                break
            message = case
        return message

    def _look_ahead(self, message: Message, end: int, depth: int) -> Values:
        if (places := message.key_offsets) is not None:
            return {
                key: self.number(self.bit + offset, key.bits or 0)
                for key, offset in zip(message.keys, places, strict=True)
                if self.bit + offset + (key.bits or 0) <= end
            }
        before = self.bit, self.explained, len(self.problems), len(self.unexplained)
        frame = _Frame(self, message, end, depth)
        with suppress(_MisfitError):  # it is met again when the message itself is read
            frame.read([], stop=message.members.index(message.keys[-1]) + 1)
        self.bit, self.explained, problems, unexplained = before
        del self.problems[problems:], self.unexplained[unexplained:]
        return frame.values


class _Frame:
    """Reads the members of one message, each within the lengths that cover it."""

    def __init__(self, reader: _Reader, message: Message, end: int, depth: int) -> None:
        self._reader, self._message, self._end, self._depth = reader, message, end, depth
        self.values: Values = {}
        self.payload_end = end
        self._starts: list[int] = []  # of each member so far
        self._fits: dict[IfItFits, bool] = {}
        self._waiting: list[Member] = []  # lengths that have been read, of members still ahead
        self._limits: list[tuple[int, int]] = []  # the member after each open length, and its end

    def read(self, found: list[DecodedField], stop: int | None = None) -> None:
        reader, members = self._reader, self._message.members[:stop]
        resume = 0
        for index, member in enumerate(members):
            self._starts.append(reader.bit)
            if index < resume or member.form is Form.REPEATED_ITEM or member.is_unread:
                continue
            if self._waiting or self._limits:
                self._update_limits(index)
            end = min((limit for _, limit in self._limits), default=self._end)
            try:
                if self._is_present(member, end):
                    self._read_member(member, end, found)
            except _MisfitError:
                # A length says where the next member starts, whatever went wrong within it.
                usable = [(at, after) for after, at in self._limits if at >= reader.bit]
                if not usable or reader.steps_left < 0:
                    raise
                reader.bit, resume = min(usable)
        if self._waiting and stop is None:
            self._starts.append(reader.bit)
            self._update_limits(len(members))

    def _update_limits(self, index: int) -> None:
        self._limits = [each for each in self._limits if each[0] > index]
        for length in list(self._waiting):
            measured = length.measured
            if measured and measured.indexes.start <= index:
                self._waiting.remove(length)
                if measured.indexes.stop > index or measured.has_payload:
                    self._open(length, measured.indexes.stop + measured.has_payload)

    def _open(self, length: Member, after: int) -> None:
        reader, measured, value = self._reader, length.measured, self.values[length]
        assert measured
        start = self._starts[measured.indexes.start]
        end = start + -(-(value * measured.unit_bits + measured.added_bits) // 8) * 8
        offset = self._starts[self._message.members.index(length)]
        outer = min((limit for _, limit in self._limits), default=self._end)
        if end < reader.bit:
            raise reader.misfit(f"{length.label} is {value}, which is too small", offset)
        if end > outer:
            left = _left(outer - start)
            reader.misfit(f"{length.label} is {value}, but {left}", offset)
        self._limits.append((after, min(end, outer)))
        if measured.has_payload:
            self.payload_end = min(end, outer)

    def _is_present(self, member: Member, end: int) -> bool:
        presence = member.presence
        if isinstance(presence, IfValues):
            return presence.holds(self.values.get)
        if presence and presence not in self._fits:
            self._fits[presence] = self._room(member, end) >= 8 * presence.octets
        return not presence or self._fits[presence]

    def _room(self, member: Member, end: int) -> int:
        """The bits that a member's `SizeBound` allows it, within `end`."""
        reader, bound = self._reader, member.bound or SizeBound()
        read = reader.bit - self._starts[0]
        if bound.to_zero:
            zero = reader.data.find(0, reader.bit // 8, end // 8)
            bits = end - reader.bit if zero < 0 else 8 * zero - reader.bit
        elif bound.boundary:
            bits = -read % (8 * bound.boundary)
        elif bound.length:
            value = sum(self.values.get(x, 0) for x in (bound.length, bound.other_length) if x)
            bits = -(-(value * bound.unit_bits + bound.added_bits) // 8) * 8
            bits -= read * bound.from_start
        else:
            bits = self._end - reader.bit + bound.added_bits
        for later in bound.later:
            if isinstance(later.presence, IfValues) and later.presence.holds(self.values.get):
                bits -= later.item_bits or 0
        return max(min(bits, end - reader.bit), 0)

    def _read_member(self, member: Member, end: int, found: list[DecodedField]) -> None:
        reader = self._reader
        if member.is_greedy:
            end = reader.bit + self._room(member, end)
        outer_type = self.values.get(member.type_from) if member.type_from else None
        if member.is_list:
            self._read_list(member, end, outer_type, found)
        elif member.item:
            self._read_group(member, member.item, end, outer_type, found)
        else:
            self._read_value(member, end, found)

    def _read_list(
        self, member: Member, end: int, outer_type: int | None, found: list[DecodedField]
    ) -> None:
        reader, item = self._reader, member.item
        group = self._node(member, 0)
        items = group.fields if self._message.groups_items_of(member) else found
        try:
            for _ in self._turns(member, end):
                if member.next_type and not outer_type:
                    break
                start = reader.bit
                if not item:
                    self._read_value(member, end, items)
                    continue
                values = self._read_group(member, item, end, outer_type, items)
                by_id = {each.source.id: value for each, value in values.items()}
                if member.next_type:
                    outer_type = by_id.get(member.next_type.source.id)
                is_last = (
                    t.member and t.passes(by_id.get(t.member.source.id)) for t in member.until
                )
                if reader.bit == start or (member.until and all(is_last)):
                    break
        finally:
            if group.fields:
                group.bits = reader.bit - group.offset
                found.append(group)

    def _turns(self, member: Member, end: int) -> Iterator[int]:
        if member.count:
            yield from range(self.values.get(member.count, 0))
        else:
            while end - self._reader.bit >= (member.item_bits or 8):
                yield 0

    def _read_group(
        self,
        member: Member,
        item: Message,
        end: int,
        outer_type: int | None,
        found: list[DecodedField],
    ) -> Values:
        reader = self._reader
        self._step()
        if self._depth >= MOST_DEPTH:
            raise reader.misfit(f"{member.label} is nested more than {MOST_DEPTH} deep")
        case = reader.choose(item, end, outer_type, self._depth + 1)
        frame, at = _Frame(reader, case, end, self._depth + 1), case.source.at or _NOWHERE
        name, meaning = (case.title, None) if member.is_list else (member.label, case.title)
        group = DecodedField(
            name,
            reader.bit,
            0,
            None,
            meaning if meaning != name else None,
            at.source,
            at.line,
        )
        try:
            frame.read(group.fields)
        finally:
            group.bits = reader.bit - group.offset
            if group.bits:
                found.append(group)
        return frame.values

    def _read_value(self, member: Member, end: int, found: list[DecodedField]) -> None:
        reader, start = self._reader, self._reader.bit
        self._step()
        bits = self._size(member, end)
        if start + bits > end:
            raise reader.misfit(f"{member.label} takes {_octets(bits)}, but {_left(end - start)}")
        if bits:
            node = self._node(member, bits)
            self._set_value(member, node)
            found.append(node)
            if member.value_type == "unknown":
                reader.unexplained.append(node)
        reader.bit = min(start + bits + member.undrawn_bits, end)
        if member.value_type != "unknown":
            reader.explained += reader.bit - start

    def _size(self, member: Member, end: int) -> int:
        reader = self._reader
        if member.bits is not None:
            return member.bits
        if member.form is Form.VARINT:
            return 8 << reader.number(reader.bit, 2)
        if member.form is Form.PREFIXED:
            has_prefix = reader.bit + member.prefix_bits <= end
            return (
                member.prefix_bits + 8 * reader.number(reader.bit, member.prefix_bits) * has_prefix
            )
        if member.form is Form.LABELS:
            return 8 * domain_name(reader.data, reader.bit // 8)[1]
        return end - reader.bit

    def _set_value(self, member: Member, node: DecodedField) -> None:
        reader, start, bits = self._reader, node.offset, node.bits
        if member.form is Form.LABELS:
            node.value = domain_name(reader.data, start // 8)[0]
        elif member.form in (Form.NUMBER, Form.VARINT):
            skipped = 2 * (member.form is Form.VARINT)
            number = reader.number(start + skipped, bits - skipped)
            node.value, node.meaning = number_value(member, number), member.values.get(number)
            node.fields = [
                DecodedField(
                    name, start + n, 1, number >> (bits - 1 - n) & 1, None, node.source, node.line
                )
                for n, name in enumerate(member.flag_names)
            ]
            if not member.is_list:
                self.values[member] = number
                if member.measured:
                    self._waiting.append(member)
        else:
            octets = reader.data[(start + member.prefix_bits) // 8 : (start + bits) // 8]
            node.value = octets_value(member, octets)

    def _node(self, member: Member, bits: int) -> DecodedField:
        at = member.source.at or self._message.source.at or _NOWHERE
        return DecodedField(member.label, self._reader.bit, bits, None, None, at.source, at.line)

    def _step(self) -> None:
        self._reader.steps_left -= 1
        if self._reader.steps_left < 0:
            raise self._reader.misfit("the message has more parts than its octets can hold")


def _octets(bits: int) -> str:
    count, unit = (bits, "bit") if bits % 8 else (bits // 8, "octet")
    return f"{count} {unit}{'s' * (count != 1)}"


def _left(bits: int) -> str:
    return (
        f"only {_octets(bits)} {'is' if bits in (1, 8) else 'are'} left" if bits else "none is left"
    )
