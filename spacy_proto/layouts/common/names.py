"""Telling whether a name in the text and a name in a drawing are the same."""

from collections.abc import Iterable
from functools import lru_cache

from . import patterns
from .letters import letters_of

_QUOTES = "\"'`<>*"
_SMALL_WORDS = frozenset({"of", "the", "for", "to", "and", "in", "field"})
# A field and its length, type or count are different fields.
_ATTRIBUTES = ("length", "type", "count")
_ORDINALS = {"first": "1", "second": "2", "third": "3", "last": "last"}
_LONGEST_NAME = 120
_SHORTEST_MISSPELT = 6
_SHORT_FORMS = {"#": "number", "no": "number", "nr": "number", "nb": "number", "id": "identifier"}


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name without case, punctuation and "field". One letter keeps its case: "A" is no "a"."""
    name = patterns.ARTICLE_OR_NOUN.sub("", name.strip()).strip(_QUOTES)
    key = letters_of(name).replace("_", "")
    return key.lower() if len(key) > 1 else key or name


@lru_cache(maxsize=4096)
def spellings(name: str) -> tuple[str, ...]:
    """The forms in which a name may be written: "Hop Count (HC)" gives "Hop Count" and "HC"."""
    found = patterns.REMARK.finditer(patterns.QUALIFYING_REMARK.sub("", name))
    remarks = [patterns.CALLED_AS.sub("", (each[1] or each[2] or "").strip()) for each in found]
    others = list(filter(patterns.OTHER_NAME.fullmatch, remarks))
    bare = " ".join(patterns.REMARK.sub(" ", name).split())
    if letter := patterns.REPEATED_LETTER.fullmatch(bare):
        others.append(letter[1])
    return tuple(filter(None, (bare, *others)))


@lru_cache(maxsize=4096)
def split_index(name: str) -> tuple[str, str | None]:
    """A name without its index, and the index: "Address [n]" gives "Address" and "n"."""
    name = name[:_LONGEST_NAME]
    if found := [*patterns.INDEX_IN_NAME.finditer(name)]:
        last = found[-1]
        return name[: last.start()] + name[last.end() :], last["bare"] or last["bracketed"]
    if ordinal := patterns.ORDINAL.match(name) or patterns.INNER_ORDINAL.search(name):
        word, stem = ordinal[1].lower(), name[: ordinal.start()] + name[ordinal.end() :]
        return stem, word[0] if word[0].isdecimal() else _ORDINALS.get(word, "n")
    return name, None


@lru_cache(maxsize=1024)
def without_index(name: str) -> str:
    """A name without an index at its very end: "Address 1" gives "Address"."""
    return patterns.TRAILING_INDEX.sub("", name) or name


@lru_cache(maxsize=1024)
def is_distinctive_name(name: str) -> bool:
    """Whether a name cannot be a plain word of prose: "Hop Count" and "TTL", but not "Type"."""
    return bool(patterns.DISTINCTIVE_NAME.search(name))


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    bare = patterns.ARTICLE_OR_NOUN.sub("", name).replace("'s ", " ")
    words = (word.lower() for word in patterns.WORD_OF_NAME.findall(bare))
    return tuple(_SHORT_FORMS.get(word, word) for word in words if word not in _SMALL_WORDS)


def initials_of(names: Iterable[str]) -> set[str]:
    """The first letters of the names' words. Names that share none have no `resemblance`."""
    # "y" may stand for "ies".
    return {word[0].replace("y", "i") for name in names for word in _words(name)}


@lru_cache(maxsize=4096)
def resemblance(drawn: str, written: str) -> float:
    """From 0 to 1: how surely a cell's label is a shortened or padded form of a written name."""
    ours, theirs = _words(drawn), _words(written)
    if not ours or not theirs or not any(word.isalpha() for word in ours):
        return 0.0
    if len(ours) == len(theirs) and all(map(_is_same_word, ours, theirs)):
        return 1.0
    if (*ours, "number") == theirs or (*theirs, "number") == ours:
        return 0.95
    initials = "".join(word[0] for word in theirs)
    if len(ours) == 1 and ours[0] == initials and theirs != ("flags",):
        return 0.9 if len(initials) > 1 else 0.5
    if len(theirs) == 1 and len(ours) > 1 and theirs[0] == "".join(word[0] for word in ours):
        return 0.8
    if len(ours) == 1 and len(ours[0]) == 1:
        is_flag = patterns.FLAG_WORD.search(written)
        return 0.5 if is_flag and initials.startswith(ours[0]) else 0.0
    if len(ours) < len(theirs) and _is_contraction("".join(ours), theirs):
        return 0.7 if len(ours) == 1 else 0.9
    shorter, longer = sorted((ours, theirs), key=len)
    if (attribute := _attribute(longer[-1])) and attribute not in map(_attribute, shorter):
        return 0.0
    remaining = iter(longer)
    if all(any(_is_same_word(word, other) for other in remaining) for word in shorter):
        share = len(shorter) / len(longer)
        if theirs[-len(ours) :] == ours and len(theirs) - len(ours) <= 2:
            # The text often qualifies a name: "the option's Type", "the TLV Length".
            return max(share, 0.8)
        if ours[-len(theirs) :] == theirs and len(ours) - len(theirs) == 1:
            return max(share, 0.6)
        return share if share > 0.3 else 0.0
    return 0.0


@lru_cache(maxsize=1024)
def _attribute(word: str) -> str | None:
    return next((each for each in _ATTRIBUTES if _is_same_word(word, each)), None)


def _is_same_word(first: str, second: str) -> bool:
    """Whether two words are equal but for a typo or an abbreviation, as in "Len" and "Rsvd"."""
    short, long = (first, second) if len(first) <= len(second) else (second, first)
    if short == long:
        return True
    if short.endswith("y") and long == f"{short[:-1]}ies":
        return True
    if len(short) < 3 or not short.isalpha() or short[0] != long[0]:
        return False
    if len(short) == len(long) >= _SHORTEST_MISSPELT:
        typos = sum(ours != theirs for ours, theirs in zip(short, long, strict=True))
        return typos == 1 or (typos == 2 and sorted(short) == sorted(long))
    letters = iter(long)
    drops_letters = set(short[2:]).isdisjoint("aeiou") or len(long) - len(short) == 1
    return long.startswith(short) or (drops_letters and all(letter in letters for letter in short))


def _is_contraction(short: str, words: tuple[str, ...]) -> bool:
    """Whether the beginnings of the words, run together, make the short name ("HLEN")."""
    ends = {0}
    for word in words:
        ends = {
            start + size
            for start in ends
            for size in range(1, len(word) + 1)
            if short.startswith(word[:size], start)
        }
        if not ends:
            return False
    return len(short) in ends
