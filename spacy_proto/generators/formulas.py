"""Sizes as arithmetic, which Python, Lua and Kaitai's expressions spell nearly alike."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass

from .plan import Member, Message, Room, Span, When


@dataclass(frozen=True)
class Sum:
    """Terms, each with its factor, and a constant."""

    terms: tuple[tuple[str, int], ...] = ()
    constant: int = 0

    @classmethod
    def of(cls, term: str, factor: int = 1) -> Sum:
        return cls(((term, factor),))

    def __add__(self, other: Sum | int) -> Sum:
        other = Sum(constant=other) if isinstance(other, int) else other
        return Sum(self.terms + other.terms, self.constant + other.constant)

    def __sub__(self, other: Sum | int) -> Sum:
        other = Sum(constant=other) if isinstance(other, int) else other
        return self + Sum(tuple((term, -factor) for term, factor in other.terms), -other.constant)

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


def length_value(span: Span, octets: Sum) -> str:
    """What a length holds, in Python, when the members that it measures take `octets`."""
    if span.unit_bits == 1:
        return str(Sum.of(octets.bracketed(), 8) - span.added_bits)
    unit = span.unit_bits // 8
    counted = octets - span.added_bits // 8
    return str(counted) if unit == 1 else f"{(counted + (unit - 1)).bracketed()} // {unit}"


class Formulas(ABC):
    """The expressions that a parser of one message needs. A target gives their smallest parts."""

    quotient = "{} / {}"

    def __init__(self, message: Message) -> None:
        self.message = message

    @abstractmethod
    def value(self, member: Member) -> str:
        """The number in an earlier member, or 0 if it is absent."""

    @abstractmethod
    def equals(self, flag: Member, value: int) -> str:
        """False if the flag is absent."""

    @abstractmethod
    def if_else_zero(self, condition: str, number: int) -> str: ...

    @abstractmethod
    def read(self, member: Member) -> Sum:
        """The octets of the message before a member."""

    @abstractmethod
    def left(self, member: Member) -> Sum:
        """The octets from a member to the end of the data."""

    def condition(self, when: When) -> str:
        return " or ".join(self.equals(flag, when.value) for flag in when.flags)

    def measured(self, length: Member, unit_bits: int, added_bits: int) -> Sum:
        """The octets that a length stands for. A part of one counts as one."""
        if unit_bits % 8 == 0:
            return Sum.of(self.value(length), unit_bits // 8) + added_bits // 8
        bits = Sum.of(self.value(length), unit_bits) + (added_bits + 7)
        return Sum.of(self.quotient.format(bits.bracketed(), 8))

    def room(self, member: Member) -> Sum:
        room = member.room or Room()
        if room.boundary == 1:
            return Sum()
        if room.boundary:
            read = self.read(member).bracketed()
            return Sum.of(f"({room.boundary} - {read} % {room.boundary}) % {room.boundary}")
        if room.length:
            octets = self.measured(room.length, room.unit_bits, room.added_bits)
        else:
            octets = self.left(member) + room.added_bits // 8
        if room.from_start:
            octets -= self.read(member)
        later_bits: Counter[When] = Counter()
        for later in room.later:
            if isinstance(later.presence, When):
                later_bits[later.presence] += later.item_bits or 0
        for when, bits in later_bits.items():
            octets -= Sum.of(self.if_else_zero(self.condition(when), bits // 8))
        return octets

    def item_count(self, member: Member) -> str | None:
        """How many items a list has, where that is known before they are read."""
        if member.count:
            return self.value(member.count)
        if not member.item_bits:
            return None
        room, item_octets = self.room(member), member.item_bits // 8
        if item_octets == 1 or not room.terms:
            return str(room)
        return self.quotient.format(room.bracketed(), item_octets)
