"""Compares names word by word, so that "Src Addr" and "Hop Limt" find their aliases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from .. import patterns

_LONGEST_NAME = 200
_LONGEST_TERM = 60
_MOST_ALIASES = 40
_ABBREVIATION = 0.7
_LEAST_TYPO_RATIO = 0.82
# A description names its field, if at all, within so many words.
_OPENING_WORDS = 10
_LONGEST_PHRASE = 4
_CACHED_WORDS = 10_000


class Likeness(NamedTuple):
    """How a name and an alias agree, each from 0 to 1."""

    near: float = 0.0  # word for word, or as an acronym
    ending: float = 0.0  # the name ends with the alias: "Sender Timestamp"
    within: float = 0.0  # the name has all of the alias
    overlap: float = 0.0  # the share of words in common
    opening: float = 0.0  # the field's description opens with the alias: "M: More Fragments"


def words_of(text: str) -> list[str]:
    return patterns.NAME_WORD.findall(patterns.CAMEL_HUMP.sub(" ", text).casefold())


def key_of(name: str) -> str:
    """What spellings that differ only in case, spaces and punctuation have in common."""
    return "".join(words_of(name)) or name


@lru_cache(_CACHED_WORDS)
def _word_likeness(short: str, long: str) -> float:
    if long in (short, f"{short}s", f"{short}es"):
        return 1.0
    if len(short) < 3 or not (short + long).isalpha():
        return 0.0
    if len(long) - len(short) <= 2:
        ratio = SequenceMatcher(None, short, long).ratio()
        is_swap = len(short) > 3 and sorted(short) == sorted(long) and ratio >= 0.75
        if ratio >= _LEAST_TYPO_RATIO or is_swap:
            return ratio
    letters = iter(long)
    is_skeleton = not set(short[1:]) & set("aeiou") and all(each in letters for each in short)
    return _ABBREVIATION if is_skeleton or long.startswith(short) else 0.0


def _readings(name: str) -> list[list[str]]:
    """The words of "Cost #2 (CO)": all, those without its remark and number, and the remark."""
    bare = patterns.ITEM_NUMBER.sub("", patterns.BRACKETED.sub("", name).strip())
    texts = dict.fromkeys([name, bare, *patterns.BRACKETED.findall(name)])
    return [words for text in texts if (words := words_of(text))]


def _long_names(name: str, description: str) -> list[list[str]]:
    """For "M", the words that a description such as "marker (M): 1 bit" has for it."""
    term, bracket, _ = description[:_LONGEST_TERM].partition(")")
    parts = _readings(term + bracket)[1:]
    if words_of(name) not in parts:
        return []
    return [words for words in parts if words != words_of(name) and "".join(words).isalpha()]


def _initials(words: Sequence[str]) -> str | None:
    return "".join(word[0] for word in words) if len(words) >= 3 else None


class Spellings:
    """An index of aliases by their words."""

    def __init__(self, aliases: Iterable[str]) -> None:
        self._words = {alias: words_of(alias) for alias in aliases}
        self._by_key: dict[str | None, list[str]] = defaultdict(list)
        self._by_initials: dict[str | None, list[str]] = defaultdict(list)
        # Under its first letter, each word with the aliases that have it.
        self._by_word: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for alias, words in self._words.items():
            self._by_key[key_of(alias)].append(alias)
            self._by_initials[_initials(words)].append(alias)
            for word in dict.fromkeys(words):
                self._by_word[word[0]].setdefault(word, []).append(alias)
        self._alike: dict[str, dict[str, float]] = {}

    def same(self, name: str) -> list[str]:
        return self._by_key.get(key_of(name), [])

    def similar(self, name: str, description: str) -> Iterator[tuple[str, Likeness]]:
        """The aliases that resemble the name or open the description, perhaps more than once."""
        for words in _readings(name[:_LONGEST_NAME]) + _long_names(name, description):
            for alias in self._by_key.get("".join(words), ()):
                yield alias, Likeness(1.0, 1.0, 1.0, 1.0)
            acronyms = self._by_key.get(_initials(words), []) if len(words) > 1 else []
            for alias in [*acronyms, *self._by_initials.get("".join(words), ())]:
                yield alias, Likeness(*[_ABBREVIATION] * 4)
            yield from self._sharing_words([self._alike_words(word) for word in words])
        opening = words_of(description[:_LONGEST_NAME])
        for start in range(min(len(opening), _OPENING_WORDS)):
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(opening)) + 1):
                for alias in self._by_key.get("".join(opening[start:end]), ()):
                    yield alias, Likeness(opening=min(end - start, 2) / (2 + start / 2))

    def _alike_words(self, word: str) -> dict[str, float]:
        if len(self._alike) > _CACHED_WORDS:
            self._alike.clear()
        if word not in self._alike:
            self._alike[word] = {
                other: likeness
                for other in self._by_word.get(word[0], ())
                if (likeness := _word_likeness(*sorted((word, other), key=len)))
            }
        return self._alike[word]

    def _sharing_words(self, name: Sequence[Mapping[str, float]]) -> Iterator[tuple[str, Likeness]]:
        """`name` has, for each of its words, the aliases' words that are like it."""
        shared: Counter[str] = Counter()
        for word in dict.fromkeys(word for alike in name for word in alike):
            for alias in self._by_word[word[0]][word]:
                shared[alias] += 1 / (len(name) + len(self._words[alias]))  # type: ignore[assignment]
        for alias, _ in shared.most_common(_MOST_ALIASES):
            words = self._words[alias]
            found = [max(alike.get(word, 0.0) for alike in name) for word in words]
            pairs = zip(reversed(name), reversed(words), strict=False)
            ending = min(alike.get(word, 0.0) for alike, word in pairs) * (len(name) >= len(words))
            overlap = min(1.0, 2 * sum(found) / (len(name) + len(words)))
            yield alias, Likeness(ending * (len(name) == len(words)), ending, min(found), overlap)
