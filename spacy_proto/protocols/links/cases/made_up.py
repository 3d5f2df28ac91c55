"""Makes a general structure for figures that open alike, where the documents draw none."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from spacy_proto.layouts.field_roles import Role, is_filler, is_length, role_of
from spacy_proto.model.layout import Field
from spacy_proto.model.protocol import PAYLOAD, ProtocolField, Structure

from ...figures.structures import Structures
from ...names import give_ids
from ..specification import Figure
from . import patterns, shapes
from .codes import codes_of_cases, drawn_codes, own_codes, stated_codes
from .drafts import Codes, Draft, Link
from .families import adopt, is_other_family
from .titles import MESSAGE, TLV, is_other_level, kinds_in, own_words

_MADE_UP = "No figure draws it: it has the fields with which its cases all open."
_MOST_KEYS = 4
_MOST_GROUPS = 24  # with one opening
_WIDEST_GAP = 32
_NARROWEST_UNNAMED_KEY = 4


class _Opening(NamedTuple):
    """Where a figure has its type, its length, and its wider fields before the type."""

    key: shapes.Span
    length: shapes.Span | None
    before: tuple[shapes.Span, ...]


def make_generals(drafts: Sequence[Draft], structures: Structures) -> list[Draft]:
    """Link the figures that are no cases yet to new general structures, and give those."""
    runs: dict[tuple[_Opening, object, bool], list[Link]] = {}
    for draft in drafts:
        for index, codes in _keys(draft) if not (draft.link or draft.is_part) else ():
            name = (_opening(draft, index), draft.chapter, "sub-" in (draft.kind or ""))
            runs.setdefault(name, []).append(Link(draft, draft, {index: codes}))
    groups: dict[_Opening, list[list[Link]]] = {}
    for (opening, *_), run in runs.items():
        alike = groups.setdefault(opening, [])
        if group := next((x for x in alike[::-1][:_MOST_GROUPS] if _belong(run, x)), None):
            group += run
        else:
            alike.append(run)
    made = []
    singles = [draft for draft in drafts if len(draft.fields) == 1 and drawn_codes(draft, 0)]
    chapters = {draft.chapter for draft in singles}
    for group in sorted(
        (x for alike in groups.values() for x in alike), key=_variety, reverse=True
    ):
        free = [link for link in group if not link.case.link]
        # Beside types of one octet, one figure with a length is enough.
        has_singles = any(x.case.chapter in chapters and _is_tlv(x) for x in free)
        if free and _variety(free)[0] + has_singles > 1 and not _are_examples(free):
            made.append(_general_of(free, structures))
    return made


def _keys(draft: Draft) -> Iterator[tuple[int, Codes]]:
    if len(draft.fields) == 1:
        return
    fields = enumerate(draft.fields[: len(draft.spans)])
    keys = [(n, field) for n, field in fields if shapes.may_be_key(field)]
    for index, field in keys[:_MOST_KEYS]:
        codes = drawn_codes(draft, index)
        if any(link.key == index for link in draft.cases):
            codes = codes_of_cases(draft, index)
        elif shapes.is_named_as_key(field):
            if not codes and not draft.has_general_title:
                codes = own_codes(draft, index) or stated_codes(draft, field, draft)
        elif (field.bits or 8) < _NARROWEST_UNNAMED_KEY or draft.spans[index].start >= _WIDEST_GAP:
            continue
        if codes:
            yield index, codes


def _opening(draft: Draft, key: int) -> _Opening:
    length = draft.length_near(key)
    has_span = length is not None and length < len(draft.spans)
    before = tuple(span for span in draft.spans[:key] if span.stop - span.start >= 8)
    return _Opening(draft.spans[key], draft.spans[length or 0] if has_span else None, before)


def _are_examples(group: Sequence[Link]) -> bool:
    """Whether they are one section's figures, with bare numbers where the type would be."""
    is_bare = all(role_of(x.case.fields[x.key].name) is Role.LITERAL for x in group)
    return is_bare and len({link.case.title for link in group}) < 2


def _is_tlv(link: Link) -> bool:
    return link.key == 0 and link.case.length_near(0) == 1


def _variety(group: Sequence[Link]) -> tuple[int, int]:
    """The field with the most values is the type; of equals, the first."""
    values = {link.codes[link.key].ranges[0] for link in group}
    return len(values), -min((link.key for link in group), default=0)


def _kind(group: Sequence[Link]) -> str | None:
    kinds = [link.case.kind for link in group]
    kind = max(dict.fromkeys(filter(None, kinds)), key=kinds.count, default=None)
    return kind if 3 * kinds.count(kind) >= len(kinds) else None


def _is_own_kind(kind: str | None, group: Sequence[Link]) -> bool:
    names = (f"{x.case.title} {x.case.fields[x.key].name}" for x in group)
    return 2 * sum(kind in kinds_in(name) for name in names) > len(group)


