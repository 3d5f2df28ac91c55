"""The unit in which a length counts: "in octets", "the number of 32-bit words"."""

import re
from collections.abc import Sequence

from spacy_proto.text.sizes import NUMBER, SIZE, bits_in

OCTET = r"(?:octet|byte)"
_WORD = r"(?:long ?words?|words?|units?|blocks?|multiples|increments|chunks|quantities)"
_UNIT = (
    rf"(?:(?:units?|multiples|increments|words|blocks) of {NUMBER}[- ]?"
    rf"(?:bit|{OCTET})s?(?: {_WORD})?"
    rf"|(?:units? of )?(?:{NUMBER}[- ]?(?:bit|{OCTET})s?(?: {_WORD})?|(?:bit|{OCTET})s|{_WORD}))"
)
IN_UNIT = re.compile(
    r"(?i)[,(]? ?(?:(?:expressed|measured|given|specified|counted) )?"
    r"(?:\bin (?:terms of |integer )?(?:(?:the |a )?number of )?|\bas (?:a|the) number of "
    r"|\bhas (?:the )?(?=units)|\bas (?:a )?(?=multiple))"
    rf"(?P<unit>{_UNIT}|multiple of {SIZE})\b(?! [0-9])\)?"
    rf"|(?<![0-9] )\((?P<noted>{OCTET}s|bits)\)"
    rf"|(?:(?<=the )|(?<=total ))(?P<before>{OCTET}|bit) (?=(?:length|size) of)"
)
NUMBER_OF_UNITS = re.compile(
    rf"(?i)\b(?:number of|count of|how many) (?:(?P<pad>pad(?:ding)?) )?(?P<unit>{_UNIT})\b"
    r"(?<!bit)(?<!byte)(?<!octet)"  # "3-byte items" are counted, and not measured
    r"(?: (?:(?:that are |contained |included |present |used )?(?:in|of|for|within)"
    r"|used by|that make up)\b)?"
)
_OCTETS_BEYOND = re.compile(r"(?i)(?:octets|bytes) (?:outside|beyond) the (?:range of the )?length")


def unit_in(text: str) -> int | None:
    """In bits. A word of no stated size is no unit."""
    if found := IN_UNIT.search(text):
        unit = found["unit"] or found["noted"] or found["before"]
    elif found := NUMBER_OF_UNITS.search(text):
        unit = found["unit"]
    else:
        return None
    unit = unit.lower()
    return bits_in(unit) or (8 if re.search(OCTET, unit) else 1 if "bit" in unit else None)


def implied_unit(texts: Sequence[str], excluded: Sequence[str]) -> int | None:
    """A text that speaks of the length's octets, and of no other unit, counts in them."""
    if any(re.search(rf"(?i)\b{_WORD}\b", text) for text in texts):
        return None
    leaves_out_octets = any(re.search(rf"(?i){NUMBER}[- ]{OCTET}", name) for name in excluded)
    return 8 if leaves_out_octets or any(map(_OCTETS_BEYOND.match, texts)) else None
