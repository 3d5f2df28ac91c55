"""Reads single values from a message's octets, and keeps what has been found wrong."""

from spacy_proto.model.decoded import DecodedField, Problem

from .plan import Form, Member
from .steps import Part, Slot
from .values import domain_name, number_value

Values = dict[Member, int]


class MisfitError(Exception):
    """Reading cannot go on within the innermost length. The problem has been recorded."""


class Cursor:
    """The place in one message's octets. It reads at most `most_steps` values and groups."""

    def __init__(self, data: bytes, most_steps: int) -> None:
        self.data, self.steps_left = data, most_steps
        self.bit = self.explained = 0
        self.problems: list[Problem] = []
        self.unexplained: list[DecodedField] = []

    def misfit(self, message: str, offset: int | None = None) -> MisfitError:
        if self.steps_left >= -1:
            self.problems.append(Problem(self.bit if offset is None else offset, message))
        return MisfitError()

    def step(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise self.misfit("the message has more parts than its octets can hold")

    def number(self, start: int, bits: int) -> int:
        stop = start + bits
        whole = int.from_bytes(self.data[start >> 3 : (stop + 7) >> 3])
        return whole >> (-stop % 8) & ((1 << bits) - 1)

    def read_slots(
        self, slots: list[Slot], size: int, found: list[DecodedField], values: Values
    ) -> None:
        """Read a run that is known to fit, as `read_value` would read each of its parts."""
        data, first = self.data, self.bit
        last = (first + size + 7) & ~7
        whole = int.from_bytes(data[first >> 3 : last >> 3])
        value: int | str
        for member, name, offset, bits, spell, source, line, section in slots:
            at = first + offset
            if spell:
                value, meaning = spell(data[at >> 3 : (at + bits) >> 3]), None
            else:
                value = values[member] = whole >> (last - at - bits) & ((1 << bits) - 1)
                meaning = member.values.get(value)
            found.append(DecodedField(name, at, bits, value, meaning, source, line, section, []))
        self.bit += size
        self.explained += size
        self.steps_left -= len(slots)

    def read_value(self, part: Part, end: int, found: list[DecodedField]) -> int | None:
        """Read a field that holds no other, and give its bits as a number if it is one."""
        member, start, number = part.member, self.bit, None
        self.step()
        bits = self._size(member, end)
        if start + bits > end:
            left = what_is_left(end - start)
            raise self.misfit(f"{member.label} takes {_octets(bits)}, but {left}")
        if bits:
            node = DecodedField(part.name, start, bits, None, None, *part.cited)
            if part.is_number:
                number = self._set_number(part, node)
            elif member.form is Form.LABELS:
                node.value = domain_name(self.data, start // 8)[0]
            else:
                octets = self.data[(start + member.prefix_bits) // 8 : (start + bits) // 8]
                node.value = part.spell(octets)
            found.append(node)
            if part.is_unknown:
                self.unexplained.append(node)
        self.bit = min(start + bits + member.undrawn_bits, end)
        if not part.is_unknown:
            self.explained += self.bit - start
        return number

    def _size(self, member: Member, end: int) -> int:
        if member.bits is not None:
            return member.bits
        if member.form is Form.PREFIXED:
            has_prefix = self.bit + member.prefix_bits <= end
            return member.prefix_bits + 8 * self.number(self.bit, member.prefix_bits) * has_prefix
        if member.form is Form.VARINT:
            return 8 << self.number(self.bit, 2)
        if member.form is Form.LABELS:
            return 8 * domain_name(self.data, self.bit // 8)[1]
        return end - self.bit

    def _set_number(self, part: Part, node: DecodedField) -> int:
        member, start, bits = part.member, node.offset, node.bits
        skipped = 2 * (member.form is Form.VARINT)
        number = self.number(start + skipped, bits - skipped)
        node.value, node.meaning = number_value(member, number), member.values.get(number)
        for n, name in enumerate(member.flag_names):
            bit = number >> (bits - 1 - n) & 1
            node.fields.append(DecodedField(name, start + n, 1, bit, None, *part.cited))
        return number


def what_is_left(bits: int) -> str:
    if not bits:
        return "none is left"
    return f"only {_octets(bits)} {'is' if bits in (1, 8) else 'are'} left"


def _octets(bits: int) -> str:
    count, unit = (bits, "bit") if bits % 8 else (bits // 8, "octet")
    return f"{count} {unit}{'s' * (count != 1)}"
