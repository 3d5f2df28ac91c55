"""Small changes to the fields of a structure, and questions about their sizes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from spacy_proto.layouts.field_roles import is_padding
from spacy_proto.model.protocol import OUTER_TYPE, PAYLOAD, Place, ProtocolField, Structure

from ...figures.forms import make_variable
from ...figures.lists import LIST_NOTES
from ...names import UniqueNames, snake_case
from ..root import own_fields
from . import patterns
from .catalogue import Catalogue
from .parts import Part


def fixed_bits(fields: Iterable[ProtocolField]) -> int | None:
    """Their size together, if that never varies."""
    drawn = [each for each in fields if not (each.drawn_again or each.lower_layer)]
    if any(each.bits is None or each.repeats or each.optional or each.when for each in drawn):
        return None
    return sum(each.bits or 0 for each in drawn)


def last_of(fields: Sequence[ProtocolField]) -> ProtocolField | None:
    return next((each for each in reversed(fields) if not each.drawn_again), None)


def is_open(field: ProtocolField) -> bool:
    """Whether it takes whatever it is given."""
    return field.is_variable or (field.repeats and not (field.count or field.drawn_again))


def is_list(field: ProtocolField) -> bool:
    """Whether its figure or its description shows a list, even one that is kept as octets."""
    return field.repeats or bool(field.count) or any(x in LIST_NOTES for x in field.assumed)


def is_needed(field: ProtocolField, part: Part, catalogue: Catalogue) -> bool:
    """Whether anything depends on the field's value, so that it must stay a number."""
    if field.measures or field.checksum:
        return True
    for each in part.family:
        if each is not part and field.id in each.structure.when:
            return True
        for other in each.own:
            if field.id in (other.count, other.type_from) or any(field.id in x for x in other.when):
                return True
    return any(field.id in tests for each in catalogue.fields(part) for tests in each.when)


def new_field(name: str, part: Part, catalogue: Catalogue, at: Place | None) -> ProtocolField:
    """A field of no size, with an id that is free in the structure and in all of its cases."""
    own = (x for each in part.family for x in each.own)
    taken = UniqueNames([OUTER_TYPE, *(x.id for x in (*catalogue.fields(part), *own))])
    name_as_id = taken.take(snake_case(name, "field"))
    return ProtocolField(id=name_as_id, name=name, type="octets", category="data", at=at)


def hold(field: ProtocolField, item: Part, at: Place | None, repeats: bool) -> None:
    make_variable(field)
    field.structure, field.repeats, field.link_at = item.structure.id, repeats, at
    field.flags, field.ends_at_zero, field.pads_to_bits, field.lower_layer = [], False, None, False
    field.assumed = [note for note in field.assumed if note not in LIST_NOTES]


def put_after(
    part: Part, old: ProtocolField, new: Sequence[ProtocolField], is_measured: bool = True
) -> None:
    """Add fields after one of the part's own. `is_measured`: the lengths that end there grow."""
    for fields in part.lists:
        index = next((n for n, each in enumerate(fields) if each is old), None)
        if index is None:
            continue
        ends = {old.id}
        while index + 1 < len(fields) and fields[index + 1].drawn_again:
            index += 1
            ends.add(fields[index].id)
        fields[index + 1 : index + 1] = new
        for each in (x for own in part.lists for x in own if is_measured):
            if each.measures and each.measures.last in ends:
                each.measures = replace(each.measures, last=new[-1].id)
            if each.checksum and each.checksum.last in ends:
                each.checksum = replace(each.checksum, last=new[-1].id)


def put_before(part: Part, old: ProtocolField, new: ProtocolField) -> None:
    for fields in part.lists:
        if (index := next((n for n, each in enumerate(fields) if each is old), None)) is not None:
            fields.insert(index, new)
        for each in fields:
            if each.measures and each.measures.first == old.id:
                each.measures = replace(each.measures, first=new.id)


def append(part: Part, new: ProtocolField, catalogue: Catalogue) -> None:
    """Add a field after all the others, where a length has its payload."""
    structure = part.structure
    if part.general is None:
        structure.fields.append(new)
        for each in structure.fields:
            if each.measures and each.measures.first == PAYLOAD:
                each.measures = replace(each.measures, first=new.id)
        return
    general = catalogue.fields(part.general)
    body = next(
        (x for x in reversed(general) if not (x.drawn_again or x.pads_to_bits)), general[-1]
    )
    structure.replaces.setdefault(body.id, [replace(body)]).append(new)


def held_parts(catalogue: Catalogue) -> list[Part]:
    """The general structures that some field holds, itself or one of its cases."""
    held = held_by(catalogue.structures)
    return list(dict.fromkeys(part.top for name, part in catalogue.parts.items() if name in held))


def held_by(structures: Mapping[str, Structure]) -> dict[str, list[Structure]]:
    """For each structure that some field holds, the structures of those fields."""
    found: dict[str, list[Structure]] = {}
    for each in structures.values():
        for field in own_fields(each):
            if field.structure:
                found.setdefault(field.structure, []).append(each)
    return found


def body_field(part: Part, catalogue: Catalogue, name: str) -> ProtocolField | None:
    """The field for what follows a structure's own, which is added if there is room for it."""
    last = last_of([each for each in catalogue.fields(part) if not is_padding(each.name)])
    is_rest = last and last.type == "unknown" and last.at is None
    if last and is_open(last) and not is_rest:
        is_body = last.is_variable and patterns.BODY.fullmatch(last.name.strip("(<"))
        return last if is_body and part.owns(last) else None
    field = new_field(name, part, catalogue, part.structure.at)
    append(part, field, catalogue)
    return field


def case_for(item: Part, key: ProtocolField, code: int | None) -> Part | None:
    """The case that this value of the key already picks, if any."""
    ranges = ((case, x) for case in item.cases for x in case.structure.when.get(key.id, ()))
    return next((case for case, (a, b) in ranges if code is not None and a <= code <= b), None)
