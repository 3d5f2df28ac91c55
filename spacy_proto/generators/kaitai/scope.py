"""One type of a specification, and the expressions by which it reaches the values it needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from spacy_proto.protocols.names import UniqueNames
from spacy_proto.protocols.plan import (
    REST_OF_DATA,
    Form,
    IfValues,
    Member,
    Message,
    SizeBound,
    TotalSize,
    ValueTest,
)

from ..formulas import Formulas, Sum
from .shared_types import Node, integer

_WIDEST_PEEK = 32  # bits, beyond which JavaScript cannot shift or mask


@dataclass(eq=False)
class Scope:
    """A type that reads a message's members from `start` up to the last `tail`.

    The members before `start` were read by an `outer` type, which is its `_parent`. A type with
    `ahead` reads nothing itself: it looks ahead, and picks one of those cases or else `otherwise`.
    """

    name: str
    message: Message
    start: int = 0
    tail: int = 0
    outer: Scope | None = None
    has_own_stream: bool = False
    sized_by: str | None = None  # the id of the length at whose end its stream ends
    params: dict[str, str] = field(default_factory=dict)  # their names, by what they hold

    ahead: list[Message] = field(default_factory=list)
    body: Member | None = None  # the member that the cases `in_body` replace
    in_body: list[Message] = field(default_factory=list)

    instances: Node = field(default_factory=dict)
    enums: Node = field(default_factory=dict)
    types: Node = field(default_factory=dict)
    heads: dict[Member, Scope] = field(default_factory=dict)  # each reads ahead to that member
    named: dict[str, str] = field(default_factory=dict)  # the instances' names, by those wanted

    @cached_property
    def members(self) -> list[Member]:
        return self.message.members[self.start : len(self.message.members) - self.tail]

    @cached_property
    def field_names(self) -> UniqueNames:
        return UniqueNames(member.name for member in self.members)

    def instance(self, wanted: str, node: Node) -> str:
        """Name an instance. It keeps its first value, so it can remember a place."""
        if wanted not in self.named:
            self.named[wanted] = self.field_names.take(wanted)
            self.instances[self.named[wanted]] = node
        return self.named[wanted]

    def first_octet(self) -> Sum:
        """Where it starts in its stream."""
        if self.has_own_stream:
            return Sum()
        return Sum.of(self.instance("ofs_start", {"value": "_io.pos"}))

    def read(self) -> Sum:
        """The octets of the message that have been read."""
        own = Sum.of("_io.pos") - self.first_octet()
        before = TotalSize.of(self.message.members[: self.start])
        if not (before.varying and self.outer):
            return own + before.octets
        offset = self.outer.instance("ofs_switch", {"value": str(self.outer.read())})
        return own + Sum.of(f"_parent.{offset}")

    def bound(self, member: Member) -> SizeBound:
        """A member's bound, in which a length that sized the stream is the end of that."""
        bound = member.bound or REST_OF_DATA
        if not (bound.length and bound.length.source.id == self.sized_by):
            return bound
        measured = bound.length.measured
        assert measured
        if bound.from_start:
            lead = self.message.size_of(range(measured.indexes.start)).bits
        else:
            index = self.message.members.index(member)
            lead = -self.message.size_of(range(measured.indexes.start, index)).bits
        return SizeBound(
            added_bits=bound.added_bits - measured.added_bits - lead, later=bound.later
        )

    def place_of(self, key: Member) -> range | None:
        """The octets that hold a member, from the type's start, if they can be read directly."""
        before = TotalSize.of(self.members[: self.members.index(key)])
        stop = (before.bits + (key.bits or 0) + 7) // 8
        is_direct = 8 * (stop - before.octets) <= _WIDEST_PEEK or (key.bits, key.shift) == (64, 0)
        is_fixed = key.fixed_bits and not before.varying
        return range(before.octets, stop) if is_fixed and is_direct else None

    def peek(self, key: Member, place: range) -> str:
        """The name of an instance that has the value of a member still ahead."""
        octets = {"pos": plain(self.first_octet() + place.start), "type": integer(8 * len(place))}
        after = 8 * len(place) - key.shift - (key.bits or 0)
        if not (after or key.shift):
            return self.instance(f"peek_{key.name}", octets)
        whole = self.instance(f"octets_of_{key.name}", octets)
        shifted = f"({whole} >> {after})" if after else whole
        return self.instance(f"peek_{key.name}", {"value": f"{shifted} & 0x{key.highest:X}"})

    def head(self, key: Member) -> tuple[str, Scope]:
        """An instance that reads ahead as far as a member's last octet, and its type."""
        if key not in self.heads:
            later = self.message.members[self.message.members.index(key) + 1 :]
            tail = next((len(later) - n for n, each in enumerate(later) if not each.shift), 0)
            place = self.start, tail, self, self.has_own_stream, self.sized_by
            self.heads[key] = Scope(f"{self.name}_up_to_{key.name}", self.message, *place)
        node = {"pos": plain(self.first_octet()), "type": self.heads[key].name}
        return self.instance(f"up_to_{key.name}", node), self.heads[key]


