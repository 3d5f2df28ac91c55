"""The declaration of each field, which makes it filterable."""

from typing import NamedTuple

from spacy_proto.protocols.names import snake_case
from spacy_proto.protocols.plan import WIDEST_NUMBER, Form, Member, Message

from ..comments import cited_summary, headline, literal
from ..python_source import quoted
from .lua_source import Entry, Table, assignment, indexed, options

_WIDEST_MASK = 32
_LONGEST_DESCRIPTION = 200
_TYPES = {Form.IPV4: "ipv4", Form.IPV6: "ipv6", Form.MAC: "ether"}
_ADDRESSES = {4: "ipv4", 16: "ipv6"}  # by their octets
_FLOATS = {16: "float", 32: "float", 64: "double"}
_BYTES = "bytes", ("base.NONE",)


class Declared(NamedTuple):
    """A member's field, and the entries by which the reader finds those of its parts."""

    member: Member
    field: str
    parts: list[Entry]


class Fields:
    """Declares one protocol's fields. `lines` has the declarations that were not yet taken."""

    def __init__(self, protocol: str) -> None:
        self._protocol = protocol
        self._paths: set[str] = set()
        self.lines: list[str] = []

    def path(self, *names: str) -> str:
        """A filter name, after the protocol's, that nothing else has."""
        wanted = ".".join(name.rstrip("_") for name in names if name)
        path, number = wanted, 1
        while path in self._paths:
            number += 1
            path = f"{wanted}_{number}"
        self._paths.add(path)
        return path

    def of_structure(self, message: Message, path: str) -> str:
        return self._add(path, message.title, *_BYTES, headline(message))

    def of_member(self, member: Member, path: str) -> Declared:
        label = member.label or member.name
        description = cited_summary(member, _LONGEST_DESCRIPTION)
        field = self._add(path, label, *_type(member), description)
        parts = options(flags=Table(self._flags(member, path)))
        if member.form is Form.PREFIXED:
            kind = f"uint{member.prefix_bits if member.prefix_bits <= _WIDEST_MASK else 64}"
            vector = self._add(self.path(path, "vector"), label, *_BYTES)
            length = self._add(self.path(path, "length"), "Length", kind, ("base.DEC",))
            parts += options(vector=vector, length=length)
        if member.bits is None and member.value_type in ("address", *_ADDRESSES.values()):
            by_size = [
                f"[{octets}] = {self._add(self.path(path, kind), label, kind, ())}"
                for octets, kind in _ADDRESSES.items()
            ]
            parts += options(addresses=Table(by_size))
        return Declared(member, field, parts)

    def _flags(self, member: Member, path: str) -> list[str]:
        fields, width = [], _width(member)
        for bit, name in enumerate(member.flag_names, member.shift):
            # Within a field that is too wide for a mask, each flag is shown in its own octet.
            size = width if width <= _WIDEST_MASK else 8
            arguments = (str(size), _states({}), _mask(1, 1, bit % size, size))
            fields.append(self._add(self.path(path, _flag_id(name)), name, "bool", arguments))
        return fields

    def _add(
        self, path: str, label: str, kind: str, more: tuple[Entry, ...], description: str = ""
    ) -> str:
        arguments = [quoted(f"{self._protocol}.{path}"), quoted(label), *more]
        while not description and arguments[-1] in ("nil", "base.NONE"):
            arguments.pop()
        field = indexed("fields", path)
        self.lines += assignment(field, f"ProtoField.{kind}", arguments, description)
        return field


def can_share(ours: Member, theirs: Member) -> bool:
    """Whether one field can show both, apart from the names of values."""
    sizes = [(m.form, m.bits, m.shift, m.is_list, m.item, m.flag_names) for m in (ours, theirs)]
    return sizes[0] == sizes[1]


def form(member: Member) -> str | None:
    """The function of the plugin's `forms` that works out a member's value, if one must."""
    kind, _ = _type(member)
    if member.form in (Form.VARINT, Form.LABELS):
        return member.form.name.lower()
    if kind == "string":
        return member.value_type
    if kind == "float" and member.bits == 16:
        return "half_float"
    if kind.endswith("int64") and member.bits != _width(member):
        return "wide_signed" if kind == "int64" else "wide"
    return None


def value_names(values: dict[int, str]) -> Table:
    return Table([f"[{literal(value)}] = {quoted(values[value])}" for value in sorted(values)])


def _flag_id(name: str) -> str:
    return name.lower() if name.isascii() and name.isidentifier() else snake_case(name, "flag")


def _states(names: dict[int, str]) -> Table:
    return Table([quoted(names.get(1, "Set")), quoted(names.get(0, "Not set"))])


def _width(member: Member) -> int:
    """The size in bits of the whole octets that a member touches."""
    bits = member.shift + (member.bits or 0)
    return bits + -bits % 8


def _mask(value: int, bits: int, shift: int, width: int) -> str:
    return f"0x{value << width - shift - bits:0{width // 4}X}"


def _type(member: Member) -> tuple[str, tuple[Entry, ...]]:
    """The constructor, and its arguments between the label and the description."""
    if member.form in _TYPES:
        return _TYPES[member.form], ()
    is_narrow = 0 < (member.bits or 0) <= WIDEST_NUMBER
    if member.form is Form.VARINT or (member.form is Form.NUMBER and is_narrow):
        return _number_type(member)
    if member.item or member.form is Form.NUMBER:
        return _BYTES
    if member.value_type in ("text", "bcd", "labels"):
        return "string", ("base.UNICODE",)
    if member.value_type in ("address", "ipv4", "ipv6") and (member.bits or 0) // 8 in _ADDRESSES:
        return _ADDRESSES[(member.bits or 0) // 8], ()
    return ("bytes", ("base.COLON",)) if member.value_type == "mac" else _BYTES


def _number_type(member: Member) -> tuple[str, tuple[Entry, ...]]:
    bits, width, values = member.bits or WIDEST_NUMBER, _width(member), member.values
    if member.value_type == "float" and bits in _FLOATS and bits == width:
        return _FLOATS[bits], ("nil",)
    has_mask = bits < width <= _WIDEST_MASK
    mask = _mask(member.highest, bits, member.shift, width) if has_mask else "nil"
    if bits == 1 and member.category == "boolean":
        return "bool", ("8", _states(values), mask)
    kind = f"int{width if 0 < width <= _WIDEST_MASK else WIDEST_NUMBER}"
    if is_signed := member.value_type == "signed":
        values = {n - (n >> (bits - 1) << bits): name for n, name in values.items()}
    is_hexadecimal = (member.is_hexadecimal or member.flag_names) and not is_signed
    arguments = (
        "base.HEX" if is_hexadecimal else "base.DEC",
        value_names(values) if values else "nil",
    )
    return kind if is_signed else f"u{kind}", (*arguments, mask)
