"""Links each field whose name or description says that it is another structure, or a list."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import dropwhile, takewhile
from typing import NamedTuple

from spacy_proto.layouts.field_roles import has_own_name, is_length
from spacy_proto.model.protocol import Place, ProtocolField, Structure

from ...names import unnumbered
from . import patterns
from .catalogue import Catalogue, Likeness, Match, best_match
from .edits import fixed_bits, hold, is_list, is_needed, last_of
from .parts import Part
from .told import item_in_prose
from .words import ITEM_NOUNS, VAGUE_NOUNS, Words, is_plural, plural, words_of

_OPENING = 400  # characters of a description that say what the field is
_ENTRIES = ("entry", "record", "section", "item", "element", "block")
_NO_BODY = "It measures a body that is not here: it is sent as a size that fits every type."
_BY_NOUN = "It is taken to hold the structure whose name is most like its own."


class _Choice(NamedTuple):
    part: Part
    is_list: bool = False
    doubt: str | None = None
    at: Place | None = None


def link_named(catalogue: Catalogue) -> None:
    for part in list(catalogue.parts.values()):
        if part.layout.kind == "example" or part.is_declared:
            continue
        for field in part.own:
            if _may_hold(field, part, catalogue):
                _FieldLinker(field, part, catalogue).link()


def _may_hold(field: ProtocolField, part: Part, catalogue: Catalogue) -> bool:
    if field.structure or field.drawn_again or field.prefix_bits or field.ends_at_zero:
        return False
    if field.type not in ("octets", "unknown", "unsigned") or (field.bits or 0) % 8:
        return False
    if field.bits and (field.bits < 32 or field.values or is_needed(field, part, catalogue)):
        return False
    return not is_length(field.name) and (has_own_name(field.name) or "ption" in field.name)


class _FieldLinker:
    def __init__(self, field: ProtocolField, part: Part, catalogue: Catalogue) -> None:
        self._field, self._part, self._catalogue = field, part, catalogue
        self._words = words_of(unnumbered(field.name))
        remarks = [words_of(each) for each in patterns.REMARK.findall(field.name)]
        if ("tlv",) in remarks and self._words[-1:] != ("tlv",):
            self._words += ("tlv",)
        self._noun = "".join(self._words[-1:])
        self._is_list = is_list(field)
        self._is_list = self._is_list or (field.bits is None and is_plural(field.name))
        self._description = (field.description or "")[:_OPENING]

    def link(self) -> None:
        field = self._field
        ways = (
            self._by_format,
            self._by_name,
            self._by_figure,
            self._by_description,
            self._by_noun,
        )
        choice = next((each for way in ways for each in way() if self._fits(each.part)), None)
        if not choice and self._is_list and self._noun in ITEM_NOUNS and not field.bits:
            told = item_in_prose(self._noun, self._part, self._catalogue)
            choice = _Choice(told, at=told.structure.at) if told else None
        if not choice:
            self._link_codes()
            return
        item = choice.part.top
        if self._noun == "header" and all(each.bits for each in item.layout.fields):
            item = _header_alone(item, self._catalogue)
        item.is_complete |= bool(field.bits) and field.bits == fixed_bits(item.structure.fields)
        hold(field, item, choice.at or field.at, choice.is_list or self._repeats(item))
        field.assumed += filter(None, [choice.doubt])

    def _repeats(self, item: Part) -> bool:
        if is_list(self._field):
            return True
        if self._is_list:  # "Lamp Counts" may be the name of one structure
            return bool(item.length or item.cases) or not is_plural(item.structure.name)
        is_last = last_of(self._part.own) is self._field and self._field.bits is None
        before = item.around.before[-1:]
        if is_last and item.length and any(patterns.EACH.search(x.text) for x in before):
            return True
        # The last box, "Lamp Entry", is a list if its section speaks of "lamp entries".
        if self._noun not in ("entry", "record") or last_of(self._part.own) is not self._field:
            return False
        paragraphs = self._part.prose.section(self._part.layout.section)
        return any(plural(self._noun).lower() in each.text.lower() for each in paragraphs)

    def _link_codes(self) -> None:
        """A list of "Option Codes" has items of the size of an option's code."""
        field = self._field
        if field.type != "unknown" or self._noun not in ("code", "type") or not self._is_list:
            return
        matches = self._catalogue.named(self._words[:-1])
        if best := best_match((x for x in matches if x.part.cases), self._part):
            key = best.part.structure.fields[0]
            if key.id in best.part.cases[0].structure.when and key.bits in (8, 16, 32):
                field.bits, field.type, field.repeats = key.bits, "unsigned", True
                field.values, field.link_at, field.assumed = key.values, key.at, []

    def _fits(self, part: Part) -> bool:
        field, item = self._field, part.top
        if item.layout.kind != "format" or (len(item.structure.fields) < 2 and not item.cases):
            return False
        if part is self._part and not (self._is_list and self._noun in ITEM_NOUNS):
            return False
        is_its_kind = self._noun in ("tlv", item.noun) and self._noun in ITEM_NOUNS
        if part.general and not (is_its_kind and item.length):
            return False
        if patterns.NEXT.search(item.structure.fields[0].name) and item.cases:
            return False  # a link of a chain cannot be read without the one before it
        if not any(has_own_name(each.name) for each in item.structure.fields):
            return False
        if item is self._part.top:
            # An item may hold its like, but a structure's own value is not another such.
            is_own_body = not self._part.general and bool(self._part.cases or not self._is_list)
            if is_own_body or not item.length or not (self._is_list or self._noun in ITEM_NOUNS):
                return False
        if field.bits is None:
            return True
        # The box of a TLV is drawn one row high, whatever its size.
        is_by_example = self._noun in ITEM_NOUNS - {"tag"} and bool(item.length)
        is_cited = bool(patterns.CITATION.search(field.name))
        return is_by_example or is_cited or field.bits == _header_bits(item)

    def _best(self, matches: Iterator[Match]) -> Match | None:
        return best_match((each for each in matches if self._fits(each.part)), self._part)

    def _by_format(self) -> Iterator[_Choice]:
        """As in "Source (Short-Address format)" and "Source (see Section 4)"."""
        for kind, number in patterns.CITATION.findall(self._field.name):
            cited = self._catalogue.cited(self._part, kind, number)
            if len(cited) == 1 and not cited[0].general:
                yield _Choice(cited[0])
        if not (found := patterns.NAMED_FORMAT.search(self._field.name)):
            return
        words = words_of(found[1])
        for phrase in (words, (*words, self._noun)):
            matches = self._catalogue.named(phrase)
            if best := self._best(x for x in matches if x.likeness == Likeness.SAME):
                yield _Choice(best.part)

    def _by_name(self) -> Iterator[_Choice]:
        if not self._words or (len(self._words) == 1 and self._noun in VAGUE_NOUNS):
            return
        matches = self._catalogue.named(self._words)
        if best := self._best(each for each in matches if self._is_enough(each, self._words)):
            yield _Choice(best.part)
        # "Lamp Entries" are drawn as the "Lamp Section".
        for noun in _ENTRIES if self._noun in _ENTRIES and len(self._words) > 1 else ():
            matches = self._catalogue.named((*self._words[:-1], noun))
            if best := self._best(each for each in matches if each.likeness == Likeness.SAME):
                yield _Choice(best.part)

    def _is_enough(self, match: Match, phrase: Words) -> bool:
        if match.likeness == Likeness.SAME:
            return len(phrase) > 1 or self._noun not in ITEM_NOUNS or match.part.is_general
        if match.likeness == Likeness.SAME_NOUN or match.part.general:
            return False
        if self._noun in VAGUE_NOUNS:
            longest = max(len(name) for name in match.part.names if name[-1] == self._noun)
            return min(longest, len(phrase)) > 1 and self._noun in ("header", "message")
        is_item = self._noun in ITEM_NOUNS or self._is_list
        if self._noun in ITEM_NOUNS and not match.part.is_general:
            return False
        return is_item and bool(match.part.length or match.part.cases or self._field.bits)

    def _by_figure(self) -> Iterator[_Choice]:
        """A list whose description draws an item."""
        drawn = self._catalogue.within_description(self._field, self._part) if self._is_list else []
        yield from (_Choice(part.top, at=part.structure.at) for part in drawn[:1])

    def _by_description(self) -> Iterator[_Choice]:
        field, catalogue = self._field, self._catalogue
        is_any_value = (
            self._noun in VAGUE_NOUNS and not self._part.general and self._part.is_general
        )
        if field.bits or self._noun == "address" or (is_any_value and self._part.cases):
            return
        for found in patterns.LIST_OF.finditer(self._description):
            phrase = patterns.PREPOSITION.split(found[1])[0]
            for match in catalogue.mentioned(phrase, self._part):
                if words_of(phrase)[-1:] == ("address",) and match.part.noun != "address":
                    continue  # "a series of lamp addresses" holds no lamps
                is_sure = match.likeness == Likeness.SAME and self._is_list
                if match.part.noun in VAGUE_NOUNS and not is_sure:
                    continue
                if match.part.length and (match.is_plural or self._is_list):
                    if match.part.is_general or (
                        match.likeness == Likeness.SAME and match.part.noun not in ITEM_NOUNS
                    ):
                        yield _Choice(match.part, is_list=True)
                    break
        for found in patterns.ENCODED_AS.finditer(self._description):
            matches = catalogue.mentioned(found[1], self._part)
            yield from (_Choice(x.part) for x in matches if x.likeness == Likeness.SAME)
        if not is_any_value and (self._is_list or patterns.OF_FORMAT.search(self._description)):
            for kind, number in patterns.CITATION.findall(self._description):
                cited = catalogue.cited(self._part, kind, number)
                if len(cited) == 1 and not cited[0].general:
                    yield _Choice(cited[0])

    def _by_noun(self) -> Iterator[_Choice]:
        """ "Lamp Options" are the nearest options, or else the document's TLVs."""
        if self._noun not in ITEM_NOUNS or not (self._is_list or self._noun == "tlv"):
            return
        general = "subtlv" if self._noun.startswith("sub") else "tlv"
        plain = self._noun.removeprefix("sub")
        for noun in dict.fromkeys((self._noun, general, plain, "tlv")):
            matches = (x for x in self._catalogue.named((noun,)) if not x.part.general)
            usable = (
                x for x in matches if x.part.is_general and (x.part.length or noun == self._noun)
            )
            is_other = noun != self._noun and self._noun != "subtlv"
            if best := self._best(
                x for x in usable if not is_other or x.part is not self._part.top
            ):
                yield _Choice(best.part, doubt=_BY_NOUN)
        following = self._catalogue.at(self._part.prose, "section", self._part.layout.section)
        for part in following:
            is_other = part.order > self._part.order and part.top is not self._part.top
            if is_other and part.top.length and part.top.is_general:
                yield _Choice(part.top, doubt=_BY_NOUN)


