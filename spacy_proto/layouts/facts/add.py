"""Runs each reader of facts over each layout."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field

from ..common.placed import PlacedLayout
from ..common.sheet import SheetLine
from .context import Context, contexts
from .lengths import GeneralFormats, read_counts, read_lengths, read_repeats, stated_measures
from .presence.optional_fields import read_presence
from .values.constants import read_constants
from .values.enums import read_values

# Each sees what those before it have added, and keeps what the notation itself has given.
_READERS: tuple[Callable[[Context, Sequence[Field]], list[Field]], ...] = (
    read_constants,
    read_values,
    read_repeats,
    read_counts,
    read_presence,
)


def add_facts(layouts: Sequence[PlacedLayout], sheet: Sequence[SheetLine]) -> list[PlacedLayout]:
    explained = []
    general_formats = GeneralFormats()
    for placed, context in zip(layouts, contexts(layouts, sheet), strict=True):
        fields: Sequence[Field] = placed.layout.fields
        for read in _READERS:
            fields = read(context, fields)
            if placed.is_formal:
                fields = list(map(_as_notation_has_it, placed.layout.fields, fields))
        measures = stated_measures(context, fields)
        fields = tuple(_without_unsure_offsets(read_lengths(context, fields, measures)))
        layout = general_formats.complete(replace(placed.layout, fields=fields), measures)
        explained.append(replace(placed, layout=layout))
    return explained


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
