"""The last resort: a sentence close to the figure that names a field without being about it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from string import digits

from .._names import is_coined, is_spare, spellings, without_index
from ._paragraphs import Paragraph
from ._terms import Cue, Term

_MOST_WORDS = 6
_REACH = 60
_CLOSE = 25
_BESIDE = 8
_SMALLEST_SERIES = 8
_MOST_NAMES = 30
_HEADER_FIELDS = 3
_IS = r"(?: ?= ?| is | of | value (?:is |of )?| )"
_TYPE = re.compile(r"(?i)(?:(?:message|sub|TLV|option)[- ]?)?type")
_A_TYPE_CODE = re.compile(rf"(?i)\b(?:type|code point)(?: of the [\w -]{{1,40}}?)?{_IS}\(?\d")
_A_LENGTH = re.compile(rf"(?i)\blength{_IS}\d|\b(?:octets|bytes) (?:in length|long)\b")
_STATEMENT = r"^(?!If |When |.* not |.* is shown ).*?"
_SPARE_BITS = re.compile(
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
                for number, sentence in enumerate(paragraph.sentences):
                    if pattern.search(sentence.text):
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

    def _searches(self, name: str) -> Iterator[tuple[re.Pattern[str], Sequence[Paragraph]]]:
        """The less a word is marked as a name, the likelier it is used in passing."""
        if not name or is_spare(name):
            yield _SPARE_BITS, self._prose
        close = [paragraph for paragraph in self._free if self._distance(paragraph) <= _CLOSE]
        before = [paragraph for paragraph in close if paragraph.lines.start < self._figure.start]
        # The sentence that introduces a message often gives its type and length.
        if name in self._names[:_HEADER_FIELDS]:
            if _TYPE.fullmatch(name):
                yield _A_TYPE_CODE, close
            elif name.lower() == "length":
                yield _A_LENGTH, close
            elif name.isdecimal() and name != "0":
                yield re.compile(rf"(?i)\btype{_IS}{name}\b"), self._free
        # Of cells such as B_1 ... B_54, the text names only a few.
        if (stem := name.rstrip(digits)) != name and self._series[stem] >= _SMALLEST_SERIES:
            member = rf"\b{re.escape(stem)}\d" if stem else r"\b[Bb]its \d+ ?(?:through|to|-) ?\d"
            yield re.compile(member), close
        forms = [without_index(form) for form in spellings(name)]
        phrases = {form: phrase for form in forms if (phrase := _phrase(form))}
        if not phrases:
            return
        # "Length" in "the Payload Length field" is part of another name.
        named = rf"(?<![\w-])(?:{'|'.join(phrases.values())})(?!\w)"
        marked = (
            rf"""(?:(?<=["'(])|(?:^|\b[a-z]+,? |\b(?:The|An?|If|When) |[,;(] ?)){named}"""
            r"""(?:["')]|[- ](?i:field|bit|flag)s?\b| ?=)"""
        )
        yield re.compile(marked), self._free
        # A flag may be named only inside the entry of the field that holds it.
        yield re.compile(rf"\({named}\)"), self._prose
        yield re.compile(rf"\b(?i:field|bit|flag) {named}(?![- ][A-Z][a-z])"), self._free
        if words := [phrase for form, phrase in phrases.items() if len(form) > 1]:
            opening = r"^(?:(?:The|An?|Each) (?:\d+[- ]\w+ |optional )?)?"
            yield re.compile(rf"{opening}(?:{'|'.join(words)})s?\b(?! [A-Z][a-z])"), close
        # The text before a figure says what a message is made of; that after it, how it is used.
        if coined := [phrase for form, phrase in phrases.items() if is_coined(form)]:
            yield re.compile(rf"{_STATEMENT}(?<![\w-])(?:{'|'.join(coined)})s?(?![\w-])"), before
        # "See [1] for the meaning of A, B and C" explains each of them.
        if others := self._other_names(name):
            joint = r"(?:,? and |, )(?:the )?"
            pair = rf"{named}{joint}(?:{others})\b|\b(?:{others}){joint}{named}"
            yield re.compile(rf"^(?=.*?, .*?(?:, | and )|.*? and [A-Z]).*?(?:{pair})"), close
        # The text right beside a figure may walk through it, and spell "Item 2 Len" out.
        words = re.findall(r"[^\W_]{2,}", forms[0].lower().removeprefix("optional "))
        if 1 < len(words) <= _MOST_WORDS and forms[0][0].isalpha():
            spelled = r"[-_/ ]?".join(rf"{word.removesuffix('s')}[a-z]{{0,7}}" for word in words)
            beside = [paragraph for paragraph in close if self._distance(paragraph) <= _BESIDE]
            yield re.compile(rf"{_STATEMENT}\b(?i:{spelled})\b"), beside

    def _other_names(self, name: str) -> str:
        """A pattern for the names of the figure's other fields."""
        others = [other for other in dict.fromkeys(self._names) if other != name]
        return "|".join(filter(None, map(_phrase, others[:_MOST_NAMES])))


def _phrase(form: str) -> str | None:
    words = re.findall(r"[^\W_]+", form)
    if not words or not words[0][0].isalpha() or len(words) > _MOST_WORDS:
        return None
    phrase = r"[-_/ ]{0,2}".join(words)
    return phrase if len(phrase) == 1 or (len(words) == 1 and form.isupper()) else f"(?i:{phrase})"
