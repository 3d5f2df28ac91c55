"""The entries of a class's `fields_desc`."""

from collections.abc import Sequence
from ipaddress import ip_address

from spacy_proto.protocols.plan import (
    REST_OF_DATA,
    WIDEST_NUMBER,
    Form,
    IfItFits,
    IfValues,
    Member,
    Message,
    TotalSize,
    octet_runs,
)
from spacy_proto.protocols.values import number_value

from ..comments import literal
from ..formulas import Formulas, Sum, length_value
from ..python_source import Code, annotated, call, listed, octets_literal, quoted
from .links import Links

_USUAL_MOST_ITEMS = 100  # beyond which Scapy refuses a list, unless it is told otherwise
_WORDS = {8: "Byte", 16: "Short", 32: "Int", 64: "Long"}
_ADDRESS_FIELDS = {Form.IPV4: "IPField", Form.IPV6: "IP6Field", Form.MAC: "MACField"}
_STRUCT_CODES = {8: "B", 16: "H", 32: "I", 64: "Q"}
_FLOAT_CODES = {16: "e", 32: "f", 64: "d"}
_ADDRESS_TYPES = ("ipv4", "ipv6", "address")


class PacketFormulas(Formulas):
    """Sizes and conditions as Python expressions over the Scapy packet in `variable`."""

    quotient, if_else_zero = "{} // {}", "({number} if {test} else 0)"

    def __init__(self, message: Message, variable: str, links: Links) -> None:
        super().__init__(message)
        self.links = links
        self.variable, self.total = variable, f"len({variable}.original)"

    def _within(self, member: Member | None, low: int, high: int) -> str:
        assert member
        if low == high:
            return self.equals(member, low)
        return f"_within({self.variable}.{member.name}, {low}, {high})"

    def read(self, member: Member) -> Sum:
        return self.octets(self.message.before(member))

    def octets(self, size: TotalSize) -> Sum:
        if not size.varying:
            return Sum(constant=size.octets)
        names = ", ".join(quoted(member.name) for member in size.varying)
        function = "_size" if self.links.is_protocol else "_octets"
        return Sum.of(f"{function}({self.variable}, {names})") + size.octets


def at_least_zero(octets: Sum) -> str:
    return f"max({octets}, 0)" if octets.may_be_negative else str(octets)


def fields_desc(message: Message, links: Links) -> dict[Member, list[Code]]:
    """The entries for each run of members that share octets, by its first member."""
    formulas, entries = PacketFormulas(message, "pkt", links), {}
    runs = {run[0]: run for run in octet_runs(message.members)}
    for member in message.members:
        if member.form is Form.REPEATED_ITEM and not message.is_item:
            entries[member] = [call("_DrawnAgain", quoted(member.name))]
        elif member in runs:
            entries[member] = _run_fields(runs[member], formulas)
    return entries


def is_filled_by_field(message: Message, length: Member) -> bool:
    """Whether a plain layout's field works out this length. `post_build` fills in the others."""
    if length.form is Form.VARINT or not length.measured:
        return True
    varying = message.size_of(length.measured.indexes).varying
    if length.measured.has_payload or len(varying) != 1:
        return False
    only = varying[0]
    is_plain = only.form is Form.VARIABLE or (only.is_list and only.item_bits is not None)
    return is_plain and not (only.presence or only.padding or only.is_unread)


def _run_fields(run: Sequence[Member], formulas: PacketFormulas) -> list[Code]:
    head, presence = run[0], run[0].presence
    entries = [_entry(member, formulas) for member in run]
    if head.is_unread:
        wrapper = call("*_unread", *entries)
    elif not isinstance(presence, IfItFits):
        return entries
    elif presence.is_sent:
        wrapper = call("*_trailing", *entries, octets=presence.octets)
    else:
        left = None if head.bound == REST_OF_DATA else f"lambda pkt: {formulas.available(head)}"
        sized = [
            quoted(other.name)
            for other in formulas.message.members
            if other.is_greedy or other.is_list
            if other.count in run or (other.bound and other.bound.length in run)
        ]
        names = listed(sized) if sized else None
        wrapper = call("*_optional", *entries, octets=presence.octets, room=left, sent_with=names)
    if len(entries) == 1:
        wrapper.comment, wrapper.notes = entries[0].comment, entries[0].notes
        entries[0].comment, entries[0].notes = "", []
    return [wrapper]