def plain(number: Sum) -> int | str:
    return str(number) if number.terms else number.constant


def has_enum(member: Member) -> bool:
    is_flag = member.bits == 1 and member.category != "enum"
    is_unsigned = member.form is Form.NUMBER and member.value_type not in ("signed", "float")
    return bool(member.values) and is_unsigned and not is_flag


class Expressions(Formulas):
    """Sizes and conditions on the members of a type, which `lead` reaches: "_." for an item."""

    total = "_io.size"
    quotient, if_else_zero = "{} / {}", "({test} ? {number} : 0)"

    def __init__(self, scope: Scope, lead: str = "") -> None:
        super().__init__(scope.message)
        self.scope, self._lead = scope, lead

    def read(self, member: Member) -> Sum:
        return self.scope.read()

    def left(self, member: Member) -> Sum:
        return Sum.of("_io.size") - Sum.of("_io.pos")

    def available(self, member: Member) -> Sum:
        return super().available(replace(member, bound=self.scope.bound(member)))

    def param(self, what: str) -> str | None:
        """What the holder of the message passed to it."""
        scope, lead = self.scope, self._lead
        while scope.outer:
            scope, lead = scope.outer, f"{lead}_parent."
        return lead + scope.params[what] if what in scope.params else None

    def value(self, member: Member, if_absent: int = 0) -> str:
        number, present = self.number(member), self.present(member)
        return f"({present} ? {number} : {if_absent})" if present else number

    def number(self, member: Member) -> str:
        scope, lead, member = self._find(member)
        if scope.ahead and (place := scope.place_of(member)):
            return lead + scope.peek(member, place)
        if member.form is Form.VARINT:
            return f"{lead}{member.name}.value"
        return lead + member.name + ".to_i" * (member.bits == 1 or has_enum(member))

    def equals(self, flag: Member, value: int) -> str:
        return self._if_present(flag, self._within(flag, value, value))

    def present(self, member: Member) -> str | None:
        scope, lead, member = self._find(member)
        if not (presence := member.presence):
            return None
        if isinstance(presence, IfValues):
            condition = Expressions(scope, lead).condition(presence)
            return f"({condition})" if " or " in condition else condition
        own = Expressions(scope)
        limits = dict.fromkeys(map(str, [own.available(presence.head), own.left(member)]))
        test = " and ".join(f"{limit} >= {presence.octets}" for limit in limits)
        return lead + scope.instance(f"has_{presence.head.name}", {"value": test})

    def all_of(self, tests: Sequence[ValueTest]) -> str:
        texts = []
        for test in tests:
            text = " or ".join(self._within(test.member, *each) for each in test.ranges) or "false"
            is_alone = len(tests) == 1 and not (test.member and test.member.presence)
            text = f"({text})" if len(test.ranges) > 1 and not is_alone else text
            texts.append(self._if_present(test.member, text) if test.member else text)
        return " and ".join(texts)

    def _if_present(self, member: Member, test: str) -> str:
        return f"{present} and {test}" if (present := self.present(member)) else test

    def _within(self, member: Member | None, low: int, high: int) -> str:
        number = self.number(member) if member else self.param("outer_type") or "-1"
        if low != high:
            is_floor = member and not low
            return (
                f"{number} <= {high}" if is_floor else f"{number} >= {low} and {number} <= {high}"
            )
        is_boolean = member and number.endswith(".to_i") and not has_enum(self._find(member)[2])
        if is_boolean and low <= 1:
            return "not " * (not low) + number.removesuffix(".to_i")
        return f"{number} == {low}"

    def _find(self, member: Member) -> tuple[Scope, str, Member]:
        """The type that reads a member, the way to that type, and its own plan of the member."""
        index = self.message.members.index(member)
        scope, lead = self.scope, self._lead
        while index < scope.start and scope.outer:
            scope, lead = scope.outer, f"{lead}_parent."
        member = scope.message.members[index]
        if scope.ahead and not scope.place_of(member):
            name, scope = scope.head(member)
            lead += f"{name}."
        return scope, lead, member
