"""Fields that are explained once, at a general format, for all the messages of a family."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..common.names import is_distinctive_name, name_key
from ..common.placed import Passage
from ..field_roles import has_own_name
from .positions import states_other_width

# "Type: 5" and "This field is set to 8" are true of one message only.
_OWN_VALUE = re.compile(
    r"(?i)^[^.:]{0,40}?[:=-]?(?<!bit)(?<!bits)(?<!\d to)(?<!\d and)"
    r" +(?:0x)?\d+\b(?![- ]?(?:bit|octet|byte))"
    r"|\b(?:set to|must be|is|equal to|value(?: of)?) (?:0x)?\d+\b(?![- ]?(?:bit|octet|byte))|\bTBD"
)
# Every message has its own meaning for these; other coined names mean one thing in a document.
_VARIES = re.compile(
    r"(?i)len|size|type|code|value|data|flags|addr|prefix|option|param|TLV|object|payload"
)
_TELLS_MESSAGES_APART = re.compile(r"(?i)^(?:(?:sub-?)?type|code|len|length|value|data|flags)$")
_OPENING = 240
_REMEMBERED = 20
_FEWEST_SHARED = 3


class Format(NamedTuple):
    """A figure's section, that section's title, and its fields."""

    section: str
    title: str
    names: Sequence[str]
    widths: Sequence[int | None]


class _Definition(NamedTuple):
    format: Format
    number: int
    passage: Passage


class Families:
    """Remembers the entries of the figures so far, to lend them to later ones."""

    def __init__(self) -> None:
        self._known: dict[str, list[_Definition]] = defaultdict(list)

    def remember(self, home: Format, number: int, passage: Passage) -> None:
        name = home.names[number]
        if len(name) == 1 and not re.search(rf"\b{re.escape(name)}\b", passage.text):
            return  # A guess from an initial is too weak to hand on.
        if name[:1].isalpha():
            known = self._known[name_key(name)]
            if len(known) < _REMEMBERED:
                known.append(_Definition(home, number, passage))

    def lend(self, home: Format, number: int) -> Passage | None:
        """The nearest general entry of a field that stood where this one stands."""
        name = home.names[number]
        for known in reversed(self._known.get(name_key(name), ())):
            fits = not states_other_width(known.passage.text, home.widths[number])
            if fits and _is_same(known, home, number):
                return known.passage
        return None


def states_own_value(passage: Passage) -> bool:
    return bool(_OWN_VALUE.search(passage.text, 0, _OPENING))


def _is_same(known: _Definition, home: Format, number: int) -> bool:
    """A coined name means one thing, and a format that repeats another explains what differs."""
    earlier, name = known.format, home.names[number]
    if _TELLS_MESSAGES_APART.search(name) or earlier.widths[known.number] != home.widths[number]:
        return False
    if is_distinctive_name(name) and not _VARIES.search(name):
        return True
    ours, theirs = (_named_fields(each) for each in (home, earlier))
    shared = len(ours & theirs)
    return shared >= _FEWEST_SHARED and 2 * shared > min(len(ours), len(theirs))


def _named_fields(home: Format) -> set[tuple[str, int | None]]:
    fields = zip(home.names, home.widths, strict=True)
    return {(name_key(name), bits) for name, bits in fields if has_own_name(name)}
