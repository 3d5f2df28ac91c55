"""Finds the paragraph, bullet or value-table row that explains a field of a bit table."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from .._blocks import PROSE_KINDS, Block
from .._results import Description
from ._bit_table_fields import DrawnField
from ._bit_table_octets import number

_LONGEST_HEAD = 160  # characters in which an entry names its subject
_LONGEST_DESCRIPTION = 600  # characters, beyond which no more values are added
_LEAD = re.compile(
    r"(note ?\d*: )?((when|if) (present|included), )?"
    r"((bits?|octets?) \d+( ?(to|and|-|–|,) ?(bit )?\d+)*( of octet \w+)? ?[-–:,]? ?)?"
    r"(the |an? )?[\"']?",
    re.IGNORECASE,
)
_VERB = (
    r"(is|are|shall|should|may|can|contains?|indicates?|identifies|specifies|defines|carries"
    r"|represents?|encodes?|consists|holds|gives|has)\b"
)
_AFTER_NAME = re.compile(
    rf"[\"']?( (fields?|flag|bits?|values?|parameter))*"
    rf"($| ?[:,(|]| [-–] | {_VERB}| (in|of) octets? | (and|or) )",
    re.IGNORECASE,
)
_AS_SUBJECT = re.compile(
    rf"[\"']?( \([^()]*\))?( fields?| flag| bit| values?)* (?!shall (not )?be present){_VERB}"
)
_ARTICLE = re.compile(r"\b[Tt]he [\"']?$")
# These open with the element's name, which is often a field's too, but describe the whole.
_ABOUT_THE_WHOLE = re.compile(
    r"is a type \d information element|(coded|formatted) as (shown|depicted) in figure", re.I
)
_PLACE = re.compile(r"\((octets?|bits?) ", re.IGNORECASE)
_OCTET_OPENING = re.compile(r"octets? (\d+)\b", re.IGNORECASE)
_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_INDEX = re.compile(r"( digit)?[ _](\d+|[a-zN](\+1)?)$")
_GENERIC_END = re.compile(r" (value|field|contents?|bit|flag)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Entry:
    index: int  # in the clause
    text: str
    opening: str  # the text from where its subject would stand


class Clause:
    """The blocks of one clause, in which the fields of its figures are looked up."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._entries = [
            _Entry(index, text, text[lead.end() : lead.end() + _LONGEST_HEAD])
            for index, block in enumerate(blocks)
            if block.kind in PROSE_KINDS
            and not _ABOUT_THE_WHOLE.search(text := block.text)
            and (lead := _LEAD.match(text))
        ]

    def describe(self, fields: Sequence[DrawnField], grid_index: int) -> list[Description | None]:
        # What follows a figure comes first: in a clause of several, it belongs to that one.
        entries = sorted(self._entries, key=lambda entry: entry.index < grid_index)
        found = [_find_entry(field, entries) for field in fields]
        taken = {entry.index for entry in found if entry}
        return [self._description(entry, taken) if entry else None for entry in found]

    def _description(self, entry: _Entry, taken: set[int]) -> Description:
        """A value table's title row, or a paragraph that ends in a colon, goes on in its values."""
        first, text = self._blocks[entry.index], entry.text
        if first.kind == "row" or text.endswith(":"):
            for index in range(entry.index + 1, len(self._blocks)):
                block = self._blocks[index]
                is_value = block.kind == ("row" if first.kind == "row" else "bullet")
                if not is_value or index in taken or _PLACE.search(block.text):
                    break
                if len(text) + len(block.text) > _LONGEST_DESCRIPTION:
                    break
                text += " " + block.text
        return Description(text, first.lines[0].page, first.lines[0].number)


def _find_entry(field: DrawnField, entries: Sequence[_Entry]) -> _Entry | None:
    names = list(_names(field.name))
    tests: Sequence[Callable[[_Entry, str], bool]] = (_opens_with, _defines, _has_as_subject)
    for test in tests:
        for name in names:
            if found := next((entry for entry in entries if test(entry, name)), None):
                return found
    return next((entry for entry in entries if _opens_with_octet(entry, field)), None)


def _names(name: str) -> Iterator[str]:
    """The name, then the shorter ones under which the text may know it."""
    bare = _BRACKETS.sub("", name).removeprefix("0 ")
    abbreviations = [inner for inner in _BRACKETS.findall(name) if inner.isupper()]
    unnumbered = _INDEX.sub("", bare)
    names = (name, bare, *abbreviations, unnumbered, _GENERIC_END.sub("", unnumbered))
    return (each for each in dict.fromkeys(names) if each.strip("01 "))


def _same(text: str, name: str) -> bool:
    """Case tells the flag "A" from the article, and hyphens come and go."""
    if len(name) <= 2:
        return text == name
    return text.lower().replace("-", " ") == name.lower().replace("-", " ")


def _opens_with(entry: _Entry, name: str) -> bool:
    return any(
        _same(text[: len(name)], name) and _AFTER_NAME.match(text, len(name))
        for text in (entry.opening, entry.text)
    )


def _defines(entry: _Entry, name: str) -> bool:
    """As "Protocol Type (PT): ..." does."""
    head, bracket, _ = entry.opening.partition(f"({name})")
    return bool(bracket) and not re.search(rf"[:.] |\b{_VERB}", head)


def _has_as_subject(entry: _Entry, name: str) -> bool:
    start = entry.text.find(name)
    while start >= 0:
        has_article = _ARTICLE.search(entry.text, max(start - 5, 0), start)
        if has_article and _AS_SUBJECT.match(entry.text, start + len(name)):
            return True
        start = entry.text.find(name, start + 1)
    return False


def _opens_with_octet(entry: _Entry, field: DrawnField) -> bool:
    """As "Octet 5 holds ..." does, for a field that fills it."""
    opening = _OCTET_OPENING.match(entry.text)
    if not opening or not field.octets or (field.bits or 8) < 8:
        return False
    return opening[1] == str(number(field.octets.first))
