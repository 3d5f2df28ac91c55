"""A text reduced to its letters, in which a substring test finds what a slow pattern might."""

import re

_ASCII_MARKS = bytes(code for code in range(128) if not re.match(r"\w", chr(code)))


def letters_of(text: str) -> str:
    """Digits and underscores count as letters."""
    if text.isascii():
        return text.encode().translate(None, _ASCII_MARKS).decode()
    return re.sub(r"\W+", "", text)


def folded(text: str) -> str:
    """Without the differences that `re.IGNORECASE` overlooks."""
    return text.replace("\u0130", "i").replace("\u0131", "i").casefold()


def squeezed(text: str) -> str:
    """What "Hop Limit", "hop_limit" and "HOP-LIMIT" have in common."""
    return folded(letters_of(text).replace("_", ""))
