"""One request for each message, with a block around whatever a length or a checksum covers."""

import builtins
from collections.abc import Iterable, Sequence
from keyword import iskeyword

from spacy_proto.protocols.names import UniqueNames
from spacy_proto.protocols.plan import Form, IfValues, Member, Message, PlannedChecksum, octet_runs

from ..comments import headline, literal, preamble
from ..formulas import Sum, length_value
from ..identifiers import NamingRules, name_messages
from ..output_file import OutputFile
from ..python_source import Code, annotated, assigned, call, listed, octets_literal, quoted
from .library import LIBRARY
from .limits import item_counts, most_octets

_NAMING = NamingRules(
    forbids_message=lambda name: iskeyword(name) or name in LIBRARY.names or name in vars(builtins),
)
_USE = "It opens no connection: give a request to the connect method of your own Session."
_OVERLAP = "What it covers overlaps what another field does, so it is not filled in."
_PSEUDO_HEADER = "It covers a pseudo-header: set its addresses and protocol in PSEUDO_HEADER."
_WORDS = {8: "Byte", 16: "Word", 32: "DWord", 64: "QWord"}
# In these a receiver knows a few values, and treats all others alike.
_FEW_VALUES = ("enum", "version", "reserved", "padding")


def write(output: OutputFile) -> str:
    name_messages(output.messages, _NAMING)
    blocks = []
    for message in output.messages:
        names = UniqueNames(member.name for member in message.walk())
        # boofuzz finds a field by its last name, which the request must not share.
        name = names.take(message.name)
        children = _BlockTree([message], names, output).children()
        request = call("Request", quoted(name), children=_one_per_line(children))
        request.comment = headline(message)
        blocks.append("\n".join(assigned(f"{message.name} = ", request).lines()))
    head = [*preamble("boofuzz requests", output), _USE]
    return LIBRARY.module(head, (message.name for message in output.messages), blocks)


def _one_per_line(children: Iterable[Code]) -> Code:
    code = listed(children)
    code.is_exploded = len(code.items) > 1
    return code


def _partly_overlap(one: range, other: range) -> bool:
    first, second = sorted((one, other), key=lambda indexes: (indexes.start, -indexes.stop))
    return second.start < first.stop < second.stop


class _BlockTree:
    """Builds the children of a request or of a list's item, which is the first of `messages`.

    The other messages are those around it, from the inside out.
    """

    def __init__(self, messages: list[Message], names: UniqueNames, output: OutputFile) -> None:
        self._messages, self._names, self._output = messages, names, output
        self._members = messages[0].members
        self._runs = {self._members.index(run[0]): run for run in octet_runs(self._members)}
        # The outermost block of a member, which renders all that it puts on the wire.
        self._outer = {index: self._outer_name(run) for index, run in self._runs.items()}
        self._blocks: dict[range, str] = {}
        self._covers: dict[Member, str] = {}
        for member in self._members:
            self._cover(member)

    def children(self, indexes: range | None = None) -> list[Code]:
        """The children of the whole message, or of the block around `indexes`."""
        within = range(len(self._members)) if indexes is None else indexes
        children, index = [], within.start
        while index < within.stop:
            starting = [r for r in self._blocks if r.start == index and r.stop <= within.stop]
            if block := max((r for r in starting if r != indexes), key=len, default=None):
                inner = _one_per_line(self.children(block))
                children.append(call("Block", quoted(self._blocks[block]), children=inner))
            elif index in self._runs:
                children.append(self._run(index))
            index = block.stop if block else index + 1
        return children

    def _outer_name(self, run: Sequence[Member]) -> str:
        head = run[0]
        if isinstance(head.presence, IfValues):
            return self._names.take(f"optional_{head.name}")
        return self._inner_name(run)

    def _inner_name(self, run: Sequence[Member]) -> str:
        head = run[0]
        if len(run) > 1 or head.undrawn_bits:
            return self._names.take(f"{head.name}_to_{run[-1].name}")
        if head.form in (Form.VARINT, Form.PREFIXED) and not head.is_list:
            return self._names.take(f"{head.name}_encoded")
        return head.name

    def _cover(self, member: Member) -> None:
        """Name the block that a length or a checksum covers. Blocks can nest, but not overlap."""
        if member.checksum:
            indexes = range(member.checksum.stop)
            member.notes += [_PSEUDO_HEADER] * bool(member.checksum.stated.pseudo_header)
        elif member.measured and member.measured.indexes:
            indexes = member.measured.indexes
        else:
            return
        starts = [index for index in self._runs if index in indexes]
        if len(starts) == 1 and member not in self._runs[starts[0]]:
            self._covers[member] = self._outer[starts[0]]
        elif any(_partly_overlap(indexes, other) for other in self._blocks):
            member.notes.append(_OVERLAP)
        else:
            if indexes not in self._blocks:
                is_all = len(indexes) == len(self._members) and len(self._messages) == 1
                self._blocks[indexes] = self._names.take("all" if is_all else f"in_{member.name}")
            self._covers[member] = self._blocks[indexes]

    def _run(self, index: int) -> Code:
        run, outer = self._runs[index], self._outer[index]
        head = run[0]
        name = self._inner_name(run) if head.flags else outer
        if len(run) > 1 or head.undrawn_bits:
            members = [annotated(self._primitive(m, m.name), m) for m in run]
            widths = listed(member.bits for member in run)
            code = call("Packed", quoted(name), widths=widths, children=_one_per_line(members))
        else:
            alone = self._list(head) if head.is_list else self._encoded(head, head.name, name)
            code = annotated(alone, head)
        conditions = self._conditions(head)
        for when in conditions:
            name = quoted(outer if when is conditions[-1] else self._names.take(outer))
            flags = listed(quoted(flag.name) for flag in when.flags)
            code = call("When", name, flags=flags, value=when.value, children=listed([code]))
        return code

    def _conditions(self, member: Member) -> list[IfValues]:
        """A member's condition, and then those on which its flag is present."""
        if not isinstance(when := member.presence, IfValues):
            return []
        return [when, *(self._conditions(when.flags[0]) if len(when.flags) == 1 else [])]

    def _list(self, member: Member) -> Code:
        if member.item:
            messages = [member.item, *self._messages]
            children = _BlockTree(messages, self._names, self._output).children()
        else:
            name = self._names.take(f"{member.name}_item")
            children = [self._encoded(member, name, self._names.take(f"{name}_encoded"))]
        counts = listed(item_counts(member, self._messages))
        return call("Items", quoted(member.name), counts=counts, children=_one_per_line(children))

    def _encoded(self, member: Member, name: str, block_name: str) -> Code:
        """A member's primitive, inside the block that it needs if it carries its own size."""
        primitive = self._primitive(member, name)
        if member.form is Form.VARINT:
            return call("Block", quoted(block_name), encoder="varint", children=listed([primitive]))
        if member.form is Form.PREFIXED:
            prefix = _size_primitive(self._names.take(f"{name}_length"), name, member.prefix_bits)
            return call("Block", quoted(block_name), children=_one_per_line([prefix, primitive]))
        return primitive

    def _primitive(self, member: Member, name: str) -> Code:
        if member.form in (Form.VARIABLE, Form.PREFIXED):
            return self._variable_primitive(member, name)
        bits = member.highest.bit_length()
        if member.counted:
            return call("Count", quoted(name), items=quoted(member.counted.name), width=bits)
        if member.checksum and member in self._covers:
            protocol = self._output.ip_protocol or member.checksum.stated.protocol or 0
            return _checksum_primitive(name, self._covers[member], member.checksum, protocol)
        if member.measured and member in self._covers:
            value = length_value(member.measured, Sum.of("n"))
            return _size_primitive(name, self._covers[member], bits, value)
        return _fixed_primitive(member, name, bits)

    def _variable_primitive(self, member: Member, name: str) -> Code:
        default = octets_literal(member.default_octets)
        most = 0 if member.is_lower_layer else most_octets(member, self._messages)
        if not member.padding:
            options = {"fuzzable": "False"} if most == 0 else {"max_len": most}
            return call("Bytes", quoted(name), default, **options)
        size = self._messages[0].padded_with(member, member.padding)
        indexes = (self._members.index(other) for other in size.varying)
        others = [quoted(self._outer[index]) for index in indexes if index in self._outer]
        sizes = {"align": member.padding.octets, "offset": size.octets or None}
        names = listed(others) if others else None
        return call("Padded", quoted(name), default, **sizes, beside=names, max_len=most)


