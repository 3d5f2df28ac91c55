"""Turns a character as a PDF encodes it into the one that a reader sees: "ﬁ" is "fi"."""

import unicodedata
from functools import lru_cache

from ..common.symbols import UNKNOWN_SYMBOL, from_symbol_font

BULLET = "•"
UNDECODED = UNKNOWN_SYMBOL
# Holds the place of a character that is left out, so that no gap cuts its line in two.
OMITTED = "\ufffc"

# Symbol has these signs, so in that font they have been decoded and are no codes.
_SYMBOL_SIGNS = "°±×÷¬µ®©·ƒ•…"
# Word moves Symbol to the private-use area, and many programs then rename or replace the font.
_MOVED_SYMBOLS = frozenset(chr(0xF000 + code) for code in b" +-<=>DWm\xa3\xae\xb0\xb1\xb3\xb4\xb9")


@lru_cache(maxsize=8192)
def readable(character: str, font: str) -> str:
    """What to write for a character. A picture that is not known becomes `UNDECODED`."""
    if character.isspace():
        return " "
    if character not in _SYMBOL_SIGNS or "symbol" not in font.lower():
        character = from_symbol_font(character, font)
    if 0xFB00 <= ord(character) <= 0xFB06:
        return unicodedata.normalize("NFKC", character)
    if character in "\u00ad\u2010\u2011":  # a soft hyphen that is drawn is a hyphen
        return "-"
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    return UNDECODED if category.startswith("C") else character


def moved_symbol(character: str) -> str | None:
    """What a private-use character is in Symbol or Wingdings, if it changes what a text means."""
    if "\uf0fb" <= character <= "\uf0fe":
        return from_symbol_font(character, "Wingdings")
    return from_symbol_font(character, "Symbol") if character in _MOVED_SYMBOLS else None
