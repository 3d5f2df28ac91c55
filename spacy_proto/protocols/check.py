"""Finds what is wrong with a set of structures, such as one that a user has edited."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from spacy_proto.model.protocol import OUTER_TYPE, PAYLOAD, ProtocolField, Structure, Tests

from . import patterns
from .decoder import MOST_DEPTH
from .plan import WIDEST_NUMBER
from .planning.cases import whole_fields
from .planning.derived import CHECKSUM_BITS

_MOST_BITS = 8 * 2**20
_WIDTHS = {"ipv4": (32,), "ipv6": (128,), "mac": (48,), "float": (16, 32, 64)}
_PREFIX_WIDTHS = (0, 8, 16, 24, 32)

Fields = Mapping[str, ProtocolField]


class Fault(NamedTuple):
    """What is wrong with the attribute `key` of a structure or field."""

    record: Structure | ProtocolField
    key: str
    message: str


def faults(structures: Mapping[str, Structure]) -> Iterator[Fault]:
    """The faults, if any. Those of fields are looked for once every case has its general form."""
    if broken := [fault for each in structures.values() for fault in _ancestry(each, structures)]:
        yield from broken
        return
    for structure in structures.values():
        if structure.case_of:
            yield from _case(structure, _by_id(structures[structure.case_of], structures))
        whole = whole_fields(structure, structures)
        own = [*structure.fields, *(f for fields in structure.replaces.values() for f in fields)]
        ids = [field.id for field in whole]
        by_id = dict(zip(ids, whole, strict=True))
        for field in own:
            if ids.count(field.id) > 1:
                yield Fault(field, "id", f'two fields of "{structure.id}" have the id "{field.id}"')
            elif field.id in ids:
                yield from _value(field)
                yield from _references(field, by_id, ids[: ids.index(field.id)])
                yield from _item(field, structures)


def _by_id(structure: Structure, structures: Mapping[str, Structure]) -> Fields:
    return {field.id: field for field in whole_fields(structure, structures)}


def _unknown(kind: str, name: str, known: Sequence[str]) -> str:
    hint = "".join(f'; did you mean "{near}"?' for near in get_close_matches(name, known, 1))
    return f'no {kind} has the id "{name}"{hint}'


def _bad_id(record: Structure | ProtocolField) -> Iterator[Fault]:
    if not patterns.ID.fullmatch(record.id) or record.id == OUTER_TYPE:
        yield Fault(record, "id", "an id is a small letter, and then small letters, digits or _")


def _ancestry(structure: Structure, structures: Mapping[str, Structure]) -> Iterator[Fault]:
    yield from _bad_id(structure)
    if structure.case_of is None:
        if structure.when or structure.replaces:
            yield Fault(structure, "when", '"when" and "replaces" need "case_of"')
        elif not structure.fields:
            yield Fault(structure, "fields", 'a structure needs "fields" or "case_of"')
        return
    if structure.case_of not in structures:
        yield Fault(
            structure, "case_of", _unknown("structure", structure.case_of, list(structures))
        )
    general: Structure | None = structure
    for _ in range(MOST_DEPTH):
        general = structures.get(general.case_of or "") if general else None
    if general:
        yield Fault(structure, "case_of", "it is a case of itself")


def _case(case: Structure, general: Fields) -> Iterator[Fault]:
    if case.fields:
        yield Fault(case, "fields", 'a case has no "fields": put them under "replaces"')
    if not case.when:
        yield Fault(case, "case_of", 'a case needs "when"')
    for name in case.replaces:
        if name not in general:
            yield Fault(
                case, "replaces", _unknown(f'field of "{case.case_of}"', name, list(general))
            )
    own = {name: ranges for name, ranges in case.when.items() if name != OUTER_TYPE}
    for message in _tests(own, general, f'field of "{case.case_of}"'):
        yield Fault(case, "when", message)
    if not all(case.when.values()):
        yield Fault(case, "when", "a test needs a value")


def _tests(tests: Tests, fields: Fields, kind: str) -> Iterator[str]:
    for name, ranges in tests.items():
        if problem := _not_a_number(name, fields, kind):
            yield problem
        elif not ranges or any(not 0 <= a <= b < 1 << (fields[name].bits or 62) for a, b in ranges):
            yield f'"{name}" cannot have that value'


def _not_a_number(name: str, fields: Fields, kind: str) -> str | None:
    if name not in fields:
        return _unknown(kind, name, list(fields))
    field = fields[name]
    is_narrow = 0 < (field.bits or 0) <= WIDEST_NUMBER
    is_number = field.type == "varint" or (field.type == "unsigned" and is_narrow)
    is_single = not (field.repeats or field.structure or field.drawn_again)
    return None if is_number and is_single else f'"{name}" is not one unsigned number'


def _value(field: ProtocolField) -> Iterator[Fault]:
    yield from _bad_id(field)
    if not 0 <= (field.bits or 0) <= _MOST_BITS:
        yield Fault(field, "bits", f"bits must be from 0 to {_MOST_BITS}")
    if (widths := _WIDTHS.get(field.type)) and field.bits not in widths:
        yield Fault(field, "type", f"{field.type} takes {' or '.join(map(str, widths))} bits")
    if field.type == "signed" and not 0 < (field.bits or 0) <= WIDEST_NUMBER:
        yield Fault(field, "type", f"signed takes 1 to {WIDEST_NUMBER} bits")
    if field.prefix_bits not in _PREFIX_WIDTHS:
        yield Fault(field, "prefix_bits", "a prefix has 8, 16, 24 or 32 bits")
    if (unit := field.pads_to_bits) is not None and (unit % 8 or not 0 < unit <= _MOST_BITS):
        yield Fault(field, "pads_to_bits", "padding fills up to a multiple of 8 bits")
    if field.flags and len(field.flags) != field.bits:
        yield Fault(field, "flags", "there must be a name for each bit")
    if field.measures and not 0 < field.measures.unit_bits <= _MOST_BITS:
        yield Fault(field, "measures", "unit_bits must be at least 1")
    if field.checksum and field.bits != (width := CHECKSUM_BITS[field.checksum.algorithm]):
        yield Fault(field, "checksum", f"that checksum takes {width} bits")


def _references(field: ProtocolField, fields: Fields, before: Sequence[str]) -> Iterator[Fault]:
    earlier = {name: fields[name] for name in before}
    for key, name in (("count", field.count), ("type_from", field.type_from)):
        if name and (problem := _not_a_number(name, earlier, "earlier field")):
            yield Fault(field, key, problem)
    for tests in field.when:
        for message in _tests(tests, earlier, "earlier field") if tests else ["a test is empty"]:
            yield Fault(field, "when", message)
    ids, measures, checksum = [*fields, PAYLOAD], field.measures, field.checksum
    covered = [("measures", name) for name in (measures.first, measures.last)] if measures else []
    if checksum:
        covered += [("checksum", name) for name in (checksum.last, checksum.without) if name]
    if unknown := [(key, name) for key, name in covered if name not in ids]:
        yield from (Fault(field, key, _unknown("field", name, ids)) for key, name in unknown)
    elif measures and ids.index(measures.first) > ids.index(measures.last):
        yield Fault(field, "measures", f'"{measures.first}" stands after "{measures.last}"')


def _item(field: ProtocolField, structures: Mapping[str, Structure]) -> Iterator[Fault]:
    for key in ("until", "next_type"):
        if getattr(field, key) and not (field.structure and field.repeats):
            yield Fault(field, key, f'"{key}" needs "structure" and "repeats: true"')
    if field.next_type and not field.type_from:
        yield Fault(field, "next_type", '"next_type" needs "type_from" for the first item')
    if field.structure is None:
        return
    if field.structure not in structures:
        yield Fault(field, "structure", _unknown("structure", field.structure, list(structures)))
        return
    if field.bits or field.prefix_bits:
        yield Fault(field, "bits", 'a field with a "structure" has that one\'s size: delete "bits"')
    item, kind = _by_id(structures[field.structure], structures), f'field of "{field.structure}"'
    yield from (Fault(field, "until", message) for message in _tests(field.until, item, kind))
    if field.next_type and (problem := _not_a_number(field.next_type, item, kind)):
        yield Fault(field, "next_type", problem)
