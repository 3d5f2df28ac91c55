"""Numbers as the notations write them: "61", "0x1e", "2^16-1"."""

import re
from math import prod

_LARGEST = 2**63 - 1
_LONGEST_SUM = 60
_LITERAL = r"0[xX][0-9a-fA-F]{1,16}|0b[01]{1,63}|[0-9]{1,19}"
_POWER = re.compile(rf"({_LITERAL})(?:\^([0-9]{{1,2}}))?")
_NEEDLESS_BRACKETS = re.compile(r"\((\w+)\)|(?<!\^)\((\w+\^\w+)\)")


def evaluate(text: str) -> int | None:
    """The value of a sum of products of powers. None if it has unknowns or cannot be stored."""
    if len(text) > _LONGEST_SUM or re.search(r"\w\s+\w|\w\s*\(|\)\s*[\w(]", text):
        return None
    text = _NEEDLESS_BRACKETS.sub(r"\1\2", "".join(text.split()).replace("**", "^"))
    total = 0
    for term in re.split(r"(?=[-+])", text):
        powers = [_POWER.fullmatch(factor) for factor in re.sub(r"^[-+]", "", term).split("*")]
        if not all(powers):
            return None
        value = prod(_literal(power[1]) ** int(power[2] or 1) for power in powers if power)
        total += -value if term.startswith("-") else value
    return storable(total)


def storable(number: int) -> int | None:
    return number if 0 <= number <= _LARGEST else None


def _literal(text: str) -> int:
    return int(text, 10 if text.isdecimal() else 0)
