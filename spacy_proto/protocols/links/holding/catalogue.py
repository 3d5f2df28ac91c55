"""The structures that a field could hold, with the names by which their documents call them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from spacy_proto.layouts.field_roles import is_length, is_length_of_whole, measured_part
from spacy_proto.model.document import PROSE_KINDS
from spacy_proto.model.layout import Layout
from spacy_proto.model.protocol import ProtocolField, Structure
from spacy_proto.text.sentences import sentences_in

from ...figures.structures import Structures
from ...planning.cases import whole_fields
from ..cases.surroundings import Surroundings, surroundings
from ..specification import Figure
from . import patterns
from .text import Prose
from .words import (
    ITEM_NOUNS,
    VAGUE_NOUNS,
    Words,
    shared_end,
    singular,
    stem,
    words_of,
    written_words,
)

_MOST_NAMESAKES = 60
_LONG_STRUCTURE = 4  # fields; two such with the same names are one, drawn twice
_FIELDS_TO_LENGTH = 10
_LONGEST_LABEL = 50


class Likeness(IntEnum):
    """How well a phrase such as "Lamp Options" names a structure."""

    SAME_NOUN = 1  # "Tide Option"
    LONGER = 2  # "Harbour Lamp Option"
    SHORTER = 3  # "Option"
    SAME = 4


@dataclass(eq=False)
class Part:
    """A structure, where it stands, and its special cases. `layout` is that of its figure."""

    structure: Structure
    layout: Layout
    prose: Prose
    around: Surroundings
    order: int
    general: Part | None = None
    cases: list[Part] = field(default_factory=list)
    names: list[Words] = field(default_factory=list)
    is_entry: bool = False  # a group that repeats within its figure
    is_complete: bool = False  # its length is not to be inferred

    @property
    def top(self) -> Part:
        return self.general.top if self.general else self

    @property
    def family(self) -> list[Part]:
        """Itself and all of its cases."""
        return [self, *(each for case in self.cases for each in case.family)]

    @property
    def lists(self) -> list[list[ProtocolField]]:
        """Its own fields, in the lists that hold them."""
        return [*self.structure.replaces.values()] if self.general else [self.structure.fields]

    @property
    def length(self) -> ProtocolField | None:
        """The field that looks like the length of the whole, or of its value."""
        opening = self.top.structure.fields[:_FIELDS_TO_LENGTH]
        last = next((x.id for x in self.top.structure.fields[::-1] if not x.pads_to_bits), None)
        lengths = [
            each
            for each in opening
            if (each.bits or each.type == "varint") and not (each.repeats or each.drawn_again)
            if each.measures or (is_length(each.name) and not patterns.OF_OTHER.search(each.name))
        ]
        whole = (each for each in lengths if is_length_of_whole(each.name))
        to_end = (each for each in lengths if each.measures and each.measures.last == last)
        return next(whole, None) or next(to_end, None) or next(iter(lengths), None)

    @property
    def noun(self) -> str:
        nouns = [name[-1] for name in self.names]
        return next((noun for noun in nouns if noun in ITEM_NOUNS), next(iter(nouns), "item"))

    def nearness(self, other: Part) -> int:
        """How many levels their sections share; -1 in different documents."""
        if self.prose is not other.prose:
            return -1
        ours, theirs = ((each.layout.section or "").split(".") for each in (self, other))
        return shared_end(tuple(ours[::-1]), tuple(theirs[::-1]))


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
        for part in self.parts.values():
            if general := self.parts.get(part.structure.case_of or ""):
                part.general = general
                general.cases.append(part)
        self._by_noun: dict[str, dict[Part, None]] = {}
        self._by_place: dict[tuple[Prose, str, str | None], list[Part]] = {}
        twins: dict[tuple[str, ...], Part] = {}
        for part in sorted(self.parts.values(), key=lambda each: not each.cases):
            shape = tuple(each.id for each in part.structure.fields)
            twin = twins.setdefault(shape, part) if len(shape) > _LONG_STRUCTURE else part
            named = twin if twin.cases and not part.cases else part
            named.names += [name for name in dict.fromkeys(_names(part)) if name]
            for name in named.names:
                self._by_noun.setdefault(name[-1], {})[named] = None
        for part in self.parts.values():
            for key in (("section", part.layout.section), ("figure", part.layout.figure)):
                if not part.is_entry:
                    self._by_place.setdefault((part.prose, *key), []).append(part)

    def fields(self, part: Part) -> list[ProtocolField]:
        """All of its fields, those of its general structure too."""
        return whole_fields(part.structure, self.structures)

    def at(self, prose: Prose, kind: str, number: str | None) -> Sequence[Part]:
        """The parts in a "section" or "figure" of that number."""
        return self._by_place.get((prose, kind, number), ()) if number else ()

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
            min(len(part.top.cases), 3),
            match.likeness,
            near.nearness(part),
            len(part.top.cases),
            distance > 0,
            -abs(distance),
        )

    return max(matches, key=rank, default=None)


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
    seen: set[str] = set()
    in_order = sorted(figures, key=lambda x: (ranks[x.specification], x.layout.first_line or 0))
    for order, figure in enumerate(in_order):
        around = arounds.get(id(figure.layout), Surroundings())
        waiting = [figure.structure]
        while waiting:
            structure = waiting.pop()
            if structure.id in seen or structure.id not in structures:
                continue
            seen.add(structure.id)
            part = Part(structure, figure.layout, documents[figure.specification], around, order)
            part.is_entry = structure is not figure.structure
            yield part
            lists = (structure.fields, *structure.replaces.values())
            waiting += (structures[x.structure] for each in lists for x in each if x.structure)


def _names(part: Part) -> Iterator[Words]:
    if part.layout.kind != "format":
        return
    has_end = bool(part.cases or part.length)
    for name in map(words_of, _titles(part)):
        yield name
        if (name[-1:] == ("header",) and has_end) or (name[-1:] in (("parameter",), ("value",)) and len(name) > 2):
            yield name[:-1]
    if part.general:
        return
    if part.length and (own := words_of(measured_part(part.length.name) or "")):
        others = (each for each in part.structure.fields if each is not part.length)
        is_shared = any(words_of(each.name)[: len(own)] == own for each in others)
        is_whole = (
            part.length.measures and part.length.measures.first == part.structure.fields[0].id
        )
        if is_whole or is_length_of_whole(part.length.name) or (is_shared and len(part.cases) > 0) or (is_shared and words_of(part.structure.fields[0].name)[: len(own)] == own):
            yield own
    elif part.cases:
        yield words_of(part.structure.fields[0].name)[:-1]
    nouns = Counter(noun for case in part.cases for noun in words_of(case.structure.name)[-1:])
    yield from ((noun,) for noun, n in nouns.most_common(1) if n > 1 and 2 * n >= len(part.cases))


def _titles(part: Part) -> Iterator[str]:
    """A heading names only the first figure under it. The text before a figure may name it too."""
    if part.is_entry:
        return
    around, title = part.around, part.structure.name
    heading = patterns.HEADING_NUMBER.sub("", around.headings[0].text) if around.headings else ""
    if around.is_first or words_of(title) != words_of(heading):
        yield title
        yield from filter(str.isupper, patterns.REMARK.findall(title))
    if around.is_first:
        yield heading
    before = [block.text for block in around.before if block.kind in PROSE_KINDS]
    if before and not part.general:
        found = patterns.INTRODUCED.search("".join(sentences_in(before[-1])[-1:]))
        if found:
            yield found[1] or found[2]
        elif len(before[-1]) < _LONGEST_LABEL:
            yield before[-1]
