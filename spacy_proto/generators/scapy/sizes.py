"""Sizes and conditions as Python expressions over a Scapy packet."""

from ..formulas import Formulas, Sum
from ..plan import Member, Message, Size
from ..python_source import quoted


class PacketFormulas(Formulas):
    quotient = "{} // {}"

    def __init__(self, message: Message, packet: str) -> None:
        """`packet` is the variable that holds the packet."""
        super().__init__(message)
        self._packet = packet

    def value(self, member: Member) -> str:
        value = f"{self._packet}.{member.name}"
        return f"({value} or 0)" if member.presence else value

    def equals(self, flag: Member, value: int) -> str:
        return f"{self._packet}.{flag.name} == {value}"

    def if_else_zero(self, condition: str, number: int) -> str:
        return f"({number} if {condition} else 0)"

    def read(self, member: Member) -> Sum:
        return self.octets(self.message.before(member))

    def left(self, member: Member) -> Sum:
        return Sum.of(f"len({self._packet}.original)") - self.read(member)

    def octets(self, size: Size) -> Sum:
        if not size.varying:
            return Sum(constant=size.octets)
        names = ", ".join(quoted(member.name) for member in size.varying)
        return Sum.of(f"_octets({self._packet}, {names})") + size.octets


def at_least_zero(octets: Sum) -> str:
    return f"max({octets}, 0)" if octets.may_be_negative else str(octets)
