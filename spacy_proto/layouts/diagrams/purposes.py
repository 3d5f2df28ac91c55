"""Telling a format from a worked example, and from a sketch of how a message is put together."""

from collections.abc import Sequence, Set

from spacy_proto.model.layout import LayoutKind

from ..common.sheet import SheetLine
from ..field_roles import has_own_name, is_code, is_length
from . import patterns
from .drawn_fields import DrawnField

_TELLING_VALUES = 3
_LEAD_LINES = 2


def example_sections(sheet: Sequence[SheetLine]) -> set[str]:
    """The numbers of the sections whose headings speak of examples."""
    headings = (line for line in sheet if line.kind == "heading")
    return {x.section for x in headings if x.section and patterns.EXAMPLE.search(x.text)}


def is_announced(sheet: Sequence[SheetLine], figure: int, sections: Set[str]) -> bool:
    """Whether a heading above a figure, or the sentence that leads to it, calls it an example."""
    numbers = (sheet[figure].section or "").split(".")
    is_within = any(".".join(numbers[: depth + 1]) in sections for depth in range(len(numbers)))
    lead = [x.text for x in sheet[max(figure - _LEAD_LINES, 0) : figure] if x.kind != "caption"]
    return is_within or bool(patterns.EXAMPLE.search(" ".join(lead).rpartition(". ")[2]))


def kind_of(fields: Sequence[DrawnField], title: str, is_called_example: bool) -> LayoutKind:
    """What a figure is for. A worked example shows values that a format would leave open."""
    if not any(field.bits or field.least_bits for field in fields):
        has_layers = any(patterns.LAYER_NAME.search(field.label.name) for field in fields)
        is_sketch = has_layers and not is_length(fields[0].label.name)
        return "sketch" if is_sketch or patterns.EXAMPLE.search(title) else "format"
    valued = [f for f in fields if _shows_value(f) or f.label.name.partition(" ")[0].isdecimal()]
    # A format too may fix its type, its length and a flag.
    free = [f for n, f in enumerate(fields) if (f.bits or 8) >= 8 and not _is_often_fixed(f, n)]
    samples = sum(map(_shows_value, free))
    if samples >= _TELLING_VALUES and 3 * samples >= 2 * len(free):
        return "example"
    # Some call the definition of a header an example, but they put no values into it.
    if patterns.EXAMPLE.search(title) and valued:
        return "example"
    is_filled_in = samples or len(valued) >= _TELLING_VALUES
    return "example" if is_called_example and is_filled_in else "format"


def _shows_value(field: DrawnField) -> bool:
    label = field.label
    return label.has_value or bool(patterns.LITERAL_CELL.search(label.text))


def _is_often_fixed(field: DrawnField, index: int) -> bool:
    name = field.label.name
    is_filler = not has_own_name(name) and not patterns.LITERAL_CELL.search(name)
    # A bare number may be a type, a length or an octet of a fixed prefix.
    is_short_literal = not has_own_name(name) and (index < 2 or field.bits == 8 or name == "0")
    return is_code(name) or is_length(name) or is_filler or is_short_literal
