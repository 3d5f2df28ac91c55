"""Finds the paragraph, bullet or value-table row that explains a field of a bit table."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.text.sentences import sentence_ranges

from ..common.octet_patterns import OCTET_LIST
from ..common.octets import OctetIndex
from ..common.placed import Passage
from .fields import DrawnField

_REACH = 500  # blocks to either side of a figure
_LONGEST_HEAD = 160  # characters in which an entry names its subject
_LONGEST_DESCRIPTION = 600  # characters, beyond which no more values are added
_LEAD = re.compile(
    r"(note ?\d*: )?((when|if) (present|included), )?"
    r"((bit|octet)s? \d+( ?(to|and|-|–|,) ?(bit )?\d+)*( of octet \w+)? ?[-–:,]? ?(- )?)?"
    r"(the (purpose|coding|encoding|value(?= of \w+ flag)) of )?(the |each )?[\"']?",
    re.IGNORECASE,
)
_BIT_OPENING = re.compile(r"bits? \d", re.IGNORECASE)
_VERB = (
    r"(is|are|shall|should|may|can|contains?|indicates?|identifies|specifies|defines|carries"
    r"|represents?|encodes?|consists|holds|gives|has)\b"
)
_AFTER_NAME = re.compile(
    rf"[\"']?( (fields?|bits|values?|parameter)| (?P<flag>flag|bit))*"
    rf"($| ?[:,(|]| [-–] | {_VERB}| (in|of|from) octets? | This )",
    re.IGNORECASE,
)
# The rest of a subject, which may list other fields, and a verb that says more than "is there".
_AFTER_SUBJECT = re.compile(
    rf"[\"']?( \([^()]*\))?((,| and| or| field or| field and) [^.:;]{{1,80}}? fields?)?"
    rf"( fields?( of [^.,:;]{{1,60}}?)?| flag| bit| values?)*"
    rf" (?!(shall|may) (not )?be present){_VERB}"
)
_BEFORE_SUBJECT = re.compile(r"(\b[Tt]he|,|\band|\bor) [\"']?$")
_BEFORE_OBJECT = re.compile(r"^Octets? .*\b(contain|indicate|encode|represent)s? (the|an?) $")
_ELEMENT = re.compile(rf" (information element|IE)( type)? {_VERB}", re.IGNORECASE)
# These open with the element's name, which is often a field's too, but describe the whole.
_ABOUT_THE_WHOLE = re.compile(
    r"is a type \d information element|(coded|formatted) as (shown|depicted) in figure", re.I
)
_PLACE = re.compile(r"\((octets?|bits?) ", re.IGNORECASE)
_BIT_PLACE = re.compile(r"\(octet (\d+), bit (\d)\)")
_OCTET_PLACE = re.compile(r"[^.:(]*(?:\(\w+\) )?\(octets? (\d+)( ?(to|and|-) ?(octet )?\d+)?\)$")
_OCTET_OPENING = re.compile(
    rf"(?:The |(?:When|If) present, )?({OCTET_LIST})(?: \([^()]*\))?(?:,? (?:if|when) present,?)?"
    rf"(?: it)? (?!(?:shall|may) (?:not )?be present(?! and)){_VERB}"
)
_NUMBERED_BITS = re.compile(
    r"Bits? (\d)(?: ?(?:to|and|-) ?(?:bit )?(\d))?(?: of octet (\d+))?"
    r"(?: ?[-–:] ?[A-Za-z]| represents? | indicates? )"
)
_ALTERNATIVES = re.compile(r"\b(\w+)/(\w+)(?= )")
_NOTE = re.compile(r"\(?(?:see )?note ?(\d*)[:)]", re.IGNORECASE)
# An item of a list whose line break was lost.
_RUN_ON_ITEM = re.compile(r"(?<=\.)-(?= Bit )")
_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_INDEX = re.compile(r"( digit)?[ _](\d+|[a-zN](\+1)?)$")
_LITERAL_BITS = re.compile(r"^([01] )+")
_UNIT = re.compile(r"(?<=[Vv]alue) in .*")
_GENERIC_END = re.compile(r" (value|field|contents?|bit|flag)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Entry:
    """A place where a description may start: a block, or a later sentence of it."""

    index: int  # of the block in the clause
    text: str  # to the end of the block
    sentence: str
    opening: str  # the sentence from where its subject would stand
    opens_block: bool
    is_about_bits: bool
    is_about_whole: bool


class Clause:
    """The blocks of one clause, in which the fields of its figures are looked up."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._entries = list(_entries(blocks))

    def describe(self, fields: Sequence[DrawnField], grid_index: int) -> list[Passage | None]:
        # What follows a figure comes first: in a clause of several, it belongs to that one.
        first, last = (
            bisect_left(self._entries, grid_index + step, key=lambda entry: entry.index)
            for step in (-_REACH, _REACH)
        )
        near = self._entries[first:last]
        entries = sorted(near, key=lambda e: (not e.opens_block, e.index < grid_index))
        found = [_find_entry(field, entries) for field in fields]
        for index, entry in _by_number(fields, entries, found):
            found[index] = found[index] or entry
        taken = {entry.index for entry in found if entry}
        return [self._description(entry, taken) if entry else None for entry in found]

    def _description(self, entry: _Entry, taken: set[int]) -> Passage | None:
        """A value table's title row, or a paragraph that ends in a colon, goes on in its values."""
        first, text = self._blocks[entry.index], entry.text
        if first.kind == "row" or text.endswith(":"):
            for index in range(entry.index + 1, len(self._blocks)):
                block = self._blocks[index]
                is_value = block.kind == ("row" if first.kind == "row" else "bullet")
                if not is_value or index in taken or _PLACE.search(block.text[:_LONGEST_HEAD]):
                    break
                if index > entry.index + 1 and len(text + block.text) > _LONGEST_DESCRIPTION:
                    break
                text += " " + block.text
        if text == entry.text and text.endswith(":") and not re.search(rf"\b{_VERB}|\(", text):
            return None  # only the name, as a title over the entries of its parts
        return Passage(text, first.lines[0])


