"""Numbers as specifications write a field's value: 12, 0x0C, '1100', 0CH, twelve."""

from collections.abc import Sequence
from functools import lru_cache

from . import patterns

_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
NUMBER_WORDS = {word: number for number, word in enumerate(_WORDS)}
NUMBER_WORDS |= {"single": 1, "sixteen": 16, "twenty": 20}  # said of sizes, and not of values
LARGEST = 2**63 - 1  # that a stored result can hold
_WIDEST_FILLED = 1024  # bits
_HEX_DIGIT = "[0-9A-Fa-f]"
_MARKED_HEX = (
    rf"0[xX]{_HEX_DIGIT}{{2}}(?:(?:-| 0[xX]){_HEX_DIGIT}{{2}}\b){{2,7}}|0[xX]{_HEX_DIGIT}{{1,16}}"
    rf"|[xX]'{_HEX_DIGIT}{{1,16}}'|{_HEX_DIGIT}{{2,16}}'X|[0-9]{_HEX_DIGIT}{{1,7}}[hH]"
)
_MARKED_BINARY = r"0[bB][01]{1,32}|[bB]'[01]{1,32}'|[01]{2,32}b|[01]{8}(?: [01]{8}){1,3}"
_BARE_HEX = rf"(?=[A-Fa-f]{{0,3}}[0-9]){_HEX_DIGIT}{{4}}|[0-9][A-Fa-f]"
_BASE = r"(?: ?\(?(?i:hex(?:adecimal)?|binary|decimal)\b\)?)?"
_END = r"(?![\w^]|[.,:/][0-9])"

DIGITS = (
    rf"(?<![\w.])[\"']?(?:{_MARKED_HEX}|{_MARKED_BINARY}|[01](?: [01]\b){{1,31}}|[0-9]{{1,32}}"
    rf"|{_BARE_HEX}){_END}[\"']?{_BASE}"
)
NUMERAL = (
    rf"(?:{DIGITS}|[\"']?\b(?i:(?:all[- ])?(?:zero(?:e?s)?|'?0'?s)|all[- ](?:ones|'?1'?s)"
    rf"|{'|'.join(_WORDS)})\b[\"']?)"
)


def to_number(word: str) -> int | None:
    """Read one word as a number: "12" and "Twelve" are 12."""
    return int(word) if word.isdecimal() else NUMBER_WORDS.get(word.lower())


def read_numeral(numeral: str, bits: int | None) -> int | None:
    """The value of a match of NUMERAL. None if its base is in doubt or the field is too narrow."""
    if patterns.ALL_ONES.fullmatch(numeral):
        return (1 << bits) - 1 if bits and bits <= _WIDEST_FILLED else None
    values = read_column([numeral], bits)
    return values[0] if values else None


def read_column(numerals: Sequence[str], bits: int | None, heading: str = "") -> list[int] | None:
    """The values of numerals that stand in one list, and so share a base."""
    marked = [_digits_and_base(numeral) for numeral in numerals]
    unmarked = [digits for digits, base in marked if base is None]
    shared = _shared_base(unmarked, bits, heading)
    if shared is None:
        return None
    try:
        values = [int(digits, base or shared) for digits, base in marked]
    except ValueError:
        return None
    widest = max(values, default=0)
    return values if widest <= LARGEST and (bits is None or widest.bit_length() <= bits) else None


@lru_cache(maxsize=1024)
def _digits_and_base(numeral: str) -> tuple[str, int | None]:
    """The digits, and their base if the numeral itself shows it."""
    text = patterns.QUOTE_OR_BRACKET.sub("", numeral.lower()).strip()
    if patterns.ZEROS.fullmatch(text):
        return "0", 10
    if text in _WORDS:
        return str(NUMBER_WORDS[text]), 10
    for base, pattern in patterns.MARKED_BASES.items():
        if found := pattern.fullmatch(text):
            return patterns.BETWEEN_DIGITS.sub("", found[found.lastindex or 0]), base
    return text, None


def _shared_base(numerals: Sequence[str], bits: int | None, heading: str) -> int | None:
    """Guess the base of unmarked numerals from their digits and their column's heading."""
    lengths = {len(numeral) for numeral in numerals}
    if lengths <= {1}:
        return 10
    is_padded = any(numeral[0] == "0" and len(numeral) > 1 for numeral in numerals)
    is_bits = not "".join(numerals).strip("01") and len(lengths) == 1
    if is_bits and (lengths == {bits} or patterns.BINARY_HEADING.search(heading)):
        return 2
    if patterns.HEX_HEADING.search(heading):
        return 16
    if patterns.OCTAL_HEADING.search(heading):
        return None
    if not "".join(numerals).isdecimal():
        return 16 if bits and lengths == {bits // 4} else None
    if all(int(numeral) <= 1 for numeral in numerals):
        return 10
    if is_padded and is_bits:
        # Fewer digits than the field has are the values of a part of it.
        return None
    # "07" is 7 in any base, but "0201" may be hexadecimal.
    return None if is_padded and max(map(int, numerals)) > 9 else 10
