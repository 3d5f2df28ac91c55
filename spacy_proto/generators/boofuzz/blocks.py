"""The children of one structure, with a block around whatever a length or a checksum covers."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from spacy_proto.protocols.names import UniqueNames
from spacy_proto.protocols.plan import Form, IfValues, Member, Message, octet_runs

from ..formulas import Sum, length_value
from ..list_ends import Fillings, is_key, needs_zeros
from ..output_file import OutputFile
from ..python_source import Code, annotated, call, listed, octets_literal, quoted, tests_literal
from .limits import Limits
from .primitives import checksum_primitive, code_primitive, fixed_primitive, size_primitive
from .samples import is_single

TYPE_CODE = "type_code"  # a parameter's name
_OVERLAP = "What it covers overlaps what another field does, so it is not filled in."
_UNPLACED = "Its place varies, so it is not filled in."
_PSEUDO_HEADER = "It covers a pseudo-header: set its addresses and protocol in PSEUDO_HEADER."


@dataclass(frozen=True)
class Module:
    """What all the structures of one module share."""

    output: OutputFile
    limits: Limits
    fillings: Fillings
    codes: Collection[Member] = ()  # type codes that each request gives its structure's function


def one_per_line(children: Iterable[Code]) -> Code:
    code = listed(children)
    code.is_exploded = len(code.items) > 1
    return code


def _annotated(code: Code, member: Member) -> Code:
    """What a case inherits is described once, and not in each of hundreds of cases."""
    return code if member.is_inherited and not member.notes else annotated(code, member)


def _partly_overlap(one: range, other: range) -> bool:
    first, second = sorted((one, other), key=lambda indexes: (indexes.start, -indexes.stop))
    return second.start < first.stop < second.stop


class BlockTree:
    """Builds the children of a structure. In a protocol, its function is given the parts."""

    def __init__(self, message: Message, names: UniqueNames, module: Module) -> None:
        self._message, self._names, self._module = message, names, module
        self._members, self._is_protocol = message.members, module.output.is_protocol
        self._runs = {self._members.index(run[0]): run for run in octet_runs(self._members)}
        # The outermost block of a member, which renders all that it puts on the wire.
        self._outer = {index: self._outer_name(run) for index, run in self._runs.items()}
        self._blocks: dict[range, str] = {}
        self._encoders: dict[range, Code] = {}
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
                inner = one_per_line(self.children(block))
                name, encoder = quoted(self._blocks[block]), self._encoders.get(block)
                children.append(call("Block", name, encoder=encoder, children=inner))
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
            is_fletcher = member.checksum.stated.algorithm == "fletcher"
            if is_fletcher and self._message.before(member).varying:
                member.notes.append(_UNPLACED)
                return
            indexes = range(member.checksum.stop)
            member.notes += [_PSEUDO_HEADER] * bool(member.checksum.stated.pseudo_header)
        elif member.measured and member.measured.indexes:
            indexes = member.measured.indexes
            if self._is_protocol and needs_zeros(member.measured, self._message):
                unit, added = member.measured.unit_bits // 8, member.measured.added_bits // 8
                self._encoders[indexes] = call("filled_to", unit, surplus=added % unit or None)
        else:
            return
        starts = [index for index in self._runs if index in indexes]
        is_one = len(starts) == 1 and indexes not in self._encoders
        if is_one and member not in self._runs[starts[0]]:
            self._covers[member] = self._outer[starts[0]]
        elif any(_partly_overlap(indexes, other) for other in self._blocks):
            member.notes.append(_OVERLAP)
        else:
            if indexes not in self._blocks:
                is_all = len(indexes) == len(self._members) and not self._message.is_item
                self._blocks[indexes] = self._names.take("all" if is_all else f"in_{member.name}")
            self._covers[member] = self._blocks[indexes]

    def _run(self, index: int) -> Code:
        run, outer = self._runs[index], self._outer[index]
        head = run[0]
        name = self._inner_name(run) if head.flags else outer
        if len(run) > 1 or head.undrawn_bits:
            members = [_annotated(self._primitive(m, m.name), m) for m in run]
            widths = listed(member.bits for member in run)
            code = call("Packed", quoted(name), widths=widths, children=one_per_line(members))
        else:
            is_holder = head.is_list or head.item
            alone = self._list(head) if is_holder else self._encoded(head, head.name, name)
            code = _annotated(alone, head)
        if isinstance(head.presence, IfValues):
            tests = listed(map(tests_literal, head.presence.alternatives))
            return call("When", quoted(outer), any_of=tests, children=listed([code]))
        return code

    def _parts(self, member: Member, item: Message) -> Code:
        if is_single(member, self._message):
            return call("Parts", quoted(member.name), member.name, is_single=True)
        _, *others = self._module.limits.item_counts(member, self._message)
        # Copies of a part could not each say what follows them.
        can_repeat = not (item.cases or member.next_type or member.until)
        times = [n for n in others if can_repeat or not (n or member.until)]
        return call(
            "Parts", quoted(member.name), member.name, times=listed(times) if times else None
        )

    def _list(self, member: Member) -> Code:
        if member.item and self._is_protocol:
            return self._parts(member, member.item)
        if member.item:
            children = BlockTree(member.item, self._names, self._module).children()
        else:
            name = self._names.take(f"{member.name}_item")
            children = [self._encoded(member, name, self._names.take(f"{name}_encoded"))]
        counts = listed(
            self._module.limits.item_counts(member, self._message) if member.is_list else [1]
        )
        return call("Items", quoted(member.name), counts=counts, children=one_per_line(children))

    def _encoded(self, member: Member, name: str, block_name: str) -> Code:
        """A member's primitive, inside the block that it needs if it carries its own size."""
        primitive = self._primitive(member, name)
        if member.form is Form.VARINT:
            return call("Block", quoted(block_name), encoder="varint", children=listed([primitive]))
        if member.form is Form.PREFIXED:
            prefix = size_primitive(self._names.take(f"{name}_length"), name, member.prefix_bits)
            return call("Block", quoted(block_name), children=one_per_line([prefix, primitive]))
        return primitive

    def _primitive(self, member: Member, name: str) -> Code:
        if member.form in (Form.VARIABLE, Form.PREFIXED, Form.LABELS):
            return self._variable_primitive(member, name)
        bits = member.highest.bit_length()
        if self._is_protocol and (value_from := self._value_from(member)):
            return call("Derived", quoted(name), value_from, width=bits)
        if member.counted:
            return call("Count", quoted(name), items=quoted(member.counted.name), width=bits)
        if member.checksum and member in self._covers:
            protocol = self._module.output.ip_protocol
            return checksum_primitive(member, self._message, self._covers[member], protocol)
        if member.measured and member in self._covers:
            value = length_value(member.measured, Sum.of("n"))
            return size_primitive(name, self._covers[member], bits, value)
        primitive = code_primitive if is_key(member, self._message) else fixed_primitive
        code = primitive(member, name, bits)
        if member in self._module.codes:
            code.items = [code.items[0], TYPE_CODE, *code.items[2:]]
        return code

    def _value_from(self, member: Member) -> str | None:
        """The function that works a member out from the parts that are sent, if one does."""
        fillings = self._module.fillings
        if member.counted and member.counted.item:
            return f"count_of({quoted(member.counted.name)})"
        if holder := fillings.types_of.get(member):
            return f"type_of({quoted(holder.name)})"
        if marks := fillings.end_marks.get(member):
            return f"end_mark(last={marks[0]}, others={marks[1]})"
        return "next_type" if member in fillings.next_types else None

    def _stays_empty(self, member: Member) -> bool:
        """Whether octets in it would be read as something else, such as a list's next item."""
        earlier = self._members[: self._members.index(member)]
        before = [each for each in earlier if each.form is not Form.REPEATED_ITEM][-1:]
        is_after_list = member.is_rest and any(each.is_greedy for each in before)
        is_padding = self._message.is_item and member.bound and member.bound.boundary
        return member.is_lower_layer or bool(self._is_protocol and (is_after_list or is_padding))

    def _variable_primitive(self, member: Member, name: str) -> Code:
        default = octets_literal(member.default_octets or bytes(member.form is Form.LABELS))
        most = 0 if self._stays_empty(member) else self._module.limits.most_octets(member)
        options = {"fuzzable": "False"} if most == 0 else {"max_len": most}
        if not member.padding:
            return call("Bytes", quoted(name), default, **options)
        size = self._message.padded_with(member, member.padding)
        indexes = (self._members.index(other) for other in size.varying)
        others = [quoted(self._outer[index]) for index in indexes if index in self._outer]
        sizes = {"align": member.padding.octets, "offset": size.octets or None}
        names = listed(others) if others else None
        return call("Padded", quoted(name), default, **sizes, beside=names, **options)
