"""The last resort: a sentence close to the figure that names a field without being about it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from string import digits

from spacy_proto.text.patterns import WORD

from ..common.letters import squeezed
from ..common.names import is_distinctive_name, spellings, split_index, without_index
from ..field_roles import Role, has_own_name, is_code, is_length_of_whole, role_of
from . import patterns
from .paragraphs import Paragraph
from .terms import Cue, Term

_MOST_WORDS = 6
_REACH = 60
_CLOSE = 25
_BESIDE = 8
_SMALLEST_SERIES = 8
_MOST_NAMES = 30
_HEADER_FIELDS = 3

_Search = tuple[str | re.Pattern[str], Sequence[Paragraph]]  # what to look for, and where


class Mentions:
    """Searches the prose of a figure's section. `entries` are the lines on its other fields."""

    def __init__(
        self,
        figure: range,
        names: Sequence[str],
        prose: Sequence[Paragraph],
        entries: Sequence[range],
    ) -> None:
        self._figure = figure
        self._names = names
        self._series = Counter(name.rstrip(digits) for name in set(names) if name[-1:].isdecimal())
        # An entry that runs up to the figure is about it.
        self._entries = [entry for entry in entries if entry.stop != figure.start]
        self._prose = sorted((p for p in prose if self._distance(p) <= _REACH), key=self._distance)

    def find(self, name: str, bits: int | None) -> Term | None:
        """Find the plainest kind of mention of a field, and of those the nearest."""
        for pattern, paragraphs in chain(self._searches(name), self._indirect_searches(name, bits)):
            for paragraph in paragraphs:
                if (number := _first_sentence(pattern, paragraph)) is not None:
                    return Term(Cue.MENTION, paragraph, number)
        return None

    def _distance(self, paragraph: Paragraph) -> int:
        lines = paragraph.lines
        return max(lines.start - self._figure.stop, self._figure.start - lines.stop)

    @cached_property
    def _unclaimed(self) -> list[Paragraph]:
        """The paragraphs that are in no other field's entry, and introduce no later figure."""
        return [
            paragraph
            for paragraph in self._prose
            if not any(paragraph.lines.start in entry for entry in self._entries)
            and not (paragraph.leads_in and paragraph.lines.start > self._figure.start)
        ]

    @cached_property
    def close(self) -> list[Paragraph]:
        return [paragraph for paragraph in self._unclaimed if self._distance(paragraph) <= _CLOSE]

    def _searches(self, name: str) -> Iterator[_Search]:
        """Yield patterns for a name, the surest first, each with the paragraphs to search.

        Compiling takes longer than searching, so a pattern goes only with paragraphs that have the
        letters it needs. Mostly there are none.
        """
        if not name or role_of(name) is Role.RESERVED:
            yield patterns.SPARE_BITS, _with_letters_of(self._prose, ["bits", "flags"])
        close = self.close
        # The sentence that introduces a message often gives its type and length.
        if name in self._names[:_HEADER_FIELDS]:
            if patterns.NAME_OF_TYPE.fullmatch(name):
                yield patterns.TYPE_CODE, close
            elif name.lower() == "length":
                yield patterns.STATED_LENGTH, close
            elif name.isdecimal() and name != "0":
                yield patterns.TYPE_NUMBER.format(name), _with_letters_of(self._unclaimed, [name])
        # Of cells such as B_1 ... B_54, the text names only a few.
        if (stem := name.rstrip(digits)) != name and self._series[stem] >= _SMALLEST_SERIES:
            member = rf"\b{re.escape(stem)}\d" if stem else patterns.RANGE_OF_BITS
            yield member, close
        forms = [without_index(form) for form in spellings(name)]
        phrases = {form: phrase for form in forms if (phrase := _name_pattern(form))}
        if not phrases:
            return
        any_form = rf"\b(?:{'|'.join(phrases.values())})s?\b"
        likely = _with_letters_of(self._prose, phrases)
        if naming := [each for each in likely if _first_sentence(any_form, each) is not None]:
            yield from self._searches_by_name(name, phrases, naming)
        # The text right beside a figure may walk through it, and spell "Item 2 Len" out.
        words = patterns.LONGER_WORD.findall(forms[0].lower().removeprefix("optional "))
        if 1 < len(words) <= _MOST_WORDS and forms[0][0].isalpha():
            stems = [word.removesuffix("s") for word in words]
            beside = [paragraph for paragraph in close if self._distance(paragraph) <= _BESIDE]
            for stem in stems:
                beside = _with_letters_of(beside, [stem])
            spelled = r"[-_/ ]?".join(rf"{stem}[a-z]{{0,7}}" for stem in stems)
            yield patterns.IN_STATEMENT.format(rf"\b(?i:{spelled})\b"), beside

    def _indirect_searches(self, name: str, bits: int | None) -> Iterator[_Search]:
        """The searches for a field that the text knows by its size, or as a structure's value."""
        if not has_own_name(name):
            return
        words = [word for word in WORD.findall(name.lower()) if word.isalpha() and len(word) > 2]
        if bits and words and (naming := _with_letters_of(self._prose, words)):
            size = f"{bits}[- ]bit" + ("" if bits % 8 else f"|{bits // 8}[- ](?:octet|byte)")
            sized = [
                each for each in naming if str(bits) in each.text or str(bits // 8) in each.text
            ]
            yield patterns.SIZE_THEN_WORD.format(size=size, words="|".join(words)), sized
        if self._values == {split_index(name)[0]}:
            yield patterns.WHAT_IT_CARRIES, self.close

    @cached_property
    def _values(self) -> set[str]:
        """The names of the fields that are no part of a header of type and length."""
        header = {name for name in self._names[:_HEADER_FIELDS] if is_code(name)}
        named = (
            name for name in self._names if has_own_name(name) and not is_length_of_whole(name)
        )
        return {
            split_index(name)[0] for name in named if name not in header or split_index(name)[1]
        }

    def _searches_by_name(
        self, name: str, phrases: Mapping[str, str], prose: Sequence[Paragraph]
    ) -> Iterator[_Search]:
        """The searches for the name itself. `phrases` has a pattern for each of its forms."""
        unclaimed = [paragraph for paragraph in prose if paragraph in self._unclaimed]
        close = [paragraph for paragraph in prose if paragraph in self.close]
        # "Length" in "the Payload Length field" is part of another name.
        named = rf"(?<![\w-])(?:{'|'.join(phrases.values())})(?!\w)"
        yield patterns.MARKED_AS_NAME.format(named), unclaimed
        # A flag may be named only inside the entry of the field that holds it.
        yield rf"\({named}\)", prose
        after_noun = [f"{noun} {form}" for noun in ("field", "bit", "flag") for form in phrases]
        yield patterns.AFTER_NOUN.format(named), _with_letters_of(unclaimed, after_noun)
        if words := [phrase for form, phrase in phrases.items() if len(form) > 1]:
            yield patterns.OPENS_SENTENCE.format("|".join(words)), close
        # The text before a figure says what a message is made of; that after it, how it is used.
        if distinctive := [phrase for form, phrase in phrases.items() if is_distinctive_name(form)]:
            before = [each for each in close if each.lines.start < self._figure.start]
            any_form = rf"(?<![\w-])(?:{'|'.join(distinctive)})s?(?![\w-])"
            yield patterns.IN_STATEMENT.format(any_form), before
            yield patterns.SUBJECT_OF_CLAUSE.format("|".join(distinctive)), close
        # "See [1] for the meaning of A, B and C" explains each of them.
        if others := self._other_names(name, close):
            yield patterns.LISTED_WITH_OTHERS.format(name=named, others=others), close

    def _other_names(self, name: str, prose: Sequence[Paragraph]) -> str:
        """A pattern for those names of the figure's other fields that the prose may have."""
        others = [other for other in dict.fromkeys(self._names) if other != name]
        present = [other for other in others[:_MOST_NAMES] if _with_letters_of(prose, [other])]
        return "|".join(filter(None, map(_name_pattern, present)))


def _first_sentence(pattern: str | re.Pattern[str], paragraph: Paragraph) -> int | None:
    """The number of the first sentence that has a match."""
    numbered = enumerate(paragraph.sentences)
    return next((number for number, each in numbered if re.search(pattern, each.text)), None)


def _with_letters_of(prose: Sequence[Paragraph], phrases: Iterable[str]) -> list[Paragraph]:
    """The paragraphs that have the letters of any of the phrases."""
    keys = [squeezed(phrase) for phrase in phrases] if prose else []
    return [each for each in prose if any(map(each.letters.__contains__, keys))]


def _name_pattern(form: str) -> str | None:
    words = WORD.findall(form)
    if not words or not words[0][0].isalpha() or len(words) > _MOST_WORDS:
        return None
    phrase = r"[-_/ ]{0,2}".join(words)
    return phrase if len(phrase) == 1 or (len(words) == 1 and form.isupper()) else f"(?i:{phrase})"
