"""Which fields a phrase names, and which test on fields a condition makes."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy_proto.layouts.common.names import name_key, resemblance, spellings
from spacy_proto.layouts.common.octets import OctetIndex
from spacy_proto.layouts.common.placed import FieldSource
from spacy_proto.model.layout import Field
from spacy_proto.text.numerals import read_numeral

from ..patterns import BETWEEN_NAMES, QUOTE
from . import patterns

_LONGEST_PHRASE = 240
_LONGEST_NAME = 5  # in parts between "and" and commas
_MOST_NAMESAKES = 8
_MOST_COMPARED = 64  # fields
_LEAST_RESEMBLANCE = 0.66

_VALUE_WORDS = {"false": "0", "true": "1"}


class ValueTest(NamedTuple):
    """A condition that holds if any of the fields at `indexes` has the value."""

    indexes: frozenset[int]
    value: int


class FieldPhrases:
    """Resolves phrases to one layout's fields. `owners` are those that "this field" means."""

    def __init__(self, fields: Sequence[Field], evidence: Sequence[FieldSource]) -> None:
        self._fields = fields
        self._octets = OctetIndex([shown.octets for shown in evidence])
        self._named: dict[str, list[int]] = defaultdict(list)
        for index, (field, shown) in enumerate(zip(fields, evidence, strict=True)):
            name = field.name[:_LONGEST_PHRASE]
            names = [name, *spellings(patterns.REMARK_IN_NAME.sub("", name))]
            names += patterns.SHORT_NAME_IN_CELL.findall(shown.label[:_LONGEST_PHRASE])
            text = shown.passage.text if shown.passage and field.bits == 1 else ""
            if title := patterns.TITLE_OF_FLAG.match(text):
                names.append(title[1])
            for key in {_key(each) for each in names if each}:
                if len(self._named[key]) < _MOST_NAMESAKES:
                    self._named[key].append(index)

    def is_flag(self, index: int) -> bool:
        return self._fields[index].bits == 1

    def subject(self, before: str, owners: Sequence[int]) -> list[int]:
        """The fields that a text ends in, as "then the Stamp" does. The longest phrase wins."""
        before = before[-_LONGEST_PHRASE:].rstrip(" ,")
        starts = [start.end() for start in patterns.CLAUSE_START.finditer(before)]
        for phrase in (before[start:] for start in starts):
            if patterns.THIS_FIELD.fullmatch(phrase) or (not phrase and before[-1:] in ":"):
                return [index for index in owners if not self.is_flag(index)]
            if octets := patterns.OCTETS.fullmatch(phrase):
                return [index for run in self._octets.fields_in(octets[1]) for index in run]
            if found := self._fields_listed(phrase, are_flags=False):
                return found
        return self._field_shortened(before[starts[-1] :])

    def test(self, condition: str, owners: Sequence[int]) -> ValueTest | None:
        """Read a condition such as "if the S bit is set" as a test on fields."""
        condition = condition[:_LONGEST_PHRASE].strip(" ,")
        opening = patterns.OPENING_IF.match(condition)
        condition = condition[opening.end() if opening else 0 :]
        if restated := patterns.RESTATED.fullmatch(condition):
            condition = restated[1]
        test = self._comparison(condition, owners)
        if not test:
            tests = [self._comparison(part, owners) for part in patterns.OR.split(condition)]
            known = [each for each in tests if each]
            if len(known) == len(tests) and len({each.value for each in known}) == 1:
                indexes = frozenset(index for each in known for index in each.indexes)
                test = ValueTest(indexes, known[0].value)
        return self.opposite(test) if test and opening and opening["unless"] else test

    def opposite(self, test: ValueTest) -> ValueTest | None:
        """Negate a test. Only for a single flag is the result again a test for one value."""
        is_one_flag = len(test.indexes) == 1 and all(map(self.is_flag, test.indexes))
        return ValueTest(test.indexes, 1 - test.value) if is_one_flag else None

    def _comparison(self, text: str, owners: Sequence[int]) -> ValueTest | None:
        found = patterns.COMPARISON.fullmatch(text)
        if not found or patterns.OPERATOR.search(text):
            return None
        who = patterns.ANY_OF.sub("", patterns.BIT_POSITION.sub("", found["who"]).strip())
        if patterns.THIS_FLAG.fullmatch(who):
            indexes = list(owners) if len(owners) == 1 and self.is_flag(owners[0]) else []
        else:
            indexes = self._fields_listed(who, are_flags=True) or self._flag_by_initial(who)
        means_any = patterns.ANY_OF.match(found["who"]) or " or " in who
        if not indexes or (len(indexes) > 1 and not means_any):
            return None
        written = (found["value"] or ("1" if found["state"].lower() == "set" else "0")).lower()
        if patterns.MAYBE_BINARY.fullmatch(written):
            return None  # "10" may be two or ten
        value = read_numeral(_VALUE_WORDS.get(written, written), None)
        widths = [self._fields[index].bits for index in indexes]
        if value is None or any(bits and value.bit_length() > bits for bits in widths):
            return None
        if found["state"] and set(widths) != {1}:
            return None
        test = ValueTest(frozenset(indexes), value)
        return self.opposite(test) if found["negated"] else test

    def _fields_listed(self, phrase: str, are_flags: bool) -> list[int]:
        """The fields in "A, B and C", or none if an item is unknown. A name may hold "and"."""
        parts = BETWEEN_NAMES.split(phrase)
        indexes: list[int] = []
        start = 0
        while start < len(parts):
            for end in reversed(range(start, min(len(parts), start + 2 * _LONGEST_NAME), 2)):
                if found := self._field_named("".join(parts[start : end + 1]), are_flags):
                    break
            else:
                return []
            indexes += found
            start = end + 2
        return indexes

    def _field_named(self, phrase: str, is_tested: bool) -> list[int]:
        """The one field of this name. If a flag has it too, only a test means the flag."""
        forms = [phrase, patterns.BEFORE_NAME.sub("", QUOTE.sub("", phrase))]
        for _ in range(3):
            forms.append(patterns.AFTER_NAME.sub("", forms[-1]))
        for form in forms[1:]:
            if abbreviated := patterns.ABBREVIATED.fullmatch(form):
                forms += [abbreviated[1] or abbreviated[2], form.partition("(")[0]]
            elif " (" in form:
                forms.append(patterns.AFTER_NAME.sub("", spellings(form + " field")[0]))
        for name in filter(None, forms):
            found = self._named.get(_key(name), [])
            flags = [index for index in found if self.is_flag(index)]
            if not is_tested:
                found = [index for index in found if index not in flags]
            elif flags or patterns.ENDS_IN_FLAG.search(phrase):
                found = flags
            if len(found) == 1:
                return found
        return []

    def _field_shortened(self, phrase: str) -> list[int]:
        """The one field that "the ... field" names with a word left out."""
        if not phrase.endswith(" field") or len(self._fields) > _MOST_COMPARED:
            return []
        written = patterns.BEFORE_NAME.sub("", phrase.removesuffix(" field"))
        found = [
            index
            for index, field in enumerate(self._fields)
            if 1 < len(written.split()) < len(field.name.split())
            and resemblance(field.name[:_LONGEST_PHRASE], written) >= _LEAST_RESEMBLANCE
        ]
        return found if len(found) == 1 else []

    def _flag_by_initial(self, phrase: str) -> list[int]:
        """Find the flag drawn as "S" for "the Stamp Present bit"."""
        name = patterns.PRESENT_FLAG.fullmatch(phrase)
        return self._field_named(f"{name[1]} bit", is_tested=True) if name else []


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    """A name's key, in which "Downlink" equals the "DL" of a narrow cell."""
    return name_key(patterns.DIRECTION.sub(r"\1\2l", name))
