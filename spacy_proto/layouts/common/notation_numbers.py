"""Numbers as the notations write them: "61", "0x1e", "2^16-1"."""

from math import prod

from spacy_proto.text.numerals import LARGEST

from . import patterns

_LONGEST_SUM = 60


def evaluate(text: str) -> int | None:
    """The value of a sum of products of powers. None if it has unknowns or cannot be stored."""
    if len(text) > _LONGEST_SUM or patterns.MISSING_OPERATOR.search(text):
        return None
    text = patterns.NEEDLESS_BRACKETS.sub(r"\1\2", "".join(text.split()).replace("**", "^"))
    total = 0
    for term in patterns.BEFORE_SIGN.split(text):
        factors = term.lstrip("+-").split("*")
        powers = [patterns.POWER.fullmatch(factor) for factor in factors]
        if not all(powers):
            return None
        value = prod(_literal(power[1]) ** int(power[2] or 1) for power in powers if power)
        total += -value if term.startswith("-") else value
    return storable(total)


def storable(number: int) -> int | None:
    """The number, or None if it is negative or too large for a stored result."""
    return number if 0 <= number <= LARGEST else None


def _literal(text: str) -> int:
    return int(text, 10 if text.isdecimal() else 0)
