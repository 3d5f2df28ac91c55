"""Writes raised text so that it changes no word or number: "2^16", and no footnote mark."""

from . import inline_patterns as patterns

_CONTEXT = 40  # characters
_LONGEST_RAISED = 40  # a longer stretch is ordinary text that was set higher


def write_raised(before: str, raised: str, after: str) -> str:
    """What stands for `raised` between the text `before` and `after` it."""
    before, core = before[-_CONTEXT:], raised.strip()
    if not core or len(core) > _LONGEST_RAISED:
        return raised
    space = " " if raised[-1].isspace() else ""
    is_mark = patterns.RAISED_MARK.fullmatch(core) is not None
    if not before.strip():  # the mark that opens a note
        return f"{core} " if is_mark and after else raised
    if patterns.NOTE_MARKS.fullmatch(core):
        return space
    if core == "TM":
        return f"™{space}"
    if before[-1].isspace() or raised[0].isspace() or patterns.RAISED_SUFFIX.fullmatch(core):
        return raised
    if core in ("o", "0") and before[-1].isdigit() and after[:1] in ("C", "F"):
        return "°"
    if after[:1].isalpha() and before[-1].isalpha() and not space and core.isalnum():
        return raised  # within a name, as in "I2C"
    base = patterns.BASE.search(before)
    if base and (not is_mark or _is_power(base[0], core)):
        exponent = core.rstrip(",.;:")
        return (
            write_exponent(exponent) + core[len(exponent) :] + (space or " " * after[:1].isalnum())
        )
    if is_mark:
        return space or " " * after[:1].isalnum()
    return f" {raised}" if before[-1].isdigit() and core[0].isalnum() else raised


def _is_power(base: str, raised: str) -> bool:
    """Whether a number or letter, which could be a note's mark, is rather an exponent."""
    if base in ("2", "10"):
        return "," not in raised
    if "." in base:  # a version, as in "1.3"
        return False
    return raised in ("2", "3", "k", "n", "x") or (raised.isdigit() and int(raised) > 9)


def write_exponent(text: str) -> str:
    """Write "^16" or "^(n-1)"."""
    text = text.replace("–", "-").replace("−", "-")
    is_bracketed = text.startswith("(") and text.find(")") == len(text) - 1
    return f"^{text}" if is_bracketed or patterns.SIMPLE_EXPONENT.fullmatch(text) else f"^({text})"
