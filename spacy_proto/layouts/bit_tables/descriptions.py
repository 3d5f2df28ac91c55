"""Finds the paragraph, bullet or value-table row that explains a field of a bit table."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, takewhile

from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.text.sentences import sentence_ranges
from spacy_proto.text.sizes import bits_in

from ..common.names import name_key, spellings
from ..common.octets import OctetIndex
from ..common.placed import Passage
from . import patterns
from .fields import TableField

_REACH = 500  # blocks to either side of a figure
_LONGEST_HEAD = 160  # characters in which an entry names its subject
_LONGEST_DESCRIPTION = 600  # characters, beyond which no more values are added
_MOST_BLOCKS = 8  # in a clause that explains one field


@dataclass(frozen=True, slots=True)
class _Explanation:
    """A place where a description may start: a block, or a later sentence of it."""

    index: int  # of the block in the clause
    text: str  # to the end of the block
    sentence: str
    opening: str  # the sentence from where its subject would stand
    opens_block: bool
    is_about_bits: bool
    is_about_whole: bool


class ClauseDescriber:
    """The blocks of one clause, in which the fields of its figures are looked up."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._blocks = blocks
        self._entries = list(_entries(blocks))

    def describe(self, fields: Sequence[TableField], grid_index: int) -> list[Passage | None]:
        # What follows a figure comes first: in a clause of several, it belongs to that one.
        first = bisect_left(self._entries, grid_index - _REACH, key=lambda entry: entry.index)
        last = bisect_left(self._entries, grid_index + _REACH, key=lambda entry: entry.index)
        near = self._entries[first:last]
        entries = sorted(near, key=lambda e: (not e.opens_block, e.index < grid_index))
        found = [_find_entry(field, entries) for field in fields]
        for index, entry in _by_number(fields, entries, found):
            found[index] = found[index] or entry
        taken = {entry.index for entry in found if entry}
        return [self._description(entry, taken) if entry else None for entry in found]

    def _description(self, entry: _Explanation, taken: set[int]) -> Passage | None:
        """An entry's text, with the values that follow a table's title row or a colon."""
        first, text = self._blocks[entry.index], entry.text
        if first.kind == "row" or text.endswith(":"):
            for index in range(entry.index + 1, len(self._blocks)):
                block = self._blocks[index]
                is_value = block.kind == ("row" if first.kind == "row" else "bullet")
                is_next_title = patterns.PLACE.search(block.text[:_LONGEST_HEAD])
                if not is_value or index in taken or is_next_title:
                    break
                if index > entry.index + 1 and len(text + block.text) > _LONGEST_DESCRIPTION:
                    break
                text += " " + block.text
        if text == entry.text and text.endswith(":") and not patterns.VERB_OR_BRACKET.search(text):
            return None  # only the name, as a title over the entries of its parts
        return Passage(text, first.lines[0])


def _entries(blocks: Sequence[Block]) -> Iterator[_Explanation]:
    for index, block in enumerate(blocks):
        text = block.text if block.kind in PROSE_KINDS else ""
        is_about_bits = bool(patterns.BIT_OPENING.match(text))
        for start, end in sentence_ranges(patterns.RUN_ON_ITEM.sub(" ", text)):
            sentence = text[start:end]
            whole, rest = bool(patterns.ABOUT_THE_WHOLE.search(sentence)), text[start:]
            for reading in _readings(sentence):
                opening = patterns.WORDS_BEFORE_SUBJECT.sub("", reading, count=1)[:_LONGEST_HEAD]
                yield _Explanation(index, rest, reading, opening, start == 0, is_about_bits, whole)


def _readings(sentence: str) -> list[str]:
    """A sentence, and one for each side of a slash: "UL/DL rate", "UL rate" and "DL rate"."""
    each = (patterns.ALTERNATIVES.sub(side, sentence, count=1) for side in (r"\1", r"\2"))
    return list(dict.fromkeys([sentence, *each]))


def _by_number(
    fields: Sequence[TableField],
    entries: Sequence[_Explanation],
    found: Sequence[_Explanation | None],
) -> list[tuple[int, _Explanation]]:
    """Entries that open with the numbers of the octets or bits that one field fills."""
    octets = OctetIndex([field.octets for field in fields])
    taken = {entry.index for entry in found if entry}
    pairs = []
    for entry in entries:
        if opening := patterns.OCTET_OPENING.match(entry.sentence):
            pairs += [(run[0], entry) for run in octets.fields_in(opening[1]) if len(run) == 1]
        elif (bits := patterns.NUMBERED_BITS.match(entry.sentence)) and entry.index not in taken:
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


def _find_entry(field: TableField, entries: Sequence[_Explanation]) -> _Explanation | None:
    """The entry for a field. The surest evidence is tried first, for every form of the name."""
    if field.bits is None or field.bits > 8:
        entries = [entry for entry in entries if not entry.is_about_bits]
    about_parts = [entry for entry in entries if not entry.is_about_whole]
    opens_with = partial(_opens_with, is_flag=field.bits == 1)
    names = list(_names(field.name))
    tests = (opens_with, _defines, _is_title_of, _is_subject_of)
    heads = [entry for entry in about_parts if entry.opens_block]
    matches = chain(
        (entry for test in tests[:2] for entry in heads if test(entry, field.name)),
        (entry for test in tests for name in names for entry in about_parts if test(entry, name)),
        (entry for entry in about_parts if _gives_place(entry, field) or _is_note_to(entry, field)),
        (entry for name in names for entry in entries if _explains_element(entry, name)),
    )
    return next(matches, None)


