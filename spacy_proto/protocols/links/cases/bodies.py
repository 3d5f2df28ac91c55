"""Gives a general structure a body for its cases to fill, and makes its length cover that."""

from collections import Counter
from dataclasses import replace

from spacy_proto.model.protocol import OUTER_TYPE, PAYLOAD, Measure, ProtocolField

from ...names import UniqueNames, snake_case
from . import shapes
from .drafts import Draft, Link
from .titles import MESSAGE


def add_body(general: Draft) -> None:
    """Give a general structure a field for what its cases have after its own."""
    structure, fields = general.figure.structure, general.fields
    ids = UniqueNames([OUTER_TYPE, *(field.id for field in structure.fields)])
    last = fields[-1].id
    if len(general.head) == len(fields):
        name = "Body" if general.kind == MESSAGE or general.has_general_title else "Value"
        body = ProtocolField(id=ids.take(snake_case(name, "body")), name=name, type="unknown")
        body.category, body.at = "data", structure.at
        for each in (structure.fields, fields):
            each.append(body)
    body = fields[len(general.head)]
    if body.prefix_bits:
        _split_prefix(general, ids)
    elif body.bits and not body.repeats:
        body.bits, body.type, body.constant = None, "octets", None
    for index, field in enumerate(general.head):
        _measure_body(general, index, last)
        if field.checksum and field.checksum.last == last:
            field.checksum = replace(field.checksum, last=fields[-1].id)


def _split_prefix(general: Draft, ids: UniqueNames) -> None:
    """Make a field of the count that stands before a body, which every case needs."""
    body = general.fields[len(general.head)]
    length = ProtocolField(id=ids.take("length"), name="Length", bits=body.prefix_bits, at=body.at)
    length.category, length.measures = "length", Measure(first=body.id, last=body.id, at=body.at)
    body.prefix_bits = 0
    for fields in (general.figure.structure.fields, general.fields):
        fields.insert(next(n for n, field in enumerate(fields) if field is body), length)
    general.head = [*general.head, length]


def _measure_body(general: Draft, index: int, last: str) -> None:
    """Make a length reach the body's end, if its cases or its own description say that it does."""
    field, body = general.fields[index], general.fields[len(general.head)]
    measure = field.measures
    is_main = index == general.length_near(general.cases[0].key)
    if is_main:
        field.constant = None
    if (
        measure
        and body.id != last
        and (measure.last == PAYLOAD or (is_main and measure.last == last))
    ):
        first = body.id if measure.first == PAYLOAD else measure.first
        field.measures = replace(measure, first=first, last=body.id)
    elif not measure and index < len(general.spans):
        votes = Counter(filter(None, (_vote(link, index) for link in general.cases)))
        if votes and (is_main or 2 * votes.total() > len(general.cases)):
            (start, unit_bits, added_bits), _ = votes.most_common(1)[0]
            at = next(x for x in general.cases if _vote(x, index)).case.figure.structure.at
            field.measures = Measure(
                first=general.fields[start].id,
                last=body.id,
                unit_bits=unit_bits,
                added_bits=added_bits,
                at=at,
            )
            field.assumed.append("It is taken to measure what it does in its special cases.")


def _vote(link: Link, index: int) -> tuple[int, int, int] | None:
    """From which of the general's fields a case's length reaches its end, and in which units."""
    case, general = link.case, link.general
    if link.follows or general.spans[index] not in case.spans:
        return None
    field = case.fields[case.spans.index(general.spans[index])]
    starts = [0, *(span.stop for span in general.spans)][: len(general.head) + 1]
    bits = shapes.size(case.fields)
    if bits and field.constant and index == general.length_near(link.key) and not field.measures:
        ways = ((n, unit) for unit in (8, 32, 64) for n in (0, index + 1, len(starts) - 1))
        fits = ((n, unit, 0) for n, unit in ways if starts[n] + field.constant * unit == bits)
        return next(fits, None)
    ids = [each.id for each in case.fields if not each.drawn_again]
    measure = field.measures
    if not measure or measure.last not in (ids[-1], PAYLOAD):
        return None
    if field.assumed and index != general.length_near(link.key):
        return None
    before = shapes.size(case.fields[: ids.index(measure.first) if measure.first in ids else None])
    if before not in starts:
        return None
    return starts.index(before), measure.unit_bits, measure.added_bits
