"""Keeps text from a document from acting on the terminal or the spreadsheet that shows it."""

from . import patterns


def printable(text: str) -> str:
    """Put text on one line, with a visible mark for each control character."""
    return patterns.CONTROL.sub("\ufffd", " ".join(text.split()))


def spreadsheet_cell(text: str) -> str:
    """Put an apostrophe before text such as "=1+1", which a spreadsheet would run."""
    text = patterns.CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))
    is_formula = patterns.FORMULA_START.match(text) and not patterns.NUMBER.fullmatch(text)
    return f"'{text}" if is_formula else text
