"""Reads a field's type of value: a signed number, a float, text, digits, an address or flags."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field, Stated

from ..common.names import without_index
from ..field_roles import Role, has_own_name, role_of
from . import type_patterns as patterns
from .context import Context, PlacedSentence
from .field_names import MOST_FIELDS, bare_name, name_pattern

_SENTENCES = 6
_WORD_BITS = 32
_LONGEST_SENTENCE = 400
_SHORTEST_LINK_ADDRESS = 16
_WIDEST_NUMBER = 64
_FLOAT_BITS = (16, 32, 64)
_IP_ADDRESSES = {32: "ipv4", 128: "ipv6", None: "ip-address"}


def read_value_types(context: Context, fields: Sequence[Field]) -> list[Field]:
    """Set `value_type`. What gives another field's size or count stays a plain number."""
    links = (link for field in fields for link in (field.length_from, field.count_from))
    numbers = {link.index for link in links if link}
    return [
        field
        if index in numbers or field.bits in (0, 1) or field.value_type or field.measures
        else replace(field, value_type=next(_types(context, fields, index), None))
        for index, field in enumerate(fields)
    ]


def _types(context: Context, fields: Sequence[Field], index: int) -> Iterator[Stated[str]]:
    """The types that the cell, the description and the name give, the surest first."""
    field, shown = fields[index], context.evidence[index]
    role, own = role_of(field.name), context.own_description(index)
    if role in (Role.LENGTH, Role.PADDING, Role.RESERVED, Role.CHECKSUM):
        return
    cell = PlacedSentence(shown.label or field.name, shown.cell)
    prose = list(_said_in_prose(context, fields, index))
    described = context.description_of(index)[:_SENTENCES]
    # A short field that is text only by a later sentence is so only in some messages.
    told = [cell, *own[: 1 if 0 < (field.bits or 0) <= _WORD_BITS else _SENTENCES], *prose]
    is_plain = not any(patterns.NOT_TEXT.search(each.text) for each in told[:2])
    is_plain = is_plain and not any(patterns.FORMAT_VARIES.search(each.text) for each in told)
    for read, sentences in (
        (_number, [cell, *described, *prose]),
        (_string, told if is_plain else []),
        (_by_name, [cell._replace(text=field.name)]),
        (_address, own[:1]),
        (_link_address_or_flags, described[:1]),
    ):
        for text, line in sentences:
            if kind := read(field, text[:_LONGEST_SENTENCE]):
                yield Stated(kind, line.page, line.number)


def _said_in_prose(
    context: Context, fields: Sequence[Field], index: int
) -> Iterator[PlacedSentence]:
    """Sentences such as "The Tilt and the Pan shall be encoded as ...", outside of any entry."""
    if len(fields) > MOST_FIELDS or not has_own_name(fields[index].name):
        return
    name = name_pattern(bare_name(fields[index].name))
    for sentence in context.prose:
        verb = "cod" in sentence.text and patterns.ENCODED_AS.search(sentence.text)
        if verb and name.search(sentence.text, 0, verb.start()):
            yield sentence


def _bits(field: Field) -> int | None:
    """The size of one value."""
    return field.item_bits.value if field.item_bits else field.bits


def _states(wording: re.Pattern[str], text: str, doubt: re.Pattern[str] = patterns.DOUBT) -> bool:
    found = wording.search(text)
    return bool(found and not doubt.search(text, 0, found.start()))


def _number(field: Field, text: str) -> str | None:
    bits, doubt = _bits(field), patterns.DOUBT_OF_NUMBER
    if bits in _FLOAT_BITS and _states(patterns.FLOAT, text, doubt):
        return "float"
    is_signed = bits and bits <= _WIDEST_NUMBER and _states(patterns.SIGNED, text, doubt)
    return "signed" if is_signed and not patterns.NOT_SIGNED.search(text) else None


def _string(field: Field, text: str) -> str | None:
    bits = _bits(field)
    if (bits or 0) % 8 or bits == 8 or field.values or (field.repeats and not bits):
        return None
    # Outside of telephony, the first digit is in the high half, as in hexadecimal.
    if _states(patterns.DIGITS, text) and patterns.LOW_HALF_FIRST.search(text):
        return "bcd"
    return "text" if _states(patterns.TEXT, text) else None


def _by_name(field: Field, name: str) -> str | None:
    if field.bits is None and patterns.NAMED_AS_TEXT.search(without_index(name)):
        return "text"
    if (field.bits or 0) % 8 == 0 and patterns.NAMED_AS_DIGITS.fullmatch(name):
        return "bcd"
    is_quad = _bits(field) == _WORD_BITS and patterns.NAMED_AS_DOTTED_QUAD.search(name)
    if is_quad or patterns.NAMED_AS_IP_ADDRESS.search(name):
        return _ip_address(field, "" if is_quad else name)
    return _link_address_or_flags(field, name)


def _address(field: Field, text: str) -> str | None:
    return _ip_address(field, text) if _states(patterns.DESCRIBED_AS_IP_ADDRESS, text) else None


def _ip_address(field: Field, text: str) -> str | None:
    """The type of what a text calls an IP address, unless the box is only a part, or several."""
    kind = _IP_ADDRESSES.get(_bits(field))
    if role_of(field.name) not in (Role.ADDRESS, None):
        return None
    if patterns.NO_WHOLE_ADDRESS.search(field.name):
        return None
    if _bits(field) is None:
        return None if field.repeats or patterns.SEVERAL.search(f"{field.name} {text}") else kind
    return kind if all(f"ipv{n}" == kind for n in patterns.IP_VERSION.findall(text)) else None


def _link_address_or_flags(field: Field, text: str) -> str | None:
    role, text = role_of(field.name), patterns.OTHER_FIELD.sub("", text)
    if not field.bits:
        return None
    if role in (Role.ADDRESS, None) and patterns.LINK_ADDRESS.search(text):
        is_too_short = field.bits < _SHORTEST_LINK_ADDRESS
        return None if is_too_short or "IP" in field.name.replace("IPX", "") else "link-address"
    return "flags" if role in (Role.FLAGS, None) and patterns.FLAG_SET.search(text) else None
