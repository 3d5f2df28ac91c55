"""Finds the fields with which several figures all open."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from spacy_proto.layouts.field_roles import (
    Role,
    has_own_name,
    is_filler,
    is_length,
    is_length_of_whole,
    role_of,
)
from spacy_proto.model.protocol import PAYLOAD, ProtocolField

from ...names import give_ids
from . import patterns, shapes
from .drafts import Draft, Link

_WIDEST_GAP = 32  # bits before a checksum that each case may use in its own way


def shared_fields(first: Link, group: Sequence[Link]) -> tuple[list[ProtocolField], int]:
    """The fields that all the figures open with, and the index of the type among them."""
    founder, length = first.case, first.case.length_near(first.key)
    needed = max(first.key, length if length is not None and length < len(founder.spans) else 0)
    for index, span in enumerate(founder.spans):
        twins = [_at(link.case, span) for link in group]
        if length is None and all(each and is_length_of_whole(each.name) for each in twins):
            length, needed = index, max(needed, index)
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
        fields.append(
            _general_field(field, twins, index == first.key, index == length, founder.is_chosen)
        )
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


def _is_plain_key(field: ProtocolField) -> bool:
    is_named = shapes.is_named_as_key(field) or field.bits == 1
    return is_named and not patterns.SYMBOL.match(field.name)


def _is_plain_length(field: ProtocolField) -> bool:
    return is_length(field.name)


def _general_field(
    field: ProtocolField,
    twins: Sequence[ProtocolField | None],
    is_key: bool,
    is_length_here: bool,
    keeps_name: bool,
) -> ProtocolField:
    """The field without what is true of only some cases."""
    others = [each for each in twins if each]
    made = deepcopy(field)
    made.measures, made.assumed = None, []
    if is_key or is_length_here or any(each.constant != field.constant for each in others):
        made.constant = None
    if any(each.description != field.description for each in others):
        made.description = None
    if is_key:
        made.values = {v: name for each in others[::-1] for v, name in each.values.items()}
    elif any(each.values != field.values for each in others):
        made.values = {}
    is_plain = _is_plain_key if is_key else _is_plain_length
    counts = Counter(each.name for each in others if is_plain(each))
    names = [name for name, count in counts.most_common() if 2 * count > len(others)]
    if (is_key or is_length_here) and not (keeps_name and has_own_name(field.name)):
        plainest = "Type" if is_key else "Length"
        made.id, made.name = "", next(iter(names), plainest)
    return made
