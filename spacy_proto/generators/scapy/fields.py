"""The entries of a class's `fields_desc`."""

from collections.abc import Iterator, Sequence
from ipaddress import IPv4Address, IPv6Address

from ..comments import literal
from ..formulas import Sum, length_value
from ..identifiers import class_name
from ..plan import THE_REST, Form, IfRoom, Member, Message, When, octet_runs
from ..python_source import Code, call, listed, octets_literal, quoted
from ..quotations import comment
from .sizes import PacketFormulas, at_least_zero

_LONGEST_COMMENT = 170
_USUAL_MOST_ITEMS = 100  # beyond which Scapy refuses a list, unless it is told otherwise
_WORDS = {8: "Byte", 16: "Short", 32: "Int", 64: "Long"}
_STRUCT_CODES = {8: "B", 16: "H", 32: "I", 64: "Q"}


def fields_desc(message: Message) -> Iterator[Code]:
    formulas = PacketFormulas(message, "pkt")
    runs = {run[0]: run for run in octet_runs(message.members)}
    for member in message.members:
        if member.form is Form.ECHO and not message.is_item:
            yield call("_DrawnAgain", quoted(member.name))
        elif member in runs:
            yield from _run(runs[member], formulas)


def is_filled_by_field(message: Message, length: Member) -> bool:
    """Whether the field itself works out a length, which `post_build` does for the others."""
    if length.form is Form.VARINT or not length.span:
        return True
    varying = message.size_of(length.span.indexes).varying
    if length.span.has_payload or len(varying) != 1:
        return False
    only = varying[0]
    is_plain = only.form is Form.OPEN or (only.is_list and only.item_bits is not None)
    return is_plain and not (only.presence or only.padding or only.is_unread)


def _run(run: Sequence[Member], formulas: PacketFormulas) -> list[Code]:
    head, presence = run[0], run[0].presence
    entries = [_entry(member, formulas) for member in run]
    if head.is_unread:
        wrapper = call("*_unread", *entries)
    elif not isinstance(presence, IfRoom):
        return entries
    elif presence.is_sent:
        wrapper = call("*_trailing", *entries, octets=presence.octets)
    else:
        room = None if head.room == THE_REST else f"lambda pkt: {formulas.room(head)}"
        sized = [
            quoted(other.name)
            for other in formulas.message.members
            if other.is_elastic or other.is_list
            if other.count in run or (other.room and other.room.length in run)
        ]
        sent_with = listed(sized) if sized else None
        wrapper = call(
            "*_optional", *entries, octets=presence.octets, room=room, sent_with=sent_with
        )
    if len(entries) == 1:
        wrapper.comment, wrapper.notes = entries[0].comment, entries[0].notes
        entries[0].comment, entries[0].notes = "", []
    return [wrapper]


def _entry(member: Member, formulas: PacketFormulas) -> Code:
    code = _list(member, formulas) if member.is_list else _field(member, formulas)
    if member.filler_bits:
        code = call("_Unfilled", code, undrawn_bits=member.filler_bits)
    if isinstance(member.presence, When):
        code = call("ConditionalField", code, f"lambda pkt: {formulas.condition(member.presence)}")
    code.comment = comment(member, _LONGEST_COMMENT)
    code.notes = member.notes
    return code


def _list(member: Member, formulas: PacketFormulas) -> Code:
    if count := formulas.item_count(member):
        extent = {"count_from": f"lambda pkt: {count}"}
    elif member.room == THE_REST or not member.room:
        extent = {}
    else:
        extent = {"length_from": f"lambda pkt: {at_least_zero(formulas.room(member))}"}
    if not member.count or member.count.highest > _USUAL_MOST_ITEMS:
        extent["max_count"] = "0xFFFF"
    if member.item:
        return call("PacketListField", quoted(member.name), "[]", class_name(member.item), **extent)
    return call("FieldListField", quoted(member.name), "[]", _field(member, formulas), **extent)


