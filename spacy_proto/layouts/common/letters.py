"""Reducing a text to its letters, to compare it without regard to spacing, marks or case."""

from . import patterns

_MARKS = bytes(code for code in range(128) if patterns.NOT_LETTERS.match(chr(code)))


def letters_of(text: str) -> str:
    """The letters, digits and underscores of a text: "Hop-Limit 2" gives "HopLimit2"."""
    if text.isascii():  # the same, several times as fast
        return text.encode().translate(None, _MARKS).decode()
    return patterns.NOT_LETTERS.sub("", text)


def folded(text: str) -> str:
    """A text in lower case, without any difference that `re.IGNORECASE` overlooks."""
    return text.replace("\u0130", "i").replace("\u0131", "i").casefold()


def squeezed(text: str) -> str:
    """A text's letters in lower case: "Hop Limit" and "HOP_LIMIT" both give "hoplimit"."""
    return folded(letters_of(text).replace("_", ""))