def _entries(blocks: Sequence[Block]) -> Iterator[_Entry]:
    for index, block in enumerate(blocks):
        text = block.text if block.kind in PROSE_KINDS else ""
        is_about_bits = bool(_BIT_OPENING.match(text))
        for start, end in sentence_ranges(_RUN_ON_ITEM.sub(" ", text)):
            sentence = text[start:end]
            whole, rest = bool(_ABOUT_THE_WHOLE.search(sentence)), text[start:]
            for reading in _readings(sentence):
                opening = _LEAD.sub("", reading, count=1)[:_LONGEST_HEAD]
                yield _Entry(index, rest, reading, opening, start == 0, is_about_bits, whole)


def _readings(sentence: str) -> list[str]:
    """ "The UL/DL rate is ..." speaks of the UL rate and of the DL rate."""
    each = (_ALTERNATIVES.sub(side, sentence, count=1) for side in (r"\1", r"\2"))
    return list(dict.fromkeys([sentence, *each]))


def _by_number(
    fields: Sequence[DrawnField], entries: Sequence[_Entry], found: Sequence[_Entry | None]
) -> list[tuple[int, _Entry]]:
    """Entries that open with the numbers of the octets or bits that one field fills."""
    octets = OctetIndex([field.octets for field in fields])
    taken = {entry.index for entry in found if entry}
    pairs = []
    for entry in entries:
        if opening := _OCTET_OPENING.match(entry.sentence):
            pairs += [(run[0], entry) for run in octets.fields_in(opening[1]) if len(run) == 1]
        elif (bits := _NUMBERED_BITS.match(entry.sentence)) and entry.index not in taken:
            low, high = sorted((int(bits[1]), int(bits[2] or bits[1])))
            there = [
                index
                for index, field in enumerate(fields)
                if (field.bit, field.bits) == (high, high - low + 1)
                and bits[3] in (None, str(field.octet))
            ]
            if len(there) == 1:
                pairs.append((there[0], entry))
    return pairs


