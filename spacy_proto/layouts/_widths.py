"""Settling a field's width between its drawing and its description."""

import re

from ._drawn import DrawnField
from ._sizes import OPEN_SIZE, SIZE, VARIABLE, bits_in

_ANY_SIZE = (
    rf"(?:(?P<open>{VARIABLE}|{OPEN_SIZE}|(?:zero|one|two|0|1) or more\b)|(?P<fixed>{SIZE}))"
)
# "Nonce (16 octets)", "Nonce: a 128-bit number", "The Nonce field is 16 octets long"
_STATED = re.compile(
    rf"""(?ix) (?: [:(,] | \s-+\s | \b(?:is|are|contains|holds|carries|of\ length) )
    \s* (?:(?:an?|the|of)\ )? (?-x:{_ANY_SIZE})"""
)
_AFTER_NAME = re.compile(rf"(?i)\W*(?:(?:an?|the) )?{_ANY_SIZE}")
_REPEATED = re.compile(
    r"(?i)[ ,]*(?:each|per|or|to|aligned|boundary|words|units|if|for|(?!this|is|address)\w+s\b)"
)
_FIRST_SENTENCE = re.compile(r".{0,160}?(?:\.\s|$)|.{160}")
_LIST = re.compile(r"(?i)\b(?:list|sequence|series|array|set|vector|string) of\b")
_GIVES_A_SIZE = re.compile(r"(?i)len|size|count|number of|#")
_OPEN_ENDED = re.compile(
    r"(?i)(?:^|[ -])(?:data|payload|body|options|parameters|attributes|extensions|[a-z-]*TLVs"
    r"|TLV\(s\)|\w*objects|list|string|datagram|contents?)$|^as much of\b"
)
_IPV6_ADDRESS = re.compile(r"(?i)\bIPv6\b.*\baddr(?:ess)?\b")


def settle_width(field: DrawnField, description: str | None, *, is_last: bool) -> int | None:
    """The text overrides a drawing that leaves room for doubt, which a whole row always does."""
    label = field.label
    if label.bits or label.variable or _GIVES_A_SIZE.search(label.name):
        return field.bits
    stated = _stated_size(label.name, description or "")
    if stated and stated["open"]:
        is_roomy = field.bits is None or field.bits >= 8
        return None if is_roomy else field.bits
    if stated and (bits := bits_in(stated["fixed"])):
        if not field.is_sure:
            return bits if bits >= field.least_bits else field.bits
        return bits if field.fills_rows and bits > (field.bits or 0) else field.bits
    if not field.is_sure and field.bits and _IPV6_ADDRESS.search(label.name):
        return 128
    is_open_ended = _OPEN_ENDED.search(label.name.strip("[]()"))
    if is_open_ended and field.fills_rows and (is_last or label.optional or not field.is_sure):
        return None
    return field.bits


def _stated_size(name: str, description: str) -> re.Match[str] | None:
    opening = _FIRST_SENTENCE.match(description)
    text = opening.group() if opening else ""
    found = None
    if text.lower().startswith(name.lower()):
        found = _AFTER_NAME.match(text, len(name))
    found = found or _STATED.search(text[: len(name) + 70])
    if found and found["fixed"]:
        is_one_of_many = _REPEATED.match(text, found.end()) or _LIST.search(text[: found.start()])
        return None if is_one_of_many else found
    return found
