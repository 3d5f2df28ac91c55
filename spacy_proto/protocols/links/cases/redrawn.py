"""Makes one structure of figures that draw the same format, again or in two forms."""

from collections.abc import Sequence
from itertools import pairwise

from spacy_proto.layouts.common.names import name_key
from spacy_proto.model.protocol import OUTER_TYPE, PAYLOAD, equal_to

from ...names import UniqueNames
from . import shapes
from .drafts import Draft
from .repeating import open_keys
from .rewrite import point_to
from .titles import is_other_level

_LONG_HEADER = 4


def join_redrawn(drafts: Sequence[Draft]) -> dict[Draft, Draft]:
    """For each figure that is only another drawing, the one that now stands for both."""
    same: dict[Draft, Draft] = {}
    for first, second in pairwise(drafts):
        kept, other = (second, first) if second.is_chosen else (first, second)
        if first not in same and _join_forms(kept, other):
            same[other] = kept
    firsts: dict[object, Draft] = {}
    for draft in sorted(drafts, key=lambda each: not each.is_chosen):
        if draft in same or draft.is_part or not ((keys := open_keys(draft)) or draft.is_formal):
            continue
        shape = tuple((name_key(field.name), field.bits) for field in draft.fields)
        first = firsts.setdefault((shape, draft.is_formal and draft.title), draft)
        if first is not draft and (draft.is_formal or _is_drawn_again(first, draft, keys[0])):
            same[draft] = first
            for theirs, ours in zip(first.fields, draft.fields, strict=True):
                theirs.values = ours.values | theirs.values
    return {draft: same.get(kept, kept) for draft, kept in same.items()}


def _is_drawn_again(first: Draft, later: Draft, key: int) -> bool:
    """Whether two figures with the same fields are one format, and no two of its cases."""
    if is_other_level(first.kind, later.kind) or len({first.kind, later.kind} - {None}) > 1:
        return False
    if first.figure.specification is not later.figure.specification:
        return later.words <= first.words or bool(later.kind and not later.words)
    if first.title == later.title:
        return later.around.is_first and first.title != ""
    # Cases are drawn side by side, and a format that is drawn again is drawn elsewhere.
    is_elsewhere = first.around.headings[-1:] != later.around.headings[-1:]
    return is_elsewhere and len(first.fields) >= _LONG_HEADER and not first.is_bare(key)


def _join_forms(kept: Draft, other: Draft) -> bool:
    """Join two forms of a header that a flag tells apart: what differs depends on that flag."""
    if kept.home is not other.home or kept.is_part or other.is_part:
        return False
    twins = list(zip(kept.fields, other.fields, strict=False))
    differs = (
        n
        for n, (a, b) in enumerate(twins)
        if a.bits != b.bits or (a.name != b.name and not (a.name + b.name).isdecimal())
    )
    split = next(differs, len(twins))
    flags = [(a, b) for a, b in twins[:split] if a.constant != b.constant]
    if len(flags) != 1 or {flags[0][0].constant, flags[0][1].constant} != {0, 1}:
        return False
    flag = flags[0][0]
    sizes = [shapes.size(x) for d in (kept, other) for x in (d.fields[:split], d.fields[split:])]
    if flag.bits != 1 or any(bits is None or bits % 8 for bits in sizes):
        return False
    names = UniqueNames([OUTER_TYPE, *(field.id for field in kept.figure.structure.fields)])
    ids = {b.id: a.id for a, b in twins[:split]} | {PAYLOAD: PAYLOAD}
    ids |= {field.id: names.take(field.id) for field in other.fields[split:]}
    for field in other.fields[split:]:
        field.id = ids[field.id]
        point_to(field, ids)
    for draft, value in ((kept, flag.constant or 0), (other, flags[0][1].constant or 0)):
        for field in draft.fields[split:]:
            field.when, field.link_at = [{flag.id: equal_to(value)}], draft.figure.structure.at
    flag.constant = None
    kept.figure.structure.fields += other.fields[split:]
    for cached in ("fields", "spans", "head"):
        vars(kept).pop(cached, None)
    return True
