"""What the parsers of plain text find, and how it becomes a layout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from spacy_proto.model.layout import Field, Layout

from .notation_numbers import storable
from .placed import FieldSource
from .sheet import SheetLine


@dataclass(frozen=True, slots=True)
class StructMember:
    """A field of a structure, as yet without offset. Its source's passage is its comment."""

    field: Field
    source: FieldSource
    is_identifier: bool = False  # its name is spelled as in code


@dataclass(frozen=True, slots=True)
class FormalStructure:
    """A definition on a range of the sheet's lines. One that only names a type has no members."""

    notation: str
    lines: range
    name: str | None = None
    members: tuple[StructMember, ...] = ()
    is_unreadable: bool = False
    is_drawing: bool = False  # it only describes boxes, so prose may make a field optional


def build_layout(
    lines: Sequence[SheetLine],
    name: str | None,
    figure: str | None,
    fields: Sequence[Field],
    evidence: Sequence[FieldSource],
) -> Layout:
    """The layout that stands on these lines, with each field's offset and description filled in."""
    placed = []
    offset: int | None = 0
    for field, shown in zip(fields, evidence, strict=True):
        offset = None if shown.after_gap else offset
        placed.append(replace(field, offset=offset, description=shown.description))
        if offset is None or field.bits is None or field.optional or field.repeats:
            offset = None
        else:
            offset = storable(offset + field.bits)
    return Layout(
        name=name,
        figure=figure,
        section=lines[0].section,
        page=lines[0].source.page,
        first_line=lines[0].source.number,
        last_line=lines[-1].source.number,
        fields=tuple(placed),
    )
