"""Decides what kind of value a field holds, by its width, its category and its stated type."""

import re
from collections.abc import Sequence

from spacy_proto.layouts.field_roles import Role, has_own_name, role_of
from spacy_proto.model.layout import Field, Layout

from ..comments import one_line
from ..identifiers import UniqueNames, snake_case
from ..plan import WIDEST_NUMBER, Form, Member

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
_ADDRESSES = {32: Form.IPV4, 48: Form.MAC, 128: Form.IPV6}
_PREFIX_BITS = {f"length{bits}": bits for bits in (8, 16, 24, 32)}


def member_for(field: Field, general_name: str | None) -> Member:
    """Make a field's member. A box that holds only a value, "0x2A", takes its `general_name`."""
    label, category = one_line(field.name, _LONGEST_LABEL), field.category
    is_bare_value = role_of(label) is Role.LITERAL and field.bits != 1
    if is_bare_value and general_name and has_own_name(general_name):
        label = one_line(general_name, _LONGEST_LABEL)
        category = _CATEGORY_BY_ROLE.get(role_of(label), category)
    category = category or _CATEGORY_BY_ROLE.get(role_of(label))
    member = Member(field, label, Form.VARIABLE, field.bits, category)
    if field.encoding == "quic-varint":
        member.form, member.bits = Form.VARINT, None
    elif prefix := _PREFIX_BITS.get(field.encoding or ""):
        member.form, member.bits, member.prefix_bits = Form.PREFIXED, None, prefix
    else:
        if member.bits is None and field.repeats and field.item_bits:
            member.bits = field.item_bits.value
        if member.bits is not None:
            member.form = _fixed_form(member, member.bits)
    _set_values(member)
    return member


def make_variable(member: Member) -> None:
    member.form, member.bits, member.default, member.values = Form.VARIABLE, None, 0, {}


def name_flags(member: Member, layout: Layout, others: Sequence[Layout]) -> None:
    """Name each bit of a field of flags, from another figure that draws them if there is one."""
    bits = member.bits or 0
    is_plain = member.is_number and not (member.values or member.is_derived)
    if member.category != "boolean" or not 1 < bits <= _WIDEST_NAMED or not is_plain:
        return
    detail = next((each for each in others if _draws_flags_of(each, member, layout)), None)
    if not detail and _value_type(member) != "flags" and role_of(member.label) is not Role.FLAGS:
        return
    drawn = [
        snake_case(field.name, "flag").upper() if _is_flag(field) else ""
        for field in (detail.fields if detail else ())
        for _ in range(field.bits or 0)
    ]
    names = UniqueNames()
    member.flag_names = tuple(
        names.take(name or f"bit{number}") for number, name in enumerate(drawn or [""] * bits)
    )


def _is_flag(field: Field) -> bool:
    return field.bits == 1 and field.category != "reserved" and field.name[:1].isalpha()


def _draws_flags_of(other: Layout, member: Member, layout: Layout) -> bool:
    widths = [field.bits or 0 for field in other.fields]
    if other is layout or sum(widths) != member.bits or not all(widths):
        return False
    if not any(map(_is_flag, other.fields)):
        return False
    start = member.source.description and member.source.description.line
    if start and other.first_line and 0 < other.first_line - start < _LINES_TO_FLAGS:
        entries = (field.description.line for field in layout.fields if field.description)
        return not any(line and start < line < other.first_line for line in entries)
    is_named = re.search(rf"(?i)\b{re.escape(member.label)}\W* field", other.name or "")
    return bool(is_named and other.section == layout.section)


def _value_type(member: Member) -> str | None:
    return member.source.value_type.value if member.source.value_type else None


def _fixed_form(member: Member, bits: int) -> Form:
    is_address = member.category == "address" and bits in _ADDRESSES
    if is_address and (bits == 48 or _value_type(member) != "link-address"):
        return _ADDRESSES[bits]
    is_opaque = member.category in ("data", "crypto", "padding") and not member.source.values
    is_wide = bits > (_WIDEST_NAMED if is_opaque else WIDEST_NUMBER)
    return Form.OCTETS if not bits or (is_wide and bits % 8 == 0) else Form.NUMBER


def _set_values(member: Member) -> None:
    field = member.source
    if member.form in (Form.VARIABLE, Form.PREFIXED) or member.bits == 0:
        return
    if member.is_number and (member.bits or 0) <= _WIDEST_NAMED:
        for each in field.values:
            if 0 <= each.value <= member.highest:
                name = one_line(each.name or "", _LONGEST_LABEL)
                member.values.setdefault(each.value, name or str(each.value))
    if field.constant and 0 <= field.constant.value <= member.highest:
        member.default = field.constant.value
    elif field.constant:
        member.notes.append(f"Its constant, {field.constant.value}, does not fit, and is not used.")
    elif member.category == "enum" and 0 not in member.values:
        member.default = next(iter(member.values), 0)
