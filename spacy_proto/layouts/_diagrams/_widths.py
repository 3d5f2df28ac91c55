"""Settling the widths of fields between their drawing and their descriptions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from .._names import name_key, resemblance, spellings, without_index
from .._placed import Passage
from .._sizes import OPEN_SIZE, SIZE, VARIABLE, bits_in
from ._drawn import DrawnField

Described = tuple[DrawnField, Passage | None]

_ANY_SIZE = (
    rf"(?:0 or (?P<optional>{SIZE})|(?P<fixed>{SIZE})(?!,? (?:or|to|min|max))"
    rf"|{VARIABLE}|{OPEN_SIZE}|{SIZE},? (?:or|to|min|max)|(?:zero|one|two|0|1) or more\b)"
)
# "Nonce (16 octets)", "Nonce: a 128-bit number", "The Nonce field is 16 octets long"
_STATED = re.compile(
    r"(?i)(?:[:(,]|\s-+\s|\s(?:is|are|contains|holds|carries|of length|this)\b)"
    rf"\s*(?:(?:an?|the|of) )?{_ANY_SIZE}"
)
_AFTER_NAME = re.compile(rf"(?i)\W*(?:(?:an?|the|this) )?{_ANY_SIZE}")
_ONE_OF_MANY = re.compile(
    r"\)?[ ,]*(?:each|per|or|aligned|boundary|(?!this|is|address|contains)[a-z]+s)\b"
)
_FIRST_SENTENCE = re.compile(r".{0,160}?(?:\.\s|$)|.{160}")
_LIST = re.compile(r"(?i)\b(?:list|sequence|series|array|set|vector|string) of\b|\beither\b")
_SAYS_VARIABLE = re.compile(
    r"(?i)\bvariable[- ](?:length|size|number)|\b(?:length|size)(?: \w+){0,4} (?:is variable"
    r"|varies|depends|is determined|is (?:given|specified|indicated) (?:by|in))"
)
_SAYS_OPTIONAL = re.compile(r"(?i)[^.:]{0,60}\([^()]*\boptional\b")
# What follows "Length:" is as often the field's value as its width.
_HOLDS_A_SIZE = re.compile(r"(?i)len\b|length|size\b|count\b|number of|#")
_OPEN_ENDED = re.compile(
    r"(?i)(?:^|[ -])(?:data|payload|body|parameters|attributes|extensions|[a-z-]*TLVs"
    r"|TLV\(s\)|\w*objects|list|string|datagram|contents?)$|^options$"
)
_IPV6_ADDRESS = re.compile(r"(?i)\bIPv6\b.*\baddr(?:ess)?\b")
_PADDING = re.compile(r"(?i)\W*(?:optional |zero )?pad(?:ding)?\b(?!.*len)")
_SLIP_OF_THE_PEN = 2


@dataclass(frozen=True, slots=True)
class _Statement:
    """A size in a description; `bits` is None for a variable one.

    It `is_own` if it is said of this very name.
    """

    bits: int | None
    is_own: bool
    optional: bool


def settle_widths(described: Sequence[Described]) -> list[Described]:
    fields = list(_merge_halves(described))
    settled: list[Described] = []
    position = 0
    for index, (field, description) in enumerate(fields):
        text = description.text if description else ""
        stated = _statement(field.label.name, text)
        bits = _width(field, stated, text, is_last=index == len(fields) - 1)
        if stated and _is_slip(field, stated, position):
            bits = stated.bits
        position = position + bits if bits else 0
        follows_variable = bool(settled) and settled[-1][0].bits is None
        if follows_variable and _PADDING.match(field.label.name) and not field.label.bits:
            bits = stated.bits if stated else None
        optional = (stated is not None and stated.optional) or bool(_SAYS_OPTIONAL.match(text))
        label = replace(field.label, optional=field.label.optional or optional)
        settled.append((replace(field, bits=bits, label=label), description))
    return settled


def _merge_halves(described: Sequence[Described]) -> Iterator[Described]:
    """Rows of one name are one field, if the text gives the size of them all together."""
    for (name, description), group in groupby(described, lambda d: (d[0].label.name, d[1])):
        rows = [field for field, _ in group]
        stated = _statement(name, description.text) if description and len(rows) > 1 else None
        total = sum(field.bits or 0 for field in rows)
        if stated and stated.bits == total and all(field.fills_rows for field in rows):
            rows = [replace(rows[0], bits=total)]
        yield from ((field, description) for field in rows)


def _width(field: DrawnField, stated: _Statement | None, text: str, *, is_last: bool) -> int | None:
    label = field.label
    if label.bits or label.variable or _HOLDS_A_SIZE.search(label.name):
        return field.bits
    if stated and stated.bits is None:
        return (
            None if (field.bits or 8) >= 8 and (stated.is_own or field.fills_rows) else field.bits
        )
    if stated and stated.bits and _overrides(stated, stated.bits, field):
        return stated.bits
    if not field.is_sure and field.bits and _IPV6_ADDRESS.search(label.name):
        return 128
    is_content = is_last or label.optional or label.name.lower() in ("data", "payload")
    is_roomy = not field.is_sure or (field.fills_rows and is_content)
    is_open_ended = _OPEN_ENDED.search(label.name.strip("[]()")) or _SAYS_VARIABLE.search(
        text[:400]
    )
    return None if is_roomy and is_open_ended else field.bits


def _overrides(stated: _Statement, bits: int, field: DrawnField) -> bool:
    """The less sure a drawing is, the less it takes to overrule it."""
    if field.bits == bits:
        return True
    if field.bits is None:
        return stated.is_own and bits >= field.least_bits
    if not field.is_sure:
        return bits >= field.least_bits
    return stated.is_own and field.fills_rows and bits > field.bits


def _is_slip(field: DrawnField, stated: _Statement, position: int) -> bool:
    """A wall that is drawn just off the octet boundary on which the text puts it."""
    if not (field.bits and stated.bits and stated.is_own):
        return False
    is_near = abs(stated.bits - field.bits) <= _SLIP_OF_THE_PEN < field.bits
    return is_near and (position + stated.bits) % 8 == 0


def _statement(name: str, description: str) -> _Statement | None:
    opening = _FIRST_SENTENCE.match(description)
    text = opening.group() if opening else ""
    found = None
    if text.lower().startswith(name.lower()):
        found = _AFTER_NAME.match(text, len(name))
    found = found or _STATED.search(text)
    if not found or found.start() > len(name) + 70:
        return None
    subject = text[: found.start()]
    size = found["fixed"] or found["optional"]
    if size and (_ONE_OF_MANY.match(text, found.end()) or _LIST.search(subject)):
        return None
    return _Statement(
        bits=bits_in(size) if size else None,
        is_own=_is_about(name, subject),
        optional=bool(found["optional"]),
    )


def _is_about(name: str, subject: str) -> bool:
    """Whether the words before a size are the field's whole name, or start with it."""
    heads = spellings(subject.partition(":")[0])
    # A remark such as "(upper half)" makes the field a part of what is described.
    forms = [without_index(name)] if re.search(r"(?i)high|low|upper|part|most|least", name) else []
    return any(
        name_key(head).startswith(name_key(form)) or resemblance(form, head) >= 0.9
        for form in forms or [name, *spellings(name)]
        for head in heads
    )
