"""Decides what kind of value a field holds, by its width, its category and its stated type."""

import re
from collections.abc import Sequence

from spacy_proto.layouts.field_roles import Role, has_own_name, role_of
from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.protocol import ProtocolField, ValueType

from .. import patterns
from ..names import UniqueNames, one_line, snake_case
from ..plan import WIDEST_NUMBER

_LONGEST_LABEL = 80
_WIDEST_NAMED = 32  # bits of a field whose values or flags have names
_LINES_TO_FLAGS = 40
# For layouts that the linker has not seen.
_CATEGORY_BY_ROLE: dict[Role | None, str] = {
    Role.LENGTH: "length",
    Role.CHECKSUM: "checksum",
    Role.ADDRESS: "address",
    Role.PADDING: "padding",
    Role.RESERVED: "reserved",
    Role.FLAGS: "boolean",
}
_ADDRESSES: dict[int, ValueType] = {32: "ipv4", 48: "mac", 128: "ipv6"}
_STRINGS: dict[str | None, ValueType] = {"text": "text", "bcd": "bcd"}
_PREFIX_BITS = {f"length{bits}": bits for bits in (8, 16, 24, 32)}


def field_for(drawn: Field, general_name: str | None) -> ProtocolField:
    """A field with no id or links. A box with only a value, "0x2A", takes its `general_name`."""
    name, category = one_line(drawn.name, _LONGEST_LABEL), drawn.category
    is_bare_value = role_of(name) is Role.LITERAL and drawn.bits != 1
    if is_bare_value and general_name and has_own_name(general_name):
        name = one_line(general_name, _LONGEST_LABEL)
        category = _CATEGORY_BY_ROLE.get(role_of(name), category)
    field = ProtocolField(
        id="",
        name=name,
        type="octets",
        optional=drawn.optional,
        category=category or _CATEGORY_BY_ROLE.get(role_of(name)),
        description=drawn.description.text if drawn.description else None,
    )
    if drawn.encoding == "quic-varint":
        field.type = "varint"
    elif prefix := _PREFIX_BITS.get(drawn.encoding or ""):
        field.prefix_bits = prefix
    else:
        is_item = drawn.bits is None and drawn.repeats and drawn.item_bits
        field.bits = drawn.item_bits.value if is_item and drawn.item_bits else drawn.bits
        if field.bits is not None:
            field.type = _fixed_type(field, drawn, field.bits)
    field.constant = drawn.constant.value if drawn.constant else None
    field.type = _stated_type(field, drawn) or field.type
    if field.type in ("unsigned", "varint") and (field.bits or 0) <= _WIDEST_NAMED:
        for each in drawn.values:
            field.values.setdefault(each.value, each.name or str(each.value))
    return field


def make_variable(field: ProtocolField, kind: ValueType = "octets") -> None:
    field.type, field.bits, field.constant, field.values = kind, None, None, {}
    field.prefix_bits = 0


def name_flags(
    field: ProtocolField, drawn: Field, layout: Layout, others: Sequence[Layout]
) -> None:
    """Name each bit of a field of flags, from another figure that draws them if there is one."""
    bits = field.bits or 0
    is_plain = field.type == "unsigned" and not (field.values or field.repeats or field.measures)
    if field.category != "boolean" or not 1 < bits <= _WIDEST_NAMED or not is_plain:
        return
    detail = next((each for each in others if _draws_flags_of(each, drawn, layout)), None)
    if not detail and _value_type(drawn) != "flags" and role_of(field.name) is not Role.FLAGS:
        return
    named = [
        snake_case(part.name, "flag").upper() if _is_flag(part) else ""
        for part in (detail.fields if detail else ())
        for _ in range(part.bits or 0)
    ]
    names = UniqueNames()
    field.flags = [names.take(name or f"bit{n}") for n, name in enumerate(named or [""] * bits)]


def _is_flag(field: Field) -> bool:
    return field.bits == 1 and field.category != "reserved" and field.name[:1].isalpha()


def _draws_flags_of(other: Layout, drawn: Field, layout: Layout) -> bool:
    widths = [field.bits or 0 for field in other.fields]
    if other is layout or sum(widths) != drawn.bits or not all(widths):
        return False
    if not any(map(_is_flag, other.fields)):
        return False
    start = drawn.description and drawn.description.line
    if start and other.first_line and 0 < other.first_line - start < _LINES_TO_FLAGS:
        entries = (field.description.line for field in layout.fields if field.description)
        return not any(line and start < line < other.first_line for line in entries)
    is_named = re.search(rf"(?i)\b{re.escape(drawn.name)}\W* field", other.name or "")
    return bool(is_named and other.section == layout.section)


def _value_type(drawn: Field) -> str | None:
    return drawn.value_type.value if drawn.value_type else None


def _stated_type(field: ProtocolField, drawn: Field) -> ValueType | None:
    """The type that the document gives, if the field's size allows it. Codes stay numbers."""
    stated, bits = _value_type(drawn), field.bits
    if field.type == "varint" or field.constant is not None or (drawn.repeats and not bits):
        return None
    if stated == "signed" and 0 < (bits or 0) <= WIDEST_NUMBER:
        return "signed"
    if stated == "float" and bits in (16, 32, 64):
        return "float"
    if drawn.values or bits == 0 or (bits or 0) % 8:
        return None
    if stated == "link-address" and bits == 48:
        return "mac"
    if bits in _ADDRESSES and stated == _ADDRESSES[bits]:
        return _ADDRESSES[bits]
    return "address" if stated == "ip-address" and not bits else _STRINGS.get(stated)


def _fixed_type(field: ProtocolField, drawn: Field, bits: int) -> ValueType:
    # From "Value" and a width alone, the category is a guess that the text must bear out.
    is_guess = patterns.ANY_CONTENT.fullmatch(field.name) and not patterns.OF_ADDRESSES.search(
        field.description or ""
    )
    is_address = field.category == "address" and bits in _ADDRESSES and not is_guess
    if is_address and (bits == 48 or _value_type(drawn) != "link-address"):
        return _ADDRESSES[bits]
    is_opaque = field.category in ("data", "crypto", "padding") and not drawn.values
    is_wide = bits > (_WIDEST_NAMED if is_opaque else WIDEST_NUMBER)
    return "octets" if not bits or (is_wide and bits % 8 == 0) else "unsigned"
