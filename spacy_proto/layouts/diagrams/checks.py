"""Warnings where a finished layout is at odds with what its figure and text say besides."""

from collections.abc import Iterator, Sequence
from itertools import chain

from spacy_proto.model.layout import Field
from spacy_proto.model.results import DocWarning

from ..common.placed import FieldSource, PlacedLayout
from ..field_roles import has_own_name, is_filler, is_length, is_length_of_whole
from . import patterns
from .lengths import says_length_varies

_LONGEST_NAME = 60
_NAME_WORDS = 3
_OCTET = 8
_ROW_BITS = 32
_OPENING = 400  # characters of a description

_Doubts = Iterator[tuple[int, str]]  # a field's index, and what is doubted


def check_layouts(layouts: Sequence[PlacedLayout], known: Sequence[DocWarning]) -> list[DocWarning]:
    """The known warnings that still stand, and at most one for each other format."""
    warned = {warning.line for warning in known} - {None}
    warnings, confirmed = list(known), set[int | None]()
    for placed in (each for each in layouts if each.layout.kind == "format"):
        layout = placed.layout
        lines = range(layout.first_line or 0, (layout.last_line or 0) + 1)
        if warned.isdisjoint(lines):
            warnings += _check(placed)
        elif any(drawn == stated for _, stated, drawn in _stated_totals(layout.fields)):
            confirmed.update(lines)
    kept = (each for each in warnings if each.code != "unsure-width" or each.line not in confirmed)
    return sorted(kept, key=lambda warning: warning.line or 0)


def _check(placed: PlacedLayout) -> list[DocWarning]:
    checks = (_stray_strokes, _unexplained_dots, _missing_sizes, _unnamed_rows, _lengths)
    fields = placed.layout.fields
    for index, doubt in chain.from_iterable(check(fields, placed.evidence) for check in checks):
        name, cell = fields[index].name[:_LONGEST_NAME], placed.evidence[index].cell
        message = f'The field "{name}" {doubt}.' if name else f"A field {doubt}."
        return [DocWarning("unsure-width", message, cell.page, cell.number)]
    return []


def _stray_strokes(fields: Sequence[Field], _: Sequence[FieldSource]) -> _Doubts:
    for index, field in enumerate(fields):
        if patterns.STROKE_IN_NAME.search(field.name):
            yield index, "has lines of the drawing in its name, so that its box was misread"


def _unexplained_dots(fields: Sequence[Field], evidence: Sequence[FieldSource]) -> _Doubts:
    for index, shown in enumerate(evidence[1:], 1):
        pair = fields[index - 1 : index + 1]
        if shown.after_gap and all(field.bits and not field.repeats for field in pair):
            yield index, "follows dots, but nothing says what they stand for"


def _missing_sizes(fields: Sequence[Field], evidence: Sequence[FieldSource]) -> _Doubts:
    """A type or length has a fixed size, unless it ends the figure or says otherwise."""
    for index, (field, shown) in enumerate(zip(fields[:-1], evidence, strict=False)):
        is_plain = is_length(field.name) or patterns.NAME_OF_A_NUMBER.search(field.name)
        is_short = len(field.name.split()) <= _NAME_WORDS and "(" not in field.name
        if is_plain and is_short and not (field.bits or field.repeats or field.encoding):
            text = f"{shown.label} {shown.passage.text[:_OPENING] if shown.passage else ''}"
            if not patterns.HINT_OF_OPEN_SIZE.search(text):
                yield index, "has no size in the figure or the text, and was read as variable"


def _unnamed_rows(fields: Sequence[Field], _: Sequence[FieldSource]) -> _Doubts:
    for index, field in enumerate(fields[1:], 1):
        before = fields[index - 1]
        if not field.name and field.bits == _ROW_BITS and has_own_name(before.name):
            yield index, f'has no name, and may be the rest of "{before.name[:_LONGEST_NAME]}"'


def _lengths(fields: Sequence[Field], evidence: Sequence[FieldSource]) -> _Doubts:
    """A length that varies where nothing else does, or a constant one that the fields miss."""
    for index in _own_lengths(fields):
        shown = evidence[index]
        if says_length_varies(
            fields[index].name, shown.label, shown.passage.text if shown.passage else ""
        ):
            yield index, "is said to vary, but every field was read with a fixed size"
    filler = (fields[-1].bits or 0) * is_filler(fields[-1].name)
    for index, stated, drawn in _stated_totals(fields):
        if drawn % _OCTET == 0 and stated not in (drawn, drawn - filler):
            yield index, f"stands for {stated} bits, but what it measures is drawn with {drawn}"


def _own_lengths(fields: Sequence[Field]) -> Iterator[int]:
    """The lengths that measure nothing beyond the figure, if all its fields are fixed."""
    if all(field.bits and not (field.repeats or field.optional) for field in fields):
        for index, field in enumerate(fields[:-1]):
            if is_length_of_whole(field.name) and not (field.measures and field.measures.payload):
                yield index


def _stated_totals(fields: Sequence[Field]) -> Iterator[tuple[int, int, int]]:
    """For each constant length, its index, the bits that it states and those that are drawn."""
    for index in _own_lengths(fields):
        constant, extent = fields[index].constant, fields[index].measures
        if constant and extent and extent.unit_bits == _OCTET and not extent.assumed:
            drawn = sum(fields[each].bits or 0 for each in extent.includes)
            yield index, constant.value * _OCTET + extent.added_bits, drawn