def _header_bits(part: Part) -> int | None:
    fields = part.structure.fields
    return fixed_bits(fields[:-1] if part.cases and fields[-1].is_variable else fields)


def _bits_from(first: str | None, fields: list[ProtocolField]) -> int:
    return fixed_bits(dropwhile(lambda field: field.id != first, fields)) or 0


def _header_alone(part: Part, catalogue: Catalogue) -> Part:
    """A copy of a header for where it stands with no body, so that its length measures nothing."""
    if not part.cases and not part.length:
        return part
    name = f"{part.structure.id}_alone"
    if name not in catalogue.parts:
        fields = [deepcopy(each) for each in part.structure.fields if not each.is_variable]
        whole = part.length
        bodies = (takewhile(lambda x: fixed_bits([x]), case.own) for case in part.cases)
        most = max((fixed_bits(each) or 0 for each in bodies), default=0)
        for each in fields:
            if whole and each.id == whole.id and (measure := each.measures):
                bits = _bits_from(measure.first, fields) + most - measure.added_bits
                each.constant = -(-bits // measure.unit_bits)
                each.assumed = [_NO_BODY]
            each.measures = each.checksum = None
        copy: Structure = replace(part.structure, id=name, fields=fields, assumed=[])
        alone = catalogue.add(copy, part)
        alone.is_complete = True
        return alone
    return catalogue.parts[name]