def _field(member: Member, formulas: PacketFormulas) -> Code:
    name = quoted("" if member.is_list else member.name)
    is_left_out = isinstance(member.presence, IfRoom) and not member.presence.is_sent
    default = "None" if member.is_derived or is_left_out else _default(member)
    match member.form:
        case Form.IPV4:
            return call("IPField", name, default)
        case Form.IPV6:
            return call("IP6Field", name, default)
        case Form.MAC:
            return call("MACField", name, default)
        case Form.OCTETS:
            kind = f"{'X' * member.is_hexadecimal}StrFixedLenField"
            return call(kind, name, default, length=(member.bits or 0) // 8)
        case Form.PREFIXED:
            return call("_VectorField", name, default, prefix_octets=member.prefix_bits // 8)
        case Form.OPEN:
            return _open(member, name, default, formulas)
        case Form.VARINT:
            names = _names(member) if member.values else None
            value_from = _varint_value(member, formulas)
            return call("_VarIntField", name, default, names=names, value_from=value_from)
    if member.counted or (member.span and is_filled_by_field(formulas.message, member)):
        return _length(member, name, formulas.message)
    return _number(member, name, default)


def _default(member: Member) -> str:
    match member.form:
        case Form.IPV4:
            return quoted(str(IPv4Address(member.default)))
        case Form.IPV6:
            return quoted(str(IPv6Address(member.default)))
        case Form.MAC:
            return quoted(member.default_octets.hex(":"))
        case Form.OCTETS | Form.OPEN | Form.PREFIXED:
            return octets_literal(member.default_octets)
    return literal(member.default)


def _number(member: Member, name: str, default: str) -> Code:
    bits = member.bits or 0
    word = None if member.shift else _WORDS.get(bits)
    if member.flag_names:
        return call("FlagsField", name, default, bits, listed(map(quoted, member.flag_names[::-1])))
    if member.values and word:
        return call(f"{word}EnumField", name, default, _names(member))
    if member.values:
        return call("BitEnumField", name, default, bits, _names(member))
    hexadecimal = "X" * member.is_hexadecimal
    if word:
        return call(f"{hexadecimal}{word}Field", name, default)
    if bits == 24 and not member.shift:
        return call("X3BytesField" if hexadecimal else "ThreeBytesField", name, default)
    return call(f"{hexadecimal}BitField", name, default, bits)


def _names(member: Member) -> Code:
    items = [f"{literal(value)}: {quoted(name)}" for value, name in member.values.items()]
    return Code("{", items, "}")


def _length(member: Member, name: str, message: Message) -> Code:
    source: dict[str, str | None] = {}
    if member.counted:
        source["count_of"] = quoted(member.counted.name)
    elif member.span:
        size = message.size_of(member.span.indexes)
        value = length_value(member.span, Sum.of("n") + size.octets)
        source["length_of"] = quoted(size.varying[0].name)
        source["adjust"] = None if value == "n" else f"lambda pkt, n: {value}"
    bits = member.bits or 0
    if bits in _STRUCT_CODES and not member.shift:
        return call("FieldLenField", name, "None", fmt=quoted(_STRUCT_CODES[bits]), **source)
    return call("BitFieldLenField", name, "None", bits, **source)


def _varint_value(member: Member, formulas: PacketFormulas) -> str | None:
    if member.counted:
        return f"lambda pkt: len(pkt.{member.counted.name} or [])"
    if not member.span:
        return None
    octets = formulas.octets(formulas.message.size_of(member.span.indexes))
    if member.span.has_payload:
        octets += Sum.of("len(pkt.do_build_payload())")
    return f"lambda pkt: {length_value(member.span, octets)}"


def _open(member: Member, name: str, default: str, formulas: PacketFormulas) -> Code:
    room = member.room or THE_REST
    if room.to_zero:
        return call("_UpToZeroField", name, default)
    length_from = f"lambda pkt: {at_least_zero(formulas.room(member))}"
    if padding := member.padding:
        octets = formulas.octets(formulas.message.beside(member, padding))
        beside = None if octets == Sum() else f"lambda pkt: {octets}"
        options = {"length_from": length_from, "align": str(padding.octets), "beside": beside}
        return call("_PaddedField", name, default, **options)
    if room.length or room.boundary or room.later:
        return call("StrLenField", name, default, length_from=length_from)
    return call("StrField", name, default, remain=-room.added_bits // 8 or None)
