"""Compares the titles of figures with one another, and with the names of values."""

from collections.abc import Iterable
from functools import lru_cache

from . import patterns

MESSAGE, TLV = "message", "tlv"
_LONGEST_TITLE = 160


@lru_cache(maxsize=4096)
def kinds_in(text: str) -> tuple[str, ...]:
    """The kinds of structure that a text names, the last first: "sub-tlv" in "Lamp Sub-TLVs"."""
    kinds = [
        "sub-" * found["sub"].lower().count("sub")
        + (found["other"] or found.lastgroup or "").lower()
        for found in patterns.KIND.finditer(text[:_LONGEST_TITLE])
    ]
    return tuple(reversed(kinds))


def is_other_level(first: str | None, second: str | None) -> bool:
    """Whether one kind lies within the other, as a sub-TLV does within a TLV."""
    return bool(first and second and first.count("sub-") != second.count("sub-"))


@lru_cache(maxsize=8192)
def own_words(name: str) -> tuple[str, ...]:
    """The words that tell a name from others: "lamp" in "Format of the Lamp Option"."""
    words = patterns.WORD.findall(patterns.KIND.sub(" ", name[:_LONGEST_TITLE]))
    stems = (word.lower() for word in words if word != "a")
    stems = (
        word if len(word) < 3 or word.endswith("ss") else word.removesuffix("s") for word in stems
    )
    return tuple(word for word in stems if not patterns.PLAIN_WORD.fullmatch(word))


@lru_cache(maxsize=8192)
def spellings(name: str, without: frozenset[str] = frozenset()) -> tuple[set[str], set[str]]:
    """A name's forms for comparing, whole and in parts: "Ping and Pong (PP)" has two of each."""
    name = name[:_LONGEST_TITLE]
    bare = patterns.REMARK.sub(" ", name)

    def squeezed(texts: Iterable[str]) -> set[str]:
        forms = ("".join(w for w in own_words(text) if w not in without) for text in texts)
        return {form for form in forms if form and not form.isdecimal()}

    whole = squeezed([bare, *patterns.REMARK.findall(name)])
    return whole, whole | squeezed(patterns.BETWEEN_NAMES.split(bare))


class NamedValues:
    """The values of a field, to be looked up by a figure's titles."""

    def __init__(self, names: Iterable[tuple[int, str]], without: Iterable[str] = ()) -> None:
        self._without = frozenset(without)
        self._whole: dict[str, set[int]] = {}
        self._parts: dict[str, set[int]] = {}
        self.words: dict[int, set[str]] = {}
        for value, name in names:
            self.words.setdefault(value, set()).update(own_words(name))
            for index, forms in zip((self._whole, self._parts), spellings(name), strict=True):
                for form in forms:
                    index.setdefault(form, set()).add(value)

    def named(self, titles: Iterable[str]) -> list[int]:
        """The values that have the first title that any has, or else a part of it."""
        for title in titles:
            for without in dict.fromkeys((frozenset(), self._without)):
                whole, parts = spellings(title, without)
                for forms, index in (
                    (whole, self._whole),
                    (parts, self._whole),
                    (whole, self._parts),
                ):
                    if found := {value for form in forms for value in index.get(form, ())}:
                        return sorted(found)
        return []
