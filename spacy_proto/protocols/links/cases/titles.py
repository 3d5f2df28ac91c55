"""Compares the titles of figures with one another, and with the names of values."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from . import patterns

MESSAGE, TLV = "message", "tlv"
_LONGEST_TITLE = 160


class Spellings(NamedTuple):
    whole: set[str]
    remarks: set[str]
    parts: set[str]


@lru_cache(maxsize=4096)
def kinds_in(text: str) -> tuple[str, ...]:
    """The kinds of structure that a text names, the last first: "sub-tlv" in "Lamp Sub-TLVs"."""
    kinds = [
        "sub-" * found["sub"].lower().count("sub")
        + (found["other"] or found.lastgroup or "").lower()
        for found in patterns.KIND.finditer(text[:_LONGEST_TITLE])
    ]
    return tuple(reversed(kinds))


@lru_cache(maxsize=4096)
def kinds_named(title: str) -> tuple[str, ...]:
    """The kinds that a title says its subject is: none in "Record Route", which is a route."""
    parts = patterns.AFTER_SUBJECT.split(patterns.REMARK.sub(" ", title[:_LONGEST_TITLE]))
    ends = ((part, [*patterns.KIND.finditer(part)][-1:]) for part in parts)
    named = (part for part, last in ends if last and not own_words(part[last[0].end() :]))
    return kinds_in(next(named, ""))


def name_words(name: str) -> set[str]:
    """Its own words and its kinds: "lamp" and "option" in "Lamp Option Type"."""
    return {*own_words(name), *kinds_in(name)}


def is_other_level(first: str | None, second: str | None) -> bool:
    """Whether one kind lies within the other, as a sub-TLV does within a TLV."""
    return bool(first and second and first.count("sub-") != second.count("sub-"))


@lru_cache(maxsize=8192)
def own_words(name: str) -> tuple[str, ...]:
    """The words that tell a name from others: "lamp" in "Format of the Lamp Option"."""
    words = patterns.WORD.findall(patterns.KIND.sub(" ", name[:_LONGEST_TITLE]))
    stems = (word.lower() for word in words if word != "a")
    stems = (word.replace("byte", "octet").replace("statistic", "stat") for word in stems)
    stems = (
        word if len(word) < 3 or word.endswith("ss") else word.removesuffix("s") for word in stems
    )
    return tuple(word for word in stems if not patterns.PLAIN_WORD.fullmatch(word))


@lru_cache(maxsize=8192)
def spellings(name: str, without: frozenset[str] = frozenset()) -> Spellings:
    """A name's forms for comparing: "pingandpong", "pp", and "ping" and "pong"."""
    name = name[:_LONGEST_TITLE]
    bare = patterns.REMARK.sub(" ", name)

    def squeezed(texts: Iterable[str]) -> set[str]:
        forms = ("".join(w for w in own_words(text) if w not in without) for text in texts)
        return {form for form in forms if form and not form.isdecimal()}

    remarks, parts = patterns.REMARK.findall(name), patterns.BETWEEN_NAMES.split(bare)
    return Spellings(squeezed([bare]), squeezed(remarks), squeezed(parts))


def forms_of(titles: Iterable[str]) -> set[str]:
    return {form for title in titles for forms in spellings(title) for form in forms}


class NamedValues:
    """The values of a field, to be looked up by a figure's titles."""

    def __init__(self, names: Iterable[tuple[int, str]], without: Iterable[str] = ()) -> None:
        """Titles may add the words `without` to a value's name."""
        self._without = frozenset(without)
        self._found: dict[tuple[str, ...], list[int]] = {}
        self._all_words: dict[int, list[set[str]]] = {}
        self._exact: dict[str, set[int]] = {}
        self._whole: dict[str, set[int]] = {}
        self._parts: dict[str, set[int]] = {}
        self.words: dict[int, set[str]] = {}
        for value, name in names:
            self.words.setdefault(value, set()).update(own_words(name))
            self._all_words.setdefault(value, []).append({*patterns.WORD.findall(name.lower())})
            self._exact.setdefault(name.lower(), set()).add(value)
            whole, remarks, parts = spellings(name)
            for index, forms in ((self._whole, whole), (self._parts, remarks | parts)):
                for form in forms:
                    index.setdefault(form, set()).add(value)

    def has_any(self, forms: set[str]) -> bool:
        """A quick test for whether `named` could find a title with one of these forms."""
        return not (forms.isdisjoint(self._whole) and forms.isdisjoint(self._parts))

    def named(self, titles: Sequence[str]) -> list[int]:
        """The values that have a title for their name, or else have a part in common with it."""
        key = tuple(titles)
        if key not in self._found:
            self._found[key] = self._look_up(titles)
        return self._found[key]

    def _look_up(self, titles: Sequence[str]) -> list[int]:
        forms = [spellings(title, x) for title in titles for x in (frozenset(), self._without)]
        tries = [
            *(({title.lower()}, self._exact) for title in titles),
            *((each.whole, self._whole) for each in forms),
            *((each.parts, self._whole) for each in forms),
            *((each.whole, self._parts) for each in forms),
            *((each.remarks, self._whole) for each in forms),
        ]
        found = ({v for form in wanted for v in index.get(form, ())} for wanted, index in tries)
        values = sorted(next(filter(None, found), ()))
        # "Lamp ID" and "Lamp Message" differ only in words that are otherwise passed over.
        said = {word for title in titles for word in patterns.WORD.findall(title.lower())}
        in_full = [value for value in values if any(x <= said for x in self._all_words[value])]
        return (
            in_full if len(in_full) == 1 and not any(x.parts - x.whole for x in forms) else values
        )
