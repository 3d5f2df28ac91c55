"""Runs each reader of facts over each layout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field, GeneralFormat, Layout

from ..common.names import name_key
from ..common.placed import Passage, PlacedLayout
from ..common.sheet import SheetLine
from ..descriptions.positions import states_other_width
from ..descriptions.reuse import is_reusable
from .checksums import read_checksums
from .contents import read_contents
from .context import Context, contexts
from .families import Families
from .learned.lengths import with_learned_lengths
from .lengths.brackets import with_brackets
from .lengths.conventions import with_conventions
from .lengths.counts import read_counts
from .lengths.find import read_lengths
from .lengths.groups import read_groups
from .lengths.repeats import read_repeats
from .presence.optional_fields import read_presence
from .value_types import read_value_types
from .values.constants import read_constants
from .values.enums import read_values

# Each sees what those before it have added.
_READERS = (read_values, read_repeats, read_counts, read_presence, read_contents, read_checksums)


def add_facts(layouts: Sequence[PlacedLayout], sheet: Sequence[SheetLine]) -> list[PlacedLayout]:
    """Give the layouts' fields their constants, values, lengths, counts and conditions."""
    families = Families()
    described: list[PlacedLayout] = []
    for placed, context in zip(layouts, contexts(layouts, sheet), strict=True):
        # Constants come first, since a type code is what marks a special case.
        fields = read_constants(context, placed.layout.fields)
        case_of = families.general_format(replace(placed.layout, fields=tuple(fields)))
        if case_of:
            start = sheet[context.reach.start].source.start if context.reach else 0
            placed = _as_case_of(described[case_of.index], placed, case_of, start)
            has_more_text = placed.evidence != context.evidence
            context = Context(placed, sheet, context.figure, context.reach, context.tables)
            fields = read_constants(context, placed.layout.fields) if has_more_text else fields
        general = families.layouts[case_of.index] if case_of else None
        families.add(_with_facts(context, placed, fields, general))
        described.append(placed)
    finished = map(with_learned_lengths, with_conventions(families.layouts, families.founders))
    return [replace(each, layout=layout) for each, layout in zip(described, finished, strict=True)]


def _with_facts(
    context: Context, placed: PlacedLayout, fields: list[Field], general: Layout | None
) -> Layout:
    """Run the readers that follow the constants. `general` is the layout's general format."""
    for read in _READERS:
        fields = read(context, fields)
        if placed.is_formal:
            fields = list(map(_as_notation_has_it, placed.layout.fields, fields))
    fields, groups = with_brackets(context, fields, read_groups(context, fields))
    fields = read_lengths(context, list(_without_unsure_offsets(fields)), general)
    fields = read_value_types(context, fields)
    return replace(placed.layout, fields=tuple(fields), groups=groups)


def _as_case_of(
    general: PlacedLayout, special: PlacedLayout, link: GeneralFormat, reach: int
) -> PlacedLayout:
    """Link a special case to its general format, whose entries explain what its own do not.

    `reach` is where the special case's own text starts.
    """
    entries: dict[str, Passage] = {}
    # A description is quoted as the document's word, so it never rests on an assumption.
    for field, shown in zip(general.layout.fields, general.evidence, strict=True):
        if not link.assumed and shown.passage and is_reusable(field.name, shown.passage):
            entries.setdefault(name_key(field.name), shown.passage)
    fields, evidence = list(special.layout.fields), list(special.evidence)
    for index, field in enumerate(fields):
        entry = entries.get(name_key(field.name))
        own = evidence[index].passage
        # What was borrowed from an earlier case may be true of that case only.
        is_borrowed = own and entry and entry.first.start < own.first.start < reach
        if entry and (not own or is_borrowed) and not states_other_width(entry.text, field.bits):
            evidence[index] = replace(evidence[index], passage=entry)
            fields[index] = replace(field, description=evidence[index].description)
    layout = replace(special.layout, fields=tuple(fields), case_of=link)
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
