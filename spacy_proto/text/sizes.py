"""Sizes as specifications write them: "16 bits", "two-octet", "variable length"."""

from .numerals import NUMBER_WORDS, to_number
from .regex import pattern

NUMBER = rf"(?:\d{{1,5}}|{'|'.join(word for word in NUMBER_WORDS if word != 'zero')})"
UNIT = r"(?:bits?|octets?|bytes?)"
SIZE = rf"{NUMBER}[- ]?{UNIT}\b"
VARIABLE = r"(?:variable|var\b\.?|varies)(?:[- ](?:length|len\b\.?|sized?|width))?"
# "4 or 16 octets", "0-255 bytes", "n*8 bits", "up to 3 octets"
OPEN_SIZE = (
    rf"(?:(?:\d+ ?(?:{UNIT} )?(?:,|, or|or|to|-|/|\.\.+|\*|x) ?){{1,6}}\d+|up to \d+|\d+ or more"
    rf"|\d+\+|\d* ?[*x]? ?\b[nmkxl]\b(?: ?[*x] ?\d+)?) ?{UNIT}\b"
)

_SIZE = pattern(rf"(?i)({NUMBER})[- ]?({UNIT})\b", "a two-octet field")


def only_size(text: str) -> int | None:
    """The bits of a text that is one size and no more: "2 octets", but not "2 or 4 octets"."""
    return bits_in(text) if _SIZE.fullmatch(text) else None


def bits_in(text: str) -> int | None:
    """The first size in a text, in bits."""
    found = _SIZE.search(text)
    if not found:
        return None
    count, unit = to_number(found[1]), found[2].lower()
    return count * (1 if unit.startswith("bit") else 8) if count else None
