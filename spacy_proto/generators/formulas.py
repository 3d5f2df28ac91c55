"""Sizes as arithmetic, which Python, Lua and Kaitai's expressions write nearly alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from spacy_proto.protocols.plan import (
    REST_OF_DATA,
    IfValues,
    MeasuredRange,
    Member,
    Message,
    ValueTest,
)


@dataclass(frozen=True)
class Sum:
    """A sum such as "length * 4 - 8": terms, each with its factor, and a constant."""

    terms: tuple[tuple[str, int], ...] = ()
    constant: int = 0

    @classmethod
    def of(cls, term: str, factor: int = 1) -> Sum:
        return cls(((term, factor),))

    def __add__(self, other: Sum | int) -> Sum:
        other = Sum(constant=other) if isinstance(other, int) else other
        factors: Counter[str] = Counter()
        for term, factor in self.terms + other.terms:
            factors[term] += factor
        terms = tuple((term, factor) for term, factor in factors.items() if factor)
        return Sum(terms, self.constant + other.constant)

    def __sub__(self, other: Sum | int) -> Sum:
        return self + other * -1

    def __mul__(self, factor: int) -> Sum:
        return Sum(tuple((term, n * factor) for term, n in self.terms), self.constant * factor)

    def __str__(self) -> str:
        parts = [(t if abs(n) == 1 else f"{t} * {abs(n)}", n) for t, n in self.terms]
        if self.constant or not parts:
            parts.append((str(abs(self.constant)), self.constant))
        parts.sort(key=lambda part: part[1] < 0)
        text = " ".join(f"{'-' if sign < 0 else '+'} {part}" for part, sign in parts)
        return text[2:] if text[0] == "+" else f"-{text[2:]}"

    @property
    def may_be_negative(self) -> bool:
        return self.constant < 0 or any(factor < 0 for _, factor in self.terms)

    def bracketed(self) -> str:
        return f"({self})" if len(self.terms) + bool(self.constant) > 1 else str(self)


def length_value(measured: MeasuredRange, octets: Sum) -> str:
    """A Python expression for a length's value, when what it measures takes `octets`."""
    if measured.unit_bits == 1:
        return str(Sum.of(octets.bracketed(), 8) - measured.added_bits)
    unit = measured.unit_bits // 8
    counted = octets - measured.added_bits // 8
    return str(counted) if unit == 1 else f"{(counted + (unit - 1)).bracketed()} // {unit}"


class Formulas:
    """Writes the sizes and conditions of one message as expressions. A target sets the syntax."""

    variable: str  # holds the values that have been read
    quotient: str  # a template for a division that rounds down
    if_else_zero: str  # a template for `number` if `test` holds, and else 0
    position: str  # the octets read so far
    total: str  # the octets of all the data

    def __init__(self, message: Message) -> None:
        self.message = message

    def value(self, member: Member) -> str:
        """The number in an earlier member, or 0 if it is absent."""
        value = f"{self.variable}.{member.name}"
        return f"({value} or 0)" if member.presence else value

    def equals(self, flag: Member, value: int) -> str:
        """A test of a flag's value, which is false if the flag is absent."""
        return f"{self.variable}.{flag.name} == {value}"

    def read(self, member: Member) -> Sum:
        """The octets of the message before a member."""
        return Sum.of(self.position)

    def left(self, member: Member) -> Sum:
        """The octets from a member to the end of the data."""
        return Sum.of(self.total) - self.read(member)

    def condition(self, when: IfValues) -> str:
        return " or ".join(self.all_of(tests) for tests in when.alternatives)

    def all_of(self, tests: Sequence[ValueTest]) -> str:
        texts = (" or ".join(self._within(t.member, *each) for each in t.ranges) for t in tests)
        return " and ".join(f"({t})" if len(tests) > 1 and " or " in t else t for t in texts)

    def _within(self, member: Member | None, low: int, high: int) -> str:
        assert member
        if low == high:
            return self.equals(member, low)
        return f"{self.value(member)} >= {low} and {self.value(member)} <= {high}"

    def octets_for(self, length: Member, unit_bits: int, added_bits: int) -> Sum:
        """The octets that a length's value stands for, rounded up."""
        if unit_bits % 8 == 0:
            return Sum.of(self.value(length), unit_bits // 8) + added_bits // 8
        bits = Sum.of(self.value(length), unit_bits) + (added_bits + 7)
        return Sum.of(self.quotient.format(bits.bracketed(), 8))

    def available(self, member: Member) -> Sum:
        """The octets that a member's `SizeBound` allows it."""
        bound = member.bound or REST_OF_DATA
        if bound.boundary == 1:
            return Sum()
        if bound.boundary:
            read = self.read(member).bracketed()
            return Sum.of(f"({bound.boundary} - {read} % {bound.boundary}) % {bound.boundary}")
        if bound.length:
            octets = self.octets_for(bound.length, bound.unit_bits, bound.added_bits)
            if bound.other_length:
                octets += self.octets_for(bound.other_length, bound.unit_bits, 0)
        else:
            octets = self.left(member) + bound.added_bits // 8
        if bound.from_start:
            octets -= self.read(member)
        later_bits: Counter[IfValues] = Counter()
        for later in bound.later:
            if isinstance(later.presence, IfValues):
                later_bits[later.presence] += later.item_bits or 0
        for when, bits in later_bits.items():
            octets -= Sum.of(self.if_else_zero.format(test=self.condition(when), number=bits // 8))
        return octets

    def item_count(self, member: Member) -> str | None:
        """How many items a list has, where that is known before they are read."""
        if member.count:
            return self.value(member.count)
        if not member.item_bits:
            return None
        octets, item_size = self.available(member), member.item_bits // 8
        if item_size == 1 or not octets.terms:
            return str(octets)
        return self.quotient.format(octets.bracketed(), item_size)
