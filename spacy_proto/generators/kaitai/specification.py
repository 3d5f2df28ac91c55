"""Each message as a type: its sequence, instances and enums."""

from keyword import kwlist
from typing import Any

from spacy_proto.protocols.names import UniqueNames, snake_case
from spacy_proto.protocols.plan import REST_OF_DATA, Form, IfItFits, IfValues, Member, Message

from .. import patterns
from ..comments import description_place, headline, literal, preamble, summary
from ..formulas import Formulas
from ..identifiers import NamingRules, name_messages
from ..output_file import OutputFile
from .yaml_source import DocText, inert, yaml_lines

Node = dict[Any, Any]

_LONGEST_DOC = 400
_VARINT = "quic_varint"
# The compiler does not rename what its languages reserve.
_KEYWORDS = """
    abstract alignas alignof and arguments asm auto await bitand bitor bool boolean byte case catch
    char compl const constructor debugger default delete do double end enum eval explicit export
    extends extern false final float friend function goto implements inline instanceof int interface
    let long mutable namespace native new nil none null operator package private protected public
    register self short signed sizeof static struct super switch synchronized template then this
    throw throws transient true typedef typeid typename typeof union unsigned until using var
    virtual void volatile xor
    close from_bytes from_file from_io mro
"""
_RESERVED = frozenset([*_KEYWORDS.split(), *kwlist])
_NAMING = NamingRules(
    forbids_field=_RESERVED.__contains__,
    forbids_message=lambda name: name in _RESERVED or bool(patterns.TAKEN_KAITAI_TYPE.match(name)),
    field_suffix="_field",
)
_VARINT_TYPE = {
    "doc": DocText(["An integer of 1, 2, 4 or 8 octets, whose first two bits give its size."]),
    "seq": [
        {"id": "size_code", "type": "b2"},
        {"id": "high", "type": "b6"},
        {"id": "low8", "type": "u1", "if": "size_code >= 1"},
        {"id": "low16", "type": "u2", "if": "size_code >= 2"},
        {"id": "low32", "type": "u4", "if": "size_code == 3"},
    ],
    "instances": {
        "value": {
            "value": "size_code == 0 ? high : size_code == 1 ? high << 8 | low8"
            " : size_code == 2 ? (high << 8 | low8) << 16 | low16"
            " : ((high << 8 | low8) << 16 | low16) << 32 | low32"
        }
    },
}


def write(output: OutputFile) -> str:
    """Write the file. One message is the root type; several are types of an empty root."""
    messages = output.messages
    name_messages(messages, _NAMING)
    identifier = f"{output.name}_{messages[0].name if len(messages) == 1 else 'messages'}"
    everything = [*messages, *(m.item for each in messages for m in each.walk() if m.item)]
    taken = [identifier, *(message.name for message in everything)]
    types = {each.name: _TypeWriter(each, UniqueNames(taken)).node() for each in everything}
    meta = {"id": identifier, "title": inert(output.origin), "endian": "be", "bit-endian": "be"}
    root: Node = {"meta": meta, "doc": DocText(preamble("Kaitai Struct types", output))}
    if len(messages) == 1:
        own = types.pop(messages[0].name)
        root |= own | {"doc": DocText([*own["doc"].texts, *root["doc"].texts])}
    root["types"] = root.get("types", {}) | types | _shared_types(messages)
    return "\n".join(yaml_lines(root)) + "\n"


def _shared_types(messages: list[Message]) -> Node:
    members = [member for message in messages for member in message.walk()]
    types: Node = {}
    if any(member.form is Form.VARINT for member in members):
        types[_VARINT] = _VARINT_TYPE
    for bits in sorted({member.prefix_bits for member in members} - {0}):
        types[f"vector{bits}"] = {
            "doc": DocText([f"Octets, after a prefix of {bits} bits that counts them."]),
            "seq": [{"id": "len_data", "type": _integer(bits)}, {"id": "data", "size": "len_data"}],
        }
    return types


def _integer(bits: int) -> str:
    return f"u{bits // 8}" if bits in (8, 16, 32, 64) else f"b{bits}"