def _belong(run: Sequence[Link], group: Sequence[Link]) -> bool:
    """Whether the figures of one section continue those of others."""
    kinds = _kind(run), _kind(group)
    ours, theirs = (each.case.fields[each.key].name for each in (run[0], group[0]))
    words = [{*own_words(name), *kinds_in(name)} for name in (ours, theirs)]
    are_named = all(words) and role_of(ours) is role_of(theirs) is Role.CODE
    if (
        is_other_level(*kinds)
        or is_other_family(run, group)
        or (are_named and not words[0] & words[1])
    ):
        return False
    if all(kinds) and kinds[0] != kinds[1]:
        # A kind that only a chapter's heading gives may be any word for its figures.
        is_sure = _is_own_kind(kinds[0], run) and _is_own_kind(kinds[1], group)
        return MESSAGE not in kinds and (TLV in kinds or not is_sure)
    return all(kinds) or are_named or run[0].case.length_near(run[0].key) is not None


def _general_of(group: Sequence[Link], structures: Structures) -> Draft:
    first = next((link for link in group if link.case.is_chosen), group[0])
    founder = first.case
    fields, key = _shared_fields(first, group)
    kind = _kind(group) or (MESSAGE if founder.length_near(first.key) is None else "item")
    name = kind.capitalize().replace("lv", "LV").replace("tLV", "TLV")
    at = group[0].case.figure.structure.at
    structure = structures.add(
        Structure(id="", name=name, fields=fields, at=at, assumed=[_MADE_UP])
    )
    drawn = tuple(Field(field.name, bits=field.bits) for field in fields)
    layout = replace(group[0].case.figure.layout, name=name, fields=drawn, case_of=None, groups=())
    figure = Figure(group[0].case.figure.specification, layout, structure)
    around = group[0].case.around._replace(is_first=False, before=(), drawing=(), after=())
    general = Draft(figure, around, min(link.case.order for link in group) - 1)
    general.kinds = [kind]
    adopt(general, [Link(link.case, general, {key: link.codes[link.key]}) for link in group])
    return general


def _shared_fields(first: Link, group: Sequence[Link]) -> tuple[list[ProtocolField], int]:
    """The fields that all the figures open with, and the index of the type among them."""
    founder, length = first.case, first.case.length_near(first.key)
    needed = max(first.key, length if length is not None and length < len(founder.spans) else 0)
    fields: list[ProtocolField] = []
    key = end = 0
    for index, span in enumerate(founder.spans):
        twins = [_at(link.case, span) for link in group]
        field = founder.fields[index]
        is_shared = all(twin and shapes.means_the_same(field, twin) for twin in twins)
        if index > needed:
            is_by_chance = length is not None and len(group) < 3
            is_far = span.start - end > _WIDEST_GAP * (role_of(field.name) is Role.CHECKSUM)
            if is_by_chance or patterns.BODY.search(field.name) or span.start - end > _WIDEST_GAP:
                break
            if is_far or not is_shared or not shapes.is_telling(field):
                continue
        elif not is_shared and index not in (first.key, length):
            continue
        if span.start > end:
            fields += _between(founder, group, shapes.Span(end, span.start))
        key = len(fields) if index == first.key else key
        fields.append(_general_field(field, twins, index == first.key, founder.is_chosen))
        end = span.stop
    if end % 8 and fields[-1].type != "varint":
        fields += _between(founder, group, shapes.Span(end, end + -end % 8))
    give_ids(fields)
    ids = [field.id for field in fields]
    for field in fields:
        if rule := field.checksum:
            without = rule.without if rule.without in ids else None
            field.checksum = replace(rule, last=PAYLOAD, without=without)
    return fields, key


def _at(draft: Draft, span: shapes.Span) -> ProtocolField | None:
    return draft.fields[draft.spans.index(span)] if span in draft.spans else None


def _between(founder: Draft, group: Sequence[Link], span: shapes.Span) -> list[ProtocolField]:
    """A field for bits that each case uses in its own way."""
    twins = [_at(link.case, span) for link in group]
    name = "Reserved" if all(each and is_filler(each.name) for each in twins) else "Type-Specific"
    at = founder.figure.structure.at
    return [ProtocolField(id="", name=name, bits=span.stop - span.start, at=at)]


def _general_field(
    field: ProtocolField, twins: Sequence[ProtocolField | None], is_key: bool, keeps_name: bool
) -> ProtocolField:
    """The field without what is true of only some cases."""
    others = [each for each in twins if each]
    made = deepcopy(field)
    made.measures, made.assumed = None, []
    if is_key or any(each.constant != field.constant for each in others):
        made.constant = None
    if any(each.description != field.description for each in others):
        made.description = None
    if is_key:
        made.values = {v: name for each in others[::-1] for v, name in each.values.items()}
    elif any(each.values != field.values for each in others):
        made.values = {}
    is_plain = shapes.is_named_as_key if is_key else lambda each: is_length(each.name)
    names = [each.name for each in others if is_plain(each)]
    if (is_key or names) and not (keeps_name and is_plain(field)):
        made.id, made.name = "", max(dict.fromkeys(names), key=names.count, default="Type")
    return made
