"""Makes cases of the arms of a `select`, and of other last fields of which a type picks one."""

from itertools import takewhile

from spacy_proto.layouts.field_roles import is_length_of_whole
from spacy_proto.model.protocol import OUTER_TYPE, PAYLOAD, Measure, ProtocolField, Structure

from ...figures.structures import Structures
from ...names import UniqueNames
from . import shapes
from .drafts import Draft
from .rewrite import point_to

_FEWEST_ARMS = 2
_MEASURES_ARM = "It is taken to count the octets of the body that follows it."


def split_arms(draft: Draft, structures: Structures) -> bool:
    """Give the structure one body in place of its arms, if it has any, and a case for each."""
    general = draft.figure.structure
    last = general.fields[-1]
    if not draft.is_formal or len(last.when) != 1 or len(last.when[0]) != 1:
        return False
    (key,) = last.when[0]
    closing = takewhile(
        lambda x: x.when and all(t.keys() == {key} for t in x.when), general.fields[::-1]
    )
    arms: dict[tuple[tuple[int, int], ...], list[ProtocolField]] = {}
    for field in reversed(list(closing)):
        arms.setdefault(tuple(r for tests in field.when for r in tests[key]), []).append(field)
    values = [each for ranges in arms for each in ranges]
    if len(arms) < _FEWEST_ARMS or len(set(values)) < len(values):
        return False
    moved = [field for fields in arms.values() for field in fields]
    del general.fields[-len(moved) :]
    name = UniqueNames([OUTER_TYPE, *(x.id for x in (*general.fields, *moved))]).take("body")
    ids = {x.id: x.id for x in general.fields} | {x.id: name for x in moved} | {PAYLOAD: PAYLOAD}
    for field in general.fields:
        point_to(field, ids)
    length = general.fields[-1]
    if is_length_of_whole(length.name) and shapes.is_number(length) and not length.measures:
        length.measures = Measure(first=name, last=name, at=length.at)
        length.assumed.append(_MEASURES_ARM)
    general.fields.append(ProtocolField(id=name, name="Body", type="unknown", at=general.at))
    for ranges, fields in arms.items():
        at = fields[0].link_at or fields[0].at
        case = Structure(id=f"{general.id}_{fields[0].id}", name=fields[0].name, at=at, link_at=at)
        case.case_of, case.when, case.replaces = general.id, {key: list(ranges)}, {name: fields}
        structures.add(case)
        for field in fields:
            field.when, field.optional = [], False
    return True
