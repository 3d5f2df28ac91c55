"""Fields that are explained once, at a general format, for all the messages of a family."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .._names import is_coined, is_filler, name_key
from .._placed import Passage
from ._places import is_within

_GENERAL = re.compile(r"(?i)\b(?:common|general|generic|basic|base)\b|\b(?:header|formats?)$")
_COMMON = re.compile(r"(?i)\b(?:common|general|generic)\b")
_SECTION = re.compile(r"\b[Ss]ection (\d+(?:\.\d+)*)\b(?!\.\d| of)")
_SAME_FIELDS = re.compile(r"(?i)\bfields\b")
# "Type: 5" and "This field is set to 8" are true of one message only.
_OWN_VALUE = re.compile(
    r"(?i)^[^.:]{0,40}?[:=-]? +(?:0x)?\d+\b(?![- ]?(?:bit|octet|byte))"
    r"|\b(?:set to|must be|is|equal to|value(?: of)?) (?:0x)?\d+\b(?![- ]?(?:bit|octet|byte))|\bTBD"
)
# Every message has its own meaning for these; other coined names mean one thing in a chapter.
_VARIES = re.compile(r"(?i)len|size|type|code|value|data|flags|addr|prefix|option|param|TLV|object|payload")
_REMEMBERED = 20


class _Definition(NamedTuple):
    section: str
    title: str
    neighbours: frozenset[tuple[int, str]]
    passage: Passage


class Families:
    """Remembers the entries of the figures so far, to lend them to later ones."""

    def __init__(self) -> None:
        self._known: dict[str, list[_Definition]] = defaultdict(list)

    def remember(
        self, section: str, title: str, names: Sequence[str], number: int, passage: Passage
    ) -> None:
        if not is_filler(names[number]) and not _OWN_VALUE.search(passage.text):
            definition = _Definition(section, title, _neighbours(names, number), passage)
            known = self._known[name_key(names[number])]
            if len(known) < _REMEMBERED:
                known.append(definition)

    def lend(
        self, section: str, cited: set[str], names: Sequence[str], number: int
    ) -> Passage | None:
        """The nearest general entry of a field that stood beside the same field as this one."""
        neighbours = _neighbours(names, number)
        is_own_word = is_coined(names[number]) and not _VARIES.search(names[number])
        for known in reversed(self._known.get(name_key(names[number]), ())):
            is_kin = is_own_word and known.section.split(".")[0] == section.split(".")[0]
            is_shared = is_kin or known.section in cited or _covers(known, section)
            if is_shared and known.neighbours & neighbours:
                return known.passage
        return None


def cited_sections(sentences: Sequence[str]) -> set[str]:
    """Where "the other fields are as in Section 3.4" sends the reader."""
    return {n for text in sentences if _SAME_FIELDS.search(text) for n in _SECTION.findall(text)}


def _covers(known: _Definition, section: str) -> bool:
    """The section that a family stands under, or the general one among its members."""
    parent = known.section.rpartition(".")[0]
    is_sibling = is_within(section, parent) and known.section != section
    if is_within(section, known.section) or _COMMON.search(known.title):
        return True
    return is_sibling and known.section.endswith(".1") and bool(_GENERAL.search(known.title))


def _neighbours(names: Sequence[str], number: int) -> frozenset[tuple[int, str]]:
    sides = (side for side in (-1, 1) if 0 <= number + side < len(names))
    return frozenset((side, name_key(names[number + side])) for side in sides)
