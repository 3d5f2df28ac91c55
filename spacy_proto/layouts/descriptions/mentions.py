"""The last resort: a sentence close to the figure that names a field without being about it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from string import digits

from ..common.letters import squeezed
from ..common.names import is_distinctive_name, spellings, without_index
from ..field_roles import Role, role_of
from .paragraphs import Paragraph
from .terms import Cue, Term

_MOST_WORDS = 6
_REACH = 60
_CLOSE = 25
_BESIDE = 8
_SMALLEST_SERIES = 8
_MOST_NAMES = 30
_HEADER_FIELDS = 3
_IS = r"(?: ?= ?| is | of | value (?:is |of )?| )"
_TYPE = re.compile(r"(?i)(?:(?:message|sub|TLV|option)[- ]?)?type")
_A_TYPE_CODE = rf"(?i)\b(?:type|code point)(?: of the [\w -]{{1,40}}?)?{_IS}\(?\d"
_A_LENGTH = rf"(?i)\blength{_IS}\d|\b(?:octets|bytes) (?:in length|long)\b"
_STATEMENT = r"^(?!If |When |.* not |.* is shown ).*?"
_SPARE_BITS = (
    r"(?i)\b(?:reserved|unused|unassigned|undefined|remaining|other)\b.{0,20}\b(?:bits|flags)\b"
    r".{0,80}\b(?:zero|0|ignored|reserved)\b"
    r"|\b(?:bits|flags)\b.{0,40}\bare (?:\w+ )?(?:reserved|unused)"
)


class Mentions:
    """The prose of a figure's section. `entries` are the lines that explain its other fields."""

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

    def find(self, name: str) -> Term | None:
        """The plainest kind of mention, and of those the nearest."""
        for pattern, paragraphs in self._searches(name):
            for paragraph in paragraphs:
                if (number := _first_with(pattern, paragraph)) is not None:
                    return Term(Cue.MENTION, paragraph, number)
        return None

    def _distance(self, paragraph: Paragraph) -> int:
        return max(
            paragraph.lines.start - self._figure.stop, self._figure.start - paragraph.lines.stop
        )

    @cached_property
    def _free(self) -> list[Paragraph]:
        """What is in no other field's entry, and does not introduce the next figure."""
        return [
            paragraph
            for paragraph in self._prose
            if not any(paragraph.lines.start in entry for entry in self._entries)
            and not (paragraph.leads_in and paragraph.lines.start > self._figure.start)
        ]

    @cached_property
    def _close(self) -> list[Paragraph]:
        return [paragraph for paragraph in self._free if self._distance(paragraph) <= _CLOSE]

    def _searches(self, name: str) -> Iterator[tuple[str, Sequence[Paragraph]]]:
        """The less a word is marked as a name, the likelier it is used in passing.

        Compiling takes longer than searching, so a pattern goes only with paragraphs that have
        the letters it needs. Mostly there are none.
        """
        if not name or role_of(name) is Role.RESERVED:
            yield _SPARE_BITS, _holding(self._prose, ["bits", "flags"])
        close = self._close
        # The sentence that introduces a message often gives its type and length.
        if name in self._names[:_HEADER_FIELDS]:
            if _TYPE.fullmatch(name):
                yield _A_TYPE_CODE, close
            elif name.lower() == "length":
                yield _A_LENGTH, close
            elif name.isdecimal() and name != "0":
                yield rf"(?i)\btype{_IS}{name}\b", _holding(self._free, [name])
        # Of cells such as B_1 ... B_54, the text names only a few.
        if (stem := name.rstrip(digits)) != name and self._series[stem] >= _SMALLEST_SERIES:
            member = rf"\b{re.escape(stem)}\d" if stem else r"\b[Bb]its \d+ ?(?:through|to|-) ?\d"
            yield member, close
        forms = [without_index(form) for form in spellings(name)]
        phrases = {form: phrase for form in forms if (phrase := _phrase(form))}
        if not phrases:
            return
        anyhow = rf"\b(?:{'|'.join(phrases.values())})s?\b"
        naming = [
            each for each in _holding(self._prose, phrases) if _first_with(anyhow, each) is not None
        ]
        if naming:
            yield from self._searches_by_name(name, phrases, naming)
        # The text right beside a figure may walk through it, and spell "Item 2 Len" out.
        words = re.findall(r"[^\W_]{2,}", forms[0].lower().removeprefix("optional "))
        if 1 < len(words) <= _MOST_WORDS and forms[0][0].isalpha():
            stems = [word.removesuffix("s") for word in words]
            beside = [paragraph for paragraph in close if self._distance(paragraph) <= _BESIDE]
            for stem in stems:
                beside = _holding(beside, [stem])
            spelled = r"[-_/ ]?".join(rf"{stem}[a-z]{{0,7}}" for stem in stems)
            yield rf"{_STATEMENT}\b(?i:{spelled})\b", beside

    def _searches_by_name(
        self, name: str, phrases: Mapping[str, str], prose: Sequence[Paragraph]
    ) -> Iterator[tuple[str, Sequence[Paragraph]]]:
        """`phrases` has a pattern for each form of the name, and `prose` has one of them."""
        free = [paragraph for paragraph in prose if paragraph in self._free]
        close = [paragraph for paragraph in prose if paragraph in self._close]
        # "Length" in "the Payload Length field" is part of another name.
        named = rf"(?<![\w-])(?:{'|'.join(phrases.values())})(?!\w)"
        marked = (
            rf"""(?:(?<=["'(])|(?:^|\b[a-z]+,? |\b(?:The|An?|If|When) |[,;(] ?)){named}"""
            r"""(?:["')]|[- ](?i:field|bit|flag)s?\b| ?=)"""
        )
        yield marked, free
        # A flag may be named only inside the entry of the field that holds it.
        yield rf"\({named}\)", prose
        after_noun = [f"{noun} {form}" for noun in ("field", "bit", "flag") for form in phrases]
        yield rf"\b(?i:field|bit|flag) {named}(?![- ][A-Z][a-z])", _holding(free, after_noun)
        if words := [phrase for form, phrase in phrases.items() if len(form) > 1]:
            opening = r"^(?:(?:The|An?|Each) (?:\d+[- ]\w+ |optional )?)?"
            yield rf"{opening}(?:{'|'.join(words)})s?\b(?! [A-Z][a-z])", close
        # The text before a figure says what a message is made of; that after it, how it is used.
        if coined := [phrase for form, phrase in phrases.items() if is_distinctive_name(form)]:
            before = [each for each in close if each.lines.start < self._figure.start]
            yield rf"{_STATEMENT}(?<![\w-])(?:{'|'.join(coined)})s?(?![\w-])", before
        # "See [1] for the meaning of A, B and C" explains each of them.
        if others := self._other_names(name, close):
            joint = r"(?:,? and |, )(?:the )?"
            pair = rf"{named}{joint}(?:{others})\b|\b(?:{others}){joint}{named}"
            yield rf"^(?=.*?, .*?(?:, | and )|.*? and [A-Z]).*?(?:{pair})", close

    def _other_names(self, name: str, prose: Sequence[Paragraph]) -> str:
        """A pattern for those names of the figure's other fields that the prose may have."""
        others = [other for other in dict.fromkeys(self._names) if other != name]
        present = [other for other in others[:_MOST_NAMES] if _holding(prose, [other])]
        return "|".join(filter(None, map(_phrase, present)))


def _first_with(pattern: str, paragraph: Paragraph) -> int | None:
    """The number of the first sentence that has a match."""
    numbered = enumerate(paragraph.sentences)
    return next((number for number, each in numbered if re.search(pattern, each.text)), None)


def _holding(prose: Sequence[Paragraph], phrases: Iterable[str]) -> list[Paragraph]:
    """The paragraphs that have the letters of any of the phrases."""
    keys = [squeezed(phrase) for phrase in phrases] if prose else []
    return [each for each in prose if any(map(each.letters.__contains__, keys))]


def _phrase(form: str) -> str | None:
    words = re.findall(r"[^\W_]+", form)
    if not words or not words[0][0].isalpha() or len(words) > _MOST_WORDS:
        return None
    phrase = r"[-_/ ]{0,2}".join(words)
    return phrase if len(phrase) == 1 or (len(words) == 1 and form.isupper()) else f"(?i:{phrase})"
