"""Weighs what speaks for one structure's being a case of another: fields, titles and sections."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_proto.layouts.common.names import name_key
from spacy_proto.layouts.field_roles import Role, is_filler, is_length, role_of
from spacy_proto.model.protocol import ProtocolField

from . import patterns, shapes
from .drafts import Draft
from .titles import MESSAGE, TLV, is_other_level, name_words

_MOST_SHARED = 6


class Fit(NamedTuple):
    """A case's fields agree with a general format's. `pair` has the type field in both."""

    pair: shapes.Pair
    shared: int  # telling fields, beside the type
    score: float

    @property
    def field(self) -> int:
        """The index of the case's type field."""
        return self.pair.case[-1]


def fit(case: Draft, general: Draft, key: int) -> Fit | None:
    """How well a figure that repeats the header fits; None if the fields rule it out."""
    pairs = shapes.pair_up(general.head, case.fields)
    pair = next((each for each in pairs if key in each.general), None)
    if not pair or pair.case.stop > len(case.spans) or pair.general.stop > len(general.spans):
        return None
    theirs, ours = general.fields[key], case.fields[pair.case[-1]]
    if not _may_be_type(ours, theirs):
        return None
    twins = {x.general[0]: case.fields[x.case[0]] for x in pairs if x.is_one_to_one}
    same = {n for n, twin in twins.items() if shapes.means_the_same(general.fields[n], twin)}
    if any(_contradicts(general.fields[n], twins[n]) for n in same):
        return None
    score = kinship(case, general) + _name_score(ours.name, theirs.name)
    length = general.length_near(key)
    if len(case.fields) == 1:  # a type that has no length, as padding often is
        is_possible = not key and (length is not None or len(general.head) == 1)
        return Fit(pair, 0, score) if is_possible else None
    if length is not None and length not in same:
        # In a chain, a link of a fixed size may leave its length out.
        is_left_out = length in twins and is_filler(twins[length].name)
        return Fit(pair, 0, score) if is_left_out and shapes.names_next(theirs) else None
    if length is None and _has_other_length(case, general, pair, pairs, same):
        return None
    telling = {n for n, x in enumerate(general.head) if shapes.is_telling(x)} - {*pair.general}
    shared, missing = len(telling & same), len(telling - same)
    if missing <= shared / 2 or (length and case.stands_under(general)):
        shape = min(shared, _MOST_SHARED) - min(missing, 2) - 0.5 - bool(telling and not shared)
        return Fit(pair, shared, score + shape)
    # Its fields may be those of one case, which others draw anew from the type on.
    is_near = case.figure.specification is general.figure.specification
    is_sibling = (
        is_near and case.kind == general.kind and all(n in same for n in telling if n < key)
    )
    return Fit(pair, 0, score - 3.5) if is_sibling else None


def _may_be_type(ours: ProtocolField, theirs: ProtocolField) -> bool:
    """A case may write its type's value, or its own name, where the general format has "Type"."""
    if not shapes.is_number(ours) or shapes.names_next(ours) != shapes.names_next(theirs):
        return False
    if ours.constant is not None:
        is_version = role_of(ours.name) is Role.VERSION and ours.name.count(" ") == 0
        return not (is_filler(ours.name) or ours.measures or is_version)
    is_symbol = bool(patterns.SYMBOL.match(ours.name))
    return shapes.may_be_key(ours) and (is_symbol or shapes.means_the_same(theirs, ours))


def _contradicts(theirs: ProtocolField, ours: ProtocolField) -> bool:
    is_fixed = role_of(theirs.name) in (Role.VERSION, Role.CODE) or theirs.bits == 1
    return is_fixed and len({theirs.constant, ours.constant} - {None}) > 1


def _has_other_length(
    case: Draft, general: Draft, pair: shapes.Pair, pairs: Sequence[shapes.Pair], same: set[int]
) -> bool:
    """Whether the case has its length where the general format has something else."""
    index = case.length_near(pair.case[-1])
    is_within = index is not None and index < pairs[-1].case.stop
    return is_within and not any(is_length(general.fields[n].name) for n in same)


def _name_score(ours: str, theirs: str) -> float:
    """Type fields with a name of their own, such as "Lamp Type", tell families apart."""
    if name_key(ours) == name_key(theirs):
        return 2 if name_words(ours) else 0.5
    return -2 * are_other_types(ours, theirs)


def are_other_types(first: str, second: str) -> bool:
    """True of "Lamp Type" and "Bell Type", but not of either and "Type"."""
    words = name_words(first), name_words(second)
    are_named = all(words) and role_of(first) is role_of(second) is Role.CODE
    return are_named and words[0].isdisjoint(words[1])


def kinship(case: Draft, general: Draft) -> float:
    """What the documents' sections and titles say for a link, or against it."""
    return sum(_signs(case, general))


def _signs(case: Draft, general: Draft) -> Iterator[float]:
    if is_other_level(case.kind, general.kind):
        yield -8 if case.own_kinds or general.own_kinds else -4
    elif case.kind and case.kind == general.kind:
        yield 2
    elif general.kind and case.kinds and general.kind not in case.kinds:
        pair = {case.kind, general.kind}
        # A further figure in a section is often a part of what the heading names.
        is_sure = case.own_kinds or (case.around.is_first and not case.stands_under(general))
        yield 0 if TLV in pair and MESSAGE not in pair else -4 if is_sure else -1
    if case.chapter in general.chapters:
        yield 2
    if case.figure.specification is not general.figure.specification:
        return
    if case.stands_under(general):
        yield 3
    elif case.home is general.home:
        yield 2
    else:
        if case.around.headings[-1:] == general.around.headings[-1:]:
            yield 1 + 0.5 * (case.chapter == general.chapter)
        # A further figure with no name is seldom general to what stands outside of its section.
        yield -1.5 * (not general.titles and not general.is_part)
    yield general.has_general_title - 2 * (case.order < general.order)
    if drawn := case.figure.layout.case_of:
        yield 0.5 * (case.figure.specification.layouts[drawn.index] is general.figure.layout)
