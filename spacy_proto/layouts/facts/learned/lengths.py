"""Gives an `assumed` length to the variable fields that the patterns have left without one."""

from dataclasses import replace

from spacy_proto.layouts.field_roles import is_padding
from spacy_proto.model.layout import Description, Extent, Field, Layout, Length

from ..field_names import MOST_FIELDS
from ..lengths import patterns
from ..lengths.find import needs_length
from ..lengths.measures import unit_in
from .cues import extent_candidates, length_candidates, octet_cues, statement
from .weights import Weights, likeliest, log_odds, shipped_weights

# Log odds. A wrong extent derails a parser, while a length with none is only a hint.
_LEAST_FOR_FIELD = 0.0
_LEAST_FOR_EXTENT = 1.0


def with_learned_lengths(layout: Layout, weights: Weights | None = None) -> Layout:
    drawn, fields = layout.fields, list(layout.fields)
    if len(drawn) > MOST_FIELDS or layout.kind != "format":
        return layout
    known = {each.length_from.index: each.length_from for each in drawn if each.length_from}
    for index in (n for n, field in enumerate(drawn) if needs_length(field)):
        weights = weights or shipped_weights()
        size = likeliest(weights["field"], length_candidates(drawn, index), _LEAST_FOR_FIELD)
        if size is None or _is_no_plain_size(drawn[size], drawn[index]):
            continue
        length = known.setdefault(size, _length(layout, size, index, weights))
        extent = drawn[size].measures or length
        if index in (extent.includes or ()) or not (
            extent.includes or is_padding(drawn[index].name)
        ):
            fields[index] = replace(fields[index], length_from=replace(length, assumed=True))
            if length.includes and not fields[size].measures:
                fields[size] = replace(fields[size], measures=_extent(length, length.includes))
    return replace(layout, fields=tuple(fields))


def _is_no_plain_size(size: Field, field: Field) -> bool:
    """Whether the number is coded, is the size of something else, or counts a prefix's bits."""
    text = size.description.text if size.description else ""
    if patterns.CODED_SIZE.search(text) or patterns.NOT_THE_SIZE_HERE.search(text):
        return True
    if patterns.NO_SIZE_OF_THIS.search(text.partition(". ")[0]):
        return True
    return bool(patterns.PREFIX.search(size.name)) and unit_in(statement(size)) in (None, 1)


def _length(layout: Layout, size: int, index: int, weights: Weights) -> Length:
    """What the length at `size` says, as far as the models are sure of it."""
    fields = layout.fields
    field, text = fields[size], statement(fields[size])
    run = likeliest(weights["extent"], extent_candidates(fields, size, index), _LEAST_FOR_EXTENT)
    is_at_odds = field.measures and field.measures.includes != tuple(run or ())
    # The models know no arithmetic, and cannot tell which fields a sentence leaves out.
    is_qualified = any(each.search(text) for each in (patterns.MINUS, patterns.ONE_LESS)) or any(
        clause["out"] for clause in patterns.CLAUSE_START.finditer(text)
    )
    is_in_octets = log_odds(weights["octets"], octet_cues(field)) > 0
    place = field.description or Description("", layout.page, layout.first_line)
    return Length(
        field=field.name,
        index=size,
        unit_bits=unit_in(text) or (8 if is_in_octets else None),
        includes=tuple(run) if run and not (is_at_odds or is_qualified) else None,
        page=place.page,
        line=place.line,
    )


def _extent(length: Length, includes: tuple[int, ...]) -> Extent:
    return Extent(
        includes=includes,
        unit_bits=length.unit_bits,
        assumed=True,
        page=length.page,
        line=length.line,
    )