def _entry(member: Member, formulas: PacketFormulas) -> Code:
    if member.item or member.is_list:
        code = _holder(member, formulas)
    else:
        code = _value_field(member, formulas)
    if holder := formulas.links.filled.types_of.get(member):
        code = call("_TypeOf", code, holder=quoted(holder.name))
    if isinstance(member.presence, IfValues):
        code = call("ConditionalField", code, f"lambda pkt: {formulas.condition(member.presence)}")
    return annotated(code, member)


def _holder(member: Member, formulas: PacketFormulas) -> Code:
    """The field for a list, or for another structure."""
    name, links = quoted(member.name), formulas.links
    held = links.class_of(member) if member.item else _value_field(member, formulas)
    if not links.is_protocol and member.is_list:
        kind = "PacketListField" if member.item else "FieldListField"
        return call(kind, name, "[]", held, **_plain_extent(member, formulas))
    if not links.is_protocol:
        return call("PacketField", name, f"{held}()", held)
    extent = {}
    if member.count:
        extent["count_from"] = f"lambda pkt: {formulas.value(member.count)}"
    elif member.is_greedy and member.bound and member.bound != REST_OF_DATA:
        extent["length_from"] = f"lambda pkt: {at_least_zero(formulas.available(member))}"
    if not member.item:
        return call("_ValuesField", name, "[]", held, **extent)
    kind, default = ("_PartsField", "[]") if member.is_list else ("_PartField", "None")
    return call(kind, name, default, held, **extent, **links.options(member))


def _plain_extent(member: Member, formulas: PacketFormulas) -> dict[str, str]:
    if count := formulas.item_count(member):
        extent = {"count_from": f"lambda pkt: {count}"}
    elif member.bound == REST_OF_DATA or not member.bound:
        extent = {}
    else:
        extent = {"length_from": f"lambda pkt: {at_least_zero(formulas.available(member))}"}
    if not member.count or member.count.highest > _USUAL_MOST_ITEMS:
        extent["max_count"] = "0xFFFF"
    return extent


