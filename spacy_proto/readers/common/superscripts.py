"""Writes raised and lowered text so that it changes no word or number: "2^16", "1010_2"."""

from collections.abc import Container

from . import inline_patterns as patterns

_CONTEXT = 40  # characters
_LONGEST_RAISED = 40  # a longer stretch is ordinary text that was set higher


def write_raised(before: str, raised: str, after: str, notes: Container[str] | None = None) -> str:
    """What stands for `raised` between the text `before` and `after` it.

    A footnote's mark is left out, unless the page's `notes` are given. Then it is written "[1]".
    """
    before, core = before[-_CONTEXT:], raised.strip()
    if not core or len(core) > _LONGEST_RAISED:
        return raised
    space = " " if raised[-1].isspace() else ""
    is_mark = patterns.RAISED_MARK.fullmatch(core) is not None
    if not before.strip():  # the mark that opens a note
        return f"{core} " if is_mark and after else raised
    if patterns.NOTE_MARKS.fullmatch(core):
        return space if notes is None else f" {core}{space}"
    if core == "TM":
        return f"™{space}"
    if before[-1].isspace() or raised[0].isspace() or patterns.RAISED_SUFFIX.fullmatch(core):
        return raised
    found = patterns.BASE.search(before)
    base = found[0] if found else ""
    is_degree = after[:1] in ("C", "F") or base not in ("2", "10")
    if core in ("o", "O", "0") and before[-1].isdigit() and is_degree:
        return f"°{space}"
    if after[:1].isalpha() and before[-1].isalpha() and not space and core.isalnum():
        return raised  # within a name, as in "I2C"
    space = space or " " * after[:1].isalnum()
    is_noted = notes is not None and core in notes
    if base and (not is_mark or _is_power(before, base, core, is_noted=is_noted)):
        exponent = core.rstrip(",.;:")
        return write_exponent(exponent) + core[len(exponent) :] + space
    if not is_mark:
        is_signed = patterns.NEGATIVE_EXPONENT.fullmatch(core)  # as in "min^-1"
        gap = " " * (before[-1].isdigit() and core[0].isalnum())
        return write_exponent(core) + space if is_signed else gap + raised
    # After a whole number it may be an exponent after all, and must not be lost.
    if notes is None and not (base.isdigit() and core.isdigit() and core != "1"):
        return space
    return (f" [{core}]" if core[-1].isalnum() else f" {core}") + space


def _is_power(before: str, base: str, raised: str, *, is_noted: bool) -> bool:
    """Whether a number or letter, which could be a note's mark, is rather an exponent."""
    if not raised.isalnum():
        return base == "2" and raised[0] == "("
    if patterns.SQUARED_UNIT.search(before):
        return raised in ("2", "3")
    if base in ("2", "10"):
        return not (is_noted and len(raised) == 1)
    if is_noted or raised == "1" or "." in base:  # a version, as in "1.3"
        return False
    if raised in ("k", "n", "x") or (raised.isdigit() and int(raised) > 9):
        return True
    if base.isupper():  # "N^2", but "24 V" has a note
        return raised in ("2", "3") and not before[:-1].rstrip()[-1:].isdigit()
    return raised.isdigit() and (len(base) == 1 or base in ("16", "256") or base[-1] == ")")


def subscript_sign(before: str, lowered: str) -> str:
    """Gives "_" for a subscript that would become part of a number. Others join their name."""
    is_hex = lowered.strip() == "16" and patterns.HEX_DIGITS.search(before[-_CONTEXT:])
    return "_" if is_hex or (before[-1:].isdigit() and lowered[:1].isdigit()) else ""


def write_exponent(text: str) -> str:
    """Write "^16" or "^(n-1)"."""
    text = text.replace("–", "-").replace("−", "-")
    is_bracketed = any(text[:1] == a and text.find(b) == len(text) - 1 for a, b in ("()", "[]"))
    return f"^{text}" if is_bracketed or patterns.SIMPLE_EXPONENT.fullmatch(text) else f"^({text})"
