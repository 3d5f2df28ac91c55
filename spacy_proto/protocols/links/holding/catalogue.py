"""The structures that a field could hold, with the names by which their documents call them."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from spacy_proto.model.protocol import ProtocolField, Structure

from ...figures.structures import Structures
from ...names import singular
from ...planning.cases import whole_fields
from ..cases.surroundings import Surroundings, surroundings
from ..specification import Figure
from . import patterns
from .parts import Part, names, titles
from .text import Prose
from .words import (
    ITEM_NOUNS,
    VAGUE_NOUNS,
    Words,
    shared_end,
    stem,
    words_of,
    written_words,
)

_MOST_NAMESAKES = 60
_LAST_ENTRY = 40  # lines that the description of a figure's last field may take
_LONG_STRUCTURE = 4  # fields; two such with the same names are one, drawn twice


class Likeness(IntEnum):
    """How well a phrase such as "Lamp Options" names a structure."""

    SAME_NOUN = 1  # "Tide Option"
    LONGER = 2  # "Harbour Lamp Option"
    SHORTER = 3  # "Option"
    SAME = 4


class Match(NamedTuple):
    part: Part
    likeness: Likeness
    is_plural: bool = False


class Catalogue:
    """`parts` has every structure of a format, in the order of the documents."""

    def __init__(self, figures: Sequence[Figure], structures: Structures) -> None:
        self.structures = structures
        self.parts = {part.structure.id: part for part in _parts(figures, structures)}
        self.documents = list(dict.fromkeys(part.prose for part in self.parts.values()))
        for structure in structures.values():
            self._adopt(structure)
        for part in self.parts.values():
            if general := self.parts.get(part.structure.case_of or ""):
                part.general = general
                general.cases.append(part)
        self.told: dict[tuple[Prose, str], Part | None] = {}  # items that no figure draws
        self._by_noun: dict[str, dict[Part, None]] = {}
        self._by_place: dict[tuple[Prose, str, str | None], list[Part]] = {}
        titled = (words_of(x) for part in self.parts.values() if part.length for x in part.titles)
        headers = {name[0] for name in titled if name[1:] == ("header",)} - ITEM_NOUNS - VAGUE_NOUNS
        alike: dict[tuple[int | None, ...], list[Part]] = {}
        for part in sorted(self.parts.values(), key=lambda each: -len(each.cases)):
            part.names = names(part, headers)
            families = alike.setdefault(_widths(part), []) if part.names else []
            named = next((each for each in families if _is_twin(each, part)), part)
            families += [part] * bool(part.cases and len(families) < _MOST_NAMESAKES)
            if named is not part:
                self.name(named, part.names)
                named.twin, part.names = named.twin or part, []
            self.name(named, ())
        for part in self.parts.values():
            for key in (("section", part.layout.section), ("figure", part.layout.figure)):
                if not part.is_entry:
                    self._by_place.setdefault((part.prose, *key), []).append(part)

    def _adopt(self, structure: Structure) -> Part | None:
        """The structure's part. A case that no figure draws stands where its general one does."""
        if structure.id not in self.parts and structure.case_of:
            like = self._adopt(self.structures[structure.case_of])
            if like:
                around = like.around._replace(is_first=False)
                self.parts[structure.id] = Part(
                    structure, like.layout, like.prose, around, like.order
                )
        return self.parts.get(structure.id)

    def name(self, part: Part, more: Iterable[Words]) -> None:
        """Let a part be found by its names, and by `more`."""
        part.names = list(dict.fromkeys([*part.names, *more]))
        for name in part.names:
            self._by_noun.setdefault(name[-1], {})[part] = None

    def fields(self, part: Part) -> list[ProtocolField]:
        """All of its fields, those of its general structure too."""
        return whole_fields(part.structure, self.structures)

    def at(self, prose: Prose, kind: str, number: str | None) -> Sequence[Part]:
        """The parts in a "section" or "figure" of that number."""
        return self._by_place.get((prose, kind, number), ()) if number else ()

    def cited(self, part: Part, kind: str, number: str) -> Sequence[Part]:
        return self.at(part.prose, "figure" if kind.lower() == "figure" else "section", number)

    def within_description(self, field: ProtocolField, part: Part) -> list[Part]:
        """The parts whose figures stand between the field's entry and the next."""
        line = field.at.line if field.at and field.description else None
        if not line or line <= (part.layout.first_line or 0):
            return []
        entries = (each.description.line for each in part.layout.fields if each.description)
        end = min((each for each in entries if each and each > line), default=line + _LAST_ENTRY)
        others = self.at(part.prose, "section", part.layout.section)
        return [each for each in others if line < (each.layout.first_line or 0) < end]

    def named(self, phrase: Words) -> Iterator[Match]:
        """Those whose names end as the phrase does; general structures before cases."""
        for part in list(self._by_noun.get(phrase[-1], ()))[:_MOST_NAMESAKES] if phrase else ():
            if found := [likeness for name in part.names if (likeness := _likeness(phrase, name))]:
                yield Match(part, max(found))

    def mentioned(self, text: str, near: Part) -> Iterator[Match]:
        """The general structures that running text names, in the order in which it does."""
        written = written_words(text)
        stems = tuple(map(stem, written))
        for end, word in enumerate(written, 1):
            phrase = stems[max(end - 5, 0) : end]
            found = [
                (max(shared_end(phrase, name) for name in match.part.names), match)
                for match in self.named(phrase)
                if not match.part.general
            ]
            most = max((shared for shared, _ in found), default=0)
            if most > (phrase[-1] in VAGUE_NOUNS and singular(word) == word):
                best = best_match((match for shared, match in found if shared == most), near)
                assert best
                likeness = Likeness.SAME if most > 1 else best.likeness
                yield Match(best.part, likeness, singular(word) != word)

    def add(self, structure: Structure, like: Part) -> Part:
        """Add a structure that linking has made, with the place of another."""
        self.structures.add(structure)
        part = Part(structure, like.layout, like.prose, like.around, like.order, is_entry=True)
        self.parts[structure.id] = part
        if structure.case_of:
            part.general = self.parts[structure.case_of]
            part.general.cases.append(part)
        return part