class _TypeWriter(Formulas):
    """Writes one message as a type."""

    position, total = "_io.pos", "_io.size"
    quotient, if_else_zero = "{} / {}", "({test} ? {number} : 0)"

    def __init__(self, message: Message, type_names: UniqueNames) -> None:
        super().__init__(message)
        self._type_names = type_names
        self._field_names = UniqueNames(member.name for member in message.members)
        self._enum_names: dict[Member, str] = {}
        self._tests: dict[Member, str] = {}
        self._parts: dict[str, Node] = {"instances": {}, "enums": {}, "types": {}}

    def node(self) -> Node:
        members = [m for m in self.message.members if m.form is not Form.REPEATED_ITEM]
        sequence = [each for m in members if not m.is_unread for each in self._attributes(m)]
        unread = ", ".join(member.name for member in members if member.is_unread)
        notes = [f"Note, on {m.name}: {note}" for m in members if m.is_unread for note in m.notes]
        texts = [headline(self.message), unread and f"Not read: {unread}.", *notes]
        return {"doc": DocText(texts), "seq": sequence, **self._parts}

    def value(self, member: Member) -> str:
        number, present = self._number(member), self._present(member)
        return f"({present} ? {number} : 0)" if present else number

    def equals(self, flag: Member, value: int) -> str:
        if flag.bits == 1 and flag not in self._enum_names:
            test = flag.name if value else f"not {flag.name}"
        else:
            test = f"{self._number(flag)} == {value}"
        present = self._present(flag)
        return f"({present} and {test})" if present else test

    def _number(self, member: Member) -> str:
        if member.form is Form.VARINT:
            return f"{member.name}.value"
        is_integer = member.bits != 1 and member not in self._enum_names
        return member.name if is_integer else f"{member.name}.to_i"

    def _present(self, member: Member) -> str | None:
        presence = member.presence
        if isinstance(presence, IfValues):
            condition = self.condition(presence)
            return f"({condition})" if len(presence.flags) > 1 else condition
        return self._fit_test(presence) if presence else None

    def _fit_test(self, presence: IfItFits) -> str:
        """Name an instance that tests the fit. It keeps its first value, found at its field."""
        head = presence.head
        if head not in self._tests:
            self._tests[head] = self._field_names.take(f"has_{head.name}")
            limits = dict.fromkeys([self.available(head), self.left(head)])
            test = " and ".join(f"{limit} >= {presence.octets}" for limit in limits)
            self._parts["instances"][self._tests[head]] = {"value": test}
        return self._tests[head]

    def _attributes(self, member: Member) -> list[Node]:
        present = self._present(member)
        extent = self._list(member) if member.is_list else self._single(member)
        attribute = {"id": member.name, **extent, "if": present, **self._documentation(member)}
        if not member.undrawn_bits:
            return [attribute]
        return [attribute, {"type": f"b{member.undrawn_bits}", "if": present}]

    def _single(self, member: Member) -> Node:
        match member.form:
            case Form.NUMBER:
                bits = member.bits or 0
                kind = f"b{bits}" if member.shift else _integer(bits)
                return {"type": kind, "enum": self._enum(member)}
            case Form.VARINT:
                return {"type": _VARINT}
            case Form.PREFIXED:
                return {"type": f"vector{member.prefix_bits}"}
            case Form.GROUP:
                return {"type": member.item and member.item.name}
            case Form.VARIABLE:
                return self._size(member)
        return {"size": (member.bits or 0) // 8}

    def _size(self, member: Member) -> Node:
        if member.bound == REST_OF_DATA:
            return {"size-eos": True}
        if member.bound and member.bound.to_zero:
            return {"terminator": 0, "consume": False}
        size = self.available(member)
        if not size.terms:
            return {"size": size.constant}
        # A length that is too small is an error, but what it stands beside may be absent.
        length = member.bound and member.bound.length
        is_lenient = size.may_be_negative and (not length or length.presence)
        return {"size": f"{size} > 0 ? {size} : 0" if is_lenient else str(size)}

    def _list(self, member: Member) -> Node:
        item = self._single(member)
        if count := self.item_count(member):
            if member.count or "_io" not in count:
                return {**item, "repeat": "expr", "repeat-expr": count}
            # Some languages would work it out again after each item.
            instance = self._field_names.take(f"num_{member.name}")
            self._parts["instances"][instance] = {"value": count}
            return {**item, "repeat": "expr", "repeat-expr": instance}
        if member.bound == REST_OF_DATA:
            return {**item, "repeat": "eos"}
        name = self._type_names.take(f"{member.name}_list")
        self._parts["types"][name] = {"seq": [{"id": "items", **item, "repeat": "eos"}]}
        return {**self._size(member), "type": name}

    def _enum(self, member: Member) -> str | None:
        if not member.values or (member.bits == 1 and member.category != "enum"):
            return None
        name = self._enum_names[member] = self._type_names.take(f"{member.name}_values")
        names, values = UniqueNames(), {}
        for value, label in member.values.items():
            wanted = snake_case(label, "value")
            is_taken = wanted in _RESERVED or wanted in ("name", "value")
            values[literal(value)] = names.take(wanted + "_value" * is_taken)
        self._parts["enums"][name] = values
        return name

    def _documentation(self, member: Member) -> Node:
        if member.item:
            return {"doc": DocText([f"Note: {note}" for note in member.notes])}
        texts = [summary(member, _LONGEST_DOC)]
        if member.values and member not in self._enum_names:
            texts.append("; ".join(f"{n}: {name}" for n, name in member.values.items()) + ".")
        if member.source.constant and member.default and not member.is_derived:
            texts.append(f"Sent as {literal(member.default)}.")
        texts += [f"Note: {note}" for note in member.notes]
        return {"doc": DocText(texts), "doc-ref": description_place(member) or None}
