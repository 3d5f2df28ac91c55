"""What a figure and the words around it show of its purpose, each cue from 0 to 1."""

import re
from collections.abc import Iterable, Mapping, Sequence

from spacy_proto.model.layout import LayoutKind

from ..common.names import name_key
from ..field_roles import Role, has_own_name, is_code, is_length, role_of
from . import purpose_patterns as patterns
from .drawn_fields import DrawnField
from .surroundings import Surroundings

_TELLING = 3  # so many of a thing say all that it can
_OCTET = 8
_FIXED_PREFIX = 2  # cells
_HEAD_SLACK = 12  # characters, such as "The 16-bit ", before the name in a description


def cues_of(
    fields: Sequence[DrawnField], around: Surroundings, *, is_ruled: bool, shares_section: bool
) -> dict[str, float]:
    """`shares_section` says that the figure before this one stands in the same section."""
    cues = {**_of_words(around), **_of_values(fields), **_of_boxes(fields), "ruled": is_ruled}
    # Some call the definition of a header an example, but they put no values into it.
    is_called = any(cues[f"example_in_{place}"] for place in ("title", "heading", "lead"))
    is_announced = is_called or cues["supposition"]
    announced_values = is_announced and not cues["no_value"]
    return cues | {"announced_values": announced_values, "shares_section": shares_section}


def with_last_kind(cues: Mapping[str, float], last: LayoutKind | None) -> dict[str, float]:
    """Add the cue that depends on the kind of the figure before: examples come in runs."""
    return {**cues, "after_example": cues["shares_section"] and last == "example"}


def _of_words(around: Surroundings) -> dict[str, float]:
    title, lead, last = around.name, " ".join(around.lead), "".join(around.lead[-1:])
    return {
        "example_in_title": _any_has(patterns.EXAMPLE, [title]),
        "example_in_heading": _any_has(patterns.EXAMPLE, around.headings),
        "example_in_lead": _any_has(patterns.EXAMPLE, [last]),
        "supposition": _any_has(patterns.SUPPOSITION, [title, lead]),
        "definition": _any_has(patterns.DEFINITION, [title, last, *around.headings[-1:]]),
        "layers_in_title": _any_has(patterns.OF_LAYERS, [title, *around.headings[-1:]]),
    }


def _of_values(fields: Sequence[DrawnField]) -> dict[str, float]:
    # A format too may fix its type, its length and a flag.
    free = [f for n, f in enumerate(fields) if (f.bits or _OCTET) >= _OCTET and not _is_fixed(f, n)]
    samples = sum(map(shows_value, free))
    return {
        "samples": min(samples / _TELLING, 1),
        "share_of_samples": samples / max(len(free), 1),
        "values": min(sum(map(shows_value, fields)) / (2 * _TELLING), 1),
        "only_values": all(field.bits and shows_value(field) for field in fields),
        "no_value": not any(map(shows_value, fields)),
    }


def _of_boxes(fields: Sequence[DrawnField]) -> dict[str, float]:
    names, count = [field.label.name for field in fields], len(fields)
    roles = (Role.LENGTH, Role.RESERVED, Role.CHECKSUM, Role.VERSION, Role.FLAGS)
    is_unscaled = not any(field.bits or field.least_bits for field in fields)
    headers = sum(bool(patterns.WHOLE_HEADER.search(name)) for name in names)
    return {
        "share_with_entries": sum(map(_has_entry, fields)) / count,
        "unscaled": is_unscaled,
        "no_layer": not headers and not _any_has(patterns.LAYER_NAME, names),
        "unscaled_layers": is_unscaled and _any_has(patterns.LAYER_NAME, names),
        "share_unsized": sum(not field.bits for field in fields) / count,
        "share_with_sizes": sum(bool(field.label.bits) for field in fields) / count,
        "divided_rows": any(field.bits and not field.fills_rows for field in fields),
        "headers": min(headers / _TELLING, 1),
        "carrier": _any_has(patterns.CARRIER, names),
        "plain_field": any(role_of(name) in roles for name in names),
    }


def shows_value(field: DrawnField) -> bool:
    """Whether a cell has one value, with or without a name."""
    label = field.label
    if label.has_value:
        return not patterns.OPEN_VALUE.search(label.text.removeprefix(label.name))
    is_literal = patterns.LITERAL_CELL.search(label.text) or patterns.ONLY_DIGITS.fullmatch(
        label.text
    )
    return bool(is_literal)


def _is_fixed(field: DrawnField, index: int) -> bool:
    """Whether formats often give a field like this a value."""
    name = field.label.name
    if has_own_name(name):
        return is_code(name) or is_length(name)
    # A bare number may be a type, a length or an octet of a fixed prefix.
    is_prefix = (index < _FIXED_PREFIX and len(name) < 3 * _OCTET) or field.bits == _OCTET
    return is_prefix or not shows_value(field) or bool(patterns.ONLY_ZEROS_OR_ONES.fullmatch(name))


def _has_entry(field: DrawnField) -> bool:
    """Whether the description starts with the field's name, and does not stand far before it."""
    name = field.label.name
    opening = name_key(field.description[: len(name) + _HEAD_SLACK]).lower()
    return bool(field.passage) and has_own_name(name) and name_key(name).lower() in opening


def _any_has(wording: re.Pattern[str], texts: Iterable[str]) -> bool:
    return any(map(wording.search, texts))