def _find_entry(field: DrawnField, entries: Sequence[_Entry]) -> _Entry | None:
    """The surest kind of evidence is tried first, for every form of the name."""
    if field.bits is None or field.bits > 8:
        entries = [entry for entry in entries if not entry.is_about_bits]
    about_parts = [entry for entry in entries if not entry.is_about_whole]
    opens_with = partial(_opens_with, is_flag=field.bits == 1)
    names = list(_names(field.name))
    matches = chain(
        (
            entry
            for test in (opens_with, _defines, _is_title_of, _speaks_of)
            for name in names
            for entry in about_parts
            if test(entry, name)
        ),
        (entry for entry in about_parts if _gives_place(entry, field) or _is_note_to(entry, field)),
        (entry for name in names for entry in entries if _explains_element(entry, name)),
    )
    return next(matches, None)


def _names(name: str) -> Iterator[str]:
    """The name, then the shorter ones under which the text may know it."""
    bare = _LITERAL_BITS.sub("", _BRACKETS.sub("", name).strip())
    abbreviations = [inner for inner in _BRACKETS.findall(name) if inner.isupper()]
    unnumbered = _INDEX.sub("", bare)
    shortest = _GENERIC_END.sub("", unnumbered)
    names = (name, bare, *abbreviations, _UNIT.sub("", bare), unnumbered, shortest)
    return (each for each in dict.fromkeys(names) if each.strip("01 "))


def _starts_with(text: str, name: str) -> bool:
    """Case tells the flag "A" from the article, and hyphens come and go."""
    if len(name) <= 2:
        return text.startswith(name)
    return text[: len(name)].lower().replace("-", " ") == name.lower().replace("-", " ")


def _opens_with(entry: _Entry, name: str, is_flag: bool) -> bool:
    for text in (entry.opening, entry.text):
        if _starts_with(text, name) and (after := _AFTER_NAME.match(text, len(name))):
            return is_flag or not after["flag"]
    return False


def _defines(entry: _Entry, name: str) -> bool:
    """As "Wake-up flag (W): ..." does."""
    head, bracket, _ = entry.opening.partition(f"({name})")
    return bool(bracket) and not re.search(rf"[:.] |\b{_VERB}", head)


def _is_title_of(entry: _Entry, name: str) -> bool:
    """A narrow cell cuts short the name that the value table gives in full."""
    return len(name) > 4 and _starts_with(entry.text, name) and bool(_PLACE.search(entry.opening))


def _speaks_of(entry: _Entry, name: str) -> bool:
    """Whether the name is the subject of a sentence, or what some octets are said to hold."""
    text = entry.sentence
    haystack, needle = (text, name) if name.isupper() else (text.lower(), name.lower())
    start = haystack.find(needle)
    while start >= 0:
        end = start + len(name)
        is_subject = _BEFORE_SUBJECT.search(text, max(start - 6, 0), start)
        if is_subject and _AFTER_SUBJECT.match(text, end) and not entry.is_about_bits:
            return True
        if _BEFORE_OBJECT.match(text, 0, start) and not text[end : end + 1].isalnum():
            return True
        start = haystack.find(needle, end)
    return False


def _explains_element(entry: _Entry, name: str) -> bool:
    """An element with one value is explained under the name that they share."""
    if entry.is_about_whole and entry.text == entry.sentence:
        return False
    return _starts_with(entry.opening, name) and bool(_ELEMENT.match(entry.opening, len(name)))


def _is_note_to(entry: _Entry, field: DrawnField) -> bool:
    note, cited = _NOTE.match(entry.text), _NOTE.search(field.cell.text)
    return bool(note and cited and note[1] == cited[1])


def _gives_place(entry: _Entry, field: DrawnField) -> bool:
    """As "(octet 3, bit 2)" does for a flag, and "(octet 5)" for a field that fills it."""
    if field.bits == 1:
        place = _BIT_PLACE.search(entry.opening)
        return bool(place and place.groups() == (str(field.octet), str(field.bit)))
    title = _OCTET_PLACE.match(entry.sentence[:_LONGEST_HEAD])
    if not title or title[1] != str(field.octet):
        return False
    # Each figure of a clause numbers its octets anew.
    return all(word in title[0].lower() for word in field.name.lower().split())
