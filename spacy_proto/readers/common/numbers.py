"""Roman numerals, and the bit numbers that head a table."""

# The bit numbers that may head a table that draws bits: 0 to 7, 8 down to 1, 0 to 31 and so on.
BIT_RULERS = [
    [str(bit) for bit in order]
    for width in (8, 16, 32)
    for first in (0, 1)
    for order in (range(first, first + width), reversed(range(first, first + width)))
]
_NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
LARGEST_ROMAN = 3999


def to_roman(number: int) -> str:
    """Write 14 as "xiv", and a number that is too large for that in digits."""
    if number > LARGEST_ROMAN:
        return str(number)
    numeral = ""
    for letters, value in _NUMERALS.items():
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral


def from_roman(numeral: str) -> int:
    values = [_NUMERALS.get(letter, 1) for letter in numeral.lower()]
    return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
