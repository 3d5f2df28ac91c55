"""Makes, copies and measures runs of fields."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.protocol import OUTER_TYPE, PAYLOAD, Measure, Place, ProtocolField, ValueType

from ...names import UniqueNames, snake_case

_WIDEST_NUMBER = 32


def new_field(
    name: str, at: Place | None, bits: int | None = None, kind: ValueType = "octets"
) -> ProtocolField:
    is_number = bits is not None and (bits <= _WIDEST_NUMBER or bits % 8) and kind == "octets"
    kind = "unsigned" if is_number else kind
    category = None if bits else "data"
    return ProtocolField(
        id=snake_case(name, "field"), name=name, bits=bits, type=kind, category=category, at=at
    )


def holder(name: str, structure: str, at: Place | None, repeats: bool = False) -> ProtocolField:
    return replace(new_field(name, at), structure=structure, repeats=repeats, link_at=at)


def with_length(bits: int, value: Sequence[ProtocolField], at: Place | None) -> list[ProtocolField]:
    """A length, and the value that it measures up to the end of their structure."""
    value = copied(value, ["length"])
    length = new_field("Length", at, bits)
    length.category = "length"
    length.measures = Measure(first=value[0].id if value else PAYLOAD, last=PAYLOAD, at=at)
    return [length, *value]


def copied(fields: Sequence[ProtocolField], taken: Iterable[str] = ()) -> list[ProtocolField]:
    """Copies with ids that are not `taken`. What refers to a field outside of them is dropped."""
    ids = UniqueNames([*taken, OUTER_TYPE]).take_all([field.id for field in fields])
    new = {field.id: name for field, name in zip(fields, ids, strict=True)} | {PAYLOAD: PAYLOAD}
    numbers = {x.id: new[x.id] for x in fields if is_number(x) and not x.drawn_again}

    def copy(field: ProtocolField, name: str) -> ProtocolField:
        measures, when = field.measures, field.when
        if measures and measures.first in new and measures.last in new:
            measures = replace(measures, first=new[measures.first], last=new[measures.last])
        else:
            measures = None
        is_testable = all(key in numbers for tests in when for key in tests)
        return replace(
            field,
            id=name,
            measures=measures,
            when=[{new[key]: tests[key] for key in tests} for tests in when if is_testable],
            count=numbers.get(field.count or ""),
            type_from=numbers.get(field.type_from or ""),
            checksum=None,
            assumed=list(field.assumed),
        )

    return list(map(copy, fields, ids))


def add_after(fields: list[ProtocolField], old: ProtocolField, new: ProtocolField) -> ProtocolField:
    """Put a field behind another, within the lengths that end there."""
    new.id = UniqueNames([OUTER_TYPE, *(each.id for each in fields)]).take(new.id)
    fields.insert(index_of(old, fields) + 1, new)
    for each in fields:
        if each.measures and each.measures.last == old.id:
            each.measures = replace(each.measures, last=new.id)
    return new


def remove(fields: list[ProtocolField], old: ProtocolField) -> None:
    """Take out a field that others have been added after. Its lengths start with those."""
    for index in [n for n, each in enumerate(fields[:-1]) if each is old]:
        del fields[index]
        for each in fields:
            if each.measures and each.measures.first == old.id:
                each.measures = replace(each.measures, first=fields[index].id)


def index_of(field: ProtocolField, fields: Sequence[ProtocolField]) -> int:
    return next(index for index, each in enumerate(fields) if each is field)


def placed(fields: Iterable[ProtocolField]) -> Iterator[tuple[int, int, ProtocolField]]:
    """The first fields, as long as their places are fixed, each after its first and its end bit."""
    offset = 0
    for field in fields:
        if field.bits is None or field.repeats or field.optional or field.when:
            return
        yield offset, offset + field.bits, field
        offset += field.bits


def fixed_size(fields: Sequence[ProtocolField]) -> int | None:
    ends = [0, *(end for _, end, _ in placed(fields))]
    return ends[-1] if len(ends) > len(fields) else None


def in_octets(fields: Iterable[ProtocolField]) -> Iterator[list[ProtocolField]]:
    """The shortest runs that take whole octets."""
    run: list[ProtocolField] = []
    bits = 0
    for field in fields:
        run.append(field)
        bits += field.bits or 0
        if bits % 8 == 0 or field.bits is None:
            yield run
            run, bits = [], 0
    if run:
        yield run


def is_number(field: ProtocolField) -> bool:
    """Whether other fields may test its value."""
    is_narrow = 0 < (field.bits or 0) <= _WIDEST_NUMBER
    return is_narrow and field.type == "unsigned" and not (field.repeats or field.measures)


def as_ranges(values: Iterable[int]) -> list[tuple[int, int]]:
    ranges: list[tuple[int, int]] = []
    for value in sorted(set(values)):
        is_next = ranges and ranges[-1][1] == value - 1
        ranges.append((ranges.pop()[0] if is_next else value, value))
    return ranges


def all_but(ranges: Iterable[tuple[int, int]], bits: int) -> list[tuple[int, int]]:
    others, start = [], 0
    for low, high in [*sorted(ranges), (1 << bits, 0)]:
        others += [(start, low - 1)] * (start < low)
        start = max(start, high + 1)
    return others
