"""Finds the fields that a phrase names, and the places where a text names a field."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from spacy_proto.layouts.common.names import (
    name_key,
    resemblance,
    spellings,
    split_index,
    without_index,
)
from spacy_proto.model.layout import Field
from spacy_proto.text.patterns import WORD

from . import patterns

# Fields are compared in pairs, so a figure with more, which no real one has, is left alone.
MOST_FIELDS = 200
_LONGEST_NAME = 120
_LIKELY = 0.6
SURE = 0.9  # a resemblance that is as good as the same name
_HEAD = 50  # characters in which a description names its field
_HEAD_WORDS = 6
_MOST_WORDS = 8
NO_NAME = r"(?!)"  # matches nothing


@lru_cache(maxsize=1024)
def bare_name(phrase: str) -> str:
    """Strip a phrase to the name in it: "the optional 'Stamp' field" gives "Stamp"."""
    words = " ".join(patterns.QUOTE.sub(" ", phrase[:_LONGEST_NAME]).split())
    return patterns.AFTER_NAME.sub("", patterns.BEFORE_NAME.sub("", words))


def singular(name: str) -> str:
    return patterns.PLURAL.sub("", patterns.ENDING_IES.sub("y", name))


def names_listed(phrase: str) -> list[str]:
    """The names in a phrase such as "the Type, Length and Value fields"."""
    return [name for part in patterns.BETWEEN_NAMES.split(phrase)[::2] if (name := bare_name(part))]


@lru_cache(maxsize=4096)
def name_forms(name: str) -> tuple[str, ...]:
    """What the text may call a field: "Hop Count (HC)" is also "Hop Count" and "HC"."""
    name = name[:_LONGEST_NAME]
    unindexed = split_index(name)[0]
    names = (name, *spellings(name), *spellings(unindexed), name.strip("[]()"))
    return tuple(dict.fromkeys(form for each in names if (form := bare_name(each))))


def field_named(phrase: str, fields: Sequence[Field], among: Iterable[int]) -> int | None:
    """The index of the first field, of those `among`, that has this very name."""
    key = name_key(bare_name(phrase)).lower()
    hits = (i for i in among if any(name_key(f).lower() == key for f in name_forms(fields[i].name)))
    return next(hits, None)


def field_meant(
    phrase: str, fields: Sequence[Field], among: Sequence[int], least: float = _LIKELY
) -> int | None:
    """The field of that name, or else the one whose name is clearly the most like it."""
    if (index := field_named(phrase, fields, among)) is not None:
        return index
    phrase = singular(bare_name(phrase))
    scores = {index: _likeness(phrase, fields[index].name) for index in among}
    best = max(scores.values(), default=0.0)
    leaders = [index for index, score in scores.items() if score == best]
    is_clear = len({split_index(fields[index].name)[0] for index in leaders}) == 1
    return leaders[0] if best >= least and is_clear else None


@lru_cache(maxsize=256)
def is_headed_by(description: str, name: str) -> bool:
    """Whether a description is the field's own, and no sentence that mentions it by the way."""
    words = bare_name(patterns.END_OF_HEAD.split(description[:_LONGEST_NAME])[0]).split()
    heads = (" ".join(words[:count]) for count in range(1, _HEAD_WORDS + 1))
    subject = patterns.END_OF_SUBJECT.split(description[:_HEAD])[0]
    is_subject = bool(name_pattern(bare_name(name)).search(" ".join(WORD.findall(subject))))
    return is_subject or any(_likeness(head, name) >= SURE for head in heads)


@lru_cache(maxsize=4096)
def _likeness(phrase: str, name: str) -> float:
    names = [singular(form) for form in name_forms(name)]
    if any(name_key(form) == name_key(phrase) for form in names):
        return 1.0
    scores = (max(resemblance(form, phrase), resemblance(phrase, form)) for form in names)
    return max(scores, default=0.0)


@lru_cache(maxsize=1024)
def name_pattern(name: str) -> re.Pattern[str]:
    """A pattern for any spelling of a name. A short name must match in case, to be no word."""
    phrases = []
    for form in dict.fromkeys(s for full in spellings(name) for s in (full, without_index(full))):
        words = WORD.findall(form)
        if 0 < len(words) <= _MOST_WORDS and not "".join(words).isdecimal():
            phrase = r"[\W_]{0,2}".join(words)
            phrases.append(phrase if len(phrase) <= 2 else f"(?i:{phrase}(?:e?s)?)")
    return re.compile(rf"(?<![\w-])(?:{'|'.join(phrases)})(?!\w)" if phrases else NO_NAME)


def mentions(text: str, fields: Sequence[Field]) -> Iterator[tuple[str, re.Match[str]]]:
    """Find the fields' names. "Door Type" is no mention of Type if the figure has both."""
    names = dict.fromkeys(without_index(field.name) for field in fields)
    hits = [(name, found) for name in names for found in name_pattern(name).finditer(text)]
    spans = {found.span() for _, found in hits}
    for name, found in hits:
        if not any(a <= found.start() and found.end() <= b for a, b in spans - {found.span()}):
            yield name, found


def is_body(field: Field) -> bool:
    """Whether a field is a variable "Value" or "Data", which stands for all after a header."""
    return field.bits is None and bool(patterns.BODY_NAME.search(field.name))