def best_match(matches: Iterable[Match], near: Part) -> Match | None:
    """Of those that are named best: one with cases, in the nearest section, and next after it."""

    def rank(match: Match) -> tuple[int, ...]:
        part = match.part
        is_named = match.likeness > Likeness.SAME_NOUN
        distance = part.order - near.order
        return (
            is_named,
            match.likeness == Likeness.SAME and len(part.names[0]) > 1 and not part.general,
            near.nearness(part) > 1 and near.top is not part.top and distance > 0,
            bool(part.length),
            min(len(part.top.cases), 3),
            match.likeness,
            near.nearness(part),
            len(part.top.cases),
            distance > 0,
            -abs(distance),
        )

    return max(matches, key=rank, default=None)


def _widths(part: Part) -> tuple[int | None, ...]:
    """Where its length stands and how wide it is, or else the widths of all its fields."""
    fields, length = part.structure.fields, part.length
    if part.general or not length:
        return tuple(each.bits for each in fields)
    return sum(each.bits or 0 for each in takewhile(lambda x: x is not length, fields)), length.bits


def _is_twin(family: Part, other: Part) -> bool:
    """Whether a figure with no cases is the general form of a family that was found without it."""
    if other.cases or other.general or family.general or not other.is_general:
        return False
    if len({bool(patterns.NEXT.search(x.structure.fields[0].name)) for x in (family, other)}) > 1:
        return False
    ours, theirs = ([each.id for each in x.structure.fields] for x in (family, other))
    if ours == theirs and len(ours) > _LONG_STRUCTURE:
        return True
    is_made_up = family.layout.first_line in (case.layout.first_line for case in family.cases)
    is_same_kind = family.noun == other.noun or (other.noun == "tlv" and family.noun[:3] != "sub")
    is_bare = len(theirs) <= len(ours) + 2 and other.noun in ITEM_NOUNS
    return (
        is_made_up and is_same_kind and is_bare and bool(other.length) and family.noun in ITEM_NOUNS
    )


def _likeness(phrase: Words, name: Words) -> Likeness | None:
    shared = shared_end(phrase, name)
    if shared == len(name):
        return Likeness.SAME if shared == len(phrase) else Likeness.SHORTER
    return Likeness.LONGER if shared == len(phrase) else Likeness.SAME_NOUN if shared else None


def _parts(figures: Sequence[Figure], structures: Structures) -> Iterator[Part]:
    documents = {each: Prose(each) for each in dict.fromkeys(x.specification for x in figures)}
    arounds = {
        id(layout): around
        for each in documents
        for layout, around in zip(each.layouts, surroundings(each), strict=True)
    }
    ranks = {each: rank for rank, each in enumerate(documents)}
    seen: dict[str, Part] = {}
    in_order = sorted(figures, key=lambda x: (ranks[x.specification], x.layout.first_line or 0))
    for order, figure in enumerate(in_order):
        around = arounds.get(id(figure.layout), Surroundings())
        waiting = [figure.structure] * (figure.structure.id in structures)
        while waiting:
            structure = waiting.pop()
            if structure.id not in seen:
                prose = documents[figure.specification]
                part = seen[structure.id] = Part(structure, figure.layout, prose, around, order)
                part.is_entry = structure is not figure.structure
                waiting += (structures[x.structure] for x in part.own if x.structure)
                yield part
            if structure is figure.structure and figure.layout.kind == "format":
                seen[structure.id].titles += titles(figure.layout.name or "", around)
