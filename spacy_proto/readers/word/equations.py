"""Writes an equation of Word's (OMML) on one line: "2^(n-1)", "(a+b)/2", "√(x)"."""

from collections.abc import Callable

from ..common.inline_patterns import SIMPLE_EXPONENT
from . import patterns
from .package import Element, child, children, name_of

_UNSEEN = frozenset({"del", "moveFrom"})
_OFF = ("0", "false", "off")


def equation_text(element: Element, run_text: Callable[[Element], str]) -> str:
    """The text of an equation or a part of one. `run_text` gives what a run shows."""
    name = name_of(element)
    if name == "r":
        return run_text(element)
    if name in _UNSEEN or name.endswith("Pr"):
        return ""
    if name == "phant" and _setting(element, "show", "on") in _OFF:
        return ""
    parts = [(name_of(node), equation_text(node, run_text)) for node in element]
    texts = [text for _, text in parts if text]
    if not texts:
        return ""
    if name in ("oMathPara", "eqArr", "m"):
        return "; ".join(texts)
    if name == "mr":
        return ", ".join(texts)
    if name == "d":
        inner = _setting(element, "sepChr", "|").join(texts)
        return _setting(element, "begChr", "(") + inner + _setting(element, "endChr", ")")
    return _structure(element, {part: text.strip() for part, text in parts}) or _in_a_row(parts)


def _structure(element: Element, parts: dict[str, str]) -> str | None:
    """Write a fraction, a root or the like from its named parts. None for any other element."""
    base, below, above = (parts.get(name, "") for name in ("e", "sub", "sup"))
    match name_of(element):
        case "sSup" | "sSub" | "sSubSup":
            joined = below if below.isalnum() and not base[-1:].isdigit() else _script("_", below)
            return (_grouped(base) if above else base) + joined + _script("^", above)
        case "sPre":
            return f"{_script('_', below)}{_script('^', above)} {base}"
        case "f":
            top, bottom = parts.get("num", ""), parts.get("den", "")
            if _setting(element, "type", "bar") == "noBar":
                return f"{top}; {bottom}"
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "rad":
            degree = parts.get("deg")
            return f"{_grouped(base)}^(1/{_grouped(degree)})" if degree else f"√({base})"
        case "nary":
            return (
                f"{_setting(element, 'chr', '∫')}{_script('_', below)}{_script('^', above)} {base}"
            )
        case "func":
            return parts.get("fName", "") + (base if _is_bracketed(base) else f"({base})")
        case "limLow":
            return base + _script("_", parts.get("lim", ""))
        case "limUpp":
            return base + _script("^", parts.get("lim", ""))
        case "acc":
            return _grouped(base) + _setting(element, "chr", "\u0302")
        case "bar":
            return _grouped(base) + (
                "\u0305" if _setting(element, "pos", "") == "top" else "\u0332"
            )
    return None


def _in_a_row(parts: list[tuple[str, str]]) -> str:
    """Join neighbours so that they stay apart: 3 and a half is not "31/2", nor is 2² x "2^2x"."""
    shown = [(name, text) for name, text in parts if text]
    pieces: list[str] = []
    for index, (name, text) in enumerate(shown):
        name_before, before = shown[index - 1] if index else ("", "")
        after = shown[index + 1][1] if index + 1 < len(shown) else ""
        if name == "f" and (before[-1:].isalnum() or before.endswith("/") or after[:1].isalnum()):
            text = f"({text})"
        elif before[-1:].isalnum() and text[0].isalnum() and (name, name_before) != ("r", "r"):
            pieces.append(" ")
        pieces.append(text)
    return "".join(pieces)


def _script(sign: str, text: str) -> str:
    return text and sign + (text if SIMPLE_EXPONENT.fullmatch(text) else _grouped(text))


def _grouped(text: str) -> str:
    is_whole = len(text) < 2 or patterns.OPERAND.fullmatch(text) or _is_bracketed(text)
    return text if is_whole else f"({text})"


def _is_bracketed(text: str) -> bool:
    """Whether one pair of brackets holds it all, as it does not in "(a)+(b)"."""
    depth = 0
    for index, character in enumerate(text):
        depth += (character in "([{⌈⌊") - (character in ")]}⌉⌋")
        if depth <= 0:
            return 0 < index == len(text) - 1
    return False


def _setting(element: Element, name: str, default: str) -> str:
    found = child(next(children(element, f"{name_of(element)}Pr"), None), name)
    values = () if found is None else found.attrib.values()
    return str(next(iter(values), default))
