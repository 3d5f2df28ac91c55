"""Fields whose name runs on from the end of one row to the start of the next."""

from collections.abc import Sequence
from dataclasses import replace

from ..common.letters import letters_of
from ..common.sheet import SheetLine
from ..field_roles import has_own_name
from . import patterns
from .drawn_fields import DrawnField

_LINES_OF_TEXT = 150


def join_wrapped_names(
    fields: Sequence[DrawnField], sheet: Sequence[SheetLine], after: int
) -> list[DrawnField]:
    """Join "Count of" and "Lost Frames", if the text from line `after` has them as one name."""
    lines = [line.text.strip() for line in sheet[after : after + _LINES_OF_TEXT]]
    lines = [line for line in lines if "|" not in line]
    joined = list(fields[:1])
    for field in fields[1:]:
        before = joined[-1]
        if _may_run_on(before, field) and _is_one_name(before, field, lines):
            name = f"{before.label.name} {field.label.name}"
            label = replace(before.label, name=name, text=name, continued=True, dots_after=False)
            bits = None if field.bits is None else before.least_bits + field.bits
            joined[-1] = replace(before, label=label, bits=bits, is_sure=field.is_sure)
        else:
            joined.append(field)
    return joined


def _may_run_on(upper: DrawnField, lower: DrawnField) -> bool:
    """Whether two cells meet at the end of a row, and at least one of them shares its row."""
    if not (upper.ends_row and upper.least_bits) or lower.after_gap:
        return False
    is_sized = upper.label.bits or upper.label.has_value or upper.label.variable
    are_named = all(has_own_name(f.label.name) and len(f.label.name) > 1 for f in (upper, lower))
    is_one_cell = upper.bits == upper.least_bits or upper.label.dots_after
    return bool(are_named and is_one_cell and not is_sized) and not upper.fills_rows


def _is_one_name(upper: DrawnField, lower: DrawnField, lines: Sequence[str]) -> bool:
    first, second = (letters_of(field.label.name.lower()) for field in (upper, lower))
    if upper.label.dots_after:
        phrase = f"{upper.label.name} {lower.label.name}".lower()
        return phrase in " ".join(lines).lower()
    heads = {letters_of(head[1].lower()) for x in lines if (head := patterns.ENTRY_HEAD.match(x))}
    is_headed = any(head.startswith(first + second) for head in heads)
    return is_headed and first not in heads and second not in heads
