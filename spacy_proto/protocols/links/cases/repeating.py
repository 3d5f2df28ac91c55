"""Links figures that draw their general format's header again, as most options do."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_proto.layouts.common.names import name_key
from spacy_proto.layouts.field_roles import Role, is_length, role_of

from . import shapes
from .code_lists import CodeList, Listing
from .codes import codes_of_cases, drawn_codes, own_codes, stated_codes
from .drafts import Codes, Draft, Link
from .families import adopt
from .titles import MESSAGE, TLV, is_other_level, kinds_in, own_words

_MOST_CANDIDATES = 24  # general formats with their type in one place
_MOST_KEYS = 3
_MOST_OWN_TYPES = 4
_LEAST_SCORE = 1.5
_LONG_HEADER = 3


class General(NamedTuple):
    """A structure that may have cases, and the index of the field that would pick them."""

    draft: Draft
    key: int
    listing: Listing


def open_keys(draft: Draft) -> list[int]:
    """The fields by which a structure could pick among cases: it does not fix their values."""
    taken = draft.link.codes if draft.link else {}
    used = (
        {draft.link.general.spans[n] for n in taken}
        if draft.link and not draft.link.follows
        else ()
    )
    keys = [
        index
        for index, field in enumerate(draft.head)
        if shapes.may_be_key(field) and (shapes.is_named_as_key(field) or len(field.values) > 1)
        if not (index < len(draft.spans) and draft.spans[index] in used)
        if not drawn_codes(draft, index)
    ]
    return keys[:_MOST_KEYS]


def link_repeating(
    drafts: Sequence[Draft], generals: Sequence[Draft], lists: Sequence[CodeList], is_last: bool
) -> None:
    """Give each of the `drafts` that is no case yet the likeliest of the `generals` that fits.

    Only the last try takes one that may be just another case, whose type was not made out.
    """
    waiting = deque(
        General(draft, key, Listing(draft, key, lists))
        for draft in generals
        for key in open_keys(draft)
        if key < len(draft.spans)
    )
    # Candidates by the bit at which their type ends. The first is kept: it is often the base's.
    known: dict[int, list[General]] = {}
    proposed: dict[Draft, Link] = {}
    for draft in drafts:
        while waiting and waiting[0].draft.order <= draft.order + _MOST_CANDIDATES:
            general = waiting.popleft()
            same_place = known.setdefault(general.draft.spans[general.key].stop, [])
            same_place.append(general)
            del same_place[1:-_MOST_CANDIDATES]
        if draft.link or draft.is_part:
            continue
        links = [
            link
            for span in draft.spans
            for general in known.get(span.stop, ())
            if general.draft is not draft and (is_last or _is_sure(general, draft))
            if (link := _link(draft, general))
        ]
        if best := max(links, key=_likeliness, default=None):
            proposed[draft] = best
            stop = best.general.spans[best.key].stop
            known[stop] = [each for each in known[stop] if each.draft is not draft]
    by_general: dict[Draft, list[Link]] = {}
    for link in proposed.values():
        by_general.setdefault(link.general, []).append(link)
    for draft, links in by_general.items():
        keys = [link.key for link in links]
        main = max(dict.fromkeys(keys), key=keys.count)
        adopt(draft, [link for link in links if link.key == main])


def _is_sure(candidate: General, case: Draft) -> bool:
    general, key, _ = candidate
    if general.has_general_title or case.stands_under(general) or general.cases:
        return True
    if general.is_bare(key):
        return True
    lists_types = len(general.fields[key].values) > _MOST_OWN_TYPES
    if lists_types or not general.has_body:
        return lists_types and set(general.spans) <= set(case.spans)
    twins = zip(general.head, case.fields, strict=False)
    return all(shapes.means_the_same(*each) for each in twins) and not own_codes(general, key)


def _likeliness(link: Link) -> tuple[float, int, int]:
    distance = link.case.order - link.general.order
    return link.score, -abs(distance), -link.key


def _link(case: Draft, candidate: General) -> Link | None:
    general, key, listing = candidate
    pairs = shapes.pair_up(general.head, case.fields)
    pair = next((each for each in pairs if each.general.stop == key + 1), None)
    if not pair or not (pair.is_one_to_one or len(pair.case) == 1 or len(pair.general) > 1):
        return None
    index = pair.case[-1]
    ours, theirs = case.fields[index], general.fields[key]
    is_renamed = ours.constant is not None or ours.name.isupper() or not ours.name.isalpha()
    if not shapes.may_be_key(ours) or not (shapes.means_the_same(theirs, ours) or is_renamed):
        return None
    if (shape := _shape_score(case, general, key, pairs)) is None:
        return None
    if shapes.names_next(theirs) != shapes.names_next(ours):
        return None
    named = listing.codes_of(case)
    codes = drawn_codes(case, index) or codes_of_cases(case, index, general)
    if not codes and not _is_general_too(case, general, index):
        codes = own_codes(case, index) or named or stated_codes(case, theirs, general)
        codes = codes or _by_symbol(ours.name, listing)
    if not codes or codes.ranges[-1][1] >> (shapes.width(theirs) or 0):
        return None
    score = shape + kinship(case, general) + _name_score(ours.name, theirs.name)
    listed = listing.values.words.get(codes.ranges[0][0])
    if named and named.overlap(codes):
        score += 4
    elif listed and case.words:
        score += 1 if listed & case.words else -1.5
    return Link(case, general, {key: codes}, score=score) if score >= _LEAST_SCORE else None


def _by_symbol(symbol: str, listing: Listing) -> Codes | None:
    values = listing.values.named([symbol]) if symbol.isupper() else []
    return Codes([(values[0], values[0])]) if len(values) == 1 else None


def _is_general_too(case: Draft, general: Draft, index: int) -> bool:
    lists_many = len(case.fields[index].values) > _MOST_OWN_TYPES and case.is_bare(index)
    return lists_many or (case.order < general.order and case.is_bare(index))


def _shape_score(case: Draft, general: Draft, key: int, pairs: list[shapes.Pair]) -> float | None:
    """What speaks for the link in the fields; None if they rule it out."""
    twins = {pair.general[0]: case.fields[pair.case[0]] for pair in pairs if pair.is_one_to_one}
    same = {n for n, ours in twins.items() if shapes.means_the_same(general.fields[n], ours)}
    if any(_contradicts(general, n, twins[n].constant) for n in same):
        return None
    length = general.length_near(key)
    if len(case.fields) == 1:  # a type that has no length, as padding often is
        return None if key or length is None else 0.5 * (case.chapter == general.chapter)
    if length is not None and length not in same:
        return None
    own_length = case.length_near(next(p.case[-1] for p in pairs if p.general.stop == key + 1))
    is_within_head = pairs and own_length is not None and own_length < pairs[-1].case.stop
    if (
        length is None
        and is_within_head
        and not any(is_length(general.fields[n].name) for n in same)
    ):
        return None
    telling = {n for n, field in enumerate(general.head) if shapes.is_telling(field)} - {key}
    shared, missing = len(telling & same), len(telling - same)
    if missing > shared / 2 and not (length and case.stands_under(general)):
        # Its fields are those of one case, which others draw anew from the type on.
        is_sibling = (
            case.kind == general.kind and case.figure.specification is general.figure.specification
        )
        return -3.5 if is_sibling and all(n in same for n in telling if n < key) else None
    return min(shared, 2 * _LONG_HEADER) - min(missing, 2) - 0.5 - (not shared)


def _contradicts(general: Draft, index: int, constant: int | None) -> bool:
    field = general.fields[index]
    is_fixed = role_of(field.name) in (Role.VERSION, Role.CODE) or field.bits == 1
    return is_fixed and None not in (constant, field.constant) and constant != field.constant


def _name_score(ours: str, theirs: str) -> float:
    """Type fields with a name of their own, such as "Lamp Type", tell families apart."""
    words, other_words = ({*own_words(name), *kinds_in(name)} for name in (ours, theirs))
    if name_key(ours) == name_key(theirs):
        return 2 if words else 0.5
    both_named = all(role_of(name) is Role.CODE for name in (ours, theirs))
    return -2 if both_named and words and other_words and not words & other_words else 0


def kinship(case: Draft, general: Draft) -> float:
    """What the documents' sections and titles say for a link, or against it."""
    return sum(_signs(case, general))


def _signs(case: Draft, general: Draft) -> Iterator[float]:
    if is_other_level(case.kind, general.kind):
        yield -8
    elif case.kind and case.kind == general.kind:
        yield 2
    elif general.kind and case.kinds and general.kind not in case.kinds:
        pair = {case.kind, general.kind}
        yield 0 if TLV in pair and MESSAGE not in pair else -4
    if case.chapter in general.chapters:
        yield 2
    if case.figure.specification is not general.figure.specification:
        return

    if case.stands_under(general):
        yield 3
    elif case.home is general.home:
        yield 2
    elif case.around.headings[-1:] == general.around.headings[-1:]:
        yield 1 + 0.5 * (case.chapter == general.chapter)
    yield general.has_general_title - 2 * (case.order < general.order)
    if drawn := case.figure.layout.case_of:
        yield 0.5 * (case.figure.specification.layouts[drawn.index] is general.figure.layout)
