"""A structure with what its document shows of it, and the links that are decided between such."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from spacy_proto.layouts.common.titles import heading_title
from spacy_proto.layouts.field_roles import Role, is_length, is_length_of_whole, role_of
from spacy_proto.model.document import Block
from spacy_proto.model.protocol import Place, ProtocolField

from ..specification import Figure
from . import patterns, shapes
from .surroundings import Surroundings
from .titles import kinds_in, kinds_named, own_words

Ranges = list[tuple[int, int]]
_FIELDS_TO_LENGTH = 3
_FIELDS_TO_KIND = 6
_LEAD = 120  # characters before a figure, which say what it shows


class Codes(NamedTuple):
    """The values of a field on which a figure applies. `doubt` says what was assumed."""

    ranges: Ranges
    at: Place | None = None
    doubt: str | None = None

    def overlap(self, other: Codes) -> bool:
        return any(a <= d and c <= b for a, b in self.ranges for c, d in other.ranges)


@dataclass(eq=False)
class Link:
    """`case` is read in place of `general` where that one's fields, by index, have the `codes`.

    The first of the `codes` is the main type. A case that `follows` the header does not draw it.
    """

    case: Draft
    general: Draft
    codes: dict[int, Codes]
    follows: bool = False
    score: float = 0

    @property
    def key(self) -> int:
        return next(iter(self.codes))


@dataclass(eq=False)
class Draft:
    """`order` counts through all the documents. `link` is set once it is known to be a case."""

    figure: Figure
    around: Surroundings
    order: int = 0
    figures_below: int = 0  # in the subsections of its own
    is_chosen: bool = False  # the user named it as the first header
    is_part: bool = False  # a group that repeats within its figure
    is_duplicate: bool = False  # another figure has its type
    refused_by: set[Draft] = field(default_factory=set)  # whose types its section's clash with
    link: Link | None = None
    cases: list[Link] = field(default_factory=list)
    chapters: set[object] = field(default_factory=set)  # those of its cases

    @cached_property
    def fields(self) -> list[ProtocolField]:
        """Those that the figure draws, but for boxes that stand for earlier headers."""
        return [each for each in self.figure.structure.fields if not each.lower_layer]

    @cached_property
    def spans(self) -> list[shapes.Span]:
        return shapes.spans(self.fields)

    @cached_property
    def head(self) -> shapes.Fields:
        return shapes.head(self.fields)

    @property
    def has_body(self) -> bool:
        """Whether it ends in a field such as "Value", which could be anything."""
        return any(patterns.BODY.search(x.name) for x in self.fields[len(self.head) :][:1])

    @property
    def title(self) -> str:
        return "" if self.is_part else self.figure.layout.name or ""

    @property
    def has_own_title(self) -> bool:
        return bool(self.title) and not (self.home and self.title == heading_title(self.home.text))

    @cached_property
    def titles(self) -> list[str]:
        """What it is called. A heading names the first figure under it, or the only definition."""
        is_named = self.around.is_only if self.is_formal else self.around.is_first
        heading = heading_title(self.home.text) if self.home and is_named else ""
        own = self.title if self.has_own_title or self.is_formal else ""
        return [each for each in dict.fromkeys((own, heading)) if each and not self.is_part]

    @cached_property
    def is_formal(self) -> bool:
        """Whether it is written in a notation with braces, and not drawn."""
        return any(patterns.FORMAL.search(block.text) for block in self.around.drawing)

    def label(self, index: int) -> str:
        """What a field's box says, which may be only values where the field has a name."""
        pairs = zip(self.figure.structure.fields, self.figure.layout.fields, strict=False)
        field = self.fields[index]
        is_whole = len(self.figure.structure.fields) == len(self.figure.layout.fields)
        drawn = (box.name for made, box in pairs if is_whole and made is field)
        return next(drawn, field.name)

    def draws_value(self, index: int) -> bool:
        """Whether a field's constant stands in the figure itself, and not in the prose."""
        layout, field = self.figure.layout, self.fields[index]
        drawn = (x.constant for x in layout.fields if x.constant and x.bits == field.bits)
        lines = (each.line or 0 for each in drawn if each.value == field.constant)
        return any((layout.first_line or 0) <= line <= (layout.last_line or 0) for line in lines)

    @cached_property
    def words(self) -> set[str]:
        return {word for title in self.titles for word in own_words(title)}

    @property
    def home(self) -> Block | None:
        return next(iter(self.around.headings), None)

    @property
    def chapter(self) -> tuple[int, int | None]:
        """Tells the section that holds its own from all others, in any document."""
        outer = self.around.headings[1:2] or self.around.headings
        return id(self.figure.specification), outer[0].start if outer else None

    @cached_property
    def own_kinds(self) -> list[str]:
        """The kinds of structure that its type's and length's names, or its own title, give."""
        opening = self.fields[: min(len(self.spans), _FIELDS_TO_KIND)]
        key = next((each for each in opening if shapes.is_named_as_key(each)), None)
        length = next((each for each in opening if is_length_of_whole(each.name)), None)
        names = [each.name for each in (key, length) if each]
        names = [
            x
            for x in names
            if not (patterns.SYMBOL.match(x) or patterns.OF_WHAT_IS_CARRIED.match(x))
        ]
        from_titles = [kind for title in self.titles[:1] for kind in kinds_named(title)]
        # Its fields may say "TLV" of a sub-TLV.
        inner = [kind for kind in from_titles[:1] if kind.startswith("sub-")]
        return [*inner, *(kind for name in names for kind in kinds_in(name)), *from_titles]

    @cached_property
    def kinds(self) -> list[str]:
        """The kinds of structure that it may be, the likeliest first."""
        lead = [] if self.titles else [x.text[-_LEAD:] for x in self.around.before[-1:]]
        headings = [heading_title(each.text) for each in self.around.headings]
        return [
            *self.own_kinds,
            *(kind for text in lead for kind in kinds_in(text)),
            *(kind for text in headings for kind in kinds_in(text)),
        ]

    @property
    def kind(self) -> str | None:
        return next(iter(self.kinds), None)

    @property
    def has_general_title(self) -> bool:
        return bool(patterns.GENERAL_TITLE.search(self.title))

    def is_for_many(self, key: int) -> bool:
        """Whether it is a bare format with a title such as "Lamp Options"."""
        is_plural = patterns.PLURAL.search(self.title) and kinds_in(self.title)
        return bool(is_plural) and self.has_body and self.is_bare(key)

    def length_near(self, key: int) -> int | None:
        """The length that goes with a type field, as in type-length-value."""
        opening = range(min(len(self.spans) + 1, len(self.fields)))
        near = [n for n in opening if n < key or self._named_between(key, n) < _FIELDS_TO_LENGTH]
        lengths = (n for n in near if n != key and self._is_own_length(n, key))
        return next(lengths, None)

    def _named_between(self, first: int, last: int) -> int:
        return sum(map(shapes.is_telling, self.fields[first + 1 : last]))

    def _is_own_length(self, index: int, key: int) -> bool:
        name, constant = self.fields[index].name, self.fields[index].constant
        if is_length_of_whole(name) or index != key + 1:
            return is_length_of_whole(name)
        # A figure may draw only the length's value.
        sizes = shapes.size(self.fields), shapes.size(self.fields[index + 1 :])
        return is_length(name) or (role_of(name) is Role.LITERAL and 8 * (constant or -1) in sizes)

    def is_bare(self, key: int) -> bool:
        """Whether it has nothing of its own after its type and length, but for a body."""
        last = max(key, self.length_near(key) or 0)
        return not any(map(shapes.is_telling, self.head[last + 1 :]))

    def stands_under(self, other: Draft) -> bool:
        """Whether its section is a part of the other's."""
        return any(each is other.home for each in self.around.headings[1:])

    def descends_from(self, other: Draft) -> bool:
        return self is other or bool(self.link and self.link.general.descends_from(other))

    def place(self, block: Block) -> Place:
        return self.figure.specification.place(block)