def _names(name: str) -> Iterator[str]:
    """The name, then the shorter ones under which the text may know it."""
    bare = patterns.LITERAL_BITS.sub("", patterns.BRACKETS.sub("", name).strip())
    abbreviations = [inner for inner in patterns.BRACKETS.findall(name) if inner.isupper()]
    unnumbered = patterns.INDEX.sub("", bare)
    shortest = patterns.GENERIC_END.sub("", unnumbered)
    names = (name, bare, *abbreviations, patterns.VALUE_UNIT.sub("", bare), unnumbered, shortest)
    return (each for each in dict.fromkeys(names) if each.strip("01 "))


def _starts_with(text: str, name: str) -> bool:
    """Whether a text opens with a name, hyphens aside. Case tells a flag "A" from the article."""
    if len(name) <= 2:
        return text.startswith(name)
    return text[: len(name)].lower().replace("-", " ") == name.lower().replace("-", " ")


def _opens_with(entry: _Explanation, name: str, is_flag: bool) -> bool:
    for text in (entry.opening, entry.text):
        if _starts_with(text, name) and (after := patterns.AFTER_NAME.match(text, len(name))):
            return is_flag or not after["flag"]
    return False


def _defines(entry: _Explanation, name: str) -> bool:
    """Whether an entry introduces the name as an abbreviation: "Wake-up flag (W): ..."."""
    head, bracket, _ = entry.opening.partition(f"({name})")
    return bool(bracket) and not patterns.CLAUSE_BEFORE_NAME.search(head)


def _is_title_of(entry: _Explanation, name: str) -> bool:
    """Whether an entry is a value table's title, with the name that a narrow cell cut short."""
    has_name = len(name) > 4 and _starts_with(entry.text, name)
    return has_name and bool(patterns.PLACE.search(entry.opening))


def _is_subject_of(entry: _Explanation, name: str) -> bool:
    """Whether the name is the subject of a sentence, or what some octets are said to hold."""
    text = entry.sentence
    haystack, needle = (text, name) if name.isupper() else (text.lower(), name.lower())
    start = haystack.find(needle)
    while start >= 0:
        end = start + len(name)
        is_subject = patterns.BEFORE_SUBJECT.search(text, max(start - 6, 0), start)
        if is_subject and patterns.AFTER_SUBJECT.match(text, end) and not entry.is_about_bits:
            return True
        if patterns.BEFORE_OBJECT.match(text, 0, start) and not text[end : end + 1].isalnum():
            return True
        start = haystack.find(needle, end)
    return False


def _explains_element(entry: _Explanation, name: str) -> bool:
    """Whether an entry explains an element with one value, under the name that they share."""
    if entry.is_about_whole and entry.text == entry.sentence:
        return False
    text = entry.opening
    return _starts_with(text, name) and bool(patterns.ELEMENT.match(text, len(name)))


def _is_note_to(entry: _Explanation, field: TableField) -> bool:
    note, cited = patterns.NOTE.match(entry.text), patterns.NOTE.search(field.cell.text)
    return bool(note and cited and note[1] == cited[1])


def _gives_place(entry: _Explanation, field: TableField) -> bool:
    """Whether an entry names the field's place: "(octet 3, bit 2)" for a flag, or "(octet 5)"."""
    if field.bits == 1:
        place = patterns.BIT_PLACE.search(entry.opening)
        return bool(place and place.groups() == (str(field.octet), str(field.bit)))
    title = patterns.OCTET_PLACE.match(entry.sentence[:_LONGEST_HEAD])
    if not title or title[1] != str(field.octet):
        return False
    # Each figure of a clause numbers its octets anew.
    return all(word in title[0].lower() for word in field.name.lower().split())


class FieldClauses:
    """Clauses that each explain one field, as the radio network's user plane protocols have.

    The heading is the field's name, over "Description:", "Value range:" and "Field length:".
    """

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._by_name: dict[str, list[Passage]] = defaultdict(list)
        for index, heading in enumerate(blocks):
            if heading.kind != "heading":
                continue
            following = blocks[index + 1 : index + 1 + _MOST_BLOCKS]
            body = list(takewhile(lambda block: block.kind in ("paragraph", "bullet"), following))
            if body and patterns.DESCRIPTION_OPENING.match(body[0].text):
                passage = Passage(" ".join(block.text for block in body), body[0].lines[0])
                number = patterns.CLAUSE_NUMBER.match(heading.text)
                for name in spellings(heading.text[number.end() if number else 0 :]):
                    self._by_name[name_key(name)].append(passage)

    def describe(self, name: str, position: int) -> Passage | None:
        """The first such clause after the field's cell."""
        for spelling in spellings(name):
            passages = self._by_name.get(name_key(spelling), [])
            index = bisect_left(passages, position, key=lambda passage: passage.first.start)
            if index < len(passages):
                return passages[index]
        return None


def stated_bits(passage: Passage | None) -> int | None:
    """The size with which a field's own clause ends: "Field length: 4 bits"."""
    stated = patterns.FIELD_LENGTH.search(passage.text) if passage else None
    return bits_in(stated[1]) if stated else None
