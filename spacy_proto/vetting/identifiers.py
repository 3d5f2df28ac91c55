"""Finds a catalogue's requirements in a text, by their identifiers, titles or words."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from . import named_patterns as patterns
from .bm25 import stems
from .requirement import Catalogue

Key = tuple[str, ...]

_LONGEST_ID = 12  # parts
_AGREEMENT = 0.6  # the share of a title's words that must stand beside a doubtful identifier
_MOST_WORDS = 40  # a longer text has any few words by chance
_SMALL_WORDS = {"the", "a", "an", "of", "and", "for"}


class Name(NamedTuple):
    """A requirement's index, and that of the one that it enhances.

    An enhancement that the catalogue lacks has only the second.
    """

    own: int | None
    base: int | None = None

    @property
    def root(self) -> int:
        return (self.own if self.base is None else self.base) or 0


class Mention(NamedTuple):
    """An identifier, or a list or range of them. "1.1" for "CR 1.1" is not `is_whole`."""

    start: int
    end: int
    names: tuple[Name, ...]
    is_whole: bool


class Identifiers:
    """Reads "CR1.1", "CR-1.1 RE 2", "AC-02(01)", "CR 1.1 to 1.5" and "R1, R3"."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.requirements = catalogue.requirements
        indexes = {each.id: index for index, each in enumerate(self.requirements)}
        self.names = [Name(indexes[x.id], indexes.get(x.enhances or "")) for x in self.requirements]
        self._whole: dict[Key, int] = {}
        self._worded: dict[Key, list[Name]] = defaultdict(list)
        for index, each in enumerate(self.requirements):
            self._whole |= {_parts(name): index for name in (each.id, *each.components.values())}
            title = (each.title or "").rpartition(": ")[2]
            for key in {words_of(x) for x in (each.title or "", title, each.text, each.wording)}:
                self._worded[key].append(self.names[index])
        shortened = defaultdict(set)
        for key, index in self._whole.items():
            if len(key) > 2 and key[0].isalpha() and key[1].isdigit():
                shortened[key[1:]].add(index)
        self._short = {key: min(found) for key, found in shortened.items() if len(found) == 1}
        self._openings = {
            key[:n] for key in (*self._whole, *self._short) for n in range(len(key) + 1)
        }
        self._stems = cache(lambda text: frozenset(stems(text)))

    def mentions(self, text: str) -> Iterator[Mention]:
        """Yield all that looks like an identifier. Many a "R1" or "1.1" is none."""
        end = 0
        for part in patterns.ID_PART.finditer(text):
            start = part.start()
            if start < end or (_plain(part[0]),) not in self._openings:
                continue
            is_inside = patterns.NUMBER_BEFORE.search(text, max(start - 2, 0), start)
            if not is_inside and (found := self._at(text, start)):
                key, name, end = found
                names = [name]
                while (gap := patterns.LIST_GAP.match(text, end)) and (
                    more := self._after(text, gap.end(), key, names[-1])
                ):
                    name, end = more
                    names += [*(self._between(names[-1], name) if gap[1] else ()), name]
                    if len(names) > len(self.names):
                        break
                yield Mention(start, end, tuple(dict.fromkeys(names)), key in self._whole)

    def _at(self, text: str, start: int, before: Key = ()) -> tuple[Key, Name, int] | None:
        """The longest identifier that starts here, and its end."""
        key, end, best = before, start, None
        for part in patterns.ID_PART.finditer(text, start, start + 8 * _LONGEST_ID):
            gap = text[end : part.start()]
            is_apart = gap.strip(", ") == "" and part[0][0].isdigit() and text[end - 1].isdigit()
            if (end == start and gap) or (gap and is_apart) or not patterns.ID_GAP.fullmatch(gap):
                break
            key, end = (*key, _plain(part[0])), part.end()
            if key not in self._openings:
                break
            if (index := self._whole.get(key, self._short.get(key))) is not None:
                best = key, self.names[index], end + (text[end : end + 1] == ")" and "(" in gap)
        if best is None:
            return None
        key, name, end = best
        if enhanced := self.enhancement(text, end, name):
            name, end = enhanced
        return None if patterns.NUMBER_GOES_ON.match(text, end) else (key, name, end)

    def _after(self, text: str, start: int, first: Key, last: Name) -> tuple[Name, int] | None:
        """The next of a list, which may leave out the letters of the first: "CR 1.1, 1.2"."""
        found = self._at(text, start) or self._at(text, start, first[:1] * (len(first) > 2))
        return found[1:] if found else self.enhancement(text, start, last)

    def _between(self, first: Name, last: Name) -> list[Name]:
        inside = self.names[first.own or 0 : last.own or 0] if first.own is not None else []
        return [each for each in inside if each.base in (None, last.base)]

    def enhancement(self, text: str, start: int, of: Name) -> tuple[Name, int] | None:
        """Read "RE 2" or "(2)" as an enhancement of a requirement, and give its end."""
        found = patterns.ENHANCEMENT.match(text, start)
        if not found:
            return None
        key, number = _parts(self.requirements[of.root].id), _plain(found[1] or found[2])
        index = self._whole.get((*key, "re", number), self._whole.get((*key, number)))
        return Name(index, of.root), found.end()

    def worded(self, text: str, near: Name | None) -> Name | None:
        """The requirement whose title or text this is. Of several, the one that enhances `near`."""
        found = self._worded.get(words_of(text) or ("",), [])
        if len(found) > 1:
            found = [each for each in found if near and each.base == near.root]
        return found[0] if found else None

    def agrees(self, name: Name, text: str) -> bool:
        """Whether a text has most words of a requirement's title or text, or is made of them."""
        index = name.root if name.own is None else name.own
        requirement, words = self.requirements[index], set(stems(text))
        title = self._stems((requirement.title or "").rpartition(": ")[2])
        wording = self._stems(requirement.wording)
        if len(words) > 1 and words <= wording and len(wording) <= _MOST_WORDS:
            return True
        own = (title, self._stems(requirement.text))
        return any(each and len(each & words) >= _AGREEMENT * len(each) for each in own)


def words_of(text: str) -> Key:
    """A title's words, in a form that small changes leave alone."""
    words = patterns.NAME_WORD.findall(text.lower().replace("isation", "ization"))
    return tuple(word.removesuffix("s") for word in words if word not in _SMALL_WORDS)


def _parts(identifier: str) -> Key:
    return tuple(map(_plain, patterns.ID_PART.findall(identifier)))


def _plain(part: str) -> str:
    return part.lower().lstrip("0") or "0"
