"""Turns a character as a PDF encodes it into the one that a reader sees: "ﬁ" is "fi"."""

import unicodedata
from functools import lru_cache

from . import patterns

BULLET = "•"
UNDECODED = "\ufffd"

# Word moves the Symbol font to the private-use area. These change what a figure means.
_SYMBOL_FONT = {
    0xF020: " ", 0xF02B: "+", 0xF02D: "-", 0xF03C: "<", 0xF03D: "=", 0xF03E: ">", 0xF044: "Δ",
    0xF057: "Ω", 0xF06D: "µ", 0xF0A3: "≤", 0xF0AE: "→", 0xF0B0: "°", 0xF0B1: "±", 0xF0B3: "≥",
    0xF0B4: "×", 0xF0B9: "≠", 0xF0D2: "®", 0xF0D4: "™", 0xF0E2: "®", 0xF0E4: "™",
}  # fmt: skip
# A tick or a cross may be all that a table says of a feature, and arrows join a menu's steps.
_WINGDINGS_FONT = {
    start + code: character
    for start in (0, 0xF000)
    for code, character in {0xE0: "→", 0xFB: "✗", 0xFC: "✓"}.items()
}


@lru_cache(maxsize=8192)
def readable(character: str, font: str) -> str:
    """What to write for a character. A picture from a symbol font becomes `UNDECODED`."""
    code = ord(character)
    if character.isspace():
        return " "
    if "symbol" in font.lower() and code in _SYMBOL_FONT:
        return _SYMBOL_FONT[code]
    if "wingdings" in font.lower() and code in _WINGDINGS_FONT:
        return _WINGDINGS_FONT[code]
    if 0xFB00 <= code <= 0xFB06:
        return unicodedata.normalize("NFKC", character)
    if character in "\u00ad\u2010\u2011":  # a soft hyphen that is drawn is a hyphen
        return "-"
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    if category.startswith("C") or (code < 0x100 and patterns.DINGBAT_FONT.search(font)):
        return UNDECODED
    return character
