"""Runs each reader of facts over each layout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field, Layout

from ..common.names import name_key
from ..common.placed import FieldSource, PlacedLayout
from ..common.sheet import SheetLine
from ..descriptions.positions import states_other_width
from ..descriptions.reuse import states_own_value
from ..field_roles import has_own_name
from .checksums import read_checksums
from .contents import read_contents
from .context import Context, contexts
from .families import Families
from .lengths.conventions import with_conventions
from .lengths.counts import read_counts
from .lengths.find import read_lengths
from .lengths.repeats import read_repeats
from .presence.optional_fields import read_presence
from .values.constants import read_constants
from .values.enums import read_values

# Each sees what those before it have added.
_READERS = (read_values, read_repeats, read_counts, read_presence, read_contents, read_checksums)


def add_facts(layouts: Sequence[PlacedLayout], sheet: Sequence[SheetLine]) -> list[PlacedLayout]:
    families = Families()
    described: list[PlacedLayout] = []
    for placed, context in zip(layouts, contexts(layouts, sheet), strict=True):
        # Constants come first, since a type code is what marks a special case.
        fields = read_constants(context, placed.layout.fields)
        layout = families.relate(replace(placed.layout, fields=tuple(fields)))
        general = None
        if layout.case_of:
            general = families.layouts[layout.case_of.index]
            placed = replace(placed, layout=replace(placed.layout, case_of=layout.case_of))
            # A description is quoted as the document's word, so it never rests on an assumption.
            if not layout.case_of.assumed:
                placed = _with_descriptions_of(described[layout.case_of.index], placed)
            has_more_text = placed.evidence != context.evidence
            context = context.of(placed)
            fields = read_constants(context, placed.layout.fields) if has_more_text else fields
        fields = _read_facts(context, placed, fields, general)
        families.add(replace(layout, fields=tuple(fields)))
        described.append(placed)
    finished = with_conventions(families.layouts, families.founders)
    return [replace(each, layout=layout) for each, layout in zip(described, finished, strict=True)]


def _read_facts(
    context: Context, placed: PlacedLayout, fields: list[Field], general: Layout | None
) -> list[Field]:
    for read in _READERS:
        fields = read(context, fields)
        if placed.is_formal:
            fields = list(map(_as_notation_has_it, placed.layout.fields, fields))
    return read_lengths(context, list(_without_unsure_offsets(fields)), general)


def _with_descriptions_of(general: PlacedLayout, special: PlacedLayout) -> PlacedLayout:
    """A field that a special case does not explain is explained by the general format's entry."""
    entries = {
        name_key(field.name): shown.passage
        for field, shown in reversed(
            list(zip(general.layout.fields, general.evidence, strict=True))
        )
        if shown.passage and has_own_name(field.name) and not states_own_value(shown.passage)
    }
    evidence: list[FieldSource] = []
    fields: list[Field] = []
    for field, shown in zip(special.layout.fields, special.evidence, strict=True):
        entry = None if shown.passage else entries.get(name_key(field.name))
        if entry and not states_other_width(entry.text, field.bits):
            shown = replace(shown, passage=entry)
            field = replace(field, description=shown.description)
        evidence.append(shown)
        fields.append(field)
    layout = replace(special.layout, fields=tuple(fields))
    return replace(special, layout=layout, evidence=tuple(evidence))


def _as_notation_has_it(declared: Field, read: Field) -> Field:
    """Prose may say when and how often a field stands, but not make it optional or a list."""
    if not declared.repeats:
        read = replace(read, repeats=False, count_from=None)
    return read if declared.optional else replace(read, optional=False, present_if=None)


def _without_unsure_offsets(fields: Sequence[Field]) -> Iterator[Field]:
    is_sure = True
    for field in fields:
        yield field if is_sure else replace(field, offset=None)
        is_sure = is_sure and not (field.optional or field.repeats)
