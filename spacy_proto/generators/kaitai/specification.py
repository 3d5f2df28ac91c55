"""Each message as a type: its sequence, instances and enums."""

from collections import deque
from collections.abc import Sequence

from spacy_proto.protocols.decoder import MOST_DEPTH
from spacy_proto.protocols.names import UniqueNames
from spacy_proto.protocols.plan import REST_OF_DATA, Form, Member, Message, reachable

from ..comments import headline, literal, preamble
from ..identifiers import name_messages
from ..list_ends import family
from ..output_file import OutputFile
from .attributes import Attributes
from .cases import sort_cases, switch
from .names import NAMING, enum_ids
from .scope import Expressions, Scope, has_enum
from .shared_types import Node, shared_types
from .yaml_source import DocText, inert, yaml_lines

_PARAMS = {
    "outer_type": {"type": "s8", "doc": DocText(["The type that an earlier field gives it."])},
    "depth": {"type": "u1", "doc": DocText(["The number of structures that it stands within."])},
}


def write(output: OutputFile) -> str:
    """Write the file. A protocol or one layout is the root type; several layouts have no root."""
    messages = output.messages
    name_messages(messages, NAMING)
    has_root = output.is_protocol or len(messages) == 1
    identifier = f"{output.name}_{messages[0].name if has_root else 'messages'}"
    writer = Types(messages, identifier, has_root)
    types = writer.nodes()
    meta = {"id": identifier, "title": inert(output.origin), "endian": "be", "bit-endian": "be"}
    root: Node = {"meta": meta, "doc": DocText(preamble("Kaitai Struct types", output))}
    if own := types.pop(identifier, None):
        root |= own | {"doc": DocText([*own["doc"].texts, *root["doc"].texts])}
    members = (member for message in reachable(messages) for member in message.members)
    root["types"] = root.get("types", {}) | types | shared_types(members)
    return "\n".join(yaml_lines(root)) + "\n"


