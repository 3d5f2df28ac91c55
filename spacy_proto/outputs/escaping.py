"""Keeps text from a document from acting on the terminal or the spreadsheet that shows it."""

import re

# Control characters but tab and line feed, and the marks that reverse the direction of text.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*[=+\-@]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


def printable(text: str) -> str:
    """One line, with each control character replaced by a visible mark."""
    return _CONTROLS.sub("\ufffd", " ".join(text.split()))


def spreadsheet_cell(text: str) -> str:
    """An apostrophe makes a spreadsheet show, and not run, what starts like a formula."""
    text = _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
