"""Turns decided links into the model: each case keeps only what it has in place of its general."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from spacy_proto.layouts.common.names import name_key
from spacy_proto.layouts.field_roles import has_own_name, is_filler, is_padding, role_of
from spacy_proto.model.protocol import OUTER_TYPE, PAYLOAD, ProtocolField, Structure

from ...names import UniqueNames
from ...planning.cases import whole_fields
from . import patterns, shapes
from .drafts import Draft, Link
from .following import header_fields

Replacements = dict[str, list[ProtocolField]]


def make_case(link: Link, structures: Mapping[str, Structure]) -> None:
    """Rewrite a structure as a case. Its general one must have been rewritten, if it is a case."""
    structure, own = link.case.figure.structure, link.case.fields
    general = whole_fields(link.general.figure.structure, structures)
    general = [field for field in general if not field.lower_layer]
    keys = {index: link.general.fields[index] for index in link.codes}
    twins: list[tuple[ProtocolField, ProtocolField]] = []
    if link.follows:
        body = link.general.fields[len(link.general.head)]
        replaces = {body.id: own[header_fields(link.case, link.general) :]}
    else:
        replaces = _differences(link, general, twins)
    _rename(own, twins, replaces, general)
    structure.case_of, structure.fields = link.general.figure.structure.id, []
    structure.replaces, structure.link_at = replaces, link.codes[link.key].at
    for index, codes in link.codes.items():
        structure.when[OUTER_TYPE if shapes.names_next(keys[index]) else keys[index].id] = (
            codes.ranges
        )
    structure.assumed += dict.fromkeys(each.doubt for each in link.codes.values() if each.doubt)


def lend_names(link: Link) -> None:
    """Give a general structure's type and length the names that a case has for them.

    The header that a user chose keeps its fields' names, and a case cannot replace these two.
    """
    general = link.general.figure.structure.fields
    ids = {field.id: field.id for field in general} | {PAYLOAD: PAYLOAD}
    for pair in shapes.pair_up(link.general.head, link.case.fields) if not link.follows else ():
        theirs, ours = link.general.fields[pair.general[0]], link.case.fields[pair.case[0]]
        is_kept = pair.general[0] in link.codes or theirs.measures or theirs.checksum
        is_named = has_own_name(ours.name) and ours.id not in ids.values()
        is_alike = role_of(ours.name) is role_of(theirs.name) and not patterns.SYMBOL.match(
            ours.name
        )
        if pair.is_one_to_one and is_kept and is_named and is_alike:
            ids[theirs.id] = ours.id
            theirs.id, theirs.name = ours.id, ours.name
    for field in general:
        point_to(field, ids)


def _differences(
    link: Link, general: shapes.Fields, twins: list[tuple[ProtocolField, ProtocolField]]
) -> Replacements:
    """What the case draws otherwise. `twins` gets the fields that both have."""
    own, head = link.case.fields, shapes.head(general)
    keys = {link.general.fields[index].id for index in link.codes}
    replaces: Replacements = {}
    theirs = ours = 0
    for pair in shapes.pair_up(head, own):
        old, new = general[theirs : pair.general.stop], own[ours : pair.case.stop]
        theirs, ours = pair.general.stop, pair.case.stop
        if pair.is_one_to_one or old[-1].id == link.general.fields[link.key].id:
            is_key = old[-1].id in keys
            if is_key:
                old[-1].values = new[-1].values | old[-1].values
            elif _refines(new[0], old[0], link.case):
                replaces[old[0].id] = list(new)
            if old[-1].id not in replaces or _is_needed(old[-1], general):
                twins.append((old[-1], new[-1]))
        else:
            replaces |= _spread(old, new, general)
    old, new = general[theirs:], own[ours:]
    if old[1:] and is_padding(old[-1].name) and new and not is_padding(new[-1].name):
        old = old[:-1]
    if len(old) == len(new) == 1 and _is_same_body(old[0], new[0]):
        twins.append((old[0], new[0]))
    elif old:
        replaces |= _spread(old, new, general)
    return replaces


def _is_needed(field: ProtocolField, general: shapes.Fields) -> bool:
    """Whether other fields depend on its value, so that what replaces it must have its id."""
    return any(field.id == x.count or any(field.id in each for each in x.when) for x in general)


def _refines(ours: ProtocolField, theirs: ProtocolField, case: Draft) -> bool:
    """Whether a case says more of a field than its general structure does."""
    if theirs.measures or theirs.checksum or shapes.width(ours) != shapes.width(theirs):
        return False
    is_renamed = name_key(ours.name) != name_key(theirs.name)
    if is_renamed and is_filler(ours.name):
        return not is_filler(theirs.name)
    if is_renamed and has_own_name(ours.name):
        is_open = bool(patterns.OPEN_TO_CASES.search(theirs.name))
        return case.is_chosen or is_open or not shapes.means_the_same(theirs, ours)
    has_constant = ours.constant not in (None, 0, theirs.constant)
    has_measure = ours.measures and not shapes.is_guessed_length(ours)
    has_values = not ours.values.items() <= theirs.values.items()
    return not is_renamed and bool(has_constant or has_values or has_measure or ours.checksum)


def _is_same_body(theirs: ProtocolField, ours: ProtocolField) -> bool:
    is_alike = (ours.bits, ours.type, ours.structure) == (None, theirs.type, theirs.structure)
    return (
        is_alike and theirs.repeats == ours.repeats and name_key(theirs.name) == name_key(ours.name)
    )


def _spread(old: shapes.Fields, new: shapes.Fields, general: shapes.Fields) -> Replacements:
    """Put fields in the place of several, so that a length still finds its first and its last."""
    starts = {field.measures.first for field in general if field.measures}
    split = int(old[0].id in starts and len(old) > 1)
    replaces: Replacements = {field.id: [] for field in old}
    replaces[old[0].id] += new[:split]
    replaces[old[-1].id] += new[split:]
    return replaces


def _rename(
    own: shapes.Fields,
    twins: Sequence[tuple[ProtocolField, ProtocolField]],
    replaces: Replacements,
    general: shapes.Fields,
) -> None:
    """Give the case's fields the ids of their twins, or else ids that the general does not use."""
    ids = {ours.id: theirs.id for theirs, ours in twins}
    kept = [field for fields in replaces.values() for field in fields]
    free = UniqueNames(
        [OUTER_TYPE, *ids.values(), *(x.id for x in general if x.id not in replaces)]
    )
    ids |= {field.id: free.take(field.id) for field in kept if field.id not in ids}
    for field in own:
        field.id = ids.get(field.id, field.id)
    for field in kept:
        point_to(field, ids | {PAYLOAD: PAYLOAD})


def point_to(field: ProtocolField, ids: Mapping[str, str]) -> None:
    """Make a field refer to others by their new ids, and forget those that have none."""
    field.count, field.type_from = ids.get(field.count or ""), ids.get(field.type_from or "")
    field.when = [
        {ids[name]: ranges for name, ranges in tests.items()}
        for tests in field.when
        if tests.keys() <= ids.keys()
    ]
    if measure := field.measures:
        first, last = ids.get(measure.first), ids.get(measure.last)
        field.measures = replace(measure, first=first, last=last) if first and last else None
    if rule := field.checksum:
        last, without = ids.get(rule.last, PAYLOAD), ids.get(rule.without or "")
        field.checksum = replace(rule, last=last, without=without)