class Types:
    """Writes the types of a file. Each may ask for others, and for instances in others."""

    def __init__(self, messages: Sequence[Message], identifier: str, has_root: bool) -> None:
        everything = reachable(messages)
        self._names = UniqueNames([identifier, *(message.name for message in everything)])
        self._order = {message: number for number, message in enumerate(everything)}
        self._items = {member.item for each in everything for member in each.members}
        self._has_name = self._items | set(messages)
        self._held: dict[Message, Scope] = {}
        self._recursive: dict[Message, bool] = {}
        self._enums: dict[int, tuple[Scope, str, dict[int, str]]] = {}
        self._inner_names: dict[Scope, UniqueNames] = {}
        self._scopes: list[Scope] = []
        self._pending: deque[Scope] = deque()
        self._switches: dict[Scope, Node] = {}
        for message in messages:
            if has_root and message is messages[0]:
                self._add(Scope(identifier, message, has_own_stream=True))
            elif message not in self._items:
                self._add(Scope(message.name, message, has_own_stream=True))
            else:
                self.held(message)

    def nodes(self) -> Node:
        sequences: dict[Scope, list[Node]] = {}
        while self._pending:
            while self._pending:
                scope = self._pending.popleft()
                sequences[scope] = self._sequence(scope)
            heads = [x for each in self._scopes for x in each.heads.values() if x not in sequences]
            self._scopes += heads
            self._pending += heads
        scopes = sorted(self._scopes, key=lambda scope: self._order[scope.message])
        return {scope.name: self._node(scope, sequences[scope]) for scope in scopes}

    def held(self, message: Message) -> Scope:
        """The type of a message that stands within others."""
        if message not in self._held:
            scope = self._held[message] = Scope(message.name, message)
            tests = (test for each in family(message) for test in each.when if each is not message)
            needs = {
                "outer_type": any(test.member is None for test in tests),
                "depth": any(map(self._is_recursive, reachable([message]))),
            }
            scope.params = {x: scope.field_names.take(x) for x in needs if needs[x]}
            self._add(scope)
        return self._held[message]

    def enum(self, member: Member, scope: Scope) -> tuple[str, dict[int, str]]:
        """The path of a member's enum, and its ids. A case uses its general structure's."""
        if id(member.values) not in self._enums:
            name, ids = self.inner_name(f"{member.name}_values", scope), enum_ids(member.values)
            scope.enums[name] = {literal(value): each for value, each in ids.items()}
            self._enums[id(member.values)] = scope, name, ids
        owner, name, ids = self._enums[id(member.values)]
        return name if owner is scope else f"{owner.name}::{name}", ids

    def inner_name(self, wanted: str, scope: Scope) -> str:
        """A name within a type, which hides none of the file's."""
        names = self._inner_names.setdefault(scope, UniqueNames())
        while (name := names.take(wanted)) in self._names:
            pass
        return name

    def _is_recursive(self, message: Message) -> bool:
        if message in self._items and message not in self._recursive:
            items = [m.item for each in family(message) for m in each.members if m.item]
            self._recursive[message] = message in reachable(items)
        return self._recursive.get(message, False)

    def _add(self, scope: Scope, is_sorted: bool = False) -> Scope:
        if not is_sorted:
            sort_cases(scope)
        self._scopes.append(scope)
        self._pending.append(scope)
        return scope

    def _case_name(self, case: Message) -> str:
        is_taken = case in self._has_name
        self._has_name.add(case)
        return self._names.take(f"{case.name}_case") if is_taken else case.name

    def _sequence(self, scope: Scope) -> list[Node]:
        if scope.ahead:
            return [self._look_ahead(scope)]
        attributes, sequence = Attributes(scope, self), []
        for member in scope.members:
            if member is scope.body and scope.in_body:
                sequence += attributes.of(member, self._body(member, attributes))
                self._switches[scope] = sequence[-1]
            elif member.form is not Form.REPEATED_ITEM and not member.is_unread:
                sequence += attributes.of(member)
        return sequence

    def _look_ahead(self, scope: Scope) -> Node:
        place = scope.start, scope.tail, scope, scope.has_own_stream, scope.sized_by
        general = Scope(self._names.take(f"{scope.message.name}_general"), scope.message, *place)
        general.body, general.in_body = scope.body, scope.in_body
        self._add(general, is_sorted=True)
        cases = [self._add(Scope(self._case_name(case), case, *place)) for case in scope.ahead]
        kind = self._switch(scope, cases)
        kind["cases"]["_"] = general.name
        self._switches[scope] = {"id": scope.field_names.take("content"), "type": kind}
        return self._switches[scope]

    def _body(self, body: Member, attributes: Attributes) -> Node:
        scope, members = attributes.scope, attributes.message.members
        bound, index = scope.bound(body), members.index(body)
        # Where the stream is not its own, a case must leave what it does not need for the next.
        is_sized = bound != REST_OF_DATA or scope.has_own_stream
        sized_by = bound.length.source.id if bound.length else scope.sized_by
        place = index, len(members) - index - 1, scope, is_sized, sized_by
        cases = [self._add(Scope(self._case_name(case), case, *place)) for case in scope.in_body]
        kind = self._switch(scope, cases)
        if is_sized:
            return {**attributes.size(body), "type": kind}
        other = Scope(self._names.take(f"{scope.message.name}_{body.name}"), scope.message, *place)
        kind["cases"]["_"] = self._add(other, is_sorted=True).name
        return {"type": kind}

    def _switch(self, scope: Scope, cases: Sequence[Scope]) -> Node:
        key, types = switch(scope, {case.message: case.name for case in cases})
        if isinstance(key, Member):
            is_own = key in scope.members and not (scope.ahead or key.presence)
            if is_own and has_enum(key) and types.keys() <= key.values.keys():
                enum, ids = self.enum(key, scope)
                named = {f"{enum}::{ids[value]}": name for value, name in types.items()}
                return {"switch-on": key.name, "cases": named}
            number = Expressions(scope).value(key, if_absent=-1)
            # Java has no switch on the wide type that it gives any other number.
            is_narrow = key.bits in (8, 16) and not (key.shift or ".to_i" in number)
            key = number if is_narrow else f"{number}.as<s4>"
        return {"switch-on": key, "cases": {literal(n): name for n, name in types.items()}}

    def _node(self, scope: Scope, sequence: list[Node]) -> Node:
        if name := scope.named.get("ofs_switch"):
            sequence.insert(sequence.index(self._switches[scope]), _mark(name))
        if name := scope.named.get("ofs_start"):
            sequence.insert(0, _mark(name))
        if "depth" in scope.params and self._is_recursive(scope.message):
            valid = {"expr": f"{scope.params['depth']} <= {MOST_DEPTH}"}
            check = {"id": scope.field_names.take("depth_check"), "size": 0, "valid": valid}
            sequence.insert(0, check)
        unread = [member for member in scope.members if member.is_unread and not scope.ahead]
        texts = [
            headline(scope.message),
            *(f"Note: {note}" for note in scope.message.source.assumed),
            f"Not read: {', '.join(member.name for member in unread)}." if unread else "",
            *(f"Note, on {member.name}: {note}" for member in unread for note in member.notes),
        ]
        return {
            "doc": DocText(texts),
            "params": [{"id": name, **_PARAMS[what]} for what, name in scope.params.items()],
            "seq": sequence,
            "instances": scope.instances,
            "enums": scope.enums,
            "types": scope.types,
        }


def _mark(instance: str) -> Node:
    """An attribute that reads nothing, but has an instance worked out at its place."""
    return {"size": 0, "if": f"{instance} < 0", "doc": DocText([f"Sets {instance}."])}
