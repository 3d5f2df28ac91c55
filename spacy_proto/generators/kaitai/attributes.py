"""Each member as an attribute of a type's sequence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spacy_proto.protocols.plan import REST_OF_DATA, Form, Member, Message

from ..comments import description_place, literal, summary
from ..formulas import Sum
from ..list_ends import family
from .scope import Expressions, Scope, has_enum
from .shared_types import Node, integer, shared_type
from .yaml_source import DocText

if TYPE_CHECKING:
    from .specification import Types

_LONGEST_DOC = 400
_FLOATS = {32: "f4", 64: "f8"}


class Attributes(Expressions):
    def __init__(self, scope: Scope, types: Types) -> None:
        super().__init__(scope)
        self._types = types

    def of(self, member: Member, extent: Node | None = None) -> list[Node]:
        """Its attribute, and one for any bits that fill up its octet. `extent` has any switch."""
        present = self.present(member)
        if not extent:
            extent = self._list(member) if member.is_list else self._single(member)
            self._add_meaning(member, present)
        test = " and ".join(filter(None, [present, extent.pop("if", None)])) or None
        attribute = {"id": member.name, **extent, "if": test, **self._documentation(member)}
        if not member.undrawn_bits:
            return [attribute]
        return [attribute, {"type": f"b{member.undrawn_bits}", "if": present}]

    def size(self, member: Member) -> Node:
        bound = self.scope.bound(member)
        if bound == REST_OF_DATA:
            return {"size-eos": True}
        if bound.to_zero:
            return {"terminator": 0, "consume": False}
        size = self.available(member)
        if not size.terms:
            return {"size": size.constant}
        if bound.boundary:  # senders leave out the last padding
            return {"size": f"_io.eof ? 0 : {size}"}
        # A length that is too small is an error, but what it stands beside may be absent.
        is_lenient = size.may_be_negative and (not bound.length or bound.length.presence)
        return {"size": f"{size} > 0 ? {size} : 0" if is_lenient else str(size)}

    def _single(self, member: Member, within: Expressions | None = None) -> Node:
        if member.item:
            is_sized = member.is_greedy and self.scope.bound(member) != REST_OF_DATA
            size = self.size(member) if is_sized and not member.is_list else {}
            return {**size, "type": self._call(member, member.item, within or self)}
        if member.form is Form.NUMBER:
            enum = self._types.enum(member, self.scope)[0] if has_enum(member) else None
            return {"type": _number_type(member), "enum": enum}
        if member.form is Form.VARIABLE:
            return {**self.size(member), "type": shared_type(member)}
        return {"size": member.bits and member.bits // 8, "type": shared_type(member)}

    def _call(self, member: Member, item: Message, within: Expressions) -> str:
        """An item's type, with its arguments."""
        held, arguments = self._types.held(item), []
        if "outer_type" in held.params:
            first = within.value(member.type_from, -1) if member.type_from else "-1"
            if member.next_type and member.is_list:
                before = Expressions(held, f"{member.name}[_index - 1].")
                first = f"_index == 0 ? {first} : {before.value(member.next_type)}"
            arguments.append(first)
        if "depth" in held.params:
            arguments.append(f"{depth} + 1" if (depth := within.param("depth")) else "1")
        return f"{held.name}({', '.join(arguments)})" if arguments else held.name

    def _list(self, member: Member) -> Node:
        item = member.item
        if item and (member.until or member.next_type or _may_be_empty(item)):
            return self._list_until(member, self._types.held(item))
        if count := self.item_count(member):
            if not member.count and "_io" in count:
                # Some languages would work it out again after each item.
                count = self.scope.instance(f"num_{member.name}", {"value": count})
            return {**self._single(member), "repeat": "expr", "repeat-expr": count}
        if self.scope.bound(member) == REST_OF_DATA:
            return {**self._single(member), "repeat": "eos"}
        name = self._types.inner_name(f"{member.name}_list", self.scope)
        inner = Scope(name, self.message, len(self.message.members), outer=self.scope)
        items = {"id": "items", **self._single(member, Expressions(inner)), "repeat": "eos"}
        self.scope.types[name] = {"seq": [items]}
        return {**self.size(member), "type": name}

    def _list_until(self, member: Member, held: Scope) -> Node:
        """A list that may end before its octets do, which are then left for the next member."""
        last = Expressions(held, "_.")
        if member.count:
            count = self.value(member.count)
            starts, stops = [f"{count} > 0"], [f"{member.name}.size >= {count}"]
        elif self.scope.bound(member) == REST_OF_DATA:
            starts, stops = ["not _io.eof"], ["_io.eof"]
        else:
            limit = Sum.of("_io.pos") + self.available(member)
            end = self.scope.instance(f"end_{member.name}", {"value": str(limit)})
            starts, stops = [f"_io.pos < {end}"], [f"_io.pos >= {end}"]
        if member.until:
            stops.insert(0, last.all_of(member.until))
        if member.next_type:
            starts.append(f"{self.value(member.type_from)} != 0" if member.type_from else "false")
            stops.insert(0, f"{last.value(member.next_type)} == 0")
        if _may_be_empty(held.message):
            stops.append(f"_.{held.first_octet()} == _io.pos")
        repeat = {"repeat": "until", "repeat-until": " or ".join(stops)}
        return {**self._single(member), **repeat, "if": " and ".join(starts)}

    def _add_meaning(self, member: Member, present: str | None) -> None:
        """Instances are worked out on demand, so a text that is not UTF-8 fails no message."""
        name = member.name
        if member.is_list or member.item:
            return
        if member.value_type == "text" and member.form is not Form.NUMBER:
            octets = f"{name}.data" if member.form is Form.PREFIXED else name
            self.scope.instance(f"{name}_text", {"value": f"{octets}.to_s('UTF-8')", "if": present})
        elif member.value_type == "signed" and member.form is Form.NUMBER:
            bits = member.bits or 0
            if _number_type(member).startswith("b") and 1 < bits < 63:
                value = f"{name} >= 0x{1 << bits - 1:X} ? {name} - 0x{1 << bits:X} : {name}"
                value = f"({value}).as<s8>" if bits > 32 else value
                self.scope.instance(f"{name}_signed", {"value": value, "if": present})

    def _documentation(self, member: Member) -> Node:
        if member.is_inherited:
            return {}
        texts = [summary(member, _LONGEST_DOC)]
        if member.values and not has_enum(member):
            texts.append("; ".join(f"{n}: {name}" for n, name in member.values.items()) + ".")
        if member.source.constant and member.default and not member.is_derived:
            texts.append(f"Sent as {literal(member.default)}.")
        texts += [f"Note: {note}" for note in member.notes]
        return {"doc": DocText(texts), "doc-ref": description_place(member) or None}


def _number_type(member: Member) -> str:
    bits = member.bits or 0
    kind = f"b{bits}" if member.shift else integer(bits)
    if kind.startswith("u") and member.value_type == "float":
        return _FLOATS.get(bits, kind)
    return kind.replace("u", "s") if member.value_type == "signed" else kind


def _may_be_empty(item: Message, depth: int = 0) -> bool:
    """Whether it may take no octets where there are some, so that its list would never end."""

    def takes_some(member: Member) -> bool:
        if member.presence or member.is_unread or member.is_list:
            return False
        if member.item:
            return depth < 3 and not _may_be_empty(member.item, depth + 1)
        return member.bound == REST_OF_DATA if member.is_greedy else member.bits != 0

    return not all(any(map(takes_some, each.members)) for each in family(item))
