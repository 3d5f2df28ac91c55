"""Finding the fields that a phrase speaks of: "the Type, Length and Value fields"."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from spacy_proto.layouts.common.names import name_key, resemblance, spellings, split_index
from spacy_proto.model.layout import Field

# Fields are compared in pairs, so a figure with more, which no real one has, is left alone.
MOST_FIELDS = 200
_LONGEST_NAME = 120
_LEAD = re.compile(
    r"(?i)^(?:(?:the|an?|this|these|its|any|all|both|of|following|subsequent|optional|included"
    r"|entire|whole|variable(?:[- ]length)?|enclosed|\w+-(?:octet|byte|bit)) )+"
)
_TAIL = re.compile(r"(?i)(?: (?:fields?|itself|themselves|octets?|bytes?|portion|part))+$")
_SEPARATOR = re.compile(r"(?i),? (?:and|or|nor|plus|as well as|\+|&) |, ")
_PLURAL = re.compile(r"(?i)\(e?s\)|(?<=ss)es\b|(?<=x)es\b|(?<=[^\Ws])s\b")
_LIKELY = 0.6
SURE = 0.9
_HEAD = 50  # characters in which a description names its field
_HEAD_WORDS = 6


@lru_cache(maxsize=1024)
def bare(phrase: str) -> str:
    """Without quotes, articles and "field"."""
    words = " ".join(re.sub(r"[\"`<>*]|(?<!\w)'|'(?!s\b)", " ", phrase[:_LONGEST_NAME]).split())
    return _TAIL.sub("", _LEAD.sub("", words))


def singular(name: str) -> str:
    return _PLURAL.sub("", re.sub(r"ies\b", "y", name))


def listed(phrase: str) -> list[str]:
    return [name for part in _SEPARATOR.split(phrase) if (name := bare(part))]


@lru_cache(maxsize=4096)
def forms(name: str) -> tuple[str, ...]:
    """What the text may call a field."""
    name = name[:_LONGEST_NAME]
    unindexed = split_index(name)[0]
    names = (name, *spellings(name), *spellings(unindexed), name.strip("[]()"))
    return tuple(dict.fromkeys(form for each in names if (form := bare(each))))


def named(phrase: str, fields: Sequence[Field], among: Iterable[int]) -> int | None:
    """The first of some fields that has this very name."""
    key = name_key(bare(phrase)).lower()
    hits = (i for i in among if any(name_key(f).lower() == key for f in forms(fields[i].name)))
    return next(hits, None)


def meant(
    phrase: str, fields: Sequence[Field], among: Sequence[int], least: float = _LIKELY
) -> int | None:
    """The field of that name, or else the one whose name is clearly the most like it."""
    if (index := named(phrase, fields, among)) is not None:
        return index
    phrase = singular(bare(phrase))
    scores = {index: _likeness(phrase, fields[index].name) for index in among}
    best = max(scores.values(), default=0.0)
    leaders = [index for index, score in scores.items() if score == best]
    is_clear = len({split_index(fields[index].name)[0] for index in leaders}) == 1
    return leaders[0] if best >= least and is_clear else None


def occurs(name: str, text: str) -> bool:
    words = f" {_spaced(text)} "
    return any(f" {spaced} " in words for form in forms(name) if (spaced := _spaced(form)))


def is_headed_by(description: str, name: str) -> bool:
    """Whether a description is the field's own, and no sentence that mentions it by the way."""
    words = bare(re.split(r"[:(]| -", description[:_LONGEST_NAME])[0]).split()
    heads = (" ".join(words[:count]) for count in range(1, _HEAD_WORDS + 1))
    subject = re.split(r" (?:is|are|contains) ", description[:_HEAD])[0]
    return occurs(name, subject) or any(_likeness(head, name) >= SURE for head in heads)


def _spaced(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


@lru_cache(maxsize=4096)
def _likeness(phrase: str, name: str) -> float:
    names = [singular(form) for form in forms(name)]
    if any(name_key(form) == name_key(phrase) for form in names):
        return 1.0
    return max(
        (max(resemblance(form, phrase), resemblance(phrase, form)) for form in names), default=0.0
    )
