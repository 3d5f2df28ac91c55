"""Sizes as specifications write them: "16 bits", "two-octet", "variable length"."""

from .regex import pattern

_NUMBER_WORDS = {
    "one": 1, "single": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    "eight": 8, "nine": 9, "ten": 10, "twelve": 12, "sixteen": 16, "twenty": 20,
}  # fmt: skip

NUMBER = rf"(?:\d{{1,5}}|{'|'.join(_NUMBER_WORDS)})"
UNIT = r"(?:bits?|octets?|bytes?)"
SIZE = rf"{NUMBER}[- ]?{UNIT}\b"
VARIABLE = r"(?:variable|var\b\.?|varies)(?:[- ](?:length|len\b\.?|sized?|width))?"
# "4 or 16 octets", "0-255 bytes", "n*8 bits", "up to 3 octets"
OPEN_SIZE = (
    rf"(?:(?:\d+ ?(?:{UNIT} )?(?:,|, or|or|to|-|/|\.\.+|\*|x) ?){{1,6}}\d+|up to \d+|\d+ or more"
    rf"|\d+\+|\d* ?[*x]? ?\b[nmkxl]\b(?: ?[*x] ?\d+)?) ?{UNIT}\b"
)

_SIZE = pattern(rf"(?i)({NUMBER})[- ]?({UNIT})\b", "a two-octet field")


def bits_in(text: str) -> int | None:
    """The first size in a text, in bits."""
    found = _SIZE.search(text)
    if not found:
        return None
    number, unit = (part.lower() for part in found.groups())
    count = int(number) if number.isdecimal() else _NUMBER_WORDS.get(number, 0)
    return count * (1 if unit.startswith("bit") else 8) or None
