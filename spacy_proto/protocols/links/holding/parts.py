"""A structure with its place and its cases, and the names by which its document calls it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from spacy_proto.layouts.field_roles import is_code, is_length, is_length_of_whole
from spacy_proto.model.document import PROSE_KINDS
from spacy_proto.model.layout import Layout
from spacy_proto.model.protocol import PAYLOAD, ProtocolField, Structure
from spacy_proto.text.sentences import sentences_in

from ..cases.surroundings import Surroundings
from . import patterns
from .text import Prose
from .words import ITEM_NOUNS, Words, measured_words, shared_end, words_of

_FIELDS_TO_LENGTH = 20
_LONGEST_LABEL = 50
_PLAIN_NAME = 2  # words: "Lamp Option", but not "Lamp Colour Option"


@dataclass(eq=False)
class Part:
    """`layout` is that of its figure, and `order` counts the figures through all the documents."""

    structure: Structure
    layout: Layout
    prose: Prose
    around: Surroundings
    order: int
    general: Part | None = None
    twin: Part | None = None  # the figure of its general form, if it was made up without that
    cases: list[Part] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    names: list[Words] = field(default_factory=list)
    is_entry: bool = False  # a group that repeats within its figure, or one that linking made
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
        structure = self.structure
        return [*structure.replaces.values()] if structure.case_of else [structure.fields]

    @property
    def own(self) -> list[ProtocolField]:
        return [each for fields in self.lists for each in fields]

    def owns(self, wanted: ProtocolField) -> bool:
        return any(each is wanted for each in self.own)

    @property
    def length(self) -> ProtocolField | None:
        """The field that looks like the length of the whole, or of its value."""
        fields = [x for x in self.top.structure.fields if not (x.drawn_again or x.pads_to_bits)]
        has_body = any(each.bits is None or each.repeats for each in fields[-2:])
        ends = [PAYLOAD, *(each.id for each in fields[-1:])]
        lengths = [
            each
            for each in fields[:_FIELDS_TO_LENGTH]
            if (each.bits or each.type == "varint") and not each.repeats
            if each.measures or (is_length(each.name) and not patterns.OF_OTHER.search(each.name))
        ]
        whole = (each for each in lengths if is_length_of_whole(each.name))
        to_end = (each for each in lengths if each.measures and each.measures.last in ends)
        others = (each for each in lengths if has_body and not each.measures)
        return next(whole, None) or next(to_end, None) or next(others, None)

    @property
    def is_general(self) -> bool:
        """Whether it stands for items of any type, as the figure of one option does not."""
        codes = [x for x in self.structure.fields[:_FIELDS_TO_LENGTH] if is_code(x.name)]
        codes = [each for each in codes if each.constant is None]
        has_plain_name = min(map(len, self.names), default=0) <= _PLAIN_NAME
        return bool(self.cases) or any(has_plain_name or len(each.values) > 1 for each in codes)

    @property
    def is_declared(self) -> bool:
        """Whether it is written as a struct, whose members name their types."""
        return any(patterns.STRUCT.search(block.text) for block in self.around.drawing)

    @property
    def noun(self) -> str:
        nouns = [name[-1] for name in self.names if name[-1] != "header"]
        return next((noun for noun in nouns if noun in ITEM_NOUNS), next(iter(nouns), "item"))

    def nearness(self, other: Part) -> int:
        """How many levels their sections share; -1 in different documents."""
        if self.prose is not other.prose:
            return -1
        ours, theirs = ((each.layout.section or "").split(".") for each in (self, other))
        return shared_end(tuple(ours[::-1]), tuple(theirs[::-1]))


def titles(title: str, around: Surroundings) -> Iterator[str]:
    """A heading names only the first figure under it. The text before a figure may name it too."""
    heading = patterns.HEADING_NUMBER.sub("", around.headings[0].text) if around.headings else ""
    if around.is_first or words_of(title) != words_of(heading):
        yield title
        yield from filter(str.isupper, patterns.REMARK.findall(title))
    if around.is_first:
        yield heading
    before = [block for block in around.before if block.kind in PROSE_KINDS]
    sentence = "".join(sentences_in(before[-1].text)[-1:]) if before else ""
    if patterns.INTRODUCES.search(sentence) and (found := patterns.INTRODUCED.search(sentence)):
        yield found[1] or found[2]
    elif before and len(before[-1].text) < _LONGEST_LABEL:
        yield before[-1].text


def names(part: Part, headers: Collection[str]) -> list[Words]:
    """`headers` are the nouns whose header has a figure, which a family of others cannot claim."""
    found = [name for name in dict.fromkeys(_names(part, headers)) if name]
    nouns = {name[-1] for name in found}
    # The text says "TLV" of a sub-TLV too.
    return [name for name in found if f"sub{name[-1]}" not in nouns]


def _names(part: Part, headers: Collection[str]) -> Iterator[Words]:
    for name in map(words_of, part.titles):
        yield name
        is_header = name[-1:] == ("header",) and (part.cases or part.length)
        if is_header or (name[-1:] in (("parameter",), ("value",)) and len(name) > 2):
            yield name[:-1]
    if part.general or part.layout.kind != "format":
        return
    length, fields = part.length, part.structure.fields
    if length and (own := measured_words(length.name)):
        others = [each for each in fields if words_of(each.name)[: len(own)] == own]
        is_whole = length.measures and length.measures.first == fields[0].id
        is_shared = len(others) > 1 and (part.cases or others[0] is fields[0])
        if is_whole or is_shared or is_length_of_whole(length.name):
            yield own
    elif part.cases:
        yield words_of(fields[0].name)[:-1]
    if not part.is_entry:
        nouns = Counter(x for case in part.cases for x in words_of(case.structure.name)[-1:])
        usual = (x for x, n in nouns.most_common(1) if n > 1 and 2 * n >= len(part.cases))
        yield from ((noun,) for noun in usual if noun not in headers)
