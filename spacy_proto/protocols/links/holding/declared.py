"""Links the members of structs by their declared types, and gives each vector its own length."""

from collections.abc import Mapping
from dataclasses import replace

from spacy_proto.layouts.common.names import name_key
from spacy_proto.model.protocol import Measure, ProtocolField, Structure, equal_to

from . import patterns
from .catalogue import Catalogue
from .edits import case_for, hold, is_needed, new_field, put_before
from .parts import Part

_BY_NAME = "Its body is taken to be the struct that has the name of its type."


def link_declared(catalogue: Catalogue) -> None:
    structs = [part for part in catalogue.parts.values() if part.is_declared]
    types: dict[str | None, Part] = {}
    for part in sorted(structs, key=lambda each: not each.cases):
        if not part.general:
            types.setdefault(part.layout.name, part)
    for part in structs:
        _add_named_cases(part, types, catalogue)
        text = " ".join(block.text for block in part.around.drawing)
        members = {name: kind for kind, name in patterns.MEMBER.findall(text)}
        drawn = {each.name: each for each in part.layout.fields}
        for field in part.own:
            source = drawn.get(field.name)
            if field.prefix_bits and (field.when or not field.optional):
                _split_vector(field, part, catalogue)
            if not source or field.prefix_bits or is_needed(field, part, catalogue):
                continue
            item = types.get(members.get(field.name, field.name))
            if item and (item is not part.top or source.repeats):
                hold(field, item, part.structure.at, source.repeats)
            elif source.item_bits and field.is_variable:
                field.bits, field.repeats = source.item_bits.value, True
                field.type = "unsigned" if field.bits <= 64 else "octets"
                field.values = {each.value: each.name or str(each.value) for each in source.values}


def _split_vector(field: ProtocolField, part: Part, catalogue: Catalogue) -> None:
    length = new_field(f"{field.name} length", part, catalogue, field.at)
    length.bits, length.type, length.category = field.prefix_bits, "unsigned", "length"
    length.when = field.when
    put_before(part, field, length)
    length.measures = Measure(first=field.id, last=field.id, at=part.structure.at)
    field.prefix_bits = 0


def _add_named_cases(part: Part, types: Mapping[str | None, Part], catalogue: Catalogue) -> None:
    """Where a type's value has the name of a struct, the opaque body holds that struct."""
    fields = part.structure.fields
    if len(fields) < 3 or not fields[0].values or not fields[-1].is_variable:
        return
    key, body = fields[0], fields[-1]
    if not any(each.measures and each.measures.last == body.id for each in fields):
        return
    by_name = {name_key(name): each for name, each in types.items() if name and each is not part}
    for value, name in key.values.items():
        item = by_name.get(name_key(name))
        if item and not case_for(part, key, value):
            field, at = replace(body), part.structure.at
            hold(field, item, at, repeats=bool(item.length))
            case = Structure(id="", name=name, case_of=part.structure.id, at=at, link_at=key.at)
            case.when, case.replaces = {key.id: equal_to(value)}, {body.id: [field]}
            case.assumed = [_BY_NAME]
            catalogue.add(case, part)
