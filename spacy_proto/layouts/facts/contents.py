"""Reads what a box holds: the size of a list's items, and what padding fills up to."""

import re
from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field, Stated
from spacy_proto.text.sizes import bits_in

from ..field_roles import is_padding
from . import patterns
from .context import Context, PlacedSentence

_ADDRESS_BITS = {"4": 32, "6": 128}


def read_contents(context: Context, fields: Sequence[Field]) -> list[Field]:
    return [_with_contents(context, field, index) for index, field in enumerate(fields)]


def _with_contents(context: Context, field: Field, index: int) -> Field:
    sentences = context.description_of(index)
    if is_padding(field.name):
        return replace(field, pads_to_bits=_size(patterns.BOUNDARY, sentences))
    if field.bits is None and field.repeats and not field.encoding:
        size = _size(patterns.ITEM_SIZE, sentences[:1])
        if not size and (version := patterns.ADDRESSES_OF_ONE_VERSION.match(field.name)):
            cell = context.evidence[index].cell
            size = Stated(_ADDRESS_BITS[version[1]], cell.page, cell.number)
        field = replace(field, item_bits=size)
    return field


def _size(wording: re.Pattern[str], sentences: Sequence[PlacedSentence]) -> Stated[int] | None:
    """The first size in whole octets that a sentence gives in this wording."""
    for text, line in sentences:
        if (found := wording.search(text)) and (bits := bits_in(found[0])) and bits % 8 == 0:
            return Stated(bits, line.page, line.number)
    return None
