"""Spells out a special case: the fields of its general structure, with its own in their places."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from spacy_proto.model.protocol import PAYLOAD, ProtocolField, Structure

from ..names import UniqueNames

REST = "Rest"


def whole_fields(structure: Structure, structures: Mapping[str, Structure]) -> list[ProtocolField]:
    """All the fields of a structure, which for a case are spread over it and its general ones."""
    if structure.case_of is None:
        return structure.fields
    general = whole_fields(structures[structure.case_of], structures)
    replacements = {name: list(fields) for name, fields in structure.replaces.items()}
    kept = [field for field in general if field.id not in replacements]
    everything = [*kept, *(field for fields in replacements.values() for field in fields)]
    ids = UniqueNames(field.id for field in everything)
    # A length that reached the end of a body must still reach it, however little the case draws.
    measured = {field.measures.last for field in kept if field.measures}
    for field in general:
        own = replacements.get(field.id)
        is_body = field.id in measured and field.bits is None
        if own is not None and is_body and not _is_open_ended(own):
            own.append(_rest(ids))
    return [
        each
        for field in general
        for each in replacements.get(field.id, [_redirected(field, replacements)])
    ]


def _redirected(
    field: ProtocolField, replaced: Mapping[str, Sequence[ProtocolField]]
) -> ProtocolField:
    """The field, with what it covers named by the fields that now stand there."""

    def end(name: str, which: int) -> str:
        return replaced[name][which].id if replaced.get(name) else name

    measures, checksum = field.measures, field.checksum
    if measures:
        measures = replace(measures, first=end(measures.first, 0), last=end(measures.last, -1))
    if checksum:
        checksum = replace(checksum, last=end(checksum.last, -1))
    return replace(field, measures=measures, checksum=checksum)


def with_payload_as_field(fields: Sequence[ProtocolField]) -> list[ProtocolField]:
    """Give a structure that stands within another a field for the payload that it measures."""
    if not any(field.measures and field.measures.last == PAYLOAD for field in fields):
        return list(fields)
    if _is_open_ended(fields):
        return [_redirected(field, {PAYLOAD: fields[-1:]}) for field in fields]
    rest = _rest(UniqueNames(field.id for field in fields))
    return [*(_redirected(field, {PAYLOAD: [rest]}) for field in fields), rest]


def _is_open_ended(fields: Sequence[ProtocolField]) -> bool:
    last = fields[-1] if fields else None
    return bool(last and last.is_variable and not (last.when or last.pads_to_bits))


def _rest(ids: UniqueNames) -> ProtocolField:
    return ProtocolField(id=ids.take("rest"), name=REST, type="unknown", category="data")
