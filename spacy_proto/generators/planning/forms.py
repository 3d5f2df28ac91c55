"""What kind of value a field holds, by its width, its category and its description."""

import re
from collections.abc import Sequence

from spacy_proto.layouts.field_roles import Role, role_of
from spacy_proto.model.layout import Field, Layout

from ..comments import plain
from ..identifiers import Names, snake
from ..plan import WIDEST_NUMBER, Form, Member
from ..quotations import sentences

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
_NOT_IP = re.compile(r"(?i)\b(?:hardware|link[- ]layer|MAC|IPX|NSAP|ATM)\b")
_HOLDS_FLAGS = re.compile(r"(?i)flag|\bbits\b|bit ?(?:map|mask|field|vector)|options|capabilit")
_ITEM_SIZE = re.compile(
    r"(?i)\b([0-9]{1,3})[- ](bit|octet|byte)s? each\b"
    r"|\b(?:list|sequence|series|array|or more) (?:of )?([0-9]{1,3})[- ](bit|octet|byte) "
)
_LIST_OF_ADDRESSES = re.compile(r"(?i)(?!.*prefix|.*ipv4.*ipv6|.*ipv6.*ipv4).*\bIPv([46]) .*addr")


def member_for(field: Field) -> Member:
    label = plain(field.name, _LONGEST_LABEL)
    category = field.category or _CATEGORY_BY_ROLE.get(role_of(label))
    member = Member(field, label, Form.OPEN, field.bits, category)
    if field.encoding == "quic-varint":
        member.form, member.bits = Form.VARINT, None
    elif prefix := re.fullmatch(r"length(8|16|24|32)", field.encoding or ""):
        member.form, member.bits, member.prefix_bits = Form.PREFIXED, None, int(prefix[1])
    else:
        if member.bits is None and field.repeats:
            member.bits = _item_bits(member)
        if member.bits is not None:
            member.form = _fixed_form(member, member.bits)
    _set_values(member)
    return member


def make_open(member: Member) -> None:
    member.form, member.bits, member.default, member.values = Form.OPEN, None, 0, {}


def name_flags(member: Member, layout: Layout, others: Sequence[Layout]) -> None:
    """A field of flags is often drawn again, bit by bit, in a figure of its own."""
    bits = member.bits or 0
    if member.category != "boolean" or not 1 < bits <= _WIDEST_NAMED or not member.is_number:
        return
    if member.values or member.is_derived:
        return
    detail = next((each for each in others if _details(each, member, layout)), None)
    if not detail and not _HOLDS_FLAGS.search(" ".join([member.label, *sentences(member)[:1]])):
        return
    drawn = [
        snake(field.name, "flag").upper() if _is_flag(field) else ""
        for field in (detail.fields if detail else ())
        for _ in range(field.bits or 0)
    ]
    names = Names()
    member.flag_names = tuple(
        names.take(name or f"bit{number}") for number, name in enumerate(drawn or [""] * bits)
    )


def _is_flag(field: Field) -> bool:
    return field.bits == 1 and field.category != "reserved" and field.name[:1].isalpha()


def _details(other: Layout, member: Member, layout: Layout) -> bool:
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


def _fixed_form(member: Member, bits: int) -> Form:
    if member.category == "address" and bits in _ADDRESSES:
        opening = " ".join([member.label, *sentences(member)[:1]])
        if bits == 48 or not _NOT_IP.search(opening) or "IP" in member.label:
            return _ADDRESSES[bits]
    is_opaque = member.category in ("data", "crypto", "padding") and not member.source.values
    is_wide = bits > (_WIDEST_NAMED if is_opaque else WIDEST_NUMBER)
    return Form.OCTETS if not bits or (is_wide and bits % 8 == 0) else Form.NUMBER


def _item_bits(member: Member) -> int | None:
    """One box for a whole list does not show an item's size, but the text may give it."""
    if size := _ITEM_SIZE.search(" ".join(sentences(member)[:1])):
        bits = int(size[1] or size[3]) * (1 if (size[2] or size[4]).lower() == "bit" else 8)
        return bits if bits and bits % 8 == 0 else None
    if family := _LIST_OF_ADDRESSES.match(member.label):
        return 32 if family[1] == "4" else 128
    return None


def _set_values(member: Member) -> None:
    field = member.source
    if member.form in (Form.OPEN, Form.PREFIXED) or member.bits == 0:
        return
    if member.is_number and (member.bits or 0) <= _WIDEST_NAMED:
        for each in field.values:
            if 0 <= each.value <= member.highest:
                name = plain(each.name or "", _LONGEST_LABEL)
                member.values.setdefault(each.value, name or str(each.value))
    if field.constant and 0 <= field.constant.value <= member.highest:
        member.default = field.constant.value
    elif field.constant:
        member.notes.append(f"Its constant, {field.constant.value}, does not fit, and is not used.")
    elif member.category == "enum" and 0 not in member.values:
        member.default = next(iter(member.values), 0)
