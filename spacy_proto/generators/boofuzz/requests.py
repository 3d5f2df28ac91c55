"""One request for each message, with a block around whatever a length or a checksum covers."""

import builtins
from collections.abc import Iterable, Sequence
from keyword import iskeyword

from ..comments import headline, preamble
from ..identifiers import Names, Spelling, name_messages
from ..plan import Form, Member, Message, Module, When, octet_runs
from ..python_source import Code, assigned, call, listed, octets_literal, quoted
from ..quotations import comment
from .library import LIBRARY
from .limits import item_counts, most_octets
from .primitives import checksum_primitive, plain_primitive, size_primitive, width

_LONGEST_COMMENT = 170
_SPELLING = Spelling(
    forbids_field=lambda name: False,
    forbids_message=lambda name: iskeyword(name) or name in LIBRARY.names or name in vars(builtins),
)
_USE = "It opens no connection: give a request to the connect method of your own Session."
_OVERLAP = "What it covers overlaps what another field does, so it is not filled in."
_PSEUDO_HEADER = "It covers a pseudo-header: set its addresses and protocol in PSEUDO_HEADER."


def write(module: Module) -> str:
    name_messages(module.messages, _SPELLING)
    blocks = []
    for message in module.messages:
        names = Names(member.name for member in message.walk())
        # boofuzz finds a field by its last name, which the request must not share.
        name = names.take(message.name)
        children = _Tree([message], names, module).children()
        request = call("Request", quoted(name), children=_listed(children))
        request.comment = headline(message)
        blocks.append("\n".join(assigned(f"{message.name} = ", request).lines()))
    head = [*preamble("boofuzz requests", module), _USE]
    return LIBRARY.module(head, (message.name for message in module.messages), blocks)


def _listed(children: Iterable[Code]) -> Code:
    code = listed(children)
    code.is_exploded = len(code.items) > 1
    return code


def _crosses(one: range, other: range) -> bool:
    first, second = sorted((one, other), key=lambda indexes: (indexes.start, -indexes.stop))
    return second.start < first.stop < second.stop


