"""Finds families within a case, whose items have the outer format but types of their own."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import groupby

from spacy_proto.layouts.common.titles import heading_title
from spacy_proto.model.protocol import ProtocolField, Structure, equal_to

from ...figures.structures import Structures
from ..specification import Figure
from .code_lists import CodeList, Listing
from .codes import BY_NAME
from .drafts import Codes, Draft, Link
from .families import adopt
from .surroundings import Surroundings
from .titles import TLV, kinds_in

_LIKE_OUTER = "No figure draws it: it is taken to have the format of the item that holds it."
_FEWEST_CASES = 2


def make_inner_families(
    drafts: Sequence[Draft], lists: Sequence[CodeList], structures: Structures
) -> list[Draft]:
    """Give the general structures that were made for them.

    Such a family's section has no figure, is named after a type or as "Sub-TLVs", and lists the
    types of the values that its subsections draw.
    """
    outers = [
        x for x in drafts if x.has_body and any(link.follows for link in x.cases) and _is_tlv(x)
    ]
    by_heading: dict[int, list[CodeList]] = {}
    for each in lists:
        by_heading.setdefault(id(each.heading), []).append(each)
    drawn = {id(draft.home) for draft in drafts}
    free = [x for x in drafts if not (x.link or x.is_chosen) and x.around.headings[1:]]
    made = []
    for _, group in groupby(free, lambda draft: draft.chapter) if outers else ():
        members = list(group)
        heading = members[0].around.headings[1]
        listed = by_heading.get(id(heading), []) if id(heading) not in drawn else []
        found = list(_typed(members, listed))
        outer = next((x for x in outers[::-1] if x.order < members[0].order), None)
        if outer and len(found) >= _FEWEST_CASES:
            title = heading_title(heading.text)
            codes = Listing(outer, outer.cases[0].key, lists).codes_named([title])
            if codes or kinds_in(title)[:1] == (f"sub-{outer.kind or TLV}",):
                made.append(_family(outer, title, codes, found, structures))
    return made


def _is_tlv(draft: Draft) -> bool:
    key = draft.cases[0].key
    return draft.length_near(key) is not None and draft.is_bare(key)


def _typed(members: Sequence[Draft], lists: Sequence[CodeList]) -> Iterator[tuple[Draft, Codes]]:
    for draft in members:
        for each in lists:
            if values := each.values.named(draft.titles):
                at = next(entry.at for entry in each.entries if entry.low == values[0])
                yield draft, Codes(equal_to(*values), at, BY_NAME)
                break


def _family(
    outer: Draft,
    title: str,
    codes: Codes | None,
    found: Sequence[tuple[Draft, Codes]],
    structures: Structures,
) -> Draft:
    """Without `codes` for a case that holds it, a field must name it later."""
    at = (codes or found[0][1]).at

    def add(name: str, fields: list[ProtocolField]) -> Draft:
        structure = structures.add(Structure(id="", name=name, fields=fields, at=at))
        layout = replace(outer.figure.layout, name=name)
        return Draft(Figure(outer.figure.specification, layout, structure), Surroundings())

    key, kind = outer.cases[0].key, outer.kind or TLV
    word = f"Sub-{kind.upper() if kind == TLV else kind.title()}"
    inner = add(f"{title} {word}" if codes else word, deepcopy(outer.fields))
    inner.figure.structure.assumed.append(_LIKE_OUTER)
    inner.fields[key].values = {}
    limit = 1 << (inner.fields[key].bits or 0)
    fitting = [(draft, own) for draft, own in found if own.ranges[-1][1] < limit]
    adopt(inner, [Link(draft, inner, {key: own}, follows=True) for draft, own in fitting])
    if not codes:
        return inner
    items = ProtocolField(id="items", name=f"{word}s", type="octets", repeats=True, at=codes.at)
    items.structure, items.link_at = inner.figure.structure.id, found[0][1].at
    holder = add(title, [items])
    adopt(outer, [Link(holder, outer, {key: codes}, follows=True)])
    return inner