def _fixed_primitive(member: Member, name: str, bits: int) -> Code:
    """The primitive that its category picks for a fixed field that depends on no other."""
    name, default = quoted(name), literal(member.default)
    if member.form not in (Form.NUMBER, Form.VARINT):
        return call("Bytes", name, octets_literal(member.default_octets), size=bits // 8)
    if member.category == "boolean" and not member.values and bits > 1:
        return call("Flags", name, default, width=bits)
    values = listed(map(literal, member.values)) if member.values else None
    is_open_set = member.category == "enum" and not values and member.source.constant is None
    if bits == 1 or (member.category in _FEW_VALUES and not is_open_set):
        return call("Choice", name, default, width=bits, values=values)
    if bits in _WORDS:
        endian = "BIG_ENDIAN" if bits > 8 else None
        return call(_WORDS[bits], name, default, endian=endian, fuzz_values=values)
    return call("BitField", name, default, width=bits, endian="BIG_ENDIAN", fuzz_values=values)


def _size_primitive(name: str, block: str, bits: int, value: str = "n") -> Code:
    """A length that holds `value`, where `n` is the octets of the block."""
    math = None if value == "n" else f"lambda n: {value}"
    options = {"length": str((bits + 7) // 8), "endian": "BIG_ENDIAN", "math": math}
    return call("Size", quoted(name), block_name=quoted(block), **options)


def _checksum_primitive(name: str, block: str, checksum: PlannedChecksum, protocol: int) -> Code:
    octets, stated = "data", checksum.stated
    if skipped := checksum.skipped:
        octets = f"data[:{skipped.start}] + data[{skipped.stop}:]"
    if stated.pseudo_header:
        ipv6_only = stated.pseudo_header == "ipv6" or None
        header = call("pseudo_header", "data", protocol=protocol, ipv6_only=ipv6_only)
        octets = f"{header} + {octets}"
    options: dict[str, str] = {"algorithm": '"ipv4"', "endian": "BIG_ENDIAN"}
    if octets != "data" or stated.zero_as_ones:
        zero = ", zero=0xFFFF" * stated.zero_as_ones
        options = {"algorithm": f"lambda data: internet_checksum({octets}{zero})", "length": "2"}
    return call("Checksum", quoted(name), block_name=quoted(block), **options)
