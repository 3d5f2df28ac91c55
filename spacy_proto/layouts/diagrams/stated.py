"""The size that a field's description gives it."""

import re
from dataclasses import dataclass

from spacy_proto.text.sizes import OPEN_SIZE, SIZE, VARIABLE, bits_in

from ..common.names import name_key, resemblance, spellings, without_index

_IS_A_BOUND = r",? (?:or|to|min|max|minimum|maximum)\b"
_ANY_SIZE = (
    rf"(?:0 or (?P<optional>{SIZE})|(?P<fixed>{SIZE})(?!{_IS_A_BOUND})"
    rf"|{VARIABLE}|{OPEN_SIZE}|{SIZE}{_IS_A_BOUND}|(?:zero|one|two|0|1) or more\b)"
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
_NOT_THE_SIZE = re.compile(
    r"(?i)\b(?:list|sequence|series|array|set|vector|string) of\b|\beither\b"
    r"|\b(?:the|a) (?:maximum|minimum) "
)
_PART = re.compile(r"(?i)high|low|upper|part|most|least")


@dataclass(frozen=True, slots=True)
class Statement:
    """A size in a description; `bits` is None for a variable one.

    It `is_own` if it is said of this very name.
    """

    bits: int | None
    is_own: bool
    optional: bool


def stated_size(name: str, description: str) -> Statement | None:
    opening = _FIRST_SENTENCE.match(description)
    text = opening.group() if opening else ""
    found = None
    if text.lower().startswith(name.lower()):
        found = _AFTER_NAME.match(text, len(name))
    found = found or _STATED.search(text)
    if not found or found.start() > len(name) + 70:
        return None
    subject = text[: found.start()].removeprefix("This ")
    size = found["fixed"] or found["optional"]
    if size and (_ONE_OF_MANY.match(text, found.end()) or _NOT_THE_SIZE.search(subject)):
        return None
    return Statement(
        bits=bits_in(size) if size else None,
        is_own=_is_about(name, subject),
        optional=bool(found["optional"]),
    )


def _is_about(name: str, subject: str) -> bool:
    """Whether the words before a size are the field's whole name, or start with it."""
    heads = spellings(subject.partition(":")[0])
    # A remark such as "(upper half)" makes the field a part of what is described.
    forms = [without_index(name)] if _PART.search(name) else [name, *spellings(name)]
    return any(
        name_key(head).startswith(name_key(form)) or resemblance(form, head) >= 0.9
        for form in forms
        for head in heads
    )
