"""Reads what a box holds: the size of a list's items, what padding fills up to, a type of value."""

import re
from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field, Stated
from spacy_proto.text.sizes import bits_in

from ..field_roles import Role, is_padding, role_of
from . import patterns
from .context import Context, PlacedSentence

_SHORTEST_LINK_ADDRESS = 16
_ADDRESS_BITS = {"4": 32, "6": 128}


def read_contents(context: Context, fields: Sequence[Field]) -> list[Field]:
    return [_with_contents(context, field, index) for index, field in enumerate(fields)]


def _with_contents(context: Context, field: Field, index: int) -> Field:
    sentences = context.description_of(index)
    name = PlacedSentence(field.name, context.evidence[index].cell)
    if is_padding(field.name):
        return replace(field, pads_to_bits=_size(patterns.BOUNDARY, sentences))
    if field.bits is None and field.repeats and not field.encoding:
        size = _size(patterns.ITEM_SIZE, sentences[:1])
        if not size and (version := patterns.ADDRESSES_OF_ONE_VERSION.match(field.name)):
            size = Stated(_ADDRESS_BITS[version[1]], name.line.page, name.line.number)
        field = replace(field, item_bits=size)
    for text, line in [name, *sentences[:1]] if (field.bits or 0) > 1 else ():
        if kind := _value_type(field, text):
            return replace(field, value_type=Stated(kind, line.page, line.number))
    return field


def _value_type(field: Field, text: str) -> str | None:
    role, text = role_of(field.name), patterns.OTHER_FIELD.sub("", text)
    if role in (Role.ADDRESS, None) and patterns.LINK_ADDRESS.search(text):
        is_too_short = (field.bits or 0) < _SHORTEST_LINK_ADDRESS
        return None if is_too_short or "IP" in field.name.replace("IPX", "") else "link-address"
    return "flags" if role in (Role.FLAGS, None) and patterns.FLAG_SET.search(text) else None


def _size(wording: re.Pattern[str], sentences: Sequence[PlacedSentence]) -> Stated[int] | None:
    """The first size in whole octets that a sentence gives in this wording."""
    for text, line in sentences:
        if (found := wording.search(text)) and (bits := bits_in(found[0])) and bits % 8 == 0:
            return Stated(bits, line.page, line.number)
    return None
