"""Writes TeX on one line, so that 2 to the 16th never reads as 216."""

import re
from html.entities import html5

from . import inline_patterns as patterns
from .superscripts import write_exponent

_DEEPEST_GROUPS = 8
# HTML's entities have most of TeX's names for signs. These they lack, or mean otherwise.
_COMMANDS = {
    **{
        "cdot": "·",
        "star": "*",
        "circ": "°",
        "degree": "°",
        "infty": "∞",
        "neq": "≠",
        "to": "→",
        "mu": "µ",
    },
    **{"ldots": "…", "dots": "…", "cdots": "…", "sim": "~", "bmod": " mod ", "quad": " "},
    **{"qquad": " ", "square": "☐", "Box": "☐", "boxtimes": "☒", "xmark": "✗", "cmark": "✓"},
    **dict.fromkeys(("left", "right", "big", "Big", "displaystyle", "rm", "bf", "it"), ""),
}


def as_operand(text: str) -> str:
    """A part of a formula, in brackets unless it is one number or name."""
    text = text.strip()
    return text if patterns.OPERAND.fullmatch(text) else f"({text})"


def tex_text(source: str) -> str:
    r"""A formula without its markup: "2^{n-1} \times 8" is "2^(n-1) × 8"."""
    text = patterns.TEX_FRAME.sub(" ", " ".join(source.split()))
    text = patterns.TEX_SIGN.sub(_sign, text)
    for _ in range(_DEEPEST_GROUPS):  # from the inside outwards
        text, count = patterns.TEX_GROUP.subn(_group, text)
        if not count:
            break
    text = patterns.TEX_COMMAND.sub(r"\1", text).replace("^°", "°")
    return " ".join(text.replace("\x01", "{").replace("\x02", "}").split())


def _sign(found: re.Match[str]) -> str:
    if name := found["name"]:
        return _COMMANDS.get(name, html5.get(f"{name};", found[0]))
    # Braces that are printed are set aside, so that they are not taken for a group's.
    return {"{": "\x01", "}": "\x02", "!": ""}.get(
        found["sign"], found["sign"].strip(",;:\\") or " "
    )


def _group(found: re.Match[str]) -> str:
    if found["over"] is not None:
        return f"{as_operand(found['over'])}/{as_operand(found['under'])}"
    opening, inside = found["opening"] or "", found["inside"]
    if opening == "^":
        return inside if inside in ("°", "*") else write_exponent(inside.strip())
    if opening == "\\sqrt":
        return f"sqrt({inside})"
    if opening.endswith("frac"):  # its second part still has groups
        return found[0]
    return f"_{as_operand(inside)}" if opening == "_" else inside
