"""Links figures that draw their general format's header again, as most options do."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from spacy_proto.layouts.common.titles import heading_title
from spacy_proto.layouts.field_roles import is_filler
from spacy_proto.model.protocol import ProtocolField, equal_to

from . import shapes
from .code_lists import CodeList, Listing
from .codes import codes_below, codes_of_cases, drawn_codes, own_codes, stated_codes
from .drafts import Codes, Draft, Link
from .families import adopt, main_key
from .likeness import Fit, fit
from .titles import kinds_in

_MOST_CANDIDATES = 24  # general formats with their type in one place
MOST_GENERALS = 300
_MOST_KEYS = 3
_MOST_OWN_TYPES = 4
_LEAST_SCORE = 1.5
_SIBLING_SCORE = 3.5
_LONG_HEADER = 3


class General(NamedTuple):
    """A structure that may have cases, and the index of the field that would pick them."""

    draft: Draft
    key: int
    listing: Listing


def open_keys(draft: Draft) -> list[int]:
    """The fields by which a structure could pick among cases: it does not fix their values."""
    link, used = draft.link, set()
    if link and not link.follows:
        used = {link.general.spans[n].stop for n in link.codes if n < len(link.general.spans)}
    keys = [
        index
        for index, field in enumerate(draft.head)
        if shapes.may_be_key(field) and _picks(draft, index)
        if not (index < len(draft.spans) and draft.spans[index].stop in used)
        if not (drawn_codes(draft, index) or _is_link_of_chain(draft, field))
    ]
    return keys[:_MOST_KEYS]


def _picks(draft: Draft, index: int) -> bool:
    """Whether it is a type by its name, its listed values, or its place before length and value."""
    field = draft.fields[index]
    is_tlv = len(draft.fields) == 3 and not index and draft.length_near(0) == 1 and draft.has_body
    return shapes.is_named_as_key(field) or len(field.values) > 1 or is_tlv


def _is_link_of_chain(draft: Draft, field: ProtocolField) -> bool:
    """Whether the text gives the value by which the item before it names this one."""
    is_own = shapes.names_next(field) and not draft.is_chosen
    return is_own and bool(stated_codes(draft, field, draft))


def link_repeating(drafts: Sequence[Draft], lists: Sequence[CodeList], is_last: bool) -> bool:
    """Give each draft that is no case yet the likeliest general format that fits.

    Only the last try takes one that may be just another case, whose type was not made out.
    Says whether there were more general formats than it tried.
    """
    keyed = ((x, key) for x in drafts for key in open_keys(x) if key < len(x.spans))
    waiting = deque(
        General(draft, key, Listing(draft, key, lists, drafts if n < _MOST_CANDIDATES else ()))
        for n, (draft, key) in enumerate(islice(keyed, MOST_GENERALS))
    )
    has_more = next(keyed, None) is not None
    known: dict[int, list[General]] = {}  # by the bit at which their type ends
    proposed: dict[Draft, list[Link]] = {}
    for draft in drafts:
        while waiting and waiting[0].draft.order <= draft.order + _MOST_CANDIDATES:
            general = waiting.popleft()
            alike = known.setdefault(general.draft.spans[general.key].stop, [])
            alike.append(general)
            del alike[1:-_MOST_CANDIDATES]  # the first is often the base specification's
        if draft.link or draft.is_part or not draft.spans:
            continue
        fits = [
            (general, found)
            for stop, alike in known.items()
            for general in (alike if stop <= draft.spans[-1].stop else ())
            if general.draft is not draft and general.draft not in draft.refused_by
            if _is_sure(general, draft, is_last)
            if (found := fit(draft, general.draft, general.key))
        ]
        links = [link for each in fits if (link := _link(draft, *each))]
        best = max(links, key=_likeliness, default=None)
        if best:
            own = proposed.setdefault(best.general, [])
            own += [link for link in links if link.general is best.general]
        # It is no general format on a key on which it is a case, with a known type or not.
        for general, found in fits:
            is_best = best and (best.general, best.key) == (general.draft, general.key)
            if is_best or _is_sibling(draft, general, found):
                alike = known.get(draft.spans[found.field].stop, [])
                alike[:] = [each for each in alike if each.draft is not draft]
    for draft, own in proposed.items():
        main = main_key(draft, [replace(x, codes={x.key: x.codes[x.key]}) for x in own])
        adopt(draft, [link for link in own if link.key == main])
    return has_more


def _is_sure(candidate: General, case: Draft, is_last: bool) -> bool:
    general, key, _ = candidate
    if shapes.names_next(general.fields[key]) and not general.is_bare(key):
        return False
    if general.has_general_title or general.is_for_many(key):
        return True
    if case.stands_under(general) or general.cases:
        return True
    lists_types = len(general.fields[key].values) > _MOST_OWN_TYPES
    if is_last and (lists_types or general.is_chosen):
        return True
    if general.is_bare(key):
        rest = general.fields[max(key, general.length_near(key) or 0) + 1 :]
        is_open = general.has_body or all(is_filler(field.name) for field in rest)
        return lists_types or not general.words or (is_open and not own_codes(general, key))
    if lists_types or not general.has_body:
        return lists_types and set(general.spans) <= set(case.spans)
    twins = zip(general.head, case.fields, strict=False)
    return all(shapes.means_the_same(*each) for each in twins) and not own_codes(general, key)


def _is_sibling(draft: Draft, candidate: General, found: Fit) -> bool:
    is_alike = found.score >= _SIBLING_SCORE and candidate.draft.order < draft.order
    is_general = draft.has_general_title or draft.figures_below or not draft.words
    return is_alike and not (is_general or _is_general_too(draft, candidate.draft, found.field))


def _is_general_too(case: Draft, general: Draft, index: int) -> bool:
    lists_many = len(case.fields[index].values) > _MOST_OWN_TYPES
    return case.is_bare(index) and (lists_many or case.order < general.order)


def _likeliness(link: Link) -> tuple[float, int, int]:
    # Of general formats that are drawn side by side, the first is the usual one.
    is_inside = link.case.stands_under(link.general) or link.case.home is link.general.home
    distance = abs(link.case.order - link.general.order)
    is_beside = link.case.chapter != link.general.chapter and len(link.case.fields) == 1
    return link.score, distance if is_beside and not is_inside else -distance, -link.key


def _link(case: Draft, candidate: General, found: Fit) -> Link | None:
    general, key, listing = candidate
    if len(case.fields) == len(general.fields) == 1:
        return None  # the same lone box, drawn for another use
    named = listing.codes_of(case)
    if not found.pair.is_one_to_one:
        keyed = _in_other_fields(case, general, key, found.pair)
    else:
        keyed = {key: own} if (own := _codes(case, candidate, found, named)) else {}
    if not keyed or keyed[key].ranges[-1][1] >> (shapes.width(general.fields[key]) or 0):
        return None
    score, listed = found.score, listing.values.words.get(keyed[key].ranges[0][0])
    if named and named.overlap(keyed[key]):
        score += 4
    elif len(case.fields) == 1 and case.home is general.home and case.draws_value(0):
        score += 1  # a type alone, drawn among its family
    elif _is_within_other_case(case, candidate, keyed[key]):
        score -= 5
    elif listed and case.words:
        score += 1 if listed & case.words else -1.5
    elif not listing.has(keyed[key].ranges[0][0]) and len(listing.values.words) > _MOST_OWN_TYPES:
        # A document lists all of its own types.
        is_own = case.figure.specification is general.figure.specification
        score -= 1.5 * (is_own and case.chapter not in general.chapters)
    return Link(case, general, keyed, score=score) if score >= _LEAST_SCORE else None


def _is_within_other_case(case: Draft, candidate: General, codes: Codes) -> bool:
    """Whether it is a further figure in the section on another type, and so a part of that one."""
    if case.titles or not case.home or candidate.draft.kind not in kinds_in(case.home.text):
        return False
    named = candidate.listing.codes_named([heading_title(case.home.text)])
    return bool(named and not named.overlap(codes))


def _codes(case: Draft, candidate: General, found: Fit, named: Codes | None) -> Codes | None:
    general, key, listing = candidate
    index, field = found.field, general.fields[key]
    if codes := drawn_codes(case, index):
        is_taken = any(codes.overlap(x.codes[key]) for x in general.cases if key in x.codes)
        if is_taken and named and case.chapter in general.chapters and not case.draws_value(index):
            return named  # the prose that gave its constant was about its neighbour
        more = codes_below(case, field, general)
        return more if more and more.overlap(codes) and not case.draws_value(index) else codes
    is_elsewhere = general.figure.specification is not case.figure.specification
    is_extension = is_elsewhere and general.order < case.order
    if codes := codes_of_cases(case, index, is_extension or found.shared >= _LONG_HEADER):
        return codes
    if _is_general_too(case, general, index):
        return None
    symbol = case.fields[index].name
    by_symbol = listing.codes_named([symbol]) if symbol.isupper() else None
    codes = own_codes(case, index) or by_symbol or named or stated_codes(case, field, general)
    return codes or codes_below(case, field, general)


def _in_other_fields(case: Draft, general: Draft, key: int, pair: shapes.Pair) -> dict[int, Codes]:
    """The values of a type that the case draws in more fields, or together with others."""
    parts = general.fields[key : pair.general.stop]
    others = [field.bits for field in parts if not shapes.is_named_as_key(field)]
    if others not in ([], [1]):  # a flag may be a part of the type
        return {}
    value, at = 0, None
    for index in pair.case:
        codes = drawn_codes(case, index)
        if not codes and len(pair.case) == 1:
            codes = own_codes(case, index)
        if not codes or len(codes.ranges) > 1 or codes.ranges[0][0] != codes.ranges[0][1]:
            return {}
        value = value << (case.fields[index].bits or 0) | codes.ranges[0][0]
        at = codes.at
    end = general.spans[pair.general[-1]].stop
    spans = {index: general.spans[index] for index in range(key, pair.general.stop)}
    return {
        index: Codes(equal_to((value >> (end - stop)) % (1 << (stop - start))), at)
        for index, (start, stop) in spans.items()
    }
