"""Writes MathML on one line."""

from ..common.formulas import as_operand
from ..common.superscripts import write_exponent
from ..common.tree import Node

_INVISIBLE = dict.fromkeys(range(0x2061, 0x2065))  # such as the "times" between 2 and n
_SPACED = "=+<>≤≥≠×"


def math_text(node: Node) -> str:
    if node.tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    parts = [math_text(child) for child in node.elements()]
    match node.tag, parts:
        case _, []:
            text = node.text.translate(_INVISIBLE).replace("−", "-")
            is_spaced = node.tag in ("mtext", "mspace") or (text in _SPACED and node.tag == "mo")
            return f" {text} " if is_spaced and (text or node.tag != "mo") else text
        case "msup", [base, power]:
            return as_operand(base) + write_exponent(power)
        case "msub" | "munder", [base, index]:
            return base + index
        case "msubsup" | "munderover", [base, index, power]:
            return base + index + write_exponent(power)
        case "mfrac", [over, under]:
            return f"{as_operand(over)}/{as_operand(under)}"
        case "mroot", [base, degree]:
            return as_operand(base) + write_exponent(f"1/{as_operand(degree)}")
        case "msqrt", _:
            return f"sqrt({''.join(parts)})"
        case "mfenced", _:
            brackets = {"open": "(", "close": ")"} | node.attributes
            return brackets["open"] + ", ".join(parts) + brackets["close"]
    return (" " if node.tag in ("mtable", "mtr") else "").join(parts)