def _value_field(member: Member, formulas: PacketFormulas) -> Code:
    code = _field(member, formulas)
    if member.form in (Form.OCTETS, Form.VARIABLE, Form.PREFIXED):
        if member.value_type in _ADDRESS_TYPES:
            return call("_Address", code)
        if member.value_type == "bcd":
            return call("_Digits", code, octets=(member.bits or 0) // 8 or None)
    if member.undrawn_bits:
        return call("_Unfilled", code, undrawn_bits=member.undrawn_bits)
    return code


def _field(member: Member, formulas: PacketFormulas) -> Code:
    name = quoted("" if member.is_list else member.name)
    is_left_out = isinstance(member.presence, IfItFits) and not member.presence.is_sent
    is_open = member.is_derived or member in formulas.links.filled
    is_left_out = is_left_out and member.source.id not in formulas.message.source.when
    default = "None" if is_open or is_left_out else _default(member)
    match member.form:
        case Form.IPV4 | Form.IPV6 | Form.MAC:
            return call(_ADDRESS_FIELDS[member.form], name, default)
        case Form.OCTETS:
            kind = f"{'X' * member.is_hexadecimal}StrFixedLenField"
            return call(kind, name, default, length=(member.bits or 0) // 8)
        case Form.LABELS:
            return call("_NameField", name, default)
        case Form.PREFIXED:
            return call("_VectorField", name, default, prefix_octets=member.prefix_bits // 8)
        case Form.VARIABLE:
            return _variable_field(member, name, default, formulas)
        case Form.VARINT:
            names = _value_names(member) if member.values else None
            value_from = _varint_value(member, formulas)
            return call("_VarIntField", name, default, names=names, value_from=value_from)
    is_plain_length = member.measured and not formulas.links.is_protocol
    if member.counted or (is_plain_length and is_filled_by_field(formulas.message, member)):
        return _length_field(member, name, formulas.message)
    return _number(member, name, default)


def _default(member: Member) -> str:
    match member.form:
        case Form.IPV4 | Form.IPV6:
            return quoted(str(ip_address(member.default_octets)))
        case Form.MAC:
            return quoted(member.default_octets.hex(":"))
        case Form.OCTETS | Form.VARIABLE | Form.PREFIXED:
            return octets_literal(member.default_octets)
        case Form.LABELS:
            return '"."'
    value = number_value(member, member.default)
    is_typed = member.value_type == "signed" or (member.value_type == "float" and not member.shift)
    if is_typed and not isinstance(value, str):
        return repr(value)
    return literal(member.default)


def _number(member: Member, name: str, default: str) -> Code:
    bits = member.bits or 0
    word = None if member.shift else _WORDS.get(bits)
    if member.value_type == "signed" and bits <= WIDEST_NUMBER:
        if word:
            return call(f"Signed{word}Field", name, default)
        return call("_SignedBitField", name, default, bits)
    if member.value_type == "float" and word and bits in _FLOAT_CODES:
        return call("_FloatField", name, default, fmt=quoted(_FLOAT_CODES[bits]))
    if member.flag_names and not member.undrawn_bits:
        return call("FlagsField", name, default, bits, listed(map(quoted, member.flag_names[::-1])))
    if member.values and word:
        return call(f"{word}EnumField", name, default, _value_names(member))
    if member.values:
        return call("BitEnumField", name, default, bits, _value_names(member))
    hexadecimal = "X" * member.is_hexadecimal
    if word:
        return call(f"{hexadecimal}{word}Field", name, default)
    if bits == 24 and not member.shift:
        return call("X3BytesField" if hexadecimal else "ThreeBytesField", name, default)
    return call(f"{hexadecimal}BitField", name, default, bits)


def _value_names(member: Member) -> Code:
    items = [f"{literal(value)}: {quoted(name)}" for value, name in member.values.items()]
    return Code("{", items, "}")


def _length_field(member: Member, name: str, message: Message) -> Code:
    source: dict[str, str | None] = {}
    if member.counted:
        source["count_of"] = quoted(member.counted.name)
    elif member.measured:
        size = message.size_of(member.measured.indexes)
        value = length_value(member.measured, Sum.of("n") + size.octets)
        source["length_of"] = quoted(size.varying[0].name)
        source["adjust"] = None if value == "n" else f"lambda pkt, n: {value}"
    bits = member.bits or 0
    if bits in _STRUCT_CODES and not member.shift:
        return call("FieldLenField", name, "None", fmt=quoted(_STRUCT_CODES[bits]), **source)
    return call("BitFieldLenField", name, "None", bits, **source)


def _varint_value(member: Member, formulas: PacketFormulas) -> str | None:
    if member.counted:
        return f"lambda pkt: len(pkt.{member.counted.name} or [])"
    if not member.measured:
        return None
    octets = formulas.octets(formulas.message.size_of(member.measured.indexes))
    if member.measured.has_payload:
        octets += Sum.of("len(pkt.do_build_payload())")
    return f"lambda pkt: {length_value(member.measured, octets)}"


def _variable_field(member: Member, name: str, default: str, formulas: PacketFormulas) -> Code:
    bound, is_protocol = member.bound or REST_OF_DATA, formulas.links.is_protocol
    if bound.to_zero:
        return call("_UpToZeroField", name, default)
    length_from = f"lambda pkt: {at_least_zero(formulas.available(member))}"
    if padding := member.padding:
        octets = formulas.octets(formulas.message.padded_with(member, padding))
        others = None if octets == Sum() else f"lambda pkt: {octets}"
        options = {"length_from": length_from, "align": str(padding.octets), "beside": others}
        return call("_PaddedField", name, default, **options)
    if bound.length or bound.boundary or bound.later or (is_protocol and bound.added_bits):
        return call("StrLenField", name, default, length_from=length_from)
    return call("StrField", name, default, remain=-bound.added_bits // 8 or None)
