"""Turns the characters of symbol fonts into those that a reader sees: Wingdings' "û" is "✗"."""

from functools import lru_cache

from . import patterns

UNKNOWN_SYMBOL = "\ufffd"

_MOVED_CODES = 0xF000  # Windows gives a symbol font's 256 codes from here on
_PRIVATE_USE = range(0xE000, 0xF900)
# Text that was taken for Windows-1252 has other characters in place of these codes.
_WINDOWS_CODES = {bytes([code]).decode("cp1252", "ignore"): code for code in range(0x80, 0xA0)}


def _codes(runs: dict[int, str]) -> dict[int, str]:
    """A font's characters by code, from runs of them by their first code."""
    return {code: each for start, run in runs.items() for code, each in enumerate(run, start)}


# Every shape of tick, cross and check box is given as one of "✓✗☑☒☐". Squares with a shadow,
# which are ordinary bullets, keep their own characters.
_BYTE_FONTS = {
    "symbol": _codes({
        0x21: "!∀#∃%&∋()*+,-./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
        0x60: "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}~",
        0xA1: "ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√·¬∧∨⇔⇐⇑⇒⇓",
        0xE0: "◊⟨®©™∑⎛⎜⎝⌈⎢⌊⎧⎨⎩⎪",
        0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⌉⎥⌋⎫⎬⎭",
    }),
    "wingdings": _codes({
        0x28: "☎", 0x2A: "✉", 0x43: "👍👎☜☞", 0x4A: "☺😐☹", 0x6C: "●❍■☐☐❑❒◆◆◆❖◆☒",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x9E: "·•▪○○○◉◎❍▪☐", 0xAA: "✦★", 0xD8: "➢",
        0xDF: "←→↑↓", 0xE7: "←→↑↓", 0xEF: "⇦⇨⇧⇩⇔", 0xFB: "✗✓☒☑",
    }),
    "wingdings2": _codes({
        0x2A: "☐", 0x4F: "✗✓☒☑☒☒✗✗✗✗", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x95: "·••●○○○◉◉◉▪▪■■☐", 0xCD: "✗✗✗✗✗✗✗",
    }),
    "wingdings3": _codes({0x21: "←→↑↓", 0x66: "←→↑↓", 0x70: "▲▼△▽◀▶◁▷", 0x7D: "▶", 0x84: "▶"}),
    "webdings": _codes({
        0x33: "◀▶▲▼", 0x3C: "■●", 0x61: "✓", 0x63: "☐", 0x67: "■", 0x6E: "●", 0x72: "✗", 0x78: "✗",
    }),
    "marlett": _codes({0x61: "✓✓", 0x72: "✗"}),
    "dingbats": _codes({
        0x25: "☎", 0x2A: "☛☞", 0x33: "✓✓✗✗✗✗", 0x46: "✦✧★", 0x6C: "●❍■❏❐❑❒▲▼◆❖",
        0xAC: "①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿", 0xD4: "→→↔↕", 0xDC: "→→→→→→➢➢➤",
    }),
}  # fmt: skip
# These keep their icons in the private-use area, and any other character is itself.
_ICON_FONTS = {
    "awesome": {
        **dict.fromkeys((0xF00C, 0xF058, 0xF05D, 0xF560), "✓"),
        **dict.fromkeys((0xF00D, 0xF057, 0xF05C, 0xF05E, 0xF2D3, 0xF2D4, 0xF410), "✗"),
        **{0xF046: "☑", 0xF14A: "☑", 0xF096: "☐", 0xF0C8: "☐", 0xF068: "–", 0xF111: "●"},
    },
    "material": {
        **dict.fromkeys((0xE5CA, 0xE86C, 0xE876), "✓"),
        **dict.fromkeys((0xE14B, 0xE14C, 0xE5C9, 0xE5CD), "✗"),
        **{0xE834: "☑", 0xE835: "☐"},
    },
    "glyphicons": {0xE013: "✓", 0xE014: "✗"},
    "segoe": {0xE73E: "✓", 0xE8FB: "✓", 0xE711: "✗", 0xE894: "✗", 0xE73A: "☑", 0xE739: "☐"},
}
# Where a symbol has lost its font, only codes that the two usual fonts do not both use are safe.
STRAY_SYMBOLS = {
    _MOVED_CODES + code: _BYTE_FONTS[family][code]
    for family, codes in {
        "symbol": b"\xa3\xa5\xac\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xc5\xce\xd2\xd3\xd4",
        "wingdings": b"\xfb\xfc\xfd\xfe",
    }.items()
    for code in codes
}


def is_symbol_font(font: str) -> bool:
    """Whether a font has symbols of its own encoding. "Segoe UI Symbol" follows Unicode."""
    return _family(font) is not None


def from_symbol_font(text: str, font: str) -> str:
    """What `text` shows in a font. A picture that is not known becomes `UNKNOWN_SYMBOL`.

    Characters up to U+00FF are taken as the font's codes, as are those from U+F000. So text that
    has been decoded already, as a PDF's may be, must not be passed: Symbol's "®" is an arrow.
    """
    family = _family(font)
    return text if family is None else "".join(_shown(each, family) for each in text)


@lru_cache(maxsize=1024)
def _family(font: str) -> str | None:
    found = patterns.SYMBOL_FONT.search("".join(filter(str.isalnum, font.rpartition("+")[2])))
    return found.lastgroup if found else None


def _shown(character: str, family: str) -> str:
    code = ord(character)
    if family in _ICON_FONTS:
        return _ICON_FONTS[family].get(code, UNKNOWN_SYMBOL) if code in _PRIVATE_USE else character
    if character in "\t\n\r \xa0":
        return character
    code = code - _MOVED_CODES if code in _PRIVATE_USE else _WINDOWS_CODES.get(character, code)
    if code == ord(" "):
        return " "
    if code > 0xFF and ord(character) not in _PRIVATE_USE:
        return character
    return _BYTE_FONTS[family].get(code, UNKNOWN_SYMBOL)