class _Tree:
    """The children of a request or of a list. `messages` go from that out to the request's."""

    def __init__(self, messages: list[Message], names: Names, module: Module) -> None:
        self._messages, self._names, self._module = messages, names, module
        self._members = messages[0].members
        self._runs = {self._members.index(run[0]): run for run in octet_runs(self._members)}
        # The outermost block of a member, which renders all that it puts on the wire.
        self._outer = {index: self._outer_name(run) for index, run in self._runs.items()}
        self._blocks: dict[range, str] = {}
        self._covers: dict[Member, str] = {}
        for member in self._members:
            self._cover(member)

    def children(self, indexes: range | None = None) -> list[Code]:
        """With `indexes`, the children of their block."""
        within = range(len(self._members)) if indexes is None else indexes
        children, index = [], within.start
        while index < within.stop:
            starting = [r for r in self._blocks if r.start == index and r.stop <= within.stop]
            if block := max((r for r in starting if r != indexes), key=len, default=None):
                inner = _listed(self.children(block))
                children.append(call("Block", quoted(self._blocks[block]), children=inner))
            elif index in self._runs:
                children.append(self._run(index))
            index = block.stop if block else index + 1
        return children

    def _outer_name(self, run: Sequence[Member]) -> str:
        head = run[0]
        if isinstance(head.presence, When):
            return self._names.take(f"optional_{head.name}")
        return self._inner_name(run)

    def _inner_name(self, run: Sequence[Member]) -> str:
        head = run[0]
        if len(run) > 1 or head.filler_bits:
            return self._names.take(f"{head.name}_to_{run[-1].name}")
        if head.form in (Form.VARINT, Form.PREFIXED) and not head.is_list:
            return self._names.take(f"{head.name}_encoded")
        return head.name

    def _cover(self, member: Member) -> None:
        """Names what a length or a checksum covers. Blocks can nest, but not overlap."""
        if member.checksum:
            indexes = range(member.checksum.stop)
            member.notes += [_PSEUDO_HEADER] * member.checksum.has_pseudo_header
        elif member.span and member.span.indexes:
            indexes = member.span.indexes
        else:
            return
        starts = [index for index in self._runs if index in indexes]
        if len(starts) == 1 and member not in self._runs[starts[0]]:
            self._covers[member] = self._outer[starts[0]]
        elif any(_crosses(indexes, other) for other in self._blocks):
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
        if len(run) > 1 or head.filler_bits:
            members = [self._commented(self._primitive(m, m.name), m) for m in run]
            widths = listed(member.bits for member in run)
            code = call("Packed", quoted(name), widths=widths, children=_listed(members))
        else:
            alone = self._list(head) if head.is_list else self._encoded(head, head.name, name)
            code = self._commented(alone, head)
        for number, when in enumerate(self._conditions(head), start=1):
            is_outermost = number == len(self._conditions(head))
            name = outer if is_outermost else self._names.take(outer)
            flags = listed(quoted(flag.name) for flag in when.flags)
            code = call(
                "When", quoted(name), flags=flags, value=when.value, children=listed([code])
            )
        return code

    def _conditions(self, member: Member) -> list[When]:
        """Its own, and then those on which its flag is present."""
        if not isinstance(when := member.presence, When):
            return []
        return [when, *(self._conditions(when.flags[0]) if len(when.flags) == 1 else [])]

    def _commented(self, code: Code, member: Member) -> Code:
        code.comment = comment(member, _LONGEST_COMMENT)
        code.notes = member.notes
        return code

    def _list(self, member: Member) -> Code:
        if member.item:
            children = _Tree([member.item, *self._messages], self._names, self._module).children()
        else:
            name = self._names.take(f"{member.name}_item")
            children = [self._encoded(member, name, self._names.take(f"{name}_encoded"))]
        counts = listed(item_counts(member, self._messages))
        return call("Items", quoted(member.name), counts=counts, children=_listed(children))

    def _encoded(self, member: Member, name: str, block_name: str) -> Code:
        """With the block that a member needs if it carries its own size."""
        primitive = self._primitive(member, name)
        if member.form is Form.VARINT:
            return call("Block", quoted(block_name), encoder="varint", children=listed([primitive]))
        if member.form is Form.PREFIXED:
            prefix = size_primitive(self._names.take(f"{name}_length"), name, member.prefix_bits)
            return call("Block", quoted(block_name), children=_listed([prefix, primitive]))
        return primitive

    def _primitive(self, member: Member, name: str) -> Code:
        if member.form in (Form.OPEN, Form.PREFIXED):
            return self._open(member, name)
        if member.counted:
            return call(
                "Count", quoted(name), items=quoted(member.counted.name), width=width(member)
            )
        if member.checksum and member in self._covers:
            block = self._covers[member]
            return checksum_primitive(name, block, member.checksum, self._module.ip_protocol)
        if member in self._covers:
            return size_primitive(name, self._covers[member], width(member), member.span)
        return plain_primitive(member, name)

    def _open(self, member: Member, name: str) -> Code:
        default = octets_literal(member.default_octets)
        most = 0 if member.is_carrier else most_octets(member, self._messages)
        if not member.padding:
            is_empty = most == 0
            options = {"fuzzable": "False"} if is_empty else {"max_len": most}
            return call("Bytes", quoted(name), default, **options)
        size = self._messages[0].beside(member, member.padding)
        indexes = (self._members.index(other) for other in size.varying)
        beside = [quoted(self._outer[index]) for index in indexes if index in self._outer]
        return call(
            "Padded",
            quoted(name),
            default,
            align=member.padding.octets,
            offset=size.octets or None,
            beside=listed(beside) if beside else None,
            max_len=most,
        )
